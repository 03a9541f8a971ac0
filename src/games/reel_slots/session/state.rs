//! One player at one cabinet, and the main screen at rest.

use std::cmp::Reverse;
use std::rc::Rc;

use super::bet_validator::{BetValidator, WagerRefusal};
use super::catalog::{MachineCatalog, RegisteredMachine};
use super::jackpot_sign::get_pool_balance;
use super::playback::RoundPlayback;
use crate::common::{Money, Text};
use crate::formspec::Form;
use crate::games::reel_slots::mechanics::{Stops, Wager};
use crate::games::reel_slots::view::parts::ButtonState;
use crate::games::reel_slots::view::{BarMode, ConsoleView, ControlStates, ResultStyle, Scene, WinBreakdown};
use crate::host::Effect;
use crate::ledger::Serial;
use crate::placement::cabinet::Cabinet;
use crate::services::forms::FormAnchor;
use crate::services::wallet::CashPoint;
use crate::services::{CasinoContext, RequestResult};
use crate::tr;

/// Each player's line count and line bet, for each machine.
const WAGER_NAMESPACE: &str = "wagers";

/// The screen on which a message is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Screen {
    Main,
    Cash,
    Ticket(Serial),
    Owner,
}

/// What all sessions at one cabinet share.
pub struct CabinetSetup {
    pub cabinet: Rc<Cabinet>,
    pub anchor: FormAnchor,
    pub machine: Rc<RegisteredMachine>,
    pub catalog: Rc<MachineCatalog>,
}

impl CabinetSetup {
    pub fn get_cash_point(&self) -> CashPoint<'_> {
        CashPoint { cabinet_id: Some(&self.cabinet.id), limits: self.machine.get_definition().cash_limits }
    }

    pub fn load_validator(&self, context: &CasinoContext) -> RequestResult<BetValidator<'_>> {
        BetValidator::load(context, &self.machine, &self.cabinet)
    }

    /// Shows in the world whether the cabinet accepts any bet.
    pub fn update_status(&self, context: &mut CasinoContext) -> RequestResult {
        self.cabinet.show_status(context, self.load_validator(context)?.get_status());
        Ok(())
    }
}

pub struct CabinetSession {
    pub player: String,
    pub setup: Rc<CabinetSetup>,
    /// Whether the owner's button is shown. It is cached, because a privilege query costs a sixth of a spin.
    has_owner_access: bool,
    pub wager: Wager,
    /// Until the player has selected or played a wager, a machine with uneven RTPs follows the best affordable one.
    pub has_chosen_wager: bool,
    pub stops: Stops,
    /// What the reels have won at `stops`.
    pub wins: WinBreakdown,
    /// The stake of the round that has won `wins`.
    pub played_stake: Money,
    pub screen: Screen,
    pub playback: Option<RoundPlayback>,
    pub remaining_auto_spins: u32,
    /// Identifies the one timer that is still valid.
    pub timer_token: Option<u64>,
}

impl CabinetSession {
    /// Starts at the player's last wager, or else on all lines at the smallest bet.
    pub fn new(context: &CasinoContext, player: &str, setup: Rc<CabinetSetup>) -> RequestResult<Self> {
        let last_wager: Option<(usize, u64)> =
            context.get_store().get_record(WAGER_NAMESPACE, &get_wager_key(player, &setup))?;
        let get_rank = |wager: &Wager| {
            (Some((wager.line_count, wager.line_bet)) == last_wager, wager.line_count, Reverse(wager.line_bet))
        };
        Ok(Self {
            player: player.to_owned(),
            has_owner_access: setup.cabinet.can_manage(context, player),
            wager: setup
                .machine
                .get_slot_machine()
                .iter_wagers()
                .max_by_key(get_rank)
                .expect("a machine has at least one wager"),
            has_chosen_wager: last_wager.is_some(),
            stops: setup.machine.renderer.get_initial_stops(),
            wins: WinBreakdown::default(),
            played_stake: Money::ZERO,
            screen: Screen::Main,
            playback: None,
            remaining_auto_spins: 0,
            timer_token: None,
            setup,
        })
    }

    pub fn select_wager(&mut self, context: &CasinoContext, line_count: usize, line_bet: u64) -> RequestResult {
        let machine = self.setup.machine.get_slot_machine();
        let wager =
            machine.create_wager(Some(line_count), Some(line_bet)).map_err(|error| Text::from(error.to_string()))?;
        let is_first_choice = !std::mem::replace(&mut self.has_chosen_wager, true);
        if wager != self.wager || is_first_choice {
            (self.wager, self.wins) = (wager, WinBreakdown::default());
            context.get_store().put_record(
                WAGER_NAMESPACE,
                &get_wager_key(&self.player, &self.setup),
                &(line_count, line_bet),
            )?;
        }
        Ok(())
    }

    /// The cash slot exists only while the cash screen is shown.
    pub fn set_screen(&mut self, context: &mut CasinoContext, screen: Screen) {
        if (self.screen == Screen::Cash) != (screen == Screen::Cash) {
            context.host.emit(Effect::SetCashSlot { player: self.player.clone(), is_open: screen == Screen::Cash });
        }
        self.screen = screen;
    }

    pub fn show_form(&self, context: &mut CasinoContext, form: &Form) -> RequestResult {
        context.show_form(&self.player, self.setup.anchor, form);
        Ok(())
    }

    /// Shows the main screen at rest, with the first `drawn_line_count` paylines. This ends auto-spin.
    pub fn show_idle_screen(
        &mut self,
        context: &mut CasinoContext,
        drawn_line_count: usize,
        bar_mode: BarMode,
        message: Option<Text>,
    ) -> RequestResult {
        self.set_screen(context, Screen::Main);
        (self.remaining_auto_spins, self.timer_token) = (0, None);
        let form = self.render_idle_screen(context, drawn_line_count, bar_mode, message)?;
        self.show_form(context, &form)
    }

    pub fn render_idle_screen(
        &mut self,
        context: &CasinoContext,
        drawn_line_count: usize,
        bar_mode: BarMode,
        message: Option<Text>,
    ) -> RequestResult<Form> {
        let (mut console, refusal) = self.create_idle_console(context)?;
        let can_spin = console.controls.as_ref().is_some_and(|controls| controls.can_spin);
        let status = console.message.filter(|_| bar_mode != BarMode::AutoSpinMenu && (can_spin || message.is_none()));
        console.message = Some(Text::join(message.into_iter().chain(status), " ")).filter(|text| !text.is_empty());
        console.bar_mode = bar_mode;
        let scene = self.get_idle_scene(refusal, drawn_line_count, false);
        Ok(self.setup.machine.renderer.render_main_screen(&scene, &console))
    }

    /// The main screen at the end of a round. A win `counts_up` unless the playback has already shown its amount.
    pub fn render_result_screen(&mut self, context: &CasinoContext, counts_up: bool) -> RequestResult<Form> {
        let (mut console, refusal) = self.create_idle_console(context)?;
        console.message = console.message.or_else(|| self.describe_result());
        Ok(self.setup.machine.renderer.render_main_screen(&self.get_idle_scene(refusal, 0, counts_up), &console))
    }

    /// The message for a round that has paid less than its stake.
    pub fn describe_result(&self) -> Option<Text> {
        match self.wins.get_total() {
            Money::ZERO => Some(tr!("No win")),
            win => (win < self.played_stake).then(|| tr!("@1 of your bet came back", win)),
        }
    }

    /// The reels at `self.stops` with their wins or, if there are none, the notice of any `refusal`.
    pub fn get_idle_scene(&self, refusal: Option<WagerRefusal>, drawn_line_count: usize, counts_up: bool) -> Scene<'_> {
        let (stops, amount) = (&self.stops, self.wins.get_total());
        if amount == Money::ZERO {
            return refusal.map_or(Scene::Idle { stops, line_count: drawn_line_count }, WagerRefusal::to_scene);
        }
        let style =
            if amount < self.played_stake { ResultStyle::Static } else { ResultStyle::Total { amount, counts_up } };
        Scene::Result { stops, details: &self.wins.spin, style }
    }

    /// Moves to the nearest accepted wager. Returns the console with its buttons enabled, and why the cabinet accepts no
    /// wager at all, if so.
    pub fn create_idle_console(
        &mut self,
        context: &CasinoContext,
    ) -> RequestResult<(ConsoleView, Option<WagerRefusal>)> {
        let (validator, machine) = (self.setup.load_validator(context)?, self.setup.machine.get_slot_machine());
        let balance = context.get_wallet_balance(&self.player)?;
        let best_wager = self.setup.machine.has_uneven_rtp.then(|| validator.find_best_wager(balance)).flatten();
        self.wager = best_wager.filter(|_| !self.has_chosen_wager).unwrap_or(self.wager);
        let nearest = validator.find_nearest_wager(self.wager);
        let (wager, mut worst_refusal) = (nearest.unwrap_or(self.wager), None);
        let mut get_button_state = |line_count, line_bet| {
            let button_wager = machine.create_wager(Some(line_count), Some(line_bet)).unwrap_or(wager);
            let refusal = validator.check_wager(button_wager).err();
            worst_refusal = worst_refusal.max(refusal);
            refusal.map_or(if button_wager == wager { ButtonState::On } else { ButtonState::Off }, |_| {
                ButtonState::Disabled
            })
        };
        let line_states = machine
            .get_definition()
            .line_buttons
            .iter()
            .map(|count| get_button_state(*count, wager.line_bet))
            .collect();
        let bet_states =
            machine.get_definition().bet_buttons.iter().map(|bet| get_button_state(wager.line_count, *bet)).collect();
        self.wager = wager;
        let mut console = self.create_console(context, balance, self.wins.clone(), BarMode::Idle)?;
        let can_afford = console.balance >= wager.get_stake();
        console.controls = Some(ControlStates { line_states, bet_states, can_spin: nearest.is_ok() && can_afford });
        console.has_owner_access = self.has_owner_access;
        console.message = match nearest {
            Err(refusal) => (self.wins.get_total() > Money::ZERO).then(|| refusal.describe()),
            _ if console.balance <= Money::ZERO => Some(tr!("Click INSERT CASH to play.")),
            _ if !can_afford => Some(tr!("Lower your bet, or insert cash.")),
            _ => worst_refusal.map(WagerRefusal::describe),
        };
        Ok((console, nearest.err()))
    }

    /// The console with its buttons disabled.
    pub fn create_console(
        &self,
        context: &CasinoContext,
        balance: Money,
        wins: WinBreakdown,
        bar_mode: BarMode,
    ) -> RequestResult<ConsoleView> {
        let (machine, stake, pool) =
            (&self.setup.machine, self.wager.get_stake(), self.get_displayed_jackpot(context)?);
        let rtp = machine.has_uneven_rtp.then(|| machine.renderer.get_rtp(self.wager).get_total()).flatten();
        Ok(ConsoleView {
            balance,
            stake,
            rtp,
            wins,
            controls: None,
            has_owner_access: false,
            pool,
            bar_mode,
            message: None,
        })
    }

    /// The jackpot at the largest bet.
    pub fn get_displayed_jackpot(&self, context: &CasinoContext) -> RequestResult<Option<Money>> {
        let (machine, line_count) = (&self.setup.machine, self.wager.line_count);
        Ok(get_pool_balance(context, machine)?.map(|balance| balance.scale(machine.get_pool_scale(line_count))))
    }
}

fn get_wager_key(player: &str, setup: &CabinetSetup) -> String {
    format!("{player} {}", setup.machine.get_definition().name)
}
