//! One shortest route from any start to any goal, stops and bounds aside.
//!
//! Breadth-first search where all passages are alike, in four bytes a place; else Dijkstra's method.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use crate::budget::{Budget, Halt};
use crate::maze::{PassageId, PlaceId, Walk};
use crate::number::Length;
use crate::query::{Query, members};

const UNREACHED: PassageId = PassageId::MAX;
const START: PassageId = PassageId::MAX - 1;

pub(super) fn route(query: &Query, budget: &Budget) -> Result<Option<Walk>, Halt> {
    let mut came_by = budget.filled(UNREACHED, query.graph.place_count())?;
    members(&query.from).for_each(|start| came_by[start as usize] = START);
    let search = if query.graph.uniform_length().is_some() { breadth_first } else { dijkstra };
    let Some(mut place) = search(query, &mut came_by, budget)? else { return Ok(None) };
    let mut passages = Vec::new();
    while came_by[place as usize] != START {
        passages.push(came_by[place as usize]);
        place = query.graph.passage(came_by[place as usize]).other_end(place);
    }
    passages.reverse();
    Ok(Some(Walk { first: place, passages }))
}

fn breadth_first(query: &Query, came_by: &mut [PassageId], budget: &Budget) -> Result<Option<PlaceId>, Halt> {
    let mut meter = budget.meter();
    let mut queue: VecDeque<PlaceId> = members(&query.from).collect();
    while let Some(place) = queue.pop_front() {
        meter.tick(2)?;
        if query.to[place as usize] {
            return Ok(Some(place));
        }
        for link in query.graph.exits(place) {
            if came_by[link.other as usize] == UNREACHED {
                came_by[link.other as usize] = link.passage;
                queue.push_back(link.other);
            }
        }
    }
    Ok(None)
}

fn dijkstra(query: &Query, came_by: &mut [PassageId], budget: &Budget) -> Result<Option<PlaceId>, Halt> {
    let mut meter = budget.meter();
    let mut distances = budget.filled(Length::ENDLESS, came_by.len())?;
    members(&query.from).for_each(|start| distances[start as usize] = Length::ZERO);
    let mut heap: BinaryHeap<_> = members(&query.from).map(|start| Reverse((Length::ZERO, start))).collect();
    while let Some(Reverse((distance, place))) = heap.pop() {
        meter.tick(8)?;
        if query.to[place as usize] {
            return Ok(Some(place));
        }
        if distance > distances[place as usize] {
            continue;
        }
        for link in query.graph.exits(place) {
            let further = distance + query.graph.length(link.passage);
            if further < distances[link.other as usize] {
                (distances[link.other as usize], came_by[link.other as usize]) = (further, link.passage);
                heap.push(Reverse((further, link.other)));
            }
        }
    }
    Ok(None)
}
