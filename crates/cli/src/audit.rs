//! `minislots audit`: runs the `/casinoadmin audit` checks outside the server, and exports rounds as CSV.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use minislots::ledger::Ledger;

use crate::format::pluralize;
use crate::output::{OverwriteArgs, print_line, replace_control_characters};

#[derive(clap::Args)]
pub struct Args {
    /// A world directory, or a backup of its ledger. The server may be running
    world: PathBuf,
    /// Export the retained rounds to this file, or to stdout with -
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    #[command(flatten)]
    overwrite: OverwriteArgs,
}

pub fn run_command(args: &Args) -> Result<()> {
    let is_stdout = args.csv.as_deref() == Some(Path::new("-"));
    let file = args.csv.as_deref().filter(|_| !is_stdout);
    file.map_or(Ok(()), |file| check_csv_path(args, file))?;
    let ledger = Ledger::open_read_only(&args.world)?;
    ledger.store.check_integrity()?;
    let audit = ledger.run_audit()?;
    for line in audit.format_report() {
        if is_stdout { eprintln!("{line}") } else { print_line(line)? }
    }
    if let Some(file) = file {
        let round_count = args.overwrite.write_stream(file, |writer| export_rounds(&ledger, writer))?;
        print_line(format_args!("Wrote {} to {}.", pluralize(round_count, "round"), file.display()))?;
    } else if is_stdout {
        export_rounds(&ledger, io::stdout().lock())?;
    }
    ensure!(audit.problems.is_empty(), "the ledger of {} does not balance", args.world.display());
    Ok(())
}

fn check_csv_path(args: &Args, file: &Path) -> Result<()> {
    let resolved_path = file.canonicalize().unwrap_or_else(|_| file.to_owned());
    let is_ledger =
        resolved_path.extension().is_some_and(|extension| extension.to_string_lossy().starts_with("sqlite"));
    ensure!(!is_ledger, "{} is a database; name a .csv file", file.display());
    args.overwrite.check_path(file)
}

/// Writes the rounds as CSV, oldest first, and returns the row count.
fn export_rounds(ledger: &Ledger, mut writer: impl Write) -> Result<usize> {
    writer.write_all(b"round,time_utc,player,game,house,bet_mg,win_mg,detail\n")?;
    let (mut last_id, mut round_count) = (0, 0);
    loop {
        let rounds = ledger.list_rounds_after(last_id, 10_000)?;
        let Some(newest) = rounds.last() else { return Ok(round_count) };
        (last_id, round_count) = (newest.id, round_count + rounds.len());
        let mut csv_writer = csv::Writer::from_writer(Vec::new());
        for round in rounds {
            let time = jiff::Timestamp::from_second(round.time)?.strftime("%F %T").to_string();
            let [player, game, house, detail] =
                [round.player, round.game, round.house, round.detail].map(escape_formula);
            let (bet, win) = (round.stake.to_plain_string(), round.win.to_plain_string());
            csv_writer.write_record([round.id.to_string(), time, player, game, house, bet, win, detail])?;
        }
        writer.write_all(&csv_writer.into_inner()?)?;
    }
}

/// Prefixes `'` to text that a spreadsheet would evaluate as a formula, such as the player name `-A1`.
fn escape_formula(text: String) -> String {
    let text = replace_control_characters(&text);
    if text.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{text}") } else { text }
}
