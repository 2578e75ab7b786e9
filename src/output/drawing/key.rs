//! What stands under a drawing to explain it.

use super::words::{self, Strip};
use super::{Brief, Destination, Drawing, layers};
use crate::base::point::Point;
use crate::output::figure::Heat;
use crate::output::scene::{Align, HEAT_LEVELS, Lettering, Pen, Placement, Role, Scene};

pub(super) enum Swatch {
    None,
    Line(Role),
    Token(Role, String),
}

/// In proportion to the drawing, so that it can be read when all of that is in view.
fn lettering(drawing: &Drawing, brief: Brief) -> Lettering {
    const ON_PAGE: f64 = 12.0;
    let extent = drawing.extent();
    brief.lettering(match brief.destination {
        Destination::Page { room, .. } => ON_PAGE * (extent.x / room.x).max(extent.y / room.y),
        _ => (extent.x.max(extent.y) / 45.0).max(11.0),
    })
}

/// The entries run on in lines.
pub(super) fn add(drawing: &mut Drawing, entries: &[(Swatch, String)], brief: Brief) {
    if entries.is_empty() {
        return;
    }
    let lettering = lettering(drawing, brief);
    let em = lettering.size;
    let gap = 1.5 * em;
    let entries = Vec::from_iter(entries.iter().map(|(swatch, words)| entry(swatch, words, &lettering)));
    let widest = entries.iter().map(|(_, width)| width + gap).fold(0.0, f64::max);
    let room = widest.max(drawing.extent().x);
    let mut lines = vec![(Scene::default(), 0.0)];
    for (scene, width) in entries {
        if lines[lines.len() - 1].1 + width + gap > room {
            lines.push((Scene::default(), 0.0));
        }
        let (line, used) = lines.last_mut().expect("there is a first line");
        line.place(scene, Placement::at(Point::new(*used + gap / 2.0, 0.0)));
        *used += width + gap;
    }
    let centred = |(line, used): (Scene, f64)| {
        let mut strip = Strip::blank(1.7 * em);
        strip.scene.place(line, Placement::at(Point::new((room - used) / 2.0, strip.height / 2.0)));
        strip
    };
    drawing.add(lines.into_iter().map(centred).chain([Strip::blank(em / 2.0)]).collect(), room, true);
}

/// With its width. The origin is the middle of its left edge.
fn entry(swatch: &Swatch, words: &str, lettering: &Lettering) -> (Scene, f64) {
    let em = lettering.size;
    let mut scene = Scene::default();
    let indent = match swatch {
        Swatch::None => 0.0,
        Swatch::Line(role) => {
            scene.rule(Point::default(), Point::new(3.0 * em, 0.0), *role, Pen::flush(0.36 * em));
            3.5 * em
        }
        Swatch::Token(role, letter) => {
            layers::token(&mut scene, Point::new(0.7 * em, 0.0), 0.7 * em, *role, letter, lettering);
            1.8 * em
        }
    };
    scene.aligned_text(words, Point::new(indent, 0.0), Align::Left, lettering, Role::Words);
    (scene, indent + lettering.width(words))
}

pub(super) fn add_heat(drawing: &mut Drawing, heat: &Heat, brief: Brief) {
    let lettering = lettering(drawing, brief);
    let em = lettering.size;
    let words = heat.greatest_in_words();
    let width = (lettering.width(&words) + em).max((HEAT_LEVELS + 2) as f64 * em);
    let mut scale = Strip::blank(1.3 * em);
    for level in 0..HEAT_LEVELS {
        let corner = Point::new(width / 2.0 + (level as f64 - HEAT_LEVELS as f64 / 2.0) * em, 0.0);
        scale.scene.rectangle([corner, corner + Point::both(em)], Role::Heat(level));
    }
    let strips = [scale].into_iter().chain(words::centred(&words, &lettering, width)).chain([Strip::blank(em)]);
    drawing.add(strips.collect(), width, true);
}
