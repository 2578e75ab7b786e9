//! A maze's own question: reading it from `ask`, and answering it with no more words.

use std::sync::Arc;

use super::table::{self, Reading};
use super::{Walks, defaults, lookup};
use crate::base::budget::Budget;
use crate::base::diagnostic::Diagnostic;
use crate::engine::rules::{self, deduction};
use crate::model::clauses::{Clauses, Listed, OwnQuestion};
use crate::model::maze::{PassageId, Walk};
use crate::model::query::{Bounds, Kind, Query};
use crate::model::rules::Rule;
use crate::runtime::question::{Subject, bad_question, clause};
use crate::runtime::site::Site;
use crate::runtime::value::{MazeValue, Value};
use crate::runtime::{Outcome, Placed};
use crate::syntax::ast::{Ask, Question};

/// `subject` is the maze with all else that its body says.
pub(in crate::runtime) fn read(site: &mut Site, ask: &Ask, subject: &Arc<MazeValue>) -> Outcome<OwnQuestion> {
    let Ask { question, is_unique, span } = ask;
    if let Some(stray) = question.clauses.iter().find(|clause| ["by", "modulo", "seed"].contains(&clause.word)) {
        let message = format!("`{}` says nothing of which answers there are, so `ask` does not take it", stray.word);
        return Err(bad_question(message, "write it in the `solve` or the `count`")).at(stray.span);
    }
    clause::check_form(question, table::ROWS, Walks::objection)?;
    let mut reading = Reading::new(question, Some(subject.clone()), *span);
    super::super::read_clauses::<Walks>(site, question, &mut reading)?;
    let asked = reading.into_asked();
    defaults::check_kind(&asked, &subject.maze).at(*span)?;
    Ok(OwnQuestion { is_unique: *is_unique || asked.is_unique, ..asked })
}

/// The question that a maze asks, ready to be answered.
pub(crate) struct Own(Walks<'static>);

impl Own {
    pub fn of(subject: &Arc<MazeValue>, budget: &Budget) -> Outcome<Own> {
        Own::asking(subject, subject.maze.own_question(), budget)
    }

    fn asking(subject: &Arc<MazeValue>, mut asked: OwnQuestion, budget: &Budget) -> Outcome<Own> {
        static PLAIN: std::sync::LazyLock<Question> = std::sync::LazyLock::new(Question::plain);
        defaults::check_kind(&asked, &subject.maze)?;
        defaults::fill_in_defaults(&mut asked, &subject.maze)?;
        let mut walks = Walks::new(&PLAIN, subject.clone(), asked, budget)?;
        walks.prepare(budget)?;
        Ok(Own(walks))
    }

    /// So that a third answer need never be looked for.
    pub fn first_two(&self, budget: &Budget) -> Outcome<Vec<Value>> {
        let Walks { subject, query, asked, .. } = &self.0;
        if let Some(known) = subject.only_answer.get() {
            return Ok(known.iter().map(|walk| self.0.value_of(walk.clone())).collect());
        }
        defaults::check_finite(false, asked, &subject.maze)?;
        let walks = rules::any(query, 2, &subject.maze.graph, budget)?;
        if walks.len() < 2 {
            subject.only_answer.get_or_init(|| walks.first().cloned());
        }
        Ok(walks.into_iter().map(|walk| self.0.value_of(walk)).collect())
    }

    fn to_reason_about(&self) -> Result<&Query, Diagnostic> {
        let refusal = || bad_question("`walks` may take a passage twice, so they have no level", "ask for `trails`");
        Some(&self.0.query).filter(|query| query.kind != Kind::Walks).ok_or_else(refusal)
    }

    pub fn level(&self, budget: &Budget) -> Outcome<u8> {
        Ok(deduction::level(self.to_reason_about()?, budget)?)
    }

    pub fn unsettled(&self, level: u8, budget: &Budget) -> Outcome<Option<Vec<PassageId>>> {
        Ok(deduction::unsettled(self.to_reason_about()?, level, budget)?)
    }

    pub fn solve(&self, budget: &Budget) -> Outcome<Value> {
        self.0.solve(budget)
    }

    pub(in crate::runtime) fn obstacle(&self, budget: &Budget) -> Outcome<super::obstacle::Obstacle> {
        self.0.obstacle(budget)
    }

    /// `passages` are in the maze's order.
    #[cfg_attr(not(feature = "playground"), expect(dead_code))]
    pub fn accepts(&self, passages: &[PassageId], budget: &Budget) -> Outcome<bool> {
        let Walks { subject, query, .. } = &self.0;
        let mut query = query.clone();
        if query.extreme.is_some() {
            let graph = &subject.maze.graph;
            let length = |walk: &Walk| {
                walk.passages.iter().filter(|id| !query.links.contains(id)).map(|&id| graph.length(id)).sum()
            };
            let Some(best) = rules::any(&query, 1, graph, budget)?.first().map(length) else { return Ok(false) };
            query.length = Bounds { min: best, max: best };
        }
        Ok(rules::is_answer(&query, passages, &subject.maze.graph, budget)?)
    }

    #[cfg_attr(not(feature = "playground"), expect(dead_code))]
    pub fn rules_broken_by(&self, passages: &[PassageId]) -> Vec<&Rule> {
        let Some(rules) = &self.0.query.rules else { return Vec::new() };
        let is_on = rules.circuit.evaluated(|id| passages.binary_search(&id).is_ok());
        self.0.rules().zip(&rules.signals).filter(|&(_, &signal)| !is_on(signal)).map(|(rule, _)| rule).collect()
    }
}

/// What `solve` gives with no more words. For a picture of a Numberlink those are `joining all via all`, or if no
/// routes fill it, `joining all`.
pub(in crate::runtime) fn plain_solution(subject: &Arc<MazeValue>, budget: &Budget) -> Outcome<Value> {
    if subject.maze.asked.is_some() || !subject.maze.is_numberlink() {
        return Own::of(subject, budget)?.solve(budget);
    }
    let joining = Some(lookup::labelled_pairs(&subject.maze)?);
    let solution = |via| {
        let clauses = Clauses { joining: joining.clone(), via, ..Clauses::none() };
        Own::asking(subject, OwnQuestion { clauses, ..subject.maze.own_question() }, budget)?.solve(budget)
    };
    match solution(Listed::EVERYTHING)? {
        Value::Routes(none) if none.routes.is_empty() => solution(Listed::default()),
        routes => Ok(routes),
    }
}
