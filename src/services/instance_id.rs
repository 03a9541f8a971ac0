//! Identifies the game instance that a form or a timer belongs to.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InstanceId {
    /// A number that is unique until the server restarts.
    Cabinet(u64),
    /// The game's setting prefix, and the station's number.
    Station(&'static str, u32),
    /// The form of `/casino`.
    Cashier,
}
