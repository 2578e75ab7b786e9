//! `beside` and `apart` at one table, by inclusion and exclusion.
//!
//! Each way to join guests into rows counts once for each direction of each row. It must join every pair that is to be
//! beside each other. It may join a pair that is to be apart, and that changes its sign.

use dashu_int::IBig;
use fixedbitset::FixedBitSet;
use rustc_hash::FxHashMap;

use crate::base::budget::{Halt, Meter};
use crate::model::party::{Guest, Party, pairs};

type ByJoins = Vec<(u16, IBig)>;

pub(super) struct Rows {
    /// For each guest, the others of their rules, and whether each is to be beside them.
    links: Vec<FxHashMap<Guest, bool>>,
    known: FxHashMap<(Vec<Guest>, bool), ByJoins>,
}

/// A row begins with the first guest who has none, grows one way, and then grows the other.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Growing {
    placed: FixedBitSet,
    end: usize,
    /// The guest that it began with, while it is growing the first way.
    first: Option<usize>,
    joins: u16,
}

impl Rows {
    pub fn new(party: &Party) -> Rows {
        let mut links = vec![FxHashMap::default(); party.guests.len()];
        for rule in party.rules.iter().filter(|rule| rule.demand.is_about_chairs()) {
            for [one, other] in pairs(&rule.guests) {
                links[one].insert(other, rule.demand.attracts());
                links[other].insert(one, rule.demand.attracts());
            }
        }
        Rows { links, known: FxHashMap::default() }
    }

    pub fn names(&self, guest: Guest) -> bool {
        !self.links[guest].is_empty()
    }

    /// The signed number of ways with each number of joins. A row that fills a round table `may_close` it.
    pub fn by_joins(&mut self, guests: Vec<Guest>, may_close: bool, meter: &mut Meter) -> Result<ByJoins, Halt> {
        let key = (guests, may_close);
        if let Some(known) = self.known.get(&key) {
            return Ok(known.clone());
        }
        let numbers = FxHashMap::from_iter(key.0.iter().copied().zip(0..));
        let own = |&guest: &Guest| {
            self.links[guest].iter().filter_map(|(other, &is_beside)| Some((*numbers.get(other)?, is_beside))).collect()
        };
        let links: Vec<Vec<(usize, bool)>> = key.0.iter().map(own).collect();
        let mut found = grown(&links, false, meter)?;
        if may_close && links.len() > 2 {
            found.extend(grown(&links, true, meter)?);
        }
        Ok(self.known.entry(key).or_insert(found).clone())
    }
}

fn grown(links: &[Vec<(usize, bool)>], is_a_circle: bool, meter: &mut Meter) -> Result<ByJoins, Halt> {
    let size = links.len();
    let signed = |ways: &IBig, is_beside: bool| if is_beside { ways.clone() } else { -ways };
    let start = Growing { placed: crate::base::sets::set_of(size, [0]), end: 0, first: Some(0), joins: 0 };
    let mut layer = FxHashMap::from_iter([(start, IBig::ONE)]);
    for placed in 1..size {
        let mut next = FxHashMap::<Growing, IBig>::default();
        meter.budget.reserve(300 * layer.len())?;
        for (row, ways) in &layer {
            let mut place = |guest: usize, after: Option<usize>, first: Option<usize>, ways: IBig| {
                let closes = |other| is_a_circle && placed + 1 == size && other == 0;
                let is_parted = |&(other, is_beside): &(usize, bool)| {
                    is_beside && row.placed[other] && Some(other) != after && !closes(other)
                };
                if !row.placed[guest] && !links[guest].iter().any(is_parted) {
                    let mut row =
                        Growing { end: guest, first, joins: row.joins + u16::from(after.is_some()), ..row.clone() };
                    row.placed.insert(guest);
                    *next.entry(row).or_default() += ways;
                }
                meter.tick(20 + links[guest].len())
            };
            let other_way = row.first.filter(|_| !is_a_circle).map(|first| (first, None));
            for (end, first) in [(row.end, row.first)].into_iter().chain(other_way) {
                for &(guest, is_beside) in &links[end] {
                    place(guest, Some(end), first, signed(ways, is_beside))?;
                }
            }
            if let Some(guest) = row.placed.zeroes().next().filter(|_| !is_a_circle) {
                place(guest, None, Some(guest), ways.clone())?;
            }
        }
        layer = next;
    }
    let mut totals = std::collections::BTreeMap::<u16, IBig>::new();
    for (row, ways) in layer {
        match links[row.end].iter().find(|&&(other, _)| other == 0) {
            _ if !is_a_circle => *totals.entry(row.joins).or_default() += ways,
            Some(&(_, is_beside)) => *totals.entry(row.joins + 1).or_default() += signed(&ways, is_beside),
            None => {}
        }
    }
    Ok(totals.into_iter().collect())
}
