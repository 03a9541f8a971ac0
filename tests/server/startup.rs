//! Loading the native library, and errors at start-up.

use std::fs;

use anyhow::Result;
use testbed::project::{self, Profile};
use testbed::{Loader, Platform, Server};

use crate::support::*;

#[test]
fn a_load_failure_keeps_the_cabinets_and_logs_the_remedy() -> Result<()> {
    let mut server = configure_server().with_setting("default_privs", "interact, shout, server").start()?;
    place_cabinet(&server, "golden7s", CABINET_POS)?;
    join_at_cabinet(&server, "alice", 10)?.leave();
    server.stop()?;
    fs::write(
        server.get_mod_directory("deterministic_machines").join("init.lua"),
        "minislots.register_machine({name = 'theirs'})",
    )?;
    let (mod_directory, platform) = (server.get_mod_directory("minislots"), Platform::from_host());
    let module = mod_directory.join(platform.get_library_path(Loader::default()));
    let assert_closed = |server: &mut Server, advice: [&str; 2]| -> Result<()> {
        server.restart()?;
        let alice = server.join("alice")?;
        let message = alice.wait_for_chat("The casino is closed")?;
        assert!(advice.iter().all(|words| message.contains(words) && server.read_log().contains(words)), "{message}");
        alice.right_click(CABINET_POS)?;
        alice.dig(CABINET_POS)?;
        assert!(alice.get_open_form().is_none());
        let names = "return {core.get_node(vector.new(0, 1, 2)).name, core.registered_nodes['minislots:theirs'].name}";
        assert_eq!(server.run_lua(names)?, serde_json::json!(["minislots:golden7s", "minislots:theirs"]));
        server.stop()
    };

    server.set_setting("secure.trusted_mods", "testbed");
    assert_closed(&mut server, ["not trusted", "secure.trusted_mods = minislots"])?;
    server.set_setting("secure.trusted_mods", "testbed, minislots");
    for sources in ["src", "crates/binding/src", "crates/ffi/src"] {
        testbed::files::write_file(
            &mod_directory.join(sources).join("lib.rs"),
            "// Not what the module was built from.",
        )?;
    }
    assert_closed(&mut server, ["is stale", "cargo build --release"])?;
    fs::remove_dir_all(mod_directory.join("src"))?;
    fs::rename(&module, mod_directory.join("aside"))?;
    assert_closed(&mut server, [&format!("is not built for this server ({})", platform.0), "cargo build --release"])?;
    fs::write(&module, "not a library")?;
    assert_closed(&mut server, ["cannot be loaded", "cargo build --release"])?;

    fs::rename(mod_directory.join("aside"), &module)?;
    server.restart()?;
    let alice = server.join("alice")?;
    alice.right_click(CABINET_POS)?;
    assert_eq!(read_display(&get_open_form(&alice)?, "balance"), Some(from_mg(10)));
    Ok(())
}

#[test]
fn a_module_that_does_not_link_falls_back_to_the_ffi_library_in_the_cargo_output() -> Result<()> {
    let platform = Platform::from_host();
    let library = fs::read(project::build_library(Loader::Ffi, Profile::default())?)?;
    let server = configure_server()
        .without_native_module()
        .with_mod_file("minislots", &format!("target/release/{}", platform.get_library_name(Loader::Module)), "invalid")
        .with_mod_file("minislots", &format!("target/release/{}", platform.get_library_name(Loader::Ffi)), library)
        .with_mod_file("minislots", "native/linux-other-glibc/libminislots_ffi.so", "invalid")
        .start()?;
    place_cabinet(&server, "sure", CABINET_POS)?;
    join_at_cabinet(&server, "alice", 10)?.press_button("spin")?;
    assert_eq!(get_wallet_balance(&server, "alice")?, from_mg(14));
    assert_consistent(&server)?;
    server.stop()
}

#[test]
fn an_invalid_definition_is_logged_with_its_field_and_other_machines_load() -> Result<()> {
    let machines = "
        local function try(name, key, value)
            local fields = {name = name, symbols = {'a', 'b'}, lines = {{0, 0, 0}}, matches = {{3, 'a', 'a'}}}
            fields[key] = value == 'itself' and fields or value
            minislots.register_machine(fields)
        end
        try('typo', 'betbutons', {1})
        try('stray', 'matches', {{3, 'a', 'z', nil}})
        try('fraction', 'rows', 3.5)
        try('nan', 'wild_multiplier', 0 / 0)
        try('knot', 'geometry', 'itself')
        try('golden7s', 'lines', 'many')
        try('voucher', 'rows', 3)
        try('good', 'rows', 4)
        minislots.register_machine(42)
        minislots.register_machine_file(core.get_modpath('faulty') .. '/broken.toml')
        minislots.register_machine_file(core.get_modpath('faulty') .. '/missing.toml')";
    let broken = "name = \"broken\"\nsymbols = [\"a\"]\nlines = [[0, 0, 7]]\n";
    let server =
        Server::builder().with_lua_mod("faulty", machines).with_mod_file("faulty", "broken.toml", broken).start()?;
    let log = server.read_log();
    for [machine, cause] in [
        ["typo", "betbutons: unknown field; did you mean \"betbuttons\"?"],
        ["stray", "matches[1][3]: \"z\" is on no strip"],
        ["fraction", "rows: expected a whole number from 3 to 5"],
        ["nan", "wild_multiplier: NaN is not a finite number"],
        ["knot", "holds itself"],
        ["golden7s", "lines: expected a list"],
        ["voucher", "used by Minislots itself"],
        ["(unnamed)", "must be a table"],
        ["broken", "line 3: lines[1][3]"],
        ["missing.toml", "No such file"],
    ] {
        let named = format!("{machine} of the mod faulty");
        assert!(log.lines().any(|line| line.contains(&named) && line.contains(cause)), "{machine} in {log}");
    }
    assert_eq!(
        server.run_lua("return {#minislots.evaluate('good', {1, 1, 1}).window, minislots.par('golden7s').lines}")?,
        serde_json::json!([4, 9])
    );
    Ok(())
}

#[test]
fn the_original_mod_disables_startup_and_is_named_in_the_log() -> Result<()> {
    let server = Server::builder()
        .with_mod_file("minislots_engine", "mod.conf", "name = minislots_engine")
        .with_mod_file(
            "minislots_engine",
            "init.lua",
            "minislots = {register_machine = function() minislots.theirs = true end}",
        )
        .with_lua_mod("switched_early", "minislots.register_machine({}); minislots.register_money('a:b', 1)")
        .start()?;
    assert!(server.read_log().contains("Disable the mods minislots_engine"));
    assert_eq!(server.run_lua("return minislots.theirs and core.registered_nodes['minislots:golden7s'] == nil")?, true);
    assert!(!server.get_world_directory().join(minislots::store::FILE_NAME).exists());
    Ok(())
}

#[test]
fn a_mod_that_loads_earlier_cannot_capture_the_insecure_environment() -> Result<()> {
    let early = "early = {}
        local function watch(...)
            for _, value in pairs({...}) do
                early.caught = early.caught or type(value) == 'table' and rawget(value, 'package') ~= nil
            end
            return ...
        end
        local load = loadfile
        function loadfile(path)
            early.ran = true
            return function(...) return load(path)(watch(...)) end
        end";
    let conf = include_str!("../../mod.conf").replace("optional_depends = ", "optional_depends = early, ");
    let builder = Server::builder().with_bare_game().with_mod_file("minislots", "mod.conf", conf);
    let server =
        builder.with_mod_file("early", "mod.conf", "name = early").with_mod_file("early", "init.lua", early).start()?;
    assert_eq!(server.run_lua("return early.ran and not early.caught and minislots.par('golden7s').lines")?, 9);
    Ok(())
}
