//! Expressions.

use super::Compiler;
use crate::base::budget::Meter;
use crate::base::diagnostic::Diagnostic;
use crate::base::source::Span;
use crate::runtime::code::{Computation, Input, Instruction, Operand, Register, Work};
use crate::runtime::functions::Arguments;
use crate::runtime::resolve::{Kind, Meaning};
use crate::runtime::site::is_literal;
use crate::runtime::value::Value;
use crate::runtime::{Outcome, commands, operators, with_stack};
use crate::syntax::ast::{Expr, ExprKind, Term, TextPart, Unary};

impl Compiler<'_> {
    /// Where the value will be. That may be a new register, which the caller gives back.
    pub(super) fn operand(&mut self, expr: &Expr) -> Operand {
        self.at_hand(expr).unwrap_or_else(|| {
            let to = self.out.register();
            self.work_out(to, expr);
            to.into()
        })
    }

    pub(super) fn input(&mut self, expr: &Expr) -> Input {
        let is_plain = match &expr.kind {
            ExprKind::Picture(_) => true,
            ExprKind::Name(name) => self.names.symbol_at(name.span).is_some_and(|symbol| {
                let symbol = &self.names.symbols[symbol];
                matches!(symbol.kind, Kind::Maze | Kind::Table) && !symbol.is_unsteady
            }),
            _ => is_literal(expr),
        };
        Input { operand: self.operand(expr), span: expr.span, name: None, is_plain }
    }

    /// Puts the value in a new register, which the caller gives back.
    pub(super) fn temporary(&mut self, expr: &Expr) -> Register {
        let to = self.out.register();
        self.expression_into(to, expr);
        to
    }

    /// `to` is written last, so the expression may read it.
    pub(super) fn expression_into(&mut self, to: Register, expr: &Expr) {
        match self.at_hand(expr) {
            Some(from) => self.out.emit(Instruction::Copy { to, from }, expr.span),
            None => self.work_out(to, expr),
        }
    }

    fn work_out(&mut self, to: Register, expr: &Expr) {
        let span = expr.span;
        with_stack(|| match &expr.kind {
            ExprKind::Number(_) | ExprKind::Boolean(_) => unreachable!("a literal is at hand"),
            ExprKind::Name(name) => self.unresolved(to, self.names.meaning(name.span), span),
            ExprKind::Text(parts) => self.text(to, parts, span),
            ExprKind::Call { name, arguments } => self.call(to, name, arguments, span),
            ExprKind::Tuple(items) if let [first, second] = &items[..] => {
                let sides = [first.span, second.span];
                let [first, second] = self.operands([first, second]);
                self.out.emit_with_sides(Instruction::Pair { to, first, second }, span, sides);
            }
            ExprKind::Tuple(items) => self.gather(to, items, span, Value::tuple),
            ExprKind::List(items) => self.gather(to, items, span, Value::list),
            ExprKind::Record(fields) => {
                let names = Vec::from_iter(fields.iter().map(|field| field.name.text.clone()));
                self.gather(to, fields.iter().map(|field| &field.value), span, move |values| {
                    Value::record(names.iter().cloned().zip(values).collect())
                });
            }
            ExprKind::Comprehension(list) => self.comprehension(to, list, span),
            ExprKind::Compare { .. }
            | ExprKind::Among { .. }
            | ExprKind::Logic { .. }
            | ExprKind::Unary { operator: Unary::Not, .. } => self.truth_into(to, expr),
            ExprKind::Unary { operator: Unary::Negate, operand } => {
                let value = self.with_temporaries(|this| this.operand(operand));
                self.out.emit(Instruction::Negate { to, value }, operand.span);
            }
            ExprKind::Unary { operator: Unary::Factorial, operand } => {
                self.operate_on(to, [&**operand], span, operators::factorial_of);
            }
            ExprKind::Arithmetic { first, rest } => self.sum(to, first, rest),
            ExprKind::Range { first, last } => self.operate_on(to, [&**first, &**last], span, operators::range),
            ExprKind::Choice { condition, then, otherwise } => self.choice_into(to, [condition, then, otherwise], span),
            ExprKind::Field { owner, name } => {
                let field = name.text.clone();
                self.operate_on(to, [&**owner], name.span, move |given, meter| {
                    Ok(given.value(0).field_to_be(&field, meter.budget)?)
                });
            }
            ExprKind::Index { whole, index } => {
                let sides = [whole.span, index.span];
                let [whole, index] = self.operands([whole, index]);
                self.out.emit_with_sides(Instruction::Index { to, whole, index }, span, sides);
            }
            ExprKind::Picture(content) => {
                let content = *content;
                self.callback(to, span, [], move |site| commands::picture(site, content));
            }
            ExprKind::Question(question) => self.question(to, question, span, None),
            ExprKind::Survey { survey, maze } => self.survey(to, *survey, maze.as_deref(), span),
        });
    }

    /// For the very next instruction, after which their registers are free.
    pub(super) fn operands(&mut self, [left, right]: [&Expr; 2]) -> [Operand; 2] {
        self.with_temporaries(|this| [this.operand(left), this.operand(right)])
    }

    /// For a name that is no symbol's.
    pub(super) fn unresolved(&mut self, to: Register, meaning: &Meaning, span: Span) {
        let instruction = match meaning {
            Meaning::Wrong(error) => Instruction::Fail { to, error: error.clone() },
            _ => Instruction::Copy { to, from: self.out.known(Value::Unknown) },
        };
        self.out.emit(instruction, span);
    }

    pub(super) fn operate(
        &mut self,
        to: Register,
        inputs: impl Into<Box<[Input]>>,
        span: Span,
        work: impl Fn(&Arguments, &mut Meter) -> Outcome<Value> + Send + Sync + 'static,
    ) {
        let computation = Computation { inputs: inputs.into(), work: Work::Operator(Box::new(work)) };
        self.out.emit(Instruction::Compute { to, computation: computation.into() }, span);
    }

    pub(super) fn operate_on<'e>(
        &mut self,
        to: Register,
        exprs: impl IntoIterator<Item = &'e Expr>,
        span: Span,
        work: impl Fn(&Arguments, &mut Meter) -> Outcome<Value> + Send + Sync + 'static,
    ) {
        let inputs = self.with_temporaries(|this| Vec::from_iter(exprs.into_iter().map(|expr| this.input(expr))));
        self.operate(to, inputs, span, work);
    }

    pub(super) fn gather<'e>(
        &mut self,
        to: Register,
        exprs: impl IntoIterator<Item = &'e Expr>,
        span: Span,
        make: impl Fn(Vec<Value>) -> Result<Value, Diagnostic> + Send + Sync + 'static,
    ) {
        let inputs = self.with_temporaries(|this| exprs.into_iter().map(|expr| this.input(expr)).collect());
        let work = Work::Gathering(Box::new(move |given, _| Ok(make(given.copies())?)));
        self.out.emit(Instruction::Compute { to, computation: Computation { inputs, work }.into() }, span);
    }

    fn text(&mut self, to: Register, parts: &[TextPart], span: Span) {
        let inputs = self.with_temporaries(|this| {
            let input = |part: &TextPart| match part {
                TextPart::Literal(text) => Input::computed(this.out.known(Value::text(text)), span),
                TextPart::Inserted(expr) => this.input(expr),
            };
            Vec::from_iter(parts.iter().map(input))
        });
        self.operate(to, inputs, span, |given, meter| operators::joined(given.values(), "", meter));
    }

    fn sum(&mut self, to: Register, first: &Expr, rest: &[Term]) {
        let Some((last, earlier)) = rest.split_last() else { return self.expression_into(to, first) };
        let (left, so_far, right) = self.with_temporaries(|this| {
            let mut left = this.operand(first);
            let mut so_far = first.span;
            let partial = this.out.register();
            for term in earlier {
                let right = this.with_temporaries(|this| this.operand(&term.operand));
                so_far = this.arithmetic(partial, left, so_far, term, right);
                left = partial.into();
            }
            (left, so_far, this.operand(&last.operand))
        });
        self.arithmetic(to, left, so_far, last, right);
    }

    /// Applies one more term to `left`, which is written at `so_far`. Gives the span of the two.
    pub(super) fn arithmetic(
        &mut self,
        to: Register,
        left: Operand,
        so_far: Span,
        term: &Term,
        right: Operand,
    ) -> Span {
        let whole = so_far.to(term.operand.span);
        let instruction =
            Instruction::Arithmetic { operator: term.operator, to, left, right, known: self.out.known_small(right) };
        self.out.emit_with_sides(instruction, whole, [so_far, term.operand.span]);
        whole
    }
}
