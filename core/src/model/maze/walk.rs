//! A way through a graph.

use super::graph::{Graph, PassageId, PlaceId};
use crate::base::number::Length;

/// A first place and a sequence of passages. A cycle is a walk that ends where it began.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Walk {
    pub first: PlaceId,
    pub passages: Vec<PassageId>,
}

impl Walk {
    pub fn places(&self, graph: &Graph) -> impl Iterator<Item = PlaceId> {
        let later = self.passages.iter().scan(self.first, |place, &passage| {
            *place = graph.passage(passage).other_end(*place);
            Some(*place)
        });
        std::iter::once(self.first).chain(later)
    }

    pub fn last(&self, graph: &Graph) -> PlaceId {
        self.places(graph).last().unwrap_or(self.first)
    }

    /// Its first so many steps.
    pub fn beginning(&self, steps: usize) -> Walk {
        Walk { first: self.first, passages: self.passages[..steps].into() }
    }

    /// `rest` begins where this ends.
    pub fn followed_by(mut self, rest: Walk) -> Walk {
        self.passages.extend(rest.passages);
        self
    }

    pub fn length(&self, graph: &Graph) -> Length {
        self.passages.iter().map(|&passage| graph.length(passage)).sum()
    }

    /// Turns a closed walk so that it begins at `place`, if it visits it.
    pub fn begin_at(&mut self, place: PlaceId, graph: &Graph) {
        let position = self.places(graph).position(|visited| visited == place);
        if let Some(position) = position {
            self.passages.rotate_left(position);
            self.first = place;
        }
    }
}
