//! Answers that can be watched a step at a time: a walk, a shading, and the moves of a puzzle.

use super::protocol::{Choice, Film, Recall};
use super::{Outcome, Playground, alone, positions, stage};
use crate::base::budget::Budget;
use crate::base::wording::counted;
use crate::model::guided::Guide;
use crate::model::maze::{Maze, MazeKind, PlaceId, Walk};
use crate::model::query::Kind;
use crate::output::figure::Figure;
use crate::output::harmless;
use crate::output::play::Play;
use crate::output::walk::{in_words_of_a_guide, measures};
use crate::runtime::value::{Value, WalkValue};

const MOST_FRAMES: usize = 2000;

/// How many films an answer has.
pub(super) fn count(value: &Value) -> usize {
    match value {
        Value::List(list) if list.items.iter().all(can_be_watched) => list.items.len(),
        _ => usize::from(can_be_watched(value)),
    }
}

fn can_be_watched(value: &Value) -> bool {
    match value {
        Value::Walk(walk) if let Some(play) = Play::of_walk(walk) => play.walk.passages.len() < MOST_FRAMES,
        Value::Walk(walk) => walk.outcome.is_ok() && stage::can_be_walked(walk.maze()),
        Value::Maze(maze) => maze.shading.as_ref().is_some_and(|(whole, _)| stage::can_be_walked(whole)),
        _ => false,
    }
}

impl Playground {
    pub(super) fn film(&mut self, recall: Recall) -> Outcome<Film> {
        let value = self.recall(&recall)?;
        let budget = self.budget();
        match &value {
            _ if !can_be_watched(&value) => Err(super::refused("this answer is too long to be watched")),
            Value::Walk(walk) if let Some(play) = Play::of_walk(walk) => Ok(Film::Puzzle {
                frames: positions::frames(&play, &budget)?,
                ending: format!("It is done in {}.", counted(play.walk.passages.len(), "move")),
            }),
            Value::Walk(walk)
                if let Ok(way) = &walk.outcome
                    && let Some(figure) = Figure::of(&value) =>
            {
                of_walk(walk, way, figure.ends(), &budget)
            }
            Value::Maze(maze) if let Some((whole, unshaded)) = &maze.shading => Ok(Film::Shading {
                stage: stage::bare(whole, &budget)?,
                shaded: unshaded.zeroes().map(|place| place as u32).collect(),
            }),
            _ => Err(alone(value.is_not("a walk"))),
        }
    }
}

/// The ends are those of the question, which may not be the maze's own.
fn of_walk(value: &WalkValue, walk: &Walk, [starts, goals]: [Vec<PlaceId>; 2], budget: &Budget) -> Outcome<Film> {
    let maze = value.maze();
    let choices = value.guided.iter().flat_map(|guided| &guided.choices).map(|choice| Choice {
        steps: choice.steps,
        rule: choice.rule.number(),
        words: harmless(&in_words_of_a_guide(maze, walk, choice)).into(),
    });
    Ok(Film::Walk {
        stage: stage::bare(&Maze { starts, goals, ..maze.clone() }, budget)?,
        way: stage::way(walk, maze),
        is_by_tremaux: value.guided.as_ref().is_some_and(|guided| guided.guide == Guide::Tremaux),
        choices: choices.collect(),
        ending: harmless(&ending(value, walk)).into(),
    })
}

fn ending(value: &WalkValue, walk: &Walk) -> String {
    let maze = value.maze();
    let last = walk.last(&maze.graph);
    let measures = measures(value, walk);
    if let Some(why) = value.guided.as_ref().and_then(|guided| guided.failure.as_ref()) {
        return format!("The goal is not reached in {measures}: {}.", why.in_words(maze, value.kind));
    }
    let crosses_all = value.kind == Kind::Trails && walk.passages.len() == maze.graph.passage_count();
    if maze.kind == MazeKind::Bridges && crosses_all {
        format!("Every bridge has been crossed once, and the walk ends at {}.", maze.place_name(last))
    } else if value.guided.is_some() || value.kind != Kind::Cycles && maze.goals.contains(&last) {
        format!("The goal is reached in {measures}.")
    } else {
        format!("The walk ends at {}, after {measures}.", maze.place_name(last))
    }
}
