//! Traverses a definition's value tree. An invalid value is reported and reads as `None`, so one pass finds every error.

use std::cell::RefCell;
use std::ops::RangeInclusive;

use serde_json::Value;

use super::error::{PathSegment, ValidationError, ValidationErrors};
use crate::common::text::find_closest_name;

/// Further errors are dropped, so that the first ones stay readable.
const MAX_ERRORS: usize = 200;

/// A value and its path.
#[derive(Clone)]
pub struct Node<'a> {
    pub value: &'a Value,
    path: Vec<PathSegment>,
    diagnostics: &'a Diagnostics,
}

/// The errors and warnings of one pass over a definition.
#[derive(Default)]
pub struct Diagnostics {
    pub errors: RefCell<Vec<ValidationError>>,
    pub warnings: RefCell<Vec<ValidationError>>,
    /// Whether an unknown field is only a warning, unless it is a misspelling of a known one.
    pub allows_extra_fields: bool,
}

/// Runs `read` on a tree in which every field must be known. It fails if any error was reported.
pub fn validate_tree<T>(tree: &Value, read: impl FnOnce(&Node) -> Option<T>) -> Result<T, ValidationErrors> {
    let diagnostics = Diagnostics::default();
    let value = read(&Node::from_root(tree, &diagnostics));
    let errors = diagnostics.errors.into_inner();
    value.filter(|_| errors.is_empty()).ok_or(ValidationErrors(errors))
}

/// Reads a table's fields, and tracks the requested keys so that the others can be reported as unknown.
pub struct TableReader<'a> {
    node: Node<'a>,
    known_keys: Vec<&'static str>,
}

impl<'a> Node<'a> {
    pub fn from_root(value: &'a Value, diagnostics: &'a Diagnostics) -> Self {
        Self { value, path: Vec::new(), diagnostics }
    }

    fn create_child(&self, segment: PathSegment, value: &'a Value) -> Self {
        Self { value, path: [&self.path[..], &[segment]].concat(), diagnostics: self.diagnostics }
    }

    pub fn report_error(&self, message: impl Into<String>) {
        self.record_diagnostic(&self.diagnostics.errors, message.into());
    }

    pub fn report_warning(&self, message: impl Into<String>) {
        self.record_diagnostic(&self.diagnostics.warnings, message.into());
    }

    fn record_diagnostic(&self, list: &RefCell<Vec<ValidationError>>, message: String) {
        let mut list = list.borrow_mut();
        if list.len() < MAX_ERRORS {
            list.push(ValidationError { path: self.path.clone(), line: None, message });
        }
    }

    /// Reports an error and returns `None`.
    pub fn reject_value<T>(&self, message: impl Into<String>) -> Option<T> {
        self.report_error(message);
        None
    }

    pub fn reject_as_unexpected<T>(&self, expectation: &str) -> Option<T> {
        let actual = match self.value {
            Value::Null => "nothing".to_owned(),
            Value::Array(_) => "a list".to_owned(),
            Value::Object(_) => "a table".to_owned(),
            Value::String(text) => format!("the text {:?}", text.chars().take(60).collect::<String>()),
            scalar => scalar.to_string(),
        };
        self.reject_value(format!("expected {expectation}, found {actual}"))
    }

    pub fn read_unsigned(&self, range: RangeInclusive<u64>) -> Option<u64> {
        let (min, max) = range.into_inner();
        self.read_integer(min as i64..=max as i64).map(|number| number as u64)
    }

    pub fn read_integer(&self, range: RangeInclusive<i64>) -> Option<i64> {
        let number = self.value.as_f64().filter(|number| number.fract() == 0.0).map(|number| number as i64);
        number
            .filter(|number| range.contains(number))
            .or_else(|| self.reject_as_unexpected(&format!("a whole number from {} to {}", range.start(), range.end())))
    }

    pub fn read_number(&self, range: RangeInclusive<f64>) -> Option<f64> {
        let number = self.value.as_f64().filter(|number| range.contains(number));
        number.or_else(|| self.reject_as_unexpected(&format!("a number from {} to {}", range.start(), range.end())))
    }

    /// A number with at most two decimals, multiplied by 100.
    pub fn read_hundredths(&self, range: RangeInclusive<f64>) -> Option<u64> {
        let scaled = self.read_number(range)? * 100.0;
        let is_exact = (scaled - scaled.round()).abs() <= scaled * 4.0 * f64::EPSILON;
        if is_exact { Some(scaled.round() as u64) } else { self.reject_as_unexpected("at most two decimals") }
    }

    pub fn read_bool(&self) -> Option<bool> {
        self.value.as_bool().or_else(|| self.reject_as_unexpected("true or false"))
    }

    pub fn read_string(&self, max_length: usize) -> Option<&'a str> {
        let text = self.value.as_str().or_else(|| self.reject_as_unexpected("text in quotes"))?;
        if text.len() > max_length {
            self.reject_value(format!("is longer than the limit of {max_length} bytes"))
        } else {
            Some(text)
        }
    }

    /// A string that is valid in a Luanti node name.
    pub fn read_identifier(&self) -> Option<&'a str> {
        let name = self.read_string(64)?;
        let is_valid = !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
        if is_valid { Some(name) } else { self.reject_as_unexpected("a name made of a-z, 0-9 and _") }
    }

    /// An identifier that Minislots does not use itself.
    pub fn read_game_name(&self) -> Option<&'a str> {
        let name = self.read_identifier()?;
        let is_reserved = matches!(name, "default" | "voucher") || name.starts_with("station_");
        if is_reserved {
            self.reject_value(format!("{name:?} is used by Minislots itself; choose another name"))
        } else {
            Some(name)
        }
    }

    /// The index of the value in `options`.
    pub fn read_choice(&self, options: &[&str]) -> Option<usize> {
        let index = options.iter().position(|option| self.value == option);
        index.or_else(|| self.reject_as_unexpected(&format!("one of {}", options.join(", "))))
    }

    /// `description` names the elements in error messages.
    pub fn read_list(&self, length: RangeInclusive<usize>, description: &str) -> Option<Vec<Self>> {
        let values =
            self.value.as_array().or_else(|| self.reject_as_unexpected(&format!("a list of {description}")))?;
        if !length.contains(&values.len()) {
            let (min, max) = length.into_inner();
            let expectation = if min == max { min.to_string() } else { format!("{min} to {max}") };
            return self.reject_value(format!("has {} {description}, but must have {expectation}", values.len()));
        }
        Some(
            values
                .iter()
                .enumerate()
                .map(|(index, value)| self.create_child(PathSegment::Index(index), value))
                .collect(),
        )
    }

    /// The non-null entries of a table with arbitrary keys.
    pub fn read_entries(&self) -> Vec<(String, Self)> {
        let entries: Vec<_> = match self.value {
            Value::Object(table) => table.iter().map(|(key, value)| (key.clone(), value)).collect(),
            _ => self.reject_as_unexpected("a table of `key = value` entries").unwrap_or_default(),
        };
        let present = entries.into_iter().filter(|(_, value)| !value.is_null());
        present.map(|(key, value)| (key.clone(), self.create_child(PathSegment::Key(key), value))).collect()
    }

    /// The entries of a table with integer keys in `range`, in ascending order. `description` names a key in errors.
    pub fn read_numeric_entries(&self, range: RangeInclusive<u64>, description: &str) -> Vec<(u64, Self)> {
        let parse_entry = |(key, node): (String, Self)| {
            let number = key.parse().ok().filter(|number: &u64| range.contains(number) && number.to_string() == key);
            let format_message = || format!("the key must be {description} from {} to {}", range.start(), range.end());
            Some((number.or_else(|| node.reject_value(format_message()))?, node))
        };
        let mut entries: Vec<_> = self.read_entries().into_iter().filter_map(parse_entry).collect();
        entries.sort_by_key(|(number, _)| *number);
        entries
    }

    pub fn read_table(&self) -> Option<TableReader<'a>> {
        self.value.as_object().or_else(|| self.reject_as_unexpected("a table of fields"))?;
        Some(TableReader { node: self.clone(), known_keys: Vec::new() })
    }
}

impl<'a> TableReader<'a> {
    /// The node for `key`, whose value is null if the field is absent.
    pub fn get_node(&mut self, key: &'static str) -> Node<'a> {
        self.known_keys.push(key);
        self.node.create_child(PathSegment::Key(key.to_owned()), &self.node.value[key])
    }

    pub fn get(&mut self, key: &'static str) -> Option<Node<'a>> {
        Some(self.get_node(key)).filter(|node| !node.value.is_null())
    }

    pub fn get_required(&mut self, key: &'static str) -> Option<Node<'a>> {
        self.get(key).or_else(|| self.get_node(key).reject_value("this field is required"))
    }

    pub fn read_unsigned_or(&mut self, key: &'static str, range: RangeInclusive<u64>, default: u64) -> u64 {
        self.get(key).and_then(|node| node.read_unsigned(range)).unwrap_or(default)
    }

    pub fn read_number_or(&mut self, key: &'static str, range: RangeInclusive<f64>, default: f64) -> f64 {
        self.get(key).and_then(|node| node.read_number(range)).unwrap_or(default)
    }

    pub fn read_bool(&mut self, key: &'static str) -> bool {
        self.get(key).and_then(|node| node.read_bool()).unwrap_or(false)
    }

    pub fn report_unknown_fields(self) {
        for (key, node) in self.node.read_entries().iter().filter(|(key, _)| !self.known_keys.contains(&key.as_str())) {
            if !node.diagnostics.allows_extra_fields {
                if node.diagnostics.errors.borrow().len() < MAX_ERRORS {
                    node.report_error(format!(
                        "unknown field{}",
                        format_suggestion(key, self.known_keys.iter().copied())
                    ));
                }
            } else if let Some(known) = self.known_keys.iter().find(|known| is_misspelling(key, known)) {
                node.report_error(format!("unknown field; did you mean {known:?}?"));
            } else {
                node.report_warning("unknown field, which is ignored");
            }
        }
    }
}

/// Whether `input` differs from `known` only by letter case, separators, and one edit (two in a long name).
fn is_misspelling(input: &str, known: &str) -> bool {
    let normalize = |name: &str| name.to_lowercase().replace(['_', '-', ' '], "");
    let (input, known) = (normalize(input), normalize(known));
    let max_distance = if known.len() > 7 { 2 } else { 1 };
    input.len().abs_diff(known.len()) <= max_distance && strsim::damerau_levenshtein(&input, &known) <= max_distance
}

/// Reads every node without short-circuiting, so that each reports its errors. `None` if any is invalid.
pub fn read_all<'a, T>(nodes: &[Node<'a>], read: impl FnMut(&Node<'a>) -> Option<T>) -> Option<Vec<T>> {
    nodes.iter().map(read).collect::<Vec<_>>().into_iter().collect()
}

pub fn format_suggestion<'a>(input: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    find_closest_name(input, known).map(|name| format!("; did you mean {name:?}?")).unwrap_or_default()
}
