//! A network, a tree or a set.

use serde_json::{Value as Json, json};

use super::Presentation;
use super::maze::{passages, places};
use crate::base::budget::Halt;
use crate::output::figure::Figure;
use crate::output::footprint::Gauge;
use crate::output::picture::Picture;
use crate::output::rows::{Rows, header, inert};
use crate::output::{Ink, Look, harmless, text, walk};
use crate::runtime::value::NetworkValue;

/// As one of a list.
pub(super) fn line(value: &NetworkValue, look: Look) -> String {
    format!("{}{}", harmless(&value.listed()), look.paint(&format!("  ({})", walk::size_of_network(value)), Ink::Dim))
}

impl Presentation for NetworkValue {
    fn json(&self) -> Json {
        let maze = &self.of.maze;
        let found = self.outcome.is_ok();
        json!({
            "found": found,
            "length": found.then(|| self.length().to_string()),
            "steps": found.then(|| self.passages().len().to_string()),
            "places": found.then(|| places(maze, self.places().into_iter())),
            "passages": found.then(|| passages(maze, self.passages().iter().copied())),
        })
    }

    fn gauge(&self, gauge: &mut Gauge) -> Result<(), Halt> {
        gauge.summary()?;
        self.passages().iter().try_for_each(|&id| gauge.passage(&self.of.maze, id))
    }

    fn text(&self, look: Look) -> Option<String> {
        let maze = &self.of.maze;
        if let Err(reason) = &self.outcome {
            return Some(walk::none(&format!("there is no such {}", self.kind.noun()), reason, maze, self.kind));
        }
        let picture = Picture::text(&self.figure()?, look);
        // Between blocks, and where passages jump, a picture does not say which are taken.
        let is_shown = maze.geometry.is_posts() && (maze.graph.is_lattice() || !maze.asks_for_ends());
        let is_listed = picture.is_none() || !is_shown;
        let listed = if is_listed { format!("{}\n", harmless(&self.listed())) } else { String::new() };
        Some(picture.unwrap_or_default() + &listed + &walk::summary_of_network(self))
    }

    fn drawing(&self, look: Look) -> Option<String> {
        Some(text::listing(&self.figure()?, look)? + &self.text(look)?)
    }

    fn rows(&self) -> Option<Rows> {
        let maze = &self.of.maze;
        let row = |&id| {
            let passage = maze.graph.passage(id);
            let [from, to] = [passage.from, passage.to].map(|place| inert(&maze.place_name(place)));
            vec![from, to, passage.length.to_string(), inert(maze.given_name(id).map_or("", |given| given))]
        };
        Some(header(&["from", "to", "length", "name"]).into_iter().chain(self.passages().iter().map(row)).collect())
    }

    fn figure(&self) -> Option<Figure<'_>> {
        let maze = &self.of.maze;
        let mut times = vec![0; maze.graph.passage_slots()];
        for &id in self.passages() {
            times[id as usize] = 1;
        }
        Some(Figure { network: self.outcome.as_deref().ok(), times, ..Figure::bare(maze) })
    }
}
