//! Mazes and texts from files.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::functions::Arguments;
use super::value::Value;
use super::{Audience, Lints, Mode, Outcome, Placed, Scope, Stop, World};
use super::{doubts, library, machine, script, warnings, with_stack};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::help::Suggestion;
use crate::base::limits;
use crate::base::source::{Contents, Source, Span};
use crate::formats::{self, Imported, Options, Setter};
use crate::model::maze::Maze;
use crate::model::maze::origin::Origin;
use crate::syntax;

/// Stands among the scripts being loaded while one runs that was enclosed in a drawing.
const EMBEDDED: &str = "";

/// The page's first engine reads and writes no file, so that it is a small download. The compiler leaves out whatever
/// follows a test of this, and the page asks its larger engine.
pub(crate) const LACKS_FILES: bool = cfg!(all(feature = "playground", not(feature = "images")));

pub(crate) fn no_files() -> Diagnostic {
    Diagnostic::needs_images("read or write a file")
}

fn options_in(given: &Arguments) -> Outcome<Options> {
    let mut options = Options::default();
    for option in formats::OPTIONS {
        given.option(option.name, |value| match option.setter {
            Setter::Text(_) if option.name == "format" => set_option(&mut options, option.name, value.as_text()?),
            Setter::Text(set) => set(&mut options, value.as_text()?),
            Setter::Truth(set) => set(&mut options, value.as_boolean()?),
            Setter::Number(set) => set(&mut options, value.as_number()?),
        })?;
    }
    Ok(options)
}

/// As [`Options::set`], but a format may be a kind of the library, or `guests`.
pub(crate) fn set_option(options: &mut Options, name: &str, value: &str) -> Result<(), Diagnostic> {
    if name != "format" {
        return options.set(name, value);
    }
    options.pencil = library::kind_named(value).map(|kind| kind.name);
    options.has_guests = value.trim().eq_ignore_ascii_case("guests");
    if options.pencil.is_some() || options.has_guests {
        return Ok(());
    }
    let names = Vec::from_iter(formats::Format::names().chain(library::KINDS.map(|kind| kind.name)).chain(["guests"]));
    let help = format!("the formats are {}", names.join(", "));
    options.set(name, value).map_err(|error| error.with_help(help).suggesting(value, names))
}

/// The names and passages in a script that `save` wrote are no slips.
pub(super) fn lints_for(source: &Source) -> Lints {
    if formats::embedded::is_saved(&source.text) { Lints::None } else { Lints::OfAnswers }
}

pub(super) fn load(world: &mut World, given: &Arguments) -> Outcome<Value> {
    let span = given.span(0);
    let name = given.read(0, Value::as_text)?;
    let options = options_in(given)?;
    if library::is_address(name) {
        return library::puzzle_in(world, name, options.pencil.and_then(library::kind_named), span);
    }
    let path = path_from(world, name, span)?;
    let contents = world.surroundings.read(&path, &options).at(span)?;
    let source = world.sources.add(&path, contents).at(span)?;
    Ok(maze_in(world, &source, &options, &[span])?)
}

/// A path is relative to the script in which it is written.
pub(super) fn path_from(world: &World, name: &str, span: Span) -> Result<PathBuf, Diagnostic> {
    if world.loading.last().is_some_and(|path| path.as_os_str() == EMBEDDED) {
        return Err(Diagnostic::new(Code::BadMazeFile, "a saved drawing cannot load other files"));
    }
    Ok(world.sources.holding(span).folder.join(name))
}

/// The file of `read` or `rows`.
pub(super) fn given_text_file(world: &mut World, given: &Arguments) -> Outcome<Arc<Source>> {
    let source = text_file(world, given.read(0, Value::as_text)?, &options_in(given)?, given.span(0))?;
    let without_load = |suggestion: &Suggestion| match suggestion {
        Suggestion::LoadOption { name, value } => Some(format!("`{name}: {value}`")),
        _ => None,
    };
    if let Some(warning) = source.guess(true) {
        warnings::warn(world, warning.reworded(without_load), &[given.span(0)]);
    }
    Ok(source)
}

pub(super) fn text_file(world: &mut World, name: &str, options: &Options, span: Span) -> Outcome<Arc<Source>> {
    let path = path_from(world, name, span)?;
    match world.surroundings.read(&path, options).at(span)? {
        Contents::Image(_) => Err(Diagnostic::new(Code::UnreadableFile, format!("`{name}` is an image, not text"))
            .with_help("`load` reads the maze in an image"))
        .at(span),
        text => world.sources.add(&path, text).at(span),
    }
}

#[cfg(feature = "images")]
pub(super) fn image_file(world: &mut World, name: &str, span: Span) -> Outcome<Arc<[u8]>> {
    let path = path_from(world, name, span)?;
    let contents = world.surroundings.read(&path, &Options::default()).at(span)?;
    let image = if let Contents::Image(image) = &contents { Some(image.clone()) } else { None };
    // Among the sources it is known to have been read, so that nothing is saved over it.
    world.sources.add(&path, contents).at(span)?;
    let help = || format!("for a picture in text, write `board(read({}))`", crate::base::wording::as_string(name));
    image
        .ok_or_else(|| Diagnostic::new(Code::UnreadableFile, format!("`{name}` is not an image")).with_help(help()))
        .at(span)
}

/// The maze that a file holds; for a script, its last. A comment at `within` can allow its warnings.
pub(crate) fn maze_in(
    world: &mut World,
    source: &Source,
    options: &Options,
    within: &[Span],
) -> Result<Value, Diagnostic> {
    if LACKS_FILES {
        return Err(no_files());
    }
    let identity = |world: &World| world.surroundings.identity(Path::new(&source.name));
    let of_library = |stop| match stop {
        Stop::Error(error) => error,
        Stop::Unknown => Diagnostic::new(Code::BadMazeFile, format!("`{}` holds no puzzle", source.name)),
    };
    if options.has_guests {
        options.suit_only_text("a guest list")?;
        warnings::warn_of_guess(world, source, true, within);
        return super::party::guest_list(world, source, within);
    }
    if options.pencil.is_some() || library::is_address(&source.text) {
        options.suit_only_text("the clues of a puzzle")?;
        warnings::warn_of_guess(world, source, true, within);
        let kind = options.pencil.and_then(library::kind_named);
        return library::puzzle_in(world, &source.text, kind, source.span(0..0)).map_err(of_library);
    }
    match formats::file(source, options, world.budget)? {
        Imported::Maze(maze, found) => {
            for warning in found {
                doubts::warn_of_file(world, warning, &maze, within);
            }
            warnings::lint_typed_file(world, source, &maze, within);
            Ok(Value::maze(*maze))
        }
        Imported::Level(level) => library::moving::level(world, &level).map_err(of_library),
        Imported::Script => {
            warnings::warn_of_guess(world, source, true, within);
            last_maze(world, source, identity(world))
        }
        Imported::Embedded(script) => {
            let enclosed = world.sources.add(Path::new(&source.name), Contents::Text(script))?;
            let maze = last_maze(world, &enclosed, EMBEDDED.into())?.as_maze()?.maze.clone();
            let origin = Origin {
                file: source.name.clone(),
                identity: identity(world),
                format: "maze",
                how: "read as the maze that was saved in it".into(),
                scan: None,
                locator: None,
            };
            Ok(Value::maze(Maze { origin: Some(origin.into()), ..maze }))
        }
    }
}

/// Does `work` for another script, which is reached by way of `files`.
pub(super) fn within_files<T>(
    world: &mut World,
    files: &[PathBuf],
    audience: Audience,
    lints: Lints,
    work: impl FnOnce(&mut World) -> T,
) -> T {
    let audience = std::mem::replace(&mut world.audience, audience);
    let lints = std::mem::replace(&mut world.warnings.lints, lints);
    world.loading.extend_from_slice(files);
    let result = work(world);
    world.loading.truncate(world.loading.len() - files.len());
    world.warnings.lints = lints;
    world.audience = audience;
    result
}

fn last_maze(world: &mut World, source: &Source, path: PathBuf) -> Result<Value, Diagnostic> {
    if world.loading.contains(&path) {
        return Err(Diagnostic::new(Code::BadMazeFile, format!("`{}` loads itself", source.name))
            .with_help("declare the maze in another file"));
    }
    if world.loading.len() >= limits::CALL_DEPTH {
        return Err(Diagnostic::limit("too many files load one another", limits::CALL_DEPTH, "")
            .with_help("`save` an inner maze as `.maze`, and load that"));
    }
    let (script, errors) = syntax::parse(source, world.budget);
    if let Some(error) = errors.into_iter().next() {
        return Err(error);
    }
    let mode = std::mem::replace(&mut world.mode, Mode::Load);
    let witness = world.witness.take();
    let mistakes = std::mem::take(&mut world.mistakes);
    let outcome = within_files(world, &[path], Audience::Script, lints_for(source), |world| {
        let mut scope = Scope::default();
        with_stack(|| script::statements(world, &mut scope, &script))?;
        let Some(name) = scope.default_maze_name() else { return Ok(None) };
        match scope.value(name).ok_or(Stop::Unknown)? {
            puzzle @ Value::Puzzle(_) => Ok(Some(puzzle.clone())),
            other => Ok(Some(machine::settled(other, world)?.into_owned())),
        }
    });
    world.mode = mode;
    world.witness = witness;
    // Those in blocks that could only be previewed.
    if let Some(error) = std::mem::replace(&mut world.mistakes, mistakes).errors.into_iter().next() {
        return Err(error);
    }
    let missing = |message: &str| Diagnostic::new(Code::NoMaze, format!("`{}` {message}", source.name));
    match outcome {
        Ok(Some(maze)) => Ok(maze),
        Ok(None) => Err(missing("declares no maze")
            .with_help("a script that is loaded gives its last `maze` or `bridges`, not a family")),
        Err(Stop::Unknown) => Err(missing("builds its last maze from the answer to a question")
            .with_help("loading a script answers no question in it")),
        Err(Stop::Error(error)) => Err(error),
    }
}
