//! Luanti formspecs, independent of any game.
//!
//! A [`Form`] is a list of typed [`Element`]s, laid out in inventory units (IU) with the origin at the top left.
//! [`style`] defines their text and [`texture`] their images. [`writer`] serializes a form for one client's
//! [`Viewport`], in real or legacy [`Coordinates`], using the tokens of [`syntax`]. [`display`] computes the scale from
//! which it derives font sizes.

mod display;
mod form;
pub mod panel;
mod rect;
mod style;
mod syntax;
mod texture;
mod writer;

pub use display::{ClientDisplay, Window};
pub use form::{Element, Form};
pub use style::{Align, GOLD, StyledText};
pub use texture::{CombinedTexture, PLAIN_BUTTON_TEXTURE, Texture};
pub use writer::{Coordinates, Viewport};

pub use rect::Rect;
