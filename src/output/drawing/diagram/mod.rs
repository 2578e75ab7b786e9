//! A maze with no walls: places as dots or names, passages as arcs between them, and a walk's crossings numbered.

mod crowd;
mod map;
mod passages;
mod places;

use rustc_hash::FxHashMap;

use super::layers::{self, Stage, Way};
use super::marks::Marks;
use super::{Brief, Destination, Drawing, LEAST_LETTERS, key};
use crate::base::budget::Halt;
use crate::base::curve::Curve;
use crate::base::number::Length;
use crate::base::point::Point;
use crate::base::wording::{abridged, series};
use crate::engine::layout::{Layout, Wishes};
use crate::model::maze::style::Look;
use crate::model::maze::{Maze, PassageId, PlaceId};
use crate::output::figure::Figure;
use crate::output::scene::{Role, Scene};
use crowd::Crowd;

/// With more places than this, names would only hide the shape.
const MOST_NAMED: usize = 400;
/// The same for the names, lengths and numbers of passages.
const MOST_CAPTIONED: usize = 2000;
const NAMES: f64 = 14.0;
const CAPTIONS: f64 = 13.0;
/// The room that a place has.
const PITCH: f64 = 36.0;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Naming {
    /// Each name is short, and stands in a disc.
    Inside,
    Beside,
    None,
}

struct Diagram<'a> {
    figure: &'a Figure<'a>,
    maze: &'a Maze,
    brief: Brief<'a>,
    look: Look,
    layout: Layout,
    /// On a map, the two ends of each bridge.
    bridges: FxHashMap<PassageId, [Point; 2]>,
    marks: Marks<'a>,
    naming: Naming,
    /// How much heavier than usual its lines are, so that they show when all of it is in view; on a map, how much
    /// larger its letters.
    weight: f64,
    /// For each passage that the walk takes: at which steps, and whether against the way it was written.
    crossings: FxHashMap<PassageId, Vec<(usize, bool)>>,
}

pub(super) fn draw(figure: &Figure, brief: Brief) -> Result<Drawing, Halt> {
    if let Some(drawing) = map::draw(figure, brief)? {
        return Ok(drawing);
    }
    let look = figure.maze.style.look.filter(|look| matches!(look, Look::Dots | Look::Bare)).unwrap_or(Look::Diagram);
    let wishes = Wishes { spread: if look == Look::Diagram { 0.36 } else { 0.12 }, keeps_positions: true };
    let mut diagram = Diagram::new(figure, look, Layout::of(figure.maze, wishes, brief.budget)?, brief);
    diagram.layout.scale(diagram.spacing());
    let [low, high] = Point::bounds(diagram.layout.points.iter().copied());
    diagram.weight = ((high - low).x.max((high - low).y) / 800.0).clamp(1.0, 4.0);

    let mut scene = Scene::default();
    let mut crowd = Crowd::default();
    diagram.marks.draw(&mut scene, &diagram, true, brief);
    layers::heat(&mut scene, figure, &diagram);
    let lines = diagram.passages(&mut scene, &mut crowd)?;
    layers::lines(&mut scene, figure, &diagram);
    diagram.places(&mut scene, &mut crowd, &|_, _| 0);
    diagram.captions(&mut scene, &mut crowd)?;
    let mut drawing = Drawing::around(scene, brief);
    drawing.letters = (diagram.naming != Naming::None).then_some(CAPTIONS);
    key::add(&mut drawing, &lines, brief);
    Ok(layers::finish(drawing, figure, &diagram, brief))
}

impl Stage for Diagram<'_> {
    fn at(&self, place: PlaceId) -> Point {
        self.layout.points[place as usize]
    }

    fn way(&self, id: PassageId) -> Way {
        let Some(&[near, far]) = self.bridges.get(&id) else {
            return [self.layout.curve(&self.maze.graph, id)].into_iter().collect();
        };
        let passage = self.maze.graph.passage(id);
        let points = [self.at(passage.from), near, far, self.at(passage.to)];
        points.windows(2).map(|pair| Curve::straight(pair[0], pair[1])).collect()
    }

    fn pitch(&self) -> f64 {
        if self.naming == Naming::None && self.look == Look::Diagram { 24.0 } else { PITCH }
    }

    fn at_position(&self, position: Point) -> Option<Point> {
        Some(position * self.layout.row?)
    }
}

impl<'a> Diagram<'a> {
    fn new(figure: &'a Figure<'a>, look: Look, layout: Layout, brief: Brief<'a>) -> Diagram<'a> {
        const LONGEST_INSIDE: f64 = 2.0 * NAMES;
        let maze = figure.maze;
        let graph = &maze.graph;
        let mut crossings: FxHashMap<PassageId, Vec<(usize, bool)>> = FxHashMap::default();
        let steps = figure.walk.iter().flat_map(|walk| walk.places(graph).zip(&walk.passages));
        for ((place, &id), step) in steps.zip(1..) {
            crossings.entry(id).or_default().push((step, graph.passage(id).from != place));
        }
        let marks = Marks::of(figure);
        let is_short = |place| brief.lettering(NAMES).width(&maze.place_name(place)) <= LONGEST_INSIDE;
        let has_only_names = marks.all.is_empty() && figure.clues().is_empty() && maze.lines.is_empty();
        let naming = match look {
            Look::Dots | Look::Bare => Naming::None,
            _ if graph.place_count() > MOST_NAMED => Naming::None,
            Look::Diagram if has_only_names && graph.places().all(is_short) => Naming::Inside,
            _ => Naming::Beside,
        };
        Diagram {
            figure,
            maze,
            brief,
            look,
            layout,
            bridges: FxHashMap::default(),
            marks,
            naming,
            weight: 1.0,
            crossings,
        }
    }

    fn is_captioned(&self) -> bool {
        self.naming != Naming::None && self.maze.graph.passage_count() <= MOST_CAPTIONED
    }

    /// The length of the shorter passages: what their words need, or on a page what fills it. A walk makes no
    /// difference.
    fn spacing(&self) -> f64 {
        /// On a page, letters are no larger than this many times their usual size.
        const LARGEST_SCALE: f64 = 1.1;
        let graph = &self.maze.graph;
        let names = match self.naming {
            Naming::None => return if self.look == Look::Diagram { 30.0 } else { 2.0 * PITCH },
            Naming::Inside => 2.0 * NAMES,
            Naming::Beside => {
                let widths = graph.places().map(|place| self.label(&self.maze.place_name(place)).half.x);
                2.0 * widths.sum::<f64>() / graph.place_count().max(1) as f64
            }
        };
        let lettering = self.brief.lettering(CAPTIONS);
        let captions = graph.passage_ids().take(MOST_CAPTIONED).map(|id| lettering.width(&self.passage_name(id)));
        let captions = captions.fold(0.0, f64::max).min(140.0);
        let crowding = (0.6 * graph.passage_count() as f64 / graph.place_count().max(1) as f64).clamp(1.0, 3.0);
        let for_words = (62.0 + 0.6 * names + 0.8 * captions) * crowding;
        // Given positions may put a place as near to a passage as they like.
        let for_clearance =
            if self.layout.clearance > 0.0 && self.layout.row.is_none() { 24.0 / self.layout.clearance } else { 0.0 };
        let needed = for_clearance.clamp(for_words, 2.5 * for_words);
        let Destination::Page { room, .. } = self.brief.destination else { return needed };
        let [low, high] = Point::bounds(self.layout.points.iter().copied());
        let filling = |scale: f64| {
            let room = room * scale.recip() - Point::new(names + 60.0, 90.0);
            (room.x / (high - low).x).min(room.y / (high - low).y)
        };
        // It is better a little crowded than too small to read.
        let least = filling(LEAST_LETTERS / CAPTIONS).clamp(0.7 * needed, needed);
        filling(LARGEST_SCALE).min(5.0 * needed).max(least)
    }

    /// Its name, and its length unless all are 1.
    fn passage_name(&self, id: PassageId) -> String {
        let graph = &self.maze.graph;
        let length = (graph.uniform_length() != Some(Length::ONE)).then(|| format!("({})", graph.passage(id).length));
        Vec::from_iter(self.maze.caption(id).map(abridged).into_iter().chain(length)).join(" ")
    }

    /// With the steps at which the walk takes it.
    fn caption(&self, id: PassageId) -> (String, Role) {
        let name = self.passage_name(id);
        let Some(steps) = self.crossings.get(&id) else { return (name, Role::Label) };
        let numbers = series(steps.iter().map(|&(step, _)| step), "&");
        (if name.is_empty() { numbers } else { format!("{numbers}: {name}") }, Role::Answer)
    }
}
