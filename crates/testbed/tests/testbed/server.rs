use std::path::Path;

use anyhow::Result;
use serde_json::json;
use testbed::Server;

use crate::configure_kiosk_server;

const SET_MARKER_LUA: &str = "core.set_node(vector.new(40, 1, -30), {name = 'kiosk:kiosk'})";
const GET_MARKER_LUA: &str = "return core.get_node(vector.new(40, 1, -30)).name";

#[test]
fn lua_returns_values_and_errors() -> Result<()> {
    let server = configure_kiosk_server().with_setting("answer", 42).start()?;
    let value = server
        .run_lua(r#"return {n = 2^40, x = 0.5, s = 'Café "\n', none = {}, list = {true, ItemStack('a:b 2')}}"#)?;
    assert_eq!(value, json!({"n": 1u64 << 40, "x": 0.5, "s": "Café \"\n", "none": [], "list": [true, "a:b 2"]}));
    assert_eq!(server.run_lua("return")?, json!(null));
    assert!(server.run_lua("error('no luck')").unwrap_err().to_string().contains("no luck"));
    assert!(server.run_lua("return (").is_err());
    assert_eq!(server.run_lua("return core.settings:get('answer')")?, "42");
    assert_eq!(server.run_lua("return core.get_node(vector.new(47, 0, -32)).name")?, "testbed:floor");
    server.run_lua("core.after(0.2, function() kiosk.late = 7 end)")?;
    assert_eq!(server.wait_until("return kiosk.late")?, 7);
    Ok(())
}

#[test]
fn clean_stop_saves_world_and_kill_does_not() -> Result<()> {
    let mut server = configure_kiosk_server().with_setting("server_map_save_interval", 1000).start()?;
    server.restart()?;
    server.run_lua(SET_MARKER_LUA)?;
    server.kill();
    server.restart()?;
    assert_eq!(server.run_lua(GET_MARKER_LUA)?, "air");
    server.run_lua(SET_MARKER_LUA)?;
    server.stop()?;
    assert_eq!(
        configure_kiosk_server().with_world(server.get_world_directory()).start()?.run_lua(GET_MARKER_LUA)?,
        "kiosk:kiosk"
    );
    Ok(())
}

#[test]
fn crash_error_includes_server_log() -> Result<()> {
    let error =
        configure_kiosk_server().with_lua_mod("broken", "error('bad start')").start().err().expect("the mod is broken");
    assert!(format!("{error:#}").contains("bad start"), "{error:#}");

    let server = configure_kiosk_server().start()?;
    let alice = server.join("alice")?;
    server.run_lua("core.after(0, error, 'bad step')")?;
    for error in [alice.wait_for_form(|_| true).unwrap_err(), server.wait_until("return false").unwrap_err()] {
        assert!(error.to_string().contains("bad step"), "{error}");
    }
    Ok(())
}

#[test]
fn drop_kills_process_and_removes_world() -> Result<()> {
    let server = configure_kiosk_server().start()?;
    let (process_id, world) = (server.get_process_id(), server.get_world_directory());
    drop(server);
    assert!(!Path::new(&format!("/proc/{process_id}")).exists() && !world.exists());
    Ok(())
}

#[test]
fn default_game_loads_currency_and_packaged_mods() -> Result<()> {
    let mods = ["mesecons", "pipeworks", "worldedit", "protector"];
    let server = mods.iter().fold(Server::builder().without_minislots(), |server, name| server.with_packaged_mod(name));
    let server = server.start()?;
    for name in mods.iter().chain(&["default", "currency"]) {
        assert_eq!(server.run_lua(&format!("return core.get_modpath('{name}') ~= nil"))?, true, "{name}");
    }
    let alice = server.join("alice")?;
    server.give_items("alice", "currency:minegeld_5 3")?;
    alice.wait_for_inventory(|inventory| inventory.count_items("currency:minegeld_5") == 3)?;
    assert!(alice.get_media_names().contains(&"default_stone.png".to_owned()));
    Ok(())
}

#[test]
fn minislots_is_trusted_and_has_native_module_by_default() -> Result<()> {
    let init_lua = "rawset(_G, 'trusted', core.request_insecure_environment() ~= nil)";
    let builder = Server::builder().with_bare_game().with_mod_file("minislots", "init.lua", init_lua);
    for (builder, expected) in [(builder.clone(), true), (builder.without_native_module().without_mod_trust(), false)] {
        let server = builder.start()?;
        assert_eq!(server.run_lua("return trusted")?, expected);
        assert_eq!(server.get_mod_directory("minislots").join("native").exists(), expected);
    }
    Ok(())
}
