//! Pictures with posts: `+--+` or `o---o`, and `|`. The cells lie between the posts.

use compact_str::CompactString;

use super::lines::Line;
use super::{bad_file, ends};
use crate::diagnostic::Diagnostic;
use crate::maze::cells::{Cell, Cells, Extent};
use crate::maze::{Maze, Style};

/// The post that the first line uses, if that line is a row of posts.
fn post_of(line: &Line) -> Option<char> {
    let text = line.text.trim();
    let post = text.chars().next().filter(|c| matches!(c, '+' | 'o'))?;
    let is_row =
        text.matches(post).count() > 1 && (post == '+' || text.contains('-') || text.chars().all(|c| "o ".contains(c)));
    is_row.then_some(post)
}

pub(super) fn recognises<'a>(lines: impl Iterator<Item = Line<'a>>) -> bool {
    let mut written = lines.filter(|line| !line.is_blank());
    written.next().is_some_and(|first| {
        post_of(&first)
            .is_some_and(|post| post == '+' || first.text.contains('-') || written.any(|line| line.text.contains('|')))
    })
}

struct Row<'a> {
    line: Line<'a>,
    characters: Vec<char>,
}

impl Row<'_> {
    fn at(&self, column: usize) -> char {
        self.characters.get(column).map_or(' ', |&c| if c == '\u{a0}' { ' ' } else { c })
    }

    fn strange(&self, column: usize) -> Diagnostic {
        let error = match self.at(column) {
            '\t' => bad_file("a tab has no fixed width, so it cannot stand in a picture", "replace it with spaces"),
            c @ ('|' | '+') => {
                bad_file(format!("this `{c}` is not in line with the posts"), "add or remove spaces before it")
            }
            c if c.is_alphanumeric() => {
                bad_file(format!("this `{c}` is in no cell"), "write it between the posts, in the cell that it marks")
            }
            c => bad_file(
                format!("`{c}` does not belong here"),
                "walls are `-` between posts and `|` below them; a cell may hold a letter",
            ),
        };
        error.at(self.line.span_at(column))
    }
}

/// The walls and letters read so far.
struct Reading {
    extent: Extent,
    post: char,
    /// The text columns of the posts.
    posts: Vec<usize>,
    /// For each row of posts, whether there is wall to the right of each.
    across: Vec<Vec<bool>>,
    /// For each row of cells, whether there is wall below each post.
    down: Vec<Vec<bool>>,
    letters: Vec<(CompactString, Cell)>,
}

pub(super) fn read(lines: &[Line]) -> Result<Maze, Diagnostic> {
    let no_posts = || bad_file("a picture with posts starts with a row of them", "as in `+--+--+`");
    let post = lines.first().and_then(post_of).ok_or_else(no_posts)?;
    let rows: Vec<Row> = lines.iter().map(|&line| Row { line, characters: line.text.chars().collect() }).collect();
    let (post_rows, posts) = lattice(&rows, post)?;
    let extent = Extent::new(post_rows.len() - 1, posts.len() - 1)?;
    let mut reading = Reading { extent, post, posts, across: Vec::new(), down: Vec::new(), letters: Vec::new() };
    for (index, &row) in post_rows.iter().enumerate() {
        reading.read_posts(&rows[row])?;
        if let Some(&next) = post_rows.get(index + 1) {
            reading.read_cells(&rows[row + 1..next])?;
        }
    }
    Ok(reading.into_maze())
}

/// Which lines are rows of posts, and the text columns in which posts stand.
fn lattice(rows: &[Row], post: char) -> Result<(Vec<usize>, Vec<usize>), Diagnostic> {
    let columns_in = |row: &Row| -> Vec<usize> { (0..row.characters.len()).filter(|&at| row.at(at) == post).collect() };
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
    // The row with the most posts sets the columns: a post may be left out where no wall ends.
    let posts = post_rows.iter().rev().map(|&index| columns_in(&rows[index])).max_by_key(Vec::len).unwrap_or_default();
    if let Some(pair) = posts.windows(2).find(|pair| pair[1] == pair[0] + 1) {
        let row = post_rows.iter().map(|&index| &rows[index]).find(|row| columns_in(row) == posts).unwrap_or(last);
        return Err(bad_file("there is no room for a cell between these posts", "put `-` or a space between them")
            .at(row.line.span_at(pair[1])));
    }
    Ok((post_rows, posts))
}

impl Reading {
    fn spans(&self) -> Vec<std::ops::Range<usize>> {
        self.posts.windows(2).map(|pair| pair[0] + 1..pair[1]).collect()
    }

    fn nothing_beside(&self, row: &Row) -> Result<(), Diagnostic> {
        let mut beside = (0..self.posts[0]).chain(self.posts[self.posts.len() - 1] + 1..row.characters.len());
        beside.find(|&column| row.at(column) != ' ').map_or(Ok(()), |column| Err(row.strange(column)))
    }

    fn read_posts(&mut self, row: &Row) -> Result<(), Diagnostic> {
        let ragged = |column: usize| {
            bad_file("this row of posts is ragged", "every row of posts needs its posts in the same columns")
                .at(row.line.span_at(column))
        };
        let is_astray = |&column: &usize| row.at(column) == self.post && self.posts.binary_search(&column).is_err();
        let corners = [self.posts[0], self.posts[self.posts.len() - 1]];
        let lacking = || corners.into_iter().find(|&column| ![self.post, '|'].contains(&row.at(column)));
        if let Some(column) = (0..row.characters.len()).find(is_astray).or_else(lacking) {
            return Err(ragged(column));
        }
        if let Some(&column) =
            self.posts.iter().find(|&&column| ![self.post, ' ', '-', '|', '*', '.'].contains(&row.at(column)))
        {
            return Err(row.strange(column));
        }
        self.nothing_beside(row)?;
        let mut walls = Vec::new();
        for (span, column) in self.spans().into_iter().zip(0..) {
            let dashes = span.clone().filter(|&at| row.at(at) == '-').count();
            if dashes == 0 {
                // A letter in a gap belongs to the cell below it, or at the bottom to the one above.
                let cell = Cell { row: (self.across.len() as u32).min(self.extent.rows - 1), column };
                self.read_floor(row, span.clone(), cell)?;
            } else if let Some(odd) = span.clone().find(|&at| row.at(at) != '-') {
                let help = "fill it with `-` from post to post, or leave it all blank";
                return Err(bad_file("this wall is only partly drawn", help).at(row.line.span_at(odd)));
            }
            walls.push(dashes > 0);
        }
        self.across.push(walls);
        Ok(())
    }

    /// Reads one row of cells, which may be several lines tall.
    fn read_cells(&mut self, rows: &[Row]) -> Result<(), Diagnostic> {
        let cell_row = self.down.len() as u32;
        let walls: Vec<bool> = self.posts.iter().map(|&column| rows[0].at(column) == '|').collect();
        for row in rows {
            self.nothing_beside(row)?;
            for (span, column) in self.spans().into_iter().zip(0..) {
                self.read_floor(row, span, Cell { row: cell_row, column })?;
            }
            for ((at, &is_wall), column) in self.posts.clone().into_iter().zip(&walls).zip(0u32..) {
                if is_wall != (row.at(at) == '|') {
                    let help = "draw `|` on every line from post to post, or on none";
                    return Err(bad_file("this wall is only partly drawn", help).at(row.line.span_at(at)));
                }
                if !is_wall {
                    self.read_floor(
                        row,
                        at..at + 1,
                        Cell { row: cell_row, column: column.min(self.extent.columns - 1) },
                    )?;
                }
            }
        }
        self.down.push(walls);
        Ok(())
    }

    fn read_floor(&mut self, row: &Row, span: std::ops::Range<usize>, cell: Cell) -> Result<(), Diagnostic> {
        let mut word = CompactString::default();
        for at in span.clone() {
            match row.at(at) {
                c if c.is_alphanumeric() => word.push(c),
                ' ' | '.' | '*' => {}
                _ => return Err(row.strange(at)),
            }
            if !word.is_empty() && (at + 1 == span.end || !row.at(at + 1).is_alphanumeric()) {
                self.letters.push((std::mem::take(&mut word), cell));
            }
        }
        Ok(())
    }

    fn is_open(&self, cell: Cell, side: usize) -> bool {
        let (row, column) = (cell.row as usize, cell.column as usize);
        ![self.across[row][column], self.down[row][column + 1], self.across[row + 1][column], self.down[row][column]]
            [side]
    }

    fn into_maze(self) -> Maze {
        let is_open = |cell: Cell, next: Cell| self.is_open(cell, if cell.row == next.row { 1 } else { 2 });
        let mut maze = Maze::of_cells(Cells::full(self.extent), Style::Posts, is_open);
        let mut gaps: Vec<ends::Gap> = Vec::new();
        for side in 0..4 {
            let along = 1 + side % 2;
            let mut previous = None;
            for cell in self.extent.cells().filter(|cell| self.extent.index(cell.neighbours()[side]).is_none()) {
                if self.is_open(cell, side) {
                    maze.openings.push((cell, cell.neighbours()[side]));
                    // Neighbouring openings are one wide gap, unless a wall runs in between them.
                    match (previous, gaps.last_mut()) {
                        (Some(before), Some(gap)) if self.is_open(before, along) => gap.push(cell),
                        _ => gaps.push(vec![cell]),
                    }
                }
                previous = Some(cell).filter(|&cell| self.is_open(cell, side));
            }
        }
        let has_outer_wall = maze.openings.len() < (self.extent.rows + self.extent.columns) as usize;
        let corners = [Cell { row: 0, column: 0 }, Cell { row: self.extent.rows - 1, column: self.extent.columns - 1 }];
        ends::mark(&mut maze, self.letters, if has_outer_wall { gaps } else { Vec::new() }, corners);
        maze
    }
}
