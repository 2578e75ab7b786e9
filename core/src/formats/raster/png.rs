//! PNG, a row at a time, so that a huge drawing is never held in colour.

use std::io::Cursor;

use image::metadata::Orientation;

use super::{Rgba, admit, cut_off, damaged, rgba};
use crate::base::budget::{Budget, Halt};
use crate::base::diagnostic::Diagnostic;
use crate::model::maze::cells::Extent;
use crate::model::maze::plane::Plane;

pub(super) struct Rows<'a> {
    reader: png::Reader<Cursor<&'a [u8]>>,
    pub extent: Extent,
    has_few_tones: bool,
}

impl<'a> Rows<'a> {
    /// `None` for one that is interlaced or is to be turned, whose rows do not come in order.
    pub fn open(bytes: &'a [u8]) -> Result<Option<Rows<'a>>, Diagnostic> {
        let mut decoder = png::Decoder::new_with_limits(Cursor::new(bytes), png::Limits { bytes: 1 << 28 });
        decoder.set_ignore_text_chunk(true);
        let header = decoder.read_header_info().map_err(damaged)?;
        let extent = admit(header.width, header.height)?;
        let has_few_tones = header.bit_depth as usize <= 8 && header.color_type.samples() == 1;
        if !has_few_tones {
            decoder.set_transformations(png::Transformations::normalize_to_color8());
        }
        let reader = decoder.read_info().map_err(damaged)?;
        let turn = reader.info().exif_metadata.as_deref().and_then(Orientation::from_exif_chunk);
        let is_in_order = !reader.info().interlaced && turn.is_none_or(|turn| turn == Orientation::NoTransforms);
        Ok(is_in_order.then_some(Rows { reader, extent, has_few_tones }))
    }

    pub fn may_be_clear(&self) -> bool {
        self.reader.info().trns.is_some() || self.reader.info().color_type.samples().is_multiple_of(2)
    }

    /// Each pixel, as `convert` gives it; `None` as soon as `goes_on` rejects a row.
    pub fn pixels<T: Copy>(
        self,
        budget: &Budget,
        convert: impl Fn(Rgba) -> T,
        goes_on: impl Fn(&[T]) -> bool,
    ) -> Result<Option<Plane<T>>, Diagnostic> {
        let Rows { mut reader, extent, has_few_tones } = self;
        let depth = reader.info().bit_depth as usize;
        let (size, width) = (reader.output_color_type().0.samples(), extent.columns as usize);
        // For each value of a byte, the pixels that it holds.
        let in_a_byte = if has_few_tones { 8 / depth } else { 0 };
        let tone = |byte: usize, place: usize| {
            convert(tone(reader.info(), (byte >> (8 - depth * (place + 1))) & ((1 << depth) - 1)))
        };
        let unpacked: Vec<[T; 8]> = (0..256 * in_a_byte.min(1))
            .map(|byte| std::array::from_fn(|place| tone(byte, place % in_a_byte)))
            .collect();
        let mut pixels = Vec::new();
        budget.grow(&mut pixels, extent.area() + 8).map_err(Halt::into_diagnostic)?;
        let mut meter = budget.meter();
        for number in 1..=extent.rows as usize {
            meter.tick(width / 4).map_err(Halt::into_diagnostic)?;
            let broken = |error: png::DecodingError| match error {
                png::DecodingError::IoError(_) => cut_off(&format!(" at row {number} of {}", extent.rows)),
                _ => damaged(format!("at row {number}, {error}")),
            };
            let row =
                reader.next_row().map_err(|error| broken(error).at_pixel(number, 1))?.ok_or_else(|| cut_off(""))?;
            match in_a_byte {
                0 => pixels.extend(row.data().chunks_exact(size).map(|samples| convert(rgba(samples)))),
                1 => pixels.extend(row.data().iter().map(|&byte| unpacked[usize::from(byte)][0])),
                8 => row.data().iter().for_each(|&byte| pixels.extend_from_slice(&unpacked[usize::from(byte)])),
                _ => row
                    .data()
                    .iter()
                    .for_each(|&byte| pixels.extend_from_slice(&unpacked[usize::from(byte)][..in_a_byte])),
            }
            pixels.truncate(number * width);
            if !goes_on(&pixels[pixels.len() - width..]) {
                return Ok(None);
            }
        }
        // Only now are the checksums of the last rows compared.
        reader.finish().map_err(damaged)?;
        Ok(Some(Plane::new(extent, pixels)))
    }
}

/// The colour that a sample stands for, in a PNG with a palette or in greys.
fn tone(info: &png::Info, sample: usize) -> Rgba {
    let clear = info.trns.as_deref().unwrap_or_default();
    match info.palette.as_deref().filter(|_| info.color_type == png::ColorType::Indexed) {
        Some(palette) => {
            let [red, green, blue] = palette.as_chunks::<3>().0.get(sample).copied().unwrap_or_default();
            [red, green, blue, clear.get(sample).copied().unwrap_or(255)]
        }
        None if clear.last().is_some_and(|&level| usize::from(level) == sample) => [0; 4],
        None => rgba(&[(sample * 255 / ((1 << info.bit_depth as usize) - 1)) as u8]),
    }
}
