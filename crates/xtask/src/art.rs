//! `cargo xtask art`

use anyhow::Result;

use crate::dependencies::{self, Dependency};
use crate::shell;

pub fn generate_media() -> Result<()> {
    dependencies::install_missing(&[dependencies::COMPILER, &[Dependency::Program("oggenc", "vorbis-tools")]], &[])?;
    shell::run_cargo("run --package minislots-art --bin media")
}
