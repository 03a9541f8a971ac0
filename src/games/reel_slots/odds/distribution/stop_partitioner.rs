//! Partitions a reel's stops into classes that have the same effect on a set of lines.
//!
//! A cell (a letter in a row) is relevant if it pays or continues some line; few are. Stops that agree on the relevant
//! cells are equivalent, and a few bit set intersections find each class.

use rustc_hash::FxHashMap;

use super::stop_set::StopSet;
use crate::games::reel_slots::definition::limits::MAX_ROWS;
use crate::games::reel_slots::mechanics::Window;
use crate::games::reel_slots::odds::payline_model::{LineState, ReelTransitions};

/// An equivalence class of stops.
pub struct StopClass<'a> {
    /// The representative stop: the lowest index in the class.
    pub stop: u16,
    pub window: &'a Window,
    pub probability: f64,
    /// For each row, the ID of its cell; 0 if the cell is irrelevant.
    pub cell_ids: [usize; MAX_ROWS],
}

/// The effect of one relevant cell on one line.
#[derive(Clone, Copy)]
pub struct CellTransition {
    pub cell_id: usize,
    /// The index in the analyzed `lines`.
    pub line_index: usize,
    pub next_line: LineState,
    pub payout: u64,
}

/// One letter in one row.
#[derive(Clone, Copy)]
struct Cell<const WORDS: usize> {
    stops: StopSet<WORDS>,
    /// 0 if the cell is irrelevant.
    id: usize,
}

/// For a reel of up to `64 * WORDS` stops.
pub struct StopPartitioner<'a, const WORDS: usize> {
    reel: &'a ReelTransitions,
    all_stops: StopSet<WORDS>,
    /// For each stop, the stops with equal probability, scatter count and bonus count.
    initial_classes: Vec<StopSet<WORDS>>,
    /// Indexed by `[letter][row]`.
    cells: Vec<[Cell<WORDS>; MAX_ROWS]>,
    /// For each row, the stops whose cell in that row is irrelevant.
    irrelevant_stops: [StopSet<WORDS>; MAX_ROWS],
}

impl<'a, const WORDS: usize> StopPartitioner<'a, WORDS> {
    pub fn new(reel: &'a ReelTransitions) -> Self {
        let mut cells = vec![[Cell { stops: StopSet::EMPTY, id: 0 }; MAX_ROWS]; reel.letter_count];
        for (stop, (window, _)) in reel.windows.iter().enumerate() {
            (0..MAX_ROWS).for_each(|row| cells[usize::from(window.letters[row])][row].stops.insert(stop));
        }
        let class_keys = reel
            .windows
            .iter()
            .map(|(window, probability)| (window.scatter_count, window.bonus_count, probability.to_bits()));
        let mut classes_by_key = FxHashMap::default();
        class_keys
            .clone()
            .zip(0..)
            .for_each(|(key, stop)| classes_by_key.entry(key).or_insert(StopSet::EMPTY).insert(stop));
        let all_stops = StopSet::with_first(reel.windows.len());
        Self {
            reel,
            all_stops,
            initial_classes: class_keys.map(|key| classes_by_key[&key]).collect(),
            cells,
            irrelevant_stops: [all_stops; MAX_ROWS],
        }
    }

    /// Assigns IDs from 1 to the cells that are relevant to `lines`, and returns their count. Calls `callback` for each
    /// transition.
    #[inline]
    pub fn analyze_lines(
        &mut self,
        lines: impl Iterator<Item = LineState>,
        mut callback: impl FnMut(CellTransition),
    ) -> usize {
        self.cells.as_flattened_mut().iter_mut().for_each(|cell| cell.id = 0);
        self.irrelevant_stops = [self.all_stops; MAX_ROWS];
        let mut cell_count = 0;
        for (line_index, line) in lines.enumerate() {
            self.reel.for_each_transition(line, |row, letter, next_line, payout| {
                let cell = &mut self.cells[letter][row];
                if cell.id == 0 {
                    cell_count += 1;
                    cell.id = cell_count;
                }
                self.irrelevant_stops[row] = self.irrelevant_stops[row].subtract(&cell.stops);
                callback(CellTransition { cell_id: cell.id, line_index, next_line, payout });
            });
        }
        cell_count
    }

    /// The exclusive upper bound of a cell ID.
    pub fn count_cell_ids(&self) -> usize {
        self.cells.as_flattened().len() + 1
    }

    /// Yields the classes for the last call of [`Self::analyze_lines`].
    #[inline]
    pub fn iter_classes(&self) -> impl Iterator<Item = StopClass<'a>> {
        let mut remaining_stops = self.all_stops;
        std::iter::from_fn(move || {
            let stop = remaining_stops.find_first()?;
            let ((window, probability), mut class_stops) = (&self.reel.windows[stop], self.initial_classes[stop]);
            let cell_ids = std::array::from_fn(|row| {
                let cell = &self.cells[usize::from(window.letters[row])][row];
                class_stops =
                    class_stops.intersect(if cell.id > 0 { &cell.stops } else { &self.irrelevant_stops[row] });
                cell.id
            });
            remaining_stops = remaining_stops.subtract(&class_stops);
            Some(StopClass {
                stop: stop as u16,
                window,
                probability: probability * f64::from(class_stops.count_stops()),
                cell_ids,
            })
        })
    }
}
