//! A walk made as someone inside the maze would make it, who may fail.

use crate::maze::{PlaceId, Walk};

#[derive(Clone, Debug)]
pub(crate) struct Threading {
    pub walk: Walk,
    pub found: bool,
    pub choices: Vec<Choice>,
}

/// What the walker did at a fork or a dead end, after so many steps. The passage taken is the walk's next.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Choice {
    pub steps: u32,
    pub place: PlaceId,
    pub rule: Rule,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Rule {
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
