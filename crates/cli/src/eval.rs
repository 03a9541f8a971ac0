//! `minislots eval`: evaluates the payout for one set of reel stops.

use anyhow::Result;
use itertools::Itertools;

use crate::format::{format_mg, format_wager, pluralize};
use crate::input::{self, MachineFile, WagerArgs};
use crate::output::{Table, print_json, print_line};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    file: MachineFile,
    /// Each reel's stop, from 1; 7.5 is the half stop after 7
    #[arg(long, required = true, value_delimiter = ',', allow_hyphen_values = true, value_parser = input::parse_stop)]
    stops: Vec<f64>,
    #[command(flatten)]
    wager: WagerArgs,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run_command(args: &Args) -> Result<()> {
    let game = args.file.load_game()?;
    let wager = args.wager.to_wager(&game)?;
    let spin = game.evaluate_spin(&game.parse_stops(&args.stops)?, wager);
    if args.json {
        return print_json(&spin);
    }
    let format_cell = |name: &String| if name.is_empty() { "-".to_owned() } else { name.clone() };
    let rows = spin.window.iter().map(|row| row.iter().map(format_cell).collect()).collect();
    print_line(format_args!("{}\n", Table { headings: &[], left_aligned_columns: usize::MAX, rows }))?;
    for win in &spin.line_wins {
        print_line(format_args!(
            "Payline {} pays {} (reels {})",
            win.line,
            format_mg(win.amount),
            win.reels.iter().join(", ")
        ))?;
    }
    if spin.scatter_win > 0 {
        print_line(format_args!("{} in view: {}", pluralize(spin.scatters, "scatter"), format_mg(spin.scatter_win)))?;
    }
    if spin.bonus {
        print_line("The bonus round starts")?;
    }
    if spin.jackpot {
        print_line("The pool is won")?;
    }
    print_line(format_args!("Total: {} on {}", format_mg(spin.total), format_wager(wager)))
}
