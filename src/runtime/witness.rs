//! What an editor learns from a script: the values that its names are given, and its answers one statement at a time.

use std::collections::BTreeMap;

use compact_str::CompactString;

use super::scope::Binding;
use super::value::Value;
use super::{Interpreter, Mode, Scope, mentions};
use crate::base::diagnostic::Diagnostic;
use crate::base::source::Span;
use crate::syntax::ast::{Name, Statement, StatementKind};

#[derive(Default)]
pub(crate) struct Witness {
    /// As the last rehearsal left it.
    pub scope: Scope,
    /// By where a name is given one, the first value that it got there; and if it is that of a declared maze, the name.
    pub values: BTreeMap<Span, (Value, Option<CompactString>)>,
}

fn given_names(statement: &Statement) -> Vec<&Name> {
    match &statement.kind {
        StatementKind::Let(assignment) => assignment.0.names(),
        StatementKind::Declare(declaration) => vec![&declaration.name],
        StatementKind::Table(table) => vec![&table.0],
        _ => Vec::new(),
    }
}

impl Interpreter<'_> {
    pub(super) fn note_values(&mut self, statement: &Statement) {
        let Some(witness) = self.witness.as_mut().filter(|_| self.calls == 0) else { return };
        for name in given_names(statement) {
            if let Some(value) = self.scope.value(&name.text) {
                let as_maze = matches!(statement.kind, StatementKind::Declare(_)).then(|| name.text.clone());
                witness.values.entry(name.span).or_insert_with(|| (value.clone(), as_maze));
            }
        }
    }

    /// Runs one statement. If it fails, what it might have changed is unknown from then on, so that no later answer is
    /// wrong.
    pub fn run_apart(&mut self, statement: &Statement) -> Result<(), Diagnostic> {
        let script = std::slice::from_ref(statement);
        self.mode = Mode::Run;
        let Err((_, error)) = self.run(script) else { return Ok(()) };
        self.scope.lacks_a_name |= matches!(statement.kind, StatementKind::Import(_));
        for name in mentions::assigned(script) {
            let turn = if matches!(statement.kind, StatementKind::Let(_) | StatementKind::Change(_)) {
                0
            } else {
                self.scope.next_turn()
            };
            match self.scope.get(&name) {
                Some(Binding::Maze { .. }) if turn == 0 => self.scope.assign(&name, None),
                _ => self.scope.set(&name, Binding::Unknown { turn }),
            }
        }
        Err(error)
    }
}
