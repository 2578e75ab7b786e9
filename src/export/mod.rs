//! Values as the contents of files, one format a file.

mod csv;
mod dot;
mod picture;
mod png;
mod script;

use std::path::Path;

use crate::budget::{Budget, Halt};
use crate::diagnostic::{Code, Diagnostic};
use crate::enclosure;
use crate::render::figure::Figure;
use crate::render::footprint::{self, Form, Medium};
use crate::render::{self, Look};
use crate::value::Value;
use crate::wording::quoted_series;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    Svg,
    Png,
    Text,
    Dot,
    Csv,
    Json,
    Script,
}

const EXTENSIONS: [(&str, Format); 7] = [
    (".svg", Format::Svg),
    (".png", Format::Png),
    (".txt", Format::Text),
    (".dot", Format::Dot),
    (".csv", Format::Csv),
    (".json", Format::Json),
    (".maze", Format::Script),
];

fn cannot_save(message: impl Into<String>, help: impl Into<String>) -> Diagnostic {
    Diagnostic::new(Code::CannotSave, message).with_help(help)
}

impl Format {
    pub fn of(path: &Path) -> Result<Format, Diagnostic> {
        let name = path.to_string_lossy();
        EXTENSIONS
            .iter()
            .find(|(extension, _)| name.to_lowercase().ends_with(extension))
            .map(|&(_, format)| format)
            .ok_or_else(|| {
                let help = format!("end it with {}", quoted_series(EXTENSIONS.map(|(extension, _)| extension), "or"));
                cannot_save(format!("the name `{name}` does not say which format to save in"), help)
            })
    }

    /// Asks for the memory that the text will take. A drawing asks for its own.
    fn admit(self, value: &Value, budget: &Budget) -> Result<(), Halt> {
        if let Ok(value) = value.as_maze() {
            budget.reserve(100 * value.maze.graph.passage_count())?;
        }
        match (self, value.subject()) {
            (Format::Json | Format::Csv, _) => footprint::admit(value, Form::Fields, budget),
            (Format::Text, _) => footprint::admit_answer(value, false, Medium::Pipe, budget),
            // A picture is written as one, with no names.
            (_, Some(maze)) if self == Format::Dot || !maze.graph.is_lattice() => {
                footprint::admit_listing(maze, budget)
            }
            _ => footprint::admit(value, Form::Text, budget),
        }
    }

    pub fn bytes(self, value: &Value, budget: &Budget) -> Result<Vec<u8>, Diagnostic> {
        let unsuited = || {
            let (extension, _) = EXTENSIONS.iter().find(|&&(_, format)| format == self).unwrap_or(&EXTENSIONS[0]);
            let help = "images are of one maze, walk or seating, `.dot` and `.maze` of a maze, and `.csv` also of a \
                        list of records or seatings; `.txt` and `.json` take anything";
            cannot_save(format!("{} cannot be saved as `{extension}`", value.described()), help)
        };
        let maze = || value.as_maze().map(|value| &value.maze).map_err(|_| unsuited());
        self.admit(value, budget).map_err(Halt::into_diagnostic)?;
        let text = match self {
            Format::Svg | Format::Png => {
                let drawing = match value.as_one_seating() {
                    Some(seating) => render::svg::seating::draw(seating, budget),
                    None => render::svg::draw(&Figure::of(value).ok_or_else(unsuited)?, self == Format::Png, budget),
                };
                let drawing = drawing.map_err(Halt::into_diagnostic)?;
                // A walk on an image is read back from the image.
                let is_enclosed = drawing.backdrop.is_none() || value.as_maze().is_ok();
                let script = value.subject().filter(|_| is_enclosed).map(script::text);
                if self == Format::Png {
                    return png::bytes(&drawing, script.as_deref(), budget);
                }
                let svg = png::with_backdrop(drawing, budget)?;
                script.map(|script| enclosure::put_in_svg(&svg, &script)).unwrap_or(svg)
            }
            Format::Csv => return csv::bytes(value).ok_or_else(unsuited),
            Format::Text => match maze() {
                Ok(maze) => picture::text(maze).map_err(|why| {
                    cannot_save(format!("this maze cannot be saved as a picture: {why}"), "`.maze` holds any maze")
                })?,
                Err(_) => render::text::value(value, Look::PLAIN) + "\n",
            },
            Format::Json => match maze() {
                Ok(maze) => enclosure::put_in_json(&render::json::document(value), &script::text(maze)),
                Err(_) => render::json::document(value) + "\n",
            },
            Format::Dot => dot::text(maze()?),
            Format::Script => script::text(maze()?),
        };
        Ok(text.into())
    }
}
