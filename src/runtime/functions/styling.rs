//! `styled`, `disc` and `image`: how a maze is to look, and what can be marked on it.

use std::sync::Arc;

use super::Arguments;
use crate::base::budget::{Budget, Halt, Meter};
use crate::base::diagnostic::Diagnostic;
use crate::base::limits;
use crate::engine::layout::river;
use crate::model::maze::Maze;
use crate::model::maze::marks::Sign;
use crate::model::maze::style::{Font, Look, Style};
use crate::runtime::puzzle::Appearance;
use crate::runtime::value::{MazeValue, Value};
use crate::runtime::{Outcome, World, artwork};

pub(super) fn as_title(value: &Value) -> Result<String, Diagnostic> {
    let title = value.as_text()?.trim();
    if title.chars().count() > limits::TITLE_LETTERS {
        return Err(Diagnostic::limit("this title is too long", limits::TITLE_LETTERS, "letters"));
    }
    Ok(title.into())
}

fn as_width(value: &Value) -> Result<u32, Diagnostic> {
    match value.as_size(1, "the width in pixels")? {
        width if width > limits::DRAWING_WIDTH => {
            Err(Diagnostic::limit("this drawing is too wide", limits::DRAWING_WIDTH, "pixels"))
        }
        width => Ok(width as u32),
    }
}

fn as_wall(value: &Value) -> Result<f64, Diagnostic> {
    let share = Some(value.as_number()?.to_f64()).filter(|&share| share > 0.0 && share < 1.0);
    share.ok_or_else(|| {
        Diagnostic::bad_value(
            format!("a wall's share of a cell is between 0 and 1, not {}", value.abridged()),
            "0.05 is thin, and 0.4 is thick",
        )
    })
}

fn as_colour(value: &Value) -> Result<[u8; 3], Diagnostic> {
    let colour = value.as_text()?.parse::<svgtypes::Color>().ok().filter(|colour| colour.alpha == u8::MAX);
    colour.map(|colour| [colour.red, colour.green, colour.blue]).ok_or_else(|| {
        Diagnostic::bad_value(
            format!("{} is not a solid colour", value.abridged()),
            r##"write it as on a web page: "navy" or "#1c7ed6""##,
        )
    })
}

/// It keeps its line ends. Blank lines at either end, and the indent that its lines share, are those of the script.
pub(super) fn as_page_text(value: &Value) -> Result<String, Diagnostic> {
    let text = value.as_text()?;
    if text.chars().count() > limits::PAGE_LETTERS {
        return Err(Diagnostic::limit("this text is too long for a page", limits::PAGE_LETTERS, "letters"));
    }
    let indent = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
    let written = text.lines().skip(1).filter(|line| !line.trim().is_empty());
    let shared = written.map(indent).min().filter(|_| text.starts_with('\n')).unwrap_or(0);
    let lines = Vec::from_iter(text.lines().map(|line| line[shared.min(indent(line))..].trim_end()));
    Ok(lines.join("\n").trim_matches('\n').into())
}

fn as_styled(value: &Value) -> Result<&Arc<MazeValue>, Diagnostic> {
    match value {
        Value::Maze(maze) => Ok(maze),
        Value::Walk(walk) => Ok(&walk.of),
        Value::Routes(routes) => Ok(&routes.of),
        Value::Network(network) => Ok(&network.of),
        _ => Err(value.is_not("a maze or a walk")),
    }
}

fn admit_look(look: Look, maze: &Maze, budget: &Budget) -> Result<Look, Diagnostic> {
    let has_cells = maze.cells().is_some() && maze.places.written.is_empty();
    let why = match look {
        _ if maze.tracing().is_some() => "it was traced from an image, and is drawn on that".into(),
        Look::Walls | Look::Squares if !has_cells => "its places are not the cells of a shape".into(),
        Look::Walls if !maze.has_walls() && !maze.geometry.is_shaped() => {
            "its passages are not steps between cells".into()
        }
        Look::Map if let Some(why) = river::objection(&maze.graph, budget).map_err(Halt::into_diagnostic)? => why,
        _ => return Ok(look),
    };
    let help = if maze.tracing().is_some() { "leave out `look:`" } else { r#"`look: "diagram"` suits any maze"# };
    Err(Diagnostic::bad_value(format!("this maze cannot have the look \"{}\": {why}", look.name()), help))
}

pub(super) fn font(world: &mut World, given: &Arguments) -> Outcome<Option<Font>> {
    let Some(index) = given.index_of("font") else { return Ok(None) };
    artwork::font(world, given.read(index, Value::as_text)?, given.span(index)).map(Some)
}

pub(super) fn styled(world: &mut World, given: &Arguments) -> Outcome<Value> {
    let start = if let Value::Puzzle(puzzle) = given.value(0) { Some(puzzle.at_its_start(world)?) } else { None };
    let subject = start.as_ref().map_or_else(|| given.read(0, as_styled), |start| Ok(start.as_maze()?))?;
    let old = Style::clone(&subject.maze.style);
    let colour = given.option("colour", as_colour)?;
    let as_look = |look| admit_look(Look::ALL[given.parameter("look").choice(look)?], &subject.maze, world.budget);
    let style = Style {
        title: given.option("title", as_title)?.or(old.title).filter(|title| !title.is_empty()),
        caption: given.option("caption", as_page_text)?.or(old.caption).filter(|caption| !caption.is_empty()),
        look: given.option("look", as_look)?.or(old.look),
        width: given.option("width", as_width)?.or(old.width),
        wall: given.option("wall", as_wall)?.or(old.wall),
        font: font(world, given)?.or(old.font),
        ..old
    };
    Ok(match given.value(0) {
        Value::Puzzle(puzzle) => {
            let style = Arc::new(Style { wall_colour: colour.or(style.wall_colour), ..style });
            puzzle.looking(Appearance { style, ..puzzle.appearance.clone() })
        }
        Value::Walk(walk) => walk.styled(Style { route_colour: colour.or(style.route_colour), ..style }),
        Value::Network(network) => {
            let maze = subject.styled(Style { route_colour: colour.or(style.route_colour), ..style });
            Value::network(maze, network.kind, network.outcome.clone())
        }
        other => {
            let maze = subject.styled(Style { wall_colour: colour.or(style.wall_colour), ..style });
            match other {
                Value::Routes(routes) => Value::routes(maze, Some(routes.ways().cloned().collect())),
                _ => Value::Maze(maze),
            }
        }
    })
}

/// A text, or a number as one.
pub(in crate::runtime) fn as_clue(value: &Value) -> Result<compact_str::CompactString, Diagnostic> {
    let text = if let Value::Number(number) = value { number.to_string() } else { value.as_text()?.to_owned() };
    if text.chars().count() > limits::TITLE_LETTERS {
        return Err(Diagnostic::limit("this mark is too long", limits::TITLE_LETTERS, "letters"));
    }
    Ok(text.into())
}

pub(super) fn disc(given: &Arguments, _: &mut Meter) -> Outcome<Value> {
    let text = given.read_or_default(0, as_clue)?;
    Ok(Value::Sign(Arc::new(Sign::Disc { text, fill: given.option("fill", as_colour)? })))
}

pub(super) fn image(world: &mut World, given: &Arguments) -> Outcome<Value> {
    let picture = artwork::illustration(world, given.read(0, Value::as_text)?, given.span(0))?;
    Ok(Value::Sign(Arc::new(Sign::Image(picture))))
}
