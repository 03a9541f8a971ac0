//! What all games share.
//!
//! [`CasinoContext`] holds the state that outlives an event. [`RoundService`] is the life cycle of every round: it
//! refuses a stake that is outside the [`BetLimits`] or that the [`FundingSource`] cannot cover. [`WalletService`] moves
//! money between wallets and inventories. [`forms`] tracks each player's open form, [`scheduler`] the timers, and
//! [`notices`] the messages for offline players. A refused request is a [`RequestError`].

mod bet_limits;
pub mod commands;
mod context;
pub mod currency;
mod error;
pub mod forms;
mod funding;
mod instance_id;
pub mod notices;
mod player_state;
mod rounds;
pub mod scheduler;
pub mod wallet;

pub use bet_limits::{BetLimits, BetRefusal};
pub use context::CasinoContext;
pub use error::{RequestError, RequestResult, describe_outage};
pub use funding::FundingSource;
pub use instance_id::InstanceId;
pub use rounds::{OpenRound, RoundResult, RoundService, RoundSite, SettledRound, StakeMode};
pub use wallet::WalletService;
