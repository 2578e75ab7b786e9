//! The legs as a machine for the sweep, with their states packed into keys.

use std::sync::atomic::{AtomicBool, Ordering};

use smallvec::SmallVec;

use super::Legs;
use super::courses::FAR;
use super::steps::{JOINED, State, Stretch};
use crate::base::budget::Halt;
use crate::engine::count::sweep::{self, Cost, Key, Machine, Move, Replay, Taken};
use crate::model::maze::{PassageId, PlaceId, Walk};

impl Legs {
    /// Nothing tells beforehand how many stretches a state may have, so the keys grow until they are large enough.
    pub(super) fn swept<T>(&self, mut work: impl FnMut(&Sweeping) -> Result<T, Halt>) -> Result<T, Halt> {
        crate::engine::require_whole_build()?;
        for words in [4, 10, sweep::MOST_WORDS - 2] {
            let sweeping = Sweeping { legs: self, words, has_overflowed: AtomicBool::new(false) };
            match work(&sweeping) {
                Err(Halt::TooWide) => {}
                outcome => return outcome,
            }
        }
        Err(Halt::TooWide)
    }
}

/// The first step chooses a course, each of the next takes a place, and the last finishes.
pub(super) struct Sweeping<'a> {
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
        } else if !self.has_lost_states() {
            legs.step(state.course, step - 1).each(state, &mut go_on);
        }
    }

    fn has_lost_states(&self) -> bool {
        self.has_overflowed.load(Ordering::Relaxed)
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
            next.tidy();
            state = next;
        }
        whole.sort();
        let stops = legs.courses[course].legs.iter().map(|leg| leg.then);
        let passages = whole.into_iter().zip(stops).flat_map(|(leg, stop)| leg.passages.into_iter().chain(stop));
        legs.query.walk_in_maze(Walk { first, passages: passages.collect() })
    }
}
