//! The Minislots engine: the rules, the money and the forms. It does not depend on Lua.
//!
//! Each module imports only from those listed before it, which `tests/architecture.rs` checks:
//!
//! 1. [`common`]: money, text and positions.
//! 2. [`settings`]: the typed settings table.
//! 3. [`formspec`]: form elements and their serialization.
//! 4. [`host`]: the contract with Lua.
//! 5. [`store`]: the SQLite file.
//! 6. [`ledger`]: double-entry accounting.
//! 7. [`services`]: rounds, funding, wallets, forms and timers, shared by all games.
//! 8. [`placement`]: the game traits, and cabinets and stations in the map.
//! 9. [`games`]: one directory for each game.
//! 10. [`app`]: the game registry, the event dispatcher, `/casino` and `/casinoadmin`.

pub mod app;
pub mod common;
pub mod formspec;
pub mod games;
pub mod host;
pub mod ledger;
pub mod placement;
pub mod services;
pub mod settings;
pub mod store;
