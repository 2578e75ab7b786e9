//! Routes that join pairs: a colour for each, and a search that looks at the tidy answers first.
//!
//! An answer is tidy if no route runs beside itself, and none could go round a corner by an unused place with a lower
//! number. Any other answer becomes a tidy one by such changes, and the last of them leaves a place unused. So if every
//! tidy answer fills the maze, there are no others.

use batsat::Lit;
use fixedbitset::FixedBitSet;

use super::Learner;
use super::clauses::Clauses;
use crate::base::budget::{Budget, Halt, Meter};
use crate::engine::rules::problem::Problem;
use crate::model::maze::PlaceId;
use crate::model::needs::needs;
use crate::model::query::Query;

/// For each place and each route, whether the route passes there.
pub(super) struct Colours(Vec<Vec<Lit>>);

impl Colours {
    pub fn new(
        problem: &Problem,
        passages: &[(Lit, [PlaceId; 2])],
        clauses: &mut Clauses,
        meter: &mut Meter,
    ) -> Result<Colours, Halt> {
        let count = problem.pairs.len();
        let mut colours = Vec::new();
        for _ in problem.query.graph.places().filter(|_| count > 0) {
            meter.tick(20 * count)?;
            let own = Vec::from_iter((0..count).map(|_| clauses.fresh()));
            for (index, &one) in own.iter().enumerate() {
                for &other in &own[..index] {
                    clauses.add([!one, !other]);
                }
            }
            colours.push(own);
        }
        for (colour, pair) in problem.pairs.iter().enumerate() {
            for &end in pair {
                clauses.add([colours[end as usize][colour]]);
            }
        }
        for &(passage, [from, to]) in passages.iter().filter(|_| count > 0) {
            for (&near, &far) in colours[from as usize].iter().zip(&colours[to as usize]) {
                clauses.add([!passage, !near, far]);
                clauses.add([!passage, near, !far]);
            }
            clauses.pay(meter)?;
        }
        Ok(Colours(colours))
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    TidyAndFull,
    Tidy,
    All,
}

/// The search for the answers to a question that has nothing but pairs, and perhaps `via all`.
pub(in crate::engine::rules) struct TidyFirst {
    stage: Stage,
    must_fill: bool,
    tidy: Lit,
    full: Lit,
}

impl TidyFirst {
    pub fn suits(query: &Query) -> bool {
        /// The corners of a place grow as the cube of this.
        const MOST_NEIGHBOURS: usize = 8;
        let graph = &query.graph;
        let is_link = |id| query.link_number(id).is_some();
        let is_simple = |place| {
            let others =
                Vec::from_iter(graph.links(place).filter(|link| !is_link(link.passage)).map(|link| link.other));
            let is_new = |(index, other): (usize, &PlaceId)| *other != place && !others[..index].contains(other);
            others.len() <= MOST_NEIGHBOURS && others.iter().enumerate().all(is_new)
        };
        !query.links.is_empty()
            && query.needs_only(needs![ROUTES, JOINING, VIA, OVER, ONE_WAY])
            && (query.via.is_clear() || query.is_via_all())
            && graph.passages().all(|(id, passage)| is_link(id) || !passage.one_way && !query.over[id as usize])
            && graph.places().all(is_simple)
    }

    pub fn new(query: &Query, budget: &Budget) -> Result<(Learner, TidyFirst), Halt> {
        let mut unfilled = query.clone();
        unfilled.via.clear();
        let mut learner = Learner::new(&unfilled, budget)?;
        let meter = &mut budget.meter();
        let Learner { problem, clauses, colours: Colours(colours), .. } = &mut learner;
        let tidy = clauses.fresh();
        let full = clauses.fresh();
        let mut links = vec![Vec::new(); query.graph.place_count()];
        for (_, input) in problem.passages() {
            let passage = clauses.literal(&problem.circuit, input.signal, meter)?;
            let [from, to] = input.ends.map(|end| end as usize);
            links[from].push((passage, to));
            links[to].push((passage, from));
            for (&near, &far) in colours[from].iter().zip(&colours[to]) {
                clauses.add([!tidy, passage, !near, !far]);
            }
        }
        let ends = crate::base::sets::set_of(links.len(), problem.pairs.iter().flatten().copied());
        let used = Vec::from_iter(links.iter().map(|_| clauses.fresh()));
        for (place, own) in links.iter().enumerate() {
            clauses.add([!full, used[place]]);
            clauses.add(own.iter().map(|&(passage, _)| passage).chain([!used[place]]));
            clauses.add(colours[place].iter().copied().chain([!used[place]]));
            for &literal in own.iter().map(|(passage, _)| passage).chain(&colours[place]) {
                clauses.add([!literal, used[place]]);
            }
            for (index, &(first, before)) in own.iter().enumerate().filter(|_| !ends[place]) {
                for &(second, after) in &own[..index] {
                    for &(third, opposite) in links[before].iter().filter(|&&(_, opposite)| opposite != place) {
                        let Some(&(fourth, _)) = links[after].iter().find(|&&(_, next)| next == opposite) else {
                            continue;
                        };
                        clauses.add([!tidy, !first, !second, !third]);
                        clauses.add([!tidy, !first, !second, !fourth]);
                        if opposite < place {
                            clauses.add([!tidy, !first, !second, used[opposite]]);
                        }
                    }
                }
            }
            clauses.pay(meter)?;
        }
        Ok((learner, TidyFirst { stage: Stage::TidyAndFull, must_fill: !query.via.is_clear(), tidy, full }))
    }

    /// The caller rules each answer out before it asks for the next.
    pub fn next(&mut self, learner: &mut Learner, meter: &mut Meter) -> Result<Option<FixedBitSet>, Halt> {
        if self.stage == Stage::TidyAndFull {
            match learner.solve(&[self.tidy, self.full], meter)? {
                None => self.stage = Stage::Tidy,
                answer => return Ok(answer),
            }
        }
        if self.stage == Stage::Tidy {
            let Some(unfilled) = learner.solve(&[self.tidy], meter)? else { return Ok(None) };
            self.stage = Stage::All;
            learner.clauses.add([!self.tidy]);
            if !self.must_fill {
                return Ok(Some(unfilled));
            }
            learner.clauses.add([self.full]);
        }
        learner.solve(&[], meter)
    }
}
