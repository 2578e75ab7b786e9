//! Counts walks under a huge bound, in time for the bound's digits.
//!
//! The numbers of walks up to each measure are sums of entries in the powers of one matrix, so they follow a linear
//! recurrence no longer than the matrix is wide. That recurrence is found from the first terms, and then jumped along.

use dashu_int::UBig;

use super::unfold;
use crate::base::budget::{Halt, Meter};
use crate::base::number::Length;
use crate::base::number::series::Series;
use crate::model::distances::Measure;
use crate::model::needs::{Needs, needs};
use crate::model::query::{ANY_LENGTH, ANY_STEPS, Bounds, Query};

pub(crate) const SUPPORTS: Needs = needs![WALKS, STOPS, BOUNDS, ANY_MAZE];

/// A longer recurrence would take minutes to find.
const LONGEST: f64 = 50_000.0;

pub struct Powers {
    measure: Measure,
    unit: u128,
    /// In units.
    pub bounds: Bounds<u128>,
    /// About how long the recurrence can be.
    pub order: f64,
}

impl Powers {
    /// `None` unless just one measure is bounded, and every passage adds to it.
    pub fn new(query: &Query) -> Option<Powers> {
        let graph = &query.graph;
        let (measure, unit, least) = match (query.steps == ANY_STEPS, query.length == ANY_LENGTH) {
            (false, true) => (Measure::Steps, 1, query.steps.min.into()),
            (true, false) if !graph.has_zero_length() => (Measure::Length, graph.length_unit().0, query.length.min.0),
            _ => return None,
        };
        let bounds = Bounds { min: least.div_ceil(unit), max: query.most(measure).0 / unit };
        let mut powers = Powers { measure, unit, bounds, order: 0.0 };
        powers.order = powers.width(query) as f64 * (query.stop_count().min(99) as f64).exp2();
        let is_capped = query.most(measure) != Length::ENDLESS;
        (is_capped && powers.order <= LONGEST && query.needs_only(SUPPORTS)).then_some(powers)
    }

    fn units(&self, query: &Query, passage: u32) -> u128 {
        self.measure.of(&query.graph, passage).0 / self.unit
    }

    /// The matrix has a row for each place, and for each unit that a walk may still be short of it.
    fn width(&self, query: &Query) -> u128 {
        let ways_in = |place| query.graph.links(place).filter(|link| link.inward);
        query
            .graph
            .places()
            .map(|place| ways_in(place).map(|link| self.units(query, link.passage)).max().unwrap_or(1))
            .sum()
    }

    pub fn count(&self, query: &Query, modulus: Option<&UBig>, meter: &mut Meter) -> Result<UBig, Halt> {
        let mut unbounded = query.clone();
        (unbounded.steps, unbounded.length) = (ANY_STEPS, ANY_LENGTH);
        let (plain, _) = unfold::plain(&unbounded, meter)?;
        let order = self.width(&plain) as usize + 1;
        let series =
            Series::new(order, modulus, meter, |terms, modulus, meter| self.totals(&plain, terms, modulus, meter))?;
        let too_short = if self.bounds.min == 0 { UBig::ZERO } else { series.term(self.bounds.min - 1, meter)? };
        let all = series.term(self.bounds.max.max(self.bounds.min.saturating_sub(1)), meter)?;
        Ok(all + modulus.unwrap_or(&UBig::ZERO) - too_short)
    }

    /// How many walks measure at most 0, 1, 2 … units.
    fn totals(
        &self,
        query: &Query,
        terms: usize,
        modulus: Option<&UBig>,
        meter: &mut Meter,
    ) -> Result<Vec<UBig>, Halt> {
        let graph = &query.graph;
        let rows = 1 + graph.passage_ids().map(|id| self.units(query, id) as usize).max().unwrap_or(0);
        let at = |units: usize, place: u32| units % rows * graph.place_count() + place as usize;
        let mut arriving = meter.budget.filled(UBig::ZERO, rows * graph.place_count())?;
        query.from.ones().for_each(|start| arriving[start] = UBig::ONE);
        let exits =
            |place| graph.exits(place).map(|link| (self.units(query, link.passage) as usize, link.other)).collect();
        let exits: Vec<Vec<(usize, u32)>> = graph.places().map(exits).collect();
        let (mut totals, mut total) = (Vec::new(), UBig::ZERO);
        for units in 0..terms {
            for (place, exits) in graph.places().zip(&exits) {
                let mut walks = std::mem::take(&mut arriving[at(units, place)]);
                meter.tick(1 + exits.len() * (1 + walks.as_words().len() / 8))?;
                if let Some(modulus) = modulus {
                    walks %= modulus;
                }
                exits.iter().for_each(|&(more, next)| arriving[at(units + more, next)] += &walks);
                if query.to[place as usize] {
                    total += walks;
                }
            }
            totals.push(total.clone());
        }
        Ok(totals)
    }
}
