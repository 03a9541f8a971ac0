//! Texture strings: a file name, optionally with the engine's modifiers.

use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

/// The default theme's blank, dark button background, for white labels.
pub const PLAIN_BUTTON_TEXTURE: &str = "minislots_default_button_plain.png";

/// A texture string. Cloning does not allocate, so a theme shares its textures with every form.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Texture(Arc<str>);

impl From<&str> for Texture {
    fn from(texture: &str) -> Self {
        Self(texture.into())
    }
}

impl From<String> for Texture {
    fn from(texture: String) -> Self {
        Self(texture.into())
    }
}

impl Deref for Texture {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Texture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Builds a `[combine` texture: layers on a transparent canvas. Positions and sizes are in pixels.
pub struct CombinedTexture(String);

impl CombinedTexture {
    pub fn new(width: f64, height: f64) -> Self {
        Self(format!("[combine:{width:.0}x{height:.0}"))
    }

    /// Adds `texture` at (`x`, `y`), resized to `width` by `height` so that the file's resolution does not matter.
    #[must_use]
    pub fn with_layer(self, texture: &str, x: f64, y: f64, width: f64, height: f64) -> Self {
        let resized = format!("{texture}^[resize:{:.0}x{:.0}", width.max(1.0), height.max(1.0));
        let escaped = resized.replace('\\', "\\\\").replace('^', "\\^").replace(':', "\\:");
        Self(format!("{}:{},{}={escaped}", self.0, x.round() as i64, y.round() as i64))
    }

    pub fn into_texture(self) -> Texture {
        self.0.into()
    }
}
