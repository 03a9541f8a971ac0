//! The screens, through the engine's public API.

mod font_size;
mod help;
mod layout;
mod locale;
mod paylines;
mod support;
mod themes;
mod wins;
