//! Which way a passage goes, and the words in which files say so.

use super::headings::{is_among, plain};
use crate::base::help::{Help, option};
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

/// How the help of a doubt about directions ends.
pub(super) fn say_it_for_all() -> Help {
    Help::from("; or say it for all, with ") + option("one_way", true) + " or " + option("one_way", false)
}

/// As people and their spreadsheets write it, in lower case.
pub(super) fn truth(word: &str) -> Option<bool> {
    if is_among(word, "true t yes y x ✓ 1 1.0 ja oui wahr vrai") {
        return Some(true);
    }
    is_among(word, "false f no n 0 0.0 nein non falsch faux").then_some(false)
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
        let has = |words: &str| words.split(' ').any(|word| heading.contains(word));
        match heading.as_str() {
            _ if has("twoway undirected bidirect bothways") => Topic::IsTwoWay,
            _ if has("oneway directed unidirectional") => Topic::IsOneWay,
            // The first is as graphonline has it, and the second as vis.js does.
            "isdirect" | "arrowsto" => Topic::IsOneWay,
            "direction" | "dir" | "arrows" => Topic::Direction,
            _ => Topic::Other,
        }
    }

    /// What a value says under a heading of this topic.
    pub fn way(self, text: &str) -> Option<Way> {
        const LONGEST_WORD: usize = 16;
        let word = Some(text).filter(|text| text.len() <= LONGEST_WORD)?.to_lowercase().replace([' ', '_', ','], "");
        let is = |list: &str| is_among(&word, list);
        match (self, truth(&word)) {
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
