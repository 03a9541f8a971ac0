//! Builds the libraries and the command-line tool for one platform.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};
use testbed::{Platform, files, project};

use crate::shell::{self, is_on_path};

/// Each released platform, and the Rust target with which it is cross-compiled.
pub const TARGETS: [(&str, &str); 6] = [
    ("linux-x86_64-glibc", "x86_64-unknown-linux-gnu"),
    ("linux-aarch64-glibc", "aarch64-unknown-linux-gnu"),
    ("linux-x86_64-musl", "x86_64-unknown-linux-musl"),
    ("windows-x86_64", "x86_64-pc-windows-gnu"),
    ("macos-x86_64", "x86_64-apple-darwin"),
    ("macos-aarch64", "aarch64-apple-darwin"),
];
const MIN_GLIBC_VERSION: &str = "2.17";

pub fn list_file_names(platform: &Platform) -> Vec<String> {
    let libraries = platform.list_loaders().iter().map(|loader| platform.get_library_name(*loader));
    libraries.chain([platform.get_tool_name().to_owned()]).collect()
}

/// Returns the directory that holds the files. An error says what is needed to build them.
pub fn build_binaries(platform: &Platform) -> Result<PathBuf> {
    let (host, has_zig) = (Platform::from_host(), is_on_path("cargo-zigbuild"));
    let target = TARGETS.iter().find(|(name, _)| *name == platform.0).map(|(_, target)| *target);
    let is_glibc = platform.0.ends_with("glibc");
    let mut cargo = project::create_cargo_command();
    // Zig links against an older glibc than the host's.
    let output_directory = match target.filter(|_| *platform != host || is_glibc && has_zig) {
        None => {
            cargo.arg("build");
            "release".to_owned()
        }
        Some(target) => {
            let is_apple_toolchain = platform.0.starts_with("macos") && host.0.starts_with("macos");
            ensure!(has_zig || is_apple_toolchain, "install cargo-zigbuild, and run `rustup target add {target}`");
            ensure!(is_target_installed(target)?, "run `rustup target add {target}`");
            cargo.args([if is_apple_toolchain { "build" } else { "zigbuild" }, "--target"]);
            cargo.arg(if is_glibc { format!("{target}.{MIN_GLIBC_VERSION}") } else { target.to_owned() });
            format!("{target}/release")
        }
    };
    shell::run_command(cargo.args(["--release", "--locked", "--target-dir"]).arg(shell::get_target_path("")))?;
    Ok(shell::get_target_path(&output_directory))
}

pub fn copy_binaries(platform: &Platform, source: &Path, destination: &Path) -> Result<()> {
    let names = list_file_names(platform);
    files::copy_entries(source, destination, &names.iter().map(String::as_str).collect::<Vec<_>>())
}

/// The oldest glibc with which all of the platform's files in `directory` load, if they link against one.
pub fn find_required_glibc(platform: &Platform, directory: &Path) -> Result<Option<(u32, u32)>> {
    let binaries = list_file_names(platform).into_iter().map(|name| fs::read(directory.join(name)));
    Ok(binaries.collect::<Result<Vec<_>, _>>()?.iter().filter_map(|binary| find_max_glibc_version(binary)).max())
}

fn is_target_installed(target: &str) -> Result<bool> {
    let directory = shell::capture_stdout(Command::new("rustc").args(["--print=target-libdir", "--target", target]))?;
    Ok(Path::new(directory.trim()).is_dir())
}

/// Symbol versions are null-terminated strings in an ELF file.
fn find_max_glibc_version(binary: &[u8]) -> Option<(u32, u32)> {
    let versions = binary.split(|byte| *byte == 0).filter_map(|text| {
        let mut numbers = str::from_utf8(text.strip_prefix(b"GLIBC_")?).ok()?.split('.');
        Some((numbers.next()?.parse().ok()?, numbers.next()?.parse().ok()?))
    });
    versions.max()
}

#[test]
fn glibc_versions_compare_as_numbers() {
    assert_eq!(find_max_glibc_version(b"\x7fELF\0GLIBC_2.4\0GLIBC_2.39\0GLIBC_2.2.5\0GLIBC_PRIVATE\0"), Some((2, 39)));
}
