//! `for` and `while`, and `for` in a list.

use super::Compiler;
use super::builder::{Exits, Label};
use crate::base::source::Span;
use crate::runtime::code::{Instruction, Operand, Register};
use crate::runtime::resolve::{Origin, Resolution};
use crate::runtime::rules::Loop;
use crate::syntax::ast::{Comprehension, Expr, ExprKind, For, Name, Pattern, Stage, While};
use crate::syntax::visit::Visitor;

/// A loop whose body is being compiled.
pub(super) struct OpenLoop {
    /// The one that jumps back.
    last: Instruction,
    exits: Exits,
    was_repeated: bool,
    span: Span,
}

/// Gathers the variables that an expression reads, less those that it declares itself.
struct Sources<'n> {
    names: &'n Resolution,
    whole: Span,
    found: Vec<Name>,
}

impl<'a> Visitor<'a> for Sources<'_> {
    fn expression(&mut self, expr: &'a Expr) {
        if let ExprKind::Name(name) = &expr.kind
            && let Some(symbol) = self.names.symbol_at(name.span).map(|symbol| &self.names.symbols[symbol])
            && !symbol.kind.is_callable()
            && !matches!(symbol.origin, Origin::Declared(span) if self.whole.start <= span.start
                && span.start < self.whole.end)
        {
            self.found.push(name.clone());
        }
        expr.visit_parts(self);
    }
}

impl Compiler<'_> {
    pub(super) fn for_loop(&mut self, each: &For, span: Span) {
        self.with_temporaries(|this| {
            let open = this.open_for(&each.pattern, &each.items, false, span);
            let mut sources = Sources { names: this.names, whole: each.items.span, found: Vec::new() };
            sources.expression(&each.items);
            this.loops
                .push(Loop { variables: each.pattern.names().into_iter().cloned().collect(), sources: sources.found });
            this.block(&each.block);
            this.loops.pop();
            this.close_loop(open);
        });
    }

    pub(super) fn while_loop(&mut self, each: &While, span: Span) {
        let open =
            self.open_loop(span, |target| Instruction::BeginRepeat { target }, |target| Instruction::Repeat { target });
        self.jump_if(&each.condition, false, open.exits.end);
        self.block(&each.block);
        self.close_loop(open);
    }

    pub(super) fn comprehension(&mut self, to: Register, list: &Comprehension, span: Span) {
        self.collect(to, span, |this, items| {
            let mut loops: Vec<OpenLoop> = Vec::new();
            for (index, stage) in list.stages.iter().enumerate() {
                match stage {
                    Stage::For { pattern, items } => {
                        loops.push(this.open_for(pattern, items, index + 1 == list.stages.len(), span));
                    }
                    Stage::If(condition) => {
                        let innermost = loops.last().expect("a list's first stage is a `for`");
                        this.jump_if(condition, false, innermost.exits.next);
                    }
                }
            }
            let item = this.with_temporaries(|this| this.operand(&list.item));
            this.out.emit_with_sides(Instruction::Append { list: items, item }, span, [list.item.span; 2]);
            this.close_loops(loops);
        });
    }

    /// Makes a list of what `fill` appends to the register that it is given. That is `to`, unless the old value there
    /// may be needed meanwhile.
    pub(super) fn collect(&mut self, to: Register, span: Span, fill: impl FnOnce(&mut Self, Register)) {
        let is_needed = self.out.reassigned.contains(&to.0);
        self.with_temporaries(|this| {
            let list = if is_needed { this.out.register() } else { to };
            this.out.emit(Instruction::NewList { to: list }, span);
            fill(this, list);
            if is_needed {
                this.out.emit(Instruction::Swap { to, from: list }, span);
            }
        });
    }

    fn open_for(&mut self, pattern: &Pattern, items: &Expr, is_listed: bool, span: Span) -> OpenLoop {
        for name in pattern.names() {
            self.register_named(name);
        }
        let item = match pattern {
            Pattern::Name(name) => self.register_named(name),
            Pattern::Parts(_) => self.out.register(),
        };
        let open = self.open_over(item, items, is_listed, span);
        if let Pattern::Parts(parts) = pattern {
            self.with_temporaries(|this| this.take_apart(item.into(), parts, items.span));
        }
        open
    }

    /// A range is gone through without being made into a list.
    pub(super) fn open_over(&mut self, item: Register, items: &Expr, is_listed: bool, span: Span) -> OpenLoop {
        let ExprKind::Range { first, last } = &items.kind else {
            self.admit_literal(items, |value| value.as_items().map(drop));
            let operand = if self.may_change(items) { self.temporary(items).into() } else { self.operand(items) };
            return self.open_over_items(item, operand, items.span, span);
        };
        let sides = [first.span, last.span];
        let cursor = self.cursor();
        let [first, last] = self.with_temporaries(|this| [this.operand(first), this.operand(last)]);
        let begin = |target| Instruction::BeginRange { cursor, first, last, is_listed, target };
        let open = self.open_loop(span, begin, |target| Instruction::NextNumber { item, cursor, target });
        self.point_beginning_at(items.span, sides);
        open
    }

    pub(super) fn open_over_items(&mut self, item: Register, items: Operand, written: Span, span: Span) -> OpenLoop {
        let cursor = self.cursor();
        let begin = |target| Instruction::BeginItems { cursor, items, target };
        let open = self.open_loop(span, begin, |target| Instruction::NextItem { item, items, cursor, target });
        self.point_beginning_at(written, [written; 2]);
        open
    }

    /// What can go wrong as a `for` begins is in its items.
    fn point_beginning_at(&mut self, span: Span, sides: [Span; 2]) {
        if let Some(origin) = self.out.routine.origins.last_mut() {
            origin.span = span;
            origin.sides = sides;
        }
    }

    fn cursor(&mut self) -> Register {
        let cursor = self.out.register();
        self.out.register();
        cursor
    }

    /// Whether it is a variable that the loop might give another value.
    fn may_change(&self, expr: &Expr) -> bool {
        let ExprKind::Name(name) = &expr.kind else { return false };
        self.names.symbol_at(name.span).is_some_and(|symbol| self.names.symbols[symbol].is_reassigned)
    }

    /// `first` is given the label of the last instruction, and `last` that of the body.
    fn open_loop(
        &mut self,
        span: Span,
        first: impl FnOnce(Label) -> Instruction,
        last: impl FnOnce(Label) -> Instruction,
    ) -> OpenLoop {
        let exits = Exits { next: self.out.label(), end: self.out.label() };
        let body = self.out.label();
        self.out.emit(first(exits.next), span);
        self.out.place(body);
        self.out.loops.push(exits);
        let was_repeated = std::mem::replace(&mut self.out.is_repeated, true);
        OpenLoop { last: last(body), exits, was_repeated, span }
    }

    pub(super) fn close_loop(&mut self, open: OpenLoop) {
        self.out.place(open.exits.next);
        self.out.emit(open.last, open.span);
        self.out.place(open.exits.end);
        self.out.loops.pop();
        self.out.is_repeated = open.was_repeated;
    }

    /// `loops` has the outermost first.
    pub(super) fn close_loops(&mut self, loops: Vec<OpenLoop>) {
        for open in loops.into_iter().rev() {
            self.close_loop(open);
        }
    }
}
