//! Pictures of blocks, in which each character is a cell, wall or floor; and Pacman layouts, which are a kind of them.

use compact_str::ToCompactString;

use super::row::tab;
use crate::diagnostic::Diagnostic;
use crate::import::ends::Marks;
use crate::import::lines::Line;
use crate::import::tiles::{Tile, Tiles};
use crate::import::{Job, ambiguous, bad_file};
use crate::maze::Maze;
use crate::maze::cells::{Cell, Extent};
use crate::wording::as_string;

const WALLS: &str = "#█%";

fn walls_in(line: &Line) -> usize {
    line.text.chars().filter(|&c| WALLS.contains(c)).count()
}

/// Whether the text is surely a picture, whatever its file is called.
pub(in crate::import) fn recognises<'a>(mut lines: impl Iterator<Item = Line<'a>> + Clone) -> bool {
    lines.clone().nth(2).is_some()
        && lines.all(|line| {
            walls_in(&line) > 1 && line.text.trim_end().chars().all(|c| WALLS.contains(c) || " .*SGEAB".contains(c))
        })
}

/// Whether it has more walls than comments would explain.
pub(in crate::import) fn resembles<'a>(lines: impl Iterator<Item = Line<'a>>) -> bool {
    let (mut all, mut walled) = (0, 0);
    for line in lines.take(1000) {
        let (_, comment) = line.text.split_once('#').unwrap_or_default();
        let is_comment = comment.chars().filter(|c| c.is_lowercase()).count() > 2 && walls_in(&line) < 3;
        (all, walled) =
            (all + 1, walled + usize::from(walls_in(&line) > 0 && !is_comment && !line.text.contains([',', ';'])));
    }
    2 * walled > all
}

/// Whether it could be a picture whose walls are other characters, or that has none: it is not prose.
pub(in crate::import) fn may_have_other_walls<'a>(lines: impl Iterator<Item = Line<'a>>) -> bool {
    let is_word =
        |word: &&str| word.chars().filter(|c| c.is_lowercase()).collect::<rustc_hash::FxHashSet<char>>().len() > 1;
    !lines.take(100).any(|line| line.text.split_whitespace().filter(is_word).nth(1).is_some())
}

pub(in crate::import) fn is_pacman<'a>(mut lines: impl Iterator<Item = Line<'a>> + Clone) -> bool {
    lines.clone().all(|line| line.text.contains('%') && line.text.trim_end().chars().all(|c| "% .oPG1234".contains(c)))
        && lines.by_ref().flat_map(|line| line.text.matches('P')).count() == 1
}

fn tiles(
    lines: &[Line],
    job: &mut Job,
    read: impl Fn(char, Cell, &mut Marks) -> Result<Tile, Diagnostic>,
) -> Result<Maze, Diagnostic> {
    let width = lines.iter().map(|line| line.text.chars().count()).max().unwrap_or(0);
    let mut picture = Tiles::new(Extent::new(lines.len(), width)?, job)?;
    for (line, row) in lines.iter().zip(0..) {
        job.tick(line.text.len())?;
        let written = line.text.trim_end().len();
        for ((at, c), column) in line.text.char_indices().zip(0..) {
            // A tab with nothing after it puts nothing out of line, but how much floor it stands for is unknown.
            let tile = match c {
                '\t' if at >= written => break,
                '\t' => Err(tab()),
                _ => read(c, Cell { row, column }, &mut picture.marks),
            };
            picture.set(Cell { row, column }, tile.map_err(|error| error.at(line.span_at(column as usize)))?);
        }
    }
    picture.into_maze(job)
}

pub(super) fn read(lines: &[Line], job: &mut Job) -> Result<Maze, Diagnostic> {
    let walls = job.options.wall.as_deref().unwrap_or(WALLS);
    let is_all_stars = |line: &Line| line.text.matches('*').count() > (line.text.trim().len() / 2).max(2);
    if let ([first, _, .., last], None) = (lines, &job.options.wall)
        && is_all_stars(first)
        && is_all_stars(last)
        && lines.iter().all(|line| walls_in(line) == 0)
    {
        let help = "`load(\"…\", wall: \"*\")` makes it wall; in a script, draw the walls with `#`";
        return Err(
            ambiguous("`*` is floor with a route drawn on it, but here it looks like wall", help).at(first.span())
        );
    }
    tiles(lines, job, |c, cell, marks| match c {
        _ if walls.contains(c) => Ok(Tile::Wall),
        ' ' | '\u{a0}' => Ok(Tile::Blank),
        '.' | '*' => Ok(Tile::Marked),
        _ if c.is_alphanumeric() => {
            marks.letters.push((c.to_compact_string(), cell));
            Ok(Tile::Marked)
        }
        _ => Err(strange(c, lines, walls)),
    })
}

pub(super) fn read_pacman(lines: &[Line], job: &mut Job) -> Result<Maze, Diagnostic> {
    job.remarks.push("from `P` to any dot".into());
    tiles(lines, job, |c, cell, marks| {
        marks.starts.extend((c == 'P').then_some(cell));
        marks.goals.extend((c == '.').then_some(cell));
        match c {
            '%' => Ok(Tile::Wall),
            ' ' | '\u{a0}' => Ok(Tile::Blank),
            _ if c == '.' || c.is_alphanumeric() => Ok(Tile::Marked),
            _ => Err(bad_file(
                format!("`{c}` is neither wall nor floor"),
                "walls are `%`; floor is a space, `.` or a letter",
            )),
        }
    })
}

fn strange(c: char, lines: &[Line], walls: &str) -> Diagnostic {
    let is_written = |text: &str| lines.iter().any(|line| line.text.contains(text));
    let in_use: String = walls.chars().filter(|wall| is_written(&wall.to_string())).collect();
    let as_wall = format!("`load(\"…\", wall: {})` makes it wall", as_string(&format!("{in_use}{c}")));
    let help = if !in_use.is_empty() {
        format!("floor is a space, `.` or a letter; {as_wall}")
    } else if is_written("+-") || is_written("o--") || is_written("|_") {
        "a picture has nothing above its top wall".into()
    } else {
        format!("the format is unknown, so it was read as a picture of blocks, whose walls are `#`; {as_wall}")
    };
    bad_file(format!("`{c}` is neither wall nor floor"), help)
}
