//! What the tests share: machines with certain results, and ways to read money from forms, inventories and the ledger.

use anyhow::{Context, Result, ensure};
use minislots::common::Money;
use minislots::ledger::{Account, Ledger};
use testbed::{Form, Player, Pos, Server, ServerBuilder};

/// Two nodes in front of the spawn.
pub const CABINET_POS: Pos = [0, 1, 2];

pub fn from_mg(amount: u64) -> Money {
    Money::from_mg(amount)
}

/// A server that also has the machines of `deterministic_machines.lua`.
pub fn configure_server() -> ServerBuilder {
    Server::builder()
        .with_setting("minislots.allow_player_edge", true)
        .with_lua_mod("deterministic_machines", include_str!("deterministic_machines.lua"))
}

/// Sets down a machine of the server's own.
pub fn place_cabinet(server: &Server, machine: &str, [x, y, z]: Pos) -> Result<()> {
    server.run_lua(&format!("core.set_node(vector.new({x}, {y}, {z}), {{name = 'minislots:{machine}'}})")).map(drop)
}

/// A player who has put `ones` notes of 1 Mg into the machine at [`CABINET_POS`], and has its form open.
pub fn join_at_cabinet(server: &Server, name: &str, ones: u32) -> Result<Player> {
    let player = server.join(name)?;
    server.give_items(name, &format!("currency:minegeld {ones}"))?;
    player.wait_for_inventory(|inventory| inventory.count_items("currency:minegeld") == ones)?;
    player.wield_item("currency:minegeld")?;
    player.right_click(CABINET_POS)?;
    Ok(player)
}

/// Waits until the game is at rest.
pub fn wait_until_idle(player: &Player) -> Result<Form> {
    testbed::poll_until("the game to rest", || Ok(player.get_open_form().filter(|form| form.has_field("history"))))
}

pub fn get_open_form(player: &Player) -> Result<Form> {
    player.get_open_form().context("no form is open")
}

/// The amount on the cabinet's display after a label such as `balance`, `bet` or `win`.
pub fn read_display(form: &Form, label: &str) -> Option<Money> {
    let textures = form.get_textures();
    let after = textures.iter().skip_while(|texture| !texture.ends_with(&format!("_label_{label}.png"))).skip(1);
    let glyphs = after.map_while(|texture| texture.strip_suffix(".png")?.split_once("_glyph_"));
    glyphs
        .filter(|(_, glyph)| *glyph != "comma")
        .map(|(_, glyph)| glyph.strip_prefix("digit_").unwrap_or("."))
        .collect::<String>()
        .parse()
        .ok()
}

pub fn open_ledger(server: &Server) -> Result<Ledger> {
    Ok(Ledger::open_read_only(&server.get_world_directory())?)
}

pub fn get_wallet_balance(server: &Server, player: &str) -> Result<Money> {
    Ok(open_ledger(server)?.get_balance(Account::Wallet(player))?)
}

/// The Minegeld that a player carries.
pub fn count_carried_money(player: &Player) -> Money {
    let worth = |item: &str| match item.strip_prefix("currency:minegeld")? {
        "" => Some(from_mg(1)),
        rest => match rest.strip_prefix("_cent_") {
            Some(cents) => cents.parse().ok().map(Money::from_cents),
            None => rest[1..].parse().ok().map(from_mg),
        },
    };
    player.get_inventory().iter_items().filter_map(|item| Some(worth(&item.name)? * item.count)).sum()
}

/// Fails unless the books balance and the mod has logged no error.
pub fn assert_consistent(server: &Server) -> Result<()> {
    let audit = open_ledger(server)?.run_audit()?;
    ensure!(audit.problems.is_empty(), "the books do not balance: {audit:?}");
    let log = server.read_log();
    // The engine's network threads complain of a player who vanishes.
    let errors: Vec<_> =
        log.lines().filter(|line| line.contains("ERROR") && !line.contains("ERROR[Connection")).collect();
    ensure!(errors.is_empty(), "the log has errors: {errors:#?}");
    server.ensure_running()
}

/// Fills every empty slot of a player's inventory.
pub fn fill_inventory(server: &Server, player: &Player, name: &str) -> Result<()> {
    server.run_lua(&format!(
        "local inventory = core.get_player_by_name('{name}'):get_inventory()
         for slot, stack in ipairs(inventory:get_list('main')) do
             if stack:is_empty() then inventory:set_stack('main', slot, 'minislots:sure 99') end
         end"
    ))?;
    player.wait_for_inventory(|inventory| inventory.lists["main"].iter().all(Option::is_some)).map(drop)
}

/// Puts money from outside into a pool of a stopped server.
pub fn fund_pool(server: &Server, pool: &str, amount: Money) -> Result<()> {
    Ok(Ledger::open(&server.get_world_directory(), 1000)?.move_funds(
        0,
        Account::Outside,
        Account::Pool(pool),
        amount,
        "credit",
        "test",
    )?)
}

/// Stops the server, and returns a copy of its ledger.
pub fn back_up_ledger(server: &mut Server) -> Result<Vec<u8>> {
    server.stop()?;
    let backup = std::fs::read(server.get_world_directory().join(minislots::store::FILE_NAME))?;
    server.restart()?;
    Ok(backup)
}

pub fn restore_ledger(server: &mut Server, backup: &[u8]) -> Result<()> {
    server.stop()?;
    std::fs::write(server.get_world_directory().join(minislots::store::FILE_NAME), backup)?;
    server.restart()
}
