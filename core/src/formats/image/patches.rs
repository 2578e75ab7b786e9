//! The coloured patches that mark the start and the goal.

use super::blobs::{Blob, Blobs, Bounds};
use super::tones::{Hue, Meanings, Tone};
use super::trace::distance;
use crate::base::diagnostic::Diagnostic;
use crate::formats::Job;
use crate::formats::ends::{Marks, Sign};
use crate::model::maze::cells::Cell;
use crate::model::maze::plane::Plane;

/// More of one colour than this are the dots of someone's solution.
const MOST_PATCHES: usize = 8;

pub(super) enum Spot {
    Inside(Cell),
    /// Beyond the walls: the nearest cell, and the pixels from one cell to the next.
    Outside {
        cell: Cell,
        pitch: f64,
    },
}

pub(super) struct Patches {
    starts: Vec<Blob>,
    goals: Vec<Blob>,
    /// What to say of each end.
    remarks: [&'static str; 2],
    /// For each end, whether it is a bar or an arrow, which may be a solution instead.
    are_strokes: [bool; 2],
    were_used: std::cell::Cell<bool>,
}

impl Patches {
    pub fn find(tones: &Plane<Tone>, meanings: &Meanings, job: &mut Job) -> Result<Patches, Diagnostic> {
        let (mut starts, green_stroke) = of_hue(Hue::Green, tones, meanings, job)?;
        let (mut goals, red_stroke) = of_hue(Hue::Red, tones, meanings, job)?;
        // Where just one end has a patch, the other's may have run into a solution of its own colour.
        match (starts.is_empty(), goals.is_empty()) {
            (true, false) => starts.extend(knot(Hue::Green, tones, meanings, job)?),
            (false, true) => goals.extend(knot(Hue::Red, tones, meanings, job)?),
            _ => {}
        }
        // A lone stroke is an end only if the other colour has an end too.
        let mut are_strokes = [false; 2];
        if (!starts.is_empty() || green_stroke.is_some()) && (!goals.is_empty() || red_stroke.is_some()) {
            are_strokes = [starts.is_empty(), goals.is_empty()];
            starts.extend(green_stroke.filter(|_| are_strokes[0]));
            goals.extend(red_stroke.filter(|_| are_strokes[1]));
        }
        let mut remarks = ["green is the start", "red is the goal"];
        if let ([], [red]) = (&starts[..], &goals[..])
            && let Some(blue) = like(red, of_hue(Hue::Blue, tones, meanings, job)?)
        {
            starts = std::mem::replace(&mut goals, vec![blue]);
            remarks = ["red is the start", "blue is the goal"];
        }
        Ok(Patches { starts, goals, remarks, are_strokes, were_used: false.into() })
    }

    pub fn lack_one_end(&self) -> bool {
        self.starts.is_empty() != self.goals.is_empty()
    }

    pub fn bounds(&self) -> impl Iterator<Item = &Bounds> {
        self.starts.iter().chain(&self.goals).map(|patch| &patch.bounds)
    }

    /// Whether the last call of [`Patches::marks`] gave an end, or a sign of each kind.
    pub fn were_used(&self) -> bool {
        self.were_used.get()
    }

    /// `spot_at` says where a row and a column of pixels is. Patches that are tiny beside a corridor are noise.
    pub fn marks(&self, corridor: f64, spot_at: impl Fn([usize; 2]) -> Option<Spot>, job: &mut Job) -> Marks {
        /// A stroke of more corridors than this is a solution.
        const LONGEST_BAR: f64 = 3.0;
        let mut marks = Marks::default();
        for (is_goal, patches, ends) in
            [(false, &self.starts, &mut marks.starts), (true, &self.goals, &mut marks.goals)]
        {
            let is_solution =
                |patch: &Blob| self.are_strokes[usize::from(is_goal)] && patch.size() as f64 > LONGEST_BAR * corridor;
            for patch in patches.iter().filter(|patch| 5.0 * patch.size() as f64 >= corridor && !is_solution(patch)) {
                match spot_at(patch.bounds.middle()) {
                    Some(Spot::Inside(cell)) => ends.push(cell),
                    Some(Spot::Outside { cell, pitch }) => {
                        marks.signs.push(Sign { is_goal, cell, reach: (2.0 * corridor + patch.size() as f64) / pitch })
                    }
                    None => {}
                }
            }
            job.remarks.extend((!ends.is_empty()).then(|| self.remarks[usize::from(is_goal)].into()));
        }
        job.remarks.extend((!marks.signs.is_empty()).then(|| "colour outside the walls counts only at a gate".into()));
        let has_sign = |is_goal: bool| marks.signs.iter().any(|sign| sign.is_goal == is_goal);
        self.were_used.set(marks.cells().next().is_some() || has_sign(false) && has_sign(true));
        marks
    }
}

/// The one patch of a colour, or else its one stroke, if that is about as large as another patch.
fn like(other: &Blob, (patches, stroke): (Vec<Blob>, Option<Blob>)) -> Option<Blob> {
    let are_alike = |a: usize, b: usize| a.max(b) < 4 * a.min(b);
    let only = match &patches[..] {
        [] => stroke.filter(|stroke| are_alike(stroke.size(), other.size())),
        [patch] => Some(patch.clone()),
        _ => None,
    };
    only.filter(|only| are_alike(only.area, other.area))
}

/// The patches of a colour; and its one straight stroke, if it has nothing else.
fn of_hue(
    hue: Hue,
    tones: &Plane<Tone>,
    meanings: &Meanings,
    job: &mut Job,
) -> Result<(Vec<Blob>, Option<Blob>), Diagnostic> {
    if !meanings.has_marks(hue) {
        return Ok((Vec::new(), None));
    }
    let mut blobs = Blobs::of(tones, |tone| meanings.is_mark(tone, hue), job)?.all;
    job.tick(blobs.iter().map(|blob| blob.bounds.area() / 4).sum())?;
    let coloured: usize = blobs.iter().map(|blob| blob.area).sum();
    let stroke =
        blobs.iter().find(|blob| 10 * blob.area >= 9 * coloured && 4 * blob.area > blob.bounds.area()).cloned();
    blobs.retain(|blob| {
        let is_long = blob.size() * blob.size() > 3 * blob.bounds.area();
        let is_thin = 10 * blob.area < 3 * blob.bounds.area();
        let winds_round_walls = || 7 * blob.bounds.count(tones, |tone| meanings.is_ink(tone)) > blob.bounds.area();
        !(is_long || is_thin || winds_round_walls())
    });
    // Those much smaller than the largest are crumbs of it, or of a line.
    let largest = blobs.iter().map(|blob| blob.area).max().unwrap_or(0);
    blobs.retain(|blob| 4 * blob.area >= largest);
    Ok((if blobs.len() > MOST_PATCHES { Vec::new() } else { blobs }, stroke))
}

/// The one place where a line of this colour is much thicker than anywhere else.
fn knot(hue: Hue, tones: &Plane<Tone>, meanings: &Meanings, job: &mut Job) -> Result<Option<Blob>, Diagnostic> {
    /// A thinner one may be a bend in the line.
    const LEAST_RADIUS: u32 = 3;
    if !meanings.has_marks(hue) {
        return Ok(None);
    }
    let depths = distance::squared(tones, |tone| !meanings.is_mark(tone, hue), job)?;
    let deepest = depths.items.iter().copied().max().unwrap_or(0);
    // These are squares: more than half as deep.
    let core = Bounds::of(&depths, |depth| 4 * u64::from(depth) > u64::from(deepest));
    let core = core.map(|bounds| Blob { area: bounds.area(), bounds });
    Ok(core.filter(|core| deepest >= LEAST_RADIUS.pow(2) && core.size() as f64 <= 2.5 * f64::from(deepest).sqrt()))
}
