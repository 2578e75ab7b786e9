//! Turns places on a lattice into the steps of a sweep.
//!
//! The frontier has a slot for each column, and rows are taken left to right. A route's start is joined to the top of
//! the lattice and its goal to the bottom, through cells that are no places.

use super::embedding::Point;
use crate::model::maze::PlaceId;
use crate::model::query::Query;

/// Sweeping one cell, and what may be done there: each a mask of all ones if it may, or all zeros.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub position: usize,
    pub unvisited: u64,
    pub down: u64,
    pub right: u64,
    pub place: Option<PlaceId>,
    /// Whether it is a place, and of the same colour on a chessboard as the first.
    pub is_light: bool,
    /// Whether a strand at the place is walked back towards it. Strands cross the frontier forwards and backwards in
    /// turn, so the kernel sets this for the words that have an odd number of brackets before the place.
    pub leads_back: bool,
}

impl Step {
    pub fn may_go_down(&self) -> bool {
        self.down != 0
    }

    pub fn changes_on_the_way_down(&self) -> bool {
        !self.may_go_down() || self.leads_back
    }

    pub fn may_go_right(&self) -> bool {
        self.right != 0
    }
}

pub(super) struct Layout {
    pub slots: usize,
    pub steps: Vec<Step>,
    /// For routes: the slots by which the one strand comes in at the top and goes out at the bottom.
    pub ends: Option<[usize; 2]>,
    /// The steps of a route that never goes up or left. Each passage that does adds two.
    pub straight_steps: i64,
}

#[derive(Clone, Copy, Default)]
struct Tile {
    is_used: bool,
    place: Option<PlaceId>,
    is_light: bool,
    is_required: bool,
    down: bool,
    right: bool,
}

/// With a spare column on each side.
#[derive(Clone)]
struct Sheet(Vec<Vec<Tile>>);

/// The least that has a head and a tail.
const NARROWEST: usize = 3;
/// Larger sheets are mostly holes, or far too wide.
const MOST_TILES: usize = 1 << 24;

impl Layout {
    /// The narrowest of the ways to turn the lattice and to lead the ends out of it.
    pub fn best(query: &Query, points: &[Point], ends: Option<(PlaceId, PlaceId)>) -> Option<Layout> {
        let mut layouts = Vec::new();
        for (down, across, mirror) in [(0, 1, 1), (1, 0, 1), (0, 1, -1), (1, 0, -1)] {
            let points = points.iter().map(|point| [point[down], mirror * point[across]]);
            let least = |axis: usize| points.clone().map(|point| point[axis]).min().unwrap_or(0);
            let (top, left) = (least(0), least(1));
            let cells: Vec<[usize; 2]> =
                points.clone().map(|point| [(point[0] - top) as usize, (point[1] - left) as usize + 1]).collect();
            let Some(sheet) = Sheet::new(query, &cells) else { continue };
            let Some((start, goal)) = ends else {
                layouts.push(sheet.layout(None));
                continue;
            };
            for (upper, lower) in [(start, goal), (goal, start)] {
                for (upper_side, lower_side) in
                    [0, -1, 1].into_iter().flat_map(|upper| [0, -1, 1].map(|lower| (upper, lower)))
                {
                    let mut sheet = sheet.clone();
                    let columns = sheet.lead_out(cells[upper as usize], upper_side, true).zip(sheet.lead_out(
                        cells[lower as usize],
                        lower_side,
                        false,
                    ));
                    layouts.extend(columns.map(|columns| sheet.layout(Some(columns.into()))));
                }
            }
            layouts.sort_by_key(Layout::cost);
            layouts.truncate(1);
        }
        layouts.into_iter().min_by_key(Layout::cost)
    }

    fn cost(&self) -> (usize, usize, i64) {
        (self.slots, self.steps.len(), -self.straight_steps)
    }

    /// How many words there are, open and full.
    pub fn states(&self) -> usize {
        [self.slots, self.slots - 1].map(|slots| super::ranking::states(slots, self.first_height())).iter().sum()
    }

    /// A route's strand is a closing bracket whose opening one stands, unseen, before the first slot.
    pub fn first_height(&self) -> usize {
        usize::from(self.ends.is_some())
    }
}

impl Sheet {
    fn new(query: &Query, cells: &[[usize; 2]]) -> Option<Sheet> {
        let size = |axis: usize| cells.iter().map(|cell| cell[axis] + 1 + axis).max().unwrap_or(0);
        if size(1) > super::WIDEST + 2 || size(0) * size(1) > MOST_TILES {
            return None;
        }
        let mut sheet = Sheet(vec![vec![Tile::default(); size(1)]; size(0)]);
        for (place, &[row, column]) in cells.iter().enumerate() {
            sheet.0[row][column] = Tile {
                is_used: true,
                place: Some(place as PlaceId),
                is_light: (row + column + cells[0][0] + cells[0][1]).is_multiple_of(2),
                is_required: query.via[place],
                ..Tile::default()
            };
        }
        query
            .graph
            .passages()
            .for_each(|(_, passage)| sheet.join(cells[passage.from as usize], cells[passage.to as usize]));
        Some(sheet)
    }

    fn join(&mut self, a: [usize; 2], b: [usize; 2]) {
        let [row, column] = a.min(b);
        let tile = &mut self.0[row][column];
        *(if a[0] == b[0] { &mut tile.right } else { &mut tile.down }) = true;
    }

    /// Lays a corridor from an end to the top or bottom: straight, or first to the spare column on one `side`. Gives
    /// the column in which it arrives; `None` if something is in its way.
    fn lead_out(&mut self, end: [usize; 2], side: isize, upwards: bool) -> Option<usize> {
        let (rows, columns) = (self.0.len(), self.0[0].len());
        let mut cell = end;
        for [down, right] in [[0, side], [if upwards { -1 } else { 1 }, 0]].into_iter().filter(|&step| step != [0, 0]) {
            let onward = |[row, column]: [usize; 2]| [row.wrapping_add_signed(down), column.wrapping_add_signed(right)];
            while let next @ [row, column] = onward(cell)
                && row < rows
                && column < columns
            {
                if std::mem::replace(&mut self.0[row][column].is_used, true) {
                    return None;
                }
                self.join(cell, next);
                cell = next;
            }
        }
        self.0[cell[0]][cell[1]].down |= !upwards;
        Some(cell[1])
    }

    fn layout(&self, end_columns: Option<[usize; 2]>) -> Layout {
        let used = || (0..self.0[0].len()).filter(|&column| self.0.iter().any(|row| row[column].is_used));
        let columns = used().next().unwrap_or(0)..used().next_back().map_or(0, |last| last + 1);
        let mask = |may: bool| if may { u64::MAX } else { 0 };
        let tiles =
            self.0.iter().flat_map(|row| row[columns.clone()].iter().enumerate()).filter(|(_, tile)| tile.is_used);
        let steps = tiles.map(|(position, tile)| Step {
            position,
            unvisited: mask(!tile.is_required),
            down: mask(tile.down),
            right: mask(tile.right),
            place: tile.place,
            is_light: tile.is_light,
            leads_back: false,
        });
        let steps: Vec<Step> = steps.collect();
        let ends = end_columns.map(|ends| ends.map(|column| column - columns.start));
        let corridors = steps.iter().filter(|step| step.place.is_none()).count();
        let straight_steps =
            ends.map_or(0, |[top, bottom]| (self.0.len() + bottom) as i64 - (1 + top + corridors) as i64);
        Layout { slots: columns.len().max(NARROWEST), steps, ends, straight_steps }
    }
}
