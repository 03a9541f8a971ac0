//! The typed settings table.
//!
//! [`define_settings!`](crate::define_settings) declares a [`SettingSection`]: a path, a [`SettingKind`], a default
//! and help for each [`Setting`]. [`keys`] has the general sections, and each game contributes its own to the
//! [`SettingsTable`]. [`Settings`] holds the values, where later sources win: the default, `minetest.conf`, the world's
//! settings file, a station's [`Overrides`]. [`manual`] generates `settingtypes.txt` and the manual's tables.

mod file;
pub mod keys;
mod kind;
pub mod manual;
mod setting;
mod table;
mod values;

pub use file::FILE_NAME;
pub use kind::{SettingKind, SettingValue, value_types};
pub use setting::{Key, Scope, Setting, SettingSection};
pub use table::SettingsTable;
pub use values::{Overrides, Settings};
