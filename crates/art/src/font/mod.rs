//! Converts text to outlines: a [`mod@line`] is set in the [`built_in`] font, or in a theme's [`font_file`].

mod built_in;
mod font_file;
mod line;

pub use font_file::FontFile;
pub use line::{Text, TextLine};
