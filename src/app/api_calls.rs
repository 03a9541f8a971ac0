//! Answers `minislots.register_game`, `minislots.play_round` and `minislots.get_balance`.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::registry::GameRegistry;
use crate::common::schema::error::ValidationErrors;
use crate::games::custom::CustomGame;
use crate::host::{ApiReply, Effect};
use crate::services::wallet::archive_previous_account;
use crate::services::{CasinoContext, RequestError, RequestResult};

/// A refusal goes to the calling mod instead of the player's chat.
pub fn send_reply(context: &mut CasinoContext, request_id: u32, result: RequestResult<ApiReply>) -> RequestResult {
    let reply = match result {
        Err(RequestError::Refused(refusal)) => ApiReply::Refusal { refusal },
        other => other?,
    };
    context.host.emit(Effect::Reply { request_id, reply });
    Ok(())
}

pub fn query_balance(context: &mut CasinoContext, player: &str) -> RequestResult<ApiReply> {
    archive_previous_account(context, player)?;
    Ok(ApiReply::Balance { balance: context.get_wallet_balance(player)?.as_mg() })
}

impl GameRegistry {
    /// Returns the entry of `minislots.registered_games`.
    pub fn register_custom_game(&self, tree: &Value, allows_player_edge: bool) -> Result<Value, ValidationErrors> {
        let game = CustomGame::from_value(tree, allows_player_edge)?;
        if self.cabinet_games.find_game(&game.name).is_some() {
            return Err(ValidationErrors::from_message("name", format!("{:?} is the name of a machine", game.name)));
        }
        let rtps: BTreeMap<_, _> = game.bets.iter().map(|(name, bet)| (name, bet.compute_rtp())).collect();
        let entry = json!({"name": game.name, "description": game.description, "rtp": rtps});
        self.custom_games.register_game(game);
        Ok(entry)
    }
}
