//! Makes a clean drawing of a photograph. A first look at a small copy finds the maze and its scale; a second, at the
//! maze alone, parts its ink from the paper.

mod light;
mod marks;
mod subject;

use super::Drawing;
use super::blobs::{Blobs, Bounds};
use super::doubts::LOOK;
use super::filters;
use super::tones::{self, Meanings, lightness_of};
use super::window::Window;
use crate::base::diagnostic::Diagnostic;
use crate::formats::Job;
use crate::formats::raster::{Colours, Rgb};
use crate::model::maze::plane::Plane;
use light::Exposure;
pub(super) use light::Light;
use subject::{SURROUNDINGS, Subject};

/// A photograph of more pixels than this is read at a smaller size.
pub(super) const LARGE: usize = 2_000_000;
/// The pixels of the first look.
const GLANCE: f64 = 800_000.0;
/// A narrow corridor keeps at least so many pixels.
const CORRIDOR: f64 = 12.0;
/// Narrower corridors would be filled by smoothing the grain away.
const SMOOTHED_CORRIDOR: f64 = 7.0;
/// The share of a wall's darkness from which on a pixel is ink, the middle of a faded wall, or a cause for doubt.
const INK: f32 = 0.42;
const FADED: f32 = 0.25;
const STAIN: f32 = 0.17;
/// However bold the walls, a stroke that takes away this share of the light is a cause for doubt.
const DARKEST_PAPER: f32 = 0.08;

/// `None` if it has no ink.
pub(super) fn develop(colours: &Colours, is_inverted: bool, job: &mut Job) -> Result<Option<Drawing>, Diagnostic> {
    let grey = |view: &Plane<Rgb>, is_smoothed: bool| {
        let grey = view.map(|pixel| if is_inverted { !lightness_of(pixel) } else { lightness_of(pixel) });
        if is_smoothed { filters::blurred(&grey) } else { grey }
    };
    let whole = colours.extent;
    let shorter = whole.rows.min(whole.columns) as usize;
    job.tick(whole.area() / 4)?;
    let glance = ((whole.area() as f64 / GLANCE).sqrt().round() as usize).clamp(1, shorter);
    let view = Window { scale: glance, ..Window::all(whole) }.view(colours);
    let side = view.width().max(view.height());
    let exposure = Exposure::new(grey(&view, side > 300), (side / 30).max(12), &Bounds::all(view.extent).shrunk(4));
    let Some(Subject { walls, has_rival, .. }) =
        Subject::find(exposure.darker_than(INK * exposure.wall), &exposure, job)?
    else {
        return Ok(None);
    };
    if has_rival {
        job.doubt("this image seems to hold two mazes, and only one is read", "crop it to one maze", None);
    }

    let (corridor, wall) = (walls.corridor() * glance as f64, walls.wall() * glance as f64);
    let scale = if whole.area() > LARGE { ((corridor / CORRIDOR) as usize).clamp(1, shorter) } else { 1 };
    let found = walls.bounds.map(|line| line * glance);
    let window = Window { whole, bounds: found.grown((SURROUNDINGS * corridor) as usize + scale, whole), scale };
    job.reserve(16 * window.bounds.area() / (scale * scale))?;
    job.tick(window.bounds.area() / 4)?;
    let view = window.view(colours);
    let (corridor, wall) = (corridor / scale as f64, wall / scale as f64);
    let inner = |found: &std::ops::Range<usize>, start: usize, side: usize| {
        ((found.start - start) / scale).min(side - 1)..(found.end - start).div_ceil(scale).min(side)
    };
    let within = Bounds {
        rows: inner(&found.rows, window.bounds.rows.start, view.height()),
        columns: inner(&found.columns, window.bounds.columns.start, view.width()),
    };
    // The narrower a stroke must be, the less of a shadow is taken for one.
    let radius = (0.25 * corridor).max(1.2 * wall) as usize + 2;
    let exposure = Exposure::new(grey(&view, corridor >= SMOOTHED_CORRIDOR), radius, &within.shrunk(8));
    let mut ink = exposure.darker_than(INK * exposure.wall);
    let thin = exposure.narrowed((0.6 * wall) as usize + 2);
    thin.add_spines(FADED * exposure.wall, &mut ink);
    let solid = Blobs::of(&exposure.solid(radius + 2 * corridor as usize), |is_solid| is_solid, job)?;
    solid.paint(&mut ink, true, |piece| !solid.all[piece].bounds.reaches_edge(view.extent));
    let marks = marks::take(&view, &exposure, &within, is_inverted, &mut ink);
    let Some(Subject { ink, .. }) = Subject::find(ink, &exposure, job)? else { return Ok(None) };

    let stains = thin.darker_than((STAIN * exposure.wall).min(DARKEST_PAPER));
    let tone = |(&is_ink, &is_stained)| {
        if is_ink {
            0
        } else if is_stained {
            tones::STAIN
        } else {
            tones::PAPER
        }
    };
    let mut tones = Plane::new(ink.extent, ink.items.iter().zip(&stains.items).map(tone).collect());
    marks.into_iter().for_each(|(pixel, tone)| tones[pixel] = tone);
    let middle = within.shrunk(8);
    let is_faint = exposure.is_faint(&middle);
    if is_faint {
        let message = "the walls in this photograph are so faint that some may have been missed";
        job.doubt(message, format!("take it in better light, or scan it; {LOOK}"), None);
    } else if exposure.has_sharp_shadow(&middle, wall, corridor) {
        let message = "the edge of a shadow in this photograph is so sharp that it may hide a faint wall";
        job.doubt(message, format!("take it with no shadow on the maze; {LOOK}"), None);
    }

    job.remarks.push("taken for a photograph".into());
    job.remarks.extend(is_inverted.then(|| tones::LIGHT_WALLS.into()));
    let meanings = Meanings::of_clean(&tones);
    let mut drawing = Drawing::new(tones, meanings, window, job)?;
    if let Some(drawing) = &mut drawing {
        (drawing.is_photograph, drawing.is_faint, drawing.is_inverted) = (true, is_faint, is_inverted);
    }
    Ok(drawing)
}
