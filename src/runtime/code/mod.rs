//! The compiled form: routines of instructions over numbered registers.

mod instruction;

use std::sync::{Arc, OnceLock};

use compact_str::CompactString;

use super::resolve::Kind;
use super::scope::{Binding, next_rank};
use super::value::Value;
use crate::base::diagnostic::Diagnostic;
use crate::base::limits;
use crate::base::source::Span;
pub(super) use instruction::{
    Address, Call, Callback, Candidate, Computation, Import, Input, Instruction, Move, Operand, Operands, Part,
    Register, Source, Target, Work,
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    Statement,
    Function,
    Family,
    /// The lines of a puzzle up to its `start`, which give the puzzle.
    Puzzle,
    /// The lines after that. Its parameters are the puzzle's variables.
    Rules,
}

pub(super) struct Heading {
    pub purpose: Purpose,
    pub name: CompactString,
    pub span: Span,
    /// They are its first registers.
    pub parameters: Vec<CompactString>,
}

impl Heading {
    pub fn usage(&self) -> String {
        format!("{}({})", self.name, self.parameters.join(", "))
    }
}

/// Where the constant of a closure comes from.
pub(super) enum Constant {
    Known(Value),
    /// From the routine that declares this one, when it does so.
    Captured(Source),
    /// It is worked out when it is first needed.
    Later,
}

/// What is kept of an instruction for the rare occasions.
#[derive(Clone, Copy)]
pub(super) struct Origin {
    pub span: Span,
    /// Of its first two operands.
    pub sides: [Span; 2],
    /// The registers from this one on hold nothing that is needed after it.
    pub first_dead: Register,
}

pub(super) struct Routine {
    pub heading: Heading,
    pub code: Vec<Instruction>,
    /// One for each instruction.
    pub origins: Vec<Origin>,
    pub registers: usize,
    pub constants: Vec<Constant>,
    /// Whether its own instructions do without the world.
    pub is_pure: bool,
}

/// A routine with the values that outer names had when it was declared.
pub(crate) struct Closure {
    pub(super) routine: Arc<Routine>,
    pub(super) constants: Box<[OnceLock<Value>]>,
    /// Whether it does without the world, as all that it can call do, and so can run on any thread.
    pub(super) is_pure: bool,
    /// How long a chain of closures it begins, each of which holds the one before; and the same for families alone.
    depth: usize,
    family_depth: usize,
}

impl std::fmt::Debug for Closure {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(&self.routine.heading.usage())
    }
}

impl Closure {
    pub(super) fn new(routine: Arc<Routine>, capture: impl Fn(Source) -> Value) -> Result<Closure, Diagnostic> {
        let constant = |constant: &Constant| match constant {
            Constant::Known(value) => OnceLock::from(value.clone()),
            Constant::Captured(source) => OnceLock::from(capture(*source)),
            Constant::Later => OnceLock::new(),
        };
        let constants: Box<[OnceLock<Value>]> = routine.constants.iter().map(constant).collect();
        let mut is_pure = routine.is_pure;
        let mut depth = 1;
        let mut family_depth = 0;
        for value in constants.iter().filter_map(OnceLock::get) {
            match value {
                Value::Function(closure) => {
                    is_pure &= closure.is_pure;
                    depth = depth.max(closure.depth + 1);
                    family_depth = family_depth.max(closure.family_depth);
                }
                Value::Puzzle(puzzle) => {
                    is_pure = false;
                    depth = puzzle.rules.routines().map(|routine| routine.depth + 1).fold(depth, usize::max);
                }
                Value::Unknown => is_pure = false,
                _ => {}
            }
        }
        let family_depth = if routine.heading.purpose == Purpose::Family { family_depth + 1 } else { 0 };
        let closure = Closure { routine, constants, is_pure, depth, family_depth };
        closure.admit_depth()?;
        Ok(closure)
    }

    /// Dropping a chain recurses, so its length is limited.
    fn admit_depth(&self) -> Result<(), Diagnostic> {
        let heading = &self.routine.heading;
        if self.depth <= limits::FUNCTION_CHAIN && self.family_depth <= limits::CALL_DEPTH {
            return Ok(());
        }
        let error = match heading.purpose {
            Purpose::Statement => return Ok(()),
            Purpose::Function => {
                Diagnostic::limit("too many functions are built on one another", limits::FUNCTION_CHAIN, "")
                    .with_help("let one function call itself, or use a loop")
            }
            Purpose::Family => Diagnostic::limit("too many families are built on one another", limits::CALL_DEPTH, "")
                .with_help("give one family a parameter, and use `for` in its body"),
            Purpose::Puzzle | Purpose::Rules => {
                Diagnostic::limit("too many puzzles and functions are built on one another", limits::FUNCTION_CHAIN, "")
            }
        };
        Err(error.at(heading.span))
    }
}

/// The registers that hold a name of a scope.
pub(super) struct Link {
    pub name: CompactString,
    pub kind: Kind,
    pub value: Register,
    pub rank: Option<Register>,
}

impl Link {
    pub fn read(&self, registers: &[Value]) -> Binding {
        let value = registers[self.value.index()].clone();
        let (value, rank) = match self.rank.map(|rank| &registers[rank.index()]) {
            Some(Value::Unknown) => (Value::Unknown, Some(next_rank())),
            Some(rank) if value.may_be_maze() => (value, rank.as_small()),
            _ => (value, None),
        };
        let kind = match self.kind {
            Kind::Unknown => Kind::Unknown,
            _ if rank.is_some() => Kind::Maze,
            Kind::Maze => Kind::Variable,
            kind => kind,
        };
        Binding { value, kind, rank }
    }

    pub fn write(&self, binding: &Binding, registers: &mut [Value]) {
        registers[self.value.index()] = binding.value.clone();
        if let Some(rank) = self.rank {
            registers[rank.index()] = binding.rank.map_or(Value::NOTHING, Value::small);
        }
    }
}
