//! Questions about the routes, trails, walks and cycles of a maze.

mod bounds;
mod by;
mod clauses;
mod defaults;
mod describe;
mod guided;
mod lint;
mod lookup;
mod query;
pub mod table;

use std::sync::Arc;

use super::Subject;
use super::clause::{Objection, Row};
use crate::base::budget::{Budget, Halt};
use crate::base::diagnostic::{Code, Diagnostic, Settler};
use crate::base::help::{Help, Suggestion};
use crate::base::source::Span;
use crate::engine::count::method::Purpose;
use crate::engine::tally::Wanted;
use crate::engine::{count, solve, turns};
use crate::model::maze::Walk;
use crate::model::query::{Bounds, By, Kind, Query};
use crate::model::reason::Reason;
use crate::runtime::doubts::settle_doubts;
use crate::runtime::puzzle::{self, Wants};
use crate::runtime::site::Site;
use crate::runtime::value::{MazeValue, Value};
use crate::runtime::{Outcome, Placed, Stop};
use crate::syntax::ast::{Clause, ExprKind, Question, Verb};
use clauses::{Clauses, Listed};
use defaults::{check_finite, fill_in_defaults};
use table::Reading;

pub(super) struct Walks<'q> {
    question: &'q Question,
    subject: Arc<MazeValue>,
    clauses: Clauses,
    query: Query,
}

/// The maze that is `written`, or else the default one.
pub(in crate::runtime) fn maze_meant(site: &mut Site, written: Option<Span>, wants: Wants) -> Outcome<Arc<MazeValue>> {
    let value = match written {
        Some(span) => site.input_or_puzzle(span)?,
        None => site.default_maze()?,
    };
    let maze = as_maze(site, value, wants);
    if let Some(span) = written { maze.at(span) } else { maze }
}

fn as_maze(site: &mut Site, value: Value, wants: Wants) -> Outcome<Arc<MazeValue>> {
    let value = if let Value::Puzzle(folded) = &value { puzzle::unfolded(site.world, folded, wants)? } else { value };
    Ok(value.as_maze()?.clone())
}

/// What `solve` gives with no more words. For a Numberlink those are `joining all via all`, or if no routes fill it,
/// `joining all`.
pub(in crate::runtime) fn plain_solution(subject: &Arc<MazeValue>, budget: &Budget) -> Outcome<Value> {
    if !subject.maze.is_numberlink() {
        return solution(subject, Clauses::none(), budget);
    }
    let joining = Some(lookup::labelled_pairs(&subject.maze)?);
    match solution(subject, Clauses { joining: joining.clone(), via: Listed::EVERYTHING, ..Clauses::none() }, budget)? {
        Value::Routes(none) if none.routes.is_empty() => {
            solution(subject, Clauses { joining, ..Clauses::none() }, budget)
        }
        routes => Ok(routes),
    }
}

fn solution(subject: &Arc<MazeValue>, mut clauses: Clauses, budget: &Budget) -> Outcome<Value> {
    let question = &Question::plain();
    let kind = fill_in_defaults(question, &subject.maze, &mut clauses)?;
    let query = query::query(question, kind, &subject.maze, &clauses, budget)?;
    Walks { question, subject: subject.clone(), clauses, query }.solve(budget)
}

impl<'q> Subject<'q> for Walks<'q> {
    type Reading = Reading;

    const PLURAL: &'static str = "walks";
    const CLAUSES: &'static [Row<Reading>] = table::ROWS;

    fn objection(question: &Question, word: &str) -> Objection {
        table::a_guide_takes_few_clauses(question, word)
    }

    fn begin(site: &mut Site, question: &Question, span: Span) -> Outcome<Reading> {
        let wants = Wants::of(question);
        let subject = match &question.subject {
            Some(expr) => site.value_or_puzzle(expr).and_then(|value| as_maze(site, value, wants)).at(expr.span),
            None => maze_meant(site, None, wants),
        };
        let subject = site.attempt(subject.map_err(|stop| quantity_meant(stop, question)).at(span))?;
        Ok(Reading { clauses: Clauses::none(), subject, kind: question.kind, span })
    }

    fn before_clause(reading: &mut Reading, clause: &Clause) -> Result<(), Diagnostic> {
        reading.span = clause.span;
        reading.maze().map_or(Ok(()), |maze| lookup::no_bare_cell(clause, maze))
    }

    fn finish(site: &mut Site, question: &'q Question, span: Span, reading: Reading) -> Outcome<Self> {
        let Reading { mut clauses, subject, .. } = reading;
        let subject = subject.ok_or(Stop::Unknown)?;
        let maze = &subject.maze;
        let has_ends = clauses.from.is_some() && clauses.to.is_some() || clauses.joining.is_some();
        settle_doubts(site.world, maze, Settler::Ends, has_ends || question.kind == Some(Kind::Cycles));
        settle_doubts(site.world, maze, Settler::Steps, clauses.steps.max != u64::MAX);
        let mut kind = fill_in_defaults(question, maze, &mut clauses)?;
        if kind == Kind::Routes
            && let Some(warning) = lint::empty_route(question, maze, &clauses)
        {
            site.lint(warning, span);
        }
        if clauses.guide.is_some() {
            guided::only_start(&clauses, maze)?;
            kind = Kind::Walks;
        }
        check_finite(question, kind, maze, &clauses)?;
        let budget = site.world.budget;
        let headings = clauses.asks_about_turns().then(|| subject.headings(budget)).transpose()?;
        site.world.only_in_a_run()?;
        let mut query = query::query(question, kind, maze, &clauses, budget)?;
        query.headings = headings;
        Ok(Walks { question, subject, clauses, query })
    }

    fn in_words(&self) -> String {
        let Walks { question, subject, clauses, query } = self;
        describe::Asked { question, kind: query.kind, maze: &subject.maze, clauses }.walks()
    }

    fn solving_in_words(&self) -> &'static str {
        match (self.clauses.guide, self.question.extreme) {
            (Some(_), _) => "make one of",
            (None, Some(_)) => "find one of",
            (None, None) => "find the shortest of",
        }
    }

    fn counted_in_words(&self) -> String {
        self.in_words() + &self.subject.maze.origin.as_ref().map_or(String::new(), |origin| format!("\n{}", origin.how))
    }

    fn method(&self, budget: &Budget) -> Outcome<String> {
        let Walks { clauses, query, .. } = self;
        let method = match self.question.verb {
            _ if let Some(guide) = clauses.guide => format!("walk {}", guide.in_words()),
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
        if let Some(best) = self.clauses.best_turns {
            let turns = turns::best(&self.query, best, &self.subject.maze, budget)?;
            self.query.turns = turns.map_or(Bounds { min: 1, max: 0 }, |turns| Bounds { min: turns, max: turns });
        }
        Ok(())
    }

    fn count(&self, budget: &Budget) -> Outcome<Value> {
        let modulus = self.clauses.modulus.as_ref();
        match self.clauses.by {
            Some(by) => by::counted(by, &self.subject, &self.query, modulus, budget),
            None => Ok(Value::integer(count::count(&self.query, modulus, budget).map_err(advise_on_count)?)),
        }
    }

    fn total(&self, budget: &Budget) -> Outcome<usize> {
        Ok(usize::try_from(count::count(&self.query, None, budget)?).unwrap_or(usize::MAX))
    }

    fn solve(&self, budget: &Budget) -> Outcome<Value> {
        let Walks { subject, clauses, query, .. } = self;
        if let Some(guide) = clauses.guide {
            return guided::walk(guide, subject, query, clauses, budget);
        }
        let is_puzzle_with_no_goal = subject.maze.positions().is_some() && subject.maze.goals.is_empty();
        let reason = match solve::solve(query, budget)? {
            Some(walk) => return Ok(self.value_of(walk)),
            None if clauses.joining.is_some() => return Ok(Value::routes(subject.clone(), None)),
            None if is_puzzle_with_no_goal && query.kind != Kind::Cycles && query.to.is_clear() => Some(Reason::NoGoal),
            None if clauses.best_turns.is_some() => None,
            None => solve::reason::why_none(query, budget)?,
        };
        // With no walk to show its ends, a drawing must have them from the maze.
        let named = |ends: &Option<Listed>| ends.as_ref().map(|ends| ends.named.clone()).unwrap_or_default();
        let asked = subject.with_ends([&clauses.from, &clauses.to].map(named));
        Ok(Value::walk(if query.kind == Kind::Cycles { subject.clone() } else { asked }, query.kind, Err(reason)))
    }

    fn list(&self, quantity: usize, budget: &Budget) -> Outcome<Vec<Value>> {
        self.values(solve::list(&self.query, quantity, &self.subject.maze.graph, budget)?, budget)
    }

    fn sample(&self, quantity: usize, budget: &Budget) -> Outcome<Vec<Value>> {
        let wanted = Wanted::Drawn { quantity, seed: self.clauses.seed.unwrap_or(1) };
        self.values(count::pick(&self.query, wanted, budget)?, budget)
    }
}

impl Walks<'_> {
    fn value_of(&self, mut walk: Walk) -> Value {
        let Walks { subject, clauses, query, .. } = self;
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
