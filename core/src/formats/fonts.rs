//! Text as glyphs, in the font that is built in or in one of the user's.

use std::ops::Range;
use std::sync::{Arc, LazyLock};

use harfrust::{Buffer, Direction, ShapeOptions, ShaperFont};
use resvg::tiny_skia::{Path, PathBuilder};
use skrifa::instance::{LocationRef, Size};
use skrifa::outline::{DrawSettings, OutlinePen};
use skrifa::string::StringId;
use skrifa::{FontRef, GlyphId, MetadataProvider};

use crate::base::diagnostic::{Code, Diagnostic};
use crate::model::maze::style::Font;

pub type FontFile = Arc<dyn AsRef<[u8]> + Send + Sync>;

/// One font's file.
#[derive(Clone)]
pub struct Face(pub FontFile);

/// The faces that a text is set in. Each letter comes from the first that has it.
pub struct Typeface(Vec<Face>);

/// Glyphs of one face, from left to right.
pub struct Run {
    pub face: Face,
    pub glyphs: Vec<Glyph>,
}

/// Its lengths are in ems, and `rise` goes up.
pub struct Glyph {
    pub id: u32,
    pub advance: f32,
    pub shift: f32,
    pub rise: f32,
    /// The bytes of the text that it stands for.
    pub letters: Range<usize>,
}

pub fn read(name: &str, file: Vec<u8>) -> Result<Font, Diagnostic> {
    let is_sound = |font: &FontRef| {
        font.outline_glyphs().format().is_some()
            && font.charmap().has_map()
            && font.metrics(Size::unscaled(), LocationRef::default()).units_per_em > 0
    };
    let font = FontRef::from_index(&file, 0).ok().filter(is_sound).ok_or_else(|| {
        Diagnostic::new(Code::UnreadableFile, format!("`{name}` is not a font that can be read"))
            .with_help("a font is a `.ttf`, `.otf` or `.ttc` file with outlines")
    })?;
    let family = font.localized_strings(StringId::FAMILY_NAME).english_or_first().map(|name| name.to_string());
    Ok(Font { family: family.unwrap_or_default().into(), file: file.into() })
}

/// The error for a letter that no face has.
pub fn lacking(letter: char, has_own_font: bool) -> Diagnostic {
    let font = if has_own_font { "this font" } else { "the built-in font" };
    Diagnostic::new(Code::BadValue, format!("{font} has no letter `{letter}` (U+{:04X})", u32::from(letter))).with_help(
        "name a font that has it, as in `font: \"NotoSansJP.ttf\"`; the built-in one has Latin, Greek, Cyrillic, \
         Hebrew, Arabic and many signs",
    )
}

impl Face {
    pub fn font(&self) -> FontRef<'_> {
        FontRef::from_index((*self.0).as_ref(), 0).expect("a font is tried when it is read")
    }

    /// The same for all copies of it.
    pub fn identity(&self) -> usize {
        (*self.0).as_ref().as_ptr().addr()
    }

    /// With y going up. `None` for a blank.
    pub fn outline(&self, glyph: u32, settings: DrawSettings) -> Option<Path> {
        let mut pen = Pen(PathBuilder::new());
        self.font().outline_glyphs().get(GlyphId::new(glyph))?.draw(settings, &mut pen).ok()?;
        pen.0.finish()
    }

    /// As [`Face::outline`], with an em of 1.
    pub fn unit_outline(&self, glyph: u32) -> Option<Path> {
        let outline = self.outline(glyph, DrawSettings::unhinted(Size::unscaled(), LocationRef::default()))?;
        outline.transform(resvg::tiny_skia::Transform::from_scale(self.unit(), self.unit()))
    }

    /// The length of the font's own unit, in ems.
    fn unit(&self) -> f32 {
        f32::from(self.font().metrics(Size::unscaled(), LocationRef::default()).units_per_em).recip()
    }

    fn shape(&self, text: &str, part: Range<usize>, direction: Direction) -> Vec<Glyph> {
        let mut buffer = Buffer::new();
        buffer.push_str(&text[part.clone()]);
        buffer.set_direction(direction);
        buffer.guess_segment_properties();
        let font = harfrust::Font::new(self.0.clone(), 0);
        if font.is_none_or(|font| harfrust::shape(&ShaperFont::new(&font), &mut buffer, ShapeOptions::new()).is_err()) {
            return Vec::new();
        }
        let mut starts = Vec::from_iter(buffer.glyph_infos().iter().map(|info| part.start + info.cluster as usize));
        starts.sort_unstable();
        let unit = self.unit();
        let glyph = |(info, position): (&harfrust::GlyphInfo, &harfrust::GlyphPosition)| {
            let start = part.start + info.cluster as usize;
            let end = starts.get(starts.partition_point(|&other| other <= start)).copied().unwrap_or(part.end);
            let [advance, shift, rise] =
                [position.x_advance, position.x_offset, position.y_offset].map(|length| length as f32 * unit);
            Glyph { id: info.glyph_id, advance, shift, rise, letters: start..end }
        };
        buffer.glyph_infos().iter().zip(buffer.glyph_positions()).map(glyph).collect()
    }
}

impl Typeface {
    pub fn new(own: Option<&Font>, is_bold: bool) -> Typeface {
        static REGULAR: LazyLock<Face> = LazyLock::new(|| Face(Arc::new(dejavu::sans::regular())));
        static BOLD: LazyLock<Face> = LazyLock::new(|| Face(Arc::new(dejavu::sans::bold())));
        let own = own.map(|font| Face(font.file.clone()));
        Typeface(own.into_iter().chain(is_bold.then(|| BOLD.clone())).chain([REGULAR.clone()]).collect())
    }

    /// For each letter: its first byte, and the number of its face and its width in ems if any face has it.
    fn found<'t>(&'t self, text: &'t str) -> impl Iterator<Item = (usize, Option<(usize, f32)>)> {
        let tables = |face: &'t Face| {
            (face.font().charmap(), face.font().glyph_metrics(Size::new(1000.0), LocationRef::default()))
        };
        let tables = Vec::from_iter(self.0.iter().map(tables));
        text.char_indices().map(move |(offset, letter)| {
            let in_face =
                |(number, (glyphs, metrics)): (usize, &(skrifa::charmap::Charmap, skrifa::metrics::GlyphMetrics))| {
                    Some((number, metrics.advance_width(glyphs.map(letter)?)? / 1000.0))
                };
            (offset, tables.iter().enumerate().find_map(in_face))
        })
    }

    /// In ems, leaving out how letters join and draw together.
    pub fn width(&self, text: &str) -> f64 {
        self.found(text).map(|(_, found)| found.map_or(1.0, |(_, width)| f64::from(width))).sum()
    }

    pub fn first_missing(&self, text: &str) -> Option<char> {
        text[self.found(text).find(|(_, found)| found.is_none())?.0..].chars().next()
    }

    /// One line, from left to right.
    pub fn set(&self, text: &str) -> Vec<Run> {
        let order = unicode_bidi::ParagraphBidiInfo::new(text, None);
        let (levels, parts) = if text.is_empty() { Default::default() } else { order.visual_runs(0..text.len()) };
        let mut runs = Vec::new();
        for part in parts {
            let face_of = |(offset, found): (usize, Option<(usize, f32)>)| {
                (part.start + offset, found.map_or(0, |found| found.0))
            };
            let mut starts = Vec::from_iter(self.found(&text[part.clone()]).map(face_of));
            starts.dedup_by_key(|&mut (_, face)| face);
            let is_backward = levels[part.start].is_rtl();
            let direction = if is_backward { Direction::RightToLeft } else { Direction::LeftToRight };
            let first = runs.len();
            for (index, &(start, face)) in starts.iter().enumerate() {
                let end = starts.get(index + 1).map_or(part.end, |next| next.0);
                let run = Run { face: self.0[face].clone(), glyphs: self.0[face].shape(text, start..end, direction) };
                runs.insert(if is_backward { first } else { runs.len() }, run);
            }
        }
        runs
    }
}

impl Run {
    /// In ems.
    pub fn width(&self) -> f32 {
        self.glyphs.iter().map(|glyph| glyph.advance).sum()
    }
}

struct Pen(PathBuilder);

impl OutlinePen for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }

    fn quad_to(&mut self, near_x: f32, near_y: f32, x: f32, y: f32) {
        self.0.quad_to(near_x, near_y, x, y);
    }

    fn curve_to(&mut self, near_x: f32, near_y: f32, far_x: f32, far_y: f32, x: f32, y: f32) {
        self.0.cubic_to(near_x, near_y, far_x, far_y, x, y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}
