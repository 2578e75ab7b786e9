//! The Euler circuits of a connected graph in which every degree is even.
//!
//! Each circuit directs the passages so that half leave each place. By the BEST theorem, one such choice has as many
//! circuits as it has trees towards a root, times (half the degree - 1)! for each place. Give place `j` a variable
//! `x_j`, and a two-way passage the factor `x_j + x_k`, whose terms are its two directions. The trees of all choices
//! are then one coefficient of that product times a determinant, in which the passage has the weight
//! `x_j / (x_j + x_k)` from `j`. Averaging over roots of unity, modulo primes, picks out the coefficient. Twins can
//! swap their values, so only the multisets of those are needed.

use dashu_int::UBig;

use crate::base::budget::{Budget, Halt, Meter};
use crate::base::number::combinatorics::{factorial, product};
use crate::base::number::modular::Prime;
use crate::engine::count::residues;
use crate::engine::network::twins;
use crate::model::maze::{Graph, PlaceId};

pub(super) struct Orientations {
    graph: Graph,
    /// The passages between two different places, with how many are alike: from, to, whether one-way, and that number.
    bundles: Vec<(usize, usize, bool, u64)>,
    /// For each place, how many of its two-way passages must be directed away from it.
    leaving: Vec<u64>,
    /// The twins whose variables are averaged over. The root's is 1, since the terms are all of one degree.
    classes: Vec<Vec<PlaceId>>,
    root: usize,
    /// The order of the roots of unity: above every `leaving`, so that no other coefficient is picked up, and odd, so
    /// that no `x_j + x_k` is zero.
    order: u64,
}

const BITS_A_PRIME: f64 = 61.0;

impl Orientations {
    /// Self-passages must be one-way. `None` if the one-way passages leave no way to balance some place.
    pub fn new(graph: Graph, budget: &Budget) -> Result<Option<Orientations>, Halt> {
        let two_way = |place| graph.links(place).filter(|link| !graph.passage(link.passage).one_way).count();
        let leaving = |place| {
            let one_way_out = graph.exits(place).count() - two_way(place);
            (graph.degree(place) / 2)
                .checked_sub(one_way_out)
                .filter(|&leaving| leaving <= two_way(place))
                .map(|leaving| leaving as u64)
        };
        let Some(leaving) = graph.places().map(leaving).collect::<Option<Vec<u64>>>() else { return Ok(None) };
        let mut classes = twins::classes(&graph, |_| (), budget)?;
        classes.retain(|class| two_way(class[0]) > 0);
        let root = classes.iter_mut().min_by_key(|class| class.len()).and_then(Vec::pop).unwrap_or(0) as usize;
        classes.retain(|class| !class.is_empty());
        let ends = graph
            .passages()
            .filter(|(_, each)| each.from != each.to)
            .map(|(_, each)| (each.from as usize, each.to as usize, each.one_way));
        let mut ends: Vec<_> = ends
            .map(|(from, to, one_way)| if one_way { (from, to, true) } else { (from.min(to), from.max(to), false) })
            .collect();
        ends.sort_unstable();
        let bundles = ends
            .chunk_by(|a, b| a == b)
            .map(|alike| (alike[0].0, alike[0].1, alike[0].2, alike.len() as u64))
            .collect();
        let order = (leaving.iter().max().unwrap_or(&0) + 1) | 1;
        Ok(Some(Orientations { graph, bundles, leaving, classes, root, order }))
    }

    pub fn determinants(&self) -> f64 {
        let multisets = |size: usize| {
            (1..=size).map(|index| (self.order as f64 - 1.0 + index as f64) / index as f64).product::<f64>()
        };
        self.classes.iter().map(|class| multisets(class.len())).product()
    }

    /// A tree takes one of the passages that leave each place, and a two-way passage has two directions.
    fn primes(&self) -> usize {
        let trees: f64 = self.graph.places().map(|place| (self.graph.degree(place) as f64 / 2.0).log2()).sum();
        ((trees + self.leaving.iter().sum::<u64>() as f64 + 1.0) / BITS_A_PRIME) as usize + 1
    }

    pub fn effort(&self) -> f64 {
        let size = self.graph.place_count() as f64;
        (self.determinants() * self.primes() as f64 * size * (60.0 + size * size.min(100.0) / 6.0)).min(1e300)
    }

    pub fn count(&self, budget: &Budget) -> Result<UBig, Halt> {
        let primes: Vec<u64> = Prime::with_roots_of_unity(self.order).take(self.primes()).collect();
        let trees_modulo = |prime: u64| Ok((prime, Sum::new(self, Prime(prime), budget)?.average()?));
        let remainders = budget.threads(self.effort() > 1e6).map(primes.len(), |index| trees_modulo(primes[index]))?;
        let remainders = rustc_hash::FxHashMap::from_iter(remainders);
        let trees = residues::joined(&primes, budget, |prime| Ok(remainders[&prime].into()))?;
        let turns = self.graph.places().map(|place| factorial(self.graph.degree(place) as u64 / 2 - 1, budget));
        Ok(trees * product(turns.collect::<Result<Vec<UBig>, Halt>>()?, budget)?)
    }
}

/// The sum over the values of the variables, modulo one prime. A value is given as an exponent of the root of unity.
struct Sum<'a> {
    of: &'a Orientations,
    prime: Prime,
    powers: Vec<u64>,
    /// `1 / (1 + w^e)`: the weight of a two-way passage towards a place whose exponent is `e` higher.
    weights: Vec<u64>,
    exponents: Vec<usize>,
    matrix: Vec<u64>,
    meter: Meter<'a>,
}

impl<'a> Sum<'a> {
    fn new(of: &'a Orientations, prime: Prime, budget: &'a Budget) -> Result<Sum<'a>, Halt> {
        let (root, size) = (prime.root_of_unity(of.order), of.graph.place_count());
        let powers: Vec<u64> =
            std::iter::successors(Some(1), |&power| Some(prime.times(power, root))).take(of.order as usize).collect();
        let weights = powers.iter().map(|&power| prime.inverse(prime.plus(1, power))).collect();
        Ok(Sum {
            of,
            prime,
            powers,
            weights,
            exponents: vec![0; size],
            matrix: budget.filled(0, size * size)?,
            meter: budget.meter(),
        })
    }

    fn average(mut self) -> Result<u64, Halt> {
        let (prime, mut sum) = (self.prime, 0);
        loop {
            let (arrangements, repeats) = self.arrangements();
            let weight = if repeats == 1 { arrangements } else { prime.times(arrangements, prime.inverse(repeats)) };
            sum = prime.plus(sum, prime.times(self.term()?, weight));
            if !self.advance() {
                let variables = self.of.classes.iter().map(Vec::len).sum::<usize>() as u64;
                return Ok(prime.times(sum, prime.inverse(prime.power(self.of.order, variables))));
            }
        }
    }

    /// Goes to the next values in which no class's exponents rise. False after the last.
    fn advance(&mut self) -> bool {
        for class in &self.of.classes {
            let exponent = |index: usize| self.exponents[class[index] as usize];
            let ceiling = |index: usize| if index == 0 { self.of.order as usize - 1 } else { exponent(index - 1) };
            let raised = (0..class.len()).rfind(|&index| exponent(index) < ceiling(index));
            class[raised.map_or(0, |index| index + 1)..].iter().for_each(|&place| self.exponents[place as usize] = 0);
            if let Some(index) = raised {
                self.exponents[class[index] as usize] += 1;
                return true;
            }
        }
        false
    }

    /// In how many orders the twins can have these values, as a numerator and a denominator.
    fn arrangements(&self) -> (u64, u64) {
        let factorial =
            |product: u64, n: usize| (2..=n as u64).fold(product, |product, factor| self.prime.times(product, factor));
        let equal = |a: &PlaceId, b: &PlaceId| self.exponents[*a as usize] == self.exponents[*b as usize];
        let repeats = self.of.classes.iter().flat_map(|class| class.chunk_by(equal)).map(<[PlaceId]>::len);
        (self.of.classes.iter().map(Vec::len).fold(1, factorial), repeats.fold(1, factorial))
    }

    fn term(&mut self) -> Result<u64, Halt> {
        let (prime, size, order) = (self.prime, self.exponents.len(), self.of.order as usize);
        let wanted = self
            .exponents
            .iter()
            .zip(&self.of.leaving)
            .fold(0, |sum, (&exponent, &leaving)| (sum + exponent * leaving as usize) % order);
        let mut term = self.powers[(order - wanted) % order];
        self.matrix.fill(0);
        for &(from, to, one_way, passages) in &self.of.bundles {
            if !one_way {
                term = prime.times(
                    term,
                    prime.power(
                        prime.plus(self.powers[self.exponents[from]], self.powers[self.exponents[to]]),
                        passages,
                    ),
                );
            }
            for (from, to) in [(from, to), (to, from)].into_iter().take(if one_way { 1 } else { 2 }) {
                let rise = (order + self.exponents[to] - self.exponents[from]) % order;
                let weight = if one_way { passages } else { prime.times(self.weights[rise], passages) };
                let row = &mut self.matrix[from * size..];
                (row[from], row[to]) = (prime.plus(row[from], weight), prime.minus(row[to], weight));
            }
        }
        // A row of the identity strikes out the root.
        self.matrix[self.of.root * size..][..size].fill(0);
        self.matrix[self.of.root * (size + 1)] = 1;
        Ok(prime.times(term, prime.determinant(&mut self.matrix, size, &mut self.meter)?))
    }
}
