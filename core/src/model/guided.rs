//! A walk made as someone inside the maze would make it, who may fail.

use crate::model::maze::{PlaceId, Walk};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hand {
    Left,
    Right,
}

/// A way to walk a maze from inside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Guide {
    Tremaux,
    Wall(Hand),
}

impl Guide {
    pub fn in_words(self) -> &'static str {
        match self {
            Guide::Tremaux => "by Trémaux's rules",
            Guide::Wall(Hand::Left) => "with the left hand on the wall",
            Guide::Wall(Hand::Right) => "with the right hand on the wall",
        }
    }
}

#[derive(Clone, Debug)]
pub struct GuidedWalk {
    pub walk: Walk,
    pub found: bool,
    pub choices: Vec<Choice>,
}

/// What the walker did at a fork or a dead end, after so many steps. The passage taken is the walk's next.
#[derive(Clone, Copy, Debug)]
pub struct Choice {
    pub steps: u32,
    pub place: PlaceId,
    pub rule: Rule,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    NewPlace,
    BackFromOldPlace,
    BackFromDeadEnd,
    StillNew,
    WalkedOnce,
}

impl Rule {
    /// Its number among Trémaux's four.
    pub fn number(self) -> u8 {
        match self {
            Rule::NewPlace => 2,
            Rule::BackFromOldPlace | Rule::BackFromDeadEnd => 3,
            Rule::StillNew | Rule::WalkedOnce => 4,
        }
    }
}
