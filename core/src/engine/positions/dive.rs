//! Looks for any way to a goal.
//!
//! With an estimate, it expands the position where that is least. With none, it expands one position at each depth in
//! turn, so that it is never stuck below one bad move; and it takes one that came from where there were most moves.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::Space;
use super::front::Front;
use crate::base::budget::Halt;
use crate::base::number::Length;
use crate::model::maze::PlaceId;

/// One expansion in so many is of the oldest position, since the depths may be endless.
const ROUNDS_TO_THE_OLDEST: usize = 8;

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
    oldest: usize,
}

pub(super) fn until_a_goal<S: Space>(space: &mut S, front: &mut Front) -> Result<(), S::Error> {
    let mut dive = Dive::default();
    dive.enter(front, 0)?;
    for round in 1usize.. {
        let oldest = round.is_multiple_of(ROUNDS_TO_THE_OLDEST).then(|| dive.oldest(front)).flatten();
        let Some(place) = oldest.or_else(|| dive.next(front)) else { break };
        front.expand(space, &[place])?;
        if !front.goals.is_empty() {
            break;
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
            let rank = Rank { depth, estimate: front.estimate(place), choices: Reverse(front.moves_seen()) };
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

    fn oldest(&mut self, front: &Front) -> Option<PlaceId> {
        let is_open = |place: usize| !front.expanded[place] && front.so_far(place as PlaceId) != Length::ENDLESS;
        self.oldest = (self.oldest..front.store.len()).find(|&place| is_open(place)).unwrap_or(front.store.len());
        (self.oldest < front.store.len()).then_some(self.oldest as PlaceId)
    }
}
