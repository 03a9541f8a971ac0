//! Reads a definition from TOML, and maps validation errors to source lines.

use std::fs::File;
use std::io::Read;
use std::ops::Range;
use std::path::Path;

use serde_json::Value;
use toml::de::{DeTable, DeValue};

use super::error::{PathSegment, ValidationError, ValidationErrors};

pub const MAX_FILE_BYTES: usize = 1 << 20;

/// The text of a machine file, if it is within `MAX_FILE_BYTES`.
pub fn read_file(path: &Path) -> Result<String, ValidationErrors> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes))
        .map_err(|error| ValidationErrors::from_message("", format!("cannot read the file: {error}")))?;
    decode_file(bytes)
}

pub fn decode_file(bytes: Vec<u8>) -> Result<String, ValidationErrors> {
    check_size(bytes.len())?;
    String::from_utf8(bytes)
        .map_err(|_| ValidationErrors::from_message("", "the file is not UTF-8 text; save it as UTF-8"))
}

/// Parses `source`, and passes its tree to `validate`.
pub fn parse_toml<T>(
    source: &str,
    validate: impl FnOnce(&Value) -> Result<T, ValidationErrors>,
) -> Result<T, ValidationErrors> {
    check_size(source.len())?;
    let tree = toml::from_str(source).map_err(|_| collect_syntax_errors(source))?;
    if let Some(path) = find_null(&tree) {
        let cause = "must be a finite number".to_owned();
        return Err(
            ValidationErrors(vec![ValidationError { path, line: None, message: cause }]).attach_line_numbers(source)
        );
    }
    validate(&tree).map_err(|errors| errors.attach_line_numbers(source))
}

/// The byte range of each value in a TOML source.
pub(crate) struct SourceSpans<'a>(DeValue<'a>);

impl<'a> SourceSpans<'a> {
    pub fn new(source: &'a str) -> Self {
        Self(DeValue::Table(DeTable::parse_recoverable(source).0.into_inner()))
    }

    /// The byte range of each prefix of `path` that exists in the source.
    fn iter_spans(&self, path: &[PathSegment]) -> impl Iterator<Item = Range<usize>> {
        path.iter().scan(&self.0, |value, segment| {
            let inner = match segment {
                PathSegment::Key(key) => value.get(key.as_str()),
                PathSegment::Index(index) => value.get(*index),
            }?;
            *value = inner.get_ref();
            Some(inner.span())
        })
    }

    pub fn find_span(&self, path: &[PathSegment]) -> Option<Range<usize>> {
        self.iter_spans(path).nth(path.len() - 1)
    }
}

impl ValidationErrors {
    /// Sets each error's line in `source`, and sorts the errors by line.
    #[must_use]
    pub fn attach_line_numbers(mut self, source: &str) -> Self {
        let spans = SourceSpans::new(source);
        for error in &mut self.0 {
            error.line = spans.iter_spans(&error.path).last().map(|span| get_line_number(source, span.start));
        }
        self.0.sort_by_key(|error| error.line);
        self
    }
}

/// `nan` and `inf` arrive as nulls, which would be mistaken for absent fields.
fn find_null(value: &Value) -> Option<Vec<PathSegment>> {
    let (segment, rest) = match value {
        Value::Null => return Some(Vec::new()),
        Value::Array(list) => list
            .iter()
            .enumerate()
            .find_map(|(index, inner)| find_null(inner).map(|rest| (PathSegment::Index(index), rest)))?,
        Value::Object(table) => {
            table.iter().find_map(|(key, inner)| find_null(inner).map(|rest| (PathSegment::Key(key.clone()), rest)))?
        }
        _ => return None,
    };
    Some([vec![segment], rest].concat())
}

fn check_size(byte_count: usize) -> Result<(), ValidationErrors> {
    if byte_count > MAX_FILE_BYTES {
        Err(ValidationErrors::from_message("", "the file is larger than the limit of 1 MB"))
    } else {
        Ok(())
    }
}

/// The first syntax error of each line, up to ten: later ones are usually caused by earlier ones.
fn collect_syntax_errors(source: &str) -> ValidationErrors {
    let (_, errors) = DeTable::parse_recoverable(source);
    let errors = if errors.is_empty() { toml::from_str::<Value>(source).err().into_iter().collect() } else { errors };
    let convert_error = |error: &toml::de::Error| ValidationError {
        path: Vec::new(),
        line: error.span().map(|span| get_line_number(source, span.start)),
        message: format!(
            "not valid TOML: {}{}",
            error.message(),
            describe_confusable(source, error).unwrap_or_default()
        ),
    };
    let mut converted: Vec<_> = errors.iter().take(100).map(convert_error).collect();
    converted.sort_by_key(|error| error.line);
    converted.dedup_by_key(|error| error.line);
    converted.truncate(10);
    ValidationErrors(converted)
}

/// A hint about a typographic quote or non-ASCII space, which word processors insert and which are hard to see.
fn describe_confusable(source: &str, error: &toml::de::Error) -> Option<String> {
    let line = source.lines().nth(get_line_number(source, error.span()?.start) - 1)?;
    let character = line.chars().find(|c| "“”„‘’".contains(*c) || c.is_whitespace() && !c.is_ascii())?;
    Some(format!("; retype the character {character:?} as a plain one"))
}

fn get_line_number(source: &str, offset: usize) -> usize {
    source.bytes().take(offset).filter(|byte| *byte == b'\n').count() + 1
}
