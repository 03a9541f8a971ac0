//! Text styles, and width estimates for layout.

use crate::common::text::Text;

/// The color of headings and amounts.
pub const GOLD: &str = "#ffd75e";

/// Text that the client renders in its own font.
#[derive(Clone, Debug, PartialEq)]
pub struct StyledText {
    pub text: Text,
    /// The line height, in IU.
    pub height: f64,
    pub is_bold: bool,
    /// `None` is white.
    pub color: Option<&'static str>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Align {
    Left,
    Center,
}

impl StyledText {
    /// The font size as a fraction of the line height.
    pub const FONT_SIZE_RATIO: f64 = 0.87;

    pub fn new(text: impl Into<Text>, height: f64) -> Self {
        Self { text: text.into(), height, is_bold: false, color: None }
    }

    pub fn new_heading(text: impl Into<Text>, height: f64) -> Self {
        Self::new(text, height).with_bold().with_color(GOLD)
    }

    #[must_use]
    pub fn with_bold(self) -> Self {
        Self { is_bold: true, ..self }
    }

    #[must_use]
    pub fn with_color(self, color: &'static str) -> Self {
        Self { color: Some(color), ..self }
    }

    /// The approximate width of the English text in the client's default font, in IU.
    pub fn estimate_width(&self) -> f64 {
        let get_em_width = |character: char| match character {
            'i' | 'j' | 'l' | 'I' | '\'' | '|' => 0.25,
            ' ' | '.' | ',' | ':' | ';' | '!' | '/' | 'f' | 't' => 0.29,
            'r' | '-' | '(' | ')' => 0.34,
            'm' | 'w' | 'M' | 'W' | '%' | '@' => 0.86,
            character if character.is_uppercase() => 0.7,
            character if character < '\u{2e80}' => 0.56,
            _ => 1.0,
        };
        self.text.to_string().chars().map(get_em_width).sum::<f64>()
            * self.height
            * Self::FONT_SIZE_RATIO
            * if self.is_bold { 1.07 } else { 1.0 }
    }

    /// The width to reserve, in IU. Text is up to 20% larger in a small window whose size the client does not report.
    pub fn estimate_max_width(&self) -> f64 {
        self.estimate_width() * 1.2
    }

    pub(super) fn shrink_to_fit(mut self, max_width: f64) -> Self {
        self.height *= (max_width / self.estimate_max_width()).min(1.0);
        self
    }
}
