//! A collection of Sokoban levels. Titles, comments and empty lines stand between them.

use super::lines::{self, Line};
use super::{Job, bad_file};
use crate::base::diagnostic::Diagnostic;
use crate::base::help::option;
use crate::base::source::{Source, Span};
use crate::base::wording::counted;

/// A row with a slip in it is still a row, so that the slip is reported and its level is not taken for two.
fn is_row(line: &Line) -> bool {
    let text = line.text.trim_matches(|c: char| c.is_whitespace() || "-_".contains(c));
    let is_signs = text.contains('#') && text.chars().all(|c| "#$.*@+ -_".contains(c));
    is_signs || text.starts_with('#') && text.ends_with('#')
}

/// Where the level is that the options ask for.
pub(super) fn chosen(source: &Source, job: &mut Job) -> Result<Span, Diagnostic> {
    job.reserve(lines::of_file(source).count() * size_of::<Line>())?;
    let all = Vec::from_iter(lines::of_file(source));
    // A line of `#` alone is an ornament.
    let levels = Vec::from_iter(all.split(|line| !is_row(line)).filter(|rows| rows.len() > 1));
    let size = counted(levels.len(), "level");
    let rows = match (job.options.level, &levels[..]) {
        (_, []) => return Err(bad_file("this file has no level of Sokoban", "a level is rows of `#$.*@+` and spaces")),
        (None, [only]) => only,
        (None, _) => return Err(bad_file(format!("this file has {size}"), option("level", 1) + " takes the first")),
        (Some(number), _) => levels.get(number - 1).ok_or_else(|| {
            bad_file(format!("there is no level {number} in this file of {size}"), "they are counted from 1")
        })?,
    };
    Ok(rows[0].span().to(rows[rows.len() - 1].span()))
}
