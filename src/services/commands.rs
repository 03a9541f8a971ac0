//! Declares and parses chat commands.

use serde::Serialize;

use crate::common::Text;

#[derive(Clone, Debug, Serialize)]
pub struct CommandSpec {
    pub name: &'static str,
    pub aliases: &'static [&'static str],
    /// The syntax, for `/help`.
    pub params: String,
    pub description: Text,
    /// The engine checks it before the casino receives the command.
    pub privilege: Option<&'static str>,
}

#[derive(Clone, Debug, Serialize)]
pub struct PrivilegeSpec {
    pub name: &'static str,
    pub description: Text,
}

/// Returns the first word in lowercase, and the remaining words.
pub fn split_verb(text: &str) -> (String, Vec<&str>) {
    let mut words = text.split_whitespace();
    (words.next().unwrap_or_default().to_lowercase(), words.collect())
}
