//! The frontier sweep for a problem. It decides one input at each step. A state has the open sums of the gates, and
//! which places of the frontier hang together.

mod labels;
mod program;
mod tables;

use fixedbitset::FixedBitSet;

use super::problem::{Problem, Role};
use crate::base::budget::{Halt, Meter};
use crate::engine::count::method::{Method, Offer, Purpose, Request};
use crate::engine::count::spread::Spread;
use crate::engine::count::sweep::{self, Cost, Key, Machine, Move, Replay, Scoring, Taken, Telling, mix};
use crate::engine::tally::{Tally, Wanted};
use crate::model::maze::Walk;
use crate::model::query::{Kind, Query};
use program::{Program, Step};
use tables::DEAD;

struct RuledSweep {
    problem: Problem,
    program: Program,
    scoring: Scoring,
    effort: f64,
}

pub(in crate::engine) fn offer(Request { query, purpose, telling, rival, budget, .. }: Request) -> Offer {
    // A cycle of two-way passages would be counted in both directions.
    let has_directions = query.kind == Kind::Cycles && query.graph.has_one_way();
    if !super::are_needed(query) || query.is_hopeless() || has_directions {
        return Ok(None);
    }
    crate::engine::require_whole_build()?;
    let Some(scoring) = Scoring::telling(query, telling, budget)? else { return Ok(None) };
    let spans = spans(query);
    let mut without_stops = query.clone();
    without_stops.via.clear();
    let problem = Problem::new(if spans { &without_stops } else { query }, budget)?;
    let effort_a_state = 5.0 * scoring.slowdown() * if purpose == Purpose::Pick { 5.0 } else { 1.0 };
    let Some(program) = Program::new(&problem, spans, &scoring, effort_a_state, rival, budget)? else {
        return Ok(None);
    };
    let effort = program.states * effort_a_state;
    Ok(Some(Box::new(RuledSweep { problem, program, scoring, effort })))
}

/// Whether a network or a tree must touch every place. Each can then begin as a piece by itself, so that a state need
/// not say which have been touched.
fn spans(query: &Query) -> bool {
    let graph = &query.graph;
    matches!(query.kind, Kind::Networks | Kind::Trees)
        && query.is_via_all()
        && graph.places().all(|place| graph.degree(place) > 0)
}

impl Method for RuledSweep {
    fn describe(&self) -> String {
        format!("a frontier sweep with the open sums of the rules; the frontier's width is {}", self.program.width)
    }

    fn effort(&self) -> f64 {
        self.effort
    }

    fn count(&self, _: &Query, modulus: Option<u64>, meter: &mut Meter) -> Result<Tally, Halt> {
        sweep::count(self, &self.scoring, modulus.as_slice(), meter)
    }

    fn spread(&self, query: &Query, telling: Telling, meter: &mut Meter) -> Result<Spread, Halt> {
        Spread::of_sweep(self, &self.scoring, query, telling, meter)
    }

    fn pick(&self, _: &Query, wanted: Wanted, meter: &mut Meter) -> Result<Vec<Walk>, Halt> {
        sweep::pick(self, &self.scoring, wanted, meter)
    }
}

impl RuledSweep {
    /// Takes the input into the sums. `None` if that breaks a demand; otherwise what the turns that it makes cost.
    #[inline(always)]
    fn add_up<const W: usize>(&self, step: &Step, key: &mut Key<W>, is_on: bool) -> Option<Cost> {
        // A bit for the input, and one for each gate that this step completes and another reads.
        let mut values = u128::from(is_on);
        let mut cost = Cost::default();
        for update in &step.updates {
            let term = (values >> update.source) as usize & 1;
            let word = &mut key[update.field.word % W];
            let class = (*word >> update.field.shift) & update.field.mask;
            let next = update.table[class as usize][term];
            if next == DEAD {
                return None;
            }
            *word ^= (class ^ (u64::from(next) & update.kept)) << update.field.shift;
            if let Some(outcome) = &update.outcome {
                values |= u128::from(next) << outcome.bit;
                cost = cost + outcome.costs[next as usize];
            }
        }
        Some(cost)
    }

    /// False if the passage may not be taken.
    #[inline(always)]
    fn join<const W: usize>(&self, slots: [usize; 2], key: &mut Key<W>) -> bool {
        let Program { labels, done, .. } = &self.program;
        let topology = self.problem.topology;
        let before = slots.map(|slot| labels.get(key, slot));
        let [near, far] = [0, 1].map(|end| if before[end] == 0 { slots[end] as u64 + 1 } else { before[end] });
        let [lower, higher] = [near.min(far), near.max(far)];
        let is_barred = if labels.is_colour(lower) { near != far } else { near == far && topology.is_acyclic };
        if is_barred || key[done.word % W] >> done.shift & 1 == 1 {
            return false;
        }
        labels.set(key, slots[0], near);
        labels.set(key, slots[1], far);
        let [old, new] = if labels.is_colour(higher) { [lower, higher] } else { [higher, lower] };
        labels.replace(key, old, new);
        // A place that has both its passages can be forgotten at once.
        let is_full = |end: usize| topology.has_no_forks && (before[end] != 0 || slots[0] == slots[1]);
        (0..2).all(|end| !is_full(end) || self.leave(slots[end], key))
    }

    /// False if a piece is then shut in, with another outside it.
    #[inline(always)]
    fn leave<const W: usize>(&self, slot: usize, key: &mut Key<W>) -> bool {
        let Program { labels, done, .. } = &self.program;
        let label = labels.get(key, slot);
        labels.set(key, slot, 0);
        if label != slot as u64 + 1 {
            return true;
        }
        match labels.first_with(key, label) {
            Some(lowest) => labels.replace(key, label, lowest as u64 + 1),
            None if self.problem.topology.is_connected => {
                key[done.word % W] ^= 1 << done.shift;
                return labels.are_all_zero(key) && key[done.word % W] >> done.shift & 1 == 1;
            }
            None => {}
        }
        true
    }
}

impl Machine for RuledSweep {
    fn words(&self) -> usize {
        self.program.words
    }

    fn steps(&self) -> usize {
        self.program.steps.len()
    }

    #[inline(always)]
    fn expand<const W: usize>(&self, index: usize, mut key: Key<W>, emit: &mut impl FnMut(Move<W>)) {
        let step = &self.program.steps[index];
        for &(slot, label) in &step.entering {
            self.program.labels.set(&mut key, slot, label);
        }
        for is_on in [false, true] {
            let mut next = key;
            if step.may_be[usize::from(is_on)]
                && let Some(turns) = self.add_up(step, &mut next, is_on)
                && step.slots.filter(|_| is_on).is_none_or(|slots| self.join(slots, &mut next))
                && step.leaving.iter().all(|&slot| self.leave(slot, &mut next))
            {
                let cost = if is_on { turns + step.cost } else { turns };
                emit(Move { next: (index + 1 < self.steps()).then_some(next), ways: 1, cost, choice: is_on.into() });
            }
        }
    }

    /// The sums that the step leaves alone, and which of the other places are touched.
    #[inline(always)]
    fn family<const W: usize>(&self, index: usize, key: &Key<W>) -> u64 {
        let labels = &self.program.labels;
        let steady = key.iter().zip(&self.program.steps[index].steady).enumerate();
        steady.fold(0, |hash, (number, (&word, steady))| {
            let plain = if number < labels.words { word & !labels.mask() | labels.nonzero(word) } else { word };
            mix(hash, plain & steady)
        })
    }
}

impl Replay for RuledSweep {
    fn replay(&self, moves: &[Taken]) -> Walk {
        let on = self.program.steps.iter().zip(moves).filter(|(_, taken)| taken.choice == 1);
        let inputs = FixedBitSet::from_iter(on.map(|(step, _)| step.input));
        self.problem.query.walk_in_maze(self.problem.walk(&inputs))
    }
}

fn passage_of(role: Role) -> Option<crate::model::maze::PassageId> {
    if let Role::Passage(id) | Role::Link(id) = role { Some(id) } else { None }
}
