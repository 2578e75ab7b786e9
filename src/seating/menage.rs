//! The ménage numbers, by binary splitting of their recurrence.
//!
//! For n >= 3, (n - 2) U(n) = n (n - 2) U(n - 1) + n U(n - 2) - 4 (-1)^n. Dividing through by n gives a recurrence with
//! whole coefficients for V(n) = (U(n) - 2 (-1)^n) / n, which is V(n) = (n - 1) V(n - 1) + V(n - 2) + 2 (-1)^(n - 1).

use dashu_int::{IBig, UBig};

use crate::budget::{Budget, Halt};

/// The first values, for which the recurrence does not hold: no couples, and one.
const SMALL: [u8; 2] = [1, 0];

/// Takes (V(n - 1), V(n - 2)) to a later such pair: each row is two coefficients and a constant.
type Stride = [[IBig; 3]; 2];

fn sign(n: u64) -> i8 {
    if n.is_multiple_of(2) { 1 } else { -1 }
}

pub(crate) fn menage(couples: u64, budget: &Budget) -> Result<UBig, Halt> {
    if let Some(&small) = SMALL.get(couples as usize) {
        return Ok(small.into());
    }
    // V(2) = -1 and V(1) = 1 start the recurrence off.
    let [[last, before, constant], _] = stride(3..couples + 1, budget)?;
    let seatings = (before - last + constant) * couples + 2 * sign(couples);
    Ok(seatings.into_parts().1)
}

fn stride(range: std::ops::Range<u64>, budget: &Budget) -> Result<Stride, Halt> {
    const SHORT: u64 = 32;
    if range.end - range.start <= SHORT {
        let identity = [[1, 0, 0], [0, 1, 0]].map(|row| row.map(IBig::from));
        return Ok(range.fold(identity, |[last, before], n| {
            let mut next: [IBig; 3] = std::array::from_fn(|column| &last[column] * (n - 1) + &before[column]);
            next[2] -= 2 * sign(n);
            [next, last]
        }));
    }
    let middle = range.start.midpoint(range.end);
    let (early, late) = (stride(range.start..middle, budget)?, stride(middle..range.end, budget)?);
    let mut both = Stride::default();
    for (row, column) in (0..2).flat_map(|row| (0..3).map(move |column| (row, column))) {
        budget.poll()?;
        both[row][column] = &late[row][0] * &early[0][column] + &late[row][1] * &early[1][column];
    }
    both.iter_mut().zip(&late).for_each(|(row, late)| row[2] += &late[2]);
    Ok(both)
}

#[cfg(test)]
mod tests {
    use dashu_int::IBig;

    use super::menage;
    use crate::budget::Budget;
    use crate::number::combinatorics::{binomial, factorial};

    #[test]
    fn agrees_with_touchards_sum() {
        let budget = Budget::default();
        for n in 2..200u64 {
            let term = |k: u64| {
                let ways = binomial(&(2 * n - k).into(), k, &budget).unwrap() * (2 * n) / (2 * n - k);
                IBig::from(ways * factorial(n - k, &budget).unwrap()) * super::sign(k)
            };
            assert_eq!(IBig::from(menage(n, &budget).unwrap()), (0..=n).map(term).sum(), "{n} couples");
        }
    }
}
