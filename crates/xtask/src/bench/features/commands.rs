//! Times the casino's chat commands and its Lua API.

use anyhow::{Context, Result, ensure};

use super::action_timer::{ActionTimer, PLAYER_NAME};

pub fn time_chat_commands(timer: &ActionTimer) -> Result<()> {
    let time_line = |line: &str, expected: &str| timer.time_command(line, line, expected);
    timer.time_action("`/casino`", |player| player.run_command("/casino"))?;
    time_line("/casino balance", "Wallet")?;
    time_line("/casino history", "You")?;
    time_line("/casino top", timer.size.select("Nobody has won", "Top wins"))?;
    time_line("/casino limit 500", "500")?;
    let cashout_line = format!("/casino cashout notes {}", timer.size.select(5, 1_234_567));
    for (label, line, expected) in [
        ("/casino cashout notes", cashout_line.as_str(), "notes"),
        ("/casino deposit", "/casino deposit", "Wallet"),
        ("/casino cashout", "/casino cashout", "voucher"),
    ] {
        timer.time_command(label, line, expected)?;
        timer.mark_last_as_transfer();
    }
    let wallet = time_line("/casinoadmin wallet player", "Voucher")?;
    let serial = wallet
        .split("Voucher ")
        .nth(1)
        .and_then(|rest| rest.split(" for").next())
        .context("the wallet listing has no voucher serial")?;
    timer.time_command("/casinoadmin voucher", &format!("/casinoadmin voucher {serial}"), "not yet redeemed")?;
    timer.time_command("/casinoadmin cancel", &format!("/casinoadmin cancel {serial}"), "cancelled")?;
    time_line("/casinoadmin credit player 5", "holds")?;
    time_line("/casinoadmin debit player 5", "holds")?;
    time_line("/casinoadmin takings", "Takings")?;
    time_line("/casinoadmin audit", "The books balance")?;
    timer.time_action("`/casinoadmin backup`", |player| {
        player.send_chat("/casinoadmin backup").and_then(|()| player.wait_for_chat("The backup is in"))
    })?;
    time_line("/minegamesjoin set 10", "10")?;
    timer.time_action("A player joins and leaves", |_| timer.server.join("visitor").map(drop))?;
    timer
        .server
        .run_lua(&format!("core.get_player_by_name('{PLAYER_NAME}'):get_inventory():set_list('main', {{}})"))
        .map(drop)
}

pub fn time_lua_api(timer: &ActionTimer) -> Result<()> {
    let (machine, stops) = (timer.size.get_machine_name(), timer.size.get_stops());
    for (name, arguments) in [
        ("evaluate", format!("'{machine}', {{{stops}}}")),
        ("par", format!("'{machine}'")),
        ("formspec", format!("'{machine}', {{stops = {{{stops}}}}}")),
        ("register_money", "'default:gold_ingot', 25".to_owned()),
        ("register_on_round", "function() end".to_owned()),
        ("build_station", format!("'slots', vector.new(-20, 0, 0), 'north', {}", timer.size.select("3, 1", "8, 2"))),
    ] {
        let call = format!("bench.instrument(minislots.{name})({arguments})");
        timer.time_action(&format!("`minislots.{name}`"), |_| timer.server.run_lua(&call))?;
    }
    timer.server.grant_privileges(PLAYER_NAME, "slots_admin")?;
    let response = timer.run_untimed(|player| player.run_command("/slotsadmin remove 1"))?;
    ensure!(response.contains("removed"), "build_station built nothing: {response}");
    Ok(())
}
