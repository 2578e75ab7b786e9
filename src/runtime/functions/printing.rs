//! `styled` and `booklet`: how mazes are to look on a page.

use std::sync::Arc;

use super::Arguments;
use crate::base::budget::Meter;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::limits;
use crate::base::wording::counted;
use crate::model::maze::positions::Ground;
use crate::model::maze::style::Style;
use crate::model::maze::{Maze, Walk};
use crate::model::query::Kind;
use crate::runtime::value::booklet::{Booklet, Entry, PAPERS};
use crate::runtime::value::{MazeValue, Value};
use crate::runtime::{Mode, Outcome, Placed, Stop, World, question};

fn as_title(value: &Value) -> Result<String, Diagnostic> {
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

fn as_maze_or_walk(value: &Value) -> Result<&Arc<MazeValue>, Diagnostic> {
    match value {
        Value::Maze(maze) => Ok(maze),
        Value::Walk(walk) => Ok(&walk.of),
        _ => Err(value.is_not("a maze or a walk")),
    }
}

pub(super) fn styled(given: &Arguments, _: &mut Meter) -> Outcome<Value> {
    let subject = given.read(0, as_maze_or_walk)?;
    let old = Style::clone(&subject.maze.style);
    let colour = given.option("colour", as_colour)?;
    let style = Style {
        title: given.option("title", as_title)?.or(old.title).filter(|title| !title.is_empty()),
        width: given.option("width", as_width)?.or(old.width),
        wall: given.option("wall", as_wall)?.or(old.wall),
        ..old
    };
    Ok(match given.value(0) {
        Value::Walk(walk) => walk.styled(Style { route_colour: colour.or(style.route_colour), ..style }),
        _ => Value::Maze(subject.styled(Style { wall_colour: colour.or(style.wall_colour), ..style })),
    })
}

fn as_layout(value: &Value) -> Result<[usize; 2], Diagnostic> {
    let count = value.as_size(0, "the number to a page")?;
    let layout = [[1, 1], [1, 2], [2, 2], [2, 3]].into_iter().find(|[columns, rows]| columns * rows == count);
    layout.ok_or_else(|| {
        Diagnostic::bad_value(format!("{} mazes do not fill a page", value.abridged()), "write 1, 2, 4 or 6")
    })
}

pub(super) fn booklet(world: &mut World, given: &Arguments) -> Outcome<Value> {
    let items = given.value(0).as_list().map_or(std::slice::from_ref(given.value(0)), |list| &list.items);
    if items.is_empty() {
        return Err(Diagnostic::bad_value(
            "a booklet needs at least one maze",
            "write `booklet([carve(grid(20, 20))])`",
        ))
        .at(given.span(0));
    }
    if items.len() > limits::BOOKLET_MAZES {
        return Err(Diagnostic::limit("this booklet is too long", limits::BOOKLET_MAZES, "mazes")).at(given.span(0));
    }
    let as_names = |names: &Value| match &names.as_list()?.items {
        names if names.len() > items.len() => Err(Diagnostic::bad_value(
            format!("there are {} for {}", counted(names.len(), "name"), counted(items.len(), "maze")),
            "give each maze at most one",
        )),
        names => names.iter().map(as_title).collect::<Result<Vec<String>, _>>(),
    };
    let mut names = given.option("names", as_names)?.unwrap_or_default().into_iter();
    let has_answers = given.setting("answers", Value::as_boolean)?;
    let mut booklet = Booklet {
        title: given.option("title", as_title)?.unwrap_or_default(),
        entries: Vec::new(),
        layout: given.setting("per_page", as_layout)?,
        paper: PAPERS[given.choice("paper")?].1,
    };
    for (item, number) in items.iter().zip(1..) {
        let subject = as_maze_or_walk(item).at(given.span(0))?;
        let answer = match item {
            _ if !has_answers || world.mode != Mode::Run => None,
            Value::Walk(_) => Some(item.clone()),
            _ => Some(
                question::plain_solution(subject, world.budget)
                    .map_err(|stop| without_ends(stop, number))
                    .at(given.span(0))?,
            ),
        };
        let name = names.next().filter(|name| !name.is_empty()).or_else(|| subject.maze.style.title.clone());
        booklet.entries.push(Entry { name: name.unwrap_or_default(), puzzle: as_set(subject), answer });
    }
    Ok(Value::Booklet(Arc::new(booklet)))
}

fn without_ends(stop: Stop, number: usize) -> Stop {
    match stop {
        Stop::Error(error) if error.0.code == Code::NoEnd => {
            let message = format!("maze {number} of the booklet needs a start and a goal to have an answer");
            Diagnostic::new(Code::NoEnd, message).with_help("give it both, or write `answers: false`").into()
        }
        stop => stop,
    }
}

/// A puzzle with rules is set as its first position, and not as the maze of all its positions.
fn as_set(subject: &Arc<MazeValue>) -> Value {
    match (subject.maze.positions().map(|positions| &positions.on), subject.maze.starts.first()) {
        (Some(Some(Ground::Maze(ground))), _) => Value::maze(Maze::clone(ground)),
        (Some(_), Some(&first)) => Value::walk(subject.clone(), Kind::Routes, Ok(Walk { first, passages: Vec::new() })),
        _ => Value::Maze(subject.clone()),
    }
}
