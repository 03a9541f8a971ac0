//! The paytable and paylines screens: background, title, scrolling content and footer.

use super::jackpot::JackpotOffer;
use super::layout::{CARD_AREA, CARD_COLOR, CUSTOM_AREA};
use crate::common::money::Money;
use crate::common::text::{Text, format_percent};
use crate::formspec::{Form, Rect, StyledText};
use crate::games::reel_slots::definition::{Geometry, HelpContent};
use crate::games::reel_slots::mechanics::Wager;
use crate::games::reel_slots::view::action::CabinetAction;
use crate::games::reel_slots::view::parts::Part;
use crate::games::reel_slots::view::renderer::{BUTTON_HEIGHT, MachineRenderer, TEXT_HEIGHT};
use crate::tr;

impl MachineRenderer {
    /// If `jackpot` is `None`, the screen describes a pool that no other machine shares.
    pub fn render_paytable(&self, wager: Wager, jackpot: Option<JackpotOffer>) -> Form {
        let background = Part::PaytableBackground;
        let title = tr!("Paytable at a line bet of @1", Money::from_mg(wager.line_bet));
        let render_cards = || {
            let mut content = Form::new(CARD_AREA.w, 0.0);
            self.add_payout_cards(&mut content, wager);
            self.add_rule_cards(&mut content, wager, jackpot);
            content
        };
        let mut form = self.render_help(&self.get_machine().paytable_help, &background, title, render_cards, |rows| {
            self.render_custom_paytable(rows)
        });
        self.draw_help_footer(&mut form, wager, &Part::ButtonShowPaylines, CabinetAction::ShowPaylines);
        form
    }

    pub fn render_paylines(&self, wager: Wager) -> Form {
        let (background, render_cards) = (Part::PaylineBackground, || self.render_payline_cards(wager));
        let mut form =
            self.render_help(&self.get_machine().paylines_help, &background, tr!("Paylines"), render_cards, |rows| {
                self.render_custom_paylines(rows)
            });
        self.draw_help_footer(&mut form, wager, &Part::ButtonShowPaytable, CabinetAction::ShowPaytable);
        form
    }

    fn render_help<Row>(
        &self,
        help: &HelpContent<Row>,
        background: &Part,
        title: Text,
        render_cards: impl Fn() -> Form,
        render_custom: impl Fn(&[Row]) -> Form,
    ) -> Form {
        let mut form = self.create_page(Geometry::HELP_SCREEN, background);
        let close_button = form.elements.pop();
        match help {
            HelpContent::Unset if self.theme.has_part(background) => {}
            HelpContent::Unset | HelpContent::Auto => {
                form.add_centered_label(Rect::new(1.0, 0.25, 11.75, 0.8), StyledText::new_heading(title, 0.65));
                form.add_scroll_container(CARD_AREA, render_cards());
            }
            HelpContent::Rows(rows) => form.add_scroll_container(CUSTOM_AREA, render_custom(rows)),
        }
        // A scroll container intercepts clicks on earlier elements, so the close button is added after it.
        form.elements.extend(close_button);
        form
    }

    fn draw_help_footer(&self, form: &mut Form, wager: Wager, part: &Part, action: CabinetAction) {
        let rtp = self.get_rtp(wager).get_total().map_or_else(|| tr!("unknown"), |rtp| format_percent(rtp).into());
        // Backgrounds made for the original mod have a notice in the left corner.
        let rtp_area = Rect::new(5.4, 12.0, 4.6, 0.55);
        form.add_box(rtp_area, CARD_COLOR);
        form.add_centered_label(rtp_area, StyledText::new(tr!("Exact RTP: @1", rtp), TEXT_HEIGHT));
        self.draw_button(form, Rect::new(10.1, 11.8, 3.2, BUTTON_HEIGHT), part, action);
    }
}
