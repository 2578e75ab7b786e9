//! The number of spanning trees: by Kirchhoff's theorem, the determinant of the Laplacian less one row and column.
//!
//! Places are eliminated in order of fewest neighbours, which keeps the matrix sparse, modulo one prime after another.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use dashu_int::UBig;

use super::method::{Method, Offer, Request};
use crate::base::budget::{Budget, Halt, Meter};
use crate::base::number::modular::{Congruence, Prime};
use crate::base::number::{admit_bits, log2};
use crate::engine::network::facts::Facts;
use crate::engine::network::trim::outside_blind_alleys;
use crate::engine::tally::Tally;
use crate::model::maze::{Graph, PlaceId};
use crate::model::query::Query;

/// The lower triangle, with its places numbered in the order of elimination.
struct Pattern {
    /// For each place, the later ones that it is joined to when its turn comes, in order.
    columns: Vec<Vec<u32>>,
    /// For each place, its neighbours at the outset, once for each passage.
    neighbours: Vec<Vec<u32>>,
}

pub fn trees(graph: &Graph, budget: &Budget) -> Result<UBig, Halt> {
    if Facts::new(graph, budget)?.parts != 1 {
        return Ok(UBig::ZERO);
    }
    let Pattern { columns, neighbours } = &Pattern::new(graph, &mut budget.meter())?;
    // A tree has a passage towards the root at each other place, and is also fixed by the passages that it leaves out.
    let passages = neighbours.iter().map(Vec::len).sum::<usize>() / 2;
    let by_places: f64 = neighbours.iter().map(|own| (own.len().max(1) as f64).log2()).sum();
    let bits = 1.0 + by_places.min((passages + 1 - columns.len()) as f64 * (passages.max(1) as f64).log2());
    admit_bits(bits).or(Err(Halt::TooManyDigits))?;
    budget.announce("a determinant, modulo one prime after another".into());
    let (mut primes, mut known, threads) =
        (Prime::with_roots_of_unity(1), Congruence::ANY, budget.threads(passages > 2000));
    while log2(&known.modulus) <= bits {
        budget.report(Some(log2(&known.modulus) / bits));
        let some: Vec<u64> = primes.by_ref().take(threads.count()).collect();
        let remainders =
            threads.map(some.len(), |index| determinant(columns, neighbours, some[index], &mut budget.meter()))?;
        for (prime, remainder) in
            some.into_iter().zip(remainders).filter_map(|(prime, remainder)| Some((prime, remainder?)))
        {
            known = known.and(&remainder.into(), &prime.into()).expect("primes share no factor");
        }
    }
    Ok(known.remainder)
}

impl Pattern {
    fn new(graph: &Graph, meter: &mut Meter) -> Result<Pattern, Halt> {
        // Every tree has the passages of a blind alley.
        let kept = outside_blind_alleys(graph, |place| place == 0, meter.budget)?;
        meter.budget.reserve(200 * graph.place_count())?;
        let others = |place: PlaceId| {
            graph
                .links(place)
                .map(|link| link.other)
                .filter(move |&other| other != place)
                .filter(|&other| kept[other as usize])
        };
        let sorted = |mut places: Vec<u32>| {
            places.sort_unstable();
            places.dedup();
            places
        };
        let mut joined: Vec<Vec<u32>> =
            graph.places().map(|place| sorted(others(place).filter(|_| kept[place as usize]).collect())).collect();
        let mut waiting: BinaryHeap<_> = kept.ones().map(|place| Reverse((joined[place].len(), place))).collect();
        let (mut order, mut number) = (Vec::new(), vec![u32::MAX; graph.place_count()]);
        while let Some(Reverse((degree, place))) = waiting.pop() {
            if number[place] != u32::MAX || degree != joined[place].len() {
                continue;
            }
            number[place] = order.len() as u32;
            order.push(place as PlaceId);
            let around = joined[place].clone();
            for other in around.iter().map(|&other| other as usize) {
                meter.tick(4 + joined[other].len() + around.len())?;
                joined[other].extend(&around);
                joined[other].sort();
                joined[other].dedup();
                joined[other].retain(|&next| next as usize != other && next as usize != place);
                waiting.push(Reverse((joined[other].len(), other)));
            }
        }
        let columns = order
            .iter()
            .map(|&place| sorted(joined[place as usize].iter().map(|&other| number[other as usize]).collect()))
            .collect();
        Ok(Pattern {
            columns,
            neighbours: order
                .iter()
                .map(|&place| others(place).map(|other| number[other as usize]).collect())
                .collect(),
        })
    }
}

/// `None` if the prime happens to divide a pivot.
fn determinant(
    columns: &[Vec<u32>],
    neighbours: &[Vec<u32>],
    prime: u64,
    meter: &mut Meter,
) -> Result<Option<u64>, Halt> {
    let wide = u128::from(prime);
    let times = |a: u64, b: u64| (u128::from(a) * u128::from(b) % wide) as u64;
    // Sums are kept below 2^127 by taking off this multiple of the prime, and divided only when they are complete.
    let surplus = (1 << 127) / wide * wide;
    meter.budget.reserve(8 * columns.iter().map(Vec::len).sum::<usize>())?;
    let (mut sums, mut product) = (vec![0u128; columns.len()], 1);
    // For each column that is done, minus the inverse of its pivot, and its entries.
    let mut done: Vec<(u64, Vec<u64>)> = Vec::with_capacity(columns.len());
    // For each column, the earlier ones whose next entry is in its row, each with that entry's index.
    let mut due: Vec<Vec<(usize, usize)>> = vec![Vec::new(); columns.len()];
    for (column, rows) in columns[..columns.len() - 1].iter().enumerate() {
        sums[column] = neighbours[column].len() as u128;
        neighbours[column].iter().filter(|&&row| row as usize > column).for_each(|&row| sums[row as usize] += wide - 1);
        for (earlier, index) in std::mem::take(&mut due[column]) {
            let ((scale, entries), rows) = (&done[earlier], &columns[earlier][index..]);
            meter.tick(2 + rows.len() / 4)?;
            let factor = u128::from(times(*scale, entries[index]));
            for (&row, &entry) in rows.iter().zip(&entries[index..]) {
                let sum = sums[row as usize] + factor * u128::from(entry);
                sums[row as usize] = if sum >= 1 << 127 { sum - surplus } else { sum };
            }
            rows.get(1).into_iter().for_each(|&next| due[next as usize].push((earlier, index + 1)));
        }
        let mut take = |row: usize| (std::mem::take(&mut sums[row]) % wide) as u64;
        let pivot = take(column);
        if pivot == 0 {
            return Ok(None);
        }
        product = times(product, pivot);
        done.push((prime - inverse(pivot, prime), rows.iter().map(|&row| take(row as usize)).collect()));
        rows.first().into_iter().for_each(|&first| due[first as usize].push((column, 0)));
        meter.tick(40)?;
    }
    Ok(Some(product))
}

fn inverse(number: u64, prime: u64) -> u64 {
    let (_, factor, _) = dashu_base::ExtendedGcd::gcd_ext(number, prime);
    factor.rem_euclid(prime as i64) as u64
}

/// For `trees via all`.
pub(super) fn offer(Request { query, .. }: Request) -> Offer {
    let applies = query.is_via_all() && query.graph.place_count() > 1 && !query.graph.has_one_way();
    Ok(applies.then(|| Box::new(Determinant) as Box<dyn Method>))
}

struct Determinant;

impl Method for Determinant {
    fn describe(&self) -> String {
        "a determinant, by Kirchhoff's theorem".into()
    }

    /// Nothing that goes through the trees can beat it.
    fn effort(&self) -> f64 {
        0.0
    }

    fn count(&self, query: &Query, _: Option<u64>, meter: &mut Meter) -> Result<Tally, Halt> {
        trees(&query.graph, meter.budget).map(Tally::of)
    }
}
