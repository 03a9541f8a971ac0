//! The binding as a Lua module, for engines that export Lua's C API. Windows builds of Luanti do not.
#![cfg(unix)]

#[mlua::lua_module(skip_memory_check)]
fn minislots_native(lua: &mlua::Lua) -> mlua::Result<mlua::Table> {
    minislots_binding::create_module(lua)
}
