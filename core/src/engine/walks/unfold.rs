//! Turns stops, bounds and what must not be repeated into places: one for each state that a walk can be in. The walks
//! stay the same, one for one.

use super::progress::needs_memory;
use crate::base::budget::Meter;
use crate::model::needs::needs;
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::progress::{Progress, Tracker};
use crate::base::budget::Halt;
use crate::base::number::Length;
use crate::base::sets::{members, set_of};
use crate::engine::network::tight;
use crate::engine::network::trim::trim;
use crate::model::maze::{Graph, Passage, PassageList, PlaceId};
use crate::model::query::{Extreme, Kind, Query};

/// A question with no stops, bounds or extreme, whose walks are exactly the answers to `query`, and whose every place
/// lies on one of them. With an extreme, also their length.
pub fn plain(query: &Query, meter: &mut Meter) -> Result<(Query, Length), Halt> {
    let budget = meter.budget;
    if !query.needs_only(needs![ROUTES, TRAILS, WALKS, USUAL_CLAUSES, SPELLING, TURNS]) {
        return Err(Halt::NoMethod);
    }
    let mut query = query.clone();
    // The steps need not be followed up to a bound that can be tested last, as one on length is.
    if query.extreme == Some(Extreme::Shortest)
        && query.spelling.is_none()
        && query.steps.max != u64::MAX
        && let Some(each) = query.graph.uniform_length().filter(|&each| each > Length::ZERO)
    {
        query.length.max = query.length.max.min(each.times(std::mem::replace(&mut query.steps.max, u64::MAX)));
    }
    if query.turns != crate::model::query::ANY_STEPS {
        query = super::turning::unfold(&query, meter)?;
    } else if query.has_stops() || query.is_bounded() || needs_memory(&query, budget)? {
        query = unfold(&query, meter)?;
    }
    query.kind = Kind::Walks;
    let (ties, length) = match query.extreme {
        None => (query, Length::ZERO),
        Some(Extreme::Shortest) => tight::shortest(&query, budget)?,
        Some(Extreme::Longest) => tight::longest(&trim(&query, budget)?, budget)?,
    };
    Ok((trim(&ties, budget)?, length))
}

fn unfold(query: &Query, meter: &mut Meter) -> Result<Query, Halt> {
    let budget = meter.budget;
    // The shortest walks either all keep to the upper bound or none does, so it can be tested last.
    let is_shortest = query.extreme == Some(Extreme::Shortest);
    let mut tracker = Tracker::new(query, !is_shortest && query.length.max != Length::ENDLESS, budget)?;
    let mut states: IndexSet<Progress, FxBuildHasher> =
        members(&query.from).map(|start| tracker.start(start)).collect();
    let starts = states.len() as PlaceId;
    let (mut passages, mut stands_for) = (PassageList::default(), Vec::new());
    let mut from = 0;
    while let Some(&state) = states.get_index(from as usize) {
        for link in query.graph.exits(state.place) {
            meter.tick(8 + tracker.effort())?;
            let Some(next) = tracker.advance(state, &link) else { continue };
            if states.len() == states.capacity() {
                budget.reserve(2 * states.len() * size_of::<Progress>())?;
            }
            if stands_for.len() >= crate::base::limits::PASSAGES {
                return Err(Halt::Memory((stands_for.len() * PassageList::BYTES_EACH) as u64));
            }
            let to = states.insert_full(next).0 as PlaceId;
            passages.push(Passage { from, to, one_way: true, length: query.graph.length(link.passage) });
            stands_for.push(link.passage);
        }
        from += 1;
    }
    budget.reserve(passages.len() * PassageList::BYTES_EACH)?;
    let places: Vec<PlaceId> = states.iter().map(|state| state.place).collect();
    let mut unfolded = query.covered_by(Graph::new(states.len(), passages), &places, &stands_for);
    unfolded.extreme = query.extreme;
    unfolded.from = set_of(states.len(), 0..starts);
    unfolded.to = set_of(states.len(), (0..from).filter(|&state| tracker.is_answer(states[state as usize])));
    if is_shortest {
        unfolded.length.max = query.length.max;
    }
    Ok(unfolded)
}
