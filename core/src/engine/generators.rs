//! The built-in families of mazes. Each starts at its first place and ends at its last.

use std::sync::Arc;

use crate::base::budget::{Budget, Halt};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::limits;
use crate::base::random::Random;
use crate::model::maze::cells::{Cell, Cells, Extent};
use crate::model::maze::shape::{Shape, Tiling};
use crate::model::maze::{Geometry, Graph, Maze, NameSet, Passage, PassageList, PlaceId, PlaceNames, admit_passages};

fn with_ends(mut maze: Maze) -> Maze {
    maze.starts = vec![0];
    maze.goals = vec![maze.graph.place_count() as PlaceId - 1];
    maze
}

fn admit(named_places: usize, passages: usize, budget: &Budget) -> Result<(), Diagnostic> {
    if named_places > limits::PLACES {
        return Err(Diagnostic::limit("this maze has too many places", limits::PLACES, ""));
    }
    admit_passages(passages)?;
    budget
        .reserve(named_places * Maze::BYTES_PER_NAME + passages * PassageList::BYTES_EACH)
        .map_err(Halt::into_diagnostic)
}

pub fn grid(extent: Extent, budget: &Budget) -> Result<Maze, Diagnostic> {
    budget.reserve(extent.area()).map_err(Halt::into_diagnostic)?;
    Ok(with_ends(Maze::of_cells(Cells::full(extent), Geometry::posts(Vec::new()), |_, _| true)))
}

/// Every cell of a shape, with every inner wall open.
pub fn tiled(shape: Shape, budget: &Budget) -> Result<Maze, Diagnostic> {
    admit(0, 3 * shape.cell_count(), budget)?;
    let mut maze = with_ends(Maze::shaped(Cells::of_shape(shape, |_| true), |_, _| true));
    if shape.tiling == Tiling::Circles {
        (maze.starts, maze.goals) = (vec![maze.goals[0] + 1 - shape.extent.columns], vec![0]);
    }
    Ok(maze)
}

pub fn torus(extent: Extent, budget: &Budget) -> Result<Maze, Diagnostic> {
    let wrapped = |cell: Cell| Cell { row: cell.row % extent.rows, column: cell.column % extent.columns };
    Ok(Maze { geometry: Geometry::Torus, ..board(extent, &[(0, 1), (1, 0)], wrapped, budget)? })
}

pub fn knight(extent: Extent, budget: &Budget) -> Result<Maze, Diagnostic> {
    board(extent, &[(1, -2), (1, 2), (2, -1), (2, 1)], |cell| cell, budget)
}

pub fn king(extent: Extent, budget: &Budget) -> Result<Maze, Diagnostic> {
    board(extent, &[(0, 1), (1, -1), (1, 0), (1, 1)], |cell| cell, budget)
}

fn board(
    extent: Extent,
    moves: &[(i32, i32)],
    landing: impl Fn(Cell) -> Cell,
    budget: &Budget,
) -> Result<Maze, Diagnostic> {
    admit(0, extent.area() * moves.len(), budget)?;
    let cells = Cells::full(extent);
    let mut passages = PassageList::default();
    for (cell, from) in extent.cells().zip(0..) {
        let reached = moves.iter().filter_map(|&(down, right)| cells.place(landing(cell.moved(down, right))));
        reached.for_each(|to| passages.push(Passage::plain(from, to)));
    }
    let places = PlaceNames::new(Some(Arc::new(cells)), NameSet::default());
    Ok(with_ends(Maze::new(Graph::new(extent.area(), passages), places, Geometry::Board)))
}

fn numbered(first: usize, places: usize, pairs: impl Iterator<Item = (usize, usize)>) -> Maze {
    let passages = pairs.map(|(from, to)| Passage::plain(from as PlaceId, to as PlaceId)).collect();
    with_ends(Maze::numbered(first, Graph::new(places, passages)))
}

pub fn complete(n: usize, budget: &Budget) -> Result<Maze, Diagnostic> {
    admit(n, n.saturating_mul(n - 1) / 2, budget)?;
    Ok(numbered(1, n, (0..n).flat_map(|from| (from + 1..n).map(move |to| (from, to)))))
}

pub fn ring(n: usize, budget: &Budget) -> Result<Maze, Diagnostic> {
    admit(n, n, budget)?;
    Ok(numbered(1, n, (0..n).map(|from| (from, (from + 1) % n))))
}

pub fn hypercube(dimensions: usize, budget: &Budget) -> Result<Maze, Diagnostic> {
    let n = 1usize << dimensions.min(31);
    admit(n, (n / 2).saturating_mul(dimensions), budget)?;
    let pairs = (0..n).flat_map(|from| (0..dimensions).map(move |bit| (from, from | 1 << bit)));
    Ok(numbered(0, n, pairs.filter(|(from, to)| from != to)))
}

/// A uniformly random spanning tree of the grid, by Wilson's loop-erased walks, with `loops` more walls opened.
///
/// The same seed must give the same maze in every release, so the order of the random draws is fixed.
pub fn labyrinth(extent: Extent, seed: u64, loops: usize, budget: &Budget) -> Result<Maze, Diagnostic> {
    let spare_walls = (extent.rows as usize - 1) * (extent.columns as usize - 1);
    if loops > spare_walls {
        let message = format!("a labyrinth of this size has only {spare_walls} inner walls to open, not {loops}");
        return Err(Diagnostic::new(Code::BadValue, message).with_help("ask for fewer `loops`, or a larger labyrinth"));
    }
    let mut random = Random::new(seed);
    let mut sides = spanning_tree(extent, &mut random, budget).map_err(Halt::into_diagnostic)?;
    let mut meter = budget.meter();
    let mut opened = 0;
    while opened < loops {
        meter.tick(2).map_err(Halt::into_diagnostic)?;
        let (index, side) = (random.below(extent.area()), 1 + random.below(2));
        let neighbour = extent.index(extent.cell(index as u32).neighbours()[side]);
        if neighbour.is_some() && sides[index] & 1 << side == 0 {
            sides[index] |= 1 << side;
            opened += 1;
        }
    }
    let is_open = |cell: Cell, next: Cell| {
        let side = if next.row == cell.row { 1 } else { 2 };
        extent.index(cell).is_some_and(|index| sides[index] & 1 << side != 0)
    };
    Ok(with_ends(Maze::of_cells(Cells::full(extent), Geometry::posts(Vec::new()), is_open)))
}

/// For each cell, its open sides as bits in the order of [`Cell::neighbours`]. No bit means not yet in the tree.
fn spanning_tree(extent: Extent, random: &mut Random, budget: &Budget) -> Result<Vec<u8>, Halt> {
    const ROOT: u8 = 1 << 4;
    let mut meter = budget.meter();
    let mut sides = budget.filled(0u8, extent.area())?;
    let mut last_exit = budget.filled(0u8, extent.area())?;
    let index = |cell: Cell| (cell.row * extent.columns + cell.column) as usize;
    sides[index(Cell { row: extent.rows / 2, column: extent.columns / 2 })] = ROOT;
    let outwards = |size: u32| (size / 2..size).chain((0..size / 2).rev());
    for first in outwards(extent.rows).flat_map(|row| outwards(extent.columns).map(move |column| Cell { row, column }))
    {
        let mut cell = first;
        while sides[index(cell)] == 0 {
            meter.tick(1)?;
            let side = random.below(4);
            if extent.index(cell.neighbours()[side]).is_some() {
                last_exit[index(cell)] = side as u8;
                cell = cell.neighbours()[side];
            }
        }
        let joined = cell;
        cell = first;
        while cell != joined {
            let side = last_exit[index(cell)];
            sides[index(cell)] |= 1 << side;
            cell = cell.neighbours()[side as usize];
            sides[index(cell)] |= 1 << (side ^ 2);
        }
    }
    Ok(sides)
}
