//! `minislots simulate`: plays rounds with a seeded generator, and compares the observed RTP with the exact RTP.

use std::time::Instant;

use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};
use minislots::common::money::group_thousands;
use minislots::games::reel_slots::odds::simulate_rounds;
use minislots::placement::cards::{CardGame, CardSimulation};

use crate::cards::{create_row, format_amount, format_title};
use crate::format::{format_count, format_mg, format_odds, format_percent, format_wager};
use crate::input::{MachineFile, WagerArgs};
use crate::output::{Table, print_json, print_line, replace_control_characters};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    file: MachineFile,
    /// The number of paid spins, such as 5000000, 5,000,000 or 5e6
    #[arg(long, value_name = "N", default_value = "10,000,000", allow_negative_numbers = true, value_parser = parse_spin_count)]
    spins: u64,
    /// The random seed; the same seed gives the same result
    #[arg(long, value_name = "S", default_value_t = 1, allow_negative_numbers = true)]
    seed: u64,
    #[command(flatten)]
    wager: WagerArgs,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

fn parse_spin_count(text: &str) -> Result<u64, &'static str> {
    let digits = text.replace([',', '_'], "");
    let has_valid_grouping = !text.contains(',') || group_thousands(&digits) == text;
    // "1.000" is 1000 or 1 depending on the locale, so a point is accepted only with an exponent.
    let is_unambiguous = !text.contains('.') || text.contains(['e', 'E']);
    let number = digits.parse().ok().filter(|number: &f64| (1.0..=1e15).contains(number) && number.fract() == 0.0);
    number
        .filter(|_| has_valid_grouping && is_unambiguous)
        .map(|number| number as u64)
        .ok_or("expected a whole number from 1 to 1e15")
}

pub fn run_command(args: &Args) -> Result<()> {
    let style = ProgressStyle::with_template("{wide_bar} {human_pos} of {human_len} spins, {eta} left")?;
    let (progress_bar, start_time) = (ProgressBar::new(args.spins).with_style(style), Instant::now());
    if let Some(game) = args.file.load_card_game()? {
        let (game, parameters) = (&*game, (args.wager.to_card_bet(&*game)?, args.spins, args.seed));
        let (exact_rtp, on_progress) = (game.wait_for_odds().rtp, |round_count| progress_bar.inc(round_count));
        let simulation = CardSimulation::run_rounds(|rng| game.simulate_round(rng), exact_rtp, parameters, on_progress);
        progress_bar.finish_and_clear();
        return if args.json { print_json(&simulation) } else { print_card_simulation(game, &simulation) };
    }
    let game = args.file.load_game()?;
    let wager = args.wager.to_wager(&game)?;
    let simulation = simulate_rounds(&game, wager, args.spins, args.seed, |spins| progress_bar.inc(spins));
    progress_bar.finish_and_clear();
    if args.json {
        return print_json(&simulation);
    }
    let (spins, format_frequency) = (format_count(simulation.spins as f64), |event_count: u64| {
        format_odds(event_count as f64 / simulation.spins as f64)
    });
    let mut rows = format_rtp_rows(simulation.rtp, simulation.interval, simulation.exact_rtp);
    rows.extend([
        vec![
            "Hit frequency".to_owned(),
            format_percent(simulation.hit_frequency, 3),
            "paylines and scatters".to_owned(),
        ],
        vec!["Standard deviation".to_owned(), format!("{:.3}", simulation.std_dev), "paylines and scatters".to_owned()],
        vec!["Best win".to_owned(), format_mg(simulation.max_win), "paylines and scatters".to_owned()],
    ]);
    let machine = game.get_definition();
    let feature_counts = [
        machine.bonus.as_ref().map(|_| ("Bonus rounds", simulation.bonus_rounds)),
        machine.progressive.as_ref().map(|_| ("Pools won", simulation.jackpots)),
    ];
    rows.extend(
        feature_counts.into_iter().flatten().map(|(name, event_count)| {
            vec![name.into(), format_count(event_count as f64), format_frequency(event_count)]
        }),
    );
    print_line(format_args!(
        "{}: {spins} spins on {}, seed {}\n",
        replace_control_characters(&game.get_title()),
        format_wager(wager),
        simulation.seed
    ))?;
    print_line(Table { headings: &[], left_aligned_columns: 3, rows })?;
    eprintln!("\nPlayed in {:.2} s", start_time.elapsed().as_secs_f64());
    Ok(())
}

/// The rows that compare a simulation of any game with its exact RTP.
fn format_rtp_rows(rtp: Option<f64>, interval: Option<[f64; 2]>, exact_rtp: Option<f64>) -> Vec<Vec<String>> {
    let (interval, interval_note) = interval.zip(exact_rtp).map_or_else(Default::default, |([low, high], exact)| {
        let relation = if (low..=high).contains(&exact) { "inside" } else { "outside" };
        (
            format!("95% interval {} to {}", format_percent(low, 3), format_percent(high, 3)),
            format!("{relation} the interval"),
        )
    });
    vec![
        vec!["RTP".to_owned(), format_percent(rtp, 3), interval],
        vec!["Exact RTP".to_owned(), format_percent(exact_rtp, 3), interval_note],
    ]
}

fn print_card_simulation(game: &dyn CardGame, simulation: &CardSimulation) -> Result<()> {
    let (round_count, seed) = (format_count(simulation.spins as f64), simulation.seed);
    let mut rows = format_rtp_rows(Some(simulation.rtp), Some(simulation.interval), Some(simulation.exact_rtp));
    rows.extend([
        create_row(["Hit frequency", &format_percent(simulation.hit_frequency, 3), "any payout"]),
        create_row(["Standard deviation", &format!("{:.3}", simulation.std_dev), "first bets"]),
        create_row(["Best win", &format_amount(simulation.max_win), "stakes included"]),
    ]);
    print_line(format_args!("{}: {round_count} rounds under the best strategy, seed {seed}\n", format_title(game)))?;
    print_line(Table { headings: &[], left_aligned_columns: 3, rows })
}
