//! Files to mazes, one format a file. It knows nothing of the language.

mod centre;
mod contents;
mod decoding;
pub mod embedded;
mod ends;
mod fences;
#[cfg(feature = "images")]
pub mod fonts;
mod foreign;
mod format;
mod graphs;
mod hints;
#[cfg(feature = "images")]
mod image;
mod json_grid;
#[cfg(feature = "images")]
pub mod letters;
pub mod levels;
mod lines;
mod margins;
#[cfg(feature = "images")]
pub mod mask;
mod micromouse;
mod options;
#[cfg(feature = "images")]
pub mod raster;
mod recognise;
mod symbols;
mod text;
mod tiles;
pub mod walled;
#[cfg(feature = "workbooks")]
mod workbook;

use std::ops::Range;
use std::sync::Arc;

use crate::base::budget::{Budget, Halt, Meter};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::help::Help;
use crate::base::source::{Source, Span};
use crate::model::maze::Maze;
use crate::model::maze::origin::{Locator, Origin, Scan};
pub use decoding::decoded;
pub use format::Format;
use format::Reader;
pub use graphs::graphml::PAIR as GRAPHML_PAIR;
pub use graphs::guests::{guest_list, is_guest_list};
pub use graphs::sheet::sheet;
use json_grid::JsonGrid;
use lines::Line;
pub use options::{OPTION_NAMES, OPTIONS, Options, Setter};
pub use recognise::recognise;

/// What a file holds.
pub enum Imported {
    /// A maze, and what was doubtful in its file.
    Maze(Box<Maze>, Vec<Diagnostic>),
    /// The file is a script, which only the evaluator can read.
    Script,
    /// The script that `save` put into a drawing.
    Embedded(String),
    /// The rules of Sokoban are the evaluator's.
    Level(levels::Level),
}

/// One reading of a file: what the user asked for, and what there is to tell them afterwards.
struct Job<'a> {
    options: &'a Options,
    meter: Meter<'a>,
    warnings: Vec<Diagnostic>,
    /// The choices that the reader made, for the line that says how the file was read.
    remarks: Vec<String>,
    /// Whether the picture is written in a script, where no option can say how to read it.
    is_inline: bool,
    locator: Option<Locator>,
    /// Reads the file again with other options, so that a hint can be tried on it. A picture in a script has none, and
    /// so needs no reader of files.
    read_again: Option<&'a ReadAgain<'a>>,
}

type ReadAgain<'a> = dyn Fn(&Options) -> Result<Imported, Diagnostic> + 'a;

impl<'a> Job<'a> {
    fn new(options: &'a Options, budget: &'a Budget) -> Job<'a> {
        Job {
            options,
            meter: budget.meter(),
            warnings: Vec::new(),
            remarks: Vec::new(),
            is_inline: false,
            locator: None,
            read_again: None,
        }
    }

    fn tick(&mut self, steps: usize) -> Result<(), Diagnostic> {
        self.meter.tick(steps).map_err(Halt::into_diagnostic)
    }

    fn reserve(&self, bytes: usize) -> Result<(), Diagnostic> {
        self.meter.budget.reserve(bytes).map_err(Halt::into_diagnostic)
    }

    fn filled<T: Clone>(&self, value: T, len: usize) -> Result<Vec<T>, Diagnostic> {
        self.meter.budget.filled(value, len).map_err(Halt::into_diagnostic)
    }

    /// Warns that the file may have been meant otherwise than it is read.
    fn doubt(&mut self, message: impl Into<String>, help: impl Into<Help>, span: Option<Span>) {
        let warning = Diagnostic::new(Code::DoubtfulReading, message).with_help(help);
        self.warnings.push(span.into_iter().fold(warning, Diagnostic::at));
    }

    fn finish(self, maze: Maze, source: &Source, format: Format, scan: Option<Scan>) -> Imported {
        let how = std::iter::once(format!("read as {}", format.described(scan.is_some()))).chain(self.remarks);
        let how = how.collect::<Vec<String>>().join("; ");
        let file = source.name.clone();
        let identity = self.meter.budget.host().identity(source.name.as_ref());
        let origin = Origin { file, identity, format: format.name(), how, scan, locator: self.locator };
        Imported::Maze(Box::new(Maze { origin: Some(Arc::new(origin)), ..maze }), self.warnings)
    }
}

pub fn file(source: &Source, options: &Options, budget: &Budget) -> Result<Imported, Diagnostic> {
    // A trial tries nothing further.
    let read_again = |options: &Options| text_file(source, Job::new(options, budget));
    let job = Job::new(options, budget);
    let imported = match &source.image {
        #[cfg(feature = "images")]
        Some(bytes) => image::read(bytes, source, job),
        _ => text_file(
            source,
            Job { read_again: Some(&read_again), warnings: Vec::from_iter(source.guess(true)), ..job },
        ),
    };
    let imported = imported.map_err(|error| match source.guess(true) {
        Some(guess) if error.0.code == Code::BadMazeFile => {
            let own = error.0.help.clone().map(|help| help + "\n").unwrap_or_default();
            error.with_help(own + guess.message() + "; " + guess.0.help.unwrap_or_default())
        }
        _ => error,
    });
    let in_the_file = |diagnostic: Diagnostic| diagnostic.at(source.span(0..0));
    match imported.map_err(in_the_file)? {
        Imported::Maze(maze, warnings) => Ok(Imported::Maze(maze, warnings.into_iter().map(in_the_file).collect())),
        script => Ok(script),
    }
}

fn text_file(source: &Source, mut job: Job) -> Result<Imported, Diagnostic> {
    if source.text.trim().is_empty() {
        return Err(bad_file(format!("`{}` is empty", source.name), "check that it was saved or copied whole"));
    }
    let format = match job.options.format {
        Some(format) => format,
        None if job.options.level.is_some() => Format::Sokoban,
        None if let Some(script) = crate::formats::embedded::in_text(&source.text)? => {
            return Ok(Imported::Embedded(script));
        }
        None => recognise(source).format(&source.name, &job)?,
    };
    job.options.suit(format, false)?;
    let maze = match format.reader() {
        Reader::Script => return Ok(Imported::Script),
        Reader::Levels => return levels::chosen(source, job.options).map(Imported::Level),
        Reader::Image => Err(options::other_medium(format, false)),
        Reader::Text(read) => read(source, &mut job),
        Reader::Lines(read) => read(lines::without_blank_ends(&all_lines(source, &mut job)?), &mut job),
        Reader::Picture(_) => picture_in_file(format, source, &mut job),
    }?;
    let maze = job.options.with_diagonals(maze, format, &mut job.remarks)?;
    Ok(job.finish(maze, source, format, None))
}

fn all_lines<'a>(source: &'a Source, job: &mut Job) -> Result<Vec<Line<'a>>, Diagnostic> {
    job.reserve(lines::of_file(source).count() * size_of::<Line>())?;
    if let Some(grid) = JsonGrid::find(source) {
        grid.tell(job);
        return Ok(grid.lines);
    }
    Ok(lines::of_file(source).collect())
}

fn picture_in_file(format: Format, source: &Source, job: &mut Job) -> Result<Maze, Diagnostic> {
    let lines = all_lines(source, job)?;
    let margins = margins::Margins::of(&lines);
    // Asked for as blocks, words are labels on the floor.
    if margins.has_words && job.options.format == Some(Format::Blocks) {
        return picture(format, &lines, job);
    }
    margins.tell(job);
    picture(format, margins.picture, job)
}

fn picture(format: Format, lines: &[Line], job: &mut Job) -> Result<Maze, Diagnostic> {
    let Some(read) = format.picture_reader() else { unreachable!("{format:?} is no picture") };
    // The readers keep four bytes for each character, and a lattice for the longest line.
    job.reserve(lines.iter().map(|line| 4 * line.text.len() + 50).sum())?;
    read(lines::without_blank_ends(lines), job)
}

/// Reads the picture that stands between three quotes in a script. Also gives where its cells stand there.
pub fn located_picture(
    source: &Source,
    content: Range<usize>,
    budget: &Budget,
) -> Result<(Maze, Option<Locator>), Diagnostic> {
    let lines = lines::of_inline_picture(source, content);
    let options = Options::default();
    let format = recognise::picture(lines.iter().copied()).unwrap_or(Format::Blocks);
    let mut job = Job { is_inline: true, ..Job::new(&options, budget) };
    Ok((picture(format, &lines, &mut job)?, job.locator))
}

pub fn inline_picture(source: &Source, content: Range<usize>, budget: &Budget) -> Result<Maze, Diagnostic> {
    Ok(located_picture(source, content, budget)?.0)
}

fn bad_file(message: impl Into<String>, help: impl Into<Help>) -> Diagnostic {
    Diagnostic::new(Code::BadMazeFile, message).with_help(help)
}

fn ambiguous(message: impl Into<String>, help: impl Into<Help>) -> Diagnostic {
    Diagnostic::new(Code::Ambiguous, message).with_help(help)
}
