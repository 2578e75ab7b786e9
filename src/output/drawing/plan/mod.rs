//! A maze of cells seen from above, whatever their shape: walls as lines, and a walk along the middle of the floor.

mod ends;
mod floor;
mod route;
mod tiles;
mod walls;

use fixedbitset::FixedBitSet;
use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

use super::layers::{self, Stage, Way};
use super::marks::{self, Marks};
use super::{Brief, Destination, Drawing, PRINT_PIXELS, Stencil, key};
use crate::base::budget::Halt;
use crate::base::curve::Curve;
use crate::base::point::Point;
use crate::base::sets::set_of;
use crate::model::maze::cells::{Cell, Cells};
use crate::model::maze::shape::{Edge, Shape, Tiling};
use crate::model::maze::style::Look;
use crate::model::maze::{LINK, Maze, PassageId, PlaceId};
use crate::output::figure::Figure;
use crate::output::scene::{Path, Role, Scene, widened};

/// From the middle of one cell to that of the next.
const CELL: f64 = 24.0;
/// The fewest pixels that a cell between walls gets, unless a width is asked for.
const SMALLEST_CELL: f64 = 8.0;
/// With more cells across than this, sharp pixels look as well as smooth ones.
const MOST_SMOOTHED: f64 = 100.0;

struct Plan<'a> {
    figure: &'a Figure<'a>,
    maze: &'a Maze,
    cells: &'a Cells,
    shape: Shape,
    look: Look,
    brief: Brief<'a>,
    marks: Marks<'a>,
    /// The side that each end on the outline opens.
    gaps: FxHashMap<PlaceId, usize>,
    /// If it was cut to letters, the corridors that join them.
    links: Option<FixedBitSet>,
    /// Whether a program is to read it back.
    is_plain: bool,
    /// How many floors lie side by side.
    abreast: u32,
    /// The thickness of a wall.
    wall: f64,
    /// The length of an arrow at a gap.
    arrow: f64,
}

pub(super) fn draw(figure: &Figure, cells: &Cells, look: Look, brief: Brief) -> Result<Drawing, Halt> {
    let mut plan = Plan::new(figure, cells, look, brief);
    let maze = plan.maze;
    let graph = &maze.graph;
    let corners = plan.corners();
    let extent = corners[1] - corners[0];
    let cells_across = (extent.x.max(extent.y) / CELL).max(1.0);
    // An arrow grows with the maze, but in a cut shape it must not reach the next piece.
    plan.arrow *= (cells_across / 36.0).clamp(1.0, if cells.missing() == 0 { f64::INFINITY } else { 1.3 });
    let mut margin = plan.margin();
    let pixels = plan.pixels(extent, margin);
    let is_woven =
        look == Look::Walls && !graph.is_lattice() && graph.passage_ids().any(|id| maze.bridge_over(id).is_some());
    let is_stencilled = brief.destination == Destination::Pixels
        && look == Look::Walls
        && maze.geometry.is_posts()
        && pixels >= 2.0
        && cells_across > MOST_SMOOTHED
        && maze.marks.is_empty()
        && plan.links.is_none()
        && !is_woven
        && !figure.shows_islands;
    if let Some(width) = maze.style.width.filter(|_| is_stencilled) {
        margin = (f64::from(width) * CELL / pixels - extent.x) / 2.0;
    }
    let steps = figure.walk.map_or(0, |walk| walk.passages.len());
    let bytes_a_place = if is_stencilled && figure.is_bare() { 2 } else { 240 };
    brief.budget.reserve(bytes_a_place * graph.place_count() + 240 * steps)?;

    let mut scene = Scene::default();
    let mut stencil = None;
    if is_woven {
        plan.woven(&mut scene);
    } else {
        let tiles = plan.tiles();
        plan.ground(&mut scene, tiles.as_ref());
        match tiles {
            _ if look == Look::Bare => {}
            _ if look == Look::Dots => plan.dots(&mut scene),
            Some(walls) if is_stencilled => {
                stencil = Some(Stencil { walls, cell: CELL, wall: plan.wall, role: plan.wall_role() });
            }
            Some(walls) if plan.links.is_none() => plan.runs(&mut scene, &walls)?,
            _ => plan.outlines(&mut scene)?,
        }
    }
    plan.oddities(&mut scene);
    layers::lines(&mut scene, figure, &plan);
    if let Some(walk) = figure.walk {
        plan.walk(&mut scene, walk, is_woven);
    }
    let mut drawing = Drawing::new(scene, widened(corners, margin), pixels.max(1.0) / CELL);
    drawing.stencil = stencil;
    drawing.corridor = Some(CELL);
    drawing.letters = (plan.marks.has_words() || !plan.clues().is_empty()).then_some(marks::CLUES * CELL);

    // These may stand outside the walls.
    let mut signs = Scene::default();
    let mut entries = plan.signs(&mut signs);
    entries.extend(plan.floors(&mut signs));
    if plan.number_flights(&mut signs) {
        drawing = drawing.with_letters(floor::FLIGHT_NUMBERS);
    }
    // A width that was asked for may leave a stencil no pixels to spare.
    let may_grow = !(plan.is_plain || is_stencilled && maze.style.width.is_some());
    if may_grow && !signs.elements.is_empty() {
        drawing.include(widened(signs.bounds(), 0.15 * CELL));
    }
    drawing.scene.elements.append(&mut signs.elements);
    key::add(&mut drawing, &entries, brief);
    Ok(layers::finish(drawing, figure, &plan, brief))
}

/// Adds a side of a cell to a path.
fn follow(path: &mut Path, Edge { from, to, radius }: Edge) {
    if radius == 0.0 {
        return path.line(from, to);
    }
    let turns = from.cross(to).atan2(from.dot(to)) / std::f64::consts::TAU;
    path.arc(Point::default(), from, turns);
}

impl Stage for Plan<'_> {
    fn at(&self, place: PlaceId) -> Point {
        let cell = self.cell(place);
        (self.shape.centre(cell) + self.shift(cell)) * CELL
    }

    fn way(&self, id: PassageId) -> Way {
        let passage = self.maze.graph.passage(id);
        let [from, to] = [passage.from, passage.to].map(|place| self.at(place));
        match self.stairs(passage.from, passage.to) {
            Some([foot, head]) => smallvec![Curve::straight(from, foot), Curve::straight(head, to)],
            None => smallvec![Curve::straight(from, to)],
        }
    }

    fn pitch(&self) -> f64 {
        CELL
    }

    fn at_position(&self, position: Point) -> Option<Point> {
        if self.shape.tiling == Tiling::Squares {
            return Some((position - Point::both(0.5)) * CELL);
        }
        // Among other cells, it lies between those whose names have the nearest whole numbers.
        let first_row = if self.shape.tiling == Tiling::Circles { 0.0 } else { 1.0 };
        let in_row = |row: f64| {
            let row = ((row - first_row) as u32).min(self.shape.extent.rows - 1);
            let cell = |column: f64| Cell { row, column: ((column - 1.0) as u32).min(self.shape.row_length(row) - 1) };
            let [left, right] = [position.x.floor(), position.x.ceil()].map(|column| self.shape.centre(cell(column)));
            left.towards(right, position.x.fract())
        };
        Some(in_row(position.y.floor()).towards(in_row(position.y.ceil()), position.y.fract()) * CELL)
    }

    fn has_squares(&self) -> bool {
        matches!(self.shape.tiling, Tiling::Squares | Tiling::Floors { .. })
    }
}

impl<'a> Plan<'a> {
    fn new(figure: &'a Figure<'a>, cells: &'a Cells, look: Look, brief: Brief<'a>) -> Plan<'a> {
        let maze = figure.maze;
        // Patches of colour have no room for letters.
        let is_plain = brief.destination == Destination::Pixels
            && look == Look::Walls
            && figure.is_bare()
            && figure.clues().is_empty()
            && figure.end_labels().is_empty()
            && figure.pieces.is_empty()
            && maze.marks.is_empty()
            && maze.asks_for_ends()
            && !maze.geometry.is_shaped();
        let usual_wall = match look {
            Look::Walls if maze.geometry.is_blocks() && is_plain => 1.0,
            Look::Walls if maze.geometry.is_blocks() => 0.375,
            Look::Walls => 0.125,
            _ => 0.09,
        };
        let outline = maze.outline().filter(|_| matches!(look, Look::Walls | Look::Squares) && maze.asks_for_ends());
        let gap = |&end: &PlaceId| Some((end, outline.as_ref()?.gap(end)?));
        let links = maze.labels.get(LINK).filter(|_| maze.geometry.is_shaped() && look == Look::Walls);
        Plan {
            figure,
            maze,
            cells,
            shape: cells.shape(),
            look,
            brief,
            marks: Marks::of(figure),
            gaps: maze.starts.iter().chain(&maze.goals).filter_map(gap).collect(),
            links: links.map(|links| set_of(maze.graph.place_count(), links.iter().copied())),
            is_plain,
            abreast: floor::abreast(cells.shape(), brief.destination),
            wall: (maze.style.wall.unwrap_or(usual_wall) * CELL).max(0.1),
            arrow: CELL,
        }
    }

    fn margin(&self) -> f64 {
        match &self.maze.geometry {
            _ if self.look != Look::Walls => CELL / 2.0,
            geometry if geometry.is_shaped() && !matches!(self.brief.destination, Destination::Page { .. }) => {
                (2.0 * (self.arrow + self.wall) / CELL + 0.5).ceil() * CELL / 2.0
            }
            geometry if geometry.is_blocks() => CELL,
            _ => CELL / 2.0,
        }
    }

    /// To a cell: always a whole number, and in a large maze the least that keeps its walls apart.
    fn pixels(&self, extent: Point, margin: f64) -> f64 {
        const LARGEST_ON_SCREEN: f64 = 32.0;
        if let Some(width) = self.maze.style.width.map(f64::from) {
            let fitting = |margin: f64| ((width - 1.0) * CELL / (extent.x + 2.0 * margin)).floor();
            return if fitting(margin) < 2.0 { fitting(0.0).min(2.0) } else { fitting(margin) };
        }
        let fitting = PRINT_PIXELS * CELL / (extent.x.max(extent.y) + 2.0 * margin);
        let (least, step) = if self.maze.geometry.is_blocks() { (1.0, 1.0) } else { (SMALLEST_CELL, 2.0) };
        match self.brief.destination {
            Destination::Pixels => ((fitting / step).round() * step).max(least),
            _ => ((fitting / least).floor() * least).clamp(least, LARGEST_ON_SCREEN),
        }
    }

    fn wall_role(&self) -> Role {
        match self.figure.is_answer() {
            _ if self.is_plain => Role::PlainWall,
            true => Role::WallBehind,
            false => Role::Wall,
        }
    }

    fn cell(&self, place: PlaceId) -> Cell {
        self.cells.cell(place).expect("every place of a plan is a cell")
    }

    /// From where its shape has a cell to where its floor lies here.
    fn shift(&self, cell: Cell) -> Point {
        let Tiling::Floors { rows } = self.shape.tiling else { return Point::default() };
        let corner = |abreast| self.shape.floor_corner(cell.row / rows, abreast);
        corner(self.abreast) - corner(self.shape.floors_abreast())
    }

    fn edges(&self, place: PlaceId) -> SmallVec<[Edge; 6]> {
        let cell = self.cell(place);
        let shift = self.shift(cell);
        let scaled = |Edge { from, to, radius }| Edge {
            from: (from + shift) * CELL,
            to: (to + shift) * CELL,
            radius: radius * CELL,
        };
        self.shape.edges(cell).into_iter().map(scaled).collect()
    }

    fn gap(&self, place: PlaceId) -> Option<Edge> {
        self.gaps.get(&place).map(|&side| self.edges(place)[side])
    }

    /// Of the cells. Those that are missing from a shape take no room.
    fn corners(&self) -> [Point; 2] {
        let extent = self.cells.extent;
        if self.shape.tiling == Tiling::Squares && (!self.maze.geometry.is_shaped() || self.cells.missing() == 0) {
            return [Point::default(), Point::new(extent.columns.into(), extent.rows.into()) * CELL];
        }
        let edges = self.maze.graph.places().flat_map(|place| self.edges(place));
        Point::bounds(edges.flat_map(|edge| [edge.from, edge.middle()]))
    }
}
