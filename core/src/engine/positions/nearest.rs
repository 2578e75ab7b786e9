//! The ways to the nearest goal, or one way to any.

use super::front::Front;
use super::{Aim, Found, Metric, Space, Store, Task, deepening, dive, two_ends};
use crate::base::budget::{Budget, Halt};
use crate::base::limits;
use crate::engine::require_whole_build;

pub fn nearest<S: Space>(space: &mut S, task: &Task, aim: Aim, budget: &Budget) -> Result<Found, S::Error> {
    let mut front = Front::new(task, Some(aim), budget);
    let mut search = || {
        front.begin(space, task.starts)?;
        match task.targets {
            Some(targets) if task.promises.reversible => {
                require_whole_build()?;
                two_ends::meet(space, &mut front, targets, aim)
            }
            _ if aim == Aim::AnyWay => {
                dive::until_a_goal(space, &mut front)?;
                Ok(ways(&front, false)?)
            }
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
            return Ok(ways(front, false)?);
        }
        if may_deepen && memory.runs_short(front) {
            require_whole_build()?;
            return deepening::go_on(space, front, aim);
        }
        front.advance(space)?;
        best = best.or((!front.goals.is_empty()).then_some(level));
    }
    Ok(ways(front, front.keeps_ties())?)
}

fn ways(front: &Front, has_all: bool) -> Result<Found, Halt> {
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
