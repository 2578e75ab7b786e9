//! The PNG of a large maze of squares. Its walls are set row by row in a few colours, which is many times faster than
//! drawing them.

use resvg::{tiny_skia, usvg};

use super::png::failed;
use crate::base::budget::{Budget, Halt};
use crate::base::diagnostic::Diagnostic;
use crate::output::svg::{Drawing, Stencil};

const WALL: u8 = 1;
/// So many rows of the other elements are drawn at a time, and only where there are any.
const BAND: usize = 256;

/// Paper, wall, and then every colour that the elements have.
fn palette(drawing: &Drawing, stencil: &Stencil) -> Vec<[u8; 3]> {
    let written = drawing.body.match_indices("=\"#").filter_map(|(at, _)| drawing.body.get(at + 2..at + 9));
    let mut colours = ["white", &stencil.colour]
        .into_iter()
        .chain(written)
        .flat_map(str::parse)
        .map(|colour: svgtypes::Color| [colour.red, colour.green, colour.blue]);
    let first: Vec<[u8; 3]> = colours.by_ref().take(2).collect();
    let others: indexmap::IndexSet<[u8; 3]> = colours.filter(|colour| !first.contains(colour)).collect();
    first.into_iter().chain(others).take(256).collect()
}

/// For each pixel along one side, the tile that it lies in; far outside them if it lies in none.
fn tiles(pixels: u32, corner: f64, drawing: &Drawing, Stencil { cell, wall, .. }: &Stencil) -> Vec<u32> {
    let first =
        (-corner * drawing.scale - *wall as f64 / 2.0 + 0.25).round().max(if corner > 0.0 { f64::MIN } else { 0.0 })
            as isize;
    let tile = |pixel: usize| {
        pixel
            .checked_add_signed(-first)
            .map_or(u32::MAX, |at| (2 * (at / cell) + usize::from(at % cell >= *wall)) as u32)
    };
    (0..pixels as usize).map(tile).collect()
}

fn pack<const EACH: usize>(line: &[u8], packed: &mut [u8]) {
    for (byte, pixels) in packed.iter_mut().zip(line.as_chunks::<EACH>().0) {
        *byte = pixels.iter().fold(0u16, |byte, &pixel| byte << (8 / EACH) | u16::from(pixel)) as u8;
    }
}

pub(super) fn png(
    drawing: &Drawing,
    stencil: &Stencil,
    tree: &usvg::Tree,
    budget: &Budget,
) -> Result<Vec<u8>, Diagnostic> {
    let ([width, height], palette) = (drawing.size(), palette(drawing, stencil));
    let (depth, pack) = match palette.len() {
        ..=4 => (png::BitDepth::Two, pack::<4> as fn(&[u8], &mut [u8])),
        5..=16 => (png::BitDepth::Four, pack::<2> as _),
        _ => (png::BitDepth::Eight, pack::<1> as _),
    };
    let (rows, columns) =
        (tiles(height, drawing.corner.y, drawing, stencil), tiles(width, drawing.corner.x, drawing, stencil));
    let mut png = Vec::new();
    let mut encoder = png::Encoder::new(&mut png, width, height);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_depth(depth);
    encoder.set_palette(palette.as_flattened());
    encoder.set_compression(png::Compression::Fastest);
    let mut writer = encoder.write_header().map_err(failed)?;

    let stride = (width as usize * depth as usize).div_ceil(8);
    let mut image = budget.filled(0u8, stride * height as usize).map_err(Halt::into_diagnostic)?;
    let (mut line, mut of_tiles) =
        (vec![0; (width as usize).next_multiple_of(4)], vec![0; stencil.walls.extent.columns as usize]);
    let (mut bare, mut bare_row) = (vec![0; stride], None);
    // Where each tile is one pixel, a row is copied and not gathered.
    let first = columns
        .iter()
        .position(|&tile| tile == 0)
        .filter(|first| stencil.cell == 2 && first + of_tiles.len() <= line.len());
    let mut set_walls = |line: &mut [u8], row: u32| match first {
        Some(first) => stencil.walls.copy_row(row, &mut line[first..first + of_tiles.len()]),
        None => {
            stencil.walls.copy_row(row, &mut of_tiles);
            line.iter_mut()
                .zip(&columns)
                .for_each(|(pixel, &tile)| *pixel = of_tiles.get(tile as usize).copied().unwrap_or(0));
        }
    };
    for (number, (band, rows)) in image.chunks_mut(BAND * stride).zip(rows.chunks(BAND)).enumerate() {
        budget.poll().map_err(Halt::into_diagnostic)?;
        let marks = marks(tree, number * BAND, rows.len());
        for (y, (packed, &row)) in band.chunks_mut(stride).zip(rows).enumerate() {
            if bare_row.replace(row) != Some(row) {
                set_walls(&mut line, row);
                pack(&line, &mut bare);
            }
            packed.copy_from_slice(&bare);
            if let Some((left, patch)) = &marks {
                let pixels =
                    patch.pixels()[y * patch.width() as usize..].iter().take(patch.width() as usize).zip(*left..);
                for (pixel, x) in pixels.filter(|&(pixel, x)| pixel.alpha() > 127 && line[x] != WALL) {
                    let (pixel, shift) = (pixel.demultiply(), 8 - depth as usize - x * depth as usize % 8);
                    let distance = |colour: &[u8; 3]| {
                        colour
                            .iter()
                            .zip([pixel.red(), pixel.green(), pixel.blue()])
                            .map(|(a, b)| u32::from(a.abs_diff(b)))
                            .sum::<u32>()
                    };
                    let nearest = (0..palette.len()).min_by_key(|&index| distance(&palette[index])).unwrap_or(0);
                    packed[x * depth as usize / 8] |= (nearest as u8) << shift;
                }
            }
        }
    }
    writer.write_image_data(&image).and_then(|()| writer.finish()).map_err(failed)?;
    Ok(png)
}

/// The elements that reach into some rows, drawn on a patch no wider than they are, with its first column.
fn marks(tree: &usvg::Tree, top: usize, rows: usize) -> Option<(usize, tiny_skia::Pixmap)> {
    fn reach(group: &usvg::Group, band: [f32; 2]) -> [f32; 2] {
        group.children().iter().fold([f32::MAX, 0.0], |[left, right], node| {
            let own = match (node, node.abs_stroke_bounding_box()) {
                (usvg::Node::Group(inner), _) => reach(inner, band),
                (_, Some(bounds)) if bounds.bottom() >= band[0] && bounds.top() <= band[1] => {
                    [bounds.left(), bounds.right()]
                }
                _ => [left, right],
            };
            [left.min(own[0]), right.max(own[1])]
        })
    }
    let [left, right] = reach(tree.root(), [top as f32, (top + rows) as f32]);
    let (left, right) = (left as u32, right.ceil().min(tree.size().width()) as u32);
    let mut patch = tiny_skia::Pixmap::new(right.checked_sub(left)?, rows as u32)?;
    resvg::render(tree, tiny_skia::Transform::from_translate(-(left as f32), -(top as f32)), &mut patch.as_mut());
    Some((left as usize, patch))
}
