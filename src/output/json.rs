//! Answers and diagnostics as JSON, one object a line. Numbers that a script computes are strings, so that they stay
//! exact.

use crate::model::maze::Walk;
use serde_json::{Value as Json, json};

use super::is_hazard;
use crate::base::diagnostic::Diagnostic;
use crate::model::guided::{Choice, Guide};
use crate::model::maze::{Maze, PassageId, PlaceId};
use crate::model::seating::Person;
use crate::runtime::puzzle;
use crate::runtime::value::Value;

pub(crate) fn answer(line: usize, value: &Value) -> String {
    let mut object = json!({ "line": line, "type": value.type_name(), "value": of(value) });
    if matches!(value, Value::List(list) if list.has_more) {
        object["more"] = true.into();
    }
    one_line(&object)
}

/// The value alone, for a file.
pub(crate) fn document(value: &Value) -> String {
    one_line(&of(value))
}

/// `file` is what to name if the diagnostic points at no source, as when a file cannot be read.
pub(crate) fn diagnostic(diagnostic: &Diagnostic, file: &str) -> String {
    let (start, end) = (diagnostic.position().unwrap_or((1, 1)), diagnostic.end_position().unwrap_or((1, 1)));
    let fix = diagnostic.0.fix.as_ref().and_then(|fix| {
        let [start, end] = diagnostic.corners(fix.span)?;
        Some(json!({
            "line": start.0,
            "column": start.1,
            "end_line": end.0,
            "end_column": end.1,
            "replacement": fix.replacement,
        }))
    });
    one_line(&json!({
        "file": diagnostic.file().unwrap_or(file),
        "line": start.0,
        "column": start.1,
        "end_line": end.0,
        "end_column": end.1,
        "severity": diagnostic.severity(),
        "code": diagnostic.code(),
        "message": diagnostic.message(),
        "help": diagnostic.help(),
        "fix": fix,
    }))
}

/// JSON allows some control characters raw in its strings, which is the only place where they can be.
fn one_line(object: &Json) -> String {
    let line = object.to_string();
    if !line.contains(is_hazard) {
        return line;
    }
    line.chars().map(|c| if is_hazard(c) { format!("\\u{:04x}", c as u32) } else { c.to_string() }).collect()
}

fn places(maze: &Maze, places: impl Iterator<Item = PlaceId>) -> Json {
    places.map(|place| maze.place_name(place).into_string()).collect()
}

fn passages(maze: &Maze, passages: impl Iterator<Item = PassageId>) -> Json {
    passages.map(|passage| maze.passage_name(passage).into_string()).collect()
}

fn of(value: &Value) -> Json {
    match value {
        Value::Number(_) | Value::Text(_) => value.to_string().into(),
        Value::Puzzle(_) | Value::Names(_) | Value::Function(_) | Value::Unknown => value.to_string().into(),
        Value::Pair(_) | Value::Tuple(_) => value.members().unwrap_or_default().iter().map(of).collect(),
        Value::Board(board) => board.squares.chunks(board.columns).map(String::from_iter).collect(),
        Value::Booklet(booklet) => {
            let names = Json::from_iter(booklet.entries.iter().map(|entry| entry.name.as_str()));
            json!({ "title": booklet.title, "names": names })
        }
        Value::Boolean(truth) => (*truth).into(),
        Value::List(list) => list.items.iter().map(of).collect(),
        Value::Record(record) => record.fields.iter().map(|(name, value)| (name.as_str(), of(value))).collect(),
        Value::Maze(value) => {
            let maze = &value.maze;
            json!({
                "places": places(maze, maze.graph.places()),
                "passages": passages(maze, maze.graph.passage_ids()),
                "starts": places(maze, maze.starts.iter().copied()),
                "goals": places(maze, maze.goals.iter().copied()),
            })
        }
        Value::Routes(answer) => {
            let found = !answer.routes.is_empty();
            json!({
                "found": found,
                "length": found.then(|| answer.length().to_string()),
                "steps": found.then(|| answer.steps().to_string()),
                "routes": found.then(|| Json::from_iter(answer.routes.iter().map(of))),
            })
        }
        Value::Table(table) => {
            let names = |pair: [Person; 2]| Json::from_iter(pair.map(|person| table.name(person).into_string()));
            let rules = |pairs: &[[Person; 2]]| Json::from_iter(pairs.iter().copied().map(names));
            let couples: Json = table.partners().map(names).collect();
            json!({ "couples": couples, "apart": rules(&table.apart), "beside": rules(&table.beside) })
        }
        Value::Seating(seating) => {
            let found = seating.outcome.is_ok();
            json!({ "found": found, "people": found.then(|| Json::from_iter(seating.names().map(String::from))) })
        }
        Value::Walk(value) => {
            let (maze, walk) = (value.maze(), value.outcome.as_ref().ok());
            let mut object = json!({
                "found": value.is_found(),
                "length": walk.map(|walk| walk.length(&maze.graph).to_string()),
                "steps": walk.map(|walk| walk.passages.len().to_string()),
                "places": walk.map(|walk| places(maze, walk.places(&maze.graph))),
                "passages": walk.map(|walk| passages(maze, walk.passages.iter().copied())),
            });
            if let Some(positions) = maze.positions() {
                let moves =
                    |walk: &Walk| Json::from_iter(walk.passages.iter().map(|&id| maze.caption(id).unwrap_or_default()));
                object["moves"] = walk.map(moves).into();
                object["positions"] = walk
                    .map(|walk| {
                        Json::from_iter(walk.places(&maze.graph).map(|place| of(&puzzle::record_at(positions, place))))
                    })
                    .into();
            }
            if let Some((guided, walk)) =
                value.guided.as_ref().filter(|guided| guided.guide == Guide::Tremaux).zip(walk)
            {
                let choice = |&Choice { steps, place, rule }: &Choice| {
                    json!({
                        "step": (steps + 1).to_string(),
                        "place": maze.place_name(place).as_str(),
                        "passage": maze.passage_name(walk.passages[steps as usize]).as_str(),
                        "rule": rule.number().to_string(),
                    })
                };
                object["choices"] = guided.choices.iter().map(choice).collect();
            }
            object
        }
    }
}
