//! Which lines of a block are needed for some of them. It goes by how names are spelt, so it may keep too many.

use rustc_hash::FxHashSet;

use super::ast::{Expr, ExprKind, Statement, StatementKind};
use super::visit::Visitor;

#[derive(Default)]
pub(crate) struct Names<'a> {
    pub read: FxHashSet<&'a str>,
    given: Vec<&'a str>,
    /// The numbers of the lines that they are in, in order.
    pub lines: Vec<usize>,
}

impl<'a> Names<'a> {
    /// Those of the wanted lines, and of each earlier one that gives a value to a name that is read.
    pub fn needed_for(block: &'a [Statement], is_wanted: impl Fn(usize) -> bool) -> Names<'a> {
        let mut needed = Names::default();
        for (index, line) in block.iter().enumerate().rev() {
            let mut own = Names::default();
            own.statement(line);
            if is_wanted(index) || own.given.iter().any(|name| needed.read.contains(name)) {
                needed.read.extend(own.read);
                needed.lines.push(index);
            }
        }
        needed.lines.reverse();
        needed
    }
}

impl<'a> Visitor<'a> for Names<'a> {
    fn statement(&mut self, statement: &'a Statement) {
        match &statement.kind {
            StatementKind::Let(assignment) => {
                self.given.extend(assignment.pattern.names().into_iter().map(|name| name.text.as_str()));
            }
            StatementKind::Change(change) => {
                self.given.push(&change.variable.text);
                self.read.insert(&change.variable.text);
            }
            StatementKind::Function(definition) => self.given.push(&definition.name.text),
            _ => {}
        }
        statement.visit_parts(self);
    }

    fn expression(&mut self, expr: &'a Expr) {
        if let ExprKind::Name(name) | ExprKind::Call { name, .. } = &expr.kind {
            self.read.insert(&name.text);
        }
        expr.visit_parts(self);
    }
}

impl Statement {
    /// Whether it is such a line, or has one in its blocks.
    pub(crate) fn holds(&self, is_it: &impl Fn(&StatementKind) -> bool) -> bool {
        is_it(&self.kind) || self.kind.blocks().any(|block| block.iter().any(|line| line.holds(is_it)))
    }
}
