//! Value types that every other module uses.

pub mod amount;
pub mod background;
pub mod cards;
pub mod money;
pub mod multiplier;
pub mod position;
pub mod sampling;
pub mod schema;
pub mod text;
pub mod time;
pub mod unit;

pub use money::Money;
pub use position::Pos;
pub use text::Text;
pub use unit::Unit;
