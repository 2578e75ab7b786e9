//! Text to a maze, one format a file. It knows nothing of the language.

mod blocks;
mod dimacs;
mod ends;
mod lines;
mod posts;

use std::ops::Range;

use crate::budget::Budget;
use crate::diagnostic::{Code, Diagnostic};
use crate::maze::Maze;
use crate::source::Source;
use crate::wording::quoted_series;
use lines::Line;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    Blocks,
    Posts,
    Dimacs,
    /// A script, which only the evaluator can read.
    Script,
}

const FORMAT_NAMES: [(&str, Format); 4] =
    [("blocks", Format::Blocks), ("posts", Format::Posts), ("dimacs", Format::Dimacs), ("maze", Format::Script)];

impl Format {
    pub fn named(name: &str) -> Result<Format, Diagnostic> {
        let names = FORMAT_NAMES.map(|(name, _)| name);
        FORMAT_NAMES.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|&(_, format)| format).ok_or_else(
            || {
                Diagnostic::new(Code::BadValue, format!("there is no format called `{name}`"))
                    .with_help(format!("the formats are {}", quoted_series(names, "and")))
            },
        )
    }

    /// The format of a maze file that could not be anything else, whatever it is called.
    pub fn recognised(source: &Source) -> Option<Format> {
        let lines = || lines::of_file(source);
        let found = [(dimacs::recognises(lines()), Format::Dimacs), (posts::recognises(lines()), Format::Posts)];
        let found = found.into_iter().find_map(|(is_it, format)| is_it.then_some(format));
        found.or_else(|| blocks::recognises(lines()).then_some(Format::Blocks))
    }

    /// The content decides; the extension only helps.
    pub fn of(source: &Source) -> Format {
        let has_braces = || source.text.contains(['{', '=']);
        let declares = |line: Line| {
            let first = line.text.split_whitespace().next().unwrap_or_default();
            ["maze", "bridges"].iter().any(|word| first.eq_ignore_ascii_case(word)) && line.text.contains(['{', '='])
        };
        let is_script = source.name.to_lowercase().ends_with(".maze")
            || has_braces() && (!source.name.contains('.') || lines::of_file(source).any(declares));
        Format::recognised(source).unwrap_or(if is_script { Format::Script } else { Format::Blocks })
    }
}

#[derive(Default)]
pub(crate) struct Options {
    /// The characters that are wall in a picture of blocks, in place of the usual ones.
    pub wall: Option<String>,
}

/// A maze, and what was doubtful in its file.
pub(crate) type Imported = (Maze, Vec<Diagnostic>);

pub(crate) fn file(
    source: &Source,
    format: Format,
    options: &Options,
    budget: &Budget,
) -> Result<Imported, Diagnostic> {
    let lines: Vec<Line> = lines::of_file(source).collect();
    let imported = match format {
        _ if lines.iter().all(Line::is_blank) => {
            Err(bad_file(format!("`{}` is empty", source.name), "check that it was saved or copied whole"))
        }
        Format::Dimacs => dimacs::read(&lines, budget),
        Format::Posts => posts::read(lines::without_blank_ends(&lines)).map(|maze| (maze, Vec::new())),
        _ => blocks::read(lines::without_blank_ends(&lines), options, budget).map(|maze| (maze, Vec::new())),
    };
    imported.map_err(|error| error.at(source.span(0..0)))
}

/// Reads the picture that stands between three quotes in a script.
pub(crate) fn inline_picture(source: &Source, content: Range<usize>, budget: &Budget) -> Result<Maze, Diagnostic> {
    let lines = lines::of_inline_picture(source, content);
    if posts::recognises(lines.iter().copied()) {
        posts::read(lines::without_blank_ends(&lines))
    } else {
        blocks::read(lines::without_blank_ends(&lines), &Options::default(), budget)
    }
}

fn bad_file(message: impl Into<String>, help: impl Into<String>) -> Diagnostic {
    Diagnostic::new(Code::BadMazeFile, message).with_help(help)
}
