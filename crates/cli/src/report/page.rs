//! The HTML markup of the report.

use anyhow::Result;
use maud::{DOCTYPE, Markup, PreEscaped, html};
use minislots::games::reel_slots::mechanics::{SlotMachine, Wager};
use minislots::games::reel_slots::odds::{ParSheet, RtpPercentiles, SessionSimulator};

use super::charts;
use crate::format::{format_count, format_mg, format_percent, format_wager, pluralize};
use crate::output::Table;
use crate::tables;

/// In total bets.
const BANKROLLS: [u64; 4] = [20, 50, 100, 200];
const MAX_SESSION_SPINS: u64 = 10_000;

pub fn render_report(game: &SlotMachine, wager: Wager, par: &ParSheet) -> Result<String> {
    let (machine, sessions) = (game.get_definition(), SessionSimulator::new(game, wager, par));
    let bands: Vec<_> = (8..=24)
        .map(|quarter| sessions.sample_rtp_percentiles(10f64.powf(f64::from(quarter) / 4.0).round() as u64))
        .collect();
    let lifetimes = sessions.sample_session_lengths(&BANKROLLS, MAX_SESSION_SPINS);
    let ranges = tables::group_wins_by_range(par);
    let shares: Vec<_> = tables::sort_by_rtp(par).map(|share| share.rtp.unwrap_or(0.0)).collect();
    let player_count = format_count(SessionSimulator::PLAYER_COUNT as f64);
    let disabled_count = par.choices.iter().filter(|choice| !choice.playable).count();
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (game.get_title()) ": par sheet" }
                style { (PreEscaped(include_str!("style.css"))) }
            }
            body {
                header {
                    p.kind { "Par sheet" }
                    h1 { (game.get_title()) }
                    p {
                        (machine.count_reels()) " reels, " (machine.row_count) " rows · " (format_wager(wager)) ", " (format_mg(par.total_bet))
                        " a spin · a cycle of " (format_count(par.cycle))
                    }
                }
                main {
                    dl.cards {
                        @for row in tables::build_summary_table(par).rows {
                            div { dt { (row[0]) } dd.figure { (row[1]) } dd { (row[2]) } }
                        }
                    }
                    @if disabled_count > 0 {
                        p.warning { "A server switches off " (pluralize(disabled_count, "choice")) " of paylines and bet, for an RTP above 100%." }
                    }
                    p.note { (tables::describe_method(par)) }
                    section {
                        h2 { "What a spin wins" }
                        p.note { "Wins from paylines and scatters, by their size in total bets." }
                        div.pair {
                            figure { figcaption { "How often" } (charts::render_probability_chart(&ranges)?) }
                            figure { figcaption { "How much of the RTP" } (charts::render_rtp_chart(&ranges)?) }
                        }
                        (render_table(&tables::build_win_range_table(par), &[]))
                        details {
                            summary { "All " (format_count(par.distribution.len() as f64)) " amounts" }
                            (render_table(&tables::build_distribution_table(par), &[]))
                        }
                    }
                    section {
                        h2 { "Where the RTP comes from" }
                        (render_table(&tables::build_paytable(par), &shares))
                    }
                    section {
                        h2 { "The RTP that a player sees" }
                        p.note {
                            (player_count) " simulated players, with bonus rounds and without the pool. The line is the median, "
                            "the dark band holds half of them and the light band nine in ten."
                        }
                        div.pair { figure { (charts::render_rtp_band_chart(&bands)?) } (render_table(&build_band_table(&bands), &[])) }
                    }
                    section {
                        h2 { "How long a bankroll lasts" }
                        p.note { "The share of " (player_count) " simulated players who can still pay for a spin." }
                        div.pair {
                            figure { (charts::render_survival_chart(&BANKROLLS, &lifetimes, MAX_SESSION_SPINS)?) }
                            (render_table(&build_lifetime_table(par, &lifetimes), &[]))
                        }
                    }
                    section {
                        h2 { "Every choice of paylines and bet" }
                        (render_table(&tables::build_wager_table(par), &[]))
                    }
                }
                footer { "Made by minislots " (env!("CARGO_PKG_VERSION")) ". Minegeld (Mg) is fictional money." }
            }
        }
    };
    Ok(page.into_string())
}

/// If `bars` is not empty, each row ends in a bar proportional to its element of `bars`.
fn render_table(table: &Table, bars: &[f64]) -> Markup {
    let max_bar = bars.iter().copied().fold(f64::MIN_POSITIVE, f64::max);
    html! {
        div.scroll { table {
            tr {
                @for (column, heading) in table.headings.iter().enumerate() { th.text[column < table.left_aligned_columns] { (heading) } }
                @if !bars.is_empty() { th {} }
            }
            @for (index, row) in table.rows.iter().enumerate() {
                tr {
                    @for (column, cell) in row.iter().enumerate() { td.text[column < table.left_aligned_columns] { (cell) } }
                    @if let Some(bar) = bars.get(index) {
                        td.bar { div style=(format!("width:{}", format_percent(bar / max_bar, 1))) {} }
                    }
                }
            }
        } }
    }
}

fn build_band_table(bands: &[RtpPercentiles]) -> Table {
    let format_row = |band: &RtpPercentiles| {
        let [low, _, median, _, high] = band.percentiles.map(|rtp| format_percent(rtp, 1));
        vec![
            format_count(band.spin_count as f64),
            format!("{low} to {high}"),
            median,
            format_percent(band.profitable_fraction, 0),
        ]
    };
    Table {
        headings: &["Spins", "Nine in ten see", "Median", "Ahead"],
        left_aligned_columns: 0,
        rows: bands.iter().step_by(4).map(format_row).collect(),
    }
}

fn build_lifetime_table(par: &ParSheet, lifetimes: &[Vec<u64>]) -> Table {
    let format_row = |(bankroll, spins): (&u64, &Vec<u64>)| {
        let [p10, median, p90] = [10, 50, 90].map(|percentile| match spins[spins.len() * percentile / 100] {
            MAX_SESSION_SPINS => format!("{}+", format_count(MAX_SESSION_SPINS as f64)),
            spins => format_count(spins as f64),
        });
        vec![format_mg(bankroll * par.total_bet), median, p10, p90]
    };
    let rows = BANKROLLS.iter().zip(lifetimes).map(format_row).collect();
    Table { headings: &["Bankroll", "Median spins", "Worst tenth", "Best tenth"], left_aligned_columns: 0, rows }
}
