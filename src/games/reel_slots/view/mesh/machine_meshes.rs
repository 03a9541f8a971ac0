//! The animated meshes of one machine.

use std::collections::BTreeMap;

use super::effects::{self, SHARED_MESHES};
use super::file::Mesh;
use super::{reel, wheel};
use crate::games::reel_slots::definition::{BonusKind, MachineDefinition};
use crate::games::reel_slots::mechanics::Stop;
use crate::games::reel_slots::view::anticipation::{self, Anticipation, AnticipationRule};
use crate::games::reel_slots::view::theme::Theme;

/// The ratio between the durations of the meshes that prolonged spins share. `speed` corrects the remainder.
const DURATION_RATIO: f64 = 1.25;

/// One reel mesh at index `2 * from.is_half + to.is_half`. A machine without half stops has only index 0.
type HalfStopVariants = Vec<Mesh>;

#[derive(Clone, Debug)]
pub struct MachineMeshes {
    reels: Vec<HalfStopVariants>,
    /// Keyed by the exponent of `DURATION_RATIO` that gives their duration in seconds.
    prolonged_reels: BTreeMap<i32, HalfStopVariants>,
    /// The frame around an anticipated reel, keyed by the reel and its delay count.
    anticipation_frames: BTreeMap<(usize, u32), Mesh>,
    shape: reel::ReelShape,
    symbol_pulse: Mesh,
    wheel: Option<Mesh>,
}

impl MachineMeshes {
    pub fn new(machine: &MachineDefinition, theme: &Theme, anticipation_rule: &AnticipationRule) -> Self {
        let cell = machine.geometry.get_cell_rect(0, 0);
        let symbol_bounds = theme.get_symbol_bounds(cell);
        let shape = reel::ReelShape {
            row_count: machine.row_count,
            width: cell.w / cell.h,
            symbol_size: (symbol_bounds.w / cell.h, symbol_bounds.h / cell.h),
        };
        let build_variants = |duration_seconds: f64| {
            let variant_count = if machine.half_stops_per_200 > 0 { 4 } else { 1 };
            (0..variant_count)
                .map(|variant| {
                    Mesh::new(reel::build_mesh(&shape, duration_seconds, variant & 2 != 0, variant & 1 != 0), "b3d")
                })
                .collect()
        };
        let reels = (0..machine.count_reels()).map(|reel| build_variants(machine.timing.get_stop_time(reel))).collect();
        let (mut prolonged_reels, mut anticipation_frames) = (BTreeMap::new(), BTreeMap::new());
        let frame = anticipation::get_frame_rect(&machine.geometry, 0);
        for (reel, delay_count) in anticipation_rule.iter_possible_delays(machine.count_reels()) {
            let stop_time = anticipation::compute_stop_time(machine.timing, reel, delay_count);
            let exponent = compute_duration_exponent(stop_time);
            prolonged_reels.entry(exponent).or_insert_with(|| build_variants(DURATION_RATIO.powi(exponent)));
            let start_time = anticipation::compute_stop_time(machine.timing, reel - 1, delay_count - 1);
            anticipation_frames
                .insert((reel, delay_count), effects::build_timed_mesh(frame.w / frame.h, start_time, stop_time));
        }
        let wheel = match machine.bonus.as_ref().map(|bonus| &bonus.kind) {
            Some(BonusKind::Wheel { prizes }) => {
                Some(Mesh::new(wheel::build_mesh(wheel::count_sectors(prizes.len())), "b3d"))
            }
            _ => None,
        };
        let symbol_pulse = effects::build_pulse_mesh(symbol_bounds.w / symbol_bounds.h);
        Self { reels, prolonged_reels, anticipation_frames, shape, symbol_pulse, wheel }
    }

    /// The mesh of `reel`, and the speed at which it stops at the time that `anticipation` gives.
    pub fn get_reel_mesh(
        &self,
        machine: &MachineDefinition,
        reel: usize,
        [from, to]: [Stop; 2],
        anticipation: Anticipation,
    ) -> (&Mesh, f64) {
        let variant = 2 * usize::from(from.is_half) + usize::from(to.is_half);
        if anticipation.count_delays(reel) == 0 {
            return (&self.reels[reel][variant], 1.0);
        }
        let stop_time = anticipation.get_stop_time(machine.timing, reel);
        let exponent = compute_duration_exponent(stop_time);
        (&self.prolonged_reels[&exponent][variant], DURATION_RATIO.powi(exponent) / stop_time)
    }

    pub fn get_anticipation_mesh(&self, reel: usize, anticipation: Anticipation) -> &Mesh {
        &self.anticipation_frames[&(reel, anticipation.count_delays(reel))]
    }

    pub fn get_symbol_pulse_mesh(&self) -> &Mesh {
        &self.symbol_pulse
    }

    pub fn get_wheel_mesh(&self) -> Option<&Mesh> {
        self.wheel.as_ref()
    }

    /// The number of symbol materials that follow the blur in a reel mesh.
    pub fn count_final_symbols(&self, is_half_stop: bool) -> usize {
        self.shape.count_final_symbols(is_half_stop)
    }

    pub fn iter(&self) -> impl Iterator<Item = &Mesh> {
        let reels = self.reels.iter().chain(self.prolonged_reels.values()).flatten();
        itertools::chain!(
            reels,
            self.anticipation_frames.values(),
            [&self.symbol_pulse],
            &self.wheel,
            SHARED_MESHES.iter()
        )
    }
}

fn compute_duration_exponent(seconds: f64) -> i32 {
    seconds.log(DURATION_RATIO).round() as i32
}
