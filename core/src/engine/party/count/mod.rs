//! How many plans keep the rules.
//!
//! The groups that the rules name are given tables one after another. A state says how full each table is, but not
//! which of two like tables is which. `rows` deals with `beside` and `apart`, and the other guests are only counted.

mod mixes;
mod rows;

use dashu_int::{IBig, UBig};
use indexmap::IndexSet;
use rustc_hash::FxHashMap;

use super::plain;
use crate::base::budget::{Budget, Halt, Meter, unless_spent};
use crate::base::number::{admit_bits, log2};
use crate::model::party::{Demand, Groups, Guest, Party, pairs};
use rows::Rows;

/// Wishes do not matter.
pub fn count(party: &Party, budget: &Budget) -> Result<UBig, Halt> {
    crate::engine::require_whole_build()?;
    budget.announce("the groups take tables in turn\nfewer rules, or tables of one size, would make it easier".into());
    counted(&party.without_wishes(), &mut budget.meter())
}

/// `None` if the ration runs out.
pub(super) fn is_none(party: &Party, ration: u64, budget: &Budget) -> Result<Option<bool>, Halt> {
    let party = Party { sittings: if party.mixes() { party.sittings } else { 1 }, ..party.clone() };
    Ok(unless_spent(counted(&party, &mut budget.rationed(ration)))?.map(|count| count.is_zero()))
}

fn counted(party: &Party, meter: &mut Meter) -> Result<UBig, Halt> {
    if plain::objection(party).is_some() {
        return Ok(UBig::ZERO);
    }
    if party.mixes() {
        return mixes::count(party, meter);
    }
    let once = Counter::new(party, meter)?.count(meter)?;
    admit_bits(log2(&(&once + 1u8)) * party.sittings as f64).or(Err(Halt::TooManyDigits))?;
    Ok(once.pow(party.sittings))
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Filled {
    /// The first table of its kind; or itself, if a rule names it.
    table: u32,
    guests: u16,
    /// How many pairs of them are taken to be side by side.
    joins: u16,
    /// The groups here that still matter.
    groups: smallvec::SmallVec<[u32; 2]>,
}

/// In order.
type State = Vec<Filled>;
type Ways = FxHashMap<State, IBig>;

struct Counter<'a> {
    party: &'a Party,
    groups: Groups,
    pins: FxHashMap<usize, usize>,
    /// For each group: those that must be at other tables; those that a rule links it to; and whether one names it.
    foes: Vec<Vec<usize>>,
    links: Vec<Vec<usize>>,
    is_named: Vec<bool>,
    rows: Rows,
}

impl<'a> Counter<'a> {
    fn new(party: &'a Party, meter: &mut Meter) -> Result<Counter<'a>, Halt> {
        let groups = party.groups();
        let count = groups.members.len();
        let mut pins = FxHashMap::default();
        let [mut foes, mut links] = [(); 2].map(|()| vec![Vec::new(); count]);
        let mut is_named = vec![false; count];
        for rule in &party.rules {
            let own = Vec::from_iter(rule.guests.iter().map(|&guest| groups.of[guest]));
            for &group in &own {
                is_named[group] = true;
                pins.extend((rule.demand == Demand::Seat).then_some((group, rule.table)));
            }
            for [one, other] in pairs(&own).filter(|_| matches!(rule.demand, Demand::Separate | Demand::Apart)) {
                meter.tick(4)?;
                for [one, other] in [[one, other], [other, one]] {
                    links[one].push(other);
                    foes[one].extend((rule.demand == Demand::Separate).then_some(other));
                }
            }
        }
        Ok(Counter { party, groups, pins, foes, links, is_named, rows: Rows::new(party) })
    }

    fn count(&mut self, meter: &mut Meter) -> Result<UBig, Halt> {
        let tables = &self.party.tables;
        let mut first_of_kind = FxHashMap::default();
        let empty = |number: usize| {
            let is_named = self.pins.values().any(|&table| table == number);
            let table = if is_named { number } else { *first_of_kind.entry(tables[number].kind()).or_insert(number) };
            Filled { table: table as u32, guests: 0, joins: 0, groups: Default::default() }
        };
        let mut start = State::from_iter((0..tables.len()).map(empty));
        start.sort_unstable();
        let mut ways = Ways::from_iter([(start, IBig::ONE)]);
        let mut others = self.party.guests.len();
        let mut is_done = vec![false; self.links.len()];
        // The large groups leave the fewest states.
        let mut named = Vec::from_iter((0..self.links.len()).filter(|&group| self.is_named[group]));
        named.sort_by_key(|&group| std::cmp::Reverse(self.groups.members[group].len()));
        for first in named {
            let mut linked = IndexSet::<usize>::from_iter(Some(first).filter(|&group| !is_done[group]));
            let mut next = 0;
            while let Some(&group) = linked.get_index(next) {
                linked.extend(&self.links[group]);
                is_done[group] = true;
                others -= self.groups.members[group].len();
                ways = self.with_group(ways, group, &is_done, meter)?;
                next += 1;
            }
            if linked.iter().any(|&group| self.has_rows(group)) {
                ways = self.with_rows(ways, meter)?;
            }
        }
        let mut total = IBig::ZERO;
        let mut known = FxHashMap::default();
        for (state, ways) in ways {
            meter.tick(20 * state.len())?;
            total += self.with_chairs(&state, ways) * self.for_the_others(&state, others, &mut known, meter)?;
        }
        Ok(total.try_into().expect("the terms add up to a count"))
    }

    fn has_rows(&self, group: usize) -> bool {
        self.groups.members[group].iter().any(|&guest| self.rows.names(guest))
    }

    fn with_group(&self, ways: Ways, group: usize, is_done: &[bool], meter: &mut Meter) -> Result<Ways, Halt> {
        let size = self.groups.members[group].len();
        let still_matters = |&mut own: &mut u32| {
            self.has_rows(own as usize) || self.foes[own as usize].iter().any(|&foe| !is_done[foe])
        };
        let mut next = Ways::default();
        for (state, ways) in ways {
            let mut index = 0;
            for alike in state.chunk_by(|one, other| one == other) {
                let Filled { table, guests, ref groups, .. } = alike[0];
                index += alike.len();
                if usize::from(guests) + size > self.party.tables[table as usize].seats
                    || self.pins.get(&group).is_some_and(|&pin| pin != table as usize)
                    || groups.iter().any(|&other| self.foes[group].contains(&(other as usize)))
                {
                    continue;
                }
                let mut state = state.clone();
                state[index - 1].guests += size as u16;
                state[index - 1].groups.push(group as u32);
                state.iter_mut().for_each(|filled| filled.groups.retain(still_matters));
                add(&mut next, state, &ways * alike.len(), meter)?;
            }
        }
        Ok(next)
    }

    /// Once all the groups that are linked to one another have their tables.
    fn with_rows(&mut self, ways: Ways, meter: &mut Meter) -> Result<Ways, Halt> {
        let mut done = Ways::default();
        let mut pending = ways;
        while !pending.is_empty() {
            for (mut state, ways) in std::mem::take(&mut pending) {
                let Some(index) = state.iter().position(|filled| !filled.groups.is_empty()) else {
                    add(&mut done, state, ways, meter)?;
                    continue;
                };
                let groups = std::mem::take(&mut state[index].groups);
                let members = groups.into_iter().flat_map(|group| &self.groups.members[group as usize]);
                let guests: Vec<Guest> = members.copied().filter(|&guest| self.rows.names(guest)).collect();
                let may_close = self.party.tables[state[index].table as usize].kind() == (guests.len(), false);
                for (joins, weight) in self.rows.by_joins(guests, may_close, meter)? {
                    let mut state = state.clone();
                    state[index].joins += joins;
                    add(&mut pending, state, &ways * weight, meter)?;
                }
            }
        }
        Ok(done)
    }

    /// Times the ways to give chairs to those at the tables, with each row of them taken as one.
    fn with_chairs(&self, state: &State, mut ways: IBig) -> IBig {
        for &Filled { table, guests, joins, .. } in state.iter().filter(|filled| filled.guests > 0) {
            let table = &self.party.tables[table as usize];
            let places = (table.seats - usize::from(joins)).saturating_sub(usize::from(!table.is_straight));
            for choices in table.seats - usize::from(guests) + 1..=places {
                ways *= choices;
            }
            // There, a row and its reverse are one.
            if table.kind() == (2, false) && joins == 1 {
                ways /= 2;
            }
        }
        ways
    }

    /// The ways to seat so many more. The first at a round table has only one way.
    fn for_the_others(
        &self,
        state: &State,
        others: usize,
        known: &mut FxHashMap<Vec<usize>, IBig>,
        meter: &mut Meter,
    ) -> Result<IBig, Halt> {
        let table = |filled: &Filled| &self.party.tables[filled.table as usize];
        let untouched = state.iter().filter(|filled| filled.guests == 0 && !table(filled).is_straight);
        let untouched = Vec::from_iter(untouched.map(|filled| table(filled).seats));
        if let Some(ways) = known.get(&untouched) {
            return Ok(ways.clone());
        }
        let spare = self.party.chairs() - self.party.guests.len();
        let plain_chairs = spare + others - untouched.iter().sum::<usize>();
        // By how many chairs are left empty: the ways to choose those, times the seats of each round table if it is
        // wholly empty. Dividing by all of those seats then turns each table that is not.
        let mut choices = vec![UBig::ONE];
        for (seats, is_round) in untouched.iter().map(|&seats| (seats, true)).chain([(plain_chairs, false)]) {
            let mut next = vec![UBig::ZERO; (choices.len() + seats).min(spare + 1)];
            let mut binomial = UBig::ONE;
            for empty in 0..=seats.min(spare) {
                let weight = if is_round && empty == seats { UBig::from(seats) } else { binomial.clone() };
                for (total, ways) in next[empty..].iter_mut().zip(&choices) {
                    meter.tick(4 + ways.as_words().len() * weight.as_words().len())?;
                    *total += ways * &weight;
                }
                binomial = binomial * (seats - empty) / (empty + 1);
            }
            choices = next;
        }
        let orders = crate::base::number::combinatorics::factorial(others as u64, meter.budget)?;
        let turns: UBig = untouched.iter().map(|&seats| UBig::from(seats)).product();
        let ways = IBig::from(choices.get(spare).map_or(UBig::ZERO, |choices| choices * orders / turns));
        Ok(known.entry(untouched).or_insert(ways).clone())
    }
}

fn add(all: &mut Ways, mut state: State, ways: IBig, meter: &mut Meter) -> Result<(), Halt> {
    meter.tick(30 + 6 * state.len())?;
    if all.len() == all.capacity() {
        meter.budget.reserve(2 * all.len() * (100 + size_of_val(&state[..])))?;
    }
    state.sort_unstable();
    *all.entry(state).or_default() += ways;
    Ok(())
}
