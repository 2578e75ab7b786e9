//! A line of a picture whose walls stand between its cells, taken column by column.

use crate::base::source::Span;
use crate::model::maze::origin::Locator;
use std::ops::Range;

use compact_str::CompactString;

use crate::base::diagnostic::Diagnostic;
use crate::formats::bad_file;
use crate::formats::ends::{Marks, arrow};
use crate::formats::lines::{Line, tab};
use crate::model::maze::cells::Cell;

pub(super) struct Row<'a> {
    pub line: Line<'a>,
    /// Up to the last that is not blank.
    pub characters: Vec<char>,
    /// How the walls of this style are drawn, as help.
    rule: &'static str,
}

impl<'a> Row<'a> {
    pub fn all(lines: &[Line<'a>], rule: &'static str) -> Result<Vec<Row<'a>>, Diagnostic> {
        let row = |&line: &Line<'a>| {
            let text = line.text.trim_end();
            let characters = text.chars().map(|c| if c == '\u{a0}' { ' ' } else { c }).collect();
            text.matches('\t')
                .next()
                .map_or(Ok(Row { line, characters, rule }), |found| Err(tab().at(line.span_of(found))))
        };
        lines.iter().map(row).collect()
    }

    pub fn at(&self, column: usize) -> char {
        self.characters.get(column).copied().unwrap_or(' ')
    }

    /// The columns of the characters that `counts` picks.
    pub fn columns(&self, counts: impl Fn(char) -> bool) -> impl DoubleEndedIterator<Item = usize> {
        (0..self.characters.len()).filter(move |&column| counts(self.characters[column]))
    }

    pub fn strange(&self, column: usize) -> Diagnostic {
        let error = match self.at(column) {
            c @ ('|' | '+' | '─'..='╿') => {
                bad_file(format!("this `{c}` is not in line with the posts"), "add or remove spaces before it")
            }
            c if c.is_alphanumeric() => {
                bad_file(format!("this `{c}` is in no cell"), "write it between the posts, in the cell that it marks")
            }
            c => bad_file(format!("`{c}` does not belong here"), self.rule),
        };
        error.at(self.line.span_at(column))
    }

    pub fn partly_drawn(&self, column: usize) -> Diagnostic {
        bad_file("this wall is only partly drawn", "draw it all the way from post to post, or leave it all blank")
            .at(self.line.span_at(column))
    }

    pub fn nothing_beside(&self, first: usize, last: usize) -> Result<(), Diagnostic> {
        let mut beside = (0..first).chain(last + 1..self.characters.len());
        beside.find(|&column| self.at(column) != ' ').map_or(Ok(()), |column| Err(self.strange(column)))
    }

    /// Whether these columns hold a wall, of the characters that `is_wall` picks. If not, they are floor of `cell`.
    pub fn wall_or_floor(
        &self,
        span: Range<usize>,
        is_wall: impl Fn(char) -> bool,
        cell: Cell,
        marks: &mut Marks,
    ) -> Result<bool, Diagnostic> {
        if !span.clone().any(|column| is_wall(self.at(column))) {
            return self.floor(span, cell, marks).map(|()| false);
        }
        span.into_iter().find(|&column| !is_wall(self.at(column))).map_or(Ok(true), |odd| Err(self.partly_drawn(odd)))
    }

    /// Takes the words in these columns as labels of `cell`.
    pub fn floor(&self, span: Range<usize>, cell: Cell, marks: &mut Marks) -> Result<(), Diagnostic> {
        let mut word = CompactString::default();
        for at in span.clone() {
            match self.at(at) {
                c if c.is_alphanumeric() => word.push(c),
                ' ' | '.' | '*' => {}
                c if let Some(side) = arrow(c) => marks.arrows.push((side, cell, self.line.span_at(at))),
                _ => return Err(self.strange(at)),
            }
            if !word.is_empty() && (at + 1 == span.end || !self.at(at + 1).is_alphanumeric()) {
                marks.letters.push((std::mem::take(&mut word), cell));
            }
        }
        Ok(())
    }
}

/// The greatest spacing from `first` on that has every one of the positions on it; 0 if there is no other position.
pub(super) fn spacing(first: usize, positions: impl IntoIterator<Item = usize>) -> usize {
    let gcd = |a: usize, b: usize| if a == 0 || b == 0 { a + b } else { dashu_base::Gcd::gcd(a, b) };
    positions.into_iter().fold(0, |spacing, position| gcd(spacing, position.abs_diff(first)))
}

/// The widest columns between `frame`'s two that have every upright on their edges, and in which every level wall runs
/// from edge to edge. A line that is out of step with the others is an error, and does not make the columns narrower.
pub(super) fn pitch(
    rows: &[Row],
    [left, right]: [usize; 2],
    is_upright: impl Fn(char) -> bool + Copy,
    is_level: impl Fn(char) -> bool,
) -> Result<usize, Diagnostic> {
    let spans_frame = |row: &&Row| is_upright(row.at(left)) && is_upright(row.at(right));
    let of_whole_lines = spacing(left, rows.iter().filter(spans_frame).flat_map(|row| row.columns(is_upright)));
    if of_whole_lines > 1 && of_whole_lines < right - left {
        for row in rows {
            if let Some(astray) = row.columns(is_upright).find(|column| column.abs_diff(left) % of_whole_lines != 0) {
                return Err(row.strange(astray));
            }
        }
    }
    let widest = spacing(left, rows.iter().flat_map(|row| row.columns(is_upright)).chain([right]));
    let fits = |&pitch: &usize| {
        rows.iter().all(|row| {
            (left..right.min(row.characters.len())).step_by(pitch).all(|post| {
                (post + 2..post + pitch).all(|column| is_level(row.at(column)) == is_level(row.at(post + 1)))
            })
        })
    };
    let divisors = || (2..=widest).rev().filter(|pitch| widest.is_multiple_of(*pitch));
    // Narrowing by half for the sake of one flawed wall would misread all the rest.
    let inner_uprights: rustc_hash::FxHashSet<usize> = rows.iter().flat_map(|row| row.columns(is_upright)).collect();
    Ok(if inner_uprights.len() > 3 { widest } else { divisors().find(fits).unwrap_or(widest) })
}

/// `posts` has the lines on which posts stand, and their columns. A gate is found at its gap, and any other cell at its
/// middle.
pub(super) fn locator(rows: &[Row], posts: [Vec<usize>; 2]) -> Locator {
    let lines: Vec<Span> = rows.iter().map(|row| row.line.span()).collect();
    Locator::new(move |source, maze, place| {
        let cell = maze.cells()?.cell(place)?;
        let gap = maze.geometry.openings().iter().find(|gap| gap.0 == cell && maze.labels.get("gate").is_some());
        let beyond = gap.map_or(cell, |gap| gap.1);
        let along = |posts: &[usize], own: u32, beyond: u32| {
            let (before, after) = (posts[own as usize], posts[own as usize + 1]);
            match beyond.wrapping_sub(own) {
                0 => (before + after).div_ceil(2),
                1 => after,
                _ => before,
            }
        };
        let line = Line::of(source, lines[along(&posts[0], cell.row, beyond.row)])?;
        Some(line.span_at(along(&posts[1], cell.column, beyond.column)))
    })
}
