//! Why nothing fits a question.

use std::sync::{Arc, LazyLock};

use super::maze::{Maze, PassageId, PlaceId};
use super::query::Kind;
use crate::base::number::Length;
use crate::base::wording::{counted, series};

/// Places and passages are numbered as in the maze.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reason {
    /// An end, or something that the question needs, is avoided.
    Avoided,
    /// No goal is among the places that the starts lead to, of which this one is furthest.
    CutOff {
        reached: usize,
        furthest: PlaceId,
    },
    /// In a puzzle.
    NoGoal,
    /// A search of a puzzle has gone as far as the bounds allow.
    NoGoalSoNear,
    PlaceOutOfReach(PlaceId),
    PassageOutOfReach(PassageId),
    /// A trail over every passage must begin or end at each of these. So many trails could cover them.
    OddPlaces {
        places: Vec<PlaceId>,
        strokes: usize,
    },
    /// Every passage joins two colours, which have so many places.
    Colours([usize; 2]),
    /// A hand on the wall came back to where it began, though there is a way to the goal.
    OnAnIsland,
    /// The same, where one-way passages may be the cause.
    TurnedAway,
    /// Some rules cannot all hold.
    Conflict(Deferred),
    /// Nothing joins these two places, and both are needed.
    Apart([PlaceId; 2]),
    /// The routes of these two pairs would have to cross.
    Crossing([[PlaceId; 2]; 2]),
    TooFewSteps {
        least: u128,
    },
    TooShort {
        least: Length,
    },
}

/// Words that take long to find, and are sought only if they are shown.
#[derive(Clone, Debug)]
pub struct Deferred(Arc<LazyLock<String, Box<dyn FnOnce() -> String + Send>>>);

impl Deferred {
    pub fn new(words: impl FnOnce() -> String + Send + 'static) -> Deferred {
        Deferred(Arc::new(LazyLock::new(Box::new(words))))
    }
}

impl PartialEq for Deferred {
    fn eq(&self, other: &Deferred) -> bool {
        **self.0 == **other.0
    }
}

impl Eq for Deferred {}

impl Reason {
    pub fn in_words(&self, maze: &Maze, kind: Kind) -> String {
        let (passage, noun) = (maze.kind.passage(), kind.noun());
        match self {
            Reason::Avoided if maze.graph.place_count() == 0 => "the maze has no places".into(),
            Reason::Avoided => "the question avoids something that it needs".into(),
            Reason::CutOff { reached: 1, furthest } => {
                format!("no {passage} leads on from {}", maze.place_name(*furthest))
            }
            Reason::CutOff { reached, furthest } => format!(
                "the goal is cut off; the start leads to only {reached} of the {} places, the furthest being {}",
                maze.graph.place_count(),
                maze.place_name(*furthest)
            ),
            Reason::Conflict(Deferred(words)) => String::clone(words),
            Reason::Apart([one, other]) => {
                format!("no way leads from {} to {}", maze.place_name(*one), maze.place_name(*other))
            }
            Reason::Crossing(pairs) => {
                let [[a, b], [c, d]] = pairs.map(|ends| ends.map(|end| maze.place_name(end)));
                format!("any route from {a} to {b} parts {c} from {d}")
            }
            Reason::NoGoal => "no position that can be reached is a goal".into(),
            Reason::NoGoalSoNear => "no goal is so near".into(),
            Reason::PlaceOutOfReach(place) => format!("{} cannot be reached from the start", maze.place_name(*place)),
            Reason::PassageOutOfReach(id) => {
                format!("the {passage} {} cannot be reached from the start", maze.passage_name(*id))
            }
            Reason::OddPlaces { places, strokes } => {
                let names = series(places.iter().map(|&place| maze.place_name(place)), "and");
                match places.len() {
                    0 => format!(
                        "every place has an even number of {passage}s, so a trail over them all ends where it began"
                    ),
                    2 => format!(
                        "{names} each have an odd number of {passage}s, \
                         so a trail over them all runs from one to the other"
                    ),
                    _ => format!(
                        "{names} each have an odd number of {passage}s, and a trail has only two ends; \
                         it would take {}",
                        counted(strokes, "stroke")
                    ),
                }
            }
            Reason::Colours([light, dark]) => {
                let colours = format!(
                    "coloured like a chessboard, {light} places are light and {dark} dark, \
                     and every step changes colour"
                );
                match light.abs_diff(*dark) {
                    0 => format!("{colours}, so the two ends would have to differ in colour"),
                    1 if kind != Kind::Cycles => {
                        format!("{colours}, so both ends would have to be of the commoner colour")
                    }
                    _ => format!("{colours}, so no {noun} can take them all"),
                }
            }
            Reason::OnAnIsland => "the goal stands on another island of wall; `by tremaux` would find it".into(),
            Reason::TurnedAway => {
                "there is a way, but the goal is on another island of wall, or one-way passages turn the walker aside"
                    .into()
            }
            Reason::TooFewSteps { least } => format!("the way takes at least {}", counted(least, "step")),
            Reason::TooShort { least } => format!("the shortest way has length {least}"),
        }
    }
}
