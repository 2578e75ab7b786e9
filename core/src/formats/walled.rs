//! The walls of a shaped maze as text: a line for each row, and a character for each cell.
//!
//! A character stands for a number, whose bits say which of the cell's later neighbours it is open to.

use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::wording::counted;
use crate::model::maze::cells::{Cell, Cells};
use crate::model::maze::shape::{Shape, Tiling};
use crate::model::maze::{Maze, Passage};

const DIGITS: &[u8; 64] = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz+=";
const MISSING: u8 = b'.';

/// On squares, 1 is always to the right and 2 downwards.
fn bit(shape: Shape, cell: Cell, next: Cell) -> Option<usize> {
    match shape.tiling {
        Tiling::Squares => [cell.moved(0, 1), cell.moved(1, 0)].iter().position(|&later| later == next),
        _ => shape.onward(cell).iter().position(|&later| later == next),
    }
}

/// The bits of each place, and how many of the first passages they hold: those that are plain, and in the shape's own
/// order.
fn bits(maze: &Maze, cells: &Cells) -> (Vec<u8>, usize) {
    if let Some(sides) = maze.graph.onward_sides() {
        return (sides.collect(), maze.graph.passage_count());
    }
    let (shape, mut bits, mut last, mut held) = (cells.shape(), vec![0u8; cells.len()], None, 0);
    let first_named = maze.passage_names.values().chain(maze.lines.keys()).min().copied().unwrap_or(u32::MAX);
    for (id, passage @ Passage { from, to, .. }) in maze.graph.passages() {
        let is_plain =
            id < first_named && passage == Passage::plain(from, to) && last.replace((from, to)) < Some((from, to));
        let Some(bit) =
            cells.cell(from).zip(cells.cell(to)).filter(|_| is_plain).and_then(|(cell, next)| bit(shape, cell, next))
        else {
            break;
        };
        bits[from as usize] |= 1 << bit;
        held += 1;
    }
    (bits, held)
}

/// The text, and how many of the first passages it holds.
pub fn write(maze: &Maze, cells: &Cells) -> (String, usize) {
    let (shape, (bits, held)) = (cells.shape(), bits(maze, cells));
    let (mut text, mut digits) = (
        Vec::with_capacity(cells.extent.area() + cells.extent.rows as usize),
        bits.iter().map(|&bits| DIGITS[usize::from(bits % 64)]),
    );
    for row in 0..cells.extent.rows {
        let digit =
            |column| if cells.is_full() || cells.place(Cell { row, column }).is_some() { digits.next() } else { None };
        text.extend((0..shape.row_length(row)).map(digit).map(|digit| digit.unwrap_or(MISSING)));
        text.push(b'\n');
    }
    (String::from_utf8(text).expect("the digits are ASCII"), held)
}

/// The maze has no ends.
pub fn read(shape: Shape, text: &str) -> Result<Maze, Diagnostic> {
    let wrong = |message: String| {
        Diagnostic::new(Code::BadValue, message)
            .with_help("`save` writes this text; to change a wall, add or `remove` a passage in the maze's body")
    };
    let rows: Vec<&str> = text.split_whitespace().collect();
    if rows.len() != shape.extent.rows as usize {
        return Err(wrong(format!(
            "`{}` has {}, and this text has {}",
            shape.written(),
            counted(shape.extent.rows, "row"),
            rows.len()
        )));
    }
    let mut values = [None; 256];
    DIGITS.iter().zip(0u8..).for_each(|(&digit, value)| values[usize::from(digit)] = Some(value));
    for (row, number) in rows.iter().zip(0..) {
        let length = shape.row_length(number);
        if row.len() != length as usize
            || row.bytes().any(|digit| digit != MISSING && values[usize::from(digit)].is_none())
        {
            return Err(wrong(format!(
                "row {} of this text must be {}, each a digit, letter, `+`, `=` or `.`",
                number + 1,
                counted(length, "character")
            )));
        }
    }
    let bits = |cell: Cell| values[usize::from(rows[cell.row as usize].as_bytes()[cell.column as usize])];
    let is_open = |cell, next| bits(cell).zip(bit(shape, cell, next)).is_some_and(|(bits, bit)| bits >> bit & 1 == 1);
    let maze = Maze::shaped(Cells::of_shape(shape, |cell| bits(cell).is_some()), is_open);
    if shape.cells().filter_map(bits).map(|bits| bits.count_ones() as usize).sum::<usize>() > maze.graph.passage_count()
    {
        return Err(wrong("this text opens a wall that has no cell behind it".into()));
    }
    Ok(maze)
}
