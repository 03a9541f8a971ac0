//! The binding in a private Lua state, for engines that export no Lua symbols. LuaJIT's FFI calls it.
//!
//! [`exports`] holds the C functions, [`bridge`] forwards calls to the binding and queries to the host, and [`codec`]
//! serializes their values. `lua/ffi_bridge.lua` and `lua/ffi_codec.lua` are the host's side.

mod bridge;
mod codec;
mod exports;
