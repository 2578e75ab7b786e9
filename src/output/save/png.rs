//! PNG: a drawing as pixels.

use resvg::tiny_skia::{Color, Pixmap};

use super::painter::Painter;
use super::{Encoded, Failure, cannot_save};
use crate::base::budget::Budget;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::limits;
use crate::formats::embedded;
use crate::formats::fonts::{self, Typeface};
use crate::model::maze::style::Style;
use crate::output::drawing::{self, Destination, Drawing};
use crate::output::harmless;
use crate::runtime::value::Value;

/// The short and the long side of what any printer can fill of A4 and of Letter, in metres.
const PRINTED_SIZE: [f64; 2] = [0.19, 0.254];

/// With more pixels than this, any but the quickest packing takes seconds.
const MOST_PACKED_WELL: usize = 1 << 23;

pub(super) fn failed(why: impl std::fmt::Display) -> Diagnostic {
    cannot_save(format!("the image could not be made: {why}"), "save it as `.svg`")
}

pub(super) fn encode(value: &Value, budget: &Budget) -> Result<Option<Encoded>, Failure> {
    let style = value.subject().map(|maze| maze.style.clone()).unwrap_or_default();
    check_words(&style)?;
    let Some(drawing) = drawing::alone(value, Destination::Pixels, budget)? else { return Ok(None) };
    let [width, height] = drawing.size();
    if width as usize * height as usize > limits::IMAGE_PIXELS {
        let error = Diagnostic::limit("this image is too large", limits::IMAGE_PIXELS, "pixels");
        return Err(error.with_help("save it as `.svg` or `.txt`").into());
    }
    let mut png = Vec::new();
    let mut encoder = png::Encoder::new(&mut png, width, height);
    if style.width.is_none() {
        encoder.set_pixel_dims(Some(across_a_page(width, height)));
    }
    let missing = match &drawing.stencil {
        Some(stencil) => super::stencil::write(&drawing, stencil, encoder, budget)?,
        None => write(&drawing, encoder, budget)?,
    };
    if let Some(script) = super::enclosed(value, &drawing, budget)? {
        embedded::put_in_png(&mut png, &script);
    }
    let warning = missing.map(|letter| {
        let mut warning = fonts::lacking(letter, style.font.is_some());
        warning.0.code = Code::HardToRead;
        warning
    });
    Ok(Some(Encoded { bytes: png, warning }))
}

/// A name with a letter missing still shows where its place is, but a title or a caption would be no use.
fn check_words(style: &Style) -> Result<(), Diagnostic> {
    let typeface = Typeface::new(style.font.as_ref(), false);
    let mut words = style.title.iter().chain(&style.caption).flat_map(|text| text.split(['\n', '\t']));
    match words.find_map(|words| typeface.first_missing(&harmless(words))) {
        Some(letter) => Err(fonts::lacking(letter, style.font.is_some())),
        None => Ok(()),
    }
}

/// The density at which an image fills a page.
fn across_a_page(width: u32, height: u32) -> png::PixelDimensions {
    let [short, long] = PRINTED_SIZE;
    let density = (f64::from(width.min(height)) / short).max(f64::from(width.max(height)) / long).ceil() as u32;
    png::PixelDimensions { xppu: density, yppu: density, unit: png::Unit::Meter }
}

/// Gives the first letter that no font had.
fn write(drawing: &Drawing, mut encoder: png::Encoder<&mut Vec<u8>>, budget: &Budget) -> Result<Option<char>, Failure> {
    let [width, height] = drawing.size();
    let pixels = width as usize * height as usize;
    budget.reserve(8 * pixels)?;
    let mut pixmap = Pixmap::new(width, height).ok_or_else(|| failed("it is too wide"))?;
    pixmap.fill(Color::WHITE);
    let mut painter = Painter::new(pixmap, drawing, [0, 0], budget);
    drawing.scene.show(&mut painter)?;
    encoder.set_color(png::ColorType::Rgba);
    if pixels > MOST_PACKED_WELL {
        encoder.set_compression(png::Compression::Fast);
    } else {
        // In a drawing most rows are like the one above, so trying other filters would gain little.
        encoder.set_filter(png::Filter::Up);
        encoder.set_deflate_compression(png::DeflateCompression::Level(2));
    }
    let mut writer = encoder.write_header().map_err(failed)?;
    writer.write_image_data(painter.pixmap.data()).and_then(|()| writer.finish()).map_err(failed)?;
    Ok(painter.missing)
}
