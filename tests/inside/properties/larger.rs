//! Mazes too large for brute force, where counts span several words, tables are split, and threads share the work.
//! Here the methods check one another, or a formula checks them.

use std::num::NonZeroUsize;
use std::sync::Arc;

use dashu_int::UBig;

use super::cases::{self, Dice};
use maze_core::base::budget::{Allowance, Budget};
use maze_core::base::random::Random;
use maze_core::base::sets::set_of;
use maze_core::engine::count::method::Purpose;
use maze_core::engine::network::trim::trim;
use maze_core::engine::tally::Wanted;
use maze_core::model::maze::cells::{Cells, Extent};
use maze_core::model::maze::{Graph, Passage};
use maze_core::model::query::{Kind, Query};

/// Checks that two methods give the same count, one of them on three threads, and gives it. `None` if either declines.
fn agreed(query: &Query, names: [&str; 2], seed: u64) -> Option<UBig> {
    let counts = [(names[0], 1), (names[1], 3)].map(|(name, threads)| {
        let budget = &Budget::new(Allowance { threads: NonZeroUsize::new(threads), ..Allowance::default() });
        let query = &trim(query, budget).unwrap();
        let method = super::offer(name, query, Purpose::Count, budget)?;
        Some(method.count(query, None, &mut budget.meter()).unwrap().count)
    });
    let [Some(first), Some(second)] = counts else { return None };
    assert_eq!(first, second, "{names:?}, seed {seed}: {query:?}");
    Some(first)
}

fn between(graph: Graph, kind: Kind, ends: [u32; 2]) -> Query {
    let mut query = Query::new(Arc::new(graph), kind);
    [query.from, query.to] = ends.map(|end| set_of(query.from.len(), Some(end).filter(|_| kind != Kind::Cycles)));
    query
}

#[test]
fn the_lattice_agrees_with_the_sweep() {
    let mut counts = Vec::new();
    for seed in 0..200 {
        let dice = &mut Dice(Random::new(seed));
        let (graph, cells) = cases::holed_grid(dice, 12);
        let last = graph.place_count() - 1;
        let ends = [dice.between(0, last.min(3)), dice.between(last.saturating_sub(14), last)].map(|end| end as u32);
        let mut query = between(graph, if dice.one_in(3) { Kind::Cycles } else { Kind::Routes }, ends);
        query.cells = dice.one_in(2).then_some(cells);
        query.via = set_of(last + 1, (0..=last as u32).filter(|_| dice.one_in(30)));
        if dice.one_in(3) {
            query.steps.max = dice.between(8, 70) as u64;
            query.steps.min = if dice.one_in(3) { dice.between(0, 30) as u64 } else { 0 };
        }
        let names = if seed % 2 == 0 { ["lattice", "sweep"] } else { ["sweep", "lattice"] };
        counts.extend(agreed(&query, names, seed));
    }
    assert!(counts.len() > 60 && counts.iter().any(|count| count.as_words().len() > 1), "{counts:?}");
}

#[test]
fn clusters_agree_with_subsets_and_with_the_sweep() {
    let mut compared = 0;
    for seed in 0..60 {
        let dice = &mut Dice(Random::new(seed));
        let (size, clusters) = (dice.between(4, 6) as u32, dice.between(2, 3) as u32);
        let places = size * clusters;
        let pairs = (0..places).flat_map(|a| (a + 1..places).map(move |b| (a, b)));
        let passages = pairs.filter(|&(a, b)| if a / size == b / size { !dice.one_in(8) } else { dice.one_in(12) });
        let graph = Graph::new(places as usize, passages.map(|(a, b)| Passage::plain(a, b)).collect());
        let mut query = between(graph, Kind::Routes, [0, dice.between(1, places as usize - 1) as u32]);
        query.steps.max = if dice.one_in(2) { dice.between(2, 12) as u64 } else { u64::MAX };
        query.steps.min = if dice.one_in(4) { dice.between(2, 8) as u64 } else { 0 };
        compared +=
            ["subsets", "sweep"].into_iter().filter_map(|other| agreed(&query, ["clusters", other], seed)).count();
    }
    assert!(compared > 50, "{compared}");
}

/// The ways to line up some of so many things.
fn arrangements(things: u32, chosen: u32) -> UBig {
    (things + 1 - chosen..=things).map(UBig::from).product()
}

/// The routes between two places of a complete maze, in which one passage between two other places may be missing.
fn routes_in_a_cluster(size: u32, lacks_a_passage: bool) -> UBig {
    let all: UBig = (0..=size - 2).map(|between| arrangements(size - 2, between)).sum();
    // The missing passage would be walked either way, before or after each of the other places on the route.
    let barred: UBig = (0..=size - 4).map(|others| arrangements(size - 4, others) * (2 * (others + 1))).sum();
    if lacks_a_passage { all - barred } else { all }
}

/// A chain of clusters, whose places 0 and 1 are doors to the same places of the next. With only two passages between
/// clusters, a route cannot turn back, so it is counted cluster by cluster.
#[test]
fn a_chain_of_clusters_has_the_routes_that_its_formula_gives() {
    for seed in 0..6 {
        let dice = &mut Dice(Random::new(seed));
        let size = dice.between(14, 30) as u32;
        let clusters = (60 + 10 * seed as u32).div_ceil(size);
        let (mut passages, mut expected) = (Vec::new(), UBig::ONE);
        for cluster in 0..clusters {
            let (first, lacks_a_passage) = (cluster * size, dice.one_in(2));
            let pairs = (0..size).flat_map(|a| (a + 1..size).map(move |b| (a, b)));
            let kept = pairs.filter(|&pair| !lacks_a_passage || pair != (3, 4));
            passages.extend(kept.map(|(a, b)| Passage::plain(first + a, first + b)));
            if cluster > 0 {
                passages.extend([first, first + 1].map(|door| Passage::plain(door - size, door)));
            }
            let across = routes_in_a_cluster(size, lacks_a_passage);
            expected *= match cluster {
                0 => across * 2u8,
                last if last == clusters - 1 => across,
                // It leaves by the door that it came in by, or crosses to the other.
                _ => across + 1u8,
            };
        }
        assert!(expected.as_words().len() > 2, "seed {seed}: {expected} needs too few remainders");

        let places = clusters * size;
        let graph = Graph::new(places as usize, passages.into_iter().collect());
        let (query, budget) = (between(graph, Kind::Routes, [2, places - 1]), &Budget::default());
        let method = super::offer("clusters", &query, Purpose::Count, budget).unwrap();
        let count = |modulus| method.count(&query, modulus, &mut budget.meter()).unwrap().count;
        let prime = 1_000_000_007;
        assert_eq!(count(None), expected, "seed {seed}");
        assert_eq!(count(Some(prime)) % prime, expected % prime, "seed {seed}");
    }
}

/// A sweep that only counts closes its routes into rings and looks ahead. One that may pick does neither.
#[test]
fn rings_and_prospects_change_no_count() {
    let (budget, mut large, mut nonzero) = (&Budget::default(), 0, 0);
    for seed in 0..60 {
        let dice = &mut Dice(Random::new(seed));
        let (places, one_way_odds) = (dice.between(22, 30) as u32, [6, 1000, 1000][seed as usize % 3]);
        let mut passages: Vec<Passage> = (0..places).map(|a| Passage::plain(a, (a + 1) % places)).collect();
        for _ in 0..dice.between(30, 50) {
            let [from, to] = [0; 2].map(|_| dice.between(0, places as usize - 1) as u32);
            passages.push(Passage { one_way: dice.one_in(one_way_odds), ..Passage::plain(from, to) });
        }
        let kind = if dice.one_in(4) { Kind::Cycles } else { Kind::Routes };
        let mut query = between(Graph::new(places as usize, passages.into_iter().collect()), kind, [0, places - 1]);
        if kind == Kind::Routes {
            [&mut query.from, &mut query.to]
                .into_iter()
                .filter(|_| dice.one_in(2))
                .for_each(|ends| ends.insert_range(..));
        }
        let is_tour = dice.one_in(2);
        if is_tour {
            query.via.insert_range(..);
        } else {
            query.steps.max = dice.between(5, 12) as u64;
        }
        let query = &trim(&query, budget).unwrap();
        let [counting, picking] =
            [Purpose::Count, Purpose::Pick].map(|purpose| super::offer("sweep", query, purpose, budget).unwrap());
        let [count, plain] =
            [&counting, &picking].map(|method| method.count(query, None, &mut budget.meter()).unwrap().count);
        assert_eq!(count, plain, "seed {seed}: {query:?}");
        large += usize::from(is_tour && counting.effort() > 1e6);
        nonzero += usize::from(!count.is_zero());
    }
    assert!(large >= 5 && nonzero >= 50, "{large} large tours, {nonzero} with answers");
}

#[test]
fn the_best_theorem_agrees_with_the_sweep() {
    let mut nonzero = 0;
    for seed in 0..60 {
        let dice = &mut Dice(Random::new(seed));
        let places = dice.between(3, 6);
        let mut stops: Vec<u32> = (0..dice.between(12, 20))
            .map(|turn| if turn < places { turn } else { dice.between(0, places - 1) } as u32)
            .collect();
        stops.extend(dice.one_in(2).then_some(0));
        let odds = [2, 1000][seed as usize % 2];
        let passages =
            stops.windows(2).map(|pair| Passage { one_way: dice.one_in(odds), ..Passage::plain(pair[0], pair[1]) });
        let mut query = between(Graph::new(places, passages.collect()), Kind::Trails, [0, stops[stops.len() - 1]]);
        query.over.insert_range(..);
        nonzero += usize::from(agreed(&query, ["euler", "sweep"], seed).is_some_and(|count| !count.is_zero()));
    }
    assert_eq!(nonzero, 60);
}

#[test]
fn legs_agree_with_the_sweep() {
    let mut counts = Vec::new();
    for seed in 0..150 {
        let dice = &mut Dice(Random::new(seed));
        let (graph, _) = cases::holed_grid(dice, 7);
        let (places, passages) = (graph.place_count(), Vec::from_iter(graph.passage_ids()));
        let mut place = || dice.between(0, places - 1) as u32;
        let (ends, stops) = ([place(), place()], [place(), place(), place()]);
        let mut query = between(graph, if dice.one_in(3) { Kind::Trails } else { Kind::Routes }, ends);
        query.via = set_of(places, stops.into_iter().take(dice.between(1, 3)));
        query.over.extend(passages.get(dice.between(0, 2 * passages.len())).map(|&id| id as usize));
        if dice.one_in(4) {
            query.to.insert_range(..);
        }
        let walks = Query { kind: Kind::Walks, ..query.clone() };
        let Some(shortest) = maze_core::engine::solve::solve(&walks, &Budget::default()).unwrap() else { continue };
        query.steps.max = (shortest.passages.len() + dice.between(0, 4)) as u64;
        counts.extend(agreed(&query, if seed % 2 == 0 { ["legs", "sweep"] } else { ["sweep", "legs"] }, seed));
    }
    assert!(counts.iter().filter(|&count| *count > UBig::from(20u8)).count() > 20, "{counts:?}");
}

/// So many stretches cross the frontier that the first size of key is too small, and the sweep must begin again.
#[test]
fn legs_that_outgrow_their_keys_still_reach_the_last_rank() {
    let cells = Arc::new(Cells::new(Extent::new(2, 14).unwrap(), |_| true));
    let mut query = between(Graph::lattice(cells, |_, _| true), Kind::Routes, [0, 13]);
    (query.via, query.steps.max) = (set_of(28, [20]), 25);
    let count = agreed(&query, ["legs", "sweep"], 0).unwrap();
    let budget = &Budget::default();
    let query = &trim(&query, budget).unwrap();
    let legs = super::offer("legs", query, Purpose::Pick, budget).unwrap();
    let picked = legs.pick(query, Wanted::Ranked(&[count - 1u8]), &mut budget.meter()).unwrap();
    assert!(picked.len() == 1 && picked[0].passages.len() <= 25, "{picked:?}");
}
