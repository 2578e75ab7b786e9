//! The labels, starts and goals of a picture, from its letters and the gaps in its outer wall.

use compact_str::CompactString;
use fixedbitset::FixedBitSet;

use crate::maze::cells::{Cell, Cells};
use crate::maze::{Maze, NameMap, PlaceId};

/// One gap in the outer wall: its cells in order along the wall.
pub(super) type Gap = Vec<Cell>;

/// Labels the cells that have letters, then the gates and the centre, and chooses the ends. The middle of the picture
/// is half way between `corners`.
pub(super) fn mark(maze: &mut Maze, letters: Vec<(CompactString, Cell)>, mut gaps: Vec<Gap>, corners: [Cell; 2]) {
    let Some(cells) = maze.places.cells.clone() else { return };
    let mut labels: NameMap<Vec<PlaceId>> = NameMap::default();
    for (letter, cell) in letters {
        labels.entry(letter).or_default().extend(cells.place(cell));
    }
    labels.values_mut().for_each(Vec::dedup);
    let (mut starts, mut goals) = marked_ends(&labels);
    let middle = |gap: &Gap| gap[(gap.len() - 1) / 2];
    gaps.sort_by_key(middle);
    let mut gates: Vec<PlaceId> = gaps.iter().filter_map(|gap| cells.place(middle(gap))).collect();
    gates.dedup();
    let centre = centre(maze, &cells, corners, gates.iter().chain(&starts).copied());

    if labels.is_empty() {
        (starts, goals) = match gates[..] {
            [first, second] => (vec![first], vec![second]),
            _ => (gates.clone(), centre.into_iter().collect()),
        };
    } else if starts.is_empty() != goals.is_empty() {
        let marked = crate::query::set_of(cells.len(), starts.iter().chain(&goals).copied());
        let holds_mark =
            |gap: &Gap| gap.iter().any(|&cell| cells.place(cell).is_some_and(|place| marked[place as usize]));
        if let [other] = gaps.iter().filter(|gap| !holds_mark(gap)).collect::<Vec<_>>()[..] {
            let missing = if starts.is_empty() { &mut starts } else { &mut goals };
            missing.extend(cells.place(middle(other)));
        }
    }
    labels.insert("gate".into(), gates);
    labels.insert("centre".into(), centre.into_iter().collect());
    labels.retain(|_, places| !places.is_empty());
    (maze.labels, maze.starts, maze.goals) = (labels, starts, goals);
}

/// Letters are ends only where no other letter or digit is written: in a map of stations A to L, G is not the goal.
fn marked_ends(labels: &NameMap<Vec<PlaceId>>) -> (Vec<PlaceId>, Vec<PlaceId>) {
    let only = |allowed: &[&str]| labels.keys().all(|letter| allowed.contains(&letter.as_str()));
    let places = |letters: &[&str]| letters.iter().find_map(|&letter| labels.get(letter)).cloned().unwrap_or_default();
    if only(&["S", "G", "E"]) {
        (places(&["S"]), places(&["G", "E"]))
    } else if only(&["A", "B"]) {
        (places(&["A"]), places(&["B"]))
    } else {
        Default::default()
    }
}

/// The floor nearest the middle that one of `entrances` leads to; the first in reading order if several are as near.
fn centre(
    maze: &Maze,
    cells: &Cells,
    [first, last]: [Cell; 2],
    entrances: impl Iterator<Item = PlaceId>,
) -> Option<PlaceId> {
    let mut reached = FixedBitSet::with_capacity(cells.len());
    let mut pending: Vec<PlaceId> = entrances.filter(|&place| !reached.put(place as usize)).collect();
    while let Some(place) = pending.pop() {
        pending.extend(maze.graph.exits(place).map(|link| link.other).filter(|&next| !reached.put(next as usize)));
    }
    let offset = |position: u32, both_ends: u32| u64::from((2 * position).abs_diff(both_ends)).pow(2);
    let distance =
        |cell: Cell| offset(cell.row, first.row + last.row) + offset(cell.column, first.column + last.column);
    crate::query::members(&reached).min_by_key(|&place| cells.cell(place).map(distance))
}
