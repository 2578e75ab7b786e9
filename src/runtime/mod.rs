//! Runs the AST: names, values and statements; bodies to mazes, and questions to queries. It knows nothing of
//! terminals.
//!
//! The same code also rehearses a script without answering its questions; see [`Mode`].

mod assignment;
mod body;
mod calls;
mod commands;
mod compiled;
mod declaration;
mod doubts;
mod expression;
mod first_spans;
mod functions;
pub mod lint;
mod load;
mod loops;
mod mentions;
mod operators;
mod places;
pub(crate) mod puzzle;
pub mod question;
mod scope;
mod seating;
mod statement;
mod surroundings;
mod table;
pub(crate) mod value;
mod warnings;
mod witness;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::base::budget::{Budget, Halt, Meter};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::source::{Sources, Span};
use crate::model::maze::{Maze, PlaceId};
use crate::syntax::ast::{Statement, StatementKind};
pub(crate) use commands::ANALYSIS_FIELDS;
pub use functions::names as function_names;
pub(crate) use functions::{choices, maze_names as maze_function_names, signature};
pub(crate) use places::name_in;
pub(crate) use scope::{LAST_VALUE, Scope};
pub(crate) use surroundings::{Shown, ShownBy, Surroundings};
pub(crate) use warnings::Lints;
pub(crate) use witness::Witness;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mode {
    /// Visits every statement once and computes nothing. Only literals and plainly written mazes have values.
    Preview,
    /// Computes everything but the answers to questions, and previews whatever depends on one.
    Check,
    Run,
}

/// Why an expression has no value.
pub enum Stop {
    Error(Diagnostic),
    /// In a rehearsal: it depends on something not computed, or on something that has been reported as wrong.
    Unknown,
    /// No mistake: the statements are being left early.
    Leave(Leaving),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Leaving {
    Break,
    Continue,
    Return,
    /// In a rehearsal: it is not known whether they are left.
    Perhaps,
}

type Outcome<T> = Result<T, Stop>;

impl From<Diagnostic> for Stop {
    fn from(error: Diagnostic) -> Stop {
        Stop::Error(error)
    }
}

impl From<Halt> for Stop {
    fn from(halt: Halt) -> Stop {
        Stop::Error(halt.into_diagnostic())
    }
}

trait Placed<T> {
    /// Gives an error this place, unless it has one.
    fn at(self, span: Span) -> Outcome<T>;
}

impl<T, E: Into<Stop>> Placed<T> for Result<T, E> {
    fn at(self, span: Span) -> Outcome<T> {
        self.map_err(|stop| match stop.into() {
            Stop::Error(error) => Stop::Error(error.at(span)),
            other => other,
        })
    }
}

pub struct Interpreter<'a> {
    sources: &'a mut Sources,
    scope: Scope,
    mode: Mode,
    budget: &'a Budget,
    meter: Meter<'a>,
    surroundings: &'a mut dyn Surroundings,
    /// The errors that rehearsals have gone on after, one for each place.
    errors: Vec<Diagnostic>,
    reported: FxHashSet<u32>,
    /// Counts errors whether or not their place has been reported.
    failures: usize,
    /// The mazes that a preview built from literals alone, by where they are declared, so as not to build them again.
    plain_mazes: FxHashMap<Span, Maze>,
    /// How many blocks, expressions and calls are under way, one inside another.
    depth: usize,
    /// How many calls of functions are under way, and what the innermost has returned.
    calls: usize,
    returned: Option<value::Value>,
    /// Set while work that compiled code could not finish is done again.
    pub is_plain: bool,
    /// Takes the moves and goals of the position whose rules are being run.
    turn: Option<puzzle::Turn>,
    /// Whether the script is being imported, so that it gives nothing out.
    is_quiet: bool,
    /// What to do with a loop that would go on for far longer than any real script's.
    long_loops: loops::LongLoops,
    /// The loops under way, outermost first.
    laps: Vec<loops::Lap>,
    pub lints: Lints,
    /// The names of the declarations that have been searched for slips, where each is searched only once.
    examined: FxHashSet<Span>,
    doubts: Vec<doubts::Doubt>,
    /// Each warning that it has given, by its file, its bytes there, and its message.
    warned: FxHashSet<(Option<warnings::FilePart>, String)>,
    /// What it has warned of: where, the code, and what tells two at one place apart.
    linted: FxHashSet<(Span, Code, Option<PlaceId>)>,
    /// What the comments of each source allow, by the source's first span.
    allowed: FxHashMap<Span, lint::allow::Allowed>,
    /// The name of the maze or table being declared.
    declaring: Option<Span>,
    /// Whether declarations are answered, and `it` is the last value.
    pub is_prompt: bool,

    /// The scripts being loaded, outermost first.
    loading: Vec<std::path::PathBuf>,
    /// For an editor.
    pub witness: Option<Witness>,
}

impl<'a> Interpreter<'a> {
    pub fn new(
        sources: &'a mut Sources,
        scope: Scope,
        budget: &'a Budget,
        surroundings: &'a mut dyn Surroundings,
    ) -> Self {
        Interpreter {
            sources,
            scope,
            mode: Mode::Run,
            budget,
            meter: budget.meter(),
            surroundings,
            errors: Vec::new(),
            reported: FxHashSet::default(),
            failures: 0,
            plain_mazes: FxHashMap::default(),
            depth: 0,
            calls: 0,
            returned: None,
            is_plain: false,
            turn: None,
            is_quiet: false,
            long_loops: loops::LongLoops::Run,
            laps: Vec::new(),
            lints: Lints::OfAnswers,
            examined: FxHashSet::default(),
            doubts: Vec::new(),
            warned: FxHashSet::default(),
            linted: FxHashSet::default(),
            allowed: FxHashMap::default(),
            declaring: None,
            is_prompt: false,

            loading: Vec::new(),
            witness: None,
        }
    }

    pub fn into_scope(self) -> Scope {
        self.scope
    }

    /// Goes through a script without changing any variable, and gives the errors that are new.
    pub fn rehearse(&mut self, script: &[Statement], mode: Mode) -> Vec<Diagnostic> {
        let scope = self.scope.clone();
        (self.mode, self.long_loops) = (mode, loops::LongLoops::Skip);
        if let Err(Stop::Error(fatal)) = self.statements(script, &mut None) {
            self.errors.push(fatal);
        }
        let reached = std::mem::replace(&mut self.scope, scope);
        self.witness.iter_mut().for_each(|witness| witness.scope = reached.clone());
        self.mode = Mode::Run;
        std::mem::take(&mut self.errors)
    }

    /// Runs a script up to its first error, and gives that with the number of statements before it. The statement that
    /// fails changes nothing.
    pub fn run(&mut self, script: &[Statement]) -> Result<(), (usize, Diagnostic)> {
        self.long_loops = loops::LongLoops::in_a_run_of(script);
        for (index, statement) in script.iter().enumerate() {
            self.scope.commit();
            if let Err(Stop::Error(error)) = self.statement(statement, &mut None) {
                self.scope.roll_back();
                return if self.long_loops == loops::LongLoops::Ended { Ok(()) } else { Err((index, error)) };
            }
            let declared = match &statement.kind {
                StatementKind::Declare(declaration) => Some(&declaration.name),
                StatementKind::Table(table) => Some(&table.0),
                _ => None,
            };
            if let Some(line) = declared.filter(|_| self.is_prompt).and_then(|name| self.scope.describe(&name.text)) {
                self.surroundings.declared(line);
            }
        }
        Ok(())
    }

    /// In a rehearsal, notes why there is no value and goes on. In a run, and for a fatal error, stops.
    fn attempt<T>(&mut self, outcome: Outcome<T>) -> Outcome<Option<T>> {
        match outcome {
            Ok(value) => Ok(Some(value)),
            Err(Stop::Unknown) => Ok(None),
            Err(leave @ Stop::Leave(_)) => Err(leave),
            Err(Stop::Error(error)) if self.mode == Mode::Run || error.is_fatal() => Err(error.into()),
            Err(Stop::Error(error)) => {
                self.failures += 1;
                if error.0.span.is_none_or(|span| self.reported.insert(span.start)) {
                    self.errors.push(error);
                }
                Ok(None)
            }
        }
    }

    /// Works out each item. A rehearsal goes on past those that have no value, to find the errors in the others.
    fn each<I, T>(
        &mut self,
        items: impl IntoIterator<Item = I>,
        mut work: impl FnMut(&mut Self, I) -> Outcome<T>,
    ) -> Outcome<Vec<T>> {
        let (mut results, mut is_whole) = (Vec::new(), true);
        for item in items {
            let outcome = work(self, item);
            match self.attempt(outcome)? {
                Some(result) => results.push(result),
                None => is_whole = false,
            }
        }
        if is_whole { Ok(results) } else { Err(Stop::Unknown) }
    }

    /// Previews what may or may not be run.
    fn previewing<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let mode = std::mem::replace(&mut self.mode, Mode::Preview);
        let result = work(self);
        self.mode = mode;
        result
    }

    /// The parser limits nesting within a statement; this limits it across families and files, and keeps the stack from
    /// running out.
    fn nested<T>(&mut self, span: Span, work: impl FnOnce(&mut Self) -> Outcome<T>) -> Outcome<T> {
        /// Enough for the algorithms, which never recurse deeply.
        const STACK_KEPT_FREE: usize = 512 << 10;
        const DEEPEST: usize = 6 * crate::base::limits::NESTING;
        self.meter.tick(4).at(span)?;
        if self.depth == DEEPEST {
            return Err(Diagnostic::limit("this is nested too deeply", DEEPEST, "levels in all")).at(span);
        }
        self.depth += 1;
        let outcome = stacker::maybe_grow(STACK_KEPT_FREE, 4 * STACK_KEPT_FREE, || work(self));
        self.depth -= 1;
        outcome.at(span)
    }

    fn quote(&self, span: Span) -> String {
        crate::base::wording::abridged(self.sources.text(span))
    }
}
