//! Measures of how hard a maze is to thread.

use crate::base::budget::{Budget, Halt};
use crate::base::number::Length;
use crate::base::sets::set_of;
use crate::engine::solve::{shortest, tremaux};
use crate::model::distances::{Direction, Distances, Measure};
use crate::model::maze::{Maze, PassageId, PlaceId, Walk};

pub struct Difficulty {
    /// A shortest one.
    pub route: Walk,
    pub choices: usize,
    pub deepest: Length,
    pub effort: usize,
}

/// `None` if no goal can be reached. Every place must have a position, and no passage be one-way.
pub fn measure(maze: &Maze, budget: &Budget) -> Result<Option<Difficulty>, Halt> {
    let (graph, goals) = (&maze.graph, set_of(maze.graph.place_count(), maze.goals.iter().copied()));
    let Some(route) = shortest::between(
        graph,
        maze.starts.iter().copied(),
        |place| goals[place as usize],
        |link| link.outward,
        budget,
    )?
    else {
        return Ok(None);
    };
    let ways_on = |(step, place)| graph.links(place).size() - usize::from(step > 0);
    let choices =
        route.places(graph).take(route.passages.len()).enumerate().map(ways_on).filter(|&ways| ways > 1).count();
    let distances = Distances::new(graph, route.places(graph), Direction::Forward, Measure::Length, budget)?;
    let deepest =
        graph.places().map(|place| distances[place]).filter(|&far| far != Length::ENDLESS).max().unwrap_or_default();
    let nearest_first = |place: PlaceId, passages: &mut [PassageId]| {
        let flight = |id| {
            maze.goals
                .iter()
                .filter_map(|&goal| maze.crow_flight([graph.passage(id).other_end(place), goal]))
                .fold(f64::INFINITY, f64::min)
        };
        passages.sort_by(|&a, &b| flight(a).total_cmp(&flight(b)).then(a.cmp(&b)));
    };
    let effort = tremaux::in_order(maze, route.first, &goals, nearest_first, budget)?.walk.passages.len();
    Ok(Some(Difficulty { route, choices, deepest, effort }))
}
