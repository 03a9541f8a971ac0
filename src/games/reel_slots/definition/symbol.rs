//! Symbol identifiers.

use serde_json::Value;

use super::reader::{Node, format_suggestion};

/// An index into `MachineDefinition::symbols`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SymbolId(pub u8);

impl SymbolId {
    pub fn to_index(self) -> usize {
        self.0.into()
    }
}

pub(super) fn find_symbol(symbols: &[String], name: &str) -> Option<SymbolId> {
    symbols.iter().position(|symbol| symbol == name).map(|index| SymbolId(index as u8))
}

impl Node<'_> {
    /// The integer `7` is equivalent to the string `"7"`.
    pub fn read_symbol_name(&self) -> Option<String> {
        match self.value {
            Value::Number(number) if number.is_u64() => Some(number.to_string()),
            Value::String(name) if !matches!(name.as_str(), "" | "*") => self.read_string(64).map(str::to_owned),
            _ => self.reject_as_unexpected("a symbol's name"),
        }
    }

    pub fn resolve_symbol(&self, name: &str, symbols: &[String]) -> Option<SymbolId> {
        let names = symbols.iter().map(String::as_str);
        find_symbol(symbols, name)
            .or_else(|| self.reject_value(format!("{name:?} is on no strip{}", format_suggestion(name, names))))
    }
}
