//! The forms around a card game's own screen: the bet and cash controls, the help page and the owner's page.

use super::site::{CardPlay, CardSite, Page, PlayerRole};
use super::theme::{BUTTON_ROW, ButtonStyle, FORM_BOUNDS, MESSAGE_ROW, draw_button};
use crate::common::text::format_percent;
use crate::common::{Money, Text};
use crate::formspec::{Form, Rect, StyledText};
use crate::placement::cabinet::{OWNER_SCREEN_BOUNDS, OwnerView};
use crate::services::{BetRefusal, CasinoContext, RequestResult};
use crate::tr;

/// An invisible button that takes the focus while there is nothing to decide. Otherwise the client focuses the last
/// button, and the space bar would leave the game.
pub const INERT_BUTTON: &str = "inert";

const BAR_ROW: Rect = Rect::new(0.4, 11.08, 17.2, 0.9);
const CHIP_PITCH: f64 = 1.35;

impl<Play: CardPlay> CardSite<Play> {
    pub(super) fn describe_rtp(&self) -> Text {
        self.game.solution.get_value().map_or_else(|| tr!("unknown"), |(odds, _)| format_percent(odds.rtp).into())
    }

    pub(super) fn render_page(&self, context: &mut CasinoContext, play: &Play, player: &str) -> RequestResult<Form> {
        let viewer = &self.viewers[player];
        let bounds = if viewer.page == Page::Owner { OWNER_SCREEN_BOUNDS } else { FORM_BOUNDS };
        let mut form = Form { fills_window: true, ..Form::new(bounds.w, bounds.h) };
        form.add_image(bounds, Play::BACKGROUND_TEXTURE);
        let exit_rect = Rect { x: 15.5, w: 2.1, ..BAR_ROW };
        match viewer.page {
            Page::Main => {
                if self.game.solution.get_value().is_some() {
                    self.draw_main_page(&mut form, context, play, player)?;
                } else {
                    form.add_centered_label(
                        Rect { y: 5.0, ..BUTTON_ROW },
                        StyledText::new_heading(tr!("Shuffling..."), 0.8),
                    );
                }
                draw_button(&mut form, exit_rect, ButtonStyle::Plain, "leave", tr!("Leave"));
                if form.focus.is_none() {
                    form.add_button(Rect::new(0.0, 0.0, 0.05, 0.05), "", INERT_BUTTON, None);
                    form.focus = Some(INERT_BUTTON.to_owned());
                }
            }
            Page::Help => {
                let rtp = tr!(
                    "With the best play, which the hints give, this game returns @1 of the first bet (RTP). Every round is dealt from a fresh shuffle.",
                    self.describe_rtp()
                );
                let text = Text::join(Play::describe_rules(&self.game.rules).into_iter().chain([rtp]), "\n\n");
                form.add_box(Rect::new(0.4, 1.2, 17.2, 9.5), "#00000090");
                form.add_centered_label(
                    Rect { y: 0.2, h: 0.9, ..BAR_ROW },
                    StyledText::new_heading(self.cabinet.title.clone(), 0.7),
                );
                form.add_paragraph(Rect::new(0.7, 1.4, 16.6, 9.1), StyledText::new(text, 0.42));
                draw_button(&mut form, exit_rect, ButtonStyle::Plain, "back", tr!("Back"));
            }
            Page::Owner => {
                self.load_owner_view(context, player)?.draw_screen(
                    &mut form,
                    self.cabinet.title.clone(),
                    &ButtonStyle::Plain.get_texture(),
                );
                draw_button(
                    &mut form,
                    Rect::new(bounds.w - 2.5, 0.2, 2.05, 0.85),
                    ButtonStyle::Plain,
                    "back",
                    tr!("Back"),
                );
            }
        }
        Ok(form)
    }

    fn load_owner_view(&self, context: &CasinoContext, player: &str) -> RequestResult<OwnerView> {
        let (bets, rules) = (&self.game.definition.bets, &self.game.rules);
        let required_funds = [bets[0], bets[bets.len() - 1]].map(|bet| Play::compute_required_funds(rules, bet)).into();
        let totals = self.cabinet.get_record(context)?.statistics;
        let counts = vec![(tr!("Rounds"), totals.spins), (tr!("Paying rounds"), totals.hits)];
        let view = self.cabinet.load_owner_view(context, player, counts, self.describe_rtp(), required_funds)?;
        Ok(OwnerView { message: self.viewers[player].message.clone(), ..view })
    }

    fn draw_main_page(&self, form: &mut Form, context: &mut CasinoContext, play: &Play, player: &str) -> RequestResult {
        let screen = play.draw_screen(form, self, player, context.host.now);
        let balance = context.get_wallet_balance(player)? - screen.unrevealed_win;
        form.add_label(Rect { w: 4.9, ..BAR_ROW }, StyledText::new_heading(tr!("Wallet: @1", balance), 0.5));
        let mut message = screen.message;
        if screen.role == PlayerRole::Betting {
            message = self.draw_bet_row(form, context, player, balance)?.unwrap_or(message);
        }
        if screen.role != PlayerRole::Playing {
            let mut buttons = vec![
                (5.4, 3.0, "cslot", tr!("Insert cash")),
                (8.5, 2.6, "cout", tr!("Cash out")),
                (11.2, 2.0, "help", tr!("Help")),
            ];
            buttons.extend(self.cabinet.can_manage(context, player).then(|| (13.3, 2.1, "admin", tr!("Owner"))));
            for (x, w, name, label) in buttons {
                draw_button(form, Rect { x, w, ..BAR_ROW }, ButtonStyle::Plain, name, label);
            }
        }
        let message = self.viewers[player].message.clone().unwrap_or(message);
        form.add_centered_label(MESSAGE_ROW, StyledText::new(message, 0.52).with_bold());
        Ok(())
    }

    /// Draws a chip for each accepted bet, and the deal button. Returns why no bet is accepted, if so.
    fn draw_bet_row(
        &self,
        form: &mut Form,
        context: &mut CasinoContext,
        player: &str,
        balance: Money,
    ) -> RequestResult<Option<Text>> {
        if let Err(reason) = self.check_rtp(context) {
            return Ok(Some(reason));
        }
        let (house_funds, selected_bet) =
            (self.cabinet.site.funding.get_available_funds(context)?, self.viewers[player].bet);
        for (index, &bet) in self.game.definition.bets.iter().enumerate() {
            let check = self.get_bet_limits(context, bet)?.check_stake(bet, bet, house_funds);
            if index == 0 {
                let is_unfunded = matches!(check, Err(BetRefusal::HouseCannotCover | BetRefusal::HouseInDebt));
                self.cabinet.notify_if_unfunded(context, is_unfunded)?;
                if let Err(refusal) = check {
                    return Ok(Some(if is_unfunded {
                        tr!("The owner has too little money to pay the wins.")
                    } else {
                        refusal.describe()
                    }));
                }
            } else if check.is_err() {
                break;
            }
            let rect = Rect { x: BUTTON_ROW.x + 0.1 + CHIP_PITCH * index as f64, w: BUTTON_ROW.h, ..BUTTON_ROW };
            if bet == selected_bet {
                form.add_image(rect.resize_centered(1.32, 1.32), "minislots_cards_chip_selected.png");
            }
            let label = StyledText::new(bet.to_plain_string(), 0.44).with_bold();
            form.add_button(
                rect,
                format!("minislots_cards_chips.png^[sheet:6x1:{index},0"),
                format!("bet_{}", bet.to_plain_string()),
                Some(label),
            );
        }
        let text = if balance < selected_bet {
            tr!("Insert cash to bet @1", selected_bet)
        } else {
            tr!("Bet: @1", selected_bet)
        };
        form.add_centered_label(Rect { x: 8.5, w: 5.2, ..BUTTON_ROW }, StyledText::new_heading(text, 0.55));
        draw_button(form, Rect { x: 13.8, w: 3.8, ..BUTTON_ROW }, ButtonStyle::Primary, "deal", tr!("Deal"));
        form.focus = Some("deal".to_owned());
        Ok(None)
    }
}
