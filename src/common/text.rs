//! Text for players, which each client translates for itself.

use std::fmt;

use serde::Serialize;

use crate::common::money::Money;
use crate::common::unit::Unit;

/// A translatable message: `tr!("You won @1.", amount)`. Arguments stand in order, `@1` first.
///
/// The pattern must be one literal, because `locale/template.txt` is made by scanning the source for this macro.
#[macro_export]
macro_rules! tr {
    ($pattern:literal $(, $argument:expr)* $(,)?) => {
        $crate::common::text::Text::from_pattern($pattern, &[$($crate::common::text::Text::from($argument)),*])
    };
}

/// Text with the engine's translation and colour escapes. What comes from a string can hold no escape of its own.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Text(String);

impl Text {
    /// Use [`tr!`] instead, unless the pattern reaches the template another way.
    pub fn from_pattern(pattern: &str, arguments: &[Self]) -> Self {
        let mut pieces = pattern.split('@');
        let mut out = format!("\x1b(T@minislots){}", pieces.next().unwrap_or_default());
        for (piece, argument) in pieces.zip(arguments) {
            out.extend(["\x1bF", &argument.0, "\x1bE", &piece[1..]]);
        }
        Self(out + "\x1bE")
    }

    /// Text from a mod's own code, which may be translated in that mod's domain.
    pub fn from_mod(text: &str) -> Self {
        Self(text.to_owned())
    }

    pub fn join(pieces: impl IntoIterator<Item = Self>, separator: &str) -> Self {
        Self(pieces.into_iter().map(|piece| piece.0).collect::<Vec<_>>().join(separator))
    }

    /// In a colour such as `#ffd24a`.
    #[must_use]
    pub fn with_color(self, color: &str) -> Self {
        Self(self.with_trailing_color(color).0 + "\x1b(c@#fff)")
    }

    /// Shorter, for a text that nothing follows.
    pub fn with_trailing_color(self, color: &str) -> Self {
        Self(["\x1b(c@", color, ")", &self.0].concat())
    }

    /// As the engine wants it, escapes included.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

/// The English text, without escapes.
impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut pieces = self.0.split('\x1b');
        f.write_str(pieces.next().unwrap_or_default())?;
        pieces.try_for_each(|piece| match piece.strip_prefix('(') {
            Some(escape) => f.write_str(escape.split_once(')').map_or("", |(_, rest)| rest)),
            None => f.write_str(piece.get(1..).unwrap_or_default()),
        })
    }
}

impl From<&str> for Text {
    fn from(text: &str) -> Self {
        Self(text.replace(char::is_control, " "))
    }
}

macro_rules! text_from_display {
    ($($kind:ty),*) => {$(
        impl From<$kind> for Text {
            fn from(value: $kind) -> Self {
                value.to_string().as_str().into()
            }
        }
    )*};
}
text_from_display!(String, &String, Money, Unit, u8, u16, u32, u64, usize, i32, i64);

/// A fraction as a percentage with two decimals: `95.12%`.
pub fn format_percent(fraction: f64) -> String {
    format!("{:.2}%", fraction * 100.0)
}

/// The known name that `typed` was most likely meant to be.
pub fn find_closest_name<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed: String = typed.to_lowercase().chars().take(100).collect();
    known
        .into_iter()
        .map(|name| (strsim::jaro_winkler(&typed, &name.to_lowercase()), name))
        .filter(|(likeness, _)| *likeness > 0.6)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, name)| name)
}
