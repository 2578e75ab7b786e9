//! Runs scripts. It knows nothing of terminals.
//!
//! Each statement of a script is resolved (`resolve`), compiled (`compile`) to instructions (`code`), and run
//! (`machine`). Questions, the lines of a maze, printing and files are callbacks, which reach the [`World`].

mod artwork;
mod body;
pub(crate) mod clue_text;
mod code;
mod commands;
mod compile;
mod declaration;
pub(crate) mod doubts;
mod first_spans;
pub mod functions;
mod import;
pub(crate) mod library;
pub mod lint;
pub(crate) mod load;
mod machine;
mod marks;
mod operators;
mod party;
mod places;
pub(crate) mod puzzle;
pub mod question;
pub(crate) mod resolve;
mod rules;
mod scope;
pub(crate) mod script;
mod site;
mod surroundings;
mod table;
mod unknowns;
pub(crate) mod value;
pub(crate) mod verdict;
pub(crate) mod warnings;
mod world;

use crate::base::budget::Halt;
use crate::base::diagnostic::Diagnostic;
use crate::base::source::Span;
pub(crate) use commands::ANALYSIS_FIELDS;
pub(crate) use places::name_in;
pub(crate) use scope::{LAST_VALUE, Scope};
pub(crate) use surroundings::{Encoded, Shown, ShownBy, Surroundings};
pub(crate) use warnings::Lints;
pub(crate) use world::{Audience, Witness, Witnessed, World};

/// How much of a script is worked out. What is not is unknown, and causes no further error.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mode {
    /// Visits every instruction once and computes nothing. Only literals and plainly written mazes have values.
    Preview,
    /// Computes everything but the answers to questions. It goes on after an error, and gives up a very long loop.
    Check,
    /// For a script that is loaded for its maze: as a run, but with no question answered and nothing given out.
    Load,
    Run,
}

impl Mode {
    /// Whether it goes on after an error.
    fn is_rehearsal(self) -> bool {
        matches!(self, Mode::Preview | Mode::Check)
    }
}

/// Why there is no value.
pub enum Stop {
    Error(Diagnostic),
    /// It depends on something that has not been computed, or that has been reported as wrong.
    Unknown,
}

pub(crate) type Outcome<T> = Result<T, Stop>;

impl From<Diagnostic> for Stop {
    fn from(error: Diagnostic) -> Stop {
        Stop::Error(error)
    }
}

impl From<Halt> for Stop {
    #[cold]
    fn from(halt: Halt) -> Stop {
        Stop::Error(halt.into_diagnostic())
    }
}

impl Stop {
    #[cold]
    fn at(self, span: Span) -> Stop {
        match self {
            Stop::Error(error) => Stop::Error(error.at(span)),
            Stop::Unknown => Stop::Unknown,
        }
    }
}

trait Placed<T> {
    /// Gives an error this place, unless it has one.
    fn at(self, span: Span) -> Outcome<T>;
}

impl<T, E: Into<Stop>> Placed<T> for Result<T, E> {
    #[inline]
    fn at(self, span: Span) -> Outcome<T> {
        self.map_err(|stop| stop.into().at(span))
    }
}

/// The parser limits nesting within a statement, but calls and files nest beyond that. This keeps the stack from
/// running out.
#[inline]
fn with_stack<T>(work: impl FnOnce() -> T) -> T {
    /// Enough for the algorithms, which never recurse deeply.
    const KEPT_FREE: usize = 512 << 10;
    stacker::maybe_grow(KEPT_FREE, 4 * KEPT_FREE, work)
}
