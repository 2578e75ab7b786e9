//! Making mazes: a shape is cut out, a method carves a tree in it, and then come the bridges, the loops and the ends.
//!
//! The same arguments must give the same maze in every release, so the order of the random draws is fixed.

pub mod cut;
pub mod difficulty;
mod ends;
mod extras;
mod grids;
mod trees;

use std::sync::Arc;

use fixedbitset::FixedBitSet;

use super::simplify::rebuilt;
use crate::base::budget::{Budget, Halt, Meter};
use crate::base::diagnostic::Diagnostic;
use crate::base::random::Dice;
use crate::base::sets::members;
use crate::base::wording::{abridged, quoted_series};
use crate::model::distances::reachable;
use crate::model::maze::cells::Extent;
use crate::model::maze::shape::Tiling;
use crate::model::maze::{Geometry, Graph, Maze, Passage, PlaceId, Walk};

#[derive(Clone, Copy)]
pub struct Method {
    pub name: &'static str,
    way: Way,
}

#[derive(Clone, Copy)]
enum Way {
    /// It grows a tree from the places that are in it already.
    Anywhere(fn(&mut Carving, Vec<PlaceId>) -> Result<(), Halt>),
    OnAGrid(fn(&mut Carving, Extent) -> Result<(), Halt>),
}

/// The first is the default.
pub const METHODS: [Method; 11] = [
    Method { name: "wilson", way: Way::Anywhere(trees::wilson) },
    Method { name: "backtracker", way: Way::Anywhere(trees::backtracker) },
    Method { name: "aldous_broder", way: Way::Anywhere(trees::aldous_broder) },
    Method { name: "hunt_and_kill", way: Way::Anywhere(trees::hunt_and_kill) },
    Method { name: "prim", way: Way::Anywhere(trees::prim) },
    Method { name: "kruskal", way: Way::Anywhere(trees::kruskal) },
    Method { name: "growing_tree", way: Way::Anywhere(trees::growing_tree) },
    Method { name: "eller", way: Way::OnAGrid(grids::eller) },
    Method { name: "sidewinder", way: Way::OnAGrid(grids::sidewinder) },
    Method { name: "binary_tree", way: Way::OnAGrid(grids::binary_tree) },
    Method { name: "division", way: Way::OnAGrid(grids::division) },
];

pub struct Recipe {
    pub method: Method,
    pub seed: u64,
    pub loops: usize,
    pub braid: f64,
    pub weave: f64,
    /// A route in the maze that is carved.
    pub through: Option<Walk>,
    pub has_farthest_ends: bool,
}

/// A maze in the making.
struct Carving<'a> {
    graph: &'a Graph,
    kept: FixedBitSet,
    /// The places that the tree has reached.
    joined: FixedBitSet,
    /// Passages that a bridge has walled off.
    blocked: FixedBitSet,
    tunnels: Vec<Passage>,
    dice: Dice,
    meter: Meter<'a>,
}

/// Refuses a maze in which no tree can be carved.
pub fn check_whole(maze: &Maze, budget: &Budget) -> Result<(), Diagnostic> {
    let graph = &maze.graph;
    if graph.place_count() == 0 {
        return Err(Diagnostic::bad_value(
            "this maze has no places to carve",
            "begin with a shape, such as `grid(10, 10)`",
        ));
    }
    if graph.has_one_way()
        && let Some((id, _)) = graph.passages().find(|(_, passage)| passage.one_way)
    {
        return Err(Diagnostic::bad_value(
            format!("a maze with one-way passages cannot be carved, and `{}` is one", abridged(&maze.passage_name(id))),
            "write it with `--`",
        ));
    }
    if whole_grid(maze).is_none()
        && let Some(lost) = reachable(graph, [0], |_| true, budget).map_err(Halt::into_diagnostic)?.zeroes().next()
    {
        let [first, lost] = [0, lost as PlaceId].map(|place| abridged(&maze.place_name(place)));
        return Err(Diagnostic::bad_value(
            format!("only a connected maze can be carved, and there is no way from `{first}` to `{lost}`"),
            "join its parts by a passage, or remove all but one",
        ));
    }
    Ok(())
}

fn whole_grid(maze: &Maze) -> Option<Extent> {
    let (graph, extent) = (&maze.graph, maze.cells()?.extent);
    let passages = (2 * extent.area()).checked_sub((extent.rows + extent.columns) as usize)?;
    (graph.is_lattice() && graph.place_count() == extent.area() && graph.passage_count() == passages).then_some(extent)
}

/// The maze must have passed [`check_whole`].
pub fn carve(maze: &Maze, recipe: &Recipe, budget: &Budget) -> Result<Maze, Diagnostic> {
    let (graph, Method { name, way }) = (&*maze.graph, recipe.method);
    let others = || {
        let anywhere = METHODS.iter().filter(|method| matches!(method.way, Way::Anywhere(_)));
        format!("use {}", quoted_series(anywhere.map(|method| method.name), "or"))
    };
    if recipe.weave > 0.0 && !(maze.geometry.is_posts() || maze.geometry.is_blocks()) {
        return Err(Diagnostic::bad_value(
            "only a maze of squares can be woven",
            "leave out `weave:`, or carve a `grid`",
        ));
    }
    budget.reserve(16 * graph.place_count() + graph.passage_slots()).map_err(Halt::into_diagnostic)?;
    let mut carving = Carving {
        graph,
        kept: FixedBitSet::with_capacity(graph.passage_slots()),
        joined: FixedBitSet::with_capacity(graph.place_count()),
        blocked: FixedBitSet::with_capacity(graph.passage_slots()),
        tunnels: Vec::new(),
        dice: Dice::new(recipe.seed),
        meter: budget.meter(),
    };
    let route = recipe.through.as_ref();
    let carved = match (way, whole_grid(maze)) {
        (Way::OnAGrid(_), None) => {
            return Err(Diagnostic::bad_value(
                format!("`{name}` needs a whole grid, with every cell and every inner wall open"),
                others(),
            ));
        }
        (Way::OnAGrid(_), _) if route.is_some() => {
            return Err(Diagnostic::bad_value(format!("`{name}` cannot be led `through` a route"), others()));
        }
        (Way::OnAGrid(method), Some(extent)) => method(&mut carving, extent),
        // A tree is its own only tree, and a random walk would be long in finding that out.
        (Way::Anywhere(_), _) if graph.passage_count() + 1 == graph.place_count() => {
            carving.kept.extend(graph.passage_ids().map(|id| id as usize));
            Ok(())
        }
        (Way::Anywhere(method), _) => {
            let roots = route.map_or_else(|| vec![middle(maze)], |route| route.places(graph).collect());
            carving.joined.extend(roots.iter().map(|&place| place as usize));
            carving.kept.extend(route.iter().flat_map(|route| &route.passages).map(|&id| id as usize));
            method(&mut carving, roots)
        }
    };
    carved
        .and_then(|()| carving.weave(maze, recipe))
        .and_then(|()| carving.braid(recipe.braid))
        .map_err(Halt::into_diagnostic)?;
    carving.open_loops(recipe.loops)?;
    let mut maze = carving.finish(maze).map_err(Halt::into_diagnostic)?;
    if let Some(route) = route {
        (maze.starts, maze.goals) = (vec![route.first], vec![route.last(graph)]);
    } else if recipe.has_farthest_ends {
        let is_tree = maze.graph.passage_count() + 1 == maze.graph.place_count();
        ends::move_apart(&mut maze, !is_tree, budget).map_err(Halt::into_diagnostic)?;
    }
    Ok(maze)
}

/// Random walks end soonest at a place near the middle.
fn middle(maze: &Maze) -> PlaceId {
    let of_cells = maze.cells().and_then(|cells| {
        let row = if cells.tiling == Tiling::Circles { 0 } else { cells.extent.rows / 2 };
        cells.place(crate::model::maze::cells::Cell { row, column: cells.shape().row_length(row) / 2 })
    });
    of_cells.unwrap_or(maze.graph.place_count() as PlaceId / 2)
}

/// A picture becomes a shape, which is no longer the file that it was read from.
fn as_shape(mut maze: Maze) -> Maze {
    if maze.geometry.is_posts() || maze.geometry.is_blocks() {
        let has_diagonals = maze.geometry.has_diagonals();
        (maze.geometry, maze.origin) = (Geometry::Posts { openings: Vec::new(), has_diagonals, is_shaped: true }, None);
    }
    maze
}

impl Carving<'_> {
    fn finish(self, whole: &Maze) -> Result<Maze, Halt> {
        if let Some(graph) = self.tunnels.is_empty().then(|| self.graph.lattice_keeping(&self.kept)).flatten() {
            return Ok(as_shape(Maze { graph: Arc::new(graph), ..whole.clone() }));
        }
        self.meter.budget.reserve(self.graph.place_count() * crate::model::maze::PassageList::BYTES_EACH)?;
        let mut every_place = FixedBitSet::with_capacity(self.graph.place_count());
        every_place.insert_range(..);
        let passages = members(&self.kept)
            .map(|id| (Some(id), self.graph.passage(id)))
            .chain(self.tunnels.iter().map(|&tunnel| (None, tunnel)));
        rebuilt(whole, &every_place, whole.places.clone(), passages, self.meter.budget).map(as_shape)
    }
}
