//! The sound of a spin: the running reels, a click as each reel stops, and a rising tone for an anticipated reel.

use super::anticipation::Anticipation;
use crate::games::reel_slots::definition::limits::{MAX_REELS, REEL_COUNT_RANGE};
use crate::games::reel_slots::definition::{MachineDefinition, SpinTiming};

/// The click plays when a reel first reaches its stop, this long before it settles.
const BOUNCE_SECONDS: f64 = 0.22;
/// Complete spin sounds at the default timing, by reel count. Their clicks are unaffected by lag and need no packets.
const PREMIXED_SOUNDS: [&str; MAX_REELS + 1 - *REEL_COUNT_RANGE.start()] =
    ["spin_3", "spin_4", "spin_5", "spin_6", "spin_7", "spin_8"];

/// A sound that plays during a spin, and its delay in seconds.
pub type SoundCue = (&'static str, f64);

fn iter_click_times(timing: SpinTiming, reel_count: usize, anticipation: Anticipation) -> impl Iterator<Item = f64> {
    (0..reel_count).map(move |reel| anticipation.get_stop_time(timing, reel) - BOUNCE_SECONDS)
}

/// The name of each premixed spin sound, and the times of its clicks in seconds.
pub fn iter_premixed_spin_sounds() -> impl Iterator<Item = (&'static str, Vec<f64>)> {
    PREMIXED_SOUNDS.into_iter().zip(REEL_COUNT_RANGE).map(|(name, reel_count)| {
        (name, iter_click_times(SpinTiming::DEFAULT, reel_count, Anticipation::default()).collect())
    })
}

/// The name of the spin sound, and the cues that it does not include.
pub fn select_spin_sound(
    machine: &MachineDefinition,
    speed: f64,
    anticipation: Anticipation,
) -> (&'static str, Vec<SoundCue>) {
    let (timing, reel_count) = (machine.timing, machine.count_reels());
    let has_default_timing = |reel| {
        (anticipation.get_stop_time(timing, reel) / speed - SpinTiming::DEFAULT.get_stop_time(reel)).abs() < 0.01
    };
    if anticipation.is_empty() && (0..reel_count).all(has_default_timing) {
        return (PREMIXED_SOUNDS[reel_count - REEL_COUNT_RANGE.start()], Vec::new());
    }
    let clicks = iter_click_times(timing, reel_count, anticipation).map(|time| ("stop", time));
    let rises =
        anticipation.iter_reels().map(|reel| ("rise", anticipation.get_stop_time(timing, reel - 1) - BOUNCE_SECONDS));
    ("reels", clicks.chain(rises).map(|(name, time)| (name, time / speed)).collect())
}
