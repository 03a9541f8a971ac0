//! The owner's screen: casino name, maximum bet, house funds and cabinet statistics.

use crate::common::money::Money;
use crate::common::text::Text;
use crate::formspec::{Form, Rect, StyledText, Texture};
use crate::tr;

pub const OWNER_SCREEN_BOUNDS: Rect = Rect::new(0.0, 0.0, 13.75, 12.7);
const ROW_HEIGHT: f64 = 0.8;

pub(super) const CASINO_NAME_FIELD: &str = "casino";
pub(super) const MAX_BET_FIELD: &str = "largest_bet";
pub(super) const AMOUNT_FIELD: &str = "amount";
pub(super) const SAVE_BUTTON: &str = "save";
pub(super) const DEPOSIT_BUTTON: &str = "fund";
pub(super) const WITHDRAW_BUTTON: &str = "draw";

#[derive(Clone, Debug)]
pub struct OwnerView {
    pub casino_name: String,
    pub max_bet: Option<Money>,
    /// A label and a value for each row.
    pub statistics: Vec<(Text, Text)>,
    /// `None` if the server's house funds the cabinet.
    pub house: Option<HouseView>,
    pub message: Option<Text>,
}

#[derive(Clone, Debug)]
pub struct HouseView {
    pub owner: String,
    pub funds: Money,
    pub debt: Money,
    /// The house funds required by the minimum and the maximum wager.
    pub required_funds: (Money, Money),
    /// The viewer's wallet balance, if the viewer owns the house.
    pub wallet_balance: Option<Money>,
}

impl OwnerView {
    /// `form` has the size [`OWNER_SCREEN_BOUNDS`], and the game's background.
    pub fn draw_screen(&self, form: &mut Form, title: Text, button_texture: &Texture) {
        let draw_button = |form: &mut Form, rect, label: Text, name: &str| {
            form.add_button(rect, button_texture.clone(), name, Some(StyledText::new(label, 0.4)));
        };
        form.add_centered_label(Rect::new(1.0, 0.25, 11.75, 0.8), StyledText::new_heading(title, 0.65));
        let (left_column, right_column) = (Rect::new(0.45, 1.2, 6.35, 10.2), Rect::new(6.95, 1.2, 6.35, 10.2));
        let get_row = |column: Rect, y: f64| Rect::new(column.x + 0.25, column.y + y, column.w - 0.5, ROW_HEIGHT);
        form.add_box(left_column, "#00000090");
        form.add_box(right_column, "#00000090");

        form.add_label(get_row(left_column, 0.1), StyledText::new_heading(tr!("Statistics"), 0.5));
        for (index, (name, value)) in self.statistics.iter().enumerate() {
            let row = get_row(left_column, 0.9 + 0.75 * index as f64);
            form.add_label(Rect { w: 3.15, ..row }, StyledText::new(name.clone(), 0.4).with_color("#ccc"));
            form.add_label(Rect { w: 2.8, ..row.translate_by(3.2, 0.0) }, StyledText::new(value.clone(), 0.4));
        }

        form.add_label(get_row(right_column, 0.1), StyledText::new_heading(tr!("Casino name"), 0.5));
        form.add_field(get_row(right_column, 0.8), CASINO_NAME_FIELD, &self.casino_name, SAVE_BUTTON);
        form.add_label(get_row(right_column, 1.6), StyledText::new(tr!("Bet limit (empty for none)"), 0.4));
        let max_bet = self.max_bet.map(Money::to_plain_string).unwrap_or_default();
        form.add_field(Rect { w: 3.0, ..get_row(right_column, 2.3) }, MAX_BET_FIELD, max_bet, SAVE_BUTTON);
        draw_button(
            form,
            Rect { w: 2.6, ..get_row(right_column, 2.3).translate_by(3.25, 0.0) },
            tr!("Save"),
            SAVE_BUTTON,
        );

        form.add_label(get_row(right_column, 3.5), StyledText::new_heading(tr!("House account"), 0.5));
        let description_area = Rect { h: 3.3, ..get_row(right_column, 4.9) };
        match &self.house {
            None => form.add_paragraph(
                description_area.translate_by(0.0, -0.6),
                StyledText::new(tr!("The server takes the bets at this machine and pays its wins."), 0.4),
            ),
            Some(house) => {
                let funds = if house.debt > Money::ZERO {
                    tr!("Unpaid wins: @1", house.debt)
                } else {
                    tr!("Funds: @1", house.funds)
                };
                form.add_label(get_row(right_column, 4.15), StyledText::new(funds, 0.5).with_bold());
                let text = tr!(
                    "The machines of @1 pay their wins from this account. This one needs @2 in it to open, and @3 to accept its largest bet.",
                    &house.owner,
                    house.required_funds.0,
                    house.required_funds.1
                );
                form.add_paragraph(Rect { h: 2.6, ..description_area }, StyledText::new(text, 0.4));
                if let Some(wallet) = house.wallet_balance {
                    form.add_label(
                        get_row(right_column, 7.6),
                        StyledText::new(tr!("Amount (your wallet: @1)", wallet), 0.4),
                    );
                    form.add_field(get_row(right_column, 8.3), AMOUNT_FIELD, "", DEPOSIT_BUTTON);
                    draw_button(form, Rect { w: 2.8, ..get_row(right_column, 9.2) }, tr!("Deposit"), DEPOSIT_BUTTON);
                    draw_button(
                        form,
                        Rect { w: 2.8, ..get_row(right_column, 9.2).translate_by(3.05, 0.0) },
                        tr!("Withdraw"),
                        WITHDRAW_BUTTON,
                    );
                }
            }
        }
        if let Some(message) = &self.message {
            form.add_centered_label(Rect::new(0.45, 11.55, 12.85, 0.7), StyledText::new(message.clone(), 0.42));
        }
    }
}
