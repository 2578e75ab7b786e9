//! Questions about the routes, trails, walks, cycles, networks, trees and sets of a maze.

mod bounds;
mod by;
mod defaults;
mod describe;
mod folded;
mod guided;
mod lint;
mod lookup;
pub(super) mod obstacle;
pub(super) mod own;
mod query;
pub mod table;

use std::sync::Arc;

use super::Subject;
use super::clause::{Objection, Row};
use crate::base::budget::{Budget, Halt};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::help::{Help, Suggestion};
use crate::base::source::Span;
use crate::base::wording::quoted_series;
use crate::engine::count::method::Purpose;
use crate::engine::tally::Wanted;
use crate::engine::{count, rules, solve, turns};
use crate::model::clauses::{Listed, OwnQuestion};
use crate::model::maze::Walk;
use crate::model::query::{Bounds, By, Kind, Query};
use crate::model::rules::Rule;
use crate::runtime::doubts::settle_doubts;
use crate::runtime::puzzle::search::{Caveats, Searched};
use crate::runtime::site::Site;
use crate::runtime::value::{MazeValue, Value};
use crate::runtime::{Outcome, Placed, Stop};
use crate::syntax::ast::{Clause, ExprKind, Question, Verb};
use defaults::{check_finite, check_kind, fill_in_defaults};
use table::Reading;

pub(super) struct Walks<'q> {
    question: &'q Question,
    subject: Arc<MazeValue>,
    /// With its defaults filled in.
    asked: OwnQuestion,
    query: Query,
    /// If the subject is only a part of a puzzle.
    caveats: Option<Caveats>,
}

/// The maze that is `written`, or else the default one.
pub(in crate::runtime) fn maze_meant(site: &mut Site, written: Option<Span>) -> Outcome<Arc<MazeValue>> {
    let Some(span) = written else {
        let value = site.default_maze()?;
        return Ok(crate::runtime::machine::settled(&value, site.world)?.as_maze()?.clone());
    };
    site.input(span)?.as_maze().cloned().at(span)
}

/// The maze that a question is about. Of a puzzle, it may be a part.
fn subject_of(site: &mut Site, question: &Question, span: Span) -> Outcome<(Arc<MazeValue>, Option<Caveats>)> {
    let written = question.subject.as_ref().map_or(span, |expr| expr.span);
    let value = match &question.subject {
        Some(expr) => site.value_or_puzzle(expr),
        None => site.default_maze(),
    };
    let Searched { maze, caveats } = match value.at(written)? {
        Value::Puzzle(puzzle) => folded::enough_of(site, &puzzle, question, span).at(written)?,
        maze => Searched { maze, caveats: None },
    };
    Ok((maze.as_maze().at(written)?.clone(), caveats))
}

impl<'q> Subject<'q> for Walks<'q> {
    type Reading = Reading;

    const PLURAL: &'static str = "walks";
    const CLAUSES: &'static [Row<Reading>] = table::ROWS;

    fn objection(question: &Question, word: &str) -> Objection {
        table::a_guide_takes_few_clauses(question, word).or_else(|| table::kind_objects(question.kind?, word))
    }

    fn begin(site: &mut Site, question: &Question, span: Span) -> Outcome<Reading> {
        let subject = subject_of(site, question, span).map_err(|stop| quantity_meant(stop, question));
        let (subject, caveats) = site.attempt(subject)?.unzip();
        if question.is_any && matches!(question.verb, Verb::Count | Verb::Sample(_)) {
            return Err(super::bad_question("`any` goes only with `solve` and `list`", "leave it out")).at(span);
        }
        Ok(Reading { caveats: caveats.flatten(), ..Reading::new(question, subject, span) })
    }

    fn before_clause(reading: &mut Reading, clause: &Clause) -> Result<(), Diagnostic> {
        reading.span = clause.span;
        reading.maze().map_or(Ok(()), |maze| lookup::no_bare_cell(clause, maze))
    }

    fn finish(site: &mut Site, question: &'q Question, span: Span, mut reading: Reading) -> Outcome<Self> {
        let subject = reading.subject.clone().ok_or(Stop::Unknown)?;
        let maze = &subject.maze;
        let caveats = reading.caveats.take();
        let mut asked = reading.into_asked();
        let clauses = &asked.clauses;
        let has_ends = clauses.from.is_some() && clauses.to.is_some() || clauses.joining.is_some();
        settle_doubts(site.world, maze, has_ends || !asked.kind.has_ends());
        if let Some(warning) = lint::bound_left_out(maze, clauses) {
            crate::runtime::warnings::warn(site.world, warning.at(span), &[]);
        }
        check_kind(&asked, maze)?;
        fill_in_defaults(&mut asked, maze)?;
        if asked.kind == Kind::Routes
            && let Some(warning) = lint::empty_route(question, maze, &asked.clauses)
        {
            site.lint(warning, span);
        }
        if asked.clauses.guide.is_some() {
            guided::only_start(&asked.clauses, maze)?;
            asked.kind = Kind::Walks;
        }
        check_finite(matches!(question.verb, Verb::Solve), &asked, maze)?;
        if asked.clauses.asks_about_turns() {
            subject.headings(site.world.budget)?;
        }
        site.world.only_in_a_run()?;
        Ok(Walks { caveats, ..Walks::new(question, subject, asked, site.world.budget)? })
    }

    fn in_words(&self) -> String {
        let OwnQuestion { kind, extreme, ref clauses, .. } = self.asked;
        describe::Asked { extreme, kind, maze: &self.subject.maze, clauses }.walks()
    }

    fn solving_in_words(&self) -> &'static str {
        match (self.asked.clauses.guide, self.asked.extreme) {
            (Some(_), _) => "make one of",
            (None, None) if !self.question.is_any && !self.takes_any() => "find the shortest of",
            (None, _) => "find one of",
        }
    }

    fn counted_in_words(&self) -> String {
        self.in_words() + &self.subject.maze.origin.as_ref().map_or(String::new(), |origin| format!("\n{}", origin.how))
    }

    fn caveat(&self) -> Option<String> {
        let promises = &self.caveats.as_ref()?.promises;
        let noun = if promises.len() == 1 { "promise" } else { "promises" };
        (!promises.is_empty()).then(|| format!("this rests on the puzzle's {noun} {}", quoted_series(promises, "and")))
    }

    fn method(&self, budget: &Budget) -> Outcome<String> {
        if let Some(Caveats { method, .. }) = self.caveats {
            return Ok(method.into());
        }
        let Walks { asked: OwnQuestion { clauses, .. }, query, .. } = self;
        let method = match self.question.verb {
            _ if let Some(guide) = clauses.guide => format!("walk {}", guide.in_words()),
            _ if self.takes_any() => "clause learning, in turns with a search or a count".into(),
            Verb::Count => count::explain(query, Purpose::Count, budget)?,
            Verb::Sample(_) => count::explain(query, Purpose::Pick, budget)? + "; then trace each back from the counts",
            Verb::Solve => solve::explain(query, budget)?,
            Verb::List(_) | Verb::ListAll => "a pruned search for one band of lengths after another; \
                 and if that is slow, trace them back from a count"
                .into(),
        };
        let first = if clauses.best_turns.is_some() { "find the best number of turns; then " } else { "" };
        let each = match clauses.by {
            Some(By::Place | By::Passage) => "; then go back through it, or count again without each place or passage",
            Some(_) => "; the counts are kept apart as they are made",
            None => "",
        };
        Ok(format!("{first}{method}{each}"))
    }

    fn prepare(&mut self, budget: &Budget) -> Outcome<()> {
        if let Some(best) = self.asked.clauses.best_turns {
            let turns = turns::best(&self.query, best, &self.subject.maze, budget)?;
            self.query.turns = turns.map_or(Bounds { min: 1, max: 0 }, |turns| Bounds { min: turns, max: turns });
        }
        Ok(())
    }

    fn count(&self, budget: &Budget) -> Outcome<Value> {
        let modulus = self.asked.clauses.modulus.as_ref();
        match self.asked.clauses.by {
            Some(by) => by::counted(by, &self.subject, &self.query, modulus, budget),
            None => Ok(Value::integer(count::count(&self.query, modulus, budget).map_err(advise_on_count)?)),
        }
    }

    fn total(&self, budget: &Budget) -> Outcome<usize> {
        Ok(usize::try_from(count::count(&self.query, None, budget)?).unwrap_or(usize::MAX))
    }

    fn solve(&self, budget: &Budget) -> Outcome<Value> {
        let Walks { subject, asked: OwnQuestion { clauses, .. }, query, question, .. } = self;
        if let Some(guide) = clauses.guide {
            return guided::walk(guide, subject, query, clauses, budget);
        }
        let is_own = question.kind.is_none() && question.clauses.is_empty() && question.extreme.is_none();
        let found = match subject.only_answer.get().filter(|_| is_own && subject.maze.asked.is_some()) {
            Some(known) => known.clone(),
            None if self.takes_any() => rules::any(query, 1, &subject.maze.graph, budget)?.pop(),
            None => solve::solve(query, budget)?,
        };
        if let Some(walk) = found {
            return Ok(self.value_of(walk));
        }
        let reason = self.plain_reason(budget)?.or_else(|| self.conflict_if_shown());
        if clauses.joining.is_some() {
            return Ok(Value::no_routes(subject.clone(), reason));
        }
        if !query.kind.is_walked() {
            return Ok(Value::network(subject.clone(), query.kind, Err(reason)));
        }
        // With no walk to show its ends, a drawing must have them from the maze.
        let named = |ends: &Option<Listed>| ends.as_ref().map(|ends| ends.named.clone()).unwrap_or_default();
        let asked = subject.with_ends([&clauses.from, &clauses.to].map(named));
        Ok(Value::walk(if query.kind == Kind::Cycles { subject.clone() } else { asked }, query.kind, Err(reason)))
    }

    fn list(&self, quantity: usize, budget: &Budget) -> Outcome<Vec<Value>> {
        let list = if self.takes_any() { rules::any } else { solve::list };
        self.values(list(&self.query, quantity, &self.subject.maze.graph, budget)?, budget)
    }

    fn sample(&self, quantity: usize, budget: &Budget) -> Outcome<Vec<Value>> {
        let wanted = Wanted::Drawn { quantity, seed: self.asked.clauses.seed.unwrap_or(1) };
        self.values(count::pick(&self.query, wanted, budget)?, budget)
    }
}

impl<'q> Walks<'q> {
    fn new(question: &'q Question, subject: Arc<MazeValue>, asked: OwnQuestion, budget: &Budget) -> Outcome<Self> {
        let mut query = query::query(&asked, &subject.maze, budget)?;
        query.headings = asked.clauses.asks_about_turns().then(|| subject.headings(budget)).transpose()?;
        query.rules = subject.rules_with(&asked.clauses.rules, budget)?;
        Ok(Walks { question, subject, asked, query, caveats: None })
    }

    fn takes_any(&self) -> bool {
        // Among the positions of a puzzle, the best way is as quickly found as any.
        let is_eased = self.question.is_any && (self.subject.maze.positions().is_none() || self.query.rules.is_some());
        is_eased || self.asked.is_unique && matches!(self.question.verb, Verb::Solve)
    }

    /// In the order of the query's.
    fn rules(&self) -> impl Iterator<Item = &Rule> {
        self.subject.maze.rules.iter().chain(&self.asked.clauses.rules)
    }

    fn value_of(&self, mut walk: Walk) -> Value {
        let Walks { subject, asked: OwnQuestion { clauses, .. }, query, .. } = self;
        if !query.kind.is_walked() {
            return Value::network(subject.clone(), query.kind, Ok(walk.passages));
        }
        if let Some(pairs) = &clauses.joining {
            return Value::routes(subject.clone(), Some(query.routes_of(&walk, pairs)));
        }
        if query.kind == Kind::Cycles
            && let Some(&place) = clauses.from.as_ref().and_then(|from| from.named.first())
        {
            walk.begin_at(place, &subject.maze.graph);
        }
        Value::walk(subject.clone(), query.kind, Ok(walk))
    }

    fn values(&self, walks: Vec<Walk>, budget: &Budget) -> Outcome<Vec<Value>> {
        budget.reserve(walks.len() * 6 * size_of::<Value>())?;
        Ok(walks.into_iter().map(|walk| self.value_of(walk)).collect())
    }
}

/// In `list n`, a bare word is the maze.
fn quantity_meant(stop: Stop, question: &Question) -> Stop {
    match (stop, &question.verb, question.subject.as_ref().map(|maze| &maze.kind)) {
        (Stop::Error(error), Verb::List(None) | Verb::Sample(None), Some(ExprKind::Name(name)))
            if error.0.code == Code::WrongType =>
        {
            Stop::Error(error.with_help(format!("to say how many, write `({})`", name.text)))
        }
        (stop, ..) => stop,
    }
}

fn advise_on_count(halt: Halt) -> Diagnostic {
    match halt {
        Halt::Memory(limit) => halt.into_diagnostic().with_help(
            Help::from("raise ")
                + Suggestion::MemoryLimit(limit)
                + "; or count `modulo` several numbers, which needs less, and join the remainders with `crt`"
                + "; or narrow the question with a bound or `avoiding`",
        ),
        _ => halt.into_diagnostic(),
    }
}
