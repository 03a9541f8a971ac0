//! Replaces values in the source text of a machine file, and preserves every other byte.

use std::ops::Range;

use serde::Serialize;

use crate::games::reel_slots::definition::{PathSegment, SourceSpans};

/// One entry of the change list that `minislots tune` prints.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct ValueChange {
    #[serde(rename = "what")]
    pub label: String,
    pub from: String,
    pub to: String,
}

pub struct SourceEditor<'a> {
    source: &'a str,
    spans: SourceSpans<'a>,
    replacements: Vec<(Range<usize>, String)>,
    changes: Vec<ValueChange>,
}

impl<'a> SourceEditor<'a> {
    pub fn new(source: &'a str) -> Self {
        Self { source, spans: SourceSpans::new(source), replacements: Vec::new(), changes: Vec::new() }
    }

    pub fn has_value(&self, path: &[PathSegment]) -> bool {
        self.spans.find_span(path).is_some()
    }

    pub fn has_changes(&self) -> bool {
        !self.changes.is_empty()
    }

    pub fn record_change(&mut self, label: impl Into<String>, from: impl ToString, to: impl ToString) {
        self.changes.push(ValueChange { label: label.into(), from: from.to_string(), to: to.to_string() });
    }

    /// Queues a replacement of the value at `path`. `rewrite` maps its old text to its new text.
    pub fn replace_value(&mut self, path: &[PathSegment], rewrite: impl FnOnce(&str) -> String) {
        self.replacements.extend(self.spans.find_span(path).map(|span| (span.clone(), rewrite(&self.source[span]))));
    }

    /// Returns the edited source and the recorded changes.
    pub fn apply_edits(mut self) -> (String, Vec<ValueChange>) {
        self.replacements.sort_by_key(|(span, _)| span.start);
        let mut source = self.source.to_owned();
        // In reverse order, so that the remaining spans stay valid.
        for (span, text) in self.replacements.into_iter().rev() {
            source.replace_range(span, &text);
        }
        (source, self.changes)
    }
}
