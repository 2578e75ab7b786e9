//! Points whose distances on the page are as like those in the maze as they can be: first from a few far-apart places,
//! then by stress majorization.

use super::sketch::Sketch;
use crate::base::budget::{Budget, Halt};
use crate::base::point::Point;
use crate::base::random::Random;
use crate::model::distances::{Direction, Distances, Measure};
use crate::model::maze::{Graph, PlaceId};

/// Majorization takes time and memory for every pair of places, so a larger maze keeps its first layout.
const MOST_REFINED: usize = 600;
/// What a crossing adds to the stress of a layout.
const CROSSING: f64 = 0.15;

/// A passage is about 1 long. The points that are `given` stay where they are.
pub(super) fn points(graph: &Graph, given: &[Option<Point>], budget: &Budget) -> Result<Vec<Point>, Halt> {
    let count = graph.place_count();
    let kept =
        |points: &[Point]| Vec::from_iter(points.iter().zip(given).map(|(&point, given)| given.unwrap_or(point)));
    let mut first = from_landmarks(graph, budget)?;
    if count > MOST_REFINED {
        return Ok(kept(&first));
    }
    let apart: Vec<Vec<f64>> =
        graph.places().map(|place| steps_from(graph, place, budget)).collect::<Result<_, Halt>>()?;
    // A small maze is cheap to lay out, so it is tried from several beginnings.
    let tries = (2000 / (count + 1).pow(2) + 1).clamp(if count <= 60 { 8 } else { 1 }, 24);
    let mut random = Random::new(1);
    let mut best = (f64::INFINITY, Vec::new());
    for _ in 0..tries {
        let mut sketch = Sketch::new(graph, kept(&first));
        let stress = refine(&mut sketch.points, &apart, given, budget)? + CROSSING * crossings(&sketch) as f64;
        if stress < best.0 - 1e-6 {
            best = (stress, sketch.points);
        }
        first.fill_with(|| Point { x: random.fraction(), y: random.fraction() });
    }
    Ok(best.1)
}

/// Places in other parts count as a little further than the furthest in this one.
fn steps_from(graph: &Graph, place: PlaceId, budget: &Budget) -> Result<Vec<f64>, Halt> {
    let steps = Distances::new(graph, [place], Direction::Either, Measure::Steps, budget)?;
    let reached = |other: PlaceId| u32::try_from(steps[other].0).ok();
    let beyond = graph.places().filter_map(reached).max().unwrap_or(0) + 1;
    Ok(graph.places().map(|other| reached(other).unwrap_or(beyond).into()).collect())
}

fn from_landmarks(graph: &Graph, budget: &Budget) -> Result<Vec<Point>, Halt> {
    let mut nearest = steps_from(graph, 0, budget)?;
    let mut rows = Vec::new();
    for _ in 0..4 {
        let furthest = graph.places().max_by(|&a, &b| nearest[a as usize].total_cmp(&nearest[b as usize])).unwrap_or(0);
        let row = steps_from(graph, furthest, budget)?;
        for (least, &steps) in nearest.iter_mut().zip(&row) {
            *least = if rows.is_empty() { steps } else { least.min(steps) };
        }
        rows.push(row);
    }
    // A little noise parts the places that are equally far from all four.
    let mut random = Random::new(0);
    let mut coordinate =
        |row: usize, place: usize| (rows[row][place] - rows[row + 1][place]) / 2.0 + 0.4 * random.fraction();
    Ok((0..graph.place_count()).map(|place| Point { x: coordinate(0, place), y: coordinate(2, place) }).collect())
}

/// Moves each free place to where the others would have it, again and again, and gives the stress that is left.
fn refine(points: &mut [Point], apart: &[Vec<f64>], given: &[Option<Point>], budget: &Budget) -> Result<f64, Halt> {
    const ROUNDS: usize = 200;
    let wanted = |a: usize, b: usize| apart[a][b].max(apart[b][a]);
    for _ in 0..ROUNDS {
        budget.poll()?;
        for place in (0..points.len()).filter(|&place| given[place].is_none() && apart.len() > 1) {
            let pulls = (0..points.len()).filter(|&other| other != place).map(|other| {
                let distance = wanted(place, other);
                (points[other] + (points[place] - points[other]).unit() * distance, distance.powi(-2))
            });
            let (sum, weight) = pulls
                .fold((Point::default(), 0.0), |(sum, total), (point, weight)| (sum + point * weight, total + weight));
            points[place] = sum * weight.recip();
        }
    }
    let pairs = (0..points.len()).flat_map(|a| (0..a).map(move |b| (a, b)));
    Ok(pairs.map(|(a, b)| ((points[a] - points[b]).length() / wanted(a, b) - 1.0).powi(2)).sum())
}

fn crossings(sketch: &Sketch) -> usize {
    const MOST_COMPARED: usize = 400;
    let lines = &sketch.lines[..sketch.lines.len().min(MOST_COMPARED)];
    let with_earlier = |index: usize| lines[..index].iter().filter(|&&other| sketch.cross(lines[index], other)).count();
    (0..lines.len()).map(with_earlier).sum()
}
