//! SVG: each element of a scene as one of its own.

use std::fmt::{Arguments, Display, Formatter, Write};

use indexmap::IndexSet;
use quick_xml::escape::escape;

use crate::base::budget::Budget;
use crate::base::diagnostic::Diagnostic;
use crate::base::point::{Point, rounded};
use crate::model::maze::marks::Illustration;
use crate::output::drawing::Drawing;
use crate::output::scene::{Align, Cap, Image, Paint, Path, Pen, Placement, Role, Segment, Surface, Text};

const FONTS: &str = "DejaVu Sans, Verdana, sans-serif";

struct Writer<'a> {
    svg: String,
    /// Each is written once, however often it is marked.
    pictures: IndexSet<Illustration>,
    #[cfg_attr(not(feature = "images"), expect(dead_code))]
    budget: &'a Budget,
}

pub(crate) fn text(drawing: &Drawing, budget: &Budget) -> Result<String, Diagnostic> {
    let [width, height] = drawing.size();
    let mut writer = Writer { svg: String::new(), pictures: IndexSet::new(), budget };
    writer.line(format_args!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"{} {}\" \
         font-family=\"{FONTS}\" text-anchor=\"middle\" stroke-linecap=\"round\" stroke-linejoin=\"round\">",
        drawing.bounds[0],
        drawing.extent()
    ));
    let mut paper = Path::default();
    paper.rectangle(drawing.bounds);
    writer.fill(&paper, drawing.scene.palette.paint(Role::Paper));
    drawing.scene.show(&mut writer)?;
    Ok(writer.svg + "</svg>\n")
}

/// As the attribute `d` has it.
impl Display for Path {
    fn fmt(&self, f: &mut Formatter) -> std::fmt::Result {
        for segment in self.segments() {
            match segment {
                Segment::Move(to) => write!(f, "M{to}")?,
                Segment::Line(from, to) if from.y == to.y => {
                    write!(f, "h{}", rounded(rounded(to.x) - rounded(from.x)))?
                }
                Segment::Line(from, to) if from.x == to.x => {
                    write!(f, "v{}", rounded(rounded(to.y) - rounded(from.y)))?
                }
                Segment::Line(_, to) => write!(f, "L{to}")?,
                Segment::Curve(curve) => write!(f, "C{} {} {}", curve.0[1], curve.0[2], curve.0[3])?,
                Segment::Close => f.write_char('Z')?,
            }
        }
        Ok(())
    }
}

/// The attributes that give a `fill` or a `stroke` its paint.
fn painted(part: &str, Paint { colour: [red, green, blue], opacity }: Paint) -> String {
    let colour = format!(r##"{part}="#{red:02x}{green:02x}{blue:02x}""##);
    if opacity < 1.0 { format!(r#"{colour} {part}-opacity="{opacity}""#) } else { colour }
}

fn attributes(picture: &Illustration) -> String {
    format!(r#"width="{}" height="{}" href="{}""#, picture.width, picture.height, picture.address())
}

/// For a width or a size, which must not come to nothing.
fn fine(length: f64) -> f64 {
    (length * 100.0).round().max(1.0) / 100.0
}

impl Writer<'_> {
    fn line(&mut self, line: Arguments) {
        // Writing to a string cannot fail.
        let _ = writeln!(self.svg, "{line}");
    }
}

impl Surface for Writer<'_> {
    fn fill(&mut self, path: &Path, paint: Paint) {
        self.line(format_args!(r#"<path d="{path}" {}/>"#, painted("fill", paint)));
    }

    fn stroke(&mut self, path: &Path, paint: Paint, pen: Pen) {
        let mut more = String::from(match pen.cap {
            Cap::Round => "",
            Cap::Square => r#" stroke-linecap="square" stroke-linejoin="miter""#,
            Cap::Flush => r#" stroke-linecap="butt""#,
        });
        if !pen.dashes.is_empty() {
            let lengths = Vec::from_iter(pen.dashes.iter().map(|dash| fine(dash * pen.width).to_string()));
            more += &format!(r#" stroke-dasharray="{}""#, lengths.join(" "));
        }
        if pen.is_crisp {
            more += r#" shape-rendering="crispEdges""#;
        }
        let paint = painted("stroke", paint);
        self.line(format_args!(r#"<path d="{path}" fill="none" {paint} stroke-width="{}"{more}/>"#, fine(pen.width)));
    }

    fn disc(&mut self, centre: Point, radius: f64, paint: Paint) {
        let [x, y] = [centre.x, centre.y].map(rounded);
        self.line(format_args!(r#"<circle cx="{x}" cy="{y}" r="{}" {}/>"#, fine(radius), painted("fill", paint)));
    }

    fn text(&mut self, text: &Text, paint: Paint) -> Result<(), Diagnostic> {
        let mut more = String::from(match text.align {
            Align::Left => r#" text-anchor="start""#,
            Align::Middle => "",
            Align::Right => r#" text-anchor="end""#,
        });
        match &text.lettering.font {
            Some(font) => {
                let family = font.family.replace(|c: char| !c.is_alphanumeric() && !" -_.".contains(c), "");
                more += &format!(r#" font-family="'{family}', {FONTS}""#);
            }
            None if text.lettering.is_bold => more += r#" font-weight="bold""#,
            None => {}
        }
        let [x, y] = [text.at.x, text.baseline()].map(rounded);
        let size = fine(text.lettering.size);
        let paint = painted("fill", paint);
        let words = escape(text.words.as_str());
        self.line(format_args!(r#"<text x="{x}" y="{y}" font-size="{size}" {paint}{more}>{words}</text>"#));
        Ok(())
    }

    /// Always as a PNG, which every viewer shows.
    fn image(&mut self, image: &Image, [low, high]: [Point; 2]) -> Result<(), Diagnostic> {
        match image {
            Image::Illustration(picture) => {
                let (number, is_new) = self.pictures.insert_full(picture.clone());
                // Two drawings on one web page must not use one name for two pictures.
                let name = format!("picture-{number}-{}", picture.png.len());
                if is_new {
                    self.line(format_args!(r#"<defs><image id="{name}" {}/></defs>"#, attributes(picture)));
                }
                let scale = (high.x - low.x) / f64::from(picture.width);
                self.line(format_args!(r##"<use href="#{name}" transform="translate({low}) scale({scale:.6})"/>"##));
            }
            #[cfg(feature = "images")]
            Image::Scan(file) => {
                let scan = crate::formats::raster::illustration::of_scan(file, self.budget)?;
                self.line(format_args!(r#"<image image-rendering="pixelated" {}/>"#, attributes(&scan)));
            }
            #[cfg(not(feature = "images"))]
            Image::Scan(_) => unreachable!("this build reads no image"),
        }
        Ok(())
    }

    fn enter(&mut self, placement: Placement) {
        let numbers = placement.matrix().map(|number| ((number * 1e4).round() / 1e4 + 0.0).to_string());
        self.line(format_args!(r#"<g transform="matrix({})">"#, numbers.join(" ")));
    }

    fn leave(&mut self) {
        self.line(format_args!("</g>"));
    }
}
