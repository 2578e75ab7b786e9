//! Declarations of functions, mazes, families, tables and parties.

use std::sync::Arc;

use super::Compiler;
use super::builder::Slot;
use super::callbacks::Needs;
use crate::base::source::Span;
use crate::runtime::code::{Call, Instruction, Purpose, Register, Source};
use crate::runtime::party;
use crate::runtime::resolve::Meaning;
use crate::runtime::site::Unfinished;
use crate::runtime::table::Guests;
use crate::runtime::{Stop, declaration, table};
use crate::syntax::ast::{Broken, Declaration, Definition, Name, Table};

impl Compiler<'_> {
    /// Gives a name the value that `make` puts in a register.
    fn declare(&mut self, name: &Name, make: impl FnOnce(&mut Self) -> Register) {
        let symbol = self.symbol_of(name);
        let to = self.register_for(symbol, name.span);
        // That register is free again, so the value is moved out of it.
        let from = self.with_temporaries(make).into();
        let is_steady = !self.names.symbols[symbol].is_unsteady;
        self.out.emit(Instruction::Declare { to, from, is_steady }, name.span);
    }

    fn declare_maze(&mut self, name: &Name, make: impl FnOnce(&mut Self) -> Register) {
        self.declare(name, make);
        let to = self.register_in(Slot::Rank(self.symbol_of(name))).expect("a declared maze has a rank");
        self.out.emit(Instruction::Rank { to }, name.span);
    }

    pub(super) fn function(&mut self, Definition { name, parameters, body }: &Definition) {
        self.declare(name, |this| this.close(Purpose::Function, name, parameters.iter(), |this| this.block(body)));
    }

    pub(super) fn declaration(&mut self, declaration: &Arc<Declaration>, is_outermost: bool) {
        let name = &declaration.name;
        let give_it = |this: &mut Self| {
            let value = this.contents(declaration, false).into();
            this.out.emit(Instruction::Return { value }, name.span);
        };
        if let Some(parameters) = &declaration.parameters {
            return self.declare(name, |this| this.close(Purpose::Family, name, parameters.iter(), give_it));
        }
        self.declare_maze(name, |this| {
            if !declaration.is_puzzle {
                return this.contents(declaration, is_outermost);
            }
            // What a puzzle's lines change is its own, as in a family.
            let to = this.close(Purpose::Puzzle, name, [].into_iter(), give_it);
            let call = Call { callee: Source::Operand(to.into()), inputs: Box::default() };
            this.out.emit(Instruction::Call { to, call: call.into() }, name.span);
            to
        });
        self.tell_witness(name, true);
    }

    /// Gives the register in which the maze or puzzle will be.
    fn contents(&mut self, declaration: &Arc<Declaration>, is_outermost: bool) -> Register {
        let span = declaration.name.span;
        let to = self.out.register();
        let own = declaration.clone();
        if let Some(parts) = declaration.parts() {
            self.puzzle(to, declaration, &parts);
        } else if declaration.is_puzzle {
            // That it has no `start` has been reported.
            self.unresolved(to, &Meaning::Unknown, span);
        } else {
            self.edit(span, Needs::of(&declaration.base), move |site, maze| declaration::begin(site, &own, maze));
            self.block(&declaration.body);
            let own = declaration.clone();
            self.hand_over(to, span, Needs::default(), move |site, maze| {
                declaration::finish(site, &own, std::mem::take(maze), is_outermost)
            });
        }
        to
    }

    pub(super) fn table(&mut self, Table { name, body }: &Table) {
        let span = name.span;
        self.declare(name, |this| {
            this.edit(span, Needs::default(), move |_, unfinished| {
                *unfinished = Unfinished::Table(Guests::new(span).into());
                Ok(())
            });
            this.block(body);
            let to = this.out.register();
            this.hand_over(to, span, Needs::default(), move |site, guests| table::finish(site, std::mem::take(guests)));
            to
        });
        self.tell_witness(name, false);
    }

    pub(super) fn party(&mut self, declaration: &Arc<Declaration>) {
        let Declaration { name, parameters, base, body, .. } = &**declaration;
        let contents = |this: &mut Self| {
            let own = declaration.clone();
            this.edit(name.span, Needs::of(base), move |site, unfinished| party::begin(site, &own, unfinished));
            this.block(body);
            let to = this.out.register();
            let is_family = parameters.is_some();
            this.hand_over(to, name.span, Needs::default(), move |site, unfinished| {
                party::finish(site, std::mem::take(unfinished), is_family)
            });
            to
        };
        let Some(parameters) = parameters else {
            self.declare(name, contents);
            return self.tell_witness(name, false);
        };
        self.declare(name, |this| {
            this.close(Purpose::Family, name, parameters.iter(), |this| {
                let value = contents(this).into();
                this.out.emit(Instruction::Return { value }, name.span);
            })
        });
    }

    pub(super) fn broken(&mut self, broken: &Broken, span: Span) {
        if let Some(name) = &broken.declared {
            self.declare_maze(name, |this| {
                let to = this.out.register();
                this.unresolved(to, &Meaning::Unknown, span);
                to
            });
        }
        let declares_places = broken.declares_places;
        self.edit(span, Needs::default(), move |_, unfinished| {
            if declares_places {
                unfinished.give_up()
            } else {
                unfinished.lose_line()
            }
            Err(Stop::Unknown)
        });
    }
}
