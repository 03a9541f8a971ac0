//! The arguments of `/minegame`.

use crate::common::Text;
use crate::common::amount::AmountInput;
use crate::tr;

pub const USAGE: &str = "<mines> <wager> | cashout";

#[derive(Clone, Copy)]
pub enum MinesCommand {
    Start { mine_count: usize, wager: AmountInput },
    CashOut,
}

impl MinesCommand {
    pub fn parse(words: &[&str]) -> Result<Self, Text> {
        match words {
            _ if words.concat().eq_ignore_ascii_case("cashout") => Ok(Self::CashOut),
            [mine_count, wager @ ..] if !wager.is_empty() => Ok(Self::Start {
                mine_count: mine_count
                    .parse()
                    .map_err(|_| tr!("The number of mines must be a whole number, as in /minegame 3 10"))?,
                wager: AmountInput::parse(&wager.join(" "))?,
            }),
            _ => Err(tr!("Type /minegame <mines> <wager>, as in /minegame 3 10, or /minegame cashout")),
        }
    }
}

pub fn describe_no_round() -> Text {
    tr!("You are not in a game of Mines.")
}
