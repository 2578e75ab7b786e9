//! The labels of a maze. Finding the centre of a picture takes a pass over all of it, so that waits until it is needed.

use std::ops::{Deref, DerefMut};
use std::sync::{Arc, LazyLock};

use compact_str::CompactString;

use super::{Maze, MazeKind, NameMap, PlaceId};

pub type Labelled = NameMap<Vec<PlaceId>>;
type Deferred = LazyLock<Labelled, Box<dyn FnOnce() -> Labelled + Send>>;

/// It dereferences to all the labels, the centre among them.
#[derive(Clone, Debug, Default)]
pub struct Labels {
    at_hand: Labelled,
    with_centre: Option<Arc<Deferred>>,
}

impl Labels {
    pub fn with_centre(at_hand: Labelled, find: impl FnOnce() -> Option<PlaceId> + Send + 'static) -> Labels {
        let mut all = at_hand.clone();
        let complete = move || {
            all.extend(find().map(|centre| ("centre".into(), vec![centre])));
            all
        };
        Labels { at_hand, with_centre: Some(Arc::new(LazyLock::new(Box::new(complete)))) }
    }

    /// For a use to which it makes no difference whether the centre is among them.
    pub fn at_hand(&self) -> &Labelled {
        &self.at_hand
    }

    pub fn get(&self, name: &str) -> Option<&Vec<PlaceId>> {
        if name == "centre" { self.deref() } else { &self.at_hand }.get(name)
    }
}

impl FromIterator<(CompactString, Vec<PlaceId>)> for Labels {
    fn from_iter<I: IntoIterator<Item = (CompactString, Vec<PlaceId>)>>(labels: I) -> Labels {
        Labels { at_hand: labels.into_iter().collect(), with_centre: None }
    }
}

impl Deref for Labels {
    type Target = Labelled;

    fn deref(&self) -> &Labelled {
        self.with_centre.as_ref().map_or(&self.at_hand, |all| all)
    }
}

impl DerefMut for Labels {
    fn deref_mut(&mut self) -> &mut Labelled {
        if let Some(all) = self.with_centre.take() {
            self.at_hand = Labelled::clone(&all);
        }
        &mut self.at_hand
    }
}

/// The label of the corridors that join the letters of a text.
pub const LINK: &str = "link";

impl Maze {
    /// The labels that somebody wrote, and that no reader or function added.
    pub fn written_labels(&self) -> impl Iterator<Item = (&str, &[PlaceId])> {
        let all = self.labels.at_hand().iter().map(|(label, places)| (label.as_str(), &places[..]));
        let is_added = |label: &str| ["gate", "centre"].contains(&label) || label == LINK && self.geometry.is_shaped();
        all.filter(move |&(label, _)| !is_added(label))
    }

    /// Whether its labels come in pairs, and it has no ends but those that were only guessed: the corners that any
    /// grid is given, or two of those pairs.
    pub fn is_numberlink(&self) -> bool {
        let last = self.graph.places().last().unwrap_or(0);
        // Among walls, `A` and `B` are more likely to be meant as ends.
        let is_open = self.geometry.is_blocks() && self.cells().is_some_and(|cells| cells.is_full());
        let is_guess = |ends: &[PlaceId]| {
            let is_lettered = |(label, places): (&str, &[PlaceId])| places == ends && ["A", "B"].contains(&label);
            ends.is_empty() || is_open && self.written_labels().any(is_lettered)
        };
        let has_own_ends = !(is_guess(&self.starts) && is_guess(&self.goals)
            || self.cells().is_some() && self.starts == [0] && self.goals == [last]);
        let is_pair = |(_, places): (&str, &[PlaceId])| places.len() == 2;
        !has_own_ends
            && self.kind == MazeKind::Maze
            && self.outline().is_none()
            && self.written_labels().nth(1).is_some()
            && self.written_labels().all(is_pair)
    }
}
