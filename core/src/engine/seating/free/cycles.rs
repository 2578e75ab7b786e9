//! The maze of those who may be neighbours, for the methods that count and find cycles. They answer any table in the
//! end.

use std::sync::Arc;

use dashu_int::UBig;

use super::Ring;
use crate::base::budget::{Budget, Halt};
use crate::base::random::Random;
use crate::engine::tally::Wanted;
use crate::engine::{count, solve};
use crate::model::maze::{Graph, Passage, PassageList, Walk};
use crate::model::query::{Kind, Query};
use crate::model::seating::Seating;

impl Ring {
    fn query(&self, budget: &Budget) -> Result<Query, Halt> {
        budget.reserve(self.couples().pow(2).saturating_mul(PassageList::BYTES_EACH))?;
        let (mut passages, mut required, mut meter) = (PassageList::default(), Vec::new(), budget.meter());
        for host in self.people().step_by(2) {
            meter.tick(self.couples())?;
            for guest in self.people().filter(|&guest| self.allows(host, guest)) {
                let is_full = |person| self.required[person as usize].len() == 2;
                if self.required[host as usize].contains(&guest) {
                    required.push(passages.len());
                } else if is_full(host) || is_full(guest) {
                    continue;
                }
                passages.push(Passage::plain(host, guest));
            }
        }
        let mut query = Query::new(Arc::new(Graph::new(self.people().len(), passages)), Kind::Cycles);
        query.via.insert_range(..);
        query.over.extend(required);
        Ok(query)
    }

    fn seating_along(&self, walk: &Walk, is_reversed: bool, query: &Query) -> Seating {
        let mut cycle: Vec<u32> = walk.places(&query.graph).skip(1).collect();
        if is_reversed {
            cycle.reverse();
        }
        self.seating(cycle)
    }

    pub fn count_cycles(&self, budget: &Budget) -> Result<UBig, Halt> {
        count::count(&self.query(budget)?, None, budget)
    }

    pub fn list_cycles(&self, quantity: usize, budget: &Budget) -> Result<Vec<Seating>, Halt> {
        let query = &self.query(budget)?;
        let directions: &[bool] = if self.is_straight { &[false] } else { &[false, true] };
        let walks = match quantity.div_ceil(directions.len()) {
            1 => Vec::from_iter(solve::solve(query, budget)?),
            cycles => solve::list(query, cycles, &query.graph, budget)?,
        };
        let both_ways = |walk| directions.iter().map(move |&is_reversed| self.seating_along(walk, is_reversed, query));
        Ok(walks.iter().flat_map(both_ways).take(quantity).collect())
    }

    pub fn draw_cycles(&self, quantity: usize, random: &mut Random, budget: &Budget) -> Result<Vec<Seating>, Halt> {
        let (query, seed) = (self.query(budget)?, random.below(1 << 30) as u64);
        let walks = count::pick(&query, Wanted::Drawn { quantity, seed }, budget)?;
        Ok(walks.iter().map(|walk| self.seating_along(walk, random.below(2) == 1, &query)).collect())
    }
}
