//! Runs the binding in a private Lua state.

use std::cell::OnceCell;
use std::rc::Rc;

use mlua::prelude::*;

use crate::codec::{decode_values, encode_values};

/// Sends a query (a function name of `lua/world.lua` and its arguments), and returns the host's reply.
pub type QueryHost = Rc<dyn Fn(&[u8]) -> Vec<u8>>;

pub struct Bridge {
    /// Userdata cannot be serialized, so the engine stays on this side.
    engine: OnceCell<LuaAnyUserData>,
    world: LuaTable,
    module: LuaTable,
    lua: Lua,
}

impl Bridge {
    pub fn new(query_host: QueryHost) -> LuaResult<Self> {
        let lua = Lua::new_with(LuaStdLib::NONE, LuaOptions::default())?;
        let (world, module) = (create_world_proxy(&lua, query_host)?, minislots_binding::create_module(&lua)?);
        Ok(Self { engine: OnceCell::new(), world, module, lua })
    }

    /// `request` is the name of a field of the module or a method of the engine, followed by the arguments.
    pub fn handle_request(&self, request: &[u8]) -> LuaResult<Vec<u8>> {
        let (name, arguments) = self.lua.unpack_multi::<(String, LuaMultiValue)>(decode_values(&self.lua, request)?)?;
        encode_values(&match (name.as_str(), self.engine.get()) {
            (_, Some(engine)) => engine.call_method(&name, arguments)?,
            ("interface_version", None) => self.lua.pack_multi(self.module.get::<LuaValue>(name)?)?,
            ("create_engine", None) => {
                let (engine, error): (Option<LuaAnyUserData>, LuaValue) =
                    self.module.call_function(&name, (&self.world, arguments))?;
                self.lua.pack_multi((engine.is_some_and(|engine| self.engine.set(engine).is_ok()), error))?
            }
            (_, None) => self.module.call_function(&name, arguments)?,
        })
    }

    /// The response for a request that has failed: nil and `message`.
    pub fn encode_error(message: &str) -> Vec<u8> {
        format!("zs{};{message}.", message.len()).into_bytes()
    }
}

/// A table in which every name is a function that queries the host.
fn create_world_proxy(lua: &Lua, query_host: QueryHost) -> LuaResult<LuaTable> {
    let create_query = move |lua: &Lua, (world, name): (LuaTable, String)| {
        let (query_host, key) = (Rc::clone(&query_host), name.clone());
        let query = lua.create_function(move |lua, arguments: LuaMultiValue| {
            let reply = query_host(&encode_values(&lua.pack_multi((name.as_str(), arguments))?)?);
            // The reply starts with the status of the host's `pcall`.
            match lua.unpack_multi::<(bool, LuaMultiValue)>(decode_values(lua, &reply)?)? {
                (true, results) => Ok(results),
                (false, error) => Err(LuaError::runtime(lua.unpack_multi::<LuaValue>(error)?.to_string()?)),
            }
        })?;
        world.raw_set(key, &query)?;
        Ok(query)
    };
    let world = lua.create_table()?;
    world.set_metatable(Some(lua.create_table_from([("__index", lua.create_function(create_query)?)])?))?;
    Ok(world)
}
