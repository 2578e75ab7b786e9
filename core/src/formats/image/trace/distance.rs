//! How far each pixel is from the nearest of some others, exactly, in linear time.
//!
//! Down the columns this is a plain count. Along each row it is then the lowest of a set of parabolas, as Felzenszwalb
//! and Huttenlocher showed.

use crate::base::diagnostic::Diagnostic;
use crate::formats::Job;
use crate::model::maze::plane::Plane;

/// Distances stop growing here, so that their squares fit.
const FARTHEST: u32 = 1 << 15;

/// The square of the distance to the nearest pixel that `is_source` picks.
pub(in crate::formats::image) fn squared<T: Copy>(
    plane: &Plane<T>,
    is_source: impl Fn(T) -> bool,
    job: &mut Job,
) -> Result<Plane<u32>, Diagnostic> {
    let mut distances = Plane::new(plane.extent, job.filled(0, plane.items.len())?);
    let mut run = vec![FARTHEST; plane.width()];
    for row in 0..plane.height() {
        run.iter_mut()
            .zip(plane.row(row))
            .for_each(|(run, &item)| *run = if is_source(item) { 0 } else { (*run + 1).min(FARTHEST) });
        distances.row_mut(row).copy_from_slice(&run);
    }
    run.fill(FARTHEST);
    // The parabolas that are lowest somewhere, from the left: the column of each, its height, and where it takes over.
    let mut lowest: Vec<(i64, i64, i64)> = Vec::new();
    for row in (0..plane.height()).rev() {
        job.tick(plane.width())?;
        let line = distances.row_mut(row);
        run.iter_mut().zip(&*line).for_each(|(run, &from_above)| *run = (*run + 1).min(from_above));
        lowest.clear();
        for (column, height) in (0..).zip(run.iter().map(|&run| i64::from(run).pow(2))) {
            let takes_over = |&(other, other_height, _): &(i64, i64, i64)| {
                (height + column * column - other_height - other * other).div_euclid(2 * (column - other)) + 1
            };
            while lowest.pop_if(|last| takes_over(last) <= last.2).is_some() {}
            lowest.push((column, height, lowest.last().map_or(i64::MIN, takes_over)));
        }
        let mut current = 0;
        for (column, distance) in (0..).zip(line) {
            current += lowest[current + 1..].iter().take_while(|next| next.2 <= column).count();
            let (foot, height, _) = lowest[current];
            *distance = (height + (column - foot).pow(2)) as u32;
        }
    }
    Ok(distances)
}

/// Whether a pixel is on a ridge of the distances: in no direction do they rise half as fast as they do away from a
/// wall. The ridge into a square corner is steeper than that, and so is left out.
pub(super) fn is_ridge(squared: &Plane<u32>, index: usize) -> bool {
    let here = (squared[index] as f32).sqrt();
    let [straight, diagonal] = [here + 0.5, here + 0.7].map(|most| most * most);
    squared
        .around(index)
        .into_iter()
        .zip([straight, diagonal].into_iter().cycle())
        .all(|(next, most)| (squared[next] as f32) < most)
}
