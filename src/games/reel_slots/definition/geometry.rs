//! The layout of a machine's screens, in inventory units (IU) from the top left.

use serde_json::Value;

use super::context::ValidationContext;
use super::reader::Node;
use crate::formspec::Rect;

/// The distance between adjacent reels' left edges, in reel widths.
const REEL_PITCH: f64 = 4.0 / 3.0;

/// The `geometry` fields, with derived values for those that are absent.
#[derive(Clone, Debug, PartialEq)]
pub struct Geometry {
    pub reel_count: usize,
    pub row_count: usize,
    /// The section with the reels. The lower one, with the display and the buttons, is directly below it.
    pub upper_section: Rect,
    pub lower_section: Rect,
    first_reel: Rect,
    first_button: Rect,
    button_spacing: f64,
    pub spin_button: Rect,
    pub help_button: Rect,
    pub cash_slot: Rect,
    /// The cash slot on the cash screen.
    pub cash_intake: Rect,
    /// The two lines of the display, up to the buttons.
    pub display: Rect,
    pub label_width: f64,
    pub line_win_label_width: f64,
    pub scatter_win_label_width: f64,
    pub bonus_win_label_width: f64,
    pub digit_width: f64,
    pub paytable_columns: HelpColumns,
    pub paytable_text_shift: f64,
    pub paylines_columns: HelpColumns,
    /// The size of one payline diagram. `paylines_padding` is the space below it.
    pub payline_diagram_size: (f64, f64),
    pub paylines_padding: f64,
}

/// The two columns of a help screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HelpColumns {
    pub x: [f64; 2],
    pub top: f64,
    pub line_height: f64,
    pub text_height: f64,
}

impl Geometry {
    /// The help screens and the cash screen have the same size on every machine.
    pub const HELP_SCREEN: Rect = Rect::new(0.0, 0.0, 13.75, 12.7);
    pub const CASH_SCREEN: Rect = Rect::new(0.0, 0.0, 10.5, 8.93);

    pub fn get_reel_rect(&self, reel: usize) -> Rect {
        self.first_reel.translate_by(reel as f64 * self.first_reel.w * REEL_PITCH, 0.0)
    }

    /// From the left edge of the first reel to the right edge of the last.
    pub fn get_reel_area(&self) -> Rect {
        Rect { w: self.get_reel_rect(self.reel_count - 1).get_right() - self.first_reel.x, ..self.first_reel }
    }

    pub fn get_cell_rect(&self, reel: usize, row: usize) -> Rect {
        let h = self.first_reel.h / self.row_count as f64;
        Rect { h, ..self.get_reel_rect(reel).translate_by(0.0, row as f64 * h) }
    }

    /// The box around a scatter or bonus symbol.
    pub fn get_highlight_rect(&self, reel: usize, row: usize) -> Rect {
        let cell = self.get_cell_rect(reel, row);
        cell.resize_centered(cell.w * REEL_PITCH, cell.h * REEL_PITCH)
    }

    pub fn get_line_button_rect(&self, index: usize) -> Rect {
        self.first_button.translate_by(index as f64 * self.button_spacing, 0.0)
    }

    pub fn get_bet_button_rect(&self, index: usize) -> Rect {
        self.get_line_button_rect(index).translate_by(0.0, self.button_spacing)
    }

    pub fn get_cash_out_rect(&self) -> Rect {
        self.spin_button.translate_by(0.0, self.button_spacing)
    }

    /// The owner's button, left of the cash slot.
    pub fn get_admin_button_rect(&self) -> Rect {
        let size = self.cash_slot.h.min(1.0);
        Rect::new((self.cash_slot.x - size - 0.06).max(0.0), self.cash_slot.y, size, size)
    }

    /// The standard bar, below the author's layout.
    pub fn get_bar_rect(&self) -> Rect {
        Rect::new(0.0, self.lower_section.get_bottom(), self.lower_section.w, 0.9)
    }
}

pub(super) fn read_geometry(node: Option<Node>, context: &ValidationContext, button_count: usize) -> Geometry {
    let mut fields = node.as_ref().and_then(Node::read_table);
    let get_explicit = |key: &str| node.as_ref().map(|node| &node.value[key]).and_then(Value::as_f64);
    let mut read_field = |key: &'static str, default: f64| {
        let is_size = ["size", "width", "height", "spacing"].iter().any(|word| key.contains(word));
        let range = if is_size { 0.05..=100.0 } else { -100.0..=100.0 };
        fields.as_mut().map_or(default, |fields| fields.read_number_or(key, range, default))
    };
    let (reels, rows) = (context.get_max_reel_count(), context.row_count);
    let span = (reels - 1) as f64 * REEL_PITCH + 1.0;

    let reel_y = read_field("reel_posy", 1.6);
    let available_width = get_explicit("base_user_interface_width")
        .map_or(16.0, |width| width - 2.0 * get_explicit("reel_posx").unwrap_or(1.0));
    let available_height = get_explicit("reel_sizey")
        .or(get_explicit("upper_section_height").map(|height| height - reel_y - 1.15))
        .unwrap_or(8.4);
    let reel_w = read_field("reel_sizex", (available_width / span).min(available_height / rows as f64).max(0.1));
    let reel_h = read_field("reel_sizey", (reel_w * rows as f64).min(available_height.max(0.1)));
    let margins = 2.0 * get_explicit("reel_posx").unwrap_or(1.0);
    let width = read_field(
        "base_user_interface_width",
        (reel_w * span + margins).max(8.5 + 0.9 * button_count.clamp(5, 12) as f64),
    );
    let reel_x = read_field("reel_posx", (width - reel_w * span) / 2.0);
    let upper = Rect::new(0.0, 0.0, width, read_field("upper_section_height", reel_y + reel_h + 1.15));

    let fitted_spacing = ((width * 0.53) / (button_count as f64 + 2.2)).min(0.9);
    let spacing = read_field(
        "main_button_spacing",
        get_explicit("main_button_size").map_or(fitted_spacing, |size| size * 9.0 / 8.0),
    );
    let size = read_field("main_button_size", spacing * 8.0 / 9.0);
    let lower = Rect::new(0.0, upper.h, width, read_field("lower_section_height", (spacing + size + 0.3).max(2.0)));
    let spin_x = read_field("spin_cashout_posx", width - 2.0 * size - 0.15);
    let buttons_x = read_field("button_rows_posx", spin_x - button_count as f64 * spacing - 0.05);
    let buttons_y = read_field("button_rows_posy", upper.h + 0.14);

    let (display_x, display_y) = (read_field("screen_posx", 0.125), read_field("screen_posy", upper.h + 0.094));
    let display_end = if buttons_x > display_x + 1.0 { buttons_x } else { width };
    let display_h = 2.0 * read_field("screen_line_height", 0.875);
    let (help_w, help_h) = (read_field("button_help_sizex", 1.6), read_field("button_help_sizey", 0.8));
    let (slot_w, slot_h) = (read_field("cash_slot_sizex", 5.0), read_field("cash_slot_sizey", 0.8125));
    // The original measures positions on the cash screen and the help screens from inside their margins.
    let intake_x = read_field("cash_slot_cin_posx", 4.4 - slot_w / 2.0) + 0.85;
    let intake_y = read_field("cash_slot_cin_posy", 2.27) + 0.72;
    let mut read_columns = |keys: [&'static str; 5], line_height, text_height| HelpColumns {
        x: [read_field(keys[0], 0.3) + 0.3, read_field(keys[1], 6.75) + 0.3],
        top: read_field(keys[2], 0.7) + 0.27,
        line_height: read_field(keys[3], line_height),
        text_height: read_field(keys[4], text_height),
    };
    let keys = ["paytable_column1", "paytable_column2", "paytable_posy", "paytable_lineheight", "paytable_textheight"];
    let paytable = read_columns(keys, 0.65, 0.42);
    let keys = ["paylines_column1", "paylines_column2", "paylines_posy", "paylines_lineheight", "paylines_textheight"];
    let paylines = read_columns(keys, 0.6, 0.42);

    let geometry = Geometry {
        reel_count: reels,
        row_count: rows,
        upper_section: upper,
        lower_section: lower,
        first_reel: Rect::new(reel_x, reel_y, reel_w, reel_h),
        first_button: Rect::new(buttons_x, buttons_y, size, size),
        button_spacing: spacing,
        spin_button: Rect::new(spin_x, buttons_y, 2.0 * size, size),
        help_button: Rect::new(
            read_field("button_help_posx", 0.125),
            read_field("button_help_posy", upper.h - help_h - 0.1),
            help_w,
            help_h,
        ),
        cash_slot: Rect::new(
            read_field("cash_slot_posx", width - slot_w - 0.1),
            read_field("cash_slot_posy", upper.h - slot_h - 0.1),
            slot_w,
            slot_h,
        ),
        cash_intake: Rect::new(intake_x, intake_y, slot_w, slot_h),
        display: Rect::new(display_x, display_y, (display_end - display_x - 0.125).max(1.0), display_h),
        label_width: read_field("label_medium_sizex", 1.125),
        line_win_label_width: read_field("line_win_label_sizex", 2.0),
        scatter_win_label_width: read_field("scatter_win_label_sizex", 3.0),
        bonus_win_label_width: read_field("bonus_win_label_sizex", 2.75),
        digit_width: read_field("digit_glyph_sizex", 0.75),
        paytable_columns: paytable,
        paytable_text_shift: read_field("paytable_textshift", 0.075),
        paylines_columns: paylines,
        payline_diagram_size: (
            read_field("paylines_sizex", 5.0),
            read_field("paylines_sizey", 5.0 * upper.h / upper.w),
        ),
        paylines_padding: read_field("paylines_img_padding", 0.25),
    };
    if let Some(fields) = fields {
        fields.report_unknown_fields();
    }
    geometry
}
