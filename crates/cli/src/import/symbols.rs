//! Maps the symbol names in the files to those of the machine, where `wild`, `scatter` and `blank` are special.

use std::collections::BTreeMap;

use anyhow::{Result, bail, ensure};
use itertools::Itertools;
use minislots::common::text::find_closest_name;

use super::cell::{Cell, normalize_text};
use super::sheet::Sheet;
use super::strips::Strip;

#[derive(clap::Args)]
pub struct SymbolArgs {
    /// The wild's name in the files, or `none` [default: wild, WD or W]
    #[arg(long, value_name = "SYMBOL")]
    wild: Option<String>,
    /// The scatter's name in the files, or `none` [default: scatter, SCAT, SC or S]
    #[arg(long, value_name = "SYMBOL")]
    scatter: Option<String>,
    /// The blank stop's name in the files [default: blank, or a dash]
    #[arg(long, value_name = "SYMBOL", allow_hyphen_values = true)]
    blank: Option<String>,
}

/// The machine's name for each name in the files.
pub struct SymbolNames(BTreeMap<String, String>);

impl SymbolNames {
    pub fn from_strips(sheet: &Sheet, strips: &[Strip], args: &SymbolArgs) -> Result<Self> {
        let find_stop = |name: &str| strips.iter().flatten().find(|cell| cell.text == name);
        let mut names: BTreeMap<_, _> =
            strips.iter().flatten().map(|cell| (cell.text.clone(), cell.text.clone())).collect();
        let dash = strips.iter().flatten().find(|cell| cell.is_dash());
        let is_padded_only = |strip: &Strip| strip.iter().skip_while(|cell| !cell.is_dash()).all(Cell::is_dash);
        if let Some(dash) = dash.filter(|_| args.blank.is_none() && strips.iter().all(is_padded_only)) {
            let advice = format!("clear the cell, or give --blank {}", dash.text);
            bail!(sheet.create_error(dash, format_args!("may be a blank stop or the end of the reel; {advice}")));
        }
        let roles = [
            ("wild", &args.wild, vec!["wild", "wilds", "wd", "w"]),
            ("scatter", &args.scatter, vec!["scatter", "scatters", "scat", "sc", "s"]),
            ("blank", &args.blank, dash.iter().map(|cell| cell.text.as_str()).chain(["blank"]).collect()),
        ];
        // Explicit names come first, so that no default claims one of them.
        for (role, option, default_names) in roles.into_iter().sorted_by_key(|(_, option, _)| option.is_none()) {
            let is_unassigned = |cell: &&Cell| names[&cell.text] == cell.text;
            let stop = match option.as_deref().map(normalize_text) {
                None => default_names.into_iter().filter_map(find_stop).find(is_unassigned),
                Some(name) if name == "none" && find_stop("none").is_none() => None,
                Some(name) => {
                    let stop = find_stop(&name).filter(is_unassigned);
                    ensure!(stop.is_some(), "--{role} is {name:?}, which is on no reel or has another role");
                    stop
                }
            };
            if let Some(other) =
                find_stop(role).filter(|_| role != "blank" && stop.is_none_or(|stop| stop.text != role))
            {
                bail!(sheet.create_error(other, format_args!("is always the {role}; rename it, or omit --{role}")));
            }
            if let Some(stop) = stop.filter(|stop| stop.text != role) {
                if option.is_none() {
                    sheet.print_note(stop, format_args!("imported as `{role}`; --{role} none keeps it a plain symbol"));
                }
                names.insert(stop.text.clone(), role.to_owned());
            }
        }
        Ok(Self(names))
    }

    /// A special symbol is also found by its name in the machine.
    pub fn find_name(&self, text: &str) -> Option<&str> {
        self.0.get(text).or_else(|| self.0.values().find(|name| *name == text)).map(String::as_str)
    }

    /// Like [`SymbolNames::find_name`] for `text`, which is all or part of `cell`, but an unknown name is an error.
    pub fn resolve_name(&self, sheet: &Sheet, cell: &Cell, text: &str) -> Result<&str> {
        self.find_name(text).ok_or_else(|| {
            let advice = match find_closest_name(text, self.0.keys().map(String::as_str)) {
                _ if text.is_empty() => return sheet.create_error(cell, "the cell is empty; expected a symbol"),
                Some(name) => format!("did you mean {name:?}?"),
                None => "correct it, or delete its pays".to_owned(),
            };
            sheet.create_error(cell, format_args!("the symbol is on no reel; {advice}"))
        })
    }
}
