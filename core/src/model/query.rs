//! One question with every default filled in and every name resolved. It knows nothing of syntax.

use super::turns::{Headings, Move};
use crate::model::distances::Measure;
use crate::model::needs::needs;
use std::sync::Arc;

use fixedbitset::FixedBitSet;

use crate::base::budget::{Budget, Halt};
use crate::base::number::Length;
use crate::base::sets::set_of;
use crate::model::maze::cells::{Cell, Cells};
use crate::model::maze::{Graph, Passage, PassageId, PassageList, PlaceId, Walk};
use crate::model::rules::Rules;
use crate::model::spelling::Spelling;

/// Which answers a question is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// No place twice.
    Routes,
    /// No passage twice.
    Trails,
    Walks,
    /// A closed route, with no first place and no direction.
    Cycles,
    /// Passages that hang together, at least one. These last three have no order.
    Networks,
    /// The same, with no cycle.
    Trees,
    /// Any passages at all.
    Sets,
}

impl Kind {
    pub const ALL: [Kind; 7] =
        [Kind::Routes, Kind::Trails, Kind::Walks, Kind::Cycles, Kind::Networks, Kind::Trees, Kind::Sets];

    pub fn noun(self) -> &'static str {
        match self {
            Kind::Routes => "route",
            Kind::Trails => "trail",
            Kind::Walks => "walk",
            Kind::Cycles => "cycle",
            Kind::Networks => "network",
            Kind::Trees => "tree",
            Kind::Sets => "set",
        }
    }

    /// Whether its answers take their passages in some order. If not, a [`Walk`] only holds them, in the maze's order.
    pub fn is_walked(self) -> bool {
        !matches!(self, Kind::Networks | Kind::Trees | Kind::Sets)
    }

    pub fn has_ends(self) -> bool {
        self.is_walked() && self != Kind::Cycles
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extreme {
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

/// The values from `min` to `max`, both included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds<T> {
    pub min: T,
    pub max: T,
}

impl<T: Ord + Copy> Bounds<T> {
    pub fn contains(&self, value: T) -> bool {
        self.min <= value && value <= self.max
    }

    pub fn is_empty(&self) -> bool {
        self.min > self.max
    }

    pub fn and(self, other: Bounds<T>) -> Bounds<T> {
        Bounds { min: self.min.max(other.min), max: self.max.min(other.max) }
    }
}

pub const ANY_STEPS: Bounds<u64> = Bounds { min: 0, max: u64::MAX };
pub const ANY_LENGTH: Bounds<Length> = Bounds { min: Length::ZERO, max: Length::ENDLESS };

/// What is avoided is no longer in `graph`, so the algorithms never meet `avoiding`.
#[derive(Clone, Debug)]
pub struct Query {
    pub graph: Arc<Graph>,
    pub kind: Kind,
    pub extreme: Option<Extreme>,
    /// The allowed ends. Cycles have none.
    pub from: FixedBitSet,
    pub to: FixedBitSet,
    pub via: FixedBitSet,
    pub over: FixedBitSet,
    pub steps: Bounds<u64>,
    pub length: Bounds<Length>,
    /// Where there is one, `steps` and `from` agree with it.
    pub spelling: Option<Arc<Spelling>>,
    pub turns: Bounds<u64>,
    /// Of the maze that was asked about, wherever turns matter.
    pub headings: Option<Arc<Headings>>,
    /// For `joining`: the numbers, after those of the maze's passages, of the links that must be taken in this order.
    pub links: std::ops::Range<PassageId>,
    pub rules: Option<Arc<Rules>>,
    /// The cells of the maze that was asked about.
    pub cells: Option<Arc<Cells>>,
    /// Where `graph` is a part of that maze, what each place and passage was there.
    pub numbering: Option<Arc<Numbering>>,
}

#[derive(Debug, Default)]
pub struct Numbering {
    places: Vec<PlaceId>,
    passages: Vec<PassageId>,
}

impl Query {
    /// A question with no ends and no clauses yet.
    pub fn new(graph: Arc<Graph>, kind: Kind) -> Query {
        let no_places = FixedBitSet::with_capacity(graph.place_count());
        Query {
            kind,
            extreme: None,
            from: no_places.clone(),
            to: no_places.clone(),
            via: no_places,
            over: FixedBitSet::with_capacity(graph.passage_slots()),
            steps: ANY_STEPS,
            length: ANY_LENGTH,
            spelling: None,
            turns: ANY_STEPS,
            headings: None,
            links: 0..0,
            rules: None,
            cells: None,
            numbering: None,
            graph,
        }
    }

    pub fn between(self, from: FixedBitSet, to: FixedBitSet) -> Query {
        Query { from, to, ..self }
    }

    /// Asks only for the walks that spell a word. The graph must still be the maze's own.
    pub fn spell(&mut self, spelling: Spelling) {
        self.steps = self.steps.and(Bounds { min: spelling.steps(), max: spelling.steps() });
        self.from.intersect_with(&set_of(self.from.len(), spelling.first_places()));
        self.spelling = Some(Arc::new(spelling));
    }

    /// Whether the spelling, if there is one, lets a walk be at this place after so many steps.
    pub fn may_be_at(&self, place: PlaceId, steps: u64) -> bool {
        self.spelling.as_ref().is_none_or(|spelling| spelling.allows(steps, self.place_in_maze(place)))
    }

    /// `None` where turns do not matter.
    #[inline]
    pub fn leaving(&self, place: PlaceId, passage: PassageId) -> Option<Move> {
        self.headings.as_ref()?.leaving(self.place_in_maze(place), self.passage_in_maze(passage))
    }

    #[inline]
    pub fn arriving(&self, place: PlaceId, passage: PassageId) -> Option<Move> {
        self.headings.as_ref()?.arriving(self.place_in_maze(place), self.passage_in_maze(passage))
    }

    /// Whether a walk turns at a place if it comes by one passage and leaves by the other.
    #[inline]
    pub fn turns_at(&self, place: PlaceId, [first, second]: [PassageId; 2]) -> bool {
        self.headings
            .as_ref()
            .is_some_and(|headings| headings.is_turn(self.arriving(place, first), self.leaving(place, second)))
    }

    /// A question that nothing fits.
    pub fn nothing(&self) -> Query {
        let empty = Query::new(Arc::new(Graph::new(0, PassageList::default())), self.kind);
        // Even a maze with no places has the empty set.
        if self.kind == Kind::Sets { Query { steps: Bounds { min: 1, max: 0 }, ..empty } } else { empty }
    }

    /// Whether it is plain to see that nothing fits.
    pub fn is_hopeless(&self) -> bool {
        let lacks_ends = self.kind.has_ends() && (self.from.is_clear() || self.to.is_clear());
        lacks_ends
            || self.graph.place_count() == 0 && self.kind != Kind::Sets
            || self.steps.is_empty()
            || self.length.is_empty()
            || self.turns.is_empty()
    }

    pub fn is_bounded(&self) -> bool {
        self.steps != ANY_STEPS || self.length != ANY_LENGTH
    }

    /// Whether a walk, numbered as in this question, keeps to its bounds on steps and length.
    pub fn is_within_bounds(&self, walk: &Walk) -> bool {
        self.steps.contains(walk.passages.len() as u64) && self.length.contains(walk.length(&self.graph))
    }

    /// Whether the bounds alone leave finitely many walks.
    pub fn is_capped(&self) -> bool {
        self.steps.max != u64::MAX || self.length.max != Length::ENDLESS && !self.graph.has_zero_length()
    }

    pub fn has_stops(&self) -> bool {
        !self.via.is_clear() || !self.over.is_clear()
    }

    pub fn stop_count(&self) -> usize {
        self.via.count_ones(..) + self.over.count_ones(..)
    }

    /// The upper bound in one measure.
    pub fn most(&self, measure: Measure) -> Length {
        match measure {
            Measure::Steps if self.steps.max == u64::MAX => Length::ENDLESS,
            Measure::Steps => Length(self.steps.max.into()),
            Measure::Length => self.length.max,
        }
    }

    pub fn is_via_all(&self) -> bool {
        self.via.is_full()
    }

    pub fn is_over_all(&self) -> bool {
        self.over.count_ones(..) == self.graph.passage_count()
    }

    /// The length that every answer has, where that is plain from what it must cover.
    pub fn fixed_length(&self) -> Option<Length> {
        let (graph, places) = (&self.graph, self.graph.place_count() as u64);
        match self.kind {
            _ if !self.needs_only(needs![KINDS, USUAL_CLAUSES, SPELLING]) => None,
            Kind::Trails if self.is_over_all() => Some(graph.passage_ids().map(|id| graph.length(id)).sum()),
            Kind::Routes if self.is_via_all() => Some(graph.uniform_length()?.times(places.saturating_sub(1))),
            Kind::Cycles if self.is_via_all() => Some(graph.uniform_length()?.times(places)),
            _ => None,
        }
    }

    /// The same question about some of the places and passages, given in order. A passage may have been made one-way.
    /// If something that the question needs is not among them, nothing fits.
    pub fn part(
        &self,
        places: Vec<PlaceId>,
        passages: impl IntoIterator<Item = (PassageId, Passage)>,
        budget: &Budget,
    ) -> Result<Query, Halt> {
        let part = self.part_alone(places, passages, budget)?;
        let is_whole = |part: &FixedBitSet, whole: &FixedBitSet| part.count_ones(..) == whole.count_ones(..);
        Ok(if is_whole(&part.via, &self.via) && is_whole(&part.over, &self.over) { part } else { self.nothing() })
    }

    /// As [`Query::part`], but needing only what is in the part. Takes time for the part, not for the whole.
    pub fn part_alone(
        &self,
        places: Vec<PlaceId>,
        passages: impl IntoIterator<Item = (PassageId, Passage)>,
        budget: &Budget,
    ) -> Result<Query, Halt> {
        let mut meter = budget.meter();
        let number = |place: PlaceId| match places.get(place as usize) {
            Some(&same) if same == place => Some(place),
            _ => places.binary_search(&place).ok().map(|index| index as PlaceId),
        };
        let (mut list, mut kept) = (PassageList::default(), Vec::new());
        for (id, passage) in passages {
            meter.tick(4)?;
            if let (Some(from), Some(to)) = (number(passage.from), number(passage.to)) {
                list.push(Passage { from, to, ..passage });
                kept.push(id);
            }
        }
        let within = |set: &FixedBitSet, kept: &[u32]| {
            set_of(kept.len(), kept.iter().zip(0..).filter(|&(&old, _)| set.contains(old as usize)).map(|(_, new)| new))
        };
        Ok(Query {
            graph: Arc::new(Graph::new(places.len(), list)),
            from: within(&self.from, &places),
            to: within(&self.to, &places),
            via: within(&self.via, &places),
            over: within(&self.over, &kept),
            spelling: self.spelling.clone(),
            headings: self.headings.clone(),
            links: self.links.clone(),
            rules: self.rules.clone(),
            cells: self.cells.clone(),
            numbering: Some(self.numbering_of(&places, &kept)),
            ..*self
        })
    }

    /// The same question with so much taken off its bounds. If that is more than they allow, nothing fits.
    pub fn less(mut self, steps: u64, length: Length) -> Query {
        if self.steps.max < steps || self.length.max < length {
            return self.nothing();
        }
        let fewer = |bound: u64| if bound == u64::MAX { bound } else { bound.saturating_sub(steps) };
        let shorter = |bound: Length| if bound == Length::ENDLESS { bound } else { bound - length };
        self.steps = Bounds { min: fewer(self.steps.min), max: fewer(self.steps.max) };
        self.length = Bounds { min: shorter(self.length.min), max: shorter(self.length.max) };
        self
    }

    /// The question about what can follow the beginning of a route or trail, numbered as in this one.
    pub fn after(&self, beginning: &Walk, budget: &Budget) -> Result<Query, Halt> {
        if !self.needs_only(needs![ROUTES, TRAILS, USUAL_CLAUSES]) {
            return Err(Halt::NoMethod);
        }
        let graph = &self.graph;
        let mut visited = set_of(graph.place_count(), beginning.places(graph));
        let (walked, last) = (set_of(graph.passage_slots(), beginning.passages.iter().copied()), beginning.last(graph));
        let mut rest = self.detached();
        rest.from = set_of(graph.place_count(), [last]);
        rest.via.difference_with(&visited);
        rest.over.difference_with(&walked);
        visited.remove(last as usize);
        let places = graph.places().filter(|&place| self.kind == Kind::Trails || !visited[place as usize]).collect();
        let rest = rest.part(places, graph.passages().filter(|&(id, _)| !walked[id as usize]), budget)?;
        Ok(rest.less(beginning.passages.len() as u64, beginning.length(graph)))
    }

    /// A question with no ends or clauses about another graph, whose places and passages stand for those given.
    pub fn covered_by(&self, graph: Graph, places: &[PlaceId], passages: &[PassageId]) -> Query {
        Query { numbering: Some(self.numbering_of(places, passages)), ..Query::new(Arc::new(graph), self.kind) }
    }

    pub(super) fn numbering_of(&self, places: &[PlaceId], passages: &[PassageId]) -> Arc<Numbering> {
        Arc::new(Numbering {
            places: places.iter().map(|&place| self.place_in_maze(place)).collect(),
            passages: passages.iter().map(|&passage| self.passage_in_maze(passage)).collect(),
        })
    }

    /// The same question, with its own graph as the maze that answers are numbered in.
    pub fn detached(&self) -> Query {
        Query { numbering: None, cells: None, ..self.clone() }
    }

    /// For a question that is numbered as in `outer`: the same, numbered as in the maze that `outer` is a part of.
    pub fn within(self, outer: &Query) -> Query {
        let numbering = self.numbering.as_ref().map(|own| outer.numbering_of(&own.places, &own.passages));
        Query { numbering: numbering.or_else(|| outer.numbering.clone()), cells: outer.cells.clone(), ..self }
    }

    pub fn without_ends(&self) -> Query {
        let none = FixedBitSet::with_capacity(self.graph.place_count());
        Query { from: none.clone(), to: none, ..self.clone() }
    }

    pub fn cell(&self, place: PlaceId) -> Option<Cell> {
        self.cells.as_ref()?.cell(self.place_in_maze(place))
    }

    pub fn place_in_maze(&self, place: PlaceId) -> PlaceId {
        self.numbering.as_ref().map_or(place, |numbering| numbering.places[place as usize])
    }

    pub fn passage_in_maze(&self, passage: PassageId) -> PassageId {
        self.numbering.as_ref().map_or(passage, |numbering| numbering.passages[passage as usize])
    }

    pub fn walk_in_maze(&self, mut walk: Walk) -> Walk {
        walk.passages.iter_mut().for_each(|passage| *passage = self.passage_in_maze(*passage));
        if self.kind.is_walked() { Walk { first: self.place_in_maze(walk.first), ..walk } } else { walk }
    }
}

/// What can be counted by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum By {
    Steps,
    Length,
    Turns,
    Place,
    Passage,
}

impl By {
    pub fn word(self) -> &'static str {
        match self {
            By::Steps => "steps",
            By::Length => "length",
            By::Turns => "turns",
            By::Place => "place",
            By::Passage => "passage",
        }
    }
}
