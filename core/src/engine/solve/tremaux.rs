//! Trémaux's rules, as Dudeney gives them, in time linear in the maze.
//!
//! 1. No passage is walked more than twice.
//! 2. At a new place, take any new passage.
//! 3. On coming by a new passage to an old place or a dead end, go back by it.
//! 4. On coming by an old passage to an old place, take a new passage if there is one, else the one walked only once.

use fixedbitset::FixedBitSet;

use crate::base::budget::{Budget, Halt};
use crate::base::random::Random;
use crate::model::guided::{Choice, GuidedWalk, Rule};
use crate::model::maze::{Maze, PassageId, PlaceId, Walk};

/// On the stack, below a place's untried passages: the passage that first led to it.
#[derive(Clone, Copy)]
enum Pending {
    Onward(PassageId),
    Back(PassageId),
}

/// The maze must have no one-way passages. With a seed, new passages are taken at random; else in their order.
pub fn walk(
    maze: &Maze,
    start: PlaceId,
    goals: &FixedBitSet,
    seed: Option<u64>,
    budget: &Budget,
) -> Result<GuidedWalk, Halt> {
    let mut random = seed.map(Random::new);
    in_order(maze, start, goals, |_, exits| random.iter_mut().for_each(|random| random.shuffle(exits)), budget)
}

/// `arrange` puts the passages at a new place in the order in which they are tried.
pub fn in_order(
    maze: &Maze,
    start: PlaceId,
    goals: &FixedBitSet,
    mut arrange: impl FnMut(PlaceId, &mut [PassageId]),
    budget: &Budget,
) -> Result<GuidedWalk, Halt> {
    let (graph, mut meter) = (&maze.graph, budget.meter());
    let mut is_old = FixedBitSet::with_capacity(graph.place_count());
    let mut is_walked = FixedBitSet::with_capacity(graph.passage_slots());
    let mut guided =
        GuidedWalk { walk: Walk { first: start, passages: Vec::new() }, found: false, choices: Vec::new() };
    let (mut place, mut pending, mut exits) = (start, Vec::new(), Vec::new());
    while !goals[place as usize] {
        meter.tick(4)?;
        let came_by = guided.walk.passages.last().copied();
        let came_by_new = came_by.is_some_and(|passage| !is_walked.put(passage as usize));
        let is_new = !is_old.put(place as usize);
        if is_new {
            maze.passages_in_order(place, &mut exits);
            arrange(place, &mut exits);
            budget.grow(&mut pending, exits.len() + 1)?;
            pending
                .extend(came_by.map(Pending::Back).into_iter().chain(exits.iter().rev().copied().map(Pending::Onward)));
        }
        let mut untaken = std::iter::from_fn(|| pending.pop())
            .filter(|next| !matches!(next, Pending::Onward(id) if is_walked[*id as usize]));
        let (passage, rule) = match came_by.filter(|_| came_by_new && !is_new) {
            Some(passage) => (passage, Rule::BackFromOldPlace),
            None => match untaken.next() {
                Some(Pending::Onward(passage)) => (passage, if is_new { Rule::NewPlace } else { Rule::StillNew }),
                Some(Pending::Back(passage)) => {
                    (passage, if is_new { Rule::BackFromDeadEnd } else { Rule::WalkedOnce })
                }
                None => return Ok(guided),
            },
        };
        // In a corridor there is nothing to choose.
        if graph.links(place).nth(if place == start { 1 } else { 2 }).is_some()
            || matches!(rule, Rule::BackFromDeadEnd | Rule::BackFromOldPlace)
        {
            budget.grow(&mut guided.choices, 1)?;
            guided.choices.push(Choice { steps: guided.walk.passages.len() as u32, place, rule });
        }
        budget.grow(&mut guided.walk.passages, 1)?;
        guided.walk.passages.push(passage);
        place = graph.passage(passage).other_end(place);
    }
    Ok(GuidedWalk { found: true, ..guided })
}
