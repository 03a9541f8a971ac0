//! The state of one round of Roulette.

use rand::CryptoRng;
use serde::Serialize;

use super::rules::{Color, RouletteRules, RouletteSpin};
use crate::common::Money;
use crate::placement::station::outcome::Outcome;
use crate::services::{OpenRound, SettledRound};

/// A bet's record in the ledger.
#[derive(Serialize)]
pub struct RouletteDetail {
    pub result: Color,
    pub bet: Color,
}

/// All that one player has on one color.
pub struct Bet {
    pub color: Color,
    pub round: OpenRound,
    pub addition_count: usize,
}

/// One player's stake on each color. The player's state holds those of their last round.
#[derive(Clone, Copy, Default)]
pub struct Stakes([Money; 3]);

impl Stakes {
    pub fn get(self, color: Color) -> Money {
        self.0[color as usize]
    }

    pub fn get_total(self) -> Money {
        self.0.into_iter().sum()
    }
}

#[derive(Clone, Copy)]
pub enum Phase {
    /// The countdown starts when a player is in range.
    Betting {
        deadline: Option<f64>,
    },
    Spinning {
        spin: RouletteSpin,
        start_time: f64,
    },
    Result {
        winning_cell: usize,
        start_time: f64,
    },
}

pub struct RouletteState {
    pub rules: RouletteRules,
    pub board: Vec<Color>,
    pub bets: Vec<Bet>,
    /// The bets' results, from the start of the spin until they are reported.
    pub settled_rounds: Vec<SettledRound>,
    pub phase: Phase,
    pub selector_cell: usize,
}

impl RouletteState {
    pub fn new(rules: RouletteRules, rng: &mut impl CryptoRng) -> Self {
        let (board, phase) = (rules.shuffle_board(rng), Phase::Betting { deadline: None });
        Self { rules, board, bets: Vec::new(), settled_rounds: Vec::new(), phase, selector_cell: 0 }
    }

    pub fn get_stakes(&self, player: &str) -> Stakes {
        let mut stakes = Stakes::default();
        for bet in self.bets.iter().filter(|bet| bet.round.player == player) {
            stakes.0[bet.color as usize] = bet.round.stake;
        }
        stakes
    }

    /// The total of the player's bets.
    pub fn get_outcome(&self, player: &str, winning_cell: usize) -> Outcome {
        let (stakes, color) = (self.get_stakes(player), self.board[winning_cell]);
        Outcome { stake: stakes.get_total(), win: self.rules.compute_payout(color, stakes.get(color)) }
    }

    pub fn compute_win(&self, bet: &Bet, winning_cell: usize) -> Money {
        if bet.color == self.board[winning_cell] {
            self.rules.compute_payout(bet.color, bet.round.stake)
        } else {
            Money::ZERO
        }
    }
}
