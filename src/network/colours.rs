//! Two-colourings. Where every passage joins the two colours, a walk changes colour at every step.

use fixedbitset::FixedBitSet;

use crate::budget::{Budget, Halt};
use crate::maze::{Graph, PlaceId};
use crate::query::{Query, members};
use crate::terms::Kind;

/// The places of one colour, if there is such a colouring.
pub(crate) fn two_colouring(graph: &Graph, budget: &Budget) -> Result<Option<FixedBitSet>, Halt> {
    let mut meter = budget.meter();
    let mut seen = FixedBitSet::with_capacity(graph.place_count());
    let mut is_dark = seen.clone();
    let mut pending: Vec<PlaceId> = Vec::new();
    for root in graph.places() {
        pending.extend((!seen.put(root as usize)).then_some(root));
        while let Some(place) = pending.pop() {
            for next in graph.links(place).map(|link| link.other as usize) {
                meter.tick(1)?;
                if !seen.put(next) {
                    is_dark.set(next, !is_dark[place as usize]);
                    pending.push(next as PlaceId);
                } else if is_dark[next] == is_dark[place as usize] {
                    return Ok(None);
                }
            }
        }
    }
    Ok(Some(is_dark))
}

/// The sizes of the two colours, if they rule out a route or cycle through every place.
pub(crate) fn forbidding_tour(query: &Query, budget: &Budget) -> Result<Option<[usize; 2]>, Halt> {
    let Some(is_dark) = two_colouring(&query.graph, budget)? else { return Ok(None) };
    let sizes = [is_dark.count_zeroes(..), is_dark.count_ones(..)];
    let has = |ends: &FixedBitSet, dark: bool| members(ends).any(|end| is_dark[end as usize] == dark);
    let joins = |from_dark: bool, to_dark: bool| has(&query.from, from_dark) && has(&query.to, to_dark);
    let is_possible = match sizes[0].abs_diff(sizes[1]) {
        difference if query.kind == Kind::Cycles => difference == 0,
        0 => joins(false, true) || joins(true, false),
        1 => joins(sizes[1] > sizes[0], sizes[1] > sizes[0]),
        _ => false,
    };
    Ok((!is_possible).then_some(sizes))
}
