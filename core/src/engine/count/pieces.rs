//! Splits a question at its cut places. Each cycle lies in one block, so their counts add. A route passes through a
//! chain of blocks, so their counts multiply.

use dashu_int::UBig;

use super::method::{Method, Offer, Planner, Purpose, Request};
use crate::base::budget::{Budget, Halt, Meter};
use crate::base::number::combinatorics::product;
use crate::base::sets::{members, set_of};
use crate::base::wording::counted;
use crate::engine::network::blocks::{Blocks, is_isthmus, places_of};
use crate::engine::tally::Tally;
use crate::model::distances::{Direction, Distances, Measure};
use crate::model::maze::{PassageId, PlaceId};
use crate::model::query::{Kind, Query};

struct Pieces {
    planner: &'static dyn Planner,
    blocks: Blocks,
}

pub(super) fn offer(Request { query, purpose, budget, planner, .. }: Request) -> Offer {
    if purpose == Purpose::Estimate {
        return Ok(None);
    }
    let blocks = Blocks::new(&query.graph, budget)?;
    Ok((blocks.len() > 1).then(|| Box::new(Pieces { planner, blocks }) as Box<dyn Method>))
}

impl Method for Pieces {
    fn describe(&self) -> String {
        format!(
            "split the maze at its cut places into {}, and choose a method for each",
            counted(self.blocks.len(), "piece")
        )
    }

    fn effort(&self) -> f64 {
        0.0
    }

    fn count(&self, query: &Query, modulus: Option<u64>, meter: &mut Meter) -> Result<Tally, Halt> {
        if query.kind == Kind::Cycles {
            self.sum(query, modulus, meter.budget)
        } else {
            self.chain(query, modulus, meter.budget)
        }
    }
}

impl Pieces {
    fn sum(&self, query: &Query, modulus: Option<u64>, budget: &Budget) -> Result<Tally, Halt> {
        let (all_stops, mut total) = (query.stop_count(), Tally::default());
        for block in self.blocks.iter() {
            let piece = piece(query, block, places_of(&query.graph, block), budget)?;
            if piece.stop_count() == all_stops {
                total.add(self.planner.tally(&piece, modulus, budget)?, query.extreme);
            }
        }
        Ok(total)
    }

    /// The question has been trimmed, so every block lies between the start and the goal, and each isthmus can be
    /// crossed.
    fn chain(&self, query: &Query, modulus: Option<u64>, budget: &Budget) -> Result<Tally, Halt> {
        let graph = &query.graph;
        let from_start = Distances::new(graph, members(&query.from), Direction::Either, Measure::Steps, budget)?;
        let from_goal = Distances::new(graph, members(&query.to), Direction::Either, Measure::Steps, budget)?;
        let (mut counts, mut total) = (Vec::new(), Tally::of(1u8));
        for block in self.blocks.iter() {
            if is_isthmus(graph, block) {
                total.length = total.length + graph.length(block[0]);
                continue;
            }
            let places = places_of(graph, block);
            let nearest = |distances: &Distances| {
                set_of(places.len(), (0..places.len() as u32).min_by_key(|&index| distances[places[index as usize]]))
            };
            let ends = (nearest(&from_start), nearest(&from_goal));
            let mut piece = piece(query, block, places, budget)?;
            (piece.from, piece.to) = ends;
            let Tally { count, length } = self.planner.tally(&piece, modulus, budget)?;
            if count.is_zero() {
                return Ok(Tally::default());
            }
            total.length = total.length + length;
            match modulus {
                Some(modulus) => total.count = UBig::from(total.count * count % modulus),
                None => counts.push(count),
            }
        }
        Ok(Tally { count: total.count * product(counts, budget)?, ..total })
    }
}

fn piece(query: &Query, block: &[PassageId], places: Vec<PlaceId>, budget: &Budget) -> Result<Query, Halt> {
    budget.poll()?;
    query.part_alone(places, block.iter().map(|&id| (id, query.graph.passage(id))), budget)
}
