//! A walk, in a maze or in a puzzle.

use serde_json::{Value as Json, json};

use super::maze::{passages, places};
use super::{Presentation, drawn_figure};
use crate::base::budget::Halt;
use crate::model::guided::{Choice, Guide};
use crate::model::maze::Walk;
use crate::output::drawing::{self, Brief, Drawing};
use crate::output::figure::Figure;
use crate::output::footprint::{Form, Gauge};
use crate::output::play::Play;
use crate::output::rows::{Rows, cell, header, inert};
use crate::output::{Ink, Look, harmless, json, play_text, text, walk};
use crate::runtime::puzzle;
use crate::runtime::value::WalkValue;

/// As one of a list.
pub(super) fn line(value: &WalkValue, look: Look) -> String {
    let measures = value.outcome.as_ref().map_or(String::new(), |way| format!("  ({})", walk::measures(value, way)));
    let moves = Play::of_walk(value)
        .and_then(|play| play.walk.passages.iter().map(|&id| play.maze.caption(id)).collect::<Option<Vec<&str>>>());
    let shown = moves
        .filter(|moves| !moves.is_empty() && value.maze().starts.len() == 1)
        .map_or_else(|| value.to_string(), |moves| moves.join(", "));
    format!("{}{}", harmless(&shown), look.paint(&measures, Ink::Dim))
}

pub(super) fn steps(value: &WalkValue) -> Rows {
    let maze = value.maze();
    let mut rows = header(&["step", "from", "to", "length", "name"]);
    for (step, (from, &id)) in
        value.outcome.iter().flat_map(|walk| walk.places(&maze.graph).zip(&walk.passages)).enumerate()
    {
        let passage = maze.graph.passage(id);
        let [from, to] = [from, passage.other_end(from)].map(|place| inert(&maze.place_name(place)));
        rows.push(vec![
            (step + 1).to_string(),
            from,
            to,
            passage.length.to_string(),
            inert(maze.given_name(id).map_or("", |given| given)),
        ]);
    }
    rows
}

impl Presentation for WalkValue {
    fn json(&self) -> Json {
        let maze = self.maze();
        let walk = self.outcome.as_ref().ok();
        let mut object = json!({
            "found": self.is_found(),
            "length": walk.map(|walk| walk.length(&maze.graph).to_string()),
            "steps": walk.map(|walk| walk.passages.len().to_string()),
            "places": walk.map(|walk| places(maze, walk.places(&maze.graph))),
            "passages": walk.map(|walk| passages(maze, walk.passages.iter().copied())),
        });
        if let Some(positions) = maze.positions() {
            let moves =
                |walk: &Walk| Json::from_iter(walk.passages.iter().map(|&id| maze.caption(id).unwrap_or_default()));
            object["moves"] = walk.map(moves).into();
            object["positions"] = walk
                .map(|walk| {
                    Json::from_iter(
                        walk.places(&maze.graph).map(|place| json::of(&puzzle::record_at(positions, place))),
                    )
                })
                .into();
        }
        if let Some((guided, walk)) = self.guided.as_ref().filter(|guided| guided.guide == Guide::Tremaux).zip(walk) {
            let choice = |&Choice { steps, place, rule }: &Choice| {
                json!({
                    "step": (steps + 1).to_string(),
                    "place": maze.place_name(place).as_str(),
                    "passage": maze.passage_name(walk.passages[steps as usize]).as_str(),
                    "rule": rule.number().to_string(),
                })
            };
            object["choices"] = guided.choices.iter().map(choice).collect();
        }
        object
    }

    fn gauge(&self, gauge: &mut Gauge) -> Result<(), Halt> {
        const BYTES_A_CHOICE: usize = 100;
        let maze = self.maze();
        let Ok(walk) = &self.outcome else { return gauge.summary() };
        for place in walk.places(&maze.graph) {
            gauge.place(maze, place)?;
        }
        for &id in &walk.passages {
            match gauge.form {
                Form::Fields => gauge.passage(maze, id)?,
                Form::Text => maze.caption(id).map_or(Ok(()), |name| gauge.text(name))?,
            }
        }
        for choice in self.guided.iter().flat_map(|guided| &guided.choices) {
            gauge.piece(BYTES_A_CHOICE)?;
            gauge.passage(maze, walk.passages[choice.steps as usize])?;
        }
        Ok(())
    }

    fn text(&self, look: Look) -> Option<String> {
        Some(match Play::of_walk(self) {
            Some(play) => play_text::answer(&play, false, look),
            None => walk::answer(self, &self.figure()?, look),
        })
    }

    fn drawing(&self, look: Look) -> Option<String> {
        Some(match Play::of_walk(self) {
            Some(play) => play_text::answer(&play, true, look),
            None => text::listing(&self.figure()?, look)? + &self.text(look)?,
        })
    }

    /// One for each step; in a puzzle, for each position.
    fn rows(&self) -> Option<Rows> {
        let Some(play) = Play::of_walk(self) else { return Some(steps(self)) };
        let (headings, rows) = play.table();
        Some(header(&headings).into_iter().chain(rows.iter().map(|row| row.iter().map(cell).collect())).collect())
    }

    fn figure(&self) -> Option<Figure<'_>> {
        let maze = self.maze();
        let walk = self.outcome.as_ref().ok();
        let mut times = vec![0u8; maze.graph.passage_slots()];
        for &id in walk.iter().flat_map(|walk| &walk.passages) {
            times[id as usize] = (times[id as usize] + 1).min(2);
        }
        Some(Figure { walk, arrives: self.is_found(), times, ..Figure::bare(maze) })
    }

    fn drawn(&self, brief: Brief) -> Result<Option<Drawing>, Halt> {
        match Play::of_walk(self).filter(|play| play.maze.style.look.is_none()) {
            Some(play) => drawing::play::walk(&play, brief).map(Some),
            None if self.outcome.is_err() && self.maze().positions().is_some() => self.of.drawn(brief),
            None => drawn_figure(self.figure(), brief),
        }
    }
}
