//! The first few free seatings, by seating one party after another and backing out of dead ends.

use std::cmp::Reverse;

use super::Ring;
use crate::base::budget::{Budget, Halt, Meter, unless_spent};
use crate::base::random::Random;
use crate::engine::seating::keep;
use crate::engine::seating::links::Links;
use crate::model::seating::{Person, Seating, partner};

impl Ring {
    pub fn list(&self, quantity: usize, budget: &Budget) -> Result<Vec<Seating>, Halt> {
        self.list_by_search(quantity, budget)?.map_or_else(|| self.list_cycles(quantity, budget), Ok)
    }

    /// Whether there is a seating; `None` if that would take long to find out.
    pub fn is_possible(&self, budget: &Budget) -> Result<Option<bool>, Halt> {
        const MOST_COUPLES_TO_SETTLE: usize = 10;
        let found = match self.list_by_search(1, budget)? {
            None if self.couples() <= MOST_COUPLES_TO_SETTLE => Some(self.list_cycles(1, budget)?),
            found => found,
        };
        Ok(found.map(|found| !found.is_empty()))
    }

    /// An early choice can doom all that follows it, so a search that is slow is begun again in another order.
    fn list_by_search(&self, quantity: usize, budget: &Budget) -> Result<Option<Vec<Seating>>, Halt> {
        const ATTEMPTS: u64 = 12;
        if self.obstacle().is_some() {
            return Ok(Some(Vec::new()));
        }
        let mut parties = self.parties(budget)?;
        for seed in 0..ATTEMPTS {
            // Those who are the hardest to seat go first, while there is a choice of neighbours.
            parties.sort_by_key(|ends| Reverse(ends.map(|end| self.forbidden[end as usize].len()).into_iter().max()));
            if let Some(found) = unless_spent(self.search(&parties, quantity, budget))? {
                return Ok(Some(found));
            }
            Random::new(seed).shuffle(&mut parties);
        }
        Ok(None)
    }

    fn search(&self, parties: &[[Person; 2]], quantity: usize, budget: &Budget) -> Result<Vec<Seating>, Halt> {
        let people = self.people().end;
        let rules: usize = self.forbidden.iter().map(|others| others.len()).sum();
        let patience = 300_000 + 20 * rules as u64;
        // The ends of the parties that are still standing: hosts in one ring, and guests in another.
        let mut search = Search {
            ring: self,
            standing: Links::new(people as usize + 2, budget)?,
            far_ends: budget.filled(0, people as usize)?,
            patience,
            meter: budget.rationed(patience),
            found: Vec::new(),
        };
        for side in 0..2 {
            let ends = parties[1..].iter().flat_map(|&[first, last]| [Some(first), (last != first).then_some(last)]);
            search.standing.add_ring(people + side, ends.flatten().filter(|end| end % 2 == side));
        }
        for &[first, last] in parties {
            (search.far_ends[first as usize], search.far_ends[last as usize]) = (last, first);
        }
        for first in search.ends(parties[0][0]) {
            if search.is_right_way_round(first) {
                search.run(first, parties.len(), quantity)?;
            }
        }
        Ok(search.found)
    }
}

struct Search<'a> {
    ring: &'a Ring,
    standing: Links,
    far_ends: Vec<Person>,
    /// The steps allowed from one seating to the next.
    patience: u64,
    meter: Meter<'a>,
    found: Vec<Seating>,
}

impl Search<'_> {
    /// Adds the seatings in which the first party has `first` before its other members.
    fn run(&mut self, first: Person, parties: usize, quantity: usize) -> Result<(), Halt> {
        let (ring, people) = (self.ring, self.ring.people().end);
        // The head of the ring of those who could come after a party.
        let head_after = |far_ends: &[Person], near: Person| people + partner(far_ends[near as usize]) % 2;
        let (mut seated, mut tried) = (vec![first], head_after(&self.far_ends, first));
        while let Some(&near) = seated.last().filter(|_| self.found.len() < quantity) {
            self.meter.tick(1)?;
            let far = self.far_ends[near as usize];
            tried = self.standing.after(tried);
            if tried < people {
                if ring.allows(far, tried) && self.is_right_way_round(tried) {
                    seated.push(tried);
                    self.ends(tried).for_each(|end| self.standing.take_out(end));
                    tried = head_after(&self.far_ends, tried);
                }
                continue;
            }
            if seated.len() == parties && ring.allows(far, first) {
                self.note(&seated)?;
            }
            seated.pop();
            if !seated.is_empty() {
                self.ends(near).rev().for_each(|end| self.standing.put_back(end));
            }
            tried = near;
        }
        Ok(())
    }

    /// A bench has one direction, so the party that closes it into a ring has too.
    fn is_right_way_round(&self, near: Person) -> bool {
        self.ring.is_real(self.far_ends[near as usize])
    }

    fn ends(&self, near: Person) -> impl DoubleEndedIterator<Item = Person> + use<> {
        let far = self.far_ends[near as usize];
        std::iter::once(near).chain((far != near).then_some(far))
    }

    fn note(&mut self, seated: &[Person]) -> Result<(), Halt> {
        let (ring, budget) = (self.ring, self.meter.budget);
        let party = |&near: &Person| ring.party_between([near, self.far_ends[near as usize]]);
        let cycle: Vec<Person> = seated.iter().flat_map(party).collect();
        keep(&mut self.found, ring.seating(cycle), budget)?;
        self.meter = budget.rationed(self.patience);
        budget.poll()
    }
}
