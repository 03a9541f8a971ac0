//! The items that are money.
//!
//! [`CurrencyRegistry`] holds the denominations. [`sources`] fills it from the defaults, the setting `minislots.money`
//! and other mods. [`setting`] parses that setting, and [`crafting`] finds the entries that a recipe would multiply.
//! [`history`] records whether the world has had other money than its game's fallback item.

mod crafting;
mod history;
mod registry;
mod setting;
mod sources;

pub use registry::{CashLimits, CurrencyRegistry};
pub use sources::CurrencyLoader;
