//! PDF: the lines and letters of each page, as vectors and text.

use krilla::Document;
use krilla::color::{luma, rgb};
use krilla::geom::{PathBuilder, Rect, Size, Transform};
use krilla::metadata::Metadata;
use krilla::num::NormalizedF32;
use krilla::page::PageSettings;
use krilla::paint::{Fill, LineCap, LineJoin, Stroke, StrokeDash};
use krilla::text::{Font, GlyphId, KrillaGlyph};
use rustc_hash::FxHashMap;

use super::{Encoded, Failure, cannot_save};
use crate::base::budget::Budget;
use crate::base::diagnostic::Diagnostic;
use crate::base::point::Point;
use crate::formats::fonts::{self, Face, Glyph};
use crate::formats::raster::illustration;
use crate::model::maze::marks::Illustration;
use crate::output::pages;
use crate::output::scene::{Cap, Image, Paint, Path, Pen, Placement, Scene, Segment, Surface, Text};
use crate::runtime::value::Value;
use crate::runtime::value::booklet::Paper;

fn failed(why: impl std::fmt::Debug) -> Diagnostic {
    cannot_save(format!("the PDF could not be made: {why:?}"), "save it as `.svg`")
}

/// What many pages use, and the file holds once.
#[derive(Default)]
struct Resources {
    fonts: FxHashMap<usize, Font>,
    pictures: FxHashMap<Illustration, krilla::image::Image>,
}

struct Page<'a> {
    surface: krilla::surface::Surface<'a>,
    resources: &'a mut Resources,
    is_black: bool,
    budget: &'a Budget,
}

pub(super) fn encode(value: &Value, budget: &Budget) -> Result<Option<Encoded>, Failure> {
    let mut document = Document::new();
    let mut resources = Resources::default();
    let mut add = |scene: &Scene, paper: Paper| {
        let mut page = document.start_page_with(settings(paper).ok_or_else(|| failed("an empty page"))?);
        let is_black = scene.palette.is_black;
        let mut page = Page { surface: page.surface(), resources: &mut resources, is_black, budget };
        page.enter(Placement::at(Point::both(paper.bleed)));
        let shown = scene.show(&mut page);
        page.leave();
        shown
    };
    let Some(printed) = pages::print(value, &mut add, budget)? else { return Ok(None) };
    document.set_metadata(printed.title.into_iter().fold(Metadata::new(), Metadata::title));
    Ok(Some(Encoded { bytes: document.finish().map_err(failed)?, warning: printed.warning }))
}

fn settings(Paper { size, bleed, .. }: Paper) -> Option<PageSettings> {
    let [width, height, bleed] = [size.x, size.y, bleed].map(|length| length as f32);
    let whole = Size::from_wh(width + 2.0 * bleed, height + 2.0 * bleed)?;
    let settings = PageSettings::new(whole).with_trim_box(Rect::from_xywh(bleed, bleed, width, height));
    Some(settings.with_bleed_box(Rect::from_xywh(0.0, 0.0, whole.width(), whole.height())))
}

impl Page<'_> {
    /// A printer makes a grey of three colours with all its inks.
    fn paint(&self, Paint { colour: [red, green, blue], .. }: Paint) -> krilla::paint::Paint {
        if self.is_black { luma::Color::new(red).into() } else { rgb::Color::new(red, green, blue).into() }
    }

    fn set_fill(&mut self, paint: Paint) {
        let opacity = NormalizedF32::new(paint.opacity).unwrap_or(NormalizedF32::ONE);
        self.surface.set_fill(Some(Fill { paint: self.paint(paint), opacity, ..Fill::default() }));
        self.surface.set_stroke(None);
    }

    fn draw(&mut self, path: &Path) {
        // A line of no length is a post or a dot, which not every reader of PDF would draw.
        const NUDGE: f32 = 0.05;
        let mut builder = PathBuilder::new();
        for segment in path.segments() {
            match segment {
                Segment::Move(to) => builder.move_to(to.x as f32, to.y as f32),
                Segment::Line(from, to) if from == to => builder.line_to(to.x as f32 + NUDGE, to.y as f32),
                Segment::Line(_, to) => builder.line_to(to.x as f32, to.y as f32),
                Segment::Curve(curve) => {
                    let [_, near, far, to] = curve.0.map(|point| [point.x as f32, point.y as f32]);
                    builder.cubic_to(near[0], near[1], far[0], far[1], to[0], to[1]);
                }
                Segment::Close => builder.close(),
            }
        }
        if let Some(path) = builder.finish() {
            self.surface.draw_path(&path);
        }
    }

    fn font(&mut self, face: &Face) -> Result<Font, Diagnostic> {
        if let Some(font) = self.resources.fonts.get(&face.identity()) {
            return Ok(font.clone());
        }
        let font = Font::new(face.0.clone().into(), 0).ok_or_else(|| failed("its font cannot be embedded"))?;
        self.resources.fonts.insert(face.identity(), font.clone());
        Ok(font)
    }

    fn picture(&mut self, own: &Illustration, is_smooth: bool) -> Result<krilla::image::Image, Diagnostic> {
        if let Some(picture) = self.resources.pictures.get(own) {
            return Ok(picture.clone());
        }
        let inked = if self.is_black { illustration::in_grey(own, self.budget)? } else { own.clone() };
        let picture = krilla::image::Image::from_png(inked.png.into(), is_smooth).map_err(failed)?;
        self.resources.pictures.insert(own.clone(), picture.clone());
        Ok(picture)
    }
}

impl Surface for Page<'_> {
    fn fill(&mut self, path: &Path, paint: Paint) {
        self.set_fill(paint);
        self.draw(path);
    }

    fn stroke(&mut self, path: &Path, paint: Paint, pen: Pen) {
        let (line_cap, line_join) = match pen.cap {
            Cap::Round => (LineCap::Round, LineJoin::Round),
            Cap::Square => (LineCap::Square, LineJoin::Miter),
            Cap::Flush => (LineCap::Butt, LineJoin::Round),
        };
        let array = Vec::from_iter(pen.dashes.iter().map(|dash| (dash * pen.width) as f32));
        let dash = (!array.is_empty()).then_some(StrokeDash { array, offset: 0.0 });
        let paint = self.paint(paint);
        self.surface.set_fill(None);
        self.surface.set_stroke(Some(Stroke {
            paint,
            width: pen.width as f32,
            line_cap,
            line_join,
            dash,
            ..Stroke::default()
        }));
        self.draw(path);
    }

    fn text(&mut self, text: &Text, paint: Paint) -> Result<(), Diagnostic> {
        let typeface = text.lettering.typeface();
        if let Some(letter) = typeface.first_missing(&text.words) {
            return Err(fonts::lacking(letter, text.lettering.font.is_some()));
        }
        let runs = typeface.set(&text.words);
        let size = text.lettering.size as f32;
        let width = size * runs.iter().map(|run| run.width()).sum::<f32>();
        let mut left = text.at.x as f32 - text.align.share() as f32 * width;
        let glyph = |Glyph { id, advance, shift, rise, letters }: &Glyph| {
            KrillaGlyph::new(GlyphId::new(*id), *advance, *shift, *rise, 0.0, letters.clone(), None)
        };
        self.set_fill(paint);
        for run in runs {
            let start = krilla::geom::Point::from_xy(left, text.baseline() as f32);
            let font = self.font(&run.face)?;
            let glyphs = Vec::from_iter(run.glyphs.iter().map(glyph));
            self.surface.draw_glyphs(start, &glyphs, font, &text.words, size, false);
            left += size * run.width();
        }
        Ok(())
    }

    fn image(&mut self, image: &Image, [low, high]: [Point; 2]) -> Result<(), Diagnostic> {
        let picture = match image {
            Image::Illustration(own) => self.picture(own, true)?,
            Image::Scan(file) => self.picture(&illustration::of_scan(file, self.budget)?, false)?,
        };
        if let Some(size) = Size::from_wh((high.x - low.x) as f32, (high.y - low.y) as f32) {
            self.enter(Placement::at(low));
            self.surface.draw_image(picture, size);
            self.leave();
        }
        Ok(())
    }

    fn enter(&mut self, placement: Placement) {
        let [a, b, c, d, x, y] = placement.matrix().map(|number| number as f32);
        self.surface.push_transform(&Transform::from_row(a, b, c, d, x, y));
    }

    fn leave(&mut self) {
        self.surface.pop();
    }
}
