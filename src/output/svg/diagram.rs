//! A maze with no walls: places as dots or names, passages as arcs between them, and a walk's crossings numbered.

use super::layers::Stage;
use rustc_hash::FxHashMap;
use unicode_width::UnicodeWidthStr;

use super::{Canvas, Drawing, FAINT, GOAL, INK, LETTERING, Point, ROUTE, SHADE, START, arrowhead, layout};
use crate::base::budget::{Budget, Halt};
use crate::base::number::Length;
use crate::base::wording::{abridged, series};
use crate::model::maze::{Geometry, Passage, PassageId, PlaceId};
use crate::output::figure::Figure;

/// With more places than this, names and numbers would only hide the shape.
const MOST_NAMED: usize = 120;
/// Among more captions than this, there is no room to move one to.
const MOST_KEPT_APART: usize = 500;
const SQUARE: f64 = 44.0;

/// A cubic Bézier curve.
#[derive(Clone, Copy)]
struct Curve([Point; 4]);

impl Curve {
    fn at(self, t: f64) -> Point {
        let ([a, b, c, d], s) = (self.0, 1.0 - t);
        a * (s * s * s) + b * (3.0 * s * s * t) + c * (3.0 * s * t * t) + d * (t * t * t)
    }

    fn arrow(self, t: f64, is_reversed: bool, size: f64) -> String {
        let (t, ahead) = if is_reversed { (1.0 - t, 0.99 - t) } else { (t, t + 0.01) };
        arrowhead(self.at(t), self.at(ahead) - self.at(t), size)
    }

    fn path(self) -> String {
        let [a, b, c, d] = self.0;
        format!("M{a}C{b} {c} {d}")
    }
}

struct Diagram<'a> {
    figure: &'a Figure<'a>,
    points: Vec<Point>,
    is_board: bool,
    is_named: bool,
    /// For each passage that the walk takes: at which steps, and whether against the way it was written.
    crossings: FxHashMap<PassageId, Vec<(usize, bool)>>,
    canvas: Canvas,
    /// The corners of all that has been drawn.
    bounds: [Point; 2],
}

pub(super) fn draw(figure: &Figure, budget: &Budget) -> Result<Drawing, Halt> {
    let (maze, graph) = (figure.maze, &figure.maze.graph);
    let is_board = matches!(maze.geometry, Geometry::Board | Geometry::Torus)
        && maze.places.written.is_empty()
        && maze.coordinates.is_empty();
    let is_named = !is_board && graph.place_count() <= MOST_NAMED;
    let points = if is_board {
        graph.places().filter_map(|place| maze.position(place)).map(|[y, x]| Point { x, y } * SQUARE).collect()
    } else {
        let widest = graph
            .places()
            .take(MOST_NAMED)
            .map(|place| half_size(&abridged(&maze.place_name(place))).x)
            .fold(0.0, f64::max);
        let crowding = (graph.passage_count() as f64 / graph.place_count().max(1) as f64).sqrt().clamp(1.0, 3.0);
        let spacing = if is_named { (90.0 + 2.0 * widest) * crowding } else { 30.0 };
        layout::points(maze, budget)?.into_iter().map(|point| point * spacing).collect::<Vec<Point>>()
    };
    let mut crossings: FxHashMap<PassageId, Vec<(usize, bool)>> = FxHashMap::default();
    for (step, (place, &id)) in figure.walk.iter().flat_map(|walk| walk.places(graph).zip(&walk.passages)).enumerate() {
        crossings.entry(id).or_default().push((step + 1, graph.passage(id).from != place));
    }
    let bounds = [points.first().copied().unwrap_or_default(); 2];
    let mut diagram = Diagram { figure, points, is_board, is_named, crossings, canvas: Canvas::default(), bounds };
    if is_board {
        diagram.squares();
    }
    diagram.lay(Canvas::heat);
    diagram.passages(budget)?;
    diagram.lay(Canvas::routes);
    diagram.lay(Canvas::handles);
    diagram.places();
    let ([corner, far_corner], margin) =
        (diagram.bounds, Point { x: 1.0, y: 1.0 } * if figure.routes.is_empty() { 16.0 } else { 24.0 });
    let longest_side = (far_corner - corner).x.max((far_corner - corner).y);
    let [corner, far_corner] = diagram.canvas.key(figure, [corner - margin, far_corner + margin]);
    Ok(diagram.canvas.finish(corner, far_corner, (4000.0 / longest_side).min(1.25)))
}

/// Half the width and height of a name's outline.
fn half_size(name: &str) -> Point {
    Point { x: (4.4 * name.width() as f64 + 9.0).max(15.0), y: 15.0 }
}

impl Diagram<'_> {
    fn include(&mut self, centre: Point, half: Point) {
        let [low, high] = self.bounds;
        self.bounds = [
            Point { x: low.x.min(centre.x - half.x), y: low.y.min(centre.y - half.y) },
            Point { x: high.x.max(centre.x + half.x), y: high.y.max(centre.y + half.y) },
        ];
    }

    fn lay(&mut self, layer: fn(&mut Canvas, &Figure, &Stage)) {
        let (mut canvas, graph) = (std::mem::take(&mut self.canvas), &self.figure.maze.graph);
        let along = |id| {
            let passage = graph.passage(id);
            let parallel = || graph.links(passage.from).filter(|link| link.other == passage.to);
            self.curve(&passage, parallel().filter(|link| link.passage < id).count(), parallel().count()).path()
        };
        // A route's letters stand beside the names, and its line runs under them.
        let is_beside = self.is_named && !self.figure.routes.is_empty();
        let at = |place: PlaceId| self.points[place as usize] - Point { x: 0.0, y: if is_beside { 22.0 } else { 0.0 } };
        let pitch = if self.is_board || self.is_named && !is_beside { SQUARE } else { 20.0 };
        layer(&mut canvas, self.figure, &Stage { at: &at, along: &along, pitch, has_squares: self.is_board });
        self.canvas = canvas;
    }

    fn squares(&mut self) {
        let half = Point { x: SQUARE, y: SQUARE } * 0.5;
        for (parity, colour) in [(0, "#f8f1e3"), (1, "#e3d3b4")] {
            let alike = self.points.iter().filter(|point| ((point.x + point.y) / SQUARE).round() as u64 % 2 == parity);
            self.canvas.fill(
                &alike.map(|&point| format!("M{}h{SQUARE}v{SQUARE}h-{SQUARE}Z", point - half)).collect::<String>(),
                colour,
            );
        }
        self.points.clone().into_iter().for_each(|point| self.include(point, half));
    }

    /// Number `index` of `count` passages between the same places. They fan out, and a self-passage is a loop.
    fn curve(&self, passage: &Passage, index: usize, count: usize) -> Curve {
        let (from, to) = (self.points[passage.from as usize], self.points[passage.to as usize]);
        if passage.from == passage.to {
            let others = self.figure.maze.graph.links(passage.from).map(|link| self.points[link.other as usize]);
            let away = others
                .filter(|&other| other != from)
                .fold(Point::default(), |sum, other| sum + (from - other).unit())
                .unit();
            let reach = if self.is_named { 78.0 } else { 30.0 } * (1.0 + 0.5 * index as f64);
            return Curve([
                from,
                from + away * reach + away.rightwards() * (0.7 * reach),
                from + away * reach - away.rightwards() * (0.7 * reach),
                from,
            ]);
        }
        let (along, side) = (to - from, if passage.from < passage.to { 1.0 } else { -1.0 });
        let lies_on = |&point: &Point| {
            ((point - from).length() + (to - point).length() - along.length()) < 3.0 && point != from && point != to
        };
        let detour = if self.is_named && count % 2 == 1 && self.points.iter().any(lies_on) {
            0.5 + 0.5 * f64::from(count == 1)
        } else {
            0.0
        };
        let gap = if self.is_named { 48.0 } else { 12.0 } * (6.0 / count as f64).min(1.0);
        let bulge = along.unit().rightwards() * (side * gap * (index as f64 - (count - 1) as f64 / 2.0 + detour));
        Curve([from, from + along * 0.25 + bulge, to - along * 0.25 + bulge, to])
    }

    fn passages(&mut self, budget: &Budget) -> Result<(), Halt> {
        let (figure, mut meter) = (self.figure, budget.meter());
        let mut passages: Vec<(PassageId, Passage)> = figure.maze.graph.passages().collect();
        let ends = |passage: &Passage| (passage.from.min(passage.to), passage.from.max(passage.to));
        passages.sort_by_key(|(_, passage)| ends(passage));
        // Those not walked, those shaded, and those walked: the lines, and their arrowheads.
        let mut layers = [(); 3].map(|()| (String::new(), String::new()));
        let mut captions = Vec::new();
        for parallel in passages.chunk_by(|a, b| ends(&a.1) == ends(&b.1)) {
            for (index, (id, passage)) in parallel.iter().enumerate() {
                meter.tick(50)?;
                let (curve, steps) =
                    (self.curve(passage, index, parallel.len()), self.crossings.get(id).cloned().unwrap_or_default());
                let layer = if steps.is_empty() {
                    usize::from(figure.is_shaded(passage.from) || figure.is_shaded(passage.to))
                } else {
                    2
                };
                // On a board, all the moves that were not made would hide those that were.
                if layer == 0 && self.is_board && figure.walk.is_some() {
                    continue;
                }
                let (lines, arrows) = &mut layers[layer];
                *lines += &curve.path();
                let mut directions: Vec<bool> =
                    steps.iter().map(|&(_, is_reversed)| is_reversed).chain(passage.one_way.then_some(false)).collect();
                directions.sort_unstable();
                directions.dedup();
                let (where_on, size) = if self.is_named { (0.73, 7.0) } else { (0.6, 4.5) };
                directions.into_iter().for_each(|is_reversed| *arrows += &curve.arrow(where_on, is_reversed, size));
                [0.3, 0.5, 0.7].into_iter().for_each(|t| self.include(curve.at(t), Point::default()));
                // The captions of parallel passages are staggered, so that they do not cover one another.
                let stagger =
                    if parallel.len() > 1 && passage.from != passage.to { [-0.09, 0.09][index % 2] } else { 0.0 };
                let along = 0.5 + if passage.from < passage.to { stagger } else { -stagger };
                captions.extend(self.is_named.then(|| (curve, along, self.caption(*id, passage), steps)));
            }
        }
        let (unwalked, thickness) =
            (if figure.walk.is_some() || self.is_board { FAINT } else { INK }, if self.is_named { 1.0 } else { 0.7 });
        for ((lines, arrows), (colour, width)) in layers.into_iter().zip([(unwalked, 1.8), (SHADE, 1.8), (ROUTE, 3.0)])
        {
            self.canvas.stroke(
                &lines,
                colour,
                (width * thickness * 10.0_f64).round() / 10.0,
                if colour == SHADE { r#" stroke-dasharray="4 5""# } else { "" },
            );
            self.canvas.fill(&arrows, colour);
        }
        let mut taken: Vec<(Point, Point)> = Vec::new();
        for (curve, along, caption, steps) in captions {
            let numbers = series(steps.iter().map(|&(step, _)| step), "&");
            let (text, colour) = match (numbers.is_empty(), caption.is_empty()) {
                (true, true) => continue,
                (true, false) => (caption, LETTERING),
                (false, true) => (numbers, ROUTE),
                (false, false) => (format!("{numbers}: {caption}"), ROUTE),
            };
            let half = Point { x: (3.6 * text.width() as f64 + 5.0).max(10.0), y: 10.0 };
            // Where two passages cross at their middles, the second caption moves along its own.
            let is_free = |&centre: &Point| {
                taken.iter().take(MOST_KEPT_APART).all(|&(other, size)| {
                    (centre.x - other.x).abs() > half.x + size.x || (centre.y - other.y).abs() > half.y + size.y
                })
            };
            let centre =
                [along, 0.39, 0.61, 0.3].map(|t| curve.at(t)).into_iter().find(is_free).unwrap_or(curve.at(along));
            taken.push((centre, half));
            self.canvas.pill(centre, half, "white", if steps.is_empty() { "none" } else { colour });
            self.canvas.text(centre, 12.0, colour, &text);
            self.include(centre, half);
        }
        Ok(())
    }

    /// A passage's name, and its length unless all are 1.
    fn caption(&self, id: PassageId, passage: &Passage) -> String {
        let maze = self.figure.maze;
        let length = (maze.graph.uniform_length() != Some(Length::ONE)).then(|| format!("({})", passage.length));
        maze.caption(id).map(abridged).into_iter().chain(length).collect::<Vec<String>>().join(" ")
    }

    fn places(&mut self) {
        let (figure, maze) = (self.figure, self.figure.maze);
        let ends: FxHashMap<PlaceId, &str> = figure
            .ends()
            .into_iter()
            .zip([START, GOAL])
            .rev()
            .flat_map(|(places, colour)| places.into_iter().map(move |place| (place, colour)))
            .collect();
        let mut turns: FxHashMap<PlaceId, usize> = FxHashMap::default();
        for (place, turn) in figure.walk.iter().flat_map(|walk| walk.places(&maze.graph)).zip(1..) {
            turns.entry(place).or_insert(turn);
        }
        let letters: FxHashMap<PlaceId, char> = figure.letters().into_iter().collect();
        for place in maze.graph.places() {
            let (centre, end) = (self.points[place as usize], ends.get(&place).copied());
            let ink = if figure.is_shaded(place) { FAINT } else { INK };
            let (text, half, size) = match turns.get(&place) {
                Some(turn) if self.is_board => {
                    (turn.to_string(), Point { x: 12.0, y: 12.0 }, if *turn < 100 { 11.0 } else { 9.0 })
                }
                _ if self.is_named => {
                    let name = abridged(&maze.place_name(place));
                    let name = letters.get(&place).map_or_else(|| name.clone(), |letter| format!("{letter}: {name}"));
                    (name.clone(), half_size(&name), 14.0)
                }
                _ => (String::new(), Point { x: 1.0, y: 1.0 } * if end.is_some() { 6.0 } else { 3.0 }, 0.0),
            };
            self.include(centre, half);
            if text.is_empty() {
                self.canvas.dot(centre, half.x, end.unwrap_or(ink));
            } else {
                self.canvas.pill(centre, half, end.unwrap_or("white"), end.unwrap_or(ink));
                self.canvas.text(centre, size, if end.is_some() { "white" } else { ink }, &text);
            }
        }
    }
}
