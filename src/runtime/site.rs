//! What a callback is given: the world, and the values of the expressions in its node.

use std::borrow::Cow;

use super::body::{self, Body};
use super::code::{Callback, Input, Operands, Register};
use super::puzzle::Starts;
use super::table::{self, Guests};
use super::value::Value;
use super::{Mode, Outcome, Placed, Stop, World, machine, warnings};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::number::Number;
use crate::base::source::Span;
use crate::syntax::ast::{Expr, ExprKind, Statement, StatementKind};

pub struct Site<'s, 'w> {
    pub(super) world: &'s mut World<'w>,
    pub(super) callback: &'s Callback,
    pub(super) operands: Operands<'s>,
    /// The name of the maze or table being declared, where a comment can allow a warning.
    pub(super) declaring: Option<Span>,
}

/// What a callback was given, for work that must wait until its maze is finished.
pub(super) struct Kept {
    callback: Callback,
    values: Vec<Value>,
}

pub(super) fn is_literal(expr: &Expr) -> bool {
    matches!(expr.kind, ExprKind::Number(_) | ExprKind::Boolean(_)) || expr.as_plain_text().is_some()
}

pub(super) fn literal(expr: &Expr) -> Option<Value> {
    match &expr.kind {
        ExprKind::Number(number) => Some(Value::Number(number.clone())),
        ExprKind::Boolean(truth) => Some(Value::Boolean(*truth)),
        _ => expr.as_plain_text().map(Value::text),
    }
}

impl Site<'_, '_> {
    pub(super) fn value(&mut self, expr: &Expr) -> Outcome<Value> {
        literal(expr).map_or_else(|| self.input(expr.span), Ok)
    }

    pub(super) fn number(&mut self, expr: &Expr) -> Outcome<Number> {
        self.value(expr)?.as_number().cloned().at(expr.span)
    }

    /// As [`Site::value`], but it leaves a puzzle folded, since that may be endless.
    pub(super) fn value_or_puzzle(&mut self, expr: &Expr) -> Outcome<Value> {
        literal(expr).map_or_else(|| self.input_or_puzzle(expr.span), Ok)
    }

    /// The value of the input that is written at `span`.
    pub(super) fn input(&mut self, span: Span) -> Outcome<Value> {
        let value = self.input_or_puzzle(span)?;
        machine::settled(&value, self.world).map(Cow::into_owned).at(span)
    }

    pub(super) fn input_or_puzzle(&mut self, span: Span) -> Outcome<Value> {
        let inputs = &self.callback.inputs;
        let index = inputs.binary_search_by_key(&span, |input| input.span).expect("each input has been compiled");
        match self.operands.get(inputs[index].operand) {
            _ if self.world.mode == Mode::Preview && !inputs[index].is_plain => Err(Stop::Unknown),
            Value::Unknown => Err(Stop::Unknown),
            value => value.clone().made(self.world.budget).at(span),
        }
    }

    /// With nothing worked out.
    pub(super) fn input_at_hand(&self, span: Span) -> Option<&Value> {
        let inputs = &self.callback.inputs;
        Some(self.operands.get(inputs[inputs.binary_search_by_key(&span, |input| input.span).ok()?].operand))
    }

    pub(super) fn kept(&self) -> Kept {
        let inputs = self.callback.inputs.iter();
        let moved = |(input, number): (&Input, u32)| Input { operand: Register(number).into(), name: None, ..*input };
        Kept {
            values: inputs.clone().map(|input| self.operands.get(input.operand).clone()).collect(),
            callback: Callback {
                inputs: inputs.zip(0..).map(moved).collect(),
                variables_as_places: self.callback.variables_as_places.clone(),
                mazes: Box::default(),
                work: Box::new(|_, _| Err(Stop::Unknown)),
            },
        }
    }

    /// As it was for an earlier callback.
    pub(super) fn revisit<T>(&mut self, kept: &Kept, work: impl FnOnce(&mut Site) -> T) -> T {
        let operands = Operands { registers: &kept.values, constants: &[] };
        work(&mut Site { world: self.world, callback: &kept.callback, operands, declaring: self.declaring })
    }

    /// The last maze or puzzle to be declared that is still visible.
    pub(super) fn default_maze(&self) -> Outcome<Value> {
        let mut latest = None;
        for candidate in &self.callback.mazes {
            let value = self.operands.get(candidate.value);
            match self.operands.get(candidate.rank) {
                Value::Unknown => return Err(Stop::Unknown),
                rank if value.may_be_maze() && rank.as_small() > latest.map(|(rank, _)| rank) => {
                    latest = rank.as_small().map(|rank| (rank, value));
                }
                _ => {}
            }
        }
        match latest {
            Some((_, Value::Unknown)) => Err(Stop::Unknown),
            Some((_, maze)) => Ok(maze.clone()),
            None => Err(Diagnostic::new(Code::NoMaze, "no maze has been declared yet")
                .with_help("declare one with `maze` or `bridges`, or name one: `in grid(3, 3)`")
                .into()),
        }
    }

    /// Whether the place that is written at `span` is the bare name of a variable.
    pub(super) fn is_variable(&self, span: Span) -> bool {
        self.callback.variables_as_places.contains(&span)
    }

    #[inline]
    pub(super) fn attempt<T>(&mut self, outcome: Outcome<T>) -> Outcome<Option<T>> {
        self.world.attempt(outcome)
    }

    /// Works out each item. A rehearsal goes on past those that have no value, to find the errors in the others.
    pub(super) fn each<I, T>(
        &mut self,
        items: impl IntoIterator<Item = I>,
        mut work: impl FnMut(&mut Self, I) -> Outcome<T>,
    ) -> Outcome<Vec<T>> {
        let mut results = Vec::new();
        let mut is_whole = true;
        for item in items {
            let outcome = work(self, item);
            match self.attempt(outcome)? {
                Some(result) => results.push(result),
                None => is_whole = false,
            }
        }
        if is_whole { Ok(results) } else { Err(Stop::Unknown) }
    }

    /// Warns of a likely mistake, once for each place.
    pub(super) fn lint(&mut self, warning: Diagnostic, span: Span) {
        warnings::lint(self.world, warning, span, self.declaring);
    }
}

/// The maze, table or puzzle that a routine is in the middle of declaring.
#[derive(Default)]
pub(super) enum Unfinished {
    #[default]
    Nothing,
    Maze(Box<Body>),
    Table(Box<Guests>),
    Party(Box<super::party::Draft>),
    Puzzle(Box<Starts>),
    /// A puzzle that is being given another name.
    Alias(Value),
}

impl Unfinished {
    pub fn name(&self) -> Option<Span> {
        match self {
            Unfinished::Maze(body) => Some(body.name),
            Unfinished::Table(guests) => Some(guests.name),
            Unfinished::Party(draft) => Some(draft.name),
            _ => None,
        }
    }

    pub fn body(&mut self) -> Outcome<&mut Body> {
        if let Unfinished::Maze(body) = self { Ok(body) } else { Err(Stop::Unknown) }
    }

    pub fn add(&mut self, site: &mut Site, lines: &[Statement]) -> Outcome<()> {
        for line in lines {
            site.world.meter.tick(4).at(line.span)?;
            let outcome = match (&line.kind, &mut *self) {
                (StatementKind::Passages { stops, options }, Unfinished::Maze(body)) => {
                    body::passages(site, stops, options.as_deref(), body)
                }
                (StatementKind::Edit(edit), Unfinished::Maze(body)) => body::edit(site, edit, body),
                (StatementKind::Guests { relation, people }, Unfinished::Table(guests)) => {
                    table::add_line(site, *relation, people, line.span, guests)
                }
                (StatementKind::PartyLine(own), Unfinished::Party(draft)) => draft.add(site, own, line.span),
                _ => Err(Stop::Unknown),
            };
            if site.attempt(outcome.at(line.span))?.is_none() {
                self.lose_line();
            }
        }
        Ok(())
    }

    /// A rehearsal has skipped a line, after which a missing name proves nothing.
    pub fn lose_line(&mut self) {
        match self {
            Unfinished::Maze(body) => body.lose_line(),
            Unfinished::Table(guests) => guests.has_lost_lines = true,
            Unfinished::Party(draft) => draft.has_lost_lines = true,
            _ => *self = Unfinished::Nothing,
        }
    }

    /// A rehearsal can no longer tell what is in it.
    pub fn give_up(&mut self) {
        match self {
            Unfinished::Maze(body) => body.give_up(),
            Unfinished::Table(guests) => guests.is_given_up = true,
            _ => *self = Unfinished::Nothing,
        }
    }
}
