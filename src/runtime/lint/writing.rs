//! How a body was written: where it names each place, and which passages it gives twice.

use compact_str::CompactString;
use rustc_hash::FxHashMap;

use crate::base::source::Span;
use crate::model::maze::{Passage, PlaceId};

#[derive(Clone, Copy)]
pub(crate) struct Mention {
    pub first: Span,
    pub times: u32,
    /// Whether somebody typed the name, which is not so for `(i + 1)`.
    pub is_typed: bool,
}

#[derive(Default)]
pub(crate) struct Writing {
    /// How many more names it will note.
    room: usize,
    places: FxHashMap<CompactString, Mention>,
    /// Where `goal` names each.
    goals: FxHashMap<CompactString, Span>,
    passages: FxHashMap<(PlaceId, PlaceId, bool), Span>,
}

impl Writing {
    pub fn with_room(room: usize) -> Writing {
        Writing { room, ..Writing::default() }
    }

    /// If so, it may have missed some of the body.
    pub fn is_full(&self) -> bool {
        self.room == 0
    }

    pub fn has_typed_name(&self) -> bool {
        self.places.values().any(|mention| mention.is_typed)
    }

    pub fn note_place(&mut self, name: &CompactString, span: Span, is_typed: bool) {
        let Some(room) = self.room.checked_sub(1) else { return };
        self.room = room;
        match self.places.get_mut(name) {
            Some(mention) => mention.times = mention.times.saturating_add(1),
            None => drop(self.places.insert(name.clone(), Mention { first: span, times: 1, is_typed })),
        }
    }

    pub fn note_goal(&mut self, name: &CompactString, span: Span) {
        self.goals.entry(name.clone()).or_insert(span);
    }

    /// Gives where the same passage was written before, if it was.
    pub fn note_passage(&mut self, Passage { from, to, one_way, .. }: Passage, span: Span) -> Option<Span> {
        let ends = if one_way || from <= to { (from, to, one_way) } else { (to, from, one_way) };
        let earlier = self.passages.get(&ends).copied();
        self.passages.entry(ends).or_insert(span);
        earlier
    }

    /// A passage may be written again once it has been removed.
    pub fn forget_passages(&mut self) {
        self.passages = FxHashMap::default();
    }

    pub fn mention(&self, name: &str) -> Option<Mention> {
        self.places.get(name).copied()
    }

    pub fn goal(&self, name: &str) -> Option<Span> {
        self.goals.get(name).copied()
    }
}
