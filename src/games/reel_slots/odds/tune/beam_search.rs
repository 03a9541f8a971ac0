//! Chooses integer payouts with a given RTP that keep their order, stay close to their ratios, and are round numbers.
//!
//! The beam search assigns the levels by descending `rtp_per_unit`, so that later levels compensate for the rounding of
//! earlier ones.

use std::ops::RangeInclusive;

use itertools::Itertools;

use super::parameters::PayoutGroup;
use crate::games::reel_slots::definition::limits;

/// The penalties for a changed value and for a non-round value, as the equivalent relative deviation from the ideal.
const CHANGE_PENALTY: f64 = 0.06;
const ROUNDNESS_PENALTY: f64 = 0.06;
/// An RTP outside the requested range outweighs every other cost.
const RANGE_PENALTY: f64 = 1e9;
/// Bounds the beam width, so that the running time does not grow with the paytable length.
const BEAM_WORK_LIMIT: usize = 300_000;

/// The payouts in one group that have the same value. They remain equal.
pub struct PayoutLevel {
    pub group: PayoutGroup,
    pub value: u64,
    pub rtp_per_unit: f64,
}

#[derive(Clone)]
struct Candidate {
    /// One value per level; 0 while unassigned.
    values: Vec<u64>,
    rtp: f64,
    cost: f64,
    /// `cost` plus an estimate for the unassigned levels.
    estimated_cost: f64,
}

/// Returns new values for `levels` (sorted by group and value), each at least `min_gap` above its predecessor in the
/// group. Their RTP is in `rtp_range`, or the closest found.
pub fn fit_payouts(levels: &[PayoutLevel], rtp_range: RangeInclusive<f64>, min_gap: u64) -> Vec<u64> {
    let get_share = |level: &PayoutLevel| level.rtp_per_unit * level.value as f64;
    let (mut unassigned_rtp, target_rtp) =
        (levels.iter().map(get_share).sum::<f64>(), rtp_range.start().midpoint(*rtp_range.end()));
    let (total_rtp, level_count) = (unassigned_rtp.max(f64::MIN_POSITIVE), levels.len() as f64);
    let scale = (target_rtp / total_rtp).clamp(1e-15, 1e15);
    let get_weight = |level: &PayoutLevel| get_share(level) / total_rtp + 1.0 / level_count;
    let mut unassigned_weight: f64 = levels.iter().map(get_weight).sum();

    let mut beam = vec![Candidate { values: vec![0; levels.len()], rtp: 0.0, cost: 0.0, estimated_cost: 0.0 }];
    let order = (0..levels.len()).sorted_by(|a, b| levels[*b].rtp_per_unit.total_cmp(&levels[*a].rtp_per_unit));
    for index in order {
        let level = &levels[index];
        // The factor by which the unassigned levels must be scaled to reach `target_rtp`.
        let get_required_scale = |rtp: f64, unassigned_rtp: f64| {
            if unassigned_rtp > total_rtp * 1e-9 { ((target_rtp - rtp) / unassigned_rtp).max(1e-15) } else { scale }
        };
        let (previous_unassigned_rtp, mut candidates) = (unassigned_rtp, Vec::new());
        (unassigned_rtp, unassigned_weight) =
            (unassigned_rtp - get_share(level), unassigned_weight - get_weight(level));
        for candidate in &beam {
            let (min_value, max_value) = compute_bounds(levels, &candidate.values, min_gap)[index];
            let ideal_value = level.value as f64 * get_required_scale(candidate.rtp, previous_unassigned_rtp);
            let trial_values = list_nearby_values(ideal_value)
                .chain([level.value, min_value])
                .map(|value| value.min(max_value).max(min_value));
            for value in trial_values.sorted_unstable().dedup() {
                let mut candidate = candidate.clone();
                candidate.values[index] = value;
                candidate.rtp += level.rtp_per_unit * value as f64;
                candidate.cost += get_weight(level) * (value as f64 / level.value as f64 / scale).ln().powi(2);
                if value != level.value {
                    candidate.cost +=
                        (CHANGE_PENALTY.powi(2) + score_non_roundness(value) * ROUNDNESS_PENALTY.powi(2)) / level_count;
                }
                let bounds = compute_bounds(levels, &candidate.values, min_gap).into_iter().zip(levels);
                let (min_rtp, max_rtp) =
                    bounds.fold((0.0, 0.0), |(min_rtp, max_rtp), ((min_value, max_value), level)| {
                        (
                            min_rtp + level.rtp_per_unit * min_value as f64,
                            max_rtp + level.rtp_per_unit * max_value as f64,
                        )
                    });
                let range_error = (min_rtp - rtp_range.end()).max(rtp_range.start() - max_rtp).max(0.0);
                // The unassigned levels only have to reach the closer end of `rtp_range`.
                let required_rtp =
                    (unassigned_rtp * scale).clamp(rtp_range.start() - candidate.rtp, rtp_range.end() - candidate.rtp);
                let remaining_cost =
                    (get_required_scale(target_rtp - required_rtp, unassigned_rtp) / scale).ln().powi(2)
                        * unassigned_weight;
                candidate.estimated_cost = candidate.cost + remaining_cost + range_error * RANGE_PENALTY;
                candidates.push(candidate);
            }
        }
        candidates.sort_by(|a, b| a.estimated_cost.total_cmp(&b.estimated_cost));
        candidates.truncate((BEAM_WORK_LIMIT / levels.len().pow(2)).clamp(4, 500));
        beam = candidates;
    }
    beam.swap_remove(0).values
}

/// Returns the minimum and maximum of each level, given the assigned `values`.
fn compute_bounds(levels: &[PayoutLevel], values: &[u64], min_gap: u64) -> Vec<(u64, u64)> {
    let mut bounds =
        values.iter().map(|&value| if value > 0 { (value, value) } else { (1, limits::MAX_NUMBER) }).collect_vec();
    let has_predecessor = |index: &usize| levels[index - 1].group == levels[*index].group;
    for index in (1..levels.len()).filter(has_predecessor) {
        bounds[index].0 = bounds[index].0.max(bounds[index - 1].0 + min_gap);
    }
    for index in (1..levels.len()).rev().filter(has_predecessor) {
        bounds[index - 1].1 = bounds[index - 1].1.min(bounds[index].1 - min_gap);
    }
    bounds
}

/// Returns the integers around `ideal_value`, and the round numbers on either side of it.
fn list_nearby_values(ideal_value: f64) -> impl Iterator<Item = u64> {
    let magnitude = 10f64.powf(ideal_value.log10().floor());
    let steps = [5.0, magnitude / 10.0, magnitude / 2.0].map(|step| step.max(1.0));
    let round_values = steps
        .into_iter()
        .flat_map(move |step| [0.0, 1.0].map(|increment| ((ideal_value / step).floor() + increment) * step));
    round_values.chain((-3..=4).map(move |offset| ideal_value.floor() + f64::from(offset))).map(|value| value as u64)
}

/// 0 for 8, 25 or 1500, 1 for 12 or 240, and more for 23 or 1237.
fn score_non_roundness(value: u64) -> f64 {
    let digits = value.to_string();
    let digits = digits.trim_end_matches('0');
    let last_digit_penalty = if digits.ends_with('5') {
        0.0
    } else if digits.ends_with(['2', '4', '6', '8']) {
        1.0
    } else {
        1.5
    };
    if digits.len() < 2 { 0.0 } else { (digits.len() - 2) as f64 * 1.5 + last_digit_penalty }
}
