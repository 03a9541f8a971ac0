//! The textures of a theme: each part's file name and size. The screens request them, and the texture generator draws
//! them.

use std::fmt;

use strum::IntoEnumIterator;

use super::win_tier::WinTier;
use crate::formspec::Rect;
use crate::games::reel_slots::definition::limits::REEL_COUNT_RANGE;
use crate::games::reel_slots::definition::{BonusKind, Geometry, MachineDefinition};

/// The resolution at which parts are generated. The game accepts any resolution.
pub const PIXELS_PER_IU: f64 = 64.0;
/// The resolution at which the client caches payline overlays. Overlays at exactly this resolution are not resampled.
pub const LINE_PIXELS_PER_IU: f64 = 40.0;
/// The number of cells in [`Part::ReelBlur`].
pub const BLUR_CELL_COUNT: usize = 6;
/// The number of reels on the default theme's [`Part::CabinetGraphics`].
pub const DEFAULT_CABINET_REEL_COUNT: usize = 3;
/// The number of frames in [`Part::AttractLights`].
pub const ATTRACT_LIGHT_FRAME_COUNT: usize = 3;
/// The number of frames in [`Part::AttractReels`].
pub const ATTRACT_REEL_FRAME_COUNT: usize = 48;

/// The state of a line or bet button: selected (`On`), selectable (`Off`) or `Disabled`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum ButtonState {
    On,
    Off,
    #[strum(to_string = "dis")]
    Disabled,
}

impl ButtonState {
    pub const ALL: [Self; 3] = [Self::On, Self::Off, Self::Disabled];
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Part {
    /// Under the reels. In the default theme it is the whole panel, since no overlay fits every geometry.
    BehindReels,
    /// Over the reels: the title and the frame, with a transparent window for each reel.
    OverlayUpper,
    /// A frame around the upper section, over the ticket and the bonus rounds; transparent inside.
    OverlayUpperBezel,
    /// Under the display and the buttons. The default theme's is plain, and has [`Part::Display`] drawn on it.
    OverlayLower,
    /// Under the standard bar's buttons and text.
    Bar,
    ReelBackground,
    ReelShadow,
    /// [`BLUR_CELL_COUNT`] motion-blurred cells, opaque and vertically tileable.
    ReelBlur,
    /// Behind a winning scatter or bonus symbol in this 1-based row.
    ReelUnderlight(usize),
    /// Square, centered in its cell.
    Symbol(String),
    /// A symbol whose file name as a [`Part::Symbol`] would equal that of another symbol.
    EscapedSymbol(String),
    /// The payline with this 1-based number, drawn across the upper section.
    OverlayLine(usize),
    HighlightScatter,
    HighlightBonus,
    ButtonSpin,
    ButtonSpinDisabled,
    ButtonCashOut,
    ButtonCashOutDisabled,
    /// The lower section, transparent except for [`iter_disabled_buttons`]. Using one image saves a tenth of a spin's
    /// bytes.
    ButtonsDisabled,
    ButtonQuit,
    ButtonHelp,
    ButtonAdmin,
    ButtonClose,
    /// A blank, dark background for white text, stretched to an aspect ratio between 2 and 6.
    ButtonPlain,
    ButtonLines(ButtonState, usize),
    ButtonBet(ButtonState, u64),
    ButtonShowPaylines,
    ButtonShowPaytable,
    CashSlot,
    /// The game draws the text and the inventory slots on it.
    CashSlotScreenBackground,
    PaytableBackground,
    PaylineBackground,
    /// An empty grid of cells, laid out like the upper section, behind payline thumbnails.
    PaytableLinesBackground,
    /// Behind the ticket and the bonus rounds in the upper section, and behind the history and the owner's screen.
    StageBackground,
    /// A light background for dark text. Decoration must stay within 0.9 IU of the left and right edges.
    Ticket,
    Digit(u8),
    /// A quarter as wide as a digit in the display's small line, and half as wide elsewhere.
    Colon,
    LeftParen,
    RightParen,
    Point,
    Minus,
    Comma,
    Percent,
    LabelBalance,
    LabelBet,
    LabelWin,
    LabelRtp,
    LabelLineWin,
    LabelScatterWin,
    LabelBonusWin,
    LabelCurrency,
    /// The node's faces.
    CabinetGraphics,
    /// Over the wheel: rim, hub and a pointer at the right. It is opaque at radii up to 0.13 of its width and from 0.43
    /// to 0.47, and transparent between.
    WheelFrame,
    /// One of four opaque sector colors (1-based), with the hub at the left and the rim at the right. The theme's
    /// digits are drawn on it.
    WheelSector(usize),
    /// A prize before and after it is opened. The game writes the amount over the lower third of the open one.
    PickClosed,
    PickOpen,
    /// This and the following [optional parts](iter_optional_parts) are taken from the default theme by most machines.
    /// Two stacked frames, opaque, behind a winning symbol.
    WinMark,
    /// Over the title, under the count-up of a win, which takes from 45% to 77% of its width.
    WinPlaque,
    /// The digits 9 to 0, from top to bottom, which a count-up scrolls through.
    Counter,
    /// The title of a celebration, on its screen and above the cabinet.
    Banner(WinTier),
    /// A white starburst inside the inscribed circle, which is tinted and rotates behind a banner.
    Rays,
    /// Vertically tileable, and falls behind a banner.
    Coins,
    /// A frame around a reel that spins longer.
    Anticipation,
    /// This and the following parts exist only in the default theme. Stacked frames over the cabinet's front.
    AttractLights,
    /// Stacked frames over the reels on the cabinet's screen, for this reel count.
    AttractReels(usize),
    /// Over the default [`Part::CabinetGraphics`]: the screen with this reel count.
    CabinetReels(usize),
    /// Over the front of a cabinet that accepts no bet.
    CabinetClosed,
    CabinetOutOfOrder,
    /// A light tile, tinted for a symbol that has no
    /// texture.
    SymbolBlank,
    /// White with a dark outline, for the tile: `A` to `Z` and `0` to `9`.
    Letter(char),
    /// A line or bet button without its number, on which white text is written.
    ButtonBlank(ButtonState),
    /// A border around one reel, transparent inside; it extends 0.1 IU past the reel on every side.
    ReelFrame,
    /// The dark background of the display's digits.
    Display,
    /// White payline segments, to be tinted: a horizontal bar, a diagonal from the top left to the bottom right (both
    /// with a thickness of 6% of the width), and a disc.
    LineFlat,
    LineSlope,
    LineDot,
}

impl Part {
    /// The part for the symbol `name` of `machine`. It does not depend on the order of the symbols.
    pub fn from_symbol(machine: &MachineDefinition, name: &str) -> Self {
        let stem = sanitize_symbol_name(name);
        let collides =
            stem != name && machine.symbols.iter().any(|other| other != name && sanitize_symbol_name(other) == stem);
        if collides { Self::EscapedSymbol(name.to_owned()) } else { Self::Symbol(name.to_owned()) }
    }

    /// `theme_name` is a machine's name or `default`.
    pub fn to_file_name(&self, theme_name: &str) -> String {
        format!("minislots_{theme_name}_{self}.png")
    }

    /// The glyph of a `character` in a formatted number.
    pub(super) fn from_character(character: u8) -> Self {
        match character {
            b'.' => Self::Point,
            b',' => Self::Comma,
            b'-' => Self::Minus,
            b'%' => Self::Percent,
            digit => Self::Digit(digit - b'0'),
        }
    }

    /// Width and height in IU.
    pub fn get_size(&self, geometry: &Geometry) -> (f64, f64) {
        let (reel, cell) = (geometry.get_reel_rect(0), geometry.get_cell_rect(0, 0));
        let get_glyph_size = |pixels: f64| (pixels / PIXELS_PER_IU, 80.0 / PIXELS_PER_IU);
        let rect = match self {
            Self::BehindReels | Self::OverlayUpper | Self::OverlayUpperBezel | Self::OverlayLine(_) => {
                geometry.upper_section
            }
            Self::PaytableLinesBackground | Self::StageBackground => geometry.upper_section,
            Self::OverlayLower | Self::ButtonsDisabled => geometry.lower_section,
            Self::Bar => geometry.get_bar_rect(),
            Self::ReelBackground | Self::ReelShadow => reel,
            Self::ReelFrame => reel.resize_centered(reel.w + 0.2, reel.h + 0.2),
            Self::ReelBlur => cell.resize_centered(cell.w, cell.h * BLUR_CELL_COUNT as f64),
            Self::ReelUnderlight(_) => cell,
            Self::Symbol(_) | Self::EscapedSymbol(_) | Self::SymbolBlank => cell.to_square(),
            Self::HighlightScatter | Self::HighlightBonus => geometry.get_highlight_rect(0, 0),
            Self::ButtonSpin | Self::ButtonSpinDisabled | Self::ButtonQuit => geometry.spin_button,
            Self::ButtonCashOut | Self::ButtonCashOutDisabled => geometry.spin_button,
            Self::ButtonHelp => geometry.help_button,
            Self::ButtonAdmin => geometry.get_admin_button_rect(),
            Self::ButtonLines(..) | Self::ButtonBet(..) | Self::ButtonBlank(_) => geometry.get_line_button_rect(0),
            Self::CashSlot => geometry.cash_slot,
            Self::Display => geometry.display,
            Self::CashSlotScreenBackground => Geometry::CASH_SCREEN,
            Self::PaytableBackground | Self::PaylineBackground => Geometry::HELP_SCREEN,
            Self::ButtonClose | Self::LineDot => return (0.6, 0.6),
            Self::ButtonPlain => return (2.1, 0.66),
            Self::ButtonShowPaylines | Self::ButtonShowPaytable => return (2.6, 0.65),
            Self::Ticket => return (11.0, 5.0),
            Self::CabinetGraphics | Self::WheelFrame => return (8.0, 8.0),
            Self::WheelSector(_) => return (4.0, 1.0),
            Self::PickClosed | Self::PickOpen | Self::LineFlat | Self::LineSlope => return (2.5, 2.5),
            Self::Letter(_) => return (1.0, 1.25),
            Self::WinMark => return (2.5, 5.0),
            Self::WinPlaque => return (14.0, 1.2),
            Self::Counter => return (0.9, 15.0),
            Self::Banner(_) | Self::Rays | Self::Coins | Self::CabinetReels(_) => return (8.0, 8.0),
            Self::Anticipation => return (2.6, 9.0),
            Self::AttractLights => return (2.0, 4.0 * ATTRACT_LIGHT_FRAME_COUNT as f64),
            Self::AttractReels(_) => return (1.0, 0.75 * ATTRACT_REEL_FRAME_COUNT as f64),
            Self::CabinetClosed | Self::CabinetOutOfOrder => return (2.0, 4.0),
            Self::Percent => return get_glyph_size(64.0),
            Self::Digit(_) => return get_glyph_size(48.0),
            Self::Colon | Self::LeftParen | Self::RightParen | Self::Point | Self::Minus | Self::Comma => {
                return get_glyph_size(24.0);
            }
            Self::LabelBalance | Self::LabelBet | Self::LabelWin | Self::LabelRtp => return get_glyph_size(128.0),
            Self::LabelLineWin => return get_glyph_size(256.0),
            Self::LabelScatterWin => return get_glyph_size(384.0),
            Self::LabelBonusWin => return get_glyph_size(352.0),
            Self::LabelCurrency => return get_glyph_size(96.0),
        };
        (rect.w, rect.h)
    }
}

fn is_file_name_character(character: char) -> bool {
    character.is_ascii_alphanumeric() || matches!(character, '-' | '_')
}

fn sanitize_symbol_name(name: &str) -> String {
    name.replace(|character| !is_file_name_character(character), "_")
}

/// Writes each other UTF-16 code unit as a point and four hexadecimal digits, so that distinct names stay distinct.
fn escape_symbol_name(name: &str) -> String {
    let escape_unit = |unit: u16| match char::from_u32(unit.into()).filter(|c| is_file_name_character(*c)) {
        Some(character) => character.to_string(),
        None => format!(".{unit:04x}"),
    };
    name.encode_utf16().map(escape_unit).collect()
}

/// Whether the symbol `name` is a blank stop, which shows nothing unless it has an image.
pub fn is_blank_symbol(name: &str) -> bool {
    ["blank", "empty"].iter().any(|word| name.eq_ignore_ascii_case(word)) || name.chars().all(|c| " -–—_".contains(c))
}

impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::ReelUnderlight(row) => return write!(f, "reel_underlight_{row}"),
            Self::Symbol(name) => return write!(f, "symbol_{}", sanitize_symbol_name(name)),
            Self::EscapedSymbol(name) => return write!(f, "symbol_{}", escape_symbol_name(name)),
            Self::OverlayLine(line_number) => return write!(f, "overlay_line_{line_number}"),
            Self::ButtonLines(state, line_count) => return write!(f, "button_lines_{state}_{line_count}"),
            Self::ButtonBet(state, bet) => return write!(f, "button_bet_{state}_{bet}"),
            Self::ButtonBlank(state) => return write!(f, "button_blank_{state}"),
            Self::Digit(digit) => return write!(f, "glyph_digit_{digit}"),
            Self::WheelSector(number) => return write!(f, "wheel_sector_{number}"),
            Self::Letter(letter) => return write!(f, "letter_{}", letter.to_ascii_lowercase()),
            Self::Banner(tier) => return write!(f, "banner_{tier}"),
            Self::AttractReels(reel_count) => return write!(f, "attract_reels_{reel_count}"),
            Self::CabinetReels(reel_count) => return write!(f, "cabinet_reels_{reel_count}"),
            Self::BehindReels => "behind_reels",
            Self::OverlayUpper => "overlay_upper",
            Self::OverlayUpperBezel => "overlay_upper_bezel",
            Self::OverlayLower => "overlay_lower",
            Self::Bar => "bar",
            Self::ReelBackground => "reel_background",
            Self::ReelShadow => "reel_shadow",
            Self::ReelBlur => "reel_blur",
            Self::HighlightScatter => "highlight_scatter",
            Self::HighlightBonus => "highlight_bonus",
            Self::ButtonSpin => "button_spin",
            Self::ButtonSpinDisabled => "button_spin_dis",
            Self::ButtonCashOut => "button_cash_out",
            Self::ButtonCashOutDisabled => "button_cash_out_dis",
            Self::ButtonsDisabled => "buttons_dis",
            Self::ButtonQuit => "button_quit",
            Self::ButtonHelp => "button_help",
            Self::ButtonAdmin => "button_admin",
            Self::ButtonClose => "button_close",
            Self::ButtonPlain => "button_plain",
            Self::ButtonShowPaylines => "button_show_paylines",
            Self::ButtonShowPaytable => "button_show_paytable",
            Self::CashSlot => "cash_slot",
            Self::CashSlotScreenBackground => "cash_slot_screen_background",
            Self::PaytableBackground => "paytable_bg",
            Self::PaylineBackground => "payline_bg",
            Self::PaytableLinesBackground => "paytable_lines_bg",
            Self::StageBackground => "stage_bg",
            Self::Ticket => "ticket",
            Self::Colon => "glyph_colon",
            Self::LeftParen => "glyph_lparen",
            Self::RightParen => "glyph_rparen",
            Self::Point => "glyph_point",
            Self::Minus => "glyph_minus",
            Self::Comma => "glyph_comma",
            Self::Percent => "glyph_percent",
            Self::LabelRtp => "label_rtp",
            Self::LabelBalance => "label_balance",
            Self::LabelBet => "label_bet",
            Self::LabelWin => "label_win",
            Self::LabelLineWin => "label_linewin",
            Self::LabelScatterWin => "label_scatterwin",
            Self::LabelBonusWin => "label_bonuswin",
            Self::LabelCurrency => "label_currency",
            Self::CabinetGraphics => "cabinet_graphics",
            Self::WheelFrame => "wheel_frame",
            Self::PickClosed => "pick_closed",
            Self::PickOpen => "pick_open",
            Self::WinMark => "mark",
            Self::WinPlaque => "plaque",
            Self::Counter => "counter",
            Self::Rays => "rays",
            Self::Coins => "coins",
            Self::Anticipation => "anticipation",
            Self::AttractLights => "attract_lights",
            Self::CabinetClosed => "cabinet_closed",
            Self::CabinetOutOfOrder => "cabinet_out_of_order",
            Self::SymbolBlank => "symbol_blank",
            Self::ReelFrame => "reel_frame",
            Self::Display => "display",
            Self::LineFlat => "line_flat",
            Self::LineSlope => "line_slope",
            Self::LineDot => "line_dot",
        })
    }
}

/// The parts that a machine may provide, but that are not generated for it: they suit any theme and geometry.
pub fn iter_optional_parts() -> impl Iterator<Item = Part> {
    use Part::*;
    [WinMark, WinPlaque, Counter, Rays, Coins, Anticipation].into_iter().chain(WinTier::iter().map(Banner))
}

/// Every part that the screens of `machine` can request, except for the [optional](iter_optional_parts) ones.
pub fn list_machine_parts(machine: &MachineDefinition) -> Vec<Part> {
    let mut parts = list_common_parts(machine.row_count);
    parts.extend([Part::OverlayUpper, Part::PaytableLinesBackground]);
    parts.extend(machine.symbols.iter().map(|name| Part::from_symbol(machine, name)));
    parts.extend((1..=machine.paylines.len()).map(Part::OverlayLine));
    for state in ButtonState::ALL {
        parts.extend(machine.line_buttons.iter().map(|line_count| Part::ButtonLines(state, *line_count)));
        parts.extend(machine.bet_buttons.iter().map(|bet| Part::ButtonBet(state, *bet)));
    }
    let lower = machine.geometry.lower_section;
    let is_in_lower_section = |rect: Rect| {
        rect.y >= lower.y && rect.get_bottom() <= lower.get_bottom() && rect.get_right() <= lower.get_right()
    };
    if iter_disabled_buttons(machine).all(|(_, rect)| is_in_lower_section(rect)) {
        parts.push(Part::ButtonsDisabled);
    }
    match machine.bonus.as_ref().map(|bonus| &bonus.kind) {
        Some(BonusKind::Wheel { .. }) => parts.extend(iter_wheel_parts()),
        Some(BonusKind::Pick { .. }) => parts.extend([Part::PickClosed, Part::PickOpen]),
        _ => {}
    }
    parts
}

/// The buttons that are disabled during playback of a round, and their bounds.
pub fn iter_disabled_buttons(machine: &MachineDefinition) -> impl Iterator<Item = (Part, Rect)> {
    let geometry = &machine.geometry;
    let line_buttons =
        machine.line_buttons.iter().map(|line_count| Part::ButtonLines(ButtonState::Disabled, *line_count));
    let bet_buttons = machine.bet_buttons.iter().map(|bet| Part::ButtonBet(ButtonState::Disabled, *bet));
    (line_buttons.zip((0..).map(|index| geometry.get_line_button_rect(index))))
        .chain(bet_buttons.zip((0..).map(|index| geometry.get_bet_button_rect(index))))
        .chain([
            (Part::ButtonSpinDisabled, geometry.spin_button),
            (Part::ButtonCashOutDisabled, geometry.get_cash_out_rect()),
        ])
}

/// Every part of the default theme, the fallback for parts that a machine's mod lacks.
pub fn list_default_parts() -> Vec<Part> {
    use Part::*;
    let mut parts = list_common_parts(crate::games::reel_slots::definition::limits::MAX_ROWS);
    parts.extend(iter_wheel_parts());
    parts.extend([PickClosed, PickOpen, SymbolBlank, ReelFrame, Display, LineFlat, LineSlope, LineDot]);
    parts.extend(["wild", "scatter", "bonus"].map(|name| Symbol(name.to_owned())));
    parts.extend(('A'..='Z').chain('0'..='9').map(Letter));
    parts.extend(ButtonState::ALL.map(ButtonBlank));
    parts.extend(iter_optional_parts().chain([AttractLights, CabinetClosed, CabinetOutOfOrder]));
    parts.extend(REEL_COUNT_RANGE.map(AttractReels));
    parts.extend(REEL_COUNT_RANGE.filter(|count| *count != DEFAULT_CABINET_REEL_COUNT).map(CabinetReels));
    parts
}

fn iter_wheel_parts() -> impl Iterator<Item = Part> {
    (1..=4).map(Part::WheelSector).chain([Part::WheelFrame])
}

fn list_common_parts(row_count: usize) -> Vec<Part> {
    use Part::*;
    let mut parts = vec![BehindReels, OverlayUpperBezel, OverlayLower, Bar, ReelBackground, ReelShadow, ReelBlur];
    parts.extend([HighlightScatter, HighlightBonus, CashSlot, CabinetGraphics, StageBackground, Ticket]);
    parts.extend([ButtonSpin, ButtonSpinDisabled, ButtonCashOut, ButtonCashOutDisabled, ButtonQuit, ButtonHelp]);
    parts.extend([ButtonAdmin, ButtonClose, ButtonPlain, ButtonShowPaylines, ButtonShowPaytable]);
    parts.extend([CashSlotScreenBackground, PaytableBackground, PaylineBackground]);
    parts.extend([Colon, LeftParen, RightParen, Point, Minus, Comma, Percent, LabelRtp]);
    parts.extend([LabelBalance, LabelBet, LabelWin, LabelLineWin, LabelScatterWin, LabelBonusWin, LabelCurrency]);
    parts.extend((0..10).map(Digit));
    parts.extend((1..=row_count).map(ReelUnderlight));
    parts
}
