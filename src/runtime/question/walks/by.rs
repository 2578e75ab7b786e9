//! `count … by`: a record for each value, place or passage that has any ways.

use std::sync::Arc;

use dashu_int::UBig;

use crate::base::budget::Budget;
use crate::base::number::Length;
use crate::engine::count::{spread, uses};
use crate::model::query::{By, Query};
use crate::runtime::Outcome;
use crate::runtime::value::{Chart, MadeBy, MazeValue, Value, admit_items};

pub(super) fn counted(
    by: By,
    subject: &Arc<MazeValue>,
    query: &Query,
    modulus: Option<&UBig>,
    budget: &Budget,
) -> Outcome<Value> {
    let (maze, mut meter) = (&subject.maze, budget.meter());
    let mut counts: Vec<(u128, UBig)> = match by {
        By::Place | By::Passage => {
            uses::count(query, by, maze, budget)?.into_iter().map(|(id, ways)| (id.into(), ways)).collect()
        }
        _ => spread::count(query, by, budget)?.into_iter().collect(),
    };
    counts.iter_mut().for_each(|(_, ways)| modulus.into_iter().for_each(|modulus| *ways %= modulus));
    counts.retain(|(_, ways)| !ways.is_zero());
    admit_items(3 * counts.len())?;
    budget.reserve(counts.len() * 12 * size_of::<Value>())?;
    let chart = match by {
        By::Place => Chart::Places(subject.clone(), counts.iter().map(|&(place, _)| place as u32).collect()),
        By::Passage => Chart::Passages(subject.clone(), counts.iter().map(|&(passage, _)| passage as u32).collect()),
        _ => Chart::Bars,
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
    Ok(Value::list_from(MadeBy::Chart(chart), counts.into_iter().map(record).collect::<Outcome<_>>()?)?)
}
