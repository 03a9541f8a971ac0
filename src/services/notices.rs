//! Chat messages that wait for an offline player.

use super::context::CasinoContext;
use super::error::RequestResult;
use crate::common::Text;

const NAMESPACE: &str = "notices";
const MAX_PENDING_NOTICES: usize = 10;

/// Sends `text` now or, if the player is offline, when they next join.
pub fn notify_player(context: &mut CasinoContext, player: &str, text: Text) -> RequestResult {
    if context.host.is_online(player) {
        context.host.send_chat(player, text);
        return Ok(());
    }
    let mut pending: Vec<String> = context.get_store().get_record(NAMESPACE, player)?.unwrap_or_default();
    pending.push(text.as_str().to_owned());
    Ok(context.get_store().put_record(
        NAMESPACE,
        player,
        &&pending[pending.len().saturating_sub(MAX_PENDING_NOTICES)..],
    )?)
}

pub fn deliver_notices(context: &mut CasinoContext, player: &str) -> RequestResult {
    if let Some(pending) = context.get_store().get_record::<Vec<String>>(NAMESPACE, player)? {
        discard_notices(context, player)?;
        pending.iter().for_each(|text| context.host.send_chat(player, Text::from_mod(text)));
    }
    Ok(())
}

pub fn discard_notices(context: &CasinoContext, player: &str) -> RequestResult {
    Ok(context.get_store().delete_record(NAMESPACE, player)?)
}
