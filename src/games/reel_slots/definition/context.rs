//! The dimensions and symbols of a definition, against which its other fields are validated.

use super::limits;
use super::reader::Node;
use super::symbol::SymbolId;

/// A field is `None` if its source had an error. Checks against it are then skipped.
pub(super) struct ValidationContext {
    pub row_count: usize,
    pub reel_count: Option<usize>,
    pub payline_count: Option<usize>,
    pub symbols: Option<Vec<String>>,
}

impl ValidationContext {
    pub fn read_symbol(&self, node: &Node) -> Option<SymbolId> {
        let symbols = self.symbols.as_ref()?;
        node.resolve_symbol(&node.read_symbol_name()?, symbols)
    }

    /// Reports an unknown `name` as an error at `node`.
    pub fn resolve_symbol(&self, name: &str, node: &Node) -> Option<SymbolId> {
        node.resolve_symbol(name, self.symbols.as_ref()?)
    }

    pub fn get_max_reel_count(&self) -> usize {
        self.reel_count.unwrap_or(limits::MAX_REELS)
    }
}
