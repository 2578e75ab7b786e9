//! Turns, `joining` and the counts `by` something, against what the walks of a brute force show.

use std::collections::BTreeMap;
use std::sync::Arc;

use dashu_int::UBig;

use super::cases::Dice;
use super::{assert_among, brute, offer, rules};
use maze_core::base::budget::Budget;
use maze_core::base::number::{Length, Number};
use maze_core::base::random::Random;
use maze_core::base::sets::set_of;
use maze_core::engine::count::method::Purpose;
use maze_core::engine::count::{self, spread, uses};
use maze_core::engine::tally::Wanted;
use maze_core::engine::{solve, turns};
use maze_core::model::maze::{Maze, Walk};
use maze_core::model::query::{ANY_LENGTH, ANY_STEPS, Bounds, By, Extreme, Kind, Query};
use maze_core::model::turns::Headings;

/// The question's graph with lines, or with its places on a small board.
fn dressed(query: &Query, dice: &mut Dice) -> Maze {
    let mut maze = Maze { graph: query.graph.clone(), ..Maze::empty() };
    let (graph, first) = (&query.graph, dice.0.below(16));
    if dice.one_in(2) || graph.passages().any(|(_, passage)| passage.from == passage.to) {
        let lines = graph
            .passage_ids()
            .map(|id| (id, dice.0.below(4)))
            .enumerate()
            .filter(|&(index, (_, line))| line > 0 || index == 0);
        maze.lines = Arc::new(lines.map(|(_, (id, line))| (id, line.to_string().into())).collect());
    }
    maze.coordinates = graph
        .places()
        .map(|place| {
            (place, [(place + first as u32) / 3, (place + first as u32) % 3].map(|at| Number::Small(at.into())))
        })
        .collect();
    maze
}

fn turns_of(walk: &Walk, maze: &Maze, is_cycle: bool) -> u64 {
    let places: Vec<u32> = walk.places(&maze.graph).collect();
    let (steps, at) = (walk.passages.len(), |index: usize| maze.position(places[index]).unwrap());
    let is_turn = |&first: &usize| {
        let (second, passages) = ((first + 1) % steps, &walk.passages);
        if !maze.lines.is_empty() {
            let (a, b) = (passages[first], passages[second]);
            return if a == b {
                places[first] != places[first + 1]
            } else {
                maze.lines.get(&a).is_none_or(|line| Some(line) != maze.lines.get(&b))
            };
        }
        let [[a, b], [c, d]] = [first, second].map(|step| [0, 1].map(|axis| at(step + 1)[axis] - at(step)[axis]));
        a * d != b * c || a * c + b * d < 0.0
    };
    (0..if is_cycle { steps } else { steps.saturating_sub(1) }).filter(is_turn).count() as u64
}

/// A cycle comes from the brute force as a set of passages.
fn in_order(walk: &Walk, query: &Query) -> Walk {
    if query.kind != Kind::Cycles {
        return walk.clone();
    }
    let (mut left, first) = (walk.passages.clone(), query.graph.passage(walk.passages[0]).from);
    let mut ordered = Walk { first, passages: Vec::new() };
    while let Some(index) = left.iter().position(|&id| {
        [query.graph.passage(id).from, query.graph.passage(id).to].contains(&ordered.last(&query.graph))
    }) {
        ordered.passages.push(left.remove(index));
    }
    ordered
}

fn random_bounds(dice: &mut Dice) -> Bounds<u64> {
    Bounds {
        min: if dice.one_in(3) { dice.between(1, 3) as u64 } else { 0 },
        max: if dice.one_in(3) { u64::MAX } else { dice.between(0, 5) as u64 },
    }
}

/// `facts` gives what one answer counts towards.
fn assert_counts_by(query: &Query, maze: &Maze, answers: usize, facts: impl Fn(usize, By) -> Vec<u128>, context: &str) {
    let budget = Budget::default();
    let has_turns = query.kind.is_walked();
    for by in [By::Steps, By::Length, By::Place, By::Passage].into_iter().chain(has_turns.then_some(By::Turns)) {
        let mut expected = BTreeMap::<u128, UBig>::new();
        for mut values in (0..answers).map(|answer| facts(answer, by)) {
            values.sort_unstable();
            values.dedup();
            values.into_iter().for_each(|value| *expected.entry(value).or_default() += 1u8);
        }
        let found = match by {
            By::Place | By::Passage => {
                uses::count(query, by, maze, &budget).unwrap().into_iter().map(|(id, ways)| (id.into(), ways)).collect()
            }
            _ => spread::count(query, by, &budget).unwrap(),
        };
        assert_eq!(found, expected, "{by:?}: {context}");
    }
    if !has_turns {
        return;
    }
    for (wanted, pick) in [(Extreme::Shortest, u128::min as fn(_, _) -> _), (Extreme::Longest, u128::max)] {
        let expected = (0..answers).map(|answer| facts(answer, By::Turns)[0]).reduce(pick);
        assert_eq!(
            turns::best(query, wanted, maze, &budget).unwrap().map(u128::from),
            expected,
            "{wanted:?}: {context}"
        );
    }
}

fn facts(routes: &[Walk], maze: &Maze, by: By, is_cycle: bool) -> Vec<u128> {
    let total = |measure: &dyn Fn(&Walk) -> u128| vec![routes.iter().map(measure).sum()];
    match by {
        By::Steps => total(&|walk| walk.passages.len() as u128),
        By::Length => total(&|walk| walk.length(&maze.graph).0),
        By::Turns => total(&|walk| turns_of(walk, maze, is_cycle).into()),
        By::Place => routes.iter().flat_map(|walk| walk.places(&maze.graph)).map(u128::from).collect(),
        By::Passage => routes.iter().flat_map(|walk| &walk.passages).map(|&id| id.into()).collect(),
    }
}

#[test]
fn turns_and_counts_by_something_agree_with_brute_force() {
    let (budget, mut swept) = (Budget::default(), 0);
    let with_rules = rules::cases().filter(|(_, query, _)| query.kind.is_walked());
    for (seed, mut query, all) in
        super::cases().chain(with_rules).filter(|(seed, _, all)| seed % 2 == 0 && all.len() < 3000)
    {
        let (dice, is_cycle) = (&mut Dice(Random::new(seed)), query.kind == Kind::Cycles);
        let maze = dressed(&query, dice);
        query.headings = Some(Arc::new(Headings::of(&maze, &budget).unwrap()));
        query.turns = if dice.one_in(4) { ANY_STEPS } else { random_bounds(dice) };
        let fitting = all
            .into_iter()
            .filter(|walk| query.turns.contains(turns_of(&in_order(walk, &query), &maze, is_cycle)))
            .collect();
        let (all, context) = (brute::extreme(&query, fitting), format!("seed {seed}"));
        assert_eq!(count::count(&query, None, &budget).unwrap(), all.len().into(), "{context}");
        let names = ["strands", "rules", "learning"].into_iter().filter(|_| !query.is_hopeless());
        for method in names.filter_map(|name| offer(name, &query, Purpose::Pick, &budget)) {
            let picked = method.pick(&query, Wanted::Distinct(usize::MAX), &mut budget.meter()).unwrap();
            assert_eq!(picked.len(), all.len(), "{context}");
            assert_among(&query, &picked, &all, &context);
            swept += usize::from(!all.is_empty());
        }
        let best = solve::solve(&query, &budget).unwrap();
        assert_eq!(
            best.as_ref().map(|walk| walk.length(&query.graph)),
            all.iter().map(|walk| walk.length(&query.graph)).min(),
            "{context}"
        );
        assert_among(&query, best.as_slice(), &all, &context);
        assert_counts_by(
            &query,
            &maze,
            all.len(),
            |answer, by| facts(&[in_order(&all[answer], &query)], &maze, by, is_cycle),
            &context,
        );
    }
    assert!(swept > 100);
}

#[test]
fn networks_trees_and_sets_are_counted_by_something_as_brute_force_counts_them() {
    for (seed, query, all) in rules::cases().filter(|(_, query, _)| !query.kind.is_walked()) {
        let maze = Maze { graph: query.graph.clone(), ..Maze::empty() };
        let all = brute::extreme(&query, all);
        let facts_of = |answer: usize, by| match by {
            By::Place => brute::places(&query, &all[answer]).into_iter().map(u128::from).collect(),
            _ => facts(&all[answer..=answer], &maze, by, false),
        };
        assert_counts_by(&query, &maze, all.len(), facts_of, &format!("seed {seed}: {query:?}"));
    }
}

#[test]
fn joining_agrees_with_brute_force() {
    let (budget, mut joined) = (Budget::default(), 0);
    for (seed, mut query, _) in
        super::cases().filter(|(_, query, _)| query.kind == Kind::Routes && query.graph.place_count() >= 4)
    {
        let (dice, places) = (&mut Dice(Random::new(seed)), query.graph.place_count());
        let (maze, mut ends) = (dressed(&query, dice), Vec::from_iter(query.graph.places()));
        dice.0.shuffle(&mut ends);
        let pairs = &ends.as_chunks::<2>().0[..if places > 7 && dice.one_in(3) { 3 } else { 2 }];
        let mut all: Vec<Vec<Walk>> = vec![Vec::new()];
        for &[from, to] in pairs {
            let routes = brute::all(
                &Query::new(query.graph.clone(), Kind::Routes).between(set_of(places, [from]), set_of(places, [to])),
            )
            .unwrap();
            let is_apart = |others: &[Walk], route: &Walk| {
                route.places(&maze.graph).all(|place| !facts(others, &maze, By::Place, false).contains(&place.into()))
            };
            all = all
                .iter()
                .flat_map(|others| {
                    routes
                        .iter()
                        .filter(|route| is_apart(others, route))
                        .map(|route| [others.clone(), vec![route.clone()]].concat())
                })
                .collect();
        }
        query.headings = Some(Arc::new(Headings::of(&maze, &budget).unwrap()));
        query.turns = if dice.one_in(3) { random_bounds(dice) } else { ANY_STEPS };
        query.length = if dice.one_in(2) { ANY_LENGTH } else { query.length };
        if seed % 3 == 0 {
            query = Query { cells: query.cells, headings: query.headings, ..Query::new(query.graph, Kind::Routes) };
        }
        let taken = |routes: &[Walk]| Vec::from_iter(routes.iter().flat_map(|route| route.passages.clone()));
        let witness = all.first().map(|routes| taken(routes));
        let imposed = rules::impose(&mut query, dice.one_of(&[0, 0, 1, 2]), witness.as_deref(), dice);
        all.retain(|routes| imposed.iter().all(|rule| rule.holds(&taken(routes))));
        let total = |routes: &[Walk], by| facts(routes, &maze, by, false)[0];
        all.retain(|routes| {
            let has = |stops: &fixedbitset::FixedBitSet, by| {
                stops.ones().all(|stop| facts(routes, &maze, by, false).contains(&(stop as u128)))
            };
            has(&query.via, By::Place)
                && has(&query.over, By::Passage)
                && query.length.contains(Length(total(routes, By::Length)))
                && query.steps.contains(total(routes, By::Steps) as u64)
                && query.turns.contains(total(routes, By::Turns) as u64)
        });
        let lengths = all.iter().map(|routes| total(routes, By::Length));
        let best =
            query.extreme.and_then(|extreme| if extreme == Extreme::Shortest { lengths.min() } else { lengths.max() });
        all.retain(|routes| best.is_none_or(|best| total(routes, By::Length) == best));
        all.sort();
        let (query, context) = (query.joining(pairs, &budget).unwrap(), format!("seed {seed}"));
        for method in ["strands", "search", "rules", "learning"]
            .into_iter()
            .filter(|_| !query.is_hopeless())
            .filter_map(|name| offer(name, &query, Purpose::Pick, &budget))
        {
            let picked = method.pick(&query, Wanted::Distinct(usize::MAX), &mut budget.meter()).unwrap();
            let mut picked: Vec<Vec<Walk>> = picked.iter().map(|answer| query.routes_of(answer, pairs)).collect();
            picked.sort();
            assert_eq!(picked, all, "{}: {context}", method.describe());
        }
        let any = maze_core::engine::rules::any(&query, 4, &maze.graph, &budget).unwrap();
        let any = std::collections::BTreeSet::from_iter(any.iter().map(|answer| query.routes_of(answer, pairs)));
        assert!(any.len() == all.len().min(4) && any.iter().all(|routes| all.contains(routes)), "{context}");
        assert_eq!(solve::list(&query, 5, &maze.graph, &budget).unwrap().len(), all.len().min(5), "{context}");
        assert_counts_by(&query, &maze, all.len(), |answer, by| facts(&all[answer], &maze, by, false), &context);
        joined += usize::from(!all.is_empty());
    }
    assert!(joined > 100);
}
