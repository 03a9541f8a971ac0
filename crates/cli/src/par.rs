//! `minislots par`: prints the par sheet as text or JSON, and optionally writes an HTML report.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use minislots::games::reel_slots::odds;

use crate::format::{format_count, format_wager};
use crate::input::{MachineFile, WagerArgs};
use crate::output::{OverwriteArgs, print_json, print_line, replace_control_characters};
use crate::tables::{
    build_distribution_table, build_paytable, build_summary_table, build_wager_table, build_win_range_table,
    describe_method,
};
use crate::{cards, report};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    file: MachineFile,
    #[command(flatten)]
    wager: WagerArgs,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// List every possible win instead of ranges
    #[arg(long)]
    all: bool,
    /// Also write an HTML report with charts
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    #[command(flatten)]
    overwrite: OverwriteArgs,
}

pub fn run_command(args: &Args) -> Result<()> {
    if let Some(game) = args.file.load_card_game()? {
        ensure!(args.html.is_none(), "--html is for slot machines, and this file defines a card game");
        return cards::print_par_sheet(&*game, args.wager.to_card_bet(&*game)?, args.json);
    }
    let game = args.file.load_game()?;
    let wager = args.wager.to_wager(&game)?;
    args.html.iter().try_for_each(|html_path| args.overwrite.check_path(html_path))?;
    let par = odds::compute_par_sheet(&game, wager);
    if let Some(html_path) = &args.html {
        args.overwrite.write_bytes(html_path, report::render_report(&game, wager, &par)?)?;
        eprintln!("Wrote {}", html_path.display());
    }
    if args.json {
        return print_json(&par);
    }
    print_line(format_args!(
        "{}: {}, a cycle of {}\n",
        replace_control_characters(&game.get_title()),
        format_wager(wager),
        format_count(par.cycle)
    ))?;
    print_line(format_args!("{}\n\n{}\n", build_summary_table(&par), describe_method(&par)))?;
    let wins = if args.all { build_distribution_table(&par) } else { build_win_range_table(&par) };
    print_line(format_args!("{}\n\n{wins}\n\n{}", build_paytable(&par), build_wager_table(&par)))
}
