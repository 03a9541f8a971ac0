//! The clock of stations.

/// The unit of the settings that count ticks, in seconds.
pub const TICK_SECONDS: f64 = 0.05;

/// All stations change their blocks together, at this interval in seconds. Each time, the engine sends a whole map
/// block to every player who is more than a few nodes away, which costs far more than computing the change.
pub const UPDATE_INTERVAL: f64 = 0.15;

/// The time of the last update, plus an epsilon so that dividing by the interval never rounds down.
pub fn floor_to_update(now: f64) -> f64 {
    (now / UPDATE_INTERVAL).floor() * UPDATE_INTERVAL + 1e-6
}

/// The phase of a blinking block, which is hidden for a quarter of a second in every three.
pub fn is_blink_off(elapsed_seconds: f64) -> bool {
    elapsed_seconds % 0.75 >= 0.5
}
