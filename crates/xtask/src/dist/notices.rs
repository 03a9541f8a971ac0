//! Collects the licence notices of everything that is linked into the released binaries.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use itertools::Itertools;
use serde_json::Value;
use testbed::project;
use walkdir::WalkDir;

use super::binaries::TARGETS;
use crate::shell;

const LICENSE_FILE_PREFIXES: [&str; 5] = ["LICENSE", "LICENCE", "COPYING", "COPYRIGHT", "NOTICE"];
const HEADER: &str = "The libraries and the command-line tool of Minislots contain the software below. SQLite is in the \
    public domain.\nThe notices of Rust's standard library are in LICENSE-rust.html.\n";

pub fn generate_notices() -> Result<String> {
    let metadata = run_cargo_query(&["metadata", "--format-version=1"])?;
    let metadata: Value = serde_json::from_str(&metadata)?;
    let linked_crates = list_linked_crates()?;
    let (mut index, mut crates_by_notice) = (Vec::new(), BTreeMap::<String, Vec<String>>::new());
    for package in metadata["packages"].as_array().context("cargo metadata lists no packages")? {
        let get_field = |name: &str| package[name].as_str().unwrap_or_default();
        let label = format!("{} v{}", get_field("name"), get_field("version"));
        let directory = Path::new(get_field("manifest_path")).with_file_name("");
        if get_field("name") == "lua-src" {
            crates_by_notice.insert(read_lua_notice(&directory)?, vec!["Lua 5.1".to_owned()]);
        } else if linked_crates.contains(&label) && !package["source"].is_null() {
            index.push(format!("{label}: {}, {}", get_field("license"), get_field("repository")));
            for path in list_license_files(&directory)? {
                let notice = String::from_utf8_lossy(&fs::read(path)?).trim().lines().join("\n");
                crates_by_notice.entry(notice).or_default().push(label.clone());
            }
        }
    }
    let rule = "=".repeat(80);
    let sections =
        crates_by_notice.iter().map(|(notice, crates)| format!("{rule}\n{}\n\n{notice}\n", crates.join(", ")));
    Ok([HEADER.to_owned(), index.join("\n") + "\n"].into_iter().chain(sections).join("\n"))
}

/// The toolchain's own list of the standard library's notices.
pub fn find_standard_library_notices() -> Result<PathBuf> {
    let sysroot = shell::capture_stdout(std::process::Command::new("rustc").arg("--print=sysroot"))?;
    Ok(Path::new(sysroot.trim()).join("share/doc/rust/COPYRIGHT-library.html"))
}

fn run_cargo_query(arguments: &[&str]) -> Result<String> {
    shell::capture_stdout(project::create_cargo_command().args(arguments).arg("--locked"))
}

/// The name and version of each run-time dependency of the default members, on any released platform.
fn list_linked_crates() -> Result<BTreeSet<String>> {
    let mut arguments = vec!["tree", "--edges=normal,no-proc-macro", "--prefix=none"];
    arguments.extend(TARGETS.iter().flat_map(|(_, target)| ["--target", target]));
    Ok(run_cargo_query(&arguments)?.lines().map(|line| line.split(' ').take(2).join(" ")).collect())
}

fn list_license_files(directory: &Path) -> Result<Vec<PathBuf>> {
    let entries: Vec<_> = WalkDir::new(directory).max_depth(2).sort_by_file_name().into_iter().try_collect()?;
    let is_license_file = |entry: &walkdir::DirEntry| {
        let path = entry.path().strip_prefix(directory).unwrap_or(entry.path()).to_string_lossy().to_uppercase();
        entry.file_type().is_file() && LICENSE_FILE_PREFIXES.iter().any(|prefix| path.starts_with(prefix))
    };
    Ok(entries.into_iter().filter(is_license_file).map(walkdir::DirEntry::into_path).collect())
}

/// Lua's notice is the last comment of `lua.h`.
fn read_lua_notice(crate_directory: &Path) -> Result<String> {
    let header = fs::read_to_string(crate_directory.join("lua-5.1.5/lua.h"))?;
    let notice = &header[header.rfind("* Copyright").context("lua.h has no copyright notice")?..];
    Ok(notice
        .lines()
        .take_while(|line| !line.starts_with("**"))
        .map(|line| line.trim_start_matches(['*', ' ']))
        .join("\n"))
}

#[test]
fn notices_cover_linked_crates_and_lua_but_not_test_dependencies() -> Result<()> {
    let notices = generate_notices()?;
    for expected in ["\nmlua v", "\nrusqlite v", "\nresvg v", "\nwindows-sys v", "Lua.org, PUC-Rio", "Apache License"] {
        assert!(notices.contains(expected), "{expected}");
    }
    assert!(!notices.contains("proptest v"));
    Ok(())
}
