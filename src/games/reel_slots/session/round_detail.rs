//! A spin's record in the ledger.

use serde::{Deserialize, Serialize};
use serde_json::Number;

use crate::common::Money;
use crate::games::reel_slots::mechanics::{SlotMachine, Stops, Wager};

#[derive(Serialize, Deserialize)]
pub struct SpinDetail {
    lines: usize,
    bet: u64,
    /// An integer, or a number such as 7.5 for a half stop.
    stops: Vec<Number>,
}

impl SpinDetail {
    pub fn new(wager: Wager, stops: &Stops) -> Self {
        let stops = stops.iter().filter_map(|stop| {
            if stop.is_half { Number::from_f64(stop.to_number()) } else { Some((stop.index + 1).into()) }
        });
        Self { lines: wager.line_count, bet: wager.line_bet, stops: stops.collect() }
    }

    /// The stops and wager of a round that paid `win`; `None` if `machine` would now pay a different amount for them.
    pub fn parse_spin(detail: &str, machine: &SlotMachine, win: Money) -> Option<(Stops, Wager)> {
        let Self { lines, bet, stops } = serde_json::from_str(detail).ok()?;
        let wager = machine.create_wager(Some(lines), Some(bet)).ok()?;
        let stops = machine.parse_stops(&stops.iter().map(Number::as_f64).collect::<Option<Vec<_>>>()?).ok()?;
        let score = machine.score_spin(&stops, wager);
        (score.triggers_bonus || score.hits_jackpot || Money::from_mg(score.get_total_win()) == win)
            .then_some((stops, wager))
    }
}
