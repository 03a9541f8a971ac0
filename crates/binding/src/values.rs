//! Converts values between Lua and Rust.

use std::collections::BTreeMap;
use std::fmt::Display;

use minislots::host::Event;
use mlua::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

/// More values than this, or deeper ones, come only from a table that holds itself.
const MAX_VALUE_COUNT: usize = 200_000;
const MAX_DEPTH: usize = 8;
/// A list may have this many holes, as a row of `matches` does.
const MAX_HOLE_COUNT: usize = 8;

/// A method's result, or an error message.
pub type CallResult<T> = Result<T, String>;

pub fn format_error(error: impl Display) -> String {
    error.to_string()
}

/// With `nil` for none, since serde's own null is true in Lua.
pub fn to_lua(lua: &Lua, value: &impl Serialize) -> CallResult<LuaValue> {
    let options = LuaSerializeOptions::new()
        .serialize_none_to_null(false)
        .serialize_unit_to_null(false)
        .set_array_metatable(false);
    lua.to_value_with(value, options).map_err(format_error)
}

/// Reads a table that the mod's own Lua created, in which an empty table is never a list.
pub fn from_lua<T: DeserializeOwned>(value: &LuaValue) -> CallResult<T> {
    serde_json::from_value(Tree::new(|_, table| !table.is_empty()).read(value)?).map_err(format_error)
}

/// The two events of every spin are read directly: going through serde is a seventh of a spin's time.
pub fn read_event(table: &LuaTable) -> CallResult<Event> {
    match &*table.raw_get::<LuaString>("kind").map_err(format_error)?.as_bytes() {
        b"tick" => Ok(Event::Tick),
        b"fields" => Ok(Event::Fields {
            player: table.raw_get("player").map_err(format_error)?,
            fields: read_string_map(table, "fields")?,
        }),
        _ => from_lua(&LuaValue::Table(table.clone())),
    }
}

/// The table of strings under `key`. Text that is not UTF-8 is converted lossily.
pub fn read_string_map(table: &LuaTable, key: &str) -> CallResult<BTreeMap<String, String>> {
    let mut strings = BTreeMap::new();
    let insert_pair = |name: LuaString, value: LuaString| {
        strings.insert(name.to_string_lossy(), value.to_string_lossy());
        Ok(())
    };
    table.raw_get::<LuaTable>(key).and_then(|found| found.for_each(insert_pair)).map_err(format_error)?;
    Ok(strings)
}

/// Turns Lua values into a tree. Text that is not UTF-8 is converted lossily, and a function becomes `true`.
pub struct Tree {
    /// Whether a table with no keys but positive integers is a list, given the keys that lead to it.
    is_list: fn(&[String], &LuaTable) -> bool,
    path: Vec<String>,
    value_count: usize,
}

impl Tree {
    pub fn new(is_list: fn(&[String], &LuaTable) -> bool) -> Self {
        Self { is_list, path: Vec::new(), value_count: 0 }
    }

    pub fn read_field(mut self, key: &str, value: &LuaValue) -> CallResult<Value> {
        self.path.push(key.to_owned());
        self.read(value)
    }

    pub fn read(&mut self, value: &LuaValue) -> CallResult<Value> {
        self.value_count += 1;
        if self.value_count > MAX_VALUE_COUNT || self.path.len() > MAX_DEPTH {
            return Err(format!("{}: the table is too large, or holds itself", self.path[0]));
        }
        Ok(match value {
            LuaValue::Nil => Value::Null,
            LuaValue::Boolean(flag) => (*flag).into(),
            LuaValue::Integer(number) => (*number).into(),
            LuaValue::Number(number) if number.is_finite() => (*number).into(),
            LuaValue::Number(number) => {
                return Err(format!("{}: {number} is not a finite number", self.path.join(".")));
            }
            LuaValue::String(text) => text.to_string_lossy().into(),
            LuaValue::Function(_) => true.into(),
            LuaValue::Table(table) => self.read_table(table)?,
            other => return Err(format!("{}: a {} cannot stand here", self.path.join("."), other.type_name())),
        })
    }

    fn read_table(&mut self, table: &LuaTable) -> CallResult<Value> {
        let mut entries = Vec::new();
        for pair in table.pairs::<LuaValue, LuaValue>() {
            let (key, value) = pair.map_err(format_error)?;
            self.path.push(format_key(&key));
            let value = self.read(&value)?;
            entries.push((key.as_usize().filter(|index| *index > 0), self.path.pop().unwrap_or_default(), value));
        }
        let length = entries.iter().try_fold(0, |length, (index, ..)| index.map(|index| index.max(length)));
        match length.filter(|length| *length <= entries.len() + MAX_HOLE_COUNT && (self.is_list)(&self.path, table)) {
            Some(length) => {
                let mut list = vec![Value::Null; length];
                entries.into_iter().for_each(|(index, _, value)| list[index.unwrap_or(1) - 1] = value);
                Ok(list.into())
            }
            None => Ok(entries.into_iter().map(|(_, key, value)| (key, value)).collect()),
        }
    }
}

pub fn format_key(key: &LuaValue) -> String {
    key.as_string().map_or_else(|| key.to_string().unwrap_or_default(), LuaString::to_string_lossy)
}

/// A whole number or nothing. mlua by itself would take `1.5` and `"12"`.
pub fn read_optional_integer(value: &LuaValue, name: &str) -> CallResult<Option<u64>> {
    match value {
        LuaValue::Nil => Ok(None),
        _ => value.as_u64().map(Some).ok_or_else(|| describe_type_error(name, "a whole number", value)),
    }
}

pub fn read_number(value: &LuaValue, name: &str) -> CallResult<f64> {
    value
        .as_number()
        .or(value.as_integer().map(|whole| whole as f64))
        .ok_or_else(|| describe_type_error(name, "a number", value))
}

pub fn read_string(value: &LuaValue, name: &str) -> CallResult<String> {
    value.as_string().map(LuaString::to_string_lossy).ok_or_else(|| describe_type_error(name, "a string", value))
}

pub fn read_table<'a>(value: &'a LuaValue, name: &str) -> CallResult<&'a LuaTable> {
    value.as_table().ok_or_else(|| describe_type_error(name, "a table", value))
}

fn describe_type_error(name: &str, expected: &str, found: &LuaValue) -> String {
    let found = match found {
        LuaValue::Integer(_) | LuaValue::Number(_) | LuaValue::Nil => found.to_string().unwrap_or_default(),
        other => format!("a {}", other.type_name()),
    };
    format!("{name} must be {expected}, not {found}")
}
