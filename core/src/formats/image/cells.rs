//! Images whose walls lie on a regular lattice, with the cells between them.
//!
//! The edges of the ink suggest some lattices. One is believed only if every cell is clear and every wall is whole.

use std::ops::Range;

use super::blobs::Bounds;
use super::ink::Ink;
use super::lattice::{Axis, Grid, filled_in, groups, pixels_between};
use super::patches::Patches;
use super::{Reading, blocks};
use crate::base::diagnostic::Diagnostic;
use crate::formats::fences::{DOWN, Fences, LEFT, RIGHT, UP};
use crate::formats::tiles::Tile;
use crate::formats::{Format, Job};
use crate::model::maze::cells::{Cell, Extent};

pub(super) fn read(ink: &Ink, axes: &[Axis; 2], patches: &Patches, job: &mut Job) -> Result<Reading, Diagnostic> {
    for grid in grids(axes) {
        job.tick(ink.bounds.area() / 4)?;
        let Some(mut fences) = fences(ink, &grid, axes)? else { continue };
        if is_ruled(&fences) {
            // The outermost blocks have passed for a thick outer wall.
            let wider = grid.widened(axes);
            let (fences, grid) = self::fences(ink, &wider, axes)?.map_or((fences, grid), |fences| (fences, wider));
            let tile = |cell| if fences.is_solid(cell) { Tile::Wall } else { Tile::Marked };
            return blocks::finish(grid, fences.extent.cells().map(tile).collect(), patches, job).map(Some);
        }
        fences.marks = patches.marks(grid.0[0][1] - grid.0[0][0] - axes[0].wall, |pixel| grid.spot_at(pixel), job);
        return Ok(Some((Format::Cells, fences.into_maze(), grid.into_layout())));
    }
    Ok(None)
}

/// Where every cell is walled in and some are solid, the lines are only ruled between blocks.
fn is_ruled(fences: &Fences) -> bool {
    let cells = || fences.extent.cells();
    cells().all(|cell| (0..4).all(|side| !fences.is_open(cell, side))) && cells().any(|cell| fences.is_solid(cell))
}

/// How far the inner face of the outer wall is from each end of the axis; `None` where there is no such wall.
fn outer_walls(axis: &Axis) -> [Option<usize>; 2] {
    /// A little under half, since a small maze may have a gate as wide as half its side.
    const INKED_SHARE: f64 = 0.45;
    const SOLID_SHARE_OF_FULLEST: f64 = 0.75;
    const LEAST_COMB_IN_CORRIDORS: f64 = 0.8;
    let mut inked = 0;
    let share = |at: usize| {
        inked = inked + axis.begins[at] - axis.ends[at];
        f64::from(inked) / axis.breadth as f64
    };
    let forwards: Vec<f64> = axis.span.clone().map(share).collect();
    let backwards = forwards.iter().rev().copied().collect();
    let thickest = if axis.has_thin_walls() { usize::MAX } else { axis.wall as usize + 1 };
    [forwards, backwards].map(|shares| {
        // The wall may start a pixel or two in, behind a blurred corner or a rounded end.
        let start =
            shares.iter().position(|&share| share > INKED_SHARE).filter(|&start| start as f64 <= axis.wall + 1.0)?;
        let wall = &shares[start..][..shares[start..].iter().position(|&share| share <= INKED_SHARE)?.min(thickest)];
        // A comb of thick walls that stands on the outer one has as much ink as a wall, but less than that one.
        let fullest = wall.iter().copied().fold(0.0, f64::max);
        let solid = wall.iter().rposition(|&share| share > SOLID_SHARE_OF_FULLEST * fullest)? + 1;
        let has_comb = (wall.len() - solid) as f64 >= LEAST_COMB_IN_CORRIDORS * axis.corridor;
        Some(start + if has_comb { solid } else { wall.len() })
    })
}

/// The middles of the walls across an axis, from the edges of at least this weight. An outer wall may be thicker or
/// thinner than the others, so it goes by its inner face; and it may have been drawn just beyond the edge of the image.
fn lines(axis: &Axis, least_weight: f64) -> Option<Vec<f64>> {
    let walls = outer_walls(axis);
    let depth = |end: usize| walls[end].or(axis.is_at_edge[end].then_some(0));
    let (first, last) = (axis.span.start + depth(0)?, axis.span.end - depth(1)?);
    let half = axis.wall / 2.0;
    let inner = (first..=last)
        .filter(|&at| at != axis.span.start && at != axis.span.end)
        .flat_map(|at| [(at as f64 + half, axis.begins[at]), (at as f64 - half, axis.ends[at])]);
    let faces = [(first as f64 - half, 1), (last as f64 + half, 1)];
    let positions = inner.filter(|&(_, weight)| f64::from(weight) >= least_weight).chain(faces).collect();
    groups(positions, (half + 0.5).max(1.0), axis.wall + 2.0 + 0.1 * axis.corridor).filter(|lines| lines.len() > 1)
}

/// The likely lattices, coarsest first.
fn grids(axes: &[Axis; 2]) -> Vec<Grid> {
    let mut grids = Vec::new();
    // First by the walls alone; then by lone posts and the ends of walls too; last by no end, even of a thick wall.
    for share in [0.5, 0.0, 0.95] {
        let [Some(rows), Some(columns)] = axes.each_ref().map(|axis| lines(axis, (share * axis.corridor).max(1.0)))
        else {
            continue;
        };
        let least_gap = |lines: &[f64]| {
            let inner = if lines.len() > 4 { &lines[1..lines.len() - 1] } else { lines };
            inner.windows(2).map(|pair| pair[1] - pair[0]).fold(f64::INFINITY, f64::min)
        };
        let own = [least_gap(&rows), least_gap(&columns)];
        let square = (1..=4).map(|parts| [own[0].min(own[1]) / f64::from(parts); 2]);
        // Cells are square, unless there are enough of them each way to show that they are not.
        let pitches: Vec<[f64; 2]> = if rows.len().min(columns.len()) > 4 {
            [own].into_iter().chain(square).collect()
        } else {
            square.chain([own]).collect()
        };
        let narrowest = axes.iter().map(|axis| axis.corridor + axis.wall).fold(f64::INFINITY, f64::min);
        for pitch in pitches.into_iter().filter(|pitch| pitch[0].min(pitch[1]) >= (0.75 * narrowest).max(2.5)) {
            let filled =
                |lines: &[f64], pitch: f64| filled_in(lines, pitch, (0.1 * pitch).max(1.2), 0.25 * pitch + 0.5);
            grids.extend(
                filled(&rows, pitch[0]).zip(filled(&columns, pitch[1])).map(|(rows, columns)| Grid([rows, columns])),
            );
        }
    }
    grids
}

/// The pixels along one axis: those of each line of walls with some slack, and those of each cell between.
struct Bands {
    walls: Vec<Range<usize>>,
    cells: Vec<Range<usize>>,
}

impl Bands {
    fn new(lines: &[f64], axis: &Axis) -> Bands {
        let inside = |pair: &[f64]| {
            let room = pair[1] - pair[0] - axis.wall;
            let rim = axis.wall / 2.0 + (1.0 + 0.08 * room).min(0.3 * room);
            let pixels = pixels_between(pair[0] + rim, pair[1] - rim);
            pixels.start.min(axis.span.end - 1)..pixels.end.min(axis.span.end)
        };
        let cells: Vec<Range<usize>> = lines.windows(2).map(inside).collect();
        let starts = std::iter::once(axis.span.start).chain(cells.iter().map(|cell| cell.end));
        let ends = cells.iter().map(|cell| cell.start).chain([axis.span.end]);
        Bands { walls: starts.zip(ends).map(|(start, end)| start.min(end)..end).collect(), cells }
    }
}

/// `None` if the lattice does not fit the ink.
fn fences(ink: &Ink, grid: &Grid, axes: &[Axis; 2]) -> Result<Option<Fences>, Diagnostic> {
    let [rows, columns] = grid.size();
    let extent = Extent::new(rows, columns)?;
    let overlay = Overlay { ink, rows: Bands::new(&grid.0[0], &axes[0]), columns: Bands::new(&grid.0[1], &axes[1]) };
    let has_floor = |fences: &Fences| extent.area() > 1 && extent.cells().any(|cell| !fences.is_solid(cell));
    Ok(overlay.fences(extent).filter(|fences| has_floor(fences) && is_rectangle(fences) && !overlay.is_dotted(fences)))
}

/// Whether `part` is nearly all of `whole` or nearly none: all but one in `odds`. `None` if it is neither.
fn all_or_none(part: usize, whole: usize, odds: usize) -> Option<bool> {
    if odds * part <= whole { Some(false) } else { (odds * (whole - part) <= whole).then_some(true) }
}

/// A lattice laid over the ink.
struct Overlay<'a> {
    ink: &'a Ink,
    rows: Bands,
    columns: Bands,
}

impl Overlay<'_> {
    fn inked(&self, rows: &Range<usize>, columns: &Range<usize>) -> usize {
        Bounds { rows: rows.clone(), columns: columns.clone() }.count(&self.ink.plane, |is_ink| is_ink)
    }

    /// `None` unless every cell is clear or solid, and every wall whole or absent.
    fn fences(&self, extent: Extent) -> Option<Fences> {
        /// One pixel in so many along a wall may be a flaw.
        const FLAW: usize = 8;
        let mut fences = Fences::new(extent);
        for cell in extent.cells() {
            let (rows, columns) = (&self.rows.cells[cell.row as usize], &self.columns.cells[cell.column as usize]);
            // A few stray pixels are noise, but as many as would make a line across the cell are not.
            if all_or_none(self.inked(rows, columns), rows.len() * columns.len(), 3 * rows.len().max(columns.len()))? {
                fences.fill(cell);
            }
        }
        for post in (Extent { rows: extent.rows + 1, columns: extent.columns + 1 }).cells() {
            let (row, column) = (post.row as usize, post.column as usize);
            if let Some(along) = self.columns.cells.get(column) {
                let drawn = along.clone().filter(|&at| self.inked(&self.rows.walls[row], &(at..at + 1)) > 0);
                fences.set(post, UP, all_or_none(drawn.count(), along.len(), FLAW)?);
            }
            if let Some(along) = self.rows.cells.get(row) {
                let drawn = along.clone().filter(|&at| self.inked(&(at..at + 1), &self.columns.walls[column]) > 0);
                fences.set(post, LEFT, all_or_none(drawn.count(), along.len(), FLAW)?);
            }
        }
        Some(fences)
    }

    /// Dots in the cells would pass for the posts of a lattice twice as fine, but only for some of them.
    fn is_dotted(&self, fences: &Fences) -> bool {
        let stands_alone = |&post: &Cell| {
            let arms = [(post, UP), (post, LEFT), (post.moved(-1, -1), DOWN), (post.moved(-1, -1), RIGHT)];
            arms.iter().all(|&(cell, side)| fences.is_open(cell, side))
        };
        let is_drawn =
            |post: Cell| self.inked(&self.rows.walls[post.row as usize], &self.columns.walls[post.column as usize]) > 0;
        let inner = fences.extent.cells().filter(|post| post.row > 0 && post.column > 0);
        let mut drawn = inner.filter(stands_alone).map(is_drawn);
        drawn.next().is_some_and(|first| drawn.any(|other| other != first))
    }
}

/// An outline that is no rectangle has floor outside it, which tracing tells from the floor inside.
fn is_rectangle(fences: &Fences) -> bool {
    /// With so much of the border walled, an open corner is a gate.
    const NEARLY_CLOSED: f64 = 0.9;
    let (bottom, right) = (fences.extent.rows - 1, fences.extent.columns - 1);
    let corners =
        [(0, 0, [LEFT, UP]), (0, right, [UP, RIGHT]), (bottom, right, [RIGHT, DOWN]), (bottom, 0, [DOWN, LEFT])];
    let lacks_corner = corners.iter().any(|&(row, column, sides)| {
        sides.iter().all(|&side| fences.is_open(Cell { row, column }, side) && !fences.lacks_side(side))
    });
    !lacks_corner || fences.walled_share() >= NEARLY_CLOSED
}
