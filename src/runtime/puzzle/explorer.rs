//! Runs a puzzle's rules for a search: on several threads where it can, and always in the same order.

use std::sync::Arc;

use super::expansion::Expansion;
use super::{Rules, faults};
use crate::base::number::Length;
use crate::engine::positions::{Breach, Moves, Space, Store};
use crate::model::maze::PlaceId;
use crate::model::maze::positions::are_same;
use crate::runtime::code::Closure;
use crate::runtime::machine::{self, Machine};
use crate::runtime::value::Value;
use crate::runtime::{Mode, Outcome, Placed, Stop, World, library};

/// So many positions are one task for a thread.
const TASK: usize = 512;
const TASKS_AT_ONCE: usize = 32;

/// Moves are handed on before they outgrow the cache.
const MOVES_AT_ONCE: usize = 256;

/// What one thread keeps for one routine, from one position to the next.
pub(super) struct Runner<'r> {
    routine: &'r Arc<Closure>,
    goal: Option<&'r [u8]>,
    registers: Vec<Value>,
    pub expansion: Expansion,
}

impl<'r> Runner<'r> {
    pub fn new(routine: &'r Arc<Closure>, rules: &'r Rules) -> Runner<'r> {
        let registers = vec![Value::NOTHING; routine.routine.registers];
        let expansion = Expansion::new(rules.variables().len());
        Runner { routine, goal: rules.goal.as_deref(), registers, expansion }
    }

    #[inline]
    pub fn run(&mut self, machine: &mut Machine, place: PlaceId, position: &[u8]) -> Outcome<Option<Value>> {
        self.expansion.begin(place, position, &mut self.registers);
        if self.goal.is_some_and(|goal| are_same(goal, position)) {
            self.expansion.mark_goal();
        }
        machine.run_rules(self.routine, &mut self.registers, &mut self.expansion)
    }
}

pub(super) struct Explorer<'e, 'w> {
    rules: &'e Rules,
    watch: Watch<'e, 'w>,
    moves: Runner<'e>,
    estimate: Option<Runner<'e>>,
    alike: Option<Runner<'e>>,
    scratch: Vec<u8>,
}

/// A machine, and where it was when a rule failed.
struct Watch<'e, 'w> {
    machine: Machine<'e, 'w>,
    /// How many errors and failures a rehearsal had noted before.
    errors: usize,
    failures: usize,
    failed_at: Option<Vec<u8>>,
}

impl Watch<'_, '_> {
    #[inline]
    fn run(&mut self, runner: &mut Runner, place: PlaceId, position: &[u8]) -> Outcome<Option<Value>> {
        let outcome = runner.run(&mut self.machine, place, position);
        let world = self.machine.world()?;
        if outcome.is_err() || world.mistakes.failures > self.failures || runner.expansion.is_unknown {
            self.failed_at = Some(position.into());
            return outcome.and(Err(Stop::Unknown));
        }
        if machine::is_out_of_patience(world) { Err(Stop::Unknown) } else { outcome }
    }

    /// Reads the value of a promise.
    #[inline]
    fn promised<T>(
        &mut self,
        runner: &mut Runner,
        position: &[u8],
        read: impl FnOnce(&Value) -> Outcome<T>,
    ) -> Outcome<T> {
        runner.expansion.moves.clear();
        let value = self.run(runner, 0, position)?.ok_or(Stop::Unknown)?;
        let outcome = machine::settled(&value, self.machine.world()?).and_then(|value| read(&value));
        outcome.inspect_err(|_| self.failed_at = Some(position.into()))
    }
}

impl<'e, 'w> Explorer<'e, 'w> {
    /// `moves` is one of the two routines that make them.
    pub fn new(world: &'e mut World<'w>, rules: &'e Rules, moves: &'e Arc<Closure>) -> Explorer<'e, 'w> {
        let (errors, failures) = (world.mistakes.errors.len(), world.mistakes.failures);
        Explorer {
            rules,
            watch: Watch { machine: Machine::new(world), errors, failures, failed_at: None },
            moves: Runner::new(moves, rules),
            estimate: rules.estimate.as_ref().map(|routine| Runner::new(routine, rules)),
            alike: rules.alike.as_ref().map(|routine| Runner::new(routine, rules)),
            scratch: Vec::new(),
        }
    }

    /// The moves of each task that a thread could finish. One that fails is done again here, to say where.
    fn share(&mut self, store: &Store, places: &[PlaceId]) -> Outcome<Vec<Option<Moves>>> {
        let (rules, routine) = (self.rules, self.moves.routine);
        let World { budget, calls, mode, .. } = *self.watch.machine.world()?;
        let threads = budget.threads(places.len() > 2 * TASK && routine.is_pure && mode != Mode::Check);
        if threads.count() == 1 {
            return Ok(Vec::new());
        }
        Ok(threads.map(places.len().div_ceil(TASK), |task| {
            budget.poll()?;
            let mut machine = Machine::alone(budget.meter(), calls);
            let (mut runner, mut scratch) = (Runner::new(routine, rules), Vec::new());
            let mut own = places.iter().skip(task * TASK).take(TASK);
            let is_done = own.all(|&place| runner.run(&mut machine, place, store.get(place, &mut scratch)).is_ok());
            Ok(is_done.then_some(runner.expansion.moves))
        })?)
    }

    fn expand_here(
        &mut self,
        store: &mut Store,
        places: &[PlaceId],
        take: &mut impl FnMut(&mut Store, &Moves) -> Outcome<()>,
    ) -> Outcome<()> {
        for (index, &place) in places.iter().enumerate() {
            self.watch.run(&mut self.moves, place, store.get(place, &mut self.scratch))?;
            let moves = &mut self.moves.expansion.moves;
            if moves.len() > MOVES_AT_ONCE || index + 1 == places.len() {
                store.fetch_ahead(moves);
                take(store, moves)?;
                moves.clear();
            }
        }
        Ok(())
    }
}

impl Space for Explorer<'_, '_> {
    type Error = Stop;

    fn expand(
        &mut self,
        store: &mut Store,
        places: &[PlaceId],
        take: &mut impl FnMut(&mut Store, &Moves) -> Outcome<()>,
    ) -> Outcome<()> {
        for places in places.chunks(TASK * TASKS_AT_ONCE) {
            let mut shared = self.share(store, places)?.into_iter();
            for task in places.chunks(TASK) {
                match shared.next().flatten() {
                    Some(moves) => take(store, &moves)?,
                    None => self.expand_here(store, task, take)?,
                }
            }
        }
        Ok(())
    }

    fn moves(&mut self, position: &[u8], moves: &mut Moves) -> Outcome<()> {
        self.watch.run(&mut self.moves, 0, position)?;
        moves.clear();
        std::mem::swap(moves, &mut self.moves.expansion.moves);
        Ok(())
    }

    fn estimate(&mut self, position: &[u8]) -> Outcome<Length> {
        let (Some(runner), Some(span)) = (&mut self.estimate, self.rules.outline.estimate) else {
            return Ok(Length::ZERO);
        };
        let estimate =
            self.watch.promised(runner, position, |value| Length::at_most(value.as_number().at(span)?).at(span))?;
        if estimate > Length::ZERO && !runner.expansion.moves.goals.is_empty() {
            self.watch.failed_at = Some(position.into());
            return Err(faults::not_zero_at_a_goal(estimate)).at(span);
        }
        Ok(estimate)
    }

    fn likeness(&mut self, position: &[u8], likeness: &mut Vec<u8>) -> Outcome<()> {
        let (Some(runner), Some(span)) = (&mut self.alike, self.rules.outline.alike) else { return Err(Stop::Unknown) };
        likeness.clear();
        self.watch.promised(runner, position, |value| value.pack(likeness).at(span))
    }

    fn refusal(&self, breach: Breach) -> Stop {
        faults::of_breach(self.rules, breach).into()
    }

    fn explained(&mut self, mut stop: Stop, store: &Store) -> Stop {
        let Watch { machine, errors, failed_at, .. } = &mut self.watch;
        if let (Some(position), Ok(world)) = (failed_at.take(), machine.world()) {
            faults::say_where(world, self.rules, store, &position, *errors, &mut stop);
        }
        if let Stop::Error(error) = &mut stop {
            if let Ok(world) = machine.world() {
                error.0.span.take_if(|&mut span| library::is_its(world.sources.holding(span)));
            }
            faults::say_how_far(self.rules, store, error);
        }
        stop
    }
}
