//! Sums over the whole cycle by dynamic programming, reel by reel, merging states with the same future payouts.

use std::mem;

use super::budget::Budget;
use super::state_table::{StateGroup, StatePartition, StateTable};
use super::stop_partitioner::{StopClass, StopPartitioner};
use super::suffix_solver::SuffixSolver;
use super::win_distribution::WinDistribution;
use crate::games::reel_slots::mechanics::{SlotMachine, Wager};
use crate::games::reel_slots::odds::payline_model::{PaylineModel, ReelTransitions, SymbolCounts};

/// Returns the exact distribution; `None` if `budget` is exceeded.
pub fn compute_distribution(game: &SlotMachine, wager: Wager, budget: &mut Budget) -> Option<WinDistribution> {
    compute_capped_distribution(game, wager, u64::MAX, budget)
}

/// Returns the exact hit frequency, which requires far fewer states; `None` if `budget` is exceeded.
pub fn compute_hit_frequency(game: &SlotMachine, wager: Wager, budget: &mut Budget) -> Option<f64> {
    Some(compute_capped_distribution(game, wager, 1, budget)?.compute_hit_frequency())
}

/// Wins above `payout_cap` may be reported as any value of at least `payout_cap`.
fn compute_capped_distribution(
    game: &SlotMachine,
    wager: Wager,
    payout_cap: u64,
    budget: &mut Budget,
) -> Option<WinDistribution> {
    budget.spend_lookups(
        Some(game.get_paytable(wager.line_bet).0.count_transitions()).filter(|size| size * 64 < budget.max_bytes)?,
    )?;
    let model = PaylineModel::new(game, wager, payout_cap);
    let solve = match model.reels.iter().map(|reel| reel.windows.len()).max()?.div_ceil(64) {
        1 => solve_model::<1>,
        2 => solve_model::<2>,
        3 | 4 => solve_model::<4>,
        _ => solve_model::<16>,
    };
    solve(&model, payout_cap.div_ceil(model.payout_unit), budget)
}

/// For reels of up to `64 * WORDS` stops.
fn solve_model<const WORDS: usize>(
    model: &PaylineModel,
    payout_cap: u64,
    budget: &mut Budget,
) -> Option<WinDistribution> {
    let PaylineModel { reels, initial_lines, initial_payout, payout_unit } = model;
    let prefix_reels = &reels[..reels.len() - 2];
    let mut suffix_solver = SuffixSolver::<WORDS>::new(reels.last_chunk()?);
    let mut table = StateTable::default();
    let set_id = table.intern_lines(0, 0, |output| output.extend(initial_lines));
    table.add_state(set_id, SymbolCounts::default(), *initial_payout, 1.0);
    for (reel_index, reel) in prefix_reels.iter().enumerate() {
        let flush_target = (reel_index + 1 == prefix_reels.len()).then_some(&mut suffix_solver);
        table = process_reel(table, reel, payout_cap, flush_target, budget)?;
    }
    suffix_solver.process_table(table, budget)?;
    Some(suffix_solver.into_distribution(*payout_unit))
}

/// Returns the state table after `reel`. `suffix_solver` is given for the last prefix reel only: a table that exceeds
/// `budget.max_bytes` is then flushed to it instead of failing.
fn process_reel<const WORDS: usize>(
    table: StateTable,
    reel: &ReelTransitions,
    payout_cap: u64,
    mut suffix_solver: Option<&mut SuffixSolver<WORDS>>,
    budget: &mut Budget,
) -> Option<StateTable> {
    let partitions = table.into_partitions();
    let mut next_table = StateTable::default();
    let mut partitioner = StopPartitioner::<WORDS>::new(reel);
    // Indexed by cell ID: the fingerprint of the lines that the cell continues, and the payout that it emits.
    let mut effects = vec![(0u128, 0); partitioner.count_cell_ids()];
    let add_effects = |a: (u128, u64), b: (u128, u64)| (a.0.wrapping_add(b.0), a.1 + b.1);
    // The numbers of input states not yet processed, and processed since the last flush.
    let (mut remaining_count, mut processed_count) =
        (partitions.iter().map(|partition| partition.states.len()).sum::<usize>(), 0);
    for StateGroup { lines, states } in partitions.iter().flat_map(StatePartition::iter_groups) {
        let cell_count = partitioner.analyze_lines(lines.iter().copied(), |transition| {
            effects[transition.cell_id] = add_effects(
                effects[transition.cell_id],
                (reel.get_fingerprint(transition.next_line), transition.payout),
            )
        });
        (remaining_count, processed_count) = (remaining_count - states.len(), processed_count + states.len());
        for StopClass { stop, window, probability, cell_ids } in partitioner.iter_classes() {
            budget.spend_lookups(1 + states.len())?;
            let (fingerprint, payout) = cell_ids.iter().map(|cell_id| effects[*cell_id]).fold((0, 0), add_effects);
            let (fingerprint, lines) = if payout < payout_cap { (fingerprint, lines) } else { (0, &[][..]) };
            let set_id =
                next_table.intern_lines(fingerprint, stop, |output| _ = reel.advance_lines(lines, window, output));
            for (state, state_probability) in states {
                next_table.add_state(
                    set_id,
                    reel.advance_counts(state.counts, window),
                    (state.payout + payout).min(payout_cap),
                    state_probability * probability,
                );
            }
            if next_table.estimated_bytes > budget.max_bytes {
                let suffix_solver = suffix_solver.as_mut()?;
                let part_count = 1 + remaining_count / processed_count.max(1);
                budget.run_with_fraction(part_count, |sub_budget| {
                    suffix_solver.process_table(mem::take(&mut next_table), sub_budget)
                })?;
                processed_count = 0;
            }
        }
        effects[1..=cell_count].fill((0, 0));
    }
    Some(next_table)
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    const UNLIMITED_STEPS: usize = 1 << 40;

    /// Returns the distribution of `deep_mine` and the number of steps spent.
    fn solve_with_budget(mut budget: Budget) -> (Option<WinDistribution>, usize) {
        let (game, steps) =
            (SlotMachine::from_toml(include_str!("../../../../../machines/deep_mine.toml")).unwrap(), budget.steps);
        (compute_distribution(&game, game.create_wager(None, None).unwrap(), &mut budget), steps - budget.steps)
    }

    #[test]
    fn flushing_a_table_at_the_memory_limit_gives_the_same_distribution() {
        let (single_pass, steps) = solve_with_budget(Budget::new(UNLIMITED_STEPS));
        let (multi_pass, multi_pass_steps) = solve_with_budget(Budget { steps: UNLIMITED_STEPS, max_bytes: 400_000 });
        assert!(multi_pass_steps > steps);
        for (a, b) in single_pass.unwrap().outcomes.iter().zip_eq(multi_pass.unwrap().outcomes) {
            assert!(
                (a.win, a.triggers_bonus) == (b.win, b.triggers_bonus)
                    && (a.probability / b.probability - 1.0).abs() < 1e-9,
                "{a:?} {b:?}"
            );
        }
        assert!(solve_with_budget(Budget { steps: UNLIMITED_STEPS, max_bytes: 60_000 }).0.is_none());
    }

    #[test]
    fn insufficient_budget_fails_before_it_is_spent() {
        let required_steps = solve_with_budget(Budget::new(UNLIMITED_STEPS)).1;
        assert!(solve_with_budget(Budget::new(required_steps * 2)).0.is_some());
        let (distribution, spent_steps) = solve_with_budget(Budget::new(required_steps * 3 / 4));
        assert!(
            distribution.is_none() && spent_steps < required_steps / 2,
            "spent {spent_steps} of {required_steps} steps"
        );
    }
}
