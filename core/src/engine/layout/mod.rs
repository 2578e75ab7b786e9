//! Where to draw the places and passages of a maze that has no picture. The same maze always gets the same layout.
//!
//! Places keep the positions that they were given. The others are put so that distances on the page are like those in
//! the maze (`stress`). If that makes passages cross that need not, the places are put afresh from the maze's
//! embedding (`mesh`, by `barycentre` or `woods`), and then eased apart (`easing`). Last, `arcs` bends the passages
//! that cannot be straight.

mod arcs;
mod barycentre;
mod easing;
mod land;
mod mesh;
pub mod river;
mod sketch;
mod stress;
mod woods;

use rustc_hash::FxHashMap;

use crate::base::budget::{Budget, Halt};
use crate::base::curve::Curve;
use crate::base::limits;
use crate::base::point::Point;
use crate::model::maze::{Graph, Maze, PassageId, PlaceId};
pub use land::Land;
use mesh::Mesh;
use sketch::{Line, Sketch};

/// A place that is nearer than this to a passage that it is not on seems to touch it.
const LEAST_CLEARANCE: f64 = 0.2;

/// The shorter passages are about 1 long.
pub struct Layout {
    pub points: Vec<Point>,
    /// The passages that are not straight.
    arcs: FxHashMap<PassageId, Curve>,
    /// If every place was given its position: how long a row is here.
    pub row: Option<f64>,
    /// The least distance from a place to a passage that it is not on, up to 1. It is 0 if two passages cross, and in a
    /// maze too large to tell.
    pub clearance: f64,
}

/// How a layout is wanted.
#[derive(Clone, Copy)]
pub struct Wishes {
    /// The gap between two parallel passages.
    pub spread: f64,
    /// Whether given positions are used.
    pub keeps_positions: bool,
}

impl Layout {
    pub fn of(maze: &Maze, wishes: Wishes, budget: &Budget) -> Result<Layout, Halt> {
        let graph = &maze.graph;
        let position = |place| maze.position(place).filter(|_| wishes.keeps_positions).map(|[y, x]| Point { x, y });
        let given = Vec::from_iter(graph.places().map(position));
        let row = unit(graph, &given).recip();
        let is_near = |point: &Point| point.length() < 1e9;
        let given = Vec::from_iter(given.into_iter().map(|point| point.map(|point| point * row).filter(is_near)));
        let all_given: Option<Vec<Point>> = given.iter().copied().collect();
        let row = all_given.is_some().then_some(row);
        let points = match all_given {
            Some(points) => points,
            None if given.iter().any(Option::is_some) => stress::points(graph, &given, budget)?,
            None => free_points(maze, budget)?,
        };
        let is_small = graph.place_count() <= limits::UNTANGLED_PLACES;
        let sketch = Sketch::new(graph, points);
        let clearance = if is_small { sketch.clearance(budget)? } else { 0.0 };
        // Where given positions put a place almost on a passage, that bends round it, whatever it then crosses.
        let is_uncrossed = clearance > if row.is_some() { arcs::TOUCHING } else { 0.0 };
        let arcs = arcs::bend(graph, &sketch, wishes.spread, is_uncrossed, budget)?;
        Ok(Layout { points: sketch.points, arcs, row, clearance })
    }

    /// From the passage's first place to its second.
    pub fn curve(&self, graph: &Graph, id: PassageId) -> Curve {
        let passage = graph.passage(id);
        let straight = || Curve::straight(self.points[passage.from as usize], self.points[passage.to as usize]);
        self.arcs.get(&id).copied().unwrap_or_else(straight)
    }

    pub fn scale(&mut self, factor: f64) {
        for point in self.points.iter_mut().chain(self.arcs.values_mut().flat_map(|arc| &mut arc.0)) {
            *point = *point * factor;
        }
        self.row = self.row.map(|row| row * factor);
    }
}

/// A length that a quarter of the passages between known points fall short of.
fn unit(graph: &Graph, points: &[Option<Point>]) -> f64 {
    let length = |from: PlaceId, to: PlaceId| Some((points[to as usize]? - points[from as usize]?).length());
    let lengths = graph.passages().filter_map(|(_, passage)| length(passage.from, passage.to));
    let mut lengths = Vec::from_iter(lengths.filter(|&length| length > 0.0));
    lengths.sort_by(f64::total_cmp);
    lengths.get(lengths.len() / 4).copied().unwrap_or(1.0)
}

/// For a maze in which no place has a position.
fn free_points(maze: &Maze, budget: &Budget) -> Result<Vec<Point>, Halt> {
    let graph = &maze.graph;
    let mut sketch = Sketch::new(graph, stress::points(graph, &vec![None; graph.place_count()], budget)?);
    if graph.place_count() <= limits::UNTANGLED_PLACES {
        sketch = untangled(sketch, budget)?;
    }
    let scale = unit(graph, &Vec::from_iter(sketch.points.iter().copied().map(Some))).recip();
    let first = maze.starts.first().copied().unwrap_or(0);
    Ok(levelled(&sketch, first).into_iter().map(|point| point * scale).collect())
}

/// The sketch as it is, if it is clear already or if crossings cannot be helped.
fn untangled(mut sketch: Sketch, budget: &Budget) -> Result<Sketch, Halt> {
    const TOUCHING: f64 = 1e-3;
    const MOST_ATTEMPTS: usize = 8;
    /// A larger maze takes longer to ease, and so gets fewer.
    const ATTEMPTS_BY_PLACES: usize = 400;
    const CLEARLY_SMALLER: f64 = 0.85;
    let clearance = sketch.clearance(budget)?;
    if clearance >= LEAST_CLEARANCE {
        return Ok(sketch);
    }
    if clearance >= TOUCHING {
        easing::ease(&mut sketch, &easing::Even, 0, budget)?;
        return Ok(sketch);
    }
    // Many a maze can be embedded in several ways, and some of those nest its parts deep inside one another.
    let joined = sketch.in_one_piece();
    let count = joined.points.len();
    let mut least_size = f64::INFINITY;
    for attempt in 0..(ATTEMPTS_BY_PLACES / count).clamp(1, MOST_ATTEMPTS) {
        let Some(mesh) = Mesh::of(&joined, attempt, budget)? else { break };
        let mut drawn = uncrossed(joined.lines.clone(), count, mesh, budget)?;
        easing::ease(&mut drawn, &easing::Even, 0, budget)?;
        let [low, high] = Point::bounds(drawn.points.iter().copied());
        let size = (high - low).length() / drawn.clearance(budget)?;
        if size < CLEARLY_SMALLER * least_size {
            least_size = size;
            sketch.points = drawn.points;
        }
    }
    Ok(sketch)
}

/// The more regular of two drawings of a mesh, unless that is far the more cramped.
fn uncrossed(lines: Vec<Line>, count: usize, mesh: Mesh, budget: &Budget) -> Result<Sketch, Halt> {
    const FAR_MORE_CRAMPED: f64 = 0.2;
    // This leaves each place about a unit of area.
    let sketch = |points: Vec<Point>, radius: f64| Sketch {
        points: points.into_iter().take(count).map(|point| point * (radius * (count as f64).sqrt())).collect(),
        lines: lines.clone(),
    };
    let regular = sketch(barycentre::points(&mesh, budget)?, 0.7);
    let roomy = sketch(woods::points(mesh), 1.4);
    Ok(if regular.clearance(budget)? > FAR_MORE_CRAMPED * roomy.clearance(budget)? { regular } else { roomy })
}

/// Turns a sketch so that it is widest from left to right, with `first` towards the top left. One that is as wide every
/// way stands on its longest line.
fn levelled(sketch: &Sketch, first: PlaceId) -> Vec<Point> {
    const ROUND: f64 = 0.05;
    let points = &sketch.points;
    let middle = points.iter().fold(Point::default(), |sum, &point| sum + point) * (points.len() as f64).recip();
    let offsets = || points.iter().map(|&point| point - middle);
    let leaning =
        offsets().fold(Point::default(), |sum, at| sum + Point::new(at.x * at.x - at.y * at.y, 2.0 * at.x * at.y));
    let is_round = leaning.length() < ROUND * offsets().map(|at| at.dot(at)).sum::<f64>();
    let length = |line: &[Point; 2]| (line[1] - line[0]).length();
    let longest = sketch.lines.iter().map(|&line| sketch.ends(line)).max_by(|a, b| length(a).total_cmp(&length(b)));
    let turned = |across: Point| offsets().map(move |at| Point::new(at.dot(across), at.dot(across.rightwards())));
    if let Some([from, to]) = longest.filter(|_| is_round) {
        let across = (to - from).unit();
        return turned(across * (from - middle).dot(across.rightwards()).signum()).collect();
    }
    let (sine, cosine) = libm::sincos(libm::atan2(leaning.y, leaning.x) / 2.0);
    let turned = Vec::from_iter(turned(Point::new(cosine, sine)));
    let lead = turned[first as usize];
    turned.iter().map(|at| Point::new(-at.x * lead.x.signum(), -at.y * lead.y.signum())).collect()
}
