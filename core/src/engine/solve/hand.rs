//! A hand on the wall: at each place, take the first passage to that side of the one just walked.

use std::f64::consts::{PI, TAU};

use fixedbitset::FixedBitSet;

use crate::base::budget::{Budget, Halt};
use crate::model::guided::{GuidedWalk, Hand};
use crate::model::maze::graph::Link;
use crate::model::maze::{Maze, PlaceId, Walk};

/// Every place must have a position. The walker stops at the first goal, or on the point of repeating a step.
pub fn walk(maze: &Maze, start: PlaceId, goals: &FixedBitSet, hand: Hand, budget: &Budget) -> Result<GuidedWalk, Halt> {
    let graph = &maze.graph;
    let mut meter = budget.meter();
    let mut is_walked = FixedBitSet::with_capacity(2 * graph.passage_slots());
    let mut walk = Walk { first: start, passages: Vec::new() };
    // The left hand tries the passages clockwise from behind, and the right hand the other way.
    let sense = if hand == Hand::Left { 1.0 } else { -1.0 };
    // Parallel passages lie side by side, so the order in which they leave one place is the reverse at the other.
    let bearing = |from: PlaceId, link: &Link| {
        let beside = f64::from(link.passage) * if from < link.other { sense } else { -sense };
        ((sense * maze.bearing(from, link.other)).rem_euclid(TAU), beside)
    };
    let (mut place, mut behind) =
        (start, ((sense * maze.entrance_bearing(start).unwrap_or(PI)).rem_euclid(TAU), f64::INFINITY));
    while !goals[place as usize] {
        let turns = graph.exits(place).filter(|link| link.other != place).map(|link| (bearing(place, &link), link));
        meter.tick(8 * turns.clone().count())?;
        let order = |&(bearing, _): &((f64, f64), Link)| (bearing <= behind, bearing);
        let next = turns.min_by(|a, b| order(a).partial_cmp(&order(b)).unwrap_or(std::cmp::Ordering::Equal));
        let Some((_, link)) =
            next.filter(|(_, link)| !is_walked.put(2 * link.passage as usize + usize::from(place < link.other)))
        else {
            return Ok(GuidedWalk { walk, found: false, choices: Vec::new() });
        };
        budget.grow(&mut walk.passages, 1)?;
        walk.passages.push(link.passage);
        (place, behind) = (link.other, bearing(link.other, &Link { other: place, ..link }));
    }
    Ok(GuidedWalk { walk, found: true, choices: Vec::new() })
}
