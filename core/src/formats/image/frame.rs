//! What a plot or a page adds round a maze: a frame, and ticks that stick out of it.

use std::ops::Range;

use super::blobs::{Blobs, Bounds};
use super::ink::Ink;
use super::patches::Patches;
use crate::base::diagnostic::Diagnostic;
use crate::formats::Job;
use crate::model::maze::plane::Plane;

/// The share of a side that is ink, if a frame runs along it. Ticks make the side longer than the frame.
const FRAMED: f64 = 0.85;
/// The same for an outer wall, which has gates.
const WALLED: f64 = 0.7;

/// The least rectangle that holds each row and column of `within` of which more than this share is ink.
fn long_lines(plane: &Plane<bool>, within: &Bounds, share: f64) -> Option<Bounds> {
    let long = |all: &Range<usize>, line: &dyn Fn(Range<usize>) -> Bounds| {
        let is_long = |&at: &usize| {
            let line = line(at..at + 1);
            line.count(plane, |is_ink| is_ink) as f64 > share * line.area() as f64
        };
        Some(all.clone().find(is_long)?..all.clone().rfind(is_long)? + 1)
    };
    Some(Bounds {
        rows: long(&within.rows, &|rows| Bounds { rows, ..within.clone() })?,
        columns: long(&within.columns, &|columns| Bounds { columns, ..within.clone() })?,
    })
}

/// The room between two rectangles, one inside the other, on each side.
fn margins(outer: &Bounds, inner: &Bounds) -> [f64; 4] {
    let (rows, columns) = ([&outer.rows, &inner.rows], [&outer.columns, &inner.columns]);
    let before = |[outer, inner]: [&Range<usize>; 2]| outer.start.abs_diff(inner.start) as f64;
    let after = |[outer, inner]: [&Range<usize>; 2]| outer.end.abs_diff(inner.end) as f64;
    [before(rows), after(rows), before(columns), after(columns)]
}

fn only_within(ink: &Ink, bounds: &Bounds) -> Option<Ink> {
    let mut plane = ink.plane.map(|_| false);
    for row in bounds.rows.clone() {
        plane.row_mut(row)[bounds.columns.clone()].copy_from_slice(&ink.plane.row(row)[bounds.columns.clone()]);
    }
    Ink::new(plane)
}

/// Less what sticks out of the outer wall, if that is too short to be part of a cell. `None` if nothing does.
pub(super) fn without_ticks(ink: &Ink) -> Option<Ink> {
    let walls = long_lines(&ink.plane, &ink.bounds, WALLED).filter(|walls| *walls != ink.bounds)?;
    let longest = ink.corridor().max(ink.bounds.rows.len().max(ink.bounds.columns.len()) as f64 / 50.0);
    // The top row of a shaped maze sticks out too, but it has much more ink than ticks do.
    let inked = |bounds: &Bounds| bounds.count(&ink.plane, |is_ink| is_ink);
    let is_slight = 5 * (inked(&ink.bounds) - inked(&walls)) < walls.ring().count();
    (is_slight && margins(&ink.bounds, &walls).iter().all(|&margin| margin < longest))
        .then(|| only_within(ink, &walls))?
}

/// What stands inside a closed rectangle that touches nothing. `None` if there is none, or if it may be the outer wall:
/// the rest has no outer wall of its own, or the two are alike and just a corridor apart, or an end is marked between
/// them.
pub(super) fn inside(ink: &Ink, patches: &Patches, job: &mut Job) -> Result<Option<Ink>, Diagnostic> {
    let pieces = ink.pieces(job)?;
    let Some((frame, thickness)) = frame(ink, &pieces) else { return Ok(None) };
    let Some(rest) = ink.without(&pieces, |piece| piece.bounds.holds(&frame) || !frame.holds(&piece.bounds)) else {
        return Ok(None);
    };
    let Some(main) = rest.main_walls(&rest.pieces(job)?) else { return Ok(None) };
    let (wall, corridor) = (main.stretches[0].wall(), main.stretches[0].corridor());
    let is_a_pitch = |margin: &f64| (margin - wall - corridor).abs() <= 1.0 + 0.05 * corridor;
    let is_like_a_wall = frame == ink.bounds && thickness as f64 >= wall.floor();
    let is_corridor = is_like_a_wall && margins(&frame, &main.bounds).iter().all(is_a_pitch);
    let is_marked = patches.bounds().any(|patch| frame.holds(patch) && !main.bounds.meets(patch));
    Ok((!is_corridor && !is_marked && is_embedded(&main)).then_some(rest))
}

/// The bounds of the widest piece, less its ticks, and its thickness; if it is a closed rectangle and no more.
fn frame(ink: &Ink, pieces: &Blobs) -> Option<(Bounds, usize)> {
    let widest = pieces.all.iter().max_by_key(|piece| piece.bounds.area())?;
    let frame = long_lines(&ink.plane, &widest.bounds, FRAMED)?;
    let is_ink = |[row, column]: [usize; 2]| ink.plane.row(row)[column];
    // A blurred line may be ragged along its outer edge, and round at its corners.
    let [row, column] = frame.middle();
    let inward = |[at_row, at_column]: [usize; 2]| [step(at_row, row), step(at_column, column)];
    let is_closed = frame.ring().all(|pixel| is_ink(pixel) || is_ink(inward(pixel)));
    let thickness =
        frame.columns.clone().map(|at| (frame.rows.start..row).take_while(|&row| is_ink([row, at])).count());
    let thickness = thickness.filter(|&pixels| pixels > 0).min()?;
    let is_bare = widest.area <= (thickness + 1) * frame.ring().count() * 5 / 4;
    (is_closed && is_bare && frame.rows.len().min(frame.columns.len()) > 4 * thickness).then_some((frame, thickness))
}

fn step(from: usize, towards: usize) -> usize {
    from + usize::from(from < towards) - usize::from(from > towards)
}

/// Whether the walls keep the floor round them apart from that between them, but for a few gates: a look in from the
/// side then meets an outline with few steps in it.
fn is_embedded(walls: &Ink) -> bool {
    /// Two for each of a few gates, and some at the corners.
    const MOST_STEPS: usize = 12;
    let Bounds { rows, columns } = &walls.bounds;
    let is_ink = |row: usize, column: usize| walls.plane.row(row)[column];
    let sides: [Vec<Option<usize>>; 4] = [
        columns.clone().map(|column| rows.clone().position(|row| is_ink(row, column))).collect(),
        columns.clone().map(|column| rows.clone().rev().position(|row| is_ink(row, column))).collect(),
        rows.clone().map(|row| columns.clone().position(|column| is_ink(row, column))).collect(),
        rows.clone().map(|row| columns.clone().rev().position(|column| is_ink(row, column))).collect(),
    ];
    let corridor = walls.corridor();
    let is_step = |pair: &&[Option<usize>]| match **pair {
        [Some(one), Some(other)] => one.abs_diff(other) as f64 > 0.8 * corridor,
        _ => true,
    };
    let steps: usize = sides.iter().map(|side| side[1..].windows(2).filter(is_step).count()).sum();
    steps <= MOST_STEPS && rows.len().min(columns.len()) as f64 > 3.0 * corridor
}
