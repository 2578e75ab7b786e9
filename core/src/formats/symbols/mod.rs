//! Grids of symbols: blocks, matrices, spreadsheets and JSON rows. The grid is cut out of the text first, and one
//! legend then says what each symbol means.

mod evidence;
pub(super) mod fields;
mod grid;
mod legend;
pub(super) mod survey;
mod vocabulary;
mod walls;

use std::sync::Arc;

use super::lines::Line;
use super::tiles::{Tile, Tiles};
use super::{Job, bad_file};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::number::Length;
use crate::model::maze::{Graph, Maze, Passage, PassageList};
use grid::Grid;
use legend::Meaning;

pub(super) fn read_blocks(lines: &[Line], job: &mut Job) -> Result<Maze, Diagnostic> {
    let is_exact = job.is_inline || job.options.format.is_some();
    let grid = if is_exact { Grid::of_characters(lines, 1, job)? } else { Grid::cut(lines, job)? };
    let meanings = legend::choose(&grid, false, job)?;
    maze(grid, &meanings, job)
}

pub(super) fn read_matrix(lines: &[Line], job: &mut Job) -> Result<Maze, Diagnostic> {
    let mut grid = Grid::cut(lines, job)?;
    let meanings = legend::choose(&grid, true, job)?;
    grid.ragged.take().filter(|_| grid.symbol(" ").is_none()).map_or(Ok(()), Err)?;
    maze(grid, &meanings, job)
}

pub(super) fn read_pacman(lines: &[Line], job: &mut Job) -> Result<Maze, Diagnostic> {
    job.remarks.push("from `P` to any dot".into());
    let grid = Grid::of_characters(lines, 1, job)?;
    let meaning = |symbol: &grid::Symbol| match symbol.text.as_str() {
        "" => Ok(Meaning::Nothing),
        "%" => Ok(Meaning::Wall),
        " " => Ok(Meaning::Blank),
        "P" => Ok(Meaning::Start),
        "." => Ok(Meaning::Goal),
        text if vocabulary::is_label(text) => Ok(Meaning::Floor),
        text => {
            let help = "walls are `%`; floor is a space, `.` or a letter";
            Err(bad_file(format!("`{text}` is neither wall nor floor"), help).at(symbol.first))
        }
    };
    let meanings = grid.symbols.iter().map(meaning).collect::<Result<Vec<Meaning>, Diagnostic>>()?;
    maze(grid, &meanings, job)
}

fn maze(mut grid: Grid, meanings: &[Meaning], job: &mut Job) -> Result<Maze, Diagnostic> {
    grid.ragged.take().filter(|_| grid.has_fields).map_or(Ok(()), Err)?;
    let tiles: Vec<Tile> = meanings.iter().map(|meaning| meaning.tile()).collect();
    job.reserve(grid.cells.len())?;
    let tiles = grid.cells.iter().map(|&id| tiles[id as usize]).collect();
    let mut picture = Tiles { extent: grid.extent, tiles, marks: Default::default() };
    let is_mark: Vec<bool> = meanings.iter().map(|meaning| meaning.is_mark()).collect();
    for (index, &id) in grid.cells.iter().enumerate().filter(|&(_, &id)| is_mark[id as usize]) {
        job.tick(10)?;
        let (cell, symbol, marks) = (grid.extent.cell(index as u32), &grid.symbols[id as usize], &mut picture.marks);
        match meanings[id as usize] {
            Meaning::Start => marks.starts.push(cell),
            Meaning::Goal => marks.goals.push(cell),
            Meaning::Arrow(side) => marks.arrows.push((side, cell, symbol.first)),
            _ => marks.letters.push((symbol.text.clone(), cell)),
        }
    }
    if meanings.contains(&Meaning::Blank) {
        picture.restore_trimmed_gates();
    }
    let Grid { extent, cells, spans, .. } = grid;
    job.locator = Some(spans.locator(extent));
    if job.options.cost.is_none() {
        drop(cells);
        return picture.into_maze(job);
    }
    let maze = picture.into_maze(job)?;
    let cost = |place| {
        let index = maze.cells().and_then(|cells| extent.index(cells.cell(place)?));
        match index.map(|index| meanings[cells[index] as usize]) {
            Some(Meaning::Cost(cost)) => Length::ONE.times(cost.into()),
            _ => Length::ONE,
        }
    };
    Ok(Maze { graph: Arc::new(with_costs(&maze.graph, cost, job)?), ..maze })
}

/// Between cells of unlike cost, the step each way is a one-way passage of its own.
fn with_costs(graph: &Graph, cost: impl Fn(u32) -> Length, job: &mut Job) -> Result<Graph, Diagnostic> {
    if job.options.diagonals == Some(true) {
        return Err(Diagnostic::new(Code::WrongArguments, "`cost:` does not go with `diagonals:`")
            .with_help("leave one of them out"));
    }
    crate::model::maze::admit_passages(2 * graph.passage_count())?;
    job.reserve(2 * graph.passage_count() * PassageList::BYTES_EACH)?;
    job.remarks.push("each digit is the length of a step onto it".into());
    let mut passages = PassageList::default();
    for (_, Passage { from, to, .. }) in graph.passages() {
        job.tick(20)?;
        let one_way = cost(from) != cost(to);
        passages.push(Passage { from, to, one_way, length: cost(to) });
        if one_way {
            passages.push(Passage { from: to, to: from, one_way, length: cost(from) });
        }
    }
    Ok(Graph::new(graph.place_count(), passages))
}
