//! Colors, and the shades and gradients that a theme derives from them.

use serde::Deserialize;

/// RGBA, each channel from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub struct Color([f64; 4]);

pub const WHITE: Color = Color::from_hex(0xffffff);
pub const BLACK: Color = Color::from_hex(0x000000);

impl TryFrom<String> for Color {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let color: svgtypes::Color = text
            .parse()
            .map_err(|_| format!("\"{text}\" is not a colour; expected a CSS value such as \"#a01028\" or \"navy\""))?;
        Ok(Self::from_hex(u32::from_be_bytes([0, color.red, color.green, color.blue])))
    }
}

impl Color {
    pub const fn from_hex(rgb: u32) -> Self {
        let [_, red, green, blue] = rgb.to_be_bytes();
        Self([red as f64 / 255.0, green as f64 / 255.0, blue as f64 / 255.0, 1.0])
    }

    /// A saturated color for `index`. Hues step by the golden angle, so nearby indices contrast.
    pub fn from_hue_index(index: usize) -> Self {
        let hue = (0.97 + index as f64 * 0.381_966).fract() * 6.0;
        let compute_channel = |offset: f64| (((hue + offset) % 6.0 - 3.0).abs() - 1.0).clamp(0.0, 1.0) * 0.82 + 0.16;
        Self([compute_channel(0.0), compute_channel(4.0), compute_channel(2.0), 1.0])
    }

    fn map_channels(self, transform: impl Fn(f64) -> f64) -> Self {
        let [red, green, blue, alpha] = self.0;
        Self([transform(red), transform(green), transform(blue), alpha])
    }

    fn get_max_channel(self) -> f64 {
        self.0[..3].iter().copied().fold(0.01, f64::max)
    }

    /// Darkens by `amount` (0 to 1) and raises the saturation, so that gold becomes bronze instead of olive.
    pub fn darken(self, amount: f64) -> Self {
        self.map_channels(|channel| {
            (channel / self.get_max_channel()).powf(1.0 + amount * 1.3) * self.get_max_channel() * (1.0 - amount)
        })
    }

    /// Lightens by `amount` (0 to 1). The brightness rises before the saturation falls.
    pub fn lighten(self, amount: f64) -> Self {
        self.map_channels(|channel| 1.0 - (1.0 - channel).powf(1.0 + amount * 2.0) * (1.0 - amount.powi(2)))
    }

    /// Keeps the hue and sets the largest channel to `value`, for a brightness that is independent of the theme.
    pub fn with_brightness(self, value: f64) -> Self {
        self.map_channels(|channel| channel.max(0.01) / self.get_max_channel() * value)
    }

    pub fn mix_with(self, other: Self, weight: f64) -> Self {
        Self([0, 1, 2, 3].map(|channel| self.0[channel] * (1.0 - weight) + other.0[channel] * weight))
    }

    pub fn with_alpha(mut self, alpha: f64) -> Self {
        self.0[3] = alpha;
        self
    }

    /// Formats as `#rrggbbaa`.
    pub fn to_css(self) -> String {
        format!("#{:08x}", u32::from_be_bytes(self.0.map(|channel| (channel * 255.0).round() as u8)))
    }

    /// A diagonal gradient that resembles polished metal lit from the top left.
    pub fn to_metal_gradient(self) -> Paint {
        let stops =
            [self.lighten(0.75), self, self.darken(0.32), self.lighten(0.5), self.darken(0.1), self.darken(0.4)];
        Paint::from_colors(GradientDirection::Diagonal, &stops)
    }

    /// A vertical gradient with a sharp transition at its middle, for metallic text.
    pub fn to_chrome_gradient(self) -> Paint {
        let stops = [
            (0.05, self.lighten(0.92)),
            (0.48, self.lighten(0.2)),
            (0.56, self.darken(0.14)),
            (1.0, self.lighten(0.4)),
        ];
        Paint::Gradient(GradientDirection::Vertical, stops.to_vec())
    }
}

#[derive(Clone, Copy)]
pub enum GradientDirection {
    Vertical,
    Horizontal,
    Diagonal,
    Radial,
}

#[derive(Clone)]
pub enum Paint {
    Solid(Color),
    /// Stop offsets run from 0 to 1 over the shape's bounding box.
    Gradient(GradientDirection, Vec<(f64, Color)>),
}

impl Paint {
    /// A gradient with evenly spaced stops.
    pub fn from_colors(direction: GradientDirection, colors: &[Color]) -> Self {
        let last_index = (colors.len() - 1) as f64;
        Self::Gradient(
            direction,
            colors.iter().enumerate().map(|(index, color)| (index as f64 / last_index, *color)).collect(),
        )
    }

    pub fn new_vertical(colors: &[Color]) -> Self {
        Self::from_colors(GradientDirection::Vertical, colors)
    }

    /// A radial gradient from alpha `strength` at the center to transparent at the edge.
    pub fn new_glow(color: Color, strength: f64) -> Self {
        Self::from_colors(
            GradientDirection::Radial,
            &[color.with_alpha(strength), color.with_alpha(strength * 0.45), color.with_alpha(0.0)],
        )
    }
}

impl From<Color> for Paint {
    fn from(color: Color) -> Self {
        Self::Solid(color)
    }
}
