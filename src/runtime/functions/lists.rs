//! The functions of lists.

use std::borrow::Cow;
use std::cmp::Ordering;

use super::Arguments;
use crate::base::budget::Meter;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::number::combinatorics::binomial;
use crate::base::random::Random;
use crate::runtime::value::{Sorter, Value, admit_items};
use crate::runtime::{Outcome, Placed};

pub(super) fn len(given: &Arguments, _: &mut Meter) -> Outcome<Value> {
    Ok(Value::small(given.read(0, size_of_value)? as i64))
}

#[inline]
pub(super) fn size_of_value(value: &Value) -> Result<usize, Diagnostic> {
    value.size().ok_or_else(|| match value {
        Value::Maze(_) | Value::Walk(_) => value.is_not("a list").with_help("take its `.places` or `.passages`"),
        Value::Seating(_) => value.is_not("a list").with_help("take its `.people`"),
        Value::Board(_) => value.is_not("a list").with_help("take its `.rows`, `.columns` or `.cells`"),
        _ => value.is_not("a list"),
    })
}

fn position(whole: &Value, offset: usize) -> Value {
    if let Value::Board(board) = whole { Value::Pair(board.cell(offset)) } else { Value::small(offset as i64 + 1) }
}

pub(super) fn find(given: &Arguments, meter: &mut Meter) -> Outcome<Value> {
    let whole = given.value(0);
    let wanted = given.value(1);
    meter.tick(whole.weight())?;
    let missing = || {
        Diagnostic::new(Code::BadValue, format!("there is no {} in this {}", wanted.abridged(), whole.type_name()))
            .with_help("`find_all` gives a list, which may be empty")
    };
    Ok(position(whole, whole.find(wanted, 0)?.ok_or_else(missing)?))
}

pub(super) fn find_all(given: &Arguments, meter: &mut Meter) -> Outcome<Value> {
    let whole = given.value(0);
    let wanted = given.value(1);
    meter.tick(whole.weight())?;
    let mut found = Vec::new();
    let mut start = 0;
    if let Value::Text(text) = whole {
        let text = text.composed();
        let wanted = crate::base::source::composed(given.read(1, Value::as_text)?);
        let offsets = text.char_indices().enumerate().filter(|&(_, (byte, _))| text[byte..].starts_with(&*wanted));
        return Ok(Value::list(offsets.map(|(offset, _)| position(whole, offset)).collect())?);
    }
    while let Some(offset) = whole.find(wanted, start)? {
        meter.budget.grow(&mut found, 1)?;
        found.push(position(whole, offset));
        start = offset + 1;
    }
    Ok(Value::list(found)?)
}

/// What `min`, `max` and `sorted` choose among: the items of their one argument, or else the arguments themselves.
pub(in crate::runtime) fn candidates<'v>(given: &Arguments<'v>) -> Cow<'v, [Value]> {
    match given.count() {
        1 if let Ok(items) = given.value(0).as_items() => items,
        _ => given.copies().into(),
    }
}

/// `by:` arrives as the list of what its function gives for each item.
fn keys<'v>(given: &'v Arguments, items: &'v [Value]) -> Outcome<&'v [Value]> {
    Ok(given.option("by", Value::as_list)?.map_or(items, |keys| &keys.items))
}

pub(super) fn extreme(given: &Arguments, wanted: Ordering, meter: &mut Meter) -> Outcome<Value> {
    let items = candidates(given);
    let keys = keys(given, &items)?;
    let mut sorter = Sorter::default();
    meter.tick(keys.len())?;
    let best = (0..keys.len())
        .fold(0, |best, next| if sorter.order(&keys[next], &keys[best]) == wanted { next } else { best });
    let empty = || {
        Diagnostic::new(Code::BadValue, "an empty list has no least or greatest item")
            .with_help("test `len(…) > 0` first")
    };
    Ok(items.get(sorter.finish(best)?).ok_or_else(empty)?.clone())
}

/// A copy of the first argument's items, once there is memory and time to sort them.
fn own_items(given: &Arguments, meter: &mut Meter) -> Outcome<Vec<Value>> {
    let size = given.value(0).size().unwrap_or(0);
    meter.budget.reserve(2 * size * size_of::<Value>())?;
    meter.tick(4 * given.value(0).weight())?;
    Ok(given.read(0, Value::as_items)?.into_owned())
}

pub(super) fn sorted(given: &Arguments, meter: &mut Meter) -> Outcome<Value> {
    let mut items = own_items(given, meter)?;
    let mut sorter = Sorter::default();
    if let Some(keys) = given.option("by", Value::as_list)? {
        let mut keyed: Vec<(&Value, Value)> = keys.items.iter().zip(items).collect();
        keyed.sort_by(|a, b| sorter.order(a.0, b.0));
        items = keyed.into_iter().map(|(_, item)| item).collect();
    } else {
        items.sort_by(|a, b| sorter.order(a, b));
    }
    Ok(Value::list(sorter.finish(items)?)?)
}

pub(super) fn set(given: &Arguments, meter: &mut Meter) -> Outcome<Value> {
    let mut items = own_items(given, meter)?;
    let mut sorter = Sorter::lenient();
    items.sort_by(|a, b| sorter.order(a, b));
    items.dedup_by(|a, b| sorter.order(a, b).is_eq());
    Ok(Value::list(sorter.finish(items)?)?)
}

pub(super) fn reversed(given: &Arguments, meter: &mut Meter) -> Outcome<Value> {
    if let Value::Text(text) = given.value(0) {
        meter.tick(text.len() / 4)?;
        return Ok(Value::text(&text.composed().chars().rev().collect::<String>()));
    }
    let mut items = own_items(given, meter)?;
    items.reverse();
    Ok(if matches!(given.value(0).plain(), Value::List(_)) { Value::list(items) } else { Value::tuple(items) }?)
}

pub(super) fn shuffled(given: &Arguments, meter: &mut Meter) -> Outcome<Value> {
    let mut items = own_items(given, meter)?;
    Random::new(given.setting("seed", Value::as_seed)?).shuffle(&mut items);
    Ok(Value::list(items)?)
}

pub(super) fn subsets(given: &Arguments, meter: &mut Meter) -> Outcome<Value> {
    let items = own_items(given, meter)?;
    let mut all = Vec::new();
    let mut bulk = 0usize;
    for size in &*given.value(1).members().unwrap_or_else(|| std::slice::from_ref(given.value(1)).into()) {
        let size = size.as_size(0, "the size of a subset").at(given.span(1))?;
        let Some(spare) = items.len().checked_sub(size) else { continue };
        // With more on both sides than this, there are more subsets than any list holds.
        let count = binomial(&items.len().into(), size.min(spare).min(40) as u64, meter.budget)?;
        bulk = bulk.saturating_add(usize::try_from(count * (size + 1)).unwrap_or(usize::MAX));
        admit_items(bulk)?;
        let mut chosen: Vec<usize> = (0..size).collect();
        loop {
            meter.tick(10 + size)?;
            meter.budget.grow(&mut all, 1)?;
            all.push(Value::list(chosen.iter().map(|&index| items[index].clone()).collect())?);
            let Some(moved) = (0..size).rfind(|&slot| chosen[slot] < slot + spare) else { break };
            let next = chosen[moved] + 1;
            chosen[moved..].iter_mut().zip(next..).for_each(|(slot, index)| *slot = index);
        }
    }
    Ok(Value::list(all)?)
}

/// `any` if `decisive` is true, and `all` if it is false.
pub(super) fn truth_of(given: &Arguments, decisive: bool, meter: &mut Meter) -> Outcome<Value> {
    let items = &given.read(0, Value::as_list)?.items;
    let mut so_far = Value::Boolean(!decisive);
    meter.tick(items.len())?;
    for item in items {
        so_far = match (so_far, item) {
            (Value::Boolean(so_far), &Value::Boolean(next)) => {
                Value::Boolean(if so_far == decisive { so_far } else { next })
            }
            (Value::Boolean(so_far), _) if so_far == decisive => {
                item.clone().into_condition().at(given.span(0)).map(|_| Value::Boolean(so_far))?
            }
            (so_far, _) => crate::runtime::unknowns::joined(so_far, item.clone(), decisive).at(given.span(0))?,
        };
    }
    Ok(so_far)
}
