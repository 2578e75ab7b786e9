//! `count … by`: a record for each value, place or passage that has any ways.

use std::sync::Arc;

use dashu_int::UBig;

use crate::base::budget::Budget;
use crate::base::number::Length;
use crate::engine::count::{spread, uses};
use crate::model::query::{By, Query};
use crate::runtime::Outcome;
use crate::runtime::value::report::{Chart, Over};
use crate::runtime::value::{MazeValue, Report, Value, admit_items};

pub(super) fn counted(
    by: By,
    subject: &Arc<MazeValue>,
    query: &Query,
    modulus: Option<&UBig>,
    budget: &Budget,
) -> Outcome<Value> {
    let maze = &subject.maze;
    let mut meter = budget.meter();
    let mut counts: Vec<(u128, UBig)> = match by {
        By::Place | By::Passage => {
            uses::count(query, by, maze, budget)?.into_iter().map(|(id, ways)| (id.into(), ways)).collect()
        }
        _ => spread::count(query, by, budget)?.into_iter().collect(),
    };
    if let Some(modulus) = modulus {
        for (_, ways) in &mut counts {
            *ways %= modulus;
        }
    }
    counts.retain(|(_, ways)| !ways.is_zero());
    admit_items(3 * counts.len())?;
    budget.reserve(counts.len() * 12 * size_of::<Value>())?;
    let over = match by {
        By::Place => Over::Places(subject.clone(), counts.iter().map(|&(place, _)| place as u32).collect()),
        By::Passage => Over::Passages(subject.clone(), counts.iter().map(|&(passage, _)| passage as u32).collect()),
        _ => Over::Numbers,
    };
    let record = |(key, ways): (u128, UBig)| {
        meter.tick(20)?;
        let key = match by {
            By::Place => Value::text(&maze.place_name(key as u32)),
            By::Passage => Value::text(&maze.passage_name(key as u32)),
            By::Length => Value::Number(Length(key).into()),
            By::Steps | By::Turns => Value::integer(key),
        };
        Ok(Value::record(vec![(by.word().into(), key), ("ways".into(), Value::integer(ways))])?)
    };
    let rows = Value::list(counts.into_iter().map(record).collect::<Outcome<_>>()?)?;
    Ok(Report::Chart(Chart { rows, over }).into())
}
