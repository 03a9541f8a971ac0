//! Items never pass between the map and the ledger, and a repair never replaces what a player has placed.

use anyhow::Result;
use testbed::Server;

use crate::stations::*;
use crate::support::*;

const PLACE_FULL_CHEST: &str = "core.set_node(vector.new(0, 1, 4), {name = 'default:chest'})
    core.get_meta(vector.new(0, 1, 4)):get_inventory():add_item('main', 'default:mese 10')";

/// The mese in the chest at [`FRAME`].
fn count_mese(server: &Server) -> Result<u64> {
    let count = "return core.get_meta(vector.new(0, 1, 4)):get_inventory():get_stack('main', 1):get_count()";
    Ok(server.run_lua(count)?.as_u64().unwrap())
}

fn remove_mines(server: &Server) -> Result<()> {
    server.run_lua("core.registered_chatcommands.minegameadmin.func('alice', 'remove 1')")?;
    wait_for_block(server, TILE, "air")
}

#[test]
fn a_station_is_neither_built_nor_grown_over_a_non_empty_inventory() -> Result<()> {
    let server = configure_fast_stations().start()?;
    let alice = join_as_admin(&server, "alice")?;
    server.run_lua(PLACE_FULL_CHEST)?;
    assert_reply(&alice, "/minegameadmin create", "The container at (0,1,4) is not empty");
    alice.run_command("/minegameadmin set global board.wall-distance 6")?;
    assert_reply(&alice, "/minegameadmin create", "is built");
    assert_reply(&alice, "/minegameadmin set board.wall-distance 4", "The container at (0,1,4) is not empty");
    assert_eq!(count_mese(&server)?, 10);
    assert_consistent(&server)
}

#[test]
fn a_chest_that_is_placed_where_a_station_was_cleared_survives_lights_restart_regen_and_removal() -> Result<()> {
    let mut server = configure_fast_stations().with_packaged_mod("worldedit").start()?;
    let alice = join_as_admin(&server, "alice")?;
    alice.run_command("/minegameadmin create")?;
    server.run_lua(&format!("worldedit.set(vector.new(-4, 1, 4), vector.new(4, 9, 4), 'air') {PLACE_FULL_CHEST}"))?;
    alice.run_command("/minegameadmin casinoframe minislots:station_lamp_on 9")?;
    server.restart()?;
    server.join("alice")?.run_command("/minegameadmin regen")?;
    wait_for_block(&server, TILE, "mines_hidden")?;
    assert_eq!(count_mese(&server)?, 10);
    remove_mines(&server)?;
    assert_eq!(count_mese(&server)?, 10);
    assert_consistent(&server)
}

#[test]
fn a_node_that_was_dug_after_a_removal_is_not_restored_by_an_older_ledger() -> Result<()> {
    let mut server = configure_fast_stations().start()?;
    server.run_lua("core.set_node(vector.new(0, 1, 4), {name = 'default:diamondblock'})")?;
    join_as_admin(&server, "alice")?.run_command("/minegameadmin create")?;
    let backup = back_up_ledger(&mut server)?;
    remove_mines(&server)?;
    wait_for_block(&server, FRAME, "default:diamondblock")?;
    server.run_lua("core.remove_node(vector.new(0, 1, 4))")?;
    restore_ledger(&mut server, &backup)?;
    let _alice = server.join("alice")?;
    wait_for_block(&server, TILE, "mines_hidden")?;
    remove_mines(&server)?;
    assert_eq!(get_station_block(&server, FRAME)?, "air");
    assert_consistent(&server)
}

#[test]
fn a_full_chest_that_format_1_stored_is_restored_once() -> Result<()> {
    let mut server = configure_fast_stations().start()?;
    join_as_admin(&server, "alice")?.run_command("/minegameadmin create")?;
    let snapshot = server.run_lua(
        "local meta = {fields = {}, inventory = {main = {'default:mese 10'}}}
         return 'default:chest 0 0 ' .. core.encode_base64(core.serialize({meta = meta, widths = {main = 0}}))",
    )?;
    server.stop()?;
    rusqlite::Connection::open(server.get_world_directory().join(minislots::store::FILE_NAME))?.execute(
        r#"UPDATE store SET value = replace(value, json_extract(?1, '$[0]'), json_extract(?1, '$[1]')) WHERE shelf = 'station_ground'"#,
        [serde_json::json!([r#"{"x":0,"y":1,"z":4},"#, format!(r#"{{"x":0,"y":1,"z":4}},{snapshot}],[{{"x":0,"y":30,"z":4}},"#)]).to_string()],
    )?;
    server.restart()?;
    let backup = back_up_ledger(&mut server)?;
    remove_mines(&server)?;
    wait_for_block(&server, FRAME, "default:chest")?;
    assert_eq!(count_mese(&server)?, 10);

    // A second station in the same position makes the map look as it did at the backup.
    server.run_lua(
        "core.remove_node(vector.new(0, 1, 4)) assert(minislots.build_station('mines', vector.zero(), 'north'))",
    )?;
    wait_until_built(&server)?;
    restore_ledger(&mut server, &backup)?;
    remove_mines(&server)?;
    assert_eq!((get_station_block(&server, FRAME)?.as_str(), count_mese(&server)?), ("air", 0));
    assert_consistent(&server)
}
