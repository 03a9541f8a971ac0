//! An untrusted mod cannot reach a canary file outside the mod sandbox through Minislots.

use std::fs;

use anyhow::Result;
use tempfile::TempDir;
use testbed::Server;

const SECRET: &str = "canary_secret";

/// Starts a server in which the untrusted `code` runs before Minislots loads. `OUTSIDE` in it is a directory outside
/// the sandbox, which holds the file `canary`.
fn start_after_untrusted_mod(code: &str, later_code: &str) -> Result<(Server, TempDir)> {
    let outside = TempDir::new()?;
    fs::write(outside.path().join("canary"), format!("{SECRET} = 1"))?;
    let prefix = format!("local OUTSIDE = {:?}\n", outside.path());
    let conf = include_str!("../../mod.conf").replace("optional_depends = ", "optional_depends = untrusted, ");
    let builder = Server::builder()
        .with_bare_game()
        .with_setting("secure.trusted_mods", "testbed, minislots, later")
        .with_mod_file("minislots", "mod.conf", conf)
        .with_lua_mod("later", &(prefix.clone() + later_code));
    let builder = builder.with_mod_file("untrusted", "mod.conf", "name = untrusted");
    let builder = builder.with_mod_file("untrusted", "lua/loader.lua", "stolen = select(2, ...) ~= nil");
    Ok((builder.with_mod_file("untrusted", "init.lua", prefix + code).start()?, outside))
}

#[test]
fn a_debug_hook_captures_no_function_that_opens_files() -> Result<()> {
    let code = "captured = {}
        function try_captured()
            for func in pairs(captured) do
                local ok, file = pcall(func, OUTSIDE .. '/canary')
                if ok and (io.type(file) or type(file) == 'function') then return true end
            end
            return false
        end
        if debug.sethook then
            debug.sethook(function()
                local callee, caller = debug.getinfo(2, 'fS'), debug.getinfo(3, 'S')
                if callee.what == 'C' and caller and caller.source:find('minislots/[a-z/]*loader.lua') then
                    captured[callee.func] = true
                end
            end, 'c')
        end";
    let (server, _outside) = start_after_untrusted_mod(code, "if debug.sethook then debug.sethook() end")?;
    assert_eq!(server.run_lua("return try_captured()")?, false);
    assert_eq!(server.run_lua("return minislots.par('golden7s').lines")?, 9);
    Ok(())
}

#[test]
fn a_replaced_io_open_does_not_make_an_error_quote_an_outside_file() -> Result<()> {
    let later_code = "local open = io.open
        io.open = function() return open(core.get_modpath('later') .. '/mod.conf') end
        registration_error = select(2, minislots.register_machine_file(OUTSIDE .. '/canary'))
        io.open = open";
    let (server, _outside) = start_after_untrusted_mod("", later_code)?;
    let error = server.run_lua("return registration_error")?;
    assert!(!error.as_str().unwrap().contains(SECRET) && !server.read_log().contains(SECRET), "{error}");
    Ok(())
}

#[test]
fn a_replaced_get_worldpath_does_not_make_the_ledger_write_outside() -> Result<()> {
    // Only the first call is deceived, so that the rest of the mod can load.
    let code = "local get_worldpath = core.get_worldpath
        function core.get_worldpath()
            if core.get_current_modname() ~= 'minislots' then return get_worldpath() end
            core.get_worldpath = get_worldpath
            return OUTSIDE
        end";
    let (server, outside) = start_after_untrusted_mod(code, "")?;
    assert!(server.join("alice")?.run_command("/casino")?.contains("outside the mod sandbox"));
    assert_eq!(fs::read_dir(outside.path())?.count(), 1);
    Ok(())
}

#[test]
fn a_replaced_string_function_does_not_redirect_the_loader() -> Result<()> {
    let code = "local match, own_path = string.match, core.get_modpath('untrusted')
        function string.match(text, ...)
            if text:find('minislots/init.lua', 1, true) then return own_path end
            return match(text, ...)
        end";
    let (server, _outside) = start_after_untrusted_mod(code, "")?;
    assert_eq!(server.run_lua("return not rawget(_G, 'stolen') and minislots.par('golden7s').lines")?, 9);
    Ok(())
}

#[test]
fn neither_a_debug_hook_nor_a_finalizer_captures_an_ffi_function() -> Result<()> {
    let code = "captured = {}
        local function capture_stack()
            for level = 2, 12 do
                local frame = debug.getinfo(level, 'f')
                if frame and frame.func then captured[frame.func] = true end
            end
        end
        local file = io.open(core.get_worldpath() .. '/world.mt')
        local file_metatable = getmetatable(file)
        file:close()
        if file_metatable then file_metatable.__gc = capture_stack end
        function capture_calls(run)
            if debug.sethook then debug.sethook(capture_stack, 'c') end
            for _ = 1, 20 do
                io.open(core.get_worldpath() .. '/world.mt'):close()
                run()
            end
            if debug.sethook then debug.sethook() end
        end
        if debug.sethook then debug.sethook(capture_stack, 'c') end";
    let later_code = "if debug.sethook then debug.sethook() end
        local ffi = core.request_insecure_environment().require('ffi')
        function list_leaks()
            local leaks = {}
            for name, func in pairs(ffi) do
                leaks[#leaks + 1] = captured[func] and name or nil
            end
            return leaks
        end";
    let (server, _outside) = start_after_untrusted_mod(code, later_code)?;
    let leaks = server.run_lua("capture_calls(function() minislots.formspec('golden7s') end) return list_leaks()")?;
    assert_eq!(leaks, serde_json::json!([]));
    assert_eq!(server.run_lua("return rawget(_G, 'ffi') == nil and rawget(package, 'loaded') == nil")?, true);
    Ok(())
}
