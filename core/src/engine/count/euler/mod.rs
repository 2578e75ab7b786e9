//! Trails over every passage, counted by the BEST theorem summed over the ways to direct the two-way passages.
//!
//! Where every passage is one-way that is one determinant. Otherwise it suits mazes that are dense or have many
//! parallel passages, and the sweep suits those that are narrow.

mod orientations;

use crate::model::needs::{Needs, needs};
use dashu_int::UBig;

use super::method::{Method, Offer, Planner, Purpose, Request};
use super::skeleton::Skeleton;
use super::stepwise;
use super::sweep::Scoring;
use crate::base::budget::{Halt, Meter};
use crate::engine::network::facts::Facts;
use crate::engine::tally::{Tally, Wanted};
use crate::model::maze::{Graph, Passage, PassageList, PlaceId, Walk};
use crate::model::query::Query;
use orientations::Orientations;

pub(super) const SUPPORTS: Needs = needs![TRAILS, STOPS, ANY_MAZE];

struct Euler {
    planner: &'static dyn Planner,
    /// Each maze's circuits, times its number, add up to the answer.
    terms: Vec<(Orientations, usize)>,
    effort: f64,
}

/// Whether this is a question about the trails over every passage of a maze in one piece, with nothing more asked.
pub(super) fn is_asked(query: &Query, facts: &Facts) -> bool {
    query.needs_only(SUPPORTS) && query.is_over_all() && facts.parts == 1 && facts.strokes > 0
}

/// How many closed trails each circuit gives: one for each visit to a place that is both a start and a goal.
pub(super) fn beginnings(query: &Query) -> usize {
    query.from.intersection(&query.to).map(|place| query.graph.degree(place as PlaceId) / 2).sum()
}

pub(super) fn offer(Request { query, purpose, budget, planner, .. }: Request) -> Offer {
    if !is_asked(query, &Facts::new(&query.graph, budget)?) {
        return Ok(None);
    }
    let Some(scoring) = Scoring::new(query, budget)? else { return Ok(None) };
    let skeleton = Skeleton::new(&query.without_ends(), &scoring, budget)?;
    // An open trail is a circuit through one more passage, from its goal back to its start.
    let closed_by = |way_back: Option<(usize, usize)>| {
        let edges = skeleton.edges.iter().map(|edge| (edge.from, edge.to, edge.one_way || edge.from == edge.to));
        let edges = edges.chain(way_back.map(|(goal, start)| (goal as PlaceId, start as PlaceId, true)));
        let passages: PassageList =
            edges.map(|(from, to, one_way)| Passage { one_way, ..Passage::plain(from, to) }).collect();
        Orientations::new(Graph::new(skeleton.nodes.len(), passages), budget)
    };
    let place = |node: usize| skeleton.nodes[node].place as usize;
    let odd: Vec<usize> =
        (0..skeleton.nodes.len()).filter(|&node| query.graph.degree(place(node) as PlaceId) % 2 == 1).collect();
    let mut terms = Vec::new();
    match odd[..] {
        [] if beginnings(query) > 0 => terms.extend(closed_by(None)?.map(|circuits| (circuits, beginnings(query)))),
        [a, b] => {
            for (start, goal) in
                [(a, b), (b, a)].into_iter().filter(|&(start, goal)| query.from[place(start)] && query.to[place(goal)])
            {
                terms.extend(closed_by(Some((goal, start)))?.map(|circuits| (circuits, 1)));
            }
        }
        _ => {}
    }
    let counts = if purpose == Purpose::Pick { stepwise::counts_a_walk(query) } else { 1.0 };
    let effort = counts * terms.iter().map(|(circuits, _)| circuits.effort()).sum::<f64>();
    Ok(Some(Box::new(Euler { planner, terms, effort })))
}

impl Method for Euler {
    fn describe(&self) -> String {
        match self.terms.first().map(|(circuits, _)| circuits.determinants()) {
            None => "none is needed: the numbers of passages at the places allow no such trail".into(),
            Some(..1.5) => "the BEST theorem: one determinant".into(),
            Some(determinants) => {
                format!("the BEST theorem, summed over the directions of the passages: {determinants:.0} determinants")
            }
        }
    }

    fn effort(&self) -> f64 {
        self.effort
    }

    fn count(&self, _: &Query, _: Option<u64>, meter: &mut Meter) -> Result<Tally, Halt> {
        let terms = self.terms.iter().map(|(circuits, times)| Ok(circuits.count(meter.budget)? * *times));
        terms.sum::<Result<UBig, Halt>>().map(Tally::of)
    }

    fn pick(&self, query: &Query, wanted: Wanted, meter: &mut Meter) -> Result<Vec<Walk>, Halt> {
        stepwise::pick(query, wanted, self.planner, meter.budget)
    }
}
