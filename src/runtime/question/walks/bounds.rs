//! A comparison such as `steps < 7.5`, as the whole numbers that meet it.

use dashu_int::IBig;

use crate::base::diagnostic::Diagnostic;
use crate::base::number::{Length, Number};
use crate::model::query::{Bounds, Kind};
use crate::syntax::ast::Comparison;

pub(super) fn on_steps(comparison: Comparison, bound: &Number, kind: Option<Kind>) -> Result<Bounds<u64>, Diagnostic> {
    let bounds = whole_bounds(comparison, bound, u64::MAX.into());
    within_reach(bounds, u64::MAX.into(), kind, "10^19")?;
    Ok(Bounds { min: bounds.min as u64, max: bounds.max as u64 })
}

pub(super) fn on_length(
    comparison: Comparison,
    bound: &Number,
    kind: Option<Kind>,
) -> Result<Bounds<Length>, Diagnostic> {
    let bounds = whole_bounds(comparison, &bound.times(&Number::integer(Length::ONE.0))?, u128::MAX);
    within_reach(bounds, u128::MAX, kind, "10^29")?;
    Ok(Bounds { min: Length(bounds.min), max: Length(bounds.max) })
}

/// A bound that was cut down to fit is as good as the true one, except for walks, which can be of any length.
fn within_reach(bounds: Bounds<u128>, endless: u128, kind: Option<Kind>, limit: &str) -> Result<(), Diagnostic> {
    if kind == Some(Kind::Walks) && [bounds.min, bounds.max].contains(&(endless - 1)) {
        return Err(Diagnostic::limit("this bound is too large for walks", limit, "")
            .with_help("lower it; `solve` and `shortest` need no bound"));
    }
    Ok(())
}

/// The whole numbers from 0 that compare so with `bound`. `endless` stands for no upper bound, so a bound stops below
/// it.
fn whole_bounds(comparison: Comparison, bound: &Number, endless: u128) -> Bounds<u128> {
    let (min, max): (Option<IBig>, Option<IBig>) = match comparison {
        Comparison::Less => (None, Some(bound.ceil() - 1)),
        Comparison::AtMost => (None, Some(bound.floor())),
        Comparison::Greater => (Some(bound.floor() + 1), None),
        Comparison::AtLeast => (Some(bound.ceil()), None),
        Comparison::Equal | Comparison::Unequal => (Some(bound.ceil()), Some(bound.floor())),
    };
    if max.as_ref().is_some_and(|max| *max < IBig::ZERO) {
        return Bounds { min: 1, max: 0 };
    }
    let clamped = |value: IBig| u128::try_from(value.max(IBig::ZERO)).unwrap_or(endless).min(endless - 1);
    Bounds { min: min.map_or(0, clamped), max: max.map_or(endless, clamped) }
}
