//! The cash screen: an input slot for notes and vouchers, above the player's inventory.

use super::action::CabinetAction;
use super::parts::Part;
use super::renderer::{BUTTON_HEIGHT, MachineRenderer};
use crate::common::money::Money;
use crate::common::text::Text;
use crate::formspec::{Element, Form, Rect, StyledText};
use crate::games::reel_slots::definition::Geometry;
use crate::tr;

/// An inventory with more rows scrolls.
const MAX_VISIBLE_ROWS: u32 = 4;
const ROW_PITCH: f64 = 1.15;

#[derive(Clone, Debug)]
pub struct CashView {
    pub balance: Money,
    pub has_vouchers: bool,
    /// The size of the player's main inventory list.
    pub slot_count: usize,
    pub message: Option<Text>,
}

impl CashView {
    /// The name of the one-slot list in the player's inventory that serves as the cash slot. Items in it still belong
    /// to the player.
    pub const INPUT_LIST_NAME: &str = "minislots_cash";
}

impl MachineRenderer {
    pub fn render_cash_screen(&self, view: &CashView) -> Form {
        let mut form = self.create_page(Geometry::CASH_SCREEN, &Part::CashSlotScreenBackground);
        form.add_centered_label(
            Rect::new(1.0, 0.2, 8.5, 0.7),
            StyledText::new_heading(tr!("Wallet: @1", view.balance), 0.6),
        );
        let hint =
            view.message.clone().unwrap_or_else(|| tr!("Move money to the square, or click below to insert all."));
        form.add_centered_label(Rect::new(0.2, 0.95, 10.1, 0.55), StyledText::new(hint, 0.42));
        self.draw_button(&mut form, self.get_geometry().cash_intake, &Part::CashSlot, CabinetAction::InsertAll);
        if view.has_vouchers {
            self.draw_text_button(
                &mut form,
                Rect::new(6.0, 1.63, 4.2, BUTTON_HEIGHT),
                tr!("Cash in vouchers"),
                CabinetAction::RedeemVouchers,
            );
        }
        // Backgrounds made for the original mod show eight columns at a pitch of 1.25; nine columns need a smaller
        // pitch.
        let (columns, pitch) = if view.slot_count > 32 { (9, 1.094) } else { (8, 1.25) };
        form.elements.push(Element::InventoryList {
            x: 4.75,
            y: 1.53,
            list: CashView::INPUT_LIST_NAME,
            columns: 1,
            rows: 1,
            pitch: (1.25, ROW_PITCH),
        });
        let rows = u32::try_from(view.slot_count.div_ceil(columns as usize)).unwrap_or(u32::MAX).max(MAX_VISIBLE_ROWS);
        let create_list =
            |x, y| Element::InventoryList { x, y, list: "main", columns, rows, pitch: (pitch, ROW_PITCH) };
        if rows > MAX_VISIBLE_ROWS {
            let get_height = |rows: u32| f64::from(rows - 1) * ROW_PITCH + 1.0;
            let mut content = Form::new(9.76, get_height(rows));
            content.elements.push(create_list(0.0, 0.0));
            form.add_scroll_container(Rect::new(0.375, 4.16, content.width, get_height(MAX_VISIBLE_ROWS)), content);
        } else {
            form.elements.push(create_list(0.375, 4.16));
        }
        form
    }
}
