//! Anticipation: a reel spins longer while the reels before it leave a bonus round or a jackpot within reach.
//!
//! A reel's timing depends only on the reels to its left, so it reveals nothing, and the draw is already complete.

use crate::formspec::Rect;
use crate::games::reel_slots::definition::{Geometry, MachineDefinition, SpinTiming, SymbolId};
use crate::games::reel_slots::mechanics::{SlotMachine, Stops};

/// What each anticipated reel adds to its own spin and to those of all later reels.
const DELAY_SECONDS: f64 = 1.0;
/// The number of symbols that must have landed. It is also the index of the first reel that can be anticipated.
const MIN_LANDED_COUNT: usize = 2;

/// The set of reels that spin longer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Anticipation(u32);

impl Anticipation {
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The 0-based indices of the anticipated reels.
    pub fn iter_reels(self) -> impl Iterator<Item = usize> {
        (0..self.0.bit_width() as usize).filter(move |reel| self.0 >> reel & 1 == 1)
    }

    /// The seconds from the click until `reel` stops.
    pub fn get_stop_time(self, timing: SpinTiming, reel: usize) -> f64 {
        compute_stop_time(timing, reel, self.count_delays(reel))
    }

    /// The number of anticipated reels up to and including `reel`.
    pub(super) fn count_delays(self, reel: usize) -> u32 {
        (self.0 & ((2 << reel) - 1)).count_ones()
    }
}

pub(super) fn compute_stop_time(timing: SpinTiming, reel: usize, delay_count: u32) -> f64 {
    timing.get_stop_time(reel) + DELAY_SECONDS * f64::from(delay_count)
}

/// The bounds of the frame around an anticipated `reel`.
pub(super) fn get_frame_rect(geometry: &Geometry, reel: usize) -> Rect {
    let rect = geometry.get_reel_rect(reel);
    rect.resize_centered(rect.w * 1.25, rect.h)
}

/// The symbols that cause anticipation on one machine.
#[derive(Clone, Debug)]
pub(super) struct AnticipationRule {
    bonus: Option<BonusReach>,
    /// The symbols that count on a played payline.
    payline_symbols: Vec<SymbolId>,
}

#[derive(Clone, Debug)]
struct BonusReach {
    symbol: SymbolId,
    min_count: usize,
    /// For each reel, the largest number of bonus symbols that it can show.
    max_counts: Vec<usize>,
}

impl AnticipationRule {
    pub fn new(machine: &MachineDefinition) -> Self {
        let bonus_symbol = machine.find_symbol("bonus");
        let bonus = bonus_symbol.zip(machine.bonus.as_ref()).map(|(symbol, rule)| {
            let compute_max_count = |reel: usize| {
                let count_in_window = |stop: usize| {
                    let indices = stop as isize..(stop + machine.row_count) as isize;
                    indices.filter(|index| machine.get_strip_symbol(reel, *index) == symbol).count()
                };
                (0..machine.strips[reel].len()).map(count_in_window).max().unwrap_or(0)
            };
            let max_counts = (0..machine.count_reels()).map(compute_max_count).collect();
            BonusReach { symbol, min_count: rule.min_count, max_counts }
        });
        let jackpot_symbol = machine.progressive.as_ref().map(|pool| pool.symbol).or(machine.find_symbol("jackpot"));
        // Without a bonus round, `bonus` pays on paylines like any other symbol.
        let payline_symbols = jackpot_symbol.into_iter().chain(bonus_symbol.filter(|_| bonus.is_none())).collect();
        Self { bonus, payline_symbols }
    }

    /// Each reel that can be delayed, with each delay count that it can have.
    pub fn iter_possible_delays(&self, reel_count: usize) -> impl Iterator<Item = (usize, u32)> {
        let is_possible = self.bonus.is_some() || !self.payline_symbols.is_empty();
        (MIN_LANDED_COUNT..reel_count)
            .filter(move |_| is_possible)
            .flat_map(|reel| (1..=reel + 1 - MIN_LANDED_COUNT).map(move |delay_count| (reel, delay_count as u32)))
    }

    pub fn find_anticipation(&self, game: &SlotMachine, stops: &Stops, line_count: usize) -> Anticipation {
        let machine = game.get_definition();
        let is_bonus_in_reach = |reel: usize| {
            self.bonus.as_ref().is_some_and(|BonusReach { symbol, min_count, max_counts }| {
                let landed_count = itertools::iproduct!(0..reel, 0..machine.row_count)
                    .filter(|(reel, row)| game.get_symbol(stops, *reel, *row) == Some(*symbol))
                    .count();
                (MIN_LANDED_COUNT..*min_count).contains(&landed_count)
                    && max_counts[reel] > 0
                    && landed_count + max_counts[reel..].iter().sum::<usize>() >= *min_count
            })
        };
        let can_extend_run = |reel: usize, symbol: &SymbolId| {
            let has_run =
                |rows: &Vec<u8>| (0..reel).all(|reel| game.get_symbol(stops, reel, rows[reel].into()) == Some(*symbol));
            machine.paylines[..line_count].iter().any(has_run) && machine.strips[reel].contains(symbol)
        };
        let reels = (MIN_LANDED_COUNT..stops.len()).filter(|reel| {
            is_bonus_in_reach(*reel) || self.payline_symbols.iter().any(|symbol| can_extend_run(*reel, symbol))
        });
        Anticipation(reels.map(|reel| 1 << reel).sum())
    }
}
