//! Whether an image is black on white or white on black.

use super::blobs::Bounds;
use super::tones::Tone;
use crate::model::maze::plane::Plane;

/// A border or a ring with this share of one shade is a whole wall, but for its gates.
const WHOLE_BORDER: f64 = 0.88;
const WHOLE_RING: f64 = 0.8;
/// A shade that covers less of the maze than this is thin walls; one that leaves less is the floor between them.
const THIN: f64 = 0.35;
/// The same, where a margin that the walls touch would look like a wall with gates.
const VERY_THIN: f64 = 0.25;
/// The most that walls of blocks cover: a half, and the outer wall.
const BLOCKS: f64 = 0.58;

/// A ring with more gaps is a corridor, which walls cross.
const MOST_GATES: usize = 4;

/// An image as light pixels, dark pixels and marks.
struct Shades<'a> {
    tones: &'a Plane<Tone>,
    is_light: [Option<bool>; 256],
}

impl Shades<'_> {
    fn at(&self, row: usize, column: usize) -> Option<bool> {
        self.is_light[usize::from(self.tones.row(row)[column])]
    }

    /// Some of the rows. The step is odd, so that it does not keep to the rows of wall or of floor.
    fn sample(&self, Bounds { rows, columns }: &Bounds) -> Vec<Option<bool>> {
        let rows = rows.clone().step_by(((rows.len() - 1) / 500) | 1);
        rows.flat_map(|row| columns.clone().map(move |column| self.at(row, column))).collect()
    }

    fn ring(&self, bounds: &Bounds) -> Vec<Option<bool>> {
        bounds.ring().map(|[row, column]| self.at(row, column)).collect()
    }

    /// For each column, how many pixels from the top of these bounds have one shade.
    fn depths(&self, Bounds { rows, columns }: &Bounds, is_light: bool) -> Vec<usize> {
        let depth = |column: usize| rows.clone().take_while(|&row| self.at(row, column) == Some(is_light)).count();
        columns.clone().map(depth).collect()
    }

    /// Whether the light along the top is often of one depth, as a wall is. The margin of a crooked scan is a wedge.
    fn has_level_top(&self, whole: &Bounds) -> bool {
        let mut depths = self.depths(whole, true);
        depths.sort_unstable();
        depths.chunk_by(|a, b| a == b).any(|same| 3 * same.len() >= depths.len())
    }

    /// Whether the margin is as deep all round as a corridor of the other shade is wide.
    fn has_margin_of_a_block(&self, inner: &Bounds, inner_is_light: bool) -> bool {
        let block = self.depths(inner, inner_is_light).into_iter().filter(|&depth| depth > 0).min().unwrap_or(0);
        let (below, right) = (self.tones.height() - inner.rows.end, self.tones.width() - inner.columns.end);
        [inner.rows.start, inner.columns.start, below, right].iter().all(|margin| margin.abs_diff(block) <= 1)
    }
}

fn share(pixels: &[Option<bool>], is_light: bool) -> f64 {
    pixels.iter().filter(|&&pixel| pixel == Some(is_light)).count() as f64 / pixels.len() as f64
}

/// Whether the maze is white on black. `is_light` gives `None` for a mark.
///
/// The border of the image is a margin or the outer wall. Walls seldom cover more than the floor does; where the two
/// cover as much, a margin has a nearly whole ring inside it, and an outer wall has walls that start from it. A close
/// call goes to dark walls.
pub(super) fn walls_are_light(tones: &Plane<Tone>, is_light: impl Fn(Tone) -> Option<bool>) -> bool {
    let shades = Shades { tones, is_light: std::array::from_fn(|tone| is_light(tone as Tone)) };
    let whole = Bounds::all(tones.extent);
    let border = shades.ring(&whole);
    let outer = share(&border, true) >= share(&border, false);
    let Some(inner) = Bounds::of(tones, |tone| shades.is_light[usize::from(tone)] == Some(!outer)) else {
        return false;
    };
    // The share of the maze that has the border's shade. Marks count against the dark.
    let sample = shades.sample(&inner);
    let (covered, other) = (share(&sample, outer), share(&sample, !outer));
    let covered = if outer { covered / (covered + other) } else { covered };
    let ring = shades.ring(&inner);
    let gaps = ring.windows(2).filter(|pair| pair[0] == Some(!outer) && pair[1] == Some(outer)).count();
    let is_ringed = share(&ring, !outer) >= WHOLE_RING;
    let has_gates = share(&border, !outer) > 0.0;
    let is_wall_with_gates = has_gates && share(&border, outer) >= WHOLE_BORDER;
    let border_is_wall = match outer {
        true if has_gates => {
            let may_be_blocks = is_wall_with_gates && covered < BLOCKS && !is_ringed && border.len() > 40;
            covered < VERY_THIN || may_be_blocks && shades.has_level_top(&whole)
        }
        true if covered < THIN => !(is_ringed && gaps <= MOST_GATES),
        true => covered < 0.5 && gaps > MOST_GATES && shades.has_margin_of_a_block(&inner, false),
        false if has_gates => covered < 1.0 - THIN || is_wall_with_gates && covered < WHOLE_RING,
        false if covered > 1.0 - THIN => !is_ringed && covered < 1.0 - VERY_THIN,
        false => covered < THIN || !is_ringed || gaps > 2 || gaps > 0 && shades.has_margin_of_a_block(&inner, true),
    };
    border_is_wall == outer
}
