//! CSV: a maze as a row for each passage, a walk as a row for each step, a seating as a row for each chair, and
//! records as a row each.

use super::Failure;
use crate::base::budget::Budget;
use crate::model::maze::Maze;
use crate::model::seating::partner;
use crate::output::footprint::{self, Form};
use crate::output::play::Play;
use crate::runtime::value::{List, MadeBy, Record, Value, WalkValue};

type Rows = Vec<Vec<String>>;

pub(super) fn encode(value: &Value, budget: &Budget) -> Result<Option<Vec<u8>>, Failure> {
    footprint::admit(value, Form::Fields, budget)?;
    Ok(bytes(value))
}

/// `None` for a value that is no table.
fn bytes(value: &Value) -> Option<Vec<u8>> {
    let rows = match value {
        Value::Maze(value) => passages(&value.maze),
        Value::Walk(walk) if let Some(play) = Play::of_walk(walk) => {
            let (headings, rows) = play.table();
            header(&headings).into_iter().chain(rows.iter().map(|row| row.iter().map(cell).collect())).collect()
        }
        Value::Walk(walk) => steps(walk),
        Value::Routes(answer) => {
            let numbered = answer.walks().zip(1usize..).flat_map(|(route, number)| {
                steps(route).into_iter().skip(1).map(move |row| [vec![number.to_string()], row].concat())
            });
            header(&["route", "step", "from", "to", "length", "name"]).into_iter().chain(numbered).collect()
        }
        Value::Record(record) => records(&[record])?,
        Value::Seating(_) => chairs(std::slice::from_ref(value))?,
        Value::List(list) if matches!(list.items.first(), Some(Value::Seating(_))) => chairs(&list.items)?,
        Value::List(list) if matches!(list.made_by, Some(MadeBy::RoundTable)) => sittings(list)?,
        Value::List(list) => records(&list.records()?)?,
        _ => return None,
    };
    // Blanks around a field are dropped on reading, unless it is in quotes.
    let has_blanks = rows.iter().flatten().any(|field| field.trim() != field);
    let quotes = if has_blanks { csv::QuoteStyle::NonNumeric } else { csv::QuoteStyle::Necessary };
    // Without a byte order mark, Excel takes UTF-8 for the system's own encoding.
    let mark = if rows.iter().flatten().all(|field| field.is_ascii()) { "" } else { "\u{feff}" };
    let mut writer = csv::WriterBuilder::new().quote_style(quotes).from_writer(Vec::from(mark));
    rows.iter().try_for_each(|row| writer.write_record(row)).ok()?;
    writer.into_inner().ok()
}

/// A spreadsheet would take a leading `=`, `+`, `-` or `@` for a formula, so it gets a `'` before it. So does one that
/// has such quotes already, so that dropping one always gives the text back.
fn inert(text: &str) -> String {
    if text.trim_start_matches('\'').trim_start().starts_with(['=', '+', '-', '@']) {
        format!("'{text}")
    } else {
        text.into()
    }
}

fn header(names: &[&str]) -> Rows {
    vec![names.iter().map(|name| inert(name)).collect()]
}

fn passages(maze: &Maze) -> Rows {
    let (graph, mut rows) = (&maze.graph, header(&["from", "to", "length", "name", "one_way"]));
    let name = |place| inert(&maze.place_name(place));
    for (id, passage) in graph.passages() {
        let given = inert(maze.given_name(id).map_or("", |given| given));
        rows.push(vec![
            name(passage.from),
            name(passage.to),
            passage.length.to_string(),
            given,
            passage.one_way.to_string(),
        ]);
    }
    let lone = graph.places().filter(|&place| graph.degree(place) == 0);
    rows.extend(lone.map(|place| std::iter::once(name(place)).chain(vec![String::new(); 4]).collect()));
    if !maze.lines.is_empty() {
        let lines = graph.passage_ids().map(|id| inert(maze.lines.get(&id).map_or("", |line| line)));
        rows.iter_mut()
            .zip(["line".into()].into_iter().chain(lines).chain(std::iter::repeat(String::new())))
            .for_each(|(row, line)| row.push(line));
    }
    rows
}

fn steps(value: &WalkValue) -> Rows {
    let (maze, mut rows) = (value.maze(), header(&["step", "from", "to", "length", "name"]));
    for (step, (from, &id)) in
        value.outcome.iter().flat_map(|walk| walk.places(&maze.graph).zip(&walk.passages)).enumerate()
    {
        let passage = maze.graph.passage(id);
        let [from, to] = [from, passage.other_end(from)].map(|place| inert(&maze.place_name(place)));
        rows.push(vec![
            (step + 1).to_string(),
            from,
            to,
            passage.length.to_string(),
            inert(maze.given_name(id).map_or("", |given| given)),
        ]);
    }
    rows
}

fn chairs(seatings: &[Value]) -> Option<Rows> {
    let mut rows = header(&["seating", "chair", "person", "partner"]);
    for (item, number) in seatings.iter().zip(1usize..) {
        let Value::Seating(seating) = item else { return None };
        for (&person, chair) in seating.outcome.iter().flatten().zip(1usize..) {
            let [person, partner] = [person, partner(person)].map(|person| inert(&seating.table.name(person)));
            rows.push(vec![number.to_string(), chair.to_string(), person, partner]);
        }
    }
    Some(rows)
}

fn sittings(list: &List) -> Option<Rows> {
    let mut rows = header(&["sitting", "chair", "person"]);
    for (sitting, number) in list.items.iter().zip(1usize..) {
        let people = sitting.as_list().ok()?.items.iter().zip(1usize..);
        rows.extend(people.map(|(person, chair)| vec![number.to_string(), chair.to_string(), person.to_string()]));
    }
    Some(rows)
}

/// A field that a record lacks is left empty.
fn records(records: &[&Record]) -> Option<Rows> {
    let names: indexmap::IndexSet<&str> =
        records.iter().flat_map(|record| &record.fields).map(|(name, _)| name.as_str()).collect();
    let mut rows = header(&names.iter().copied().collect::<Vec<&str>>());
    rows.extend(
        records.iter().map(|record| names.iter().map(|name| record.get(name).map(cell).unwrap_or_default()).collect()),
    );
    (!names.is_empty()).then_some(rows)
}

fn cell(value: &Value) -> String {
    match value {
        // A negative fraction would be worked out, and rounded.
        Value::Number(number) if !number.to_string().contains('/') => number.to_string(),
        _ => inert(&value.to_string()),
    }
}
