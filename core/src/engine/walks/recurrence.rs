//! Counts bounded walks step by step, keeping only the counts that are still to be carried on.

use std::collections::BTreeMap;

use dashu_int::UBig;
use rustc_hash::FxHashMap;

use super::progress::{Progress, Tracker};
use crate::base::budget::{Budget, Halt};
use crate::base::number::Length;
use crate::base::sets::members;
use crate::engine::tally::Tally;
use crate::model::maze::PlaceId;
use crate::model::query::Query;

/// The walks of one length and number of steps, by their place and stops.
type Level = FxHashMap<(PlaceId, u32), UBig>;

/// The question must be capped, so that every step leads to a later level.
pub fn count(query: &Query, modulus: Option<u64>, budget: &Budget) -> Result<Tally, Halt> {
    let mut meter = budget.meter();
    let mut tracker = Tracker::new(query, query.extreme.is_some() || query.length.max != Length::ENDLESS, budget)?;
    let mut levels: BTreeMap<(Length, u64), Level> = BTreeMap::new();
    let first = members(&query.from).map(|start| ((start, tracker.start(start).stops), UBig::ONE));
    levels.insert((Length::ZERO, 0), first.collect());
    let mut tally = Tally::default();
    while let Some(((length, steps), level)) = levels.pop_first() {
        if query.length.max == Length::ENDLESS {
            budget.report(Some(steps as f64 / query.steps.max as f64));
        }
        budget.reserve(2 * level.len() * size_of::<((PlaceId, u32), UBig)>())?;
        for ((place, stops), mut walks) in level {
            if let Some(modulus) = modulus {
                walks = UBig::from(walks % modulus);
            }
            let progress = Progress { place, stops, past: 0, steps, length };
            for link in query.graph.exits(place) {
                meter.tick(4 + tracker.effort() + walks.as_words().len() / 8)?;
                if let Some(next) = tracker.advance(progress, &link) {
                    *levels
                        .entry((next.length, next.steps))
                        .or_default()
                        .entry((next.place, next.stops))
                        .or_default() += &walks;
                }
            }
            if tracker.is_answer(progress) {
                tally.add(Tally { count: walks, length }, query.extreme);
            }
        }
    }
    Ok(tally)
}
