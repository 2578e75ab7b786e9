//! What `analyze` gives. Its drawing shows the islands.

use serde_json::Value as Json;

use super::Presentation;
use crate::base::budget::Halt;
use crate::output::figure::Figure;
use crate::output::footprint::Gauge;
use crate::output::picture::Picture;
use crate::output::rows::Rows;
use crate::output::{Look, json, text};
use crate::runtime::value::report::Analysis;

impl Presentation for Analysis {
    fn json(&self) -> Json {
        json::of(&self.record)
    }

    fn gauge(&self, gauge: &mut Gauge) -> Result<(), Halt> {
        gauge.value(&self.record)
    }

    fn drawing(&self, look: Look) -> Option<String> {
        let figure = self.figure()?;
        let drawn = text::listing(&figure, look).or_else(|| Picture::text(&figure, look))?;
        Some(drawn + &text::value(&self.record, look))
    }

    fn rows(&self) -> Option<Rows> {
        super::of(&self.record).rows()
    }

    fn figure(&self) -> Option<Figure<'_>> {
        Some(Figure { shows_islands: true, ..Figure::bare(&self.of.maze) })
    }
}
