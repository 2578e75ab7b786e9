//! From a statement, with its names resolved, to routines of instructions.

mod builder;
mod callbacks;
mod calls;
mod conditions;
mod constants;
mod declarations;
mod expressions;
mod loops;
mod puzzles;
mod statements;

use super::code::{Constant, Heading, Instruction, Link, Operand, Purpose, Register, Routine, Source};
use super::resolve::{Origin, Resolution, RoutineId, SymbolId};
use super::rules::Loop;
use super::value::Value;
use super::{Audience, World};
use crate::base::source::{Sources, Span};
use crate::syntax::ast::{Name, Statement};
use builder::{Builder, Slot};
use puzzles::MoveLines;

pub(super) struct Compiled {
    pub routine: Routine,
    /// The names of the scope that it changes, and those that it declares.
    pub changed: Vec<Link>,
    pub declared: Vec<Link>,
    /// Holds the value that the statement shows, or the path that it imports.
    pub result: Register,
}

pub(super) fn statement(statement: &Statement, names: &Resolution, world: &World) -> Compiled {
    let heading =
        Heading { purpose: Purpose::Statement, name: "".into(), span: statement.span, parameters: Vec::new() };
    let mut out = Builder::new(heading);
    let result = out.register();
    let mut compiler = Compiler {
        names,
        sources: world.sources,
        is_imported: world.audience == Audience::Importer,
        skips_asserts: world.skips_asserts,
        is_witnessed: world.witness.is_some(),
        outermost: statement.span,
        result,
        out,
        outer: Vec::new(),
        loops: Vec::new(),
        move_lines: MoveLines::Named,
    };
    compiler.copy_what_changes(None, statement.span);
    compiler.statement(statement);
    let changed = names.changed_in(None).map(|symbol| compiler.link(symbol)).collect();
    let declared = names.declared().map(|symbol| compiler.link(symbol)).collect();
    Compiled { routine: compiler.out.finish(), changed, declared, result }
}

struct Compiler<'c> {
    names: &'c Resolution,
    sources: &'c Sources,
    /// If so, the statement shows, saves and asserts nothing.
    is_imported: bool,
    skips_asserts: bool,
    /// Whether an editor wants to know the value that each name is given.
    is_witnessed: bool,
    outermost: Span,
    result: Register,
    /// The routine that is being written, and those that it is inside.
    out: Builder,
    outer: Vec<Builder>,
    /// The `for`s round what is being compiled, outermost first.
    loops: Vec<Loop>,
    move_lines: MoveLines,
}

impl Compiler<'_> {
    /// The registers that `work` takes are free again afterwards.
    fn with_temporaries<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let first_free = self.out.first_free;
        let result = work(self);
        self.out.first_free = first_free;
        result
    }

    fn builder(&mut self, level: usize) -> &mut Builder {
        self.outer.get_mut(level).unwrap_or(&mut self.out)
    }

    /// Where the routine at some level finds a slot. One from outside it becomes a constant.
    fn source_at(&mut self, level: usize, slot: Slot) -> Source {
        let builder = self.builder(level);
        if let Some(&operand) = builder.slots.get(&slot) {
            return Source::Operand(operand);
        }
        if builder.itself.map(Slot::Value) == Some(slot) {
            return Source::Itself;
        }
        let constant = match level.checked_sub(1) {
            Some(outside) => Constant::Captured(self.source_at(outside, slot)),
            None => Constant::Known(self.in_scope(slot)),
        };
        let builder = self.builder(level);
        let operand = builder.constant(constant);
        builder.slots.insert(slot, operand);
        Source::Operand(operand)
    }

    fn in_scope(&self, slot: Slot) -> Value {
        let (Slot::Value(symbol) | Slot::Rank(symbol)) = slot;
        match (&self.names.symbols[symbol].origin, slot) {
            (Origin::Scope(binding), Slot::Value(_)) => binding.value.clone(),
            (Origin::Scope(binding), Slot::Rank(_)) => binding.rank.map_or(Value::NOTHING, Value::small),
            // A statement that did not parse may have declared it.
            (Origin::Declared(_), _) => Value::Unknown,
        }
    }

    fn source(&mut self, slot: Slot) -> Source {
        self.source_at(self.outer.len(), slot)
    }

    /// For what is not a function.
    fn operand_of(&mut self, slot: Slot) -> Operand {
        match self.source(slot) {
            Source::Operand(operand) => operand,
            Source::Itself => unreachable!("only a function is its own routine"),
        }
    }

    fn register_in(&self, slot: Slot) -> Option<Register> {
        self.out.slots.get(&slot)?.as_register()
    }

    fn new_register(&mut self, slot: Slot) -> Register {
        let register = self.out.register();
        self.out.slots.insert(slot, register.into());
        if matches!(slot, Slot::Value(symbol) if self.names.symbols[symbol].is_reassigned) {
            self.out.reassigned.insert(register.0);
        }
        register
    }

    /// The register of a symbol that is about to be given a value. A new one lasts until the end of the block.
    fn register_for(&mut self, symbol: SymbolId, span: Span) -> Register {
        let register = self.register_in(Slot::Value(symbol)).unwrap_or_else(|| self.new_register(Slot::Value(symbol)));
        self.give_no_rank(symbol, span);
        register
    }

    /// A name that is declared as a maze only later has no rank until then.
    fn give_no_rank(&mut self, symbol: SymbolId, span: Span) {
        if self.names.symbols[symbol].has_rank && self.register_in(Slot::Rank(symbol)).is_none() {
            let to = self.new_register(Slot::Rank(symbol));
            let from = self.out.known(Value::NOTHING);
            self.out.emit(Instruction::Declare { to, from, is_steady: true }, span);
        }
    }

    fn symbol_of(&self, name: &Name) -> SymbolId {
        self.names.symbol_at(name.span).expect("each name that is given a value has a symbol")
    }

    fn register_named(&mut self, name: &Name) -> Register {
        self.register_for(self.symbol_of(name), name.span)
    }

    fn link(&mut self, symbol: SymbolId) -> Link {
        // What a broken statement may have declared has no register so far, and stays unknown.
        let value = self.register_in(Slot::Value(symbol)).unwrap_or_else(|| {
            let to = self.out.register();
            let from = self.out.known(Value::Unknown);
            self.out.emit(Instruction::Copy { to, from }, self.outermost);
            to
        });
        let own = &self.names.symbols[symbol];
        Link { name: own.name.clone(), kind: own.kind, value, rank: self.register_in(Slot::Rank(symbol)) }
    }

    /// What a routine changes is its own, so it begins by copying those values.
    fn copy_what_changes(&mut self, routine: RoutineId, span: Span) {
        for id in self.names.changed_in(routine) {
            let symbol = &self.names.symbols[id];
            for slot in [Slot::Value(id)].into_iter().chain(symbol.has_rank.then_some(Slot::Rank(id))) {
                let from = self.operand_of(slot);
                let to = self.new_register(slot);
                self.out.emit(Instruction::Declare { to, from, is_steady: !symbol.is_unsteady }, span);
            }
        }
    }

    /// Compiles a routine inside this one, and puts its closure in a register.
    fn close<'n>(
        &mut self,
        purpose: Purpose,
        name: &Name,
        parameters: impl Iterator<Item = &'n Name> + Clone,
        body: impl FnOnce(&mut Self),
    ) -> Register {
        let texts = parameters.clone().map(|parameter| parameter.text.clone()).collect();
        let heading = Heading { purpose, name: name.text.clone(), span: name.span, parameters: texts };
        self.outer.push(std::mem::replace(&mut self.out, Builder::new(heading)));
        if purpose == Purpose::Function {
            self.out.itself = Some(self.symbol_of(name));
        }
        for parameter in parameters.clone() {
            self.new_register(Slot::Value(self.symbol_of(parameter)));
        }
        self.copy_what_changes(Some(name.span), name.span);
        for parameter in parameters {
            self.give_no_rank(self.symbol_of(parameter), parameter.span);
        }
        let loops = std::mem::take(&mut self.loops);
        body(self);
        self.loops = loops;
        let around = self.outer.pop().expect("it was pushed above");
        let routine = std::mem::replace(&mut self.out, around).finish();
        self.out.routine.is_pure &= routine.is_pure;
        let to = self.out.register();
        self.out.emit(Instruction::Close { to, routine: routine.into() }, name.span);
        to
    }
}
