//! The clauses of a question, with their names looked up and their values worked out.

use dashu_int::UBig;

use crate::base::number::Length;
use crate::model::guided::Guide;
use crate::model::maze::{Maze, MazeKind, PassageId, PlaceId};
use crate::model::query::{ANY_LENGTH, ANY_STEPS, Bounds, By, Extreme, Kind};
use crate::model::rules::Rule;

/// Some places or passages by name, perhaps with `any` or `all` among them.
#[derive(Clone, Debug, Default)]
pub struct Listed {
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

#[derive(Clone, Debug)]
pub struct Clauses {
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
    /// Those of `where`.
    pub rules: Vec<Rule>,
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
            rules: Vec::new(),
        }
    }

    pub fn asks_about_turns(&self) -> bool {
        self.turns.is_some() || self.best_turns.is_some() || self.by == Some(By::Turns)
    }

    /// For a copy of the maze that has other numbers. What that lacks is left out.
    pub fn renumber(
        &mut self,
        place: impl Fn(PlaceId) -> Option<PlaceId>,
        passage: impl Fn(PassageId) -> Option<PassageId>,
    ) {
        let ends = self.from.iter_mut().chain(&mut self.to).map(|ends| &mut ends.named);
        for places in ends.chain([&mut self.via.named, &mut self.avoided_places]) {
            *places = places.iter().filter_map(|&old| place(old)).collect();
        }
        for passages in [&mut self.over.named, &mut self.avoided_passages] {
            *passages = passages.iter().filter_map(|&old| passage(old)).collect();
        }
        if let Some(pairs) = &mut self.joining {
            *pairs = pairs.iter().filter_map(|&[from, to]| Some([place(from)?, place(to)?])).collect();
        }
    }
}

/// The question that is meant when one names no kind.
#[derive(Clone, Debug)]
pub struct OwnQuestion {
    /// Whether it should have just one answer.
    pub is_unique: bool,
    pub extreme: Option<Extreme>,
    pub kind: Kind,
    pub clauses: Clauses,
}

impl OwnQuestion {
    pub fn plain(kind: Kind) -> OwnQuestion {
        OwnQuestion { is_unique: false, extreme: None, kind, clauses: Clauses::none() }
    }
}

impl Maze {
    /// That of its `ask`; or else what the word that declared it stands for.
    pub fn own_question(&self) -> OwnQuestion {
        match (&self.asked, self.kind) {
            (Some(asked), _) => OwnQuestion::clone(asked),
            (None, MazeKind::Maze) => OwnQuestion::plain(Kind::Routes),
            (None, MazeKind::Bridges) => OwnQuestion {
                clauses: Clauses { over: Listed::EVERYTHING, ..Clauses::none() },
                ..OwnQuestion::plain(Kind::Trails)
            },
        }
    }

    pub fn has_rules(&self) -> bool {
        !self.rules.is_empty() || self.asked.as_ref().is_some_and(|asked| !asked.clauses.rules.is_empty())
    }

    /// Whether its own question is about the way from a start to a goal.
    pub fn asks_for_ends(&self) -> bool {
        self.asked.as_ref().is_none_or(|asked| asked.kind.has_ends() && asked.clauses.joining.is_none())
    }
}
