//! Two-colourings. Where every passage joins the two colours, a walk changes colour at every step.

use fixedbitset::FixedBitSet;

use crate::base::budget::{Budget, Halt};
use crate::base::sets::members;
use crate::model::maze::{Graph, PlaceId};
use crate::model::query::{Kind, Query};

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

/// The most places that a route or cycle can have.
pub fn most_places(query: &Query, budget: &Budget) -> Result<usize, Halt> {
    let colouring = two_colouring(&query.graph, budget)?;
    Ok(colouring.map_or(query.graph.place_count(), |is_dark| most_alternating(query, &is_dark)))
}

/// The sizes of the two colours, if they rule out a route or cycle through every place.
pub(crate) fn forbidding_tour(query: &Query, budget: &Budget) -> Result<Option<[usize; 2]>, Halt> {
    let colouring = two_colouring(&query.graph, budget)?;
    let forbidding = colouring.filter(|is_dark| most_alternating(query, is_dark) < is_dark.len());
    Ok(forbidding.map(|is_dark| [is_dark.count_zeroes(..), is_dark.count_ones(..)]))
}

fn most_alternating(query: &Query, is_dark: &FixedBitSet) -> usize {
    let size = |dark: bool| if dark { is_dark.count_ones(..) } else { is_dark.count_zeroes(..) };
    let has = |ends, dark: bool| members(ends).any(|end| is_dark[end as usize] == dark);
    let pairs = [(false, false), (false, true), (true, false), (true, true)].into_iter();
    let pairs = pairs.filter(|&(first, last)| {
        if query.kind == Kind::Cycles { first != last } else { has(&query.from, first) && has(&query.to, last) }
    });
    let most = |(first, last): (bool, bool)| {
        if first == last { 2 * size(first).min(size(!first) + 1) - 1 } else { 2 * size(first).min(size(last)) }
    };
    pairs.map(most).max().unwrap_or(0)
}
