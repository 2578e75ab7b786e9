//! The one type for everything that can go wrong: the fact, the place and the fix.

use crate::base::help::{Help, Suggestion};
use crate::base::wording::{as_place, as_string, nearest, readable};
use std::fmt;
use std::sync::Arc;

use crate::base::budget::Halt;
use crate::base::source::{Source, Sources, Span};

macro_rules! codes {
    (errors { $($error:ident $error_name:literal,)* } warnings { $($warning:ident $warning_name:literal,)* }) => {
        /// What kind of problem a diagnostic reports. The names never change; `docs/diagnostics.md` explains each.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Code { $($error,)* $($warning,)* }

        impl Code {
            pub const ALL: &[Code] = &[$(Code::$error,)* $(Code::$warning,)*];

            pub fn name(self) -> &'static str {
                match self {
                    $(Code::$error => concat!("maze::", $error_name),)*
                    $(Code::$warning => concat!("maze::", $warning_name),)*
                }
            }

            pub fn is_warning(self) -> bool {
                matches!(self, $(Code::$warning)|*)
            }
        }
    };
}

codes! {
    errors {
        Syntax "syntax",
        Unclosed "unclosed",
        Ambiguous "ambiguous",
        ReservedWord "reserved_word",
        UnknownName "unknown_name",
        UnknownPlace "unknown_place",
        UnknownPassage "unknown_passage",
        UnknownField "unknown_field",
        UnknownGuest "unknown_guest",
        VariableAsPlace "variable_as_place",
        DuplicateName "duplicate_name",
        WrongType "wrong_type",
        WrongArguments "wrong_arguments",
        BadValue "bad_value",
        DivisionByZero "division_by_zero",
        NoMaze "no_maze",
        NoEnd "no_end",
        BadQuestion "bad_question",
        Infinite "infinite",
        NoneFound "none_found",
        NoMethod "no_method",
        UnknownTable "unknown_table",
        DependsOnAnswer "depends_on_answer",
        WrongClue "wrong_clue",
        BrokenPromise "broken_promise",
        NoSolution "no_solution",
        SeveralSolutions "several_solutions",
        ImpossibleBeside "impossible_beside",
        AssertFailed "assert_failed",
        UnreadableFile "unreadable_file",
        BadMazeFile "bad_maze_file",
        CannotSave "cannot_save",
        Limit "limit",
        Timeout "timeout",
        OutOfMemory "out_of_memory",
        Interrupted "interrupted",
    }
    warnings {
        UnreachableGoal "unreachable_goal",
        CutOff "cut_off",
        SimilarName "similar_name",
        DiffersInCase "differs_in_case",
        RepeatedPassage "repeated_passage",
        Uncrossable "uncrossable",
        StrayGate "stray_gate",
        EmptyRoute "empty_route",
        UnpairedLabel "unpaired_label",
        NeedlessApart "needless_apart",
        NoSeating "no_seating",
        UnusedVariable "unused_variable",
        UnknownWarning "unknown_warning",
        WrongHeader "wrong_header",
        NotApplied "not_applied",
        Rounded "rounded",
        Renamed "renamed",
        DoubtfulReading "doubtful_reading",
        HardToRead "hard_to_read",
        NotSaved "not_saved",
        Unproved "unproved",
    }
}

impl Code {
    /// Its name without `maze::`.
    pub fn short_name(self) -> &'static str {
        self.name().trim_start_matches("maze::")
    }

    /// With or without `maze::`.
    pub fn named(name: &str) -> Option<Code> {
        Code::ALL.iter().copied().find(|code| code.name() == name || code.short_name() == name)
    }
}

/// An error or a warning. It displays as `file:line:column: error[code]: message`.
#[derive(Clone, Debug)]
pub struct Diagnostic(#[doc(hidden)] pub Box<Details>);

#[derive(Clone, Debug)]
pub struct Details {
    pub code: Code,
    pub message: String,
    pub help: Option<Help>,
    pub span: Option<Span>,
    /// Words to show under `span`, or under other spans that are involved.
    pub labels: Vec<(Span, String)>,
    pub fix: Option<Fix>,
    /// Lines that must keep their shape, such as two answers side by side.
    pub figure: Option<String>,
    /// Whether it is a warning about a file that is needless once a question gives both its ends.
    pub doubts_ends: bool,
    /// A name as it was written and as it was probably meant, from which the fix is made once the source is at hand.
    slip: Option<[String; 2]>,
    /// In an image, the row and column that it points at, counted from 1.
    pub pixel: Option<(usize, usize)>,
    /// The source that `span` is in, attached when the diagnostic leaves the session.
    pub source: Option<Arc<Source>>,
}

/// A change to the source that would probably mend the problem.
#[derive(Clone, Debug)]
pub struct Fix {
    pub span: Span,
    pub replacement: String,
    /// Whether nothing else could have been meant.
    pub is_certain: bool,
}

// `maze-lang` exports this type, and these methods are no part of its interface.
#[doc(hidden)]
impl Diagnostic {
    /// One that has no place yet; see [`Diagnostic::at`].
    pub fn new(code: Code, message: impl Into<String>) -> Diagnostic {
        let message = message.into();
        Diagnostic(Box::new(Details {
            code,
            message,
            help: None,
            span: None,
            labels: Vec::new(),
            fix: None,
            figure: None,
            doubts_ends: false,
            slip: None,
            pixel: None,
            source: None,
        }))
    }

    pub fn bad_value(message: impl Into<String>, help: impl Into<Help>) -> Diagnostic {
        Diagnostic::new(Code::BadValue, message).with_help(help)
    }

    /// The refusal of something that only a build with the feature `images` can do.
    pub fn needs_images(work: &str) -> Diagnostic {
        let help = Help::from("build with ") + Suggestion::Feature("images");
        Diagnostic::bad_value(format!("this build cannot {work}"), help)
    }

    /// The refusal of something larger than one of the [`crate::base::limits`].
    pub fn limit(what: &str, limit: impl fmt::Display, unit: &str) -> Diagnostic {
        let limit = limit.to_string();
        let limit = limit.parse().map_or(limit, readable);
        Diagnostic::new(Code::Limit, format!("{what}: the limit is {limit} {unit}").trim_end())
            .with_help("no option raises this limit; make it smaller, or split it into parts")
    }

    /// Places the diagnostic, unless it has a place already.
    pub fn at(mut self, span: Span) -> Diagnostic {
        self.0.span.get_or_insert(span);
        self
    }

    pub fn at_pixel(mut self, row: usize, column: usize) -> Diagnostic {
        self.0.pixel = Some((row, column));
        self
    }

    pub fn with_label(mut self, span: Span, label: impl Into<String>) -> Diagnostic {
        self.0.labels.push((span, label.into()));
        self
    }

    pub fn with_help(mut self, help: impl Into<Help>) -> Diagnostic {
        (self.0.help, self.0.slip) = (Some(help.into()), None);
        self
    }

    /// With a front end's own words for each suggestion that it has some for.
    pub fn reworded(mut self, words: impl Fn(&Suggestion) -> Option<String>) -> Diagnostic {
        self.0.help = self.0.help.map(|help| help.reworded(words));
        self
    }

    pub fn doubting_ends(mut self) -> Diagnostic {
        self.0.doubts_ends = true;
        self
    }

    pub fn with_figure(mut self, figure: String) -> Diagnostic {
        self.0.figure = Some(figure).filter(|figure| !figure.is_empty());
        self
    }

    pub fn with_fix(mut self, span: Span, replacement: impl Into<String>) -> Diagnostic {
        self.0.fix = Some(Fix { span, replacement: replacement.into(), is_certain: false });
        self
    }

    pub fn with_certain_fix(mut self, span: Span, replacement: impl Into<String>) -> Diagnostic {
        self.0.fix = Some(Fix { span, replacement: replacement.into(), is_certain: true });
        self
    }

    /// Replaces the help with "did you mean", if one of `known` is a slip away from `written`.
    pub fn suggesting<'a>(self, written: &str, known: impl IntoIterator<Item = &'a str>) -> Diagnostic {
        let Some(meant) = nearest(written, known) else { return self };
        let mut diagnostic = self.with_help(format!("did you mean `{meant}`?"));
        diagnostic.0.slip = Some([written.into(), meant.into()]);
        diagnostic
    }

    pub fn with_source_from(mut self, sources: &Sources) -> Diagnostic {
        let Some(span) = self.0.span else { return self };
        self.0.source = Some(sources.holding(span).clone());
        let is_place = matches!(self.0.code, Code::UnknownPlace | Code::UnknownPassage | Code::UnknownGuest);
        match (self.0.slip.take(), sources.text(span)) {
            (Some([written, meant]), text) if text == as_string(&written) => self.with_fix(span, as_string(&meant)),
            (Some([written, meant]), text) if text == written => {
                self.with_fix(span, if is_place { as_place(&meant) } else { meant })
            }
            _ => self,
        }
    }

    /// Whether the work cannot go on at all, as opposed to a mistake in one statement.
    pub fn is_fatal(&self) -> bool {
        matches!(self.0.code, Code::Timeout | Code::OutOfMemory | Code::Interrupted)
    }

    pub fn end_position(&self) -> Option<(usize, usize)> {
        self.0.pixel.or_else(|| Some(self.corners(self.0.span?)?[1]))
    }

    /// The lines and columns at which a span in the same source starts and ends.
    pub fn corners(&self, span: Span) -> Option<[(usize, usize); 2]> {
        let source = self.0.source.as_ref()?;
        let range = source.range(span);
        Some([range.start, range.end].map(|offset| source.position(offset)))
    }

    pub fn severity(&self) -> &'static str {
        if self.is_error() { "error" } else { "warning" }
    }
}

#[warn(missing_docs)]
impl Diagnostic {
    /// The stable code, such as `maze::unknown_place`.
    pub fn code(&self) -> &str {
        self.0.code.name()
    }

    /// False for a warning.
    pub fn is_error(&self) -> bool {
        !self.0.code.is_warning()
    }

    /// What is wrong, in one sentence.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The likely fix.
    pub fn help(&self) -> Option<&str> {
        self.0.help.as_ref().map(Help::as_str)
    }

    /// The help, with your own words for each suggestion that you give some for, such as a flag of your program.
    pub fn help_with(&self, words: impl Fn(&Suggestion) -> Option<String>) -> Option<String> {
        Some(self.0.help.as_ref()?.reworded(words).as_str().into())
    }

    /// What the help suggests changing, in order.
    pub fn suggestions(&self) -> impl Iterator<Item = &Suggestion> {
        self.0.help.iter().flat_map(Help::suggestions)
    }

    /// Lines to print as they are under the message, such as two answers of a puzzle side by side.
    pub fn figure(&self) -> Option<&str> {
        self.0.figure.as_deref()
    }

    /// The name of the script or maze file that it points into.
    pub fn file(&self) -> Option<&str> {
        self.0.source.as_ref().map(|source| source.name.as_str())
    }

    /// The line and the column where it starts, counted from 1, in characters; in an image, in pixels.
    pub fn position(&self) -> Option<(usize, usize)> {
        self.0.pixel.or_else(|| Some(self.corners(self.0.span?)?[0]))
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let (Some(file), Some((line, column))) = (self.file(), self.position()) {
            write!(f, "{file}:{line}:{column}: ")?;
        }
        write!(f, "{}[{}]: {}", self.severity(), self.code(), self.message())
    }
}

impl std::error::Error for Diagnostic {}

// Not `From`, so that `Halt` stays out of the interface of `maze-lang`.
impl Halt {
    pub fn into_diagnostic(self) -> Diagnostic {
        match self {
            Halt::Interrupted => Diagnostic::new(Code::Interrupted, "interrupted"),
            Halt::Timeout(limit) => {
                let message = format!("the time limit of {} s was reached", limit.as_secs_f64());
                Diagnostic::new(Code::Timeout, message)
                    .with_help(Help::from("raise ") + Suggestion::TimeLimit + ", or ask a smaller question")
            }
            Halt::Memory(limit) => {
                let message = format!("this needs more than the {} MB of memory that it may use", limit >> 20);
                Diagnostic::new(Code::OutOfMemory, message)
                    .with_help(Help::from("raise ") + Suggestion::MemoryLimit(limit) + ", or ask for less at once")
            }
            Halt::RationSpent | Halt::OutOfSteps => Diagnostic::new(Code::Limit, "the method ran out of steps"),
            Halt::NoMethod => Diagnostic::new(Code::NoMethod, "no method here takes these clauses together")
                .with_help("leave one of them out"),
            // The page takes this suggestion as its cue to fetch the larger engine, which is not `slim`.
            Halt::LeftOut => Diagnostic::bad_value(
                "this engine has no method for that",
                Help::from("build it with ") + Suggestion::Feature("whole"),
            ),
            Halt::TooWide => Diagnostic::limit("this maze is too wide to be swept", 40, "places across"),
            Halt::TooManyDigits => Diagnostic::limit("this count is too large", super::limits::NUMBER_DIGITS, "digits")
                .with_help("ask for its remainder with `modulo`"),
            Halt::TooManyPositions => Diagnostic::limit(
                "this puzzle has too many positions",
                super::limits::POSITIONS,
                &format!("positions, or {} GB of them", super::limits::POSITION_BYTES >> 30),
            )
            .with_help("`solve` and `count shortest` need only those up to the goal, and fewer with an `estimate`"),
            Halt::Infinite => {
                Diagnostic::new(Code::Infinite, "there are infinitely many such walks, or no longest one")
                    .with_help("a walk can go round and round; bound it with `steps <= 20`, or ask for `trails`")
            }
        }
    }
}
