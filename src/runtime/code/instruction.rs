//! The instructions. What each does is in `machine/steps.rs`.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use smallvec::{SmallVec, smallvec};

use super::{Link, Routine};
use crate::base::budget::Meter;
use crate::base::diagnostic::Diagnostic;
use crate::base::source::Span;
use crate::runtime::Outcome;
use crate::runtime::functions::{Arguments, Function};
use crate::runtime::site::{Site, Unfinished};
use crate::runtime::value::Value;
use crate::syntax::ast::{Block, Comparison, Name, Operator};

/// The number of an instruction in its routine.
pub(in crate::runtime) type Address = u32;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::runtime) struct Register(pub u32);

impl Register {
    #[inline(always)]
    pub fn index(self) -> usize {
        self.0 as usize
    }

    #[inline(always)]
    pub fn next(self) -> Register {
        Register(self.0 + 1)
    }
}

/// A register, or a constant of the closure. Constants are numbered down from the top, so the test that a register is
/// in bounds tells the two apart.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::runtime) struct Operand(u32);

impl From<Register> for Operand {
    #[inline(always)]
    fn from(register: Register) -> Operand {
        Operand(register.0)
    }
}

impl Operand {
    pub fn constant(index: usize) -> Operand {
        Operand(!(index as u32))
    }

    #[inline(always)]
    pub fn constant_index(self) -> usize {
        !self.0 as usize
    }

    #[inline]
    pub fn as_register(self) -> Option<Register> {
        (self.0 < !self.0).then_some(Register(self.0))
    }
}

/// Where a function or a family is found.
#[derive(Clone, Copy)]
pub(in crate::runtime) enum Source {
    Operand(Operand),
    /// It is the one that is running.
    Itself,
}

/// An operand, and how it was written.
pub(crate) struct Input {
    pub(in crate::runtime) operand: Operand,
    pub span: Span,
    /// Of an argument that is given by name.
    pub name: Option<Box<Name>>,
    /// Whether even a preview may know it: it is a literal, a picture, or the name of a maze or table.
    pub is_plain: bool,
}

impl Input {
    pub(in crate::runtime) fn computed(operand: Operand, span: Span) -> Input {
        Input { operand, span, name: None, is_plain: false }
    }
}

/// The values that operands stand for.
#[derive(Clone, Copy)]
pub(in crate::runtime) struct Operands<'a> {
    pub registers: &'a [Value],
    pub constants: &'a [OnceLock<Value>],
}

impl<'a> Operands<'a> {
    #[inline(always)]
    pub fn get(self, operand: Operand) -> &'a Value {
        static UNKNOWN: Value = Value::Unknown;
        match self.registers.get(operand.0 as usize) {
            Some(value) => value,
            None => self.constants[operand.constant_index()].get().unwrap_or(&UNKNOWN),
        }
    }
}

#[repr(u8)]
pub(in crate::runtime) enum Instruction {
    Copy {
        to: Register,
        from: Operand,
    },
    /// Leaves the old value in `from`, where its memory can be used again.
    Swap {
        to: Register,
        from: Register,
    },
    /// As `Copy`, for a maze, table or function. A preview does it too, if it `is_steady`.
    Declare {
        to: Register,
        from: Operand,
        is_steady: bool,
    },
    /// Gives the rank of a maze that has just been declared.
    Rank {
        to: Register,
    },
    /// Takes the rank from a name that has been given something other than a maze.
    Demote {
        rank: Register,
        value: Register,
    },

    Arithmetic {
        operator: Operator,
        to: Register,
        left: Operand,
        right: Operand,
        /// The value of `right`, if it is a small number that is known by now. This saves looking it up.
        known: Option<i16>,
    },
    Index {
        to: Register,
        whole: Operand,
        index: Operand,
    },
    Pair {
        to: Register,
        first: Operand,
        second: Operand,
    },
    Negate {
        to: Register,
        value: Operand,
    },
    /// These give `true`, `false` or an unknown.
    Compare {
        comparison: Comparison,
        to: Register,
        left: Operand,
        right: Operand,
    },
    Among {
        to: Register,
        item: Operand,
        whole: Operand,
    },
    Not {
        to: Register,
        value: Operand,
    },
    /// Takes one more part into an `or` that `is_any`, or an `and`, which those before it have not decided.
    Join {
        so_far: Register,
        next: Register,
        is_any: bool,
    },
    /// If the condition is an unknown, `to` becomes the choice between `then` and itself.
    Choose {
        to: Register,
        condition: Register,
        then: Register,
    },
    /// Any other operator, or a built-in function.
    Compute {
        to: Register,
        computation: Box<Computation>,
    },
    TakeApart {
        from: Operand,
        parts: Box<[Register]>,
    },
    Change {
        part: Box<Part>,
        value: Operand,
    },
    /// Empties a part that is about to be changed, so that `copy` of it can grow where it is.
    LetGo {
        part: Box<Part>,
        copy: Register,
    },
    NewList {
        to: Register,
    },
    Append {
        list: Register,
        item: Operand,
    },

    Jump {
        target: Address,
    },
    JumpIf {
        condition: Operand,
        is: bool,
        target: Address,
    },
    /// As `JumpIf`, but it goes on for an unknown.
    JumpIfIs {
        condition: Register,
        is: bool,
        target: Address,
    },
    /// Jumps if the condition is false. If it is an unknown, a copy of `kept` is put aside.
    Branch {
        condition: Register,
        kept: Register,
        aside: Register,
        target: Address,
    },
    JumpIfCompared {
        comparison: Comparison,
        left: Operand,
        right: Operand,
        known: Option<i16>,
        is: bool,
        target: Address,
    },
    JumpIfAmong {
        item: Operand,
        whole: Operand,
        is: bool,
        target: Address,
    },
    /// Passes over the code that works out a constant, if that has been done.
    JumpIfKnown {
        constant: Operand,
        target: Address,
    },
    Remember {
        constant: Operand,
        from: Register,
    },

    /// A loop begins with a jump to its last instruction, which alone jumps back. `cursor` and the register after it
    /// say how far the loop has come. If it `is_listed`, a range that no list could hold is refused at once.
    BeginRange {
        cursor: Register,
        first: Operand,
        last: Operand,
        is_listed: bool,
        target: Address,
    },
    NextNumber {
        item: Register,
        cursor: Register,
        target: Address,
    },
    BeginItems {
        cursor: Register,
        items: Operand,
        target: Address,
    },
    NextItem {
        item: Register,
        items: Operand,
        cursor: Register,
        target: Address,
    },
    BeginRepeat {
        target: Address,
    },
    Repeat {
        target: Address,
    },

    Close {
        to: Register,
        routine: Arc<Routine>,
    },
    Call {
        to: Register,
        call: Box<Call>,
    },
    Return {
        value: Operand,
    },

    Move(Box<Move>),
    Goal,

    Callback {
        to: Register,
        callback: Box<Callback>,
    },
    /// Gives the jump, if any, by which the rest of the block was left.
    Import {
        to: Register,
        import: Box<Import>,
    },
    /// A mistake that shows in the text alone.
    Fail {
        to: Register,
        error: Diagnostic,
    },
}

pub(in crate::runtime) struct Computation {
    pub inputs: Box<[Input]>,
    pub work: Work,
}

type OperatorWork = dyn Fn(&Arguments, &mut Meter) -> Outcome<Value> + Send + Sync;

pub(in crate::runtime) enum Work {
    Operator(Box<OperatorWork>),
    /// It only puts its inputs in a list, a tuple or a record.
    Gathering(Box<OperatorWork>),
    BuiltIn(&'static Function),
}

/// The part of a variable that some indexes lead to.
pub(in crate::runtime) struct Part {
    pub variable: Register,
    pub indexes: Box<[Operand]>,
}

pub(in crate::runtime) struct Call {
    pub callee: Source,
    pub inputs: Box<[Input]>,
}

/// Its other fields are numbers of its inputs.
pub(in crate::runtime) struct Move {
    pub inputs: Box<[Input]>,
    pub name: Option<usize>,
    pub length: Option<usize>,
    /// In the order of their variables.
    pub targets: Box<[Target]>,
}

/// One of the changes that a move makes.
pub(in crate::runtime) struct Target {
    /// The puzzle's variables are the first registers, in order.
    pub variable: usize,
    pub indexes: Range<usize>,
    pub value: usize,
    pub span: Span,
}

type CallbackWork = dyn Fn(&mut Site, &mut Unfinished) -> Outcome<Value> + Send + Sync;

/// Work that needs the world: a question, the lines of a maze, printing, a file.
pub(in crate::runtime) struct Callback {
    /// In the order of their spans, by which the work asks for them.
    pub inputs: Box<[Input]>,
    /// The places in it that are written as the bare names of variables.
    pub variables_as_places: Box<[Span]>,
    /// For a question about the default maze, those that it may be.
    pub mazes: Box<[Candidate]>,
    pub work: Box<CallbackWork>,
}

pub(in crate::runtime) struct Candidate {
    pub value: Operand,
    pub rank: Operand,
}

/// An `import` in a block, and the rest of that block.
pub(in crate::runtime) struct Import {
    pub block: Block,
    pub first: usize,
    /// Every name that is visible there.
    pub links: Vec<Link>,
    pub lacks_a_name: bool,
}

impl Instruction {
    pub fn target(&self) -> Option<Address> {
        match *self {
            Instruction::Jump { target }
            | Instruction::JumpIf { target, .. }
            | Instruction::JumpIfIs { target, .. }
            | Instruction::Branch { target, .. }
            | Instruction::JumpIfCompared { target, .. }
            | Instruction::JumpIfAmong { target, .. }
            | Instruction::JumpIfKnown { target, .. }
            | Instruction::BeginRange { target, .. }
            | Instruction::NextNumber { target, .. }
            | Instruction::BeginItems { target, .. }
            | Instruction::NextItem { target, .. }
            | Instruction::BeginRepeat { target }
            | Instruction::Repeat { target } => Some(target),
            _ => None,
        }
    }

    pub fn begins_loop(&self) -> bool {
        matches!(
            self,
            Instruction::BeginRange { .. } | Instruction::BeginItems { .. } | Instruction::BeginRepeat { .. }
        )
    }

    pub fn target_mut(&mut self) -> Option<&mut Address> {
        match self {
            Instruction::Jump { target }
            | Instruction::JumpIf { target, .. }
            | Instruction::JumpIfIs { target, .. }
            | Instruction::Branch { target, .. }
            | Instruction::JumpIfCompared { target, .. }
            | Instruction::JumpIfAmong { target, .. }
            | Instruction::JumpIfKnown { target, .. }
            | Instruction::BeginRange { target, .. }
            | Instruction::NextNumber { target, .. }
            | Instruction::BeginItems { target, .. }
            | Instruction::NextItem { target, .. }
            | Instruction::BeginRepeat { target }
            | Instruction::Repeat { target } => Some(target),
            _ => None,
        }
    }

    /// The registers that it may change, which are unknown if a rehearsal cannot do it.
    pub fn written(&self) -> SmallVec<[Register; 2]> {
        match self {
            Instruction::Copy { to, .. }
            | Instruction::Swap { to, .. }
            | Instruction::Declare { to, .. }
            | Instruction::Rank { to }
            | Instruction::Demote { rank: to, .. }
            | Instruction::Arithmetic { to, .. }
            | Instruction::Index { to, .. }
            | Instruction::Pair { to, .. }
            | Instruction::Negate { to, .. }
            | Instruction::Compare { to, .. }
            | Instruction::Among { to, .. }
            | Instruction::Not { to, .. }
            | Instruction::Join { so_far: to, .. }
            | Instruction::Choose { to, .. }
            | Instruction::Branch { aside: to, .. }
            | Instruction::Compute { to, .. }
            | Instruction::NewList { to }
            | Instruction::Append { list: to, .. }
            | Instruction::BeginRange { cursor: to, .. }
            | Instruction::BeginItems { cursor: to, .. }
            | Instruction::Close { to, .. }
            | Instruction::Call { to, .. }
            | Instruction::Callback { to, .. }
            | Instruction::Fail { to, .. } => smallvec![*to],
            Instruction::TakeApart { parts, .. } => parts.iter().copied().collect(),
            Instruction::Change { part, .. } | Instruction::LetGo { part, .. } => smallvec![part.variable],
            Instruction::NextNumber { item, cursor, .. } | Instruction::NextItem { item, cursor, .. } => {
                smallvec![*item, *cursor]
            }
            Instruction::Import { to, import } => {
                let linked = import.links.iter().flat_map(|link| link.rank.into_iter().chain([link.value]));
                linked.chain([*to]).collect()
            }
            Instruction::Jump { .. }
            | Instruction::JumpIf { .. }
            | Instruction::JumpIfIs { .. }
            | Instruction::JumpIfCompared { .. }
            | Instruction::JumpIfAmong { .. }
            | Instruction::JumpIfKnown { .. }
            | Instruction::Remember { .. }
            | Instruction::BeginRepeat { .. }
            | Instruction::Repeat { .. }
            | Instruction::Return { .. }
            | Instruction::Move(_)
            | Instruction::Goal => SmallVec::new(),
        }
    }
}
