//! Land and water for a layout with no crossing, so that each passage is a bridge.
//!
//! Two places are the banks of a river, and the others are islands in it. Each passage is cut in three: a road from
//! each of its places, and a bridge between them. Easing that apart gives each bridge room. Each land then spreads from
//! its roads until it meets another, and `land` wears the shores back, which leaves water between them.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::easing::Forces;
use super::land::{Land, Survey};
use super::sketch::{Line, Sketch};
use super::{Layout, easing};
use crate::base::budget::{Budget, Halt};
use crate::base::limits;
use crate::base::point::Point;
use crate::engine::network::planarity;
use crate::model::maze::cells::{Cell, Extent};
use crate::model::maze::graph::Link;
use crate::model::maze::plane::Plane;
use crate::model::maze::{Graph, Maze, PlaceId};

/// The length of the shorter passages, before they are eased. A bridge is about 1 long.
const PASSAGE: f64 = 3.0;
/// The width of the water between two lands, where there is room.
const CHANNEL: f64 = 0.66;
/// How far an island spreads from its roads.
const REACH: f64 = 1.15;
/// The room beyond a bank's own point; and that beyond anything else, across the river and along it.
const BANK_MARGIN: f64 = 0.6;
const MARGIN: Point = Point::new(2.6, 1.6);
/// The most squares along one side of the ground.
const MOST_SQUARES: f64 = 800.0;

pub struct River {
    /// The corners of the map.
    pub frame: [Point; 2],
    /// The width of the water under a bridge.
    pub channel: f64,
    /// The two lands that reach to its edges.
    pub banks: [PlaceId; 2],
    /// One for each place.
    pub lands: Vec<Land>,
    /// For each passage in turn, the two points between which its bridge lies.
    pub bridges: Vec<[Point; 2]>,
}

/// A square of ground that a land has come to, by the distance from the point that it set out from.
type Claim = (Reverse<u64>, Cell, PlaceId, [u64; 2]);

/// Why a maze cannot be a map, if it cannot.
pub fn objection(graph: &Graph, budget: &Budget) -> Result<Option<String>, Halt> {
    if graph.place_count() > limits::MAP_PLACES || graph.passage_count() > limits::MAP_PASSAGES {
        return Ok(Some(format!(
            "a map has at most {} places and {} bridges",
            limits::MAP_PLACES,
            limits::MAP_PASSAGES
        )));
    }
    let is_planar = planarity::is_planar(graph, budget)?;
    Ok((!is_planar).then(|| "it is not planar, so some of its bridges would have to cross".into()))
}

impl River {
    /// Unless the layout's positions were given, its places are moved, and the river runs from left to right.
    pub fn of(maze: &Maze, layout: &mut Layout, budget: &Budget) -> Result<River, Halt> {
        let graph = &maze.graph;
        let banks = banks(maze, layout);
        layout.scale(PASSAGE);
        let mut sketch = eased(graph, layout, banks, budget)?;
        if layout.row.is_none() {
            level(&mut sketch, banks);
        }
        let (points, feet) = sketch.points.split_at(graph.place_count());
        layout.points = points.into();
        let bridges = feet.as_chunks().0.to_vec();
        let margin = |index: usize| if banks.contains(&(index as PlaceId)) { Point::both(BANK_MARGIN) } else { MARGIN };
        let margins =
            sketch.points.iter().enumerate().flat_map(|(index, &at)| [at - margin(index), at + margin(index)]);
        let frame = Point::bounds(margins);
        let size = frame[1] - frame[0];
        let channel = CHANNEL.min(0.8 * narrowest_gap(&sketch, graph.place_count()));
        let square = (channel / Land::CHANNEL).max(size.x.max(size.y) / MOST_SQUARES);
        let survey = Survey { corner: frame[0], square };
        let extent = Extent { rows: (size.y / square).ceil() as u32 + 1, columns: (size.x / square).ceil() as u32 + 1 };
        let mut river = River { frame, channel: square * Land::CHANNEL, banks, lands: Vec::new(), bridges };
        let [roads, spans] = river.claims(graph, points, square);
        let mut owners = spread([&roads[..], &spans].concat(), banks, survey, extent, budget)?;
        river.dig_ponds(&mut owners, graph, survey);
        for place in graph.places() {
            budget.poll()?;
            river.lands.push(Land::of(&owners, place, survey));
        }
        for (point, place) in roads {
            river.lands[place as usize].embank(point);
        }
        Ok(river)
    }

    /// Points a square apart, each with its place: those on the roads, and those on each half of each bridge.
    fn claims(&self, graph: &Graph, points: &[Point], square: f64) -> [Vec<(Point, PlaceId)>; 2] {
        let along = |from: Point, to: Point, place: PlaceId| {
            let steps = ((to - from).length() / square).ceil().max(1.0);
            (0..=steps as u32).map(move |step| (from.towards(to, f64::from(step) / steps), place))
        };
        let mut roads = Vec::from_iter(points.iter().copied().zip(0..));
        let mut spans = Vec::new();
        for ((_, passage), &[near, far]) in graph.passages().zip(&self.bridges) {
            for (place, foot, other) in [(passage.from, near, far), (passage.to, far, near)] {
                roads.extend(along(points[place as usize], foot, place));
                // The two halves stop a square short, so that the shore runs squarely between them.
                spans.extend(along(foot, foot.towards(other, 0.5) + (foot - other).unit() * square, place));
            }
        }
        [roads, spans]
    }

    /// A bridge from a place to itself needs something to cross.
    fn dig_ponds(&self, owners: &mut Plane<Option<PlaceId>>, graph: &Graph, survey: Survey) {
        for (_, &[near, far]) in
            graph.passages().zip(&self.bridges).filter(|((_, passage), _)| passage.from == passage.to)
        {
            let across = (far - near).unit().rightwards() * (0.6 * self.channel);
            let ends = [near.towards(far, 0.5) - across, near.towards(far, 0.5) + across];
            for (cell, owner) in owners.extent.cells().zip(&mut owners.items) {
                if survey.point(cell).distance_to(ends) < 0.33 * self.channel {
                    *owner = None;
                }
            }
        }
    }

    pub fn is_water(&self, point: Point) -> bool {
        !self.lands.iter().any(|land| land.holds(point))
    }
}

/// Two places that are about as far apart as any, and of those the two with the fewest bridges. A start is the lower.
fn banks(maze: &Maze, layout: &Layout) -> [PlaceId; 2] {
    const ABOUT_AS_FAR: f64 = 0.9;
    let graph = &maze.graph;
    let pairs = || graph.places().flat_map(|a| graph.places().skip(a as usize).map(move |b| [a, b]));
    let distance = |[a, b]: [PlaceId; 2]| (layout.points[a as usize] - layout.points[b as usize]).length();
    let furthest = pairs().map(distance).fold(0.0, f64::max);
    let far = pairs().filter(|&pair| distance(pair) >= ABOUT_AS_FAR * furthest);
    let [first, second] = far.min_by_key(|&[a, b]| graph.degree(a) + graph.degree(b)).unwrap_or_default();
    if maze.starts.contains(&first) { [second, first] } else { [first, second] }
}

/// The places, and after them the two feet of each bridge, with the roads and bridges as lines.
fn eased(graph: &Graph, layout: &Layout, banks: [PlaceId; 2], budget: &Budget) -> Result<Sketch, Halt> {
    let places = graph.place_count();
    let mut sketch = Sketch { points: layout.points.clone(), lines: Vec::new() };
    for (id, passage) in graph.passages() {
        let near = sketch.points.len();
        sketch.lines.extend([[passage.from as usize, near], [near, near + 1], [passage.to as usize, near + 1]]);
        // Loops lie one inside another, so their feet share out the last and largest.
        let is_loop = |link: &Link| link.other == passage.from;
        let mut loops = Vec::from_iter(graph.links(passage.from).filter(is_loop).map(|link| link.passage));
        loops.sort_unstable();
        loops.dedup();
        let (curve, shares) = match loops.iter().position(|&own| own == id) {
            Some(index) => {
                let share = |foot: usize| 0.2 + 0.6 * (2 * index + foot) as f64 / (2 * loops.len() - 1) as f64;
                (layout.curve(graph, loops[loops.len() - 1]), [0, 1].map(share))
            }
            None => (layout.curve(graph, id), [1.0 / 3.0, 2.0 / 3.0]),
        };
        sketch.points.extend(shares.map(|t| curve.at(t)));
    }
    easing::ease(&mut sketch, &Roads { places, banks }, if layout.row.is_some() { places } else { 0 }, budget)?;
    Ok(sketch)
}

/// Between the roads of two lands.
fn narrowest_gap(sketch: &Sketch, places: usize) -> f64 {
    let roads = || sketch.lines_and_points().filter(|&[from, _]| from < places);
    let pairs = roads().flat_map(|one| roads().filter(move |other| other[0] < one[0]).map(move |other| (one, other)));
    pairs.map(|(one, other)| sketch.gap(one, other)).fold(f64::INFINITY, f64::min)
}

struct Roads {
    places: usize,
    banks: [PlaceId; 2],
}

impl Forces for Roads {
    fn pull(&self, [from, _]: Line, length: f64) -> f64 {
        match from as PlaceId {
            _ if from >= self.places => 14.0 * (length - 0.7),
            // A bank reaches wherever its bridges are.
            place if self.banks.contains(&place) => 0.4 * length.min(2.5),
            _ => 3.0 * (length - 0.55),
        }
    }

    /// It dies away soon, so that a large map is as close-packed as a small one.
    fn push(&self, gap: f64) -> f64 {
        0.55 / (gap * (1.0 + 0.25 * gap * gap * gap))
    }
}

/// Turns a sketch so that the first bank is above the second, and what lies between them is about as flat as can be.
fn level(sketch: &mut Sketch, banks: [PlaceId; 2]) {
    let [top, bottom] = banks.map(|bank| sketch.points[bank as usize]);
    let between = (bottom - top).unit();
    let turned = |degrees: i32| {
        let way = Point::round_the_clock(f64::from(degrees) / 360.0);
        between.rightwards() * way.x - between * way.y
    };
    let cost = |&degrees: &i32| {
        let others = sketch.points.iter().zip(0..).filter(|(_, index)| !banks.contains(index));
        let [low, high] = Point::bounds(others.map(|(point, _)| Point::both(point.dot(turned(degrees)))));
        (high.y - low.y + 1.0) * (1.0 + 0.012 * f64::from(degrees.abs()))
    };
    let down = turned((-45..=45).min_by(|a, b| cost(a).total_cmp(&cost(b))).unwrap_or(0));
    for point in &mut sketch.points {
        *point = Point::new(point.dot(down.rightwards()), point.dot(down));
    }
}

/// The land that comes first to each square, if any does.
fn spread(
    sources: Vec<(Point, PlaceId)>,
    banks: [PlaceId; 2],
    survey: Survey,
    extent: Extent,
    budget: &Budget,
) -> Result<Plane<Option<PlaceId>>, Halt> {
    let claim = |cell: Cell, place: PlaceId, source: Point| -> Option<Claim> {
        let distance = (survey.point(cell) - source).length();
        // The bits of a distance are in the same order as it is.
        let claim = (Reverse(distance.to_bits()), cell, place, [source.x, source.y].map(f64::to_bits));
        (banks.contains(&place) || distance < REACH).then_some(claim)
    };
    let mut front: BinaryHeap<Claim> =
        sources.into_iter().filter_map(|(point, place)| claim(survey.cell(point), place, point)).collect();
    let mut owners = Plane::new(extent, budget.filled(None, extent.area())?);
    let mut meter = budget.meter();
    while let Some((_, cell, place, source)) = front.pop() {
        meter.tick(10)?;
        let Some(index) = extent.index(cell).filter(|&index| owners.items[index].is_none()) else { continue };
        owners.items[index] = Some(place);
        let [x, y] = source.map(f64::from_bits);
        let free = cell.neighbours().into_iter().filter(|&next| owners.get(next) == Some(None));
        front.extend(free.filter_map(|next| claim(next, place, Point { x, y })));
    }
    Ok(owners)
}
