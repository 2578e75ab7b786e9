//! Far terms of a sequence that follows a linear recurrence.
//!
//! Such a sequence is the series of a quotient of two polynomials. Berlekamp and Massey's method finds the denominator,
//! and Bostan and Mori's halves the index of the wanted term at each turn.

use dashu_base::{BitTest, RemEuclid, UnsignedAbs};
use dashu_int::{IBig, UBig};

use super::admit_bits;
use super::modular::{Congruence, Prime};
use crate::base::budget::{Halt, Meter};

pub struct Series<'a> {
    numerator: Vec<IBig>,
    /// It begins with 1.
    denominator: Vec<IBig>,
    modulus: Option<&'a UBig>,
}

impl<'a> Series<'a> {
    /// The recurrence has at most `order` terms. `first` gives so many terms of the sequence, or their remainders.
    pub fn new(
        order: usize,
        modulus: Option<&'a UBig>,
        meter: &mut Meter,
        first: impl FnOnce(usize, Option<&UBig>, &mut Meter) -> Result<Vec<UBig>, Halt>,
    ) -> Result<Series<'a>, Halt> {
        let word = modulus.and_then(|modulus| u64::try_from(modulus).ok());
        let prime = word.filter(|&word| word < 1 << 62 && primal_check::miller_rabin(word));
        let terms = first(2 * order + 1, prime.and(modulus), meter)?;
        let denominator = match prime {
            Some(prime) => shortest_recurrence(&terms, Prime(prime), meter)?.into_iter().map(IBig::from).collect(),
            None => whole_recurrence(&terms, meter)?,
        };
        let terms: Vec<IBig> = terms.into_iter().map(IBig::from).collect();
        let numerator = (0..denominator.len() - 1).map(|power| coefficient(&denominator, &terms, power, meter));
        Ok(Series { numerator: numerator.collect::<Result<_, Halt>>()?, denominator, modulus })
    }

    /// The term of an index, counted from 0. It must not be negative.
    pub fn term(&self, mut index: u128, meter: &mut Meter) -> Result<UBig, Halt> {
        let reduced = |value: IBig| match self.modulus {
            Some(modulus) => IBig::from(value.rem_euclid(modulus.as_ibig())),
            None => value,
        };
        let [mut numerator, mut denominator]: [Vec<IBig>; 2] =
            [&self.numerator, &self.denominator].map(|part| part.iter().cloned().map(reduced).collect());
        while index > 0 {
            // This coefficient is the sum of the roots' powers so far, which shows how fast the terms grow.
            let growth =
                denominator.get(1).filter(|_| self.modulus.is_none()).map_or(0, |sum| sum.unsigned_abs().bit_len());
            admit_bits(growth.saturating_sub(32) as f64 * index as f64).map_err(|_| Halt::TooManyDigits)?;
            // Times the denominator at -x, the denominator has only even powers.
            let mirrored: Vec<IBig> =
                denominator.iter().zip([1, -1].iter().cycle()).map(|(each, sign)| each * sign).collect();
            let needed = usize::try_from(index / 2 + 1).unwrap_or(usize::MAX);
            let mut halved = |part: &[IBig], odd: usize| {
                let powers = (0..denominator.len().min(needed)).map(|half| 2 * half + odd);
                powers
                    .map(|power| coefficient(part, &mirrored, power, meter).map(reduced))
                    .collect::<Result<Vec<_>, Halt>>()
            };
            (numerator, denominator) = (halved(&numerator, index as usize % 2)?, halved(&denominator, 0)?);
            index /= 2;
        }
        Ok(numerator.first().map_or(UBig::ZERO, UnsignedAbs::unsigned_abs))
    }
}

/// Of one power in the product of two polynomials.
fn coefficient(one: &[IBig], other: &[IBig], power: usize, meter: &mut Meter) -> Result<IBig, Halt> {
    let mut sum = IBig::ZERO;
    for index in (power + 1).saturating_sub(other.len())..one.len().min(power + 1) {
        meter.tick(2 + one[index].as_sign_words().1.len())?;
        sum += &one[index] * &other[power - index];
    }
    Ok(sum)
}

/// The coefficients, from 1, whose products with any so many terms in a row, the last first, add up to nothing.
fn shortest_recurrence(terms: &[UBig], prime: Prime, meter: &mut Meter) -> Result<Vec<u64>, Halt> {
    let terms: Vec<u64> = terms.iter().map(|term| term % prime.0).collect();
    // The recurrence before it last grew: at which term that was, and by how much it missed there.
    let (mut current, mut earlier, mut grown_at, mut earlier_miss) = (vec![1], vec![1], 0, 1);
    for known in 1..=terms.len() {
        meter.tick(2 * current.len())?;
        let products =
            current.iter().zip(terms[..known].iter().rev()).map(|(&factor, &term)| prime.times(factor, term));
        let miss = products.fold(0, |sum, product| prime.plus(sum, product));
        if miss == 0 {
            continue;
        }
        let (before, shift, ratio) =
            (current.clone(), known - grown_at, prime.times(miss, prime.inverse(earlier_miss)));
        current.resize(current.len().max(earlier.len() + shift), 0);
        for (own, &other) in current[shift..].iter_mut().zip(&earlier) {
            *own = prime.minus(*own, prime.times(ratio, other));
        }
        if current.len() > before.len() {
            (earlier, grown_at, earlier_miss) = (before, known, miss);
        }
    }
    Ok(current)
}

/// Joins the recurrences for one prime after another, until the result holds for the terms themselves.
fn whole_recurrence(terms: &[UBig], meter: &mut Meter) -> Result<Vec<IBig>, Halt> {
    let whole: Vec<IBig> = terms.iter().cloned().map(IBig::from).collect();
    let mut known: Vec<Congruence> = Vec::new();
    'primes: for prime in Prime::with_roots_of_unity(1) {
        // For a few primes the recurrence is shorter than it is in truth.
        let found = shortest_recurrence(terms, Prime(prime), meter)?;
        if found.len() > known.len() {
            known = vec![Congruence::ANY; found.len()];
        } else if found.len() < known.len() {
            continue;
        }
        for (known, remainder) in known.iter_mut().zip(found) {
            *known = known.and(&remainder.into(), &prime.into()).expect("the primes differ");
        }
        let nearest_zero = |Congruence { remainder, modulus }: &Congruence| match remainder << 1 > *modulus {
            true => remainder.as_ibig() - modulus,
            false => remainder.clone().into(),
        };
        let recurrence: Vec<IBig> = known.iter().map(nearest_zero).collect();
        for power in recurrence.len() - 1..terms.len() {
            if !coefficient(&recurrence, &whole, power, meter)?.is_zero() {
                continue 'primes;
            }
        }
        return Ok(recurrence);
    }
    unreachable!("there are more such primes than any recurrence needs")
}
