//! Declarations of mazes and of families.

use std::sync::Arc;

use super::body::Body;
use super::scope::{Binding, Family};
use super::{Interpreter, Mode, Outcome, Placed, Stop, mentions};
use crate::base::diagnostic::Diagnostic;
use crate::base::limits;
use crate::model::maze::{Maze, MazeKind};
use crate::runtime::value::Value;
use crate::syntax::ast::{Declaration, ExprKind, Name, StatementKind};

impl Family {
    pub fn parameters(&self) -> &[Name] {
        self.declaration.parameters.as_deref().unwrap_or_default()
    }

    pub fn usage(&self) -> String {
        super::calls::usage(&self.declaration.name, self.parameters())
    }
}

impl Interpreter<'_> {
    pub(super) fn declare(&mut self, declaration: &Arc<Declaration>) -> Outcome<()> {
        let name = &declaration.name;
        if declaration.parameters.is_none() {
            let outcome = self.built_once(declaration);
            let value = self.attempt(outcome.at(name.span))?;
            self.scope.declare_maze(&name.text, value);
            return Ok(());
        }
        let captured = self.scope.capture(mentions::used(declaration.base.as_ref(), &declaration.body).iter());
        let family = Family {
            declaration: declaration.clone(),
            depth: captured.family_depth() + 1,
            chain_depth: captured.chain_depth() + 1,
            captured,
        };
        if family.depth > limits::CALL_DEPTH || family.chain_depth > limits::FUNCTION_CHAIN {
            return Err(Diagnostic::limit("too many families are built on one another", limits::CALL_DEPTH, "")
                .with_help("give one family a parameter, and use `for` in its body"))
            .at(name.span);
        }
        if self.mode == Mode::Preview {
            // A family sees every name here, so that a slip gets the right suggestion.
            let whole =
                Family { declaration: declaration.clone(), captured: self.scope.clone(), depth: 0, chain_depth: 0 };
            let outcome = self.member(&whole, whole.parameters().iter().map(|_| None));
            self.attempt(outcome)?;
        }
        self.scope.declare_callable(&name.text, Binding::Family(Arc::new(family)));
        Ok(())
    }

    fn built_once(&mut self, declaration: &Arc<Declaration>) -> Outcome<Value> {
        if let Some(maze) = self.plain_mazes.get(&declaration.name.span) {
            return Ok(Value::maze(maze.clone()));
        }
        let value = self.built(declaration)?;
        let changes_no_variable = || {
            declaration
                .body
                .iter()
                .all(|line| matches!(line.kind, StatementKind::Passages(..) | StatementKind::Edit(_)))
        };
        if self.mode == Mode::Preview && declaration.base.is_none() && changes_no_variable() {
            self.plain_mazes.insert(declaration.name.span, value.as_maze()?.maze.clone());
        }
        Ok(value)
    }

    fn built(&mut self, declaration: &Arc<Declaration>) -> Outcome<Value> {
        if declaration.is_puzzle {
            return self.puzzle(declaration);
        }
        let base = match &declaration.base {
            Some(base) => match self.value_or_puzzle(base) {
                Ok(puzzle @ Value::Puzzle(_)) if declaration.body.is_empty() && declaration.kind == MazeKind::Maze => {
                    return Ok(puzzle);
                }
                outcome => {
                    outcome.and_then(|value| Ok(self.unfolded_if_puzzle(value)?.as_maze()?.maze.clone())).at(base.span)
                }
            },
            None => Ok(Maze::empty()),
        };
        let base = self.attempt(base)?;
        let is_copy = declaration.base.as_ref().is_some_and(|base| matches!(base.kind, ExprKind::Name(_)));
        let writing = self.writing_for(declaration);
        let original = base.as_ref().filter(|_| is_copy && writing.is_some()).cloned();
        let mut body = Body::new(base);
        body.writing = writing;
        body.allows_repeats = declaration.kind == MazeKind::Bridges;
        let (mut body, outer) = (Some(body), self.declaring.replace(declaration.name.span));
        let outcome = self.block(&declaration.body, Vec::new(), &mut body).and_then(|()| {
            let mut body = body.ok_or(Stop::Unknown)?;
            let writing = body.writing.take();
            let maze = Maze { kind: declaration.kind, ..self.finish(body)? };
            writing.map_or(Ok(()), |writing| self.lint_declared(declaration, &maze, original.as_ref(), &writing))?;
            Ok(Value::maze(maze))
        });
        self.declaring = outer;
        outcome
    }

    /// The member of a family for these arguments.
    pub(super) fn member(&mut self, family: &Family, values: impl Iterator<Item = Option<Value>>) -> Outcome<Value> {
        let caller = std::mem::replace(&mut self.scope, family.captured.clone());
        family
            .parameters()
            .iter()
            .zip(values)
            .for_each(|(name, value)| self.scope.set(&name.text, Binding::Variable(value)));
        let outcome = self.built(&family.declaration);
        self.scope = caller;
        outcome
    }
}
