//! `minislots art`: generates a mod's textures from its art directory.

use std::fs;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use itertools::Itertools;
use minislots_art::TextureRenderer;

use crate::format::pluralize;
use crate::input::MachineFile;
use crate::output::{OverwriteArgs, print_line, replace_control_characters, write_file};

/// Lists the generated files with their CRC-32, to distinguish them from files that a user added or edited.
const MANIFEST_FILE: &str = ".painted";

#[derive(clap::Args)]
pub struct Args {
    /// A mod directory that contains machine.toml and art/, or the definition file in it
    dir: PathBuf,
    #[command(flatten)]
    overwrite: OverwriteArgs,
}

pub fn run_command(args: &Args) -> Result<()> {
    let file = MachineFile::from(args.dir.as_path());
    let (texture_count, placeholder_symbols) = generate_textures(&file, args.overwrite.force)?;
    if !placeholder_symbols.is_empty() {
        print_line(format_args!(
            "These have no picture in art/symbols, and got a lettered tile: {}",
            replace_control_characters(&placeholder_symbols.join(", "))
        ))?;
    }
    print_line(format_args!(
        "Painted {} in {}",
        pluralize(texture_count, "texture"),
        file.get_directory().join("textures").display()
    ))
}

/// Returns the texture count, and the symbols that have no source image.
pub fn generate_textures(file: &MachineFile, force: bool) -> Result<(usize, Vec<String>)> {
    let (game, output_directory) = (file.load_game()?, file.get_directory().join("textures"));
    let renderer = TextureRenderer::new(game.get_definition(), &file.get_directory().join("art"))?;
    for message in renderer.list_missing_glyphs() {
        eprintln!("warning: {message}. Or put a picture of the symbol in art/symbols");
    }
    let textures = renderer.render_textures()?;

    let manifest = fs::read_to_string(output_directory.join(MANIFEST_FILE)).unwrap_or_default();
    let format_entry = |name: &str, png: &[u8]| format!("{:08x} {name}", crc32fast::hash(png));
    let is_user_file = |name: &str, new: &[u8]| {
        fs::read(output_directory.join(name))
            .is_ok_and(|old| old != new && !manifest.lines().contains(format_entry(name, &old).as_str()))
    };
    let user_files = textures.iter().filter(|texture| !force && is_user_file(&texture.file_name, &texture.png));
    let user_files = user_files.map(|texture| &texture.file_name).collect_vec();
    ensure!(
        user_files.is_empty(),
        "{} contains textures that this command did not generate:\n  {}\nMove them to art/parts (see docs/theming.md), or give --force to overwrite them.",
        output_directory.display(),
        user_files.iter().join("\n  ")
    );

    // Entries for other files are kept: the part may be generated again, or belong to another machine of the mod.
    let is_regenerated = |line: &&str| textures.iter().any(|new| line.ends_with(&format!(" {}", new.file_name)));
    let retained_entries = manifest.lines().filter(|line| !is_regenerated(line)).map(str::to_owned);
    let manifest = retained_entries
        .chain(textures.iter().map(|texture| format_entry(&texture.file_name, &texture.png)))
        .join("\n")
        + "\n";
    textures.iter().try_for_each(|texture| write_file(&output_directory.join(&texture.file_name), &texture.png))?;
    write_file(&output_directory.join(MANIFEST_FILE), manifest.as_bytes())?;
    Ok((textures.len(), renderer.list_placeholder_symbols().into_iter().map(str::to_owned).collect()))
}
