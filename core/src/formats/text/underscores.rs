//! Pictures of underscores: `_` is the wall under a cell, and `|` the wall at its side.

use super::row::{self, Row};
use crate::base::diagnostic::Diagnostic;
use crate::formats::fences::{DOWN, Fences, LEFT, UP};
use crate::formats::lines::Line;
use crate::formats::{Job, bad_file};
use crate::model::maze::Maze;
use crate::model::maze::cells::{Cell, Extent};

fn is_top(line: &Line) -> bool {
    line.text.contains('_') && line.text.trim().chars().all(|c| "_ .,\u{a0}".contains(c))
}

pub(in crate::formats) fn recognises<'a>(mut lines: impl Iterator<Item = Line<'a>>) -> bool {
    lines.next().is_some_and(|first| is_top(&first)) && lines.take(3).any(|line| line.text.contains('|'))
}

pub(in crate::formats) fn read(lines: &[Line], job: &mut Job) -> Result<Maze, Diagnostic> {
    let rows = Row::all(lines, "`_` is the wall under a cell and `|` the wall at its side; a cell may hold a letter")?;
    let bars = || rows.iter().flat_map(|row| row.columns(|c| c == '|'));
    let (left, right) = (bars().min().unwrap_or(0), bars().max().unwrap_or(0));
    if left == right || !is_top(&lines[0]) {
        return Err(bad_file(
            "a picture of underscores starts with a row of them, and has `|` down both sides",
            "as in ` _ _` above `|_ _|`",
        ));
    }
    let width = cell_width(&rows, left, right)?;
    let with_floors: Vec<usize> = (0..rows.len()).filter(|&index| rows[index].characters.contains(&'_')).collect();
    let last = &rows[rows.len() - 1];
    if with_floors.last() != Some(&(rows.len() - 1)) {
        return Err(bad_file("this picture does not end with a wall", "it may have been cut off").at(last.line.span()));
    }
    let is_tall = width > 2 && with_floors.len() > 2;
    let height = if is_tall { row::spacing(0, with_floors) } else { 1 };
    let mut fences = Fences::new(Extent::new((rows.len() - 1) / height, (right - left) / width)?);
    for (index, row) in rows.iter().enumerate() {
        job.tick(right)?;
        row.nothing_beside(left, right)?;
        let cell_row = (index.saturating_sub(1) / height) as u32;
        for (at, column) in (left..=right).step_by(width).zip(0..) {
            let cell = Cell { row: cell_row, column };
            if !"|_ .,".contains(row.at(at)) {
                return Err(row.strange(at));
            }
            if index > 0 && (index - 1) % height == 0 {
                fences.set(cell, LEFT, row.at(at) == '|');
            } else if index > 0 && fences.is_open(cell, LEFT) == (row.at(at) == '|') {
                return Err(row.partly_drawn(at));
            }
            if at < right {
                let is_wall = floor_wall(row, at + 1..at + width, cell, index + 1 == rows.len(), &mut fences)?;
                fences.set(cell, if index == 0 { UP } else { DOWN }, is_wall);
            }
        }
    }
    let posts = [(0..rows.len()).step_by(height).collect(), (left..=right).step_by(width).collect()];
    job.locator = Some(row::locator(&rows, posts));
    fences.into_drawn_maze()
}

fn cell_width(rows: &[Row], left: usize, right: usize) -> Result<usize, Diagnostic> {
    // A letter may stand for part of a floor, so it says nothing of where the floor ends.
    let width = row::pitch(rows, [left, right], |c| c == '|', |c| c == '_')?;
    if width == 1 {
        let off_beat =
            |row: &Row| row.columns(|c| c == '|').find(|column| (column - left) % 2 == 1).map(|at| row.strange(at));
        return Err(rows.iter().find_map(off_beat).unwrap_or_else(|| rows[1].strange(left)));
    }
    // With few walls to go by, cells are one character wide, as they nearly always are.
    Ok(if (right - left) / width <= 2 && width > 4 && width.is_multiple_of(2) { 2 } else { width })
}

/// A letter hides the floor that it stands on. That is wall if the rest of the cell's floor is, or if it is the outer
/// wall.
fn floor_wall(
    row: &Row,
    span: std::ops::Range<usize>,
    cell: Cell,
    is_last: bool,
    fences: &mut Fences,
) -> Result<bool, Diagnostic> {
    let letters: Vec<usize> = span.clone().filter(|&at| row.at(at).is_alphanumeric()).collect();
    let (Some(&first), Some(&last)) = (letters.first(), letters.last()) else {
        return row.wall_or_floor(span, |c| c == '_', cell, &mut fences.marks);
    };
    row.floor(first..last + 1, cell, &mut fences.marks)?;
    let before = row.wall_or_floor(span.start..first, |c| c == '_', cell, &mut fences.marks)?;
    let after = row.wall_or_floor(last + 1..span.end, |c| c == '_', cell, &mut fences.marks)?;
    Ok(before || after || is_last && letters.len() == span.len())
}
