//! Pictures with posts: `+--+` or `o---o`, and `|`. The cells lie between the posts.

use std::collections::BTreeSet;

use super::row::{self, Row};
use crate::base::diagnostic::Diagnostic;
use crate::formats::fences::{Fences, LEFT, UP};
use crate::formats::lines::Line;
use crate::formats::{Job, bad_file};
use crate::model::maze::Maze;
use crate::model::maze::cells::{Cell, Extent};

/// The post that the first line uses, if that line is a row of posts.
fn post_of(line: &Line) -> Option<char> {
    let text = line.text.trim();
    let post = text.chars().next().filter(|c| matches!(c, '+' | 'o'))?;
    let is_row = text.matches(post).count() > 1
        && !text.contains(['─', '━', '═', '#', '█'])
        && (post == '+' || text.contains('-') || text.chars().all(|c| "o ".contains(c)));
    is_row.then_some(post)
}

pub(in crate::formats) fn recognises<'a>(mut lines: impl Iterator<Item = Line<'a>>) -> bool {
    lines.next().is_some_and(|first| {
        let is_drawn = first.text.chars().filter(|c| c.is_alphanumeric() && *c != 'o').count() < 3;
        // Posts side by side leave no room for a cell, so they are blocks.
        let is_blocks = first.text.contains("++") && !first.text.contains('-') || first.text.contains("oo");
        is_drawn
            && !is_blocks
            && post_of(&first).is_some_and(|post| {
                post == '+' || first.text.contains('-') || lines.any(|line| line.text.contains('|'))
            })
    })
}

struct Reading {
    post: char,
    /// The text columns of the posts.
    posts: Vec<usize>,
    fences: Fences,
}

pub(in crate::formats) fn read(lines: &[Line], job: &mut Job) -> Result<Maze, Diagnostic> {
    let no_posts = || {
        let help = "as in `+--+--+`; a letter goes inside its cell, and a title in another file";
        bad_file("a picture with posts starts with a row of them", help)
            .at(lines.first().map(Line::span).unwrap_or_default())
    };
    let post = lines.first().and_then(post_of).ok_or_else(no_posts)?;
    let rows = Row::all(lines, "walls are `-` between posts and `|` below them; a cell may hold a letter")?;
    let (post_rows, posts) = lattice(&rows, post)?;
    let fences = Fences::new(Extent::new(post_rows.len() - 1, posts.len() - 1)?);
    let mut reading = Reading { post, posts, fences };
    for (index, &row) in post_rows.iter().enumerate() {
        reading.read_posts(&rows[row], index as u32, job)?;
        if let Some(&next) = post_rows.get(index + 1) {
            reading.read_cells(&rows[row + 1..next], index as u32, job)?;
        }
    }
    job.locator = Some(row::locator(&rows, [post_rows, reading.posts]));
    reading.fences.into_drawn_maze()
}

/// Which lines are rows of posts, and the text columns in which posts stand.
fn lattice(rows: &[Row], post: char) -> Result<(Vec<usize>, Vec<usize>), Diagnostic> {
    let columns_in = |row: &Row| -> Vec<usize> { row.columns(|c| c == post).collect() };
    let left = columns_in(&rows[0])[0];
    let is_post_row =
        |row: &Row| row.line.text.trim_start().starts_with(post) && row.at(left) != '|' || row.line.text.contains("--");
    let post_rows: Vec<usize> = (0..rows.len()).filter(|&index| is_post_row(&rows[index])).collect();
    let last = &rows[rows.len() - 1];
    if post_rows.len() < 2 || !is_post_row(last) {
        return Err(bad_file(
            "this picture does not end with a row of posts",
            "it may have been cut off; a letter goes inside its cell",
        )
        .at(last.line.span()));
    }
    if let Some(pair) = post_rows.windows(2).find(|pair| pair[1] == pair[0] + 1) {
        let error = bad_file("a row of cells is missing above this row of posts", "add it, with `|` for its walls");
        return Err(error.at(rows[pair[1]].line.span()));
    }
    // A post may be left out where no wall ends. Unless the columns are even, the row with the most posts sets them.
    let fullest = || post_rows.iter().rev().map(|&index| columns_in(&rows[index])).max_by_key(Vec::len);
    let posts = even_columns(rows, &post_rows, post).or_else(fullest).unwrap_or_default();
    if let Some(pair) = posts.windows(2).find(|pair| pair[1] == pair[0] + 1) {
        let row = post_rows.iter().map(|&index| &rows[index]).find(|row| columns_in(row) == posts).unwrap_or(last);
        return Err(bad_file("there is no room for a cell between these posts", "put `-` or a space between them")
            .at(row.line.span_at(pair[1])));
    }
    Ok((post_rows, posts))
}

/// The columns that have a post or a `|` in any row, if they are evenly spaced with room between.
fn even_columns(rows: &[Row], post_rows: &[usize], post: char) -> Option<Vec<usize>> {
    let posts = post_rows.iter().flat_map(|&index| rows[index].columns(move |c| c == post));
    let columns: BTreeSet<usize> = posts.chain(rows.iter().flat_map(|row| row.columns(|c| c == '|'))).collect();
    let columns = Vec::from_iter(columns);
    let pitch = columns.get(1)? - columns[0];
    let ends_at_a_post = post_rows.iter().any(|&index| rows[index].at(columns[columns.len() - 1]) == post);
    (pitch > 1 && ends_at_a_post && columns.windows(2).all(|pair| pair[1] - pair[0] == pitch)).then_some(columns)
}

impl Reading {
    fn corners(&self) -> [usize; 2] {
        [self.posts[0], self.posts[self.posts.len() - 1]]
    }

    fn read_posts(&mut self, row: &Row, number: u32, job: &mut Job) -> Result<(), Diagnostic> {
        let corners @ [left, right] = self.corners();
        job.tick(right)?;
        let is_astray = |column: &usize| self.posts.binary_search(column).is_err();
        let lacking = || corners.into_iter().find(|&column| ![self.post, '|'].contains(&row.at(column)));
        if let Some(column) = row.columns(|c| c == self.post).find(is_astray).or_else(lacking) {
            let error =
                bad_file("this row of posts is ragged", "every row of posts needs its posts in the same columns");
            return Err(error.at(row.line.span_at(column)));
        }
        if let Some(&column) =
            self.posts.iter().find(|&&column| ![self.post, ' ', '-', '|', '*', '.'].contains(&row.at(column)))
        {
            return Err(row.strange(column));
        }
        row.nothing_beside(left, right)?;
        for (pair, column) in self.posts.windows(2).zip(0..) {
            // A letter in a gap belongs to the cell below it, or at the bottom to the one above.
            let cell = Cell { row: number.min(self.fences.extent.rows - 1), column };
            let is_wall = row.wall_or_floor(pair[0] + 1..pair[1], |c| c == '-', cell, &mut self.fences.marks)?;
            self.fences.set(Cell { row: number, column }, UP, is_wall);
        }
        Ok(())
    }

    /// Reads one row of cells, which may be several lines tall.
    fn read_cells(&mut self, rows: &[Row], number: u32, job: &mut Job) -> Result<(), Diagnostic> {
        let ([left, right], last) = (self.corners(), self.fences.extent.columns - 1);
        for row in rows {
            job.tick(right)?;
            row.nothing_beside(left, right)?;
            for (pair, column) in self.posts.windows(2).zip(0..) {
                row.floor(pair[0] + 1..pair[1], Cell { row: number, column }, &mut self.fences.marks)?;
            }
            for (&at, column) in self.posts.iter().zip(0u32..) {
                let is_wall = rows[0].at(at) == '|';
                if is_wall != (row.at(at) == '|') {
                    return Err(row.partly_drawn(at));
                }
                if !is_wall {
                    row.floor(at..at + 1, Cell { row: number, column: column.min(last) }, &mut self.fences.marks)?;
                }
                self.fences.set(Cell { row: number, column }, LEFT, is_wall);
            }
        }
        Ok(())
    }
}
