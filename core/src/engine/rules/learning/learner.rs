//! A problem in the solver, which gives one answer after another and keeps what it has learnt between them.

use std::cell::Cell;
use std::rc::Rc;

use batsat::{Lit, SolverInterface, lbool};
use fixedbitset::FixedBitSet;

use super::clauses::{Clauses, Stop};
use super::pairs::Colours;
use super::sides;
use super::theory::{Metered, Pieces};
use crate::base::budget::{Budget, Halt, Meter};
use crate::engine::rules::problem::{Problem, Role};
use crate::model::query::Query;

pub(in crate::engine::rules) struct Learner {
    pub problem: Problem,
    pub(super) clauses: Clauses,
    /// One for each of the problem's inputs.
    pub(super) inputs: Vec<Lit>,
    pub(super) colours: Colours,
    pieces: Pieces,
    stop: Rc<Cell<bool>>,
}

impl Learner {
    pub fn new(query: &Query, budget: &Budget) -> Result<Learner, Halt> {
        let mut learner = Learner::without_rules(query, budget)?;
        let mut meter = budget.meter();
        for &rule in &learner.problem.rules {
            learner.clauses.demand(&learner.problem.circuit, rule, None, &mut meter)?;
        }
        Ok(learner)
    }

    /// Each rule holds only while a literal is assumed. Gives those too.
    pub fn with_switches(query: &Query, budget: &Budget) -> Result<(Learner, Vec<Lit>), Halt> {
        let mut learner = Learner::without_rules(query, budget)?;
        let mut meter = budget.meter();
        let switches = Vec::from_iter(learner.problem.rules.iter().map(|_| learner.clauses.fresh()));
        for (&rule, &switch) in learner.problem.rules.iter().zip(&switches) {
            learner.clauses.demand(&learner.problem.circuit, rule, Some(switch), &mut meter)?;
        }
        Ok((learner, switches))
    }

    fn without_rules(query: &Query, budget: &Budget) -> Result<Learner, Halt> {
        let problem = Problem::new(query, budget)?.with_bounds();
        let meter = &mut budget.meter();
        let stop = Rc::<Cell<bool>>::default();
        let mut clauses = Clauses::new(Stop(Rc::clone(&stop)));
        let inputs = problem.inputs.iter().map(|input| clauses.literal(&problem.circuit, input.signal, meter));
        let inputs = inputs.collect::<Result<Vec<Lit>, Halt>>()?;
        let is_passage = |number: &usize| matches!(problem.inputs[*number].role, Role::Passage(_));
        let passages = (0..inputs.len()).filter(is_passage).map(|number| (inputs[number], problem.inputs[number].ends));
        let passages = Vec::from_iter(passages);
        for &(literal, _) in passages.iter().filter(|(_, [from, to])| from == to && problem.topology.is_acyclic) {
            clauses.add([!literal]);
        }
        for &demand in &problem.demands {
            clauses.demand(&problem.circuit, demand, None, meter)?;
        }
        sides::add(query, &passages, &mut clauses, meter)?;
        let colours = Colours::new(&problem, &passages, &mut clauses, meter)?;
        let pieces = Pieces::new(problem.topology, query.graph.place_count(), &passages);
        Ok(Learner { problem, clauses, inputs, colours, pieces, stop })
    }

    /// The inputs that are on in some answer. After [`Halt::RationSpent`] it can be asked again.
    pub fn solve(&mut self, assumed: &[Lit], meter: &mut Meter) -> Result<Option<FixedBitSet>, Halt> {
        self.stop.set(false);
        let mut theory = Metered { pieces: &mut self.pieces, meter, stop: &self.stop, halt: None };
        let solver = &mut self.clauses.solver;
        let outcome = solver.solve_limited_th(&mut theory, assumed);
        if let Some(halt) = theory.halt.filter(|&halt| outcome == lbool::UNDEF || halt != Halt::RationSpent) {
            return Err(halt);
        }
        let is_on = |&number: &usize| solver.value_lit(self.inputs[number]) == lbool::TRUE;
        Ok((outcome == lbool::TRUE).then(|| (0..self.inputs.len()).filter(is_on).collect()))
    }

    /// After there was no answer: whether that depended on this assumption.
    pub fn blames(&self, assumed: Lit) -> bool {
        self.clauses.solver.unsat_core_contains_var(assumed.var())
    }

    /// So that an answer is not found again; nor, if the problem is not exact, another with its passages.
    pub fn rule_out(&mut self, answer: &FixedBitSet) {
        let problem = &self.problem;
        let is_exact = Problem::is_exact(&problem.query);
        let tells_apart = |&number: &usize| match problem.inputs[number].role {
            // With no forks, no answer is a part of another that has the same ends.
            Role::Passage(_) => answer.contains(number) || !problem.topology.has_no_forks || !is_exact,
            Role::Start | Role::Goal => answer.contains(number) && is_exact,
            Role::Link(_) | Role::Direction => false,
        };
        let differs = |number| if answer.contains(number) { !self.inputs[number] } else { self.inputs[number] };
        self.clauses.add((0..self.inputs.len()).filter(tells_apart).map(differs));
    }
}
