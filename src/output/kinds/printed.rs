//! A booklet and a page, which only a PDF shows whole, and a mark.

use serde_json::{Value as Json, json};

use super::Presentation;
use crate::base::budget::Halt;
use crate::model::maze::marks::Sign;
use crate::output::drawing::{self, Brief, Drawing};
use crate::output::footprint::Gauge;
use crate::runtime::value::booklet::{Booklet, Page};

impl Presentation for Booklet {
    fn json(&self) -> Json {
        let names = Json::from_iter(self.entries.iter().map(|entry| entry.page.title.as_str()));
        json!({ "title": self.title, "names": names })
    }

    fn gauge(&self, gauge: &mut Gauge) -> Result<(), Halt> {
        gauge.summary()
    }
}

impl Presentation for Page {
    fn json(&self) -> Json {
        json!({ "title": self.title, "text": self.text })
    }

    fn gauge(&self, gauge: &mut Gauge) -> Result<(), Halt> {
        gauge.text(&self.title)?;
        gauge.text(&self.text)
    }
}

impl Presentation for Sign {
    fn json(&self) -> Json {
        self.to_string().into()
    }

    fn gauge(&self, gauge: &mut Gauge) -> Result<(), Halt> {
        if let Sign::Image(image) = self { gauge.piece(2 * image.png.len()) } else { gauge.summary() }
    }

    fn drawn(&self, brief: Brief) -> Result<Option<Drawing>, Halt> {
        Ok(Some(drawing::marks::draw_alone(self, brief)))
    }
}
