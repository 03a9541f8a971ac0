//! The main screen: a [`Scene`] above, and the console (display, buttons and standard bar) below.

use super::action::CabinetAction;
use super::display::WinBreakdown;
use super::parts::{ButtonState, Part};
use super::renderer::{BUTTON_HEIGHT, MachineRenderer, TEXT_HEIGHT};
use super::scene::Scene;
use crate::common::money::{Money, group_thousands};
use crate::common::text::Text;
use crate::formspec::{Form, GOLD, Rect, StyledText};
use crate::games::reel_slots::mechanics::Stops;
use crate::tr;

const AUTO_SPIN_COUNTS: [u32; 4] = [10, 25, 50, 100];

#[derive(Clone, Debug)]
pub struct ConsoleView {
    pub balance: Money,
    pub stake: Money,
    /// The RTP to show beside the bet.
    pub rtp: Option<f64>,
    pub wins: WinBreakdown,
    /// `None` during playback of a round, which disables the buttons.
    pub controls: Option<ControlStates>,
    /// Whether this player may open the owner's screen.
    pub has_owner_access: bool,
    pub pool: Option<Money>,
    pub bar_mode: BarMode,
    pub message: Option<Text>,
}

/// The state of each line button and bet button.
#[derive(Clone, Debug)]
pub struct ControlStates {
    pub line_states: Vec<ButtonState>,
    pub bet_states: Vec<ButtonState>,
    pub can_spin: bool,
}

/// Selects the buttons in the standard bar.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BarMode {
    Idle,
    AutoSpinMenu,
    Skip,
    /// Holds the number of remaining auto-spins.
    AutoSpin(u32),
}

impl MachineRenderer {
    pub fn render_main_screen(&self, scene: &Scene, console: &ConsoleView) -> Form {
        let geometry = self.get_geometry();
        let (width, height) = (geometry.upper_section.w, geometry.get_bar_rect().get_bottom());
        let mut form = Form { fills_window: true, ..Form::new(width, height) };
        self.draw_scene(&mut form, scene);
        self.draw_part(&mut form, geometry.lower_section, &Part::OverlayLower);
        self.draw_display(&mut form, [console.balance, console.stake], console.rtp, &console.wins);
        if console.controls.is_none() && self.theme.has_part(&Part::ButtonsDisabled) {
            self.draw_part(&mut form, geometry.lower_section, &Part::ButtonsDisabled);
        } else {
            self.draw_wager_buttons(&mut form, console.controls.as_ref());
            self.draw_main_buttons(&mut form, console);
        }
        if scene.has_reels() || console.controls.is_some() {
            self.draw_upper_buttons(&mut form, console);
        }
        self.draw_bar(&mut form, console);
        form
    }

    /// The idle main screen at the smallest bet on all paylines, with a balance of 100 total bets.
    pub fn render_preview(&self, stops: &Stops) -> Form {
        let machine = self.get_machine();
        let mut wager =
            self.game.iter_wagers().next().expect("a machine has at least one line button and one bet button");
        (wager.line_count, wager.line_bet) =
            (machine.line_buttons.iter().copied().fold(0, usize::max), machine.get_min_bet());
        let get_state = |is_selected| if is_selected { ButtonState::On } else { ButtonState::Off };
        let controls = ControlStates {
            line_states: machine
                .line_buttons
                .iter()
                .map(|line_count| get_state(*line_count == wager.line_count))
                .collect(),
            bet_states: machine.bet_buttons.iter().map(|bet| get_state(*bet == wager.line_bet)).collect(),
            can_spin: true,
        };
        let console = ConsoleView {
            balance: wager.get_stake() * 100,
            stake: wager.get_stake(),
            rtp: None,
            wins: WinBreakdown::default(),
            controls: Some(controls),
            has_owner_access: false,
            pool: machine.progressive.as_ref().map(|_| Money::ZERO),
            bar_mode: BarMode::Idle,
            message: None,
        };
        self.render_main_screen(&Scene::Idle { stops, line_count: 0 }, &console)
    }

    fn draw_wager_buttons(&self, form: &mut Form, controls: Option<&ControlStates>) {
        let (machine, geometry) = (self.get_machine(), self.get_geometry());
        for (index, &line_count) in machine.line_buttons.iter().enumerate() {
            let state = controls.map_or(ButtonState::Disabled, |controls| controls.line_states[index]);
            self.draw_wager_button(
                form,
                geometry.get_line_button_rect(index),
                (Part::ButtonLines(state, line_count), state),
                CabinetAction::SelectLines(line_count),
                || tr!("@1 L", line_count),
            );
        }
        for (index, &bet) in machine.bet_buttons.iter().enumerate() {
            let state = controls.map_or(ButtonState::Disabled, |controls| controls.bet_states[index]);
            self.draw_wager_button(
                form,
                geometry.get_bet_button_rect(index),
                (Part::ButtonBet(state, bet), state),
                CabinetAction::SelectBet(bet),
                || tr!("×@1", group_thousands(&bet.to_string())),
            );
        }
    }

    fn draw_wager_button(
        &self,
        form: &mut Form,
        rect: Rect,
        (part, state): (Part, ButtonState),
        action: CabinetAction,
        create_label: impl Fn() -> Text,
    ) {
        let label = (!self.theme.has_part(&part)).then(|| StyledText::new(create_label(), rect.h * 0.5).with_bold());
        let texture = self.theme.get_texture(&if label.is_some() { Part::ButtonBlank(state) } else { part });
        if state == ButtonState::Disabled {
            form.add_image(rect, texture);
            if let Some(label) = label {
                form.add_centered_label(rect, label.with_color("#888"));
            }
        } else {
            form.add_button(rect, texture, action, label);
        }
    }

    /// Draws a button, or a static image if `action` is `None`.
    fn draw_optional_button(&self, form: &mut Form, rect: Rect, part: Part, action: Option<CabinetAction>) {
        match action {
            Some(action) => self.draw_button(form, rect, &part, action),
            None => self.draw_part(form, rect, &part),
        }
    }

    fn draw_main_buttons(&self, form: &mut Form, console: &ConsoleView) {
        let can_spin = console.controls.as_ref().is_some_and(|controls| controls.can_spin);
        let spin_part = if can_spin { Part::ButtonSpin } else { Part::ButtonSpinDisabled };
        self.draw_optional_button(
            form,
            self.get_geometry().spin_button,
            spin_part,
            can_spin.then_some(CabinetAction::Spin),
        );
        let (part, action) = match (&console.controls, console.balance > Money::ZERO) {
            (None, _) => (Part::ButtonCashOutDisabled, None),
            (Some(_), true) => (Part::ButtonCashOut, Some(CabinetAction::CashOut)),
            (Some(_), false) => (Part::ButtonQuit, Some(CabinetAction::Quit)),
        };
        self.draw_optional_button(form, self.get_geometry().get_cash_out_rect(), part, action);
        form.focus = can_spin.then(|| CabinetAction::Spin.to_string());
    }

    fn draw_upper_buttons(&self, form: &mut Form, console: &ConsoleView) {
        let (geometry, is_idle) = (self.get_geometry(), console.controls.is_some());
        self.draw_optional_button(
            form,
            geometry.help_button,
            Part::ButtonHelp,
            is_idle.then_some(CabinetAction::OpenHelp),
        );
        self.draw_optional_button(
            form,
            geometry.cash_slot,
            Part::CashSlot,
            is_idle.then_some(CabinetAction::InsertAll),
        );
        if console.has_owner_access {
            self.draw_optional_button(
                form,
                geometry.get_admin_button_rect(),
                Part::ButtonAdmin,
                is_idle.then_some(CabinetAction::OpenOwnerScreen),
            );
        }
    }

    fn draw_bar(&self, form: &mut Form, console: &ConsoleView) {
        let bar = self.get_geometry().get_bar_rect();
        self.draw_part(form, bar, &Part::Bar);
        let can_spin = console.controls.as_ref().is_some_and(|controls| controls.can_spin);
        let buttons = match console.bar_mode {
            BarMode::Idle => {
                let auto_spin_button = can_spin.then(|| (tr!("Auto"), CabinetAction::OpenAutoSpinMenu, 1.5));
                let other_buttons = [
                    (tr!("History"), CabinetAction::OpenHistory, 1.9),
                    (tr!("Wallet"), CabinetAction::OpenCashScreen, 1.8),
                ];
                auto_spin_button.into_iter().chain(other_buttons).collect()
            }
            BarMode::AutoSpinMenu => {
                let count_buttons = AUTO_SPIN_COUNTS
                    .map(|spin_count| (Text::from(spin_count), CabinetAction::StartAutoSpin(spin_count), 1.3));
                count_buttons.into_iter().chain([(tr!("Cancel"), CabinetAction::Back, 2.2)]).collect()
            }
            BarMode::Skip => vec![(tr!("Skip"), CabinetAction::Skip, 2.4)],
            BarMode::AutoSpin(remaining_spins) => {
                vec![(tr!("Stop (@1)", remaining_spins), CabinetAction::StopAutoSpin, 2.4)]
            }
        };
        let mut x = 0.1;
        for (label, action, width) in buttons {
            self.draw_text_button(form, Rect { x, ..bar.resize_centered(width, BUTTON_HEIGHT) }, label, action);
            x += width + 0.1;
        }
        let text_area = Rect { x: x + 0.1, w: (bar.w - x - 0.3).max(1.0), ..bar };
        let message = console.message.clone().map(|message| StyledText::new(message, TEXT_HEIGHT));
        let message_width = message.as_ref().map_or(0.0, |message| message.estimate_max_width() + 0.3);
        if let Some(pool) = console.pool {
            let label = StyledText::new(tr!("Jackpot: @1", pool), TEXT_HEIGHT).with_color(GOLD);
            let width = label.estimate_max_width().min(text_area.w);
            // A message takes precedence where both do not fit.
            if message_width + width <= text_area.w {
                form.add_label(Rect { x: text_area.get_right() - width, w: width, ..text_area }, label);
            }
        }
        if let Some(message) = message {
            form.add_label(text_area, message);
        }
    }
}
