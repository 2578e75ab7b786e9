//! A sweep for routes and trails through a few stops, under a bound that leaves little to spare.
//!
//! Each leg from one stop to the next is then nearly a shortest way, and crosses the frontier only once or a few times.
//! So a state lists the few stretches that cross, each with its leg and its direction, however wide the maze is.

mod courses;
mod machine;
mod steps;
mod uses;

use super::method::{Method, Offer, Request};
use super::sweep::{self, Scoring};
use crate::base::budget::{Budget, Halt, Meter};
use crate::base::number::Length;
use crate::engine::tally::{Tally, Wanted};
use crate::model::maze::graph::Link;
use crate::model::maze::{PlaceId, Walk};
use crate::model::needs::{Needs, needs};
use crate::model::query::{ANY_LENGTH, ANY_STEPS, Bounds, Kind, Query};
use courses::{Course, FAR, Leg, Units, courses, units};
use steps::{JOINED, State, Step, ways};
pub use uses::uses;

pub(super) const SUPPORTS: Needs = needs![ROUTES, TRAILS, USUAL_CLAUSES];

/// The courses are as many as the orders of the stops.
const MOST_STOPS: usize = 5;
/// Courses times passages.
const MOST_TO_ESTIMATE: usize = 500_000;

struct Legs {
    query: Query,
    bounds: Bounds<Units>,
    courses: Vec<Course>,
    /// For each place, its passages to later ones, but for the stops.
    onward: Vec<Vec<Link>>,
    last_start: PlaceId,
    last_goal: PlaceId,
    /// It has no bounds, since a state knows its own length.
    scoring: Scoring,
    effort: f64,
}

pub(super) fn offer(Request { query, budget, rival, .. }: Request) -> Offer {
    Ok(prepared(query, rival, budget)?.map(|legs| Box::new(legs) as Box<dyn Method>))
}

/// For a question with `shortest` and no bounds. It tries bounds that have more and more to spare, and gives `None` if
/// the first few leave no answer.
pub fn shortest(query: &Query, meter: &mut Meter) -> Result<Option<Walk>, Halt> {
    const MOST_STEPS_TO_SPARE: Units = 12;
    if !suits(query) {
        return Ok(None);
    }
    let Some(least) = courses(query, FAR - 1, meter.budget)?.iter().map(|course| course.least).min() else {
        return Ok(None);
    };
    let (step, unit) = (mean_length(query).ceil() as Units, query.graph.length_unit());
    // The estimates are high where the legs keep one another from spreading.
    let rival = 100.0 * meter.left() as f64;
    for spare in 0..=MOST_STEPS_TO_SPARE {
        let length = Bounds { min: Length::ZERO, max: unit.times(least + spare * step) };
        let Some(legs) = prepared(&Query { length, ..query.clone() }, rival, meter.budget)? else { break };
        if let Some(walk) = legs.pick(query, Wanted::Distinct(1), meter)?.pop() {
            return Ok(Some(walk));
        }
    }
    Ok(None)
}

fn suits(query: &Query) -> bool {
    // All that a state can do at a place is worked out at once, and a trail can pair up its passages in many ways.
    let most_passages = if query.kind == Kind::Trails { 8 } else { 64 };
    let graph = &query.graph;
    query.needs_only(SUPPORTS)
        && (1..=MOST_STOPS).contains(&query.stop_count())
        && graph.place_count() < JOINED as usize
        && graph.places().all(|place| graph.degree(place) <= most_passages)
        && graph.passages().all(|(_, passage)| passage.from != passage.to)
}

fn mean_length(query: &Query) -> f64 {
    let graph = &query.graph;
    graph.passage_ids().map(|id| units(query, graph.length(id)) as f64).sum::<f64>()
        / graph.passage_count().max(1) as f64
}

/// `None` if it cannot take the question, or would cost more than `rival`.
fn prepared(query: &Query, rival: f64, budget: &Budget) -> Result<Option<Legs>, Halt> {
    let graph = &query.graph;
    let (Some(bounds), Some(last_start), Some(last_goal)) = (bounds(query), query.from.maximum(), query.to.maximum())
    else {
        return Ok(None);
    };
    if !suits(query) {
        return Ok(None);
    }
    let unbounded = Query { steps: ANY_STEPS, length: ANY_LENGTH, ..query.clone() };
    let Some(scoring) = Scoring::new(&unbounded, budget)? else { return Ok(None) };
    let is_onward = |place, link: &Link| link.other > place && !query.over[link.passage as usize];
    let mut legs = Legs {
        query: query.clone(),
        bounds,
        courses: courses(query, bounds.max, budget)?,
        onward: graph
            .places()
            .map(|place| graph.links(place).filter(|link| is_onward(place, link)).collect())
            .collect(),
        last_start: last_start as PlaceId,
        last_goal: last_goal as PlaceId,
        scoring,
        effort: 1e5,
    };
    if legs.courses.len() * graph.passage_count() > MOST_TO_ESTIMATE {
        return Ok(None);
    }
    for course in 0..legs.courses.len() {
        budget.poll()?;
        legs.effort += legs.effort_of(&legs.courses[course]);
        if legs.effort >= rival {
            return Ok(None);
        }
    }
    Ok(Some(legs))
}

/// `None` unless the question's bounds come to bounds on length, of which the upper is not far.
fn bounds(query: &Query) -> Option<Bounds<Units>> {
    let Length(unit) = query.graph.length_unit().max(Length(1));
    let least = query.length.min.0.div_ceil(unit).min(FAR.into()) as Units;
    let of_length = Bounds { min: least, max: units(query, query.length.max) };
    let are_steps_units = query.graph.uniform_length() == Some(Length(unit));
    (are_steps_units || query.steps == ANY_STEPS).then(|| of_length.and(query.steps)).filter(|both| both.max < FAR)
}

impl Legs {
    /// Each leg may cross the frontier anywhere within its width, and twice more for each step back that is spare.
    fn effort_of(&self, course: &Course) -> f64 {
        const STEPS_A_STATE: f64 = 20.0;
        const MOST_CHOICES: f64 = 2000.0;
        let (graph, spare) = (&self.query.graph, self.bounds.max - course.least);
        let length = |passage| units(&self.query, graph.length(passage));
        let takers = |place, link: &Link| {
            let can_take = |leg: &Leg, way| leg.added_by_step(way, length(link.passage), spare).is_some();
            ways(place, link).map(|way| course.legs.iter().filter(|leg| can_take(leg, way)).count()).sum::<usize>()
        };
        let choices =
            |place| self.onward[place as usize].iter().map(|link| 1.0 + takers(place, link) as f64).product::<f64>();
        if self.query.kind == Kind::Trails && graph.places().any(|place| choices(place) > MOST_CHOICES) {
            return f64::INFINITY;
        }
        let mut states = vec![(1.0, 0.0); graph.place_count()];
        for leg in &course.legs {
            let mut closing = vec![0.0; graph.place_count()];
            let mut width: f64 = 0.0;
            for (place, (product, widest)) in graph.places().zip(&mut states) {
                for link in &self.onward[place as usize] {
                    if ways(place, link).any(|way| leg.added_by_step(way, length(link.passage), spare).is_some()) {
                        width += 1.0;
                        closing[link.other as usize] += 1.0;
                    }
                }
                width -= closing[place as usize];
                *product *= width.max(1.0);
                *widest = width.max(*widest);
            }
        }
        let steps_back = (spare as f64 / (2.0 * mean_length(&self.query)).max(1.0)).min(30.0);
        STEPS_A_STATE * states.iter().map(|(product, widest)| product * (1.0 + widest).powf(steps_back)).sum::<f64>()
    }

    fn step(&self, course: usize, place: usize) -> Step<'_> {
        Step { legs: self, course: &self.courses[course], place: place as PlaceId }
    }

    fn first_state<T: Default>(&self, course: usize) -> State<T> {
        State { course, least: self.courses[course].least, ..State::default() }
    }
}

impl Method for Legs {
    fn describe(&self) -> String {
        "a sweep that follows each leg from one stop to the next, since none has much to spare".into()
    }

    fn effort(&self) -> f64 {
        self.effort
    }

    fn advice(&self) -> &'static str {
        "a tighter bound, fewer stops, or `walks` in place of routes would make it easier"
    }

    fn count(&self, _: &Query, modulus: Option<u64>, meter: &mut Meter) -> Result<Tally, Halt> {
        self.swept(|machine| sweep::count(machine, &self.scoring, modulus.as_slice(), meter))
    }

    fn pick(&self, _: &Query, wanted: Wanted, meter: &mut Meter) -> Result<Vec<Walk>, Halt> {
        self.swept(|machine| sweep::pick(machine, &self.scoring, wanted, meter))
    }
}
