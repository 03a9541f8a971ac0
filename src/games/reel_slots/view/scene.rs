//! The content of the upper section: the reels, a notice, a celebration, a bonus round or a ticket.

use std::f64::consts::PI;

use itertools::iproduct;

use super::action::CabinetAction;
use super::anticipation::Anticipation;
use super::parts::Part;
use super::renderer::MachineRenderer;
use super::result::ResultStyle;
use super::win_tier::WinTier;
use super::{mesh, words};
use crate::common::money::{Money, group_thousands};
use crate::common::text::Text;
use crate::formspec::{CombinedTexture, Element, Form, Rect, StyledText, Texture};
use crate::games::reel_slots::definition::{BonusKind, SymbolId};
use crate::games::reel_slots::mechanics::{SpinDetails, Stops};
use crate::tr;

const NOTICE_COUNT_SECONDS: f64 = 1.2;
const TICKET_TEXT_COLOR: &str = "#241a10";
/// All titles share one font size: each font uses 8 MiB in an old client, and over twice that above 42 pixels.
const TITLE_HEIGHT: f64 = 1.1;
pub(super) const SUBTITLE_HEIGHT: f64 = 0.6;

#[derive(Clone, Debug)]
pub struct TicketView {
    pub casino_name: String,
    pub amount: Money,
    /// Unix seconds.
    pub timestamp: i64,
    pub serial: String,
}

#[derive(Clone, Debug)]
pub enum Scene<'a> {
    /// Stopped reels, with the first `line_count` paylines drawn to show which are active.
    Idle {
        stops: &'a Stops,
        line_count: usize,
    },
    Spinning {
        from: &'a Stops,
        to: &'a Stops,
        speed: f64,
        anticipation: Anticipation,
    },
    /// Stopped reels, with the wins of `details` marked.
    Result {
        stops: &'a Stops,
        details: &'a SpinDetails,
        style: ResultStyle,
    },
    /// A count-up to `amount` under the banner of `tier`. A click on it skips it.
    Celebration {
        tier: WinTier,
        amount: Money,
        caption: Text,
    },
    /// `title` above `detail`, optionally with three copies of `symbol` above and `amount` below.
    Notice {
        symbol: Option<SymbolId>,
        title: Text,
        detail: Text,
        amount: Option<Money>,
    },
    Wheel {
        prize_index: usize,
        is_spinning: bool,
    },
    /// Each element of `prizes` is `None` while closed. Once open, it holds the amount in Mg and whether the player won
    /// it (`false`: revealed after the last pick).
    Pick {
        prizes: &'a [Option<(u64, bool)>],
        remaining_picks: usize,
    },
    Ticket(&'a TicketView),
}

impl Scene<'_> {
    pub(super) fn has_reels(&self) -> bool {
        matches!(self, Self::Idle { .. } | Self::Spinning { .. } | Self::Result { .. })
    }
}

impl MachineRenderer {
    pub(super) fn draw_scene(&self, form: &mut Form, scene: &Scene) {
        let upper = self.get_geometry().upper_section;
        if !scene.has_reels() {
            form.add_image(upper, self.get_background(&Part::StageBackground));
        }
        match *scene {
            Scene::Idle { stops, line_count } => {
                self.draw_reels(form, false, |form| self.draw_stopped_symbols(form, stops, &[]));
                (1..=line_count).for_each(|line_number| self.draw_payline_on_reels(form, line_number, stops.len() - 1));
            }
            Scene::Spinning { from, to, speed, anticipation } => {
                self.draw_reels(form, false, |form| self.draw_spinning_symbols(form, [from, to], anticipation, speed));
                self.draw_anticipation_frames(form, anticipation, speed);
            }
            Scene::Result { stops, details, style } => self.draw_result(form, stops, details, style),
            Scene::Celebration { tier, amount, ref caption } => self.draw_celebration(form, tier, amount, caption),
            Scene::Notice { symbol, ref title, ref detail, amount } => {
                let get_row = |y_fraction: f64, height: f64| Rect {
                    y: upper.h * y_fraction - height / 2.0,
                    ..upper.resize_centered(upper.w - 1.5, height)
                };
                let title_y_fraction = if symbol.is_some() { 0.52 } else { 0.42 };
                for (symbol, (x_offset, size)) in iproduct!(symbol, [(-0.25, 0.2), (0.25, 0.2), (0.0, 0.28)]) {
                    form.add_image(
                        get_row(0.25, upper.h * size).to_square().translate_by(upper.h * x_offset, 0.0),
                        self.theme.get_icon(symbol),
                    );
                }
                form.add_centered_label(
                    get_row(title_y_fraction, 1.6),
                    StyledText::new_heading(title.clone(), TITLE_HEIGHT),
                );
                form.add_centered_label(
                    get_row(title_y_fraction + 0.12, 0.8),
                    StyledText::new(detail.clone(), SUBTITLE_HEIGHT),
                );
                if let Some(amount) = amount {
                    self.draw_counter(form, get_row(0.8, upper.h * 0.16), amount, Some(NOTICE_COUNT_SECONDS));
                }
            }
            Scene::Wheel { prize_index, is_spinning } => self.draw_wheel(form, prize_index, is_spinning),
            Scene::Pick { prizes, remaining_picks } => self.draw_pick_round(form, prizes, remaining_picks),
            Scene::Ticket(ticket) => self.draw_ticket(form, ticket),
        }
    }

    /// Draws a bonus round's `title` and `detail`, and returns the area below them.
    fn draw_bonus_title(&self, form: &mut Form, title: Text, detail: Text) -> Rect {
        let upper = self.get_geometry().upper_section;
        form.add_centered_label(Rect::new(0.5, 0.2, upper.w - 1.0, 1.1), StyledText::new_heading(title, TITLE_HEIGHT));
        form.add_centered_label(Rect::new(0.5, 1.3, upper.w - 1.0, 0.6), StyledText::new(detail, SUBTITLE_HEIGHT));
        Rect::new(0.6, 1.9, (upper.w - 1.2).max(1.0), (upper.h - 2.3).max(1.0))
    }

    fn draw_wheel(&self, form: &mut Form, prize_index: usize, is_spinning: bool) {
        let (Some(BonusKind::Wheel { prizes }), Some(wheel)) =
            (self.game.get_bonus_kind(), self.meshes.get_wheel_mesh())
        else {
            return;
        };
        let detail = if is_spinning {
            tr!("The prize is multiplied by your total bet.")
        } else {
            tr!("@1 × your total bet!", group_thousands(&prizes[prize_index].0.to_string()))
        };
        let frame = self.draw_bonus_title(form, tr!("Prize wheel"), detail).to_square();
        let sector_count = mesh::count_sectors(prizes.len());
        let first_sector = prize_index + if is_spinning { sector_count / 2 } else { 0 };
        let get_sector_texture = |offset: usize| {
            let index = (first_sector + offset) % sector_count;
            let color_count = if sector_count.is_multiple_of(4) { 4 } else { 2 };
            self.build_sector_texture(prizes[index % prizes.len()].0, index % color_count + 1, sector_count)
        };
        let (rect, textures) =
            (frame.resize_centered(frame.w * 0.9, frame.h * 0.9), (0..sector_count).map(get_sector_texture).collect());
        form.elements.push(Element::Model {
            rect,
            mesh: wheel.name.clone(),
            textures,
            speed: f64::from(u8::from(is_spinning)),
        });
        self.draw_part(form, frame, &Part::WheelFrame);
    }

    fn build_sector_texture(&self, multiplier: u64, color_number: usize, sector_count: usize) -> Texture {
        let (width, digits) = (256.0, group_thousands(&multiplier.to_string()));
        let height = (2.0 * width * (PI / sector_count as f64).sin()).round();
        let digit_height = (height * 0.55).min(64.0).min(140.0 / 0.6 / digits.len() as f64);
        let digit_width = digit_height * 0.6;
        let add_digit = |canvas: CombinedTexture, (index, digit): (usize, u8)| {
            let x = width * 0.86 - digit_width * (digits.len() - index) as f64;
            let texture = self.theme.get_texture(&Part::from_character(digit));
            canvas.with_layer(&texture, x, (height - digit_height) / 2.0, digit_width, digit_height)
        };
        let sector_texture = self.theme.get_texture(&Part::WheelSector(color_number));
        let background = CombinedTexture::new(width, height).with_layer(&sector_texture, 0.0, 0.0, width, height);
        digits.bytes().enumerate().fold(background, add_digit).into_texture()
    }

    fn draw_pick_round(&self, form: &mut Form, prizes: &[Option<(u64, bool)>], remaining_picks: usize) {
        let detail = if remaining_picks > 0 {
            tr!("Picks left: @1", remaining_picks)
        } else {
            tr!("The dark prizes are those that you did not pick.")
        };
        let area = self.draw_bonus_title(form, tr!("Pick a prize"), detail);
        let get_cell_size = |column_count: usize| {
            (area.w / column_count as f64).min(area.h / prizes.len().div_ceil(column_count) as f64).min(3.2)
        };
        let column_count =
            (1..=prizes.len()).rev().max_by(|a, b| get_cell_size(*a).total_cmp(&get_cell_size(*b))).unwrap_or(1);
        let cell_size = get_cell_size(column_count);
        let grid = area
            .resize_centered(cell_size * column_count as f64, cell_size * prizes.len().div_ceil(column_count) as f64);
        for (index, content) in prizes.iter().enumerate() {
            let cell = Rect::new(
                grid.x + cell_size * (index % column_count) as f64,
                grid.y + cell_size * (index / column_count) as f64,
                cell_size,
                cell_size,
            );
            let rect = cell.resize_centered(cell_size * 0.92, cell_size * 0.92);
            let lower_third = Rect::new(rect.x, rect.y + rect.h * 0.68, rect.w, rect.h * 0.26);
            match *content {
                None => self.draw_button(form, rect, &Part::PickClosed, CabinetAction::Pick(index + 1)),
                Some((amount_mg, true)) => {
                    self.draw_part(form, rect, &Part::PickOpen);
                    self.draw_large_amount(form, lower_third, Money::from_mg(amount_mg));
                }
                Some((amount_mg, false)) => {
                    form.add_image(rect, format!("{}^[multiply:#555555", self.theme.get_texture(&Part::PickClosed)));
                    form.add_centered_label(
                        rect,
                        StyledText::new(Money::from_mg(amount_mg), cell_size * 0.2).with_bold(),
                    );
                }
            }
        }
    }

    fn draw_ticket(&self, form: &mut Form, ticket: &TicketView) {
        let upper = self.get_geometry().upper_section;
        let scale = ((upper.w - 1.0) / 11.0).min((upper.h - 1.0) / 8.0).clamp(0.2, 1.0);
        let ticket_area = upper.resize_centered(11.0 * scale, 5.0 * scale).translate_by(0.0, -1.2 * scale);
        let get_row = |y: f64, height: f64| {
            Rect::new(ticket_area.x + scale, ticket_area.y + y * scale, 9.0 * scale, height * scale)
        };
        self.draw_part(form, ticket_area, &Part::Ticket);
        let text_rows = [
            (0.35, StyledText::new(&ticket.casino_name, 0.6).with_bold()),
            (1.05, StyledText::new(tr!("CASH-OUT VOUCHER"), 0.42)),
            (1.6, StyledText::new(ticket.amount, 1.15).with_bold()),
            (2.9, StyledText::new(words::spell_amount(ticket.amount), 0.4)),
            (3.65, StyledText::new(crate::common::time::format_date_time(ticket.timestamp), 0.36)),
            (4.15, StyledText::new(tr!("Serial @1", &ticket.serial), 0.36)),
        ];
        for (y, text) in text_rows {
            form.add_centered_label(
                get_row(y, text.height + 0.15),
                StyledText { height: text.height * scale, ..text.with_color(TICKET_TEXT_COLOR) },
            );
        }
        form.add_centered_label(
            get_row(5.3, 0.6).resize_centered(upper.w - 0.6, 0.6),
            StyledText::new(tr!("This voucher is now in your inventory. Any machine accepts it."), 0.42),
        );
        let button = Rect { w: 5.3 * scale, ..get_row(6.3, 1.0).translate_by(-scale, 0.0) };
        self.draw_text_button(form, button, tr!("Take banknotes instead"), CabinetAction::RedeemVouchers);
        self.draw_text_button(
            form,
            button.translate_by(5.7 * scale, 0.0),
            tr!("Back to the game"),
            CabinetAction::Back,
        );
    }
}
