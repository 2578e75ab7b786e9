//! With no circles, the walks that use a place or a passage are the ways to get there times the ways on from there.

use dashu_int::UBig;
use rustc_hash::FxHashMap;

use crate::base::budget::{Halt, Meter};
use crate::engine::walks::acyclic::ways;
use crate::model::maze::PlaceId;
use crate::model::maze::graph::Link;
use crate::model::query::Query;

/// For each place or passage. In `order`, every passage leads to a later place.
pub(super) fn uses(query: &Query, order: &[PlaceId], is_by_place: bool, meter: &mut Meter) -> Result<Vec<UBig>, Halt> {
    let (before, after) = (ways(query, order, true, meter)?, ways(query, order, false, meter)?);
    items(query, is_by_place).into_iter().map(|ends| through(ends, &before, &after, meter)).collect()
}

/// As [`uses`], where a walk may meet several copies of one place or passage of the maze. It counts for the first only.
pub(super) fn first_uses(
    query: &Query,
    order: &[PlaceId],
    is_by_place: bool,
    meter: &mut Meter,
) -> Result<Vec<UBig>, Halt> {
    let (before, after) = (ways(query, order, true, meter)?, ways(query, order, false, meter)?);
    let (items, mut rank) = (items(query, is_by_place), meter.budget.filled(0, order.len())?);
    order.iter().enumerate().for_each(|(index, &place)| rank[place as usize] = index);
    let original = |own| if is_by_place { query.place_in_maze(own) } else { query.passage_in_maze(own) };
    let mut copies = FxHashMap::<u32, Vec<usize>>::default();
    (0..items.len()).for_each(|own| copies.entry(original(own as u32)).or_default().push(own));

    let mut uses = meter.budget.filled(UBig::ZERO, items.len())?;
    // The ways to each place that have met no copy.
    let mut fresh = meter.budget.filled(UBig::ZERO, order.len())?;
    for (number, copies) in copies {
        let ranks = || copies.iter().map(|&own| rank[items[own][0] as usize]);
        let (first, last) = (ranks().min().unwrap_or(0), ranks().max().unwrap_or(0));
        let is_copy = |link: &Link| original(if is_by_place { link.other } else { link.passage }) == number;
        for &place in &order[first..=last] {
            let mut own = UBig::from(query.from[place as usize]);
            for link in query.graph.links(place).filter(|link| link.inward && !is_copy(link)) {
                own += &(if rank[link.other as usize] < first { &before } else { &fresh })[link.other as usize];
            }
            meter.tick(4 + own.as_words().len() / 4)?;
            fresh[place as usize] = own;
        }
        for own in copies {
            uses[own] = through(items[own], &fresh, &after, meter)?;
        }
    }
    Ok(uses)
}

/// Where each place or passage is entered and left.
fn items(query: &Query, is_by_place: bool) -> Vec<[PlaceId; 2]> {
    match is_by_place {
        true => query.graph.places().map(|place| [place; 2]).collect(),
        false => query.graph.passages().map(|(_, passage)| [passage.from, passage.to]).collect(),
    }
}

fn through([from, to]: [PlaceId; 2], before: &[UBig], after: &[UBig], meter: &mut Meter) -> Result<UBig, Halt> {
    let product = &before[from as usize] * &after[to as usize];
    meter.tick(4 + product.as_words().len()).map(|()| product)
}
