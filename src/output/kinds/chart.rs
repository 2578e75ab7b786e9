//! What `count … by` and `distances` give: a heat map of a maze, or bars.

use serde_json::Value as Json;
use unicode_width::UnicodeWidthStr;

use super::{Presentation, drawn_figure};
use crate::base::budget::Halt;
use crate::output::drawing::{self, Brief, Drawing};
use crate::output::figure::{Figure, Heat, shares};
use crate::output::footprint::Gauge;
use crate::output::picture::Picture;
use crate::output::rows::Rows;
use crate::output::{Ink, Look, harmless, json};
use crate::runtime::value::List;
use crate::runtime::value::report::{Chart, Over};

impl Presentation for Chart {
    fn json(&self) -> Json {
        json::of(&self.rows)
    }

    fn gauge(&self, gauge: &mut Gauge) -> Result<(), Halt> {
        gauge.value(&self.rows)
    }

    fn text(&self, look: Look) -> Option<String> {
        super::of(&self.rows).text(look)
    }

    /// A heat map where the maze has a picture, and else a bar for each record.
    fn drawing(&self, look: Look) -> Option<String> {
        let on_maze = self.figure().and_then(|figure| Some((Picture::text(&figure, look)?, figure.heat?)));
        let Some((picture, heat)) = on_maze else { return Some(bars(self.rows.as_list().ok()?, look)) };
        let key = format!("{}; a digit is so many ninths of that, rounded up", heat.greatest_in_words());
        Some(picture + &look.paint(&key, Ink::Dim))
    }

    fn rows(&self) -> Option<Rows> {
        super::of(&self.rows).rows()
    }

    fn figure(&self) -> Option<Figure<'_>> {
        let (Over::Places(of, numbers) | Over::Passages(of, numbers)) = &self.over else { return None };
        let (shares, name, greatest) = shares(self.rows.as_list().ok()?);
        let is_of_places = matches!(self.over, Over::Places(..));
        let heat = Heat { is_of_places, shares: numbers.iter().copied().zip(shares).collect(), name, greatest };
        Some(Figure { heat: Some(heat), ..Figure::bare(&of.maze) })
    }

    fn drawn(&self, brief: Brief) -> Result<Option<Drawing>, Halt> {
        match (&self.over, self.rows.as_list()) {
            (Over::Numbers, Ok(rows)) => drawing::bars::draw(rows, brief).map(Some),
            _ => drawn_figure(self.figure(), brief),
        }
    }
}

fn bars(list: &List, look: Look) -> String {
    const LONGEST_BAR: f64 = 40.0;
    let records = list.records().unwrap_or_default();
    let Some(first) = records.first() else { return "there are none".into() };
    let texts = |field: usize| {
        let values =
            records.iter().map(|record| harmless(&record.fields[field].1.to_string()).replace(['\n', '\t'], " "));
        std::iter::once(first.fields[field].0.to_string()).chain(values).collect::<Vec<String>>()
    };
    let keys = texts(0);
    let numbers = texts(1);
    let (shares, ..) = shares(list);
    let width = keys.iter().map(|key| key.width()).max().unwrap_or(0).min(60);
    let line = |((key, number), share): ((String, String), Option<f64>)| {
        let eighths = share.map_or(0, |share| (8.0 * LONGEST_BAR * share).round().max(1.0) as usize);
        let bar = "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8];
        format!(
            "{}{key}  {}{}{number}",
            " ".repeat(width.saturating_sub(key.width())),
            look.paint(&bar, Ink::Route),
            if eighths > 0 { " " } else { "" }
        )
    };
    keys.into_iter()
        .zip(numbers)
        .zip([None].into_iter().chain(shares.into_iter().map(Some)))
        .map(line)
        .collect::<Vec<String>>()
        .join("\n")
}
