//! Conditions. One that decides what is done next is compiled to jumps. One whose value is wanted may be an unknown.

use super::Compiler;
use super::builder::Label;
use crate::base::source::Span;
use crate::runtime::code::{Instruction, Register};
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

    /// A comparison, `in`, `not`, `and` or `or` whose value is wanted.
    pub(super) fn truth_into(&mut self, to: Register, condition: &Expr) {
        let span = condition.span;
        match &condition.kind {
            ExprKind::Compare { comparison, left, right } => {
                let sides = [left.span, right.span];
                let [left, right] = self.operands([left, right]);
                self.out.emit_with_sides(
                    Instruction::Compare { comparison: *comparison, to, left, right },
                    span,
                    sides,
                );
            }
            ExprKind::Among { is_negated, item, whole } => {
                if let ExprKind::Range { first, last } = &whole.kind {
                    self.operate_on(to, [&**item, first, last], span, |given, _| operators::is_in_range(given));
                } else {
                    let sides = [item.span, whole.span];
                    let [item, whole] = self.operands([item, whole]);
                    self.out.emit_with_sides(Instruction::Among { to, item, whole }, span, sides);
                }
                if *is_negated {
                    self.out.emit(Instruction::Not { to, value: to.into() }, span);
                }
            }
            ExprKind::Logic { connective, parts } => self.with_temporaries(|this| {
                let is_any = *connective == Connective::Or;
                let end = this.out.label();
                let so_far = this.condition_in_register(&parts[0]);
                for (before, part) in parts.iter().zip(&parts[1..]) {
                    this.out.emit(Instruction::JumpIfIs { condition: so_far, is: is_any, target: end }, before.span);
                    let next = this.with_temporaries(|this| this.condition_in_register(part));
                    this.out.emit(Instruction::Join { so_far, next, is_any }, part.span);
                }
                this.out.place(end);
                this.out.emit(Instruction::Swap { to, from: so_far }, span);
            }),
            ExprKind::Unary { operand, .. } => {
                let value = self.with_temporaries(|this| this.condition_in_register(operand)).into();
                self.out.emit(Instruction::Not { to, value }, operand.span);
            }
            _ => unreachable!("no other expression is sure to be a condition"),
        }
    }

    fn condition_in_register(&mut self, condition: &Expr) -> Register {
        self.admit_literal(condition, |value| value.as_boolean().map(drop));
        self.temporary(condition)
    }

    /// `then if condition else otherwise`. If the condition is an unknown, both are worked out, and each sees `to` as
    /// it was before.
    pub(super) fn choice_into(&mut self, to: Register, [condition, then, otherwise]: [&Expr; 3], span: Span) {
        self.with_temporaries(|this| {
            let written = condition.span;
            let condition = this.condition_in_register(condition);
            let aside = this.out.register();
            let [second, end] = [(); 2].map(|()| this.out.label());
            this.out.emit(Instruction::Branch { condition, kept: to, aside, target: second }, written);
            this.expression_into(to, then);
            this.out.emit(Instruction::JumpIfIs { condition, is: true, target: end }, written);
            this.out.emit(Instruction::Swap { to, from: aside }, span);
            this.out.place(second);
            this.expression_into(to, otherwise);
            this.out.emit(Instruction::Choose { to, condition, then: aside }, span);
            this.out.place(end);
        });
    }
}
