//! The server for `demo` and `drive`, whose casino the mod in `demo/` builds.

use anyhow::Result;
use testbed::{Engine, Server, ServerBuilder, project};

/// The name under which the client joins.
pub const PLAYER_NAME: &str = "player";

/// Uses Minetest Game with `currency`, or the bare game if `bare` is set or either is not installed.
pub fn configure_server(engine: Engine, bare: bool) -> ServerBuilder {
    let bare = bare || engine.find_minetest_game().is_none() || Engine::find_packaged_mod("currency").is_none();
    let server = Server::builder()
        .with_engine(engine)
        .with_mod_directory(project::get_repository_root().join("crates/xtask/demo"));
    let server = server.with_setting("enable_damage", false).with_setting("max_block_send_distance", 6);
    if bare { server.with_bare_game() } else { server }
}

/// Starts the server and waits until the casino is built.
pub fn start_server(server: ServerBuilder) -> Result<Server> {
    let server = server.start()?;
    server.wait_until("return minislots_demo.is_ready")?;
    Ok(server)
}
