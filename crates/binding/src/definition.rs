//! Converts a machine's Lua table to the tree that a TOML file would give, and validates it.

use minislots::app::read_card_game;
use minislots::games::reel_slots::definition::MachineDefinition;
use minislots::placement::cards::CardGame;
use mlua::prelude::*;
use serde_json::Value;

use crate::values::{self, CallResult, Tree, format_error};

pub fn read_definition(definition: &LuaValue) -> CallResult<MachineDefinition> {
    let (mut tree, mut conversion_errors) = (serde_json::Map::new(), Vec::new());
    for pair in values::read_table(definition, "the definition")?.pairs::<LuaValue, LuaValue>() {
        let (key, value) = pair.map_err(format_error)?;
        let key = values::format_key(&key);
        // A fork's own field may hold anything, so the error counts only if the schema reads the field.
        let value = Tree::new(is_list).read_field(&key, &value).unwrap_or_else(|error| {
            conversion_errors.push((key.clone(), error));
            // No field of the schema accepts a negative number, so reading this one is a fault.
            Value::from(-1)
        });
        tree.insert(key, value);
    }
    let mut tree = Value::Object(tree);
    pad_matches(&mut tree);
    let machine = MachineDefinition::from_lua_table(&tree);
    let has_fault =
        |key: &str| machine.as_ref().is_err_and(|faults| faults.0.iter().any(|fault| fault.format_path() == key));
    match conversion_errors.into_iter().find(|(key, _)| has_fault(key)) {
        Some((_, error)) => Err(error),
        None => machine.map_err(format_error),
    }
}

/// A row of `matches` that ends in nil is shorter than the number of reels.
fn pad_matches(tree: &mut Value) {
    let reel_count = tree["lines"][0].as_array().map_or(0, Vec::len);
    let rows = tree.get_mut("matches").and_then(Value::as_array_mut).into_iter().flatten();
    for row in rows.filter_map(Value::as_array_mut).filter(|row| !row.is_empty()) {
        row.resize(row.len().max(reel_count + 1), Value::Null);
    }
}

/// Lua cannot tell `{[3] = 10}` from a list with holes, nor an empty list from an empty table; the field can.
fn is_list(path: &[String], _: &LuaTable) -> bool {
    match path {
        [] => false,
        [field, ..] if ["runs", "runs_at_bet", "scatter_pays", "wild_doesnt_match"].contains(&field.as_str()) => false,
        [field] => !["geometry", "bonus", "progressive"].contains(&field.as_str()),
        _ => true,
    }
}

/// The tree of a card game's definition, or of `minislots.register_game`.
pub fn read_game_tree(definition: &LuaValue) -> CallResult<Value> {
    values::read_table(definition, "the definition")?;
    Tree::new(|path, _| path.len() > 1 || path == ["betbuttons"]).read(definition)
}

/// Returns `None` for a slot machine. A fork of the original mod may have a `game` field of its own beside `lines`.
pub fn read_card_table(definition: &LuaValue) -> CallResult<Option<Box<dyn CardGame>>> {
    let table = values::read_table(definition, "the definition")?;
    let has_field = |key| table.raw_get::<LuaValue>(key).is_ok_and(|value| !value.is_nil());
    if !has_field("game") || has_field("lines") {
        return Ok(None);
    }
    read_card_game(&read_game_tree(definition)?).transpose().map_err(format_error)
}
