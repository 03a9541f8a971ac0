//! The payouts and the RTP of Mines, and a board in play.

use num_integer::binomial;
use rand::CryptoRng;
use rand::seq::SliceRandom;

use super::settings;
use crate::common::Money;
use crate::common::multiplier::{MAX_STAKE, Multiplier};
use crate::services::BetLimits;
use crate::settings::{Settings, keys};

#[derive(Clone, Copy, Debug)]
pub struct MinesRules {
    pub tile_count: usize,
    pub max_payout: Money,
    /// 1 less the house edge.
    edge_factor: Multiplier,
    max_multiplier: Option<Multiplier>,
    allows_player_edge: bool,
}

impl MinesRules {
    pub fn new(values: &Settings, size: u8) -> Self {
        let max_multiplier = Some(values.get(&settings::MAX_MULTIPLIER)).filter(|max| *max > 0.0);
        Self {
            tile_count: usize::from(size).pow(2),
            max_payout: values.get(&settings::MAX_PAYOUT).unwrap_or(Money::MAX),
            edge_factor: Multiplier::from_house_edge(values.get(&settings::HOUSE_EDGE)),
            // Under a maximum below 1, each safe tile would lower the payout.
            max_multiplier: max_multiplier.map(|max| Multiplier::from_decimal(max.max(1.0))),
            allows_player_edge: values.get(&keys::ALLOW_PLAYER_EDGE),
        }
    }

    /// What cashing out pays after `revealed_count` safe tiles, rounded down.
    pub fn compute_payout(&self, stake: Money, mine_count: usize, revealed_count: usize) -> Money {
        self.compute_multiplier(mine_count, revealed_count).compute_payout(stake)
    }

    pub fn compute_multiplier(&self, mine_count: usize, revealed_count: usize) -> Multiplier {
        if revealed_count == 0 {
            return Multiplier::ONE;
        }
        let by_odds = self.edge_factor * self.compute_fair_multiplier(mine_count, revealed_count);
        match self.compute_linear_multiplier(mine_count, revealed_count) {
            Some(linear) if self.allows_player_edge || linear.to_f64() < by_odds.to_f64() => linear,
            _ => by_odds,
        }
    }

    /// The probability that the first `revealed_count` tiles are all safe.
    pub fn compute_survival_probability(&self, mine_count: usize, revealed_count: usize) -> f64 {
        self.compute_fair_multiplier(mine_count, revealed_count).to_f64().recip()
    }

    /// Only the first tile must stay within `max_payout`, since a round is cashed out before a later one exceeds it.
    pub fn get_bet_limits(&self, stake: Money, mine_count: usize) -> BetLimits {
        let best_payout = self.compute_payout(stake.min(MAX_STAKE), mine_count, self.tile_count - mine_count);
        BetLimits {
            required_funds: (best_payout.min(self.max_payout) - stake).max(Money::ZERO),
            ..BetLimits::from_multiplier(self.compute_multiplier(mine_count, 1), self.max_payout)
        }
    }

    /// The lowest and highest RTP over all strategies. A strategy is a mine count and a number of tiles to stop at.
    pub fn compute_rtp_range(&self) -> (f64, f64) {
        let by_odds = self.edge_factor.to_f64();
        let (mut lowest, mut highest) = (f64::INFINITY, 0.0f64);
        for mine_count in 1..self.tile_count {
            let (safe_count, mut survival) = (self.tile_count - mine_count, 1.0);
            for revealed_count in 1..=safe_count {
                let Some(linear) = self.compute_linear_multiplier(mine_count, revealed_count) else {
                    return (by_odds, by_odds);
                };
                survival *= (safe_count + 1 - revealed_count) as f64 / (self.tile_count + 1 - revealed_count) as f64;
                let rtp =
                    (survival * linear.to_f64()).min(if self.allows_player_edge { f64::INFINITY } else { by_odds });
                (lowest, highest) = (lowest.min(rtp), highest.max(rtp));
            }
        }
        (lowest, highest)
    }

    fn compute_fair_multiplier(&self, mine_count: usize, revealed_count: usize) -> Multiplier {
        let count_combinations = |tile_count: usize| binomial(tile_count as u128, revealed_count as u128);
        Multiplier::new(count_combinations(self.tile_count), count_combinations(self.tile_count - mine_count))
    }

    /// The multiplier that rises linearly toward `max-multiplier`, if that is set.
    fn compute_linear_multiplier(&self, mine_count: usize, revealed_count: usize) -> Option<Multiplier> {
        let Multiplier { numerator, denominator } = self.max_multiplier?;
        let progress = Multiplier::new(revealed_count as u128, (self.tile_count - mine_count) as u128);
        let increase = Multiplier::new(numerator - denominator, denominator) * self.edge_factor * progress;
        Some(Multiplier::new(increase.denominator + increase.numerator, increase.denominator))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RevealResult {
    AlreadyRevealed,
    Safe,
    /// Safe, and the next tile would pay more than `max_payout`.
    Capped,
    /// The last safe tile.
    Cleared,
    Mine,
}

#[derive(Clone, Debug)]
pub struct Board {
    pub rules: MinesRules,
    pub stake: Money,
    pub mine_count: usize,
    /// The number of safe tiles that are revealed.
    pub revealed_count: usize,
    mines: Vec<bool>,
    revealed: Vec<bool>,
}

impl Board {
    /// There must be at least one mine and one safe tile.
    pub fn generate(rules: MinesRules, mine_count: usize, stake: Money, rng: &mut impl CryptoRng) -> Self {
        let mut mines: Vec<_> = (0..rules.tile_count).map(|tile| tile < mine_count).collect();
        mines.shuffle(rng);
        Self { rules, stake, mine_count, revealed_count: 0, mines, revealed: vec![false; rules.tile_count] }
    }

    pub fn is_mine(&self, tile: usize) -> bool {
        self.mines[tile]
    }

    pub fn is_revealed(&self, tile: usize) -> bool {
        self.revealed[tile]
    }

    pub fn count_safe_tiles(&self) -> usize {
        self.rules.tile_count - self.mine_count
    }

    /// What cashing out pays after `additional_tiles` further safe tiles.
    pub fn compute_payout(&self, additional_tiles: usize) -> Money {
        self.rules.compute_payout(self.stake, self.mine_count, self.revealed_count + additional_tiles)
    }

    pub fn compute_multiplier(&self, additional_tiles: usize) -> f64 {
        self.rules.compute_multiplier(self.mine_count, self.revealed_count + additional_tiles).to_f64()
    }

    pub fn compute_next_safe_probability(&self) -> f64 {
        (self.count_safe_tiles() - self.revealed_count) as f64 / (self.rules.tile_count - self.revealed_count) as f64
    }

    /// The RTP of this stake if it is cashed out after the next tile, with the payout rounded down.
    pub fn compute_next_rtp(&self) -> f64 {
        let survival = self.rules.compute_survival_probability(self.mine_count, self.revealed_count + 1);
        survival * self.compute_payout(1).as_mg() / self.stake.as_mg()
    }

    pub fn reveal_tile(&mut self, tile: usize) -> RevealResult {
        if std::mem::replace(&mut self.revealed[tile], true) {
            return RevealResult::AlreadyRevealed;
        } else if self.mines[tile] {
            return RevealResult::Mine;
        }
        self.revealed_count += 1;
        if self.revealed_count == self.count_safe_tiles() {
            RevealResult::Cleared
        } else if self.compute_payout(1) > self.rules.max_payout {
            RevealResult::Capped
        } else {
            RevealResult::Safe
        }
    }
}
