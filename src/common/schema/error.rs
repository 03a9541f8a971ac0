//! Validation errors, with the path and source line of the invalid value.

use std::fmt;

use itertools::Itertools;

/// One segment of the path to a value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PathSegment {
    Key(String),
    /// 0-based, but displayed 1-based.
    Index(usize),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ValidationError {
    pub path: Vec<PathSegment>,
    /// The 1-based source line; `None` for a Lua table.
    pub line: Option<usize>,
    pub message: String,
}

impl ValidationError {
    /// The field as a Lua author would write it, such as `matches[3][2]` or `bonus.kind`.
    pub fn format_path(&self) -> String {
        let segments = self.path.iter().map(|segment| match segment {
            PathSegment::Key(key) => format!(".{}", key.escape_debug()),
            PathSegment::Index(index) => format!("[{}]", index + 1),
        });
        segments.collect::<String>().trim_start_matches('.').to_owned()
    }
}

impl fmt::Display for ValidationError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line {
            write!(f, "line {line}: ")?;
        }
        if !self.path.is_empty() {
            write!(f, "{}: ", self.format_path())?;
        }
        f.write_str(&self.message)
    }
}

/// Every error that was found; never empty. `Display` writes one per line.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", .0.iter().join("\n"))]
pub struct ValidationErrors(pub Vec<ValidationError>);

impl ValidationErrors {
    /// A single error in the dot-separated path `field`, or in the whole definition if `field` is empty.
    pub fn from_message(field: &str, message: impl Into<String>) -> Self {
        let path = field.split_terminator('.').map(|key| PathSegment::Key(key.to_owned())).collect();
        Self(vec![ValidationError { path, line: None, message: message.into() }])
    }
}
