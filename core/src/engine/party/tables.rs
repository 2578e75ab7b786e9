//! Which table each group has in each sitting. It is annealed, by exchanging a few groups between two tables.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::cost::Cost;
use super::plain;
use crate::base::budget::{Budget, Halt, Meter};
use crate::base::random::Dice;
use crate::model::party::{Demand, Groups, Guest, Party, pairs};

/// In looks. Uneven tables cost about 1000 for each guest.
const ALONE: i64 = 5000;
const MEETING_AGAIN: i64 = 300;

const NOWHERE: usize = usize::MAX;

/// What is asked of one group.
#[derive(Clone, Default)]
struct Terms {
    /// What it costs wherever it is; and then the change if it shares a table with another group, or is at some table.
    anywhere: Cost,
    with: Vec<(usize, Cost)>,
    at: Vec<(usize, Cost)>,
    /// Those and the tables that it is drawn to.
    friends: Vec<usize>,
    homes: Vec<usize>,
    /// Each `apart` that could crowd a table: its number, how many of it are in this group, and its cost.
    crowds: Vec<(usize, usize, Cost)>,
}

#[derive(Clone)]
struct Sitting {
    table_of: Vec<usize>,
    groups_at: Vec<Vec<usize>>,
    guests_at: Vec<usize>,
    /// By the number of an `apart` and a table, how many of it are there.
    crowds: FxHashMap<[usize; 2], usize>,
}

pub(super) struct Tables<'a> {
    party: &'a Party,
    groups: Groups,
    terms: Vec<Terms>,
    /// For each two guests who meet again; and for each two groups, how often they meet.
    mixing: Cost,
    met: Vec<u16>,
    sittings: Vec<Sitting>,
    cost: Cost,
    /// The groups of the last exchange, each with where it came from.
    moved: SmallVec<[(usize, usize); 8]>,
}

impl<'a> Tables<'a> {
    /// Each group begins where it costs least, the largest and the pinned first.
    pub fn new(party: &'a Party, dice: &mut Dice, budget: &Budget) -> Result<Tables<'a>, Halt> {
        let meter = &mut budget.meter();
        let groups = party.groups();
        let count = groups.members.len();
        let of_a_mix = |rule: &crate::model::party::Rule| match rule.demand {
            Demand::MixTables => Cost::of(rule),
            Demand::MixNeighbours => Cost::in_looks(MEETING_AGAIN),
            _ => Cost::ZERO,
        };
        let pairs = if party.mixes() { count * count } else { 0 };
        budget.reserve(2 * pairs + 64 * party.sittings * party.chairs())?;
        let tables = party.tables.len();
        let empty = Sitting {
            table_of: vec![NOWHERE; count],
            groups_at: vec![Vec::new(); tables],
            guests_at: vec![0; tables],
            crowds: FxHashMap::default(),
        };
        let mut own = Tables {
            party,
            terms: terms(party, &groups, meter)?,
            groups,
            mixing: party.rules.iter().map(of_a_mix).sum(),
            met: vec![0; pairs],
            sittings: vec![empty; party.sittings],
            cost: Cost::ZERO,
            moved: SmallVec::new(),
        };
        let mut order = Vec::from_iter(0..count);
        for sitting in 0..party.sittings {
            dice.shuffle(&mut order);
            order.sort_by_key(|&group| std::cmp::Reverse((own.terms[group].anywhere.rules, own.size(group))));
            for &group in &order {
                meter.tick(tables * own.work(group))?;
                let room_left = |table: usize| {
                    party.tables[table].seats.abs_diff(own.sittings[sitting].guests_at[table] + own.size(group))
                };
                let first = dice.below(tables);
                let best = (first..tables).chain(0..first).min_by_key(|&table| {
                    let Cost { rules, wishes, .. } = own.stake(sitting, group, table);
                    (rules, wishes, room_left(table))
                });
                own.put(sitting, group, best.unwrap_or(first));
            }
        }
        Ok(own)
    }

    pub fn cost(&self) -> Cost {
        self.cost
    }

    /// For each sitting, the table of each guest.
    pub fn of_guests(&self) -> Vec<Vec<usize>> {
        self.sittings
            .iter()
            .map(|sitting| self.groups.of.iter().map(|&group| sitting.table_of[group]).collect())
            .collect()
    }

    fn size(&self, group: usize) -> usize {
        self.groups.members[group].len()
    }

    /// About how many steps it takes to move a group.
    fn work(&self, group: usize) -> usize {
        let mates = if self.met.is_empty() { 0 } else { self.terms.len() / self.party.tables.len() };
        4 + self.terms[group].with.len() + self.terms[group].at.len() + 4 * self.terms[group].crowds.len() + mates
    }

    /// What a group that has no table would add by going to this one.
    fn stake(&self, sitting: usize, group: usize, table: usize) -> Cost {
        let Sitting { table_of, groups_at, guests_at, crowds } = &self.sittings[sitting];
        let seats = self.party.tables[table].seats as i64;
        let of_filling = |guests: usize| {
            let guests = guests as i64;
            let looks = guests * guests * 1000 / seats + if guests == 1 { ALONE } else { 0 };
            Cost { rules: (guests - seats).max(0), wishes: 0, looks }
        };
        let terms = &self.terms[group];
        let mut stake = terms.anywhere + of_filling(guests_at[table] + self.size(group)) - of_filling(guests_at[table]);
        stake += terms.with.iter().filter(|(other, _)| table_of[*other] == table).map(|(_, cost)| *cost).sum();
        stake += terms.at.iter().filter(|(own, _)| *own == table).map(|(_, cost)| *cost).sum();
        for &(rule, guests, cost) in &terms.crowds {
            let there = crowds.get(&[rule, table]).copied().unwrap_or(0);
            let [before, after] =
                [there, there + guests].map(|it| self.party.tables[table].fewest_meetings(Demand::Apart, it));
            stake += cost * (after - before) as i64;
        }
        if !self.met.is_empty() {
            let met = &self.met[group * self.terms.len()..];
            let known: usize =
                groups_at[table].iter().filter(|&&other| met[other] > 0).map(|&other| self.size(other)).sum();
            stake += self.mixing * (known * self.size(group)) as i64;
        }
        stake
    }

    fn count_meetings(&mut self, sitting: usize, group: usize, table: usize, change: i16) {
        for &(rule, guests, _) in &self.terms[group].crowds {
            let there = self.sittings[sitting].crowds.entry([rule, table]).or_default();
            *there = there.wrapping_add_signed(isize::from(change) * guests as isize);
        }
        if self.met.is_empty() {
            return;
        }
        let count = self.terms.len();
        for &other in &self.sittings[sitting].groups_at[table] {
            for index in [group * count + other, other * count + group] {
                self.met[index] = self.met[index].wrapping_add_signed(change);
            }
        }
    }

    fn enter(&mut self, sitting: usize, group: usize, table: usize) {
        self.count_meetings(sitting, group, table, 1);
        let size = self.size(group);
        let own = &mut self.sittings[sitting];
        own.table_of[group] = table;
        own.groups_at[table].push(group);
        own.guests_at[table] += size;
    }

    /// Gives the table that it had.
    fn leave(&mut self, sitting: usize, group: usize) -> usize {
        let size = self.size(group);
        let own = &mut self.sittings[sitting];
        let table = std::mem::replace(&mut own.table_of[group], NOWHERE);
        own.groups_at[table].retain(|&other| other != group);
        own.guests_at[table] -= size;
        self.count_meetings(sitting, group, table, -1);
        table
    }

    fn put(&mut self, sitting: usize, group: usize, table: usize) {
        self.cost += self.stake(sitting, group, table);
        self.enter(sitting, group, table);
    }

    fn lift(&mut self, sitting: usize, group: usize) -> usize {
        let table = self.leave(sitting, group);
        self.cost += -self.stake(sitting, group, table);
        table
    }

    fn breaks_a_rule(&mut self, sitting: usize, group: usize) -> bool {
        let table = self.leave(sitting, group);
        let stake = self.stake(sitting, group, table);
        self.enter(sitting, group, table);
        stake.rules > 0
    }

    /// Each sitting and group that has a part in a broken rule, or in a table that is too full.
    fn culprits(&mut self) -> Vec<(usize, usize)> {
        let groups = self.terms.len();
        let all = (0..self.sittings.len()).flat_map(|sitting| (0..groups).map(move |group| (sitting, group)));
        all.filter(|&(sitting, group)| self.breaks_a_rule(sitting, group)).collect()
    }

    pub fn troubled_guests(&mut self) -> Vec<Guest> {
        self.culprits().into_iter().flat_map(|(_, group)| self.groups.members[group].clone()).collect()
    }

    /// Sends a group to another table, and others to and fro until both tables have room. It is undone unless `accepts`
    /// takes the change in cost. Gives whether it stands.
    fn exchange(
        &mut self,
        (sitting, group): (usize, usize),
        dice: &mut Dice,
        meter: &mut Meter,
        accepts: impl FnOnce(Cost, &mut Dice) -> bool,
    ) -> Result<bool, Halt> {
        const MOST_MOVED: usize = 6;
        meter.tick(10)?;
        let own = &self.sittings[sitting];
        let from = own.table_of[group];
        let lure = match dice.below(4) {
            0 => dice.pick(&self.terms[group].homes),
            1 | 2 => dice.pick(&self.terms[group].friends).map(|friend| own.table_of[friend]),
            _ => None,
        };
        let to = lure.filter(|&table| table != from).unwrap_or_else(|| dice.below(self.party.tables.len()));
        if to == from {
            return Ok(false);
        }
        let ends = [from, to];
        let mut excess = ends.map(|table| own.guests_at[table] as i64 - self.party.tables[table].seats as i64);
        self.moved.clear();
        let mut next = Some((group, 0));
        let mut wants_more = dice.below(4) == 0;
        while let Some((group, side)) = next {
            self.moved.push((group, ends[side]));
            excess[side] -= self.size(group) as i64;
            excess[1 - side] += self.size(group) as i64;
            let fuller = usize::from(excess[1] >= excess[0]);
            let is_settled = excess[fuller] <= 0 && !std::mem::take(&mut wants_more) || dice.below(12) == 0;
            let others = &own.groups_at[ends[fuller]];
            let first = dice.below(others.len().max(1));
            let unmoved = others[first..]
                .iter()
                .chain(&others[..first])
                .find(|&&it| self.moved.iter().all(|(moved, _)| *moved != it));
            next = unmoved.filter(|_| !is_settled && self.moved.len() < MOST_MOVED).map(|&other| (other, fuller));
        }
        let before = self.cost;
        let moved = self.moved.clone();
        for &(group, origin) in &moved {
            meter.tick(3 * self.work(group))?;
            self.lift(sitting, group);
            self.put(sitting, group, from + to - origin);
        }
        if accepts(self.cost - before, dice) {
            return Ok(true);
        }
        for &(group, origin) in &moved {
            self.leave(sitting, group);
            self.enter(sitting, group, origin);
        }
        self.cost = before;
        Ok(false)
    }

    fn anyone(&self, dice: &mut Dice) -> (usize, usize) {
        (dice.below(self.sittings.len()), dice.below(self.terms.len()))
    }

    /// Works on the rules alone, until they are kept or the meter has only `until` steps left.
    pub fn repair(&mut self, until: u64, dice: &mut Dice, meter: &mut Meter) -> Result<(), Halt> {
        const HEAT: f64 = 0.13;
        let mut suspects = Vec::new();
        while self.cost.rules > 0 && meter.left() > until {
            if suspects.is_empty() || suspects.len() > 4 * self.terms.len() * self.sittings.len() {
                meter.tick(10 * self.terms.len() * self.sittings.len())?;
                suspects = self.culprits();
            }
            let index = dice.below(suspects.len());
            let (sitting, suspect) = suspects[index];
            if !self.breaks_a_rule(sitting, suspect) {
                suspects.swap_remove(index);
                continue;
            }
            let own = &self.sittings[sitting];
            let chosen = match dice.below(4) {
                0 => self.anyone(dice),
                1 => (sitting, dice.pick(&own.groups_at[own.table_of[suspect]]).unwrap_or(suspect)),
                _ => (sitting, suspect),
            };
            if self.exchange(chosen, dice, meter, |change, dice| is_taken(change.rules as f64, HEAT, dice))? {
                suspects.extend(self.moved.iter().map(|&(group, _)| (chosen.0, group)));
            }
        }
        Ok(())
    }

    /// Anneals for all of the meter, or until the wishes cost only `least`. It may break rules on the way, at a price
    /// that rises while it does. It ends at the best that kept them, if any did.
    pub fn grant_wishes(&mut self, least: i64, dice: &mut Dice, meter: &mut Meter) -> Result<(), Halt> {
        const STAGES: u64 = 400;
        let weights = || self.party.rules.iter().filter_map(|rule| rule.weight).filter(|&weight| weight > 0);
        let Some(lightest) = weights().min() else { return Ok(()) };
        let hottest = 0.7 * weights().sum::<u64>() as f64 / weights().count() as f64;
        let cooling = libm::pow(0.12 * lightest as f64 / hottest, 1.0 / STAGES as f64);
        let mut best = (self.cost, self.sittings.clone(), self.met.clone());
        let mut heat = hottest;
        let mut price = 4.0 * hottest;
        let stage_steps = meter.left() / (STAGES + 1);
        for _ in 0..STAGES {
            let until = meter.left().saturating_sub(stage_steps).max(stage_steps);
            let [mut tries, mut within_rules] = [0, 0];
            while meter.left() > until && (best.0.rules > 0 || best.0.wishes > least) {
                let accepts = |change: Cost, dice: &mut Dice| {
                    is_taken(change.wishes as f64 + price * change.rules as f64, heat, dice)
                };
                let has_moved = self.exchange(self.anyone(dice), dice, meter, accepts)?;
                if has_moved && (self.cost.rules, self.cost.wishes) < (best.0.rules, best.0.wishes) {
                    meter.budget.meter().tick(self.met.len() / 16 + 10 * self.party.tables.len())?;
                    best = (self.cost, self.sittings.clone(), self.met.clone());
                }
                tries += 1;
                within_rules += usize::from(self.cost.rules == 0);
            }
            price = (price * if 3 * within_rules < tries { 1.15 } else { 0.93 }).clamp(heat, 1e6 * hottest);
            heat *= cooling;
        }
        (self.cost, self.sittings, self.met) = best;
        Ok(())
    }

    /// Fills the tables evenly, as far as that costs nothing else.
    pub fn tidy(&mut self, dice: &mut Dice, meter: &mut Meter) -> Result<(), Halt> {
        const TRIES_A_GROUP: usize = 400;
        const MOST_TRIES: usize = 1_000_000;
        if self.party.guests.len() == self.party.chairs() && self.mixing.looks == 0 {
            return Ok(());
        }
        for _ in 0..MOST_TRIES.min(TRIES_A_GROUP * self.terms.len() * self.sittings.len()) {
            self.exchange(self.anyone(dice), dice, meter, |change, _| change <= Cost::ZERO)?;
        }
        Ok(())
    }

    /// For a guest whose table could not be put in order: from now on, somebody there is to be elsewhere.
    pub fn shun_company(&mut self, sitting: usize, [guest, other]: [Guest; 2], dice: &mut Dice) {
        let [group, other] = [guest, other].map(|guest| self.groups.of[guest]);
        let tables = Vec::from_iter((0..self.sittings.len()).map(|sitting| self.lift(sitting, group)));
        let table = tables[sitting];
        match Some(other).filter(|&other| other != group).or(dice.pick(&self.sittings[sitting].groups_at[table])) {
            Some(other) => {
                self.terms[group].with.push((other, Cost::OF_A_RULE));
                self.terms[other].with.push((group, Cost::OF_A_RULE));
            }
            None => self.terms[group].at.push((table, Cost::OF_A_RULE)),
        }
        for (sitting, table) in tables.into_iter().enumerate() {
            self.put(sitting, group, table);
        }
    }
}

fn is_taken(change: f64, heat: f64, dice: &mut Dice) -> bool {
    change <= 0.0 || change < 20.0 * heat && dice.happens(libm::exp(-change / heat))
}

/// A wish to be beside somebody is taken to be met at their table, and an `apart` wherever there are chairs enough.
fn terms(party: &Party, groups: &Groups, meter: &mut Meter) -> Result<Vec<Terms>, Halt> {
    /// A pin is not given up for a little more room.
    const PIN: i64 = 3;
    let mut terms = vec![Terms::default(); groups.members.len()];
    let mut with = FxHashMap::<[usize; 2], Cost>::default();
    let mut at = FxHashMap::<[usize; 2], Cost>::default();
    let smallest = party.tables.iter().map(|table| table.seats).min().unwrap_or(0);
    for (number, rule) in party.rules.iter().enumerate() {
        let cost = Cost::of(rule);
        let own = Vec::from_iter(rule.guests.iter().map(|&guest| groups.of[guest]));
        match rule.demand {
            Demand::Seat => {
                let cost = if rule.is_a_wish() { cost } else { cost * PIN };
                for group in own {
                    terms[group].anywhere += cost;
                    *at.entry([group, rule.table]).or_default() += -cost;
                }
            }
            Demand::Together | Demand::Beside | Demand::Separate => {
                meter.tick(own.len().pow(2))?;
                for [one, other] in pairs(&own) {
                    // Within a group it is settled, one way or the other.
                    if rule.demand.attracts() != (one == other) {
                        terms[one].anywhere += cost;
                    }
                    for pair in [[one, other], [other, one]].into_iter().filter(|_| one != other) {
                        *with.entry(pair).or_default() += if rule.demand.attracts() { -cost } else { cost };
                    }
                }
            }
            Demand::Apart if 2 * own.len() > smallest => {
                for group in own {
                    match terms[group].crowds.last_mut() {
                        Some((rule, guests, _)) if *rule == number => *guests += 1,
                        _ => terms[group].crowds.push((number, 1, cost)),
                    }
                }
            }
            _ => {}
        }
    }
    for (guest, size) in plain::circles(party) {
        let group = groups.of[guest];
        terms[group].anywhere += Cost::OF_A_RULE;
        for table in (0..party.tables.len()).filter(|&table| party.tables[table].kind() == (size, false)) {
            *at.entry([group, table]).or_default() += -Cost::OF_A_RULE;
        }
    }
    // A map's order may differ from one machine to another.
    let in_order = |map: FxHashMap<[usize; 2], Cost>| std::collections::BTreeMap::from_iter(map);
    for ([group, other], cost) in in_order(with) {
        terms[group].with.push((other, cost));
        terms[group].friends.extend((cost < Cost::ZERO).then_some(other));
    }
    for ([group, table], cost) in in_order(at) {
        terms[group].at.push((table, cost));
        terms[group].homes.push(table);
    }
    Ok(terms)
}
