//! `minislots check`: validates a definition, and checks the RTP of every wager that its buttons offer.

use anyhow::{Result, ensure};
use itertools::Itertools;
use minislots::app::parse_card_game;
use minislots::games::reel_slots::definition::{ScatterRule, ValidationErrors};
use minislots::games::reel_slots::mechanics::SlotMachine;
use minislots::games::reel_slots::odds::Rtp;
use serde_json::json;

use crate::cards;
use crate::format::{format_percent, format_wager, pluralize};
use crate::input::MachineFile;
use crate::output::{print_json, print_line};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    file: MachineFile,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run_command(args: &Args) -> Result<()> {
    let source = args.file.read_any_source()?;
    let game = match parse_card_game(&source) {
        Some(Ok(game)) => return cards::check_game(&*game, &args.file.get_path(), args.json),
        Some(Err(faults)) => Err(faults),
        None => SlotMachine::from_toml(&source),
    };
    if args.json {
        print_json(&build_json_report(&game))?;
    }
    let (game, path) = (game.map_err(|faults| args.file.to_error(&faults))?, args.file.get_path());
    for warning in &game.get_definition().warnings {
        eprintln!("warning: {}: {warning}", path.display());
    }
    let rtp_error = describe_excessive_rtp(&game);
    ensure!(rtp_error.is_empty(), "{}: {rtp_error}", path.display());
    if args.json {
        return Ok(());
    }
    let rtps =
        Rtp::compute_for_buttons(&game).into_iter().filter_map(|(_, rtp)| rtp.get_total()).sorted_by(f64::total_cmp);
    let rtps = rtps.map(|rtp| format_percent(rtp, 2)).collect_vec();
    let range = [&rtps[0], &rtps[rtps.len() - 1]].iter().dedup().join(" to ");
    print_line(format_args!(
        "{} is sound: {} of paylines and bet, RTP {range}",
        path.display(),
        pluralize(rtps.len(), "choice")
    ))
}

/// Lists the wagers that a server would disable, with a suggested fix. Returns an empty string if there are none.
pub fn describe_excessive_rtp(game: &SlotMachine) -> String {
    let rtps = Rtp::compute_for_buttons(game).into_iter().filter(|(_, rtp)| rtp.is_too_high());
    let rtps = rtps.collect_vec();
    let Some((_, first)) = rtps.first() else { return String::new() };
    let list = rtps
        .iter()
        .map(|(wager, rtp)| format!("  {}: {}", format_wager(*wager), format_percent(rtp.get_total(), 2)))
        .join("\n");
    let machine = game.get_definition();
    let is_caused_by_scatter = matches!(machine.scatter, Some(ScatterRule::PerSymbol { .. }))
        && rtps.iter().all(|(wager, _)| machine.line_buttons.iter().any(|lines| *lines > wager.line_count));
    let advice = match first.get_total() {
        None => "State the callback's mean as `bonus_mean` or `bonus_mean_per_bet`: an unknown RTP counts as too high.",
        Some(_) if is_caused_by_scatter => {
            "`scatter_value` pays as much on few paylines as on all: use `scatter_pays`, raise `min_scatter`, or remove these buttons."
        }
        Some(_) => "Lower the payouts with `minislots tune`, or remove these buttons.",
    };
    format!("a server switches off {}, for an RTP above 100%:\n{list}\n{advice}", pluralize(rtps.len(), "choice"))
}

fn build_json_report(game: &Result<SlotMachine, ValidationErrors>) -> serde_json::Value {
    let faults = game.as_ref().err().iter().flat_map(|faults| &faults.0).collect_vec();
    let faults =
        faults.iter().map(|fault| json!({"line": fault.line, "field": fault.format_path(), "cause": fault.message}));
    let choices = game.iter().flat_map(Rtp::compute_for_buttons);
    let is_valid = game.is_ok() && choices.clone().all(|(_, rtp)| !rtp.is_too_high());
    let choices = choices.map(|(wager, rtp)| {
        json!({"lines": wager.line_count, "bet": wager.line_bet, "rtp": rtp.get_total(), "playable": !rtp.is_too_high()})
    });
    let warnings = game.iter().flat_map(|game| &game.get_definition().warnings).collect_vec();
    json!({"sound": is_valid, "faults": faults.collect_vec(), "warnings": warnings, "choices": choices.collect_vec()})
}
