//! Slot machines in a cabinet, each defined by a TOML file or a Lua table.
//!
//! Each module imports only from those listed before it:
//!
//! 1. [`definition`]: the schema and its validation.
//! 2. [`mechanics`]: draws a round, one mechanic at a time.
//! 3. [`odds`]: the par sheet, simulation and tuning.
//! 4. [`view`]: the screens.
//! 5. [`session`]: the registered machines, and play at a cabinet.

pub mod definition;
pub mod mechanics;
pub mod odds;
pub mod session;
pub mod view;
