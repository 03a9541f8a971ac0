//! Times each subcommand of `minislots`, including process startup.

use std::fs;
use std::path::PathBuf;
use std::process::Command;
use std::time::Instant;

use anyhow::{Result, ensure};
use testbed::files;
use testbed::project::{self, Profile};

use super::fixtures::{self, InputSize};
use crate::bench::table::{self, format_number};
use crate::shell;

const SUBCOMMANDS: [&str; 12] = [
    "new FRESH",
    "check MOD",
    "eval MOD --stops STOPS",
    "par MOD",
    "par MOD --all",
    "par MOD --html sheet.html --force",
    "simulate MOD --spins 1000000",
    "tune MOD --rtp 92 -o tuned.toml --force",
    "art MOD",
    "preview MOD -o screen.png --force",
    "audit WORLD",
    "audit WORLD --csv rounds.csv --force",
];

pub fn run_benchmark(worlds: &[PathBuf; 2]) -> Result<()> {
    let (cli_binary, work_directory) = (
        project::build_artifact("minislots-cli", Profile::Release, "minislots")?,
        shell::get_target_path("bench/tool"),
    );
    files::remove_directory(&work_directory)?;
    fs::create_dir_all(&work_directory)?;
    let time_subcommand = |arguments: &str| {
        let start = Instant::now();
        let output = Command::new(&cli_binary).args(arguments.split(' ')).current_dir(&work_directory).output()?;
        ensure!(output.status.success(), "minislots {arguments}: {}", String::from_utf8_lossy(&output.stderr));
        Ok(format_number(start.elapsed().as_secs_f64() * 1e3))
    };
    files::copy_recursive(&worlds[0], &work_directory.join("small_world"))?;
    files::copy_recursive(&worlds[1], &work_directory.join("large_world"))?;
    time_subcommand("new small")?;
    time_subcommand("new large")?;
    files::remove_directory(&work_directory.join("large/art"))?;
    fs::create_dir(work_directory.join("large/art"))?;
    files::write_file(&work_directory.join("large/machine.toml"), fixtures::generate_large_machine())?;

    table::print_header(&["Subcommand", "Small, ms", "Large, ms"]);
    for subcommand in SUBCOMMANDS {
        let mut cells = vec![format!("`{}`", subcommand.replace(" --force", ""))];
        for size in InputSize::ALL {
            let (name, stops) = (size.select("small", "large"), size.select("1,2,3,4,5", size.get_stops()));
            let arguments = subcommand.replace("MOD", name).replace("STOPS", stops);
            let arguments = arguments.replace("WORLD", &format!("{name}_world"));
            cells.push(time_subcommand(&arguments.replace("FRESH", &format!("fresh_{name}")))?);
        }
        table::print_row(&cells);
    }
    Ok(())
}
