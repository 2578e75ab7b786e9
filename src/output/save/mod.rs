//! Values as the contents of files, one format a file.

mod csv;
mod dot;
mod graphml;
#[cfg(feature = "images")]
mod painter;
#[cfg(feature = "images")]
mod pdf;
pub(crate) mod picture;
#[cfg(feature = "images")]
mod png;
mod rules;
mod script;
#[cfg(feature = "images")]
mod stencil;
pub(crate) mod svg;

use crate::base::help::Help;
use crate::model::maze::Maze;
use crate::output::drawing::{self, Destination, Drawing};
use crate::output::play::Play;
use std::path::Path;

use crate::base::budget::{Budget, Halt};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::wording::{quoted_series, series};
use crate::formats::embedded;
use crate::output::footprint::{self, Form, Medium};
use crate::output::{self, Look};
use crate::runtime::Encoded;
use crate::runtime::value::Value;

/// `None` for a value that the format cannot hold. It asks first for the memory that it will take.
type Encode = fn(&Value, &Budget) -> Result<Option<Encoded>, Failure>;

#[derive(Clone, Copy)]
pub(crate) struct SaveFormat {
    pub extension: &'static str,
    encode: Encode,
}

const FORMATS: &[SaveFormat] = &[
    SaveFormat { extension: ".svg", encode: enclosing_svg },
    #[cfg(feature = "images")]
    SaveFormat { extension: ".png", encode: png::encode },
    #[cfg(feature = "images")]
    SaveFormat { extension: ".pdf", encode: pdf::encode },
    SaveFormat { extension: ".txt", encode: text },
    SaveFormat { extension: ".dot", encode: |value, budget| listing(value, budget, |maze| Ok(dot::text(maze))) },
    SaveFormat { extension: ".graphml", encode: |value, budget| listing(value, budget, graphml::text) },
    SaveFormat { extension: ".csv", encode: csv::encode },
    SaveFormat { extension: ".json", encode: json },
    SaveFormat { extension: ".maze", encode: sealed_script },
];

impl From<Vec<u8>> for Encoded {
    fn from(bytes: Vec<u8>) -> Encoded {
        Encoded { bytes, warning: None }
    }
}

impl From<String> for Encoded {
    fn from(text: String) -> Encoded {
        text.into_bytes().into()
    }
}

/// So that `?` takes a [`Halt`] too.
struct Failure(Diagnostic);

impl From<Diagnostic> for Failure {
    fn from(error: Diagnostic) -> Failure {
        Failure(error)
    }
}

impl From<Halt> for Failure {
    fn from(halt: Halt) -> Failure {
        Failure(halt.into_diagnostic())
    }
}

fn cannot_save(message: impl Into<String>, help: impl Into<Help>) -> Diagnostic {
    Diagnostic::new(Code::CannotSave, message).with_help(help)
}

impl SaveFormat {
    pub fn of(path: &Path) -> Result<SaveFormat, Diagnostic> {
        let name = path.to_string_lossy();
        FORMATS.iter().copied().find(|format| name.to_lowercase().ends_with(format.extension)).ok_or_else(|| {
            let help = format!("end it with {}", quoted_series(FORMATS.iter().map(|format| format.extension), "or"));
            cannot_save(format!("the name `{name}` does not say which format to save in"), help)
        })
    }

    /// A maze without its rules would have other answers, so that is an error. Any other loss is a warning.
    fn loss(self, maze: &Maze) -> Result<Option<Diagnostic>, Diagnostic> {
        const PASSAGES_ALONE: [&str; 4] = [".txt", ".dot", ".graphml", ".csv"];
        let extension = self.extension;
        let help = "`.maze`, `.json`, `.svg` and `.png` hold all of a maze";
        if !PASSAGES_ALONE.contains(&extension) {
            return Ok(None);
        }
        if maze.has_rules() || maze.pencil.is_some() {
            let of_clues = maze.pencil.as_ref().map_or("", |_| "; for the clues alone, save its `.clues`");
            let message = format!("`{extension}` cannot hold the rules of this maze");
            return Err(cannot_save(message, format!("{help}{of_clues}")));
        }
        let lost = [(!maze.marks.is_empty(), "the marks"), (maze.asked.is_some(), "the `ask`")];
        let lost = series(lost.into_iter().filter_map(|(is_lost, what)| is_lost.then_some(what)), "and");
        let message = format!("`{extension}` has no room for {lost} of this maze");
        Ok((!lost.is_empty()).then(|| Diagnostic::new(Code::NotSaved, message).with_help(help)))
    }

    pub fn encode(self, value: &Value, budget: &Budget) -> Result<Encoded, Diagnostic> {
        budget
            .reserve(maze(value).map_or(0, |maze| 100 * maze.graph.passage_count()))
            .map_err(Halt::into_diagnostic)?;
        if let Value::Plan(plan) = value
            && ![".txt", ".json"].contains(&self.extension)
        {
            plan.found()?;
        }
        let loss = maze(value).map(|maze| self.loss(maze)).transpose()?.flatten();
        let encoded = (self.encode)(value, budget).map_err(|Failure(error)| error)?;
        encoded.map(|encoded| Encoded { warning: encoded.warning.or(loss), ..encoded }).ok_or_else(|| {
            let help = "a booklet is a `.pdf`; images are of one maze, walk, board, seating or chart, \
                        `.dot`, `.graphml` and `.maze` of a maze, and `.csv` also of a list of records or seatings; \
                        `.txt` and `.json` take anything";
            cannot_save(format!("{} cannot be saved as `{}`", value.described(), self.extension), help)
        })
    }
}

fn maze(value: &Value) -> Option<&Maze> {
    if let Value::Maze(value) = value { Some(&value.maze) } else { None }
}

/// For a format that names every place and passage of a maze.
fn listing(
    value: &Value,
    budget: &Budget,
    text: fn(&Maze) -> Result<String, Diagnostic>,
) -> Result<Option<Encoded>, Failure> {
    let Some(maze) = maze(value) else { return Ok(None) };
    footprint::admit_listing(maze, budget)?;
    Ok(Some(text(maze)?.into()))
}

fn as_script(maze: &Maze, budget: &Budget) -> Result<String, Halt> {
    // A picture is written as one, with no names.
    if !maze.graph.is_lattice() {
        footprint::admit_listing(maze, budget)?;
    }
    Ok(script::text(maze))
}

fn sealed_script(value: &Value, budget: &Budget) -> Result<Option<Encoded>, Failure> {
    let Some(maze) = maze(value) else { return Ok(None) };
    Ok(Some(embedded::with_seal(&as_script(maze, budget)?).into()))
}

/// The script that goes into a drawing. A walk on an image is read back from the image.
fn enclosed(value: &Value, drawing: &Drawing, budget: &Budget) -> Result<Option<String>, Halt> {
    let is_enclosed = Play::of(value).is_none() && (!drawing.is_overlay || maze(value).is_some());
    value.subject().filter(|_| is_enclosed).map(|maze| as_script(maze, budget)).transpose()
}

fn enclosing_svg(value: &Value, budget: &Budget) -> Result<Option<Encoded>, Failure> {
    let Some(drawing) = drawing::alone(value, Destination::Screen, budget)? else { return Ok(None) };
    let script = enclosed(value, &drawing, budget)?;
    let svg = svg::text(&drawing, budget)?;
    Ok(Some(script.map(|script| embedded::put_in_svg(&svg, &script)).unwrap_or(svg).into()))
}

fn text(value: &Value, budget: &Budget) -> Result<Option<Encoded>, Failure> {
    footprint::admit_answer(value, false, Medium::Pipe, budget)?;
    let text = match maze(value) {
        Some(maze) => picture::text(maze).map_err(|why| {
            cannot_save(format!("this maze cannot be saved as a picture: {why}"), "`.maze` holds any maze")
        })?,
        None => output::text::value(value, Look::PLAIN) + "\n",
    };
    Ok(Some(text.into()))
}

fn json(value: &Value, budget: &Budget) -> Result<Option<Encoded>, Failure> {
    footprint::admit(value, Form::Fields, budget)?;
    let document = output::json::document(value);
    let text = match maze(value) {
        Some(maze) => embedded::put_in_json(&document, &script::text(maze)),
        None => document + "\n",
    };
    Ok(Some(text.into()))
}
