//! Looks for any way to a goal.
//!
//! With an estimate, it expands the position where that is least. With none, it expands one position at each depth in
//! turn, so that it is never stuck below one bad move; and it takes one that came from where there were most moves.

use std::cmp::Reverse;
use std::collections::{BTreeMap, VecDeque};

use fixedbitset::FixedBitSet;

use super::Space;
use super::front::Front;
use crate::base::budget::Halt;
use crate::base::number::Length;
use crate::model::maze::PlaceId;

/// One expansion in so many belongs to a breadth-first search, since the depths may be endless.
const ROUNDS_TO_A_BROAD_ONE: usize = 8;

/// The least comes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    depth: u32,
    estimate: Length,
    choices: Reverse<usize>,
}

#[derive(Default)]
struct Dive {
    waiting: BTreeMap<Rank, Vec<PlaceId>>,
    /// Of each position. With an estimate, all are 0.
    depths: Vec<u32>,
    /// The next position is taken from this depth, or from below it.
    depth_due: u32,
    /// The breadth-first search goes through places that a dive has expanded, too.
    broad: VecDeque<PlaceId>,
    is_in_broad: FixedBitSet,
}

pub(super) fn until_a_goal<S: Space>(space: &mut S, front: &mut Front) -> Result<(), S::Error> {
    let mut dive = Dive::default();
    dive.enter(front, 0)?;
    dive.widen(front, front.improved.iter().copied());
    for round in 1usize.. {
        let broad = round.is_multiple_of(ROUNDS_TO_A_BROAD_ONE).then(|| dive.broad.pop_front()).flatten();
        let Some(place) = broad.or_else(|| dive.next(front)) else { break };
        front.expand(space, &[place])?;
        if !front.goals.is_empty() {
            break;
        }
        if broad.is_some() {
            dive.widen(front, front.onward());
        }
        dive.enter(front, if front.task.promises.estimate { 0 } else { dive.depths[place as usize] + 1 })?;
    }
    Ok(())
}

impl Dive {
    /// Takes in what the last expansion has found. The first move comes first.
    fn enter(&mut self, front: &Front, depth: u32) -> Result<(), Halt> {
        let more = front.store.len() - self.depths.len();
        front.budget.grow(&mut self.depths, more)?;
        self.depths.resize(front.store.len(), depth);
        for &place in front.improved.iter().rev() {
            let rank = Rank { depth, estimate: front.estimate(place), choices: Reverse(front.onward().len()) };
            self.waiting.entry(rank).or_default().push(place);
        }
        Ok(())
    }

    fn next(&mut self, front: &Front) -> Option<PlaceId> {
        loop {
            let due = Rank { depth: self.depth_due, estimate: Length::ZERO, choices: Reverse(usize::MAX) };
            let rank = *self.waiting.range(due..).chain(&self.waiting).next()?.0;
            let places = self.waiting.get_mut(&rank)?;
            let place = places.pop()?;
            if places.is_empty() {
                self.waiting.remove(&rank);
            }
            if !front.expanded[place as usize] {
                self.depth_due = rank.depth + 1;
                return Some(place);
            }
        }
    }

    fn widen(&mut self, front: &Front, places: impl Iterator<Item = PlaceId>) {
        self.is_in_broad.grow(front.expanded.len());
        let is_new = |&place: &PlaceId| front.so_far(place) != Length::ENDLESS && !self.is_in_broad.put(place as usize);
        self.broad.extend(places.filter(is_new));
    }
}
