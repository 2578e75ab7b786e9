//! What can be asked of a puzzle as a whole.

use std::sync::Arc;

use super::Arguments;
use crate::base::budget::Budget;
use crate::base::diagnostic::Diagnostic;
use crate::runtime::question::Own;
use crate::runtime::value::{MazeValue, Value};
use crate::runtime::{Outcome, Placed, World};

pub(super) fn unique(world: &mut World, given: &Arguments) -> Outcome<Value> {
    let subject = given.read(0, Value::as_maze)?;
    let own = Own::of(subject, world.budget).at(given.span(0))?;
    world.only_in_a_run()?;
    Ok(Value::Boolean(own.first_two(world.budget)?.len() == 1))
}

pub(super) fn unsettled(world: &mut World, given: &Arguments) -> Outcome<Value> {
    let subject = given.read(0, Value::as_maze)?;
    let level = given.setting("level", |level| match level.as_small() {
        Some(level @ 1..=2) => Ok(level as u8),
        _ => Err(Diagnostic::bad_value(format!("there is no reasoning of level {}", level.abridged()), "write 1 or 2")),
    })?;
    let own = Own::of(subject, world.budget).at(given.span(0))?;
    world.only_in_a_run()?;
    let none = || Diagnostic::bad_value("this puzzle has no answer", "`solve` says why");
    let passages = own.unsettled(level, world.budget)?.ok_or_else(none).at(given.span(0))?;
    let places = subject.maze.graph.places_touched(&passages);
    Ok(Value::list(places.into_iter().map(|place| Value::text(&subject.maze.place_name(place))).collect())?)
}

pub(super) fn difficulty(subject: &Arc<MazeValue>, budget: &Budget) -> Outcome<Value> {
    let own = Own::of(subject, budget)?;
    let answers = own.first_two(budget)?;
    let [answer] = &answers[..] else {
        let found = if answers.is_empty() { "none" } else { "several" };
        let message = format!("only a puzzle with one answer has a level, and this has {found}");
        return Err(Diagnostic::bad_value(message, "`maze check` says why, if the maze has `ask unique`").into());
    };
    let level = Value::integer(own.level(budget)?);
    Ok(Value::record(vec![("level".into(), level), ("steps".into(), answer.field("steps", budget)?)])?)
}
