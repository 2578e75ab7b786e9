//! Exactly uniform free seatings: the parties are seated at random, again and again until no neighbours are forbidden.
//!
//! What a seed gives depends on the constants here.

use super::Ring;
use crate::base::budget::{Budget, Halt, Meter, unless_spent};
use crate::base::random::Random;
use crate::engine::seating::{keep, patient};
use crate::model::seating::{Person, Seating, is_host};

/// Trials are given up once they have placed this many parties in vain, and so many more for each party there is.
const PATIENCE: (u64, u64) = (1 << 26, 400);

/// The parties that have a host at each end, those with a guest at each, and those with one of each, host first. The
/// first two kinds are equally many, and alternate. The third can go anywhere, but only one way round.
struct Parties([Vec<[Person; 2]>; 3]);

const MIXED: usize = 2;

impl Ring {
    pub fn sample(&self, quantity: usize, random: &mut Random, budget: &Budget) -> Result<Vec<Seating>, Halt> {
        let mut found = Vec::new();
        if self.is_possible(budget)? == Some(false) {
            return Ok(found);
        }
        let mut parties = Parties(Default::default());
        for [first, last] in self.parties(budget)? {
            let kind = if is_host(first) == is_host(last) { first as usize % 2 } else { MIXED };
            budget.grow(&mut parties.0[kind], 1)?;
            parties.0[kind].push(if is_host(first) { [first, last] } else { [last, first] });
        }
        let ration = PATIENCE.0 + PATIENCE.1 * self.people().len() as u64;
        let mut meter = budget.meter();
        while found.len() < quantity {
            let Some(seating) = unless_spent(parties.succeed(self, random, &mut patient(ration, &found, budget)))?
            else {
                found.extend(self.draw_cycles(quantity - found.len(), random, budget)?);
                break;
            };
            meter.tick(100 + 10 * seating.len())?;
            keep(&mut found, seating, budget)?;
        }
        Ok(found)
    }
}

impl Parties {
    fn succeed(&mut self, ring: &Ring, random: &mut Random, meter: &mut Meter) -> Result<Seating, Halt> {
        let mut seated = Vec::new();
        meter.budget.grow(&mut seated, self.0.iter().map(Vec::len).sum())?;
        while !self.attempt(ring, &mut seated, random) {
            meter.tick(seated.len())?;
        }
        let mut cycle: Vec<Person> = seated.into_iter().flat_map(|ends| ring.party_between(ends)).collect();
        // Where all the parties are mixed, each has been seated host first.
        if random.below(2) == 1 {
            cycle.reverse();
        }
        Ok(ring.seating(cycle))
    }

    /// Begins with one particular party. The rest come in a random order, except that the sides must alternate.
    fn attempt(&mut self, ring: &Ring, seated: &mut Vec<[Person; 2]>, random: &mut Random) -> bool {
        let mut taken = [0; 3];
        let total: usize = self.0.iter().map(Vec::len).sum();
        seated.clear();
        for turn in 0..total {
            let side = seated.last().map_or(0, |[_, last]| usize::from(is_host(*last)));
            let is_mixed = match turn {
                0 => self.0[0].is_empty(),
                _ => random.below(total - turn) < self.0[MIXED].len() - taken[MIXED],
            };
            let kind = if is_mixed { MIXED } else { side };
            let left = &mut self.0[kind][taken[kind]..];
            left.swap(0, if turn == 0 { 0 } else { random.below(left.len()) });
            taken[kind] += 1;
            let [first, last] = left[0];
            let is_turned = if is_mixed { side == 1 } else { first != last && random.below(2) == 1 };
            let ends = if is_turned { [last, first] } else { [first, last] };
            if seated.last().is_some_and(|&[_, before]| !ring.allows(before, ends[0])) {
                return false;
            }
            seated.push(ends);
        }
        ring.allows(seated[total - 1][1], seated[0][0])
    }
}
