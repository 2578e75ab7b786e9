//! A grid that is one member of a JSON object, as in `{"maze": [[1, 0], [0, 1]], "start": [0, 1]}`.

use std::collections::BTreeMap;

use serde_json::value::RawValue;

use super::Job;
use super::graphs::node_link;
use super::lines::{self, Line};
use super::margins::is_end_word;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::source::{Source, Span};
use crate::base::wording::{abridged, quoted_series};

pub(super) struct JsonGrid<'a> {
    pub lines: Vec<Line<'a>>,
    /// The other members.
    others: Vec<(String, Span)>,
}

/// Lists of cells, of pairs and of neighbours look like rows too, so the member's name has to speak for it.
fn names_grid(key: &str) -> bool {
    const NAMES: &str = "maze labyrinth grid map board level layout matrix tiles cells rows data puzzle";
    let key = key.to_lowercase();
    key.split(['_', '-', ' ']).all(|word| NAMES.split(' ').any(|name| word.starts_with(name)))
}

/// Whether it is a list of two rows or more, each a text or a list of plain values.
fn is_grid(value: &RawValue) -> bool {
    let is_row = |row: &&RawValue| row.get().starts_with(['[', '"']) && !row.get().contains("\":");
    serde_json::from_str::<Vec<&RawValue>>(value.get()).is_ok_and(|rows| rows.len() > 1 && rows.iter().all(is_row))
}

impl<'a> JsonGrid<'a> {
    /// `None` unless the text is an object that is no graph, and just one of its members could be the grid.
    pub fn find(source: &'a Source) -> Option<JsonGrid<'a>> {
        let text = node_link::object(&source.text)?;
        let mut members: BTreeMap<String, &RawValue> = serde_json::from_str(text).ok()?;
        if members.contains_key("edges") || members.contains_key("links") {
            return None;
        }
        let may_be_grid = |key: &String, value: &mut &RawValue| names_grid(key) && is_grid(value);
        let [(_, grid)] = Vec::from_iter(members.extract_if(.., may_be_grid))[..] else { return None };
        let range = |value: &RawValue| {
            let start = value.get().as_ptr().addr() - source.text.as_ptr().addr();
            start..start + value.get().len()
        };
        let others = members.into_iter().map(|(key, value)| (key, source.span(range(value)))).collect();
        Some(JsonGrid { lines: lines::within(source, range(grid)).collect(), others })
    }

    pub fn tell(&self, job: &mut Job) {
        pass_over_members(self.others.iter().map(|(key, span)| (key.as_str(), *span)), job);
    }
}

/// Names the members of an object that are not used. Ends are among them, since a file does not say whether it
/// counts from 0 or from 1, nor whether the row comes first.
pub(super) fn pass_over_members<'a>(members: impl Iterator<Item = (&'a str, Span)>, job: &mut Job) {
    let members: Vec<(&str, Span)> = members.collect();
    let names_an_end = |key: &str| key.split(['_', '-']).any(is_end_word);
    if let Some(&(key, span)) = members.iter().find(|(key, _)| names_an_end(key)) {
        let warning = Diagnostic::new(Code::DoubtfulReading, format!("`{}` is passed over", abridged(key)));
        let help = "name the ends with `from` and `to`; a cell is (row, column), counted from 1";
        job.warnings.push(warning.with_help(help).at(span).doubting_ends());
    }
    if !members.is_empty() {
        job.remarks.push(format!("without {}", quoted_series(members.iter().map(|(key, _)| abridged(key)), "and")));
    }
}
