//! Cutting a shape to the ink of a mask.

use std::collections::VecDeque;
use std::sync::Arc;

use fixedbitset::FixedBitSet;

use super::{as_shape, ends};
use crate::base::budget::{Budget, Halt};
use crate::base::diagnostic::Diagnostic;
use crate::base::point::Point;
use crate::base::sets::{members, set_of};
use crate::base::union_find::UnionFind;
use crate::engine::simplify;
use crate::model::maze::cells::{Cell, Cells};
use crate::model::maze::plane::Plane;
use crate::model::maze::shape::Shape;
use crate::model::maze::{Graph, Maze, PlaceId};

/// `cells` are those of the maze.
pub fn cut(maze: &Maze, cells: &Cells, ink: &Plane<bool>, budget: &Budget) -> Result<Maze, Diagnostic> {
    budget.reserve(60 * maze.graph.place_count()).map_err(Halt::into_diagnostic)?;
    let (_, floor, _) = cells.shape().flattened(Cell { row: 0, column: 0 });
    let to_mask = fitting(floor, ink);
    let is_inked = |&place: &PlaceId| {
        let at = cells.cell(place).map(|cell| to_mask(floor.centre(cells.shape().flattened(cell).2)));
        at.filter(|at| at.x >= 0.0 && at.y >= 0.0)
            .and_then(|at| ink.get(Cell { row: at.y as u32, column: at.x as u32 }))
            == Some(true)
    };
    let mut kept = set_of(maze.graph.place_count(), maze.graph.places().filter(is_inked));
    if kept.is_clear() {
        return Err(Diagnostic::bad_value(
            "no cell of the shape has its middle on the ink",
            "use a shape with more cells, or a bolder picture",
        ));
    }
    join_pieces(&maze.graph, &mut kept, budget)
        .and_then(|()| only(maze, cells, &kept, budget))
        .map_err(Halt::into_diagnostic)
}

fn only(whole: &Maze, cells: &Cells, kept: &FixedBitSet, budget: &Budget) -> Result<Maze, Halt> {
    let mut maze = as_shape(simplify::shade(whole, kept, budget)?);
    if let Some(left) = maze.places.cells.clone().filter(|_| whole.graph.is_lattice()) {
        let is_open = |a, b| {
            cells.place(a).is_some_and(|from| whole.graph.links(from).any(|link| Some(link.other) == cells.place(b)))
        };
        maze.graph = Arc::new(Graph::lattice(left, is_open));
    }
    ends::move_apart(&mut maze, false, budget)?;
    Ok(maze)
}

/// From the shape to the mask, when the ink is centred on the shape and as large as fits inside it.
fn fitting(shape: Shape, ink: &Plane<bool>) -> impl Fn(Point) -> Point + use<> {
    const DIRECTIONS: u32 = 72;
    let mut of_ink = Vec::new();
    for (row, y) in ink.items.chunks(ink.width()).zip(0..) {
        if let Some((first, last)) = row.iter().position(|&ink| ink).zip(row.iter().rposition(|&ink| ink)) {
            of_ink.extend(
                [first, last + 1].into_iter().flat_map(|x| [y, y + 1].map(|y| Point::new(x as f64, f64::from(y)))),
            );
        }
    }
    let is_outer = |&cell: &Cell| shape.sides(cell).iter().any(|side| side.beyond.is_none());
    let of_shape: Vec<Point> =
        shape.cells().filter(is_outer).flat_map(|cell| shape.edges(cell)).map(|edge| edge.from).collect();
    let (sum, count) =
        shape.cells().fold((Point::default(), 0.0), |(sum, count), cell| (sum + shape.centre(cell), count + 1.0));
    let ([low, high], middle) = (Point::bounds(of_ink.iter().copied()), Point::new(sum.x / count, sum.y / count));
    let reach = |points: &[Point], centre: Point, way: Point| {
        points.iter().map(|&point| (point - centre).dot(way)).fold(0.0, f64::max)
    };
    let ways = (0..DIRECTIONS).map(|step| Point::round_the_clock(f64::from(step) / f64::from(DIRECTIONS)));
    let scale =
        ways.map(|way| reach(&of_ink, (low + high) * 0.5, way) / reach(&of_shape, middle, way)).fold(0.0, f64::max);
    // A middle that lies just between two squares of the mask belongs to the later, whatever the rounding.
    move |point| (point - middle) * scale + (low + high) * 0.5 + Point::new(1e-7, 1e-7)
}

/// Adds the shortest corridors that make the kept places one piece.
fn join_pieces(graph: &Graph, kept: &mut FixedBitSet, budget: &Budget) -> Result<(), Halt> {
    /// The kept place that is nearest, how far it is, and the next place on the way there.
    #[derive(Clone, Copy)]
    struct Nearest {
        source: PlaceId,
        steps: u32,
        back: PlaceId,
    }
    let (mut nearest, mut meter) = (budget.filled(None, graph.place_count())?, budget.meter());
    let mut front: VecDeque<PlaceId> = members(kept).collect();
    front.iter().for_each(|&place| nearest[place as usize] = Some(Nearest { source: place, steps: 0, back: place }));
    let (mut pieces, mut meetings) = (UnionFind::new(graph.place_count()), Vec::new());
    while let Some(place) = front.pop_front()
        && let Some(own) = nearest[place as usize]
    {
        for next in graph.links(place).map(|link| link.other) {
            meter.tick(2)?;
            match nearest[next as usize] {
                None => {
                    nearest[next as usize] = Some(Nearest { steps: own.steps + 1, back: place, ..own });
                    front.push_back(next);
                }
                Some(other) if own.steps + other.steps == 0 => _ = pieces.merge(place, next),
                Some(other) if pieces.group(own.source) != pieces.group(other.source) => {
                    meetings.push((own.steps + other.steps, [place, next], own.source, other.source))
                }
                Some(_) => {}
            }
        }
    }
    meetings.sort_unstable();
    for mut place in
        meetings.into_iter().filter(|&(.., one, other)| pieces.merge(one, other)).flat_map(|(_, places, ..)| places)
    {
        while !kept.put(place as usize) {
            place = nearest[place as usize].map_or(place, |own| own.back);
        }
    }
    Ok(())
}
