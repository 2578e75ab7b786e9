//! Values as a person reads them: tables, lists of walks, and routes drawn on their pictures.

use unicode_width::UnicodeWidthStr;

use super::{Ink, Look, harmless, picture, reason};
use crate::maze::Walk;
use crate::number::Length;
use crate::value::{List, Record, Value, WalkValue};
use crate::wording::{counted, series};

/// With no line end after the last line.
pub(crate) fn value(value: &Value, look: Look) -> String {
    match value {
        Value::Walk(walk) => one_walk(walk, look),
        Value::Maze(shown) => {
            let maze = &shown.maze;
            let mut summary = value.to_string();
            for (word, ends) in
                [("from", &maze.starts), ("to", &maze.goals)].into_iter().filter(|(_, ends)| !ends.is_empty())
            {
                summary += &format!(", {word} {}", series(ends.iter().map(|&end| maze.place_name(end)), "or"));
            }
            picture::draw(maze, None, look).map_or(String::new(), |drawn| drawn.text) + &harmless(&summary)
        }
        Value::List(list) if let Some(table) = table(list, look).or_else(|| walks(list, look)) => table,
        _ => harmless(&value.to_string()).into(),
    }
}

fn measures(value: &WalkValue, walk: &Walk) -> String {
    let (steps, length) = (walk.passages.len(), walk.length(&value.maze().graph));
    let steps_in_words = counted(steps, "step");
    if length == Length::ONE.times(steps as u64) {
        steps_in_words
    } else {
        format!("{steps_in_words}, length {length}")
    }
}

fn one_walk(value: &WalkValue, look: Look) -> String {
    let (maze, noun) = (value.maze(), value.kind.noun());
    let walk = match &value.outcome {
        Ok(walk) => walk,
        Err(None) => return format!("there is no such {noun}"),
        Err(Some(why)) => {
            return harmless(&format!("there is no such {noun}: {}", reason::in_words(why, maze, value.kind))).into();
        }
    };
    let (first, last) =
        (maze.place_name(walk.first), maze.place_name(walk.places(&maze.graph).last().unwrap_or(walk.first)));
    let ends = if first == last { format!("from {first} and back") } else { format!("from {first} to {last}") };
    let summary = harmless(&format!("a {noun} {ends}: {}", measures(value, walk))).into_owned();
    match picture::draw(maze, Some(walk), look) {
        Some(drawn) if drawn.shows_order => drawn.text + &summary,
        drawn => {
            format!("{}{}\n{summary}", drawn.map_or(String::new(), |drawn| drawn.text), harmless(&value.to_string()))
        }
    }
}

fn walks(list: &List, look: Look) -> Option<String> {
    let line = |item: &Value| {
        let Value::Walk(value) = item else { return None };
        let measures = value.outcome.as_ref().map_or(String::new(), |walk| format!("  ({})", measures(value, walk)));
        Some(format!("{}{}", harmless(&value.to_string()), look.paint(&measures, Ink::Dim)))
    };
    let mut lines: Vec<String> = list.items.iter().map(line).collect::<Option<_>>()?;
    if list.has_more {
        lines.push(look.paint("… and more: `count` says how many, and `list all` shows them", Ink::Dim).into());
    }
    (!lines.is_empty()).then(|| lines.join("\n"))
}

/// A list of records that all have the same fields, as columns. Numbers are aligned on the right.
fn table(list: &List, look: Look) -> Option<String> {
    let records = list.items.iter().map(|item| if let Value::Record(record) = item { Some(&**record) } else { None });
    let records: Vec<&Record> = records.collect::<Option<_>>()?;
    let header = &records.first()?.fields;
    let mut lines = vec![String::new(); records.len() + 1];
    for (index, (name, _)) in header.iter().enumerate() {
        let values: Vec<&Value> = records
            .iter()
            .map(|record| record.get(name).filter(|_| record.fields.len() == header.len()))
            .collect::<Option<_>>()?;
        let on_right = values.iter().all(|value| matches!(value, Value::Number(_)));
        let cells = values.iter().map(|value| harmless(&value.to_string()).replace('\n', "\\n").replace('\t', "\\t"));
        let cells: Vec<String> = std::iter::once(name.to_string()).chain(cells).collect();
        let width = cells.iter().map(|cell| cell.width()).max().unwrap_or(0);
        for (line, cell) in lines.iter_mut().zip(cells) {
            let padding = " ".repeat(if on_right || index + 1 < header.len() { width - cell.width() } else { 0 });
            line.push_str(if index > 0 { "  " } else { "" });
            line.extend(if on_right { [padding, cell] } else { [cell, padding] });
        }
    }
    lines[0] = look.paint(&lines[0], Ink::Dim).into();
    Some(lines.join("\n"))
}
