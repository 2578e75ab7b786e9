//! Images whose walls lie on a regular lattice, with the cells between them.
//!
//! The edges of the ink suggest some lattices. One is believed only if every cell is clear and every wall is whole.

use std::ops::Range;

use super::blobs::Bounds;
use super::ink::Ink;
use super::lattice::{Axis, Grid, filled_in, groups, pixels_between};
use super::patches::Patches;
use super::{Reading, blocks};
use crate::diagnostic::Diagnostic;
use crate::import::fences::{DOWN, Fences, LEFT, RIGHT, UP};
use crate::import::tiles::Tile;
use crate::import::{Format, Job};
use crate::maze::cells::{Cell, Extent};

pub(super) fn read(ink: &Ink, axes: &[Axis; 2], patches: &Patches, job: &mut Job) -> Result<Reading, Diagnostic> {
    for grid in grids(axes) {
        job.tick(ink.bounds.area() / 4)?;
        let [rows, columns] = grid.size();
        let Some(mut fences) = fences(ink, &grid, axes, Extent::new(rows, columns)?) else { continue };
        let extent = fences.extent;
        // Where every cell is walled in, the lines are only ruled between blocks.
        if extent.cells().all(|cell| (0..4).all(|side| !fences.is_open(cell, side)))
            && extent.cells().any(|cell| fences.is_solid(cell))
        {
            let tiles =
                extent.cells().map(|cell| if fences.is_solid(cell) { Tile::Wall } else { Tile::Marked }).collect();
            return blocks::finish(grid, tiles, patches, job).map(Some);
        }
        fences.marks = patches.marks(grid.0[0][1] - grid.0[0][0] - axes[0].wall, |pixel| grid.cell_at(pixel), job);
        return Ok(Some((Format::Cells, fences.into_maze(), grid.into_layout())));
    }
    Ok(None)
}

/// The middles of the walls across an axis, from the edges of at least this weight. An outer wall may be thicker or
/// thinner than the others, so it goes by its inner face.
fn lines(axis: &Axis, least_weight: f64) -> Option<Vec<f64>> {
    let mut inked = 0;
    let is_outer_wall: Vec<bool> = axis
        .span
        .clone()
        .map(|at| {
            inked = inked + axis.begins[at] - axis.ends[at];
            inked as f64 > 0.45 * axis.breadth as f64
        })
        .collect();
    // The wall may start a pixel or two in, behind a blurred corner or a rounded end.
    let thickness = |walls: &mut dyn Iterator<Item = &bool>| {
        let walls: Vec<bool> = walls.copied().collect();
        let start = walls.iter().position(|&is_wall| is_wall).filter(|&start| start as f64 <= axis.wall + 1.0)?;
        let most = if axis.has_thin_walls() { f64::INFINITY } else { axis.wall + 1.0 };
        Some(start + walls[start..].iter().position(|&is_wall| !is_wall)?.min(most as usize))
    };
    let first = axis.span.start + thickness(&mut is_outer_wall.iter())?;
    let last = axis.span.end - thickness(&mut is_outer_wall.iter().rev())?;
    let half = axis.wall / 2.0;
    let inner = (first..=last).flat_map(|at| [(at as f64 + half, axis.begins[at]), (at as f64 - half, axis.ends[at])]);
    let faces = [(first as f64 - half, 1), (last as f64 + half, 1)];
    let positions = inner.filter(|&(_, weight)| f64::from(weight) >= least_weight).chain(faces).collect();
    groups(positions, (half + 0.5).max(1.0), axis.wall + 2.0 + 0.1 * axis.corridor).filter(|lines| lines.len() > 1)
}

/// The likely lattices, coarsest first.
fn grids(axes: &[Axis; 2]) -> Vec<Grid> {
    let mut grids = Vec::new();
    // First by the walls alone; then by lone posts and the ends of walls too.
    for share in [0.5, 0.0] {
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
            pixels_between(pair[0] + rim, pair[1] - rim)
        };
        let cells: Vec<Range<usize>> = lines.windows(2).map(inside).collect();
        let starts = std::iter::once(axis.span.start).chain(cells.iter().map(|cell| cell.end));
        let ends = cells.iter().map(|cell| cell.start).chain([axis.span.end]);
        Bands { walls: starts.zip(ends).map(|(start, end)| start.min(end)..end).collect(), cells }
    }
}

/// `None` if the lattice does not fit the ink.
fn fences(ink: &Ink, grid: &Grid, axes: &[Axis; 2], extent: Extent) -> Option<Fences> {
    let (rows, columns) = (Bands::new(&grid.0[0], &axes[0]), Bands::new(&grid.0[1], &axes[1]));
    let inked = |rows: &Range<usize>, columns: &Range<usize>| {
        Bounds { rows: rows.clone(), columns: columns.clone() }.count(&ink.plane, |is_ink| is_ink)
    };
    let all_or_none = |part: usize, whole: usize, share: usize| {
        if share * part <= whole { Some(false) } else { (share * (whole - part) <= whole).then_some(true) }
    };
    let mut fences = Fences::new(extent);
    for cell in extent.cells() {
        let (rows, columns) = (&rows.cells[cell.row as usize], &columns.cells[cell.column as usize]);
        let (inked, area) = (inked(rows, columns), rows.len() * columns.len());
        // A few stray pixels are noise, but as many as would make a line across the cell are not.
        if all_or_none(inked, area, 3 * rows.len().max(columns.len()))? {
            fences.fill(cell);
        }
    }
    let (mut has_lone_post, mut lacks_post) = (false, false);
    let posts = Extent { rows: extent.rows + 1, columns: extent.columns + 1 };
    for post in posts.cells() {
        let (band_down, band_across) = (&rows.walls[post.row as usize], &columns.walls[post.column as usize]);
        if let Some(along) = columns.cells.get(post.column as usize) {
            let drawn = along.clone().filter(|&column| inked(band_down, &(column..column + 1)) > 0).count();
            fences.set(post, UP, all_or_none(drawn, along.len(), 8)?);
        }
        if let Some(along) = rows.cells.get(post.row as usize) {
            let drawn = along.clone().filter(|&row| inked(&(row..row + 1), band_across) > 0).count();
            fences.set(post, LEFT, all_or_none(drawn, along.len(), 8)?);
        }
        let is_inner = (1..extent.rows).contains(&post.row) && (1..extent.columns).contains(&post.column);
        if is_inner
            && [(post, UP), (post, LEFT), (post.moved(-1, -1), DOWN), (post.moved(-1, -1), RIGHT)]
                .iter()
                .all(|&(cell, side)| fences.is_open(cell, side))
        {
            *if inked(band_down, band_across) > 0 { &mut has_lone_post } else { &mut lacks_post } = true;
        }
    }
    // Dots in the cells would pass for the posts of a lattice twice as fine, but only for some of them.
    let is_dotted = has_lone_post && lacks_post;
    // An outline that is no rectangle has floor outside it, which tracing tells from the floor inside.
    let (bottom, right) = (extent.rows - 1, extent.columns - 1);
    let corners = [(0, 0, UP), (0, right, RIGHT), (bottom, right, DOWN), (bottom, 0, LEFT)];
    let lacks_corner = corners.iter().any(|&(row, column, side)| {
        [side, (side + 3) % 4].iter().all(|&side| fences.is_open(Cell { row, column }, side))
    });
    let has_floor = extent.cells().any(|cell| !fences.is_solid(cell));
    let is_rectangle = !lacks_corner || fences.enclosure() >= 0.9;
    (!is_dotted && is_rectangle && has_floor && extent.area() > 1).then_some(fences)
}
