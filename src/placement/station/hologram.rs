//! The text that floats above a station.

use crate::common::Text;
use crate::host::HologramLine;

pub const GOLD: u32 = 0xffd75e;
pub const WHITE: u32 = 0xffffff;
pub const GRAY: u32 = 0xc9ced6;
pub const GREEN: u32 = 0x7dea8c;
pub const RED: u32 = 0xff8a80;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Hologram {
    pub lines: Vec<HologramLine>,
}

impl Hologram {
    pub fn new(title: Text) -> Self {
        Self::default().with_line(GOLD, title)
    }

    #[must_use]
    pub fn with_line(self, color: u32, text: Text) -> Self {
        self.with_spaced_line(0.0, color, text)
    }

    /// `gap` is the extra space above the line, in lines.
    #[must_use]
    pub fn with_spaced_line(mut self, gap: f64, color: u32, text: Text) -> Self {
        self.lines.push(HologramLine { text, color, gap });
        self
    }

    /// Sets the distance between lines to `line_spacing`, and their color if one is given.
    #[must_use]
    pub(super) fn with_style(mut self, line_spacing: f64, color: Option<u32>) -> Self {
        for line in self.lines.iter_mut().skip(1) {
            line.gap += line_spacing - 1.0;
        }
        for line in &mut self.lines {
            line.color = color.unwrap_or(line.color);
        }
        self
    }
}
