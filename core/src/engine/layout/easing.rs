//! Eases a sketch apart, and never lets one line cross another.
//!
//! Lines pull, points push one another, and a line pushes a point that is near it. In a round, nothing moves by as much
//! as half of the gap between it and anything that it could pass through.

use super::sketch::{Line, Sketch};
use crate::base::budget::{Budget, Halt};
use crate::base::point::Point;

const MOST_ROUNDS: usize = 500;
/// A round compares each point with each line. So many comparisons take about a fifth of a second.
const MOST_COMPARISONS: usize = 30_000_000;
/// A line pushes the points that are nearer than this.
const REACH: f64 = 0.9;
/// What a point may move by in the first round.
const FIRST_STEP: f64 = 0.12;

/// What sets the sizes in an eased sketch.
pub(super) trait Forces {
    /// Of a line of some length, on its ends.
    fn pull(&self, line: Line, length: f64) -> f64;

    /// Of one point on another, so far away.
    fn push(&self, gap: f64) -> f64;
}

/// All lines are alike, and points are felt from afar, which opens out the whole.
pub(super) struct Even;

impl Forces for Even {
    fn pull(&self, _: Line, length: f64) -> f64 {
        2.0 * length / (0.5 + length)
    }

    fn push(&self, gap: f64) -> f64 {
        0.35 / (gap * gap.sqrt())
    }
}

/// The first `fixed` points stay where they are.
pub(super) fn ease(sketch: &mut Sketch, laws: &impl Forces, fixed: usize, budget: &Budget) -> Result<(), Halt> {
    let count = sketch.points.len();
    let rounds = (MOST_COMPARISONS / (count * (count + sketch.lines.len()))).min(MOST_ROUNDS);
    for round in 0..rounds {
        budget.poll()?;
        let mut forces = vec![Point::default(); count];
        let mut leeways = vec![FIRST_STEP * (1.0 - round as f64 / rounds as f64); count];
        for line @ [from, to] in sketch.lines_and_points() {
            let ends @ [start, end] = sketch.ends(line);
            let pull = if from == to {
                Point::default()
            } else {
                (end - start).unit() * laws.pull(line, (end - start).length())
            };
            forces[from] = forces[from] + pull;
            forces[to] = forces[to] - pull;
            for (index, &point) in sketch.points.iter().enumerate().filter(|(index, _)| !line.contains(index)) {
                let share = point.share_along(ends);
                let away = point - start.towards(end, share);
                let gap = away.length().max(1e-12);
                for moved in [index, from, to] {
                    leeways[moved] = leeways[moved].min(0.3 * gap);
                }
                let strength = if from == to { laws.push(gap) } else { (REACH - gap).max(0.0).powi(2) / gap };
                let push = away * (strength / gap);
                forces[index] = forces[index] + push;
                forces[from] = forces[from] - push * (1.0 - share);
                forces[to] = forces[to] - push * share;
            }
        }
        for ((point, force), leeway) in sketch.points.iter_mut().zip(forces).zip(leeways).skip(fixed) {
            *point = *point + force.unit() * (0.06 * force.length()).min(leeway);
        }
    }
    Ok(())
}
