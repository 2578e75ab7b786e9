//! Which way a passage goes, and the words in which files say so.

use super::headings::{is_among, plain};
use crate::base::number::Length;
use crate::model::maze::{Passage, PlaceId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Way {
    Forward,
    Back,
    Both,
}

impl Way {
    pub fn forward_if(is_one_way: bool) -> Way {
        if is_one_way { Way::Forward } else { Way::Both }
    }

    /// For a line that is drawn with a head at its start, at its end, or at both or neither.
    pub fn of_heads(heads: [bool; 2]) -> Way {
        match heads {
            [false, true] => Way::Forward,
            [true, false] => Way::Back,
            _ => Way::Both,
        }
    }

    pub fn passage(self, [first, second]: [PlaceId; 2], length: Length) -> Passage {
        let (from, to) = if self == Way::Back { (second, first) } else { (first, second) };
        Passage { from, to, one_way: self != Way::Both, length }
    }
}

/// What a heading says of the way that passages go. The clearest comes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Topic {
    IsOneWay,
    IsTwoWay,
    /// It could be a point of the compass too.
    Direction,
    Other,
}

impl Topic {
    pub fn of(heading: &str) -> Topic {
        let heading = plain(heading);
        match heading.trim_start_matches("is") {
            "oneway" | "directed" | "direct" | "unidirectional" if heading != "direct" => Topic::IsOneWay,
            "twoway" | "undirected" | "bidirectional" | "bidirected" | "bothways" => Topic::IsTwoWay,
            "direction" | "dir" | "arrows" => Topic::Direction,
            _ => Topic::Other,
        }
    }

    /// What a value says under a heading of this topic.
    pub fn way(self, text: &str) -> Option<Way> {
        const LONGEST_WORD: usize = 16;
        let word = Some(text).filter(|text| text.len() <= LONGEST_WORD)?.to_lowercase().replace([' ', '_', ','], "");
        let is = |list: &str| is_among(&word, list);
        let truth = if is("true t yes y 1 1.0") { Some(true) } else { is("false f no n 0 0.0").then_some(false) };
        match (self, truth) {
            _ if is("one-way oneway directed") => Some(Way::Forward),
            _ if is("two-way twoway undirected bidirectional mutual") => Some(Way::Both),
            (Topic::Other, _) => None,
            (Topic::IsOneWay, Some(truth)) => Some(Way::forward_if(truth)),
            (Topic::IsTwoWay, Some(truth)) => Some(Way::forward_if(!truth)),
            // As OpenStreetMap has it.
            (Topic::IsOneWay, None) if word == "-1" => Some(Way::Back),
            _ if is("forward forwards to -> --> →") => Some(Way::Forward),
            _ if is("back backward backwards reverse from <- <-- ←") => Some(Way::Back),
            _ if is("both bothways tofrom fromto <-> <--> -- ↔") => Some(Way::Both),
            _ => None,
        }
    }
}
