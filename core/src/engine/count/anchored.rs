//! Counts cycles as routes: a cycle is its first anchor, and a route from that passage's far end back to its near end.
//! This lets the methods for routes through dense mazes serve cycles too.

use dashu_int::UBig;

use super::method::{Method, Offer, Planner, Purpose, Request};
use crate::base::budget::{Halt, Meter};
use crate::engine::network::trim::trim;
use crate::engine::search::anchors;
use crate::engine::search::{has_one_sense, rest_of_cycle};
use crate::engine::tally::{Tally, Wanted, share_of};
use crate::model::maze::{PassageId, Walk};
use crate::model::query::Query;

struct Anchored {
    planner: &'static dyn Planner,
    anchors: Vec<PassageId>,
    effort: f64,
    first_method: String,
}

pub(super) fn offer(Request { query, purpose, budget, planner, rival, .. }: Request) -> Offer {
    let is_dense = query.graph.passage_count() >= 2 * query.graph.place_count();
    if query.is_hopeless() || !has_one_sense(query) || !is_dense && !query.is_capped() {
        return Ok(None);
    }
    let anchors = anchors(query);
    let (purpose, rival) = if purpose == Purpose::Pick { (purpose, f64::INFINITY) } else { (Purpose::Estimate, rival) };
    let (first_effort, first_method) =
        planner.estimate(&trim(&rest_of_cycle(query, &anchors, 0, budget)?, budget)?, purpose, rival, budget)?;
    let effort = (first_effort + 100.0 * query.graph.passage_count() as f64) * anchors.len() as f64;
    Ok(Some(Box::new(Anchored { planner, anchors, effort, first_method })))
}

impl Anchored {
    fn tallies(&self, query: &Query, modulus: Option<u64>, meter: &mut Meter) -> Result<(Vec<Tally>, Tally), Halt> {
        let (mut each, mut total) = (Vec::new(), Tally::default());
        for (index, &anchor) in self.anchors.iter().enumerate() {
            meter.tick((self.effort / self.anchors.len() as f64).min(1e15) as usize)?;
            let mut tally = self.planner.tally(
                &rest_of_cycle(query, &self.anchors, index, meter.budget)?,
                modulus,
                meter.budget,
            )?;
            tally.length = tally.length + query.graph.length(anchor);
            total.add(tally.clone(), query.extreme);
            each.push(tally);
        }
        Ok((each, total))
    }
}

impl Method for Anchored {
    fn describe(&self) -> String {
        format!("take each cycle as a first passage and a route back; for those routes, {}", self.first_method)
    }

    fn effort(&self) -> f64 {
        self.effort
    }

    fn count(&self, query: &Query, modulus: Option<u64>, meter: &mut Meter) -> Result<Tally, Halt> {
        Ok(self.tallies(query, modulus, meter)?.1)
    }

    fn pick(&self, query: &Query, wanted: Wanted, meter: &mut Meter) -> Result<Vec<Walk>, Halt> {
        let (each, total) = self.tallies(query, None, meter)?;
        let counting =
            || each.iter().enumerate().filter(|(_, tally)| query.extreme.is_none() || tally.length == total.length);
        let mut by_anchor: Vec<(Vec<usize>, Vec<UBig>)> = vec![Default::default(); each.len()];
        for (position, mut rank) in wanted.ranks(&total.count, meter.budget)?.into_iter().enumerate() {
            let (positions, ranks) =
                &mut by_anchor[share_of(&mut rank, counting().map(|(index, tally)| (index, &tally.count)))];
            positions.push(position);
            ranks.push(rank);
        }
        let mut cycles = Vec::new();
        for (index, (positions, ranks)) in by_anchor.into_iter().enumerate().filter(|(_, (_, ranks))| !ranks.is_empty())
        {
            let rest = rest_of_cycle(query, &self.anchors, index, meter.budget)?;
            for (position, mut walk) in
                positions.into_iter().zip(self.planner.pick(&rest, Wanted::Ranked(&ranks), meter.budget)?)
            {
                walk.passages.push(self.anchors[index]);
                cycles.push((position, query.walk_in_maze(walk)));
            }
        }
        cycles.sort_unstable_by_key(|&(position, _)| position);
        Ok(cycles.into_iter().map(|(_, cycle)| cycle).collect())
    }
}
