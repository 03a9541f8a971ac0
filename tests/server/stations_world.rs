//! What stations do to the map, and what other mods can do to them.

use anyhow::Result;
use serde_json::Value;
use testbed::{Server, poll_until};

use crate::stations::*;
use crate::support::*;

/// An empty chest, a rotated stair, a running timer and binary metadata, within every station's footprint.
const PLACE_TERRAIN_NODES: &str = "
    for _, pos in ipairs({vector.new(0, 0, 0), vector.new(1, 0, 3), vector.new(1, 2, 3), vector.new(1, 2, 4)}) do
        core.set_node(pos, {name = 'default:chest', param2 = 3})
        core.get_meta(pos):get_inventory():set_width('main', 8)
        core.get_meta(pos):set_string('bytes', '\\255\\0]\"\\n')
        core.get_node_timer(pos):start(9999)
        core.set_node(vector.offset(pos, -2, 0, 0), {name = 'stairs:stair_wood', param2 = 22})
    end";

/// A hash of every node around the origin, with its metadata, inventory and timer.
fn snapshot_nodes(server: &Server) -> Result<Value> {
    server.run_lua(
        "local all = {}
         for x = -11, 11 do for y = 0, 12 do for z = -11, 11 do
             local pos = vector.new(x, y, z)
             local node, meta = core.get_node(pos), core.get_meta(pos)
             all[#all + 1] = node.name == 'air' and '' or table.concat({
                 node.name, node.param2, core.encode_base64(meta:get_string('bytes')), meta:get_string('infotext'),
                 meta:get_inventory():get_stack('main', 7):to_string(), core.get_node_timer(pos):get_timeout(),
                 meta:get_inventory():get_width('main'),
             }, ' ')
         end end end
         return core.sha1(table.concat(all, ','))",
    )
}

fn wait_for_snapshot(server: &Server, predicate: impl Fn(&Value) -> bool) -> Result<Value> {
    poll_until("the map to change", || Ok(Some(snapshot_nodes(server)?).filter(&predicate)))
}

#[test]
fn resizing_and_removing_a_station_restore_the_world_exactly() -> Result<()> {
    let mut server = configure_fast_stations().start()?;
    join_as_admin(&server, "alice")?.leave();
    server.run_lua(PLACE_TERRAIN_NODES)?;
    let before = snapshot_nodes(&server)?;
    for (game, changes) in [
        ("minegame", ["board.grid-size 9", "board.frame-one-higher false", "board.wall-distance 3"]),
        ("roulette", ["board-size 19", "board-size 3", "board-size 8"]),
        ("slots", ["lever-placement right_middle", "lever-placement middle", "lever-placement reset"]),
    ] {
        let alice = server.join("alice")?;
        assert_reply(&alice, &format!("/{game}admin create"), "is built");
        wait_until_built(&server)?;
        let mut last = snapshot_nodes(&server)?;
        assert_ne!(last, before);
        for change in changes {
            alice.run_command(&format!("/{game}admin set {change}"))?;
            wait_until_built(&server)?;
            last = wait_for_snapshot(&server, |snapshot| *snapshot != last)?;
        }
        server.restart()?;
        let alice = server.join("alice")?;
        assert_reply(&alice, &format!("/{game}admin remove"), "is removed");
        wait_for_snapshot(&server, |snapshot| *snapshot == before)?;
        assert_eq!(
            server.run_lua("return #core.get_objects_inside_radius(vector.zero(), 20)")?,
            1,
            "something dropped"
        );
    }
    assert_consistent(&server)
}

#[test]
fn a_removal_that_is_lost_in_a_crash_is_repeated() -> Result<()> {
    let mut server = configure_fast_stations().with_setting("server_map_save_interval", 1000).start()?;
    server.run_lua(PLACE_TERRAIN_NODES)?;
    let before = snapshot_nodes(&server)?;
    join_as_admin(&server, "alice")?.run_command("/rouletteadmin create")?;
    wait_until_built(&server)?;
    server.restart()?;
    assert_reply(&server.join("alice")?, "/rouletteadmin remove 1", "is removed");
    server.kill();
    server.restart()?;
    wait_for_snapshot(&server, |snapshot| *snapshot == before)?;
    assert_consistent(&server)
}

/// The number of station nodes in the footprint of the largest Roulette board, 43 x 43 with its frame.
fn count_built_nodes(server: &Server) -> Result<u64> {
    let count = server.run_lua(
        "local min_pos, max_pos = vector.new(-21, 0, -21), vector.new(21, 0, 21)
         core.load_area(min_pos, max_pos)
         return #core.find_nodes_in_area(min_pos, max_pos, 'group:minislots_station')",
    )?;
    Ok(count.as_u64().unwrap_or_default())
}

/// Halts the server in the first step after which the station's `node_count` satisfies `is_partial`. It is either stopped
/// or, once the engine has saved that half-changed map, killed.
fn stop_during_construction(server: &mut Server, command: &str, is_partial: &str, kill: bool) -> Result<()> {
    let alice = server.join("alice")?;
    server.run_lua(&format!(
        "local min_pos, max_pos = vector.new(-21, 0, -21), vector.new(21, 0, 21)
         core.register_globalstep(function()
             local node_count = #core.find_nodes_in_area(min_pos, max_pos, 'group:minislots_station')
             if halted and {kill} then
                 core.log('action', 'construction halted')
                 while true do end
             elseif {is_partial} then
                 halted = true
                 if not {kill} then
                     core.log('action', 'construction halted')
                     core.request_shutdown()
                 end
             end
         end)"
    ))?;
    alice.set_nonblocking(true);
    alice.send_chat(command)?;
    poll_until("the halt", || Ok(server.read_log().contains("construction halted").then_some(())))?;
    if kill {
        server.kill();
    }
    poll_until("the server to end", || Ok(server.ensure_running().err().map(drop)))?;
    server.restart()
}

#[test]
fn terrain_is_restored_after_a_stop_or_kill_during_construction_or_removal() -> Result<()> {
    for kill in [false, true] {
        for (command, is_partial) in [("create", "node_count > 1000"), ("remove 1", "node_count < 1000")] {
            let server = configure_fast_stations()
                .with_setting("minislots.roulette.board-size", 41)
                .with_setting("server_map_save_interval", 0.001);
            let mut server = server.start()?;
            let alice = join_as_admin(&server, "alice")?;
            server.run_lua(PLACE_TERRAIN_NODES)?;
            let before = snapshot_nodes(&server)?;
            if command != "create" {
                alice.run_command("/rouletteadmin create")?;
                wait_until_built(&server)?;
            }
            alice.leave();
            stop_during_construction(&mut server, &format!("/rouletteadmin {command}"), is_partial, kill)?;
            if command == "create" {
                // The batch that the map lost is repaired once a player is in range.
                let alice = server.join("alice")?;
                poll_until("construction to resume", || Ok((count_built_nodes(&server)? == 43 * 43).then_some(())))?;
                assert_reply(&alice, "/rouletteadmin remove 1", "is removed");
            }
            poll_until("the removal", || Ok((count_built_nodes(&server)? == 0).then_some(())))?;
            assert_eq!(snapshot_nodes(&server)?, before, "{command}, killed: {kill}");
            assert_consistent(&server)?;
        }
    }
    Ok(())
}

#[test]
fn a_chest_filled_during_construction_is_kept_and_a_footprint_can_be_reused_immediately() -> Result<()> {
    let server = configure_fast_stations().with_setting("minislots.roulette.board-size", 41).start()?;
    join_as_admin(&server, "alice")?;
    let chest = "core.get_meta(vector.new(0, 0, -9)):get_inventory()";
    server.run_lua(&format!(
        "core.set_node(vector.new(0, 0, -9), {{name = 'default:chest'}})
         assert(minislots.build_station('roulette', vector.zero(), 'north'))
         {chest}:add_item('main', 'default:mese 10')"
    ))?;
    poll_until("the rollback", || {
        Ok((server.read_log().contains("(0,0,-9) is not empty") && count_built_nodes(&server)? == 0).then_some(()))
    })?;
    assert_eq!(server.run_lua(&format!("return {chest}:remove_item('main', 'default:mese 99'):get_count()"))?, 10);
    server.run_lua("assert(minislots.build_station('roulette', vector.zero(), 'north'))")?;
    wait_until_built(&server)?;
    let remove = "core.registered_chatcommands.rouletteadmin.func('alice', 'remove 1')";
    server.run_lua(&format!("{remove} assert(minislots.build_station('mines', vector.new(0, 0, -9), 'north'))"))?;
    poll_until("the removal of all but the pad", || Ok((count_built_nodes(&server)? == 1).then_some(())))?;
    server.run_lua("core.registered_chatcommands.minegameadmin.func('alice', 'remove 1')")?;
    wait_for_block(&server, [0, 0, -9], "default:chest")?;
    assert_consistent(&server)
}

#[test]
fn construction_and_resizing_are_rolled_back_at_one_protected_node() -> Result<()> {
    let server = configure_fast_stations().with_setting("minislots.roulette.board-size", 41).start()?;
    let alice = join_as_admin(&server, "alice")?;
    server.run_lua(PLACE_TERRAIN_NODES)?;
    let before = snapshot_nodes(&server)?;
    server.run_lua("function core.is_protected(pos) return pos.x == 1 and pos.z == -19 end")?;
    alice.run_command("/rouletteadmin create")?;
    alice.wait_for_chat(
        "Roulette station 1 could not be completed, and is removed. The land at (1,0,-19) is protected.",
    )?;
    poll_until("the removal", || Ok((count_built_nodes(&server)? == 0).then_some(())))?;
    assert_eq!(snapshot_nodes(&server)?, before);

    for command in ["set global board-size 5", "create", "set board-size 41"] {
        alice.run_command(&format!("/rouletteadmin {command}"))?;
    }
    alice.wait_for_chat("Roulette station 1 could not be resized. The land at (1,0,-19) is protected.")?;
    poll_until("the small board", || Ok((count_built_nodes(&server)? == 7 * 7).then_some(())))?;
    assert_reply(&alice, "/rouletteadmin list", "5 x 5");
    alice.run_command("/rouletteadmin remove")?;
    wait_for_snapshot(&server, |snapshot| *snapshot == before)?;
    assert_consistent(&server)
}

#[test]
fn terrain_stored_in_format_1_is_restored() -> Result<()> {
    let mut server = configure_fast_stations().start()?;
    server.run_lua("core.bulk_set_node({vector.zero(), vector.new(9, 1, 9)}, {name = 'minislots:station_pad'})")?;
    server.stop()?;
    rusqlite::Connection::open(server.get_world_directory().join(minislots::store::FILE_NAME))?.execute_batch(
        r#"INSERT INTO store VALUES
           ('stations', 'roulette 1', '{"number":1,"site":{"origin":{"x":0,"y":0,"z":0},"facing":"north"},
            "shape":{"roulette":{"size":3}},"builder":"","overrides":{"roulette.board-size":"3"},"sign":null}'),
           ('station_ground', 'roulette 1', '[[{"x":0,"y":0,"z":0},"default:mese 0 0 "]]'),
           ('station_ground', 'released', '[[{"x":9,"y":1,"z":9},"default:brick 0 0 "]]')"#,
    )?;
    server.restart()?;
    let alice = join_as_admin(&server, "alice")?;
    wait_for_block(&server, [9, 1, 9], "default:brick")?;
    assert_reply(&alice, "/rouletteadmin list", "1. At (0,0,0), facing north, 3 x 3");
    assert_reply(&alice, "/rouletteadmin remove 1", "is removed");
    wait_for_block(&server, [0, 0, 0], "default:mese")?;
    assert_consistent(&server)
}

#[test]
fn an_unregistered_node_does_not_prevent_restoring_the_others() -> Result<()> {
    let mut server = configure_fast_stations().with_lua_mod("gone", "core.register_node('gone:marble', {})").start()?;
    server.run_lua(PLACE_TERRAIN_NODES)?;
    let before = snapshot_nodes(&server)?;
    server.run_lua("core.set_node(vector.new(0, 1, 4), {name = 'gone:marble'})")?;
    join_as_admin(&server, "alice")?.run_command("/minegameadmin create")?;
    std::fs::remove_dir_all(server.get_mod_directory("gone"))?;
    server.restart()?;
    server.join("alice")?.run_command("/minegameadmin remove")?;
    wait_for_snapshot(&server, |snapshot| *snapshot == before)?;
    assert!(server.read_log().contains("gone:marble cannot be put back at (0,1,4)"));
    assert_consistent(&server)
}

#[test]
fn private_metadata_is_not_sent_to_clients_when_it_is_restored() -> Result<()> {
    let server = configure_fast_stations().start()?;
    // 50 KB of incompressible data.
    server.run_lua(
        "local meta, parts = core.get_meta(vector.zero()), {}
         for n = 1, 2500 do parts[n] = core.sha1(tostring(n), true) end
         meta:set_string('secret', table.concat(parts))
         meta:mark_as_private('secret')",
    )?;
    let alice = join_as_admin(&server, "alice")?;
    alice.run_command("/minegameadmin create")?;
    alice.wait_for_block([0, 0, 0])?;
    alice.clear_history();
    alice.reset_byte_count();
    alice.run_command("/minegameadmin remove")?;
    alice.wait_for_block([0, 0, 0])?;
    assert!(alice.get_bytes_received() < 50_000, "{}", alice.get_bytes_received());
    assert_eq!(server.run_lua("return #core.get_meta(vector.zero()):get_string('secret')")?, 50_000);
    assert_consistent(&server)
}

#[test]
fn a_station_is_refused_over_protected_land_and_over_another() -> Result<()> {
    let server = configure_fast_stations().with_packaged_mod("protector").start()?;
    let alice = join_as_admin(&server, "alice")?;
    server.run_lua(
        "core.set_node(vector.new(14, 1, 0), {name = 'protector:protect'})
         core.get_meta(vector.new(14, 1, 0)):set_string('owner', 'bob')",
    )?;
    assert_reply(&alice, "/rouletteadmin create", "is built");
    assert_reply(&alice, "/minegameadmin create", "Roulette station 1 is in the way, at (0,0,0)");
    assert_reply(&alice, "/rouletteadmin set board-size 21", "is protected");
    assert_reply(&alice, "/rouletteadmin set global board-size 21", "nothing is changed");
    assert_reply(&alice, "/rouletteadmin set board-size", "is 13 for");
    alice.move_to([14.0, 0.5, -8.0])?;
    assert_reply(&alice, "/minegameadmin create", "cannot be built here. The land at");
    assert_eq!(get_station_block(&server, [14, 0, -8])?, "testbed:floor");
    assert_consistent(&server)
}

#[test]
fn a_station_is_built_in_an_ungenerated_area_and_works_after_it_is_unloaded() -> Result<()> {
    let server = configure_fast_stations().with_setting("server_unload_unused_data_timeout", 1).start()?;
    let alice = join_as_admin(&server, "alice")?;
    server.run_lua("minislots.build_station('mines', vector.new(2047, 0, 2046), 'north')")?;
    assert_reply(&alice, "/minegameadmin list", "(2047,0,2046)");
    wait_until_built(&server)?;
    server.wait_until("return core.get_node_or_nil(vector.new(2047, 2, 2050)) == nil")?;
    alice.move_to([2047.0, 0.5, 2046.0])?;
    assert_reply(&alice, "/minegame 1 1", "The game is on");
    assert_eq!(get_station_block(&server, [2049, 2, 2050])?, "mines_hidden");
    alice.move_to([0.0, 0.5, 0.0])?;
    assert_reply(&alice, "/minegameadmin remove 1", "is removed");
    wait_for_block(&server, [2047, 0, 2046], "testbed:floor")?;
    wait_for_block(&server, [2049, 2, 2050], "air")?;
    assert_consistent(&server)
}

#[test]
fn station_blocks_cannot_be_dug_blown_up_pushed_burnt_or_used_by_a_fake_player() -> Result<()> {
    let server = configure_fast_stations()
        .with_packaged_mod("mesecons")
        .with_packaged_mod("pipeworks")
        .with_setting("enable_tnt", true)
        .start()?;
    let alice = join_as_admin(&server, "alice")?;
    for command in ["create", "setframe default:diamondblock", "sethidden default:wood"] {
        alice.run_command(&format!("/minegameadmin {command}"))?;
    }
    alice.run_command("/minegame 1 10")?;
    server.give_items("alice", "default:pick_diamond")?;
    alice.dig(FRAME)?;
    let outcome = server.run_lua(
        "local frame, tile = vector.new(0, 1, 4), vector.new(0, 2, 4)
         local fake_player = pipeworks.create_fake_player({name = 'alice', position = vector.new(0, 2, 3)})
         local definition = core.registered_nodes[core.get_node(tile).name]
         definition.on_punch(tile, core.get_node(tile), fake_player)
         definition.on_rightclick(tile, core.get_node(tile), fake_player, ItemStack())
         core.node_dig(frame, core.get_node(frame), fake_player)
         core.dig_node(frame)
         local pushed = mesecon.mvps_push(frame, vector.new(0, 0, 1), 10, 'alice')
         core.get_player_by_name('alice'):set_armor_groups({immortal = 1})
         core.set_node(vector.new(0, 2, 5), {name = 'default:wood'})
         tnt.boom(vector.new(1, 2, 5), {radius = 3})
         return {pushed or false, core.get_item_group(core.get_node(tile).name, 'flammable'), #core.get_node_drops(definition.name, '')}",
    )?;
    assert_eq!(outcome, serde_json::json!([false, 0, 0]));
    assert_ne!(get_station_block(&server, [0, 2, 5])?, "default:wood");
    assert_eq!(
        [get_station_block(&server, FRAME)?, get_station_block(&server, TILE)?],
        ["as_default__diamondblock", "as_default__wood"]
    );
    assert_eq!(alice.get_inventory().iter_items().count(), 1);
    assert_consistent(&server)
}

#[test]
fn a_worldedit_copy_is_inert_and_deleted_blocks_are_repaired() -> Result<()> {
    let server = configure_fast_stations().with_packaged_mod("worldedit").start()?;
    let (alice, bob) = (join_as_admin(&server, "alice")?, server.join("bob")?);
    alice.run_command("/slotsadmin create")?;
    server.run_lua(
        "local min_pos, max_pos = vector.new(-2, 1, 2), vector.new(2, 5, 3)
         worldedit.copy(min_pos, max_pos, 'z', 5)
         worldedit.set(min_pos, max_pos, 'air')",
    )?;
    bob.punch([2, 3, 7])?;
    bob.wait_for_chat("not part of a station")?;
    alice.punch([2, 3, 7])?;
    assert_eq!(
        (get_station_block(&server, [2, 3, 7])?.as_str(), get_wallet_balance(&server, "alice")?),
        ("air", from_mg(1000))
    );
    assert_reply(&alice, "/slotsadmin regen all", "rebuilt: 1");
    wait_for_block(&server, LEVER, "lever_0")?;
    assert_consistent(&server)
}

#[test]
fn an_unregistered_block_falls_back_to_the_default_in_a_bare_game() -> Result<()> {
    let server = configure_fast_stations()
        .with_bare_game()
        .with_setting("minislots.minegame.board.frame-block", "gone:marble")
        .start()?;
    join_as_admin(&server, "alice")?.run_command("/minegameadmin create")?;
    assert_eq!(get_station_block(&server, FRAME)?, "mines_frame");
    assert!(server.read_log().contains("There is no block \"gone:marble\""));
    assert_consistent(&server)
}
