//! Wears the floor away, nearest the walls first, until lines one pixel wide are left.
//!
//! A pixel goes only if that parts nothing and joins nothing, so the lines go round just the walls that the floor does.

use super::distance::is_ridge;
use super::ground::Sheet;
use crate::base::diagnostic::Diagnostic;
use crate::formats::Job;
use crate::model::maze::origin::Ground;
use crate::model::maze::plane::Plane;

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Gone,
    Waiting,
    /// Its turn has come, but it was needed then.
    Needed,
    Ridge,
    Gate,
}

/// A bit for each of the eight neighbours that is still there.
fn neighbours(states: &Plane<State>, pixel: usize) -> u8 {
    states
        .around(pixel)
        .iter()
        .enumerate()
        .fold(0, |bits, (bit, &next)| bits | u8::from(states[next] != State::Gone) << bit)
}

/// Yokoi's test: going round the pixel, one passes from open ground to floor exactly once.
fn is_spare(neighbours: u8) -> bool {
    let crossings = !neighbours & (neighbours.rotate_right(1) | neighbours.rotate_right(2)) & 0b0101_0101;
    crossings.count_ones() == 1
}

/// The pixels of the lines, in reading order.
pub(super) fn lines(sheet: &Sheet, job: &mut Job) -> Result<Vec<usize>, Diagnostic> {
    let mut states = sheet.ground.map(|ground| if ground == Ground::Floor { State::Waiting } else { State::Gone });
    sheet.gates.iter().for_each(|&gate| states[gate] = State::Gate);
    // By quarters of a pixel of clearance.
    let mut layers: Vec<Vec<u32>> = Vec::new();
    let floor = (0..states.items.len()).filter(|&pixel| states[pixel] == State::Waiting);
    for pixel in floor {
        let layer = (4.0 * (sheet.clearance[pixel] as f32).sqrt()) as usize;
        layers.resize_with(layers.len().max(layer + 1), Vec::new);
        layers[layer].push(pixel as u32);
    }
    let least_ridge = (sheet.corridor / 8.0).powi(2) as u32;
    let mut pending = Vec::new();
    for pixel in layers.into_iter().flatten().map(|pixel| pixel as usize) {
        job.tick(6)?;
        let is_kept = sheet.clearance[pixel] > least_ridge && is_ridge(&sheet.clearance, pixel);
        states[pixel] = if is_kept { State::Ridge } else { State::Needed };
        pending.push(pixel);
        while let Some(pixel) = pending.pop() {
            if states[pixel] == State::Needed && is_spare(neighbours(&states, pixel)) {
                states[pixel] = State::Gone;
                pending.extend(states.around(pixel).into_iter().filter(|&next| states[next] == State::Needed));
            }
        }
    }
    // A ridge may be two pixels wide. It is shaved from each side in turn, and its ends stay.
    let mut left: Vec<usize> = (0..states.items.len()).filter(|&pixel| states[pixel] != State::Gone).collect();
    loop {
        let before = left.len();
        for side in [0, 4, 2, 6] {
            job.tick(3 * left.len())?;
            let exposed: Vec<usize> =
                left.iter().copied().filter(|&pixel| neighbours(&states, pixel) >> side & 1 == 0).collect();
            for pixel in exposed {
                let around = neighbours(&states, pixel);
                if states[pixel] != State::Gate && around.count_ones() > 1 && is_spare(around) {
                    states[pixel] = State::Gone;
                }
            }
            left.retain(|&pixel| states[pixel] != State::Gone);
        }
        if left.len() == before {
            return Ok(left);
        }
    }
}
