//! The places of a diagram or a map, and their names.

use rustc_hash::FxHashMap;

use super::crowd::{self, Crowd};
use super::{Diagram, NAMES, Naming};
use crate::base::point::Point;
use crate::base::wording::abridged;
use crate::model::maze::PlaceId;
use crate::model::maze::style::Look;
use crate::output::drawing::layers::{self, Stage};
use crate::output::drawing::marks;
use crate::output::scene::{Lettering, Path, Pen, Role, Scene};

/// A longer name is wrapped.
const WIDEST_NAME: f64 = 130.0;
/// Of a disc with a name in it.
const RADIUS: f64 = 16.0;

/// A name that stands beside its place.
pub(super) struct Label {
    lines: Vec<String>,
    pub half: Point,
}

/// What it costs to have the name of a place at some centre and of some half size, beyond what it covers.
pub(super) type Objection<'a> = &'a dyn Fn(PlaceId, [Point; 2]) -> i32;

impl Diagram<'_> {
    fn name_lettering(&self) -> Lettering {
        if self.look == Look::Map {
            self.brief.lettering(1.3 * NAMES * self.weight).bold()
        } else {
            self.brief.lettering(NAMES)
        }
    }

    pub(super) fn label(&self, name: &str) -> Label {
        let lettering = self.name_lettering();
        let name = abridged(name);
        let longest_word = name.split(' ').map(|word| lettering.width(word)).fold(0.0, f64::max);
        let lines = lettering.wrapped(&name, WIDEST_NAME.max(longest_word + 1.0));
        let width = lines.iter().map(|line| lettering.width(line)).fold(0.0, f64::max);
        Label { half: Point::new(width, 1.15 * lettering.size * lines.len() as f64) * 0.5, lines }
    }

    /// With their marks and pieces.
    pub(super) fn places(&self, scene: &mut Scene, crowd: &mut Crowd, objection: Objection) {
        let figure = self.figure;
        let mut ends = FxHashMap::default();
        if !matches!(self.look, Look::Dots | Look::Bare) {
            let [starts, goals] = figure.ends();
            ends.extend(goals.into_iter().map(|goal| (goal, Role::Goal)));
            ends.extend(starts.into_iter().map(|start| (start, Role::Start)));
            ends.retain(|&place, _| !self.marks.replaces_end(place));
        }
        self.dots(scene, |place| !ends.contains_key(&place) && !self.marks.takes(place));
        self.marks.draw(scene, self, false, self.brief);
        let radii = Vec::from_iter(self.maze.graph.places().map(|place| self.sign(scene, place, ends.get(&place))));
        let rise = if self.naming == Naming::Inside { 1.8 * RADIUS } else { 0.0 };
        layers::route_ends(scene, figure, self, rise, self.brief);
        let is_taken = |place| self.naming == Naming::Inside || self.marks.takes(place) || ends.contains_key(&place);
        layers::pieces(scene, figure, self, is_taken, self.brief);
        if self.naming == Naming::None {
            return;
        }
        for (&centre, &radius) in self.layout.points.iter().zip(&radii).filter(|(_, radius)| **radius > 0.0) {
            crowd.add_sign(centre, Point::both(0.8 * radius));
        }
        for &(mark, site) in &self.marks.all {
            if let Some(centre) = self.site(site) {
                crowd.add_sign(centre, marks::half_size(&mark.sign, self.pitch(), self.brief));
            }
        }
        self.names(scene, crowd, &radii, &ends, objection);
    }

    fn dots(&self, scene: &mut Scene, has_dot: impl Fn(PlaceId) -> bool) {
        if self.naming == Naming::Inside || matches!(self.look, Look::Bare | Look::Map) {
            return;
        }
        let mut dots = [Path::default(), Path::default()];
        for place in self.maze.graph.places().filter(|&place| has_dot(place)) {
            dots[usize::from(self.figure.is_shaded(place))].line(self.at(place), self.at(place));
        }
        let width = 2.0 * self.dot_radius();
        for (dots, role) in dots.into_iter().zip([Role::Wall, Role::Faint]) {
            scene.stroke(dots.clone(), role, Pen::round(width));
            if !self.maze.lines.is_empty() {
                scene.stroke(dots, Role::Paper, Pen::round(0.7 * width));
            }
        }
    }

    fn dot_radius(&self) -> f64 {
        match self.naming {
            _ if self.look == Look::Map => 0.0,
            Naming::None => 3.0 * self.weight.min(2.5),
            _ if self.maze.lines.is_empty() => 5.0 * self.weight.sqrt(),
            _ => 7.0 * self.weight.powf(0.75),
        }
    }

    /// Draws a place that is more than a dot, and gives the radius of any.
    fn sign(&self, scene: &mut Scene, place: PlaceId, end: Option<&Role>) -> f64 {
        let centre = self.at(place);
        if self.naming == Naming::Inside {
            let ink = if self.figure.is_shaded(place) { Role::Faint } else { Role::Wall };
            scene.rimmed_disc(centre, RADIUS, end.map_or(Role::Paper, |&end| end), end.map_or(ink, |&end| end));
            let name = self.maze.place_name(place);
            let lettering = self.name_lettering().fitted(&name, 1.6 * RADIUS);
            scene.text(&name, centre, &lettering, if end.is_some() { Role::Paper } else { ink });
            return RADIUS;
        }
        let is_taken = self.marks.takes(place);
        let Some(&role) = end else {
            let has_token = is_taken || !self.figure.routes.is_empty() || !self.figure.pieces.is_empty();
            return if has_token { 0.42 * self.pitch() } else { self.dot_radius() };
        };
        let pitch = if is_taken { 1.2 * self.pitch() } else { 30.0 * self.weight };
        let letter = if role == Role::Start { "S" } else { "G" };
        layers::token_in(scene, centre, pitch, is_taken, (role, letter), self.brief);
        0.4 * pitch
    }

    /// A place with its name inside has beside it only the word for an end.
    fn names(
        &self,
        scene: &mut Scene,
        crowd: &mut Crowd,
        radii: &[f64],
        ends: &FxHashMap<PlaceId, Role>,
        objection: Objection,
    ) {
        let letters = FxHashMap::from_iter(self.figure.clues());
        let labels = self.figure.end_labels();
        let lettering = self.name_lettering();
        for place in self.maze.graph.places() {
            let label = letters.get(&place).map(|clue| clue.to_string()).or_else(|| labels.get(&place).cloned());
            let name = self.maze.place_name(place);
            let (words, role) = match (self.naming, ends.get(&place)) {
                (Naming::Inside, None) => continue,
                (Naming::Inside, Some(&role)) => {
                    (label.unwrap_or(if role == Role::Start { "start" } else { "goal" }.into()), role)
                }
                _ => {
                    let role = if self.figure.is_shaded(place) { Role::Faint } else { Role::Words };
                    (label.map_or_else(|| name.to_string(), |label| format!("{label}: {name}")), role)
                }
            };
            let Label { lines, half } = self.label(&words);
            let radius = radii[place as usize];
            let on_it = (radius == 0.0).then_some((self.at(place), 0));
            let choices = on_it.into_iter().chain(crowd::beside(self.at(place), radius, half));
            let centre = crowd.settle(half, choices.map(|(at, cost)| (at, cost + objection(place, [at, half]))));
            let leading = 2.0 * half.y / lines.len() as f64;
            for (number, line) in lines.iter().enumerate() {
                let at = centre + Point::new(0.0, leading * (number as f64 + 0.5) - half.y);
                if self.look != Look::Map && crowd.is_shared(centre, half) {
                    scene.backed_text(line, at, &lettering, role);
                } else {
                    scene.text(line, at, &lettering, role);
                }
            }
        }
    }
}
