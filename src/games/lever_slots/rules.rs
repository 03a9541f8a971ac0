//! The payouts, the RTP and the timing of lever Slots.

use itertools::Itertools;
use once_cell::sync::OnceCell;
use rand::{CryptoRng, RngExt};

use super::settings;
use crate::common::{Money, Text};
use crate::placement::station::GridSize;
use crate::placement::station::timing::{TICK_SECONDS, UPDATE_INTERVAL};
use crate::services::BetLimits;
use crate::settings::{Settings, keys};
use crate::tr;

/// The index of the winning symbol in [`list_symbols`].
pub const WINNING_SYMBOL: u8 = 0;
/// An unscaled paytable with an RTP above 100% is scaled to this.
const FALLBACK_RTP: f64 = 0.95;
const FILLER_LENGTH: usize = 31;
const MAX_CELLS: usize = 16;

/// One bit for each cell, row by row from the top left.
pub type CellMask = u32;

/// The screens that pay the same under any paytable.
#[derive(Clone, Copy, Default)]
struct ScreenClass {
    example: CellMask,
    screen_count: u32,
}

/// The distinct blocks on the reels, with the winning one first.
pub fn list_symbols(values: &Settings) -> Vec<String> {
    [values.get(&settings::WINNING_BLOCK)].into_iter().chain(values.get(&settings::SYMBOL_BLOCKS)).unique().collect()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Pattern {
    Anywhere,
    TopLine,
    BottomLine,
    Zigzag,
    FullScreen,
}

impl Pattern {
    pub fn get_factor(self) -> f64 {
        match self {
            Self::Anywhere => 1.0,
            Self::TopLine | Self::BottomLine => 1.15,
            Self::Zigzag => 1.45,
            Self::FullScreen => 2.0,
        }
    }

    pub fn get_label(self) -> Text {
        match self {
            Self::Anywhere => tr!("anywhere"),
            Self::TopLine => tr!("top line"),
            Self::BottomLine => tr!("bottom line"),
            Self::Zigzag => tr!("zigzag"),
            Self::FullScreen => tr!("full screen"),
        }
    }
}

/// The pattern that pays most on a screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PatternMatch {
    pub pattern: Pattern,
    pub cells: CellMask,
    pub multiplier: f64,
}

#[derive(Clone, Debug)]
pub struct LeverSpin {
    pub screen: Vec<u8>,
    pub best_match: PatternMatch,
    pub win: Money,
    /// The symbols that pass while the reels spin. They do not affect the result.
    filler: Vec<u8>,
}

#[derive(Clone, Debug)]
pub struct LeverSlotsRules {
    pub reel_count: usize,
    pub row_count: usize,
    pub price: Money,
    symbol_count: usize,
    /// Multipliers by the count of winning symbols, with the size factor and the scaling applied.
    paytable: [f64; MAX_CELLS + 1],
    max_payout: Money,
    first_stop_seconds: f64,
    stop_interval_seconds: f64,
}

impl LeverSlotsRules {
    pub fn new(values: &Settings, (reel_count, row_count): GridSize) -> Self {
        let size_factor = 1.0 + 0.16 * f64::from(reel_count - 3) + 0.35 * f64::from(row_count - 1);
        let get_multiplier = |count: usize| {
            count.checked_sub(1).map_or(0.0, |index| values.get(settings::PAYTABLE[index]) * size_factor)
        };
        let mut rules = Self {
            reel_count: reel_count.into(),
            row_count: row_count.into(),
            price: values.get(&settings::COST_PER_SPIN),
            symbol_count: list_symbols(values).len(),
            paytable: std::array::from_fn(get_multiplier),
            max_payout: values.get(&settings::MAX_PAYOUT).unwrap_or(Money::MAX),
            first_stop_seconds: values.get(&settings::SPIN_SECONDS).into(),
            stop_interval_seconds: f64::from(values.get(&settings::STOP_INTERVAL_TICKS)) * TICK_SECONDS,
        };
        let unscaled_rtp = rules.compute_expectation(|best_match| best_match.multiplier);
        let target_rtp = match values.get(&settings::TARGET_RTP) / 100.0 {
            0.0 if unscaled_rtp > 1.0 && !values.get(&keys::ALLOW_PLAYER_EDGE) => FALLBACK_RTP,
            0.0 => unscaled_rtp,
            target_rtp => target_rtp,
        };
        let scale = Some(target_rtp / unscaled_rtp).filter(|scale| scale.is_finite()).unwrap_or(0.0);
        rules.paytable = rules.paytable.map(|multiplier| multiplier * scale);
        rules
    }

    /// `winning_cells` are the cells that show the winning symbol.
    pub fn find_best_match(&self, winning_cells: CellMask) -> PatternMatch {
        let create_match = |(pattern, cells): (Pattern, CellMask)| PatternMatch {
            pattern,
            cells,
            multiplier: self.paytable[cells.count_ones() as usize] * pattern.get_factor(),
        };
        let pick_better =
            |best: PatternMatch, next: PatternMatch| if next.multiplier > best.multiplier { next } else { best };
        self.iter_full_lines(winning_cells)
            .map(create_match)
            .fold(create_match((Pattern::Anywhere, winning_cells)), pick_better)
    }

    /// A payout beyond the ledger's range is returned as just above that range, and so exceeds every cap.
    pub fn compute_payout(&self, multiplier: f64) -> Money {
        Money::from_number(self.price.as_mg() * multiplier).unwrap_or(Money::MAX + Money::from_cents(1))
    }

    pub fn compute_bet_limits(&self) -> BetLimits {
        let multipliers = self.get_screen_classes().iter().map(|class| self.find_best_match(class.example).multiplier);
        let best_multiplier = multipliers.fold(0.0, f64::max);
        let best_payout = self.compute_payout(best_multiplier);
        let payout_cap = (best_payout > self.max_payout).then(|| {
            let max_price = Money::from_number(self.max_payout.as_mg() / best_multiplier).unwrap_or(Money::MAX);
            (self.max_payout, max_price.min(self.price - Money::from_cents(1)))
        });
        BetLimits { payout_cap, required_funds: (best_payout - self.price).max(Money::ZERO), ..BetLimits::default() }
    }

    /// Each count of winning symbols that pays outside a line, with its payout.
    pub fn iter_payouts(&self) -> impl Iterator<Item = (usize, Money)> {
        let payouts = (1..=self.count_cells()).map(|count| (count, self.compute_payout(self.paytable[count])));
        payouts.filter(|(_, payout)| *payout > Money::ZERO)
    }

    /// With payouts rounded down.
    pub fn compute_rtp(&self) -> f64 {
        self.compute_expectation(|best_match| self.compute_payout(best_match.multiplier).as_mg()) / self.price.as_mg()
    }

    /// What the reels show before the first spin.
    pub fn create_initial_screen(&self) -> Vec<u8> {
        (0..self.count_cells()).map(|cell| (cell % self.symbol_count) as u8).collect()
    }

    pub fn draw_spin(&self, rng: &mut impl CryptoRng) -> LeverSpin {
        let mut draw_symbols =
            |count| (0..count).map(|_| rng.random_range(0..self.symbol_count) as u8).collect::<Vec<_>>();
        let (screen, filler) = (draw_symbols(self.count_cells()), draw_symbols(FILLER_LENGTH));
        let best_match = self
            .find_best_match(screen.iter().positions(|symbol| *symbol == WINNING_SYMBOL).map(|cell| 1 << cell).sum());
        LeverSpin { screen, filler, best_match, win: self.compute_payout(best_match.multiplier) }
    }

    /// From the pull of the lever until the last reel stops.
    pub fn get_spin_seconds(&self) -> f64 {
        self.get_stop_time(self.reel_count - 1)
    }

    pub fn count_stopped_reels(&self, elapsed_seconds: f64) -> usize {
        (0..self.reel_count).filter(|reel| elapsed_seconds >= self.get_stop_time(*reel)).count()
    }

    /// What a cell shows during `spin`. Symbols move downward.
    pub fn get_displayed_symbol(&self, spin: &LeverSpin, cell: usize, elapsed_seconds: f64) -> u8 {
        let (row, reel) = (cell / self.reel_count, cell % self.reel_count);
        if elapsed_seconds >= self.get_stop_time(reel) {
            return spin.screen[cell];
        }
        spin.filler[((elapsed_seconds / UPDATE_INTERVAL) as usize + reel * 11 + self.row_count - row) % FILLER_LENGTH]
    }

    pub fn count_cells(&self) -> usize {
        self.reel_count * self.row_count
    }

    fn get_stop_time(&self, reel: usize) -> f64 {
        self.first_stop_seconds + self.stop_interval_seconds * reel as f64
    }

    /// The lines that lie within `winning_cells`. Only a machine with two rows has any.
    pub fn iter_full_lines(&self, winning_cells: CellMask) -> impl Iterator<Item = (Pattern, CellMask)> + use<> {
        let top: CellMask = (1 << self.reel_count) - 1;
        let (all, zigzag) = (top | top << self.reel_count, top & 0x55 | (top & 0xaa) << self.reel_count);
        let lines = [
            (Pattern::TopLine, top),
            (Pattern::BottomLine, all ^ top),
            (Pattern::Zigzag, zigzag),
            (Pattern::Zigzag, all ^ zigzag),
            (Pattern::FullScreen, all),
        ];
        let has_lines = self.row_count == 2;
        lines.into_iter().filter(move |(_, line)| has_lines && winning_cells & line == *line)
    }

    fn compute_expectation(&self, get_value: impl Fn(PatternMatch) -> f64) -> f64 {
        let (hit_probability, cell_count) = (1.0 / self.symbol_count as f64, self.count_cells() as i32);
        let compute_term = |class: &ScreenClass| {
            let hit_count = class.example.count_ones() as i32;
            let probability = hit_probability.powi(hit_count) * (1.0 - hit_probability).powi(cell_count - hit_count);
            f64::from(class.screen_count) * probability * get_value(self.find_best_match(class.example))
        };
        self.get_screen_classes().iter().map(compute_term).sum()
    }

    /// Built once for each size, by enumerating up to 65,536 screens.
    fn get_screen_classes(&self) -> &'static [ScreenClass] {
        const PATTERN_SETS: usize = 32;
        static CLASSES: [[OnceCell<Vec<ScreenClass>>; 2]; 6] = [const { [const { OnceCell::new() }; 2] }; 6];
        CLASSES[self.reel_count - 3][self.row_count - 1].get_or_init(|| {
            let mut classes = vec![ScreenClass::default(); (MAX_CELLS + 1) * PATTERN_SETS];
            for screen in 0..1 << self.count_cells() {
                let patterns =
                    self.iter_full_lines(screen).fold(0, |patterns, (pattern, _)| patterns | 1 << pattern as usize);
                let class = &mut classes[screen.count_ones() as usize * PATTERN_SETS + patterns];
                *class = ScreenClass { example: screen, screen_count: class.screen_count + 1 };
            }
            classes.retain(|class| class.screen_count > 0);
            classes
        })
    }
}
