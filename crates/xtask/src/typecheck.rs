//! Checks the mod's Lua against its type annotations.

use std::process::Command;

use anyhow::Result;
use testbed::{files, project};

use crate::shell::{self, get_target_path, is_on_path};

pub fn check_lua_types() -> Result<()> {
    // Check a copy, so that no Lua outside the mod can declare a name that the mod uses.
    let work_directory = get_target_path("typecheck");
    files::remove_directory(&work_directory)?;
    files::copy_entries(
        project::get_repository_root(),
        &work_directory.join("mod"),
        &[".luarc.json", "init.lua", "lua"],
    )?;
    eprintln!("$ the type check of init.lua and lua/");
    shell::run_command(create_checker_command()?.current_dir(work_directory.join("mod")))
}

/// Uses LuaLS if it is installed or micromamba can fetch it. Debian has no package, so the fallback builds
/// `emmylua_check` with Cargo.
fn create_checker_command() -> Result<Command> {
    const LUALS: &str = "lua-language-server";
    let (luals_prefix, emmylua_prefix) = (get_target_path("tools/luals"), get_target_path("tools/emmylua"));
    let mut checker = if is_on_path(LUALS) {
        Command::new(LUALS)
    } else if is_on_path("micromamba") {
        let program = luals_prefix.join("bin").join(LUALS);
        if !program.exists() {
            let options = ["create", "--quiet", "--yes", "--override-channels", "--channel", "conda-forge", "--prefix"];
            shell::run_command(Command::new("micromamba").args(options).arg(&luals_prefix).arg(LUALS))?;
        }
        Command::new(program)
    } else {
        let program = emmylua_prefix.join("bin/emmylua_check");
        if !program.exists() {
            shell::run_command(
                project::create_cargo_command()
                    .args(["install", "--locked", "--debug", "emmylua_check@0.25.1", "--root"])
                    .arg(emmylua_prefix),
            )?;
        }
        let mut checker = Command::new(program);
        checker.args(["--warnings-as-errors", "."]);
        return Ok(checker);
    };
    checker.args(["--check=.", "--checklevel=Warning", "--check_format=pretty"]);
    checker.args(
        ["log", "meta"].map(|kind| format!("--{kind}path={}", get_target_path("typecheck").join(kind).display())),
    );
    Ok(checker)
}
