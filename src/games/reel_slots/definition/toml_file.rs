//! Reads a definition from TOML.

use std::path::Path;

use super::error::ValidationErrors;
use super::machine::MachineDefinition;
use crate::common::schema::toml_file::{decode_file, parse_toml, read_file};

impl MachineDefinition {
    pub fn read_file(path: &Path) -> Result<String, ValidationErrors> {
        read_file(path)
    }

    pub fn decode_file(bytes: Vec<u8>) -> Result<String, ValidationErrors> {
        decode_file(bytes)
    }

    pub fn from_toml(source: &str) -> Result<Self, ValidationErrors> {
        parse_toml(source, Self::from_value)
    }
}
