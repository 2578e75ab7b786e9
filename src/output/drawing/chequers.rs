//! A board whose passages are moves, as a knight's are: its squares, and the moves or a numbered walk.

use rustc_hash::FxHashMap;

use super::layers::{self, Stage, Way};
use super::marks::Marks;
use super::{Brief, Drawing};
use crate::base::budget::Halt;
use crate::base::curve::Curve;
use crate::base::point::Point;
use crate::model::maze::{Maze, PassageId, PlaceId, Walk};
use crate::output::figure::Figure;
use crate::output::scene::{Path, Pen, Role, Scene, around};

const SQUARE: f64 = 44.0;
const NUMBERS: f64 = 13.0;

struct Chequers<'a>(&'a Maze);

impl Stage for Chequers<'_> {
    fn at(&self, place: PlaceId) -> Point {
        self.0.position(place).map_or(Point::default(), |[y, x]| Point { x, y } * SQUARE)
    }

    fn way(&self, id: PassageId) -> Way {
        let passage = self.0.graph.passage(id);
        [Curve::straight(self.at(passage.from), self.at(passage.to))].into_iter().collect()
    }

    fn pitch(&self) -> f64 {
        SQUARE
    }

    fn at_position(&self, position: Point) -> Option<Point> {
        Some(position * SQUARE)
    }

    fn has_squares(&self) -> bool {
        true
    }
}

pub(super) fn draw(figure: &Figure, brief: Brief) -> Result<Drawing, Halt> {
    let board = Chequers(figure.maze);
    let marks = Marks::of(figure);
    let mut scene = Scene::default();
    board.squares(&mut scene, figure);
    marks.draw(&mut scene, &board, true, brief);
    layers::heat(&mut scene, figure, &board);
    let [starts, goals] = figure.ends();
    match figure.walk {
        Some(walk) => board.walk(&mut scene, walk, brief),
        // All the moves that were not made would hide those that were.
        None if figure.track.is_empty() && figure.network.is_none() => board.moves(&mut scene, brief)?,
        None => {}
    }
    layers::lines(&mut scene, figure, &board);
    marks.draw(&mut scene, &board, false, brief);
    for (places, token) in [(&starts, (Role::Start, "S")), (&goals, (Role::Goal, "G"))] {
        for &place in places.iter().filter(|&&place| !marks.replaces_end(place)) {
            let is_taken = marks.takes(place) || figure.walk.is_some();
            layers::token_in(&mut scene, board.at(place), SQUARE, is_taken, token, brief);
        }
    }
    layers::route_ends(&mut scene, figure, &board, 0.0, brief);
    let is_taken = |place| marks.takes(place) || starts.contains(&place) || goals.contains(&place);
    layers::pieces(&mut scene, figure, &board, is_taken, brief);
    let drawing = Drawing { letters: figure.walk.map(|_| NUMBERS), ..Drawing::around(scene, brief) };
    Ok(layers::finish(drawing, figure, &board, brief))
}

impl Chequers<'_> {
    fn squares(&self, scene: &mut Scene, figure: &Figure) {
        let mut paths = [(); 3].map(|()| Path::default());
        for place in self.0.graph.places() {
            let centre = self.at(place);
            let parity = ((centre.x + centre.y) / SQUARE).round() as usize % 2;
            paths[if figure.is_shaded(place) { 2 } else { parity }]
                .rectangle(around(centre, Point::both(SQUARE / 2.0)));
        }
        for (path, role) in paths.into_iter().zip([Role::Wood, Role::DarkWood, Role::Shade]) {
            scene.fill(path, role);
        }
    }

    fn moves(&self, scene: &mut Scene, brief: Brief) -> Result<(), Halt> {
        let mut meter = brief.budget.meter();
        let mut lines = Path::default();
        let mut arrows = Path::default();
        for (id, passage) in self.0.graph.passages() {
            meter.tick(20)?;
            let curve = self.way(id)[0];
            lines.curve(curve);
            if passage.one_way {
                arrows.arrowhead(curve.at(0.6), curve.heading(0.6), 4.5);
            }
        }
        scene.stroke(lines, Role::Faint, Pen::round(1.3));
        scene.fill(arrows, Role::Faint);
        let mut dots = Path::default();
        for centre in self.0.graph.places().map(|place| self.at(place)) {
            dots.line(centre, centre);
        }
        scene.stroke(dots, Role::Wall, Pen::round(6.0));
        Ok(())
    }

    /// Each square has the number of its first visit, from 1, as a tour is always written.
    fn walk(&self, scene: &mut Scene, walk: &Walk, brief: Brief) {
        let places = Vec::from_iter(walk.places(&self.0.graph));
        let mut line = Path::default();
        for step in places.windows(2) {
            line.line(self.at(step[0]), self.at(step[1]));
        }
        scene.stroke(line, Role::Answer, Pen::round(2.0));
        let mut visits = FxHashMap::default();
        for (place, number) in places.into_iter().zip(1usize..) {
            if *visits.entry(place).or_insert(number) == number {
                let text = number.to_string();
                scene.disc(self.at(place), 12.0, Role::Paper);
                scene.text(&text, self.at(place), &brief.lettering(NUMBERS).fitted(&text, 24.0), Role::Words);
            }
        }
    }
}
