//! Cabinets with the real TNT, mesecons, WorldEdit and pipeworks mods.

use anyhow::Result;
use testbed::Server;

use crate::situations::{start_slow_round, start_spin};
use crate::support::*;

fn get_node_name(server: &Server, pos: &str) -> Result<String> {
    Ok(server
        .run_lua(&format!("return core.get_node(vector.new({pos})).name"))?
        .as_str()
        .unwrap_or_default()
        .to_owned())
}

/// Places the mesecons effector `device` at `pos`, facing +z, runs `setup_code` with its `meta`, and activates it.
pub fn power_device(server: &Server, device: &str, pos: &str, setup_code: &str) -> Result<()> {
    server
        .run_lua(&format!(
            "local pos = vector.new({pos})
         core.set_node(pos, {{name = '{device}', param2 = 2}})
         local meta = core.get_meta(pos)
         meta:set_string('owner', 'alice')
         {setup_code}
         core.registered_nodes['{device}'].mesecons.effector.action_on(pos, core.get_node(pos))"
        ))
        .map(drop)
}

#[test]
fn a_machine_that_is_dug_replaced_or_moved_with_its_form_open_pays_once() -> Result<()> {
    let server = configure_server().with_packaged_mod("worldedit").start()?;
    let removals = [
        ("dug", "core.node_dig(pos, core.get_node(pos), core.get_player_by_name('dug'))"),
        ("replaced", "core.set_node(pos, {name = 'minislots:slow'})"),
        ("swapped", "core.swap_node(pos, {name = 'minislots:sure'})"),
        ("moved", "worldedit.move(pos, pos, 'x', 2)"),
    ];
    for (name, code) in removals {
        let player = start_slow_round(&server, name)?;
        server.grant_privileges(name, "slots_admin")?;
        server.run_lua(&format!("local pos = vector.new(0, 1, 2); {code}"))?;
        player.press_button("skip")?;
        player.wait_for_chat("The machine is gone")?;
        ["spin", "cout"].into_iter().try_for_each(|field| player.submit_fields_to("minislots", &[(field, "")]))?;
        assert_eq!(
            (get_wallet_balance(&server, name)?, player.get_inventory().count_items("minislots:voucher")),
            (from_mg(14), 0),
            "{name}"
        );
    }
    assert_consistent(&server)
}

#[test]
fn a_worldedit_copy_made_during_playback_duplicates_no_money() -> Result<()> {
    let server = configure_server().with_packaged_mod("worldedit").start()?;
    let alice = start_slow_round(&server, "alice")?;
    server.run_lua("local pos = vector.new(0, 1, 2); worldedit.copy(pos, pos, 'x', 1)")?;
    let bob = server.join("bob")?;
    bob.right_click([1, 1, 2])?;
    assert_eq!(read_display(&get_open_form(&bob)?, "balance"), Some(from_mg(0)));
    alice.right_click([1, 1, 2])?;
    start_spin(&alice)?;
    assert_eq!(open_ledger(&server)?.run_audit()?.wallets, from_mg(18));
    assert_consistent(&server)
}

#[test]
fn neither_tnt_nor_a_piston_moves_a_cabinet() -> Result<()> {
    let server = configure_server().with_packaged_mod("mesecons").start()?;
    let alice = start_slow_round(&server, "alice")?;
    server.run_lua("core.set_node(vector.new(2, 1, 2), {name = 'default:dirt'})")?;
    ["0, 1, 1", "2, 1, 1"]
        .into_iter()
        .try_for_each(|pos| power_device(&server, "mesecons_pistons:piston_normal_off", pos, ""))?;
    assert_eq!(
        [get_node_name(&server, "0, 1, 2")?, get_node_name(&server, "2, 1, 3")?],
        ["minislots:slow", "default:dirt"]
    );
    server.run_lua("tnt.boom(vector.new(1, 1, 3), {radius = 3, damage_radius = 0})")?;
    assert_eq!([get_node_name(&server, "0, 1, 2")?, get_node_name(&server, "2, 1, 3")?], ["minislots:slow", "air"]);
    alice.right_click(CABINET_POS)?;
    start_spin(&alice)?;
    assert_eq!(get_wallet_balance(&server, "alice")?, from_mg(18));
    assert_consistent(&server)
}

#[test]
fn pipeworks_devices_cannot_dig_place_or_deposit_at_a_cabinet_as_their_owner() -> Result<()> {
    let server = configure_server().with_packaged_mod("mesecons").with_packaged_mod("pipeworks").start()?;
    let alice = start_slow_round(&server, "alice")?;
    server.grant_privileges("alice", "slots_admin, server")?;
    let format_set_stack = |list: &str, stack: &str| format!("meta:get_inventory():set_stack('{list}', 1, '{stack}')");
    let get_first_stack = |pos: &str| {
        server.run_lua(&format!("return core.get_meta(vector.new({pos})):get_inventory():get_stack('main', 1)"))
    };

    server.run_lua(
        "local pos = vector.new(-1, 1, 2)
         core.set_node(pos, {name = 'pipeworks:tube_1'})
         pipeworks.tube_inject_item(pos, pos, vector.new(4, 0, 0), ItemStack('currency:minegeld_50'))",
    )?;
    server.wait_until(
        "for _, entity in pairs(core.luaentities) do
             if entity.name == '__builtin:item' and entity.itemstring == 'currency:minegeld_50' then return true end
         end",
    )?;

    server.run_lua("core.set_node(vector.new(2, 1, 2), {name = 'default:stone'})")?;
    for pos in ["0, 1, 1", "2, 1, 1"] {
        power_device(&server, "pipeworks:nodebreaker_off", pos, &format_set_stack("pick", "default:pick_mese"))?;
    }
    assert_eq!([get_node_name(&server, "0, 1, 2")?, get_node_name(&server, "2, 1, 2")?], ["minislots:slow", "air"]);

    power_device(&server, "pipeworks:deployer_off", "0, 1, 1", &format_set_stack("main", "currency:minegeld_10 5"))?;
    power_device(&server, "pipeworks:deployer_off", "2, 1, 1", &format_set_stack("main", "minislots:sure"))?;
    assert_eq!(
        [get_first_stack("0, 1, 1")?, get_first_stack("2, 1, 1")?],
        ["currency:minegeld_10 5", "minislots:sure"]
    );

    alice.right_click(CABINET_POS)?;
    assert_eq!(
        (read_display(&get_open_form(&alice)?, "balance"), open_ledger(&server)?.run_audit()?.inflow),
        (Some(from_mg(14)), from_mg(10))
    );
    assert_consistent(&server)
}
