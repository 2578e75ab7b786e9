//! What `mark` draws: words, discs, pictures and shading.

use rustc_hash::FxHashSet;

use super::layers::Stage;
use super::{Brief, Drawing};
use crate::base::point::Point;
use crate::model::maze::PlaceId;
use crate::model::maze::marks::{Mark, Sign, Site, Spot};
use crate::output::figure::Figure;
use crate::output::scene::{Element, Image, Lettering, Role, Scene, around, lightness};

/// The size of a clue, as a share of its room.
pub(super) const CLUES: f64 = 0.62;

/// The marks of a maze, each at each of its sites.
pub(super) struct Marks<'a> {
    pub all: Vec<(&'a Mark, Site)>,
    /// The places with more than shading.
    taken: FxHashSet<PlaceId>,
    /// The starts and goals whose arrow or letter a mark stands in for.
    replaced: FxHashSet<PlaceId>,
}

impl<'a> Marks<'a> {
    pub fn of(figure: &Figure<'a>) -> Marks<'a> {
        let mut marks = Marks { all: figure.marks(), taken: FxHashSet::default(), replaced: FxHashSet::default() };
        for &(mark, site) in marks.all.iter().filter(|(mark, _)| mark.sign != Sign::Shaded) {
            let Site::Place(place) = site else { continue };
            marks.taken.insert(place);
            if is_of_an_end(mark) {
                marks.replaced.insert(place);
            }
        }
        marks
    }

    pub fn takes(&self, place: PlaceId) -> bool {
        self.taken.contains(&place)
    }

    pub fn replaces_end(&self, place: PlaceId) -> bool {
        self.replaced.contains(&place)
    }

    pub fn has_words(&self) -> bool {
        let has_words = |sign: &Sign| matches!(sign, Sign::Text(text) | Sign::Disc { text, .. } if !text.is_empty());
        self.all.iter().any(|(mark, _)| has_words(&mark.sign))
    }

    /// Those that are shading, which lies under all else; or else the others.
    pub fn draw(&self, scene: &mut Scene, stage: &dyn Stage, is_shading: bool, brief: Brief) {
        for (mark, site) in self.all.iter().filter(|(mark, _)| (mark.sign == Sign::Shaded) == is_shading) {
            if let Some(centre) = stage.site(*site) {
                sign(scene, &mark.sign, centre, stage.pitch(), brief);
            }
        }
    }
}

pub(super) fn is_of_an_end(mark: &Mark) -> bool {
    matches!(mark.spot, Spot::Start | Spot::Goal)
}

/// A clue is made to fit its room. Words would be too small to read, so they spill over.
fn lettering(text: &str, room: f64, brief: Brief) -> Lettering {
    const LONGEST_CLUE: usize = 3;
    if text.chars().count() <= LONGEST_CLUE {
        brief.lettering(CLUES * room).fitted(text, 0.85 * room)
    } else {
        brief.lettering(0.5 * room)
    }
}

pub(super) fn half_size(sign: &Sign, room: f64, brief: Brief) -> Point {
    match sign {
        Sign::Text(text) => lettering(text, room, brief).half_size(text),
        Sign::Disc { .. } => Point::both(0.4 * room),
        Sign::Image(image) => {
            let size = Point::new(image.width.into(), image.height.into());
            size * (0.42 * room / size.x.max(size.y))
        }
        Sign::Shaded => Point::both(0.5 * room),
    }
}

pub(super) fn fits(sign: &Sign, room: f64, brief: Brief) -> bool {
    half_size(sign, room, brief).x <= room / 2.0
}

pub(super) fn sign(scene: &mut Scene, sign: &Sign, centre: Point, room: f64, brief: Brief) {
    let half = half_size(sign, room, brief);
    match sign {
        Sign::Text(text) if !fits(sign, room, brief) => {
            scene.backed_text(text, centre, &lettering(text, room, brief), Role::Clue);
        }
        Sign::Text(text) => scene.text(text, centre, &lettering(text, room, brief), Role::Clue),
        Sign::Disc { text, fill } => {
            scene.rimmed_disc(centre, half.x, fill.map_or(Role::Paper, Role::Own), Role::Wall);
            let is_dark = fill.is_some_and(|fill| lightness(fill) < 128);
            let lettering = brief.lettering(0.52 * room).fitted(text, 0.6 * room);
            scene.text(text, centre, &lettering, if is_dark { Role::Paper } else { Role::Clue });
        }
        Sign::Image(image) => {
            let image = Image::Illustration(image.clone());
            scene.elements.push(Element::Image { image, corners: around(centre, half) });
        }
        Sign::Shaded => scene.rectangle(around(centre, half), Role::Shade),
    }
}

/// A picture or a disc by itself.
pub(in crate::output) fn draw_alone(own: &Sign, brief: Brief) -> Drawing {
    const ROOM: f64 = 400.0;
    let mut scene = Scene::default();
    sign(&mut scene, own, Point::default(), ROOM, brief);
    Drawing::around(scene, brief)
}
