//! Ink under uneven light: each pixel is compared with the paper that lies round it.

use crate::formats::image::blobs::{Blobs, Bounds};
use crate::formats::image::filters;
use crate::formats::image::tones::{level_at, lightness_of};
use crate::formats::raster::Colours;
use crate::model::maze::plane::Plane;

/// What a few thousand pixels say of the light in an image.
pub(in crate::formats::image) struct Light {
    /// Whether the paper has shades or grain, as that of a drawing has not.
    pub is_uneven: bool,
    pub has_light_walls: bool,
}

impl Light {
    pub fn of(colours: &Colours, is_lossy: bool) -> Light {
        const TILES: usize = 12;
        const SAMPLES: usize = 200;
        let (mut all, mut papers, mut lean) = ([0; 256], [0; 256], 0.0);
        for (down, along) in (0..TILES).flat_map(|down| (0..TILES).map(move |along| (down, along))) {
            let mut levels = [0; 256];
            for turn in 0..SAMPLES {
                // Steps of these two lengths spread evenly over a square, and fall in with no lattice.
                let at = |tile: usize, step: f64, side: u32| {
                    ((tile as f64 + (turn as f64 * step).fract()) * f64::from(side) / TILES as f64) as usize
                };
                let row = colours.row(at(down, 0.754_877_666, colours.extent.rows));
                let level = usize::from(lightness_of(row[at(along, 0.569_840_291, colours.extent.columns)]));
                (levels[level], all[level]) = (levels[level] + 1, all[level] + 1);
            }
            let [dark, usual, paper, light] = [0.03, 0.5, 0.8, 0.97].map(|share| level_at(&levels, share));
            papers[paper] += 1;
            if [down, along].iter().all(|tile| (TILES / 4..TILES - TILES / 4).contains(tile)) {
                lean += (light - usual) as f64 - 2.5 * (usual - dark) as f64;
            }
        }
        let mut counts = all;
        counts.sort_unstable();
        let has_few_tones = 100 * counts[250..].iter().sum::<usize>() > 93 * TILES * TILES * SAMPLES;
        let is_grainy = 10 * take_peak(&mut all, 1) < 3 * TILES * TILES * SAMPLES;
        // A drawing may have a second ground, but where the colours were rounded off, so may a shadow.
        let even_tiles = take_peak(&mut papers, 2) + if is_lossy { 0 } else { take_peak(&mut papers, 0) };
        Light {
            is_uneven: !has_few_tones && (is_grainy || 20 * even_tiles < 19 * TILES * TILES),
            has_light_walls: lean > 0.0,
        }
    }
}

/// Empties the fullest run of levels, which reaches `slack` to each side, and gives what it held.
fn take_peak(levels: &mut [usize; 256], slack: usize) -> usize {
    let run = |start: usize| start..=start + 2 * slack;
    let start = (0..256 - 2 * slack).max_by_key(|&start| levels[run(start)].iter().sum::<usize>()).unwrap_or(0);
    levels[run(start)].iter_mut().map(std::mem::take).sum()
}

/// The lightness of each pixel, and what it would be with no ink there.
pub(super) struct Exposure {
    pub grey: Plane<u8>,
    pub paper: Plane<u8>,
    /// No stroke of ink is more than twice this wide.
    pub radius: usize,
    /// The levels by which bare paper may fall short of `paper`.
    grain: u8,
    /// The share of the light that one of the paler walls takes away.
    pub wall: f32,
}

impl Exposure {
    /// The grain and the walls are measured `within` these bounds.
    pub fn new(grey: Plane<u8>, radius: usize, within: &Bounds) -> Exposure {
        let paper = filters::closed(&grey, radius);
        let mut exposure = Exposure { grey, paper, radius, grain: 0, wall: 1.0 };
        let (width, Bounds { rows, columns }) = (exposure.grey.width(), within);
        let some = |all: &std::ops::Range<usize>| all.clone().step_by((all.len() / 60) | 1);
        let along = some(rows).map(|row| columns.clone().map(|column| row * width + column).collect());
        let down = some(columns).map(|column| rows.clone().map(|row| row * width + column).collect());
        let lines: Vec<Vec<usize>> = along.chain(down).collect();

        let mut depths = [0; 256];
        lines.iter().flatten().for_each(|&pixel| depths[usize::from(exposure.depth(pixel))] += 1);
        // The paper is the brightest of its grain, so the grain reaches as far below its middle again.
        exposure.grain = (3 + (2 * level_at(&depths, 0.35)).min(level_at(&depths, 0.98) * 2 / 5)) as u8;

        // Each stroke that a line crosses has a vote, as heavy as it is dark, so that stains count for little. The two
        // darkest may be a bold border, and count for less.
        let mut votes = [0; 256];
        let stands_out = |pixel: usize| u16::from(exposure.depth(pixel)) * 2 > u16::from(exposure.grain) * 3;
        for line in &lines {
            let strokes = line.chunk_by(|&a, &b| stands_out(a) && stands_out(b)).filter(|stroke| stands_out(stroke[0]));
            let darkest =
                |stroke: &[usize]| stroke.iter().map(|&pixel| (255.0 * exposure.darkness(pixel)) as usize).max();
            let mut strokes: Vec<usize> = strokes.filter_map(darkest).collect();
            strokes.sort_unstable_by(|a, b| b.cmp(a));
            for (rank, &darkness) in strokes.iter().enumerate() {
                votes[darkness] += darkness * if rank < 2 { 1 } else { 16 };
            }
        }
        exposure.wall = level_at(&votes, 0.3) as f32 / 255.0;
        exposure
    }

    /// Whether, where the light is worst `within` these bounds, a wall stands out so little that the grain may break
    /// it.
    pub fn is_faint(&self, within: &Bounds) -> bool {
        let mut levels = [0; 256];
        within
            .rows
            .clone()
            .step_by(4)
            .flat_map(|row| &self.paper.row(row)[within.columns.clone()])
            .for_each(|&level| levels[usize::from(level)] += 1);
        self.wall * (level_at(&levels, 0.03) as f32) < 3.0 * f32::from(self.grain)
    }

    /// Whether the light falls off so steeply along the edge of a shadow that a wall of this width would be no valley
    /// there.
    pub fn has_sharp_shadow(&self, within: &Bounds, wall: f64, corridor: f64) -> bool {
        let (width, reach) = (self.paper.width(), (wall / 2.0) as usize + 2);
        let rise = |pixel: usize, step: usize| {
            let [a, b] = [pixel.wrapping_sub(reach * step), pixel + reach * step].map(|at| self.paper.items.get(at));
            a.zip(b).map_or(0.0, |(&a, &b)| f32::from(a.abs_diff(b)) / f32::from(a.max(b).max(1)))
        };
        let rows = within.rows.clone().step_by(2);
        let pixels = rows.flat_map(|row| within.columns.clone().step_by(2).map(move |column| row * width + column));
        let steep = pixels.filter(|&pixel| rise(pixel, 1).max(rise(pixel, width)) > self.wall).count();
        // One pixel in four is looked at, so this is a band four corridors long.
        steep as f64 > 2.0 * corridor * reach as f64
    }

    pub fn depth(&self, pixel: usize) -> u8 {
        self.paper[pixel] - self.grey[pixel]
    }

    pub fn darkness(&self, pixel: usize) -> f32 {
        f32::from(self.depth(pixel)) / f32::from(self.paper[pixel].max(1))
    }

    /// The pixels that stand out of the grain, and take away at least this share of the light.
    pub fn darker_than(&self, share: f32) -> Plane<bool> {
        let least: [u8; 256] = std::array::from_fn(|paper| self.grain.max((paper as f32 * share) as u8));
        let pixels = self.paper.items.iter().zip(&self.grey.items);
        Plane::new(self.grey.extent, pixels.map(|(&paper, &grey)| paper - grey > least[usize::from(paper)]).collect())
    }

    /// The same, counting only strokes up to twice `radius` wide.
    pub fn narrowed(&self, radius: usize) -> Exposure {
        Exposure { grey: self.grey.clone(), paper: filters::closed(&self.grey, radius), radius, ..*self }
    }

    /// Adds the middle of each stroke that takes away this share of the light, which mends a wall where it fades.
    pub fn add_spines(&self, share: f32, ink: &mut Plane<bool>) {
        let (width, darker) = (ink.width(), self.darker_than(share));
        for pixel in (2 * width..ink.items.len().saturating_sub(2 * width)).filter(|&pixel| darker[pixel]) {
            let is_deepest = |step: usize| {
                let lighter = |steps: usize| self.grey[pixel - steps * step].min(self.grey[pixel + steps * step]);
                lighter(1) >= self.grey[pixel] && lighter(2) > self.grey[pixel].saturating_add(self.grain / 2)
            };
            ink[pixel] = ink[pixel] || is_deepest(1) || is_deepest(width);
        }
    }

    /// Ink that is too broad to be a stroke, up to twice `radius` across. It is darker than a shadow is.
    pub fn solid(&self, radius: usize) -> Plane<bool> {
        let (wide, left) = (filters::closed(&self.grey, radius), (1.0 - 0.9 * self.wall).min(0.3));
        let pixels = self.paper.items.iter().zip(&wide.items);
        Plane::new(wide.extent, pixels.map(|(&paper, &wide)| f32::from(paper) < left * f32::from(wide)).collect())
    }

    /// For each piece, whether it is anywhere nearly as dark as a wall.
    pub fn are_firm(&self, pieces: &Blobs) -> Vec<bool> {
        let mut is_firm = vec![false; pieces.all.len()];
        for (mut pixels, piece) in pieces.runs() {
            is_firm[piece] = is_firm[piece] || pixels.any(|pixel| self.darkness(pixel) > 0.65 * self.wall);
        }
        is_firm
    }
}
