//! The reel strips, precomputed as the window that each stop shows.

use itertools::iproduct;
use rand::{Rng, RngExt};

use super::stop::{Stop, Stops};
use super::wager::PlayError;
use crate::games::reel_slots::definition::MachineDefinition;
use crate::games::reel_slots::definition::limits::MAX_ROWS;

/// The visible cells of one reel. A grid is a slice with one window for each reel.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(C, align(8))]
pub struct Window {
    /// The automaton's input letter in each row.
    pub letters: [u8; MAX_ROWS],
    pub scatter_count: u8,
    pub bonus_count: u8,
    pub has_jackpot_symbol: bool,
}

impl Window {
    /// The fields in memory order, so that the conversion is one load and a row masked to 3 bits needs no bounds check.
    #[inline]
    pub(super) fn to_bytes(self) -> [u8; 8] {
        let [a, b, c, d, e] = self.letters;
        [a, b, c, d, e, self.scatter_count, self.bonus_count, self.has_jackpot_symbol.into()]
    }
}

#[derive(Clone, Debug)]
pub struct ReelSet {
    /// For each reel, the window of each stop, followed by the blank window that all half stops share.
    windows: Vec<Vec<Window>>,
    half_stops_per_200: u32,
    half_stop_probability: f64,
}

impl ReelSet {
    pub(super) fn new(definition: &MachineDefinition) -> Self {
        let (scatter, bonus) = (definition.find_symbol("scatter"), definition.find_symbol("bonus"));
        let jackpot = definition.progressive.as_ref().map(|progressive| progressive.symbol);
        let blank = Window { letters: [definition.symbols.len() as u8; MAX_ROWS], ..Window::default() };
        let create_window = |reel, stop: usize| {
            let mut window = blank;
            for row in 0..definition.row_count {
                let symbol = definition.get_strip_symbol(reel, (stop + row) as isize - 1);
                window.letters[row] = symbol.0;
                window.scatter_count += u8::from(Some(symbol) == scatter);
                window.bonus_count += u8::from(Some(symbol) == bonus);
                window.has_jackpot_symbol |= Some(symbol) == jackpot;
            }
            window
        };
        let create_reel = |reel: usize| {
            (0..definition.strips[reel].len()).map(|stop| create_window(reel, stop)).chain([blank]).collect()
        };
        Self {
            windows: (0..definition.count_reels()).map(create_reel).collect(),
            half_stops_per_200: definition.half_stops_per_200,
            half_stop_probability: definition.get_half_stop_probability(),
        }
    }

    pub(super) fn count_reels(&self) -> usize {
        self.windows.len()
    }

    fn count_stops(&self, reel: usize) -> usize {
        self.windows[reel].len() - 1
    }

    #[inline]
    pub(super) fn get_window(&self, reel: usize, stop: Stop) -> Window {
        let windows = &self.windows[reel];
        windows[std::hint::select_unpredictable(stop.is_half, windows.len() - 1, stop.index.into())]
    }

    /// Uses one random number for each reel, which decides both the stop and whether it is a half stop.
    #[inline]
    pub(super) fn draw_stops(&self, rng: &mut impl Rng) -> Stops {
        let mut stops = Stops::new(self.windows.len());
        for (stop, windows) in stops.iter_mut().zip(&self.windows) {
            let sample = rng.random_range(0..(windows.len() - 1) as u32 * 200);
            *stop = Stop { index: (sample / 200) as u16, is_half: sample % 200 < self.half_stops_per_200 };
        }
        stops
    }

    pub(super) fn parse_stops(&self, numbers: &[f64]) -> Result<Stops, PlayError> {
        if numbers.len() != self.count_reels() {
            return Err(PlayError::StopCountMismatch { actual: numbers.len(), reel_count: self.count_reels() });
        }
        let parse_stop = |(reel, &number): (usize, &f64)| {
            let stop_count = self.count_stops(reel);
            if (1.0..=stop_count as f64 + 0.5).contains(&number) && (number * 2.0).fract() == 0.0 {
                Ok(Stop { index: number as u16 - 1, is_half: number.fract() != 0.0 })
            } else {
                Err(PlayError::InvalidStop { actual: number, reel: reel + 1, stop_count })
            }
        };
        numbers.iter().enumerate().map(parse_stop).collect()
    }

    pub(super) fn iter_window_probabilities(&self, reel: usize) -> impl Iterator<Item = (Window, f64)> {
        let (half_stop, stop_count) = (self.half_stop_probability, self.count_stops(reel));
        let full_stop = (1.0 - half_stop) / stop_count as f64;
        let windows = self.windows[reel].iter().enumerate();
        windows.map(move |(index, window)| (*window, if index == stop_count { half_stop } else { full_stop }))
    }

    /// The convolution of each reel's distribution of `get_count`.
    pub(super) fn compute_count_probabilities(&self, get_count: impl Fn(&Window) -> u8) -> Vec<f64> {
        (0..self.count_reels()).fold(vec![1.0], |previous, reel| {
            let mut on_reel = [0.0; MAX_ROWS + 1];
            for (window, probability) in self.iter_window_probabilities(reel) {
                on_reel[usize::from(get_count(&window))] += probability;
            }
            let mut next = vec![0.0; previous.len() + MAX_ROWS];
            for (previous_count, reel_count) in iproduct!(0..previous.len(), 0..on_reel.len()) {
                next[previous_count + reel_count] += previous[previous_count] * on_reel[reel_count];
            }
            next
        })
    }
}

/// The letters along `payline`, which holds a row index for each reel.
pub(super) fn iter_payline_letters<'a>(grid: &'a [Window], payline: &'a [u8]) -> impl Iterator<Item = u8> + 'a {
    grid.iter().zip(payline).map(|(window, row)| window.letters[usize::from(*row)])
}

/// The `(reel, row)` of each cell that shows the symbol called `name`.
pub(super) fn find_symbol_cells(definition: &MachineDefinition, grid: &[Window], name: &str) -> Vec<(usize, usize)> {
    let letter = definition.find_symbol(name).map(|symbol| symbol.0);
    let cells = iproduct!(0..grid.len(), 0..definition.row_count);
    cells.filter(|&(reel, row)| Some(grid[reel].letters[row]) == letter).collect()
}
