//! The passages of a diagram, and their captions.

use indexmap::IndexMap;

use super::crowd::{self, Crowd};
use super::{CAPTIONS, Diagram, Naming};
use crate::base::budget::Halt;
use crate::base::curve::Curve;
use crate::base::point::Point;
use crate::base::wording::abridged;
use crate::model::maze::PassageId;
use crate::model::maze::style::Look;
use crate::output::drawing::key::Swatch;
use crate::output::drawing::layers::Stage;
use crate::output::scene::{Path, Pen, Role, Scene, lightness};

/// Passages that are drawn alike.
#[derive(Default)]
struct Layer {
    lines: Path,
    arrows: Path,
}

impl Layer {
    fn draw(self, scene: &mut Scene, role: Role, pen: Pen) {
        scene.stroke(self.lines, role, pen);
        scene.fill(self.arrows, role);
    }
}

/// The "Green" line, and the "Green line", are green.
fn colour_named(line: &str) -> Option<[u8; 3]> {
    let line = line.to_lowercase();
    let word = line.strip_suffix(" line").unwrap_or(&line);
    let colour = word.parse::<svgtypes::Color>().ok().filter(|colour| colour.alpha == u8::MAX)?;
    let colour = [colour.red, colour.green, colour.blue];
    // Pure yellow is lost on white paper.
    Some(if lightness(colour) > 200 { colour.map(|part| part - part / 6) } else { colour })
}

impl Diagram<'_> {
    /// Gives the key to the lines of a railway.
    pub(super) fn passages(&self, scene: &mut Scene, crowd: &mut Crowd) -> Result<Vec<(Swatch, String)>, Halt> {
        let figure = self.figure;
        let mut meter = self.brief.budget.meter();
        let [mut plain, mut shaded, mut walked] = [(); 3].map(|()| Layer::default());
        let mut lines: IndexMap<&str, Layer> = IndexMap::new();
        let is_railway = !self.maze.lines.is_empty() && self.look == Look::Diagram && figure.heat.is_none();
        for (id, passage) in self.maze.graph.passages() {
            meter.tick(if self.is_captioned() { 500 } else { 20 })?;
            let curve = self.way(id)[0];
            let is_shaded = figure.is_shaded(passage.from) || figure.is_shaded(passage.to);
            let line = self.maze.lines.get(&id).filter(|_| is_railway && !is_shaded);
            let own = match line {
                Some(line) => lines.entry(line).or_default(),
                None if is_shaded => &mut shaded,
                None => &mut plain,
            };
            let steps = self.crossings.get(&id);
            if self.look == Look::Diagram && (steps.is_none() || is_railway) {
                own.lines.curve(curve);
                if passage.one_way && steps.is_none() {
                    self.arrow(&mut own.arrows, curve, crowd);
                }
            }
            if let Some(steps) = steps {
                walked.lines.curve(curve);
                for (is_reversed, curve) in [(false, curve), (true, curve.reversed())] {
                    if self.look == Look::Diagram && steps.iter().any(|step| step.1 == is_reversed) {
                        self.arrow(&mut walked.arrows, curve, crowd);
                    }
                }
            }
            if self.is_captioned() {
                crowd.add_curve(curve, crowd::LINE);
            }
        }
        let pen = |width: f64| Pen::round(width * self.weight);
        let mut key = Vec::new();
        if is_railway {
            // The answer is a casing, so that the line that it keeps to shows inside it.
            scene.stroke(walked.lines.clone(), Role::Track, pen(12.0));
            scene.stroke(std::mem::take(&mut walked.lines), Role::Paper, pen(7.5));
        }
        shaded.draw(scene, Role::Faint, Pen::dashed(1.4 * self.weight));
        let is_behind = figure.is_answer() || !figure.track.is_empty();
        plain.draw(scene, if is_behind { Role::Faint } else { Role::Wall }, pen(1.8));
        for (number, (name, layer)) in lines.into_iter().enumerate() {
            let role = Role::Line(number, colour_named(name));
            layer.draw(scene, role, pen(4.5));
            key.push((Swatch::Line(role), abridged(name)));
        }
        walked.draw(scene, Role::Answer, pen(if self.naming == Naming::None { 4.5 } else { 3.0 }));
        Ok(key)
    }

    /// Near the end of a curve, but clear of the place there.
    fn arrow(&self, arrows: &mut Path, curve: Curve, crowd: &mut Crowd) {
        let size = self.weight.sqrt() * if self.maze.lines.is_empty() { 6.5 } else { 10.0 };
        let clearance = match self.naming {
            Naming::None => {
                return arrows.arrowhead(curve.at(0.6), curve.heading(0.6), 0.7 * size * self.weight.sqrt());
            }
            Naming::Inside => 24.0 + size,
            Naming::Beside => 16.0 + size,
        };
        let mut nearest_first = (50..86).rev().map(|hundredths| f64::from(hundredths) / 100.0);
        let t = nearest_first.find(|&t| (curve.at(t) - curve.0[3]).length() > clearance).unwrap_or(0.6);
        arrows.arrowhead(curve.at(t), curve.heading(t), size);
        crowd.add_sign(curve.at(t), Point::both(0.6 * size));
    }

    /// Each lies on its own passage, as near the middle as is clear of all else.
    pub(super) fn captions(&self, scene: &mut Scene, crowd: &mut Crowd) -> Result<(), Halt> {
        let mut meter = self.brief.budget.meter();
        for id in self.maze.graph.passage_ids().filter(|_| self.is_captioned()) {
            meter.tick(500)?;
            self.caption_on_line(id, scene, crowd);
        }
        Ok(())
    }

    fn caption_on_line(&self, id: PassageId, scene: &mut Scene, crowd: &mut Crowd) {
        let (text, role) = self.caption(id);
        if text.is_empty() {
            return;
        }
        let lettering = self.brief.lettering(CAPTIONS);
        let lettering = if role == Role::Answer { lettering.bold() } else { lettering };
        let curve = self.way(id)[0];
        let choices = (-8..=8).map(|step: i32| (curve.at(0.5 + 0.04 * f64::from(step)), step.abs()));
        crowd.add_curve(curve, -crowd::LINE);
        let centre = crowd.settle(lettering.half_size(&text) + Point::both(2.0), choices);
        crowd.add_curve(curve, crowd::LINE);
        scene.backed_text(&text, centre, &lettering, role);
    }
}
