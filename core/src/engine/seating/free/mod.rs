//! Seatings in which only the first host keeps a chair. Each is a cycle through everybody, taken in one direction.

mod cycles;
pub mod forests;
mod listing;
mod parties;
mod sampling;

use dashu_int::UBig;
use smallvec::SmallVec;

use super::{Layout, Person, Seating, Table, is_host};
use crate::base::budget::{Budget, Halt};
use crate::model::seating::Obstacle;
use forests::Sweep;

/// Who may not be neighbours, and who must be. A bench is closed into a ring by one more couple, who are nobody: the
/// guest is between the first host and the host, who is beside whoever sits last.
pub struct Ring {
    is_straight: bool,
    /// For each person, in order.
    forbidden: Vec<SmallVec<[Person; 2]>>,
    required: Vec<SmallVec<[Person; 2]>>,
}

impl Ring {
    /// For one couple or more.
    pub fn new(table: &Table, layout: Layout, budget: &Budget) -> Result<Ring, Halt> {
        let real = 2 * table.couples as Person;
        let closing = [[0, real + 1], [real, real + 1]].into_iter().filter(|_| layout.is_straight);
        let by_person = |pairs: &mut dyn Iterator<Item = [Person; 2]>| {
            let mut others = budget.filled(SmallVec::new(), real as usize + 2 * usize::from(layout.is_straight))?;
            for [host, guest] in pairs {
                others[host as usize].push(guest);
                others[guest as usize].push(host);
            }
            others.iter_mut().for_each(|others: &mut SmallVec<[Person; 2]>| others.sort_unstable());
            budget.poll().map(|()| others)
        };
        Ok(Ring {
            is_straight: layout.is_straight,
            forbidden: by_person(&mut table.forbidden())?,
            required: by_person(&mut table.beside.iter().copied().chain(closing))?,
        })
    }

    fn people(&self) -> std::ops::Range<Person> {
        0..self.forbidden.len() as Person
    }

    fn couples(&self) -> usize {
        self.forbidden.len() / 2
    }

    fn is_real(&self, person: Person) -> bool {
        !self.is_straight || person < self.people().end - 2
    }

    fn allows(&self, one: Person, other: Person) -> bool {
        is_host(one) != is_host(other) && self.forbidden[one as usize].binary_search(&other).is_err()
    }

    pub fn obstacle(&self) -> Option<Obstacle> {
        let at = |person: Person| {
            let required = &self.required[person as usize];
            if let Some(&other) = required.iter().find(|&&other| !self.allows(person, other)) {
                return Some(Obstacle::Contradiction([person, other]));
            }
            let real = |other: &Person| self.is_real(*other);
            if required.len() > 2 {
                return Some(Obstacle::Crowded(person, required.iter().copied().filter(real).collect()));
            }
            // On a bench, the guest who is nobody is no neighbour for any host but the first.
            let out_of_reach = usize::from(self.is_straight && is_host(person) && person != 0 && real(&person));
            (self.couples() - self.forbidden[person as usize].len() - out_of_reach < 2).then(|| {
                let allowed = self.people().filter(|&other| self.allows(person, other));
                Obstacle::Lonely(person, allowed.filter(real).collect())
            })
        };
        self.people().find_map(at).or_else(|| self.short_circle().map(Obstacle::Circle))
    }

    /// The seating that goes round a cycle in the order given; but along a bench, in the only direction that it can.
    fn seating(&self, mut cycle: Vec<Person>) -> Seating {
        let first = cycle.iter().position(|&person| person == 0).unwrap_or(0);
        cycle.rotate_left(first);
        if !self.is_real(cycle[1]) {
            cycle[1..].reverse();
        }
        cycle.retain(|&person| self.is_real(person));
        cycle
    }

    /// `None` where the rules are so many that the allowed pairs are the easier to work with.
    fn sweep(&self, budget: &Budget) -> Result<Option<Sweep<'_>>, Halt> {
        let forbidden = self.forbidden.iter().map(SmallVec::len).sum::<usize>() / 2;
        (3 * forbidden <= self.couples().pow(2)).then(|| Sweep::new(self, budget)).transpose()
    }

    pub fn count(&self, budget: &Budget) -> Result<UBig, Halt> {
        if self.obstacle().is_some() {
            return Ok(UBig::ZERO);
        }
        let cycles = match self.sweep(budget)? {
            Some(sweep) => sweep.cycles(budget)?,
            None => self.count_cycles(budget)?,
        };
        Ok(if self.is_straight { cycles } else { cycles * 2u8 })
    }

    pub fn counting_method(&self, budget: &Budget) -> Result<&'static str, Halt> {
        Ok(match self.obstacle() {
            Some(_) => "none: the rules cannot all be kept",
            None if self.sweep(budget)?.is_some() => "inclusion and exclusion over the chains of forbidden neighbours",
            None => "count the cycles through everybody, in the maze of those who may be neighbours",
        })
    }
}
