//! The drawing of a maze, in enough detail for the page to walk it and to change it.

use super::protocol::{self, Layout, Passage, Place, Recall, Stage, Wall, Way};
use super::{Outcome, Playground, alone, refused};
use crate::base::budget::{Budget, Halt};
use crate::base::point::Point;
use crate::model::maze::cells::{Cell, Cells};
use crate::model::maze::shape::Tiling;
use crate::model::maze::{Maze, MazeKind, PlaceId, Walk};
use crate::output::drawing::{self, Brief, Destination, Handles};
use crate::output::figure::Figure;
use crate::output::save::svg;
use crate::output::{harmless, preview};

/// In places and passages together.
const LARGEST_WALKED: usize = 80_000;

pub(super) fn can_be_walked(maze: &Maze) -> bool {
    maze.graph.place_count() + maze.graph.passage_count() <= LARGEST_WALKED && preview::is_small(maze)
}

impl Playground {
    /// Of an answer, with all that is shown on it.
    pub(super) fn picture(&mut self, recall: Recall) -> Outcome<Stage> {
        let value = self.recall(&recall)?;
        let figure = Figure::of(&value).ok_or_else(|| alone(value.is_not("a maze or a walk")))?;
        // A puzzle's positions are no places to put a marker on.
        if figure.maze.positions().is_some()
            && let Some(svg) = preview::of(&value, &self.budget()).and_then(|preview| preview.svg)
        {
            return Ok(Stage { svg, is_traced: false, start: None, goal: None, layout: None });
        }
        if figure.maze.scan().is_none() && !preview::is_small(figure.maze) {
            return Err(refused("this maze is too large to be drawn here"));
        }
        of(&figure, &self.budget())
    }
}

pub(super) fn bare(maze: &Maze, budget: &Budget) -> Outcome<Stage> {
    if !can_be_walked(maze) {
        return Err(refused("this maze is too large to be walked here"));
    }
    of(&Figure::bare(maze), budget)
}

pub(super) fn of(figure: &Figure, budget: &Budget) -> Outcome<Stage> {
    let maze = figure.maze;
    let destination = if can_be_walked(maze) { Destination::Stage } else { Destination::Screen };
    let drawing = drawing::figure(figure, Brief::new(destination, budget).with_style(&maze.style));
    let drawing = drawing.map_err(Halt::into_diagnostic).map_err(alone)?.coloured(&maze.style);
    let is_traced = maze.tracing().is_some();
    let at = |place: PlaceId| match &drawing.handles {
        Some(handles) => Some(handles.places[place as usize].into()),
        None => {
            let pixel = maze.cells()?.cell(place).filter(|_| is_traced)?;
            Some(protocol::Point { x: f64::from(pixel.column) + 0.5, y: f64::from(pixel.row) + 0.5 })
        }
    };
    let start = figure.walk.map(|walk| walk.first).or(maze.starts.first().copied());
    let goal = figure.walk.map(|walk| walk.last(&maze.graph)).or(maze.goals.first().copied());
    Ok(Stage {
        svg: svg::text(&drawing, budget).map_err(alone)?,
        is_traced,
        start: start.and_then(at),
        goal: goal.and_then(at),
        layout: drawing.handles.as_ref().map(|handles| layout(maze, handles)),
    })
}

fn layout(maze: &Maze, handles: &Handles) -> Layout {
    let graph = &maze.graph;
    let places = graph.places().zip(&handles.places);
    let passages = graph.passages().zip(&handles.passages).map(|((id, passage), way)| Passage {
        from: passage.from,
        to: passage.to,
        is_one_way: passage.one_way,
        name: maze.caption(id).map(|name| harmless(name).into()),
        length: passage.length.to_string(),
        way: way.to_string(),
    });
    let cells = maze.cells().filter(|_| maze.places.written.is_empty() && maze.tracing().is_none());
    let has_walls = cells.is_some() && (maze.has_walls() || maze.geometry.is_shaped());
    let walls = match cells.filter(|_| has_walls) {
        Some(cells) if maze.geometry.is_blocks() => blocks(maze, cells, handles),
        Some(cells) => fences(maze, cells, handles),
        None => Vec::new(),
    };
    Layout {
        pitch: handles.pitch,
        places: places.map(|(id, &at)| Place { name: harmless(&maze.place_name(id)).into(), at: at.into() }).collect(),
        passages: passages.collect(),
        starts: maze.starts.clone(),
        goals: maze.goals.clone(),
        is_bridges: maze.kind == MazeKind::Bridges,
        has_walls,
        has_squares: has_walls
            && cells.is_some_and(|cells| matches!(cells.tiling, Tiling::Squares | Tiling::Floors { .. })),
        walls,
    }
}

/// The middle of any cell of a grid of squares, floor or not.
fn centre(cell: Cell, cells: &Cells, handles: &Handles) -> Option<Point> {
    let offset = |cell: Cell| Point::new(cell.column.into(), cell.row.into()) * handles.pitch;
    Some(*handles.places.first()? - offset(cells.cell(0)?) + offset(cell))
}

/// Whole cells, each of which is wall or floor.
fn blocks(maze: &Maze, cells: &Cells, handles: &Handles) -> Vec<Wall> {
    let wall = |cell: Cell| {
        let [open, remove] = ["open", "remove"].map(|word| format!("{word} {cell}"));
        let lines = match cells.place(cell) {
            Some(place) if maze.starts.contains(&place) || maze.goals.contains(&place) => None,
            Some(_) => Some([remove, open]),
            None => Some([open, remove]),
        };
        Some(Wall { at: centre(cell, cells, handles)?.into(), reach: handles.pitch / 2.0, lines })
    };
    let inside = cells.extent.cells().enumerate().filter(|&(index, _)| !maze.geometry.outside().contains(index));
    inside.take(LARGEST_WALKED).filter_map(|(_, cell)| wall(cell)).collect()
}

/// The sides between neighbouring cells of one floor.
fn fences(maze: &Maze, cells: &Cells, handles: &Handles) -> Vec<Wall> {
    /// As a share of the way from one cell to the next. It leaves the middle of each clear.
    const REACH: f64 = 0.4;
    let shape = cells.shape();
    let mut walls = Vec::new();
    for (place, cell) in maze.graph.places().filter_map(|place| Some((place, cells.cell(place)?))) {
        let beside = shape.onward(cell).into_iter().filter(|&next| shape.flattened(next).0 == shape.flattened(cell).0);
        for next in beside.filter_map(|next| cells.place(next)) {
            let passage = format!("{} -- {}", maze.place_name(place), maze.place_name(next));
            let remove = format!("remove {passage}");
            let is_open = maze.graph.links(place).any(|link| link.other == next);
            let [here, there] = [place, next].map(|end| handles.places[end as usize]);
            walls.push(Wall {
                at: ((here + there) * 0.5).into(),
                reach: REACH * (there - here).length(),
                lines: Some(if is_open { [remove, passage] } else { [passage, remove] }),
            });
        }
    }
    walls
}

/// With each passage by its number in the layout.
pub(super) fn way(walk: &Walk, maze: &Maze) -> Way {
    Way { first: walk.first, passages: maze.graph.passage_numbers(&walk.passages) }
}
