//! What the legs can do at one place. The same code counts, with no passages in its stretches, and replays, with them.

use smallvec::SmallVec;

use super::Legs;
use super::courses::{Course, FAR, Units, units};
use crate::engine::count::sweep::Cost;
use crate::model::maze::graph::Link;
use crate::model::maze::{PassageId, PlaceId};
use crate::model::query::Kind;

/// In place of a place: the stretch reaches the beginning or the end of its leg.
pub(super) const JOINED: PlaceId = (1 << 14) - 1;

/// What a stretch remembers of its passages.
pub(super) trait Thread: Clone + Default {
    fn of(passage: PassageId) -> Self;
    fn followed_by(&self, next: &Self) -> Self;
}

impl Thread for () {
    fn of(_: PassageId) {}
    fn followed_by(&self, _: &()) {}
}

impl Thread for Vec<PassageId> {
    fn of(passage: PassageId) -> Self {
        vec![passage]
    }

    fn followed_by(&self, next: &Self) -> Self {
        [&self[..], next].concat()
    }
}

/// A part of a leg, from one place that the sweep has not come to, through some that it has, to another.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Stretch<T> {
    pub leg: usize,
    pub tail: PlaceId,
    pub head: PlaceId,
    pub passages: T,
}

impl<T> Stretch<T> {
    pub fn is_whole(&self) -> bool {
        self.tail == JOINED && self.head == JOINED
    }
}

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct State<T> {
    pub course: usize,
    /// No answer that goes on from here is shorter.
    pub least: Units,
    pub has_start: bool,
    pub has_goal: bool,
    pub stretches: SmallVec<[Stretch<T>; 12]>,
}

impl<T: Ord> State<T> {
    /// Leaves the stretches that are still open, in the order that a key has them in.
    pub fn tidy(&mut self) {
        self.stretches.retain(|stretch| !stretch.is_whole());
        self.stretches.sort();
    }
}

pub(super) type Emit<'a, T> = &'a mut dyn FnMut(&State<T>, Cost);

/// The ends of a passage, for each direction in which it can be walked.
pub(super) fn ways(place: PlaceId, link: &Link) -> impl Iterator<Item = [PlaceId; 2]> {
    [link.outward.then_some([place, link.other]), link.inward.then_some([link.other, place])].into_iter().flatten()
}

/// The work at one place.
pub(super) struct Step<'a> {
    pub legs: &'a Legs,
    pub course: &'a Course,
    pub place: PlaceId,
}

impl Step<'_> {
    /// Each way on, always in the same order.
    pub fn each<T: Thread>(&self, mut state: State<T>, emit: Emit<T>) {
        let (query, legs, place) = (&self.legs.query, &self.course.legs, self.place);
        let beginning = |leg| Stretch { leg, tail: JOINED, head: place, passages: T::default() };
        let end = |leg| Stretch { leg, tail: place, head: JOINED, passages: T::default() };
        for (number, leg) in legs.iter().enumerate() {
            state.stretches.extend((leg.first == Some(place)).then(|| beginning(number)));
            state.stretches.extend((leg.last == Some(place)).then(|| end(number)));
        }
        // Whether to end here. At the last place that will do, there is no choice.
        let choices = |has_end: bool, ends: &fixedbitset::FixedBitSet, last: PlaceId| {
            let may_end = !has_end && ends[place as usize];
            [(has_end || place != last).then_some(false), may_end.then_some(true)].into_iter().flatten()
        };
        for starts in choices(state.has_start, &query.from, self.legs.last_start) {
            for finishes in choices(state.has_goal, &query.to, self.legs.last_goal) {
                let mut next = state.clone();
                next.has_start |= starts;
                next.has_goal |= finishes;
                next.least += if starts { legs[0].added_by_start(place) } else { 0 };
                next.stretches.extend(starts.then(|| beginning(0)));
                next.stretches.extend(finishes.then(|| end(legs.len() - 1)));
                if next.least <= self.legs.bounds.max {
                    self.take_passages(&mut next, &self.legs.onward[place as usize], Cost::default(), emit);
                }
            }
        }
    }

    /// The leg that ends here, if this place is a stop.
    fn arriving_leg(&self) -> Option<usize> {
        self.course.legs.iter().position(|leg| leg.last == Some(self.place) && leg.then.is_none())
    }

    /// Gives each passage to a later place to one leg, in one direction, or to none.
    fn take_passages<T: Thread>(&self, state: &mut State<T>, links: &[Link], cost: Cost, emit: Emit<T>) {
        let heads = state.stretches.iter().filter(|stretch| stretch.head == self.place).count();
        let tails = state.stretches.iter().filter(|stretch| stretch.tail == self.place).count();
        let is_revisited = || heads.max(tails) > 1 + usize::from(self.arriving_leg().is_some());
        if heads.abs_diff(tails) > links.len() || self.legs.query.kind == Kind::Routes && is_revisited() {
            return;
        }
        let Some((link, later)) = links.split_first() else {
            if self.is_stop_in_turn(state) {
                self.join(state, cost, emit);
            }
            return;
        };
        self.take_passages(state, later, cost, emit);
        let query = &self.legs.query;
        let (length, spare) =
            (units(query, query.graph.length(link.passage)), self.legs.bounds.max - self.course.least);
        let cost = cost + self.legs.scoring.cost(&query.graph, link.passage);
        for [tail, head] in ways(self.place, link) {
            for (number, leg) in self.course.legs.iter().enumerate() {
                let added = leg.added_by_step([tail, head], length, spare);
                let Some(added) = added.filter(|added| state.least + added <= self.legs.bounds.max) else { continue };
                state.least += added;
                state.stretches.push(Stretch { leg: number, tail, head, passages: T::of(link.passage) });
                self.take_passages(state, later, cost, emit);
                state.stretches.pop();
                state.least -= added;
            }
        }
    }

    /// A trail makes a stop on its first visit, so that it has only one course.
    fn is_stop_in_turn<T>(&self, state: &State<T>) -> bool {
        let is_early = |last| move |stretch: &&Stretch<T>| stretch.head == self.place && stretch.leg <= last;
        self.arriving_leg().is_none_or(|last| state.stretches.iter().filter(is_early(last)).count() == 1)
    }

    /// Joins each stretch that comes here to another of its leg that leaves, in every way.
    fn join<T: Thread>(&self, state: &State<T>, cost: Cost, emit: Emit<T>) {
        let Some(coming) = state.stretches.iter().position(|stretch| stretch.head == self.place) else {
            if state.least + self.added_by_going_back(state) <= self.legs.bounds.max {
                emit(state, cost);
            }
            return;
        };
        let before = &state.stretches[coming];
        for (leaving, after) in state.stretches.iter().enumerate() {
            if leaving != coming && after.tail == self.place && after.leg == before.leg {
                let mut joined = state.clone();
                joined.stretches[coming] =
                    Stretch { head: after.head, passages: before.passages.followed_by(&after.passages), ..*before };
                joined.stretches.swap_remove(leaving);
                self.join(&joined, cost, emit);
            }
        }
    }

    /// Two stretches of one leg that cover the same distances from its end can only be joined by going back that far.
    /// Going back adds least if the stretches are taken in order of distance.
    fn added_by_going_back<T>(&self, state: &State<T>) -> Units {
        let mut back = 0;
        for (number, leg) in self.course.legs.iter().enumerate() {
            let own = || state.stretches.iter().filter(|stretch| stretch.leg == number);
            if own().nth(1).is_none() {
                continue;
            }
            let distance = |place, if_joined| if place == JOINED { if_joined } else { leg.distance_to_end(place) };
            let mut tails = SmallVec::<[Units; 8]>::from_iter(own().map(|stretch| distance(stretch.tail, FAR)));
            let mut heads = SmallVec::<[Units; 8]>::from_iter(own().map(|stretch| distance(stretch.head, 0)));
            tails.sort_unstable();
            heads.sort_unstable();
            back += tails.iter().zip(&heads[1..]).map(|(tail, head)| tail.saturating_sub(*head)).sum::<Units>();
        }
        // A one-way passage may lead far back in one short step.
        if self.legs.query.graph.has_one_way() { back } else { 2 * back }
    }
}
