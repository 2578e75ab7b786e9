//! Orders in which passages only lead onwards.

use crate::base::budget::{Budget, Halt};
use crate::model::maze::{Graph, PlaceId};

/// The places in an order in which every passage leads to a later one; `None` if one can walk in a circle.
pub(crate) fn topological(graph: &Graph, budget: &Budget) -> Result<Option<Vec<PlaceId>>, Halt> {
    if graph.passages().any(|(_, passage)| !passage.one_way) {
        return Ok(None);
    }
    let mut meter = budget.meter();
    let mut waiting = budget.filled(0u32, graph.place_count())?;
    graph.passages().for_each(|(_, passage)| waiting[passage.to as usize] += 1);
    let mut order: Vec<PlaceId> = graph.places().filter(|&place| waiting[place as usize] == 0).collect();
    let mut done = 0;
    while let Some(&place) = order.get(done) {
        for link in graph.exits(place) {
            meter.tick(1)?;
            waiting[link.other as usize] -= 1;
            order.extend((waiting[link.other as usize] == 0).then_some(link.other));
        }
        done += 1;
    }
    Ok((order.len() == graph.place_count()).then_some(order))
}

/// Numbers the groups of places that can all reach one another, so that no passage leads to a lower number.
/// Kosaraju's method.
pub(crate) fn strong_parts(graph: &Graph, budget: &Budget) -> Result<Vec<u32>, Halt> {
    const UNSEEN: u32 = u32::MAX;
    const SEEN: u32 = u32::MAX - 1;
    let mut meter = budget.meter();
    let mut part = budget.filled(UNSEEN, graph.place_count())?;
    let (mut finished, mut path) = (Vec::new(), Vec::new());
    for root in graph.places() {
        if std::mem::replace(&mut part[root as usize], SEEN) == UNSEEN {
            path.push((root, graph.exits(root)));
        }
        while let Some((place, exits)) = path.last_mut() {
            meter.tick(2)?;
            match exits.find(|link| std::mem::replace(&mut part[link.other as usize], SEEN) == UNSEEN) {
                Some(link) => path.push((link.other, graph.exits(link.other))),
                None => {
                    finished.push(*place);
                    path.pop();
                }
            }
        }
    }
    let mut pending = Vec::new();
    for (root, number) in finished.into_iter().rev().zip(0..) {
        pending.push(root);
        while let Some(place) = pending.pop() {
            meter.tick(1)?;
            if part[place as usize] == SEEN {
                part[place as usize] = number;
                pending.extend(graph.links(place).filter(|link| link.inward).map(|link| link.other));
            }
        }
    }
    Ok(part)
}
