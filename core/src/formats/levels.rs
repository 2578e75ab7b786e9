//! A collection of Sokoban levels. Titles, comments and empty lines stand between them.

use super::lines::{self, Line};
use super::{Format, Options, bad_file, recognise};
use crate::base::diagnostic::Diagnostic;
use crate::base::help::option;
use crate::base::source::{Source, Span};
use crate::base::wording::counted;

pub struct Level {
    pub rows: String,
    pub span: Span,
}

fn has_only_signs(row: &str) -> bool {
    row.contains('#') && row.chars().all(|c| "#$.*@+ -_".contains(c))
}

/// A row with a slip in it is still a row, so that the slip is reported and its level is not taken for two.
fn is_row(line: &Line) -> bool {
    has_only_signs(line.text) || line.text.trim_start_matches([' ', '\t', '-', '_']).starts_with('#')
}

/// A banner of `#` has nothing to push, and nobody to push it.
fn is_level(rows: &[Line]) -> bool {
    rows.len() > 1
        && rows
            .iter()
            .any(|row| row.text.contains(['$', '@']) || has_only_signs(row.text) && row.text.contains(['*', '+']))
}

fn all(source: &Source) -> Vec<Level> {
    fn without_comment(line: Line) -> Line {
        line.part(line.text.split(';').next().unwrap_or_default().trim_end())
    }
    let lines = Vec::from_iter(lines::of_file(source).map(without_comment));
    let level = |rows: &[Line]| Level {
        rows: Vec::from_iter(rows.iter().map(|row| row.text)).join("\n"),
        span: rows[0].span().to(rows[rows.len() - 1].span()),
    };
    lines.split(|line| !is_row(line)).filter(|rows| is_level(rows)).map(level).collect()
}

/// None unless the file is a collection, of which the options choose no level.
pub fn unchosen(source: &Source, options: &Options) -> Vec<Level> {
    let is_collection = match options.format {
        Some(format) => format == Format::Sokoban,
        None => recognise(source) == recognise::Recognition::Sure(Format::Sokoban),
    };
    if is_collection && options.level.is_none() { all(source) } else { Vec::new() }
}

pub(super) fn chosen(source: &Source, options: &Options) -> Result<Level, Diagnostic> {
    let mut levels = all(source);
    let size = counted(levels.len(), "level");
    match (options.level, levels.len()) {
        (_, 0) => Err(bad_file(
            "this file has no level of Sokoban",
            "a level is rows of `#$.*@+` and spaces, written out in full with no counts such as `5#`",
        )),
        (None, 1) => Ok(levels.remove(0)),
        (None, _) => Err(bad_file(format!("this file has {size}"), option("level", 1) + " takes the first")),
        (Some(number), count) if number <= count => Ok(levels.swap_remove(number - 1)),
        (Some(number), _) => {
            Err(bad_file(format!("there is no level {number} in this file of {size}"), "they are counted from 1"))
        }
    }
}
