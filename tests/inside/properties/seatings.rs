//! Seatings against a brute force over every order of the people, and the ménage numbers against Moreau's recurrence.

use std::collections::BTreeMap;

use dashu_int::{IBig, UBig};

use maze_core::base::budget::Budget;
use maze_core::base::number::combinatorics::{binomial, factorial};
use maze_core::base::random::Random;
use maze_core::engine::seating;
use maze_core::engine::seating::{menage, moreau, recurrence};
use maze_core::model::moreau::FIRST_ROW;
use maze_core::model::seating::{Layout, Person, Refusal, Seating, Shortage, Table};

fn layouts() -> impl Iterator<Item = Layout> {
    (0..4).map(|bits| Layout { is_straight: bits & 1 == 1, is_free: bits & 2 == 2 })
}

pub(crate) fn random_table(seed: u64, couples: usize) -> Table {
    let mut random = Random::new(seed);
    let all = 0..couples as Person;
    let mut pairs: Vec<[Person; 2]> = all.clone().flat_map(|a| all.clone().map(move |b| [2 * a, 2 * b + 1])).collect();
    random.shuffle(&mut pairs);
    let most = [couples, couples, 2 * couples, couples * couples / 2][random.below(4)];
    let apart = pairs.iter().copied().filter(|[host, guest]| host + 1 != *guest).take(random.below(most + 1)).collect();
    // Now and then, a pair that must be together is one that may not be.
    let is_careless = random.below(10) == 0;
    let most = [0, 2, couples][random.below(3)];
    let beside = pairs.into_iter().rev().filter(|[host, guest]| is_careless || host + 1 != *guest);
    Table { apart, beside: beside.take(random.below(most + 1)).collect(), ..Table::numbered(couples) }
}

fn fits(seating: &[Person], table: &Table, layout: Layout) -> bool {
    let mut chairs = vec![usize::MAX; 2 * table.couples];
    seating.iter().enumerate().for_each(|(chair, &person)| chairs[person as usize] = chair);
    let are_neighbours = |[a, b]: [Person; 2]| {
        let gap = chairs[a as usize].abs_diff(chairs[b as usize]);
        gap == 1 || !layout.is_straight && gap == chairs.len() - 1
    };
    let is_in_place = |(person, &chair): (usize, &usize)| match person % 2 {
        0 if person == 0 || !layout.is_free => chair == person,
        side => chair % 2 == side && chair < chairs.len(),
    };
    seating.len() == chairs.len()
        && chairs.iter().enumerate().all(is_in_place)
        && !table.forbidden().any(are_neighbours)
        && table.beside.iter().copied().all(are_neighbours)
}

/// In dictionary order.
fn brute_force(table: &Table, layout: Layout, seated: &mut Seating, all: &mut Vec<Seating>) {
    let (chair, people) = (seated.len() as Person, 2 * table.couples as Person);
    if chair == people {
        return all.extend(fits(seated, table, layout).then(|| seated.clone()));
    }
    let is_fixed = chair == 0 || !layout.is_free && chair.is_multiple_of(2);
    for person in (chair % 2..people).step_by(2).filter(|&person| !is_fixed || person == chair) {
        if !seated.contains(&person) {
            seated.push(person);
            brute_force(table, layout, seated, all);
            seated.pop();
        }
    }
}

fn all_seatings(table: &Table, layout: Layout) -> Vec<Seating> {
    let mut all = Vec::new();
    brute_force(table, layout, &mut Vec::new(), &mut all);
    all
}

fn cases() -> impl Iterator<Item = (Table, Layout, Vec<Seating>)> {
    super::seeds::numbers(750).flat_map(|seed: u64| {
        layouts().map(move |layout| {
            let sizes =
                if layout.is_free { [0, 1, 2, 3, 4, 4, 4, 5, 5, 5, 5] } else { [0, 1, 2, 3, 4, 5, 5, 6, 6, 7, 7] };
            let table = random_table(seed, sizes[seed as usize % sizes.len()]);
            let all = all_seatings(&table, layout);
            (table, layout, all)
        })
    })
}

/// Those with few enough seatings to draw each many times.
pub(crate) fn small_cases() -> impl Iterator<Item = (Table, Layout, Vec<Seating>)> {
    cases().filter(|(_, _, all)| (2..=40).contains(&all.len()))
}

/// A chi-squared test, so wide that a fair draw fails less than once in a million.
#[track_caller]
pub(crate) fn assert_uniform(all: &[Seating], draw: impl FnOnce(usize) -> Vec<Seating>) {
    const EACH: usize = 150;
    let mut tallies: BTreeMap<Seating, usize> = BTreeMap::new();
    draw(EACH * all.len()).into_iter().for_each(|seating| *tallies.entry(seating).or_default() += 1);
    assert!(tallies.keys().eq(all), "{tallies:?} are not {all:?}");
    let deviation: f64 = tallies.values().map(|&tally| (tally as f64 - EACH as f64).powi(2) / EACH as f64).sum();
    assert!(deviation < 28.0 + 2.0 * all.len() as f64, "{tallies:?}");
}

#[test]
fn counts_and_lists_agree_with_brute_force() {
    let budget = Budget::default();
    for (table, layout, all) in cases() {
        assert_eq!(seating::count(&table, layout, &budget).unwrap(), all.len().into(), "{table:?} {layout:?}");
        let mut listed = seating::list(&table, layout, all.len() + 1, &budget).unwrap();
        assert_eq!(seating::list(&table, layout, 3, &budget).unwrap(), listed[..all.len().min(3)]);
        listed.sort();
        assert_eq!(listed, all, "{table:?} {layout:?}");
        assert_eq!(seating::sample(&table, layout, 1, 1, &budget).unwrap().len(), all.len().min(1));
    }
}

#[test]
fn samples_are_uniform() {
    for (table, layout, all) in small_cases().take(250) {
        assert_uniform(&all, |quantity| seating::sample(&table, layout, quantity, 1, &Budget::default()).unwrap());
    }
}

/// Whether the rules that name a guest let them have the chair after a host.
fn suits(table: &Table, layout: Layout, guest: Person, chair: Person) -> bool {
    let next = if layout.is_straight { chair + 2 } else { (chair + 2) % (2 * table.couples as Person) };
    let is_by = |host: Person| host == chair || host == next;
    table.forbidden().all(|[host, other]| other != guest || !is_by(host))
        && table.beside.iter().all(|&[host, other]| other != guest || is_by(host))
}

#[test]
fn solve_finds_a_seating_or_gives_a_true_reason() {
    let mut shortages = 0;
    for (table, layout, all) in cases() {
        let refusal = match seating::solve(&table, layout, &Budget::default()).unwrap() {
            Ok(seating) => {
                assert!(all.contains(&seating), "{table:?} {layout:?}");
                continue;
            }
            Err(refusal) => refusal,
        };
        assert!(all.is_empty(), "{table:?} {layout:?}");
        let freely = (table.couples <= 5).then(|| !all_seatings(&table, Layout { is_free: true, ..layout }).is_empty());
        let Refusal::Shortage(shortage, would_help) = refusal else {
            assert_ne!(freely, Some(true), "{table:?} {layout:?}");
            continue;
        };
        assert!(freely.is_none() || freely == would_help, "{table:?} {layout:?}");
        let pairs = table.partners().flat_map(|[chair, _]| table.partners().map(move |[_, guest]| (guest, chair)));
        let mut suited = pairs.filter(|&(guest, chair)| suits(&table, layout, guest, chair));
        let is_true = match &shortage {
            Shortage::OfChairs { guests, chairs } => {
                guests.len() > chairs.len() && suited.all(|(g, c)| !guests.contains(&g) || chairs.contains(&c))
            }
            Shortage::OfGuests { guests, chairs } => {
                guests.len() < chairs.len() && suited.all(|(g, c)| guests.contains(&g) || !chairs.contains(&c))
            }
        };
        assert!(is_true, "{shortage:?} in {table:?} {layout:?}");
        shortages += 1;
    }
    assert!(shortages > 0);
}

#[test]
fn what_is_found_for_a_large_table_fits() {
    let budget = Budget::default();
    for layout in layouts() {
        // Every other host has both neighbours named, which trials alone would never hit on.
        let beside = (0..30).flat_map(|i| [[4 * i, 4 * i + 21], [4 * i, 4 * i + 23]]).skip(1).collect();
        let table = Table { apart: (1..6).map(|i| [130, 2 * i + 1]).collect(), beside, ..Table::numbered(70) };
        let listed = seating::list(&table, layout, 5, &budget).unwrap();
        let drawn = seating::sample(&table, layout, 2, 1, &budget).unwrap();
        assert_eq!((listed.len(), drawn.len()), (5, 2));
        assert!(listed.iter().chain(&drawn).all(|seating| fits(seating, &table, layout)), "{layout:?}");
    }
}

/// By inclusion and exclusion: `k` of the places between neighbours, no two adjacent, hold a couple.
fn by_touchards_sum(couples: u64, is_straight: bool, budget: &Budget) -> IBig {
    let term = |k: u64| {
        let on_a_bench = binomial(&(2 * couples - k).into(), k, budget).unwrap();
        let ways = if is_straight { on_a_bench } else { on_a_bench * (2 * couples) / (2 * couples - k) };
        IBig::from(ways * factorial(couples - k, budget).unwrap()) * if k.is_multiple_of(2) { 1 } else { -1 }
    };
    (0..=couples).map(term).sum()
}

#[test]
fn the_fast_formula_and_moreaus_table_agree_with_touchards_sum() {
    let (budget, mut row) = (Budget::default(), None);
    for n in 2..=300 {
        let [round, bench] = [false, true].map(|is_straight| by_touchards_sum(n, is_straight, &budget));
        for layout in layouts() {
            let orders = if layout.is_free { factorial(n - 1, &budget).unwrap() } else { UBig::ONE };
            let fast = IBig::from(menage::menage(n, layout, &budget).unwrap());
            assert_eq!(fast, if layout.is_straight { &bench } else { &round } * orders, "{n} {layout:?}");
        }
        if n as usize >= FIRST_ROW {
            let [following, alone] = [row.as_ref(), None].map(|row| moreau::row(n, row, &budget).unwrap());
            assert_eq!((following.seatings(), &following.auxiliary), (round, &alone.auxiliary));
            row = Some(following);
        }
    }
}

#[test]
fn remainders_agree_with_the_whole_numbers() {
    let budget = Budget::default();
    let small = [1, 2, 3, 4, 7, 12, 25, 97, 1000, 1_000_000_007, u64::MAX].map(UBig::from);
    let moduli: Vec<UBig> = small.into_iter().chain([64, 65, 200].map(|bits| UBig::ONE << bits)).collect();
    for (n, layout) in (0..230u64).chain([801, 2000, 2001]).flat_map(|n| layouts().map(move |layout| (n, layout))) {
        let whole = menage::menage(n, layout, &budget).unwrap();
        for modulus in &moduli {
            let remainder = recurrence::remainder(&n.into(), layout, modulus, &budget).unwrap();
            assert_eq!(remainder, &whole % modulus, "{n} {layout:?} modulo {modulus}");
        }
    }
}
