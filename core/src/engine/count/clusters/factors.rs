//! The ways of the moves through a clustered maze, as remainders. A move names its ways by their number in this table.

/// One sweep carries the remainders for at most so many moduli.
pub(super) const MOST_MODULI: usize = 4;

type Remainders = [u64; MOST_MODULI];

pub(super) struct Factors {
    moduli: Remainders,
    all: Vec<Remainders>,
}

impl Factors {
    /// The whole numbers up to `small` are their own numbers.
    pub fn new(moduli: &[u64], small: usize) -> Factors {
        let moduli = std::array::from_fn(|lane| moduli.get(lane).copied().unwrap_or(1));
        Factors { moduli, all: (0..=small as u64).map(|ways| moduli.map(|modulus| ways % modulus)).collect() }
    }

    #[inline(always)]
    pub fn get(&self, number: u64) -> &[u64] {
        &self.all[number as usize]
    }

    fn number(&mut self, remainders: Remainders) -> u64 {
        self.all.push(remainders);
        self.all.len() as u64 - 1
    }

    pub fn signed(&mut self, ways: i64) -> u64 {
        self.number(self.moduli.map(|modulus| i128::from(ways).rem_euclid(modulus.into()) as u64))
    }

    /// The ways to join pairs of tips in a cluster: choose `j` of the free places in order, and cut them into a run for
    /// each pair. By the number of pairs, and of places that are used already: the steps and the ways for each `j`.
    pub fn fillings(&mut self, size: usize, flawed: usize, counts_steps: bool) -> Vec<Vec<Vec<(u64, u64)>>> {
        let (moduli, one) = (self.moduli, self.all[1]);
        let plus = |a: Remainders, b: Remainders| std::array::from_fn(|lane| (a[lane] + b[lane]) % moduli[lane]);
        let times = |a: Remainders, b: Remainders| -> Remainders {
            std::array::from_fn(|lane| (u128::from(a[lane]) * u128::from(b[lane]) % u128::from(moduli[lane])) as u64)
        };
        let mut cuts = vec![Remainders::default(); size + 1];
        cuts[0] = one;
        let for_pairs = |pairs: usize| {
            (1..=size).filter(|_| pairs > 0).for_each(|j| cuts[j] = plus(cuts[j], cuts[j - 1]));
            let for_used = |used: usize| {
                let further = |orders: &mut Remainders, left: usize| {
                    Some(std::mem::replace(orders, times(*orders, [left as u64; MOST_MODULI])))
                };
                let by_places =
                    (0..=size - used).rev().scan(one, further).zip(&cuts).map(|(orders, &cuts)| times(orders, cuts));
                if !counts_steps {
                    return vec![(0, self.number(by_places.fold(Remainders::default(), plus)))];
                }
                let possible = (pairs as u64..).zip(by_places).filter(|&(_, ways)| ways != Remainders::default());
                possible.map(|(steps, ways)| (steps, self.number(ways))).collect()
            };
            (0..=flawed).map(for_used).collect()
        };
        (0..=flawed / 2).map(for_pairs).collect()
    }
}
