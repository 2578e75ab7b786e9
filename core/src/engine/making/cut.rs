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
use crate::model::maze::{Graph, LINK, Maze, PlaceId};

/// What a shape is cut to.
pub struct Stamp {
    pub ink: Plane<bool>,
    /// Whether a square of it is a cell of the shape. If not, it is made as large as fits.
    pub is_to_size: bool,
    /// If so, the corridors that join them are labelled, so that they can be drawn apart from their strokes.
    pub has_letters: bool,
}

impl Stamp {
    pub fn of(ink: Plane<bool>) -> Stamp {
        Stamp { ink, is_to_size: false, has_letters: false }
    }
}

/// `cells` are those of the maze.
pub fn cut(maze: &Maze, cells: &Cells, stamp: &Stamp, budget: &Budget) -> Result<Maze, Diagnostic> {
    budget.reserve(60 * maze.graph.place_count()).map_err(Halt::into_diagnostic)?;
    let ink = &stamp.ink;
    let floor = cells.shape().floor();
    let fit = Fit::of(floor, ink);
    let scale = if stamp.is_to_size { 1.0 } else { fit.scale };
    // A middle that lies just between two squares of the ink belongs to the later, whatever the rounding.
    let to_ink = |point: Point| (point - fit.middle) * scale + fit.middle_of_ink + Point::new(1e-7, 1e-7);
    let is_inked = |&place: &PlaceId| {
        let at = cells.cell(place).map(|cell| to_ink(floor.centre(cells.shape().flattened(cell).2)));
        at.filter(|at| at.x >= 0.0 && at.y >= 0.0)
            .and_then(|at| ink.get(Cell { row: at.y as u32, column: at.x as u32 }))
            == Some(true)
    };
    let inked = set_of(maze.graph.place_count(), maze.graph.places().filter(is_inked));
    if inked.is_clear() {
        return Err(Diagnostic::bad_value(
            "no cell of the shape has its middle on the ink",
            "use a shape with more cells, or a bolder picture",
        ));
    }
    let mut kept = inked.clone();
    join_pieces(&maze.graph, &mut kept, budget).map_err(Halt::into_diagnostic)?;
    let mut piece = only(maze, cells, &kept, budget).map_err(Halt::into_diagnostic)?;
    if stamp.has_letters && kept != inked {
        let links = members(&kept).zip(0..).filter(|&(old, _)| !inked[old as usize]);
        piece.labels.insert(LINK.into(), links.map(|(_, new)| new).collect());
    }
    Ok(piece)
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

/// How some ink lies on a shape, when it is centred there and as large as fits.
pub struct Fit {
    /// Squares of the ink to a cell.
    pub scale: f64,
    middle: Point,
    middle_of_ink: Point,
}

impl Fit {
    pub fn of(shape: Shape, ink: &Plane<bool>) -> Fit {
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
        let [low, high] = Point::bounds(of_ink.iter().copied());
        let middle = Point::new(sum.x / count, sum.y / count);
        let reach = |points: &[Point], centre: Point, way: Point| {
            points.iter().map(|&point| (point - centre).dot(way)).fold(0.0, f64::max)
        };
        let ways = (0..DIRECTIONS).map(|step| Point::round_the_clock(f64::from(step) / f64::from(DIRECTIONS)));
        let scale =
            ways.map(|way| reach(&of_ink, (low + high) * 0.5, way) / reach(&of_shape, middle, way)).fold(0.0, f64::max);
        Fit { scale, middle, middle_of_ink: (low + high) * 0.5 }
    }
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
    let mut nearest = budget.filled(None, graph.place_count())?;
    let mut meter = budget.meter();
    let mut front: VecDeque<PlaceId> = members(kept).collect();
    front.iter().for_each(|&place| nearest[place as usize] = Some(Nearest { source: place, steps: 0, back: place }));
    let mut pieces = UnionFind::new(graph.place_count());
    let mut meetings = Vec::new();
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
