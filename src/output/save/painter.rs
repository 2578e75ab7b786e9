//! A scene as pixels. Its letters come from a font that is built in or given, so it looks the same on every machine.

use resvg::tiny_skia::{
    self, FillRule, FilterQuality, IntSize, LineCap, LineJoin, PathBuilder, Pixmap, PixmapPaint, Stroke, StrokeDash,
    Transform,
};

use super::png::failed;
use crate::base::budget::Budget;
use crate::base::diagnostic::Diagnostic;
use crate::base::point::Point;
use crate::formats::raster::{self, illustration};
use crate::model::maze::cells::Cell;
use crate::model::maze::marks::Illustration;
use crate::output::drawing::Drawing;
use crate::output::scene::{Cap, Image, Paint, Path, Pen, Placement, Segment, Surface, Text};

pub(super) struct Painter<'a> {
    pub pixmap: Pixmap,
    /// The first letter that no font had.
    pub missing: Option<char>,
    transform: Transform,
    /// Those of the scenes that the present one is placed in.
    outer: Vec<Transform>,
    /// The last picture and its pixels, since one often comes many times.
    recent: Option<(Illustration, Pixmap)>,
    budget: &'a Budget,
}

impl<'a> Painter<'a> {
    /// The pixmap begins at this column and row of the whole image.
    pub fn new(pixmap: Pixmap, drawing: &Drawing, [left, top]: [usize; 2], budget: &'a Budget) -> Painter<'a> {
        let origin = drawing.bounds[0] * -drawing.scale - Point::new(left as f64, top as f64);
        let transform = transform(Placement { origin, across: Point::new(drawing.scale, 0.0) });
        Painter { pixmap, missing: None, transform, outer: Vec::new(), recent: None, budget }
    }

    /// It lies square and under all else, so its pixels are simply copied.
    fn scan(&mut self, file: &[u8], [corner, _]: [Point; 2]) -> Result<(), Diagnostic> {
        let scan = raster::pixels(file, self.budget, |[red, green, blue]| [red, green, blue, u8::MAX])?;
        let Transform { sx: scale, tx, ty, .. } = self.transform.pre_translate(corner.x as f32, corner.y as f32);
        let under = |pixel: u32, first: f32| ((pixel as f32 + 0.5 - first) / scale).floor() as i64 as u32;
        let columns = Vec::from_iter((0..self.pixmap.width()).map(|column| under(column, tx)));
        for (line, row) in self.pixmap.data_mut().as_chunks_mut().0.chunks_mut(columns.len()).zip(0..) {
            let row = under(row, ty);
            for (pixel, &column) in line.iter_mut().zip(&columns) {
                *pixel = scan.get(Cell { row, column }).unwrap_or(*pixel);
            }
        }
        Ok(())
    }

    fn illustration(&mut self, own: &Illustration, corners: [Point; 2]) -> Result<(), Diagnostic> {
        let pixmap = match self.recent.take() {
            Some((recent, pixmap)) if recent == *own => pixmap,
            _ => {
                let mut pixels = illustration::pixels(own, self.budget)?;
                for pixel in pixels.pixels_mut() {
                    let [red, green, blue, alpha] = pixel.0;
                    let faded = tiny_skia::ColorU8::from_rgba(red, green, blue, alpha).premultiply();
                    pixel.0 = [faded.red(), faded.green(), faded.blue(), alpha];
                }
                // Sampling a large picture at a few points would lose its thin lines.
                let size = (corners[1] - corners[0]) * f64::from(self.transform.get_scale().0);
                let [width, height] = [size.x, size.y].map(|side| side.ceil() as u32);
                if width < pixels.width() {
                    pixels = image::imageops::thumbnail(&pixels, width, height);
                }
                let (width, height) = pixels.dimensions();
                pixmap_of(pixels.into_raw(), width, height)?
            }
        };
        self.stretch(&pixmap, corners);
        self.recent = Some((own.clone(), pixmap));
        Ok(())
    }

    fn stretch(&mut self, image: &Pixmap, [low, high]: [Point; 2]) {
        let wider = (high.x - low.x) / f64::from(image.width());
        let higher = (high.y - low.y) / f64::from(image.height());
        let placed = self.transform.pre_translate(low.x as f32, low.y as f32).pre_scale(wider as f32, higher as f32);
        let paint = PixmapPaint { quality: FilterQuality::Bilinear, ..PixmapPaint::default() };
        self.pixmap.draw_pixmap(0, 0, image.as_ref(), &paint, placed, None);
    }
}

fn pixmap_of(samples: Vec<u8>, width: u32, height: u32) -> Result<Pixmap, Diagnostic> {
    let size = IntSize::from_wh(width, height);
    size.and_then(|size| Pixmap::from_vec(samples, size)).ok_or_else(|| failed("a picture in it is too wide"))
}

fn transform(placement: Placement) -> Transform {
    let [a, b, c, d, x, y] = placement.matrix().map(|number| number as f32);
    Transform::from_row(a, b, c, d, x, y)
}

fn paint(Paint { colour: [red, green, blue], opacity }: Paint) -> tiny_skia::Paint<'static> {
    let mut paint = tiny_skia::Paint::default();
    paint.set_color_rgba8(red, green, blue, (255.0 * opacity) as u8);
    paint
}

/// In parts of about so many segments, each of which ends where the pen is lifted.
fn outlines(path: &Path, segments: usize) -> impl Iterator<Item = tiny_skia::Path> {
    let mut rest = path.segments().peekable();
    let parts = std::iter::from_fn(move || {
        rest.peek()?;
        let mut builder = PathBuilder::new();
        while let Some(segment) = rest.next_if(|next| builder.len() < segments || !matches!(next, Segment::Move(_))) {
            match segment {
                Segment::Move(to) => builder.move_to(to.x as f32, to.y as f32),
                Segment::Line(_, to) => builder.line_to(to.x as f32, to.y as f32),
                Segment::Curve(curve) => {
                    let [_, near, far, to] = curve.0.map(|point| [point.x as f32, point.y as f32]);
                    builder.cubic_to(near[0], near[1], far[0], far[1], to[0], to[1]);
                }
                Segment::Close => builder.close(),
            }
        }
        Some(builder.finish())
    });
    parts.flatten()
}

impl Surface for Painter<'_> {
    fn fill(&mut self, path: &Path, own: Paint) {
        for outline in outlines(path, usize::MAX) {
            self.pixmap.fill_path(&outline, &paint(own), FillRule::Winding, self.transform, None);
        }
    }

    fn stroke(&mut self, path: &Path, own: Paint, pen: Pen) {
        let (line_cap, line_join) = match pen.cap {
            Cap::Round => (LineCap::Round, LineJoin::Round),
            Cap::Square => (LineCap::Square, LineJoin::Miter),
            Cap::Flush => (LineCap::Butt, LineJoin::Round),
        };
        let dash = StrokeDash::new(pen.dashes.iter().map(|dash| (dash * pen.width) as f32).collect(), 0.0);
        let stroke = Stroke { width: pen.width as f32, line_cap, line_join, dash, ..Stroke::default() };
        let paint = tiny_skia::Paint { anti_alias: !pen.is_crisp, ..paint(own) };
        // The work on a path grows faster than its length, since all its edges are sorted.
        for outline in outlines(path, 64) {
            self.pixmap.stroke_path(&outline, &paint, &stroke, self.transform, None);
        }
    }

    fn text(&mut self, text: &Text, own: Paint) -> Result<(), Diagnostic> {
        let typeface = text.lettering.typeface();
        self.missing = self.missing.or_else(|| typeface.first_missing(&text.words));
        let runs = typeface.set(&text.words);
        let size = text.lettering.size as f32;
        let in_ems = self.transform.pre_translate(text.at.x as f32, text.baseline() as f32).pre_scale(size, -size);
        let mut left = -text.align.share() as f32 * runs.iter().map(|run| run.width()).sum::<f32>();
        for run in &runs {
            for glyph in &run.glyphs {
                if let Some(outline) = run.face.unit_outline(glyph.id) {
                    let placed = in_ems.pre_translate(left + glyph.shift, glyph.rise);
                    self.pixmap.fill_path(&outline, &paint(own), FillRule::Winding, placed, None);
                }
                left += glyph.advance;
            }
        }
        self.budget.poll().map_err(|halt| halt.into_diagnostic())
    }

    fn image(&mut self, image: &Image, corners: [Point; 2]) -> Result<(), Diagnostic> {
        match image {
            Image::Scan(file) => self.scan(file, corners),
            Image::Illustration(own) => self.illustration(own, corners),
        }
    }

    fn enter(&mut self, placement: Placement) {
        self.outer.push(self.transform);
        self.transform = self.transform.pre_concat(transform(placement));
    }

    fn leave(&mut self) {
        self.transform = self.outer.pop().unwrap_or(self.transform);
    }
}
