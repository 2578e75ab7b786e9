//! The functions of numbers.

use dashu_base::{Gcd, UnsignedAbs};
use dashu_int::UBig;

use super::Arguments;
use crate::base::budget::Meter;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::number::combinatorics::binomial;
use crate::base::number::modular::Congruence;
use crate::base::number::{Number, admit_bits, log2};
use crate::runtime::value::Value;
use crate::runtime::{Outcome, Placed};

pub(super) fn sum(given: &Arguments, meter: &mut Meter) -> Outcome<Value> {
    let mut total = Number::ZERO;
    let items = &given.read(0, Value::as_list)?.items;
    for item in items {
        if item.is_formula() {
            meter.tick(10 * items.len())?;
            return crate::runtime::unknowns::sum(items).at(given.span(0));
        }
        let number = item.as_number().at(given.span(0))?;
        meter.tick(2 + total.bits() / 64)?;
        total = total.plus(number)?;
    }
    Ok(Value::Number(total))
}

pub(super) fn gcd(given: &Arguments, _: &mut Meter) -> Outcome<Value> {
    let a = given.read(0, Value::as_integer)?;
    let b = given.read(1, Value::as_integer)?;
    Ok(Value::integer(if a.is_zero() && b.is_zero() { UBig::ZERO } else { a.gcd(b) }))
}

pub(super) fn choose(given: &Arguments, meter: &mut Meter) -> Outcome<Value> {
    let n = given.read(0, |n| n.as_at_least(0, "the number to choose from"))?;
    let Some(k) = given.read(1, Value::as_integer)?.try_into().ok().filter(|k: &UBig| *k <= n) else {
        return Ok(Value::integer(0));
    };
    let fewer = u64::try_from((&n - &k).min(k)).unwrap_or(u64::MAX);
    admit_bits(fewer as f64 * log2(&(&n + 1u8)))?;
    Ok(Value::integer(binomial(&n, fewer, meter.budget)?))
}

pub(super) fn digits(given: &Arguments, _: &mut Meter) -> Outcome<Value> {
    let number = given.read(0, Value::as_integer)?.unsigned_abs();
    Ok(Value::integer(if number.is_zero() { 1 } else { number.ilog(&UBig::from(10u8)) + 1 }))
}

pub(super) fn crt(given: &Arguments, meter: &mut Meter) -> Outcome<Value> {
    let remainders = &given.read(0, Value::as_list)?.items;
    let moduli = &given.read(1, Value::as_list)?.items;
    if remainders.len() != moduli.len() {
        let message = format!("there are {} remainders and {} moduli", remainders.len(), moduli.len());
        return Err(Diagnostic::new(Code::BadValue, message).with_help("give one modulus for each remainder").into());
    }
    let mut known = Congruence::ANY;
    for (remainder, modulus) in remainders.iter().zip(moduli) {
        meter.budget.poll()?;
        let divisor = modulus.as_at_least(1, "a modulus").at(given.span(1))?;
        admit_bits(log2(&known.modulus) + log2(&divisor))?;
        known = known.and(&remainder.as_integer().at(given.span(0))?, &divisor).ok_or_else(|| {
            let message = format!(
                "no number leaves {} modulo {} and also the remainders before it",
                remainder.abridged(),
                modulus.abridged()
            );
            Diagnostic::new(Code::BadValue, message).with_help("moduli that share a factor must agree on it")
        })?;
    }
    Ok(Value::integer(known.remainder))
}

pub(super) fn abs(given: &Arguments, _: &mut Meter) -> Outcome<Value> {
    Ok(Value::Number(given.read(0, Value::as_number)?.abs()))
}

pub(super) fn floor(given: &Arguments, _: &mut Meter) -> Outcome<Value> {
    Ok(match given.read(0, Value::as_number)? {
        Number::Small(small) => Value::small(*small),
        number => Value::integer(number.floor()),
    })
}

pub(super) fn round(given: &Arguments, _: &mut Meter) -> Outcome<Value> {
    let number = given.read(0, Value::as_number)?;
    let decimals = given.read_or_default(1, Value::as_integer)?;
    let scale = Number::integer(10).power(&decimals)?;
    let size =
        Number::integer(number.abs().times(&scale)?.plus(&Number::integer(1).over(&Number::integer(2))?)?.floor())
            .over(&scale)?;
    Ok(Value::Number(if number.is_negative() { size.negated() } else { size }))
}

/// The number in a text, as one would print: `-3`, `7.5` or `1/3`.
pub(super) fn number(given: &Arguments, _: &mut Meter) -> Outcome<Value> {
    let text = given.read(0, Value::as_text)?;
    if let Ok(small) = text.parse() {
        return Ok(Value::small(small));
    }
    let text = text.trim();
    admit_bits(text.len() as f64 * std::f64::consts::LOG2_10)?;
    let unsigned = text.strip_prefix(['-', '−', '+']).unwrap_or(text);
    let size = Number::parse(unsigned).or_else(|| {
        let (above, below) = unsigned.split_once('/')?;
        Number::parse(above)?.over(&Number::parse(below)?).ok()
    });
    let size = size.ok_or_else(|| {
        Diagnostic::new(Code::BadValue, format!("{} is not a number", given.value(0).described()))
            .with_help("a number is written as in `12`, `-3`, `7.5` or `1/3`")
    });
    size.map(|size| Value::Number(if text.starts_with(['-', '−']) { size.negated() } else { size })).at(given.span(0))
}
