//! The clauses of a question, with their names looked up and their values worked out.

use dashu_int::UBig;

use crate::base::number::Length;
use crate::model::guided::Guide;
use crate::model::maze::{PassageId, PlaceId};
use crate::model::query::{ANY_LENGTH, ANY_STEPS, Bounds, By, Extreme};

/// Some places or passages by name, perhaps with `any` or `all` among them.
#[derive(Clone, Default)]
pub(super) struct Listed {
    pub named: Vec<u32>,
    pub everything: bool,
}

impl Listed {
    pub fn of(named: Vec<u32>) -> Listed {
        Listed { named, everything: false }
    }

    pub const EVERYTHING: Listed = Listed { named: Vec::new(), everything: true };

    pub fn extend(&mut self, more: Vec<Listed>) {
        for listed in more {
            self.named.extend(listed.named);
            self.everything |= listed.everything;
        }
    }
}

pub(super) struct Clauses {
    pub from: Option<Listed>,
    pub to: Option<Listed>,
    pub via: Listed,
    pub over: Listed,
    pub avoided_places: Vec<PlaceId>,
    pub avoided_passages: Vec<PassageId>,
    pub steps: Bounds<u64>,
    pub length: Bounds<Length>,
    pub modulus: Option<UBig>,
    pub seed: Option<u64>,
    /// The letters of the word.
    pub spelling: Option<Vec<char>>,
    pub guide: Option<Guide>,
    pub turns: Option<Bounds<u64>>,
    pub best_turns: Option<Extreme>,
    pub joining: Option<Vec<[PlaceId; 2]>>,
    pub by: Option<By>,
}

impl Clauses {
    pub fn none() -> Clauses {
        Clauses {
            from: None,
            to: None,
            via: Listed::default(),
            over: Listed::default(),
            avoided_places: Vec::new(),
            avoided_passages: Vec::new(),
            steps: ANY_STEPS,
            length: ANY_LENGTH,
            modulus: None,
            seed: None,
            spelling: None,
            guide: None,
            turns: None,
            best_turns: None,
            joining: None,
            by: None,
        }
    }

    pub fn asks_about_turns(&self) -> bool {
        self.turns.is_some() || self.best_turns.is_some() || self.by == Some(By::Turns)
    }
}
