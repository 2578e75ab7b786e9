//! The labels, starts and goals of a picture, from its letters and the gaps in its outer wall.

use compact_str::CompactString;
use rustc_hash::FxHashSet;

use super::fences::{DOWN, RIGHT, UP};
use super::{bad_file, centre};
use crate::base::diagnostic::Diagnostic;
use crate::base::sets::set_of;
use crate::base::source::Span;
use crate::model::maze::cells::Cell;
use crate::model::maze::{Labelled, Labels, Maze, PlaceId};

/// One gap in the outer wall: its cells in order along the wall.
pub(super) type Gap = Vec<Cell>;

/// What is written or painted on the floor.
#[derive(Default)]
pub(super) struct Marks {
    pub letters: Vec<(CompactString, Cell)>,
    /// The ends, in a format that has a way of its own to mark them.
    pub starts: Vec<Cell>,
    pub goals: Vec<Cell>,
    pub signs: Vec<Sign>,
    /// Each with the side of its cell that it points to.
    pub arrows: Vec<(usize, Cell, Span)>,
}

/// The side that an arrow points to.
pub(super) fn arrow(c: char) -> Option<usize> {
    ["^↑⇑⇧⬆▲△", ">→⇒⇨➡➔➜►▶▷", "↓⇓⇩⬇▼▽", "<←⇐⇦⬅◄◀◁"].iter().position(|arrows| arrows.contains(c))
}

/// A coloured word or arrow outside the walls of an image. It marks the gate that it stands by, if there is one.
pub(super) struct Sign {
    pub is_goal: bool,
    /// The nearest one.
    pub cell: Cell,
    /// How far off its gate may be, in cells.
    pub reach: f64,
}

impl Marks {
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.letters.iter().map(|(_, cell)| cell).chain(&self.starts).chain(&self.goals).copied()
    }

    /// An arrow that points in through the outer wall marks a start, and one that points out a goal, unless letters do.
    /// That wall runs between `corners`.
    pub fn follow_arrows(&mut self, [first, last]: [Cell; 2]) -> Result<(), Diagnostic> {
        let is_at_top_or_bottom = |cell: &Cell| cell.row <= first.row || cell.row >= last.row;
        let is_v =
            |(letter, cell): &(CompactString, Cell)| letter.eq_ignore_ascii_case("v") && is_at_top_or_bottom(cell);
        if self.letters.len() + self.arrows.len() == 2 && self.letters.iter().all(is_v) {
            self.arrows.extend(self.letters.drain(..).map(|(_, cell)| (DOWN, cell, Span::default())));
        }
        let has_letters = self.letters.iter().any(|(letter, _)| ["S", "s", "G", "E"].contains(&letter.as_str()));
        let is_marked = has_letters || !self.starts.is_empty() || !self.goals.is_empty();
        for (side, cell, span) in std::mem::take(&mut self.arrows) {
            let (is_first, is_last) = match side {
                UP | DOWN => (cell.row <= first.row, cell.row >= last.row),
                _ => (cell.column <= first.column, cell.column >= last.column),
            };
            if !is_first && !is_last {
                let help =
                    "an arrow marks a gate; write `S` or `G` for an end inside, and a one-way passage in a script";
                return Err(bad_file("this arrow does not point through the outer wall", help).at(span));
            }
            let points_in = if side == RIGHT || side == DOWN { is_first } else { is_last };
            let gate =
                Cell { row: cell.row.clamp(first.row, last.row), column: cell.column.clamp(first.column, last.column) };
            if points_in { &mut self.starts } else { &mut self.goals }.extend((!is_marked).then_some(gate));
        }
        Ok(())
    }

    /// With no outer wall, nothing stands between a sign and the nearest cell.
    pub fn take_signs_as_ends(&mut self) {
        for sign in std::mem::take(&mut self.signs) {
            if sign.is_goal { &mut self.goals } else { &mut self.starts }.push(sign.cell);
        }
    }

    /// Signs that do not tell a way in from a way out, such as a red arrow at each gate, are passed over.
    pub fn follow_signs(&mut self, gaps: &[Gap]) {
        let gate_by = |sign: &Sign| {
            let gates = gaps.iter().flat_map(|gap| gap.iter().map(|&cell| (cell.distance(sign.cell), middle(gap))));
            gates
                .filter(|&(distance, _)| distance <= sign.reach)
                .min_by(|a, b| a.0.total_cmp(&b.0))
                .map(|found| found.1)
        };
        let signs = std::mem::take(&mut self.signs);
        let [starts, goals]: [FxHashSet<Cell>; 2] = [false, true]
            .map(|is_goal| signs.iter().filter(|sign| sign.is_goal == is_goal).filter_map(gate_by).collect());
        let lacks_an_end = starts.len() + self.starts.len() == 0 || goals.len() + self.goals.len() == 0;
        if starts.is_disjoint(&goals) && !(lacks_an_end && starts.len() + goals.len() > 1) {
            self.starts.extend(starts);
            self.goals.extend(goals);
        }
    }
}

fn middle(gap: &Gap) -> Cell {
    gap[(gap.len() - 1) / 2]
}

/// Labels the cells that have letters, then the gates and the centre, and chooses the ends. The middle of the picture
/// is half way between `corners`.
pub(super) fn mark(maze: &mut Maze, mut marks: Marks, mut gaps: Vec<Gap>, corners: [Cell; 2]) {
    let Some(cells) = maze.places.cells.clone() else { return };
    marks.follow_signs(&gaps);
    let is_unmarked = marks.cells().next().is_none();
    let mut labels = Labelled::default();
    for (letter, cell) in marks.letters {
        labels.entry(letter).or_default().extend(cells.place(cell));
    }
    labels.values_mut().for_each(Vec::dedup);
    let (mut starts, mut goals) = marked_ends(&labels);
    for (ends, marked) in [(&mut starts, marks.starts), (&mut goals, marks.goals)] {
        ends.extend(marked.into_iter().filter_map(|cell| cells.place(cell)));
        ends.sort_unstable();
        ends.dedup();
    }
    gaps.sort_by_key(middle);
    let mut gates: Vec<PlaceId> = gaps.iter().filter_map(|gap| cells.place(middle(gap))).collect();
    gates.dedup();
    labels.insert("gate".into(), gates.clone());
    labels.retain(|_, places| !places.is_empty());
    let (graph, floor, entrances) = (maze.graph.clone(), cells.clone(), [&gates[..], &starts].concat());
    maze.labels = Labels::with_centre(labels, move || centre::find(&graph, &floor, corners, &entrances));

    if is_unmarked {
        (starts, goals) = match gates[..] {
            [first, second] => (vec![first], vec![second]),
            _ => (gates, maze.labels.get("centre").cloned().unwrap_or_default()),
        };
    } else if starts.is_empty() != goals.is_empty() {
        let marked = set_of(cells.len(), starts.iter().chain(&goals).copied());
        let holds_mark =
            |gap: &Gap| gap.iter().any(|&cell| cells.place(cell).is_some_and(|place| marked[place as usize]));
        if let [other] = gaps.iter().filter(|gap| !holds_mark(gap)).collect::<Vec<_>>()[..] {
            let missing = if starts.is_empty() { &mut starts } else { &mut goals };
            missing.extend(cells.place(middle(other)));
        }
    }
    (maze.starts, maze.goals) = (starts, goals);
}

/// Letters are ends only where no other letter is written: in a map of stations A to L, G is not the goal.
fn marked_ends(labels: &Labelled) -> (Vec<PlaceId>, Vec<PlaceId>) {
    let letters =
        || labels.keys().map(CompactString::as_str).filter(|label| !label.bytes().all(|byte| byte.is_ascii_digit()));
    let only = |allowed: &[&str]| letters().all(|letter| allowed.contains(&letter));
    let places = |letters: &[&str]| letters.iter().find_map(|&letter| labels.get(letter)).cloned().unwrap_or_default();
    let is_pair = ["S", "s"].iter().any(|start| ["G", "E", "F", "g", "e", "f"].iter().any(|goal| only(&[start, goal])));
    if is_pair || only(&["S", "G", "E"]) {
        (places(&["S", "s"]), places(&["G", "E", "F", "g", "e", "f"]))
    } else if only(&["A", "B"]) {
        (places(&["A"]), places(&["B"]))
    } else {
        Default::default()
    }
}
