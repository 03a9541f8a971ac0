//! Validates game definitions. A TOML file ([`toml_file`]) and a Lua table both become a tree of JSON values, which
//! [`reader`] traverses to collect every [`error`].

pub mod error;
pub mod reader;
pub mod toml_file;
