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
