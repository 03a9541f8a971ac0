//! Maps each `Part` to its drawing function and its texture quality.

use image::RgbaImage;
use minislots::formspec::Rect;
use minislots::games::reel_slots::view::parts::{
    ButtonState, LINE_PIXELS_PER_IU, PIXELS_PER_IU, Part, iter_disabled_buttons,
};

use super::{attract, buttons, cabinet, display, ornament, panels, paylines, reels, stage, wins};
use crate::canvas::Canvas;
use crate::color::{BLACK, Color, WHITE};
use crate::context::RenderContext;
use crate::shape::{build_circle, build_polyline, build_rect, build_text, get_subrect};

/// Renders `part` at `pixel_size`, from the theme's override image if it has one.
pub fn render_part(context: &RenderContext, part: &Part, pixel_size: (u32, u32)) -> RgbaImage {
    let (width, height) = part.get_size(&context.machine.geometry);
    let mut canvas = Canvas::new(Rect::new(0.0, 0.0, width, height), pixel_size);
    match context.theme.part_overrides.get(part) {
        Some(image) => canvas.overlay_image(canvas.bounds, |width, height| image.render_to_size(width, height)),
        None => draw_part(&mut canvas, context, part),
    }
    std::mem::take(canvas.flush_image())
}

/// Returns the pixels per IU and the palette size for `part`. Both are low for blurred or plain parts, to reduce
/// the download size.
pub fn get_quality(context: &RenderContext, part: &Part) -> (f64, u16) {
    use Part::*;
    match part {
        OverlayLine(_) => (LINE_PIXELS_PER_IU, 32),
        Symbol(_) | EscapedSymbol(_) | OverlayUpper | CabinetGraphics | PickClosed | PickOpen => (PIXELS_PER_IU, 256),
        _ if context.theme.part_overrides.contains_key(part) => (PIXELS_PER_IU, 256),
        BehindReels if !context.is_default_theme => (4.0, 8),
        BehindReels => (40.0, 48),
        StageBackground if context.is_default_theme => (24.0, 48),
        StageBackground => (40.0, 64),
        // The client composites the bezel and the stage background at the size of the larger.
        OverlayUpperBezel if !context.is_default_theme => (get_quality(context, &StageBackground).0, 64),
        WinMark | WinPlaque | Counter | AttractLights => (PIXELS_PER_IU, 48),
        Banner(_) | Coins | Anticipation => (56.0, 40),
        Rays => (PIXELS_PER_IU, 8),
        AttractReels(_) => (PIXELS_PER_IU, 32),
        CabinetClosed | CabinetOutOfOrder => (96.0, 32),
        PaylineBackground => (32.0, 256),
        PaytableBackground | CashSlotScreenBackground => (PIXELS_PER_IU, 256),
        ReelBlur => (32.0, 256),
        ReelUnderlight(_) | HighlightScatter | HighlightBonus => (40.0, 48),
        PaytableLinesBackground => (20.0, 16),
        WheelFrame if context.is_default_theme => (52.0, 64),
        OverlayLower | WheelFrame | ButtonSpin | ReelShadow | ReelBackground => (PIXELS_PER_IU, 128),
        Digit(_) | Letter(_) | Colon | LeftParen | RightParen | Point | Minus | Comma | Percent => (PIXELS_PER_IU, 32),
        LabelBalance | LabelBet | LabelWin | LabelRtp | LabelCurrency => (PIXELS_PER_IU, 16),
        LabelLineWin | LabelScatterWin | LabelBonusWin => (PIXELS_PER_IU, 16),
        _ => (PIXELS_PER_IU, 64),
    }
}

fn draw_part(canvas: &mut Canvas, context: &RenderContext, part: &Part) {
    use Part::*;
    let (style, bounds) = (&context.theme.style, canvas.bounds);
    match part {
        BehindReels if context.is_default_theme => panels::draw_default_upper_panel(canvas, style),
        BehindReels => canvas.fill_path(&build_rect(bounds), style.get_outline_color()),
        OverlayUpper => panels::draw_upper_panel(canvas, context),
        OverlayUpperBezel => ornament::draw_border(canvas, style, bounds),
        OverlayLower => {
            panels::draw_lower_panel(canvas, style, (!context.is_default_theme).then_some(&context.machine.geometry))
        }
        Bar => panels::draw_control_bar(canvas, style),
        CashSlotScreenBackground | PaytableBackground | PaylineBackground => {
            panels::draw_page_background(canvas, style)
        }
        Display => panels::draw_display_glass(canvas, style, bounds),

        ReelBackground => canvas.fill_path(&build_rect(bounds), style.reel),
        ReelShadow => reels::draw_shadow(canvas, style, bounds),
        ReelBlur => reels::draw_blur(canvas, context),
        ReelFrame => reels::draw_frame(canvas, style, bounds.resize_centered(bounds.w - 0.2, bounds.h - 0.2), 0.1),
        ReelUnderlight(_) => reels::draw_underlight(canvas, style),
        Symbol(name) | EscapedSymbol(name) => reels::draw_symbol(canvas, context, name, bounds),
        SymbolBlank => reels::draw_tile(canvas, bounds, WHITE.darken(0.1)),
        Letter(letter) => {
            let shape = build_text(&letter.to_string(), get_subrect(bounds, 0.08, 0.13, 0.84, 0.74), 1.1);
            canvas.fill_with_outline(&shape, WHITE, BLACK.lighten(0.25), 0.07);
        }
        HighlightScatter => reels::draw_highlight(canvas, style, reels::SCATTER_COLOR),
        HighlightBonus => reels::draw_highlight(canvas, style, reels::BONUS_COLOR),

        OverlayLine(line) => paylines::draw_payline(canvas, context, line - 1),
        PaytableLinesBackground => paylines::draw_cell_grid(canvas, context),
        LineFlat => canvas.fill_path(&build_rect(bounds.resize_centered(bounds.w, bounds.w * 0.06)), WHITE),
        LineSlope => canvas.stroke_path(
            &build_polyline([(-bounds.w, -bounds.h), (bounds.w * 2.0, bounds.h * 2.0)]),
            WHITE,
            bounds.w * 0.06,
        ),
        LineDot => canvas.fill_path(&build_circle(bounds.get_center(), bounds.w / 2.0), WHITE),

        ButtonSpin => buttons::draw_spin_button(canvas, style, ButtonState::On),
        ButtonSpinDisabled => buttons::draw_spin_button(canvas, style, ButtonState::Disabled),
        ButtonCashOut => buttons::draw_text_button(canvas, style, ButtonState::Off, &["CASH", "OUT"]),
        ButtonCashOutDisabled => buttons::draw_text_button(canvas, style, ButtonState::Disabled, &["CASH", "OUT"]),
        ButtonsDisabled => {
            for (button, rect) in iter_disabled_buttons(context.machine) {
                let rect = rect.translate_by(0.0, -context.machine.geometry.lower_section.y);
                canvas.overlay_image(rect, |width, height| render_part(context, &button, (width, height)));
            }
        }
        ButtonQuit => buttons::draw_text_button(canvas, style, ButtonState::Off, &["QUIT"]),
        ButtonHelp => buttons::draw_text_button(canvas, style, ButtonState::Off, &["PAYS"]),
        ButtonShowPaylines => buttons::draw_text_button(canvas, style, ButtonState::Off, &["PAYLINES"]),
        ButtonShowPaytable => buttons::draw_text_button(canvas, style, ButtonState::Off, &["PAYTABLE"]),
        ButtonLines(lamp, 1) => buttons::draw_number_button(canvas, style, *lamp, "1", "LINE"),
        ButtonLines(lamp, lines) => buttons::draw_number_button(canvas, style, *lamp, &lines.to_string(), "LINES"),
        ButtonBet(lamp, bet) => buttons::draw_bet_button(canvas, context, *lamp, *bet),
        ButtonBlank(lamp) => buttons::draw_blank_button(canvas, style, *lamp),
        ButtonPlain => buttons::draw_plain_button(canvas, style),
        ButtonAdmin => buttons::draw_lock_button(canvas, style),
        ButtonClose => buttons::draw_close_button(canvas, style),
        CashSlot => buttons::draw_cash_slot(canvas, style),

        Digit(digit) => display::draw_glyph(canvas, style, &digit.to_string()),
        Colon => display::draw_glyph(canvas, style, ":"),
        LeftParen => display::draw_glyph(canvas, style, "("),
        RightParen => display::draw_glyph(canvas, style, ")"),
        Point => display::draw_glyph(canvas, style, "."),
        Minus => display::draw_glyph(canvas, style, "-"),
        Comma => display::draw_glyph(canvas, style, ","),
        Percent => display::draw_glyph(canvas, style, "%"),
        LabelRtp => display::draw_label(canvas, style, "RTP"),
        LabelBalance => display::draw_label(canvas, style, "BAL"),
        LabelBet => display::draw_label(canvas, style, "BET"),
        LabelWin => display::draw_label(canvas, style, "WIN"),
        LabelLineWin => display::draw_small_label(canvas, style, "LINE WIN"),
        LabelScatterWin => display::draw_small_label(canvas, style, "SCATTER WIN:"),
        LabelBonusWin => display::draw_small_label(canvas, style, "BONUS WIN:"),
        LabelCurrency => display::draw_currency_label(canvas, style),

        StageBackground => stage::draw_background(canvas, style),
        Ticket => stage::draw_ticket(canvas, style),
        WheelFrame => stage::draw_wheel_frame(canvas, style),
        WheelSector(number) => stage::draw_wheel_sector(canvas, number - 1),
        PickClosed => stage::draw_closed_chest(canvas, style),
        PickOpen => stage::draw_open_chest(canvas, style),

        WinMark => wins::draw_mark_frames(canvas, style),
        WinPlaque => wins::draw_plaque(canvas, style),
        Counter => wins::draw_counter_strip(canvas, style),
        Banner(tier) => wins::draw_banner(canvas, style, *tier),
        Rays => wins::draw_rays(canvas),
        Coins => wins::draw_coins(canvas),
        Anticipation => wins::draw_anticipation_frame(canvas),

        CabinetGraphics => cabinet::draw_texture_atlas(canvas, context),
        CabinetReels(reel_count) => cabinet::draw_reel_window(canvas, context, *reel_count),
        AttractLights => attract::draw_light_frames(canvas),
        AttractReels(reel_count) => attract::draw_reel_frames(canvas, style, *reel_count),
        CabinetClosed => attract::draw_cover(canvas, &["CLOSED"], Color::from_hex(0xe01e2e)),
        CabinetOutOfOrder => attract::draw_cover(canvas, &["OUT OF", "ORDER"], Color::from_hex(0xe07800)),
    }
}
