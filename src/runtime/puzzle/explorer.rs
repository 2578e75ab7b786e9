//! Runs a puzzle's rules at many positions: on several threads where it can, and always in the same order.

use super::Puzzle;
use super::expansion::{Expansion, Moves};
use super::store::Store;
use crate::model::maze::PlaceId;
use crate::model::maze::positions::{Packed, hash_of};
use crate::runtime::machine::{self, Machine};
use crate::runtime::value::Value;
use crate::runtime::{Mode, Outcome, Stop, World, with_stack};

/// So many positions are one task for a thread.
const TASK: usize = 512;
const TASKS_AT_ONCE: usize = 32;

/// Moves are handed on before they outgrow the cache.
const MOVES_AT_ONCE: usize = 256;

pub(super) struct Explorer<'p> {
    pub puzzle: &'p Puzzle,
    pub store: Store,
    runner: Runner<'p>,
}

/// What one thread keeps from one position to the next.
pub(super) struct Runner<'p> {
    puzzle: &'p Puzzle,
    registers: Vec<Value>,
    pub expansion: Expansion,
}

impl<'p> Runner<'p> {
    pub fn new(puzzle: &'p Puzzle) -> Runner<'p> {
        let registers = vec![Value::NOTHING; puzzle.rules.routine.registers];
        Runner { puzzle, registers, expansion: Expansion::new(puzzle.variables().len()) }
    }

    #[inline]
    pub fn run(&mut self, machine: &mut Machine, place: PlaceId, positions: &Packed) -> Outcome<()> {
        self.expansion.begin(place, positions.get(place), &mut self.registers);
        machine.run_rules(&self.puzzle.rules, &mut self.registers, &mut self.expansion)
    }
}

impl<'p> Explorer<'p> {
    /// It begins with the starts that are kept.
    pub fn new(puzzle: &'p Puzzle, is_kept: impl Fn(u32, &[u8]) -> bool, world: &World) -> Outcome<Explorer<'p>> {
        let mut store = Store::default();
        for position in (0..puzzle.starts.count() as PlaceId).map(|start| puzzle.starts.get(start)) {
            if is_kept(hash_of(position), position) {
                store.add(hash_of(position), position, None, world.budget)?;
            }
        }
        Ok(Explorer { puzzle, store, runner: Runner::new(puzzle) })
    }

    /// Hands the moves from these places to `take`, some at a time.
    pub fn expand(
        &mut self,
        world: &mut World,
        places: &[PlaceId],
        mut take: impl FnMut(&mut Store, &Moves) -> Outcome<()>,
    ) -> Outcome<()> {
        let mut all = || {
            for places in places.chunks(TASK * TASKS_AT_ONCE) {
                let mut shared = self.share(world, places)?.into_iter();
                for task in places.chunks(TASK) {
                    match shared.next().flatten() {
                        Some(moves) => take(&mut self.store, &moves)?,
                        None => self.expand_here(world, task, &mut take)?,
                    }
                }
            }
            Ok(())
        };
        with_stack(&mut all).map_err(|stop| self.explain_halt(stop))
    }

    /// The moves of each task that a thread could finish. One that fails is done again here, to say where.
    fn share(&self, world: &World, places: &[PlaceId]) -> Outcome<Vec<Option<Moves>>> {
        let World { budget, calls, mode, .. } = *world;
        let threads = budget.threads(places.len() > 2 * TASK && self.puzzle.rules.is_pure && mode != Mode::Check);
        if threads.count() == 1 {
            return Ok(Vec::new());
        }
        let Explorer { puzzle, store, .. } = self;
        Ok(threads.map(places.len().div_ceil(TASK), |task| {
            budget.poll()?;
            let mut machine = Machine::alone(budget.meter(), calls);
            let mut runner = Runner::new(puzzle);
            let mut own = places.iter().skip(task * TASK).take(TASK);
            let is_done = own.all(|&place| runner.run(&mut machine, place, &store.packed).is_ok());
            Ok(is_done.then_some(runner.expansion.moves))
        })?)
    }

    fn expand_here(
        &mut self,
        world: &mut World,
        places: &[PlaceId],
        take: &mut impl FnMut(&mut Store, &Moves) -> Outcome<()>,
    ) -> Outcome<()> {
        let errors = world.mistakes.errors.len();
        let failures = world.mistakes.failures;
        let is_checked = world.mode == Mode::Check;
        let mut machine = Machine::new(world);
        for (index, &place) in places.iter().enumerate() {
            let outcome = self.runner.run(&mut machine, place, &self.store.packed);
            let world = machine.world()?;
            if outcome.is_err() || world.mistakes.failures > failures || self.runner.expansion.is_unknown {
                return self.say_where(world, place, errors, outcome.and(Err(Stop::Unknown)));
            }
            if is_checked && machine::is_out_of_patience(world) {
                return Err(Stop::Unknown);
            }
            let moves = &mut self.runner.expansion.moves;
            if moves.len() > MOVES_AT_ONCE || index + 1 == places.len() {
                self.store.fetch_ahead(moves.hashes());
                take(&mut self.store, moves)?;
                moves.clear();
            }
        }
        Ok(())
    }
}
