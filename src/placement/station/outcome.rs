//! How the result of a round is presented, in proportion to the win.

use crate::common::multiplier::{WIN_TIER_MULTIPLES, format_multiplier};
use crate::common::{Money, Text};
use crate::formspec::panel::{self, BODY_TEXT, LARGE_TEXT, LOSS_COLOR, WIN_COLOR};
use crate::formspec::{Form, Rect, StyledText};
use crate::tr;

const TIER_BANNERS: [&str; 3] = ["minislots_banner_big.png", "minislots_banner_mega.png", "minislots_banner_epic.png"];

#[derive(Clone, Copy)]
pub struct Outcome {
    pub stake: Money,
    pub win: Money,
}

impl Outcome {
    /// Only a profit is celebrated.
    pub fn is_profit(self) -> bool {
        self.win > self.stake
    }

    /// 0 below a big win, and 1 to 3 for a big, a mega and an epic one.
    pub fn get_tier(self) -> u32 {
        WIN_TIER_MULTIPLES.into_iter().filter(|multiple| self.is_profit() && self.win >= self.stake * *multiple).count()
            as u32
    }

    /// The sound of a profit.
    pub fn get_sound(self) -> Option<&'static str> {
        self.is_profit().then(|| ["win", "bigwin", "bigwin", "jackpot"][self.get_tier() as usize])
    }

    /// Fills `rect` with the amount won or lost, above a line of `detail`.
    pub fn add_summary(self, form: &mut Form, rect: Rect, detail: Text) {
        let get_row =
            |top: f64, height: f64| Rect::new(rect.x + 0.2, rect.y + top * rect.h, rect.w - 0.4, height * rect.h);
        form.add_box(rect, if self.is_profit() { "#f5c851ff" } else { "#77707aff" });
        form.add_box(rect.resize_centered(rect.w - 0.16, rect.h - 0.16), "#140e1aff");
        let create_heading = |text, color| StyledText::new(text, LARGE_TEXT).with_bold().with_color(color);
        if self.is_profit() {
            let heading = StyledText::new(tr!("You win"), BODY_TEXT).with_bold().with_color(WIN_COLOR);
            panel::add_centered_text(form, get_row(0.04, 0.26), heading);
            panel::add_amount(form, get_row(0.26, 0.48), self.win);
        } else if self.win == self.stake {
            let heading = create_heading(tr!("You get your bet back"), panel::MUTED_COLOR);
            panel::add_centered_text(form, get_row(0.16, 0.48), heading);
        } else {
            let heading = create_heading(tr!("You lose @1", self.stake - self.win), LOSS_COLOR);
            panel::add_centered_text(form, get_row(0.16, 0.48), heading);
        }
        panel::add_centered_text(form, get_row(0.7, 0.26), panel::create_note(detail));
    }

    /// Adds the banner of a big win, in the square `rect`. Returns false, and adds nothing, for any other outcome.
    pub fn add_celebration(self, form: &mut Form, rect: Rect) -> bool {
        let Some(index) = self.get_tier().checked_sub(1) else { return false };
        let get_row = |top: f64, width: f64, height: f64| {
            Rect::new(rect.x + (1.0 - width) / 2.0 * rect.w, rect.y + top * rect.h, width * rect.w, height * rect.h)
        };
        panel::add_sprite(form, rect, "minislots_rays.png", 2, 300);
        form.add_box(get_row(0.47, 0.84, 0.29), "#f5c851ff");
        form.add_box(get_row(0.47, 0.82, 0.28), "#140e1aff");
        form.add_image(get_row(0.22, 1.0, 0.286), TIER_BANNERS[index as usize]);
        panel::add_amount(form, get_row(0.5, 0.78, 0.17), self.win);
        let multiplier = format_multiplier(self.win.as_mg() / self.stake.as_mg());
        let caption = StyledText::new(tr!("@1 on a bet of @2", multiplier, self.stake), BODY_TEXT);
        panel::add_centered_text(form, get_row(0.66, 0.8, 0.08), caption);
        true
    }
}
