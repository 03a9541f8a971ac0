//! The two traits of every game.

use crate::common::Text;
use crate::services::commands::CommandSpec;
use crate::services::forms::FormClick;
use crate::services::{CasinoContext, RequestResult};
use crate::settings::{SettingSection, Settings};

/// The fixed rules. `CabinetGame` and `StationGame` add the constructor of an instance for their placement.
pub trait Game {
    /// The name in the ledger and in `register_on_round` callbacks.
    fn get_name(&self) -> &str;

    fn get_title(&self) -> Text;

    fn get_settings(&self) -> Option<&'static SettingSection> {
        None
    }

    /// The chat command with which the game is played.
    fn get_player_command(&self) -> Option<CommandSpec> {
        None
    }

    /// False while another thread computes the odds that `find_setting_conflicts` needs. The first call starts it.
    fn poll_odds_ready(&self) -> bool {
        true
    }

    /// What `settings` make unplayable, for the log and for the admin who changes them.
    fn find_setting_conflicts(&self, _settings: &Settings) -> Vec<Text> {
        Vec::new()
    }
}

/// One cabinet or station. It shows its own forms through the context.
pub trait GameInstance {
    fn handle_action(&mut self, context: &mut CasinoContext, player: &str, action: PlayerAction) -> RequestResult;

    fn handle_timer(&mut self, context: &mut CasinoContext, timer: GameTimer) -> RequestResult;

    /// The player's form has closed, or is about to be replaced.
    fn end_session(&mut self, _context: &mut CasinoContext, _player: &str) {}

    /// Ends all rounds at once, so that no player loses by it.
    fn close(&mut self, context: &mut CasinoContext) -> RequestResult;

    /// The exact RTP, for players.
    fn describe_rtp(&self) -> Text;
}

#[derive(Clone, Copy)]
pub enum PlayerAction<'a> {
    RightClick(Part),
    Punch(Part),
    FormClick(&'a FormClick),
    /// The arguments of the game's player command.
    Command(&'a [&'a str]),
    /// The contents of a cabinet's cash slot have changed.
    CashSlotChanged,
}

#[derive(Clone, Copy)]
pub enum GameTimer<'a> {
    /// The periodic update of a station that has a player nearby or a round in progress.
    Update,
    /// A `Timer::Session` that the instance has started.
    Session { player: &'a str, token: u64 },
}

/// The function of one node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// What starts a round: a cabinet, a pad or a lever.
    Control,
    /// Indexed clockwise from the top left.
    Frame(usize),
    /// Indexed row by row from the top left.
    Cell(usize),
    /// A light that the game indexes and drives.
    Indicator(usize),
}
