//! A party as gates, for clause learning. Only the guests whom a rule names are in them, and only those whom a rule
//! about chairs names have chairs.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Found, chairs};
use crate::base::budget::{Budget, Halt, Meter, unless_spent};
use crate::base::random::Dice;
use crate::engine::rules::learning::gates;
use crate::model::party::{Demand, Guest, Party, Plan, Rule, Seat, pairs};
use crate::model::rules::circuit::{Circuit, Signal, Term};

/// In steps: about half a second.
pub(super) const RATION: u64 = 40_000_000;

pub(super) enum Verdict {
    Plan(Plan),
    /// With the part of the rules that shows it.
    None(Party),
    Unknown,
}

/// Seeks cheaper plans than this one until there are none, or the ration runs out.
pub(super) fn proved_near(
    party: &Party,
    mut best: Found,
    ration: u64,
    dice: &mut Dice,
    budget: &Budget,
) -> Result<Found, Halt> {
    while !best.is_best {
        let broken = party.rules.iter().filter(|rule| party.breaches(rule, &best.plan) > 0);
        let troubled = Vec::from_iter(broken.flat_map(|rule| rule.guests.iter().copied()));
        match decide_near(party, &troubled, Some(best.cost - 1), ration, dice, budget)? {
            Verdict::None(_) => best.is_best = true,
            Verdict::Plan(plan) => match Found::checked(party, plan) {
                Some(better) if better.cost < best.cost => best = better,
                _ => break,
            },
            Verdict::Unknown => break,
        }
    }
    Ok(best)
}

/// Tries the rules about some guests, then those about anybody whom those name, and so on up to the whole party. A few
/// rules that have no plan show that all of them have none.
pub(super) fn decide_near(
    party: &Party,
    guests: &[Guest],
    most_cost: Option<u128>,
    ration: u64,
    dice: &mut Dice,
    budget: &Budget,
) -> Result<Verdict, Halt> {
    const RINGS: usize = 3;
    let mut near = FxHashSet::from_iter(guests.iter().copied());
    let mut tried = 0;
    for _ in 0..RINGS {
        let is_near = |rule: &&Rule| rule.guests.iter().any(|guest| near.contains(guest));
        let part = party.with_rules(party.rules.iter().filter(is_near).cloned().collect());
        if [tried, party.rules.len()].contains(&part.rules.len()) {
            break;
        }
        tried = part.rules.len();
        near.extend(part.rules.iter().flat_map(|rule| &rule.guests));
        if let Some(None) = decide(&part, most_cost, ration / 4, budget)? {
            return Ok(Verdict::None(part));
        }
    }
    Ok(match decide(party, most_cost, ration, budget)? {
        None => Verdict::Unknown,
        Some(None) => Verdict::None(party.clone()),
        Some(Some(plan)) => {
            let tables = Vec::from_iter(plan.iter().map(|seats| seats.iter().map(|seat| seat.table).collect()));
            let tidier = chairs::arrange(party, &tables, dice, &mut budget.meter())?;
            Verdict::Plan(if party.cost(&tidier).is_some_and(|cost| Some(cost) <= party.cost(&plan)) {
                tidier
            } else {
                plan
            })
        }
    })
}

/// A plan that costs at most so much, or that there is none. `None` if the ration runs out. There are chairs for all.
pub(super) fn decide(
    party: &Party,
    most_cost: Option<u128>,
    ration: u64,
    budget: &Budget,
) -> Result<Option<Option<Plan>>, Halt> {
    let meter = &mut budget.rationed(ration);
    unless_spent(Model::new(party, most_cost, meter).and_then(|model| model.solved(meter)))
}

/// The inputs of one guest in one sitting, by table and then by chair. There are none for a guest whom no rule names.
#[derive(Clone, Default)]
struct Inputs {
    tables: Vec<Signal>,
    chairs: Vec<Vec<Signal>>,
}

struct Model<'a> {
    party: &'a Party,
    circuit: Circuit,
    inputs: u32,
    sittings: Vec<Vec<Inputs>>,
    demands: Vec<Signal>,
}

/// Of the meter, for each gate.
const STEPS_A_GATE: usize = 60;

impl<'a> Model<'a> {
    fn new(party: &'a Party, most_cost: Option<u128>, meter: &mut Meter) -> Result<Model<'a>, Halt> {
        let mut model =
            Model { party, circuit: Circuit::default(), inputs: 0, sittings: Vec::new(), demands: Vec::new() };
        // With no mix, every sitting can be the same.
        let (sittings, each) = if party.mixes() { (party.sittings, 1) } else { (1, party.sittings) };
        let rules = || party.rules.iter().filter(|rule| party.mixes() || !rule.demand.is_a_mix());
        let mut has_chair = indexmap::IndexMap::<Guest, bool>::new();
        for rule in rules() {
            let everybody = (0..party.guests.len()).filter(|_| rule.demand.is_a_mix());
            for guest in rule.guests.iter().copied().chain(everybody) {
                *has_chair.entry(guest).or_default() |= rule.demand.is_about_chairs();
            }
        }
        // The larger groups come first, so that the order of like tables settles them.
        let groups = party.groups();
        has_chair
            .sort_by_key(|&guest, _| (std::cmp::Reverse(groups.members[groups.of[guest]].len()), groups.of[guest]));
        for _ in 0..sittings {
            model.add_sitting(&has_chair, meter)?;
        }
        let mut costs: Vec<Term> = Vec::new();
        for rule in rules() {
            let breaches = model.breaches(rule, meter)?;
            match rule.weight {
                None => model.demands.extend(breaches.into_iter().map(|breach| !breach)),
                Some(weight) => {
                    costs.extend(breaches.into_iter().map(|breach| (breach, i128::from(weight) * each as i128)))
                }
            }
        }
        if let Some(most) = most_cost {
            let unit = costs.iter().fold(0, |unit, &(_, weight)| common_divisor(unit, weight)).max(1);
            let in_units = costs.into_iter().map(|(breach, weight)| (breach, weight / unit));
            model.demands.push(model.circuit.gate(in_units, &[[0, most as i128 / unit]]));
        }
        Ok(model)
    }

    fn input(&mut self) -> Signal {
        self.inputs += 1;
        self.circuit.input(self.inputs)
    }

    fn demand(&mut self, signals: impl IntoIterator<Item = Signal>, least: usize, most: usize) {
        self.demands.push(self.circuit.counting(signals, &[[least as i128, most as i128]]));
    }

    fn add_sitting(&mut self, named: &indexmap::IndexMap<Guest, bool>, meter: &mut Meter) -> Result<(), Halt> {
        let party = self.party;
        let pinned =
            FxHashSet::from_iter(party.rules.iter().filter(|rule| rule.demand == Demand::Seat).map(|rule| rule.table));
        // Of tables that nothing tells apart, each is used only after the one before it.
        let mut last_of_kind = FxHashMap::default();
        let before = |(number, table): (usize, &crate::model::party::Table)| {
            if pinned.contains(&number) { None } else { last_of_kind.insert(table.kind(), number) }
        };
        let before = Vec::from_iter(party.tables.iter().enumerate().map(before));
        let mut is_used = vec![Signal::OFF; party.tables.len()];
        let mut all = vec![Inputs::default(); party.guests.len()];
        for (&guest, &has_chair) in named {
            meter.tick(party.tables.len())?;
            let own = &mut all[guest];
            for (table, before) in party.tables.iter().zip(&before) {
                let may_be_used = before.map_or(Signal::ON, |before| is_used[before]);
                if may_be_used == Signal::OFF {
                    own.tables.push(Signal::OFF);
                    own.chairs.push(Vec::new());
                    continue;
                }
                let is_there = self.input();
                let chairs = Vec::from_iter((0..table.seats).filter(|_| has_chair).map(|_| self.input()));
                meter.tick(STEPS_A_GATE * (3 + chairs.len()))?;
                self.demand([!is_there, may_be_used], 1, 2);
                if has_chair {
                    self.demand(chairs.iter().copied().chain([!is_there]), 1, 1);
                }
                own.tables.push(is_there);
                own.chairs.push(chairs);
            }
            self.demand(own.tables.clone(), 1, 1);
            for (is_used, &is_there) in is_used.iter_mut().zip(&own.tables).filter(|(_, it)| **it != Signal::OFF) {
                *is_used = self.circuit.any([*is_used, is_there]);
            }
        }
        for (number, table) in party.tables.iter().enumerate().filter(|&(number, _)| is_used[number] != Signal::OFF) {
            meter.tick(named.len() * table.seats)?;
            self.demand(named.keys().map(|&guest| all[guest].tables[number]), 0, table.seats);
            for chair in 0..table.seats {
                self.demand(named.keys().filter_map(|&guest| all[guest].chairs[number].get(chair).copied()), 0, 1);
            }
        }
        self.sittings.push(all);
        Ok(())
    }

    /// It has a clause for each place of either guest, so that what is known of one is soon known of the other.
    fn meeting(&mut self, demand: Demand, sitting: usize, pair: [Guest; 2], meter: &mut Meter) -> Result<Signal, Halt> {
        let meeting = self.input();
        for pair in [pair, [pair[1], pair[0]]] {
            let [one, other] = pair.map(|guest| self.sittings[sitting][guest].clone());
            for (number, table) in
                self.party.tables.iter().enumerate().filter(|&(number, _)| one.tables[number] != Signal::OFF)
            {
                let mut places = vec![(one.tables[number], vec![other.tables[number]])];
                if demand.is_about_chairs() {
                    self.demand([!meeting, !one.tables[number], other.tables[number]], 1, 3);
                    places = one.chairs[number].iter().map(|&chair| (chair, Vec::new())).collect();
                    for [near, far] in table.neighbours() {
                        places[near].1.extend(other.chairs[number].get(far));
                        places[far].1.extend(other.chairs[number].get(near));
                    }
                }
                meter.tick(3 * STEPS_A_GATE * places.len())?;
                for (here, near) in places {
                    self.demand(near.iter().copied().chain([!meeting, !here]), 1, 4);
                    for there in near {
                        self.demand([meeting, !here, !there], 1, 3);
                    }
                }
            }
        }
        Ok(meeting)
    }

    /// One signal for each time that the rule can be broken.
    fn breaches(&mut self, rule: &Rule, meter: &mut Meter) -> Result<Vec<Signal>, Halt> {
        let Rule { demand, ref guests, table, .. } = *rule;
        let sittings = 0..self.sittings.len();
        if demand == Demand::Seat {
            return Ok(self
                .sittings
                .iter()
                .flat_map(|all| guests.iter().map(|&guest| !all[guest].tables[table]))
                .collect());
        }
        let mut breaches = Vec::new();
        for pair in pairs(guests) {
            for sitting in sittings.clone() {
                breaches.push(self.meeting(demand, sitting, pair, meter)?.negated_if(demand.attracts()));
            }
        }
        if demand.is_a_mix() {
            let is_excused = self.party.excuses(demand);
            for pair in pairs(&Vec::from_iter(0..self.party.guests.len())).filter(|&pair| !is_excused(pair)) {
                let mut has_met = Signal::OFF;
                for sitting in sittings.clone() {
                    let meets = self.meeting(demand, sitting, pair, meter)?;
                    breaches.push(self.circuit.all([has_met, meets]));
                    has_met = self.circuit.any([has_met, meets]);
                }
            }
        }
        Ok(breaches)
    }

    fn solved(&self, meter: &mut Meter) -> Result<Option<Plan>, Halt> {
        let all = self.sittings.iter().flatten();
        let asked = Vec::from_iter(all.flat_map(|own| own.tables.iter().chain(own.chairs.iter().flatten())).copied());
        let Some(values) = gates::satisfy(&self.circuit, &self.demands, &asked, meter)? else { return Ok(None) };
        let on =
            FxHashSet::from_iter(asked.into_iter().zip(values).filter(|(_, is_on)| *is_on).map(|(signal, _)| signal));
        let chosen = |signals: &[Signal]| signals.iter().position(|signal| on.contains(signal));
        let sitting = |all: &Vec<Inputs>| {
            let known = |own: &Inputs| chosen(&own.tables).map(|table| (table, chosen(&own.chairs[table])));
            self.filled_in(&Vec::from_iter(all.iter().map(known)))
        };
        Ok(Some(self.sittings.iter().map(sitting).cycle().take(self.party.sittings).collect()))
    }

    /// Those with no table go to the emptiest, and those with no chair to the first that is free.
    fn filled_in(&self, known: &[Option<(usize, Option<usize>)>]) -> Vec<Seat> {
        let tables = &self.party.tables;
        let mut free = Vec::from_iter(tables.iter().map(|table| std::collections::BTreeSet::from_iter(0..table.seats)));
        let mut order = Vec::from_iter(0..known.len());
        order.sort_by_key(|&guest| std::cmp::Reverse(known[guest].map(|(_, chair)| chair.is_some())));
        let mut seats = vec![Seat::default(); known.len()];
        for guest in order {
            let emptiest =
                || (0..tables.len()).max_by_key(|&table| 1_000_000 * free[table].len() / tables[table].seats);
            let (table, chair) = known[guest].unwrap_or_else(|| (emptiest().unwrap_or(0), None));
            let chair = chair.or(free[table].first().copied()).unwrap_or(0);
            free[table].remove(&chair);
            seats[guest] = Seat { table, chair };
        }
        seats
    }
}

fn common_divisor(one: i128, other: i128) -> i128 {
    if other == 0 { one } else { common_divisor(other, one % other) }
}
