//! A minimized automaton for the active paylines, in which lines with the same future payouts have equal states.
//!
//! A payout is emitted on the first transition that guarantees it, and a line is dropped once it can win nothing more.
//! Its state is then only its remaining rows and remaining payouts, so lines with different prefixes often merge.

use itertools::Itertools;
use num_integer::Integer;
use rand::RngExt;
use rustc_hash::FxHashMap;

use super::simulate::create_batch_rng;
use crate::games::reel_slots::definition::limits::{MAX_REELS, MAX_ROWS};
use crate::games::reel_slots::mechanics::{SlotMachine, Wager, Window};

/// The state of a line that can win nothing more.
const DEAD_STATE: u32 = 0;

/// The index of a payline's remaining path in the high 8 bits, and its automaton state in the low 24 bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LineState(u32);

impl LineState {
    fn new(path: u8, state: u32) -> Self {
        Self(u32::from(path) << 24 | state)
    }

    fn to_path(self) -> usize {
        (self.0 >> 24) as usize
    }

    fn to_state(self) -> usize {
        (self.0 & 0xff_ffff) as usize
    }

    pub fn is_alive(self) -> bool {
        self.to_state() != DEAD_STATE as usize
    }
}

/// The numbers of scatter and bonus symbols on the reels processed so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SymbolCounts {
    scatters: u8,
    bonuses: u8,
}

impl SymbolCounts {
    const RADIX: usize = MAX_REELS * MAX_ROWS + 1;
    pub const INDEX_COUNT: usize = Self::RADIX * Self::RADIX;

    #[inline]
    pub fn to_index(self) -> usize {
        usize::from(self.scatters) * Self::RADIX + usize::from(self.bonuses)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Transition {
    state: u32,
    payout: u64,
}

/// The transition tables of one reel.
pub struct ReelTransitions {
    /// The window and probability of each stop. All half stops share one entry.
    pub windows: Vec<(Window, f64)>,
    /// For each path: its row on this reel, and its index on the next reel.
    paths: Vec<(u8, u8)>,
    /// Indexed by `state * letter_count + letter`.
    transitions: Vec<Transition>,
    pub letter_count: usize,
    /// For each state, the transitions on this reel's letters that pay or lead to a live state.
    sparse_transitions: Vec<Vec<(usize, Transition)>>,
    /// Random values for the paths and states after this reel; 0 for [`DEAD_STATE`].
    path_fingerprints: Vec<u128>,
    state_fingerprints: Vec<u128>,
    /// For each state, the maximum remaining payout.
    upper_bounds: Vec<u64>,
    scatters: CountTable,
    bonuses: CountTable,
}

/// Tables indexed by the count of one symbol after a reel.
struct CountTable {
    /// The smallest count with the same result for every outcome of the remaining reels.
    canonical_counts: Vec<u8>,
    /// The maximum value that the count can still reach.
    upper_bounds: Vec<u64>,
}

pub struct PaylineModel {
    pub reels: Vec<ReelTransitions>,
    pub initial_lines: Vec<LineState>,
    /// The payout that is guaranteed before the first reel.
    pub initial_payout: u64,
    /// The GCD of all payouts in Mg. The model's payouts are multiples of it, because small values are faster to sum.
    pub payout_unit: u64,
}

impl PaylineModel {
    /// Clamps each payout to `payout_cap`. A cap of 1 only distinguishes wins from losses, and yields far fewer states.
    pub fn new(game: &SlotMachine, wager: Wager, payout_cap: u64) -> Self {
        let machine = game.get_definition();
        let (table, factor) = game.get_paytable(wager.line_bet);
        let (blank, letter_count) = (table.get_blank_letter(), usize::from(table.get_blank_letter()) + 1);
        let possible_counts = 0..=machine.count_reels() * machine.row_count;
        let scatter_payouts =
            possible_counts.clone().map(|count| game.get_scatter_pay(count, wager).min(payout_cap)).collect_vec();
        let line_payouts =
            table.get_outcomes().iter().map(|outcome| (outcome.amount * factor).min(payout_cap)).collect_vec();
        let payout_unit =
            line_payouts.iter().chain(&scatter_payouts).fold(0, |payout_unit, payout| payout.gcd(&payout_unit)).max(1);
        let scatter_payouts = scatter_payouts.iter().map(|payout| payout / payout_unit).collect_vec();
        let min_bonus_count =
            machine.bonus.as_ref().filter(|_| payout_cap > 1).map_or(usize::MAX, |bonus| bonus.min_count);
        let bonus_flags = possible_counts.map(|count| u64::from(count >= min_bonus_count)).collect_vec();

        // Minimize from the last reel backwards. `state_map` maps the states of `table` to the merged states.
        let make_terminal = |payout: u64| Transition { state: DEAD_STATE, payout: payout / payout_unit };
        let mut state_map = line_payouts.into_iter().map(make_terminal).collect_vec();
        let mut line_paths = vec![0; wager.line_count];
        let (mut reels, mut rng) = (Vec::<ReelTransitions>::new(), create_batch_rng(0, 0));
        for reel_index in (0..machine.count_reels()).rev() {
            let strip_letters = machine.strips[reel_index].iter().fold(0u128, |mask, symbol| mask | 1 << symbol.0);
            let mut transitions = vec![make_terminal(0); letter_count];
            let mut states = FxHashMap::from_iter([(transitions.clone(), DEAD_STATE)]);
            let intern_state = |state| {
                let letters = (0..=blank).map(|letter| if strip_letters >> letter & 1 == 1 { letter } else { blank });
                let mut row = letters
                    .map(|letter| state_map[table.get_next_state(reel_index, state, letter) as usize])
                    .collect_vec();
                let guaranteed_payout = row.iter().map(|next| next.payout).min().unwrap_or(0);
                row.iter_mut().for_each(|next| next.payout -= guaranteed_payout);
                let new_state = states.len() as u32;
                let state = *states.entry(row).or_insert_with_key(|row| {
                    transitions.extend(row);
                    new_state
                });
                Transition { state, payout: guaranteed_payout }
            };
            state_map = (0..table.count_states(reel_index) as u32).map(intern_state).collect();

            let path_keys = line_paths
                .iter()
                .zip(&machine.paylines)
                .map(|(next_path, rows)| (rows[reel_index], *next_path))
                .collect_vec();
            let paths = path_keys.iter().copied().unique().collect_vec();
            line_paths =
                path_keys.iter().map(|key| paths.iter().take_while(|path| *path != key).count() as u8).collect();

            let get_upper_bound =
                |next: &Transition| next.payout + reels.last().map_or(0, |reel| reel.upper_bounds[next.state as usize]);
            let (next_path_count, next_state_count) =
                reels.last().map_or((1, 1), |next| (next.paths.len(), next.upper_bounds.len()));
            let count_remaining = |get_count: fn(&Window) -> u8| {
                let get_max_count = |reel: &ReelTransitions| {
                    reel.windows.iter().map(|(window, _)| usize::from(get_count(window))).max()
                };
                reels.iter().filter_map(get_max_count).sum()
            };
            let windows =
                game.iter_window_probabilities(reel_index).filter(|(_, probability)| *probability > 0.0).collect_vec();
            let possible_letters = windows.iter().fold(0u128, |mask, (window, _)| mask | 1 << window.letters[0]);
            let to_sparse = |row: &[Transition]| {
                let transitions = row.iter().copied().enumerate();
                transitions
                    .filter(|(letter, next)| possible_letters >> letter & 1 == 1 && *next != make_terminal(0))
                    .collect()
            };
            let reel = ReelTransitions {
                windows,
                sparse_transitions: transitions.chunks(letter_count).map(to_sparse).collect(),
                path_fingerprints: (0..next_path_count).map(|_| rng.random()).collect(),
                state_fingerprints: (0..next_state_count)
                    .map(|state| if state == 0 { 0 } else { rng.random() })
                    .collect(),
                upper_bounds: transitions
                    .chunks(letter_count)
                    .map(|row| row.iter().map(get_upper_bound).max().unwrap_or(0))
                    .collect(),
                scatters: CountTable::new(&scatter_payouts, count_remaining(|window| window.scatter_count)),
                bonuses: CountTable::new(&bonus_flags, count_remaining(|window| window.bonus_count)),
                paths,
                transitions,
                letter_count,
            };
            reels.push(reel);
        }
        reels.reverse();
        let Transition { state, payout } = state_map[0];
        let lines = line_paths.iter().map(|path| LineState::new(*path, state)).filter(|line| line.is_alive()).collect();
        Self { reels, initial_lines: lines, initial_payout: payout * wager.line_count as u64, payout_unit }
    }
}

impl ReelTransitions {
    /// The exclusive upper bound of [`Self::to_index`].
    pub fn count_line_states(&self) -> usize {
        self.paths.len() * self.upper_bounds.len()
    }

    #[inline]
    pub fn to_index(&self, line: LineState) -> usize {
        line.to_state() * self.paths.len() + line.to_path()
    }

    /// Calls `callback` with the row, letter, next state and payout of each transition of `line` that pays or leads to
    /// a live state.
    #[inline]
    pub fn for_each_transition(&self, line: LineState, mut callback: impl FnMut(usize, usize, LineState, u64)) {
        let (row, next_path) = self.paths[line.to_path()];
        for (letter, next) in &self.sparse_transitions[line.to_state()] {
            callback(row.into(), *letter, LineState::new(next_path, next.state), next.payout);
        }
    }

    /// Returns a random value for `next_line`, a state after this reel, or 0 if it is dead. A multiset's fingerprint is
    /// the sum over its lines. Two multisets collide with a probability below 2^-100, and comparing fingerprints is
    /// faster than building the multisets.
    #[inline]
    pub fn get_fingerprint(&self, next_line: LineState) -> u128 {
        self.path_fingerprints[next_line.to_path()].wrapping_mul(self.state_fingerprints[next_line.to_state()])
    }

    /// Appends the live successors of `lines` under `window` to `output`, and returns the emitted payout.
    #[inline]
    pub fn advance_lines(&self, lines: &[LineState], window: &Window, output: &mut Vec<LineState>) -> u64 {
        let (mut payout, mut end) = (0, output.len());
        output.extend(lines);
        for line in lines {
            let (row, next_path) = self.paths[line.to_path()];
            let next =
                self.transitions[line.to_state() * self.letter_count + usize::from(window.letters[usize::from(row)])];
            // Branchless, because liveness is unpredictable.
            output[end] = LineState::new(next_path, next.state);
            (payout, end) = (payout + next.payout, end + usize::from(next.state != DEAD_STATE));
        }
        output.truncate(end);
        payout
    }

    #[inline]
    pub fn advance_counts(&self, counts: SymbolCounts, window: &Window) -> SymbolCounts {
        SymbolCounts {
            scatters: self.scatters.canonical_counts[usize::from(counts.scatters + window.scatter_count)],
            bonuses: self.bonuses.canonical_counts[usize::from(counts.bonuses + window.bonus_count)],
        }
    }

    /// Returns the maximum scatter payout and whether the bonus can trigger, given `counts` after this reel. Both are
    /// exact for the last reel.
    #[inline]
    pub fn get_symbol_bounds(&self, counts: SymbolCounts) -> (u64, bool) {
        (
            self.scatters.upper_bounds[usize::from(counts.scatters)],
            self.bonuses.upper_bounds[usize::from(counts.bonuses)] > 0,
        )
    }

    /// Returns an upper bound on the remaining payout of `lines`, which are states before this reel.
    pub fn get_line_bound(&self, lines: &[LineState]) -> u64 {
        lines.iter().map(|line| self.upper_bounds[line.to_state()]).sum()
    }
}

impl CountTable {
    fn new(values: &[u64], max_remaining: usize) -> Self {
        let get_outcome_ranges = || values.windows(max_remaining + 1);
        Self {
            canonical_counts: get_outcome_ranges()
                .map(|range| get_outcome_ranges().take_while(|other| *other != range).count() as u8)
                .collect(),
            upper_bounds: get_outcome_ranges().map(|range| range.iter().copied().max().unwrap_or(0)).collect(),
        }
    }
}
