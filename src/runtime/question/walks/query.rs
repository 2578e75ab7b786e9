//! From a question with its defaults filled in to the [`Query`] that the algorithms are given.

use crate::base::budget::{Budget, Halt};
use crate::base::sets::{members, set_of};
use crate::model::clauses::{Clauses, Listed, OwnQuestion};
use crate::model::maze::Maze;
use crate::model::query::{Kind, Query};

/// But for its rules and headings, which the maze's value keeps.
pub(super) fn query(asked: &OwnQuestion, maze: &Maze, budget: &Budget) -> Result<Query, Halt> {
    let &OwnQuestion { kind, extreme, ref clauses, is_unique: _ } = asked;
    // With no `..`, a new clause does not compile until it has its place here.
    let Clauses {
        from,
        to,
        via,
        over,
        avoided_places,
        avoided_passages,
        steps,
        length,
        spelling,
        modulus: _,
        seed: _,
        guide: _,
        turns,
        best_turns: _,
        joining,
        by: _,
        rules: _,
    } = clauses;
    let graph = &maze.graph;
    let places = |listed: &Option<Listed>| {
        let mut set = set_of(graph.place_count(), listed.iter().flat_map(|listed| listed.named.iter().copied()));
        if listed.as_ref().is_some_and(|listed| listed.everything) {
            set.insert_range(..);
        }
        set
    };
    let mut query = Query::new(graph.clone(), kind);
    query.extreme = extreme;
    query.steps = *steps;
    query.length = *length;
    query.cells = maze.places.cells.clone();
    query.via = set_of(graph.place_count(), via.named.iter().copied());
    query.over = set_of(graph.passage_slots(), over.named.iter().copied());
    if kind == Kind::Cycles {
        query.via.extend(from.iter().flat_map(|from| &from.named).map(|&place| place as usize));
    } else {
        query.from = places(from);
        query.to = places(to);
    }
    query.turns = turns.unwrap_or(query.turns);
    if let Some(word) = spelling {
        query.spell(crate::model::spelling::Spelling::new(word, maze, budget)?);
    }
    if let Some(pairs) = joining {
        query = query.joining(pairs, budget)?;
    }
    if !avoided_places.is_empty() || !avoided_passages.is_empty() {
        let mut kept = set_of(graph.place_count(), avoided_places.iter().copied());
        kept.toggle_range(..);
        let avoided = set_of(graph.passage_slots(), avoided_passages.iter().copied());
        let passages = query.graph.passages().filter(|&(id, _)| !avoided.contains(query.passage_in_maze(id) as usize));
        query = query.part(members(&kept).collect(), passages, budget)?;
    }
    if via.everything {
        query.via.insert_range(..);
    }
    if over.everything {
        query.over = set_of(query.graph.passage_slots(), query.graph.passage_ids());
    }
    Ok(query)
}
