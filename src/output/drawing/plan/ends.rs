//! The signs on a plan: an arrow or a letter at each end, labels, marks and pieces.

use indexmap::IndexMap;
use rustc_hash::FxHashSet;

use super::{CELL, Plan};
use crate::base::point::Point;
use crate::model::maze::PlaceId;
use crate::model::maze::marks::{Mark, Sign, Site};
use crate::model::maze::shape::{Edge, Tiling};
use crate::model::maze::style::Look;
use crate::output::drawing::key::Swatch;
use crate::output::drawing::layers::{self, Stage};
use crate::output::drawing::marks;
use crate::output::scene::{Path, Role, Scene, around};

/// A picture at a gap has so much of the longer side of the maze; and so much beside an answer, which needs the room.
const PICTURE_SHARE: f64 = 0.17;
const PICTURE_SHARE_OF_ANSWER: f64 = 0.08;

impl Plan<'_> {
    pub(super) fn clues(&self) -> Vec<(PlaceId, &str)> {
        if self.look == Look::Bare { Vec::new() } else { self.figure.clues() }
    }

    /// Gives the entries of a key, for the words that have no room where they belong.
    pub(super) fn signs(&self, scene: &mut Scene) -> Vec<(Swatch, String)> {
        let mut taken = FxHashSet::default();
        for (place, clue) in self.clues() {
            taken.insert(place);
            self.clear_under(scene, self.at(place));
            let role = if self.look == Look::Walls { Role::Label } else { Role::Clue };
            scene.text(
                clue,
                self.at(place),
                &self.brief.lettering(marks::CLUES * CELL).fitted(clue, 0.85 * CELL),
                role,
            );
        }
        let mut key = self.draw_marks(scene, &mut taken);
        let has_ends = self.figure.walk.is_some() || self.look == Look::Walls || !self.maze.is_numberlink();
        let [starts, goals] = match self.look {
            Look::Walls | Look::Squares if has_ends => self.figure.ends(),
            _ => Default::default(),
        };
        let labels = self.figure.end_labels();
        for (places, role, letter) in [(starts, Role::Start, "S"), (goals, Role::Goal, "G")] {
            for place in places.into_iter().filter(|&place| !self.marks.replaces_end(place)) {
                let label = labels.get(&place);
                if let Some(gap) = self.gap(place) {
                    self.arrow(scene, gap, role, label);
                } else if self.is_plain {
                    let half = if self.maze.geometry.is_blocks() { CELL / 2.0 } else { CELL / 4.0 };
                    scene.rectangle(around(self.at(place), Point::both(half)), role);
                } else {
                    let is_taken = !taken.insert(place);
                    layers::token_in(scene, self.at(place), self.room(place), is_taken, (role, letter), self.brief);
                    key.extend(label.map(|label| (Swatch::Token(role, letter.into()), label.clone())));
                }
            }
        }
        layers::route_ends(scene, self.figure, self, 0.0, self.brief);
        layers::pieces(scene, self.figure, self, |place| taken.contains(&place), self.brief);
        key
    }

    /// For a sign in a cell.
    fn room(&self, place: PlaceId) -> f64 {
        let is_round_room = self.shape.tiling == Tiling::Circles && self.cell(place).row == 0;
        if is_round_room { 1.75 * CELL } else { CELL }
    }

    /// So that an answer's line does not run through a letter.
    fn clear_under(&self, scene: &mut Scene, centre: Point) {
        if self.figure.walk.is_some() || self.figure.network.is_some() || !self.figure.track.is_empty() {
            scene.disc(centre, 0.32 * CELL, Role::Paper);
        }
    }

    fn draw_marks(&self, scene: &mut Scene, taken: &mut FxHashSet<PlaceId>) -> Vec<(Swatch, String)> {
        let mut keyed: IndexMap<&str, String> = IndexMap::new();
        for &(mark, site) in self.marks.all.iter().filter(|(mark, _)| mark.sign != Sign::Shaded) {
            let (centre, room) = match site {
                Site::Place(place) if let Some(gap) = self.gap(place).filter(|_| marks::is_of_an_end(mark)) => {
                    self.at_gap(&mark.sign, gap)
                }
                Site::Place(place) => {
                    taken.insert(place);
                    if matches!(mark.sign, Sign::Text(_)) {
                        self.clear_under(scene, self.at(place));
                    }
                    (self.at(place), self.room(place))
                }
                Site::Point(_) => (self.site(site).unwrap_or_default(), CELL),
            };
            match &mark.sign {
                // Words that spilt out of their cell would hide walls.
                Sign::Text(words) if self.is_walled_in(mark, site) && !marks::fits(&mark.sign, room, self.brief) => {
                    let initial = String::from_iter(words.trim_start().chars().take(1));
                    let is_free = keyed.values().all(|other| *other != initial);
                    let spare = if is_free { initial } else { (keyed.len() + 1).to_string() };
                    let letter = keyed.entry(words).or_insert(spare);
                    layers::token_in(scene, centre, room, false, (Role::Label, letter), self.brief);
                }
                sign => marks::sign(scene, sign, centre, room, self.brief),
            }
        }
        keyed.into_iter().map(|(words, letter)| (Swatch::Token(Role::Label, letter), words.to_owned())).collect()
    }

    fn is_walled_in(&self, mark: &Mark, site: Site) -> bool {
        matches!(self.look, Look::Walls | Look::Squares)
            && match site {
                Site::Place(place) => !marks::is_of_an_end(mark) || self.gap(place).is_none(),
                Site::Point(_) => true,
            }
    }

    /// The centre and the room of a mark beyond a gap. It is made smaller where it would cover other cells.
    fn at_gap(&self, sign: &Sign, gap: Edge) -> (Point, f64) {
        let [low, high] = self.corners();
        let share = if self.figure.walk.is_some() { PICTURE_SHARE_OF_ANSWER } else { PICTURE_SHARE };
        let picture = (share * (high - low).x.max((high - low).y)).max(10.0 * share * CELL);
        let mut room = if matches!(sign, Sign::Image(_)) { picture } else { 1.3 * self.arrow };
        loop {
            let half = marks::half_size(sign, room, self.brief);
            let centre = self.outside(gap, 0.1 * CELL, half);
            let reach = around(centre, half + Point::both(0.45 * CELL));
            let covers = || self.maze.graph.places().any(|place| self.at(place).is_within(reach));
            if room <= CELL || self.cells.missing() == 0 && self.shape.floor_count() == 1 || !covers() {
                return (centre, room);
            }
            room *= 0.8;
        }
    }

    /// The centre of a box that stands so far beyond a gap.
    fn outside(&self, gap: Edge, distance: f64, half: Point) -> Point {
        let out = gap.normal();
        let near = gap.middle() + out * (self.wall / 2.0 + distance);
        // Of a slanting gap it stands squarely above or below, where a page has more room.
        if out.y.abs() > 0.8 {
            return near
                + Point::new(0.5 * out.x * half.x, out.y.signum() * (half.y + out.x.abs() * half.y.min(0.3 * CELL)));
        }
        near + out * (out.x.abs() * half.x + out.y.abs() * half.y)
    }

    fn arrow(&self, scene: &mut Scene, gap: Edge, role: Role, label: Option<&String>) {
        let near = self.outside(gap, 0.2 * CELL, Point::default());
        let far = near + gap.normal() * self.arrow;
        let [tail, tip] = if role == Role::Start { [far, near] } else { [near, far] };
        let neck = tail.towards(tip, 0.48);
        let across = gap.normal().rightwards() * self.arrow;
        let side =
            |sense: f64| [tail + across * (0.1 * sense), neck + across * (0.1 * sense), neck + across * (0.31 * sense)];
        let [a, b, c] = side(1.0);
        let [g, f, e] = side(-1.0);
        let mut path = Path::default();
        path.polygon(&[a, b, c, tip, e, f, g]);
        scene.fill(path, role);
        if let Some(label) = label {
            let lettering = self.brief.lettering(0.7 * self.arrow);
            let centre = self.outside(gap, 0.3 * CELL + self.arrow, lettering.half_size(label));
            scene.text(label, centre, &lettering, Role::Words);
        }
    }
}
