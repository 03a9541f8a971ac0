//! `minislots`, the command-line tool for designers and operators. `docs/tool.md` is its manual.
//!
//! Each subcommand is a module with an `Args` and a `run_command`. They share [`input`] (the machine file and wager
//! arguments), [`output`] (stdout, and file writes guarded by `--force`) and [`mod@format`] (number formatting). `par`
//! prints its [`tables`], or renders them in an HTML [`report`]. [`cards`] has the output for card games.

mod art;
mod audit;
mod cards;
mod check;
mod eval;
mod format;
mod import;
mod input;
mod new;
mod output;
mod par;
mod preview;
mod report;
mod simulate;
mod tables;
mod tune;

use std::io;
use std::process::ExitCode;

use clap::Parser;

/// Creates, validates and analyzes Minislots machines, and generates their textures
#[derive(Parser)]
#[command(name = "minislots", version)]
enum Command {
    /// Create a complete, playable machine mod
    New(new::Args),
    /// Create a machine from reel strips and a paytable in CSV files
    Import(import::Args),
    /// List a definition's faults and warnings, and every wager with an RTP above 100%
    Check(check::Args),
    /// Compute the exact odds (the par sheet)
    Par(par::Args),
    /// Adjust the paytable and reel strips to a target RTP and hit frequency
    Tune(tune::Args),
    /// Simulate rounds, and compare the result with the exact RTP
    Simulate(simulate::Args),
    /// Evaluate the payout for one set of reel stops
    Eval(eval::Args),
    /// Generate a mod's textures from its symbol images and colours
    Art(art::Args),
    /// Render the machine's main screen to a PNG file
    Preview(preview::Args),
    /// Verify that a world's ledger balances, and export its rounds
    Audit(audit::Args),
}

fn main() -> ExitCode {
    let result = match Command::parse() {
        Command::New(args) => new::run_command(&args),
        Command::Import(args) => import::run_command(&args),
        Command::Check(args) => check::run_command(&args),
        Command::Par(args) => par::run_command(&args),
        Command::Tune(args) => tune::run_command(&args),
        Command::Simulate(args) => simulate::run_command(&args),
        Command::Eval(args) => eval::run_command(&args),
        Command::Art(args) => art::run_command(&args),
        Command::Preview(args) => preview::run_command(&args),
        Command::Audit(args) => audit::run_command(&args),
    };
    let Err(error) = result else { return ExitCode::SUCCESS };
    // A broken pipe only means that a reader such as `head` has exited, so it is not reported.
    if error.downcast_ref::<io::Error>().is_none_or(|error| error.kind() != io::ErrorKind::BrokenPipe) {
        eprintln!("error: {error:#}");
    }
    ExitCode::FAILURE
}
