//! What the attributes of a node mean for a maze, in every format that has them.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use super::attributed::Attribute;
use crate::base::number::Number;
use crate::base::source::normalised;
use crate::model::maze::{Maze, PlaceId};

#[derive(Clone, Default, PartialEq)]
pub(super) struct NodeAttributes<'a> {
    is_start: bool,
    is_goal: bool,
    label: Cow<'a, str>,
    /// A label on each line.
    more_labels: Cow<'a, str>,
    /// The labels as a list in JSON, where lines cannot part them. It stands in place of `more_labels`.
    exact_labels: Option<Vec<String>>,
    position: Cow<'a, str>,
    /// In place of `position`.
    x: Cow<'a, str>,
    y: Cow<'a, str>,
}

impl<'a> NodeAttributes<'a> {
    pub fn set(&mut self, attribute: &Attribute<'a>) {
        match &*attribute.name {
            "start" => self.is_start = attribute.is_true(),
            "goal" => self.is_goal = attribute.is_true(),
            "label" => self.label = attribute.value.clone(),
            "xlabel" => self.more_labels = attribute.value.clone(),
            "labels" => self.exact_labels = serde_json::from_str(&attribute.value).ok(),
            "pos" => self.position = attribute.value.clone(),
            "x" | "position.x" => self.x = attribute.value.clone(),
            "y" | "position.y" => self.y = attribute.value.clone(),
            _ => {}
        }
    }

    /// `pos` is `x,y`, perhaps with a `!` or in brackets. There as in `y`, y goes upward. They only serve drawing, so
    /// what is not understood is passed over.
    fn row_and_column(&self) -> Option<[Number; 2]> {
        let pair = self.position.trim_matches(['!', '[', ']', '(', ')']).split_once(',');
        let (x, y) = pair.unwrap_or((&self.x, &self.y));
        Some([coordinate(y)?.negated(), coordinate(x)?])
    }
}

fn coordinate(text: &str) -> Option<Number> {
    const LONGEST: usize = 50;
    let text = text.trim();
    let in_full = || Some(format!("{:.12}", text.parse::<f64>().ok()?));
    let text = if text.contains(['e', 'E']) { in_full()? } else { text.into() };
    match text.strip_prefix('-') {
        _ if text.len() > LONGEST => None,
        Some(digits) => Number::parse(digits).map(|number| number.negated()),
        None => Number::parse(&text),
    }
}

pub(super) fn apply(nodes: FxHashMap<PlaceId, NodeAttributes>, maze: &mut Maze) {
    let mut nodes = Vec::from_iter(nodes);
    nodes.sort_unstable_by_key(|&(place, _)| place);
    for (place, node) in nodes {
        maze.starts.extend(node.is_start.then_some(place));
        maze.goals.extend(node.is_goal.then_some(place));
        maze.coordinates.extend(node.row_and_column().map(|position| (place, position)));
        let label = Some(&*node.label).filter(|&label| label != "\\N" && label != maze.place_name(place));
        let more = node.more_labels.lines().filter(|_| node.exact_labels.is_none());
        let written = label.into_iter().chain(more).filter(|label| !label.is_empty());
        for label in written.chain(node.exact_labels.iter().flatten().map(String::as_str)) {
            let places = maze.labels.entry(normalised(label)).or_default();
            places.extend((places.last() != Some(&place)).then_some(place));
        }
    }
}
