//! Parity, and its like: the steps or lengths of all the answers often leave the same remainder.
//!
//! Give each place a level, its distance along a spanning tree. A walk measures the rise between its ends, plus what
//! each of its passages differs from the rise across it. The greatest common divisor of those differences is the
//! period.

use dashu_base::Gcd;

use crate::base::budget::{Budget, Halt};
use crate::base::number::Length;
use crate::base::sets::members;
use crate::model::distances::Measure;
use crate::model::maze::{Graph, PlaceId};
use crate::model::query::{ANY_LENGTH, ANY_STEPS, Bounds, Query};

/// Draws each bound in to the nearest value that an answer can have.
pub(super) fn round_bounds(query: &mut Query, budget: &Budget) -> Result<(), Halt> {
    if query.steps != ANY_STEPS {
        let given = Bounds { min: Length(query.steps.min.into()), max: query.most(Measure::Steps) };
        let Bounds { min, max } = rounded(query, Measure::Steps, given, budget)?;
        let [min, max] = [min, max].map(|bound| u64::try_from(bound.0).unwrap_or(u64::MAX));
        query.steps = Bounds { min: min.min(u64::MAX - 1), max };
    }
    if query.length != ANY_LENGTH {
        query.length = rounded(query, Measure::Length, query.length, budget)?;
    }
    Ok(())
}

fn rounded(query: &Query, measure: Measure, given: Bounds<Length>, budget: &Budget) -> Result<Bounds<Length>, Halt> {
    const NOTHING: Bounds<Length> = Bounds { min: Length(1), max: Length::ZERO };
    let graph = &query.graph;
    let levels = levels(graph, measure, budget)?;
    let level = |place: PlaceId| levels[place as usize];
    let first = |ends| members(ends).next().map_or(0, level);
    let across = graph.passages().flat_map(|(id, passage)| {
        let (size, rise) = (measure.of(graph, id).0 as i128, level(passage.to) - level(passage.from));
        [size - rise, if passage.one_way { 0 } else { size + rise }]
    });
    let among_ends = [&query.from, &query.to].map(|ends| (ends, first(ends)));
    let among_ends = among_ends.into_iter().flat_map(|(ends, first)| members(ends).map(move |end| level(end) - first));
    let differences = across.chain(among_ends).map(i128::unsigned_abs).filter(|&difference| difference > 0);
    let Some(period) = differences.reduce(Gcd::gcd) else { return Ok(given) };
    let remainder = (first(&query.to) - first(&query.from)).rem_euclid(period as i128) as u128;
    let past = |bound: Length| (bound.0 % period + period - remainder) % period;
    if given.max.0 < remainder {
        return Ok(NOTHING);
    }
    Ok(Bounds {
        min: if given.min == Length::ZERO {
            given.min
        } else {
            given.min + Length((period - past(given.min)) % period)
        },
        max: if given.max == Length::ENDLESS { given.max } else { given.max - Length(past(given.max)) },
    })
}

fn levels(graph: &Graph, measure: Measure, budget: &Budget) -> Result<Vec<i128>, Halt> {
    const UNSEEN: i128 = i128::MIN;
    let (mut meter, mut levels, mut pending) =
        (budget.meter(), budget.filled(UNSEEN, graph.place_count())?, Vec::new());
    for root in graph.places() {
        if levels[root as usize] == UNSEEN {
            levels[root as usize] = 0;
            pending.push(root);
        }
        while let Some(place) = pending.pop() {
            for link in graph.links(place) {
                meter.tick(1)?;
                if levels[link.other as usize] == UNSEEN {
                    let size = measure.of(graph, link.passage).0 as i128;
                    levels[link.other as usize] = levels[place as usize] + if link.outward { size } else { -size };
                    pending.push(link.other);
                }
            }
        }
    }
    Ok(levels)
}
