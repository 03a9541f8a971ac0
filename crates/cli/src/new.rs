//! `minislots new`: creates a machine mod from the templates in `starter/` and some of Golden 7's symbols.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use include_dir::{Dir, include_dir};
use itertools::Itertools;
use minislots::games::reel_slots::definition::MachineDefinition;

use crate::art::generate_textures;
use crate::input::{MACHINE_FILE, MachineFile};
use crate::output::{print_line, write_file};

static SYMBOL_IMAGES: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../art/golden7s/symbols");
const MACHINE_TEMPLATE: &str = include_str!("../starter/machine.toml");
const MOD_TEMPLATES: [(&str, &str); 3] = [
    ("mod.conf", include_str!("../starter/mod.conf")),
    ("init.lua", include_str!("../starter/init.lua")),
    ("art/theme.toml", include_str!("../starter/theme.toml")),
];

#[derive(clap::Args)]
pub struct Args {
    /// The machine's name, in a-z, 0-9 and _, or a directory path that ends in the name
    name: PathBuf,
}

pub fn run_command(args: &Args) -> Result<()> {
    let name = check_mod_directory(&args.name)?;
    create_mod(&args.name, &name, &fill_template(MACHINE_TEMPLATE, &name))?;
    let output_directory = args.name.display();
    print_line(format_args!(
        "Made the mod {output_directory}, which is ready to play: put it in mods/ beside minislots, enable it, and
  /giveme minislots:{name}

To make it your own, edit {MACHINE_FILE} and art/ in it, and then:
  minislots tune {output_directory} --rtp 95 -o {output_directory}/{MACHINE_FILE} --force
  minislots art {output_directory}
  minislots preview {output_directory} -o {name}.png"
    ))
}

/// Checks that a mod can be created in `output_directory`, and returns its name.
pub fn check_mod_directory(output_directory: &Path) -> Result<String> {
    let name = output_directory.file_name().unwrap_or_default().to_string_lossy();
    let is_name_character = |c: char| matches!(c, 'a'..='z' | '0'..='9' | '_');
    ensure!(
        (1..=64).contains(&name.len()) && name.chars().all(is_name_character),
        "{name:?} is not a valid mod name: Luanti allows only a-z, 0-9 and _, as in lucky_stars"
    );
    ensure!(
        name != "minislots" && !crate::preview::is_built_in(&name),
        "{name:?} is used by Minislots itself; choose another name"
    );
    let is_missing_or_empty = fs::read_dir(output_directory)
        .map_or(output_directory.symlink_metadata().is_err(), |mut files| files.next().is_none());
    ensure!(is_missing_or_empty, "{} exists; choose another name, or remove it", output_directory.display());
    Ok(name.into_owned())
}

/// `Lucky Stars` for the ASCII name `lucky_stars`.
pub fn format_title(name: &str) -> String {
    name.split('_').filter(|word| !word.is_empty()).map(|word| word[..1].to_uppercase() + &word[1..]).join(" ")
}

fn fill_template(template: &str, name: &str) -> String {
    template.replace("{name}", name).replace("{title}", &format_title(name))
}

/// Writes the mod `name` with the definition `source`, and generates its textures. A symbol that has the name of one
/// of Golden 7's gets its image.
pub fn create_mod(output_directory: &Path, name: &str, source: &str) -> Result<()> {
    let machine = MachineDefinition::from_toml(source).map_err(|faults| anyhow!("{}", faults.0[0].message))?;
    let best_entry = machine.matches.iter().chain(&machine.runs).max_by_key(|entry| entry.amount);
    let emblem = best_entry.and_then(|entry| entry.get_accepted_symbols(0).first().copied());
    let emblem = toml::Value::from(machine.get_symbol_name(emblem.unwrap_or(machine.strips[0][0]))).to_string();
    write_file(&output_directory.join(MACHINE_FILE), source.as_bytes())?;
    for (path, template) in MOD_TEMPLATES {
        write_file(
            &output_directory.join(path),
            fill_template(template, name).replace("{emblem}", &emblem).as_bytes(),
        )?;
    }
    let symbol_directory = output_directory.join("art/symbols");
    fs::create_dir_all(&symbol_directory).with_context(|| format!("cannot create {}", symbol_directory.display()))?;
    for image in machine.symbols.iter().filter_map(|symbol| SYMBOL_IMAGES.get_file(format!("{symbol}.svg"))) {
        write_file(&symbol_directory.join(image.path()), image.contents())?;
    }
    generate_textures(&MachineFile::from(output_directory), false).map(drop)
}
