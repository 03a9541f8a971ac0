//! `minislots tune`: adjusts a definition to a target RTP and hit frequency, and lists the changes.

use std::path::PathBuf;

use anyhow::{Result, bail};
use minislots::games::reel_slots::mechanics::SlotMachine;
use minislots::games::reel_slots::odds::{TuneError, TuneTarget, ValueChange, compute_par_sheet, tune_machine};
use serde_json::json;

use crate::check::describe_excessive_rtp;
use crate::format::format_percent;
use crate::input::MachineFile;
use crate::output::{OverwriteArgs, Table, print_json, print_line};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    file: MachineFile,
    /// The target RTP on all paylines, such as 95
    #[arg(long, value_name = "PERCENT", allow_negative_numbers = true, value_parser = |text: &str| parse_percentage(text, 1000.0))]
    rtp: f64,
    /// The target hit frequency on all paylines, such as 30; this changes the reel strips
    #[arg(long, value_name = "PERCENT", allow_negative_numbers = true, value_parser = |text: &str| parse_percentage(text, 100.0))]
    hit: Option<f64>,
    /// The file to write [default: only show the changes]
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    #[command(flatten)]
    overwrite: OverwriteArgs,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

/// Parses `95`, `95.5` or `95%` to a fraction. A value up to 1 needs the `%`, because it is probably a fraction given
/// by mistake.
fn parse_percentage(text: &str, max_percent: f64) -> Result<f64, String> {
    let (digits, has_percent_sign) = text.trim().strip_suffix('%').map_or((text, false), |digits| (digits, true));
    match digits.trim().parse::<f64>() {
        Ok(value) if value > 0.0 && value <= 1.0 && !has_percent_sign => Err(format!(
            "this is a percentage: write {}, or {value}% if that value is intended",
            (value * 1e6).round() / 1e4
        )),
        Ok(percent) if percent > 0.0 && percent <= max_percent => Ok(percent / 100.0),
        _ => Err(format!("give a percentage above 0 and up to {max_percent}, such as 95 or 32.5")),
    }
}

pub fn run_command(args: &Args) -> Result<()> {
    let source = args.file.read_source()?;
    let original_game = SlotMachine::from_toml(&source).map_err(|faults| args.file.to_error(&faults))?;
    args.output.iter().try_for_each(|output_path| args.overwrite.check_path(output_path))?;
    let tuned = match tune_machine(&source, TuneTarget { rtp: args.rtp, hit_frequency: args.hit }) {
        Err(error @ TuneError::UnreachableRtp { .. }) if args.hit.is_none() => {
            bail!("{error}. With --hit, the strips may change too.")
        }
        tuned => tuned?,
    };
    args.output.iter().try_for_each(|output_path| args.overwrite.write_bytes(output_path, &tuned.source))?;
    let compute_par = |game: &SlotMachine| game.create_wager(None, None).map(|wager| compute_par_sheet(game, wager));
    let (par_before, par_after) = (compute_par(&original_game)?, compute_par(&tuned.game)?);

    if args.json {
        let (rtp, hit_frequency) = (par_after.rtp, par_after.hit_frequency);
        print_json(
            &json!({"rtp": rtp, "hit_frequency": hit_frequency, "changes": tuned.changes, "choices": par_after.choices}),
        )?;
    } else {
        let format_row = |change: &ValueChange| vec![change.label.clone(), change.from.clone(), change.to.clone()];
        let mut rows: Vec<_> = tuned.changes.iter().map(format_row).collect();
        rows.extend([
            vec![if rows.is_empty() { "Nothing needs to change" } else { "" }.to_owned()],
            vec!["RTP".to_owned(), format_percent(par_before.rtp, 3), format_percent(par_after.rtp, 3)],
            vec![
                "Hit frequency".to_owned(),
                format_percent(par_before.hit_frequency, 3),
                format_percent(par_after.hit_frequency, 3),
            ],
            vec![
                "Standard deviation".to_owned(),
                format!("{:.3}", par_before.std_dev),
                format!("{:.3}", par_after.std_dev),
            ],
        ]);
        print_line(Table { headings: &["", "Was", "Is"], left_aligned_columns: 1, rows })?;
        print_line(match &args.output {
            Some(output_path) => format!("\nWrote {}", output_path.display()),
            None => "\nNothing was written: name a file with -o.".to_owned(),
        })?;
    }
    let rtp_warning = describe_excessive_rtp(&tuned.game);
    if !rtp_warning.is_empty() {
        eprintln!("warning: {rtp_warning}");
    }
    Ok(())
}
