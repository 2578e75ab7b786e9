//! From formulas, which name places, to gates on the passages of one maze.

use dashu_base::{BitTest, UnsignedAbs};
use dashu_int::IBig;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Rules;
use super::circuit::{Circuit, ENDLESS, Signal, Stretch};
use super::formula::{Form, Formula, Name};
use crate::base::budget::{Budget, Halt, Meter};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::limits;
use crate::base::number::Number;
use crate::model::maze::cells::Cell;
use crate::model::maze::shape::Tiling;
use crate::model::maze::{Directory, Maze, PassageId, PlaceId, Selection};

/// A known part is a term of [`Signal::ON`].
type Linear = Vec<(Signal, Number)>;

const ONE: Number = Number::Small(1);

pub struct Lowering<'a> {
    maze: &'a Maze,
    meter: Meter<'a>,
    circuit: Circuit,
    /// By their identities, those that are met more than once.
    conditions: FxHashMap<usize, Signal>,
    numbers: FxHashMap<usize, Linear>,
}

impl Maze {
    fn place_of(&self, name: &Name) -> Option<PlaceId> {
        match (name, self.cells()) {
            (&Name::Cell([row, column]), Some(cells))
                if cells.tiling == Tiling::Squares && self.places.written.is_empty() =>
            {
                let [row, column] = [row, column].map(|number| u32::try_from(number.checked_sub(1)?).ok());
                cells.place(Cell { row: row?, column: column? })
            }
            _ => self.find_place(&name.text()),
        }
    }

    /// The passages that a `uses` counts, each as often as it counts it. It fails on a name that is not the maze's.
    pub fn passages_used(&self, first: &Name, second: Option<&Name>) -> Result<Vec<PassageId>, Diagnostic> {
        let place = |name: &Name| match self.place_of(name) {
            None if !name.is_of_a_cell() => self.place_called(&name.text()).map(Some),
            place => Ok(place),
        };
        if let Some(second) = second {
            let Some((from, to)) = place(first)?.zip(place(second)?) else { return Ok(Vec::new()) };
            return Ok(self.graph.links(from).filter(|link| link.other == to).map(|link| link.passage).collect());
        }
        let selection = match self.place_of(first) {
            Some(place) => Selection::Places(vec![place]),
            None if first.is_of_a_cell() => Selection::Places(Vec::new()),
            None => self.called(&first.text())?,
        };
        match selection {
            Selection::Places(places) => Ok(places.into_iter().flat_map(|place| self.graph.ends_at(place)).collect()),
            Selection::Passages(passages) => Ok(passages),
        }
    }

    /// Refuses a name that stands for nothing, or for several passages. `seen` has the parts that have been looked at.
    /// A formula that `is_inherited` from the maze that this one copies may name what has been removed.
    pub fn admit_formula(
        &self,
        formula: &Formula,
        is_inherited: bool,
        seen: &mut FxHashSet<usize>,
    ) -> Result<(), Diagnostic> {
        if formula.is_shared() && !seen.insert(formula.identity()) {
            return Ok(());
        }
        let Form::Uses { first, second, span } = formula.form() else {
            return formula
                .form()
                .parts()
                .into_iter()
                .try_for_each(|part| self.admit_formula(part, is_inherited, seen));
        };
        match self.admit_uses(first, second.as_ref()) {
            Err(error) if is_inherited && error.0.code != Code::Ambiguous => Ok(()),
            Err(error) if is_inherited => Err(error.with_help("a rule of the maze that is copied needs it to be one")),
            outcome => outcome.map_err(|error| error.at(*span)),
        }
    }

    fn admit_uses(&self, first: &Name, second: Option<&Name>) -> Result<(), Diagnostic> {
        if first.is_of_a_cell() && second.is_none_or(Name::is_of_a_cell) {
            let is_cell = |place| Name::Written(self.place_name(place)).is_of_a_cell();
            if self.cells().is_some() || self.place_of(first).is_some() || self.graph.places().any(is_cell) {
                return Ok(());
            }
            return Err(Diagnostic::new(
                Code::UnknownPlace,
                format!("{} is a cell, and this maze has none", first.text()),
            )
            .with_help("for the passages between two places, write `uses(A, B)` with one pair of brackets"));
        }
        let passages = self.passages_used(first, second)?;
        if passages.len() > 1 && second.is_none() && self.find_places(&first.text()).is_none() {
            return Err(Diagnostic::new(Code::Ambiguous, format!("{first} matches {} passages", passages.len()))
                .with_help("`uses(A, B)` counts them all; for one of them, give it a name, as in `honey: A -- B`"));
        }
        Ok(())
    }
}

impl<'a> Lowering<'a> {
    pub fn of<'f>(
        conditions: impl IntoIterator<Item = &'f Formula>,
        maze: &'a Maze,
        budget: &'a Budget,
    ) -> Result<Rules, Diagnostic> {
        let mut lowering = Lowering {
            maze,
            meter: budget.meter(),
            circuit: Circuit::default(),
            conditions: FxHashMap::default(),
            numbers: FxHashMap::default(),
        };
        let signals = conditions.into_iter().map(|each| lowering.condition(each)).collect::<Result<_, _>>()?;
        Ok(Rules { circuit: lowering.circuit, signals })
    }

    fn condition(&mut self, formula: &Formula) -> Result<Signal, Diagnostic> {
        if let Some(&signal) = self.conditions.get(&formula.identity()) {
            return Ok(signal);
        }
        self.meter.tick(20 + formula.breadth()).map_err(Halt::into_diagnostic)?;
        let signal = match formula.form() {
            Form::AtLeast(number, bound) => self.within(number, [[Some(bound), None]])?,
            Form::AtMost(number, bound) => self.within(number, [[None, Some(bound)]])?,
            Form::Among(number, values) => self.within(number, values.iter().map(|value| [Some(value); 2]))?,
            Form::Not(condition) => !self.condition(condition)?,
            Form::Same(one, other) => {
                let both = [self.condition(one)?, self.condition(other)?];
                !self.circuit.counting(both, &[[1, 1]])
            }
            Form::All(parts) | Form::Any(parts) => {
                let signals = parts.iter().map(|part| self.condition(part)).collect::<Result<Vec<_>, _>>()?;
                if let Form::All(_) = formula.form() { self.circuit.all(signals) } else { self.circuit.any(signals) }
            }
            Form::Uses { .. } | Form::Sum { .. } | Form::Choice { .. } => unreachable!("a number is no condition"),
        };
        if formula.is_shared() {
            self.conditions.insert(formula.identity(), signal);
        }
        Ok(signal)
    }

    /// Each pair of bounds is the least and the greatest of some values.
    fn within<'n>(
        &mut self,
        number: &Formula,
        bounds: impl IntoIterator<Item = [Option<&'n Number>; 2]>,
    ) -> Result<Signal, Diagnostic> {
        let linear = self.number(number)?;
        // What makes every weight whole.
        let mut scale = ONE;
        for (_, weight) in linear.iter().filter(|(_, weight)| !matches!(weight, Number::Small(_))) {
            let [_, below] = weight.times(&scale)?.parts();
            scale = scale.times(&Number::integer(below))?;
        }
        let mut terms = Vec::with_capacity(linear.len());
        for (signal, weight) in linear {
            terms.push((signal, as_weight(&weight.times(&scale)?)?));
        }
        let clamped = |whole: IBig| i128::try_from(whole.clamp((-ENDLESS).into(), ENDLESS.into())).unwrap_or_default();
        let mut allowed: Vec<Stretch> = Vec::new();
        for [least, most] in bounds {
            let least = least.map(|least| least.times(&scale)).transpose()?;
            let most = most.map(|most| most.times(&scale)).transpose()?;
            let least = least.map_or(-ENDLESS, |least| clamped(least.ceil()));
            allowed.push([least, most.map_or(ENDLESS, |most| clamped(most.floor()))]);
        }
        Ok(self.circuit.gate(terms, &allowed))
    }

    fn number(&mut self, formula: &Formula) -> Result<Linear, Diagnostic> {
        let mut linear = Linear::new();
        self.add(formula, &ONE, &mut linear)?;
        Ok(linear)
    }

    /// Adds `factor` times a number to a sum.
    fn add(&mut self, formula: &Formula, factor: &Number, sum: &mut Linear) -> Result<(), Diagnostic> {
        if !formula.is_shared() {
            return self.add_afresh(formula, factor, sum);
        }
        if !self.numbers.contains_key(&formula.identity()) {
            let mut own = Linear::new();
            self.add_afresh(formula, &ONE, &mut own)?;
            self.numbers.insert(formula.identity(), merged(own)?);
        }
        let own = &self.numbers[&formula.identity()];
        self.meter.tick(4 * own.len()).map_err(Halt::into_diagnostic)?;
        for (signal, weight) in own {
            sum.push((*signal, weight.times(factor)?));
        }
        Ok(())
    }

    fn add_afresh(&mut self, formula: &Formula, factor: &Number, sum: &mut Linear) -> Result<(), Diagnostic> {
        self.meter.tick(10).map_err(Halt::into_diagnostic)?;
        match formula.form() {
            // Its names were right when it was written, so a copy of the maze has removed what is missing.
            Form::Uses { first, second, .. } => {
                let passages = self.maze.passages_used(first, second.as_ref()).unwrap_or_default();
                sum.extend(passages.into_iter().map(|id| (self.circuit.input(id), factor.clone())));
            }
            Form::Sum { known, terms } => {
                sum.push((Signal::ON, known.times(factor)?));
                for (weight, term) in terms {
                    self.add(term, &weight.times(factor)?, sum)?;
                }
            }
            Form::Choice { condition, then, otherwise } => {
                let condition = self.condition(condition)?;
                for (branch, is_taken) in [(then, condition), (otherwise, !condition)] {
                    for (signal, weight) in merged(self.number(branch)?)? {
                        sum.push((self.circuit.all([is_taken, signal]), weight.times(factor)?));
                    }
                }
            }
            _ => unreachable!("a condition is no number"),
        }
        Ok(())
    }
}

/// With each signal once.
fn merged(mut linear: Linear) -> Result<Linear, Diagnostic> {
    linear.sort_by_key(|(signal, _)| *signal);
    let mut merged = Linear::new();
    for (signal, weight) in linear {
        match merged.last_mut() {
            Some((last, total)) if *last == signal => *total = total.plus(&weight)?,
            _ => merged.push((signal, weight)),
        }
    }
    merged.retain(|(_, weight)| *weight != Number::ZERO);
    Ok(merged)
}

fn as_weight(whole: &Number) -> Result<i128, Diagnostic> {
    if let Number::Small(small) = whole {
        return Ok((*small).into());
    }
    let whole = whole.floor();
    if (&whole).unsigned_abs().bit_len() > limits::WEIGHT_BITS {
        return Err(Diagnostic::limit("a number in a rule is too large, or too fine", limits::WEIGHT_BITS, "bits")
            .with_help("round the numbers that unknowns are multiplied by"));
    }
    Ok(i128::try_from(whole).unwrap_or_default())
}
