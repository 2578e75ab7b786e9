//! Random small parties, against a brute force that tries every chair for every guest.

use std::collections::BTreeSet;

use super::cases::Dice;
use super::seeds::seeds;
use maze_core::base::budget::Budget;
use maze_core::engine::party::{self, Outcome};
use maze_core::model::party::{Card, Demand, Party, Plan, Rule, Seat, Table};

fn random_party(dice: &mut Dice) -> Party {
    let sittings = dice.one_of(&[1, 1, 1, 2, 2, 3]);
    let mut chairs = dice.between(2, [8, 5, 4][sittings - 1]);
    let guests = (chairs + usize::from(dice.one_in(30))).saturating_sub(dice.one_of(&[0, 0, 1, 2, 4])).clamp(1, 6);
    let usual = dice.between(1, 6);
    let mut tables = Vec::new();
    while chairs > 0 {
        let seats = if dice.one_in(3) { dice.between(1, 6) } else { usual }.min(chairs);
        tables.push(Table { name: tables.len().to_string().into(), seats, is_straight: dice.one_in(4) });
        chairs -= seats;
    }
    let mut rules = Vec::new();
    for _ in 0..dice.between(0, 7) {
        use Demand::{Apart, Beside, MixNeighbours, MixTables, Seat, Separate, Together};
        let demand = dice.one_of(&[Together, Separate, Beside, Beside, Apart, Apart, Seat, MixTables, MixNeighbours]);
        let mut named = Vec::from_iter(0..guests);
        dice.0.shuffle(&mut named);
        named.truncate(match demand {
            MixTables | MixNeighbours => 0,
            Beside => 2,
            Seat => dice.between(1, 2),
            _ => dice.one_of(&[2, 2, 2, 3, 4]),
        });
        let weight = dice.one_of(&[None, None, None, Some(1000), Some(1000), Some(2500), Some(0)]);
        if demand != Beside || named.len() == 2 {
            rules.push(Rule { table: dice.0.below(tables.len()), weight, ..Rule::new(demand, named) });
        }
    }
    let guests = (0..guests).map(|guest| (guest.to_string().into(), Card::default())).collect();
    Party { guests: std::sync::Arc::new(guests), tables: tables.into(), sittings, rules, ..Party::default() }
}

/// With each round table turned so that its first guest has chair 0.
fn turned(party: &Party, seats: &[Seat]) -> Vec<Seat> {
    let turn = |seat: &Seat| {
        let table = &party.tables[seat.table];
        let first = seats.iter().find(|other| other.table == seat.table).unwrap().chair;
        Seat {
            chair: if table.is_straight { seat.chair } else { (seat.chair + table.seats - first) % table.seats },
            ..*seat
        }
    };
    seats.iter().map(turn).collect()
}

/// Whatever the rules.
fn every_plan(party: &Party) -> Vec<Plan> {
    let of_table = |(table, own): (usize, &Table)| (0..own.seats).map(move |chair| Seat { table, chair });
    let chairs = Vec::from_iter(party.tables.iter().enumerate().flat_map(of_table));
    let mut sittings: Vec<Vec<Seat>> = vec![Vec::new()];
    for _ in 0..party.guests.len() {
        let longer = |taken: &Vec<Seat>| {
            Vec::from_iter(chairs.iter().filter(|it| !taken.contains(it)).map(|&it| [&taken[..], &[it]].concat()))
        };
        sittings = sittings.iter().flat_map(longer).collect();
    }
    let sittings = BTreeSet::from_iter(sittings.iter().map(|seats| turned(party, seats)));
    (0..party.sittings).fold(vec![Plan::new()], |plans, _| {
        plans
            .iter()
            .flat_map(|plan| sittings.iter().map(|seats| [&plan[..], std::slice::from_ref(seats)].concat()))
            .collect()
    })
}

/// All the rules of the party excuse guests from a `mix`, whichever are being tried.
fn breaches(party: &Party, rule: &Rule, plan: &Plan) -> usize {
    let rules = &party.rules;
    let share = |seats: &Vec<Seat>, a: usize, b: usize| seats[a].table == seats[b].table;
    let touch = |seats: &Vec<Seat>, a: usize, b: usize| {
        let table = &party.tables[seats[a].table];
        let next = |guest: usize| (seats[guest].chair + 1) % (table.seats + usize::from(table.is_straight));
        share(seats, a, b) && (next(a) == seats[b].chair || next(b) == seats[a].chair)
    };
    let demanded = |demands: &'static [Demand]| {
        rules.iter().filter(move |rule| rule.weight.is_none() && demands.contains(&rule.demand))
    };
    let must_share = |a: usize, b: usize| {
        let mut reached = vec![a];
        for rule in std::iter::repeat_n(demanded(&[Demand::Together, Demand::Beside]), rules.len()).flatten() {
            if rule.guests.iter().any(|guest| reached.contains(guest)) {
                reached.extend(&rule.guests);
            }
        }
        reached.contains(&b)
    };
    let must_touch =
        |a, b| demanded(&[Demand::Beside]).any(|rule| rule.guests.contains(&a) && rule.guests.contains(&b));
    let of_a_pair = |(a, b): (usize, usize)| {
        let is_named = rule.guests.contains(&a) && rule.guests.contains(&b);
        let sharing = plan.iter().filter(|seats| share(seats, a, b)).count();
        let touching = plan.iter().filter(|seats| touch(seats, a, b)).count();
        match rule.demand {
            Demand::Together if is_named => plan.len() - sharing,
            Demand::Separate if is_named => sharing,
            Demand::Beside if is_named => plan.len() - touching,
            Demand::Apart if is_named => touching,
            Demand::MixTables if sharing > 1 && !must_share(a, b) => sharing - 1,
            Demand::MixNeighbours if touching > 1 && !must_touch(a, b) => touching - 1,
            _ => 0,
        }
    };
    if rule.demand == Demand::Seat {
        return plan
            .iter()
            .flat_map(|seats| rule.guests.iter().filter(|&&guest| seats[guest].table != rule.table))
            .count();
    }
    (0..party.guests.len()).flat_map(|b| (0..b).map(move |a| (a, b))).map(of_a_pair).sum()
}

fn cost(party: &Party, rules: &[Rule], plan: &Plan) -> Option<u128> {
    let of_a_rule = |rule: &Rule| match breaches(party, rule, plan) {
        0 => Some(0),
        times => Some(times as u128 * u128::from(rule.weight?)),
    };
    rules.iter().map(of_a_rule).sum()
}

#[test]
fn counts_lists_best_costs_and_conflicts_are_those_of_brute_force() {
    let budget = Budget::default();
    let [mut costly, mut conflicts] = [0, 0];
    for (seed, random) in seeds(700) {
        let party = &random_party(&mut Dice(random));
        let context = format!("seed {seed}: {party:?}");
        let all = every_plan(party);
        let fitting = std::collections::BTreeMap::from_iter(
            all.iter().filter_map(|plan| Some((plan, cost(party, &party.rules, plan)?))),
        );
        let canonical = |plan: &Plan| Plan::from_iter(plan.iter().map(|seats| turned(party, seats)));
        assert_eq!(party::count(party, &budget), Ok(fitting.len().into()), "{context}");

        let listed = party::list(party, 50, &budget).expect(&context);
        assert_eq!(
            BTreeSet::from_iter(listed.iter().map(|found| canonical(&found.plan))).len(),
            fitting.len().min(50),
            "{context}"
        );
        for found in listed {
            assert_eq!(fitting.get(&canonical(&found.plan)), Some(&found.cost), "{context}");
            assert!(!found.is_best || Some(&found.cost) == fitting.values().min(), "{context}");
        }

        match party::solve(party, seed, 1, &budget).expect(&context) {
            Outcome::Found(found) => {
                assert_eq!(fitting.get(&canonical(&found.plan)), Some(&found.cost), "{context}");
                assert_eq!((Some(&found.cost), found.is_best), (fitting.values().min(), true), "{context}");
                costly += usize::from(found.cost > 0);
            }
            Outcome::Impossible(refusal) => {
                let has_plan = |rules: &[Rule]| all.iter().any(|plan| cost(party, rules, plan).is_some());
                assert!(
                    fitting.is_empty() && refusal.is_minimal && !has_plan(&refusal.rules),
                    "{refusal:?}: {context}"
                );
                for left_out in 0..refusal.rules.len() {
                    let others = [&refusal.rules[..left_out], &refusal.rules[left_out + 1..]].concat();
                    assert!(has_plan(&others), "rule {left_out} of {refusal:?} is not needed: {context}");
                }
                conflicts += usize::from(refusal.rules.len() > 1);
            }
            Outcome::Undecided => panic!("{context}"),
        }
    }
    assert!(costly > 50 && conflicts > 20, "{costly} with a cost, {conflicts} conflicts");
}
