//! Why nothing fits a question, where a simple reason exists.

use crate::base::budget::{Budget, Halt};
use crate::base::number::Length;
use crate::base::sets::members;
use crate::model::distances::{Direction, Distances, Measure, reachable};
use crate::model::maze::PlaceId;
use crate::model::needs::needs;
use crate::model::query::{Kind, Query};
use crate::model::reason::Reason;

/// Only called for a question that nothing fits.
pub fn why_none(query: &Query, budget: &Budget) -> Result<Option<Reason>, Halt> {
    if let Some(reason) = apart(query, budget)? {
        return Ok(Some(reason));
    }
    if !query.needs_only(needs![KINDS, USUAL_CLAUSES, SPELLING]) || query.spelling.is_some() && query.from.is_clear() {
        return Ok(None);
    }
    if query.graph.place_count() == 0 || query.kind != Kind::Cycles && (query.from.is_clear() || query.to.is_clear()) {
        return Ok(Some(Reason::Avoided));
    }
    for test in [out_of_reach, odd_places, colours, tight_bounds] {
        if let Some(reason) = test(query, budget)? {
            return Ok(Some(reason));
        }
    }
    Ok(None)
}

/// For the kinds that hang together and have no start.
fn apart(query: &Query, budget: &Budget) -> Result<Option<Reason>, Halt> {
    let applies = matches!(query.kind, Kind::Networks | Kind::Trees | Kind::Cycles);
    let Some(first) = members(&query.via).next().filter(|_| applies) else { return Ok(None) };
    let reached = reachable(&query.graph, [first], |_| true, budget)?;
    let lost = members(&query.via).find(|&place| !reached[place as usize]);
    Ok(lost.map(|lost| Reason::Apart([first, lost].map(|place| query.place_in_maze(place)))))
}

fn out_of_reach(query: &Query, budget: &Budget) -> Result<Option<Reason>, Halt> {
    let graph = &query.graph;
    if query.kind == Kind::Cycles || query.spelling.is_some() {
        return Ok(None);
    }
    let reached = reachable(graph, members(&query.from), |link| link.outward, budget)?;
    if reached.is_disjoint(&query.to) {
        let steps = Distances::new(graph, members(&query.from), Direction::Forward, Measure::Steps, budget)?;
        let furthest = members(&reached).max_by_key(|&place| steps[place]).map(|place| query.place_in_maze(place));
        return Ok(furthest.map(|furthest| Reason::CutOff { reached: reached.count_ones(..), furthest }));
    }
    let place = members(&query.via).find(|&place| !reached[place as usize]);
    let passage = members(&query.over).find(|&id| !reached[graph.passage(id).from as usize]);
    let passage = passage.map(|id| Reason::PassageOutOfReach(query.passage_in_maze(id)));
    Ok(place.map(|place| Reason::PlaceOutOfReach(query.place_in_maze(place))).or(passage))
}

fn odd_places(query: &Query, budget: &Budget) -> Result<Option<Reason>, Halt> {
    if query.kind != Kind::Trails || !query.is_over_all() {
        return Ok(None);
    }
    let odd: Vec<PlaceId> = query.graph.places().filter(|&place| query.graph.degree(place) % 2 == 1).collect();
    let joins = |from: PlaceId, to: PlaceId| query.from[from as usize] && query.to[to as usize];
    let explains = match odd[..] {
        [] => query.from.is_disjoint(&query.to),
        [a, b] => !joins(a, b) && !joins(b, a),
        _ => true,
    };
    let strokes = crate::engine::network::facts::Facts::new(&query.graph, budget)?.strokes;
    Ok(explains.then(|| Reason::OddPlaces {
        places: odd.into_iter().map(|place| query.place_in_maze(place)).collect(),
        strokes,
    }))
}

fn colours(query: &Query, budget: &Budget) -> Result<Option<Reason>, Halt> {
    if !matches!(query.kind, Kind::Routes | Kind::Cycles) || !query.is_via_all() {
        return Ok(None);
    }
    let sizes = crate::engine::network::colours::forbidding_tour(query, budget)?;
    Ok(sizes.map(Reason::Colours))
}

fn tight_bounds(query: &Query, budget: &Budget) -> Result<Option<Reason>, Halt> {
    if query.kind == Kind::Cycles || !query.is_bounded() || query.spelling.is_some() {
        return Ok(None);
    }
    let least = |measure| {
        Ok(Distances::new(&query.graph, members(&query.from), Direction::Forward, measure, budget)?
            .least(members(&query.to)))
    };
    let (Length(steps), length) = (least(Measure::Steps)?, least(Measure::Length)?);
    let too_few_steps = (steps > query.steps.max.into()).then_some(Reason::TooFewSteps { least: steps });
    Ok(too_few_steps.or((length > query.length.max).then_some(Reason::TooShort { least: length })))
}
