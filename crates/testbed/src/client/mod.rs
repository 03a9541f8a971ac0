//! The real client, rendered in software on a virtual display.
//!
//! `builder` starts it, `handle` sends input and captures the screen, and `display` wraps Xvfb, xdotool and ffmpeg.

mod builder;
mod display;
mod handle;

pub use self::builder::ClientBuilder;
pub use self::handle::Client;
