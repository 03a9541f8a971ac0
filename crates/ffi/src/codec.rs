//! Serializes lists of Lua values.
//!
//! A message is that list, followed by the keys and values of each table in the order of their numbers. `.` ends the
//! list and each table. Tables are referenced by number, so they may be shared or cyclic, and nothing recurses.
//!
//! | Tag | Value |
//! |---|---|
//! | `z`, `y`, `n` | nil, true, false |
//! | `d<number>;` | a number |
//! | `s<length>;<bytes>` | a string |
//! | `t<number>;` | a table, numbered from 1 |
//! | `f`, `u` | a function, or any other type: only the type is transferred |

use std::collections::HashMap;
use std::ffi::c_void;
use std::io::Write;
use std::str::FromStr;

use mlua::prelude::*;

pub fn encode_values(values: &LuaMultiValue) -> LuaResult<Vec<u8>> {
    let mut encoder = Encoder::default();
    values.iter().try_for_each(|value| encoder.write_value(value))?;
    encoder.output.push(b'.');
    let mut written_count = 0;
    while let Some(table) = encoder.tables.get(written_count).cloned() {
        table.for_each(|key, value| encoder.write_value(&key).and_then(|()| encoder.write_value(&value)))?;
        encoder.output.push(b'.');
        written_count += 1;
    }
    Ok(encoder.output)
}

pub fn decode_values(lua: &Lua, input: &[u8]) -> LuaResult<LuaMultiValue> {
    let mut decoder = Decoder { lua, input, tables: Vec::new() };
    let values = std::iter::from_fn(|| decoder.read_value().transpose()).collect::<LuaResult<_>>()?;
    let mut read_count = 0;
    while let Some(table) = decoder.tables.get(read_count).cloned() {
        while let Some(key) = decoder.read_value()? {
            table.raw_set(key, decoder.read_value()?.ok_or_else(create_format_error)?)?;
        }
        read_count += 1;
    }
    Ok(values)
}

fn create_format_error() -> LuaError {
    LuaError::runtime("the FFI message is malformed")
}

#[derive(Default)]
struct Encoder {
    output: Vec<u8>,
    tables: Vec<LuaTable>,
    table_numbers: HashMap<*const c_void, usize>,
}

impl Encoder {
    fn write_value(&mut self, value: &LuaValue) -> LuaResult<()> {
        match value {
            LuaValue::Boolean(flag) => self.output.push(if *flag { b'y' } else { b'n' }),
            LuaValue::Integer(number) => write!(self.output, "d{number};")?,
            LuaValue::Number(number) => write!(self.output, "d{number:e};")?,
            LuaValue::String(text) => {
                let bytes = text.as_bytes();
                write!(self.output, "s{};", bytes.len())?;
                self.output.extend_from_slice(&bytes);
            }
            LuaValue::Table(table) => {
                let number = self.table_numbers.entry(table.to_pointer()).or_insert_with(|| {
                    self.tables.push(table.clone());
                    self.tables.len()
                });
                write!(self.output, "t{number};")?;
            }
            _ => self.output.push(b'z'),
        }
        Ok(())
    }
}

struct Decoder<'a> {
    lua: &'a Lua,
    input: &'a [u8],
    tables: Vec<LuaTable>,
}

impl Decoder<'_> {
    /// Returns `None` at the end of the list or table.
    fn read_value(&mut self) -> LuaResult<Option<LuaValue>> {
        Ok(Some(match self.input.split_off_first().ok_or_else(create_format_error)? {
            b'.' => return Ok(None),
            b'z' => LuaValue::Nil,
            b'y' => LuaValue::Boolean(true),
            b'n' => LuaValue::Boolean(false),
            b'd' => LuaValue::Number(self.read_number()?),
            b's' => {
                let length: usize = self.read_number()?;
                let bytes = self.input.split_off(..length).ok_or_else(create_format_error)?;
                LuaValue::String(self.lua.create_string(bytes)?)
            }
            b't' => {
                let index = self.read_number::<usize>()?.wrapping_sub(1);
                if index == self.tables.len() {
                    self.tables.push(self.lua.create_table()?);
                }
                LuaValue::Table(self.tables.get(index).ok_or_else(create_format_error)?.clone())
            }
            b'f' => LuaValue::Function(self.lua.create_function(|_, ()| Ok(()))?),
            b'u' => LuaValue::UserData(self.lua.create_any_userdata(())?),
            _ => return Err(create_format_error()),
        }))
    }

    fn read_number<T: FromStr>(&mut self) -> LuaResult<T> {
        let end = self.input.iter().position(|byte| *byte == b';').ok_or_else(create_format_error)?;
        let number = str::from_utf8(&self.input[..end]).ok().and_then(|text| text.parse().ok());
        self.input = &self.input[end + 1..];
        number.ok_or_else(create_format_error)
    }
}
