//! `solve … by`: walking a maze as someone inside it would.

use std::sync::Arc;

use crate::base::budget::Budget;
use crate::base::diagnostic::Diagnostic;
use crate::engine::solve::{hand, reason, tremaux};
use crate::model::clauses::Clauses;
use crate::model::guided::Guide;
use crate::model::maze::{Maze, PlaceId};
use crate::model::query::Query;
use crate::model::reason::Reason;
use crate::runtime::Outcome;
use crate::runtime::question::bad_question;
use crate::runtime::value::{Guided, MazeValue, Value};

/// What the guide needs of the maze, whatever the ends.
pub(super) fn check_maze(guide: Guide, maze: &Maze) -> Result<(), Diagnostic> {
    if guide == Guide::Tremaux {
        let help = "the rules walk back along passages; leave out `by tremaux` for the shortest way";
        return if maze.graph.has_one_way() {
            Err(bad_question("Trémaux's rules cannot be used with one-way passages", help))
        } else {
            Ok(())
        };
    }
    let Some(lost) = maze.place_without_position() else {
        return Ok(());
    };
    let name = crate::base::wording::as_place(&maze.place_name(lost));
    let help = format!("give each place a position, as in `{name} at (1, 2)`; or use `by tremaux`, which needs none");
    Err(bad_question(format!("a hand on the wall needs a picture or positions, and `{name}` has no position"), help))
}

pub(super) fn only_start(clauses: &Clauses, maze: &Maze) -> Result<PlaceId, Diagnostic> {
    let from = clauses.from.clone().unwrap_or_default();
    match from.named.first() {
        Some(&start) if !from.everything && from.named.iter().all(|&other| other == start) => Ok(start),
        first => {
            let example = first.map_or("A".into(), |&start| crate::base::wording::as_place(&maze.place_name(start)));
            Err(bad_question(
                "a walk from inside needs one start, and there are several",
                format!("choose one: `from {example}`"),
            ))
        }
    }
}

pub(super) fn walk(
    guide: Guide,
    subject: &Arc<MazeValue>,
    query: &Query,
    clauses: &Clauses,
    budget: &Budget,
) -> Outcome<Value> {
    let maze = &subject.maze;
    let start = only_start(clauses, maze)?;
    let guided = match guide {
        Guide::Tremaux => tremaux::walk(maze, start, &query.to, clauses.seed, budget)?,
        Guide::Wall(side) => hand::walk(maze, start, &query.to, side, budget)?,
    };
    let stranded = if maze.graph.has_one_way() { Reason::TurnedAway } else { Reason::OnAnIsland };
    let failure = if guided.found { None } else { Some(reason::why_none(query, budget)?.unwrap_or(stranded)) };
    Ok(Value::guided_walk(subject.clone(), guided.walk, Guided { guide, choices: guided.choices, failure }))
}
