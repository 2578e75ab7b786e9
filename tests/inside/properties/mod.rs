//! Seeded property tests: every method against a plain brute force, on random small mazes and questions.
//!
//! `MAZE_CASES=100000 cargo test --test inside` runs more of them.

mod brute;
mod cases;
mod drawings;
mod easy;
mod evaluator;
mod files;
mod formatting;
mod larger;
mod mangled;
mod mutations;
mod parties;
mod photographs;
mod rules;
mod searches;
pub(crate) mod seatings;
mod seeds;
mod turns;
mod walking;
mod wholes;

use std::collections::BTreeMap;
use std::sync::LazyLock;

use dashu_int::UBig;

use maze_core::base::budget::Budget;
use maze_core::base::number::Length;
use maze_core::engine::count::method::{Method, Purpose, Request};
use maze_core::engine::count::plan::{BIDDERS, bidders};
use maze_core::engine::network::trim::shrink;
use maze_core::engine::tally::Wanted;
use maze_core::engine::{count, solve};
use maze_core::model::maze::Walk;
use maze_core::model::query::{Kind, Query};

/// A seed, its question, and the answers to that.
type Case = (u64, Query, Vec<Walk>);

/// Each case that brute force can answer.
fn cases() -> impl Iterator<Item = Case> {
    fn case(seed: u64) -> Option<Case> {
        let query = cases::random_query(seed);
        brute::all(&query).map(|all| (seed, query, all))
    }
    static ALL: LazyLock<Vec<Case>> = LazyLock::new(|| seeds::numbers(seeds::USUAL_CASES).filter_map(case).collect());
    ALL.iter().cloned()
}

/// The offer of one method, if it takes the question.
fn offer(name: &str, query: &Query, purpose: Purpose, budget: &Budget) -> Option<Box<dyn Method>> {
    let bidder = bidders(query, purpose).find(|bidder| bidder.name == name)?;
    (bidder.offer)(Request {
        query,
        purpose,
        telling: Default::default(),
        rival: f64::INFINITY,
        budget,
        planner: &count::Auction,
    })
    .unwrap()
}

fn lengths(query: &Query, walks: &[Walk]) -> Vec<Length> {
    walks.iter().map(|walk| walk.length(&query.graph)).collect()
}

/// Checks that the walks are all different and are among `all`.
#[track_caller]
fn assert_among(query: &Query, walks: &[Walk], all: &[Walk], context: &str) {
    let mut seen: Vec<Walk> = walks.iter().map(|walk| brute::canonical(query, walk).expect(context)).collect();
    seen.sort();
    assert!(seen.windows(2).all(|pair| pair[0] != pair[1]), "a walk twice: {context}");
    assert!(seen.iter().all(|walk| all.binary_search(walk).is_ok()), "a walk that does not fit: {context}");
}

#[test]
fn each_method_counts_and_picks_what_brute_force_finds() {
    let budget = Budget::default();
    let mut answered: BTreeMap<&str, usize> = BIDDERS.iter().map(|bidder| (bidder.name, 0)).collect();
    for (seed, query, all) in cases().chain(rules::cases()) {
        let fitting = brute::extreme(&query, all);
        let trimmed = shrink(&query, &budget).unwrap();
        for bidder in bidders(&trimmed, Purpose::Count) {
            let name = bidder.name;
            let context = format!("{name}, seed {seed}: {query:?}");
            let offer = |purpose| offer(name, &trimmed, purpose, &budget);
            if let Some(method) = offer(Purpose::Count) {
                let tally = method.count(&trimmed, None, &mut budget.meter()).expect(&context);
                assert_eq!(tally.count, UBig::from(fitting.len()), "{context}");
                if query.extreme.is_none() {
                    let modulus = [1, 2, 7, 1000, (1 << 63) - 1][seed as usize % 5];
                    let residue = method.count(&trimmed, Some(modulus), &mut budget.meter()).unwrap().count;
                    assert_eq!(residue % modulus, fitting.len() as u64 % modulus, "{context}");
                } else if let Some(best) = fitting.first() {
                    assert_eq!(tally.length, best.length(&query.graph), "{context}");
                }
                *answered.get_mut(name).unwrap() += usize::from(!fitting.is_empty() || name == "nothing");
            }
            // Each rank gives a different walk that fits, so drawing ranks uniformly draws walks uniformly.
            if let Some(method) = offer(Purpose::Pick).filter(|_| fitting.len() <= 300) {
                let picked = method.pick(&trimmed, Wanted::Distinct(usize::MAX), &mut budget.meter()).expect(&context);
                assert_eq!(picked.len(), fitting.len(), "{context}");
                assert_among(&query, &picked, &fitting, &context);
            }
        }
    }
    // It takes only questions with turns or pairs, which have tests of their own.
    answered.remove("strands");
    assert!(answered.values().all(|&cases| cases >= 10), "some method was hardly tried: {answered:?}");
}

/// Counts by place or passage come to the legs only when there are too many answers for brute force.
#[test]
fn the_legs_count_the_uses_that_brute_force_finds() {
    let (budget, mut compared, mut cycles) = (Budget::default(), 0, 0);
    for (seed, query, all) in cases().filter(|(_, query, _)| query.extreme.is_none()) {
        for is_by_place in [true, false] {
            let Some(uses) = count::legs::uses(&query, is_by_place, u64::MAX, &budget).unwrap() else { continue };
            let has = |walk: &Walk, number| match is_by_place {
                true => brute::places(&query, walk).contains(&number),
                false => walk.passages.contains(&number),
            };
            for (ways, number) in uses.into_iter().zip(0..) {
                let expected = all.iter().filter(|walk| has(walk, number)).count();
                assert_eq!(ways, expected.into(), "{number}, by place {is_by_place}, seed {seed}: {query:?}");
            }
            compared += usize::from(all.len() > 1);
            cycles += usize::from(!all.is_empty() && query.kind == Kind::Cycles);
        }
    }
    assert!(compared > 20 && cycles > 4, "{compared} compared, {cycles} of cycles");
}

#[test]
fn count_solve_list_and_sample_agree_with_brute_force() {
    let budget = Budget::default();
    for (seed, query, all) in cases().chain(rules::cases()) {
        let context = format!("seed {seed}: {query:?}");
        let fitting = brute::extreme(&query, all);
        let mut expected = lengths(&query, &fitting);
        expected.sort();
        assert_eq!(count::count(&query, None, &budget), Ok(fitting.len().into()), "{context}");

        let solved = Vec::from_iter(solve::solve(&query, &budget).expect(&context));
        assert_eq!(lengths(&query, &solved).first(), expected.first(), "{context}");
        assert_among(&query, &solved, &fitting, &context);
        assert!(solved.is_empty() || solve::reason::why_none(&query, &budget) == Ok(None), "{context}");

        let quantity = [1, 3, 20, 500][seed as usize % 4];
        let listed = solve::list(&query, quantity, &query.graph, &budget).expect(&context);
        assert_eq!(lengths(&query, &listed), expected[..quantity.min(expected.len())], "{context}");
        assert_among(&query, &listed, &fitting, &context);

        let drawn = count::pick(&query, Wanted::Drawn { quantity: 3, seed }, &budget).expect(&context);
        assert_eq!(drawn.len(), if fitting.is_empty() { 0 } else { 3 }, "{context}");
        drawn.chunks(1).for_each(|one| assert_among(&query, one, &fitting, &context));
    }
}

/// With no bound, brute force is given one that is generous for the maze; walks that never end show as growth.
#[test]
fn unbounded_walks_have_the_best_length_or_are_infinite() {
    use maze_core::base::budget::Halt;
    let budget = Budget::default();
    let mut finite = 0;
    let mut infinite = 0;
    for (seed, mut query, _) in cases().filter(|(_, query, _)| {
        query.kind == Kind::Walks
            && query.graph.place_count() <= 3
            && query.graph.passage_count() <= 5
            && query.length.max == Length::ENDLESS
    }) {
        query.extreme = query.extreme.or(Some(maze_core::model::query::Extreme::Shortest));
        let mut within = |steps| {
            query.steps.max = steps;
            maze_core::engine::walks::recurrence::count(&query, None, &budget).unwrap()
        };
        let sooner = within(20);
        let later = within(32);
        query.steps.max = u64::MAX;
        let context = format!("seed {seed}: {query:?}");
        let solved = solve::solve(&query, &budget).map(|walk| walk.map(|walk| walk.length(&query.graph)));
        let best = (!later.count.is_zero()).then_some(later.length);
        assert_eq!(solved, if sooner.length == later.length { Ok(best) } else { Err(Halt::Infinite) }, "{context}");
        *(if sooner == later { &mut finite } else { &mut infinite }) += 1;
        assert_eq!(
            count::count(&query, None, &budget),
            if sooner == later { Ok(later.count) } else { Err(Halt::Infinite) },
            "{context}"
        );
    }
    assert!(finite > 50 && infinite > 20, "{finite} finite, {infinite} infinite");
}
