//! Generates all client media from `art/` and `machines/`. The output is deterministic.
//!
//! `media` builds every target. `media NAME...` builds only the named ones: a machine, or `default`, `cabinet`, `pack`,
//! `cards`, `sounds` or `world`.

mod cabinet;
mod card_meshes;
mod cards;
mod lever;
mod sounds;
mod world;

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use minislots::games::reel_slots::definition::MachineDefinition;
use minislots::games::reel_slots::view::parts::Part;
use minislots_art::{Texture, TextureRenderer};

fn main() -> Result<()> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let mut targets = ["default", "cabinet", "cards", "pack", "sounds", "world"].map(String::from).to_vec();
    for file in fs::read_dir(root.join("machines"))? {
        targets.extend(file?.file_name().to_string_lossy().strip_suffix(".toml").map(String::from));
    }
    targets.sort();
    let requested: Vec<String> = std::env::args().skip(1).collect();
    for name in &requested {
        ensure!(targets.contains(name), "unknown target \"{name}\"; expected one of: {}", targets.join(", "));
    }
    for target in targets.iter().filter(|target| requested.is_empty() || requested.contains(target)) {
        build_target(&root, target).with_context(|| format!("cannot build {target}"))?;
    }
    Ok(())
}

fn build_target(root: &Path, target: &str) -> Result<()> {
    let (art_directory, texture_directory) = (root.join("art").join(target), root.join("textures"));
    match target {
        "cabinet" => {
            fs::create_dir_all(root.join("models"))?;
            for (position, angle) in lever::ANGLES.into_iter().enumerate() {
                fs::write(root.join(format!("models/minislots_lever_{position}.obj")), lever::build_obj(angle))?;
            }
            for (name, scale) in [("cabinet", 1.0), ("cabinet_big", 2.0)] {
                fs::write(root.join(format!("models/minislots_{name}.obj")), cabinet::build_cabinet_obj(scale))?;
                fs::write(root.join(format!("models/minislots_{name}_cover.obj")), cabinet::build_cover_obj(scale))?;
            }
            Ok(())
        }
        "cards" => {
            card_meshes::build_meshes()
                .iter()
                .try_for_each(|(name, bytes)| fs::write(root.join("models").join(name), bytes))?;
            write_textures(&texture_directory, cards::render_textures(&art_directory)?)
        }
        "pack" => write_example_pack(root),
        "sounds" => sounds::write_sounds(root),
        "world" => write_textures(&texture_directory, world::render_textures(&art_directory)?),
        "default" => write_textures(
            &texture_directory,
            TextureRenderer::for_default_theme(&load_machine(&art_directory.join("model.toml"))?, &art_directory)?
                .render_textures()?,
        ),
        name => write_textures(
            &texture_directory,
            TextureRenderer::new(&load_machine(&root.join(format!("machines/{name}.toml")))?, &art_directory)?
                .render_textures()?,
        ),
    }
}

/// Writes the example texture pack: a few of Golden 7's parts in other colors, some at other resolutions.
fn write_example_pack(root: &Path) -> Result<()> {
    let machine = load_machine(&root.join("machines/golden7s.toml"))?;
    let renderer = TextureRenderer::new(&machine, &root.join("art/texture-pack"))?;
    let parts = [
        (Part::OverlayUpper, 1.0),
        (Part::OverlayLower, 1.0),
        (Part::Bar, 0.5),
        (Part::ReelBackground, 0.125),
        (Part::ButtonSpin, 2.0),
        (Part::Symbol("7".to_owned()), 2.0),
        (Part::CabinetGraphics, 1.0),
    ];
    let textures = parts.iter().map(|(part, scale)| renderer.render_texture(part, *scale)).collect::<Result<_>>()?;
    write_textures(&root.join("docs/texture-pack"), textures)
}

fn load_machine(file: &Path) -> Result<MachineDefinition> {
    MachineDefinition::from_toml(&fs::read_to_string(file)?).map_err(|faults| anyhow!("{}: {faults}", file.display()))
}

fn write_textures(output_directory: &Path, textures: Vec<Texture>) -> Result<()> {
    fs::create_dir_all(output_directory)?;
    for texture in &textures {
        fs::write(output_directory.join(&texture.file_name), &texture.png)?;
    }
    let byte_count: usize = textures.iter().map(|texture| texture.png.len()).sum();
    println!("{} and {} more: {} KB", textures[0].file_name, textures.len() - 1, byte_count.div_ceil(1000));
    Ok(())
}
