//! A machine's definition, and its validation.
//!
//! A TOML file ([`toml_file`]) and a Lua table both become a tree of JSON values. [`reader`] traverses that tree and
//! collects every [`ValidationError`]; [`schema`], [`paytable`], [`features`], [`help`] and [`geometry`] parse the
//! fields, and [`lints`] adds warnings. The result is a [`MachineDefinition`], in which every symbol, row and count is
//! within its [`limits`].

mod context;
mod features;
mod geometry;
mod help;
pub mod limits;
mod lints;
mod machine;
mod paytable;
mod schema;
mod symbol;
mod toml_file;

pub use error::{PathSegment, ValidationError, ValidationErrors};
pub use features::{BonusKind, BonusRule, CallbackMean, ProgressiveRule, ScatterRule};
pub use geometry::{Geometry, HelpColumns};
pub use help::{HelpContent, PaylinesRow, PaytableItem, PaytableRow};
pub use machine::{CabinetShape, MachineDefinition, SpinTiming};
pub use paytable::{PayPattern, PaytableEntry};
pub use symbol::SymbolId;

pub(crate) use crate::common::schema::toml_file::SourceSpans;
pub(crate) use crate::common::schema::{error, reader};
