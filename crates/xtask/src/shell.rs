//! Subprocess helpers.

use std::path::PathBuf;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use testbed::project;

/// Resolves `path` under `target/`, where tasks store all outputs and downloads.
pub fn get_target_path(path: &str) -> PathBuf {
    project::get_repository_root().join("target").join(path)
}

/// Runs `command` with inherited stdio, and fails on a nonzero exit status.
pub fn run_command(command: &mut Command) -> Result<()> {
    let status = command.status().with_context(|| format!("cannot run `{}`", format_command(command)))?;
    ensure!(status.success(), "`{}` failed ({status})", format_command(command));
    Ok(())
}

/// Runs `command` in the C locale and returns its stdout.
pub fn capture_stdout(command: &mut Command) -> Result<String> {
    command.env("LC_ALL", "C").stdin(Stdio::null());
    let output = command.output().with_context(|| format!("cannot run `{}`", format_command(command)))?;
    ensure!(
        output.status.success(),
        "`{}` failed: {}",
        format_command(command),
        String::from_utf8_lossy(&output.stderr).trim()
    );
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

/// Runs Cargo with the space-separated `args`.
pub fn run_cargo(args: &str) -> Result<()> {
    eprintln!("$ cargo {args}");
    run_command(project::create_cargo_command().args(args.split(' ')))
}

pub fn is_on_path(program: &str) -> bool {
    which::which(program).is_ok()
}

fn format_command(command: &Command) -> String {
    let arguments = [command.get_program()].into_iter().chain(command.get_args());
    arguments.map(|argument| argument.to_string_lossy()).join(" ")
}
