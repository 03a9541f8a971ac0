//! The arguments and the output of `minislots import`.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};
use clap::builder::RangedU64ValueParser;
use encoding_rs::Encoding;
use itertools::Itertools;
use minislots::games::reel_slots::definition::limits::{MAX_PAYLINES, MAX_ROWS};
use minislots::games::reel_slots::mechanics::SlotMachine;
use minislots::games::reel_slots::odds::Rtp;

use super::definition::ImportedMachine;
use super::paylines::{generate_paylines, read_paylines};
use super::paytable::{Paytable, read_paytable};
use super::sheet::Sheet;
use super::strips::{Strip, read_strips};
use super::symbols::{SymbolArgs, SymbolNames};
use crate::check::describe_excessive_rtp;
use crate::format::{format_percent, pluralize};
use crate::new::{check_mod_directory, create_mod, format_title};
use crate::output::{OverwriteArgs, print_line};

const DEFAULT_NAME: &str = "imported";

#[derive(clap::Args)]
pub struct Args {
    /// A CSV file with a column of symbols for each reel
    reels: PathBuf,
    /// A CSV file with the pays, such as Symbol,3,4,5 or Symbol,Count,Pay
    paytable: PathBuf,
    /// The mod directory to create, or a .toml file for the definition alone [default: print the definition]
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    #[command(flatten)]
    overwrite: OverwriteArgs,
    /// The number of rows in view
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = RangedU64ValueParser::<usize>::new().range(3..=MAX_ROWS as u64))]
    rows: usize,
    /// The number of paylines to generate [default: 5 on three reels, otherwise 20]
    #[arg(long, value_name = "N", conflicts_with = "paylines", value_parser = RangedU64ValueParser::<usize>::new().range(1..=MAX_PAYLINES as u64))]
    lines: Option<usize>,
    /// A CSV file with a row for each payline
    #[arg(long, value_name = "FILE")]
    paylines: Option<PathBuf>,
    /// The number of the top row in the paylines file [default: the only one that fits]
    #[arg(long, value_name = "N", requires = "paylines", allow_negative_numbers = true, value_parser = -1..=1)]
    top_row: Option<i64>,
    /// Multiply every pay except the scatter's; give the payline count if the pays are times the total bet
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..=1_000_000))]
    pay_scale: u64,
    #[command(flatten)]
    symbols: SymbolArgs,
    /// The row of the header in the reels file, or 0 if it has none [default: detected]
    #[arg(long, value_name = "ROW")]
    header_row: Option<usize>,
    /// The encoding of files without a byte-order mark, such as windows-1252
    #[arg(long, value_name = "NAME", default_value = "utf-8", value_parser = parse_encoding)]
    encoding: &'static Encoding,
}

fn parse_encoding(label: &str) -> Result<&'static Encoding, &'static str> {
    Encoding::for_label_no_replacement(label.as_bytes()).ok_or("expected an encoding such as windows-1252 or shift_jis")
}

pub fn run_command(args: &Args) -> Result<()> {
    let is_definition_file = |path: &Path| path.extension().is_some_and(|text| text.eq_ignore_ascii_case("toml"));
    let name = match &args.output {
        None => DEFAULT_NAME.to_owned(),
        Some(path) if is_definition_file(path) => args.overwrite.check_path(path).and_then(|()| derive_name(path))?,
        Some(path) => check_mod_directory(path)?,
    };
    let source = read_machine(args)?.to_toml(&name, &format_title(&name));
    let game = SlotMachine::from_toml(&source).map_err(|faults| {
        let faults = faults.0.iter().map(|fault| format!("{}: {}", fault.format_path(), fault.message));
        anyhow!("the imported machine is invalid:\n  {}", faults.format("\n  "))
    })?;
    let rtp_warning = describe_excessive_rtp(&game);
    for warning in game.get_definition().warnings.iter().chain([&rtp_warning]).filter(|text| !text.is_empty()) {
        eprintln!("warning: {warning}");
    }
    let Some(output_path) = &args.output else { return print_line(source.trim_end()) };
    if is_definition_file(output_path) {
        args.overwrite.write_bytes(output_path, source)?;
    } else {
        create_mod(output_path, &name, &source)?;
    }
    let machine = game.get_definition();
    let rtp = Rtp::compute_for_buttons(&game).last().and_then(|(_, rtp)| rtp.get_total());
    print_line(format_args!(
        "Wrote {}: reels of {} stops, {}, {}, RTP {}",
        output_path.display(),
        machine.strips.iter().map(Vec::len).join(", "),
        pluralize(machine.symbols.len(), "symbol"),
        pluralize(machine.paylines.len(), "payline"),
        format_percent(rtp, 4)
    ))
}

/// The machine's name for the definition file `path`: its stem, or its directory's name for `machine.toml`.
fn derive_name(path: &Path) -> Result<String> {
    let path = std::path::absolute(path)?;
    let named_path = path.parent().filter(|_| path.ends_with(crate::input::MACHINE_FILE)).unwrap_or(&path);
    let stem = named_path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
    let name = stem.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).join("_");
    ensure!(!name.is_empty(), "{stem:?} gives no machine name; use a-z or 0-9 in the name of the output");
    Ok(name)
}

fn read_machine(args: &Args) -> Result<ImportedMachine> {
    let mut strip_sheet = Sheet::read_file(&args.reels, args.encoding)?;
    let mut paytable_sheet = Sheet::read_file(&args.paytable, args.encoding)?;
    let strips = read_strips(&mut strip_sheet, args.header_row, &paytable_sheet)?;
    let (reel_count, row_count) = (strips.len(), args.rows);
    let names = SymbolNames::from_strips(&strip_sheet, &strips, &args.symbols)?;
    let paytable = read_paytable(&mut paytable_sheet, &names, reel_count, row_count)?;
    let paylines = match &args.paylines {
        Some(path) => read_paylines(&Sheet::read_file(path, args.encoding)?, reel_count, row_count, args.top_row)?,
        None => generate_paylines(args.lines.unwrap_or(if reel_count == 3 { 5 } else { 20 }), reel_count, row_count)?,
    };
    report_missing_pays(&strip_sheet, &strips, &names, &paytable);
    let rename_strip =
        |strip: &Strip| strip.iter().filter_map(|cell| names.find_name(&cell.text)).map(str::to_owned).collect();
    let strips = strips.iter().map(rename_strip).collect();
    Ok(ImportedMachine { row_count, strips, paylines, paytable, pay_scale: args.pay_scale })
}

/// A symbol without a pay is often a typing error, and a run without one an empty cell.
fn report_missing_pays(sheet: &Sheet, strips: &[Strip], names: &SymbolNames, paytable: &Paytable) {
    for cell in strips.iter().flatten().unique_by(|cell| &cell.text) {
        let Some(name) = names.find_name(&cell.text) else { continue };
        let mut combination_names = paytable.combinations.iter().flat_map(|(_, patterns)| patterns).flatten();
        match paytable.symbol_pays.iter().find(|(symbol, _)| symbol == name) {
            Some((_, pays)) if name != "scatter" => {
                let mut longer_counts = (1..=strips.len()).skip_while(|count| !pays.contains_key(count));
                if let Some(count) = longer_counts.find(|count| !pays.contains_key(count)) {
                    eprintln!("warning: a run of {count} {name:?} pays nothing, although a shorter run pays");
                }
            }
            None if !["wild", "blank"].contains(&name) && !combination_names.any(|other| other == name) => {
                sheet.print_note(cell, "the symbol has no pay");
            }
            _ => {}
        }
    }
}
