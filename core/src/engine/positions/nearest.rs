//! The ways to the nearest goal, or one way to any.

use super::front::Front;
use super::{Aim, Found, Metric, Space, Store, Task, deepening, two_ends};
use crate::base::budget::Budget;
use crate::base::limits;
use crate::engine::rules::require_feature;
use crate::model::maze::PlaceId;

pub fn nearest<S: Space>(space: &mut S, task: &Task, aim: Aim, budget: &Budget) -> Result<Found, S::Error> {
    let mut front = Front::new(task, Some(aim), budget);
    let mut search = || {
        front.begin(space, task.starts)?;
        match task.targets {
            Some(targets) if task.promises.reversible => {
                require_feature()?;
                two_ends::meet(space, &mut front, targets, aim)
            }
            _ if aim == Aim::AnyWay => dive(space, &mut front),
            _ => best_first(space, &mut front, aim),
        }
    };
    search().map_err(|error| space.explained(error, &front.store))
}

fn best_first<S: Space>(space: &mut S, front: &mut Front, aim: Aim) -> Result<Found, S::Error> {
    // Deepening follows no circle, and those of length 0 may be among the best ways.
    let may_deepen = front.task.promises.estimate && (aim != Aim::BestWays || front.task.metric == Metric::Steps);
    let mut memory = Memory::default();
    let mut best = None;
    while let Some(level) = front.level().filter(|&level| best.is_none_or(|best| level == best)) {
        if best.is_some() && aim != Aim::BestWays && !front.is_in_layers() {
            return ways(front, false);
        }
        if may_deepen && memory.runs_short(front) {
            require_feature()?;
            return deepening::go_on(space, front, aim);
        }
        front.advance(space)?;
        best = best.or((!front.goals.is_empty()).then_some(level));
    }
    ways(front, front.keeps_ties())
}

/// Goes deep, or follows the estimate. Now and then it takes the oldest place too, since the depths may be endless.
fn dive<S: Space>(space: &mut S, front: &mut Front) -> Result<Found, S::Error> {
    const DIVES_AT_A_TIME: usize = 8;
    let mut oldest: PlaceId = 0;
    for round in 1usize.. {
        if front.level().is_none() || !front.goals.is_empty() {
            break;
        }
        front.advance(space)?;
        if round.is_multiple_of(DIVES_AT_A_TIME) {
            let is_due = |&place: &PlaceId| !front.expanded[place as usize] && front.so_far(place) <= front.task.most;
            if let Some(place) = (oldest..front.store.len() as PlaceId).find(is_due) {
                oldest = place;
                front.expand(space, &[place])?;
            }
        }
    }
    ways(front, false)
}

fn ways<E: From<crate::base::budget::Halt>>(front: &Front, has_all: bool) -> Result<Found, E> {
    if front.goals.is_empty() {
        return Ok(if front.is_cut { Found::TooFar } else { Found::NoWay });
    }
    let mut positions = Store::default();
    positions.copy(&front.store, front.ways_to(&front.goals)?.into_iter(), front.budget)?;
    Ok(Found::Ways { positions, has_all })
}

#[derive(Default)]
struct Memory {
    /// The number of positions at which it is next measured.
    next_look: usize,
}

impl Memory {
    /// Whether the front may not be able to grow as far as the next look.
    fn runs_short(&mut self, front: &Front) -> bool {
        /// A table that doubles asks for this much for each position.
        const BYTES_TO_GROW: usize = 24;
        const SPARE_BYTES: usize = 8 << 20;
        let (count, bytes) = (front.store.len(), front.store.byte_count());
        if count < self.next_look {
            return false;
        }
        self.next_look = count + count / 32 + 1000;
        count > limits::POSITIONS / 10 * 9
            || bytes > limits::POSITION_BYTES / 10 * 9
            || front.budget.reserve(SPARE_BYTES + BYTES_TO_GROW * count + bytes / 16).is_err()
    }
}
