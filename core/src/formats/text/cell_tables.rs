//! Tables with a line for each cell and its four walls: those of the mms simulator and of pyamaze.

use crate::model::maze::origin::Locator;
use rustc_hash::FxHashSet;

use crate::base::diagnostic::Diagnostic;
use crate::base::source::Span;
use crate::formats::fences::{DOWN, Fences, LEFT, RIGHT, UP};
use crate::formats::lines::Line;
use crate::formats::{Job, bad_file};
use crate::model::maze::Maze;
use crate::model::maze::cells::{Cell, Extent};

/// Four columns of 0 or 1, and where each is written.
type Flags = [(bool, Span); 4];

/// One line of a table.
struct Entry {
    cell: Cell,
    span: Span,
    /// Up, right, down, left: whether there is a wall, and where that is said.
    walls: Flags,
}

fn words<'a>(line: &Line<'a>) -> impl Iterator<Item = &'a str> + use<'a> {
    line.text.split(|c: char| c.is_whitespace() || ",;\"()".contains(c)).filter(|word| !word.is_empty())
}

/// Two numbers, and four of 0 or 1.
fn numbers(line: &Line) -> Option<([u32; 2], Flags)> {
    let [a, b, ref flags @ ..] = words(line).take(7).collect::<Vec<&str>>()[..] else { return None };
    let flags: [&str; 4] =
        flags.try_into().ok().filter(|flags: &[&str; 4]| flags.iter().all(|flag| ["0", "1"].contains(flag)))?;
    Some(([a.parse().ok()?, b.parse().ok()?], flags.map(|flag| (flag == "1", line.span_of(flag)))))
}

/// Whether its first lines are those of an mms table. A small matrix may look the same.
pub(in crate::formats) fn is_mms<'a>(lines: impl Iterator<Item = Line<'a>>) -> bool {
    lines.take(4).filter(|line| numbers(line).is_some() && !line.text.contains([',', ';'])).count() == 4
}

pub(in crate::formats) fn counts_past_3<'a>(lines: impl Iterator<Item = Line<'a>>) -> bool {
    lines.filter_map(|line| numbers(&line)).filter(|(at, _)| at.iter().any(|&number| number > 3)).nth(1).is_some()
}

pub(in crate::formats) fn has_each_cell_once<'a>(mut lines: impl Iterator<Item = Line<'a>>) -> bool {
    let mut seen = FxHashSet::default();
    lines.all(|line| numbers(&line).is_some_and(|(at, _)| seen.insert(at)))
}

/// A cell's comma parts no fields, even without its quotes.
fn fields<'a>(line: &Line<'a>) -> impl Iterator<Item = &'a str> + use<'a> {
    let (mut is_quoted, mut is_in_cell) = (false, false);
    let parts = line.text.split(move |c| {
        is_quoted ^= c == '"';
        is_in_cell = c == '(' || is_in_cell && c != ')';
        !is_quoted && !is_in_cell && ",;\t".contains(c)
    });
    parts.map(|field| field.trim().trim_matches('"').trim())
}

/// The columns of the cell, and of its sides.
fn pyamaze_header(line: &Line) -> Option<(usize, [usize; 4])> {
    let column = |name: &str| fields(line).take(20).position(|heading| heading.eq_ignore_ascii_case(name));
    Some((column("cell")?, [column("n")?, column("e")?, column("s")?, column("w")?]))
}

pub(in crate::formats) fn is_pyamaze<'a>(lines: impl Iterator<Item = Line<'a>>) -> bool {
    lines.take(10).any(|line| pyamaze_header(&line).is_some())
}

fn written<'a, 'b>(lines: &'a [Line<'b>]) -> impl Iterator<Item = &'a Line<'b>> {
    lines.iter().filter(|line| words(line).next().is_some_and(|word| !word.starts_with("```")))
}

/// `x y N E S W`, from 0 with y upward; 1 is a wall.
pub(in crate::formats) fn read_mms(lines: &[Line], job: &mut Job) -> Result<Maze, Diagnostic> {
    let entry = |line: &Line| {
        let help = "each line is `x y N E S W`: two whole numbers, then 1 for a wall and 0 for none";
        let ([x, y], walls) =
            numbers(line).ok_or_else(|| bad_file("this is not a cell and its walls", help).at(line.span()))?;
        Ok(Entry { cell: Cell { row: y, column: x }, span: line.span(), walls })
    };
    let mut entries = written(lines).map(entry).collect::<Result<Vec<Entry>, Diagnostic>>()?;
    let top = entries.iter().map(|entry| entry.cell.row).max().unwrap_or(0);
    entries.iter_mut().for_each(|entry| entry.cell.row = top - entry.cell.row);
    assemble(&entries, |cell| format!("{} {}", cell.column, top - cell.row), job)
}

/// `cell,E,W,N,S`, with cells from `(1, 1)`; 1 is an opening.
pub(in crate::formats) fn read_pyamaze(lines: &[Line], job: &mut Job) -> Result<Maze, Diagnostic> {
    let header = lines.iter().enumerate().find_map(|(index, line)| Some((index, pyamaze_header(line)?)));
    let (index, (cell, sides)) =
        header.ok_or_else(|| bad_file("this table has no header", "pyamaze writes `cell,E,W,N,S`"))?;
    let mut later = fields(&lines[index]).enumerate().skip(cell + 1);
    if let Some((_, heading)) = later.find(|(column, heading)| !heading.is_empty() && !sides.contains(column)) {
        let span = lines[index].span_of(heading);
        job.doubt("this column is not read", "remove it, if it means nothing for the maze", Some(span));
    }
    let entry = |line: &Line| {
        let field =
            |column: usize| fields(line).nth(column).filter(|text| !text.is_empty()).map(|text| line.part(text));
        let wrong = |message: &str, column: usize| {
            let help = "each line has a cell such as \"(1, 2)\", and for each side 1 if it is open and 0 if not";
            bad_file(message, help).at(field(column).as_ref().unwrap_or(line).span())
        };
        let from_one = |word: &str| word.parse::<u32>().ok()?.checked_sub(1);
        let at: Vec<Option<u32>> = field(cell).iter().flat_map(words).take(3).map(from_one).collect();
        let [Some(row), Some(column)] = at[..] else { return Err(wrong("this is not a cell", cell)) };
        let mut walls = [(false, line.span()); 4];
        for (wall, side) in walls.iter_mut().zip(sides) {
            *wall = match field(side).map(|field| (field.text.parse::<f64>(), field.span())) {
                Some((Ok(open @ (0.0 | 1.0)), span)) => (open == 0.0, span),
                _ => return Err(wrong("a side must be 0 or 1", side)),
            };
        }
        Ok(Entry { cell: Cell { row, column }, span: line.span(), walls })
    };
    let entries = written(&lines[index + 1..]).map(entry).collect::<Result<Vec<Entry>, Diagnostic>>()?;
    assemble(&entries, |cell| cell.to_string(), job)
}

fn assemble(entries: &[Entry], as_written: impl Fn(Cell) -> String, job: &mut Job) -> Result<Maze, Diagnostic> {
    let size = |of: fn(&Entry) -> u32| entries.iter().map(|entry| of(entry) as usize + 1).max().unwrap_or(1);
    let extent = Extent::new(size(|entry| entry.cell.row), size(|entry| entry.cell.column))?;
    let mut seen = rustc_hash::FxHashMap::<Cell, &Entry>::default();
    for entry in entries {
        job.tick(20)?;
        if let Some(earlier) = seen.insert(entry.cell, entry) {
            let error =
                bad_file(format!("the cell {} is listed twice", as_written(entry.cell)), "remove one of the two lines");
            return Err(error.with_label(earlier.span, "first here").at(entry.span));
        }
        for (side, next) in entry.cell.neighbours().into_iter().enumerate() {
            let ((is_wall, span), facing) =
                (entry.walls[side], seen.get(&next).map(|other| other.walls[(side + 2) % 4]));
            if let Some((_, other)) = facing.filter(|&(is_wall_there, _)| is_wall_there != is_wall) {
                let message = format!(
                    "the cells {} and {} disagree about the wall between them",
                    as_written(entry.cell),
                    as_written(next)
                );
                return Err(bad_file(message, "change one of the two")
                    .with_label(other, "the other cell says this")
                    .at(span));
            }
        }
    }
    if let Some(missing) = extent.cells().find(|cell| !seen.contains_key(cell)) {
        let error = bad_file(
            format!("there is no line for the cell {}", as_written(missing)),
            "the file may have been cut off",
        );
        return Err(entries.last().into_iter().fold(error, |error, last| error.at(last.span)));
    }
    job.locator = Some(Locator::listed(extent.cells().map(|cell| seen[&cell].span).collect()));
    let mut fences = Fences::new(extent);
    for entry in entries {
        [UP, RIGHT, DOWN, LEFT].into_iter().for_each(|side| fences.set(entry.cell, side, entry.walls[side].0));
    }
    Ok(fences.into_maze())
}
