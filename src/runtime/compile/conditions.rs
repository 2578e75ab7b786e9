//! Conditions, which are compiled to jumps.

use super::Compiler;
use super::builder::Label;
use crate::runtime::code::{Instruction, Register};
use crate::runtime::value::Value;
use crate::runtime::{operators, with_stack};
use crate::syntax::ast::{Connective, Expr, ExprKind, Unary};

impl Compiler<'_> {
    /// What `work` compiles is passed over if the condition is false.
    pub(super) fn provided(&mut self, condition: Option<&Expr>, work: impl FnOnce(&mut Self)) {
        let after = self.out.label();
        if let Some(condition) = condition {
            self.jump_if(condition, false, after);
        }
        work(self);
        self.out.place(after);
    }

    /// Goes to `target` if the condition `is` so, and otherwise to the next instruction.
    pub(super) fn jump_if(&mut self, condition: &Expr, is: bool, target: Label) {
        let span = condition.span;
        self.with_temporaries(|this| match &condition.kind {
            ExprKind::Unary { operator: Unary::Not, operand } => with_stack(|| this.jump_if(operand, !is, target)),
            ExprKind::Logic { connective, parts } => with_stack(|| this.logic(*connective, parts, is, target)),
            ExprKind::Compare { comparison, left, right } => {
                let sides = [left.span, right.span];
                let left = this.operand(left);
                let right = this.operand(right);
                let test = this.out.jump_if_compared(*comparison, [left, right], is, target);
                this.out.emit_with_sides(test, span, sides);
            }
            ExprKind::Among { is_negated, item, whole } if let ExprKind::Range { first, last } = &whole.kind => {
                let to = this.out.register();
                let inputs = [this.input(item), this.input(first), this.input(last)];
                this.operate(to, inputs, span, |given, _| operators::is_in_range(given));
                this.out.emit(Instruction::JumpIf { condition: to.into(), is: is != *is_negated, target }, span);
            }
            ExprKind::Among { is_negated, item, whole } => {
                let sides = [item.span, whole.span];
                let item = this.operand(item);
                let whole = this.operand(whole);
                let test = Instruction::JumpIfAmong { item, whole, is: is != *is_negated, target };
                this.out.emit_with_sides(test, span, sides);
            }
            _ => {
                this.admit_literal(condition, |value| value.as_boolean().map(drop));
                let condition = this.operand(condition);
                this.out.emit(Instruction::JumpIf { condition, is, target }, span);
            }
        });
    }

    fn logic(&mut self, connective: Connective, parts: &[Expr], is: bool, target: Label) {
        let Some((last, earlier)) = parts.split_last() else { return };
        // One part that is so decides the whole.
        let decisive = connective == Connective::Or;
        let after = self.out.label();
        for part in earlier {
            self.jump_if(part, decisive, if decisive == is { target } else { after });
        }
        self.jump_if(last, is, target);
        self.out.place(after);
    }

    /// A condition whose value is wanted.
    pub(super) fn truth_into(&mut self, to: Register, condition: &Expr) {
        let copy = |this: &mut Self, truth| {
            let from = this.out.known(Value::Boolean(truth));
            this.out.emit(Instruction::Copy { to, from }, condition.span);
        };
        self.either(condition, |this| copy(this, true), |this| copy(this, false));
    }

    pub(super) fn either(&mut self, condition: &Expr, then: impl FnOnce(&mut Self), otherwise: impl FnOnce(&mut Self)) {
        let end = self.out.label();
        self.provided(Some(condition), |this| {
            then(this);
            this.out.emit(Instruction::Jump { target: end }, condition.span);
        });
        otherwise(self);
        self.out.place(end);
    }
}
