//! Games in a single node.
//!
//! A [`Cabinet`] is such a node with its ledger record, which `lifecycle` looks up, places and digs, and `import` takes
//! over from the original mod. [`CabinetManager`] creates an instance of the [`CabinetGame`] when a player opens one,
//! and routes events to it. `owner` and `owner_view` are the owner's screen of every game.

mod game;
mod handle;
mod import;
mod lifecycle;
mod manager;
mod owner;
mod owner_view;

pub use game::{CabinetGame, CabinetGames};
pub use handle::{ADMIN_PRIVILEGE, Cabinet, SERVER_HOUSE};
pub use manager::CabinetManager;
pub use owner_view::{HouseView, OWNER_SCREEN_BOUNDS, OwnerView};
