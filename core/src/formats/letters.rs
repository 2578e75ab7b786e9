//! The letters of a text as ink, to cut a shape to.
//!
//! They are bold, so that there is room for a maze in each stroke. At a few cells to a letter, rounding would close
//! their eyes and make their stems uneven, so they are fitted to whole cells by the font's own hints.

use resvg::tiny_skia::{FillRule, Mask, Transform};
use skrifa::MetadataProvider;
use skrifa::instance::{LocationRef, Size};
use skrifa::outline::{DrawSettings, HintingInstance, Target};

use super::fonts::{self, Face, Typeface};
use crate::base::diagnostic::Diagnostic;
use crate::base::limits;
use crate::base::point::Point;
use crate::engine::making::cut::{Fit, Stamp};
use crate::model::maze::cells::Extent;
use crate::model::maze::plane::Plane;
use crate::model::maze::shape::{Shape, Tiling};
use crate::model::maze::style::Font;

/// In cells to an em. In smaller letters, a stem is one cell wide and has no room for a maze.
const SMALLEST: u32 = 11;
/// Other cells than squares cannot follow the hints. Below this size their letters run together.
const SMALLEST_UNHINTED: f64 = 9.0;
/// Larger letters need no hints, and can be scaled.
const LARGEST: u32 = 160;

pub struct Letters {
    /// For each line, its glyphs. A blank has no outline.
    lines: Vec<Vec<(Face, u32)>>,
}

/// Squares of ink, by column and row.
type Spots = Vec<[i32; 2]>;

impl Letters {
    pub fn new(text: &str, font: Option<&Font>) -> Result<Letters, Diagnostic> {
        if text.chars().count() > limits::CUT_LETTERS {
            return Err(Diagnostic::limit("this text is too long to cut", limits::CUT_LETTERS, "letters"));
        }
        let typeface = Typeface::new(font, true);
        let mut lines = Vec::new();
        for line in crate::base::source::composed(text).trim().lines() {
            let line = Vec::from_iter(line.split_whitespace()).join(" ");
            if let Some(letter) = typeface.first_missing(&line) {
                return Err(fonts::lacking(letter, font.is_some()));
            }
            // It has no width, and keeps an `f` from running into the next letter.
            let line = line.replace('f', "f\u{200c}");
            let mut glyphs = Vec::new();
            for run in typeface.set(&line) {
                let seen = run.glyphs.iter().filter(|glyph| glyph.advance > 0.0);
                glyphs.extend(seen.map(|glyph| (run.face.clone(), glyph.id)));
            }
            lines.push(glyphs);
        }
        Ok(Letters { lines })
    }

    /// With so many squares to an em, and no margin. Each line is centred.
    fn ink(&self, em: u32) -> Plane<bool> {
        let gap = (em as i32 / 7).max(2);
        let mut all = Spots::new();
        let mut top = 0;
        for line in &self.lines {
            let mut spots = Spots::new();
            let mut left = 0;
            for (face, glyph) in line {
                let own = glyph_spots(face, *glyph, em).unwrap_or_default();
                let [first, last] = span(&own, 0).unwrap_or([0, gap - 1]);
                spots.extend(own.iter().map(|&[x, y]| [left + x - first, y]));
                left += last + 1 - first + gap;
            }
            let [first, last] = span(&spots, 1).unwrap_or([0, gap]);
            all.extend(spots.iter().map(|&[x, y]| [x - left / 2, top + y - first]));
            top += last + 1 - first + gap;
        }
        let [left, right] = span(&all, 0).unwrap_or_default();
        let [top, bottom] = span(&all, 1).unwrap_or_default();
        let extent = Extent { rows: (bottom - top + 1) as u32, columns: (right - left + 1) as u32 };
        let mut ink = Plane::new(extent, vec![false; extent.area()]);
        for [x, y] in all {
            ink.row_mut((y - top) as usize)[(x - left) as usize] = true;
        }
        ink
    }

    /// As large as the shape has room for. The error says what shape would do.
    pub fn stamp(&self, shape: Shape) -> Result<Stamp, Diagnostic> {
        let floor = shape.floor();
        let fits = |ink: Extent| ink.rows <= floor.extent.rows && ink.columns <= floor.extent.columns;
        let hinted = self.largest_em(fits).filter(|_| floor.tiling == Tiling::Squares);
        if let Some(em) = hinted.filter(|&em| em < LARGEST) {
            return Ok(Stamp { ink: self.ink(em), is_to_size: true, has_letters: true });
        }
        let ink = self.ink(LARGEST);
        let cells_to_an_em = f64::from(LARGEST) / Fit::of(floor, &ink).scale;
        if hinted.is_some() || floor.tiling != Tiling::Squares && cells_to_an_em >= SMALLEST_UNHINTED {
            return Ok(Stamp { ink, is_to_size: false, has_letters: true });
        }
        let [least, better] = [SMALLEST, 3 * SMALLEST / 2].map(|em| self.shape_for(shape, em).map(Shape::written));
        Err(Diagnostic::bad_value(
            format!("`{}` has too few cells for these letters to be read", shape.written()),
            format!("they need `{}`, and `{}` has room for a better maze", least?, better?),
        ))
    }

    /// A shape like another, in which each line is so many cells high. With no height, the letters are as large as
    /// leaves corridors of 3 mm along a page of A4, but no larger than makes a maze for a few minutes.
    pub fn usual_shape(&self, like: Shape, height: Option<usize>) -> Result<Shape, Diagnostic> {
        const PAGE: Extent = Extent { rows: 50, columns: 76 };
        const LARGEST_USUAL: u32 = 28;
        let Some(height) = height else {
            let em = self.largest_em(|ink| ink.rows <= PAGE.rows && ink.columns <= PAGE.columns);
            return self.shape_for(like, em.unwrap_or(SMALLEST).min(LARGEST_USUAL));
        };
        let Extent { rows, columns } = self.ink(LARGEST).extent;
        let height = (height * self.lines.len().max(1)) as f64;
        // Hints can make small letters wider, and a cut shape takes no room for cells that it lacks.
        like.holding(Point::new(1.3 * height * f64::from(columns) / f64::from(rows), height))
    }

    /// A shape like another, with room for so many cells to an em.
    fn shape_for(&self, like: Shape, em: u32) -> Result<Shape, Diagnostic> {
        let Extent { rows, columns } = self.ink(em).extent;
        like.holding(Point::new(columns.into(), rows.into()))
    }

    /// The largest em, up to [`LARGEST`], at which the letters are small enough.
    fn largest_em(&self, fits: impl Fn(Extent) -> bool) -> Option<u32> {
        let ems = Vec::from_iter(SMALLEST..=LARGEST);
        ems[..ems.partition_point(|&em| fits(self.ink(em).extent))].last().copied()
    }
}

/// The least and the greatest column, or row.
fn span(spots: &Spots, axis: usize) -> Option<[i32; 2]> {
    let all = || spots.iter().map(|spot| spot[axis]);
    Some([all().min()?, all().max()?])
}

/// Rows count down from the baseline.
fn glyph_spots(face: &Face, glyph: u32, em: u32) -> Option<Spots> {
    let size = Size::new(em as f32);
    let hints = HintingInstance::new(&face.font().outline_glyphs(), size, LocationRef::default(), Target::Mono).ok();
    let unhinted = DrawSettings::unhinted(size, LocationRef::default());
    let outline = face.outline(glyph, hints.as_ref().map_or(unhinted, |hints| DrawSettings::hinted(hints, false)))?;
    let bounds = outline.bounds().round_out().filter(|bounds| bounds.width().max(bounds.height()) <= 8 * em)?;
    let mut mask = Mask::new(bounds.width(), bounds.height())?;
    let upright = Transform::from_row(1.0, 0.0, 0.0, -1.0, -bounds.left() as f32, bounds.bottom() as f32);
    mask.fill_path(&outline, FillRule::Winding, true, upright);
    let width = bounds.width() as i32;
    let inked = mask.data().iter().zip(0..).filter(|&(&cover, _)| cover >= 100);
    Some(inked.map(|(_, index)| [index % width, index / width - bounds.bottom()]).collect())
}
