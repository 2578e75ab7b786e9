//! Who comes to dinner, and who must or must not be neighbours.

use compact_str::{CompactString, format_compact};

/// Twice the number of the couple, counted from 0; and one more for its second member. The first of a couple is called
/// a host here, and the second a guest. Hosts and guests sit alternately.
pub type Person = u32;

pub fn is_host(person: Person) -> bool {
    person.is_multiple_of(2)
}

pub fn partner(person: Person) -> Person {
    person ^ 1
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Layout {
    /// A bench, whose ends do not meet.
    pub is_straight: bool,
    /// Only the first host keeps a chair.
    pub is_free: bool,
}

impl Layout {
    pub fn in_words(self) -> &'static str {
        if self.is_straight { "along a bench" } else { "round a table" }
    }
}

#[derive(Debug, Default)]
pub struct Table {
    pub couples: usize,
    /// By person; empty where the couples are only numbered.
    pub names: Vec<CompactString>,
    /// Each a host and a guest who are not partners, and each once.
    pub apart: Vec<[Person; 2]>,
    /// Each a host and a guest, and each once.
    pub beside: Vec<[Person; 2]>,
}

impl Table {
    pub fn numbered(couples: usize) -> Table {
        Table { couples, ..Table::default() }
    }

    pub fn has_rules(&self) -> bool {
        !self.apart.is_empty() || !self.beside.is_empty()
    }

    pub fn name(&self, person: Person) -> CompactString {
        let numbered = || format_compact!("{}{}", if is_host(person) { 'A' } else { 'B' }, person / 2 + 1);
        self.names.get(person as usize).cloned().unwrap_or_else(numbered)
    }

    /// Each host with their partner.
    pub fn partners(&self) -> impl Iterator<Item = [Person; 2]> {
        (0..self.couples as Person).map(|couple| [2 * couple, 2 * couple + 1])
    }

    /// The pairs that may not be neighbours.
    pub fn forbidden(&self) -> impl Iterator<Item = [Person; 2]> {
        self.partners().chain(self.apart.iter().copied())
    }
}

/// Everybody in order, from the first host.
pub type Seating = Vec<Person>;

/// Why there is no seating.
#[derive(Debug)]
pub enum Refusal {
    /// No order of the hosts would help.
    Obstacle(Obstacle),
    /// With the hosts where they are. The flag says whether they could be seated `freely`, if that was found out.
    Shortage(Shortage, Option<bool>),
    /// Every order was ruled out, for no one reason.
    Exhausted,
}

/// What rules out every seating, in whatever order the hosts are.
#[derive(Debug)]
pub enum Obstacle {
    /// They must be neighbours, and may not be.
    Contradiction([Person; 2]),
    /// The one must be beside all these, and has no room for them.
    Crowded(Person, Vec<Person>),
    /// The one may be beside only these, who are too few.
    Lonely(Person, Vec<Person>),
    /// They must sit in a closed circle, which leaves others out or is on a bench.
    Circle(Vec<Person>),
}

/// A chair is given by the host before it.
#[derive(Debug)]
pub enum Shortage {
    /// These guests can take only these chairs, which are fewer.
    OfChairs { guests: Vec<Person>, chairs: Vec<Person> },
    /// These chairs can be taken only by these guests, who are fewer.
    OfGuests { guests: Vec<Person>, chairs: Vec<Person> },
}
