//! Values as a person reads them, and the tables and listings that several kinds share.

use rustc_hash::FxHashMap;
use unicode_width::UnicodeWidthStr;

use super::figure::Figure;
use super::sheet::Sheet;
use super::{Ink, Look, harmless, kinds};
use crate::model::maze::marks::{Sign, Site};
use crate::model::maze::{Maze, PlaceId};
use crate::runtime::value::{List, Value};

/// One long item does not widen its column past this, which would make every line as long.
const WIDEST_COLUMN: usize = 200;

/// With no line end after the last line.
pub(crate) fn value(value: &Value, look: Look) -> String {
    kinds::of(value).text(look).unwrap_or_else(|| harmless(&value.to_string()).into())
}

/// What `draw` shows.
pub(crate) fn drawing(shown: &Value, look: Look) -> String {
    kinds::of(shown).drawing(look).unwrap_or_else(|| value(shown, look))
}

/// For a maze that has no picture.
pub(super) fn listing(figure: &Figure, look: Look) -> Option<String> {
    let has_picture = figure.maze.has_walls() || Sheet::in_place_of_walls(figure, look).is_some();
    (!has_picture).then(|| board(figure).unwrap_or_else(|| neighbours(figure, look)))
}

/// The cells of a board, each with the step at which a walk first comes to it.
pub(super) fn board(figure: &Figure) -> Option<String> {
    let cells = figure.maze.cells().filter(|_| !figure.maze.geometry.is_shaped())?;
    let walk = figure.walk?;
    let graph = &figure.maze.graph;
    let mut arrivals = vec![None; graph.place_count()];
    for (place, step) in walk.places(graph).zip(1usize..) {
        arrivals[place as usize].get_or_insert(step);
    }
    let width = (walk.passages.len() + 1).to_string().len() + 1;
    let square = |cell: crate::model::maze::cells::Cell| {
        let step = cells
            .place(cell)
            .map_or(String::new(), |place| arrivals[place as usize].map_or(".".into(), |step| step.to_string()));
        format!("{step:>width$}{}", if cell.column + 1 == cells.extent.columns { "\n" } else { "" })
    };
    Some(cells.extent.cells().map(square).collect())
}

/// A line for each place, with the passages that leave it.
fn neighbours(figure: &Figure, look: Look) -> String {
    let maze: &Maze = figure.maze;
    let name = |place| harmless(&maze.place_name(place)).into_owned();
    let width = maze.graph.places().map(|place| name(place).width()).max().unwrap_or(0).min(WIDEST_COLUMN);
    let mut marks: FxHashMap<PlaceId, String> = FxHashMap::default();
    for (mark, site) in figure.marks() {
        let Site::Place(place) = site else { continue };
        let words = if let Sign::Image(_) = mark.sign { "a picture".into() } else { mark.sign.to_string() };
        *marks.entry(place).or_default() += &format!("  (marked {})", harmless(&words));
    }
    let line = |place| {
        let exits = maze.graph.exits(place).map(|link| {
            let given = maze.caption(link.passage).map_or(String::new(), |given| format!("--{}", harmless(given)));
            let (star, ink) = if figure.times(link.passage) > 0 { ("*", Ink::Route) } else { ("", Ink::Plain) };
            look.paint(
                &format!(
                    "{given}{} {}{star}",
                    if maze.graph.passage(link.passage).one_way { "->" } else { "--" },
                    name(link.other)
                ),
                ink,
            )
            .into_owned()
        });
        let shaded = if figure.is_shaded(place) { "  (shaded)" } else { "" };
        let marked = marks.get(&place).map_or("", String::as_str);
        format!(
            "{}{}  {}{shaded}{marked}\n",
            name(place),
            " ".repeat(width.saturating_sub(name(place).width())),
            exits.collect::<Vec<String>>().join(",  ")
        )
    };
    maze.graph.places().map(line).collect()
}

/// A list of records that all have the same fields.
pub(super) fn table(list: &List, look: Look) -> Option<String> {
    let records = list.records()?;
    let headings: Vec<&str> = records.first()?.fields.iter().map(|(name, _)| name.as_str()).collect();
    let rows = records.iter().map(|record| {
        headings.iter().map(|name| record.get(name).filter(|_| record.fields.len() == headings.len())).collect()
    });
    Some(columns(&headings, &rows.collect::<Option<Vec<_>>>()?, look))
}

/// Numbers are aligned on the right.
pub(super) fn columns(headings: &[&str], rows: &[Vec<&Value>], look: Look) -> String {
    let mut lines = vec![String::new(); rows.len() + 1];
    for (index, name) in headings.iter().enumerate() {
        let on_right = rows.iter().all(|row| matches!(row[index], Value::Number(_)));
        let cells = rows.iter().map(|row| {
            let line_end = if matches!(row[index], Value::Board(_)) { " / " } else { "\\n" };
            harmless(&row[index].to_string()).replace('\n', line_end).replace('\t', "\\t")
        });
        let cells: Vec<String> = std::iter::once(name.to_string()).chain(cells).collect();
        let width = cells.iter().map(|cell| cell.width()).max().unwrap_or(0).min(WIDEST_COLUMN);
        for (line, cell) in lines.iter_mut().zip(cells) {
            let padding =
                " ".repeat(if on_right || index + 1 < headings.len() { width.saturating_sub(cell.width()) } else { 0 });
            line.push_str(if index > 0 { "  " } else { "" });
            line.extend(if on_right { [padding, cell] } else { [cell, padding] });
        }
    }
    lines[0] = look.paint(&lines[0], Ink::Dim).into();
    lines.join("\n")
}
