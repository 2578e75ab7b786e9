//! The choice between two readings of an image: by one threshold for all of it, and as a photograph.

use super::doubts::{self, Retry};
use super::drawing::{Drawing, Found};
use super::photograph::{self, Light};
use super::window::Window;
use super::{FEW_TONES, as_drawn, as_photograph, is_unreadable, likeness, no_walls, tones, unless_unreadable};
use crate::base::diagnostic::Diagnostic;
use crate::formats::raster::Raster;
use crate::formats::{Format, Job};

/// In a JPEG, the edges of a sheet or a bold border may look like a lattice of fewer cells than this.
const FEW_CELLS: usize = 50;
/// In pixels. Such cells, where only one threshold finds them, are the edges of a sheet or of a shadow.
const HUGE_CELL: f64 = 50.0;
/// Where corridors are so many times as wide by one threshold, it has lost walls.
const FAR_WIDER: f64 = 1.6;

/// The image as one threshold reads it.
struct Drawn<'a> {
    found: Result<Found, Diagnostic>,
    /// What that reading has to say.
    job: Job<'a>,
    has_many_tones: bool,
    /// The colours of a JPEG are coarser than its greys, so coloured walls are better told by their lightness alone.
    is_smudged: bool,
    is_coarse: bool,
}

/// One threshold for the whole image is tried first, as a lattice that fits proves it right. With no lattice, an image
/// in uneven light is a photograph. A large one is not worth the first try.
pub(super) fn maze_in(raster: &Raster, retry: Option<Retry>, job: &mut Job) -> Result<Found, Diagnostic> {
    let options = job.options;
    let budget = job.meter.budget;
    let may_be_photograph = options.threshold.is_none() && options.format != Some(Format::Blocks);
    if may_be_photograph && raster.extent.area() > photograph::LARGE && raster.may_have_grain() {
        let colours = raster.colours(budget)?;
        if Light::of(&colours, false).is_uneven {
            return as_photograph(&colours, retry, job);
        }
    }
    let drawn = Drawn::of(raster, retry, job)?;
    if !may_be_photograph || drawn.is_final() {
        return drawn.taken(job);
    }
    let colours = raster.colours(budget)?;
    let is_photograph = drawn.is_smudged || Light::of(&colours, raster.is_lossy).is_uneven;
    if !is_photograph && !raster.is_lossy && drawn.is_sound() {
        return drawn.taken(job);
    }
    let mut other = Job::new(options, budget);
    match unless_unreadable(as_photograph(&colours, retry, &mut other))? {
        Some(found) => drawn.or_photograph(found, other, is_photograph, job),
        None if is_photograph && options.format.is_none() && drawn.may_be_shading() => {
            Err(likeness::not_a_maze("no walls stand out from their surroundings"))
        }
        None => drawn.taken(job),
    }
}

fn is_sound(found: &Found, job: &Job) -> bool {
    job.warnings.is_empty() && !found.maze.starts.is_empty()
}

impl<'a> Drawn<'a> {
    fn of(raster: &Raster, retry: Option<Retry>, outer: &Job<'a>) -> Result<Drawn<'a>, Diagnostic> {
        let mut job = Job::new(outer.options, outer.meter.budget);
        let tones = raster.pixels(job.meter.budget, |pixel| tones::of(pixel, outer.options.threshold))?;
        job.reserve(4 * raster.extent.area())?;
        let meanings = tones::meanings(&tones, &mut job)?;
        let has_many_tones = meanings.tones > FEW_TONES;
        let is_smudged = meanings.has_coloured_walls && raster.is_lossy;
        let drawing = Drawing::new(tones, meanings, Window::all(raster.extent), &mut job)?;
        let found = drawing.ok_or_else(no_walls).and_then(|drawing| as_drawn(drawing, retry, &mut job));
        let is_coarse = raster.is_lossy && found.as_ref().is_ok_and(|it| it.maze.graph.place_count() < FEW_CELLS);
        Ok(Drawn { found, job, has_many_tones, is_smudged, is_coarse })
    }

    /// Whether there is no call to read the image again. Grain that is taken for ink looks like blocks of one pixel.
    fn is_final(&self) -> bool {
        let is_settled = match &self.found {
            Ok(found) => found.format != Format::Traced && found.corridor() > 1.0 && !self.is_coarse,
            Err(error) => !is_unreadable(error),
        };
        is_settled || !self.has_many_tones
    }

    fn is_sound(&self) -> bool {
        self.found.as_ref().is_ok_and(|found| is_sound(found, &self.job))
    }

    /// Whether it found something, but no lattice that light and shade could not have made.
    fn may_be_shading(&self) -> bool {
        let is_fair = |found: &Found| found.format != Format::Traced && found.corridor() > 1.0;
        self.found.as_ref().is_ok_and(|found| !is_fair(found) || found.corridor() >= HUGE_CELL)
    }

    fn taken(self, job: &mut Job) -> Result<Found, Diagnostic> {
        job.adopt(self.job, self.found)
    }

    /// `other` has what the reading as a photograph has to say.
    fn or_photograph(
        mut self,
        found: Found,
        other: Job,
        is_photograph: bool,
        job: &mut Job,
    ) -> Result<Found, Diagnostic> {
        if let Ok(drawn) = &self.found {
            // Where one threshold finds the same maze, its places are the ones that scripts have named.
            if doubts::agree(&found, drawn) {
                if is_photograph {
                    self.job.warnings = other.warnings;
                }
                return self.taken(job);
            }
            let may_be_drawn = !is_photograph || self.is_coarse && drawn.format != Format::Traced;
            if may_be_drawn && self.is_sound() && drawn.corridor() < FAR_WIDER * found.corridor() {
                return self.taken(job);
            }
        }
        if is_photograph || is_sound(&found, &other) { job.adopt(other, Ok(found)) } else { self.taken(job) }
    }
}
