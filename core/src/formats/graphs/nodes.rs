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
            _ => {}
        }
    }

    /// `pos` is `x,y` with y upward, perhaps with a `!`. It only serves drawing, so one that is not understood is
    /// passed over.
    fn row_and_column(&self) -> Option<[Number; 2]> {
        let number = |text: &str| match text.trim().strip_prefix('-') {
            Some(digits) => Number::parse(digits).map(|number| number.negated()),
            None => Number::parse(text.trim()),
        };
        let (x, y) = self.position.trim_end_matches('!').split_once(',').filter(|_| self.position.len() < 100)?;
        Some([number(y)?.negated(), number(x)?])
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
