//! Functions, loops and the rules of puzzles, compiled so that they run fast, and on any thread.
//!
//! Only what computes with plain values is compiled, and it changes nothing until it is done. So compiled code need not
//! explain a mistake: it only fails, and the plain evaluator then does the same work again, and says what is wrong.

mod compiler;
mod machine;

use std::sync::{Arc, OnceLock};

use compact_str::CompactString;

use super::functions::{Pure, Written};
use super::loops::LongLoops;
use super::puzzle::Target;
use super::value::Value;
use super::{Interpreter, Mode, Outcome};
use crate::syntax::ast::{Comparison, Expr, Operator, Statement, Unary};
pub(super) use machine::{Fault, Machine};

/// Its variables are numbered slots, of which the parameters come first.
pub(super) struct Routine {
    slots: usize,
    /// The outer variables that it changes: the name, the slot, and the value that each run begins with.
    copies: Vec<(CompactString, usize, Value)>,
    steps: Vec<Step>,
}

enum Node {
    Constant(Value),
    Slot(usize),
    /// It depends on no variable, so it is worked out when first needed, and kept.
    Once(Box<(OnceLock<Value>, Node)>),
    Text(Vec<Node>),
    List(Vec<Node>),
    Tuple(Vec<Node>),
    Record(Box<(Vec<CompactString>, Vec<Node>)>),
    /// The list of what these steps collect.
    Collected(Vec<Step>),
    Unary(Unary, Box<Node>),
    Arithmetic(Operator, Box<[Node; 2]>),
    Range(Box<[Node; 2]>),
    Compare(Comparison, Box<[Node; 2]>),
    Among(bool, Box<[Node; 2]>),
    /// The same for a range: the item, and then the ends.
    InRange(bool, Box<[Node; 3]>),
    /// `or` if true is what decides it, and `and` if false is.
    Logic(bool, Vec<Node>),
    Choice(Box<[Node; 3]>),
    Field(Box<(Node, CompactString)>),
    Index(Box<[Node; 2]>),
    BuiltIn(Box<BuiltIn>),
    /// With no routine, it calls the one that is running.
    Call(Box<(Option<Arc<Routine>>, Vec<Node>)>),
    /// What `min`, `max` or `sorted` would choose among, given these arguments.
    Candidates(Vec<Node>),
}

struct BuiltIn {
    apply: Pure,
    written: Vec<Written>,
    arguments: Vec<Node>,
}

enum Slots {
    One(usize),
    Parts(Vec<Slots>),
}

enum Step {
    Let(Slots, Node),
    /// `let xs = xs + more`.
    Add(usize, Node),
    /// The indexes, and last the new value.
    Change(usize, Vec<Node>),
    For(Slots, Node, Vec<Step>),
    While(Node, Vec<Step>),
    If(Vec<(Node, Vec<Step>)>),
    Break,
    Continue,
    Return(Node),
    Assert(Node),
    Collect(Node),
    Move(Box<Move>),
    Goal,
}

struct Move {
    name: Option<Node>,
    length: Option<Node>,
    targets: Vec<Target>,
    /// For each target, its indexes and then its value.
    operands: Vec<Node>,
}

impl<'a> Interpreter<'a> {
    pub(super) fn compiles(&self) -> bool {
        self.mode != Mode::Preview && !self.is_plain
    }

    /// A check leaves long work to the plain evaluator, which knows when to give up.
    pub(super) fn machine<'r>(&self, routine: &'r Routine) -> Machine<'r>
    where
        'a: 'r,
    {
        const STEPS_IN_A_CHECK: u64 = 10_000_000;
        let ration = if self.long_loops == LongLoops::Skip { STEPS_IN_A_CHECK } else { u64::MAX };
        Machine::new(routine, self.budget.rationed(ration), self.calls)
    }

    pub(super) fn fast_or_plain<T>(
        &mut self,
        routine: Option<&Routine>,
        fast: impl FnOnce(&mut Machine) -> Result<T, Fault>,
        plain: impl FnOnce(&mut Self) -> Outcome<T>,
    ) -> Outcome<T> {
        let Some(routine) = routine.filter(|_| self.compiles()) else { return plain(self) };
        let mut machine = self.machine(routine);
        let outcome = fast(&mut machine);
        self.meter.tick(machine.spent() as usize)?;
        outcome.or_else(|fault| {
            fault.unless_fatal()?;
            self.plainly(plain)
        })
    }

    pub(super) fn plainly<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let was_plain = std::mem::replace(&mut self.is_plain, true);
        let result = work(self);
        self.is_plain = was_plain;
        result
    }

    pub(super) fn compiled_value(
        &mut self,
        expr: &Expr,
        plain: impl FnOnce(&mut Self) -> Outcome<Value>,
    ) -> Outcome<Value> {
        let routine = self.compiles().then(|| Routine::of_value(expr, &self.scope)).flatten();
        self.fast_or_plain(routine.as_ref(), |machine| machine.call(std::iter::empty()), plain)
    }

    pub(super) fn compiled_loop(
        &mut self,
        statement: &Statement,
        plain: impl FnOnce(&mut Self) -> Outcome<()>,
    ) -> Outcome<()> {
        let is_wanted = self.compiles() && self.surroundings.is_heard();
        let routine = is_wanted.then(|| Routine::of_rules(&[], std::slice::from_ref(statement), &self.scope)).flatten();
        let changed = self.fast_or_plain(
            routine.as_ref(),
            |machine| machine.run_loop(),
            |this| plain(this).map(|()| Vec::new()),
        )?;
        changed.into_iter().for_each(|(name, value)| self.scope.assign(&name, Some(value)));
        Ok(())
    }
}
