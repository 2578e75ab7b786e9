//! A drawing with no crossing, by Tutte's method: the rim is pinned to a circle, and every other point is put at the
//! mean of its neighbours. It shows what symmetry there is, but what lies deep inside can be smaller than a float can
//! tell.

use super::mesh::Mesh;
use crate::base::budget::{Budget, Halt};
use crate::base::point::Point;

const MOST_STEPS: usize = 1000;
const SETTLED: f64 = 1e-9;

/// In a circle of radius 1. The points move to where nothing pulls them, by conjugate gradients.
pub(super) fn points(mesh: &Mesh, budget: &Budget) -> Result<Vec<Point>, Halt> {
    let mut points = vec![Point::default(); mesh.count];
    let mut is_pinned = vec![false; mesh.count];
    for (index, &point) in mesh.rim.iter().enumerate() {
        points[point] = Point::round_the_clock(-(index as f64) / mesh.rim.len() as f64);
        is_pinned[point] = true;
    }
    let mut stiffness = vec![0.0f64; mesh.count];
    for &corner in mesh.triangles.as_flattened() {
        stiffness[corner] += 2.0;
    }
    let dot = |some: &[Point], others: &[Point]| some.iter().zip(others).map(|(a, b)| a.dot(*b)).sum::<f64>();
    let mut left = pulls(mesh, &is_pinned, &points);
    let mut way = vec![Point::default(); mesh.count];
    let mut last_strain = f64::INFINITY;
    for _ in 0..MOST_STEPS {
        budget.poll()?;
        let gives = Vec::from_iter(left.iter().zip(&stiffness).map(|(&pull, stiffness)| pull * stiffness.recip()));
        if gives.iter().all(|give| give.dot(*give) < SETTLED * SETTLED) {
            break;
        }
        let strain = dot(&left, &gives);
        for (way, give) in way.iter_mut().zip(gives) {
            *way = give + *way * (strain / last_strain);
        }
        last_strain = strain;
        let change = pulls(mesh, &is_pinned, &way);
        let step = -strain / dot(&way, &change);
        for point in 0..mesh.count {
            points[point] = points[point] + way[point] * step;
            left[point] = left[point] + change[point] * step;
        }
    }
    Ok(points)
}

/// On each point that is not pinned, if the points were at `places`.
fn pulls(mesh: &Mesh, is_pinned: &[bool], places: &[Point]) -> Vec<Point> {
    let mut pulls = vec![Point::default(); places.len()];
    for &corners in &mesh.triangles {
        let sum = places[corners[0]] + places[corners[1]] + places[corners[2]];
        for corner in corners.into_iter().filter(|&corner| !is_pinned[corner]) {
            pulls[corner] = pulls[corner] + sum - places[corner] * 3.0;
        }
    }
    pulls
}
