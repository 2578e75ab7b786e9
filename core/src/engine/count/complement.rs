//! Counts the answers that are long enough as all answers, less the few that are too short. A lower bound alone would
//! otherwise have each state keep a count for every length.

use super::method::{Method, Offer, Planner, Purpose, Request};
use crate::base::budget::{Halt, Meter};
use crate::base::number::Length;
use crate::engine::tally::Tally;
use crate::model::query::{ANY_LENGTH, ANY_STEPS, Bounds, Query};

struct Complement {
    planner: &'static dyn Planner,
    all: Query,
    too_short: Query,
}

pub(super) fn offer(Request { query, purpose, planner, .. }: Request) -> Offer {
    /// The bound must be under this part of the greatest that could be met.
    const PARTS: u64 = 3;
    let (graph, Query { steps, length, .. }) = (&query.graph, query);
    let all = Query { steps: ANY_STEPS, length: ANY_LENGTH, ..query.clone() };
    let places = graph.place_count() as u64;
    let usual =
        || graph.passage_ids().map(|id| graph.length(id)).sum::<Length>().0 / graph.passage_count().max(1) as u128;
    let too_short = if purpose == Purpose::Estimate || steps.max != u64::MAX || length.max != Length::ENDLESS {
        None
    } else if *length == ANY_LENGTH && (1..=places / PARTS).contains(&steps.min) {
        Some(Query { steps: Bounds { min: 0, max: steps.min - 1 }, ..all.clone() })
    } else if *steps == ANY_STEPS && *length != ANY_LENGTH && length.min <= Length(usual()).times(places / PARTS) {
        Some(Query { length: Bounds { min: Length::ZERO, max: Length(length.min.0 - 1) }, ..all.clone() })
    } else {
        None
    };
    Ok(too_short.map(|too_short| Box::new(Complement { planner, all, too_short }) as Box<dyn Method>))
}

impl Method for Complement {
    fn describe(&self) -> String {
        "count with no bound, and take away those that are too short; choose a method for each".into()
    }

    fn effort(&self) -> f64 {
        0.0
    }

    fn count(&self, _: &Query, modulus: Option<u64>, meter: &mut Meter) -> Result<Tally, Halt> {
        let count = |query| self.planner.tally(query, modulus, meter.budget).map(|tally| tally.count);
        let (all, too_short) = (count(&self.all)?, count(&self.too_short)?);
        Ok(Tally::of(match modulus {
            Some(modulus) => all + (modulus - too_short % modulus),
            None => all - too_short,
        }))
    }
}
