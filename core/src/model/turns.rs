//! Where a walk turns.

use rustc_hash::FxHashMap;

use super::maze::{Maze, PassageId, PlaceId, Walk};
use crate::base::budget::{Budget, Halt};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::wording::{abridged, as_place};

/// A passage as it is walked: twice its number, and one more if that is against the way it was written.
pub type Move = u32;

/// For each way along each passage, a number that is the same for all that head alike.
#[derive(Debug)]
pub struct Headings {
    of_move: Vec<u32>,
    /// The place that each passage was written from.
    froms: Vec<PlaceId>,
    /// Whether they are lines, on which going back heads the same way, and is a turn all the same.
    are_lines: bool,
    self_passages: fixedbitset::FixedBitSet,
}

impl Headings {
    pub fn of(maze: &Maze, budget: &Budget) -> Result<Headings, Diagnostic> {
        let (graph, mut meter) = (&maze.graph, budget.meter());
        let mut headings = Headings {
            of_move: budget.filled(0, 2 * graph.passage_slots()).map_err(Halt::into_diagnostic)?,
            froms: budget.filled(0, graph.passage_slots()).map_err(Halt::into_diagnostic)?,
            are_lines: !maze.lines.is_empty(),
            self_passages: crate::base::sets::set_of(
                graph.passage_slots(),
                graph.passages().filter(|(_, each)| each.from == each.to).map(|(id, _)| id),
            ),
        };
        let shown = |place| as_place(&abridged(&maze.place_name(place)));
        let wrong = |message: String, help: String| {
            Diagnostic::new(Code::BadQuestion, message)
                .with_help(help + ", or put the passages on lines: `A -- B -- C on \"Central\"`")
        };
        if let Some(lost) = maze.place_without_position().filter(|_| !headings.are_lines).map(shown) {
            return Err(wrong(
                format!("turns need a position for every place, and {lost} has none"),
                format!("write `{lost} at (1, 2)`"),
            ));
        }
        // A passage that heads like no other has its own number. Those that are shared come after these.
        let (mut lines, mut directions, first_shared) =
            (FxHashMap::default(), std::collections::BTreeMap::new(), graph.passage_slots());
        for (id, passage) in graph.passages() {
            meter.tick(10).map_err(Halt::into_diagnostic)?;
            headings.froms[id as usize] = passage.from;
            for (side, (from, to)) in [(passage.from, passage.to), (passage.to, passage.from)].into_iter().enumerate() {
                let next = first_shared + lines.len() + directions.len();
                headings.of_move[2 * id as usize + side] = match maze.heading(from, to) {
                    _ if headings.are_lines => {
                        maze.lines.get(&id).map_or(id as usize, |line| *lines.entry(line).or_insert(next))
                    }
                    Some(heading) if heading.iter().any(|part| *part != crate::base::number::Number::ZERO) => {
                        *directions.entry(heading).or_insert(next)
                    }
                    _ => {
                        let message = format!(
                            "the passage from {} to {} has no heading, since its ends have one position",
                            shown(from),
                            shown(to)
                        );
                        return Err(wrong(message, "give them different positions".into()));
                    }
                } as u32;
            }
        }
        Ok(headings)
    }

    /// `None` for a passage that the maze has not, which only links the routes of a `joining`.
    #[inline]
    pub fn leaving(&self, place: PlaceId, passage: PassageId) -> Option<Move> {
        Some(2 * passage + u32::from(*self.froms.get(passage as usize)? != place))
    }

    #[inline]
    pub fn is_turn(&self, first: Option<Move>, second: Option<Move>) -> bool {
        first.zip(second).is_some_and(|(first, second)| {
            self.of_move[first as usize] != self.of_move[second as usize] || self.are_lines && first ^ second == 1
        })
    }

    /// The move that comes to a place by a passage.
    #[inline]
    pub fn arriving(&self, place: PlaceId, passage: PassageId) -> Option<Move> {
        self.leaving(place, passage).map(|leaving| leaving ^ u32::from(!self.self_passages.contains(passage as usize)))
    }

    /// Passages that can be walked with no turn between them have the same.
    pub fn stroke(&self, passage: PassageId) -> u32 {
        self.of_move[2 * passage as usize].min(self.of_move[2 * passage as usize + 1])
    }

    /// A cycle also counts the turn at its first place.
    pub fn turns(&self, walk: &Walk, maze: &Maze, is_cycle: bool) -> usize {
        let moves: Vec<Option<Move>> =
            walk.places(&maze.graph).zip(&walk.passages).map(|(place, &id)| self.leaving(place, id)).collect();
        let closing = moves
            .last()
            .zip(moves.first())
            .filter(|_| is_cycle)
            .is_some_and(|(&last, &first)| self.is_turn(last, first));
        moves.windows(2).filter(|pair| self.is_turn(pair[0], pair[1])).count() + usize::from(closing)
    }
}
