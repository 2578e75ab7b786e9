//! Images. One is sorted into ink and paper, by one threshold or as a photograph; a maze is fitted to the ink; and
//! that maze is then doubted.

mod arrows;
mod blobs;
mod blocks;
mod cells;
mod choice;
mod doubts;
mod drawing;
mod filters;
mod fit;
mod frame;
mod ink;
mod lattice;
mod likeness;
mod patches;
mod photograph;
mod polarity;
mod tones;
mod trace;
mod window;

use std::sync::Arc;

use super::{Format, Imported, Job, Options, bad_file};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::source::Source;
use crate::base::wording::counted;
use crate::formats::embedded;
use crate::formats::raster::{Colours, Raster};
use crate::model::maze::Maze;
use crate::model::maze::origin::{Layout, Scan};
use choice::maze_in;
use doubts::Retry;
use drawing::{Drawing, Found};
use photograph::Light;

/// An image with no more tones than this is no photograph.
const FEW_TONES: usize = 8;

const EXPORT: &str = "if that changes the maze, export it as a PNG";

type Reading = Option<(Format, Maze, Layout)>;

pub(super) fn read(file: &Arc<[u8]>, source: &Source, mut job: Job) -> Result<Imported, Diagnostic> {
    let (options, budget) = (job.options, job.meter.budget);
    options.suit(options.format.unwrap_or(Format::Blocks), true)?;
    let is_unguided = options.threshold.is_none() && options.speck.is_none() && options.wall.is_none();
    if let Some(script) =
        embedded::in_png(file).filter(|_| is_unguided && options.format.is_none() && options.diagonals.is_none())
    {
        return Ok(Imported::Embedded(script));
    }
    let raster = Raster::open(file, budget)?;
    for &flaw in &raster.flaws {
        job.doubt(flaw, EXPORT, None);
    }
    let retry = |other: Options| {
        let other = Options { format: options.format, ..other };
        let mut job = Job::new(&other, budget);
        Ok(unless_unreadable(maze_in(&raster, None, &mut job))?
            .filter(|_| other.wall.is_some() || job.warnings.is_empty()))
    };
    let blame_flaw = |error: Diagnostic| match raster.flaws.first() {
        Some(&flaw) if is_unreadable(&error) => {
            bad_file(format!("{flaw}, and no maze was found"), "export it as a PNG")
        }
        _ => error,
    };
    let mut first = Job::new(options, budget);
    let found = maze_in(&raster, is_unguided.then_some(&retry), &mut first).map_err(blame_flaw)?;
    let turned = (is_unguided && doubts::may_be_inside_out(&found)).then(|| inside_out(&raster, &found, &mut job));
    let found = turned.transpose()?.flatten().unwrap_or_else(|| job.adopt(first, found));
    likeness::check_outer_wall(&found, &job)?;
    let Found { format, maze, layout, .. } = found;
    options.suit(format, true)?;
    if let Some(extent) = maze.cells().filter(|_| format != Format::Traced).map(|cells| cells.extent) {
        job.remarks.insert(0, format!("{} by {}", counted(extent.rows, "row"), counted(extent.columns, "column")));
    }
    let maze = options.with_diagonals(maze, format, &mut job.remarks)?;
    Ok(job.finish(maze, source, format, Some(Scan { file: file.clone(), size: raster.extent, layout })))
}

/// The image with wall and floor the other way round, if a lattice proves that right and its floor hangs together.
fn inside_out(raster: &Raster, first: &Found, job: &mut Job) -> Result<Option<Found>, Diagnostic> {
    const WHOLE: f64 = 0.95;
    let wall = if first.is_inverted { "black" } else { "white" };
    let options = Options { wall: Some(wall.into()), ..job.options.clone() };
    let mut other = Job::new(&options, job.meter.budget);
    let found = unless_unreadable(maze_in(raster, None, &mut other))?.filter(|found| {
        found.format != Format::Traced && found.gates().len() <= 2 && doubts::largest_part(&found.maze) >= WHOLE
    });
    Ok(found.map(|found| job.adopt(other, found)))
}

/// A reading that fails leaves room for another, but one that is interrupted or meets a limit does not.
fn unless_unreadable<T>(result: Result<T, Diagnostic>) -> Result<Option<T>, Diagnostic> {
    match result {
        Err(error) if is_unreadable(&error) => Ok(None),
        result => result.map(Some),
    }
}

fn is_unreadable(error: &Diagnostic) -> bool {
    error.code() == Code::BadMazeFile.name()
}

fn no_walls() -> Diagnostic {
    bad_file(
        "this image has no walls",
        "walls are dark lines on a light ground; `threshold:` says how dark, out of 255",
    )
}

fn as_drawn(drawing: Drawing, retry: Option<Retry>, job: &mut Job) -> Result<Found, Diagnostic> {
    let Options { speck, format, .. } = job.options;
    if speck.is_some() || !matches!(format, None | Some(Format::Blocks)) || !drawing.ink.is_of_single_pixels() {
        return examined(&drawing, retry, job);
    }
    let has_many_tones = drawing.has_many_tones();
    let mut found = Found::new(blocks::of_pixels(drawing.ink.plane, drawing.ink.bounds, &drawing.patches, job)?, 1);
    found.is_inverted = drawing.is_inverted;
    doubts::of_any(&found, drawing.patches.were_used(), job)?;
    doubt_narrow(&found, has_many_tones, job);
    Ok(found)
}

/// A maze that was drawn a pixel to a block has sharp edges, or else few more passages than places.
fn doubt_narrow(found: &Found, has_many_tones: bool, job: &mut Job) {
    const MOST_PASSAGES_EACH: f64 = 7.0 / 6.0;
    let graph = &found.maze.graph;
    let is_of_pixels = found.format == Format::Blocks && found.corridor() == 1.0 && job.options.format.is_none();
    let has_rooms = graph.passage_count() as f64 > MOST_PASSAGES_EACH * graph.place_count() as f64;
    if is_of_pixels && has_many_tones && has_rooms {
        job.doubt(
            "the corridors in this image are too narrow to follow, so each pixel is a place, and a wall may have gaps",
            "use a larger copy, or take the picture from nearer",
            None,
        );
    }
}

fn as_photograph(colours: &Colours, retry: Option<Retry>, job: &mut Job) -> Result<Found, Diagnostic> {
    let is_inverted = tones::are_walls_light(job.options)?.unwrap_or_else(|| Light::of(colours, false).has_light_walls);
    let drawing = photograph::develop(colours, is_inverted, job)?.ok_or_else(no_walls)?;
    examined(&drawing, retry, job)
}

fn examined(drawing: &Drawing, retry: Option<Retry>, job: &mut Job) -> Result<Found, Diagnostic> {
    let mut found = fit::whichever(drawing, job)?;
    found.is_inverted = drawing.is_inverted;
    likeness::check(&found, drawing, job)?;
    let are_ends_marked = drawing.patches.were_used() || arrows::follow(&mut found, drawing, job)?;
    doubts::of_any(&found, are_ends_marked, job)?;
    doubts::of_traced(&found, drawing, retry, job)?;
    doubts::of_guessed_ends(&found, drawing, job)?;
    doubt_narrow(&found, drawing.has_many_tones(), job);
    drawing.window.restore(&mut found);
    Ok(found)
}

impl Job<'_> {
    /// Takes over what another reading of the same file has to say.
    fn adopt<T>(&mut self, other: Job, its_result: T) -> T {
        self.warnings.extend(other.warnings);
        self.remarks.extend(other.remarks);
        its_result
    }
}
