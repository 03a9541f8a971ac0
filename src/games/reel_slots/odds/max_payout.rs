//! The maximum payout of one spin, by best-first branch and bound over the reels.

use std::collections::BinaryHeap;

use rustc_hash::FxHashSet;

use super::payline_model::{LineState, PaylineModel, SymbolCounts};
use crate::games::reel_slots::mechanics::{SlotMachine, Wager};

/// The number of steps (one payline evaluated on one window) after which the search returns an upper bound: a few
/// milliseconds.
const MAX_STEPS: usize = 1_000_000;

/// The first `depth` reels of a spin. Nodes with equal `upper_bound` are ordered by `depth`, so that the search
/// terminates early.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct SearchNode {
    /// In Mg, over all spins with this prefix.
    upper_bound: u64,
    depth: usize,
    payout: u64,
    counts: SymbolCounts,
    lines: Vec<LineState>,
}

/// Returns the maximum payout of a paid spin in Mg, including the top wheel or pick prizes if that spin triggers the
/// bonus, and excluding the pool and free spins. The result is an upper bound if the search exceeds [`MAX_STEPS`].
pub fn compute_max_spin_payout(game: &SlotMachine, wager: Wager) -> u64 {
    search_max_payout(game, wager, game.get_top_prize() * wager.get_total_bet()).0
}

/// Returns the maximum payout if a bonus trigger is worth `bonus_prize`, and `true` if it is exact rather than an upper
/// bound.
pub fn search_max_payout(game: &SlotMachine, wager: Wager, bonus_prize: u64) -> (u64, bool) {
    if game.get_paytable(wager.line_bet).0.count_transitions() > MAX_STEPS / 4 {
        return (game.compute_max_spin_win(wager) as u64 + bonus_prize, false);
    }
    let PaylineModel { reels, initial_lines: lines, initial_payout: payout, payout_unit } =
        PaylineModel::new(game, wager, u64::MAX);
    let mut node = SearchNode {
        upper_bound: u64::MAX,
        depth: 0,
        payout: payout * payout_unit,
        counts: SymbolCounts::default(),
        lines,
    };
    let (mut frontier, mut visited) = (BinaryHeap::new(), FxHashSet::default());
    let (mut step_count, mut next_lines, mut lower_bound) = (0, Vec::new(), 0);
    while node.depth < reels.len() && step_count < MAX_STEPS {
        let (reel, depth) = (&reels[node.depth], node.depth + 1);
        if visited.insert((depth, node.counts, node.lines.clone())) {
            step_count += reel.windows.len() * (node.lines.len() + 4);
            for (window, _) in &reel.windows {
                next_lines.clear();
                let payout = node.payout + reel.advance_lines(&node.lines, window, &mut next_lines) * payout_unit;
                let counts = reel.advance_counts(node.counts, window);
                let (scatter_bound, can_trigger_bonus) = reel.get_symbol_bounds(counts);
                let line_bound = reels.get(depth).map_or(0, |next| next.get_line_bound(&next_lines));
                let upper_bound =
                    payout + (line_bound + scatter_bound) * payout_unit + u64::from(can_trigger_bonus) * bonus_prize;
                lower_bound = lower_bound.max(if depth == reels.len() { upper_bound } else { payout });
                if upper_bound >= lower_bound {
                    frontier.push(SearchNode { upper_bound, depth, payout, counts, lines: next_lines.clone() });
                }
            }
        }
        let Some(next) = frontier.pop() else { return (lower_bound, true) };
        node = next;
    }
    (node.upper_bound, node.depth == reels.len())
}
