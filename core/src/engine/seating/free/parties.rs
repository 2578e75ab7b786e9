//! The people whom `beside` chains together. Such a party sits down as one, either way round.

use super::Ring;
use crate::base::budget::{Budget, Halt};
use crate::model::seating::Person;

/// For a ring in which nobody must have more than two neighbours.
impl Ring {
    /// The party that has `end` at one end, from there. In a closed circle it goes round once.
    pub(super) fn party(&self, end: Person) -> impl Iterator<Item = Person> {
        let onwards = move |&(before, person): &(Person, Person)| {
            let next = self.required[person as usize].iter().find(|&&next| next != before && next != end)?;
            Some((person, *next))
        };
        std::iter::successors(Some((end, end)), onwards).map(|(_, person)| person)
    }

    /// The two ends of each party; somebody alone is both. A circle of everybody is opened at the first host.
    pub(super) fn parties(&self, budget: &Budget) -> Result<Vec<[Person; 2]>, Halt> {
        let mut parties = Vec::new();
        budget.grow(&mut parties, self.people().len())?;
        let ends = |end| [end, self.party(end).last().unwrap_or(end)];
        let open = self.people().filter(|&person| self.required[person as usize].len() < 2);
        parties.extend(open.map(ends).filter(|[first, last]| first <= last));
        if parties.is_empty() {
            parties.push(ends(0));
        }
        Ok(parties)
    }

    /// The party from one of its ends to the other.
    pub(super) fn party_between(&self, [first, last]: [Person; 2]) -> impl Iterator<Item = Person> {
        let is_circle = self.required[first as usize].len() == 2;
        let onwards = move |&(before, person): &(Person, Person)| {
            let next = self.required[person as usize].iter().find(|&&next| next != before)?;
            (person != last).then_some((person, *next))
        };
        std::iter::successors(Some((if is_circle { last } else { first }, first)), onwards).map(|(_, person)| person)
    }

    pub(super) fn short_circle(&self) -> Option<Vec<Person>> {
        let mut is_in_chain = vec![false; self.people().len()];
        for end in self.people().filter(|&person| self.required[person as usize].len() < 2) {
            self.party(end).for_each(|person| is_in_chain[person as usize] = true);
        }
        let circle: Vec<Person> = self.party(self.people().find(|&person| !is_in_chain[person as usize])?).collect();
        (circle.len() < self.people().len()).then_some(circle)
    }
}
