//! What the operators do to values.

use dashu_int::IBig;
use rustc_hash::FxHashSet;

use super::functions::Arguments;
use super::value::{Shared, Sorter, Value, admit_items};
use super::{Outcome, Placed, unknowns};
use crate::base::budget::Meter;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::limits;
use crate::base::number::combinatorics::{factorial, factorial_bits};
use crate::base::number::{Number, admit_bits};
use crate::base::source::Span;
use crate::base::wording::counted;
use crate::syntax::ast::{Comparison, Operator};

/// Where the two sides are written.
pub(super) type Sides = [Span; 2];

/// `None` if the result is no small whole number.
#[inline(always)]
pub(super) fn of_small(operator: Operator, a: i64, b: i64) -> Option<i64> {
    match operator {
        Operator::Add => a.checked_add(b),
        Operator::Subtract => a.checked_sub(b),
        Operator::Multiply => a.checked_mul(b),
        Operator::Divide => (a.checked_rem(b)? == 0).then(|| a / b),
        // The processor divides short numbers sooner, and these have no sign to put right.
        Operator::Remainder if let (Ok(a), Ok(b)) = (u32::try_from(a), u32::try_from(b)) => {
            a.checked_rem(b).map(i64::from)
        }
        Operator::Remainder => {
            a.checked_rem(b).map(|rest| if rest != 0 && (rest < 0) != (b < 0) { rest + b } else { rest })
        }
        Operator::Power => a.checked_pow(b.try_into().ok()?),
    }
}

/// Takes the left side, so that a list or text that nothing else holds can grow where it is.
pub(super) fn arithmetic(
    operator: Operator,
    mut left: Value,
    right: &Value,
    sides: Sides,
    meter: &mut Meter,
) -> Outcome<Value> {
    use Operator::{Add, Divide, Multiply, Power, Remainder, Subtract};
    use Value::{List, Pair, Text, Tuple};
    let whole = sides[0].to(sides[1]);
    let right = right.plain();
    if let Value::Report(_) = left {
        left = left.plain().clone();
    }
    meter.tick(1 + right.weight())?;
    match (operator, &mut left, right) {
        (_, Value::Number(a), Value::Number(b)) => {
            meter.tick((a.bits() + b.bits()) / 64)?;
            let result = match operator {
                Add => a.plus(b),
                Subtract => a.plus(&b.negated()),
                Multiply => a.times(b),
                Divide => a.over(b),
                Remainder => a.remainder(b),
                Power => a.power(&right.as_integer().at(sides[1])?),
            };
            result.map(Value::Number).at(whole)
        }
        (_, Value::Formula(_), Value::Formula(_) | Value::Number(_)) | (_, Value::Number(_), Value::Formula(_)) => {
            unknowns::arithmetic(operator, left, right, sides, meter)
        }
        (Add, List(list), List(more)) => {
            admit_items(list.items.len() + more.items.len()).at(whole)?;
            if !list.is_unique() {
                meter.tick(list.items.len())?;
                *list = Shared::new(list.copy_with_room(more.items.len(), meter.budget)?);
            }
            let list = Shared::make_mut(list);
            meter.budget.grow(&mut list.items, more.items.len())?;
            list.append(more).at(whole).map(|()| left)
        }
        (Add, Text(text), Text(more)) => {
            admit_text(text.len() + more.len()).at(whole)?;
            meter.budget.reserve(2 * more.len())?;
            text.push(more);
            Ok(left)
        }
        (Subtract, List(list), List(unwanted)) => without(&list.items, right, &unwanted.items, meter).at(whole),
        (Multiply, List(_) | Text(_), Value::Number(_)) => repeated(&left, right, sides[1], meter),
        (Multiply, Value::Number(_), List(_) | Text(_)) => repeated(right, &left, sides[0], meter),
        (Add | Subtract, Pair(_) | Tuple(_), Pair(_) | Tuple(_)) => {
            let a = left.as_items()?;
            let b = right.as_items()?;
            if a.len() != b.len() {
                let message = format!("one tuple has {}, and the other {}", counted(a.len(), "item"), b.len());
                return Err(Diagnostic::new(Code::BadValue, message).with_help("tuples are added item by item"))
                    .at(whole);
            }
            tuple(a.iter().zip(&*b).map(|(a, b)| arithmetic(operator, a.clone(), b, sides, meter)))
        }
        (Multiply, Value::Number(_), Pair(_) | Tuple(_)) => {
            tuple(right.as_items()?.iter().map(|item| arithmetic(operator, left.clone(), item, sides, meter)))
        }
        (Multiply | Divide, Pair(_) | Tuple(_), Value::Number(_)) => {
            tuple(left.as_items()?.iter().map(|item| arithmetic(operator, item.clone(), right, sides, meter)))
        }
        (Add | Subtract, List(_), _) => {
            Err(right.is_not("a list").with_help("for one item, write it in brackets: `xs + [x]`")).at(sides[1])
        }
        (Add, Text(_), _) => Err(right.is_not("text").with_help("insert a value in a text: \"{a}{b}\"")).at(sides[1]),
        (Add | Subtract, Pair(_) | Tuple(_), _) => {
            Err(right.is_not("a tuple").with_help("tuples are added item by item: `here + (0, 1)`")).at(sides[1])
        }
        _ => left
            .as_number()
            .at(sides[0])
            .and(right.as_number().at(sides[1]))
            .map(|_| unreachable!("two numbers come first")),
    }
}

fn tuple(items: impl Iterator<Item = Outcome<Value>>) -> Outcome<Value> {
    Ok(Value::tuple(items.collect::<Outcome<_>>()?)?)
}

fn without(items: &[Value], list: &Value, unwanted: &[Value], meter: &mut Meter) -> Outcome<Value> {
    const FEW: usize = 32;
    let packed = |value: &Value| {
        let mut bytes = Vec::new();
        value.pack(&mut bytes).ok().map(|()| bytes)
    };
    let is_of_one_type = || unwanted.iter().chain(items).all(|item| item.type_name() == unwanted[0].type_name());
    let index: Option<FxHashSet<Vec<u8>>> =
        (unwanted.len() > FEW && is_of_one_type()).then(|| unwanted.iter().map(packed).collect()).flatten();
    let mut kept = Vec::with_capacity(items.len());
    for item in items {
        meter.tick(if index.is_some() { 10 } else { list.weight() })?;
        let looked_up = index.as_ref().and_then(|index| Some(index.contains(&packed(item)?)));
        if !looked_up.map_or_else(|| list.holds(item), Ok)? {
            kept.push(item.clone());
        }
    }
    Ok(Value::list(kept)?)
}

fn repeated(value: &Value, times: &Value, span: Span, meter: &mut Meter) -> Outcome<Value> {
    let times = times.as_size(0, "the number of copies").at(span)?;
    if let Value::Text(text) = value {
        admit_text(text.len().saturating_mul(times))?;
        meter.budget.reserve(2 * text.len() * times)?;
        meter.tick(text.len() * times / 16)?;
        return Ok(Value::text(&text.repeat(times)));
    }
    let items = value.as_items()?;
    let mut all = Vec::new();
    let count = items.len().saturating_mul(times);
    admit_items(count)?;
    meter.budget.grow(&mut all, count)?;
    meter.tick(count)?;
    all.extend(items.iter().cycle().take(count).cloned());
    Ok(Value::list(all)?)
}

#[inline]
pub(super) fn negated(value: &Value) -> Result<Value, Diagnostic> {
    match value {
        Value::Pair(_) | Value::Tuple(_) => {
            Value::tuple(value.as_items()?.iter().map(negated).collect::<Result<_, _>>()?)
        }
        Value::Formula(_) => unknowns::negated(value),
        _ => Ok(Value::Number(value.as_number()?.negated())),
    }
}

pub(super) fn factorial_of(given: &Arguments, meter: &mut Meter) -> Outcome<Value> {
    let n = given.read(0, |n| n.as_size(0, "the number before `!`"))? as u64;
    admit_bits(factorial_bits(n))?;
    Ok(Value::integer(factorial(n, meter.budget)?))
}

#[inline]
pub(super) fn compare(comparison: Comparison, left: &Value, right: &Value) -> Result<bool, Diagnostic> {
    if matches!(comparison, Comparison::Equal | Comparison::Unequal) {
        return Ok(left.equals(right)? == (comparison == Comparison::Equal));
    }
    let mut sorter = Sorter::default();
    let order = sorter.order(left, right);
    sorter.finish(comparison.allows(order))
}

/// For an `assert` of a comparison that is false of its two arguments.
pub(super) fn refuted(comparison: Comparison, given: &Arguments) -> Diagnostic {
    let denial = match comparison {
        Comparison::Equal => "not equal to",
        Comparison::Unequal => "equal to",
        Comparison::Less => "not less than",
        Comparison::AtMost => "more than",
        Comparison::Greater => "not more than",
        Comparison::AtLeast => "less than",
    };
    let [left, right] = [0, 1].map(|side| given.value(side).abridged());
    Diagnostic::new(Code::AssertFailed, format!("assertion failed: {left} is {denial} {right}"))
        .with_label(given.span(0), format!("this is {left}"))
        .with_label(given.span(1), format!("this is {right}"))
}

/// One too large for the machine becomes the largest, which is past every limit.
pub(super) fn range_size(first: &IBig, last: &IBig) -> usize {
    if last < first { 0 } else { usize::try_from(last - first + 1).unwrap_or(usize::MAX) }
}

/// `item in first..last`, with no list made.
pub(super) fn is_in_range(given: &Arguments) -> Outcome<Value> {
    let item = given.value(0);
    if let [Some(item), Some(first), Some(last)] = [0, 1, 2].map(|index| given.value(index).as_small()) {
        return Ok(Value::Boolean((first..=last).contains(&item)));
    }
    let first = given.read(1, Value::as_integer)?;
    let last = given.read(2, Value::as_integer)?;
    if item.is_formula() {
        admit_items(range_size(&first, &last))?;
        let numbers = (0..range_size(&first, &last)).map(|offset| Value::integer(&first + offset));
        return Ok(unknowns::among(item, &Value::list(numbers.collect())?)?);
    }
    Ok(Value::Boolean(match item {
        Value::Number(number) => number.as_integer().is_some_and(|whole| (first..=last).contains(&whole)),
        _ if last < first => false,
        _ => item.equals(&Value::integer(first))?,
    }))
}

pub(super) fn range(given: &Arguments, meter: &mut Meter) -> Outcome<Value> {
    let first = &given.read(0, Value::as_integer)?;
    let count = range_size(first, &given.read(1, Value::as_integer)?);
    admit_items(count).map_err(|error| error.with_help("`for` can go through a range of any size"))?;
    let mut items = Vec::new();
    meter.budget.grow(&mut items, count)?;
    for offset in 0..count {
        meter.tick(2 + first.as_sign_words().1.len())?;
        items.push(Value::Number(Number::integer(first + offset)));
    }
    Ok(Value::list(items)?)
}

pub(super) fn joined<'v>(
    values: impl Iterator<Item = &'v Value> + Clone,
    separator: &str,
    meter: &mut Meter,
) -> Outcome<Value> {
    let known_bytes: usize =
        values.clone().map(|value| separator.len() + if let Value::Text(text) = value { text.len() } else { 0 }).sum();
    admit_text(known_bytes)?;
    meter.budget.reserve(2 * known_bytes)?;
    let mut text = String::with_capacity(known_bytes);
    for (index, value) in values.enumerate() {
        text.push_str(if index > 0 { separator } else { "" });
        if !value.append_to(&mut text, limits::TEXT_BYTES) {
            return Err(text_too_long().into());
        }
    }
    meter.budget.reserve(text.len())?;
    meter.tick(text.len() / 16)?;
    Ok(Value::text(&text))
}

fn text_too_long() -> Diagnostic {
    Diagnostic::limit("this text is too long", limits::TEXT_BYTES >> 20, "MB")
        .with_help("print it in parts, or `save` the values themselves")
}

pub(super) fn admit_text(bytes: usize) -> Result<(), Diagnostic> {
    if bytes > limits::TEXT_BYTES { Err(text_too_long()) } else { Ok(()) }
}
