//! A picture that is to be printed, with its clear parts.

use std::io::Cursor;

use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{DynamicImage, RgbaImage};

use super::{decode, format, svg, undecoded};
use crate::base::budget::Budget;
use crate::base::diagnostic::Diagnostic;
use crate::model::maze::marks::Illustration;

/// Enough for 300 dots to the inch across a page.
const LONGEST_SIDE: u32 = 2400;

pub fn read(file: &[u8], budget: &Budget) -> Result<Illustration, Diagnostic> {
    let mut image = match format(file) {
        Some(format) => decode(file, format, budget)?,
        None => svg::draw(file, budget)?.0,
    };
    if image.width().max(image.height()) > LONGEST_SIDE {
        image = image.thumbnail(LONGEST_SIDE, LONGEST_SIDE);
    }
    let pixels = image.into_rgba8();
    if pixels.pixels().all(|pixel| pixel[3] == 0) {
        return Err(Diagnostic::bad_value(
            "nothing can be seen in this image",
            "in an SVG, text and linked images are not drawn; export it as a PNG",
        ));
    }
    encoded(pixels.into())
}

/// Of the whole of an image that a maze was read from, as it looks on paper.
pub fn of_scan(file: &[u8], budget: &Budget) -> Result<Illustration, Diagnostic> {
    let colours = super::Raster::open(file, budget)?.colours(budget)?.into_owned();
    let image = image::RgbImage::from_raw(colours.extent.columns, colours.extent.rows, colours.samples);
    encoded(image.expect("there are three samples to a pixel").into())
}

pub fn in_grey(illustration: &Illustration, budget: &Budget) -> Result<Illustration, Diagnostic> {
    encoded(DynamicImage::from(pixels(illustration, budget)?).into_luma_alpha8().into())
}

pub fn pixels(illustration: &Illustration, budget: &Budget) -> Result<RgbaImage, Diagnostic> {
    Ok(decode(&illustration.png, image::ImageFormat::Png, budget)?.into_rgba8())
}

fn encoded(image: DynamicImage) -> Result<Illustration, Diagnostic> {
    // The thorough setting takes seconds on a large image.
    let effort = if image.as_bytes().len() > 1 << 25 { CompressionType::Fast } else { CompressionType::Default };
    let mut png = Vec::new();
    let encoder = PngEncoder::new_with_quality(Cursor::new(&mut png), effort, FilterType::Up);
    image.write_with_encoder(encoder).map_err(undecoded)?;
    Ok(Illustration { png: png.into(), width: image.width(), height: image.height() })
}
