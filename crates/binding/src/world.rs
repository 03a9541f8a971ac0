//! Implements [`World`] with the functions of `lua/world.lua`.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::{SystemTime, UNIX_EPOCH};

use minislots::common::Pos;
use minislots::formspec::{ClientDisplay, Window};
use minislots::host::{BlockInfo, Inventory, Node, Recipe, World};
use mlua::prelude::*;
use serde::de::DeserializeOwned;

use crate::values::{self, format_error};

pub struct LuaWorld(pub LuaTable);

impl LuaWorld {
    /// `lua/world.lua` logs its own errors and returns nil, which each caller maps to its safe default.
    fn query<T: FromLua>(&self, name: &str, arguments: impl IntoLuaMulti) -> Option<T> {
        self.0.call_function::<Option<T>>(name, arguments).ok().flatten()
    }

    fn query_node(&self, name: &str, pos: Pos) -> Option<Node> {
        let node: LuaTable = self.query(name, (pos.x, pos.y, pos.z))?;
        Some(Node { name: node.raw_get("name").ok()?, meta: values::read_string_map(&node, "meta").ok()? })
    }

    fn query_table<T: DeserializeOwned>(&self, name: &str, arguments: impl IntoLuaMulti) -> Option<T> {
        let result = values::from_lua(&self.query::<LuaValue>(name, arguments)?);
        Some(result.unwrap_or_else(|cause| panic!("lua/world.lua gave a wrong {name}: {cause}")))
    }
}

/// The x, y and z of each position.
fn flatten_positions(positions: &[Pos]) -> Vec<i32> {
    positions.iter().flat_map(|pos| [pos.x, pos.y, pos.z]).collect()
}

impl World for LuaWorld {
    fn get_setting(&self, name: &str) -> Option<String> {
        self.query::<LuaString>("get_setting", name).map(|value| value.to_string_lossy())
    }

    fn get_time(&self) -> i64 {
        SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |since| since.as_secs() as i64)
    }

    fn get_position(&self, player: &str) -> Option<[f64; 3]> {
        self.query("get_position", player)
    }

    fn get_inventory(&self, player: &str) -> Option<Inventory> {
        self.query_table("get_inventory", player)
    }

    fn get_client_display(&self, player: &str) -> ClientDisplay {
        let values: Vec<f64> = self.query("get_client_display", player).unwrap_or_default();
        let window = match values[..] {
            [_, width, height, gui_scaling, hud_scaling, max_form_width] => {
                Some(Window { size: [width, height], gui_scaling, hud_scaling, max_form_width })
            }
            _ => None,
        };
        ClientDisplay { formspec_version: values.first().map_or(0, |version| *version as u32), window }
    }

    fn has_privilege(&self, player: &str, privilege: &str) -> bool {
        self.query("has_privilege", (player, privilege)).unwrap_or(false)
    }

    fn has_account(&self, player: &str) -> bool {
        self.query("has_account", player).unwrap_or(false)
    }

    fn get_node(&self, pos: Pos) -> Option<Node> {
        self.query_node("get_node", pos)
    }

    fn load_node(&self, pos: Pos) -> Option<Node> {
        self.query_node("load_node", pos)
    }

    fn get_registration_id(&self, player: &str) -> Option<String> {
        self.query("get_registration_id", player)
    }

    fn resolve_item(&self, name: &str) -> Option<String> {
        self.query("resolve_item", name)
    }

    fn create_sandboxed_file(&self, path: &Path) {
        self.query::<bool>("create_sandboxed_file", path);
    }

    fn find_foreign_nodes(&self, positions: &[Pos]) -> Vec<usize> {
        self.query("find_foreign_nodes", flatten_positions(positions)).unwrap_or_default()
    }

    fn has_items(&self, snapshot: &str) -> bool {
        self.query("has_items", snapshot).unwrap_or(true)
    }

    fn find_container(&self, positions: &[Pos]) -> Option<Pos> {
        positions.get(self.query::<usize>("find_container", flatten_positions(positions))?).copied()
    }

    fn get_node_field(&self, pos: Pos, key: &str) -> Option<(String, String)> {
        let [name, value]: [LuaString; 2] = self.query("get_node_field", (pos.x, pos.y, pos.z, key))?;
        Some((name.to_string_lossy(), value.to_string_lossy()))
    }

    fn get_stack_max(&self, item: &str) -> Option<u32> {
        self.query("get_stack_max", item)
    }

    fn get_item_description(&self, item: &str) -> Option<String> {
        let description = self.query::<LuaString>("get_item_description", item)?.to_string_lossy();
        Some(description).filter(|description| !description.is_empty())
    }

    fn list_recipes(&self, item: &str) -> Vec<Recipe> {
        self.query_table("list_recipes", item).unwrap_or_default()
    }

    fn list_players(&self) -> Vec<(String, [f64; 3])> {
        self.query::<BTreeMap<_, _>>("list_players", ()).into_iter().flatten().collect()
    }

    fn get_yaw(&self, player: &str) -> Option<f64> {
        self.query("get_yaw", player)
    }

    fn has_line_of_sight(&self, player: &str, [x, y, z]: [f64; 3]) -> bool {
        self.query("has_line_of_sight", (player, x, y, z)).unwrap_or(false)
    }

    fn find_block(&self, name: &str) -> Option<BlockInfo> {
        self.query_table("find_block", name)
    }

    fn check_protection(&self, positions: &[Pos], player: &str) -> Result<usize, Pos> {
        let [allowed_count, protected]: [usize; 2] =
            self.query("check_protection", (flatten_positions(positions), player)).unwrap_or([0, 1]);
        positions.get(allowed_count).filter(|_| protected > 0).map_or(Ok(allowed_count), |pos| Err(*pos))
    }

    fn take_snapshots(&self, positions: &[Pos]) -> Option<Vec<String>> {
        self.query("take_snapshots", flatten_positions(positions))
    }

    fn call_bonus_callback(
        &self,
        machine: &str,
        spin: &[Vec<(f64, Option<&str>)>],
        line_bet: Option<u64>,
    ) -> Result<f64, String> {
        let spin = values::to_lua(&self.0.weak_lua().upgrade(), &spin)?;
        match self
            .0
            .call_function::<(bool, LuaValue)>("call_bonus_callback", (machine, spin, line_bet))
            .map_err(format_error)?
        {
            (true, amount) => values::read_number(&amount, "its result"),
            (false, error) => Err(error.to_string().map_err(format_error)?),
        }
    }
}
