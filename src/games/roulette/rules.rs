//! The board, the payouts and the RTP of Roulette.

use std::iter::repeat_n;

use rand::seq::SliceRandom;
use rand::{CryptoRng, RngExt};
use serde::Serialize;

use super::settings;
use crate::common::multiplier::{MAX_STAKE, Multiplier};
use crate::common::{Money, Text};
use crate::services::BetLimits;
use crate::settings::{Settings, keys};
use crate::tr;

/// The selector's mean speed, in cells per second.
const SELECTOR_SPEED: f64 = 7.0;

/// Its string form is the word that players type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::Display, strum::EnumString)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Color {
    Red,
    Black,
    Green,
}

impl Color {
    pub const ALL: [Self; 3] = [Self::Red, Self::Black, Self::Green];

    /// Capitalized, for a heading.
    pub fn get_title(self) -> Text {
        match self {
            Self::Red => tr!("Red"),
            Self::Black => tr!("Black"),
            Self::Green => tr!("Green"),
        }
    }

    pub fn get_label(self) -> Text {
        match self {
            Self::Red => tr!("red"),
            Self::Black => tr!("black"),
            Self::Green => tr!("green"),
        }
    }
}

/// The arrays are indexed by [`Color`].
#[derive(Clone, Copy, Debug)]
pub struct RouletteRules {
    size: usize,
    cell_counts: [usize; 3],
    multipliers: [Multiplier; 3],
    min_bet: Money,
    max_bet: Money,
    max_payout: Money,
}

/// Divides `total` cells by the largest remainder method, with at least one for each color.
fn apportion_cells(total: usize, percentages: [f64; 3]) -> [usize; 3] {
    let weights = percentages.map(|percentage| (percentage * 100.0).round() as usize);
    let weights = if weights == [0; 3] { [1; 3] } else { weights };
    let total_weight: usize = weights.iter().sum();
    let mut counts = weights.map(|weight| total * weight / total_weight);
    let mut by_remainder = [0, 1, 2];
    by_remainder.sort_by_key(|color| std::cmp::Reverse(total * weights[*color] % total_weight));
    for color in &by_remainder[..total - counts.iter().sum::<usize>()] {
        counts[*color] += 1;
    }
    while let Some(empty) = counts.iter().position(|count| *count == 0) {
        let largest = (0..3).max_by_key(|color| counts[*color]).unwrap_or_default();
        counts[largest] -= 1;
        counts[empty] = 1;
    }
    counts
}

impl RouletteRules {
    pub fn new(values: &Settings, size: u8) -> Self {
        let size = usize::from(size);
        let percentages = [&settings::RED_PERCENT, &settings::BLACK_PERCENT, &settings::GREEN_PERCENT];
        let multiplier_keys = [&settings::RED_MULTIPLIER, &settings::BLACK_MULTIPLIER, &settings::GREEN_MULTIPLIER];
        let cell_counts = apportion_cells(size * size, percentages.map(|key| values.get(key)));
        let edge_factor = Multiplier::from_house_edge(values.get(&settings::HOUSE_EDGE));
        let multipliers = [0, 1, 2].map(|color| {
            let configured = Multiplier::from_decimal(values.get(multiplier_keys[color])) * edge_factor;
            let fair = Multiplier::new((size * size) as u128, cell_counts[color] as u128);
            let has_player_edge = configured.numerator * fair.denominator > fair.numerator * configured.denominator;
            if has_player_edge && !values.get(&keys::ALLOW_PLAYER_EDGE) { fair * edge_factor } else { configured }
        });
        Self {
            size,
            cell_counts,
            multipliers,
            min_bet: values.get(&settings::MIN_BET),
            max_bet: values.get(&settings::MAX_BET).unwrap_or(MAX_STAKE).min(MAX_STAKE),
            max_payout: values.get(&settings::MAX_PAYOUT).unwrap_or(Money::MAX),
        }
    }

    pub fn count_cells(&self, color: Color) -> usize {
        self.cell_counts[color as usize]
    }

    pub fn get_probability(&self, color: Color) -> f64 {
        self.count_cells(color) as f64 / self.size.pow(2) as f64
    }

    pub fn get_multiplier(&self, color: Color) -> f64 {
        self.multipliers[color as usize].to_f64()
    }

    pub fn compute_rtp(&self, color: Color) -> f64 {
        self.get_probability(color) * self.get_multiplier(color)
    }

    pub fn compute_payout(&self, color: Color, stake: Money) -> Money {
        self.multipliers[color as usize].compute_payout(stake)
    }

    /// The minimum and the maximum bet.
    pub fn get_bet_range(&self) -> (Money, Money) {
        (self.min_bet, self.max_bet)
    }

    /// `total_stake` is all that the player would then have on `color`.
    pub fn get_bet_limits(&self, color: Color, total_stake: Money) -> BetLimits {
        BetLimits {
            min_stake: self.min_bet,
            max_stake: Some(self.max_bet),
            required_funds: (self.compute_payout(color, total_stake.min(MAX_STAKE)) - total_stake).max(Money::ZERO),
            ..BetLimits::from_multiplier(self.multipliers[color as usize], self.max_payout)
        }
    }

    /// The color of each cell for one round.
    pub fn shuffle_board(&self, rng: &mut impl CryptoRng) -> Vec<Color> {
        let mut board: Vec<_> =
            Color::ALL.into_iter().flat_map(|color| repeat_n(color, self.count_cells(color))).collect();
        board.shuffle(rng);
        board
    }

    pub fn draw_spin(&self, duration_seconds: f64, rng: &mut impl CryptoRng) -> RouletteSpin {
        RouletteSpin { winning_cell: rng.random_range(0..self.size.pow(2)), size: self.size, duration_seconds }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct RouletteSpin {
    pub winning_cell: usize,
    pub duration_seconds: f64,
    size: usize,
}

impl RouletteSpin {
    /// The selector moves along the rows in alternating directions, and decelerates to stop on the winning cell.
    pub fn get_selector_cell(&self, elapsed_seconds: f64) -> usize {
        self.get_path_cell(self.get_path_position(elapsed_seconds).round() as i64)
    }

    /// The selector's position on its path, in cells. It is negative before the last lap.
    pub fn get_path_position(&self, elapsed_seconds: f64) -> f64 {
        let remaining_seconds = (self.duration_seconds - elapsed_seconds).max(0.0);
        self.reverse_odd_rows(self.winning_cell) as f64 - self.get_deceleration() * remaining_seconds.powi(2) / 2.0
    }

    /// The inverse of [`Self::get_path_position`].
    pub fn get_arrival_time(&self, path_position: f64) -> f64 {
        let remaining_cells = self.reverse_odd_rows(self.winning_cell) as f64 - path_position;
        self.duration_seconds - (2.0 * remaining_cells / self.get_deceleration()).sqrt()
    }

    /// In cells per second squared.
    pub fn get_deceleration(&self) -> f64 {
        2.0 * SELECTOR_SPEED / self.duration_seconds
    }

    pub fn get_path_cell(&self, path_index: i64) -> usize {
        self.reverse_odd_rows(path_index.rem_euclid(self.size.pow(2) as i64) as usize)
    }

    /// Maps a cell to its index on the selector's path, and back.
    fn reverse_odd_rows(&self, cell: usize) -> usize {
        let (row, column) = (cell / self.size, cell % self.size);
        row * self.size + if row % 2 == 0 { column } else { self.size - 1 - column }
    }
}
