//! Whether an image is black on white or white on black.

use super::blobs::Bounds;
use super::tones::Tone;
use crate::maze::plane::Plane;

/// Whether the maze is white on black. `is_light` gives `None` for a mark.
///
/// The border of the image is a margin or the outer wall. Walls seldom cover more than the floor does; where the two cover
/// as much, a margin has a nearly whole ring inside it, and an outer wall has walls that start from it.
pub(super) fn walls_are_light(tones: &Plane<Tone>, is_light: impl Fn(Tone) -> Option<bool>) -> bool {
    let table: [Option<bool>; 256] = std::array::from_fn(|tone| is_light(tone as Tone));
    let light = |row: usize, column: usize| table[usize::from(tones.row(row)[column])];
    let ring = |[top, left, bottom, right]: [usize; 4]| -> Vec<Option<bool>> {
        let across = (left..right).map(|column| light(top, column)).chain((top..bottom).map(|row| light(row, right)));
        let back = (left..=right)
            .rev()
            .map(|column| light(bottom, column))
            .chain((top..bottom).rev().map(|row| light(row, left)));
        across.chain(back).collect()
    };
    let share = |pixels: &[Option<bool>], kind: bool| {
        pixels.iter().filter(|&&pixel| pixel == Some(kind)).count() as f64 / pixels.len() as f64
    };
    let border = ring([0, 0, tones.height() - 1, tones.width() - 1]);
    let outer = share(&border, true) >= share(&border, false);
    let Some(Bounds { rows, columns }) = Bounds::of(tones, |tone| table[usize::from(tone)] == Some(!outer)) else {
        return false;
    };
    let [top, left, bottom, right] = [rows.start, columns.start, rows.end - 1, columns.end - 1];
    // An odd step, so that it does not keep to the rows of wall or of floor.
    let sample: Vec<Option<bool>> = (top..=bottom)
        .step_by(((bottom - top) / 500) | 1)
        .flat_map(|row| (left..=right).map(move |column| (row, column)))
        .map(|(row, column)| light(row, column))
        .collect();
    let (covered, other) = (share(&sample, outer), share(&sample, !outer));
    let covered = if outer { covered / (covered + other) } else { covered };
    let inner = ring([top, left, bottom, right]);
    let gaps = inner.windows(2).filter(|pair| pair[0] == Some(!outer) && pair[1] == Some(outer)).count();
    let is_ringed = share(&inner, !outer) >= 0.8;
    let has_gates = share(&border, !outer) > 0.0;
    let is_wall_with_gates = has_gates && share(&border, outer) >= 0.88;
    let border_is_wall = match outer {
        true if has_gates => covered < 0.25 || is_wall_with_gates && covered < 0.58 && !is_ringed && border.len() > 40,
        true => covered < 0.35 && !(is_ringed && gaps <= 4),
        false if has_gates => covered < 0.65 || is_wall_with_gates && covered < 0.8,
        false if covered > 0.65 => !is_ringed && covered < 0.75,
        false => {
            let depths = columns.map(|column| rows.clone().take_while(|&row| light(row, column) == Some(true)).count());
            let block = depths.filter(|&depth| depth > 0).min().unwrap_or(0);
            let margins = [top, left, tones.height() - 1 - bottom, tones.width() - 1 - right];
            let margin_is_a_block = gaps > 0 && margins.iter().all(|margin| margin.abs_diff(block) <= 1);
            covered < 0.35 || !is_ringed || gaps > 2 || margin_is_a_block
        }
    };
    border_is_wall == outer
}
