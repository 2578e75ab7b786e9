//! The words that the syntax, the algorithms and the answers all share.

/// Which walks a question is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// No place twice.
    Routes,
    /// No passage twice.
    Trails,
    Walks,
    /// A closed route, with no first place and no direction.
    Cycles,
}

impl Kind {
    pub fn noun(self) -> &'static str {
        match self {
            Kind::Routes => "route",
            Kind::Trails => "trail",
            Kind::Walks => "walk",
            Kind::Cycles => "cycle",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Extreme {
    Shortest,
    Longest,
}

impl Extreme {
    /// Whether `this` is strictly better than `that`.
    pub fn prefers<T: Ord>(self, this: T, that: T) -> bool {
        if self == Extreme::Shortest { this < that } else { this > that }
    }

    pub fn adjective(self) -> &'static str {
        match self {
            Extreme::Shortest => "shortest",
            Extreme::Longest => "longest",
        }
    }
}

/// The word that declared a maze. It sets the default question, and what answers call a passage.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Word {
    #[default]
    Maze,
    Bridges,
}

impl Word {
    pub fn passage(self) -> &'static str {
        match self {
            Word::Maze => "passage",
            Word::Bridges => "bridge",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Hand {
    Left,
    Right,
}

/// A way to walk a maze from inside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Guide {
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
