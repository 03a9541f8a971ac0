//! Looks up, loads, places and digs cabinets.

use std::rc::Rc;

use super::game::{CabinetGame, CabinetGames};
use super::handle::{ADMIN_PRIVILEGE, Cabinet, ID_KEY, INFOTEXT_KEY, OWNER_KEY, SERVER_HOUSE_KEY, generate_id};
use super::import::{import_item, import_node, is_original_machine};
use crate::common::Pos;
use crate::host::{CabinetStatus, Effect, Node};
use crate::ledger::CabinetRecord;
use crate::services::{CasinoContext, RequestResult, WalletService};
use crate::tr;

fn find_node(context: &CasinoContext, games: &CabinetGames, pos: Pos) -> Option<(Node, Rc<dyn CabinetGame>)> {
    let node = context.host.world.get_node(pos)?;
    games.find_by_node(&node.name).map(|game| (node, game))
}

/// The cabinet at `pos`, if its game is registered. One without a record, such as another mod has placed, gets one.
pub fn find_cabinet(
    context: &mut CasinoContext,
    games: &CabinetGames,
    pos: Pos,
) -> RequestResult<Option<(Cabinet, Rc<dyn CabinetGame>)>> {
    let Some((node, game)) = find_node(context, games, pos) else { return Ok(None) };
    if is_original_machine(&node.meta) {
        return Ok(Some((import_node(context, &*game, pos, &node)?, game)));
    }
    let (stored_id, owner) = (node.meta.get(ID_KEY), node.meta.get(OWNER_KEY));
    let create_cabinet = |id| Cabinet::new(&*game, pos, id, owner.cloned(), node.meta.contains_key(SERVER_HOUSE_KEY));
    let cabinet = attach_record(context, stored_id, create_cabinet)?;
    if stored_id != Some(&cabinet.id) {
        cabinet.write_metadata(context);
    }
    Ok(Some((cabinet, game)))
}

/// A cabinet keeps `stored_id` and its record, unless another node with that id is where the record says. It is then a
/// copy, and gets a new id with the same casino name and bet limit.
fn attach_record(
    context: &mut CasinoContext,
    stored_id: Option<&String>,
    create_cabinet: impl Fn(String) -> Cabinet,
) -> RequestResult<Cabinet> {
    let cabinet = create_cabinet(stored_id.cloned().unwrap_or_else(|| generate_id(context)));
    let Some(record) = context.ledger.get_cabinet(&cabinet.id)? else {
        context.ledger.add_cabinet(&cabinet.create_record(context))?;
        return Ok(cabinet);
    };
    let Some(recorded_pos) = Pos::parse(&record.position).filter(|pos| *pos != cabinet.site.pos) else {
        return Ok(cabinet);
    };
    if context.host.world.load_node(recorded_pos).is_some_and(|node| node.meta.get(ID_KEY) == stored_id) {
        let (copy, CabinetRecord { casino_name, max_bet, .. }) = (create_cabinet(generate_id(context)), record);
        context.ledger.add_cabinet(&CabinetRecord { casino_name, max_bet, ..copy.create_record(context) })?;
        return Ok(copy);
    }
    context.ledger.move_cabinet(&cabinet.id, &cabinet.site.pos.to_string())?;
    Ok(cabinet)
}

/// Imports a machine of the original mod at `pos`, and updates the sign and the status there.
pub fn handle_loaded(context: &mut CasinoContext, games: &CabinetGames, pos: Pos) -> RequestResult {
    let Some((node, game)) = find_node(context, games, pos) else {
        context.host.emit(Effect::SetSign { pos: Some(pos), sign: None });
        context.host.emit(Effect::SetCabinetStatus { pos, status: CabinetStatus::Open, is_polled: false });
        return Ok(());
    };
    let cabinet = if is_original_machine(&node.meta) {
        import_node(context, &*game, pos, &node)?
    } else {
        // A node that is still being placed has no id, and gets its record later.
        let (id, owner) = (node.meta.get(ID_KEY).cloned().unwrap_or_default(), node.meta.get(OWNER_KEY).cloned());
        let cabinet = Cabinet::new(&*game, pos, id, owner, node.meta.contains_key(SERVER_HOUSE_KEY));
        // Stored worlds have cabinets of the server's house whose infotext names the placer as their owner.
        let names_owner = node.meta.get(INFOTEXT_KEY).is_some_and(|text| text.contains("Owned by"));
        if names_owner && !cabinet.id.is_empty() && cabinet.site.funding.get_owner().is_none() {
            cabinet.write_metadata(context);
        }
        cabinet
    };
    let sign = game.render_sign(context)?;
    context.host.emit(Effect::SetSign { pos: Some(pos), sign });
    cabinet.show_status(context, game.get_status(context, &cabinet)?);
    Ok(())
}

pub fn handle_placed(context: &mut CasinoContext, games: &CabinetGames, player: &str, pos: Pos) -> RequestResult {
    let (node, game) = find_node(context, games, pos).ok_or_else(|| tr!("This machine is out of order."))?;
    let inventory = WalletService::new(context, player).read_inventory()?;
    // `core.place_node` may name a placer who wields another item.
    let stack =
        Some(inventory.get_stack(inventory.get_inventory().wield_index)).filter(|stack| stack.item == node.name);
    let item_meta = stack.unwrap_or_default().meta;
    let uses_server_house =
        is_original_machine(&item_meta) || context.host.world.has_privilege(player, ADMIN_PRIVILEGE);
    let create_cabinet = |id| Cabinet::new(&*game, pos, id, Some(player.to_owned()), uses_server_house);
    let cabinet = if is_original_machine(&item_meta) {
        let cabinet = create_cabinet(generate_id(context));
        import_item(context, &cabinet, player, inventory)?;
        cabinet
    } else {
        attach_record(context, item_meta.get(ID_KEY), create_cabinet)?
    };
    if !uses_server_house {
        context.host.send_chat(player, tr!("You receive this machine's bets and pay its wins. To open it, right-click it, click the keyhole and deposit money in your house account."));
    }
    cabinet.write_metadata(context);
    cabinet.show_status(context, game.get_status(context, &cabinet)?);
    context.host.emit(Effect::Allow);
    Ok(())
}

/// A cabinet whose game is not registered can be dug only with the `server` privilege.
pub fn handle_dig_request(context: &mut CasinoContext, games: &CabinetGames, player: &str, pos: Pos) -> RequestResult {
    let cabinet = find_cabinet(context, games, pos)?;
    let has_privilege = |privilege| context.host.world.has_privilege(player, privilege);
    let is_authorized =
        cabinet.is_some_and(|(cabinet, _)| cabinet.can_manage(context, player) || has_privilege("protection_bypass"));
    if !is_authorized && !has_privilege("server") {
        return Err(tr!("Only this machine's owner may do that.").into());
    }
    context.host.emit(Effect::Allow);
    Ok(())
}
