//! The routes of a `joining`.

use serde_json::{Value as Json, json};

use super::Presentation;
use crate::base::budget::Halt;
use crate::model::maze::Walk;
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

    /// The routes have the letters of their starts, if all those have one.
    fn figure(&self) -> Option<Figure<'_>> {
        let bare = Figure::bare(&self.of.maze);
        let written = bare.all_letters();
        let own = |route: &Walk| written.iter().find(|&&(place, _)| place == route.first).map(|&(_, letter)| letter);
        let spare = || RoutesValue::spare_letters().take(self.routes.len()).collect();
        let letters = self.ways().map(own).collect::<Option<Vec<char>>>().unwrap_or_else(spare);
        Some(Figure { routes: letters.into_iter().zip(self.ways()).collect(), ..bare })
    }
}
