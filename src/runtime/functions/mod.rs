//! The built-in functions, each declared once.

mod boards;
mod lists;
mod making;
mod mazes;
mod numbers;
mod printing;
mod texts;

use crate::engine::network::planarity::is_planar;
use crate::model::maze::shape::Tiling;
use std::cmp::Ordering;
use std::ops::RangeInclusive;

use compact_str::CompactString;

use super::value::Value;
use super::{Interpreter, Outcome};
use crate::base::budget::Meter;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::source::Span;
use crate::base::wording::{counted, quoted_series};
use crate::engine::generators;
use crate::syntax::ast::Argument;
pub(super) use lists::candidates;

pub(super) struct Function {
    /// It begins with the function's name.
    pub usage: &'static str,
    pub arguments: RangeInclusive<usize>,
    /// The arguments that are given by name.
    pub options: &'static [&'static str],
    gives_maze: bool,
    pub apply: Apply,
}

#[derive(Clone, Copy)]
pub(super) enum Apply {
    /// It depends on its arguments alone, so compiled code can call it on any thread.
    Pure(Pure),
    InScript(fn(&mut Interpreter, &Arguments) -> Outcome<Value>),
}

pub(super) type Pure = fn(&Arguments, &mut Meter) -> Outcome<Value>;

const fn function(usage: &'static str, arguments: RangeInclusive<usize>, apply: Pure) -> Function {
    Function { usage, arguments, options: &[], gives_maze: false, apply: Apply::Pure(apply) }
}

const fn in_script(usage: &'static str, apply: fn(&mut Interpreter, &Arguments) -> Outcome<Value>) -> Function {
    Function { usage, arguments: 1..=1, options: &[], gives_maze: false, apply: Apply::InScript(apply) }
}

const fn maze(usage: &'static str, arguments: RangeInclusive<usize>, apply: Pure) -> Function {
    Function { gives_maze: true, ..function(usage, arguments, apply) }
}

impl Function {
    const fn with(self, options: &'static [&'static str]) -> Function {
        Function { options, ..self }
    }

    fn name(&self) -> &'static str {
        self.usage.split('(').next().unwrap_or_default()
    }
}

const MANY: usize = usize::MAX;

static FUNCTIONS: &[Function] = &[
    function("abs(x)", 1..=1, numbers::abs),
    function("floor(x)", 1..=1, |given, _| Ok(Value::integer(given.read(0, Value::as_number)?.floor()))),
    function("round(x, decimals)", 1..=2, numbers::round),
    function("min(a, b, …)", 1..=MANY, |given, meter| lists::extreme(given, Ordering::Less, meter)).with(&["by"]),
    function("max(a, b, …)", 1..=MANY, |given, meter| lists::extreme(given, Ordering::Greater, meter)).with(&["by"]),
    function("sum(list)", 1..=1, numbers::sum),
    function("gcd(a, b)", 2..=2, numbers::gcd),
    function("binomial(n, k)", 2..=2, numbers::choose),
    function("digits(n)", 1..=1, numbers::digits),
    function("crt(remainders, moduli)", 2..=2, numbers::crt),
    function("number(text)", 1..=1, numbers::number),
    function("len(list)", 1..=1, lists::len),
    function("find(list, item)", 2..=2, lists::find),
    function("find_all(list, item)", 2..=2, lists::find_all),
    function("sorted(list)", 1..=1, lists::sorted).with(&["by"]),
    function("set(list)", 1..=1, lists::set),
    function("reversed(list)", 1..=1, lists::reversed),
    function("shuffled(list, seed: 1)", 1..=1, lists::shuffled).with(&["seed"]),
    function("subsets(list, size)", 2..=2, lists::subsets),
    function("any(list)", 1..=1, |given, meter| lists::truth_of(given, true, meter)),
    function("all(list)", 1..=1, |given, meter| lists::truth_of(given, false, meter)),
    function("lower(text)", 1..=1, |given, meter| {
        texts::recased(given, u8::to_ascii_lowercase, str::to_lowercase, meter)
    }),
    function("upper(text)", 1..=1, |given, meter| {
        texts::recased(given, u8::to_ascii_uppercase, str::to_uppercase, meter)
    }),
    function("lines(text)", 1..=1, texts::lines),
    function("split(text, separator)", 2..=2, texts::split),
    function("join(list, separator)", 2..=2, texts::join),
    function("code(character)", 1..=1, |given, _| {
        Ok(Value::small(u32::from(given.read(0, Value::as_character)?).into()))
    }),
    in_script("read(\"file\")", texts::read).with(&["encoding", "sheet"]),
    in_script("rows(\"file.csv\")", texts::rows).with(&["encoding", "sheet"]),
    function("board(text)", 1..=1, boards::board),
    function("around(board, cell)", 2..=3, boards::around),
    function("compass(4)", 1..=1, boards::compass),
    function("left(heading)", 1..=1, |given, _| boards::turned(given, false)),
    function("right(heading)", 1..=1, |given, _| boards::turned(given, true)),
    function("degree(maze, \"A\")", 2..=2, mazes::degree),
    function("exits(maze, place)", 2..=2, mazes::exits),
    function("cell(maze, place)", 2..=2, mazes::cell),
    function("labels(maze, place)", 2..=2, mazes::labels),
    function("distances(maze, place)", 1..=2, mazes::distances),
    function("spanning_trees(maze)", 1..=1, mazes::spanning_trees),
    function("chance(maze, 1/2)", 2..=2, mazes::chance),
    function("planar(maze)", 1..=1, |given, meter| {
        Ok(Value::Boolean(is_planar(&given.read(0, Value::as_maze)?.maze.graph, meter.budget)?))
    }),
    in_script("moreau(4..10)", |this, given| this.moreau(given)),
    in_script("roundtable(n)", |this, given| this.round_table(given)),
    maze("grid(rows, columns)", 2..=2, |given, meter| mazes::on_cells(given, meter, 1, generators::grid)),
    maze("torus(rows, columns)", 2..=2, |given, meter| mazes::on_cells(given, meter, 3, generators::torus)),
    maze("knight(rows, columns)", 2..=2, |given, meter| mazes::on_cells(given, meter, 1, generators::knight)),
    maze("king(rows, columns)", 2..=2, |given, meter| mazes::on_cells(given, meter, 1, generators::king)),
    maze("complete(n)", 1..=1, |given, meter| mazes::sized(given, meter, 1, generators::complete)),
    maze("ring(n)", 1..=1, |given, meter| mazes::sized(given, meter, 3, generators::ring)),
    maze("hypercube(dimensions)", 1..=1, |given, meter| mazes::sized(given, meter, 0, generators::hypercube)),
    maze("labyrinth(rows, columns, seed: 1, loops: 0)", 2..=2, mazes::labyrinth).with(&["seed", "loops"]),
    maze("hexagons(rows, columns)", 2..=2, |given, meter| making::in_rows(given, meter, Tiling::Hexagons)),
    maze("honeycomb(n)", 1..=1, |given, meter| making::sized(given, meter, Tiling::Honeycomb)),
    maze("triangles(rows, columns)", 2..=2, |given, meter| making::in_rows(given, meter, Tiling::Triangles)),
    maze("pyramid(n)", 1..=1, |given, meter| making::sized(given, meter, Tiling::Pyramid)),
    maze("circles(n)", 1..=1, |given, meter| making::sized(given, meter, Tiling::Circles)),
    maze("floors(n, rows, columns)", 3..=3, making::floors),
    Function { gives_maze: true, arguments: 1..=2, ..in_script("cut(shape, \"heart.png\")", making::cut) }
        .with(&["text"]),
    maze("carve(shape, method: \"wilson\", seed: 1)", 1..=1, making::carve)
        .with(&["seed", "method", "loops", "braid", "weave", "through", "ends"]),
    maze("walled(shape, text)", 2..=2, making::walled),
    function("difficulty(maze)", 1..=1, making::difficulty),
    function("styled(maze, title: \"Hedges\")", 1..=1, printing::styled).with(&["title", "width", "wall", "colour"]),
    in_script("booklet(mazes, title: \"Hedges\")", printing::booklet)
        .with(&["title", "names", "per_page", "paper", "answers"]),
    Function { gives_maze: true, ..in_script("load(\"file\")", |this, given| this.load(given)) }
        .with(crate::formats::OPTION_NAMES),
];

pub fn names() -> impl Iterator<Item = &'static str> {
    FUNCTIONS.iter().map(Function::name)
}

pub(crate) fn maze_names() -> impl Iterator<Item = &'static str> {
    FUNCTIONS.iter().filter(|function| function.gives_maze).map(Function::name)
}

pub(super) fn named(name: &str) -> Option<&'static Function> {
    FUNCTIONS.iter().find(|function| function.name() == name)
}

/// What is kept of an argument as it was written.
pub(super) struct Written {
    name: Option<CompactString>,
    span: Span,
}

impl Written {
    pub fn plain(span: Span) -> Written {
        Written { name: None, span }
    }

    pub fn all(arguments: &[Argument]) -> Vec<Written> {
        let written = |argument: &Argument| Written {
            name: argument.name.as_ref().map(|name| name.text.clone()),
            span: argument.value.span,
        };
        arguments.iter().map(written).collect()
    }
}

/// The arguments of one call, with their values. Those without names come first.
pub(super) struct Arguments<'a> {
    pub written: &'a [Written],
    pub values: &'a [&'a Value],
}

impl<'a> Arguments<'a> {
    pub fn span(&self, index: usize) -> Span {
        self.written[index].span
    }

    /// Of those without names.
    pub fn count(&self) -> usize {
        self.written.iter().take_while(|argument| argument.name.is_none()).count()
    }

    pub fn value(&self, index: usize) -> &'a Value {
        self.values[index]
    }

    #[inline]
    pub fn read<T>(&self, index: usize, read: impl FnOnce(&'a Value) -> Result<T, Diagnostic>) -> Outcome<T> {
        read(self.values[index]).map_err(|error| error.at(self.span(index)).into())
    }

    pub fn option<T>(&self, name: &str, read: impl FnOnce(&'a Value) -> Result<T, Diagnostic>) -> Outcome<Option<T>> {
        let index = self.written.iter().position(|argument| argument.name.as_deref() == Some(name));
        index.map(|index| self.read(index, read)).transpose()
    }
}

/// Checks the number and names of a call's arguments.
pub(super) fn check_arguments(
    usage: &str,
    wanted: &RangeInclusive<usize>,
    options: &[&str],
    arguments: &[Argument],
) -> Result<(), Diagnostic> {
    let name = usage.split('(').next().unwrap_or_default();
    let wrong = |message: String| Diagnostic::new(Code::WrongArguments, message).with_help(format!("write `{usage}`"));
    let plain = arguments.iter().take_while(|argument| argument.name.is_none()).count();
    for argument in &arguments[plain..] {
        match &argument.name {
            None => return Err(wrong("arguments with names come last".into()).at(argument.value.span)),
            Some(given) if !options.contains(&given.text.as_str()) => {
                let mut error = wrong(format!("`{name}` has no option `{}`", given.text));
                if !options.is_empty() {
                    error = error.with_help(format!("its options are {}", quoted_series(options, "and")));
                }
                return Err(error.suggesting(&given.text, options.iter().copied()).at(given.span));
            }
            Some(_) => {}
        }
    }
    if wanted.contains(&plain) {
        return Ok(());
    }
    let (at_least, most) = match *wanted.end() {
        MANY => ("at least ".into(), wanted.start()),
        most if most > *wanted.start() => (format!("{} or ", wanted.start()), wanted.end()),
        _ => (String::new(), wanted.start()),
    };
    Err(wrong(format!("`{name}` takes {at_least}{}, not {plain}", counted(most, "argument"))))
}

/// The usage of a built-in function, and its options.
pub(crate) fn signature(name: &str) -> Option<(&'static str, &'static [&'static str])> {
    named(name).map(|function| (function.usage, function.options))
}

/// The texts that an option of a built-in function takes, if there are only some.
pub(crate) fn choices(function: &str, option: &str) -> Vec<&'static str> {
    match (function, option) {
        ("carve", "method") => crate::engine::making::METHODS.map(|method| method.name).into(),
        ("carve", "ends") => vec!["farthest"],
        ("booklet", "paper") => super::value::booklet::PAPERS.map(|(name, _)| name).into(),
        _ => Vec::new(),
    }
}
