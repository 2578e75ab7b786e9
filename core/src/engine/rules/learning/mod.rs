//! Clause learning, which goes through the answers one by one. It suits few answers, on a maze of any width.

mod clauses;
pub(in crate::engine) mod gates;
mod learner;
mod pairs;
mod sides;
mod theory;

use dashu_int::UBig;
use fixedbitset::FixedBitSet;

use super::problem::{Problem, with_just};
use crate::base::budget::{Budget, Halt, Meter};
use crate::base::number::Length;
use crate::engine::count;
use crate::engine::count::method::{Method, Offer, Request};
use crate::engine::count::spread::{self, Spread};
use crate::engine::count::sweep::Telling;
use crate::engine::tally::{Tally, Wanted};
use crate::model::maze::Walk;
use crate::model::query::{Bounds, By, Extreme, Query};
pub(super) use learner::Learner;
use pairs::TidyFirst;

/// Nothing foretells its effort. It has a try before any method that would take more than a few seconds.
const EFFORT: f64 = 1e9;

/// The answers that take one set of passages.
pub(super) struct Found {
    steps: usize,
    length: Length,
    turns: usize,
    ways: Ways,
}

enum Ways {
    /// Numbered as in the maze.
    One(Walk),
    /// The question that has just these answers, and how many they are.
    Several(Box<Query>, UBig),
}

impl Found {
    fn count(&self) -> UBig {
        match &self.ways {
            Ways::One(_) => UBig::ONE,
            Ways::Several(_, count) => count.clone(),
        }
    }

    pub fn picked(&self, wanted: Wanted, budget: &Budget) -> Result<Vec<Walk>, Halt> {
        match &self.ways {
            Ways::One(walk) => Ok(vec![walk.clone()]),
            Ways::Several(question, _) => count::pick(question, wanted, budget),
        }
    }
}

/// The answers to a question, whatever its extreme.
pub(super) struct Answers {
    query: Query,
    learner: Learner,
    tidy_first: Option<TidyFirst>,
}

impl Answers {
    pub fn new(query: &Query, budget: &Budget) -> Result<Answers, Halt> {
        let (learner, tidy_first) = match TidyFirst::suits(query) {
            true => TidyFirst::new(query, budget).map(|(learner, search)| (learner, Some(search)))?,
            false => (Learner::new(query, budget)?, None),
        };
        Ok(Answers { query: query.clone(), learner, tidy_first })
    }

    /// Those that tie for the extreme, if there is one.
    fn best(query: &Query, meter: &mut Meter) -> Result<Answers, Halt> {
        let mut answers = Answers::new(query, meter.budget)?;
        let Some(extreme) = query.extreme else { return Ok(answers) };
        let Some(first) = answers.next(meter)? else { return Ok(answers) };
        let unit = query.graph.length_unit().0.max(1);
        let units = |length: Length| (length.0 / unit) as i128;
        let mut best = first.length;
        let Learner { problem, clauses, .. } = &mut answers.learner;
        let terms = clauses.terms(&problem.circuit, &problem.length(), meter)?;
        let total = terms.iter().map(|(_, weight)| weight).sum();
        let counter = clauses.counter(&terms, if extreme == Extreme::Shortest { units(best) } else { total }, meter)?;
        loop {
            let clauses = &mut answers.learner.clauses;
            let is_better = match extreme {
                Extreme::Shortest => !clauses.at_least(&counter, units(best)),
                Extreme::Longest => clauses.at_least(&counter, units(best) + 1),
            };
            clauses.add([is_better]);
            let Some(better) = answers.next(meter)? else { break };
            best = better.length;
        }
        Answers::new(&Query { length: Bounds { min: best, max: best }, extreme: None, ..query.clone() }, meter.budget)
    }

    /// After [`Halt::RationSpent`] it goes on from where it was.
    pub fn next(&mut self, meter: &mut Meter) -> Result<Option<Found>, Halt> {
        loop {
            let inputs = match &mut self.tidy_first {
                Some(search) => search.next(&mut self.learner, meter)?,
                None => self.learner.solve(&[], meter)?,
            };
            let Some(inputs) = inputs else { return Ok(None) };
            self.learner.rule_out(&inputs);
            let found = found(&self.query, &self.learner.problem, &inputs, meter.budget)?;
            if !found.count().is_zero() {
                return Ok(Some(found));
            }
        }
    }
}

fn found(query: &Query, problem: &Problem, inputs: &FixedBitSet, budget: &Budget) -> Result<Found, Halt> {
    let is_on = problem.circuit.evaluated(|number| inputs.contains(number as usize));
    let passages = Vec::from_iter(query.graph.passage_ids().filter(|&id| is_on(problem.passage(id))));
    let ways = if Problem::is_exact(query) {
        Ways::One(query.walk_in_maze(problem.walk(inputs)))
    } else {
        let question = with_just(query, &passages, budget)?;
        let count = count::count(&question, None, budget)?;
        Ways::Several(question.into(), count)
    };
    Ok(Found {
        steps: passages.len(),
        length: passages.iter().map(|&id| query.graph.length(id)).sum(),
        turns: problem.turns.iter().filter(|&&turn| is_on(turn)).count(),
        ways,
    })
}

/// Whether these inputs stand for any answer.
pub(super) fn is_sound(learner: &Learner, inputs: &FixedBitSet, budget: &Budget) -> Result<bool, Halt> {
    Ok(!found(&learner.problem.query, &learner.problem, inputs, budget)?.count().is_zero())
}

pub(in crate::engine) fn offer(request: Request) -> Offer {
    if !super::are_needed(request.query) {
        return Ok(None);
    }
    crate::engine::require_whole_build()?;
    Ok(Some(Box::new(Learning)))
}

struct Learning;

/// Hands each to `take`, until that has had enough. Much work, or many answers, are left to the next method, if there
/// is one.
fn each(query: &Query, meter: &mut Meter, mut take: impl FnMut(Found) -> Result<bool, Halt>) -> Result<(), Halt> {
    const SHORT_TRY: u64 = 30_000_000;
    let (steps, most) = match meter.left() {
        u64::MAX => (u64::MAX, u64::MAX),
        left => {
            let steps = left.min(SHORT_TRY).max(left / 32);
            (steps, (steps.isqrt() / 10).max(100))
        }
    };
    let meter = &mut meter.budget.rationed(steps);
    let mut answers = Answers::best(query, meter)?;
    for _ in 0..most {
        let Some(found) = answers.next(meter)? else { return Ok(()) };
        if !take(found)? {
            return Ok(());
        }
    }
    Err(Halt::RationSpent)
}

impl Method for Learning {
    fn describe(&self) -> String {
        "clause learning, which finds the answers one by one".into()
    }

    fn effort(&self) -> f64 {
        EFFORT
    }

    fn may_be_lucky(&self) -> bool {
        true
    }

    fn advice(&self) -> &'static str {
        "more rules or a narrower maze would make it easier; `solve any` and `unique` stop sooner"
    }

    fn count(&self, query: &Query, _: Option<u64>, meter: &mut Meter) -> Result<Tally, Halt> {
        let mut tally = Tally::default();
        each(query, meter, |found| {
            let length = if query.extreme.is_some() { found.length } else { Length::ZERO };
            tally.add(Tally { count: found.count(), length }, query.extreme);
            Ok(true)
        })?;
        Ok(tally)
    }

    fn spread(&self, query: &Query, telling: Telling, meter: &mut Meter) -> Result<Spread, Halt> {
        let budget = meter.budget;
        let mut all = Spread::default();
        each(query, meter, |found| {
            let counts = match (telling.by, &found.ways) {
                (Some(By::Turns), Ways::Several(question, _)) => spread::count(question, By::Turns, budget)?,
                (Some(By::Turns), _) => [(found.turns as u128, found.count())].into(),
                (Some(By::Length), _) => [(found.length.0, found.count())].into(),
                _ => [(found.steps as u128, found.count())].into(),
            };
            for (value, count) in counts {
                all.add(value, Tally::of(count), None);
            }
            Ok(true)
        })?;
        Ok(all)
    }

    fn pick(&self, query: &Query, wanted: Wanted, meter: &mut Meter) -> Result<Vec<Walk>, Halt> {
        let budget = meter.budget;
        let mut walks = Vec::new();
        if let Wanted::Distinct(quantity) = wanted {
            each(query, meter, |found| {
                walks.extend(found.picked(Wanted::Distinct(quantity - walks.len()), budget)?);
                Ok(walks.len() < quantity)
            })?;
            walks.truncate(quantity);
            return Ok(walks);
        }
        // Each with the rank of its first answer.
        let mut all = Vec::new();
        let mut total = UBig::ZERO;
        each(query, meter, |found| {
            let first = total.clone();
            total += found.count();
            all.push((first, found));
            Ok(true)
        })?;
        for rank in wanted.ranks(&total, budget)? {
            let (first, found) = &all[all.partition_point(|(first, _)| *first <= rank) - 1];
            walks.extend(found.picked(Wanted::Ranked(&[rank - first]), budget)?);
        }
        Ok(walks)
    }
}
