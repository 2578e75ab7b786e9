//! A maze as the books draw it: land, a river, and a bridge for each passage.

use rustc_hash::FxHashMap;

use super::Diagram;
use super::crowd::{self, Crowd};
use crate::base::budget::Halt;
use crate::base::curve::Curve;
use crate::base::point::Point;
use crate::engine::layout::river::{self, River};
use crate::engine::layout::{Layout, Wishes};
use crate::model::maze::style::Look;
use crate::model::maze::{MazeKind, Passage, PassageId, PlaceId, Walk};
use crate::output::drawing::layers::{self, Stage};
use crate::output::drawing::{Brief, Destination, Drawing, LEAST_LETTERS};
use crate::output::figure::Figure;
use crate::output::scene::{Path, Pen, Role, Scene};

const CAPTIONS: f64 = 16.0;
/// The width of a bridge.
const DECK: f64 = 20.0;
/// The width of the water under one.
const CHANNEL: f64 = 2.1 * DECK;
/// Given positions that put a place nearer than this to a passage leave no room for water.
const LEAST_CLEARANCE: f64 = 0.15;

/// Given positions that are more passages apart than this leave the bridges too small to see.
const LONGEST_GIVEN: f64 = 25.0;

struct Map<'a> {
    diagram: Diagram<'a>,
    river: River,
    /// What a length of 1 in the river is here.
    spacing: f64,
}

/// `None` for a maze that is not to be a map, or cannot be one.
pub(super) fn draw(figure: &Figure, brief: Brief) -> Result<Option<Drawing>, Halt> {
    let Some(mut layout) = layout(figure, brief)? else { return Ok(None) };
    let river = River::of(figure.maze, &mut layout, brief.budget)?;
    let mut map = Map { diagram: Diagram::new(figure, Look::Map, layout, brief), river, spacing: 1.0 };
    map.spacing = map.needed_spacing();
    map.diagram.layout.scale(map.spacing);
    map.diagram.bridges = map.decks();
    if let Destination::Page { room, .. } = brief.destination {
        // With a tenth to spare for its margins.
        let size = (map.river.frame[1] - map.river.frame[0]) * (1.1 * map.spacing);
        let scale = (room.x / size.x).min(room.y / size.y);
        map.diagram.weight = (LEAST_LETTERS / (scale * CAPTIONS)).clamp(1.0, 1.6);
    }

    let diagram = &map.diagram;
    let mut scene = Scene::default();
    let mut crowd = Crowd::default();
    map.ground(&mut scene);
    map.ripples(&mut scene);
    diagram.marks.draw(&mut scene, diagram, true, brief);
    map.bridges(&mut scene, &mut crowd);
    layers::heat(&mut scene, figure, diagram);
    layers::lines(&mut scene, figure, diagram);
    if let Some(walk) = figure.walk {
        map.walk(&mut scene, &mut crowd, walk);
    }
    diagram.places(&mut scene, &mut crowd, &|place, [centre, half]| map.wetness(place, centre, half));
    map.captions(&mut scene, &mut crowd);
    Ok(Some(layers::finish(
        Drawing::around(scene, brief).with_letters(CAPTIONS * diagram.weight),
        figure,
        diagram,
        brief,
    )))
}

fn layout(figure: &Figure, brief: Brief) -> Result<Option<Layout>, Halt> {
    let maze = figure.maze;
    let is_asked_for = maze.style.look == Some(Look::Map);
    let is_usual = maze.style.look.is_none()
        && maze.kind == MazeKind::Bridges
        && maze.lines.is_empty()
        && figure.unshaded.is_none();
    if !is_asked_for && !is_usual
        || maze.graph.place_count() == 0
        || river::objection(&maze.graph, brief.budget)?.is_some()
    {
        return Ok(None);
    }
    // Positions that make bridges cross give way only to a map that was asked for.
    for keeps_positions in [true].into_iter().chain(is_asked_for.then_some(false)) {
        let layout = Layout::of(maze, Wishes { spread: 0.42, keeps_positions }, brief.budget)?;
        let [low, high] = Point::bounds(layout.points.iter().copied());
        let least_clearance = if layout.row.is_some() { LEAST_CLEARANCE } else { 0.0 };
        let is_free = !keeps_positions || maze.graph.places().all(|place| maze.position(place).is_none());
        if layout.clearance > least_clearance && (is_free || (high - low).length() < LONGEST_GIVEN) {
            return Ok(Some(layout));
        }
    }
    Ok(None)
}

/// A road, bent so that it leaves its bridge smoothly.
fn approach(deck: Curve, road: Curve) -> Curve {
    let [from, .., to] = road.0;
    Curve::through(from, from + deck.heading(1.0) * DECK.min(0.4 * (to - from).length()), to)
}

impl Map<'_> {
    /// So that the bridges are longer than they are wide, and each name has room on its island.
    fn needed_spacing(&self) -> f64 {
        let maze = self.diagram.maze;
        let islands = maze.graph.places().filter(|place| !self.river.banks.contains(place));
        let widest = islands.map(|place| self.diagram.label(&maze.place_name(place)).half.x);
        (CHANNEL / self.river.channel).max(1.1 * widest.fold(0.0, f64::max))
    }

    fn is_on(&self, place: PlaceId, point: Point) -> bool {
        let point = point * self.spacing.recip();
        point.is_within(self.river.frame) && self.river.lands[place as usize].holds(point)
    }

    /// The cost of a name that is not wholly on its own land.
    fn wetness(&self, place: PlaceId, centre: Point, half: Point) -> i32 {
        let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0), (0.0, 1.0), (0.0, -1.0)];
        let corners = corners.map(|(x, y)| centre + Point::new(x * (half.x + 3.0), y * (half.y + 3.0)));
        corners.into_iter().filter(|&corner| !self.is_on(place, corner)).count() as i32 * 4 * crowd::LINE
    }

    fn ground(&self, scene: &mut Scene) {
        let frame @ [low, high] = self.river.frame.map(|corner| corner * self.spacing);
        let within = |point: Point| Point::new(point.x.clamp(low.x, high.x), point.y.clamp(low.y, high.y));
        let mut shores = Path::default();
        for shore in self.river.lands.iter().flat_map(|land| land.shores()) {
            let point = |index: usize| shore[index % shore.len()] * self.spacing;
            for index in 0..shore.len() {
                let [before, bend, after] = [index, index + 1, index + 2].map(point);
                let curve = Curve::through(before.towards(bend, 0.5), bend, bend.towards(after, 0.5)).map(within);
                if curve.0[0] != curve.0[3] {
                    shores.curve(curve);
                }
            }
            shores.close();
        }
        scene.rectangle(frame, Role::Water);
        scene.fill(shores.clone(), Role::Land);
        scene.stroke(shores, Role::Wall, Pen::round(1.3));
        let mut border = Path::default();
        border.rectangle(frame);
        scene.stroke(border, Role::Wall, Pen::square(2.0));
    }

    /// They show which part is the water, where there is no blue to do so.
    fn ripples(&self, scene: &mut Scene) {
        const HALF: Point = Point::new(9.0, 0.0);
        const APART: Point = Point::new(46.0, 13.0);
        let [low, high] = self.river.frame.map(|corner| corner * self.spacing);
        let is_water = |point: Point| point.x < high.x && self.river.is_water(point * self.spacing.recip());
        let clearance = [(-14.0, -6.0), (14.0, -6.0), (14.0, 6.0), (-14.0, 6.0)].map(|(x, y)| Point::new(x, y));
        let mut ripples = Path::default();
        for row in 1..((high.y - low.y) / APART.y) as u32 {
            // An uneven shift from row to row keeps them from lining up.
            let shift = (0.382 * f64::from(row)).fract() + 0.4;
            for column in 0..((high.x - low.x) / APART.x) as u32 {
                let centre = low + Point::new((f64::from(column) + shift) * APART.x, f64::from(row) * APART.y);
                if clearance.iter().all(|&corner| is_water(centre + corner)) {
                    let rise = Point::new(0.0, 6.0);
                    ripples.curve(Curve([centre - HALF, centre - rise, centre + rise, centre + HALF]));
                }
            }
        }
        scene.stroke(ripples, Role::Paper, Pen::round(1.3));
    }

    /// Each bridge begins and ends on dry land, a little way back from the shore.
    fn decks(&self) -> FxHashMap<PassageId, [Point; 2]> {
        const STEP: f64 = 1.0;
        let foot = |place: PlaceId, own: Point, other: Point| {
            let onward = (other - own).unit();
            let half = (other - own).length() / 2.0;
            let mut distances = (0..(half / STEP) as u32).map(|step| f64::from(step) * STEP);
            let shore = distances.find(|&distance| !self.is_on(place, own + onward * distance));
            own + onward * (shore.unwrap_or(half).min(half - 0.4 * DECK) - 0.4 * DECK)
        };
        let deck = |((id, passage), feet): ((PassageId, Passage), &[Point; 2])| {
            let [near, far] = feet.map(|foot| foot * self.spacing);
            (id, [foot(passage.from, near, far), foot(passage.to, far, near)])
        };
        self.diagram.maze.graph.passages().zip(&self.river.bridges).map(deck).collect()
    }

    fn deck(&self, id: PassageId) -> Curve {
        self.diagram.way(id)[1]
    }

    fn bridges(&self, scene: &mut Scene, crowd: &mut Crowd) {
        let [mut decks, mut parapets, mut arrows] = [(); 3].map(|()| Path::default());
        for (id, passage) in self.diagram.maze.graph.passages() {
            let deck = self.deck(id);
            decks.curve(deck);
            for side in [-0.5, 0.0, 0.5] {
                crowd.add_curve(
                    deck.map(|point| point + deck.heading(0.5).rightwards() * (side * DECK)),
                    3 * crowd::LINE,
                );
            }
            // The parapets splay out at each end.
            for end in [deck, deck.reversed()] {
                let along = end.heading(1.0);
                for aside in [along.rightwards(), along.rightwards() * -1.0] {
                    let corner = end.0[3] + aside * (DECK / 2.0);
                    parapets.line(end.at(0.5) + aside * (DECK / 2.0), corner);
                    parapets.line(corner, corner + (along + aside) * (0.2 * DECK));
                }
            }
            if passage.one_way && !self.diagram.crossings.contains_key(&id) {
                arrows.arrowhead(deck.at(0.5), deck.heading(0.5), 0.3 * DECK);
            }
        }
        scene.stroke(decks, Role::Wood, Pen::flush(DECK));
        scene.stroke(parapets, Role::Wall, Pen::round(2.4));
        scene.fill(arrows, Role::Wall);
    }

    /// One line, over the bridges in order.
    fn walk(&self, scene: &mut Scene, crowd: &mut Crowd, walk: &Walk) {
        let graph = &self.diagram.maze.graph;
        let mut curves = Vec::new();
        let mut arrows = Path::default();
        // The last bridge, and the road from it to the middle of its land.
        let mut inland = None;
        for (place, &id) in walk.places(graph).zip(&walk.passages) {
            let way = layers::step(self.diagram.figure, &self.diagram, place, id);
            let [outward, deck] = [way[0], way[1]];
            curves.extend(match inland {
                Some((last, inland)) => self.overland(place, [last, inland, outward, deck]),
                None => vec![approach(deck.reversed(), outward.reversed()).reversed()],
            });
            curves.push(deck);
            arrows.arrowhead(deck.at(0.5), deck.heading(0.5), 0.36 * DECK);
            inland = Some((deck, way[2]));
        }
        let inland = inland.map(|(deck, road)| approach(deck, road));
        let mut line = Path::default();
        for &curve in curves.iter().chain(&inland) {
            line.curve(curve);
            crowd.add_curve(curve, 2 * crowd::LINE);
        }
        scene.stroke(line, Role::Answer, Pen::round(3.2));
        scene.fill(arrows, Role::Answer);
        if let Some(end) = inland.filter(|_| self.diagram.figure.ends()[1].is_empty()) {
            let mut head = Path::default();
            head.arrowhead(end.at(0.6), end.heading(0.6), 0.36 * DECK);
            scene.fill(head, Role::Answer);
        }
    }

    /// From one bridge to the next in one sweep, if that keeps to the land; and else by way of the middle.
    fn overland(&self, place: PlaceId, [last, inland, outward, next]: [Curve; 4]) -> Vec<Curve> {
        let [from, to] = [inland.0[0], outward.0[3]];
        let sweep = |share: f64| {
            let reach = (share * (to - from).length()).max(1.3 * DECK);
            Curve([from, from + last.heading(1.0) * reach, to - next.heading(0.0) * reach, to])
        };
        let sweeps = [0.25, 0.35, 0.55].map(sweep).into_iter().chain([Curve([from, inland.0[3], outward.0[0], to])]);
        let mut dry = sweeps.filter(|sweep| sweep.points(4.0).all(|point| self.is_on(place, point)));
        let by_middle = || vec![approach(last, inland), approach(next.reversed(), outward.reversed()).reversed()];
        dry.next().map_or_else(by_middle, |sweep| vec![sweep])
    }

    /// Each stands beside its bridge.
    fn captions(&self, scene: &mut Scene, crowd: &mut Crowd) {
        let diagram = &self.diagram;
        for id in diagram.maze.graph.passage_ids() {
            let (text, role) = diagram.caption(id);
            if text.is_empty() {
                continue;
            }
            let lettering = diagram.brief.lettering(CAPTIONS * diagram.weight).bold();
            let half = lettering.half_size(&text) + Point::new(3.0, 0.0);
            let deck = self.deck(id);
            let beside = |t: f64, side: f64| {
                let out = deck.heading(t).rightwards() * side;
                deck.at(t) + out * (DECK / 2.0 + 5.0 + out.x.abs() * half.x + out.y.abs() * half.y)
            };
            let along = [(0.5, 0), (0.25, 2), (0.75, 2), (0.0, 5), (1.0, 5)].into_iter();
            let centre =
                crowd.settle(half, along.flat_map(|(t, cost)| [-1.0, 1.0].map(|side| (beside(t, side), cost))));
            scene.backed_text(&text, centre, &lettering, if role == Role::Label { Role::Words } else { role });
        }
    }
}
