//! The questions for which `solve` has a method of their own, and the choice among those methods.

use super::postman::{self, pairing};
use super::{alleys, few_stops};
use super::{euler, rotation, stops};
use crate::base::budget::{Budget, Halt};
use crate::base::number::Length;
use crate::base::sets::{members, only, set_of};
use crate::engine::count;
use crate::engine::network::colours::most_places;
use crate::engine::network::facts::Facts;
use crate::model::maze::{Graph, PassageId, Walk};
use crate::model::needs::needs;
use crate::model::query::{Kind, Query};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shortcut {
    Euler,
    Postman,
    Stops,
    Tree,
    FewStops,
    Tour,
    ShortestTour,
    LongestRoute,
    LongestTrail,
}

pub enum Finding {
    /// The best walk, or that there is none. That of a [`Shortcut`] is the best of all, bounds aside.
    Best(Option<Walk>),
    /// It did not settle the question, but nothing that fits is longer than this.
    AtMost(Length),
}

/// With more stops than this, the shortest walk is seldom a route.
const FEW_STOPS: usize = 24;

impl Finding {
    pub const UNSETTLED: Finding = Finding::AtMost(Length::ENDLESS);
}

impl Shortcut {
    /// The question must have an extreme. All but `Euler` also need it to have been trimmed.
    pub fn for_question(query: &Query) -> Option<Shortcut> {
        let graph = &query.graph;
        let stops = query.stop_count();
        let may_be_tree = graph.passage_count() + 1 == graph.place_count();
        let is_tour = query.is_via_all() && graph.place_count() >= 3;
        let is_even = graph.uniform_length().is_some() && graph.place_count() >= 3;
        let has_up_to = |most: usize| (1..=most).contains(&stops);
        // What each supports, and what else it takes. The caller tests the bounds on what they find.
        let shortcuts = [
            (Shortcut::Euler, needs![TRAILS, EXTREMES, STOPS, ONE_WAY], query.is_over_all()),
            (Shortcut::Tree, needs![ROUTES, TRAILS, LONGEST], may_be_tree),
            (Shortcut::Tree, needs![WALKS, SHORTEST, STOPS], may_be_tree && stops > 0),
            (Shortcut::LongestTrail, needs![TRAILS, LONGEST], true),
            (Shortcut::Postman, needs![WALKS, SHORTEST, STOPS, ONE_WAY], query.is_over_all()),
            (Shortcut::Stops, needs![WALKS, SHORTEST, STOPS, ONE_WAY], has_up_to(stops::MOST_STOPS)),
            (Shortcut::Stops, needs![WALKS, SHORTEST, STOPS], stops > 0),
            (Shortcut::Tour, needs![TRAILS, SHORTEST, VIA], is_tour && is_even),
            (Shortcut::Tour, needs![ROUTES, CYCLES, EXTREMES, VIA], is_tour && is_even),
            (
                Shortcut::ShortestTour,
                needs![ROUTES, CYCLES, SHORTEST, VIA, ONE_WAY],
                is_tour && has_up_to(stops::MOST_STOPS),
            ),
            (Shortcut::FewStops, needs![ROUTES, TRAILS, SHORTEST, STOPS, ONE_WAY], has_up_to(FEW_STOPS)),
            (Shortcut::LongestRoute, needs![ROUTES, CYCLES, LONGEST], is_even),
        ];
        let needs = query.needs() - needs![BOUNDS, SEVERAL_ENDS];
        let found = shortcuts.into_iter().find(|&(_, supports, applies)| applies && supports.contains(needs));
        found.filter(|_| !query.is_hopeless() && graph.passage_count() > 0).map(|(shortcut, ..)| shortcut)
    }

    pub fn describe(self) -> &'static str {
        match self {
            Shortcut::Euler => "Hierholzer's method, which splices circuits into one trail",
            Shortcut::Postman => "repeat the fewest passages that allow one trail, found by a matching or a flow",
            Shortcut::Stops => "shortest routes between the stops, put in the best order by branch and bound",
            Shortcut::Tree => "the two ends that are farthest apart in a tree",
            Shortcut::FewStops => {
                "the shortest walk through the stops, untangled; or a flow, a sweep of its legs, or a sieve"
            }
            Shortcut::Tour => "Warnsdorff's rule with rotations",
            Shortcut::ShortestTour => "branch and bound on spanning trees, unless the maze is narrow",
            Shortcut::LongestRoute => "grow a route as long as the colours of the places allow",
            Shortcut::LongestTrail => "leave out the least that evens the odd places",
        }
    }

    pub fn always_finds_the_best(self) -> bool {
        matches!(self, Shortcut::Euler | Shortcut::Postman)
    }

    pub fn run(self, query: &Query, budget: &Budget) -> Result<Finding, Halt> {
        const QUICK_SWEEP: f64 = 2e8;
        budget
            .announce(format!("{}\nfewer stops, or `walks` in place of routes, would make it easier", self.describe()));
        let graph = &query.graph;
        let is_sparse = graph.passage_count() < 4 * graph.place_count();
        let in_one_piece = || Ok(Facts::new(graph, budget)?.parts == 1);
        Ok(match self {
            Shortcut::Euler if members(&query.via).any(|place| graph.degree(place) == 0) => Finding::Best(None),
            Shortcut::Euler => Finding::Best(euler::trail(query, budget)?),
            Shortcut::Postman => {
                let used =
                    graph.places().filter(|&place| query.via[place as usize] || graph.degree(place) > 0).collect();
                let part = query.detached().part(used, graph.passages(), budget)?;
                let is_possible = !part.is_hopeless() && Facts::new(&part.graph, budget)?.parts == 1;
                Finding::Best(if is_possible {
                    postman::walk(&part, budget)?.map(|walk| part.walk_in_maze(walk))
                } else {
                    None
                })
            }
            Shortcut::Tree if !in_one_piece()? => Finding::UNSETTLED,
            Shortcut::Tree if query.kind == Kind::Walks => Finding::Best(alleys::walk_in_tree(query, budget)?),
            Shortcut::Tree => Finding::Best(alleys::longest_in_tree(query, budget)?),
            Shortcut::Stops => match tour(query, budget)? {
                found @ Finding::Best(_) => found,
                Finding::AtMost(_) if graph.has_one_way() => Finding::Best(stops::walk(query, budget)?),
                Finding::AtMost(_) => alleys::walk(query, budget)?.map_or(Finding::UNSETTLED, Finding::Best),
            },
            Shortcut::FewStops => few_stops::shortest(query, budget)?.map_or(Finding::UNSETTLED, Finding::Best),
            Shortcut::Tour => tour(query, budget)?,
            Shortcut::ShortestTour if is_sparse && count::picking_effort(query, budget)? < QUICK_SWEEP => {
                Finding::UNSETTLED
            }
            Shortcut::ShortestTour => Finding::Best(stops::tour(query, budget)?),
            Shortcut::LongestRoute => longest_route(query, budget)?,
            Shortcut::LongestTrail if in_one_piece()? => longest_trail(query, budget)?,
            Shortcut::LongestTrail => Finding::UNSETTLED,
        })
    }
}

/// A route through every place is also as short as any walk or trail through them can be, if all passages are alike.
fn tour(query: &Query, budget: &Budget) -> Result<Finding, Halt> {
    let graph = &query.graph;
    let home = only(&query.from).filter(|_| query.kind == Kind::Walks && query.from == query.to);
    let as_route = match home {
        None if query.kind != Kind::Cycles => Query { kind: Kind::Routes, ..query.clone() },
        _ => Query { kind: Kind::Cycles, ..query.without_ends() },
    };
    if Shortcut::for_question(&as_route) != Some(Shortcut::Tour) {
        return Ok(Finding::UNSETTLED);
    }
    let places = most_places(&as_route, budget)?;
    if places < 3 || places < graph.place_count() && query.kind != Kind::Walks {
        return Ok(Finding::UNSETTLED);
    }
    let Some(mut walk) = rotation::find(&as_route, places, budget)?.and_then(|route| with_spurs(&route, graph)) else {
        return Ok(Finding::UNSETTLED);
    };
    if let Some(home) = home {
        walk.begin_at(home, graph);
    }
    Ok(Finding::Best(Some(walk)))
}

/// Goes aside and back for each place that a route misses. Where the colours of the places allow no longer route, those
/// are all of one colour, and any walk needs two more steps for each.
fn with_spurs(route: &Walk, graph: &Graph) -> Option<Walk> {
    let mut visited = set_of(graph.place_count(), route.places(graph));
    let mut passages = Vec::new();
    for (step, place) in route.places(graph).enumerate() {
        let spurs = graph.links(place).filter(|link| !visited.put(link.other as usize));
        passages.extend(spurs.flat_map(|link| [link.passage; 2]).chain(route.passages.get(step).copied()));
    }
    visited.is_full().then_some(Walk { first: route.first, passages })
}

fn longest_route(query: &Query, budget: &Budget) -> Result<Finding, Halt> {
    let places = most_places(query, budget)?;
    let steps = places.saturating_sub(usize::from(query.kind == Kind::Routes));
    let at_most =
        Finding::AtMost(query.graph.uniform_length().map_or(Length::ENDLESS, |each| each.times(steps as u64)));
    Ok(if places >= 3 {
        rotation::find(query, places, budget)?.map_or(at_most, |walk| Finding::Best(Some(walk)))
    } else {
        at_most
    })
}

/// What a trail leaves out must even up the odd places. If the least that does leaves one piece, that piece is the
/// trail.
fn longest_trail(query: &Query, budget: &Budget) -> Result<Finding, Halt> {
    let graph = &query.graph;
    let join = pairing::cheapest_join(query, budget)?;
    let ids: Vec<PassageId> = graph.passage_ids().filter(|&id| !join.passages[id as usize]).collect();
    let rest = Graph::new(graph.place_count(), ids.iter().map(|&id| graph.passage(id)).collect());
    Ok(match euler::whole_trail(&rest, join.start, budget)? {
        Some(walk) => Finding::Best(Some(euler::renamed(walk, &ids))),
        None => Finding::AtMost(ids.iter().map(|&id| graph.length(id)).sum()),
    })
}
