//! Whether an image that no lattice fits is a maze at all. Anything can be traced: a flower, or a page of writing.
//!
//! The bounds lie between what was measured on some fifty scans and photographs of mazes and on twenty other pictures.

use super::doubts::{LOOK, MOST_GATES, floor_length, largest_part};
use super::{Drawing, Found};
use crate::base::diagnostic::Diagnostic;
use crate::base::help::{Help, option};
use crate::formats::{Format, Job, bad_file};

/// A corridor has a wall on each side. So the outline of a maze's ink is little more than twice as long as its
/// corridors, and with ornament under seven times.
const MOST_OUTLINE: f64 = 8.0;
/// The shading of any photograph makes faint lines, so of those little ornament is believed.
const MOST_FAINT_OUTLINE: f64 = 4.0;
/// The corridors that hang together are at least so many times as long as they are wide.
const SMALLEST_MAZE: f64 = 6.0;
/// With so many, there is a maze, whatever else is in the picture.
const SURE_MAZE: f64 = 100.0;
/// Corridors that are too narrow to trace are believed only if they fill this share of a photograph.
const LEAST_COVER: f64 = 0.25;

pub(super) fn not_a_maze(why: &str) -> Diagnostic {
    let help = Help::from("if there is a maze in it, crop the image to that, or take it from nearer; ")
        + "`threshold:` says how dark a wall is, out of 255, and "
        + option("format", "traced")
        + " traces whatever there is";
    bad_file(format!("this image is not a maze, as far as can be told: {why}"), help)
}

pub(super) fn check(found: &Found, drawing: &Drawing, job: &mut Job) -> Result<(), Diagnostic> {
    let is_of_pixels = drawing.is_photograph && found.format == Format::Blocks && drawing.ink.is_too_fine_to_trace();
    if job.options.format.is_some() || found.format != Format::Traced && !is_of_pixels {
        return Ok(());
    }
    let whole = largest_part(&found.maze);
    if is_of_pixels {
        let area = drawing.ink.bounds.area() * drawing.window.scale.pow(2);
        let fills_the_picture = area as f64 >= LEAST_COVER * drawing.window.whole.area() as f64;
        return if fills_the_picture && whole >= 0.5 { Ok(()) } else { Err(not_a_maze("it has no corridors")) };
    }
    let floor = floor_length(found) / found.scale;
    let joined = joined_corridors(found);
    let is_clear = !drawing.is_photograph && (found.gates().len() == 2 || drawing.patches.were_used());
    if joined < SMALLEST_MAZE && !is_clear {
        return Err(not_a_maze("it has no corridors that lead anywhere"));
    }
    if drawing.is_faint && joined < SURE_MAZE && whole < 0.5 {
        return Err(not_a_maze("its lines are faint, and the spaces between them do not join up"));
    }
    let most_outline = if drawing.is_faint { MOST_FAINT_OUTLINE } else { MOST_OUTLINE };
    if outline(drawing) as f64 > most_outline * floor {
        if joined < SURE_MAZE {
            return Err(not_a_maze("most of its lines are not the walls of corridors"));
        }
        job.doubt(
            "most of the lines in this image are not the walls of corridors",
            format!("crop it to the maze; {LOOK}"),
            None,
        );
    }
    Ok(())
}

/// A maze that is read inside out has many gates too, so this comes once that has been tried.
pub(super) fn check_outer_wall(found: &Found, job: &Job) -> Result<(), Diagnostic> {
    let is_open = found.format == Format::Traced && found.maze.starts.len() > MOST_GATES;
    if is_open && job.options.format.is_none() && joined_corridors(found) < SURE_MAZE {
        return Err(not_a_maze("it has no outer wall"));
    }
    Ok(())
}

/// How long the corridors that hang together are, in their own widths.
fn joined_corridors(found: &Found) -> f64 {
    largest_part(&found.maze) * floor_length(found) / found.scale / found.corridor()
}

/// How many sides of pixels lie between ink and paper.
fn outline(drawing: &Drawing) -> usize {
    let plane = &drawing.ink.plane;
    let changes = |step: usize| plane.items.iter().zip(plane.items.iter().skip(step)).filter(|(a, b)| a != b).count();
    changes(1) + changes(plane.width())
}
