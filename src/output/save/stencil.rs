//! The PNG of a large maze of squares. Its walls are set row by row in a few colours, which is many times faster than
//! drawing them.

use indexmap::IndexSet;
use resvg::tiny_skia::{Pixmap, PremultipliedColorU8};

use super::Failure;
use super::painter::Painter;
use super::png::failed;
use crate::base::budget::Budget;
use crate::base::point::Point;
use crate::model::maze::style::Colour;
use crate::output::drawing::{Drawing, Stencil};
use crate::output::scene::{Element, Role, Scene};

const WALL: u8 = 1;
/// So many rows of the other elements are drawn at a time, and only where there are any.
const BAND: usize = 256;

/// Paper, wall, and then every colour that the elements have.
fn colours(scene: &Scene, stencil: &Stencil) -> Vec<Colour> {
    let colour = |role| scene.palette.paint(role).colour;
    let first = [Role::Paper, stencil.role].map(colour);
    let others = IndexSet::<Colour>::from_iter(roles(scene).into_iter().map(colour));
    first.into_iter().chain(others.into_iter().filter(|other| !first.contains(other))).take(256).collect()
}

fn roles(scene: &Scene) -> Vec<Role> {
    let own = |element: &Element| match element {
        Element::Fill { role, .. } | Element::Line { role, .. } => vec![*role],
        Element::Disc { role, .. } | Element::Text { role, .. } => vec![*role],
        Element::Placed { scene, .. } => roles(scene),
        Element::Image { .. } => Vec::new(),
    };
    scene.elements.iter().flat_map(own).collect()
}

/// For each pixel along one side, which of the `count` tiles it lies in; far outside them if it lies in none.
fn tiles(pixels: u32, count: u32, corner: f64, scale: f64, stencil: &Stencil) -> Vec<u32> {
    let wall = (stencil.wall * scale).round().min((stencil.cell * scale + 0.01).floor() - 1.0).max(1.0);
    let first_of_wall = |number: u32| (f64::from(number) * stencil.cell - corner) * scale - wall / 2.0 + 0.25;
    // With no margin, half of the first wall would lie outside the image.
    let shift = (-first_of_wall(0).round()).max(0.0);
    let first = |tile: u32| (first_of_wall(tile / 2).round() + shift + f64::from(tile % 2) * wall) as usize;
    let mut tiles = vec![u32::MAX; first(0)];
    for tile in 0..count {
        tiles.resize(first(tile + 1), tile);
    }
    tiles.resize(pixels as usize, u32::MAX);
    tiles
}

fn pack<const EACH: usize>(line: &[u8], packed: &mut [u8]) {
    for (byte, pixels) in packed.iter_mut().zip(line.as_chunks::<EACH>().0) {
        *byte = pixels.iter().fold(0u16, |byte, &pixel| byte << (8 / EACH) | u16::from(pixel)) as u8;
    }
}

/// One row of pixels with only the walls in it.
struct WallRow<'a> {
    stencil: &'a Stencil,
    /// The tile of each pixel.
    columns: Vec<u32>,
    /// If each tile is one pixel, the first of those. A row is then copied and not gathered.
    copied_from: Option<usize>,
    of_tiles: Vec<u8>,
    pixels: Vec<u8>,
}

impl WallRow<'_> {
    fn new(stencil: &Stencil, columns: Vec<u32>) -> WallRow<'_> {
        let count = stencil.walls.extent.columns;
        let is_one_each = |&first: &usize| columns[first..].iter().copied().take(count as usize).eq(0..count);
        let copied_from = columns.iter().position(|&tile| tile == 0).filter(is_one_each);
        let pixels = vec![0; columns.len().next_multiple_of(4)];
        WallRow { stencil, columns, copied_from, of_tiles: vec![0; count as usize], pixels }
    }

    fn set(&mut self, row: u32) {
        if let Some(first) = self.copied_from {
            return self.stencil.walls.copy_row(row, &mut self.pixels[first..first + self.of_tiles.len()]);
        }
        self.stencil.walls.copy_row(row, &mut self.of_tiles);
        for (pixel, &tile) in self.pixels.iter_mut().zip(&self.columns) {
            *pixel = self.of_tiles.get(tile as usize).copied().unwrap_or(0);
        }
    }
}

/// Gives the first letter that no font had.
pub(super) fn write(
    drawing: &Drawing,
    stencil: &Stencil,
    mut encoder: png::Encoder<&mut Vec<u8>>,
    budget: &Budget,
) -> Result<Option<char>, Failure> {
    let [width, height] = drawing.size();
    let colours = colours(&drawing.scene, stencil);
    let (depth, pack) = match colours.len() {
        ..=4 => (png::BitDepth::Two, pack::<4> as fn(&[u8], &mut [u8])),
        5..=16 => (png::BitDepth::Four, pack::<2> as _),
        _ => (png::BitDepth::Eight, pack::<1> as _),
    };
    let bits = depth as usize;
    let corner = drawing.bounds[0];
    let rows = tiles(height, stencil.walls.extent.rows, corner.y, drawing.scale, stencil);
    let mut walls = WallRow::new(stencil, tiles(width, stencil.walls.extent.columns, corner.x, drawing.scale, stencil));
    let reaches = Vec::from_iter(drawing.scene.elements.iter().map(|element| reach(element, drawing)));

    let stride = (width as usize * bits).div_ceil(8);
    let mut image = budget.filled(0u8, stride * height as usize)?;
    let mut bare = vec![0; stride];
    let mut bare_row = None;
    let mut missing = None;
    for (number, (band, rows)) in image.chunks_mut(BAND * stride).zip(rows.chunks(BAND)).enumerate() {
        budget.poll()?;
        let patch = patch(drawing, &reaches, number * BAND, rows.len(), budget)?;
        missing = missing.or(patch.as_ref().and_then(|(_, painter)| painter.missing));
        for (y, (packed, &row)) in band.chunks_mut(stride).zip(rows).enumerate() {
            if bare_row.replace(row) != Some(row) {
                walls.set(row);
                pack(&walls.pixels, &mut bare);
            }
            packed.copy_from_slice(&bare);
            let Some((left, Painter { pixmap, .. })) = &patch else { continue };
            let line = &pixmap.pixels()[y * pixmap.width() as usize..][..pixmap.width() as usize];
            for (&pixel, x) in line.iter().zip(*left..) {
                if pixel.alpha() > 127 && walls.pixels[x] != WALL {
                    packed[x * bits / 8] |= nearest(&colours, pixel) << (8 - bits - x * bits % 8);
                }
            }
        }
    }
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_depth(depth);
    encoder.set_palette(colours.into_flattened());
    encoder.set_compression(png::Compression::Fastest);
    let mut writer = encoder.write_header().map_err(failed)?;
    writer.write_image_data(&image).and_then(|()| writer.finish()).map_err(failed)?;
    Ok(missing)
}

fn nearest(colours: &[Colour], pixel: PremultipliedColorU8) -> u8 {
    let pixel = pixel.demultiply();
    let own = [pixel.red(), pixel.green(), pixel.blue()];
    let distance = |colour: Colour| (0..3).map(|part| u32::from(colour[part].abs_diff(own[part]))).sum::<u32>();
    (0..colours.len()).min_by_key(|&index| distance(colours[index])).unwrap_or(0) as u8
}

/// The bounds of an element, in pixels.
fn reach(element: &Element, drawing: &Drawing) -> [Point; 2] {
    element.bounds().map(|corner| (corner - drawing.bounds[0]) * drawing.scale)
}

/// The elements that reach into some rows, drawn on a patch no wider than they are, with its first column.
fn patch<'a>(
    drawing: &Drawing,
    reaches: &[[Point; 2]],
    top: usize,
    rows: usize,
    budget: &'a Budget,
) -> Result<Option<(usize, Painter<'a>)>, Failure> {
    let is_within = |(_, [low, high]): &(&Element, &[Point; 2])| high.y >= top as f64 && low.y <= (top + rows) as f64;
    let within = || drawing.scene.elements.iter().zip(reaches).filter(is_within);
    let [low, high] = Point::bounds(within().flat_map(|(_, &reach)| reach));
    let left = low.x as u32;
    let right = (high.x.ceil() as u32).min(drawing.size()[0]);
    let Some(pixmap) = Pixmap::new(right.saturating_sub(left), rows as u32) else { return Ok(None) };
    let mut painter = Painter::new(pixmap, drawing, [left as usize, top], budget);
    for (element, _) in within() {
        element.show(drawing.scene.palette, &mut painter)?;
    }
    Ok(Some((left as usize, painter)))
}
