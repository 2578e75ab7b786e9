//! A sweep for routes and trails through a few stops, under a bound that leaves little to spare.
//!
//! Each leg from one stop to the next is then nearly a shortest way, and crosses the frontier only once or a few times.
//! So a state lists the few stretches that cross, each with its leg and its direction, however wide the maze is.

mod courses;
mod steps;

use std::sync::atomic::{AtomicBool, Ordering};

use smallvec::SmallVec;

use super::method::{Method, Offer, Request};
use super::sweep::{self, Cost, Key, Machine, Move, Replay, Scoring, Taken};
use crate::base::budget::{Halt, Meter};
use crate::base::number::Length;
use crate::engine::tally::{Tally, Wanted};
use crate::model::maze::graph::Link;
use crate::model::maze::{PassageId, PlaceId, Walk};
use crate::model::query::{ANY_LENGTH, ANY_STEPS, Bounds, Query};
use courses::{Course, FAR, Units, courses, units};
use steps::{JOINED, State, Step, Stretch, ways};

/// The courses are as many as the orders of the stops.
const MOST_STOPS: usize = 5;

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
    let graph = &query.graph;
    let (Some(bounds), Some(last_start), Some(last_goal)) = (bounds(query), query.from.maximum(), query.to.maximum())
    else {
        return Ok(None);
    };
    if !(1..=MOST_STOPS).contains(&query.stop_count())
        || graph.place_count() >= JOINED as usize
        || graph.passages().any(|(_, passage)| passage.from == passage.to)
    {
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
    for course in 0..legs.courses.len() {
        budget.poll()?;
        legs.effort += legs.effort_of(&legs.courses[course]);
        if legs.effort > rival {
            return Ok(None);
        }
    }
    Ok(Some(Box::new(legs)))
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
        let (graph, spare) = (&self.query.graph, self.bounds.max - course.least);
        let length = |passage| units(&self.query, graph.length(passage));
        let mean_length = graph.passage_ids().map(length).sum::<Units>() as f64 / graph.passage_count() as f64;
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
        let steps_back = (spare as f64 / (2.0 * mean_length).max(1.0)).min(30.0);
        STEPS_A_STATE * states.iter().map(|(product, widest)| product * (1.0 + widest).powf(steps_back)).sum::<f64>()
    }

    /// Nothing tells beforehand how many stretches a state may have, so the keys grow until they are large enough.
    fn swept<T>(&self, mut work: impl FnMut(&Sweeping) -> Result<T, Halt>) -> Result<T, Halt> {
        crate::engine::require_whole_build()?;
        for words in [4, 10, sweep::MOST_WORDS - 2] {
            let sweeping = Sweeping { legs: self, words, has_overflowed: AtomicBool::new(false) };
            let answer = work(&sweeping)?;
            if !sweeping.has_overflowed.into_inner() {
                return Ok(answer);
            }
        }
        Err(Halt::TooWide)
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

/// The first step chooses a course, each of the next takes a place, and the last finishes.
struct Sweeping<'a> {
    legs: &'a Legs,
    words: usize,
    has_overflowed: AtomicBool,
}

impl Sweeping<'_> {
    /// The first word has all but the stretches, and each other word has two of those, in order.
    fn packed<const W: usize>(&self, state: &State<()>) -> Option<Key<W>> {
        let code = |stretch: &Stretch<()>| (stretch.leg as u32 + 1) << 28 | stretch.tail << 14 | stretch.head;
        let open = state.stretches.iter().filter(|stretch| !stretch.is_whole());
        let mut codes = SmallVec::<[u32; 16]>::from_iter(open.map(code));
        if codes.len() > 2 * (self.words - 1) {
            self.has_overflowed.store(true, Ordering::Relaxed);
            return None;
        }
        codes.sort_unstable();
        let mut key = [0; W];
        key[0] = (state.course as u64) << 34
            | u64::from(state.has_start) << 33
            | u64::from(state.has_goal) << 32
            | state.least;
        for (index, code) in codes.into_iter().enumerate() {
            key[1 + index / 2] |= u64::from(code) << (index % 2 * 32);
        }
        Some(key)
    }

    fn unpacked<const W: usize>(&self, key: &Key<W>) -> State<()> {
        let codes = key[1..self.words].iter().flat_map(|&word| [word as u32, (word >> 32) as u32]);
        let stretch = |code: u32| Stretch {
            leg: (code >> 28) as usize - 1,
            tail: code >> 14 & JOINED,
            head: code & JOINED,
            passages: (),
        };
        State {
            course: (key[0] >> 34) as usize,
            has_start: key[0] >> 33 & 1 == 1,
            has_goal: key[0] >> 32 & 1 == 1,
            least: key[0] % FAR,
            stretches: codes.take_while(|&code| code != 0).map(stretch).collect(),
        }
    }
}

impl Machine for Sweeping<'_> {
    fn words(&self) -> usize {
        self.words
    }

    fn steps(&self) -> usize {
        self.legs.onward.len() + 2
    }

    fn expand<const W: usize>(&self, step: usize, key: Key<W>, emit: &mut impl FnMut(Move<W>)) {
        let (legs, state) = (self.legs, self.unpacked(&key));
        let mut choices = 0..;
        let mut go_on = |next: &State<()>, cost| {
            if let Some((next, choice)) = self.packed(next).zip(choices.next()) {
                emit(Move { next: Some(next), ways: 1, cost, choice });
            }
        };
        if step == 0 {
            for (number, course) in legs.courses.iter().enumerate() {
                let stops = course.legs.iter().filter_map(|leg| leg.then);
                let cost = stops.fold(Cost::default(), |sum, id| sum + legs.scoring.cost(&legs.query.graph, id));
                go_on(&legs.first_state(number), cost);
            }
        } else if step == self.steps() - 1 {
            if legs.bounds.contains(state.least) {
                emit(Move { next: None, ways: 1, cost: Cost::default(), choice: 0 });
            }
        } else if !self.has_overflowed.load(Ordering::Relaxed) {
            legs.step(state.course, step - 1).each(state, &mut go_on);
        }
    }

    fn family<const W: usize>(&self, _: usize, key: &Key<W>) -> u64 {
        sweep::mix(0, key[0] >> 34)
    }
}

impl Replay for Sweeping<'_> {
    fn replay(&self, moves: &[Taken]) -> Walk {
        let (legs, course) = (self.legs, moves[0].choice as usize);
        let mut state = legs.first_state::<Vec<PassageId>>(course);
        let (mut first, mut whole) = (0, Vec::new());
        for (place, taken) in moves[1..=legs.onward.len()].iter().enumerate() {
            let mut ways = Vec::new();
            legs.step(course, place).each(state.clone(), &mut |next, _| ways.push(next.clone()));
            let mut next = ways.swap_remove(taken.choice as usize);
            first = if next.has_start && !state.has_start { place as PlaceId } else { first };
            whole.extend(next.stretches.iter().filter(|stretch| stretch.is_whole()).cloned());
            next.stretches.retain(|stretch| !stretch.is_whole());
            next.stretches.sort();
            state = next;
        }
        whole.sort();
        let stops = legs.courses[course].legs.iter().map(|leg| leg.then);
        let passages = whole.into_iter().zip(stops).flat_map(|(leg, stop)| leg.passages.into_iter().chain(stop));
        legs.query.walk_in_maze(Walk { first, passages: passages.collect() })
    }
}
