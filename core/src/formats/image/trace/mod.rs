//! Tracing: the floor of any drawing, thinned to its centre lines. Their pixels are the places.

pub(super) mod distance;
mod ground;
mod lines;
mod pen;
mod thinning;

use std::sync::Arc;

use super::Drawing;
use super::ink::Ink;
use super::likeness::not_a_maze;
use super::patches::Spot;
use crate::base::diagnostic::Diagnostic;
use crate::base::number::Length;
use crate::base::wording::counted;
use crate::formats::{Format, Job, ends};
use crate::model::maze::cells::{Cell, Cells};
use crate::model::maze::origin::{Ground, Layout, Tracing};
use crate::model::maze::plane::Plane;
use crate::model::maze::{Geometry, Graph, Maze, Passage, PlaceId, PlaceNames};
use ground::Sheet;
use lines::{Lines, Point};
use pen::Pen;

pub(super) fn read(
    ink: &Ink,
    faint: Option<Plane<bool>>,
    drawing: &Drawing,
    job: &mut Job,
) -> Result<(Format, Maze, Layout), Diagnostic> {
    let (pen, scale) = (Pen::measure(ink, faint, job)?, drawing.window.scale);
    let mut sheet = Sheet::new(&pen, scale, job)?;
    let mut lines = Lines::new(&thinning::lines(&sheet, job)?, &sheet);
    // In a drawing, a gap that is meant is clean, and one between bold walls is no slip of the pen.
    let is_faded = |pixel: usize| {
        let cell = sheet.ground.extent.cell(pixel as u32).moved(-(sheet.margin as i32), -(sheet.margin as i32));
        let is_inked = |cell: Cell| ink.plane.get(cell) == Some(true);
        drawing.is_photograph || is_inked(cell) && sheet.is_in_fine_wall(pixel)
    };
    let cracks = lines.cracks(is_faded);
    if !cracks.is_empty() {
        job.remarks.push(format!("{} closed", counted(cracks.len(), "crack")));
        cracks.into_iter().for_each(|crack| sheet.plug(crack));
        lines = Lines::new(&thinning::lines(&sheet, job)?, &sheet);
    }
    lines.drop_stubs(drawing.is_photograph, job)?;
    lines.trim_tips(job)?;
    lines.merge_junctions(job)?;
    let tracing = Tracing { ground: sheet.cropped(&sheet.ground), corridor: sheet.corridor as f32 };
    let cell_of =
        |pixel: usize| sheet.ground.extent.cell(pixel as u32).moved(-(sheet.margin as i32), -(sheet.margin as i32));
    let kept = || lines.points.iter().enumerate().filter(|(_, point)| !point.is_dropped);
    let mut is_place = tracing.ground.map(|_| false);
    kept()
        .filter_map(|(_, point)| tracing.ground.extent.index(cell_of(point.pixel)))
        .for_each(|index| is_place[index] = true);
    let cells = Cells::picked(is_place.extent, &is_place.items, |is_place| is_place);
    if cells.len() == 0 {
        return Err(not_a_maze("no floor could be traced in it"));
    }
    let mut places = vec![0; lines.points.len()];
    kept().zip(0..).for_each(|((point, _), place): (_, PlaceId)| places[point] = place);
    let steps = kept()
        .flat_map(|(own, point)| point.links.iter().filter(move |&&other| other > own).map(move |&other| (own, other)));
    // Thousandths of a pixel are finer than any drawing.
    let length = |a: usize, b: usize| {
        Length((lines.distance(a, b) * scale as f64 * 1e3).round() as u128 * (Length::ONE.0 / 1000))
    };
    let graph = Graph::new(
        cells.len(),
        steps.map(|(a, b)| Passage { length: length(a, b), ..Passage::plain(places[a], places[b]) }).collect(),
    );

    let gates: Vec<ends::Gap> =
        kept().filter(|(_, point)| point.is_gate).map(|(_, point)| vec![cell_of(point.pixel)]).collect();
    job.remarks.insert(
        0,
        format!(
            "lengths are in pixels; corridors of about {} pixels and {}",
            sheet.corridor * scale as f64,
            counted(gates.len(), "gate")
        ),
    );
    let spot_at = |[row, column]: [usize; 2]| {
        let pixel = Cell { row: row as u32, column: column as u32 };
        if tracing.ground.get(pixel)? == Ground::Outside {
            return Some(Spot::Outside { cell: pixel, pitch: 1.0 });
        }
        cells.cell(tracing.nearest(pixel, &cells)?).map(Spot::Inside)
    };
    let mut marks = drawing.patches.marks(sheet.corridor, spot_at, job);
    marks.follow_signs(&gates);
    let names = PlaceNames { cells: Some(Arc::new(cells)), ..PlaceNames::default() };
    let mut maze = Maze::new(graph, names, Geometry::Traced);
    let (rows, columns) = (&sheet.bounds.rows, &sheet.bounds.columns);
    let corners = [(rows.start, columns.start), (rows.end - 1, columns.end - 1)]
        .map(|(row, column)| Cell { row: row as u32, column: column as u32 });
    let middle = sheet.bounds.middle().map(|at| at + sheet.margin);
    let room = central_room(&lines, &sheet, Cell { row: middle[0] as u32, column: middle[1] as u32 });
    let corners = room.map_or(corners, |pixel| [cell_of(pixel); 2]);
    let is_parted_gate =
        matches!(&gates[..], [a, b] if a[0].distance(b[0]) < 3.0 * sheet.corridor) && marks.cells().next().is_none();
    ends::mark(&mut maze, marks, gates, corners);
    // Two gaps side by side are one way in with a wall down its middle.
    if let Some(centre) = maze.labels.get("centre").filter(|_| is_parted_gate) {
        maze.starts.extend(std::mem::replace(&mut maze.goals, centre.clone()));
    }
    Ok((Format::Traced, maze, Layout::Traced(tracing)))
}

/// The pixel in the middle of the roomiest space, if that is near the middle, about two corridors wide, and not where
/// the line nearest the middle is already.
fn central_room(lines: &Lines, sheet: &Sheet, middle: Cell) -> Option<usize> {
    let cell = |point: &Point| sheet.ground.extent.cell(point.pixel as u32);
    let off = |point: &Point| cell(point).distance(middle);
    let kept = || lines.points.iter().filter(|point| !point.is_dropped);
    let side = sheet.bounds.rows.len().max(sheet.bounds.columns.len()) as f64;
    let room = kept().filter(|point| off(point) < side / 5.0).max_by(|a, b| a.room.total_cmp(&b.room))?;
    let nearest = kept().min_by(|a, b| off(a).total_cmp(&off(b)))?;
    let is_there = nearest.room > 0.75 * room.room || cell(nearest).distance(cell(room)) < room.room;
    let is_roomiest = kept().all(|point| off(point) > side / 3.0 || point.room < 1.1 * room.room);
    (room.room >= 0.85 * sheet.corridor && is_roomiest && !is_there).then_some(room.pixel)
}
