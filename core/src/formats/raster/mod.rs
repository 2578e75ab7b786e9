//! The pixels of an image file, as they look on paper and the right way up.

mod css;
pub mod illustration;
mod paper;
mod png;
mod svg;

use std::borrow::Cow;
use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat};

use crate::base::budget::{Budget, Halt};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::limits;
use crate::model::maze::cells::Extent;
use crate::model::maze::plane::Plane;
use paper::{Cover, Paper};

pub type Rgb = [u8; 3];
type Rgba = [u8; 4];

fn format(bytes: &[u8]) -> Option<ImageFormat> {
    match bytes {
        [0x89, b'P', b'N', b'G', ..] => Some(ImageFormat::Png),
        [0xff, 0xd8, 0xff, ..] => Some(ImageFormat::Jpeg),
        [b'G', b'I', b'F', b'8', b'7' | b'9', b'a', ..] => Some(ImageFormat::Gif),
        // Text can begin with `BM` too, but has no zeros.
        [b'B', b'M', _, _, _, _, _, _, _, _, _, _, _, 0, ..] => Some(ImageFormat::Bmp),
        [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => Some(ImageFormat::WebP),
        [b'I', b'I', 42, 0, ..] | [b'M', b'M', 0, 42, ..] => Some(ImageFormat::Tiff),
        [b'P', kind @ b'1'..=b'6', rest @ ..] if is_pnm(*kind < b'4', rest) => Some(ImageFormat::Pnm),
        [b'P', b'7', b'\n', rest @ ..] if rest.starts_with(b"WIDTH ") => Some(ImageFormat::Pnm),
        _ => None,
    }
}

/// A list of passages may begin `P1 2 5` too. But it does not have that word alone on a line, nor go on as pixels do.
fn is_pnm(is_plain: bool, rest: &[u8]) -> bool {
    let lines = rest.split(|&byte| byte == b'\n').filter_map(|line| line.split(|&byte| byte == b'#').next());
    let mut words = lines.flat_map(|line| line.split(u8::is_ascii_whitespace)).filter(|word| !word.is_empty());
    let mut size = || std::str::from_utf8(words.next()?).ok()?.parse::<u32>().ok();
    let Some((width, height)) = size().zip(size()).filter(|_| rest[0].is_ascii_whitespace()) else { return false };
    let digits =
        || words.try_fold(0, |sum, word| word.iter().all(u8::is_ascii_digit).then_some(sum + word.len() as u64));
    matches!(rest[0], b'\n' | b'\r')
        || match is_plain {
            true => {
                width.min(height) > 2 && { digits }()
                    .is_some_and(|digits| digits >= u64::from(width) * u64::from(height))
            }
            false => rest.contains(&0) || rest.contains(&255),
        }
}

/// By its content, whatever it is called.
pub fn is_image(bytes: &[u8]) -> bool {
    format(bytes).is_some() || svg::is_foreign(bytes)
}

fn cut_off(place: &str) -> Diagnostic {
    Diagnostic::new(Code::BadMazeFile, format!("this image is cut off{place}")).with_help("copy or download it again")
}

fn damaged(why: impl std::fmt::Display) -> Diagnostic {
    let why = why.to_string();
    let is_cut_off = ["end of file", "eof", "whole buffer", "truncated", "exhausted"]
        .iter()
        .any(|sign| why.to_lowercase().contains(sign));
    if is_cut_off {
        return cut_off("");
    }
    Diagnostic::new(Code::BadMazeFile, format!("this image is damaged: {}", why.trim()))
        .with_help("copy it again, or open it in an image editor and save it as a PNG")
}

fn undecoded(error: ImageError) -> Diagnostic {
    let ImageError::Unsupported(kind) = &error else { return damaged(error) };
    let message = format!(
        "this image is stored in a way that cannot be read, such as a TIFF with a palette or from a fax: {}",
        kind.to_string().trim()
    );
    Diagnostic::new(Code::BadMazeFile, message).with_help("open it in an image editor, and save it as a PNG")
}

/// Refuses an image by what its header claims, before any of it is decoded.
fn admit(width: u32, height: u32) -> Result<Extent, Diagnostic> {
    if u64::from(width) * u64::from(height) > limits::IMAGE_PIXELS as u64 {
        let what = format!("this image is too large, at {width} by {height}");
        return Err(Diagnostic::limit(&what, limits::IMAGE_PIXELS, "pixels").with_help("scale it down, or crop it"));
    }
    if width == 0 || height == 0 {
        return Err(damaged("it has no pixels"));
    }
    Ok(Extent { rows: height, columns: width })
}

/// One pixel of grey or colour, with or without opacity.
#[inline]
fn rgba(samples: &[u8]) -> Rgba {
    match *samples {
        [grey, opacity] => [grey, grey, grey, opacity],
        [red, green, blue] => [red, green, blue, 255],
        [red, green, blue, opacity] => [red, green, blue, opacity],
        _ => [samples[0], samples[0], samples[0], 255],
    }
}

/// All the pixels of an image.
#[derive(Clone)]
pub struct Colours {
    pub extent: Extent,
    samples: Vec<u8>,
}

impl Colours {
    pub fn row(&self, row: usize) -> &[Rgb] {
        let width = self.extent.columns as usize;
        &self.samples.as_chunks().0[row * width..][..width]
    }

    fn of(image: DynamicImage) -> Colours {
        let extent = Extent { rows: image.height(), columns: image.width() };
        if !image.color().has_alpha() {
            return Colours { extent, samples: image.into_rgb8().into_raw() };
        }
        let image = image.into_rgba8();
        let pixels = image.as_raw().as_chunks::<4>().0.iter().copied();
        let paper = Paper::under(pixels.clone().map(Cover::of));
        Colours { extent, samples: pixels.map(|pixel| paper.show(pixel)).collect::<Vec<Rgb>>().into_flattened() }
    }
}

enum Store<'a> {
    /// A PNG, which is decoded each time that it is asked for.
    Rows(&'a [u8], Paper),
    Whole(Colours),
}

/// An image that has been admitted. Of an animation, the first frame.
pub struct Raster<'a> {
    store: Store<'a>,
    pub extent: Extent,
    pub is_lossy: bool,
    /// Of an SVG, what is not drawn as it should be.
    pub flaws: Vec<&'static str>,
}

impl<'a> Raster<'a> {
    pub fn open(bytes: &'a [u8], budget: &Budget) -> Result<Raster<'a>, Diagnostic> {
        let format = format(bytes);
        if let Some(rows) = (format == Some(ImageFormat::Png)).then(|| png::Rows::open(bytes)).transpose()?.flatten() {
            let extent = rows.extent;
            let is_light = |row: &[Cover]| !row.contains(&Cover::Dark);
            let covers = rows.may_be_clear().then(|| rows.pixels(budget, Cover::of, is_light)).transpose()?.flatten();
            let paper = covers.map_or(Paper::White, |covers| Paper::under(covers.items.into_iter()));
            return Ok(Raster { store: Store::Rows(bytes, paper), extent, is_lossy: false, flaws: Vec::new() });
        }
        // The decoder calls a short WebP corrupt, though its header gives its size.
        if let [b'R', b'I', b'F', b'F', a, b, c, d, ref rest @ ..] = *bytes
            && rest.len() + 1 < u32::from_le_bytes([a, b, c, d]) as usize
        {
            return Err(cut_off(""));
        }
        let (image, flaws) = match format {
            Some(format) => (decode(bytes, format, budget)?, Vec::new()),
            None => svg::draw(bytes, budget)?,
        };
        let colours = Colours::of(image);
        let is_lossy = matches!(format, Some(ImageFormat::Jpeg | ImageFormat::WebP));
        Ok(Raster { extent: colours.extent, store: Store::Whole(colours), is_lossy, flaws })
    }

    /// Each pixel, as `convert` gives it.
    pub fn pixels<T: Copy>(&self, budget: &Budget, convert: impl Fn(Rgb) -> T) -> Result<Plane<T>, Diagnostic> {
        match &self.store {
            Store::Whole(colours) => {
                budget.reserve(self.extent.area() * size_of::<T>()).map_err(Halt::into_diagnostic)?;
                Ok(Plane::new(self.extent, colours.samples.as_chunks().0.iter().map(|&pixel| convert(pixel)).collect()))
            }
            Store::Rows(bytes, paper) => {
                let all = |rows: png::Rows| rows.pixels(budget, |pixel| convert(paper.show(pixel)), |_| true);
                png::Rows::open(bytes)?.map(all).transpose()?.flatten().ok_or_else(|| cut_off(""))
            }
        }
    }

    /// A PNG that packs tightly has none, which spares decoding a drawing twice.
    pub fn may_have_grain(&self) -> bool {
        match self.store {
            Store::Whole(_) => true,
            Store::Rows(bytes, _) => 5 * bytes.len() > self.extent.area(),
        }
    }

    pub fn colours(&self, budget: &Budget) -> Result<Cow<'_, Colours>, Diagnostic> {
        if let Store::Whole(colours) = &self.store {
            return Ok(Cow::Borrowed(colours));
        }
        let samples = self.pixels(budget, |pixel| pixel)?.items.into_flattened();
        Ok(Cow::Owned(Colours { extent: self.extent, samples }))
    }
}

/// Each pixel of a file, as `convert` gives it.
pub fn pixels<T: Copy>(bytes: &[u8], budget: &Budget, convert: impl Fn(Rgb) -> T) -> Result<Plane<T>, Diagnostic> {
    Raster::open(bytes, budget)?.pixels(budget, convert)
}

fn decode(bytes: &[u8], format: ImageFormat, budget: &Budget) -> Result<DynamicImage, Diagnostic> {
    // The decoder would fill in what is missing with grey.
    if format == ImageFormat::Jpeg && !is_whole_jpeg(bytes) {
        return Err(cut_off(""));
    }
    let mut reader = image::ImageReader::with_format(Cursor::new(bytes), format);
    reader.no_limits();
    let mut decoder = reader.into_decoder().map_err(undecoded)?;
    let (width, height) = decoder.dimensions();
    let area = admit(width, height)?.area();
    let bytes_needed = 2 * decoder.total_bytes() as usize + 5 * area;
    budget.reserve(bytes_needed).map_err(Halt::into_diagnostic)?;
    // A frame of a GIF may claim to be larger than the image.
    let mut allowed = image::Limits::no_limits();
    allowed.max_alloc = Some(bytes_needed as u64 + (64 << 20));
    decoder.set_limits(allowed).map_err(undecoded)?;
    let orientation = decoder.orientation().map_err(undecoded)?;
    let mut image = DynamicImage::from_decoder(decoder).map_err(undecoded)?;
    image.apply_orientation(orientation);
    Ok(image)
}

/// Whether the mark that ends a JPEG follows the start of its pixels. A thumbnail before them has such a mark too.
fn is_whole_jpeg(bytes: &[u8]) -> bool {
    let mut rest = &bytes[2..];
    loop {
        rest = match *rest {
            [0xff, 0xda, ..] => return rest.windows(2).rev().any(|pair| pair == [0xff, 0xd9]),
            [0xff, 0xc0..=0xfe, high, low, ..] => {
                rest.get(2 + usize::from(u16::from_be_bytes([high, low]))..).unwrap_or_default()
            }
            [_, _, ..] => &rest[1..],
            _ => return false,
        };
    }
}
