//! A puzzle. Its rules become several routines, each with only the lines that it needs, so that a search can ask for an
//! estimate without making the moves.

use super::Compiler;
use super::callbacks::Needs;
use crate::base::source::Span;
use crate::runtime::code::{Input, Instruction, Move, Purpose, Register, Target};
use crate::runtime::puzzle::{self, Outline};
use crate::runtime::value::Value;
use crate::syntax::ast::{self, Change, Declaration, Expr, Name, Promise, StatementKind};
use crate::syntax::puzzle::PuzzleParts;
use crate::syntax::slicing::Names;

/// What a routine makes of a `move`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum MoveLines {
    Named,
    /// A search has no use for the names, which may take long to work out.
    Unnamed,
    Skipped,
}

impl Compiler<'_> {
    pub(super) fn puzzle(&mut self, to: Register, declaration: &Declaration, parts: &PuzzleParts) {
        let Name { text: name, span } = &declaration.name;
        let on = declaration.base.as_ref().map(|on| on.span);
        self.edit(*span, Needs::of(&declaration.base), move |site, starts| puzzle::begin(site, on, starts));
        self.statements(&declaration.body, 0..parts.before.len());
        self.with_temporaries(|this| this.starts(parts));

        let rules = parts.rules;
        let heading = Name { text: name.clone(), span: parts.start };
        let has_length = |kind: &StatementKind| matches!(kind, StatementKind::Move(line) if line.length.is_some());
        let has_lengths = rules.iter().any(|line| line.holds(&has_length));
        let mut outline = Outline::new([*span, parts.start], has_lengths);
        let mut inputs = Vec::new();
        let lines = lines_of_moves(parts);
        for (move_lines, span) in [(MoveLines::Named, outline.named_moves), (MoveLines::Unnamed, outline.moves)] {
            inputs.push(Input::computed(self.rules(&heading, parts, move_lines, &lines).into(), span));
        }
        for (index, promise) in parts.promises() {
            let span = rules[index].span;
            *match promise {
                Promise::Estimate(_) => &mut outline.estimate,
                Promise::Alike(_) => &mut outline.alike,
                Promise::Reversible => &mut outline.reversible,
                Promise::Goal(_) => &mut outline.goal,
            } = Some(span);
            // An estimate is checked against the goals.
            let is_goal =
                |kind: &StatementKind| matches!((kind, promise), (StatementKind::Goal(_), Promise::Estimate(_)));
            let lines = Names::needed_for(rules, |line| line == index || rules[line].holds(&is_goal)).lines;
            inputs.push(Input::computed(self.rules(&heading, parts, MoveLines::Skipped, &lines).into(), span));
        }
        self.hand_over_inputs(to, *span, inputs, move |site, starts| {
            puzzle::finish(site, std::mem::take(starts), outline)
        });
    }

    /// A routine of some lines of the rules. If one of them is a promise, it gives that one's value.
    fn rules(&mut self, heading: &Name, parts: &PuzzleParts, move_lines: MoveLines, lines: &[usize]) -> Register {
        let outer = std::mem::replace(&mut self.move_lines, move_lines);
        let variables = parts.variables.iter().map(|variable| &variable.name);
        let closure = self.close(Purpose::Rules, heading, variables, |this| {
            let value = this.out.register();
            for line in lines.iter().map(|&line| &parts.rules[line]) {
                match &line.kind {
                    StatementKind::Promise(promise) => this.promise(value, promise, parts, line.span),
                    _ => this.statement(line),
                }
            }
            if move_lines == MoveLines::Skipped {
                this.out.emit(Instruction::Return { value: value.into() }, heading.span);
            }
        });
        self.move_lines = outer;
        closure
    }

    /// The value of a goal is a list, in the order of the variables.
    fn promise(&mut self, to: Register, promise: &Promise, parts: &PuzzleParts, span: Span) {
        match promise {
            Promise::Estimate(value) | Promise::Alike(value) => self.expression_into(to, value),
            Promise::Goal(endings) => {
                let of = |name: &Name| endings.iter().find(|ending| ending.variable.text == name.text);
                let values = parts.variables.iter().filter_map(|variable| Some(&of(&variable.name)?.value));
                self.gather(to, values, span, Value::list);
            }
            Promise::Reversible => {}
        }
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
        if self.move_lines == MoveLines::Skipped {
            return;
        }
        self.provided(line.condition.as_ref(), |this| {
            let compiled = this.with_temporaries(|this| {
                let mut inputs = Vec::new();
                let name = line.name.as_ref().filter(|_| this.move_lines == MoveLines::Named);
                let name = name.map(|name| this.add_input(name, &mut inputs));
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
}

/// All but the promises, and what only they need.
fn lines_of_moves(parts: &PuzzleParts) -> Vec<usize> {
    let rules = parts.rules;
    let is_promise = |line: usize| matches!(rules[line].kind, StatementKind::Promise(_));
    let of_promises = Names::needed_for(rules, is_promise).lines;
    let has_effect = |kind: &StatementKind| {
        matches!(kind, StatementKind::Move(_) | StatementKind::Goal(_) | StatementKind::Assert(_))
    };
    Names::needed_for(rules, |line| of_promises.binary_search(&line).is_err() || rules[line].holds(&has_effect)).lines
}
