//! `chance`, `spanning_trees` and `planar`, against trying every set of passages, and every minor.

use std::collections::BTreeSet;

use dashu_int::UBig;

use super::cases::{Dice, random_query};
use super::seeds::seeds;
use maze_core::base::budget::Budget;
use maze_core::base::sets::members;
use maze_core::engine::count::{chance, spanning};
use maze_core::engine::network::planarity::is_planar;
use maze_core::model::maze::{Graph, Maze, Passage};

/// The places, as bits, that the chosen passages lead to.
fn reached(passages: &[Passage], chosen: u32, mut places: u32) -> u32 {
    for (_, passage) in
        passages.iter().enumerate().cycle().take(passages.len().pow(2)).filter(|(index, _)| chosen >> index & 1 == 1)
    {
        places |= (places >> passage.from & 1) << passage.to
            | (places >> passage.to & u32::from(!passage.one_way)) << passage.from;
    }
    places
}

#[test]
fn chances_and_spanning_trees_agree_with_every_set_of_passages() {
    let budget = Budget::default();
    for (seed, query) in
        seeds(1200).map(|(seed, _)| (seed, random_query(seed))).filter(|(_, query)| query.graph.passage_count() <= 11)
    {
        let passages: Vec<Passage> = query.graph.passages().map(|(_, passage)| passage).collect();
        let (places, sets) = (query.graph.place_count(), 0..1u32 << passages.len());
        let maze = Maze {
            graph: query.graph.clone(),
            starts: members(&query.from).collect(),
            goals: members(&query.to).collect(),
            ..Maze::empty()
        };
        let [starts, goals] = [&maze.starts, &maze.goals].map(|ends| ends.iter().map(|end| 1 << end).sum::<u32>());
        let (open, all) = (UBig::from(2u8), UBig::from(if seed % 3 == 0 { u64::MAX } else { 7 }));
        let weight = |set: u32| {
            open.pow(set.count_ones() as usize) * (&all - &open).pow(passages.len() - set.count_ones() as usize)
        };
        let expected: UBig = sets.clone().filter(|&set| reached(&passages, set, starts) & goals != 0).map(weight).sum();
        let [ways, cases] = chance::of_a_way(&maze, &open, &all, &budget).unwrap();
        assert_eq!(ways * all.pow(passages.len()), expected * cases, "seed {seed}");
        if !query.graph.has_one_way() {
            let trees = sets.filter(|&set| {
                set.count_ones() as usize + 1 == places && reached(&passages, set, 1).count_ones() as usize == places
            });
            assert_eq!(spanning::trees(&query.graph, &budget).unwrap(), trees.count().into(), "seed {seed}");
        }
    }
}

/// Wagner's theorem. Places that are merged keep the lower number.
fn has_forbidden_minor(edges: BTreeSet<[u32; 2]>, seen: &mut BTreeSet<BTreeSet<[u32; 2]>>) -> bool {
    if edges.len() < 9 || !seen.insert(edges.clone()) {
        return false;
    }
    let neighbours = |place: u32| {
        edges.iter().filter(|edge| edge.contains(&place)).map(|[a, b]| 1u32 << (a ^ b ^ place)).sum::<u32>()
    };
    let neighbours: Vec<u32> = (0..9).map(neighbours).collect();
    let is_forbidden = |set: u32| {
        let own = || (0..9).filter(move |place| set >> place & 1 == 1);
        let is_complete = set.count_ones() == 5 && own().all(|place| (neighbours[place] & set).count_ones() == 4);
        is_complete
            || set.count_ones() == 3
                && own().fold(u32::MAX, |shared, place| shared & neighbours[place]).count_ones() >= 3
    };
    (0..512).any(is_forbidden)
        || edges.iter().any(|&[kept, gone]| {
            let moved = edges.iter().map(|edge| edge.map(|end| if end == gone { kept } else { end }));
            has_forbidden_minor(moved.filter(|[a, b]| a != b).map(|[a, b]| [a.min(b), a.max(b)]).collect(), seen)
        })
}

#[test]
fn planarity_agrees_with_wagners_theorem() {
    let mut verdicts = [0; 2];
    for (seed, random) in seeds(600) {
        let dice = &mut Dice(random);
        let places = dice.between(5, 9);
        let pairs: Vec<[u32; 2]> =
            (0..dice.between(2 * places, 4 * places)).map(|_| [0; 2].map(|_| dice.0.below(places) as u32)).collect();
        let graph = Graph::new(places, pairs.iter().map(|&[a, b]| Passage::plain(a, b)).collect());
        let expected = !has_forbidden_minor(
            pairs.iter().filter(|[a, b]| a != b).map(|&[a, b]| [a.min(b), a.max(b)]).collect(),
            &mut BTreeSet::new(),
        );
        assert_eq!(is_planar(&graph, &Budget::default()).unwrap(), expected, "seed {seed}");
        verdicts[usize::from(expected)] += 1;
    }
    assert!(verdicts.iter().all(|&count| count > 50), "{verdicts:?}");
}
