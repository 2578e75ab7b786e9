//! The routes of a `joining`.

use serde_json::{Value as Json, json};

use super::Presentation;
use crate::base::budget::Halt;
use crate::output::figure::Figure;
use crate::output::footprint::Gauge;
use crate::output::rows::{Rows, header};
use crate::output::{Look, walk};
use crate::runtime::value::RoutesValue;

impl Presentation for RoutesValue {
    fn json(&self) -> Json {
        let found = !self.routes.is_empty();
        json!({
            "found": found,
            "length": found.then(|| self.length().to_string()),
            "steps": found.then(|| self.steps().to_string()),
            "routes": found.then(|| Json::from_iter(self.walks().map(Presentation::json))),
        })
    }

    fn gauge(&self, gauge: &mut Gauge) -> Result<(), Halt> {
        for route in self.walks() {
            route.gauge(gauge)?;
        }
        Ok(())
    }

    fn text(&self, look: Look) -> Option<String> {
        Some(walk::routes(self, &self.figure()?, look))
    }

    fn rows(&self) -> Option<Rows> {
        let numbered = self.walks().zip(1usize..).flat_map(|(route, number)| {
            super::walk::steps(route).into_iter().skip(1).map(move |row| [vec![number.to_string()], row].concat())
        });
        Some(header(&["route", "step", "from", "to", "length", "name"]).into_iter().chain(numbered).collect())
    }

    fn figure(&self) -> Option<Figure<'_>> {
        let names = self.clues().unwrap_or_else(|| self.spare_letters());
        Some(Figure { routes: names.into_iter().zip(self.ways()).collect(), ..Figure::bare(&self.of.maze) })
    }
}
