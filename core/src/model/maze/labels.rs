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

    /// Whether it asks for `joining`; or, if it asks nothing, its labels are short and come in pairs, and nobody gave
    /// it ends.
    pub fn is_numberlink(&self) -> bool {
        const LONGEST_CLUE: usize = 3;
        if let Some(asked) = &self.asked {
            return asked.clauses.joining.is_some();
        }
        let is_clue = |(label, places): (&str, &[PlaceId])| places.len() == 2 && label.chars().count() <= LONGEST_CLUE;
        self.kind == MazeKind::Maze
            && !self.geometry.is_shaped()
            && self.written_labels().nth(1).is_some()
            && self.written_labels().all(is_clue)
            && (self.has_ends_in_corners() || self.are_guessed(&self.starts) && self.are_guessed(&self.goals))
    }

    /// As any grid is given.
    fn has_ends_in_corners(&self) -> bool {
        self.cells().is_some() && self.starts == [0] && self.goals == [self.graph.places().last().unwrap_or(0)]
    }

    /// Whether some ends are none, or only what a reader made of `A` or `B` in a picture with no walls.
    fn are_guessed(&self, ends: &[PlaceId]) -> bool {
        let is_open = self.geometry.is_blocks() && self.cells().is_some_and(|cells| cells.is_full());
        let is_lettered = |letter: &&str| self.labels.get(letter).is_some_and(|places| places == ends);
        ends.is_empty() || is_open && ["A", "B"].iter().any(is_lettered)
    }

    /// The labels that are drawn in their places: single letters and digits, and all those of a Numberlink.
    pub fn clues(&self) -> Vec<(PlaceId, &str)> {
        let is_numberlink = self.is_numberlink();
        let is_letter = |label: &str| label.parse::<char>().is_ok_and(char::is_alphanumeric);
        let shown = self.written_labels().filter(|(label, _)| is_numberlink || is_letter(label));
        shown.flat_map(|(label, places)| places.iter().map(move |&place| (place, label))).collect()
    }
}
