//! Why a question has no answer.

use super::{Walks, query};
use crate::base::budget::Budget;
use crate::engine::network::crossing::crossing_pairs;
use crate::engine::{rules, solve};
use crate::model::clauses::{Clauses, OwnQuestion};
use crate::model::maze::PlaceId;
use crate::model::query::{ANY_STEPS, Query};
use crate::model::reason::{Deferred, Reason};
use crate::runtime::Outcome;
use crate::runtime::verdict::RATION;
use crate::runtime::verdict::conflict::Conflict;

pub(in crate::runtime) enum Obstacle {
    Rules(Conflict),
    /// These cannot all be joined, even if the other pairs need no routes.
    Pairs(Vec<[PlaceId; 2]>),
    /// All the pairs can be joined, but not as the other clauses demand.
    Clauses,
    Plain(Option<Reason>),
}

impl Walks<'_> {
    /// The best number of turns has become a bound, which is not the cause.
    fn as_it_was_asked(&self) -> Query {
        Query { turns: self.asked.clauses.turns.unwrap_or(ANY_STEPS), ..self.query.clone() }
    }

    /// One that is quick to find, and holds whatever the rules.
    pub(super) fn plain_reason(&self, budget: &Budget) -> Outcome<Option<Reason>> {
        let Walks { subject, asked: OwnQuestion { clauses, .. }, query, .. } = self;
        let is_puzzle_with_no_goal = subject.maze.positions().is_some() && subject.maze.goals.is_empty();
        Ok(match clauses.joining {
            Some(_) => crossing_pairs(query, budget)?
                .map(|pairs| Reason::Crossing(pairs.map(|ends| ends.map(|end| query.place_in_maze(end))))),
            None if let Some(caveats) = &self.caveats => caveats.lack.clone(),
            None if is_puzzle_with_no_goal && query.kind.has_ends() && query.to.is_clear() => Some(Reason::NoGoal),
            None if clauses.best_turns.is_some() => None,
            None => solve::reason::why_none(&Query { rules: None, ..query.clone() }, budget)?,
        })
    }

    /// A conflict takes far longer to find than the lack of an answer, and a script often asks only for `.found`.
    pub(super) fn conflict_if_shown(&self) -> Option<Reason> {
        self.query.rules.as_ref()?;
        let query = self.as_it_was_asked();
        let rules = Vec::from_iter(self.rules().cloned());
        Some(Reason::Conflict(Deferred::new(move || {
            match Conflict::find(&query, &Vec::from_iter(&rules), &Budget::default()) {
                Ok(Some(conflict)) => conflict.in_words(),
                Ok(None) => "there would be none without the rules either".into(),
                Err(_) => "the rules cannot all hold".into(),
            }
        })))
    }

    pub(super) fn obstacle(&self, budget: &Budget) -> Outcome<Obstacle> {
        match self.plain_reason(budget)? {
            Some(Reason::Crossing(pairs)) => return Ok(Obstacle::Pairs(pairs.into())),
            Some(reason) => return Ok(Obstacle::Plain(Some(reason))),
            None => {}
        }
        if self.query.rules.is_some()
            && let Some(conflict) = Conflict::find(&self.as_it_was_asked(), &Vec::from_iter(self.rules()), budget)?
        {
            return Ok(Obstacle::Rules(conflict));
        }
        self.asked.clauses.joining.as_ref().map_or(Ok(Obstacle::Plain(None)), |pairs| self.among(pairs, budget))
    }

    /// Leaves out each pair in turn, as far as the ration allows.
    fn among(&self, pairs: &[[PlaceId; 2]], budget: &Budget) -> Outcome<Obstacle> {
        let maze = &self.subject.maze;
        let can_join = |kept: &[[PlaceId; 2]], ration: u64| -> Outcome<Option<bool>> {
            let mut avoided_places = self.asked.clauses.avoided_places.clone();
            avoided_places.extend(pairs.iter().filter(|pair| !kept.contains(pair)).flatten());
            let avoided_passages = self.asked.clauses.avoided_passages.clone();
            let clauses = Clauses { joining: Some(kept.into()), avoided_places, avoided_passages, ..Clauses::none() };
            let query = query::query(&OwnQuestion { clauses, ..OwnQuestion::plain(self.asked.kind) }, maze, budget)?;
            let found = budget.within_steps(ration, || rules::any(&query, 1, &maze.graph, budget))?;
            Ok(found.map(|walks| !walks.is_empty()))
        };
        if can_join(pairs, RATION)? == Some(true) {
            return Ok(Obstacle::Clauses);
        }
        let mut kept = pairs.to_vec();
        for pair in pairs {
            let others = Vec::from_iter(kept.iter().copied().filter(|other| other != pair));
            if !others.is_empty() && can_join(&others, 2 * RATION / pairs.len() as u64)? == Some(false) {
                kept = others;
            }
        }
        Ok(Obstacle::Pairs(kept))
    }
}
