//! The ink of an image or of some letters, to cut a shape to; and the font that is built in.

use resvg::tiny_skia::{FillRule, LineJoin, Mask, PathBuilder, Stroke, Transform};
use skrifa::instance::{LocationRef, Size};
use skrifa::outline::pen::PathElement;
use skrifa::{FontRef, GlyphId, MetadataProvider};

use super::raster;
use crate::base::budget::Budget;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::limits;
use crate::model::maze::cells::Extent;
use crate::model::maze::plane::Plane;

/// Ink is whatever lies nearer to the strongest colour in the image than to the palest.
pub fn of_image(file: &[u8], budget: &Budget) -> Result<Plane<bool>, Diagnostic> {
    const LEAST_CONTRAST: u8 = 48;
    let paleness = raster::pixels(file, budget, |[red, green, blue]| red.min(green).min(blue))?;
    let (low, high) = paleness.items.iter().fold((u8::MAX, 0), |(low, high), &pale| (low.min(pale), high.max(pale)));
    let threshold = if high.saturating_sub(low) < LEAST_CONTRAST { u8::MAX / 2 } else { low.midpoint(high) };
    Ok(paleness.map(|pale| pale <= threshold))
}

fn font() -> FontRef<'static> {
    FontRef::new(dejavu::sans::regular()).expect("the built-in font is whole")
}

fn glyph(font: &FontRef, letter: char) -> Result<GlyphId, Diagnostic> {
    font.charmap().map(if letter.is_whitespace() { ' ' } else { letter }).ok_or_else(|| {
        let message = format!("the built-in font has no letter `{letter}` (U+{:04X})", u32::from(letter));
        Diagnostic::new(Code::BadValue, message).with_help(
            "it has Latin, Greek, Cyrillic, Hebrew, Arabic and many signs; \
             a drawing saved as `.svg` uses the reader's fonts",
        )
    })
}

/// Refuses a text that the built-in font cannot show.
pub fn check_letters(text: &str) -> Result<(), Diagnostic> {
    let font = font();
    text.chars().try_for_each(|letter| glyph(&font, letter).map(drop))
}

/// Heavy letters, so that there is room for a maze in each stroke. Each line is centred.
pub fn of_text(text: &str) -> Result<Plane<bool>, Diagnostic> {
    const EM: f32 = 400.0;
    const WEIGHT: f32 = 0.13 * EM;
    if text.chars().count() > limits::CUT_LETTERS {
        return Err(Diagnostic::limit("this text is too long to cut", limits::CUT_LETTERS, "letters"));
    }
    let (font, size, mut path) = (font(), Size::new(EM), PathBuilder::new());
    let advance = |id| font.glyph_metrics(size, LocationRef::default()).advance_width(id).unwrap_or(0.0) + 0.9 * WEIGHT;
    for (line, number) in text.lines().zip(0u16..) {
        let glyphs = line.chars().map(|letter| glyph(&font, letter)).collect::<Result<Vec<GlyphId>, _>>()?;
        let (mut left, base) = (-glyphs.iter().copied().map(advance).sum::<f32>() / 2.0, 1.1 * EM * f32::from(number));
        for id in glyphs {
            let mut elements = Vec::new();
            // A glyph with no outline is a blank.
            let _ = font.outline_glyphs().get(id).map(|outline| outline.draw(size, &mut elements));
            for element in elements {
                match element {
                    PathElement::MoveTo { x, y } => path.move_to(left + x, base - y),
                    PathElement::LineTo { x, y } => path.line_to(left + x, base - y),
                    PathElement::QuadTo { cx0, cy0, x, y } => path.quad_to(left + cx0, base - cy0, left + x, base - y),
                    PathElement::CurveTo { .. } => unreachable!("a TrueType font has no cubic curves"),
                    PathElement::Close => path.close(),
                }
            }
            left += advance(id);
        }
    }
    let stroke = Stroke { width: WEIGHT, line_join: LineJoin::Miter, miter_limit: 2.0, ..Stroke::default() };
    let drawn = path.finish().and_then(|letters| {
        let edge = letters.stroke(&stroke, 1.0)?;
        let bounds = edge.bounds().round_out()?;
        let mut mask = Mask::new(bounds.width(), bounds.height())?;
        let shift = Transform::from_translate(-bounds.x() as f32, -bounds.y() as f32);
        [letters, edge].iter().for_each(|path| mask.fill_path(path, FillRule::Winding, false, shift));
        Some(Plane::new(
            Extent { rows: mask.height(), columns: mask.width() },
            mask.data().iter().map(|&cover| cover > 0).collect(),
        ))
    });
    Ok(drawn.unwrap_or_else(|| Plane::new(Extent { rows: 1, columns: 1 }, vec![false])))
}
