//! A board as a ruled maze with a mark for each character, and a strip of a puzzle's positions.

use std::sync::Arc;

use fixedbitset::FixedBitSet;

use super::words::{self, Strip};
use super::{Brief, Drawing, pieces};
use crate::base::budget::Halt;
use crate::base::number::Number;
use crate::base::point::Point;
use crate::model::maze::cells::{Cells, Extent};
use crate::model::maze::marks::{Mark, Sign, Spot};
use crate::model::maze::style::{Look, Style};
use crate::model::maze::{Geometry, Maze};
use crate::output::figure::{Figure, Piece};
use crate::output::play::Frame;
use crate::output::scene::{Placement, Role, Scene};
use crate::runtime::value::Board;

/// About what a square costs to draw.
const BYTES_A_SQUARE: usize = 400;
const CAPTIONS: f64 = 13.0;

fn spot(board: &Board, square: usize) -> Spot {
    Spot::Position(board.cell(square).map(Number::Small))
}

/// `#` is wall, and `.` and a space are bare floor.
pub(super) fn as_maze(board: &Board) -> Maze {
    let extent = Extent { rows: board.rows as u32, columns: board.columns as u32 };
    let cells = Cells::picked(extent, &board.squares, |square| square != '#');
    let written = board.squares.iter().enumerate().filter(|(_, character)| !"#. ".contains(**character));
    let mark = |(square, character): (usize, &char)| Mark {
        sign: Sign::Text(character.to_string().into()),
        spot: spot(board, square),
        condition: None,
    };
    Maze {
        marks: Arc::new(written.map(mark).collect()),
        style: Arc::new(Style { look: Some(Look::Squares), ..Style::default() }),
        ..Maze::of_cells(cells, Geometry::blocks(FixedBitSet::new()), |_, _| true)
    }
}

pub(in crate::output) fn draw(board: &Board, brief: Brief) -> Result<Drawing, Halt> {
    brief.budget.reserve(BYTES_A_SQUARE * board.squares.len())?;
    super::figure(&Figure::bare(&as_maze(board)), brief)
}

/// The squares that its move has changed are shaded.
pub(crate) fn position(frame: &Frame, board: &Board, brief: Brief) -> Result<Drawing, Halt> {
    if let Some(look) = frame.look {
        return Ok(pieces::position(frame, board, look, brief));
    }
    let mut maze = as_maze(board);
    let changed =
        frame.changed.iter().map(|&square| Mark { sign: Sign::Shaded, spot: spot(board, square), condition: None });
    Arc::make_mut(&mut maze.marks).extend(changed);
    let piece = |&square: &usize| {
        let cells = maze.cells()?;
        let place = cells.place(cells.extent.cell(square as u32))?;
        Some(Piece { place, role: Role::Route(0), letter: String::new() })
    };
    let pieces = frame.pieces.iter().filter_map(piece).collect();
    super::figure(&Figure { pieces, ..Figure::bare(&maze) }, brief)
}

pub(crate) fn strip(frames: impl Iterator<Item = Frame>, brief: Brief) -> Result<Drawing, Halt> {
    let mut panels = Vec::new();
    let mut bytes = 0;
    for frame in frames {
        bytes += BYTES_A_SQUARE * (8 + frame.board.as_ref().map_or(0, |board| board.squares.len()));
        brief.budget.reserve(if panels.len().is_power_of_two() { bytes } else { 0 })?;
        brief.budget.poll()?;
        let mut panel = match &frame.board {
            Some(board) => position(&frame, board, brief.of_part())?,
            None => Drawing::new(Scene::default(), Default::default(), 1.0),
        };
        match frame.look {
            Some(_) => pieces::caption(&mut panel, &frame.caption, brief),
            None => caption(&mut panel, &frame.caption, false, brief),
        }
        for note in &frame.notes {
            caption(&mut panel, note, true, brief);
        }
        panels.push(panel);
    }
    Ok(tiled(panels, brief))
}

/// One line, under a panel or over it.
pub(super) fn caption(panel: &mut Drawing, text: &str, is_under: bool, brief: Brief) {
    let lettering = brief.lettering(CAPTIONS.max(panel.extent().x / 30.0));
    let width = lettering.width(text) + 1.0;
    let lines: Vec<Strip> = words::centred(text, &lettering, width);
    panel.add(lines, width, is_under);
    panel.letters = Some(panel.letters.map_or(CAPTIONS, |own| own.min(CAPTIONS)));
}

/// In rows, with as many to a row as makes them largest.
pub(super) fn tiled(panels: Vec<Drawing>, brief: Brief) -> Drawing {
    const GAP: f64 = 10.0;
    let pitch = Point::bounds(panels.iter().map(Drawing::extent))[1] + Point::both(GAP);
    let size = |abreast: usize| {
        let rows = panels.len().div_ceil(abreast);
        (abreast as f64 * pitch.x / brief.shape()).max(rows as f64 * pitch.y)
    };
    let abreast = (1..=panels.len()).min_by(|&a, &b| size(a).total_cmp(&size(b))).unwrap_or(1);
    let letters = panels.iter().filter_map(|panel| panel.letters).reduce(f64::min).unwrap_or(CAPTIONS);
    let corridor = panels.first().and_then(|panel| panel.corridor);
    let mut scene = Scene::default();
    for (index, panel) in panels.into_iter().enumerate() {
        let top = Point::new(((index % abreast) as f64 + 0.5) * pitch.x, (index / abreast) as f64 * pitch.y);
        let corner = top - Point::new(panel.extent().x / 2.0, 0.0);
        scene.place(panel.scene, Placement::at(corner - panel.bounds[0]));
    }
    Drawing { corridor, ..Drawing::around(scene, brief).with_letters(letters) }
}
