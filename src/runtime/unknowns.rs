//! What the operators do with values that depend on the answer.

use super::Outcome;
use super::Placed;
use super::functions::Arguments;
use super::operators::Sides;
use super::places::name_in;
use super::value::Value;
use crate::base::budget::Meter;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::number::Number;
use crate::model::rules::formula::{Form, Formula, Name};
use crate::syntax::ast::{Comparison, Operator};

const ONE: Number = Number::Small(1);

/// For an unknown that stands where something must be decided.
pub(super) fn too_soon() -> Diagnostic {
    Diagnostic::new(Code::DependsOnAnswer, "this depends on the answer, so it cannot be decided now").with_help(
        "an `if` statement, a filter, an index and `assert` need known values; \
         write `require not C or D` for a rule that holds only if C does, and `sum([1 if C else 0 for …])` to count",
    )
}

impl Value {
    #[inline]
    pub fn is_formula(&self) -> bool {
        matches!(self, Value::Formula(_))
    }

    fn into_number_formula(self) -> Result<Formula, Diagnostic> {
        match self {
            Value::Formula(formula) if !formula.is_condition() => Ok(formula),
            Value::Formula(_) => {
                Err(self.is_not("a number").with_help("to count conditions, write `1 if C else 0` for each"))
            }
            known => Ok(Formula::number(known.as_number()?.clone())),
        }
    }

    /// It may be known.
    pub fn into_condition(self) -> Result<Formula, Diagnostic> {
        match self {
            Value::Formula(formula) if formula.is_condition() => Ok(formula),
            Value::Formula(_) => Err(self.is_not("a condition").with_help(
                "compare it with something, as in `uses(A) > 0`; after `where`, put the whole condition in parentheses",
            )),
            known => Ok(Formula::truth(known.as_boolean()?)),
        }
    }

    fn is_condition(&self) -> bool {
        matches!(self, Value::Boolean(_)) || matches!(self, Value::Formula(formula) if formula.is_condition())
    }
}

/// A list stands for all its items, as it does where a place is written.
fn names(value: &Value) -> Result<Vec<Name>, Diagnostic> {
    let name = |value: &Value| match value {
        Value::Pair(cell) => Ok(Name::Cell(*cell)),
        _ => name_in(value, None).map(Name::Written),
    };
    if let Value::List(list) = value.plain() { list.items.iter().map(name).collect() } else { Ok(vec![name(value)?]) }
}

pub(super) fn uses(given: &Arguments, meter: &mut Meter) -> Outcome<Value> {
    let firsts = given.read(0, names)?;
    let seconds = if given.count() > 1 { given.read(1, names)?.into_iter().map(Some).collect() } else { vec![None] };
    let span = given.span(0).to(given.span(given.count() - 1));
    let mut terms = Vec::new();
    for (first, second) in super::places::pairs_of(&firsts, &seconds, "in this `uses`").at(span)? {
        meter.tick(10)?;
        terms.push((ONE, Formula::new(Form::Uses { first: first.clone(), second: second.clone(), span })?));
    }
    Ok(Value::Formula(match <[_; 1]>::try_from(terms) {
        Ok([(_, only)]) => only,
        Err(terms) => Formula::new(Form::Sum { known: Number::ZERO, terms })?,
    }))
}

/// One of the two is an unknown.
pub(super) fn arithmetic(
    operator: Operator,
    left: Value,
    right: &Value,
    sides: Sides,
    meter: &mut Meter,
) -> Outcome<Value> {
    let factor = |value: &Value| value.as_number().ok().cloned();
    let factors = [factor(&left), factor(right)];
    let left = left.into_number_formula().at(sides[0])?;
    let right = right.clone().into_number_formula().at(sides[1])?;
    meter.tick(10 + if left.is_shared() { left.breadth() } else { 0 })?;
    let zero = Formula::number(Number::ZERO);
    let result = match (operator, factors) {
        // The longer sum takes in the shorter, so that a loop makes it no deeper.
        (Operator::Add, _) if right.breadth() > left.breadth() => right.plus(ONE, left),
        (Operator::Add, _) => left.plus(ONE, right),
        (Operator::Subtract, _) => left.plus(ONE.negated(), right),
        (Operator::Multiply, [Some(factor), _]) => zero.plus(factor, right),
        (Operator::Multiply, [_, Some(factor)]) => zero.plus(factor, left),
        (Operator::Divide, [_, Some(divisor)]) => ONE.over(&divisor).and_then(|factor| zero.plus(factor, left)),
        (Operator::Multiply, _) => {
            Err(Diagnostic::new(Code::DependsOnAnswer, "both sides of this product depend on the answer")
                .with_help("for passages that are both used, write `1 if A == 1 and B == 1 else 0`"))
        }
        _ => Err(Diagnostic::new(Code::DependsOnAnswer, "this operator cannot take what depends on the answer")
            .with_help(
                "an unknown takes `+`, `-`, and `*` by a known number; for an even one, write `x in [0, 2, 4]`",
            )),
    };
    result.map(Value::Formula).at(sides[0].to(sides[1]))
}

pub(super) fn negated(value: &Value) -> Result<Value, Diagnostic> {
    Formula::number(Number::ZERO).plus(ONE.negated(), value.clone().into_number_formula()?).map(Value::Formula)
}

pub(super) fn sum(items: &[Value]) -> Result<Value, Diagnostic> {
    let add = |total: Formula, item: &Value| total.plus(ONE, item.clone().into_number_formula()?);
    items.iter().try_fold(Formula::number(Number::ZERO), add).map(Value::Formula)
}

/// One of the two is an unknown.
pub(super) fn compare(comparison: Comparison, left: &Value, right: &Value) -> Result<Value, Diagnostic> {
    use Comparison::{AtLeast, AtMost, Equal, Greater, Less, Unequal};
    let form = if left.is_condition() && right.is_condition() && matches!(comparison, Equal | Unequal) {
        Form::Same(left.clone().into_condition()?, right.clone().into_condition()?)
    } else {
        let mut number = left.clone().into_number_formula()?;
        let bound = right.as_number().cloned().unwrap_or(Number::ZERO);
        if !matches!(right, Value::Number(_)) {
            number = number.plus(ONE.negated(), right.clone().into_number_formula()?)?;
        }
        match comparison {
            Equal | Unequal => Form::Among(number, vec![bound]),
            AtLeast | Less => Form::AtLeast(number, bound),
            AtMost | Greater => Form::AtMost(number, bound),
        }
    };
    let condition = Value::Formula(Formula::new(form)?);
    if matches!(comparison, Unequal | Less | Greater) { not(condition) } else { Ok(condition) }
}

/// `item` is an unknown.
pub(super) fn among(item: &Value, whole: &Value) -> Result<Value, Diagnostic> {
    let members = whole.members().ok_or_else(|| whole.is_not("a list of numbers"))?;
    let numbers = members.iter().map(|member| member.as_number().cloned()).collect::<Result<_, _>>()?;
    Formula::new(Form::Among(item.clone().into_number_formula()?, numbers)).map(Value::Formula)
}

pub(super) fn not(value: Value) -> Result<Value, Diagnostic> {
    if let Value::Boolean(truth) = value {
        return Ok(Value::Boolean(!truth));
    }
    let condition = value.into_condition()?;
    Ok(Value::Formula(match condition.form() {
        Form::Not(opposite) => opposite.clone(),
        _ => Formula::new(Form::Not(condition))?,
    }))
}

/// `or` if `is_any`, and otherwise `and`. The first has not decided it.
pub(super) fn joined(first: Value, second: Value, is_any: bool) -> Result<Value, Diagnostic> {
    match (first, second) {
        (Value::Formula(_), Value::Boolean(truth)) if truth == is_any => Ok(Value::Boolean(truth)),
        (first @ Value::Formula(_), Value::Boolean(_)) => Ok(first),
        (Value::Formula(first), second) => first.joined(is_any, second.into_condition()?).map(Value::Formula),
        (_, second @ Value::Boolean(_)) => Ok(second),
        (_, second) => second.into_condition().map(Value::Formula),
    }
}

/// `then if condition else otherwise`, where the condition is an unknown.
pub(super) fn choice(condition: Formula, then: Value, otherwise: Value) -> Result<Value, Diagnostic> {
    let form = if then.is_condition() && otherwise.is_condition() {
        let opposite = Formula::new(Form::Not(condition.clone()))?;
        let ways = [(condition, then), (opposite, otherwise)];
        let both = |(taken, branch): (Formula, Value)| Formula::new(Form::All(vec![taken, branch.into_condition()?]));
        Form::Any(ways.into_iter().map(both).collect::<Result<_, _>>()?)
    } else {
        let unsuited = |_| {
            Diagnostic::new(Code::DependsOnAnswer, "which of these two is meant depends on the answer")
                .with_help("both must then be numbers, or both conditions")
        };
        let then = then.into_number_formula().map_err(unsuited)?;
        Form::Choice { condition, then, otherwise: otherwise.into_number_formula().map_err(unsuited)? }
    };
    Formula::new(form).map(Value::Formula)
}
