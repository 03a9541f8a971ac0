//! The parts of `par` and `check` that are specific to card games.

use std::path::Path;

use anyhow::{Result, bail};
use minislots::common::Money;
use minislots::placement::cards::{CardGame, CardParSheet};

use crate::format::{format_odds, format_percent};
use crate::output::{Table, print_json, print_line, replace_control_characters};

pub fn format_amount(mg: f64) -> String {
    Money::from_number(mg).unwrap_or(Money::MAX).to_string()
}

pub fn format_title(game: &dyn CardGame) -> String {
    replace_control_characters(&game.get_definition().description)
}

pub fn create_row(cells: [&str; 3]) -> Vec<String> {
    cells.map(str::to_owned).to_vec()
}

pub fn print_par_sheet(game: &dyn CardGame, bet: Money, is_json: bool) -> Result<()> {
    let par = CardParSheet::new(game.get_definition(), game.wait_for_odds(), bet);
    if is_json {
        return print_json(&par);
    }
    let odds = par.odds;
    let rows = [
        Some(create_row(["RTP", &format_percent(odds.rtp, 6), "of the first bet"])),
        Some(create_row(["House edge", &format_percent(par.house_edge, 6), if par.playable { "" } else { "refused" }])),
        odds.hit_frequency
            .map(|chance| create_row(["Hit frequency", &format_percent(chance, 4), &format_odds(chance)])),
        odds.std_dev.map(|std_dev| create_row(["Standard deviation", &format!("{std_dev:.4}"), "bets"])),
        Some(create_row(["Best win", &format_amount(par.max_win), "stakes included"])),
        odds.seats.map(|seat_count| create_row(["Seats", &seat_count.to_string(), ""])),
    ];
    print_line(format_args!("{}: a bet of {bet}, under the best strategy\n", format_title(game)))?;
    print_line(Table { headings: &[], left_aligned_columns: 3, rows: rows.into_iter().flatten().collect() })?;
    if odds.pays.is_empty() {
        return Ok(());
    }
    let rows = odds.pays.iter().map(|entry| {
        vec![entry.name.to_owned(), entry.pay.to_string(), format_odds(entry.chance), format_percent(entry.rtp, 4)]
    });
    let table = Table { headings: &["Hand", "Pays", "Chance", "RTP"], left_aligned_columns: 1, rows: rows.collect() };
    print_line(format_args!("\n{table}"))
}

pub fn check_game(game: &dyn CardGame, path: &Path, is_json: bool) -> Result<()> {
    let odds = game.wait_for_odds();
    let conflict = odds.describe_conflict();
    if is_json {
        let choices = game.get_definition().bets.iter().map(
            |bet| serde_json::json!({"bet": bet.cents() / 100, "rtp": odds.rtp, "playable": !odds.is_rtp_too_high()}),
        );
        let (choices, warnings) = (choices.collect::<Vec<_>>(), Vec::from_iter(&odds.seat_conflict));
        print_json(
            &serde_json::json!({"sound": conflict.is_none(), "faults": [], "warnings": warnings, "choices": choices}),
        )?;
    }
    match conflict {
        Some(conflict) => bail!("{}: {conflict}.", path.display()),
        None if is_json => Ok(()),
        None => print_line(format_args!(
            "{} is sound: RTP {} under the best strategy",
            path.display(),
            format_percent(odds.rtp, 2)
        )),
    }
}
