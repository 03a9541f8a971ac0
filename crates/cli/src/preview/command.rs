//! The arguments and entry point of `minislots preview`.

use std::io::Cursor;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use image::ImageFormat;
use minislots::games::reel_slots::view::MachineRenderer;

use super::render::render_form;
use super::textures::TextureLoader;
use crate::input::{self, MachineFile};
use crate::output::{OverwriteArgs, print_line};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    file: MachineFile,
    /// The PNG file to write
    #[arg(short, long, value_name = "OUT.png")]
    output: PathBuf,
    /// Each reel's stop, from 1; 7.5 is the half stop after 7
    #[arg(long, value_delimiter = ',', allow_hyphen_values = true, value_parser = input::parse_stop)]
    stops: Vec<f64>,
    /// Pixels per inventory unit
    #[arg(long, value_name = "PIXELS", default_value_t = 64, value_parser = clap::value_parser!(u32).range(8..=256))]
    scale: u32,
    #[command(flatten)]
    overwrite: OverwriteArgs,
}

pub fn run_command(args: &Args) -> Result<()> {
    let game = args.file.load_game()?;
    let has_other_extension = args.output.extension().is_some_and(|extension| !extension.eq_ignore_ascii_case("png"));
    ensure!(!has_other_extension, "the preview is a PNG image, so {} must end in .png", args.output.display());
    args.overwrite.check_path(&args.output)?;
    let textures = TextureLoader::from_mod_directory(&args.file.get_directory());
    let texture_names = textures.list_texture_names(&game.get_definition().name);
    let renderer = MachineRenderer::new(game, texture_names);
    let stops = if args.stops.is_empty() {
        renderer.get_initial_stops()
    } else {
        renderer.get_game().parse_stops(&args.stops)?
    };
    let mut png = Cursor::new(Vec::new());
    render_form(&renderer.render_preview(&stops), &textures, args.scale.into())?
        .write_to(&mut png, ImageFormat::Png)?;
    args.overwrite.write_bytes(&args.output, png.into_inner())?;
    print_line(format_args!("Wrote {}", args.output.display()))
}
