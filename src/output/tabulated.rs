//! Values as tables in plain words, for a page.

use super::drawing::words::Table;
use super::play::Play;
use crate::runtime::value::Value;

/// With no quotes or brackets round a text or a list.
pub(crate) fn in_words(value: &Value) -> String {
    match value.plain() {
        Value::Boolean(truth) => if *truth { "yes" } else { "no" }.into(),
        Value::List(list) if list.items.is_empty() => "none".into(),
        Value::List(list) if !list.items.iter().any(|item| matches!(item, Value::List(_))) => {
            Vec::from_iter(list.items.iter().map(in_words)).join(", ")
        }
        other => other.to_string(),
    }
}

/// A missing value is left blank.
fn table(headings: &[&str], rows: &[Vec<Option<&Value>>]) -> Table {
    let is_number = |value: Option<&Value>| value.is_none_or(|value| matches!(value, Value::Number(_)));
    let has_numbers = (0..headings.len()).map(|column| rows.iter().all(|row| is_number(row[column]))).collect();
    let headings = headings.iter().map(|heading| heading.replace('_', " ")).collect();
    let rows = rows.iter().map(|row| row.iter().map(|value| value.map(in_words).unwrap_or_default()).collect());
    Table { rows: [headings].into_iter().chain(rows).collect(), has_numbers }
}

/// A row for each position.
pub(super) fn of_play(play: &Play) -> Table {
    let (headings, rows) = play.table();
    let mut table = table(&headings, &Vec::from_iter(rows.iter().map(|row| row.iter().map(Some).collect())));
    table.rows[1][0] = "start".into();
    table
}

/// For a list of records, a record, and a puzzle with no board or a walk in one.
#[cfg(feature = "images")]
pub(super) fn of(value: &Value) -> Option<Table> {
    if let Some(play) = Play::of(value) {
        return (play.puzzle.on.is_none() && !play.has_own_board()).then(|| of_play(&play));
    }
    let records = match value.plain() {
        Value::Maze(maze) => return of_puzzle(&maze.maze),
        _ if value.is_drawable() => return None,
        Value::Record(record) => vec![&**record],
        other => other.as_list().ok()?.records()?,
    };
    let names = records.iter().flat_map(|record| &record.fields).map(|(name, _)| name.as_str());
    let headings = Vec::from_iter(indexmap::IndexSet::<&str>::from_iter(names));
    let rows = Vec::from_iter(records.iter().map(|record| headings.iter().map(|name| record.get(name)).collect()));
    (!headings.is_empty()).then(|| table(&headings, &rows))
}

/// Its starts, and its goals if they are few enough to be what it asks for.
#[cfg(feature = "images")]
fn of_puzzle(maze: &crate::model::maze::Maze) -> Option<Table> {
    use crate::runtime::puzzle::values_at;
    const MOST_ENDS: usize = 4;
    let puzzle = maze.positions().filter(|puzzle| puzzle.on.is_none() && maze.style.look.is_none())?;
    if values_at(puzzle, *maze.starts.first()?).any(|value| matches!(value, Value::Board(_))) {
        return None;
    }
    let starts = maze.starts.iter().map(|start| ("start", start));
    let goals = maze.goals.iter().filter(|_| maze.goals.len() <= MOST_ENDS).map(|goal| ("goal", goal));
    let row = |(word, &place)| Vec::from_iter([Value::text(word)].into_iter().chain(values_at(puzzle, place)));
    let rows = Vec::from_iter(starts.chain(goals).map(row));
    let headings = Vec::from_iter([""].into_iter().chain(puzzle.variables.iter().map(|name| name.as_str())));
    Some(table(&headings, &Vec::from_iter(rows.iter().map(|row| row.iter().map(Some).collect()))))
}
