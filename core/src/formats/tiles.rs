//! A grid whose cells are each wall or floor: what blocks, matrices, Pacman layouts and images of blocks have in
//! common.

use rustc_hash::FxHashSet;

use super::ends::{self, Gap, Marks};
use super::{Job, bad_file};
use crate::base::diagnostic::Diagnostic;
use crate::base::sets::set_of;
use crate::model::maze::cells::{Cell, Cells, Extent};
use crate::model::maze::{Geometry, Maze};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Tile {
    Wall,
    /// Past the end of its line, or floor that was dropped: wall that nobody wrote.
    Outside,
    Blank,
    /// Floor with something written on it, so that it is no margin.
    Marked,
}

impl Tile {
    fn is_floor(self) -> bool {
        matches!(self, Tile::Blank | Tile::Marked)
    }
}

pub(super) struct Tiles {
    pub extent: Extent,
    /// In reading order.
    pub tiles: Vec<Tile>,
    pub marks: Marks,
}

/// The first and last of some positions along a line.
#[derive(Clone, Copy)]
struct Reach(u32, u32);

impl Reach {
    const NONE: Reach = Reach(u32::MAX, 0);

    fn of(row: &[Tile], counts: impl Fn(Tile) -> bool) -> Reach {
        let first = row.iter().position(|&tile| counts(tile));
        let both = first.zip(first.and_then(|_| row.iter().rposition(|&tile| counts(tile))));
        both.map_or(Reach::NONE, |(first, last)| Reach(first as u32, last as u32))
    }

    fn join(&mut self, other: Reach) {
        *self = Reach(self.0.min(other.0), self.1.max(other.1));
    }

    fn contains(self, position: u32) -> bool {
        self.0 <= position && position <= self.1
    }
}

impl Tiles {
    fn get(&self, cell: Cell) -> Tile {
        self.extent.index(cell).map_or(Tile::Outside, |index| self.tiles[index])
    }

    pub fn set(&mut self, cell: Cell, tile: Tile) {
        if let Some(index) = self.extent.index(cell) {
            self.tiles[index] = tile;
        }
    }

    fn is_floor(&self, cell: Cell) -> bool {
        self.get(cell).is_floor()
    }

    fn rows(&self) -> impl Iterator<Item = (&[Tile], u32)> {
        self.tiles.chunks(self.extent.columns.max(1) as usize).zip(0..)
    }

    pub fn into_maze(mut self, job: &mut Job) -> Result<Maze, Diagnostic> {
        let is_walled = self.has_outer_wall();
        if !self.marks.arrows.is_empty() || self.marks.letters.len() == 2 && is_walled {
            let (rows, columns) = self.frame(|tile| tile == Tile::Wall || !is_walled && tile != Tile::Outside);
            self.marks
                .follow_arrows([Cell { row: rows.0, column: columns.0 }, Cell { row: rows.1, column: columns.1 }])?;
        }
        let gaps = if is_walled { self.drop_outside_and_find_gaps() } else { Vec::new() };
        if !is_walled {
            self.marks.take_signs_as_ends();
        }
        job.tick(self.tiles.len() / 4)?;
        // Margins, and spaces at the ends of lines, neither widen a walled picture nor move its middle.
        let written = self.frame(|tile| tile != Tile::Outside);
        let (rows, columns) = if is_walled { self.frame(|tile| tile == Tile::Wall) } else { written };
        self.narrow(written.1.1 + 1);
        let Tiles { extent, tiles, marks } = self;
        job.reserve(5 * tiles.len())?;
        let cells = Cells::picked(extent, &tiles, Tile::is_floor);
        if cells.len() == 0 {
            return Err(bad_file("this picture has no floor", "walls are `#`, and floor is a space or `.`"));
        }
        let has_outside = is_walled
            && tiles.chunks(4096).any(|some| some.iter().fold(false, |any, &tile| any | (tile == Tile::Outside)));
        let outside = (0..).zip(&tiles).filter(|&(_, &tile)| tile == Tile::Outside).map(|(index, _)| index);
        let outside = if has_outside { set_of(extent.area(), outside) } else { Default::default() };
        drop(tiles);
        let mut maze = Maze::of_cells(cells, Geometry::blocks(outside), |_, _| true);
        let corners = [Cell { row: rows.0, column: columns.0 }, Cell { row: rows.1, column: columns.1 }];
        ends::mark(&mut maze, marks, gaps, corners);
        Ok(maze)
    }

    /// An editor trims the blanks of a gate from the end of its line. They are put back where a few short lines lie
    /// between two that end in the right-hand wall, and floor leads to them.
    pub fn restore_trimmed_gates(&mut self) {
        const WIDEST_GATE: usize = 3;
        let written = |row: &[Tile]| row.iter().rposition(|&tile| tile != Tile::Outside).map_or(0, |last| last + 1);
        let lengths: Vec<usize> = self.rows().map(|(tiles, _)| written(tiles)).collect();
        let walls: Vec<Reach> = self.rows().map(|(tiles, _)| Reach::of(tiles, |tile| tile == Tile::Wall)).collect();
        let Some(right) = walls.iter().map(|reach| reach.1).max() else { return };
        let whole: Vec<usize> = (0..walls.len()).filter(|&row| walls[row].1 == right).collect();
        for pair in whole.windows(2).filter(|pair| pair[1] - pair[0] <= WIDEST_GATE + 1) {
            let cells = |row: usize| (lengths[row] as u32..=right).map(move |column| Cell { row: row as u32, column });
            let missing: Vec<Cell> = (pair[0] + 1..pair[1]).filter(|&row| lengths[row] > 0).flat_map(cells).collect();
            if missing.iter().any(|cell| cell.neighbours().into_iter().any(|next| self.is_floor(next))) {
                missing.into_iter().for_each(|cell| self.set(cell, Tile::Blank));
            }
        }
    }

    fn narrow(&mut self, columns: u32) {
        if columns < self.extent.columns {
            self.tiles = self.rows().flat_map(|(row, _)| &row[..columns as usize]).copied().collect();
            self.extent.columns = columns;
        }
    }

    /// The rows and columns that hold any of the tiles that count.
    fn frame(&self, counts: impl Fn(Tile) -> bool + Copy) -> (Reach, Reach) {
        let (mut rows, mut columns) = (Reach::NONE, Reach::NONE);
        for (reach, row) in
            self.rows().map(|(tiles, row)| (Reach::of(tiles, counts), row)).filter(|(reach, _)| reach.0 <= reach.1)
        {
            rows.join(Reach(row, row));
            columns.join(reach);
        }
        (rows, columns)
    }

    /// The cells on the edge of a frame, in reading order.
    fn border((rows, columns): (Reach, Reach)) -> impl Iterator<Item = Cell> {
        (rows.0..=rows.1).flat_map(move |row| {
            let step = if row == rows.0 || row == rows.1 { 1 } else { (columns.1 - columns.0).max(1) };
            (columns.0..=columns.1).step_by(step as usize).map(move |column| Cell { row, column })
        })
    }

    /// Whether most of the border is wall, blank margins aside.
    fn has_outer_wall(&self) -> bool {
        let border = Tiles::border(self.frame(|tile| matches!(tile, Tile::Wall | Tile::Marked)));
        let floor_lead: i64 = border.map(|cell| if self.is_floor(cell) { 1 } else { -1 }).sum();
        let (rows, columns) = self.frame(|tile| tile == Tile::Wall);
        // A single row or column of wall encloses nothing.
        floor_lead < 0 && rows.0 < rows.1 && columns.0 < columns.1
    }

    fn drop_outside_and_find_gaps(&mut self) -> Vec<Gap> {
        let frame @ (rows, columns) = self.frame(|tile| tile == Tile::Wall);
        let nearest =
            |cell: Cell| Cell { row: cell.row.clamp(rows.0, rows.1), column: cell.column.clamp(columns.0, columns.1) };
        // A letter that stands outside a gap stays, with the floor that leads straight from it to the gap.
        let between = |a: u32, b: u32| a.min(b)..=a.max(b);
        let way_in = |mark: Cell| {
            between(mark.row, nearest(mark).row)
                .flat_map(move |row| between(mark.column, nearest(mark).column).map(move |column| Cell { row, column }))
        };
        let kept: Vec<(Cell, Tile)> = self.marks.cells().flat_map(way_in).map(|cell| (cell, self.get(cell))).collect();
        for (tiles, row) in self.tiles.chunks_mut(self.extent.columns as usize).zip(0..) {
            let inside = if rows.contains(row) { columns.0 as usize..columns.1 as usize + 1 } else { 0..0 };
            tiles[..inside.start].fill(Tile::Outside);
            tiles[inside.end..].fill(Tile::Outside);
        }
        self.drop_corners();
        let beside_outside = self
            .rows()
            .filter(|(tiles, _)| tiles.iter().fold(false, |any, &tile| any | (tile == Tile::Outside)))
            .flat_map(|(tiles, row)| {
                (0..)
                    .zip(tiles)
                    .filter(|&(_, &tile)| tile == Tile::Outside)
                    .flat_map(move |(column, _)| Cell { row, column }.neighbours())
            });
        let mut gaps =
            regions(Tiles::border(frame).chain(beside_outside).filter(|&cell| self.is_floor(cell)).collect());
        kept.into_iter().for_each(|(cell, tile)| self.set(cell, tile));
        for mark in self.marks.cells().filter(|&mark| nearest(mark) != mark) {
            gaps.iter_mut().filter(|gap| gap.contains(&nearest(mark))).for_each(|gap| *gap = vec![mark]);
        }
        gaps
    }

    /// Drops the blank corners around an outline that is no rectangle: they have wall on both sides in neither their
    /// row nor their column. A corridor that leaves by a corner has that too, but it is narrow, and it stays.
    fn drop_corners(&mut self) {
        let mut exposed = FxHashSet::default();
        let mut in_column: Vec<Option<Reach>> = vec![None; self.extent.columns as usize];
        let walls_in = |column: u32| {
            let is_wall = |&row: &u32| self.get(Cell { row, column }) == Tile::Wall;
            let rows = || 0..self.extent.rows;
            rows().find(is_wall).zip(rows().rfind(is_wall)).map_or(Reach::NONE, |(first, last)| Reach(first, last))
        };
        for (tiles, row) in self.rows() {
            let in_row = Reach::of(tiles, |tile| tile == Tile::Wall);
            let beyond = (0..in_row.0.min(self.extent.columns)).chain(in_row.1 + 1..self.extent.columns);
            for column in beyond.filter(|&column| tiles[column as usize] == Tile::Blank) {
                if !in_column[column as usize].get_or_insert_with(|| walls_in(column)).contains(row) {
                    exposed.insert(Cell { row, column });
                }
            }
        }
        let is_wide = |cell: &Cell| {
            [(0, 1), (1, 0), (1, 1)].iter().all(|&(down, right)| exposed.contains(&cell.moved(down, right)))
        };
        let leads_in =
            |cell: &Cell| cell.neighbours().into_iter().any(|next| self.is_floor(next) && !exposed.contains(&next));
        let mut corners = regions(exposed.clone());
        // A gap that runs round a corner is a gate, and no part of the outline.
        let is_gate = |region: &[Cell]| {
            let (first, last) = (region[0], region[region.len() - 1]);
            let sides = [last.row - first.row + 1, last.column.abs_diff(first.column) + 1];
            sides.iter().all(|&side| side <= 3) && (sides[0] * sides[1]) as usize == region.len()
        };
        corners.retain(|region| region.iter().any(is_wide) && !is_gate(region) || !region.iter().any(leads_in));
        corners.into_iter().flatten().for_each(|cell| self.set(cell, Tile::Outside));
    }
}

/// The connected regions of a set of cells, each in reading order.
pub(super) fn regions(mut cells: FxHashSet<Cell>) -> Vec<Vec<Cell>> {
    let mut regions = Vec::new();
    for first in Vec::from_iter(cells.iter().copied()) {
        if !cells.remove(&first) {
            continue;
        }
        let (mut region, mut visited) = (vec![first], 0);
        while let Some(&cell) = region.get(visited) {
            region.extend(cell.neighbours().into_iter().filter(|next| cells.remove(next)));
            visited += 1;
        }
        region.sort_unstable();
        regions.push(region);
    }
    regions
}
