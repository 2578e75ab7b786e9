//! A picture as a grid of tiles, each wall or not: what its islands are counted on, and what it is drawn from.

use fixedbitset::FixedBitSet;

use super::Maze;
use super::cells::{Cell, Extent};
use super::origin::Ground;
use crate::base::budget::{Budget, Halt};

/// With blocks, a tile is a cell. With posts, the cells are the tiles of odd row and column, and walls and posts lie
/// between.
pub struct Walls {
    pub extent: Extent,
    pub has_posts: bool,
    is_wall: FixedBitSet,
}

impl Walls {
    /// `None` for a maze that is no picture.
    pub fn of(maze: &Maze) -> Option<Walls> {
        let cells = maze.cells().filter(|_| maze.has_walls())?;
        let has_posts = maze.geometry.is_posts();
        let size = |cells: u32| if has_posts { 2 * cells + 1 } else { cells };
        let extent = Extent { rows: size(cells.extent.rows), columns: size(cells.extent.columns) };
        let mut walls = Walls { extent, has_posts, is_wall: FixedBitSet::with_capacity(extent.area()) };
        if let Some(tracing) = maze.tracing() {
            let is_closed = |&index: &usize| matches!(tracing.ground[index], Ground::Wall | Ground::Verge);
            walls.is_wall.extend((0..extent.area()).filter(is_closed));
            return Some(walls);
        }
        if maze.geometry.is_shaped() && cells.missing() > 0 {
            let tiles = maze
                .graph
                .places()
                .filter_map(|place| cells.cell(place))
                .flat_map(|cell| Cell { row: 2 * cell.row + 1, column: 2 * cell.column + 1 }.around());
            walls.is_wall.extend(tiles.filter_map(|tile| extent.index(tile)));
        } else {
            walls.is_wall.insert_range(..);
        }
        maze.geometry.outside().ones().for_each(|index| walls.is_wall.remove(index));
        let (width, scale) = (extent.columns as usize, 1 + usize::from(has_posts));
        let (words, mut onward) = (walls.is_wall.as_mut_slice(), maze.graph.onward_sides().filter(|_| has_posts));
        let mut clear = |index: usize, bits: u8| {
            // With posts a cell's index is even, so the tile on its right is in the same word.
            words[index / usize::BITS as usize] &= !(usize::from(bits) << (index % usize::BITS as usize));
        };
        for row in 0..cells.extent.rows {
            let first = (scale * row as usize + scale - 1) * width + scale - 1;
            for column in 0..cells.extent.columns {
                if cells.is_full() || cells.place(Cell { row, column }).is_some() {
                    let (index, open) =
                        (first + scale * column as usize, onward.as_mut().and_then(Iterator::next).unwrap_or(0));
                    clear(index, 1 | (open & 1) << 1);
                    clear(index + width * (scale - 1), open >> 1);
                }
            }
        }
        let listed = (has_posts && !maze.graph.is_lattice()).then(|| maze.graph.passages()).into_iter().flatten();
        let ends = listed.filter_map(|(_, passage)| cells.cell(passage.from).zip(cells.cell(passage.to)));
        for (a, b) in ends.chain(maze.geometry.openings().iter().copied()) {
            if let Some(tile) = walls.tile_between(a, b).filter(|_| a.neighbours().contains(&b)) {
                walls.clear(tile);
            }
        }
        Some(walls)
    }

    pub fn clear(&mut self, tile: Cell) {
        if let Some(index) = self.extent.index(tile) {
            self.is_wall.remove(index);
        }
    }

    pub fn is_wall(&self, tile: Cell) -> bool {
        self.extent.index(tile).is_some_and(|index| self.is_wall[index])
    }

    /// Sets each of `tiles` to 1 or 0, as that tile of a row is wall or not.
    #[cfg(feature = "images")]
    pub fn copy_row(&self, row: u32, tiles: &mut [u8]) {
        let (words, bits) = (self.is_wall.as_slice(), usize::BITS as usize);
        match self.extent.index(Cell { row, column: 0 }) {
            Some(first) => {
                for (some, index) in tiles.chunks_mut(8).zip((first..).step_by(8)) {
                    let pair = words[index / bits] as u128
                        | (words.get(index / bits + 1).copied().unwrap_or(0) as u128) << bits;
                    let eight = super::graph::bits_as_bytes((pair >> (index % bits)) as u8).to_le_bytes();
                    some.iter_mut().zip(eight).for_each(|(tile, bit)| *tile = bit);
                }
            }
            None => tiles.fill(0),
        }
    }

    pub fn tile(&self, cell: Cell) -> Cell {
        if self.has_posts { Cell { row: 2 * cell.row + 1, column: 2 * cell.column + 1 } } else { cell }
    }

    /// With posts, the tile that a step from one cell to a neighbour crosses; for a diagonal step, a post.
    pub fn tile_between(&self, a: Cell, b: Cell) -> Option<Cell> {
        let (down, right) = (b.row.wrapping_sub(a.row) as i32, b.column.wrapping_sub(a.column) as i32);
        (self.has_posts && down.abs().max(right.abs()) == 1).then(|| self.tile(a).moved(down, right))
    }

    /// Calls `visit` with each wall tile and the number of its island, and gives how many islands there are. Tiles that
    /// touch at a corner are joined.
    pub fn islands(&self, budget: &Budget, mut visit: impl FnMut(Cell, usize)) -> Result<usize, Halt> {
        let (mut meter, mut unseen) = (budget.meter(), self.is_wall.clone());
        let (mut islands, mut pending) = (0, Vec::new());
        for first in self.is_wall.ones() {
            if !unseen[first] {
                continue;
            }
            unseen.remove(first);
            pending.push(self.extent.cell(first as u32));
            while let Some(tile) = pending.pop() {
                meter.tick(3)?;
                visit(tile, islands);
                for next in tile.around() {
                    if let Some(index) = self.extent.index(next).filter(|&index| unseen[index]) {
                        unseen.remove(index);
                        pending.push(next);
                    }
                }
            }
            islands += 1;
        }
        Ok(islands)
    }
}
