//! `load`: mazes from files.

use std::path::Path;

use super::functions::Arguments;
use super::{Event, Interpreter, Mode, Outcome, Placed, Scope, Stop};
use crate::diagnostic::{Code, Diagnostic};
use crate::import::{self, Format, Options};
use crate::source::Source;
use crate::value::Value;
use crate::{files, limits, syntax};

impl Interpreter<'_> {
    pub(super) fn load(&mut self, given: &Arguments) -> Outcome<Value> {
        let path = self.sources.holding(given.span(0)).folder.join(given.read(0, Value::as_text)?);
        let format = given.option("format", |name| Format::named(name.as_text()?))?;
        let options = Options { wall: given.option("wall", |wall| wall.as_text().map(String::from))? };
        let source =
            files::read_text(&path).and_then(|text| files::register(self.sources, &path, text)).at(given.span(0))?;
        Ok(self.maze_in(&source, format, &options)?)
    }

    /// The maze that a file holds; for a script, its last.
    pub fn maze_in(&mut self, source: &Source, format: Option<Format>, options: &Options) -> Result<Value, Diagnostic> {
        let format = format.unwrap_or_else(|| Format::of(source));
        if format == Format::Script {
            return self.last_maze(source);
        }
        let (maze, warnings) = import::file(source, format, options, self.budget)?;
        warnings.into_iter().for_each(|warning| (self.emit)(Event::Warning(warning), self.sources));
        Ok(Value::maze(maze))
    }

    fn last_maze(&mut self, source: &Source) -> Result<Value, Diagnostic> {
        let path = files::identity(Path::new(&source.name));
        if self.loading.contains(&path) {
            return Err(Diagnostic::new(Code::BadMazeFile, format!("`{}` loads itself", source.name))
                .with_help("declare the maze in another file"));
        }
        if self.loading.len() == limits::CALL_DEPTH {
            return Err(Diagnostic::limit("too many files load one another", limits::CALL_DEPTH, ""));
        }
        let (script, errors) = syntax::parse(source, self.budget);
        errors.into_iter().next().map_or(Ok(()), Err)?;

        let mut inner = Interpreter::new(self.sources, Scope::default(), self.budget, self.emit);
        (inner.mode, inner.depth, inner.loading) = (Mode::Check, self.depth, [&self.loading[..], &[path]].concat());
        if let Err(Stop::Error(fatal)) = inner.statements(&script, &mut None) {
            return Err(fatal);
        }
        inner.errors.drain(..).next().map_or(Ok(()), Err)?;
        let missing = |message: &str| Diagnostic::new(Code::NoMaze, format!("`{}` {message}", source.name));
        match inner.scope.default_maze().map(|name| inner.variable(name)) {
            Some(Ok(maze)) => Ok(maze),
            Some(Err(_)) => Err(missing("builds its last maze from the answer to a question")
                .with_help("loading a script answers no question in it")),
            None => Err(missing("declares no maze")
                .with_help("a script that is loaded gives its last `maze` or `bridges`, not a family")),
        }
    }
}
