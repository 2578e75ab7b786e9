//! The methods for questions that only look hard. Small random mazes seldom need them, so here each is called directly.

use std::sync::Arc;

use dashu_int::UBig;

use super::cases::{self, Dice};
use super::{assert_among, brute, lengths};
use maze_core::base::budget::Budget;
use maze_core::base::number::Length;
use maze_core::base::random::Random;
use maze_core::base::sets::set_of;
use maze_core::engine::network::nearby;
use maze_core::engine::solve::{self, deviations, few_stops};
use maze_core::engine::walks::powers::Powers;
use maze_core::engine::walks::{recurrence, unfold};
use maze_core::model::maze::{Graph, Passage, Walk};
use maze_core::model::query::{ANY_LENGTH, ANY_STEPS, Extreme, Kind, Query};

fn sorted_lengths(query: &Query, walks: &[Walk]) -> Vec<Length> {
    let mut sorted = lengths(query, walks);
    sorted.sort();
    sorted
}

/// A small grid with lengths, a few more passages, and some stops.
fn with_stops(seed: u64, kind: Kind) -> Query {
    let dice = &mut Dice(Random::new(seed));
    let (grid, _) = cases::holed_grid(dice, if kind == Kind::Routes { 5 } else { 4 });
    let (last, longest) = (grid.place_count() - 1, [1, 3, 40][seed as usize % 3]);
    let mut ends: Vec<(u32, u32)> = grid.passages().map(|(_, passage)| (passage.from, passage.to)).collect();
    ends.extend((0..dice.between(1, 2)).map(|_| (dice.between(0, last) as u32, dice.between(0, last) as u32)));
    let passage = |&(from, to): &(u32, u32)| Passage {
        length: Length::ONE.times(dice.between(1, longest) as u64),
        ..Passage::plain(from, to)
    };
    let mut query = Query::new(Arc::new(Graph::new(last + 1, ends.iter().map(passage).collect())), kind);
    for (set, least, most) in
        [(&mut query.from, 1, 2), (&mut query.to, 1, 2), (&mut query.via, 0, 3), (&mut query.over, 0, 2)]
    {
        let size = set.len();
        *set = set_of(size, (0..dice.between(least, most)).map(|_| dice.between(0, size - 1) as u32));
    }
    query
}

#[test]
fn the_flow_and_the_sieve_find_the_shortest_way_through_the_stops() {
    let (budget, mut found) = (Budget::default(), [0; 3]);
    for seed in 0..2500 {
        let query = with_stops(seed, if seed % 4 == 0 { Kind::Trails } else { Kind::Routes });
        let Some(all) = brute::all(&query).filter(|_| query.has_stops()) else { continue };
        let (method, walk) = match query.kind {
            Kind::Trails => (0, few_stops::trail(&query, &budget).unwrap().unwrap()),
            _ if query.stop_count() == 1 => (1, few_stops::two_ways::route(&query, &budget).unwrap()),
            _ => (2, few_stops::sieve::route(&query, &mut budget.meter()).unwrap()),
        };
        let (walk, context) = (Vec::from_iter(walk), format!("seed {seed}: {query:?}"));
        assert_eq!(lengths(&query, &walk).first(), sorted_lengths(&query, &all).first(), "{context}");
        assert_among(&query, &walk, &all, &context);
        found[method] += walk.len();
    }
    assert!(found.iter().all(|&found| found > 100), "{found:?}");
}

#[test]
fn deviations_give_the_first_answers_in_order() {
    let (budget, mut listed) = (Budget::default(), 0);
    for seed in 0..400 {
        let mut query = with_stops(seed, if seed % 3 == 0 { Kind::Trails } else { Kind::Routes });
        query.extreme = (seed % 5 == 0).then_some(Extreme::Shortest);
        let Some(all) = brute::all(&query).map(|all| brute::extreme(&query, all)) else { continue };
        let (quantity, context) = ([2, 7, 30][seed as usize / 3 % 3], format!("seed {seed}: {query:?}"));
        let first = deviations::first(&query, quantity, |rest| solve::solve(rest, &budget), &budget).unwrap();
        assert_eq!(lengths(&query, &first), sorted_lengths(&query, &all)[..quantity.min(all.len())], "{context}");
        assert_among(&query, &first, &all, &context);
        listed += first.len();
    }
    assert!(listed > 1000, "{listed}");
}

#[test]
fn a_part_near_the_start_has_all_the_short_answers() {
    let (budget, mut smaller) = (Budget::default(), 0);
    for (seed, query, all) in super::cases() {
        let most_places = 1 + seed as usize % 6;
        let bounded = nearby::within_bounds(&query, most_places, &budget).unwrap().map(|part| (part, Length::ENDLESS));
        let short =
            nearby::shortest_within(&query, most_places, &budget).unwrap().filter(|part| part.graph.place_count() > 0);
        for (part, most) in bounded.into_iter().chain(short.map(|part| (part.clone(), part.length.max))) {
            let expected: Vec<Length> =
                sorted_lengths(&query, &all).into_iter().filter(|&length| length <= most).collect();
            assert_eq!(sorted_lengths(&part, &brute::all(&part).unwrap()), expected, "seed {seed}: {query:?}");
            smaller += usize::from(part.graph.place_count() < query.graph.place_count() && !expected.is_empty());
        }
    }
    assert!(smaller > 100, "{smaller}");
}

#[test]
fn jumping_along_the_recurrence_agrees_with_taking_each_step() {
    let (budget, mut large) = (Budget::default(), 0);
    for seed in 0..500 {
        let mut query = cases::random_query(seed);
        (query.extreme, query.steps, query.length) = (None, ANY_STEPS, ANY_LENGTH);
        let (least, most) = (seed % 3 * 70, 150 + seed % 50);
        match seed % 2 {
            0 => (query.steps.min, query.steps.max) = (least, most),
            _ => (query.length.min, query.length.max) = (Length::ONE.times(least), Length::ONE.times(most)),
        }
        query.kind = if query.kind == Kind::Cycles { continue } else { Kind::Walks };
        let Some(powers) = Powers::new(&query).filter(|powers| powers.order < 150.0) else { continue };
        let expected = recurrence::count(&query, None, &budget).unwrap().count;
        assert_eq!(powers.count(&query, None, &mut budget.meter()).unwrap(), expected, "seed {seed}: {query:?}");
        for modulus in [1, 2, 1000, 1_000_000_007, u128::MAX].map(UBig::from) {
            let found = powers.count(&query, Some(&modulus), &mut budget.meter()).unwrap();
            assert_eq!(found % &modulus, &expected % &modulus, "seed {seed} modulo {modulus}: {query:?}");
        }
        large += usize::from(expected.as_words().len() > 1);
    }
    assert!(large > 50, "{large}");
}

/// The plain method goes through every set of stops, so it can check more of them than brute force can.
#[test]
fn walks_through_stops_in_trees_and_mixed_streets_are_as_short_as_by_every_set_of_stops() {
    let (budget, mut found) = (Budget::default(), 0);
    for seed in 0..900 {
        let dice = &mut Dice(Random::new(seed));
        let (is_postman, places) = (seed % 3 == 0, dice.between(3, if seed % 3 == 0 { 6 } else { 11 }));
        let loops = if is_postman { 11 - places } else { seed as usize % 3 / 2 * dice.between(1, 2) };
        let passage = |to: usize| Passage {
            from: dice.between(0, to.min(places) - 1) as u32,
            to: if to < places { to } else { dice.between(0, places - 1) } as u32,
            one_way: is_postman && dice.one_in(4),
            length: Length::ONE.times(dice.between(0, 9) as u64),
        };
        let mut query =
            Query::new(Arc::new(Graph::new(places, (1..places + loops).map(passage).collect())), Kind::Walks);
        for (set, odds) in [
            (&mut query.from, 4),
            (&mut query.to, 4),
            (&mut query.via, 2),
            (&mut query.over, if is_postman { 1 } else { 6 }),
        ] {
            let (size, one) = (set.len(), dice.between(0, set.len() - 1) as u32);
            *set = set_of(size, (0..size as u32).filter(|&member| member == one || dice.one_in(odds)));
        }
        query.extreme = Some(Extreme::Shortest);
        let (ties, length) = unfold::plain(&query, &mut budget.meter()).unwrap();
        let walk = solve::solve(&query, &budget).unwrap();
        assert_eq!(
            walk.as_ref().map(|walk| walk.length(&query.graph)),
            (!ties.is_hopeless()).then_some(length),
            "seed {seed}: {query:?}"
        );
        assert!(walk.iter().all(|walk| brute::fits(&query, walk)), "seed {seed}: {query:?}");
        found += usize::from(walk.is_some());
    }
    assert!(found > 700, "{found}");
}
