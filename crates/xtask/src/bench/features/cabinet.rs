//! Times each screen and button of a cabinet that the player's own house funds.

use anyhow::Result;
use testbed::{Player, Slot};

use super::action_timer::{ActionTimer, PLAYER_NAME};
use super::fixtures::BONUS_ROUNDS;
use crate::bench::harness::MACHINE_POS;

const BANKNOTE_ITEM: &str = "currency:minegeld_10";

pub fn time_cabinet_actions(timer: &ActionTimer) -> Result<()> {
    set_up_cabinet(timer, timer.size.get_machine_name())?;
    timer.time_button("Choose lines", "lines_3")?;
    timer.time_button("Choose lines", timer.size.select("lines_9", "lines_100"))?;
    timer.time_button("Choose a bet", "bet_2")?;
    timer.time_action("A spin's result", finish_round)?;
    for _ in 0..3 {
        timer.time_button("Spin", "spin")?;
        timer.time_action("A spin's result", finish_round)?;
    }
    timer.time_button("Automatic spins", "auto")?;
    timer.time_button("Automatic spins", "auto_10")?;
    timer.time_action("Automatic spins", |player| {
        player.submit_fields(&[("stop", "")]).and_then(|()| finish_round(player))
    })?;
    timer.time_button("Paytable", "help")?;
    timer.time_button("Paylines", "showpaylines")?;
    timer.time_button("Back to the game", "back")?;
    timer.time_button("History", "history")?;
    timer.time_button("Back to the game", "back")?;
    time_transfers(timer)?;
    tear_down_cabinet(timer)
}

pub fn time_bonus_rounds(timer: &ActionTimer) -> Result<()> {
    for ((machine, _), label) in BONUS_ROUNDS.into_iter().zip(["Free spins", "Prize wheel", "Pick a prize"]) {
        set_up_cabinet(timer, machine)?;
        timer.time_action(&format!("{label}, the slowest step"), |player| {
            player.clear_history();
            player.press_button("spin")?;
            loop {
                match player.wait_for_form(|_| true)? {
                    form if form.has_field("spin") => return Ok(()),
                    form if form.has_field("pick_1") => player.press_button("pick_1")?,
                    form if form.contains_text("Bonus complete") => player.submit_fields(&[("skip", "")])?,
                    _ => {}
                }
            }
        })?;
        tear_down_cabinet(timer)?;
    }
    Ok(())
}

fn set_up_cabinet(timer: &ActionTimer, machine: &str) -> Result<()> {
    let item = format!("minislots:{machine}");
    timer.server.run_lua(&format!("core.get_player_by_name('{PLAYER_NAME}'):set_wielded_item('{item}')"))?;
    timer.time_action("Place a cabinet", |player| player.place(MACHINE_POS))?;
    timer.time_action("Open it", |player| player.right_click(MACHINE_POS))?;
    timer.time_button("The owner's screen", "admin")?;
    timer.time_action("Fund the house", |player| player.submit_fields(&[("fund", ""), ("amount", "20,000,000")]))?;
    timer.time_button("Back to the game", "back")
}

fn tear_down_cabinet(timer: &ActionTimer) -> Result<()> {
    timer.time_button("The owner's screen", "admin")?;
    timer.time_action("Name the casino", |player| player.submit_fields(&[("save", ""), ("casino", "Café")]))?;
    timer.time_action("Draw from the house", |player| player.submit_fields(&[("draw", ""), ("amount", "all")]))?;
    timer.time_action("Leave", Player::close_form)?;
    timer.time_action("Dig it", |player| player.dig(MACHINE_POS))
}

fn time_transfers(timer: &ActionTimer) -> Result<()> {
    timer.time_button("Cash out", "cout")?;
    timer.mark_last_as_transfer();
    timer.time_button("Back to the game", "back")?;
    timer.time_button("The cash slot", "cslot")?;
    timer.time_action("Put in a voucher", |player| {
        let (slot, _) =
            player.get_inventory().find_in_main_list("minislots:voucher").expect("the cash-out produced a voucher");
        player.move_items(Slot::from_main_list(slot), Slot::new("current_player", "minislots_cash", 0), 0)
    })?;
    timer.mark_last_as_transfer();
    // Cash out first: a machine rejects notes from a player whose balance is this high.
    timer.run_untimed(|player| player.submit_fields(&[("back", "")]).and_then(|()| player.press_button("cout")))?;
    timer.server.give_items(PLAYER_NAME, &format!("{BANKNOTE_ITEM} {}", timer.size.select(5, 500)))?;
    timer.run_untimed(|player| player.press_button("back").and_then(|()| player.press_button("cslot")))?;
    timer.time_button("Put in all notes", "insert")?;
    timer.mark_last_as_transfer();
    timer.run_untimed(|player| player.press_button("back").and_then(|()| player.press_button("cout")))?;
    timer.time_button("Take notes for a voucher", "notes")?;
    timer.mark_last_as_transfer();
    timer.run_untimed(|player| player.run_command("/casino deposit")).map(drop)
}

/// Skips the remaining playback, if a round is in progress.
fn finish_round(player: &Player) -> Result<()> {
    testbed::poll_until("the round to end", || {
        let has_ended = player.get_open_form().is_some_and(|form| form.has_field("spin"));
        if has_ended { Ok(Some(())) } else { player.submit_fields(&[("skip", "")]).map(|()| None) }
    })
}
