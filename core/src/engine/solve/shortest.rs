//! One shortest route from any start to any goal.
//!
//! Breadth-first search where all passages are alike, in four bytes a place; else Dijkstra's method.

use crate::base::dijkstra::Dijkstra;
use std::collections::VecDeque;

use crate::base::budget::{Budget, Halt};
use crate::base::number::Length;
use crate::base::sets::members;
use crate::model::maze::graph::Link;
use crate::model::maze::{Graph, PassageId, PlaceId, Walk};
use crate::model::query::Query;

/// `came_by` holds one of these, or a passage plus one.
const UNREACHED: PassageId = 0;
const START: PassageId = PassageId::MAX;

/// The question's stops and bounds are not looked at.
pub(super) fn route(query: &Query, budget: &Budget) -> Result<Option<Walk>, Halt> {
    if let Some(found) = query.graph.flood(members(&query.from), members(&query.to), budget) {
        return found;
    }
    between(&query.graph, members(&query.from), |place| query.to[place as usize], |link| link.outward, budget)
}

pub fn between(
    graph: &Graph,
    starts: impl IntoIterator<Item = PlaceId>,
    is_goal: impl Fn(PlaceId) -> bool,
    follows: impl Fn(&Link) -> bool,
    budget: &Budget,
) -> Result<Option<Walk>, Halt> {
    let mut search =
        Search { graph, is_goal, follows, came_by: budget.filled(UNREACHED, graph.place_count())?, budget };
    let starts: Vec<PlaceId> = starts.into_iter().inspect(|&start| search.came_by[start as usize] = START).collect();
    let goal =
        if graph.uniform_length().is_some() { search.breadth_first(starts)? } else { search.dijkstra(starts)? };
    let Some(mut place) = goal else { return Ok(None) };
    let mut passages = Vec::new();
    while search.came_by[place as usize] != START {
        passages.push(search.came_by[place as usize] - 1);
        place = graph.passage(search.came_by[place as usize] - 1).other_end(place);
    }
    passages.reverse();
    Ok(Some(Walk { first: place, passages }))
}

struct Search<'a, G, F> {
    graph: &'a Graph,
    is_goal: G,
    follows: F,
    came_by: Vec<PassageId>,
    budget: &'a Budget,
}

impl<G: Fn(PlaceId) -> bool, F: Fn(&Link) -> bool> Search<'_, G, F> {
    fn breadth_first(&mut self, starts: Vec<PlaceId>) -> Result<Option<PlaceId>, Halt> {
        let mut meter = self.budget.meter();
        let mut queue = VecDeque::from(starts);
        while let Some(place) = queue.pop_front() {
            meter.tick(2)?;
            if (self.is_goal)(place) {
                return Ok(Some(place));
            }
            for link in self.graph.links(place) {
                if (self.follows)(&link) && self.came_by[link.other as usize] == UNREACHED {
                    self.came_by[link.other as usize] = link.passage + 1;
                    queue.push_back(link.other);
                }
            }
        }
        Ok(None)
    }

    fn dijkstra(&mut self, starts: Vec<PlaceId>) -> Result<Option<PlaceId>, Halt> {
        let mut meter = self.budget.meter();
        let mut distances = self.budget.filled(Length::ENDLESS, self.came_by.len())?;
        let mut search = Dijkstra::new(&mut distances[..], starts, Length::ZERO);
        while let Some((place, distance)) = search.nearest() {
            meter.tick(8)?;
            if (self.is_goal)(place) {
                return Ok(Some(place));
            }
            for link in self.graph.links(place).filter(&self.follows) {
                if search.offer(link.other, distance + self.graph.length(link.passage)).is_some() {
                    self.came_by[link.other as usize] = link.passage + 1;
                }
            }
        }
        Ok(None)
    }
}
