//! What there is to draw of a value: a maze, and what is shown on it.

use fixedbitset::FixedBitSet;
use rustc_hash::FxHashMap;

use super::scene::Role;
use crate::base::budget::Budget;
use crate::base::sets::set_of;
use crate::base::wording::abridged;
use crate::model::maze::cells::Extent;
use crate::model::maze::marks::{Mark, Site};
use crate::model::maze::style::Look;
use crate::model::maze::{Maze, PassageId, PlaceId, Walk};
use crate::model::rules::Lowering;
use crate::runtime::value::{List, Value};

pub(crate) struct Figure<'a> {
    pub maze: &'a Maze,
    pub walk: Option<&'a Walk>,
    /// Whether the walk ends at a goal. One that was made from inside may not.
    pub(super) arrives: bool,
    /// The places that shading left.
    pub(super) unshaded: Option<&'a FixedBitSet>,
    pub shows_islands: bool,
    /// How often the walk takes each passage, up to twice.
    pub(super) times: Vec<u8>,
    /// Those of a `joining`, each with its clue or letter.
    pub routes: Vec<(String, &'a Walk)>,
    /// The passages of an answer that has no order.
    pub network: Option<&'a [PassageId]>,
    pub heat: Option<Heat<'a>>,
    pub(super) pieces: Vec<Piece>,
    /// The places that a piece goes to in turn, each with the numbers of its steps if they are shown.
    pub(super) track: Vec<(PlaceId, String)>,
}

/// Something that stands on a place, in a puzzle.
pub(super) struct Piece {
    pub place: PlaceId,
    pub role: Role,
    pub letter: String,
}

/// A number for each of some places or passages.
pub(crate) struct Heat<'a> {
    pub is_of_places: bool,
    /// Each with where its number lies, from 0 for none to 1 for the greatest.
    pub shares: Vec<(u32, f64)>,
    pub name: &'a str,
    pub greatest: Value,
}

/// The second field of each record as a share of the greatest, with that field's name and the greatest.
pub(crate) fn shares(list: &List) -> (Vec<f64>, &str, Value) {
    let fields = Vec::from_iter(list.records().into_iter().flatten().map(|record| &record.fields[1]));
    let numbers = || fields.iter().flat_map(|(_, value)| value.as_number());
    let greatest = numbers().max().cloned().unwrap_or(crate::base::number::Number::ZERO);
    // The quotient of two huge numbers need not be put in its lowest terms.
    let size = |number: &crate::base::number::Number| {
        number.parts().map(|part| crate::base::number::log2(&dashu_base::UnsignedAbs::unsigned_abs(part)))
    };
    let [above, below] = size(&greatest);
    let share = |number| match size(number) {
        [own, _] if own.is_infinite() => 0.0,
        [own, under] => (own - under - above + below).exp2().min(1.0),
    };
    (numbers().map(share).collect(), fields.first().map_or("", |(name, _)| name), Value::Number(greatest))
}

impl<'a> Figure<'a> {
    pub fn bare(maze: &'a Maze) -> Figure<'a> {
        Figure {
            maze,
            walk: None,
            arrives: false,
            unshaded: None,
            shows_islands: false,
            times: Vec::new(),
            routes: Vec::new(),
            network: None,
            heat: None,
            pieces: Vec::new(),
            track: Vec::new(),
        }
    }

    /// `None` for a value that is not about one maze.
    pub fn of(value: &'a Value) -> Option<Figure<'a>> {
        super::kinds::of(value).figure()
    }

    pub fn is_bare(&self) -> bool {
        !self.is_answer()
            && self.unshaded.is_none()
            && !self.shows_islands
            && self.heat.is_none()
            && self.track.is_empty()
    }

    pub fn is_answer(&self) -> bool {
        self.walk.is_some() || !self.routes.is_empty() || self.network.is_some()
    }

    /// The passages of its answer, in no order.
    pub(super) fn taken(&self) -> impl Iterator<Item = PassageId> {
        let walks = self.walk.into_iter().chain(self.routes.iter().map(|&(_, route)| route));
        walks.flat_map(|walk| &walk.passages).chain(self.network.into_iter().flatten()).copied()
    }

    /// That of its style. A grid that is to be filled in, and not walked through, has one without asking.
    pub(super) fn look(&self) -> Option<Look> {
        let maze = self.maze;
        if maze.style.look.is_some() || maze.asks_for_ends() || !maze.geometry.is_posts() {
            return maze.style.look;
        }
        let Extent { rows, columns } = maze.cells()?.extent;
        let has_no_wall = maze.graph.passage_count() == (2 * rows * columns - rows - columns) as usize;
        let is_amid_four = |(_, site): &(_, Site)| matches!(site, Site::Point(at) if at.x.fract() * at.y.fract() > 0.0);
        Some(if has_no_wall && maze.placed_marks().iter().any(is_amid_four) { Look::Dots } else { Look::Squares })
    }

    /// Each mark at each of its sites. One with a condition is there only on an answer of which that is true.
    pub(super) fn marks(&self) -> Vec<(&'a Mark, Site)> {
        let mut marks = self.maze.placed_marks();
        let conditions = Vec::from_iter(marks.iter().filter_map(|(mark, _)| mark.condition.as_ref()));
        let mut truths = Vec::new();
        if self.is_answer()
            && !conditions.is_empty()
            && let Ok(lowered) = Lowering::of(conditions, self.maze, &Budget::default())
        {
            let taken = set_of(self.maze.graph.passage_slots(), self.taken());
            truths.extend(lowered.signals.into_iter().map(lowered.circuit.evaluated(|id| taken[id as usize])));
        }
        let mut truths = truths.into_iter();
        marks.retain(|(mark, _)| mark.condition.is_none() || truths.next() == Some(true));
        marks
    }

    pub fn times(&self, passage: PassageId) -> u8 {
        self.times.get(passage as usize).copied().unwrap_or(0)
    }

    pub fn has_repeats(&self) -> bool {
        self.times.contains(&2)
    }

    pub fn is_shaded(&self, place: PlaceId) -> bool {
        self.unshaded.is_some_and(|unshaded| !unshaded[place as usize])
    }

    /// The places to mark as starts and as goals: the walk's own, if there is one.
    pub fn ends(&self) -> [Vec<PlaceId>; 2] {
        match self.walk {
            Some(walk) if !self.maze.asks_for_ends() && walk.last(&self.maze.graph) == walk.first => Default::default(),
            Some(walk) if self.arrives => [
                vec![walk.first],
                Vec::from_iter(walk.places(&self.maze.graph).last().filter(|&last| last != walk.first)),
            ],
            Some(walk) => [vec![walk.first], self.maze.goals.clone()],
            None if self.is_answer() || self.heat.is_some() || !self.maze.asks_for_ends() => Default::default(),
            None => [self.maze.starts.clone(), self.maze.goals.clone()],
        }
    }

    /// The maze's clues, unless they only mark the ends, which are drawn as they are now.
    pub fn clues(&self) -> Vec<(PlaceId, &'a str)> {
        let clues = self.maze.clues();
        let are_ends = clues.iter().all(|(_, clue)| ["S", "G", "E"].contains(clue));
        let are_ends = are_ends && self.maze.asks_for_ends();
        if are_ends || !self.routes.is_empty() || self.heat.is_some() { Vec::new() } else { clues }
    }

    /// The labels of the maze's starts and goals that are more than a letter.
    pub(super) fn end_labels(&self) -> FxHashMap<PlaceId, String> {
        let ends = rustc_hash::FxHashSet::from_iter(self.maze.starts.iter().chain(&self.maze.goals));
        let words = self.maze.written_labels().filter(|(label, _)| label.chars().nth(1).is_some());
        let of_ends = words.filter(|(_, places)| places.iter().all(|place| ends.contains(place)));
        of_ends.flat_map(|(label, places)| places.iter().map(move |&place| (place, abridged(label)))).collect()
    }
}

impl Heat<'_> {
    /// What the deepest colour, or the highest digit, stands for.
    pub fn greatest_in_words(&self) -> String {
        format!("{}: 0 to {}", self.name, abridged(&self.greatest.abridged()))
    }
}
