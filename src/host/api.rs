//! The calls of other mods that need the ledger. Each is an event, and is answered by the `Reply` effect.

use serde::{Deserialize, Serialize};

use crate::common::{Pos, Text};

/// The arguments of `minislots.play_round`.
#[derive(Clone, Debug, Deserialize)]
pub struct RoundRequest {
    pub game: String,
    pub bet: String,
    /// As a player would type it.
    pub stake: String,
    pub pos: Option<Pos>,
    /// The player whose house plays, instead of the server's.
    pub owner: Option<String>,
}

/// Amounts are in Mg.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum ApiReply {
    Round {
        /// The outcome's position in its list, from 1.
        index: usize,
        outcome: Option<String>,
        payout: f64,
        stake: f64,
        win: f64,
        win_text: Text,
        balance: f64,
    },
    Balance {
        balance: f64,
    },
    Refusal {
        refusal: Text,
    },
}
