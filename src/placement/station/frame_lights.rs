//! The ten patterns of the lights around a station.

use super::blocks::{Block, resolve_lamp_blocks};
use super::placement::StationPlacement;
use super::timing::{TICK_SECONDS, floor_to_update};
use crate::host::World;
use crate::settings::keys;

/// For a pattern that lights every second, third or fourth lamp, that period.
fn get_chase_period(pattern: u32) -> Option<usize> {
    match pattern {
        3 => Some(2),
        7 => Some(3),
        8 => Some(4),
        _ => None,
    }
}

/// Whether the lamp at `index`, in a frame of `length` lamps, is lit at `step`.
pub fn is_lit(pattern: u32, length: usize, step: usize, index: usize) -> bool {
    if let Some(period) = get_chase_period(pattern) {
        return index % period == step % period;
    }
    let distance_behind = (step % length + length - index) % length;
    match pattern {
        1 => distance_behind == 0,
        2 => distance_behind == 0 || distance_behind == 2,
        4 => index == (length - 1).abs_diff((step + length - 1) % (2 * length - 2)),
        5 => distance_behind == 0 || distance_behind == length / 2,
        6 => distance_behind < 3,
        9 => step % 4 < 2,
        _ => (index <= step % length) == (step / length).is_multiple_of(2),
    }
}

pub(super) struct FrameLights {
    is_enabled: bool,
    runs_during_play: bool,
    pattern: u32,
    frame_length: usize,
    lit_block: Block,
    unlit_block: Block,
    /// With the default lamp and interval, a chase pattern is animated textures, which cost the server nothing.
    animated_blocks: Vec<Block>,
    /// The lights stay at `step` while no player is near.
    pub is_running: bool,
    step: usize,
}

impl FrameLights {
    pub fn new(world: &dyn World, placement: &StationPlacement) -> Self {
        let (settings, spec) = (&placement.settings, placement.id.spec);
        let (pattern, (lit_block, unlit_block)) =
            (settings.get(spec.keys.light_pattern), resolve_lamp_blocks(world, spec, settings));
        let has_default_lamp =
            settings.is_default(spec.keys.lamp_block) && settings.is_default(spec.keys.light_interval_ticks);
        let period = get_chase_period(pattern).filter(|_| has_default_lamp).unwrap_or(0);
        Self {
            is_enabled: settings.get(spec.keys.lights_enabled),
            runs_during_play: settings.get(spec.keys.light_mode) == "always",
            pattern,
            frame_length: placement.layout.frame_length,
            lit_block,
            unlit_block,
            animated_blocks: (0..period)
                .map(|phase| Block::new(format!("minislots:station_loop_chase_{period}_{phase}")))
                .collect(),
            is_running: false,
            step: 0,
        }
    }

    pub fn update(&mut self, now: f64, placement: &StationPlacement) {
        self.is_running =
            placement.nearest_player_distance.get() <= placement.settings.get(&keys::FRAME_ACTIVATION_DISTANCE);
        if self.is_running {
            // Each station has its own phase, so that they do not all change in the same server step.
            let phase = (f64::from(placement.id.number) * 0.618).fract();
            let interval =
                f64::from(placement.settings.get(placement.id.spec.keys.light_interval_ticks)) * TICK_SECONDS;
            self.step = (floor_to_update(now) / interval + phase) as usize;
        }
    }

    /// `None` while the lights are off.
    pub fn render_lamp(&self, index: usize, is_playing: bool) -> Option<&Block> {
        if !self.is_enabled || is_playing && !self.runs_during_play {
            None
        } else if self.is_running && !self.animated_blocks.is_empty() {
            Some(&self.animated_blocks[index % self.animated_blocks.len()])
        } else {
            Some(if is_lit(self.pattern, self.frame_length, self.step, index) {
                &self.lit_block
            } else {
                &self.unlit_block
            })
        }
    }
}
