//! Random rules, and the questions that only they bring: any answer, a verdict on one, and a conflict.

use std::sync::{Arc, LazyLock};

use super::cases::{Dice, random_query};
use super::{assert_among, brute, seeds};
use maze_core::base::budget::Budget;
use maze_core::base::random::Random;
use maze_core::engine::rules::{self, conflict};
use maze_core::model::maze::Walk;
use maze_core::model::query::{Kind, Query};
use maze_core::model::rules::Rules;
use maze_core::model::rules::circuit::{Circuit, Signal};

pub(super) enum Rule {
    Takes(u32),
    Not(Box<Rule>),
    /// The weights of those that hold add up to a number in one of the ranges.
    Sum(Vec<(Rule, i128)>, Vec<[i128; 2]>),
}

impl Rule {
    fn random(dice: &mut Dice, passages: &[u32], depth: usize) -> Rule {
        let weights: &[i128] = dice.one_of(&[&[1][..], &[1], &[1, 2, -1], &[3, 5, -7], &[1_000_003, -999_983, 1]]);
        let most = if dice.one_in(6) { 14 } else { 4 };
        let mut terms = Vec::new();
        for _ in 0..dice.between(1, most) * usize::from(!passages.is_empty()) {
            let part = match depth > 0 && dice.one_in(4) {
                true => Rule::random(dice, passages, depth - 1),
                false => Rule::Takes(dice.one_of(passages)),
            };
            terms.push((part, dice.one_of(weights)));
        }
        let mut ranges = Vec::new();
        for _ in 0..dice.between(1, 2) {
            let total: i128 = terms.iter().filter(|_| dice.one_in(2)).map(|(_, weight)| weight).sum();
            ranges.push([total - dice.one_of(&[0, 0, 1, 1 << 40]), total + dice.one_of(&[0, 0, 0, 1, 1 << 40])]);
        }
        let sum = Rule::Sum(terms, ranges);
        if dice.one_in(4) { Rule::Not(sum.into()) } else { sum }
    }

    pub fn holds(&self, passages: &[u32]) -> bool {
        match self {
            Rule::Takes(id) => passages.contains(id),
            Rule::Not(rule) => !rule.holds(passages),
            Rule::Sum(terms, ranges) => {
                let total: i128 = terms.iter().filter(|(part, _)| part.holds(passages)).map(|(_, weight)| weight).sum();
                ranges.iter().any(|[least, most]| (least..=most).contains(&&total))
            }
        }
    }

    fn signal(&self, circuit: &mut Circuit) -> Signal {
        match self {
            Rule::Takes(id) => circuit.input(*id),
            Rule::Not(rule) => !rule.signal(circuit),
            Rule::Sum(terms, ranges) => {
                let terms = Vec::from_iter(terms.iter().map(|(part, weight)| (part.signal(circuit), *weight)));
                circuit.gate(terms, ranges)
            }
        }
    }
}

/// Gives a question some rules. They are true of the `witness`, if there is one.
pub(super) fn impose(query: &mut Query, quantity: usize, witness: Option<&[u32]>, dice: &mut Dice) -> Vec<Rule> {
    let passages = Vec::from_iter(query.graph.passage_ids());
    let rules = Vec::from_iter((0..quantity).map(|_| match Rule::random(dice, &passages, 2) {
        rule if witness.is_some_and(|witness| !rule.holds(witness)) => Rule::Not(rule.into()),
        rule => rule,
    }));
    let mut circuit = Circuit::default();
    let signals = rules.iter().map(|rule| rule.signal(&mut circuit)).collect();
    query.rules = (quantity > 0).then(|| Arc::new(Rules { circuit, signals }));
    rules
}

/// Of each kind that takes rules, with its answers.
fn without_rules(usual: u64) -> impl Iterator<Item = (u64, Query, Vec<Walk>, Dice)> {
    seeds::numbers(usual).filter_map(|seed| {
        let mut dice = Dice(Random::new(!seed));
        let mut query = random_query(seed);
        if query.kind == Kind::Walks || dice.one_in(4) {
            query.kind = dice.one_of(&[Kind::Networks, Kind::Trees, Kind::Sets]);
            query.from.clear();
            query.to.clear();
            query.via.extend((0..query.graph.place_count()).filter(|_| seed % 5 == 0));
            query.steps.max = if dice.one_in(4) { query.steps.max } else { u64::MAX };
        }
        let all = brute::all(&query).filter(|all| all.len() <= 1500)?;
        Some((seed, query, all, dice))
    })
}

/// Each question with rules or of a kind that is not walked, and its answers.
pub(super) fn cases() -> impl Iterator<Item = super::Case> {
    static ALL: LazyLock<Vec<super::Case>> = LazyLock::new(|| with_rules().chain(spanning()).collect());
    ALL.iter().cloned()
}

/// These have methods of their own, which random clauses would seldom allow.
fn spanning() -> impl Iterator<Item = super::Case> {
    seeds::numbers(150).filter_map(|seed| {
        let mut query = Query::new(random_query(seed).graph, [Kind::Trees, Kind::Networks][seed as usize % 2]);
        query.via.insert_range(..);
        brute::all(&query).filter(|all| all.len() <= 1500).map(|all| (seed, query, all))
    })
}

fn with_rules() -> impl Iterator<Item = super::Case> {
    without_rules(2000).map(|(seed, mut query, mut all, mut dice)| {
        let quantity = dice.between(usize::from(query.kind.is_walked()), 3);
        let witness = (!all.is_empty() && !dice.one_in(5)).then(|| all[dice.0.below(all.len())].passages.clone());
        let rules = impose(&mut query, quantity, witness.as_deref(), &mut dice);
        all.retain(|answer| rules.iter().all(|rule| rule.holds(&answer.passages)));
        (seed, query, all)
    })
}

#[test]
fn any_gives_as_many_different_answers_as_there_are() {
    let budget = Budget::default();
    for (seed, query, all) in cases().chain(super::cases().step_by(3)) {
        let context = format!("seed {seed}: {query:?}");
        let fitting = brute::extreme(&query, all);
        let quantity = [1, 2, 2, 50][seed as usize % 4];
        let found = rules::any(&query, quantity, &query.graph, &budget).expect(&context);
        assert_eq!(found.len(), fitting.len().min(quantity), "{context}");
        assert_among(&query, &found, &fitting, &context);
    }
}

#[test]
fn a_set_of_passages_is_accepted_just_if_an_answer_takes_it() {
    let budget = Budget::default();
    let mut verdicts = [0, 0];
    for (seed, query, all) in cases().filter(|(_, query, all)| query.extreme.is_none() && !all.is_empty()) {
        let dice = &mut Dice(Random::new(seed));
        let as_set = |answer: &Walk| std::collections::BTreeSet::from_iter(answer.passages.iter().copied());
        let near = as_set(&all[dice.0.below(all.len())]);
        let tried = Vec::from_iter(query.graph.passage_ids().filter(|id| near.contains(id) != dice.one_in(10)));
        let is_right = all.iter().any(|answer| as_set(answer).iter().eq(&tried));
        assert_eq!(rules::is_answer(&query, &tried, &query.graph, &budget), Ok(is_right), "seed {seed}: {query:?}");
        verdicts[usize::from(is_right)] += 1;
    }
    assert!(verdicts.iter().all(|&cases| cases > 100), "{verdicts:?}");
}

#[test]
fn a_conflict_leaves_no_answer_and_none_of_its_rules_can_be_left_out() {
    let budget = Budget::default();
    let mut of_several = 0;
    for (seed, mut query, all, mut dice) in without_rules(2000) {
        let rules = impose(&mut query, dice.between(1, 12), None, &mut dice);
        let has_answer =
            |kept: &[usize]| all.iter().any(|answer| kept.iter().all(|&rule| rules[rule].holds(&answer.passages)));
        let mut order = Vec::from_iter(0..rules.len());
        dice.0.shuffle(&mut order);
        if has_answer(&order) {
            continue;
        }
        let context = format!("seed {seed}: {query:?}");
        let found = conflict::find(&query, &order, 1 << 40, &budget).expect(&context);
        assert!(found.is_minimal && !has_answer(&found.rules), "{context}");
        for left_out in &found.rules {
            let others = Vec::from_iter(found.rules.iter().copied().filter(|rule| rule != left_out));
            assert!(has_answer(&others), "rule {left_out} is not needed: {context}");
        }
        of_several += usize::from(found.rules.len() > 1);
    }
    assert!(of_several > 100, "{of_several}");
}
