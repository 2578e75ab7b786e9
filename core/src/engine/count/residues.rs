//! An exact count from its remainders, for methods that work in one word at a time.

use dashu_base::Gcd;
use dashu_int::UBig;

use crate::base::budget::{Budget, Halt};
use crate::base::number::modular::{Congruence, Prime};
use crate::engine::network::onward;
use crate::model::query::{Kind, Query};

/// Each of [`moduli`] is above 2 to this power.
pub(super) const BITS_EACH: f64 = 62.99;

/// The largest odd numbers below 2^63 that share no factor. Two remainders add up without overflow.
pub(super) fn moduli() -> impl Iterator<Item = u64> {
    moduli_below(1 << 63)
}

pub(super) fn moduli_below(limit: u64) -> impl Iterator<Item = u64> {
    let mut taken: Vec<u64> = Vec::new();
    (0..limit).rev().step_by(2).filter(move |&candidate: &u64| {
        let is_coprime = taken.iter().all(|&other| other.gcd(candidate) == 1);
        taken.extend(is_coprime.then_some(candidate));
        is_coprime
    })
}

/// The moduli for a count of at most 2^`bits`; or only the one that was asked for.
pub(super) fn moduli_for(bits: f64, asked: Option<u64>) -> Vec<u64> {
    asked.map_or_else(|| moduli().take((bits / BITS_EACH) as usize + 1).collect(), |modulus| vec![modulus])
}

/// Primes that are enough for a count of at most 2^`bits`.
pub(crate) fn primes_for(bits: f64) -> Vec<u64> {
    Prime::with_roots_of_unity(1).take((bits / 61.99) as usize + 1).collect()
}

/// The least number that has each remainder. Progress is reported for all the passes as one.
pub(super) fn joined(
    moduli: &[u64],
    budget: &Budget,
    mut remainder: impl FnMut(u64) -> Result<UBig, Halt>,
) -> Result<UBig, Halt> {
    Ok(each_joined(moduli, budget, |modulus| Ok(vec![remainder(modulus)? % modulus]))?.pop().unwrap_or_default())
}

/// As [`joined`], for several numbers at once.
pub(super) fn each_joined(
    moduli: &[u64],
    budget: &Budget,
    mut remainders: impl FnMut(u64) -> Result<Vec<u64>, Halt>,
) -> Result<Vec<UBig>, Halt> {
    let pass = |(pass, &modulus): (usize, &u64)| budget.in_pass(pass, moduli.len(), || remainders(modulus));
    let passes: Vec<Vec<u64>> = moduli.iter().enumerate().map(pass).collect::<Result<_, Halt>>()?;
    let number = |index: usize| {
        budget.poll()?;
        Ok(least_with(moduli, &passes.iter().map(|found| found[index]).collect::<Vec<u64>>()))
    };
    (0..passes.first().map_or(0, Vec::len)).map(number).collect()
}

/// The least number that has these remainders.
pub(super) fn least_with(moduli: &[u64], remainders: &[u64]) -> UBig {
    let and = |known: Congruence, (&modulus, &remainder): (&u64, &u64)| known.and(&remainder.into(), &modulus.into());
    moduli.iter().zip(remainders).try_fold(Congruence::ANY, and).expect("the moduli share no factor").remainder
}

/// No more than 2 to this power routes, cycles or trails can fit.
pub(super) fn most_bits(query: &Query) -> f64 {
    let graph = &query.graph;
    let log2 = |count: usize| (count.max(1) as f64).log2();
    let log2_factorial = |count: usize| (2..=count).map(log2).sum::<f64>();
    let ends = log2(query.from.count_ones(..)) + log2(query.to.count_ones(..));
    if query.kind == Kind::Trails {
        // At each visit to a place, one of the passages left is taken or the trail ends.
        let at_place =
            |place| (1..=graph.links(place).count() + 1).rev().take(graph.degree(place) / 2 + 1).map(log2).sum::<f64>();
        return 1.0 + ends + graph.places().map(at_place).sum::<f64>();
    }
    let mut bounds = vec![graph.passage_count() as f64];
    let neighbours = |place| graph.links(place).map(|link| link.other).collect::<rustc_hash::FxHashSet<_>>().len();
    if graph.places().all(|place| neighbours(place) == graph.degree(place)) {
        // With a way back from its end, each is a permutation of the places; Brègman's bound on a permanent counts
        // those.
        let choices = |place| graph.degree(place) + 1 + usize::from(query.to[place as usize]);
        bounds.push(graph.places().map(|place| log2_factorial(choices(place)) / choices(place) as f64).sum());
    }
    if query.kind == Kind::Routes && query.steps.max <= 200 {
        // Its rounding errors are far below the spare bit that is added.
        let walks: f64 = onward::arrivals(query).map(|at| query.to.ones().map(|goal| at[goal]).sum::<f64>()).sum();
        bounds.push(walks.max(1.0).log2());
    }
    1.0 + ends + bounds.into_iter().fold(f64::INFINITY, f64::min)
}
