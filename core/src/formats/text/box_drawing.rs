//! Box drawings: light, heavy or double. Posts may be blank, and there may be no lines for the cells at all.

use super::row::{self, Row};
use crate::base::diagnostic::Diagnostic;
use crate::formats::fences::{DOWN, Fences, LEFT, RIGHT, UP};
use crate::formats::lines::Line;
use crate::formats::{Job, bad_file};
use crate::model::maze::Maze;
use crate::model::maze::cells::{Cell, Extent};

/// The glyphs that have an arm on each side, in the order up, right, down, left.
const ARMS: [&str; 4] = [
    "|│┃┆┇┊┋└┕┖┗┘┙┚┛├┝┞┟┠┡┢┣┤┥┦┧┨┩┪┫┴┵┶┷┸┹┺┻┼┽┾┿╀╁╂╃╄╅╆╇╈╉╊╋╎╏║╘╙╚╛╜╝╞╟╠╡╢╣╧╨╩╪╫╬╯╰╵╹╽╿",
    "-─━┄┅┈┉┌┍┎┏└┕┖┗├┝┞┟┠┡┢┣┬┭┮┯┰┱┲┳┴┵┶┷┸┹┺┻┼┽┾┿╀╁╂╃╄╅╆╇╈╉╊╋╌╍═╒╓╔╘╙╚╞╟╠╤╥╦╧╨╩╪╫╬╭╰╶╺╼╾",
    "|│┃┆┇┊┋┌┍┎┏┐┑┒┓├┝┞┟┠┡┢┣┤┥┦┧┨┩┪┫┬┭┮┯┰┱┲┳┼┽┾┿╀╁╂╃╄╅╆╇╈╉╊╋╎╏║╒╓╔╕╖╗╞╟╠╡╢╣╤╥╦╪╫╬╭╮╷╻╽╿",
    "-─━┄┅┈┉┐┑┒┓┘┙┚┛┤┥┦┧┨┩┪┫┬┭┮┯┰┱┲┳┴┵┶┷┸┹┺┻┼┽┾┿╀╁╂╃╄╅╆╇╈╉╊╋╌╍═╕╖╗╛╜╝╡╢╣╤╥╦╧╨╩╪╫╬╮╯╸╴╼╾",
];

/// A post that says nothing of its walls.
const BARE_POSTS: [char; 5] = ['+', '·', '•', '▪', '■'];

/// A bit for each side on which the glyph has an arm.
fn arms(c: char) -> u8 {
    static TABLE: std::sync::LazyLock<[u8; 256]> = std::sync::LazyLock::new(|| {
        let mut table = [0; 256];
        for (side, glyphs) in ARMS.iter().enumerate() {
            glyphs.chars().filter_map(slot).for_each(|slot| table[slot] |= 1 << side);
        }
        table
    });
    fn slot(c: char) -> Option<usize> {
        matches!(c, '|' | '-' | '─'..='╿')
            .then(|| if c.is_ascii() { c as usize } else { c as usize - '─' as usize + 128 })
    }
    slot(c).map_or(0, |slot| TABLE[slot])
}

fn has(c: char, side: usize) -> bool {
    arms(c) >> side & 1 == 1
}

fn is_level(c: char) -> bool {
    arms(c) == 1 << LEFT | 1 << RIGHT
}

fn is_plumb(c: char) -> bool {
    arms(c) == 1 << UP | 1 << DOWN
}

/// Whether the glyph can only stand where a wall may run down.
fn is_upright(c: char) -> bool {
    arms(c) != 0 && !is_level(c) || BARE_POSTS.contains(&c)
}

pub(in crate::formats) fn recognises<'a>(lines: impl Iterator<Item = Line<'a>>) -> bool {
    let is_drawn = |line: Line| {
        let text = line.text.trim_start();
        text.starts_with(|c| arms(c) != 0 || BARE_POSTS.contains(&c))
            && text.contains(|c: char| !c.is_ascii() && arms(c) != 0)
    };
    lines.take(1).any(is_drawn)
}

pub(in crate::formats) fn read(lines: &[Line], job: &mut Job) -> Result<Maze, Diagnostic> {
    let rows = Row::all(lines, "walls are box-drawing lines; a cell may hold a letter")?;
    let frame @ [left, right] = frame(&rows)?;
    let across = row::pitch(&rows, frame, is_upright, is_level)?;
    let down = height(&rows, across)?;
    let mut fences = Fences::new(Extent::new((rows.len() - 1) / down, (right - left) / across)?);
    let Extent { rows: last_row, columns: last_column } = fences.extent;
    for (index, row) in rows.iter().enumerate() {
        job.tick(right)?;
        row.nothing_beside(left, right)?;
        for (at, column) in (left..=right).step_by(across).zip(0..) {
            let post = Cell { row: (index / down) as u32, column };
            // A letter in a gap belongs to the cell below it or to its right; at the edge, to the one inside.
            let cell = Cell { row: post.row.min(last_row - 1), column: column.min(last_column - 1) };
            if arms(row.at(at)) == 0 && !BARE_POSTS.contains(&row.at(at)) {
                row.floor(at..at + 1, cell, &mut fences.marks)?;
            }
            if at < right && index % down != 0 {
                row.floor(at + 1..at + across, cell, &mut fences.marks)?;
            } else if at < right {
                let is_wall = match across {
                    1 => has(row.at(at), RIGHT) && has(row.at(at + 1), LEFT),
                    _ => row.wall_or_floor(at + 1..at + across, is_level, cell, &mut fences.marks)?,
                };
                fences.set(post, UP, is_wall);
            }
            if index % down == 0 && post.row < last_row {
                fences.set(post, LEFT, runs_down(&rows[index..=index + down], at)?);
            }
        }
    }
    let posts = [(0..rows.len()).step_by(down).collect(), (left..=right).step_by(across).collect()];
    job.locator = Some(row::locator(&rows, posts));
    fences.into_drawn_maze()
}

/// Whether there is a wall from the first of these rows to the last.
fn runs_down(rows: &[Row], column: usize) -> Result<bool, Diagnostic> {
    let [top, between @ .., bottom] = rows else { return Ok(false) };
    let Some(first) = between.first() else { return Ok(has(top.at(column), DOWN) && has(bottom.at(column), UP)) };
    let is_wall = is_plumb(first.at(column));
    between
        .iter()
        .find(|row| is_plumb(row.at(column)) != is_wall)
        .map_or(Ok(is_wall), |row| Err(row.partly_drawn(column)))
}

/// The columns of the left and right walls: where most lines begin and end.
fn frame(rows: &[Row]) -> Result<[usize; 2], Diagnostic> {
    let (mut firsts, mut lasts): (Vec<usize>, Vec<usize>) =
        rows.iter().filter_map(|row| row.columns(is_upright).next().zip(row.columns(is_upright).next_back())).unzip();
    firsts.sort_unstable();
    lasts.sort_unstable();
    match firsts.get(firsts.len() / 3).zip(lasts.get(lasts.len() * 2 / 3)) {
        Some((&left, &right)) if left < right && rows.len() > 1 => Ok([left, right]),
        _ => Err(bad_file("this box drawing holds no cell", "it may have been cut off")),
    }
}

/// The lines from one row of posts to the next.
fn height(rows: &[Row], across: usize) -> Result<usize, Diagnostic> {
    let has_posts = |&index: &usize| rows[index].characters.iter().any(|&c| arms(c) != 0 && !is_plumb(c) || c == '+');
    let with_posts: Vec<usize> = (0..rows.len()).filter(has_posts).collect();
    if let Some(end) = [0, rows.len() - 1].into_iter().find(|end| !has_posts(end)) {
        let which = if end == 0 { "begin" } else { "end" };
        let help = "it may have been cut off; a letter goes inside its cell, and a title in another file";
        return Err(bad_file(format!("this box drawing does not {which} with a wall"), help).at(rows[end].line.span()));
    }
    let is_out_of_step = |pair: &&[usize]| (pair[1] - pair[0]) % 2 == 1;
    let odd = with_posts.windows(2).filter(is_out_of_step).count();
    let height = row::spacing(0, with_posts.iter().copied());
    if let Some(pair) = with_posts.windows(2).find(is_out_of_step).filter(|_| height == 1 && 3 * odd < with_posts.len())
    {
        let error =
            bad_file("a line is missing or doubled above this row of posts", "each row of cells needs the same height");
        return Err(error.at(rows[pair[1]].line.span()));
    }
    // A line with nothing but uprights may be a row of posts too; cells are seldom taller than they are wide.
    let fits = |&lines: &usize| {
        let is_even = |rows: &[Row]| rows[1..].iter().all(|row| row.columns(is_plumb).eq(rows[0].columns(is_plumb)));
        height.is_multiple_of(lines) && (lines == 1 || rows[1..].chunks(lines).all(|cell| is_even(&cell[..lines - 1])))
    };
    let tallest = if across == 1 { 1 } else { across.div_ceil(2).max(2) };
    Ok(if with_posts.len() > 3 { height } else { (1..=tallest.min(height)).rfind(fits).unwrap_or(1) })
}
