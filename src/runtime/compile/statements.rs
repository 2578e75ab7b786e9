//! Statements and blocks.

use super::Compiler;
use super::builder::Slot;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::source::Span;
use crate::base::wording::abridged;
use crate::runtime::code::{Import, Instruction, Operand, Part, Purpose, Register};
use crate::runtime::resolve::Meaning;
use crate::runtime::value::Value;
use crate::runtime::{commands, operators, with_stack};
use crate::syntax::ast::{
    Block, Branch, Change, Comparison, Connective, Expr, ExprKind, Jump, Let, Pattern, Statement, StatementKind, Term,
};

impl Compiler<'_> {
    /// The names that it declares end with it.
    pub(super) fn block(&mut self, block: &Block) {
        self.with_temporaries(|this| with_stack(|| this.statements(block, 0..block.len())));
    }

    pub(super) fn statements(&mut self, block: &Block, mut indexes: std::ops::Range<usize>) {
        while let Some(index) = indexes.next() {
            match &block[index].kind {
                StatementKind::Import(_) => return self.import_in_block(block, index),
                StatementKind::Passages { .. }
                | StatementKind::Edit(_)
                | StatementKind::Guests { .. }
                | StatementKind::PartyLine(_) => {
                    indexes.start = self.lines(block, index..indexes.end);
                }
                _ => self.statement(&block[index]),
            }
        }
    }

    pub(super) fn statement(&mut self, statement: &Statement) {
        let span = statement.span;
        let is_in_script = self.out.routine.heading.purpose == Purpose::Statement;
        let is_silent = self.is_imported && is_in_script;
        match &statement.kind {
            StatementKind::Assert(_) if self.skips_asserts && is_in_script => {}
            StatementKind::Print(_)
            | StatementKind::Assert(_)
            | StatementKind::Show(_)
            | StatementKind::Draw(_)
            | StatementKind::Save(_)
                if is_silent => {}
            StatementKind::Let(assignment) => self.assign(assignment),
            StatementKind::Change(change) => self.change(change),
            StatementKind::Function(definition) => self.function(definition),
            StatementKind::For(each) => self.for_loop(each, span),
            StatementKind::While(each) => self.while_loop(each, span),
            StatementKind::Jump(jump) => self.leave(*jump, span),
            StatementKind::Return(value) => {
                let value = self.with_temporaries(|this| this.operand(value));
                self.out.emit(Instruction::Return { value }, span);
            }
            StatementKind::Import(path) => {
                let path_span = path.span;
                self.callback(self.result, span, [&**path], move |site| site.input(path_span));
            }
            // A puzzle's own are compiled with its declaration. Any other has been reported.
            StatementKind::Start(_) | StatementKind::Promise(_) => {}
            StatementKind::Move(line) => self.move_line(line, span),
            StatementKind::Goal(condition) => {
                self.provided(condition.as_deref(), |this| this.out.emit(Instruction::Goal, span));
            }
            StatementKind::If(branches) => self.branches(branches, span),
            StatementKind::Assert(condition) => self.assert(condition),
            StatementKind::Print(values) => {
                let spans = Vec::from_iter(values.iter().map(|value| value.span));
                self.effect(span, values, move |site| commands::print(site, &spans, span));
            }
            StatementKind::Show(value) => self.show(value, span),
            StatementKind::Draw(value) => {
                let value_span = value.span;
                self.effect(span, [&**value], move |site| commands::draw(site, value_span, span));
            }
            StatementKind::Save(save) => {
                let value = save.value.span;
                let file = save.file.span;
                self.effect(span, [&save.value, &save.file], move |site| commands::save(site, value, file));
            }
            StatementKind::Declare(declaration) => self.declaration(declaration, span == self.outermost),
            StatementKind::Require(condition) => self.require(condition, span),
            StatementKind::Ask(ask) => self.ask(ask),
            StatementKind::Party(declaration) => self.party(declaration),
            StatementKind::Table(table) => self.table(table),
            StatementKind::Broken(broken) => self.broken(broken, span),
            StatementKind::Passages { .. }
            | StatementKind::Edit(_)
            | StatementKind::Guests { .. }
            | StatementKind::PartyLine(_) => {
                unreachable!("the lines of a body are in a block")
            }
        }
    }

    fn assign(&mut self, Let { pattern, value }: &Let) {
        for name in pattern.names() {
            self.register_named(name);
        }
        match pattern {
            Pattern::Name(name) => {
                let to = self.register_named(name);
                match &value.kind {
                    ExprKind::Arithmetic { first, rest } if self.is_name_in(first, to) => {
                        self.grow(to, first, rest, None);
                    }
                    // A preview builds a picture, and must not take it for what a declared maze is from now on.
                    _ if self.names.symbols[self.symbol_of(name)].has_rank => {
                        let from = self.with_temporaries(|this| this.operand(value));
                        self.out.emit(Instruction::Copy { to, from }, value.span);
                    }
                    _ => self.expression_into(to, value),
                }
            }
            Pattern::Parts(parts) => self.with_temporaries(|this| {
                let whole = this.operand(value);
                this.take_apart(whole, parts, value.span);
            }),
        }
        for name in pattern.names() {
            if let Some(rank) = self.register_in(Slot::Rank(self.symbol_of(name))) {
                let value = self.register_named(name);
                self.out.emit(Instruction::Demote { rank, value }, name.span);
            }
            self.tell_witness(name, false);
        }
    }

    fn is_name_in(&self, expr: &Expr, register: Register) -> bool {
        let ExprKind::Name(name) = &expr.kind else { return false };
        self.names.symbol_at(name.span).is_some_and(|symbol| self.register_in(Slot::Value(symbol)) == Some(register))
    }

    /// The names of the parts have their registers already.
    pub(super) fn take_apart(&mut self, whole: Operand, patterns: &[Pattern], span: Span) {
        let register = |pattern: &Pattern| match pattern {
            Pattern::Name(name) => self.register_named(name),
            Pattern::Parts(_) => self.out.register(),
        };
        let parts: Box<[Register]> = patterns.iter().map(register).collect();
        self.out.emit(Instruction::TakeApart { from: whole, parts: parts.clone() }, span);
        for (pattern, part) in patterns.iter().zip(parts) {
            if let Pattern::Parts(inner) = pattern {
                self.take_apart(part.into(), inner, span);
            }
        }
    }

    /// `xs + a + b`, where `value` holds `xs`, and so does the variable or the `part` that is to be given the result.
    /// All the terms are worked out first, since they may look at `xs`. Then it can grow where it is.
    fn grow(&mut self, value: Register, first: &Expr, rest: &[Term], part: Option<Part>) {
        let variable = part.as_ref().map_or(value, |part| part.variable);
        self.with_temporaries(|this| {
            let terms = Vec::from_iter(rest.iter().map(|term| this.operand_apart_from(variable, &term.operand)));
            if let Some(part) = part {
                this.out.emit(Instruction::LetGo { part: part.into(), copy: value }, first.span);
            }
            let mut so_far = first.span;
            for (term, right) in rest.iter().zip(terms) {
                so_far = this.arithmetic(value, value.into(), so_far, term, right);
            }
        });
    }

    fn operand_apart_from(&mut self, variable: Register, expr: &Expr) -> Operand {
        if self.is_name_in(expr, variable) { self.temporary(expr).into() } else { self.operand(expr) }
    }

    fn change(&mut self, change: &Change) {
        let (part, value) = self.with_temporaries(|this| {
            let variable = match this.names.meaning(change.variable.span) {
                Meaning::Symbol(_) => this.register_named(&change.variable),
                other => {
                    let to = this.out.register();
                    this.unresolved(to, other, change.variable.span);
                    to
                }
            };
            let indexes: Box<[Operand]> = change.indexes.iter().map(|index| this.operand(index)).collect();
            let value = match &change.value.kind {
                ExprKind::Arithmetic { first, rest } if matches!(first.kind, ExprKind::Index { .. }) => {
                    let value = this.temporary(first);
                    this.grow(value, first, rest, Some(Part { variable, indexes: indexes.clone() }));
                    value.into()
                }
                _ => this.operand(&change.value),
            };
            (Part { variable, indexes }, value)
        });
        // Its operands' registers are free by now, so it may move their values and need not copy them.
        self.out.emit(Instruction::Change { part: part.into(), value }, change.span);
    }

    fn branches(&mut self, branches: &[Branch], span: Span) {
        let end = self.out.label();
        for (index, branch) in branches.iter().enumerate() {
            self.provided(branch.condition.as_ref(), |this| {
                this.block(&branch.block);
                if index + 1 < branches.len() {
                    this.out.emit(Instruction::Jump { target: end }, span);
                }
            });
        }
        self.out.place(end);
    }

    pub(super) fn leave(&mut self, jump: Jump, span: Span) {
        let instruction = match (self.out.loops.last(), jump) {
            (Some(exits), Jump::Break) => Instruction::Jump { target: exits.end },
            (Some(exits), Jump::Continue) => Instruction::Jump { target: exits.next },
            // After an `import` in a loop, each statement is a routine of its own, and says how it was left.
            (None, _) => Instruction::Return { value: self.out.known(jump.into()) },
        };
        self.out.emit(instruction, span);
    }

    /// What a file declares is known only when it has been read, so the rest of the block is compiled then.
    fn import_in_block(&mut self, block: &Block, first: usize) {
        let span = block[first].span;
        let links = self.names.visible_from(span).map(|symbol| self.link(symbol)).collect();
        let import = Import { block: block.clone(), first, links, lacks_a_name: self.names.lacks_a_name };
        let to = self.out.register();
        self.out.emit(Instruction::Import { to, import: import.into() }, span);
        for jump in [Jump::Break, Jump::Continue] {
            let target = self.out.label();
            let right = self.out.known(jump.into());
            let test = self.out.jump_if_compared(Comparison::Equal, [to.into(), right], false, target);
            self.out.emit(test, span);
            self.leave(jump, span);
            self.out.place(target);
        }
    }

    fn assert(&mut self, condition: &Expr) {
        let span = condition.span;
        let holds = self.out.label();
        self.with_temporaries(|this| match &condition.kind {
            ExprKind::Logic { connective: Connective::And, parts } => {
                for part in parts {
                    this.assert(part);
                }
            }
            ExprKind::Compare { comparison, left, right } => {
                let sides = [this.input(left), this.input(right)];
                let comparison = *comparison;
                let test = this.out.jump_if_compared(comparison, [sides[0].operand, sides[1].operand], true, holds);
                this.out.emit_with_sides(test, span, [sides[0].span, sides[1].span]);
                let to = this.out.register();
                this.operate(to, sides, span, move |given, _| Err(operators::refuted(comparison, given).into()));
            }
            _ => {
                this.jump_if(condition, true, holds);
                let message = format!("assertion failed: `{}` is false", abridged(this.sources.text(span)));
                let to = this.out.register();
                this.operate(to, [], span, move |_, _| Err(Diagnostic::new(Code::AssertFailed, &message).into()));
            }
        });
        self.out.place(holds);
    }
}

/// How a routine says that it was left by a jump.
impl From<Jump> for Value {
    fn from(jump: Jump) -> Value {
        Value::small(1 + jump as i64)
    }
}
