//! Tests the testbed against the real engine, with small fixture mods instead of Minislots.

mod client;
mod forms;
mod player;
mod server;

use testbed::{Server, ServerBuilder};

/// A bare server with the mod in `tests/kiosk`.
fn configure_kiosk_server() -> ServerBuilder {
    Server::builder()
        .with_bare_game()
        .without_minislots()
        .with_mod_directory(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/kiosk"))
}
