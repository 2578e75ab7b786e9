//! Counts and picks walks where no circle can be walked: each place's count is the sum of its neighbours' counts.

use dashu_int::UBig;

use super::unfold;
use crate::base::budget::Meter;
use crate::base::budget::{Budget, Halt};
use crate::base::sets::{members, set_of};
use crate::engine::network::ordering::topological;
use crate::engine::tally::{Tally, Wanted, share_of};
use crate::model::maze::{PlaceId, Walk};
use crate::model::query::Query;

/// Any question about walks, routes or trails. Fails if the count is infinite.
pub fn count(query: &Query, modulus: Option<u64>, meter: &mut Meter) -> Result<Tally, Halt> {
    let budget = meter.budget;
    let (plain, length) = unfold::plain(&with_stops_in_line(query, budget)?, meter)?;
    let order = topological(&plain.graph, budget)?.ok_or(Halt::Infinite)?;
    let mut meter = budget.meter();
    let mut arriving = budget.filled(UBig::ZERO, order.len())?;
    let mut count = UBig::ZERO;
    for place in order {
        let mut walks = std::mem::take(&mut arriving[place as usize]) + u8::from(plain.from[place as usize]);
        if let Some(modulus) = modulus {
            walks = UBig::from(walks % modulus);
        }
        for link in plain.graph.exits(place) {
            meter.tick(2 + walks.as_words().len() / 8)?;
            arriving[link.other as usize] += &walks;
        }
        if plain.to[place as usize] {
            count += walks;
        }
    }
    Ok(Tally { count, length })
}

pub fn pick(query: &Query, wanted: Wanted, meter: &mut Meter) -> Result<Vec<Walk>, Halt> {
    let budget = meter.budget;
    let (plain, _) = unfold::plain(&with_stops_in_line(query, budget)?, meter)?;
    let graph = &plain.graph;
    let order = topological(graph, budget)?.ok_or(Halt::Infinite)?;
    let mut meter = budget.meter();
    let onward = ways(&plain, &order, false, &mut meter)?;
    let starts: Vec<(PlaceId, &UBig)> = members(&plain.from).map(|start| (start, &onward[start as usize])).collect();
    let total = starts.iter().map(|&(_, walks)| walks).sum();
    let one = UBig::ONE;
    let walk_of = |mut rank: UBig| {
        meter.tick(starts.len())?;
        let mut walk = Walk { first: share_of(&mut rank, starts.iter().copied()), passages: Vec::new() };
        let mut place = walk.first;
        loop {
            meter.tick(4)?;
            let stop = plain.to[place as usize].then_some((None, &one));
            let steps = graph.exits(place).map(|link| (Some(link), &onward[link.other as usize]));
            let Some(link) = share_of(&mut rank, stop.into_iter().chain(steps)) else {
                return Ok(plain.walk_in_maze(walk));
            };
            walk.passages.push(link.passage);
            place = link.other;
        }
    };
    wanted.ranks(&total, budget)?.into_iter().map(walk_of).collect()
}

/// From the starts to each place, or else from each place to the goals. In `order`, every passage leads onwards.
pub fn ways(query: &Query, order: &[PlaceId], is_forward: bool, meter: &mut Meter) -> Result<Vec<UBig>, Halt> {
    let ends = if is_forward { &query.from } else { &query.to };
    let mut ways = meter.budget.filled(UBig::ZERO, order.len())?;
    for index in 0..order.len() {
        let place = order[if is_forward { index } else { order.len() - 1 - index }];
        let mut own = UBig::from(ends[place as usize]);
        for link in query.graph.links(place).filter(|link| link.inward == is_forward) {
            own += &ways[link.other as usize];
        }
        meter.tick(4 + own.as_words().len() / 4)?;
        ways[place as usize] = own;
    }
    Ok(ways)
}

/// With no circles, the stops can be made in one order only. Dropping every way past one saves remembering them.
fn with_stops_in_line(query: &Query, budget: &Budget) -> Result<Query, Halt> {
    let graph = &query.graph;
    let order = if query.has_stops() { topological(graph, budget)? } else { None };
    let Some(order) = order else { return Ok(query.clone()) };
    let mut stops = query.via.clone();
    let mut needed_exit = vec![None; order.len()];
    for id in members(&query.over) {
        let passage = graph.passage(id);
        stops.extend([passage.from as usize, passage.to as usize]);
        if needed_exit[passage.from as usize].replace(id).is_some() {
            return Ok(query.nothing());
        }
    }
    let mut stops_before = vec![0; order.len()];
    let total = order.iter().fold(0, |before, &place| {
        stops_before[place as usize] = before;
        before + usize::from(stops[place as usize])
    });
    let stops_after = |place: PlaceId| stops_before[place as usize] + usize::from(stops[place as usize]);
    let mut free = query.clone();
    free.via.clear();
    free.over.clear();
    free.from = set_of(order.len(), members(&query.from).filter(|&start| stops_before[start as usize] == 0));
    free.to = set_of(order.len(), members(&query.to).filter(|&goal| stops_after(goal) == total));
    let in_line = graph.passages().filter(|&(id, passage)| {
        stops_after(passage.from) == stops_before[passage.to as usize]
            && needed_exit[passage.from as usize].is_none_or(|needed| needed == id)
    });
    free.part(graph.places().collect(), in_line, budget)
}
