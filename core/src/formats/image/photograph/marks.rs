//! The coloured marks in a photograph, as apart from coloured walls, tinted light and the table.

use super::light::Exposure;
use crate::formats::image::blobs::Bounds;
use crate::formats::image::filters;
use crate::formats::image::tones::{self, Tone, lightness_of};
use crate::formats::raster::Rgb;
use crate::model::maze::plane::Plane;

/// How a colour differs from the grey of its lightness.
fn tint(pixel: Rgb) -> [i32; 3] {
    pixel.map(|level| i32::from(level) - i32::from(lightness_of(pixel)))
}

/// The middle value of each channel.
fn median<T: Copy + Ord + Default>(mut pixels: Vec<[T; 3]>) -> [T; 3] {
    std::array::from_fn(|channel| {
        pixels.sort_unstable_by_key(|pixel| pixel[channel]);
        pixels.get(pixels.len() / 2).map_or_else(T::default, |pixel| pixel[channel])
    })
}

/// Takes out of the ink, and gives, the pixels that in white light have a colour that the walls have not.
pub(super) fn take(
    view: &Plane<Rgb>,
    exposure: &Exposure,
    within: &Bounds,
    is_inverted: bool,
    ink: &mut Plane<bool>,
) -> Vec<(usize, Tone)> {
    const LEAST_TINT: i32 = 16;
    let some = |of_ink: bool| {
        let rows = within.rows.clone().step_by((within.rows.len() / 20) | 1);
        let pixels = rows.flat_map(|row| within.columns.clone().map(move |column| row * view.width() + column));
        pixels.filter(|&pixel| ink[pixel] == of_ink).collect::<Vec<usize>>()
    };
    let white = median(some(is_inverted).into_iter().map(|pixel| view[pixel]).collect());
    let usual = f32::from(lightness_of(white).max(1));
    let gains = white.map(|level| 255.0 / f32::from(level.max(1)));
    let balanced = |pixel: usize| -> Rgb {
        // Where the paper is much darker than usual, it may be a broad mark and no shadow.
        let lit = if is_inverted { 1.0 } else { (usual / f32::from(exposure.paper[pixel].max(1))).min(1.3) };
        std::array::from_fn(|channel| (f32::from(view[pixel][channel]) * gains[channel] * lit) as u8)
    };
    let walls = median(some(true).into_iter().map(|pixel| tint(balanced(pixel))).collect());
    let dot = |a: [i32; 3], b: [i32; 3]| f64::from(a[0] * b[0] + a[1] * b[1] + a[2] * b[2]);
    let is_like = |own: [i32; 3], other: [i32; 3], cosine: f64| {
        other.iter().any(|part| part.abs() > LEAST_TINT)
            && dot(own, other) > cosine * (dot(own, own) * dot(other, other)).sqrt()
    };
    let plain = tint(white);
    let may_be_mark = |&pixel: &usize| {
        let [red, green, blue] = view[pixel].map(i32::from);
        (red - green - plain[0] + plain[1]).abs().max((blue - green - plain[2] + plain[1]).abs()) > 2 * LEAST_TINT
    };
    let mark = |pixel: usize| {
        let colour = balanced(pixel);
        Some((pixel, tones::of(colour, None)))
            .filter(|&(_, tone)| tones::is_coloured(tone) && !is_like(tint(colour), walls, 0.7))
    };
    // Farther off, colour is the table's.
    let near = within.grown(within.rows.len().max(within.columns.len()) / 10, view.extent);
    let pixels = near.rows.clone().flat_map(|row| near.columns.clone().map(move |column| row * view.width() + column));
    let mut marks: Vec<(usize, Tone)> = pixels.filter(may_be_mark).filter_map(mark).collect();
    // So is a colour that lies along much of the rim of that part.
    let is_on_rim = |pixel: usize| {
        let is_last = |span: &std::ops::Range<usize>, at: usize| at == span.start || at + 1 == span.end;
        is_last(&near.rows, pixel / view.width()) || is_last(&near.columns, pixel % view.width())
    };
    let rim: Vec<[i32; 3]> = marks.iter().filter(|mark| is_on_rim(mark.0)).map(|mark| tint(balanced(mark.0))).collect();
    if 10 * rim.len() > near.rows.len() + near.columns.len() {
        let table = median(rim);
        marks.retain(|mark| !is_like(tint(balanced(mark.0)), table, 0.9));
    }
    if !marks.is_empty() {
        let mut strong = ink.map(|_| 0);
        marks.iter().for_each(|&(pixel, tone)| strong[pixel] = u8::from(!tones::has_hue(tone, tones::Hue::Pale)));
        // A pale colour counts only as the edge of a strong one. Elsewhere it is the noise of the camera.
        let by_strong = filters::greatest(&strong, 2);
        marks.retain(|&(pixel, _)| by_strong[pixel] > 0);
    }
    marks.iter().for_each(|&(pixel, _)| ink[pixel] = false);
    marks
}
