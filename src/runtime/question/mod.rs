//! Puts a question to the algorithms, and makes a value of their answer.

mod bounds;
mod by;
mod clauses;
mod defaults;
mod describe;
mod guided;
mod lookup;
mod query;
pub mod table;

use crate::base::help::{Help, Suggestion};
use crate::runtime::puzzle::{Unfolded, Wants};
use std::sync::Arc;

use crate::base::budget::{Budget, Halt};
use crate::base::diagnostic::{Code, Diagnostic, Settler};
use crate::base::source::Span;
use crate::base::wording::nearest;
use crate::engine::count::method::Purpose;
use crate::engine::tally::Wanted;
use crate::engine::{count, solve, turns};
use crate::model::maze::Walk;
use crate::model::query::{Bounds, By, Kind, Query};
use crate::runtime::value::{MazeValue, Value, admit_items};
use crate::runtime::{Interpreter, Mode, Outcome, Placed, Stop};
use crate::syntax::ast::{Expr, ExprKind, Operand, Question, Verb};
use crate::syntax::words::question_word_meant;
pub(super) use clauses::Clauses;
use clauses::bad_question;
use defaults::{check_finite, fill_in_defaults};
use describe::Asked;
pub(super) use describe::request;

const LISTED_UNLESS_TOLD: usize = 20;

impl Interpreter<'_> {
    /// The answer; and if `wants_note`, for a count, what was counted.
    pub(super) fn question(
        &mut self,
        question: &Question,
        span: Span,
        wants_note: bool,
    ) -> Outcome<(Value, Option<String>)> {
        if let (Some(Expr { kind: ExprKind::Name(name), span, .. }), [clause]) =
            (&question.rival, &question.clauses[..])
            && let (Some(_), Operand::Bound(comparison, other)) = (self.scope.get(name), &clause.operand)
        {
            let maze = Some(Expr { kind: ExprKind::Name(name.clone()), span: *span, grouped: false });
            let answer = self.question(
                &Question { verb: question.verb.clone(), maze, rival: None, clauses: Vec::new(), ..*question },
                *span,
                false,
            );
            let (answer, other) = (self.attempt(answer)?, self.value(other)?);
            return Ok((
                Value::Boolean(super::operators::compare(*comparison, &answer.ok_or(Stop::Unknown)?.0, &other)?),
                None,
            ));
        }
        let well_formed = table::check_form(question).map_err(Stop::Error);
        let well_formed = self.attempt(well_formed)?;
        let quantity = self.quantity(&question.verb, "the number of walks");
        let quantity = self.attempt(quantity)?;
        let subject = self
            .subject_for(question.maze.as_ref(), Wants::of(question))
            .map_err(|stop| quantity_meant(stop, question))
            .at(span);
        let subject = self.attempt(subject)?;
        let mut clauses =
            self.clauses(&question.clauses, subject.as_ref().map(|subject| &subject.maze), question.kind)?;
        let (subject, quantity) = well_formed.and(subject).zip(quantity).ok_or(Stop::Unknown)?;
        let has_ends = clauses.from.is_some() && clauses.to.is_some() || clauses.joining.is_some();
        self.settle_doubts(&subject.maze, Settler::Ends, has_ends || question.kind == Some(Kind::Cycles));
        self.settle_doubts(&subject.maze, Settler::Steps, clauses.steps.max != u64::MAX);
        let kind = fill_in_defaults(question, &subject.maze, &mut clauses).at(span)?;
        self.lint_question(question, span, kind, &subject.maze, &clauses);
        if let Some(guide) = clauses.guide {
            return Ok((self.guided(guide, question, &subject, &clauses).at(span)?, None));
        }
        check_finite(question, kind, &subject.maze, &clauses).at(span)?;
        let headings = clauses.asks_about_turns().then(|| subject.headings(self.budget)).transpose().at(span)?;
        if self.mode != Mode::Run {
            return Err(Stop::Unknown);
        }
        let mut query = query::query(question, kind, &subject.maze, &clauses, self.budget).at(span)?;
        query.headings = headings;
        let asked = Asked { question, kind, maze: &subject.maze, clauses: &clauses };
        if question.explain {
            return Ok((
                Value::text(&format!(
                    "{}\nmethod: {}",
                    asked.in_words(quantity),
                    method(question, &query, &clauses, self.budget).at(span)?
                )),
                None,
            ));
        }
        if let Some(best) = clauses.best_turns {
            let turns = turns::best(&query, best, &subject.maze, self.budget).at(span)?;
            query.turns = turns.map_or(Bounds { min: 1, max: 0 }, |turns| Bounds { min: turns, max: turns });
        }
        let value = self.answer(&question.verb, quantity, &subject, &query, &clauses).at(span);
        self.budget.announce(String::new());
        Ok((value?, (wants_note && matches!(question.verb, Verb::Count)).then(|| asked.counted())))
    }

    /// What `solve` gives with no more words.
    pub(super) fn plain_solution(&self, subject: &Arc<MazeValue>) -> Outcome<Value> {
        let question = Question::plain();
        let mut clauses = Clauses::none();
        let kind = fill_in_defaults(&question, &subject.maze, &mut clauses)?;
        let query = query::query(&question, kind, &subject.maze, &clauses, self.budget)?;
        self.answer(&question.verb, Some(1), subject, &query, &clauses)
    }

    /// How many are asked for; `None` for all. `what` names that number in an error.
    pub(super) fn quantity(&mut self, verb: &Verb, what: &str) -> Outcome<Option<usize>> {
        Ok(match verb {
            Verb::Count | Verb::ListAll => None,
            Verb::Solve | Verb::Sample(None) => Some(1),
            Verb::List(None) => Some(LISTED_UNLESS_TOLD),
            Verb::List(Some(expr)) | Verb::Sample(Some(expr)) => match self.value_or_puzzle(expr)? {
                Value::Maze(_) | Value::Puzzle(_) => {
                    let help = format!("for a maze, write `in {}`", self.quote(expr.span));
                    return Err(bad_question("parentheses straight after `list` or `sample` say how many", help))
                        .at(expr.span);
                }
                value => Some(value.as_size(0, what).at(expr.span)?),
            },
        })
    }

    /// The maze that is named, or else the default one.
    pub(super) fn subject(&mut self, maze: Option<&Expr>) -> Outcome<Arc<MazeValue>> {
        self.subject_for(maze, Wants::Everything)
    }

    fn subject_for(&mut self, maze: Option<&Expr>, wants: Wants) -> Outcome<Arc<MazeValue>> {
        let value = match self.written_subject(maze)? {
            Value::Puzzle(puzzle) => self.unfolded_for(&puzzle, wants),
            value => Ok(value),
        };
        let subject = value.and_then(|value| Ok(value.as_maze()?.clone()));
        match maze {
            Some(expr) => subject.at(expr.span),
            None => subject,
        }
    }

    fn written_subject(&mut self, maze: Option<&Expr>) -> Outcome<Value> {
        let Some(expr) = maze else {
            if self.scope.lacks_a_name {
                return Err(Stop::Unknown);
            }
            let no_maze = || {
                Diagnostic::new(Code::NoMaze, "no maze has been declared yet")
                    .with_help("declare one with `maze` or `bridges`, or name one: `in grid(3, 3)`")
            };
            return self.variable(self.scope.default_maze().ok_or_else(no_maze)?);
        };
        self.value_or_puzzle(expr).map_err(|stop| match (stop, &expr.kind) {
            (Stop::Error(error), ExprKind::Name(name))
                if error.0.code == Code::UnknownName
                    && nearest(name, self.scope.recent_names()).is_none()
                    && let Some((help, _)) = question_word_meant(name) =>
            {
                Stop::Error(error.with_help(help))
            }
            (stop, _) => stop,
        })
    }

    fn answer(
        &self,
        verb: &Verb,
        quantity: Option<usize>,
        subject: &Arc<MazeValue>,
        query: &Query,
        clauses: &Clauses,
    ) -> Outcome<Value> {
        let (budget, graph) = (self.budget, &subject.maze.graph);
        let shown_from =
            clauses.from.as_ref().and_then(|from| from.named.first()).filter(|_| query.kind == Kind::Cycles);
        if let Some(by) = clauses.by {
            return by::counted(by, subject, query, clauses.modulus.as_ref(), budget);
        }
        let value_of = |mut walk: Walk| {
            if let Some(pairs) = &clauses.joining {
                return Value::routes(subject.clone(), Some(query.routes_of(&walk, pairs)));
            }
            if let Some(&place) = shown_from {
                walk.begin_at(place, graph);
            }
            Value::walk(subject.clone(), query.kind, Ok(walk))
        };
        let quantity = match (verb, quantity) {
            (_, Some(quantity)) => quantity,
            (Verb::Count, None) => {
                return Ok(Value::integer(
                    count::count(query, clauses.modulus.as_ref(), budget).map_err(advise_on_count)?,
                ));
            }
            (_, None) => usize::try_from(count::count(query, None, budget)?).unwrap_or(usize::MAX),
        };
        admit_items(quantity).map_err(|error| {
            error.with_help("`count` says how many there are, and `list 20` or `sample 20` shows some")
        })?;
        let mut walks = match verb {
            Verb::Solve => match solve::solve(query, budget)? {
                Some(walk) => return Ok(value_of(walk)),
                None if clauses.joining.is_some() => return Ok(Value::routes(subject.clone(), None)),
                None if Unfolded::of(&subject.maze).is_some()
                    && query.kind != Kind::Cycles
                    && query.to.is_clear()
                    && subject.maze.goals.is_empty() =>
                {
                    return Ok(Value::walk(
                        subject.clone(),
                        query.kind,
                        Err(Some(crate::model::reason::Reason::NoGoal)),
                    ));
                }
                None if clauses.best_turns.is_some() => return Ok(Value::walk(subject.clone(), query.kind, Err(None))),
                None => {
                    return Ok(Value::walk(subject.clone(), query.kind, Err(solve::reason::why_none(query, budget)?)));
                }
            },
            Verb::Sample(_) => count::pick(query, Wanted::Drawn { quantity, seed: clauses.seed.unwrap_or(1) }, budget)?,
            Verb::ListAll => solve::list(query, quantity, graph, budget)?,
            _ => solve::list(query, quantity + 1, graph, budget)?,
        };
        let has_more = walks.len() > quantity;
        walks.truncate(quantity);
        budget.reserve(walks.len() * 6 * size_of::<Value>())?;
        Ok(Value::partial_list(walks.into_iter().map(value_of).collect(), has_more)?)
    }
}

/// In `list n`, a bare word is the maze.
fn quantity_meant(stop: Stop, question: &Question) -> Stop {
    match (stop, &question.verb, question.maze.as_ref().map(|maze| &maze.kind)) {
        (Stop::Error(error), Verb::List(None) | Verb::Sample(None), Some(ExprKind::Name(name)))
            if error.0.code == Code::WrongType =>
        {
            Stop::Error(error.with_help(format!("to say how many, write `({name})`")))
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

fn method(question: &Question, query: &Query, clauses: &Clauses, budget: &Budget) -> Result<String, Halt> {
    let first = if clauses.best_turns.is_some() { "find the best number of turns; then " } else { "" };
    let each = match clauses.by {
        Some(By::Place | By::Passage) => "; then go back through it, or count again without each place or passage",
        Some(_) => "; the counts are kept apart as they are made",
        None => "",
    };
    Ok(format!("{first}{}{each}", method_of_verb(question, query, budget)?))
}

fn method_of_verb(question: &Question, query: &Query, budget: &Budget) -> Result<String, Halt> {
    match question.verb {
        Verb::Count => count::explain(query, Purpose::Count, budget),
        Verb::Sample(_) => {
            Ok(format!("{}; then trace each back from the counts", count::explain(query, Purpose::Pick, budget)?))
        }
        Verb::Solve => solve::explain(query, budget),
        Verb::List(_) | Verb::ListAll => Ok(
            "a pruned search for one band of lengths after another; and if that is slow, trace them back from a count"
                .into(),
        ),
    }
}
