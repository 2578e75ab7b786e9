//! A maze.

use serde_json::{Value as Json, json};

use super::{Presentation, drawn_figure};
use crate::base::budget::Halt;
use crate::base::wording::series;
use crate::model::maze::{Maze, PassageId, PlaceId};
use crate::output::drawing::{self, Brief, Drawing};
use crate::output::figure::Figure;
use crate::output::footprint::{Form, Gauge};
use crate::output::picture::Picture;
use crate::output::rows::{Rows, header, inert};
use crate::output::{Look, harmless, text};
use crate::runtime::puzzle::values_at;
use crate::runtime::value::MazeValue;

pub(super) fn places(maze: &Maze, places: impl Iterator<Item = PlaceId>) -> Json {
    places.map(|place| maze.place_name(place).into_string()).collect()
}

pub(super) fn passages(maze: &Maze, passages: impl Iterator<Item = PassageId>) -> Json {
    passages.map(|passage| maze.passage_name(passage).into_string()).collect()
}

impl Presentation for MazeValue {
    fn json(&self) -> Json {
        let maze = &self.maze;
        json!({
            "places": places(maze, maze.graph.places()),
            "passages": passages(maze, maze.graph.passage_ids()),
            "starts": places(maze, maze.starts.iter().copied()),
            "goals": places(maze, maze.goals.iter().copied()),
        })
    }

    fn gauge(&self, gauge: &mut Gauge) -> Result<(), Halt> {
        if gauge.form == Form::Fields { gauge.maze(&self.maze) } else { gauge.summary() }
    }

    fn text(&self, look: Look) -> Option<String> {
        let mut summary = self.summary();
        if let Some((whole, unshaded)) = self.shading.as_ref().filter(|(_, unshaded)| !unshaded.is_full()) {
            let shaded = if whole.has_walls() || whole.geometry.is_shaped() {
                format!("{} more", unshaded.count_zeroes(..))
            } else {
                series(unshaded.zeroes().map(|place| whole.place_name(place as u32)), "and")
            };
            summary += &format!("; shaded out: {shaded}");
        }
        Some(Picture::text(&self.figure()?, look).unwrap_or_default() + &harmless(&summary))
    }

    fn drawing(&self, look: Look) -> Option<String> {
        let maze = &self.maze;
        if let Some((puzzle, &start)) = maze.positions().filter(|it| it.pieces.is_some()).zip(maze.starts.first()) {
            return Some(harmless(&values_at(puzzle, start).next()?.to_string()).into());
        }
        Some(text::listing(&self.figure()?, look)? + &self.text(look)?)
    }

    /// One for each passage, and one for each place that has none.
    fn rows(&self) -> Option<Rows> {
        let maze = &self.maze;
        let graph = &maze.graph;
        let mut rows = header(&["from", "to", "length", "name", "one_way"]);
        let name = |place| inert(&maze.place_name(place));
        for (id, passage) in graph.passages() {
            let given = inert(maze.given_name(id).map_or("", |given| given));
            rows.push(vec![
                name(passage.from),
                name(passage.to),
                passage.length.to_string(),
                given,
                passage.one_way.to_string(),
            ]);
        }
        let lone = graph.places().filter(|&place| graph.degree(place) == 0);
        rows.extend(lone.map(|place| std::iter::once(name(place)).chain(vec![String::new(); 4]).collect()));
        if !maze.lines.is_empty() {
            let lines = graph.passage_ids().map(|id| inert(maze.lines.get(&id).map_or("", |line| line)));
            let column = ["line".into()].into_iter().chain(lines).chain(std::iter::repeat(String::new()));
            for (row, line) in rows.iter_mut().zip(column) {
                row.push(line);
            }
        }
        Some(rows)
    }

    fn figure(&self) -> Option<Figure<'_>> {
        Some(match &self.shading {
            Some((whole, unshaded)) => Figure { unshaded: Some(unshaded), ..Figure::bare(whole) },
            None => Figure::bare(&self.maze),
        })
    }

    /// A puzzle with a board is drawn as it is set, and not as the maze of all its positions.
    fn drawn(&self, brief: Brief) -> Result<Option<Drawing>, Halt> {
        let is_as_set = self.shading.is_none() && self.maze.style.look.is_none();
        match if is_as_set { drawing::play::as_set(&self.maze, brief)? } else { None } {
            None => drawn_figure(self.figure(), brief),
            set => Ok(set),
        }
    }
}
