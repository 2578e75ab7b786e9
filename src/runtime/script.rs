//! Takes a script through its statements, each of which is resolved, compiled, run and then written to the scope.

use std::sync::Arc;

use super::code::{Closure, Link, Register};
use super::machine::Machine;
use super::resolve::{Resolution, Symbol};
use super::value::Value;
use super::{Audience, Mode, Outcome, Placed, Scope, Stop, World, compile, import, verdict};
use crate::base::diagnostic::Diagnostic;
use crate::syntax::ast::{Expr, Statement, StatementKind};
use crate::syntax::visit::Visitor;

/// Where a run stopped.
pub(crate) struct Failure {
    /// How many statements had succeeded.
    pub done: usize,
    pub error: Diagnostic,
}

/// Goes through a script without changing any name, and gives the errors that are new.
pub(crate) fn rehearse(world: &mut World, scope: &Scope, script: &[Statement], mode: Mode) -> Vec<Diagnostic> {
    let mut scope = scope.clone();
    world.mode = mode;
    if let Err(Stop::Error(fatal)) = statements(world, &mut scope, script) {
        world.mistakes.errors.push(fatal);
    }
    world.mode = Mode::Run;
    let fatal = verdict::tell(world).err();
    world.mistakes.errors.extend(fatal);
    if let Some(witness) = &mut world.witness {
        witness.scope = scope;
    }
    std::mem::take(&mut world.mistakes.errors)
}

/// Runs a script up to its first error. The statement that fails changes nothing.
pub(crate) fn run(world: &mut World, scope: &mut Scope, script: &[Statement]) -> Result<(), Failure> {
    let mut effects = Effects::default();
    effects.statements(script);
    world.patience.ends_if_unheard = !effects.are_found;
    for (done, line) in script.iter().enumerate() {
        if let Err(Stop::Error(error)) = statement(world, scope, line) {
            return if world.patience.has_ended { Ok(()) } else { Err(Failure { done, error }) };
        }
        world.surroundings.finished(done + 1);
        let declared = match &line.kind {
            StatementKind::Declare(declaration) | StatementKind::Party(declaration) => Some(&declaration.name),
            StatementKind::Table(table) => Some(&table.name),
            _ => None,
        };
        if world.audience == Audience::Prompt
            && let Some(description) = declared.and_then(|name| scope.describe(&name.text))
        {
            world.surroundings.declared(description);
        }
        // At the prompt, a puzzle is judged when it is given a name. A question says for itself what it finds.
        if !matches!(line.kind, StatementKind::Declare(_) | StatementKind::Let(_)) {
            world.puzzles.clear();
        }
        verdict::tell(world).map_err(|error| Failure { done: done + 1, error })?;
    }
    Ok(())
}

/// Runs one statement. If it fails, what it might have changed is unknown from then on, so that no later answer is
/// wrong.
pub(crate) fn run_apart(world: &mut World, scope: &mut Scope, line: &Statement) -> Result<(), Diagnostic> {
    let Err(failure) = run(world, scope, std::slice::from_ref(line)) else { return Ok(()) };
    let compiled = compile::statement(line, &Resolution::of_statement(line, scope), world);
    let unknown = vec![Value::Unknown; compiled.routine.registers];
    write_back(&compiled.changed, &compiled.declared, &unknown, scope);
    scope.lacks_a_name |= matches!(line.kind, StatementKind::Import(_));
    Err(failure.error)
}

/// Gives how they were left, if that was by `break` or `continue`.
pub(super) fn statements(world: &mut World, scope: &mut Scope, lines: &[Statement]) -> Outcome<Option<Value>> {
    for line in lines {
        let outcome = statement(world, scope, line);
        if let Some(jump) = world.attempt(outcome)?.flatten() {
            return Ok(Some(jump));
        }
    }
    Ok(None)
}

fn statement(world: &mut World, scope: &mut Scope, line: &Statement) -> Outcome<Option<Value>> {
    /// About what it takes to compile a short one.
    const STEPS: usize = 100;
    world.meter.tick(STEPS).at(line.span)?;
    if let StatementKind::Declare(declaration) = &line.kind
        && let Some(maze) = world.plain_mazes.get(&line.span)
    {
        scope.declare_maze(&declaration.name.text, maze.clone());
        return Ok(None);
    }
    let names = Resolution::of_statement(line, scope);
    let compile::Compiled { routine, changed, declared, result } = compile::statement(line, &names, world);
    let mut registers = vec![Value::Unknown; routine.registers];
    let closure = Arc::new(Closure::new(routine.into(), |_| Value::Unknown)?);
    let jump = Machine::new(world).run_statement(&closure, &mut registers)?;
    for Register(kept) in changed.iter().chain(&declared).map(|link| link.value) {
        let value = &mut registers[kept as usize];
        let made = value.take().made(world.budget).at(line.span);
        *value = world.attempt(made)?.unwrap_or(Value::Unknown);
    }
    write_back(&changed, &declared, &registers, scope);
    scope.lacks_a_name |= names.lacks_a_name;
    let result = registers[result.index()].take();
    match &line.kind {
        StatementKind::Import(path) => import::file(world, scope, &result, path.span).at(line.span)?,
        StatementKind::Show(_) if world.audience == Audience::Prompt => scope.keep_as_last(result),
        // A name that is unknown in a preview may turn out to be a variable, which no place may be called.
        _ if world.mode == Mode::Preview && !names.symbols.iter().any(Symbol::is_unknown) => {
            keep_if_plain(world, scope, line)
        }
        _ => {}
    }
    Ok(jump)
}

fn write_back(changed: &[Link], declared: &[Link], registers: &[Value], scope: &mut Scope) {
    for link in changed {
        scope.bind(&link.name, link.read(registers));
    }
    for link in declared {
        if link.kind.is_callable() {
            scope.remove_value(&link.name);
        }
        scope.bind(&link.name, link.read(registers));
    }
}

fn keep_if_plain(world: &mut World, scope: &Scope, line: &Statement) {
    let changes_no_name =
        |line: &Statement| matches!(line.kind, StatementKind::Passages { .. } | StatementKind::Edit(_));
    if let StatementKind::Declare(declaration) = &line.kind
        && let Some(maze @ Value::Maze(_)) = scope.value(&declaration.name.text)
        && declaration.base.is_none()
        && declaration.body.iter().all(changes_no_name)
    {
        world.plain_mazes.insert(line.span, maze.clone());
    }
}

/// Looks for anything that a script does besides printing.
#[derive(Default)]
struct Effects {
    are_found: bool,
}

impl<'a> Visitor<'a> for Effects {
    fn statement(&mut self, statement: &'a Statement) {
        match statement.kind {
            StatementKind::Assert(_) | StatementKind::Save(_) | StatementKind::Import(_) => self.are_found = true,
            StatementKind::Passages { .. } => {}
            _ => statement.visit_parts(self),
        }
    }

    fn expression(&mut self, _: &'a Expr) {}
}
