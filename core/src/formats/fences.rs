//! A grid whose walls stand between its cells: what posts, box drawings, underscores, cell tables and images of cells
//! have in common.

use fixedbitset::FixedBitSet;

use super::ends::{self, Gap, Marks};
use crate::base::diagnostic::Diagnostic;
use crate::model::maze::cells::{Cell, Cells, Extent};
use crate::model::maze::{Geometry, Maze};

/// The sides of a cell, in the order of [`Cell::neighbours`].
pub(super) const UP: usize = 0;
pub(super) const RIGHT: usize = 1;
pub(super) const DOWN: usize = 2;
pub(super) const LEFT: usize = 3;

pub(super) struct Fences {
    pub extent: Extent,
    /// Two bits for each post: whether a wall runs right from it, and whether one runs down.
    walls: FixedBitSet,
    /// Cells that are wall through and through.
    solid: FixedBitSet,
    pub marks: Marks,
}

impl Fences {
    /// With no wall at all.
    pub fn new(extent: Extent) -> Fences {
        let walls = FixedBitSet::with_capacity(2 * (extent.rows as usize + 1) * (extent.columns as usize + 1));
        Fences { extent, walls, solid: FixedBitSet::with_capacity(extent.area()), marks: Marks::default() }
    }

    fn bit(&self, cell: Cell, side: usize) -> usize {
        let post = cell.moved(i32::from(side == DOWN), i32::from(side == RIGHT));
        2 * (post.row as usize * (self.extent.columns as usize + 1) + post.column as usize) + side % 2
    }

    /// For `UP` the cell may lie just below the grid, and for `LEFT` just to its right.
    pub fn set(&mut self, cell: Cell, side: usize, is_wall: bool) {
        self.walls.set(self.bit(cell, side), is_wall);
    }

    pub fn is_open(&self, cell: Cell, side: usize) -> bool {
        !self.walls[self.bit(cell, side)]
    }

    pub fn fill(&mut self, cell: Cell) {
        self.solid.extend(self.extent.index(cell));
    }

    pub fn is_solid(&self, cell: Cell) -> bool {
        self.extent.index(cell).is_some_and(|index| self.solid[index])
    }

    fn edge(&self, side: usize) -> impl Iterator<Item = Cell> + use<> {
        let Extent { rows, columns } = self.extent;
        (0..if side.is_multiple_of(2) { columns } else { rows }).map(move |along| match side {
            UP => Cell { row: 0, column: along },
            RIGHT => Cell { row: along, column: columns - 1 },
            DOWN => Cell { row: rows - 1, column: along },
            _ => Cell { row: along, column: 0 },
        })
    }

    /// Whether there is no wall at all along this side of the grid.
    pub fn lacks_side(&self, side: usize) -> bool {
        self.edge(side).all(|cell| self.is_open(cell, side))
    }

    /// The share of the border that is wall.
    pub fn walled_share(&self) -> f64 {
        let walls: usize = (0..4).map(|side| self.edge(side).filter(|&cell| !self.is_open(cell, side)).count()).sum();
        walls as f64 / (2.0 * f64::from(self.extent.rows + self.extent.columns))
    }

    fn corners(&self) -> [Cell; 2] {
        [Cell { row: 0, column: 0 }, Cell { row: self.extent.rows - 1, column: self.extent.columns - 1 }]
    }

    /// For a picture in text, which may have arrows.
    pub fn into_drawn_maze(mut self) -> Result<Maze, Diagnostic> {
        self.marks.follow_arrows(self.corners())?;
        Ok(self.into_maze())
    }

    pub fn into_maze(mut self) -> Maze {
        let is_open = |cell: Cell, next: Cell| self.is_open(cell, if cell.row == next.row { RIGHT } else { DOWN });
        let cells = if self.solid.is_clear() {
            Cells::full(self.extent)
        } else {
            Cells::new(self.extent, |cell| !self.is_solid(cell))
        };
        let (mut gaps, mut openings) = (Vec::<Gap>::new(), Vec::new());
        for side in 0..4 {
            let along = 1 + side % 2;
            let mut previous = None;
            for cell in self.edge(side) {
                if self.is_open(cell, side) {
                    openings.push((cell, cell.neighbours()[side]));
                    // Neighbouring openings are one wide gap, unless a wall runs in between them.
                    match (previous, gaps.last_mut()) {
                        (Some(before), Some(gap)) if self.is_open(before, along) => gap.push(cell),
                        _ => gaps.push(vec![cell]),
                    }
                }
                previous = Some(cell).filter(|&cell| self.is_open(cell, side));
            }
        }
        join_at_corners(&mut gaps, self.corners());
        let mut maze = Maze::of_cells(cells, Geometry::posts(openings), is_open);
        if self.walled_share() <= 0.5 {
            gaps.clear();
            self.marks.take_signs_as_ends();
        }
        let corners = self.corners();
        ends::mark(&mut maze, self.marks, gaps, corners);
        maze
    }
}

/// A gap that runs round a corner is one gate, at that corner.
fn join_at_corners(gaps: &mut Vec<Gap>, [first, last]: [Cell; 2]) {
    for corner in [first, Cell { row: first.row, ..last }, Cell { row: last.row, ..first }, last] {
        let sharing: Vec<usize> = (0..gaps.len()).filter(|&index| gaps[index].contains(&corner)).collect();
        if let [one, other] = sharing[..]
            && gaps[one].len() + gaps[other].len() > 2
        {
            gaps.remove(other);
            gaps[one] = vec![corner];
        }
    }
}
