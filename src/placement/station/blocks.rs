//! The blocks that stations are made of.

use std::rc::Rc;

use itertools::Itertools;

use super::spec::StationSpec;
use crate::common::Text;
use crate::host::{BlockInfo, World};
use crate::settings::{Setting, SettingKind, SettingValue, Settings};
use crate::tr;

/// Lua sets a station block with the appearance of `node`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Block {
    pub node: Rc<str>,
    pub param2: u8,
}

impl Block {
    pub fn new(node: impl Into<Rc<str>>) -> Self {
        Self { node: node.into(), param2: 0 }
    }
}

fn find_usable_block(world: &dyn World, name: &str) -> Result<BlockInfo, Text> {
    match world.find_block(name) {
        None => Err(tr!("There is no block \"@1\". Type its full name, such as minislots:station_lamp_on.", name)),
        Some(block) if block.is_falling => {
            Err(tr!("@1 is a falling block, like sand. Choose one that stays in place.", block.name))
        }
        Some(block) if block.is_liquid => Err(tr!("@1 is a liquid. Choose a solid block.", block.name)),
        Some(block) if !block.has_replica => Err(tr!("@1 is not a whole, solid cube. Choose one that is.", block.name)),
        Some(block) => Ok(block),
    }
}

/// Validates the block names in a setting's `value`, and replaces each by its registered name.
pub fn resolve_block_value(world: &dyn World, setting: &Setting, value: SettingValue) -> Result<SettingValue, Text> {
    let resolve_name = |name: &String| find_usable_block(world, name).map(|block| block.name);
    Ok(match (setting.kind, value) {
        (SettingKind::Node, SettingValue::String(name)) => SettingValue::String(resolve_name(&name)?),
        (_, SettingValue::NodeList(names)) => SettingValue::NodeList(names.iter().map(resolve_name).try_collect()?),
        (_, other) => other,
    })
}

/// The settings that name an unusable block, each with the reason.
pub fn find_block_errors(world: &dyn World, settings: &Settings) -> Vec<(&'static Setting, Text)> {
    let find_error =
        |setting| Some((setting, resolve_block_value(world, setting, settings.get_value(setting).clone()).err()?));
    settings.get_table().iter().filter_map(find_error).collect()
}

/// Resolves the game's block settings. An unusable block is replaced by the default, and its error is returned.
pub fn resolve_block_settings(world: &dyn World, spec: &StationSpec, settings: &mut Settings) -> Vec<Text> {
    let mut errors = Vec::new();
    for setting in settings.get_table().iter().filter(|setting| setting.has_prefix(spec.setting_prefix)).collect_vec() {
        let value = resolve_block_value(world, setting, settings.get_value(setting).clone()).unwrap_or_else(|error| {
            errors.push(error);
            setting.get_default_value()
        });
        settings.set_value(setting, value);
    }
    errors
}

/// The lit and the unlit lamp. A block with `_on` and `_off` variants uses those; any other alternates with the frame.
pub fn resolve_lamp_blocks(world: &dyn World, spec: &StationSpec, settings: &Settings) -> (Block, Block) {
    let lamp = settings.get(spec.keys.lamp_block);
    let stem = lamp.strip_suffix("_on").or(lamp.strip_suffix("_off")).unwrap_or(&lamp);
    let find_variant = |suffix| find_usable_block(world, &format!("{stem}{suffix}")).ok().map(|block| block.name);
    let (lit, unlit) = find_variant("_on")
        .zip(find_variant("_off"))
        .unwrap_or_else(|| (lamp.clone(), settings.get(spec.keys.frame_block)));
    (Block::new(lit), Block::new(unlit))
}
