//! `minislots preview`: renders the main screen from the same form that the server sends.
//!
//! [`command`] builds the form, [`render`] rasterizes it, and [`textures`] evaluates its texture strings.

mod command;
mod render;
mod textures;

pub use command::{Args, run_command};
pub use textures::is_built_in;
