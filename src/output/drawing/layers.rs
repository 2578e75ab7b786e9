//! What can be laid on any drawing of a maze: a heat map, routes in their colours, and the pieces of a puzzle.

use indexmap::IndexMap;
use smallvec::SmallVec;

use super::{Brief, Destination, Drawing, key};
use crate::base::curve::Curve;
use crate::base::point::Point;
use crate::model::maze::marks::Site;
use crate::model::maze::{PassageId, PlaceId};
use crate::output::figure::Figure;
use crate::output::scene::{Align, HEAT_LEVELS, Lettering, Path, Pen, Role, Scene};

/// A passage from its first place to its second. Stairs and bridges come in several parts.
pub(super) type Way = SmallVec<[Curve; 3]>;

/// The size of the number of a step, as a share of the room that a place has.
const NUMBERS: f64 = 0.31;

/// Where a drawing has its places and passages.
pub(super) trait Stage {
    fn at(&self, place: PlaceId) -> Point;

    fn way(&self, passage: PassageId) -> Way;

    /// The room that a place has.
    fn pitch(&self) -> f64;

    /// Where a column and a row are, if it has such things.
    fn at_position(&self, position: Point) -> Option<Point>;

    fn has_squares(&self) -> bool {
        false
    }

    fn site(&self, site: Site) -> Option<Point> {
        match site {
            Site::Place(place) => Some(self.at(place)),
            Site::Point(position) => self.at_position(position),
        }
    }

    fn follow(&self, passage: PassageId, path: &mut Path) {
        for curve in self.way(passage) {
            path.curve(curve);
        }
    }
}

/// What a web page needs to walk a drawing.
#[cfg_attr(not(feature = "playground"), expect(dead_code))]
pub(crate) struct Handles {
    pub pitch: f64,
    pub places: Vec<Point>,
    pub passages: Vec<Path>,
}

/// Adds what lies outside the scene: handles, and the key of a heat map.
pub(super) fn finish(mut drawing: Drawing, figure: &Figure, stage: &dyn Stage, brief: Brief) -> Drawing {
    let graph = &figure.maze.graph;
    let path = |id| {
        let mut path = Path::default();
        stage.follow(id, &mut path);
        path
    };
    drawing.handles = (brief.destination == Destination::Stage).then(|| Handles {
        pitch: stage.pitch(),
        places: graph.places().map(|place| stage.at(place)).collect(),
        passages: graph.passage_ids().map(path).collect(),
    });
    if let Some(heat) = &figure.heat {
        key::add_heat(&mut drawing, heat, brief);
    }
    let is_numbered = figure.track.iter().any(|(_, steps)| !steps.is_empty());
    if is_numbered { drawing.with_letters(NUMBERS * stage.pitch()) } else { drawing }
}

pub(super) fn heat(scene: &mut Scene, figure: &Figure, stage: &dyn Stage) {
    let Some(heat) = &figure.heat else { return };
    let mut paths = vec![Path::default(); HEAT_LEVELS];
    for &(number, share) in &heat.shares {
        let path = &mut paths[(share * (HEAT_LEVELS - 1) as f64).round() as usize];
        if heat.is_of_places {
            path.line(stage.at(number), stage.at(number));
        } else {
            stage.follow(number, path);
        }
    }
    for (level, path) in paths.into_iter().enumerate() {
        let pen = match heat.is_of_places {
            true if stage.has_squares() => Pen { is_crisp: true, ..Pen::square(stage.pitch()) },
            true => Pen::round(stage.pitch()),
            false => Pen::round((0.18 + 0.03 * level as f64) * stage.pitch()),
        };
        scene.stroke(path, Role::Heat(level), pen);
    }
}

/// The way of one step from a place.
pub(super) fn step(figure: &Figure, stage: &dyn Stage, from: PlaceId, passage: PassageId) -> Way {
    let way = stage.way(passage);
    if figure.maze.graph.passage(passage).from == from {
        way
    } else {
        way.into_iter().rev().map(Curve::reversed).collect()
    }
}

/// Passages that the stage would lay on one another are drawn side by side, as a double bridge is.
fn network(scene: &mut Scene, passages: &[PassageId], stage: &dyn Stage) {
    let mut alike: IndexMap<[i64; 4], (Way, u32)> = IndexMap::new();
    for way in passages.iter().map(|&id| stage.way(id)) {
        let [middle, chord] = [way[0].at(0.5), way[0].0[3] - way[0].0[0]];
        let key = [middle.x, middle.y, chord.length(), chord.x * chord.y].map(|number| (8.0 * number).round() as i64);
        alike.entry(key).or_insert((way, 0)).1 += 1;
    }
    let has_doubles = alike.len() < passages.len();
    let mut path = Path::default();
    for (way, times) in alike.into_values() {
        let gap = (0.26f64).min(0.7 / f64::from(times)) * stage.pitch();
        for (lane, curve) in (0..times).flat_map(|lane| way.iter().map(move |curve| (lane, curve))) {
            let aside = gap * (f64::from(lane) - f64::from(times - 1) / 2.0);
            path.curve(Curve(curve.0.map(|point| point + curve.heading(0.5).unit().rightwards() * aside)));
        }
    }
    scene.stroke(path, Role::Track, Pen::round(if has_doubles { 0.08 } else { 0.13 } * stage.pitch()));
}

/// The lines of a network, of the routes of a `joining`, and of a piece.
pub(super) fn lines(scene: &mut Scene, figure: &Figure, stage: &dyn Stage) {
    let graph = &figure.maze.graph;
    network(scene, figure.network.unwrap_or_default(), stage);
    for (number, (_, route)) in figure.routes.iter().enumerate() {
        let mut path = Path::default();
        for curve in route.places(graph).zip(&route.passages).flat_map(|(from, &id)| step(figure, stage, from, id)) {
            path.curve(curve);
        }
        scene.stroke(path, Role::Route(number), Pen::round(0.22 * stage.pitch()));
    }
    let mut path = Path::default();
    let mut arrows = Path::default();
    for pair in figure.track.windows(2) {
        let [from, to] = [pair[0].0, pair[1].0];
        let way = match graph.links(from).find(|link| link.other == to) {
            Some(link) => step(figure, stage, from, link.passage),
            None => jump(stage.at(from), stage.at(to), stage.pitch()),
        };
        // Between two numbers that stand close, an arrow would only be in the way.
        if pair[1].1.is_empty() || (stage.at(to) - stage.at(from)).length() > 1.5 * stage.pitch() {
            arrows.arrowhead(way[0].at(0.5), way[0].heading(0.5), 0.15 * stage.pitch());
        }
        for curve in way {
            path.curve(curve);
        }
    }
    scene.stroke(path, Role::Track, Pen::round(0.08 * stage.pitch()));
    scene.fill(arrows, Role::Track);
}

/// One along a row or a column is bowed, so that it does not seem to stop on the way, or hide the next.
fn jump(from: Point, to: Point, pitch: f64) -> Way {
    let is_in_line = from.x == to.x || from.y == to.y;
    [Curve::bowed(from, to, if is_in_line { 0.4 * pitch } else { 0.0 })].into_iter().collect()
}

/// The letters at the ends of each route. `rise` lifts them clear of a name.
pub(super) fn route_ends(scene: &mut Scene, figure: &Figure, stage: &dyn Stage, rise: f64, brief: Brief) {
    for (number, (letter, route)) in figure.routes.iter().enumerate() {
        for end in [route.first, route.last(&figure.maze.graph)] {
            let centre = stage.at(end) - Point::new(0.0, rise);
            token(scene, centre, 0.38 * stage.pitch(), Role::Route(number), letter, &brief.lettering(1.0));
        }
    }
}

/// A disc with a white letter.
pub(super) fn token(scene: &mut Scene, centre: Point, radius: f64, role: Role, letter: &str, font: &Lettering) {
    scene.disc(centre, radius, role);
    scene.text(letter, centre, &font.sized(1.35 * radius).bold().fitted(letter, 1.6 * radius), Role::Paper);
}

/// A token in a place. Where that shows something else, it gets a ring, and the token is small and in a corner.
pub(super) fn token_in(
    scene: &mut Scene,
    centre: Point,
    pitch: f64,
    is_taken: bool,
    token: (Role, &str),
    brief: Brief,
) {
    let (role, letter) = token;
    let font = brief.lettering(1.0);
    if !is_taken {
        return self::token(scene, centre, 0.36 * pitch, role, letter, &font);
    }
    let mut ring = Path::default();
    ring.pill(centre, Point::both(0.41 * pitch));
    scene.stroke(ring, role, Pen::round(0.06 * pitch));
    self::token(scene, centre + Point::new(0.32, -0.32) * pitch, 0.19 * pitch, role, letter, &font);
}

/// The pieces of a puzzle, and the numbers of its steps. `is_taken` says which places show something already.
pub(super) fn pieces(
    scene: &mut Scene,
    figure: &Figure,
    stage: &dyn Stage,
    is_taken: impl Fn(PlaceId) -> bool,
    brief: Brief,
) {
    let pitch = stage.pitch();
    let mut stood_on = rustc_hash::FxHashSet::default();
    for piece in &figure.pieces {
        let is_taken = !stood_on.insert(piece.place) || is_taken(piece.place);
        token_in(scene, stage.at(piece.place), pitch, is_taken, (piece.role, &piece.letter), brief);
    }
    let lettering = brief.lettering(NUMBERS * pitch).bold();
    for (place, steps) in figure.track.iter().filter(|(_, steps)| !steps.is_empty()) {
        let is_taken = stood_on.contains(place) || is_taken(*place);
        if is_taken {
            let corner = stage.at(*place) + Point::new(-0.47, -0.34) * pitch;
            scene.aligned_text(steps, corner, Align::Left, &lettering, Role::Answer);
        } else {
            scene.backed_text(steps, stage.at(*place), &lettering, Role::Answer);
        }
    }
}
