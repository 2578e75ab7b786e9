//! Sorts the pixels of a drawing into wall, floor and what is outside, and finds the gates between the last two.

use super::distance;
use super::pen::Pen;
use crate::base::diagnostic::Diagnostic;
use crate::base::wording::counted;
use crate::formats::Job;
use crate::formats::image::blobs::{Blobs, Bounds};
use crate::model::maze::cells::Extent;
use crate::model::maze::origin::Ground;
use crate::model::maze::plane::Plane;

/// The drawing on a sheet with a wide margin.
pub(super) struct Sheet {
    pub ground: Plane<Ground>,
    /// The square of each pixel's distance from a wall.
    pub clearance: Plane<u32>,
    pub margin: usize,
    pub corridor: f64,
    /// The pixel in the middle of each gate.
    pub gates: Vec<usize>,
    /// The walls, in the pixels of the image.
    pub bounds: Bounds,
}

/// What is outside is what a disc can sweep that is so many corridors across: too large to get in by a gate.
const DISC: f64 = 5.0;

impl Sheet {
    pub fn new(pen: &Pen, scale: usize, job: &mut Job) -> Result<Sheet, Diagnostic> {
        let (ink, corridor, verge) = (&pen.ink, pen.corridor, pen.verge());
        let radius = (DISC * corridor).min(pen.longer_side()) / 2.0;
        let margin = radius as usize + 4;
        let extent =
            Extent { rows: ink.extent.rows + 2 * margin as u32, columns: ink.extent.columns + 2 * margin as u32 };
        job.reserve(16 * extent.area())?;
        let mut walls = Plane::new(extent, job.filled(false, extent.area())?);
        (0..ink.height())
            .for_each(|row| walls.row_mut(row + margin)[margin..][..ink.width()].copy_from_slice(ink.row(row)));

        let is_outside = drop_minor_pieces(&mut walls, pen, radius, scale, job)?;
        close_corners(&mut walls);
        let clearance = distance::squared(&walls, |is_ink| is_ink, job)?;
        let ground = |(&squared, &is_outside): (&u32, &bool)| match squared {
            0 => Ground::Wall,
            _ if f64::from(squared) <= verge * verge => Ground::Verge,
            _ if is_outside => Ground::Outside,
            _ => Ground::Floor,
        };
        let ground = Plane::new(extent, clearance.items.iter().zip(&is_outside.items).map(ground).collect());
        let mut sheet = Sheet { ground, clearance, margin, corridor, gates: Vec::new(), bounds: pen.bounds.clone() };
        sheet.clear_margin();
        sheet.find_gates(job)?;
        Ok(sheet)
    }

    /// The pixels of the image, without the margin.
    pub fn cropped<T: Copy>(&self, plane: &Plane<T>) -> Plane<T> {
        let extent = Extent {
            rows: plane.extent.rows - 2 * self.margin as u32,
            columns: plane.extent.columns - 2 * self.margin as u32,
        };
        let rows = (0..extent.rows as usize)
            .map(|row| &plane.row(row + self.margin)[self.margin..][..extent.columns as usize]);
        Plane::new(extent, rows.collect::<Vec<&[T]>>().concat())
    }

    /// Whether there is no more wall near this pixel than a fine line through it would have.
    pub fn is_in_fine_wall(&self, pixel: usize) -> bool {
        let (middle, reach) = (self.ground.extent.cell(pixel as u32), self.clearance[pixel].isqrt() as i32 + 3);
        let near = (-reach..=reach).flat_map(|down| (-reach..=reach).map(move |right| middle.moved(down, right)));
        let walls = near
            .filter(|&cell| cell.distance(middle) <= f64::from(reach) && self.ground.get(cell) == Some(Ground::Wall));
        (walls.count() as f64) < 2.0 * 3.0 * super::pen::BOLD
    }

    /// Stops up the gap in a wall that this pixel is in the middle of.
    pub fn plug(&mut self, pixel: usize) {
        let (middle, reach) = (self.ground.extent.cell(pixel as u32), self.clearance[pixel].isqrt() as i32 + 1);
        for cell in (-reach..=reach).flat_map(|down| (-reach..=reach).map(move |right| middle.moved(down, right))) {
            if let Some(index) = self.ground.extent.index(cell).filter(|&index| self.ground[index] == Ground::Floor)
                && cell.distance(middle) <= f64::from(reach)
                && !self.gates.contains(&index)
            {
                self.ground[index] = Ground::Verge;
            }
        }
    }

    /// Every place is a pixel of the image.
    fn clear_margin(&mut self) {
        let (margin, width, height) = (self.margin, self.ground.width(), self.ground.height());
        for row in 0..height {
            let inside = if (margin..height - margin).contains(&row) { margin..width - margin } else { 0..0 };
            let (left, rest) = self.ground.row_mut(row).split_at_mut(inside.start);
            left.iter_mut()
                .chain(&mut rest[inside.len()..])
                .filter(|ground| **ground == Ground::Floor)
                .for_each(|ground| *ground = Ground::Outside);
        }
    }

    /// A gate is where floor meets the outside. A pocket in the outline, which the disc cannot reach into, is shallow
    /// for the width of its mouth, and is outside too.
    fn find_gates(&mut self, job: &mut Job) -> Result<(), Diagnostic> {
        let floors = Blobs::of(&self.ground, |ground| ground == Ground::Floor, job)?;
        let mut is_mouth = self.ground.map(|_| false);
        let mut mouths = vec![0usize; floors.all.len()];
        for (pixels, floor) in floors.runs() {
            for pixel in pixels
                .filter(|&pixel| self.ground.around(pixel).iter().any(|&next| self.ground[next] == Ground::Outside))
            {
                (is_mouth[pixel], mouths[floor]) = (true, mouths[floor] + 1);
            }
        }
        let least_area = self.corridor * self.corridor;
        let is_pocket = |floor: usize| {
            let area = floors.all[floor].area;
            mouths[floor] > 0
                && (area as f64) < least_area.max((mouths[floor] as f64).min(DISC * self.corridor).powi(2) / 3.0)
        };
        floors.paint(&mut self.ground, Ground::Outside, is_pocket);
        floors.paint(&mut is_mouth, false, is_pocket);
        let gates = Blobs::of(&is_mouth, |is_mouth| is_mouth, job)?;
        let mut middles: Vec<Option<usize>> = vec![None; gates.all.len()];
        for (pixels, gate) in gates.runs() {
            middles[gate] = pixels.chain(middles[gate]).max_by_key(|&pixel| self.clearance[pixel]);
        }
        self.gates = middles.into_iter().flatten().collect();
        Ok(())
    }
}

/// Takes specks, and the lettering and ornament outside the walls, out of the ink. Gives the pixels that are outside.
fn drop_minor_pieces(
    walls: &mut Plane<bool>,
    pen: &Pen,
    radius: f64,
    scale: usize,
    job: &mut Job,
) -> Result<Plane<bool>, Diagnostic> {
    /// The share of a corridor that a speck is within: a wall that stands alone is about a corridor long.
    const SPECK: f64 = 0.6;
    /// The square of the distance from a fine wall within which a speck may have cracked off it, and is kept.
    const BESIDE: u32 = 5;
    let pieces = Blobs::of(walls, |is_ink| is_ink, job)?;
    let least_main = (pen.longer_side() / 6.0).min(6.0 * pen.corridor);
    let is_minor = |piece: usize| (pieces.all[piece].size() as f64) < least_main;
    pieces.paint(walls, false, is_minor);
    let from_main = distance::squared(walls, |is_ink| is_ink, job)?;
    let is_outside = outside(&from_main, radius, job)?;

    let (mut outside_pixels, mut is_by_wall) = (vec![0; pieces.all.len()], vec![false; pieces.all.len()]);
    for (pixels, piece) in pieces.runs().filter(|&(_, piece)| is_minor(piece)) {
        outside_pixels[piece] += is_outside.items[pixels.clone()].iter().filter(|&&is_outside| is_outside).count();
        is_by_wall[piece] |= pen.is_fine && from_main.items[pixels].iter().any(|&squared| squared <= BESIDE);
    }
    let speck = if job.options.speck.is_some() { 0.0 } else { SPECK * pen.corridor };
    let is_inside = |piece: usize| is_minor(piece) && 2 * outside_pixels[piece] < pieces.all[piece].area;
    let is_speck = |piece: usize| (pieces.all[piece].size() as f64) <= speck && !is_by_wall[piece];
    pieces.paint(walls, true, |piece| is_inside(piece) && !is_speck(piece));
    let specks = (0..pieces.all.len()).filter(|&piece| is_inside(piece) && is_speck(piece)).count();
    if specks > 0 {
        job.remarks.push(format!("{} of up to {} pixels left out", counted(specks, "speck"), speck as usize * scale));
    }
    Ok(is_outside)
}

/// The pixels that a disc of this radius can cover, coming from the edge of the sheet.
fn outside(from_walls: &Plane<u32>, radius: f64, job: &mut Job) -> Result<Plane<bool>, Diagnostic> {
    let roomy = Blobs::of(from_walls, |squared| f64::from(squared) > radius * radius, job)?;
    let mut centres = from_walls.map(|_| false);
    // The first blob is the one in the top left corner.
    roomy.paint(&mut centres, true, |blob| blob == 0);
    Ok(distance::squared(&centres, |is_centre| is_centre, job)?.map(|squared| f64::from(squared) <= radius * radius))
}

/// Lines step diagonally, so two pixels of wall that only touch at a corner are given a third.
fn close_corners(walls: &mut Plane<bool>) {
    let width = walls.width();
    for index in 0..walls.items.len() - width - 1 {
        let [a, b, c, d] = [index, index + 1, index + width, index + width + 1].map(|pixel| walls[pixel]);
        if a == d && b == c && a != b {
            walls[if a { index + width } else { index + width + 1 }] = true;
        }
    }
}
