//! Expressions whose value is the same each time, so that it is worked out at most once.

use super::Compiler;
use super::builder::Slot;
use crate::base::diagnostic::Diagnostic;
use crate::base::source::Span;
use crate::runtime::code::{Constant, Instruction, Operand};
use crate::runtime::resolve::{Meaning, Origin};
use crate::runtime::site::literal;
use crate::runtime::value::Value;
use crate::syntax::ast::{Expr, ExprKind, Unary};
use crate::syntax::visit::Visitor;

/// The value of a literal, or of a list or tuple of them.
pub(super) fn written_value(expr: &Expr) -> Option<Value> {
    match &expr.kind {
        ExprKind::Unary { operator: Unary::Negate, operand } if let ExprKind::Number(number) = &operand.kind => {
            Some(Value::Number(number.negated()))
        }
        ExprKind::List(items) => Value::list(items.iter().map(written_value).collect::<Option<_>>()?).ok(),
        ExprKind::Tuple(items) => Value::tuple(items.iter().map(written_value).collect::<Option<_>>()?).ok(),
        _ => literal(expr),
    }
}

/// Looks for anything in an expression that may differ from one time to the next.
struct Variation<'v, 'c> {
    compiler: &'v Compiler<'c>,
    whole: Span,
    is_found: bool,
}

impl Variation<'_, '_> {
    fn varies(&self, name: Span) -> bool {
        match *self.compiler.names.meaning(name) {
            // Each maze that is made is a new one, whose walks cannot be compared with another's.
            Meaning::BuiltIn(function) => !function.is_pure() || function.gives_maze,
            Meaning::Symbol(id) => {
                let symbol = &self.compiler.names.symbols[id];
                let is_own = matches!(symbol.origin, Origin::Declared(span) if self.whole.to(span) == self.whole);
                // A script's function may read a file.
                symbol.kind.is_callable() || !is_own && self.compiler.register_in(Slot::Value(id)).is_some()
            }
            Meaning::Wrong(_) | Meaning::Unknown => true,
        }
    }
}

impl<'a> Visitor<'a> for Variation<'_, '_> {
    fn expression(&mut self, expr: &'a Expr) {
        self.is_found |= match &expr.kind {
            ExprKind::Name(name) | ExprKind::Call { name, .. } => self.varies(name.span),
            ExprKind::Picture(_) | ExprKind::Question(_) | ExprKind::Survey { .. } => true,
            _ => false,
        };
        if !self.is_found {
            expr.visit_parts(self);
        }
    }
}

impl Compiler<'_> {
    /// An operand for an expression that needs no work, or none after the first time.
    pub(super) fn at_hand(&mut self, expr: &Expr) -> Option<Operand> {
        if let ExprKind::Name(name) = &expr.kind {
            return self.names.symbol_at(name.span).map(|symbol| self.operand_of(Slot::Value(symbol)));
        }
        if let Some(value) = written_value(expr) {
            return Some(self.out.known(value));
        }
        (self.out.is_repeated && self.is_constant(expr)).then(|| self.once(expr))
    }

    /// A literal of the wrong type is a mistake even where it is never reached.
    pub(super) fn admit_literal(&mut self, expr: &Expr, admit: fn(&Value) -> Result<(), Diagnostic>) {
        if let Some(Err(error)) = literal(expr).as_ref().map(admit) {
            let to = self.with_temporaries(|this| this.out.register());
            self.out.emit(Instruction::Fail { to, error }, expr.span);
        }
    }

    fn is_constant(&self, expr: &Expr) -> bool {
        let mut variation = Variation { compiler: self, whole: expr.span, is_found: false };
        variation.expression(expr);
        !variation.is_found
    }

    /// It is worked out where it stands, since it may be a mistake that is never reached.
    fn once(&mut self, expr: &Expr) -> Operand {
        let constant = self.out.constant(Constant::Later);
        let after = self.out.label();
        self.out.emit(Instruction::JumpIfKnown { constant, target: after }, expr.span);
        self.out.is_repeated = false;
        let from = self.with_temporaries(|this| this.temporary(expr));
        self.out.is_repeated = true;
        self.out.emit(Instruction::Remember { constant, from }, expr.span);
        self.out.place(after);
        constant
    }
}
