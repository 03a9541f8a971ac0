//! The screens, meshes and spin sounds of a slot cabinet.
//!
//! A [`MachineRenderer`] combines a game with its [`Theme`] (the texture for each of the [`parts`]), its [`mesh`]es and
//! its [`payline_overlay`]s, and renders each screen as a [`Form`](crate::formspec::Form). The main screen, [`cabinet`], has a [`scene`] (the
//! [`reels`] with their [`anticipation`], their [`result`] with its [`paylines`], the [`celebration`] of a [`win_tier`], a
//! bonus round or a ticket) above the [`display`] and the buttons. The other
//! screens are [`help`], [`cash`], [`history`] and [`owner`]. Each button submits an [`Action`].
//!
//! [`node`] and [`sign`] texture a cabinet and its jackpot sign in the world, and [`sound`] selects a spin's sound. [`parts`] and
//! [`payline_path`] are shared with the texture generator.

mod action;
mod anticipation;
mod cabinet;
mod cash;
mod celebration;
mod display;
mod help;
mod history;
mod mesh;
mod node;
mod owner;
pub mod parts;
mod payline_overlay;
pub mod payline_path;
mod paylines;
mod reels;
mod renderer;
mod result;
mod scene;
mod sign;
mod sound;
mod theme;
mod win_tier;
mod words;

pub use action::CabinetAction;
pub use anticipation::Anticipation;
pub use cabinet::{BarMode, ConsoleView, ControlStates};
pub use cash::CashView;
pub use display::WinBreakdown;
pub use help::JackpotOffer;
pub use history::HistoryEntry;
pub use mesh::{Animation, FlatMesh, Mesh, Playback, Vertex, WHEEL_SPIN_SECONDS};
pub use node::AnimatedTile;
pub use renderer::MachineRenderer;
pub use result::ResultStyle;
pub use scene::{Scene, TicketView};
pub use sound::{iter_premixed_spin_sounds, select_spin_sound};
pub use theme::{Theme, list_texture_files};
pub use win_tier::WinTier;
pub use words::iter_number_words;
