//! Images of square blocks, one pixel or many: each is a cell.

use super::Reading;
use super::blobs::Bounds;
use super::ink::Ink;
use super::lattice::{Axis, Grid, filled_in, groups, pixels_between};
use super::patches::Patches;
use crate::base::diagnostic::Diagnostic;
use crate::formats::tiles::{Tile, Tiles};
use crate::formats::{Format, Job};
use crate::model::maze::Maze;
use crate::model::maze::cells::{Cell, Extent};
use crate::model::maze::origin::Layout;
use crate::model::maze::plane::Plane;

/// Blocks of so many pixels do not fit a drawing by chance.
const LARGE_BLOCK: f64 = 6.0;

pub(super) fn of_pixels(
    plane: Plane<bool>,
    Bounds { rows, columns }: Bounds,
    patches: &Patches,
    job: &mut Job,
) -> Result<(Format, Maze, Layout), Diagnostic> {
    // Cropped and converted in place, since fresh memory costs more than the work on it.
    let (width, mut pixels) = (plane.width(), plane.items);
    for (kept, row) in rows.clone().enumerate() {
        pixels.copy_within(row * width + columns.start..row * width + columns.end, kept * columns.len());
    }
    pixels.truncate(rows.len() * columns.len());
    let tiles = pixels.into_iter().map(|is_ink| if is_ink { Tile::Wall } else { Tile::Blank }).collect();
    finish(
        Grid([rows, columns].map(|span| (span.start..=span.end).map(|line| line as f64).collect())),
        tiles,
        patches,
        job,
    )
}

pub(super) fn finish(
    grid: Grid,
    tiles: Vec<Tile>,
    patches: &Patches,
    job: &mut Job,
) -> Result<(Format, Maze, Layout), Diagnostic> {
    let [rows, columns] = grid.size();
    let extent = Extent::new(rows, columns)?;
    let mut marks = patches.marks(grid.0[0][1] - grid.0[0][0], |pixel| grid.spot_at(pixel), job);
    // A mark that is smaller than a block may lie in a wall. It stands for the floor beside it, if there is just one.
    let is_floor = |cell: &Cell| extent.index(*cell).is_some_and(|index| tiles[index] != Tile::Wall);
    for mark in marks.starts.iter_mut().chain(&mut marks.goals).filter(|mark| !is_floor(mark)) {
        if let [only] = Vec::from_iter(mark.around().into_iter().filter(is_floor))[..] {
            *mark = only;
        }
    }
    let maze = Tiles { extent, tiles, marks }.into_maze(job)?;
    Ok((Format::Blocks, maze, grid.into_layout()))
}

/// `None` unless blocks of two pixels or more fit.
pub(super) fn read(ink: &Ink, axes: &[Axis; 2], patches: &Patches, job: &mut Job) -> Result<Reading, Diagnostic> {
    for grid in [exact(axes), scaled(axes)].into_iter().flatten() {
        let sides = grid.0.each_ref().map(|lines| (lines[lines.len() - 1] - lines[0]) / (lines.len() - 1) as f64);
        // Any drawing with small enough steps is made of blocks, but then its corridors are many of them wide.
        let is_coarse = axes.iter().zip(sides).all(|(axis, side)| {
            axis.corridor < 3.5 * side || side >= LARGE_BLOCK && axis.wall >= 0.7 * side && axis.corridor > 12.0 * side
        });
        let is_square = sides[0].max(sides[1]) < 1.6 * sides[0].min(sides[1]);
        job.tick(ink.bounds.area() / 4)?;
        if let Some(tiles) =
            (is_square && (is_coarse || job.options.format.is_some())).then(|| tiles(ink, &grid)).flatten()
        {
            return finish(grid, tiles, patches, job).map(Some);
        }
    }
    Ok(None)
}

fn edges(axis: &Axis) -> impl Iterator<Item = (usize, u32)> {
    (axis.span.start..=axis.span.end).map(|at| (at, axis.begins[at] + axis.ends[at])).filter(|&(_, weight)| weight > 0)
}

/// The largest blocks that every edge lies between.
fn exact(axes: &[Axis; 2]) -> Option<Grid> {
    let offsets = axes.iter().flat_map(|axis| edges(axis).map(|(at, _)| at - axis.span.start));
    let side = offsets.filter(|&offset| offset > 0).reduce(dashu_base::Gcd::gcd).filter(|&side| side > 1)?;
    Some(Grid(
        axes.each_ref().map(|axis| (axis.span.start..=axis.span.end).step_by(side).map(|line| line as f64).collect()),
    ))
}

/// Blocks that are no whole number of pixels, or whose edges are blurred.
fn scaled(axes: &[Axis; 2]) -> Option<Grid> {
    let lines = |axis: &Axis| {
        // Blurring widens the walls by as much as it narrows the corridors.
        let (narrow, wide) = (axis.wall.min(axis.corridor), axis.wall.max(axis.corridor));
        let is_one_each = wide < 1.5 * narrow || axis.wall > axis.corridor && wide - narrow < 3.0;
        let (side, blur) =
            if is_one_each { ((narrow + wide) / 2.0, (axis.wall - axis.corridor) / 4.0) } else { (narrow, 0.0) };
        // Within a pixel, nearly any wall and corridor are in the ratio of some small blocks.
        if side < 2.0 || side < LARGE_BLOCK && axis.corridor > 1.5 * side {
            return None;
        }
        let span = axis.span.start..=axis.span.end;
        let positions = span.flat_map(|at| [(at as f64 + blur, axis.begins[at]), (at as f64 - blur, axis.ends[at])]);
        let clear = positions.filter(|&(_, weight)| f64::from(weight) > 0.6 * side).collect();
        let (step, slack) = ((0.3 * side).max(1.2), (0.2 * side).max(1.0));
        filled_in(&groups(clear, step, 0.5 * side)?, side, slack, slack + blur.abs())
    };
    Some(Grid([lines(&axes[0])?, lines(&axes[1])?]))
}

/// `None` if a block is part wall and part floor.
fn tiles(ink: &Ink, grid: &Grid) -> Option<Vec<Tile>> {
    let inside = |pair: &[f64]| {
        let rim = 0.25 * (pair[1] - pair[0]);
        pixels_between(pair[0] + rim, pair[1] - rim)
    };
    let [rows, columns] = grid.0.each_ref().map(|lines| lines.windows(2).map(inside).collect::<Vec<_>>());
    let tile = |block: Bounds| match 8 * block.count(&ink.plane, |is_ink| is_ink) {
        eighths if eighths <= block.area() => Some(Tile::Blank),
        eighths if eighths >= 7 * block.area() => Some(Tile::Wall),
        _ => None,
    };
    let blocks = rows
        .iter()
        .flat_map(|rows| columns.iter().map(|columns| Bounds { rows: rows.clone(), columns: columns.clone() }));
    blocks.map(tile).collect()
}
