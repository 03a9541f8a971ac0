//! A paytable compiled into a deterministic automaton, which reads a payline from left to right with one lookup per reel.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use crate::games::reel_slots::definition::limits::MAX_REELS;
use crate::games::reel_slots::definition::{MachineDefinition, PayPattern, PaytableEntry, SymbolId, ValidationErrors};

/// Limits compilation time. A step tests one paytable entry against one symbol; typical paytables take a few thousand.
const MAX_STEPS: usize = 200_000_000;
/// Limits the memory used during compilation.
const MAX_STATES: usize = 1_000_000;

/// The win of one payline.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LinePay {
    /// After the wild multiplier; 0 if the line loses.
    pub amount: u64,
    /// The index of the winning entry in [`PaytableAutomaton::get_entries`], if any.
    pub entry_index: Option<u16>,
}

/// States are numbered from 0 within each layer. Layer 0 holds the start state, and the last layer the outcomes.
#[derive(Clone, Debug, Default)]
pub struct PaytableAutomaton {
    entries: Vec<PaytableEntry>,
    /// The alphabet is the symbols, followed by the blank of a half stop.
    alphabet_size: usize,
    /// For each reel, element `state * alphabet_size + letter` is the offset of the next state's row in the next layer.
    /// For the last reel it is an index into `outcomes`.
    layers: Vec<Vec<u32>>,
    outcomes: Vec<LinePay>,
}

impl PaytableAutomaton {
    pub(super) fn compile(
        definition: &MachineDefinition,
        entries: Vec<PaytableEntry>,
    ) -> Result<Self, ValidationErrors> {
        let reel_count = definition.count_reels();
        let mut patterns: Vec<_> =
            entries.iter().enumerate().map(|(entry_index, pay)| Pattern::new(definition, entry_index, pay)).collect();
        patterns.retain(|pattern| pattern.amount > 0);
        // Between equal pays, the one that uses more cells is displayed.
        patterns.sort_by_key(|pattern| Reverse(pattern.used_reel_mask.count_ones()));
        let blank = definition.symbols.len();
        let to_letter_set =
            |strip: &Vec<SymbolId>| strip.iter().fold(1u128 << blank, |set, symbol| set | 1 << symbol.0);
        let mut builder = AutomatonBuilder {
            reel_letters: definition.strips.iter().map(to_letter_set).collect(),
            wild: definition.find_symbol("wild").filter(|_| definition.wild_multiplier > 1).map(SymbolId::to_index),
            multiplier: definition.wild_multiplier,
            states_by_candidates: vec![FxHashMap::default(); reel_count],
            states_by_row: vec![FxHashMap::default(); reel_count],
            outcomes: FxHashMap::default(),
            step_count: 0,
            state_count: 0,
            automaton: Self {
                entries,
                alphabet_size: blank + 1,
                layers: vec![Vec::new(); reel_count],
                outcomes: Vec::new(),
            },
            patterns,
        };
        let all_candidates = (0..builder.patterns.len() as u16)
            .map(|pattern_index| Candidate { pattern_index, wild_count: 0 })
            .collect();
        match builder.build_state(0, all_candidates) {
            Some(_) => Ok(builder.automaton),
            None => Err(ValidationErrors::from_message(
                "matches",
                "the entries overlap in over a million ways; use fewer, or fewer lists and \"*\"",
            )),
        }
    }

    pub fn get_entries(&self) -> &[PaytableEntry] {
        &self.entries
    }

    /// The letter for a half stop. Any other letter is a symbol's index.
    pub fn get_blank_letter(&self) -> u8 {
        self.alphabet_size as u8 - 1
    }

    /// The number of states before `reel` is read. For `reel` equal to the reel count, the number of outcomes.
    pub fn count_states(&self, reel: usize) -> usize {
        self.layers.get(reel).map_or(self.outcomes.len(), |layer| layer.len() / self.alphabet_size)
    }

    pub fn count_transitions(&self) -> usize {
        self.layers.iter().map(Vec::len).sum()
    }

    #[inline]
    pub fn get_next_state(&self, reel: usize, state: u32, letter: u8) -> u32 {
        self.layers[reel][state as usize * self.alphabet_size + usize::from(letter)] / self.get_stride(reel)
    }

    /// The distance between consecutive states in the layer after `reel`.
    fn get_stride(&self, reel: usize) -> u32 {
        if reel + 1 < self.layers.len() { self.alphabet_size as u32 } else { 1 }
    }

    /// The win of each state in the last layer.
    pub fn get_outcomes(&self) -> &[LinePay] {
        &self.outcomes
    }

    /// `letters` are the payline's cells from left to right.
    #[inline]
    pub fn evaluate_line(&self, letters: impl Iterator<Item = u8>) -> LinePay {
        self.outcomes
            [letters.enumerate().fold(0, |state, (reel, letter)| self.get_next_state(reel, state, letter)) as usize]
    }

    /// The total win of `paylines`, where `cells[reel][row]` is the visible letter. This is the innermost loop of a
    /// spin, so it is unrolled for each reel count.
    #[inline]
    pub(super) fn sum_line_wins<const REELS: usize>(
        &self,
        cells: &[[u8; 8]; REELS],
        paylines: &[[u8; MAX_REELS]],
    ) -> u64 {
        let layers: [&[u32]; REELS] = std::array::from_fn(|reel| &self.layers[reel][..]);
        let find_outcome = |rows: &[u8; MAX_REELS]| {
            let get_letter = |reel: usize| usize::from(cells[reel][usize::from(rows[reel] & 7)]);
            (0..REELS).fold(0, |row, reel| layers[reel][row + get_letter(reel)] as usize)
        };
        paylines.iter().map(|rows| self.outcomes[find_outcome(rows)].amount).sum()
    }

    /// The largest win of one payline.
    pub fn find_max_pay(&self) -> u64 {
        self.outcomes.iter().map(|outcome| outcome.amount).max().unwrap_or(0)
    }
}

/// A paytable entry as a bit set of accepted letters for each reel.
struct Pattern {
    entry_index: u16,
    amount: u64,
    accepted_letters: Vec<u128>,
    /// A bit for each reel whose cell the win uses.
    used_reel_mask: u8,
    /// From this reel on, every letter is accepted.
    end_reel: usize,
}

impl Pattern {
    fn new(definition: &MachineDefinition, entry_index: usize, pay: &PaytableEntry) -> Self {
        let wild = definition.find_symbol("wild").map_or(0, |wild| 1u128 << wild.0);
        let get_matching_letters =
            |symbol: &SymbolId| 1u128 << symbol.0 | if definition.wild_exclusions.contains(symbol) { 0 } else { wild };
        let mut pattern = Self {
            entry_index: entry_index as u16,
            amount: pay.amount,
            accepted_letters: Vec::new(),
            used_reel_mask: 0,
            end_reel: 0,
        };
        for reel in 0..definition.count_reels() {
            let cell = pay.get_accepted_symbols(reel);
            let accepted_letters = match &pay.pattern {
                // Only a run's full length is looked up, so the next cell must break it.
                PayPattern::Run { symbol, length } if reel == *length => !get_matching_letters(symbol),
                _ if cell.is_empty() => u128::MAX,
                _ => cell.iter().map(get_matching_letters).fold(0, |set, letters| set | letters),
            };
            pattern.used_reel_mask |= u8::from(!cell.is_empty()) << reel;
            pattern.end_reel = if accepted_letters == u128::MAX { pattern.end_reel } else { reel + 1 };
            pattern.accepted_letters.push(accepted_letters);
        }
        pattern
    }
}

/// A pattern that matches the reels read so far, and the number of wilds that it has used.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Candidate {
    pattern_index: u16,
    wild_count: u8,
}

struct AutomatonBuilder {
    patterns: Vec<Pattern>,
    /// For each reel, the bit set of the letters that it can show.
    reel_letters: Vec<u128>,
    /// The wild's letter, if counting wilds changes any pay.
    wild: Option<usize>,
    multiplier: u64,
    states_by_candidates: Vec<FxHashMap<Vec<Candidate>, u32>>,
    /// States with identical transitions are merged, which keeps the automaton minimal.
    states_by_row: Vec<FxHashMap<Vec<u32>, u32>>,
    outcomes: FxHashMap<LinePay, u32>,
    step_count: usize,
    state_count: usize,
    automaton: PaytableAutomaton,
}

impl AutomatonBuilder {
    /// The state with exactly these `candidates` before `reel` is read; `None` past `MAX_STATES` or `MAX_STEPS`.
    fn build_state(&mut self, reel: usize, mut candidates: Vec<Candidate>) -> Option<u32> {
        self.prune_candidates(reel, &mut candidates);
        if reel == self.reel_letters.len() {
            return Some(self.intern_outcome(candidates.first()));
        }
        if let Some(state) = self.states_by_candidates[reel].get(&candidates) {
            return Some(*state);
        }
        self.state_count += 1;
        self.step_count += candidates.len() * self.reel_letters[reel].count_ones() as usize;
        if self.state_count > MAX_STATES || self.step_count > MAX_STEPS {
            return None;
        }
        let mut row = vec![0; self.automaton.alphabet_size];
        for (letter, next) in row.iter_mut().enumerate() {
            if self.reel_letters[reel] >> letter & 1 == 1 {
                let next_candidates = candidates
                    .iter()
                    .filter_map(|candidate| self.advance_candidate(*candidate, reel, letter))
                    .collect();
                *next = self.build_state(reel + 1, next_candidates)?;
            }
        }
        let stride = self.automaton.get_stride(reel);
        let (layer, new_state) = (&mut self.automaton.layers[reel], self.states_by_row[reel].len() as u32);
        let state = *self.states_by_row[reel].entry(row).or_insert_with_key(|row| {
            layer.extend(row.iter().map(|next| next * stride));
            new_state
        });
        self.states_by_candidates[reel].insert(candidates, state);
        Some(state)
    }

    fn advance_candidate(&self, candidate: Candidate, reel: usize, letter: usize) -> Option<Candidate> {
        let pattern = &self.patterns[usize::from(candidate.pattern_index)];
        let wild = self.wild == Some(letter) && pattern.used_reel_mask >> reel & 1 == 1;
        (pattern.accepted_letters[reel] >> letter & 1 == 1)
            .then_some(Candidate { wild_count: candidate.wild_count + u8::from(wild), ..candidate })
    }

    /// The largest pay that `candidate` can reach from `reel` on, and its rank for breaking ties.
    fn compute_max_pay(&self, candidate: Candidate, reel: usize) -> (u64, Reverse<u16>) {
        let pattern = &self.patterns[usize::from(candidate.pattern_index)];
        let remaining_cells =
            if self.wild.is_some() { (u32::from(pattern.used_reel_mask) >> reel).count_ones() } else { 0 };
        let factor = self.multiplier.saturating_pow(u32::from(candidate.wild_count) + remaining_cells);
        (pattern.amount.saturating_mul(factor), Reverse(candidate.pattern_index))
    }

    /// Removes the `candidates` that cannot exceed one that has already matched completely.
    fn prune_candidates(&self, reel: usize, candidates: &mut Vec<Candidate>) {
        let completed =
            candidates.iter().filter(|candidate| self.patterns[usize::from(candidate.pattern_index)].end_reel <= reel);
        if let Some(guaranteed_pay) = completed.map(|candidate| self.compute_max_pay(*candidate, reel)).max() {
            candidates.retain(|candidate| self.compute_max_pay(*candidate, reel) >= guaranteed_pay);
        }
    }

    fn intern_outcome(&mut self, winner: Option<&Candidate>) -> u32 {
        let outcome = LinePay {
            amount: winner.map_or(0, |candidate| self.compute_max_pay(*candidate, self.reel_letters.len()).0),
            entry_index: winner.map(|candidate| self.patterns[usize::from(candidate.pattern_index)].entry_index),
        };
        *self.outcomes.entry(outcome).or_insert_with(|| {
            self.automaton.outcomes.push(outcome);
            self.automaton.outcomes.len() as u32 - 1
        })
    }
}
