//! Declarations of functions, mazes, families, tables and puzzles.

use std::sync::Arc;

use super::Compiler;
use super::builder::Slot;
use super::callbacks::Needs;
use crate::base::source::Span;
use crate::runtime::code::{Call, Input, Instruction, Move, Purpose, Register, Source, Target};
use crate::runtime::party;
use crate::runtime::resolve::Meaning;
use crate::runtime::site::Unfinished;
use crate::runtime::table::Guests;
use crate::runtime::{Stop, declaration, puzzle, table};
use crate::syntax::ast::{self, Broken, Change, Declaration, Definition, Expr, Name, Statement, StatementKind, Table};
use crate::syntax::puzzle::PuzzleParts;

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

    fn puzzle(&mut self, to: Register, declaration: &Declaration, parts: &PuzzleParts) {
        let name = &declaration.name;
        let on = declaration.base.as_ref().map(|on| on.span);
        self.edit(name.span, Needs::of(&declaration.base), move |site, starts| puzzle::begin(site, on, starts));
        self.statements(&declaration.body, 0..parts.before.len());
        self.with_temporaries(|this| this.starts(parts));
        let variables = parts.variables.iter().map(|variable| &variable.name);
        let heading = Name { text: name.text.clone(), span: parts.start };
        let rules = self.close(Purpose::Rules, &heading, variables, |this| {
            this.statements(&declaration.body, parts.before.len() + 1..declaration.body.len());
        });
        let has_lengths = has_lengths(parts.rules);
        let span = name.span;
        let rules = Input::computed(rules.into(), span);
        self.hand_over_inputs(to, span, vec![rules], move |site, starts| {
            puzzle::finish(site, std::mem::take(starts), span, has_lengths)
        });
    }

    /// Goes through each combination of values of a puzzle's variables.
    fn starts(&mut self, parts: &PuzzleParts) {
        let mut loops = Vec::new();
        let mut inputs = Vec::new();
        for variable in parts.variables {
            let register = self.register_named(&variable.name);
            if variable.takes_each {
                loops.push(self.open_over(register, &variable.value, false, parts.start));
            } else {
                self.expression_into(register, &variable.value);
            }
            inputs.push(Input::computed(register.into(), variable.value.span));
        }
        let spans = Vec::from_iter(inputs.iter().map(|input| input.span));
        let to = self.out.register();
        self.hand_over_inputs(to, parts.start, inputs, move |site, starts| puzzle::add_start(site, &spans, starts));
        self.close_loops(loops);
    }

    pub(super) fn move_line(&mut self, line: &ast::Move, span: Span) {
        self.provided(line.condition.as_ref(), |this| {
            let compiled = this.with_temporaries(|this| {
                let mut inputs = Vec::new();
                let name = line.name.as_ref().map(|name| this.add_input(name, &mut inputs));
                let length = line.length.as_ref().map(|length| this.add_input(length, &mut inputs));
                let mut targets: Box<[Target]> =
                    line.changes.iter().filter_map(|change| this.target(change, &mut inputs)).collect();
                targets.sort_by_key(|target| target.variable);
                Move { inputs: inputs.into(), name, length, targets }
            });
            this.out.emit(Instruction::Move(compiled.into()), span);
        });
    }

    /// Gives its number.
    fn add_input(&mut self, expr: &Expr, inputs: &mut Vec<Input>) -> usize {
        inputs.push(self.input(expr));
        inputs.len() - 1
    }

    /// A change of anything but a variable of the puzzle has been reported, and is never made.
    fn target(&mut self, change: &Change, inputs: &mut Vec<Input>) -> Option<Target> {
        let first = inputs.len();
        inputs.extend(change.indexes.iter().map(|index| self.input(index)));
        let value = self.add_input(&change.value, inputs);
        let heading = &self.out.routine.heading;
        let variable = heading.parameters.iter().position(|variable| *variable == change.variable.text);
        let variable = variable.filter(|_| heading.purpose == Purpose::Rules)?;
        Some(Target { variable, indexes: first..value, value, span: change.span })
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

fn has_lengths(rules: &[Statement]) -> bool {
    rules.iter().any(|line| match &line.kind {
        StatementKind::Move(line) => line.length.is_some(),
        kind => kind.blocks().any(|block| has_lengths(block)),
    })
}
