//! What the stations' forms share: the frame with the wallet, and the choice of a wager.

use std::iter::successors;

use crate::common::{Money, Text};
pub use crate::formspec::panel::MUTED_COLOR;
use crate::formspec::panel::{self, SMALL_TEXT};
use crate::formspec::{Form, Rect, StyledText};
use crate::services::{CasinoContext, RequestResult, SettledRound};
use crate::tr;

pub const WAGER_FIELD: &str = "amount";
const CHIP_BUTTON_PREFIX: &str = "chip_";
/// The value in Mg and the color of each chip, where the minimum bet is at most 1 Mg.
const CHIPS: [(u64, &str); 5] = [(1, "#8a93a6"), (10, "#2f7bff"), (50, "#f07818"), (100, "#34343e"), (500, "#a040e0")];

/// A player's last wager at any station, which the forms offer again.
#[derive(Clone, Copy)]
pub struct LastWager(pub Money);

impl Default for LastWager {
    fn default() -> Self {
        Self(Money::from_mg(10))
    }
}

/// The wallet without the player's wins in `unrevealed_rounds`, which are paid already and would reveal the result.
pub fn get_displayed_balance(
    context: &CasinoContext,
    player: &str,
    unrevealed_rounds: &[SettledRound],
) -> RequestResult<Money> {
    let unrevealed_win = unrevealed_rounds.iter().filter(|round| round.player == player).map(|round| round.win).sum();
    let balance = context.get_wallet_balance(player)?;
    Ok((balance - unrevealed_win).max(balance.min(Money::ZERO)))
}

/// A panel with the `title` and the wallet's `balance`.
pub fn create_form(title: Text, width: f64, height: f64, balance: Money) -> Form {
    create_tinted_form(title, "#34467e", (width, height), balance)
}

pub fn create_tinted_form(title: Text, color: &str, (width, height): (f64, f64), balance: Money) -> Form {
    let mut form = panel::create_panel(title, color, width, height);
    let rect = Rect::new(width * 0.51, 0.4, 0.9, 0.9);
    form.add_image(rect, "minislots_coin.png");
    let rect = Rect { x: rect.get_right() + 0.2, w: width * 0.49 - 2.9, ..rect };
    panel::add_text(&mut form, rect, StyledText::new(tr!("Wallet: @1", balance), 0.58).with_bold());
    form
}

/// A row of chips from `min_wager` up to `max_wager`, and a field for any other amount. Enter in the field submits
/// `submit_button`.
pub fn add_wager_picker(
    form: &mut Form,
    rect: Rect,
    wager: Money,
    (min_wager, max_wager): (Money, Money),
    submit_button: &str,
) {
    let mut scales = successors(Some(1u64), |scale| scale.checked_mul(10));
    let scale = scales.find(|scale| Money::from_mg(*scale) >= min_wager).unwrap_or(1);
    for (index, (mg, color)) in CHIPS.into_iter().enumerate() {
        let (mg, chip_rect) = (mg * scale, Rect { x: rect.x + index as f64 * rect.h, w: rect.h, ..rect });
        let value = Money::from_mg(mg);
        if value > max_wager {
            break;
        } else if value == wager {
            form.add_image(chip_rect, "minislots_chip_ring.png");
        }
        let label = if mg < 1000 { mg.to_string() } else { format!("{}k", mg / 1000) };
        form.add_button(
            chip_rect,
            format!("minislots_chip.png^[multiply:{color}^minislots_chip_marks.png"),
            format!("{CHIP_BUTTON_PREFIX}{mg}"),
            Some(StyledText::new(label, SMALL_TEXT).with_bold()),
        );
    }
    let chips_width = CHIPS.len() as f64 * rect.h + 0.2;
    let field_rect = Rect::new(rect.x + chips_width, rect.get_center().1 - 0.6, rect.w - chips_width, 1.2);
    form.add_field(field_rect, WAGER_FIELD, wager.to_plain_string(), submit_button);
}

/// The value of the chip that `button` names.
pub fn parse_chip(button: &str) -> Option<Money> {
    button.strip_prefix(CHIP_BUTTON_PREFIX)?.parse().ok().map(Money::from_mg)
}
