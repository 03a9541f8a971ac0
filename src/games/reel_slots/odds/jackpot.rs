//! The probability that a spin wins the progressive pool.

use std::collections::BTreeMap;

use itertools::Itertools;

use crate::games::reel_slots::definition::MachineDefinition;

/// With more sets of paylines than this after one reel, the computation falls back to an upper bound.
const MAX_STATES: usize = 20_000;

/// The probability that the pool's symbol is on every reel of at least one of the first `line_count` paylines.
///
/// Stacked symbols complete several paylines in one spin, so this can be less than the sum over the paylines. That
/// sum is the result where the states exceed [`MAX_STATES`].
pub fn compute_jackpot_probability(machine: &MachineDefinition, line_count: usize) -> f64 {
    let Some(pool) = &machine.progressive else { return 0.0 };
    let mut union_bound = line_count as f64;
    // Keyed by the bit set of the paylines that have the symbol on every reel so far.
    let mut states = Some(BTreeMap::from([(u128::MAX, 1.0)]));
    for (reel, strip) in machine.strips.iter().enumerate() {
        let stop_probability = (1.0 - machine.get_half_stop_probability()) / strip.len() as f64;
        union_bound *= stop_probability * strip.iter().filter(|symbol| **symbol == pool.symbol).count() as f64;
        let get_matching_lines = |stop: usize| {
            let has_symbol = |line: &usize| {
                machine.get_strip_symbol(reel, stop as isize + isize::from(machine.paylines[*line][reel]) - 1)
                    == pool.symbol
            };
            (0..line_count).filter(has_symbol).fold(0u128, |lines, line| lines | 1 << line)
        };
        let stop_counts = (0..strip.len()).map(get_matching_lines).sorted().dedup_with_count().collect_vec();
        states = states.filter(|states| states.len() <= MAX_STATES).map(|states| {
            let mut next_states = BTreeMap::new();
            for ((lines, probability), (stop_count, matching_lines)) in itertools::iproduct!(&states, &stop_counts) {
                if lines & matching_lines != 0 {
                    *next_states.entry(lines & matching_lines).or_default() +=
                        probability * stop_probability * *stop_count as f64;
                }
            }
            next_states
        });
    }
    states.map_or(union_bound.min(1.0), |states| states.values().sum())
}
