//! Upgrades the world in `tests/fixtures/format_1`, and compares it with what the version that saved it reported.

use std::path::Path;

use anyhow::Result;
use minislots::common::Money;
use minislots::ledger::{Account, Ledger};
use minislots::store::FORMAT_VERSION;
use serde_json::json;
use testbed::{Player, Server, poll_until};

use crate::stations::{assert_reply, get_station_block, wait_for_hologram};
use crate::support::*;

const BACKUP_FILE_NAME: &str = "minislots-backup-format-1.sqlite";

fn start_fixture_server() -> Result<Server> {
    Server::builder().with_world(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/format_1/world")).start()
}

#[track_caller]
fn assert_response_lines(player: &Player, command: &str, expected_lines: &[&str]) {
    assert_reply(player, command, &expected_lines.join("\n"));
}

#[track_caller]
fn assert_form_texts(player: &Player, expected_texts: &[&str]) {
    let actual = get_open_form(player).unwrap().get_texts().join("|");
    for expected in expected_texts {
        assert!(actual.contains(expected), "expected {expected:?} in {actual:?}");
    }
}

fn open_cabinet(player: &Player, x: i16) -> Result<()> {
    player.move_to([x.into(), 0.5, 0.0])?;
    // An empty slot: a right-click with a voucher would deposit it.
    player.select_hotbar_slot(7)?;
    player.right_click([x, 1, 2])
}

/// Waits until the cuboid from `min` to `max`, which are Lua coordinate lists, has `expected_count` of `node_name`.
fn wait_for_node_count(server: &Server, min: &str, max: &str, node_name: &str, expected_count: u32) -> Result<()> {
    let code = format!(
        "local min, max = vector.new({min}), vector.new({max})
         core.load_area(min, max)
         return #core.find_nodes_in_area(min, max, '{node_name}') == {expected_count}"
    );
    server.wait_until(&code).map(drop)
}

#[test]
fn the_upgrade_writes_a_format_1_backup_once() -> Result<()> {
    let mut server = start_fixture_server()?;
    let read_format_version = |ledger: &Ledger| ledger.store.query_value::<i64>("PRAGMA user_version", []);
    assert_eq!(read_format_version(&open_ledger(&server)?)?, FORMAT_VERSION);

    let backup_path = server.get_world_directory().join(BACKUP_FILE_NAME);
    let backup = Ledger::open_read_only(&backup_path)?;
    backup.store.check_integrity()?;
    assert_eq!(read_format_version(&backup)?, 1);
    // These stakes exist only in the fixture's WAL, and recovery closes them after the backup.
    assert_eq!(backup.get_balance(Account::Stakes)?, from_mg(90));
    assert_eq!(backup.get_balance(Account::Wallet("dave"))?, from_mg(250));
    assert_eq!(backup.get_balance(Account::Wallet("erin"))?, from_mg(160));
    drop(backup);

    let backup_bytes = std::fs::read(&backup_path)?;
    server.restart()?;
    assert!(std::fs::read(&backup_path)? == backup_bytes, "the second start changed {BACKUP_FILE_NAME}");
    assert_eq!(get_wallet_balance(&server, "dave")?, Money::from_cents(30_454));
    assert_consistent(&server)
}

#[test]
fn balances_vouchers_and_interrupted_operations_are_preserved() -> Result<()> {
    let server = start_fixture_server()?;
    for (name, expected_balance) in [
        ("alice", "Wallet: 250 Mg. Bet so far: 180 Mg. Won: 161.34 Mg."),
        ("bob", "Wallet: 5,000 Mg. Bet so far: 0 Mg. Won: 0 Mg.\nHouse: 25,009 Mg, owing 0 Mg."),
        ("dave", "Wallet: 304.54 Mg. Bet so far: 50 Mg. Won: 54.54 Mg."),
        ("erin", "Wallet: 200 Mg. Bet so far: 0 Mg. Won: 0 Mg."),
    ] {
        assert_reply(&server.join(name)?, "/casino balance", expected_balance);
    }
    let carol = server.join("carol")?;
    carol.wait_for_chat("cash-outs were made again. Your wallet holds 285 Mg.")?;
    poll_until("carol to carry 215 Mg", || Ok((count_carried_money(&carol) == from_mg(215)).then_some(())))?;

    let admin = server.join("admin")?;
    let expected_audit = [
        "Wallets: 6,039.54 Mg",
        "The server's houses: 4.82 Mg",
        "Players' houses: 25,009 Mg (owing 0 Mg)",
        "Pools: 0.30 Mg",
        "Open vouchers: 1,001.34 Mg",
        "Open stakes: 0 Mg",
        "All deposits and credits, minus all withdrawals: 32,055 Mg",
        "The books balance.",
    ];
    assert_response_lines(&admin, "/casinoadmin audit", &expected_audit);
    assert_reply(&admin, "/minegameadmin housebalance", "holds -8.88 Mg.\nWagered: 150 Mg. Paid out: 158.88 Mg.");
    assert_reply(&admin, "/rouletteadmin housebalance", "holds -23 Mg.\nWagered: 25 Mg. Paid out: 48 Mg.");
    assert_reply(&admin, "/slotsadmin housebalance", "holds 36.70 Mg.\nWagered: 37 Mg. Paid out: 0 Mg.");
    assert_reply(&admin, "/casinoadmin wallet alice", "Voucher 4F35EA31-66A47334-DE1D9A8A-F51F278F for 1,001.34 Mg");

    server.wait_until("return not core.get_player_by_name('alice')")?;
    let alice = server.join("alice")?;
    assert_reply(&alice, "/casino limit", "Your daily loss limit is 500 Mg");
    assert_reply(&alice, "/casino deposit", "Your voucher was worth 1,001.34 Mg.\nWallet: 1,251.34 Mg");
    alice.wait_for_inventory(|inventory| inventory.iter_items().next().is_none())?;
    assert_reply(&admin, "/casinoadmin audit", "Open vouchers: 0 Mg");
    assert_consistent(&server)
}

#[test]
fn history_and_cabinets_are_preserved() -> Result<()> {
    let server = start_fixture_server()?;
    let (admin, alice, bob) = (server.join("admin")?, server.join("alice")?, server.join("bob")?);
    let expected_history = [
        "2027-01-07 00:27 UTC, Roulette: bet 25 Mg, won 48 Mg",
        "2027-01-07 00:27 UTC, Lever Slots: bet 7 Mg, won 0 Mg",
        "2027-01-07 00:27 UTC, Mines: bet 100 Mg, won 104.34 Mg",
        "2027-01-07 00:27 UTC, Golden 7's Deluxe: bet 15 Mg, won 0 Mg",
        "2027-01-07 00:27 UTC, Golden 7's Deluxe: bet 15 Mg, won 0 Mg",
        "2027-01-07 00:27 UTC, Golden 7's: bet 9 Mg, won 0 Mg",
        "2027-01-07 00:27 UTC, Golden 7's: bet 9 Mg, won 9 Mg",
    ];
    assert_response_lines(&alice, "/casino history", &expected_history);
    for expected_row in
        ["1. alice won 104.34 Mg on Mines", "2. dave won 54.54 Mg on Mines", "3. alice won 48 Mg on Roulette"]
    {
        assert_reply(&alice, "/casino top", expected_row);
    }
    let expected_takings = [
        "Golden 7's Deluxe (13,1,2): 2 rounds, bets 30 Mg, wins 0 Mg, takings 30 Mg",
        "Golden 7's (10,1,2): 2 rounds, bets 18 Mg, wins 9 Mg, takings 9 Mg",
    ];
    assert_response_lines(&admin, "/casinoadmin takings", &expected_takings);

    for (x, expected_bet, expected_text) in
        [(10, 9, "The owner allows bets up to 18 Mg."), (13, 15, "Jackpot: 0.30 Mg")]
    {
        open_cabinet(&alice, x)?;
        assert_eq!(read_display(&get_open_form(&alice)?, "balance"), Some(from_mg(250)));
        assert_eq!(read_display(&get_open_form(&alice)?, "bet"), Some(from_mg(expected_bet)));
        assert_form_texts(&alice, &[expected_text]);
        alice.press_button("history")?;
        // The color is the background of a row's reels, which are drawn from the migrated `rounds.detail`.
        assert_eq!(get_open_form(&alice)?.text.matches("#f0ead8ff").count(), 4);
        alice.close_form()?;
    }

    open_cabinet(&bob, 10)?;
    bob.press_button("admin")?;
    assert_form_texts(
        &bob,
        &[
            "Money in|20 Mg|Money out|0 Mg|Bets|18 Mg|Wins|9 Mg|Spins|2|Winning spins|1|Scatter wins|1|Bonus rounds|0",
            "Observed RTP|50.00%|Exact RTP|95.11%|Installed|2027-01-07",
            "Casino name|Bob's Café|Bet limit (empty for none)|18",
            "Funds: 25,009 Mg",
        ],
    );
    open_cabinet(&admin, 13)?;
    admin.press_button("admin")?;
    assert_form_texts(&admin, &["Bets|30 Mg|Wins|0 Mg|Spins|2", "The server takes the bets at this machine"]);
    assert_consistent(&server)
}

#[test]
fn stations_settings_and_saved_terrain_are_preserved() -> Result<()> {
    let server = start_fixture_server()?;
    let admin = server.join("admin")?;
    admin.move_to([0.0, 0.5, 0.0])?;
    for (command, expected_response) in [
        ("/minegameadmin list", "1. At (0,0,0), facing north, 5 x 5. RTP: 96.00%, paying up to 100,000 Mg"),
        ("/rouletteadmin list", "1. At (0,0,-14), facing north, 13 x 13. RTP: red 93.16%, black 93.16%, green 99.41%"),
        ("/slotsadmin list", "1. At (-12,0,0), facing north, 3 x 1. RTP: 95.00%"),
        ("/rouletteadmin set global betting-seconds", "roulette.betting-seconds is 600 for the whole server."),
        ("/slotsadmin set cost-per-spin", "is 100 for the whole server.\nLever Slots station 1 has its own: 7."),
    ] {
        assert_reply(&admin, command, expected_response);
    }
    wait_for_node_count(&server, "-3, 1, 4", "3, 7, 4", "minislots:station_mines_frame", 24)?;
    wait_for_node_count(&server, "-2, 2, 4", "2, 6, 4", "minislots:station_mines_hidden", 25)?;
    admin.move_to([-12.0, 0.5, -3.0])?;
    admin.set_look_direction(0.0, 0.0)?;
    wait_for_hologram(&server, "admin", |text| text.contains("Pull the lever: 7 Mg a spin"))?;

    for command in ["/minegameadmin remove 1", "/rouletteadmin remove 1", "/slotsadmin remove 1"] {
        assert_reply(&admin, command, "station 1 is removed");
    }
    wait_for_node_count(&server, "-20, 0, -26", "20, 0, 10", "default:stone", 41 * 37)?;
    // Above the floor, only the chest, the stair and the two cabinets remain.
    wait_for_node_count(&server, "-20, 1, -26", "20, 14, 10", "air", 41 * 14 * 37 - 4)?;
    assert_eq!(get_station_block(&server, [0, 1, 4])?, "default:chest");
    assert_eq!(get_station_block(&server, [1, 1, 4])?, "stairs:stair_wood");
    let restored_state = server.run_lua(
        "local chest, stair = vector.new(0, 1, 4), vector.new(1, 1, 4)
         local items = core.get_meta(chest):get_inventory():get_list('main')
         return {core.get_node(chest).param2, core.get_node(stair).param2, #items, items[1], items[7]}",
    )?;
    assert_eq!(restored_state, json!([3, 22, 32, "default:mese 10", "default:pick_steel 1 12345"]));
    assert_consistent(&server)
}
