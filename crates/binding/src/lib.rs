//! The engine's Lua binding. It converts and checks values at the boundary, and does nothing else. `crates/lua` runs it
//! in the server's Lua state, and `crates/ffi` in a private one.
//!
//! `lua/types.lua` is the contract. [`engine`] holds the methods, [`values`] and [`definition`] convert, and
//! [`world`] forwards the casino's queries to Lua.

mod definition;
mod engine;
mod fingerprint;
mod values;
mod world;

use std::path::PathBuf;

use mlua::prelude::*;

/// Incremented for every change to `lua/types.lua` that an older module does not support.
const INTERFACE_VERSION: u32 = 4;

/// Creates the table that `lua/types.lua` calls `minislots.Native`.
pub fn create_module(lua: &Lua) -> LuaResult<LuaTable> {
    let is_stale = |lua: &Lua, directory: LuaValue| {
        let fingerprint = read_path(lua, directory).ok().and_then(|path| fingerprint::compute_fingerprint(&path).ok());
        Ok(fingerprint.is_some_and(|fingerprint| fingerprint != env!("MINISLOTS_FINGERPRINT")))
    };
    let create_engine = |lua: &Lua, (world, directory): (LuaTable, LuaValue)| {
        Ok(read_path(lua, directory).map(|directory| engine::Engine::new(world, directory)))
    };
    let module = lua.create_table()?;
    module.set("interface_version", INTERFACE_VERSION)?;
    module.set("is_stale", lua.create_function(is_stale)?)?;
    module.set("create_engine", lua.create_function(create_engine)?)?;
    Ok(module)
}

/// On Windows, the engine's paths are UTF-8 from Windows 10 version 1903 on.
fn read_path(lua: &Lua, path: LuaValue) -> values::CallResult<PathBuf> {
    PathBuf::from_lua(path, lua).map_err(|_| "The path of the world is not UTF-8. Move it to an ASCII path.".to_owned())
}
