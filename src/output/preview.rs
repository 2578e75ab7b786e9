//! A value as a page or an editor shows it: a picture if that is of use, and the words that go with it.

use super::drawing::{self, Destination};
use super::figure::Figure;
use super::picture::Picture;
use super::play::Play;
use super::save::svg;
use super::{Look, harmless, text, walk};
use crate::base::budget::Budget;
use crate::model::maze::Maze;
use crate::runtime::value::Value;

/// In places and passages together. Either makes an SVG of a few megabytes.
const LARGEST_PLAN: usize = 200_000;
const LARGEST_DIAGRAM: usize = 10_000;

pub(crate) struct Preview {
    /// It has no script in it.
    pub svg: Option<String>,
    pub words: String,
}

pub(crate) fn is_small(maze: &Maze) -> bool {
    let is_plan = maze.has_walls() || maze.geometry.is_shaped();
    maze.graph.place_count() + maze.graph.passage_count() <= if is_plan { LARGEST_PLAN } else { LARGEST_DIAGRAM }
}

/// Whether it says that there is no such walk or seating.
pub(crate) fn has_none(value: &Value) -> bool {
    match value {
        Value::Walk(walk) => walk.outcome.is_err(),
        Value::Seating(seating) => seating.outcome.is_err(),
        Value::Routes(routes) => routes.routes.is_empty(),
        Value::Network(network) => network.outcome.is_err(),
        _ => false,
    }
}

/// `None` for a value that is best shown as it prints.
pub(crate) fn of(value: &Value, budget: &Budget) -> Option<Preview> {
    if has_none(value) {
        return None;
    }
    let is_small = value.subject().is_none_or(is_small) || Play::of(value).is_some();
    if !is_small || value.weight() > LARGEST_PLAN {
        let words = if let Value::Maze(_) = value { Some(value.summary()) } else { summary_of_ways(value) };
        return words.map(|words| Preview { svg: None, words: harmless(&words).into() });
    }
    let drawing = drawing::alone(value, Destination::Screen, budget).ok()??;
    Some(Preview { svg: Some(svg::text(&drawing, budget).ok()?), words: words_beside_picture(value) })
}

fn summary_of_ways(value: &Value) -> Option<String> {
    match value {
        Value::Walk(own) => {
            let way = own.outcome.as_ref().ok()?;
            Some(if Play::of(value).is_some() { walk::moves(way, own.maze()) } else { walk::summary(own, way) })
        }
        Value::Routes(routes) => Some(walk::summary_of_routes(routes)),
        Value::Network(network) => Some(walk::summary_of_network(network)),
        Value::List(list) if let [only] = &list.items[..] => summary_of_ways(only),
        _ => None,
    }
}

/// All that it prints, less what the picture shows.
fn words_beside_picture(value: &Value) -> String {
    if let Some(summary) = summary_of_ways(value) {
        return harmless(&summary).into();
    }
    let printed = text::value(value, Look::PLAIN);
    let picture = Figure::of(value).and_then(|figure| Picture::text(&figure, Look::PLAIN)).unwrap_or_default();
    printed.strip_prefix(&picture).unwrap_or(&printed).into()
}
