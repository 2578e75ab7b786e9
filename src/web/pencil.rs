//! What the page needs for someone to solve a puzzle by drawing its lines.

use std::sync::Arc;

use super::protocol::{Attempt, Kind, Verdict};
use super::{Outcome, Playground, alone, refused, stage};
use crate::base::budget::Budget;
use crate::base::wording::series;
use crate::model::maze::{Maze, PassageId};
use crate::model::query;
use crate::output::figure::Figure;
use crate::output::harmless;
use crate::runtime::question::Own;
use crate::runtime::value::{MazeValue, Value};
use crate::runtime::verdict::conflict::named;
use crate::runtime::{self, Stop, library};

/// A walker could not be told whether its way keeps the rules, or fits the `ask`.
pub(super) fn is_drawn_on(maze: &Maze) -> bool {
    maze.asked.is_some() || maze.has_rules()
}

pub(super) fn rules(maze: &Maze) -> String {
    match maze.pencil.as_ref().and_then(|pencil| library::kind_named(pencil.kind)) {
        Some(kind) => kind.rules(),
        None => format!("Draw {} that keeps the rules of the script.", wanted(maze)),
    }
}

fn wanted(maze: &Maze) -> String {
    let asked = maze.own_question();
    match asked.kind {
        _ if asked.clauses.joining.is_some() => "one line for each pair".into(),
        query::Kind::Cycles => "one loop".into(),
        kind => format!("one {}", kind.noun()),
    }
}

fn fault(subject: &Arc<MazeValue>, passages: &[PassageId], budget: &Budget) -> runtime::Outcome<Option<String>> {
    let own = Own::of(subject, budget)?;
    if own.accepts(passages, budget)? {
        return Ok(None);
    }
    let broken = indexmap::IndexSet::<String>::from_iter(own.rules_broken_by(passages).into_iter().map(named));
    Ok(Some(match broken.len() {
        0 => format!("the lines do not yet make {} as the puzzle asks", wanted(&subject.maze)),
        _ => format!("the lines do not yet fit {}", series(broken, "and")),
    }))
}

impl Playground {
    pub(super) fn kinds(&mut self, (): ()) -> Outcome<Vec<Kind>> {
        Ok(library::KINDS.iter().map(|kind| Kind { name: kind.name, title: kind.title() }).collect())
    }

    pub(super) fn verdict(&mut self, Attempt { subject, passages }: Attempt) -> Outcome<Verdict> {
        let (value, _) = self.subject(&subject)?;
        let subject = value.as_maze().map_err(alone)?;
        let budget = &self.budget();
        let ids = Vec::from_iter(subject.maze.graph.passage_ids());
        let chosen = std::collections::BTreeSet::from_iter(passages.iter().filter_map(|&number| ids.get(number)));
        let chosen = Vec::from_iter(chosen.into_iter().copied());
        let fault = fault(subject, &chosen, budget).map_err(|stop| match stop {
            Stop::Error(error) => alone(error),
            Stop::Unknown => refused("that cannot be judged"),
        })?;
        // A mark that depends on the answer would be all over a board that is half done.
        let mut shown = subject.maze.clone();
        Arc::make_mut(&mut shown.marks).retain(|mark| fault.is_none() || mark.condition.is_none());
        let lines = Value::network(Value::maze(shown).as_maze().map_err(alone)?.clone(), query::Kind::Sets, Ok(chosen));
        let figure = Figure::of(&lines).ok_or_else(|| refused("that cannot be drawn"))?;
        Ok(Verdict { svg: stage::of(&figure, budget)?.svg, fault: fault.map(|fault| harmless(&fault).into()) })
    }
}
