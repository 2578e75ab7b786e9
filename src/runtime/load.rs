//! `load` and `import`: mazes and names from files.

use crate::base::help::Suggestion;
use crate::syntax::ast::Expr;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::functions::Arguments;
use super::{Interpreter, Lints, Mode, Outcome, Placed, Scope, Stop};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::source::{Contents, Source, Span};
use crate::formats::{self, Imported, Options, Setter};
use crate::model::maze::Maze;
use crate::model::maze::origin::Origin;
use crate::runtime::value::Value;

use crate::base::limits;
use crate::syntax;

/// Stands among the scripts being loaded while one runs that was enclosed in a drawing.
const EMBEDDED: &str = "";

fn options_in(given: &Arguments) -> Outcome<Options> {
    let mut options = Options::default();
    for option in formats::OPTIONS {
        given.option(option.name, |value| match option.setter {
            Setter::Text(set) => set(&mut options, value.as_text()?),
            Setter::Truth(set) => set(&mut options, value.as_boolean()?),
            Setter::Number(set) => set(&mut options, value.as_number()?),
        })?;
    }
    Ok(options)
}

/// The names and passages in a script that `save` wrote are no slips.
fn lints_for(source: &Source) -> Lints {
    if formats::embedded::is_saved(&source.text) { Lints::None } else { Lints::OfAnswers }
}

impl Interpreter<'_> {
    pub(super) fn load(&mut self, given: &Arguments) -> Outcome<Value> {
        let path = self.path_from(given.read(0, Value::as_text)?, given.span(0))?;
        let options = options_in(given)?;
        let source = self.surroundings.read(&path, &options).and_then(|contents| self.sources.add(&path, contents));
        Ok(self.maze_in(&*source.at(given.span(0))?, &options, &[given.span(0)])?)
    }

    /// A path is relative to the script in which it is written.
    fn path_from(&self, name: &str, span: Span) -> Result<PathBuf, Diagnostic> {
        if self.loading.last().is_some_and(|path| path.as_os_str() == EMBEDDED) {
            return Err(Diagnostic::new(Code::BadMazeFile, "a saved drawing cannot load other files"));
        }
        Ok(self.sources.holding(span).folder.join(name))
    }

    /// The file of `read` or `rows`.
    pub(super) fn given_text_file(&mut self, given: &Arguments) -> Outcome<Arc<Source>> {
        let source = self.text_file(given.read(0, Value::as_text)?, &options_in(given)?, given.span(0))?;
        let without_load = |suggestion: &Suggestion| match suggestion {
            Suggestion::LoadOption { name, value } => Some(format!("`{name}: {value}`")),
            _ => None,
        };
        if let Some(warning) = source.guess(true) {
            self.warn(warning.reworded(without_load), &[given.span(0)]);
        }
        Ok(source)
    }

    fn text_file(&mut self, name: &str, options: &Options, span: Span) -> Outcome<Arc<Source>> {
        let path = self.path_from(name, span)?;
        match self.surroundings.read(&path, options).at(span)? {
            Contents::Image(_) => Err(Diagnostic::new(Code::UnreadableFile, format!("`{name}` is an image, not text"))
                .with_help("`load` reads the maze in an image"))
            .at(span),
            text => self.sources.add(&path, text).at(span),
        }
    }

    #[cfg(feature = "images")]
    pub(super) fn image_file(&mut self, name: &str, span: Span) -> Outcome<Arc<[u8]>> {
        let path = self.path_from(name, span)?;
        let contents = self.surroundings.read(&path, &Options::default()).at(span)?;
        let image = if let Contents::Image(image) = &contents { Some(image.clone()) } else { None };
        // Among the sources it is known to have been read, so that nothing is saved over it.
        self.sources.add(&path, contents).at(span)?;
        let help = || format!("for a picture in text, write `board(read({}))`", crate::base::wording::as_string(name));
        image
            .ok_or_else(|| Diagnostic::new(Code::UnreadableFile, format!("`{name}` is not an image")).with_help(help()))
            .at(span)
    }

    pub(super) fn import(&mut self, path: &Expr) -> Outcome<()> {
        let outcome = self.imported(path);
        self.scope.lacks_a_name |= outcome.is_err() && self.mode != Mode::Run;
        self.scope.absorb(outcome?);
        Ok(())
    }

    /// All that a script declares. It sees nothing of the one that imports it.
    fn imported(&mut self, path: &Expr) -> Outcome<Scope> {
        let name = self.value(path)?;
        // The script may yet save the file.
        let source = self
            .text_file(name.as_text().at(path.span)?, &Options::default(), path.span)
            .map_err(|stop| if self.mode == Mode::Preview { Stop::Unknown } else { stop })?;
        let (identity, own) =
            (self.surroundings.identity(Path::new(&source.name)), &self.sources.holding(path.span).name);
        if self.loading.contains(&identity) || identity == self.surroundings.identity(Path::new(own)) {
            let error = Diagnostic::new(
                Code::BadMazeFile,
                format!("`{}` imports itself, directly or by way of other files", source.name),
            );
            return Err(error.with_help("move what the files share into one that imports neither")).at(path.span);
        }
        if self.loading.len() >= 2 * limits::CALL_DEPTH {
            return Err(Diagnostic::limit("too many files import one another", limits::CALL_DEPTH, "")).at(path.span);
        }
        let importer = self.surroundings.identity(Path::new(own));
        let (script, errors) = syntax::parse(&source, self.budget);
        errors.into_iter().next().map_or(Ok(()), Err)?;
        let outer = (std::mem::take(&mut self.scope), self.is_quiet, self.lints, self.loading.clone());
        self.is_quiet = true;
        // An import is read once for each pass, and each reading has spans of its own.
        self.lints = if self.mode == Mode::Run { lints_for(&source) } else { Lints::None };
        if self.mode != Mode::Preview {
            self.warn_of_guess(&source, false, &[path.span]);
        }
        self.loading.extend([importer, identity]);
        let outcome = self.statements(&script, &mut None);
        let scope = std::mem::take(&mut self.scope);
        (self.scope, self.is_quiet, self.lints, self.loading) = outer;
        outcome.map(|()| scope)
    }

    /// The maze that a file holds; for a script, its last. A comment at `within` can allow its warnings.
    pub fn maze_in(&mut self, source: &Source, options: &Options, within: &[Span]) -> Result<Value, Diagnostic> {
        match formats::file(source, options, self.budget)? {
            Imported::Maze(maze, warnings) => {
                for warning in warnings {
                    self.warn_of_file(warning, &maze, within);
                }
                self.lint_typed_file(source, &maze, within);
                Ok(Value::maze(*maze))
            }
            Imported::Script => {
                self.warn_of_guess(source, true, within);
                self.last_maze(source, self.surroundings.identity(Path::new(&source.name)))
            }
            Imported::Embedded(script) => {
                let enclosed = self.sources.add(Path::new(&source.name), Contents::Text(script))?;
                let maze = self.last_maze(&enclosed, EMBEDDED.into())?.as_maze()?.maze.clone();
                let how = "read as the maze that was saved in it".into();
                let (file, identity) = (source.name.clone(), self.surroundings.identity(source.name.as_ref()));
                let origin = Origin { file, identity, format: "maze", how, scan: None, locator: None };
                Ok(Value::maze(Maze { origin: Some(origin.into()), ..maze }))
            }
        }
    }

    fn last_maze(&mut self, source: &Source, path: PathBuf) -> Result<Value, Diagnostic> {
        if self.loading.contains(&path) {
            return Err(Diagnostic::new(Code::BadMazeFile, format!("`{}` loads itself", source.name))
                .with_help("declare the maze in another file"));
        }
        if self.loading.len() >= limits::CALL_DEPTH {
            return Err(Diagnostic::limit("too many files load one another", limits::CALL_DEPTH, "")
                .with_help("`save` an inner maze as `.maze`, and load that"));
        }
        let (script, errors) = syntax::parse(source, self.budget);
        errors.into_iter().next().map_or(Ok(()), Err)?;

        let mut inner = Interpreter::new(self.sources, Scope::default(), self.budget, self.surroundings);
        (inner.mode, inner.depth, inner.loading) = (Mode::Check, self.depth, [&self.loading[..], &[path]].concat());
        inner.lints = lints_for(source);
        let outcome = inner.statements(&script, &mut None);
        self.doubts.append(&mut inner.doubts);
        if let Err(Stop::Error(fatal)) = outcome {
            return Err(fatal);
        }
        inner.errors.drain(..).next().map_or(Ok(()), Err)?;
        let missing = |message: &str| Diagnostic::new(Code::NoMaze, format!("`{}` {message}", source.name));
        let last = inner.scope.default_maze().map(|name| inner.variable(name));
        match last.map(|last| inner.unfolded_if_puzzle(last?)) {
            Some(Ok(maze)) => Ok(maze),
            Some(Err(Stop::Error(error))) => Err(error),
            Some(Err(_)) => Err(missing("builds its last maze from the answer to a question")
                .with_help("loading a script answers no question in it")),
            None => Err(missing("declares no maze")
                .with_help("a script that is loaded gives its last `maze` or `bridges`, not a family")),
        }
    }
}
