//! The two outer cells that lie furthest apart.

use std::cmp::Reverse;

use crate::base::budget::{Budget, Halt};
use crate::base::number::Length;
use crate::model::distances::{Direction, Distances, Measure};
use crate::model::maze::{Maze, PlaceId};

/// Makes them the ends. Two sweeps find them in a tree, and elsewhere a pair at least half as far apart, unless it
/// `searches`.
pub(super) fn move_apart(maze: &mut Maze, searches: bool, budget: &Budget) -> Result<(), Halt> {
    let (graph, outline) = (&maze.graph, maze.outline());
    let mut outer: Vec<PlaceId> = graph
        .places()
        .filter(|&place| outline.as_ref().is_none_or(|outline| outline.outer_sides(place).next().is_some()))
        .collect();
    let from = |place| Distances::new(graph, [place], Direction::Either, Measure::Length, budget);
    let farthest = |distances: &Distances, among: &[PlaceId]| {
        let reached = among.iter().filter(|&&place| distances[place] != Length::ENDLESS);
        reached.map(|&place| (distances[place], place)).max().unwrap_or_default()
    };
    let first = farthest(&from(outer.first().copied().unwrap_or(0))?, &outer).1;
    let from_first = from(first)?;
    let (mut best, second) = farthest(&from_first, &outer);
    let mut ends = [first, second];
    if searches {
        // Two places that are both near the middle cannot be far apart, so only those far from it need a sweep.
        let mut remoteness: Vec<Length> = graph.places().map(|place| from_first[place]).collect();
        let (mut probe, mut middle) = (second, first);
        for _ in 0..3 {
            let distances = from(probe)?;
            graph.places().zip(&mut remoteness).for_each(|(place, most)| *most = distances[place].max(*most));
            middle = graph.places().min_by_key(|&place| remoteness[place as usize]).unwrap_or(first);
            probe = farthest(&from(middle)?, &outer).1;
        }
        let from_middle = from(middle)?;
        outer.sort_by_key(|&place| Reverse(from_middle[place]));
        for &place in &outer {
            if from_middle[place].times(2) <= best {
                break;
            }
            let (distance, other) = farthest(&from(place)?, &outer);
            if distance > best {
                (best, ends) = (distance, [place, other]);
            }
        }
    }
    // The start is nearer the top left.
    let slant = |place| maze.position(place).map_or(0.0, |[row, column]| row + column);
    ends.sort_by(|&a, &b| slant(a).total_cmp(&slant(b)).then(a.cmp(&b)));
    [maze.starts, maze.goals] = ends.map(|end| vec![end]);
    Ok(())
}
