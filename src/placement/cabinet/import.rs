//! Imports the original mod's machines, which kept their balance and statistics in metadata.

use super::handle::{Cabinet, ID_KEY, OWNER_KEY, generate_id};
use crate::common::{Money, Pos};
use crate::host::{LogLevel, Metadata, Node};
use crate::ledger::{Beneficiary, CabinetRecord, CabinetStatistics, Import, TransferItems};
use crate::placement::game::Game;
use crate::services::notices::notify_player;
use crate::services::wallet::InventoryTransaction;
use crate::services::{CasinoContext, RequestResult, WalletService};
use crate::settings::keys;
use crate::tr;

/// Machines that agree in all of these fields are copies of one machine.
const IDENTIFYING_FIELDS: [&str; 9] = [
    "install_date",
    "spin_timestamp",
    OWNER_KEY,
    "balance",
    "spin_count",
    "money_in",
    "money_out",
    "total_bets",
    "total_wins",
];

pub fn is_original_machine(meta: &Metadata) -> bool {
    meta.contains_key("balance") && !meta.contains_key(ID_KEY)
}

pub fn import_node(context: &mut CasinoContext, game: &dyn Game, pos: Pos, node: &Node) -> RequestResult<Cabinet> {
    let get_field = |key: &str| node.meta.get(key).filter(|value| !value.is_empty());
    let origin = format!("{pos} {} {}", node.name, get_field("install_date").map_or("", String::as_str));
    let known_id = context.ledger.find_imported_cabinet(&origin)?;
    let id = known_id.clone().unwrap_or_else(|| generate_id(context));
    let cabinet = Cabinet::new(game, pos, id, get_field(OWNER_KEY).cloned(), true);
    if known_id.is_none() {
        let (record, label) = (convert_record(context, &cabinet, &node.meta), format!("{} at {pos}", node.name));
        let balance = get_importable_balance(context, &node.meta, &label);
        let fingerprint =
            format!("{} {:?}", node.name, IDENTIFYING_FIELDS.map(|key| get_field(key).map_or("", String::as_str)));
        let is_copy = context.ledger.find_imported_cabinet(&fingerprint)?.is_some();
        let player =
            get_field("last_right_clicker").or(get_field(OWNER_KEY)).filter(|_| balance > Money::ZERO && !is_copy);
        let beneficiary = player.map(|player| Beneficiary {
            player: player.clone(),
            has_account: context.host.world.has_account(player),
            registration_id: context.host.world.get_registration_id(player),
            balance,
            fingerprint,
        });
        context.ledger.import_cabinet(context.host.get_time(), &Import { origin, record, beneficiary })?;
        let result = match player {
            Some(player) => format!("{balance} went into the wallet of {player}"),
            None if is_copy => format!("it is a copy of a machine whose balance of {balance} is paid already"),
            None => format!("its balance of {balance} went to nobody"),
        };
        context.host.log(LogLevel::Action, format!("Imported {label}; {result}."));
        if let Some(player) = player {
            let notice =
                tr!("The @1 that you left in a slot machine is now in your casino wallet. See /casino.", balance);
            notify_player(context, player, notice)?;
        }
    }
    cabinet.write_metadata(context);
    Ok(cabinet)
}

/// Imports the dug machine in the wielded slot of `inventory`, which `player` has placed as `cabinet`.
pub fn import_item(
    context: &mut CasinoContext,
    cabinet: &Cabinet,
    player: &str,
    mut inventory: InventoryTransaction,
) -> RequestResult {
    let slot = inventory.get_inventory().wield_index;
    let stack = inventory.get_stack(slot);
    let record = convert_record(context, cabinet, &stack.meta);
    let balance = get_importable_balance(context, &stack.meta, &format!("{} placed by {player}", stack.item));
    if balance == Money::ZERO {
        return Ok(context.ledger.add_cabinet(&record)?);
    }
    // The item is consumed even in creative mode, so that its balance is paid once.
    inventory.take_items(slot, 1);
    let items = TransferItems::OriginalMachine { item: stack.item.clone(), balance };
    WalletService::new(context, player).commit_transfer(inventory, |ledger, time, _| {
        ledger.deposit_items(time, player, &items, None)?;
        ledger.add_cabinet(&record)
    })?;
    let (item, pos) = (stack.item, cabinet.site.pos);
    context.host.log(
        LogLevel::Action,
        format!("Imported {balance} from {item}, placed at {pos}, into the wallet of {player}."),
    );
    context.host.send_chat(player, tr!("The @1 that was in this machine is now in your wallet.", balance));
    Ok(())
}

/// Returns zero, and logs the balance, if `import_balances` is off.
fn get_importable_balance(context: &mut CasinoContext, meta: &Metadata, label: &str) -> Money {
    let balance = read_amount(meta, "balance");
    if balance == Money::ZERO {
        return balance;
    }
    if context.settings.get(&keys::IMPORT_BALANCES) {
        context.currency_loader.record_imported_balance();
        return balance;
    }
    context.host.log(
        LogLevel::Warning,
        format!("Not importing {balance} from {label}, because minislots.import_balances is off."),
    );
    Money::ZERO
}

fn convert_record(context: &CasinoContext, cabinet: &Cabinet, meta: &Metadata) -> CabinetRecord {
    let (record, read_count) = (cabinet.create_record(context), |key| read_amount(meta, key).cents() / 100);
    let install_time = meta.get("install_date").and_then(|date| {
        let date = date.split_whitespace().collect::<Vec<_>>().join(" ");
        jiff::tz::Offset::UTC.to_timestamp(jiff::civil::DateTime::strptime("%a %b %d %H:%M:%S %Y", date).ok()?).ok()
    });
    CabinetRecord {
        casino_name: meta.get("casino_name").map(|name| unescape_formspec(name)).filter(|name| !name.is_empty()),
        installed_at: install_time.map_or(record.installed_at, jiff::Timestamp::as_second),
        statistics: CabinetStatistics {
            money_in: read_amount(meta, "money_in"),
            money_out: read_amount(meta, "money_out"),
            spins: read_count("spin_count"),
            hits: 0,
            scatters: read_count("scatter_hits"),
            bonuses: read_count("bonus_hits"),
            wagered: read_amount(meta, "total_bets"),
            paid: read_amount(meta, "total_wins"),
        },
        ..record
    }
}

fn read_amount(meta: &Metadata, key: &str) -> Money {
    meta.get(key).and_then(|number| Money::from_number(number.parse().ok()?)).unwrap_or_default()
}

/// The original mod stored the casino name with formspec escapes.
fn unescape_formspec(text: &str) -> String {
    let mut characters = text.chars();
    std::iter::from_fn(|| characters.next().and_then(|c| if c == '\\' { characters.next() } else { Some(c) })).collect()
}
