//! Generates a machine's textures from its symbol images and theme colors.
//!
//! [`TextureRenderer`] loads an art directory (`theme`, `source_image`) into a `context`. `parts` draws each part on a
//! `canvas`, from `shape` paths in shades of the theme's `color`s. Text uses the built-in `font`, in [`svg`] files
//! too, unless the theme supplies one; `text` draws it on other images. `encode` writes indexed PNG files.

mod canvas;
mod color;
mod context;
mod encode;
mod font;
mod parts;
mod renderer;
mod shape;
mod source_image;
pub mod svg;
mod text;
mod theme;

pub use encode::encode_indexed_png;
pub use font::Text;
pub use renderer::{Texture, TextureRenderer};
pub use shape::measure_text_width;
pub use source_image::resize_image;
pub use text::draw_text;
