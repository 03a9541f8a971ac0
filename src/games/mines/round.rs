//! One player's round of Mines.

use serde::Serialize;

use super::rules::Board;
use crate::common::multiplier::format_multiplier;
use crate::common::{Money, Text};
use crate::placement::station::outcome::Outcome;
use crate::services::OpenRound;
use crate::tr;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    CashedOut,
    /// Cashed out because the next tile would pay more than `max-payout`.
    Capped,
    Cleared,
    Mine,
    /// Cashed out because the time ran out.
    Timeout,
}

/// The round's record in the ledger.
#[derive(Serialize)]
pub struct MinesDetail {
    pub mines: usize,
    pub safe_tiles: usize,
}

#[derive(Clone)]
pub struct MinesRound {
    pub player: String,
    pub board: Board,
    /// `None` in debug mode.
    pub open_round: Option<OpenRound>,
    /// The uptime at which the round times out or, once it has ended, at which the board is reset.
    pub deadline: f64,
    /// Whether it is to be cashed out as soon as the ledger can be written.
    pub is_cash_out_pending: bool,
    pub ending: Option<Ending>,
}

impl MinesRound {
    pub fn is_running(&self) -> bool {
        self.ending.is_none()
    }

    pub fn compute_win(&self) -> Money {
        if self.ending == Some(Ending::Mine) { Money::ZERO } else { self.board.compute_payout(0) }
    }

    pub fn get_outcome(&self) -> Outcome {
        Outcome { stake: self.board.stake, win: self.compute_win() }
    }

    pub fn describe_result(&self) -> Text {
        let (stake, win, multiplier) =
            (self.board.stake, self.compute_win(), format_multiplier(self.board.compute_multiplier(0)));
        let result = match self.ending {
            Some(Ending::Mine) => tr!("A mine! @1 is lost.", stake),
            Some(Ending::Cleared) => tr!("The board is clear! It pays @1 (@2).", win, multiplier),
            Some(Ending::Capped) => {
                let max_payout = self.board.rules.max_payout;
                tr!("Cashed out for @1 (@2), because a game pays at most @3.", win, multiplier, max_payout)
            }
            _ if self.board.revealed_count == 0 => tr!("The wager of @1 is returned.", stake),
            _ => tr!("Cashed out for @1 (@2).", win, multiplier),
        };
        let cause = (self.ending == Some(Ending::Timeout)).then(|| tr!("Time is up."));
        Text::join(cause.into_iter().chain([result]), " ")
    }

    /// Why the round has ended, in a few words.
    pub fn describe_ending(&self) -> Text {
        let multiplier = format_multiplier(self.board.compute_multiplier(0));
        match self.ending {
            Some(Ending::Mine) => tr!("You hit a mine"),
            Some(Ending::Cleared) => tr!("Board cleared at @1", multiplier),
            Some(Ending::Capped) => tr!("Payout limit reached at @1", multiplier),
            Some(Ending::Timeout) => tr!("Time is up."),
            _ => tr!("Cashed out at @1", multiplier),
        }
    }

    pub fn describe_progress(&self) -> Text {
        let board = &self.board;
        tr!("Safe tiles: @1 of @2. Mines: @3", board.revealed_count, board.count_safe_tiles(), board.mine_count)
    }
}
