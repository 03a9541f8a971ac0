//! The application: an [`Event`](crate::host::Event) goes in, and [`Effect`](crate::host::Effect)s come out.
//!
//! [`GameRegistry`] lists the games and the money. [`Casino`] opens the ledger, and retries if it cannot. While it is
//! open, `dispatcher` routes each event, after the `rate_limiter`, to a cabinet, a station or one of the commands:
//! `cashier` and `player_command` (`/casino`), `operator_command` (`/casinoadmin`) and `join_gift`.

mod api_calls;
mod card_games;
mod cashier;
mod casino;
mod dispatcher;
mod join_gift;
mod operator_command;
mod player_command;
mod rate_limiter;
mod registry;

pub use card_games::{parse_card_game, read_card_game};
pub use casino::{Casino, describe_panic};
pub use registry::{CabinetNode, GameRegistry};
