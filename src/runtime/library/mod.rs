//! The kinds of puzzle, which are scripts in this folder. One is parsed when it is first called.
//!
//! Each pencil kind's script opens with a comment that has its title and then its rules. `addresses.maze` reads and
//! writes the codes of puzz.link, and `setting.maze` makes new puzzles.

mod address;
pub(crate) mod moving;

use std::path::Path;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::functions::{self, Arguments, Parameter};
use super::machine::Machine;
use super::value::Value;
use super::{Audience, Lints, Mode, Outcome, Placed, Scope, Stop, World, clue_text, load, script, verdict, with_stack};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::limits;
use crate::base::source::{Contents, Source, Span};
use crate::base::wording::abridged;
use crate::model::clues::{Clues, Pencil};
use crate::model::maze::Maze;
use crate::model::maze::positions::Pieces;
use crate::syntax;
pub(crate) use address::is_address;
pub(super) use address::of_maze as address;

#[derive(Clone, Copy)]
pub(crate) struct Script {
    pub name: &'static str,
    pub text: &'static str,
}

macro_rules! script {
    ($name:literal) => {
        Script { name: $name, text: include_str!(concat!($name, ".maze")) }
    };
}

/// Each declares a function of its own name, which has a row in the catalogue.
pub(crate) const KINDS: [Script; 6] = [
    script!("hashi"),
    script!("slitherlink"),
    script!("masyu"),
    script!("numberlink"),
    script!("yajilin"),
    script!("simple_loop"),
];
const ADDRESSES: Script = script!("addresses");
const MOVING: [(Script, Pieces); 3] =
    [(script!("sliding"), Pieces::Blocks), (script!("rush_hour"), Pieces::Cars), (script!("sokoban"), Pieces::Boxes)];
const SETTING: Script = script!("setting");

const FOLDER: &str = "<library>";

/// What a run has used of the library.
#[derive(Default)]
pub(super) struct Library {
    scopes: FxHashMap<&'static str, Scope>,
    /// The user's call, while it is under way.
    pub call: Option<Span>,
}

/// Case, spaces and hyphens aside.
pub(crate) fn kind_named(name: &str) -> Option<Script> {
    let plain = name.trim().to_lowercase().replace([' ', '-'], "_");
    KINDS.into_iter().find(|kind| kind.name == plain)
}

pub(super) fn is_its(source: &Source) -> bool {
    source.name.starts_with(FOLDER)
}

impl Script {
    fn comment(&self) -> impl Iterator<Item = &'static str> {
        self.text.lines().map_while(|line| line.strip_prefix("# "))
    }

    pub fn title(&self) -> &'static str {
        self.comment().next().unwrap_or(self.name)
    }

    pub fn rules(&self) -> String {
        Vec::from_iter(self.comment().skip(1)).join(" ")
    }

    fn function(self, world: &mut World, name: &str) -> Outcome<Value> {
        if !world.library.scopes.contains_key(self.name) {
            let path = Path::new(FOLDER).join(self.name).with_extension("maze");
            let known = world.sources.named(&path.display().to_string()).cloned();
            let source = known.map_or_else(|| world.sources.add(&path, Contents::Text(self.text.into())), Ok)?;
            let (statements, errors) = syntax::parse(&source, world.budget);
            errors.into_iter().next().map_or(Ok(()), Err)?;
            let mut scope = Scope::default();
            script::statements(world, &mut scope, &statements)?;
            world.library.scopes.insert(self.name, scope);
        }
        Ok(world.library.scopes[self.name].binding(name, true).ok_or(Stop::Unknown)?.value.clone())
    }

    /// Runs one of its functions in full, whatever the mode. A mistake in there is shown at the user's `call`.
    fn call(self, world: &mut World, name: &str, arguments: Vec<Value>, call: Span) -> Outcome<Value> {
        crate::engine::require_whole_build()?;
        let mode = std::mem::replace(&mut world.mode, Mode::Run);
        let witness = world.witness.take();
        let outer = world.library.call;
        world.library.call = outer.or(Some(call));
        let outcome = load::within_files(world, &[], Audience::Script, Lints::None, |world| {
            let Value::Function(closure) = with_stack(|| self.function(world, name))? else {
                return Err(Stop::Unknown);
            };
            Machine::new(world).run_function(&closure, arguments)
        });
        world.library.call = outer;
        world.witness = witness;
        world.mode = mode;
        outcome.map_err(|stop| match stop {
            Stop::Error(mut error) => {
                error.0.span.take_if(|&mut span| is_its(world.sources.holding(span)));
                Stop::Error(error.at(call))
            }
            Stop::Unknown => Stop::Unknown,
        })
    }

    /// `options` has a value for each of its function's.
    fn puzzle(self, world: &mut World, clues: Arc<Clues>, options: Vec<Value>, call: Span) -> Outcome<Value> {
        let differs = |(option, value): &(&Parameter, &Value)| {
            option.default.is_none_or(|default| default.value().to_string() != value.to_string())
        };
        let given = self.options().zip(&options).filter(differs);
        let written = given.map(|(option, value)| format!(", {}: {value}", option.name)).collect();
        let arguments = [Value::Clues(clues.clone())].into_iter().chain(options).collect();
        let made = self.call(world, self.name, arguments, call)?;
        let pencil = Some(Arc::new(Pencil { kind: self.name, clues, options: written }));
        let puzzle = Value::maze(Maze { pencil, ..made.as_maze()?.maze.clone() });
        verdict::note(world, &puzzle, call);
        Ok(puzzle)
    }

    fn options(self) -> impl Iterator<Item = &'static Parameter> {
        functions::named(self.name).into_iter().flat_map(|function| function.options())
    }
}

/// A call of one of the kinds.
pub(super) fn puzzle(world: &mut World, given: &Arguments) -> Outcome<Value> {
    let kind = given.function.and_then(|function| kind_named(function.name)).expect("only a kind's row names this");
    let span = given.span(0);
    let option = |option: &Parameter| given.setting(option.name, |value| option.admit(value).map(|()| value.clone()));
    let options = kind.options().map(option).collect::<Outcome<_>>()?;
    let (_, clues) = read(world, given.value(0), Some(kind), span)?;
    kind.puzzle(world, clues, options, span)
}

/// The puzzle in a file. With no kind, the file is an address.
pub(super) fn puzzle_in(world: &mut World, text: &str, kind: Option<Script>, span: Span) -> Outcome<Value> {
    let (kind, clues) = read(world, &Value::text(text), kind, span)?;
    let kind = kind.ok_or(Stop::Unknown)?;
    let defaults = kind.options().filter_map(|option| Some(option.default?.value()));
    kind.puzzle(world, clues, defaults.collect(), span)
}

pub(super) fn clue_board(world: &mut World, given: &Arguments) -> Outcome<Value> {
    Ok(Value::Clues(read(world, given.value(0), None, given.span(0))?.1))
}

/// An address says which kind it is.
fn read(world: &mut World, value: &Value, kind: Option<Script>, span: Span) -> Outcome<(Option<Script>, Arc<Clues>)> {
    let clues = match value.plain() {
        Value::Clues(clues) => return Ok((kind, clues.clone())),
        Value::Text(text) if is_address(text) => {
            let (own, clues) = address::read(world, text, span)?;
            if let Some(other) = kind.filter(|kind| kind.name != own.name) {
                let message = format!("this is the address of a {}, not of a {}", own.title(), other.title());
                return Err(Diagnostic::bad_value(message, format!("write `{}` for `{}`", own.name, other.name)))
                    .at(span);
            }
            return Ok((Some(own), clues.into()));
        }
        Value::Text(text) => clue_text::read(text).map_err(|(error, row)| {
            let source = world.sources.holding(span);
            let row = row.trim();
            let place = source.text.find(row).filter(|&at| !row.is_empty() && source.text.rfind(row) == Some(at));
            error.at(place.map_or(span, |at| source.span(at..at + row.len())))
        })?,
        // Its characters are the cells, unless every row has spaces between them.
        Value::Board(board) => {
            let as_words = clue_text::read(&board.to_string()).ok().filter(|_| board.squares.contains(&' '));
            let is_whole = |clues: &Clues| clues.rows + 1 >= board.rows && 2 * clues.columns <= board.columns + 1;
            let has_blank_row = board.squares.chunks(board.columns).any(|row| row.iter().all(|&square| square == ' '));
            as_words.filter(|clues| is_whole(clues) && !has_blank_row).unwrap_or_else(|| Clues::from(&**board))
        }
        Value::List(rows) => of_rows(&rows.items).at(span)?,
        other => return Err(other.is_not("a text or a board of clues")).at(span),
    };
    world.meter.tick(4 * clues.words.len())?;
    Ok((kind, clues.into()))
}

fn of_rows(rows: &[Value]) -> Result<Clues, Diagnostic> {
    let columns = rows.first().and_then(Value::size).unwrap_or(0);
    if columns == 0 || rows.iter().any(|row| row.size() != Some(columns)) {
        return Err(Diagnostic::bad_value("these are not rows of one length", "give a list of lists, or a text"));
    }
    if rows.len() * columns > limits::CLUE_SQUARES {
        return Err(Diagnostic::limit("this puzzle is too large", limits::CLUE_SQUARES, "cells"));
    }
    let mut words = Vec::new();
    for row in rows {
        for item in row.as_items()?.iter() {
            words.push(Clues::word(&functions::as_clue(item)?));
        }
    }
    Ok(Clues { rows: rows.len(), columns, words })
}

pub(super) fn wrong_clue(world: &mut World, given: &Arguments) -> Outcome<Value> {
    let clues = given.read(0, Value::as_clues)?;
    let square = given.read(1, |cell| cell.as_square_among(clues))?;
    let [row, column] = clues.cell(square);
    let message = format!("`{}` at ({row}, {column}) cannot be a clue of this puzzle", abridged(&clues.words[square]));
    let error = Diagnostic::new(Code::WrongClue, message).with_help(given.read(2, Value::as_text)?);
    let spans = clue_text::locate(clues, world.library.call.unwrap_or(given.span(0)), world.sources);
    Err(error).at(spans.map_or(given.span(0), |spans| spans[square]))
}

pub(super) fn compose(world: &mut World, given: &Arguments) -> Outcome<Value> {
    let kind = KINDS[given.read(0, |name| given.parameter("kind").choice(name))?];
    let side = |index, what: &str| {
        given.read(index, |size| match size.as_size(limits::LEAST_COMPOSED_SIDE, what)? {
            size if size > limits::COMPOSED_SIDE => {
                Err(Diagnostic::limit("this is too large a puzzle to compose", limits::COMPOSED_SIDE, "cells a side"))
            }
            size => Ok(Value::integer(size)),
        })
    };
    let level = given.option("level", |level| {
        let known = level.as_small().filter(|level| (1..=3).contains(level));
        known.ok_or_else(|| Diagnostic::bad_value(format!("there is no level {}", level.abridged()), "write 1, 2 or 3"))
    })?;
    let seed = Value::integer(given.setting("seed", Value::as_seed)?);
    let rows = side(1, "the number of rows")?;
    let columns = side(2, "the number of columns")?;
    // What it gives needs no check, and may take long.
    if world.mode == Mode::Check {
        return Err(Stop::Unknown);
    }
    let arguments = vec![Value::text(kind.name), rows, columns, seed, Value::small(level.unwrap_or(0))];
    match SETTING.call(world, "composed", arguments, given.span(0))? {
        puzzle @ Value::Maze(_) => Ok(puzzle),
        _ => {
            let wanted = level.map_or(String::new(), |level| format!(" of level {level}"));
            let message = format!("no {}{wanted} was found at this size", kind.title());
            Err(Diagnostic::new(Code::NoneFound, message).with_help("try another size, seed or level").into())
        }
    }
}
