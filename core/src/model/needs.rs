//! What a question asks of a method. Each method lists the needs that it supports, so that it is never given a clause
//! that it has not heard of.

use super::query::{ANY_LENGTH, ANY_STEPS, Extreme, Kind, Query};
use crate::base::sets::only;

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Needs: u32 {
        const ROUTES = 1;
        const TRAILS = 1 << 1;
        const WALKS = 1 << 2;
        const CYCLES = 1 << 3;
        const SHORTEST = 1 << 4;
        const LONGEST = 1 << 5;
        /// Anything but one start and one goal.
        const SEVERAL_ENDS = 1 << 6;
        const VIA = 1 << 7;
        const OVER = 1 << 8;
        const STEP_BOUNDS = 1 << 9;
        const LENGTH_BOUNDS = 1 << 10;
        const SPELLING = 1 << 11;
        const ONE_WAY = 1 << 12;
        const TURNS = 1 << 13;
        const JOINING = 1 << 14;
        const RULES = 1 << 15;
        const NETWORKS = 1 << 16;
        const TREES = 1 << 17;
        const SETS = 1 << 18;
    }
}

/// Several needs as one, also in a constant: `needs![ROUTES, VIA]`.
macro_rules! needs {
    ($($need:ident),*) => { $crate::model::needs::Needs::empty()$(.union($crate::model::needs::Needs::$need))* };
}
pub(crate) use needs;

/// Groups that many methods support. Adding to one would sign all of those up unasked, so a new need never joins them.
impl Needs {
    pub const KINDS: Needs = needs![ROUTES, TRAILS, WALKS, CYCLES];
    pub const UNWALKED: Needs = needs![NETWORKS, TREES, SETS];
    pub const EXTREMES: Needs = needs![SHORTEST, LONGEST];
    pub const STOPS: Needs = needs![VIA, OVER];
    pub const BOUNDS: Needs = needs![STEP_BOUNDS, LENGTH_BOUNDS];
    pub const ANY_MAZE: Needs = needs![SEVERAL_ENDS, ONE_WAY];
    pub const USUAL_CLAUSES: Needs = needs![EXTREMES, STOPS, BOUNDS, ANY_MAZE];
}

impl Query {
    pub fn needs(&self) -> Needs {
        // With no `..`, a new field does not compile until it has its place here.
        let Query {
            graph,
            kind,
            extreme,
            from,
            to,
            via,
            over,
            steps,
            length,
            spelling,
            turns,
            headings: _,
            links,
            rules,
            cells: _,
            numbering: _,
        } = self;
        let kind = match kind {
            Kind::Routes => Needs::ROUTES,
            Kind::Trails => Needs::TRAILS,
            Kind::Walks => Needs::WALKS,
            Kind::Cycles => Needs::CYCLES,
            Kind::Networks => Needs::NETWORKS,
            Kind::Trees => Needs::TREES,
            Kind::Sets => Needs::SETS,
        };
        let extreme = match extreme {
            None => Needs::empty(),
            Some(Extreme::Shortest) => Needs::SHORTEST,
            Some(Extreme::Longest) => Needs::LONGEST,
        };
        let clauses = [
            (Needs::SEVERAL_ENDS, self.kind.has_ends() && only(from).and(only(to)).is_none()),
            (Needs::VIA, !via.is_clear()),
            (Needs::OVER, !over.is_clear()),
            (Needs::STEP_BOUNDS, *steps != ANY_STEPS),
            (Needs::LENGTH_BOUNDS, *length != ANY_LENGTH),
            (Needs::SPELLING, spelling.is_some()),
            (Needs::TURNS, *turns != ANY_STEPS),
            (Needs::JOINING, !links.is_empty()),
            (Needs::RULES, rules.is_some()),
            (Needs::ONE_WAY, graph.has_one_way() && self.kind.is_walked()),
        ];
        clauses.into_iter().filter_map(|(need, is_asked)| is_asked.then_some(need)).chain([kind, extreme]).collect()
    }

    /// Whether a method that supports these needs can take the question.
    pub fn needs_only(&self, supported: Needs) -> bool {
        supported.contains(self.needs())
    }
}
