//! `cargo xtask soak`: runs the long, ignored tests on the release build. They print their measurements.

use anyhow::Result;

use crate::dependencies::{self, Dependency};
use crate::shell;

#[derive(clap::Args)]
pub struct Options {
    /// Run only this trial
    #[arg(value_parser = ["kills", "load", "ledger", "events", "returns"])]
    trial: Option<String>,
}

pub fn run_soak_tests(options: Options) -> Result<()> {
    dependencies::install_missing(&[dependencies::COMPILER, &[Dependency::Luanti], dependencies::GAME], &[])?;
    let filter = options.trial.map(|trial| format!(" ::{trial}_")).unwrap_or_default();
    let tests = "--package minislots --test cards --test casino --test server";
    shell::run_cargo(&format!(
        "test --release --no-fail-fast {tests} -- --ignored --nocapture --test-threads=1{filter}"
    ))
}
