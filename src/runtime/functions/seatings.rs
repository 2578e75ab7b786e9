//! Moreau's table, and sittings at a round table.

use super::Arguments;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::number::admit_bits;
use crate::base::number::combinatorics::factorial_bits;
use crate::base::wording::series;
use crate::engine::seating::{moreau, round_table};
use crate::model::moreau::FIRST_ROW;
use crate::runtime::value::report::{Moreau, Schedule};
use crate::runtime::value::{Report, Value};
use crate::runtime::{Outcome, Placed, World};

pub(super) fn moreau(world: &mut World, given: &Arguments) -> Outcome<Value> {
    let list = given.read(0, |rows| rows.as_list().map_err(|error| error.with_help("write `moreau(4..10)`")))?;
    let size = |item: &Value| {
        let couples = item.as_size(FIRST_ROW, "the number of couples in a row of Moreau's table")? as u64;
        admit_bits(factorial_bits(couples)).map(|()| couples)
    };
    let sizes = list.items.iter().map(size).collect::<Result<Vec<u64>, _>>().at(given.span(0))?;
    world.only_in_a_run()?;
    // Six numbers in each row.
    world
        .budget
        .reserve(sizes.iter().map(|&couples| 500.0 + factorial_bits(couples) * 6.0 / 8.0).sum::<f64>() as usize)?;
    let mut rows = Vec::new();
    let mut records = Vec::new();
    for couples in sizes {
        world.meter.tick(50 + couples as usize)?;
        let row = moreau::row(couples, rows.last(), world.budget)?;
        let fields =
            [("couples", couples.into()), ("auxiliary", row.auxiliary[2].clone()), ("seatings", row.seatings())];
        records.push(Value::record(fields.map(|(name, number)| (name.into(), Value::integer(number))).into())?);
        rows.push(row);
    }
    Ok(Report::Moreau(Moreau { rows: Value::list(records)?, working: rows }).into())
}

pub(super) fn round_table(world: &mut World, given: &Arguments) -> Outcome<Value> {
    let people = given.read(0, |people| people.as_size(3, "the number of people"))?;
    let shown = given.read(0, |people| Ok(people.abridged()))?;
    let no_method = || {
        let most = round_table::MOST_CONSTRUCTED;
        let known = || (3..=most).filter(|&size| round_table::has_method(size));
        let nearest = [known().rfind(|&size| size < people), known().find(|&size| size > people)];
        let help = format!(
            "there is one for 3 to {}, and up to {most} for one more than a prime power; try {}",
            round_table::MOST_SEARCHED,
            series(nearest.into_iter().flatten(), "or")
        );
        Diagnostic::new(Code::NoMethod, format!("there is no method here for a round table of {shown}")).with_help(help)
    };
    if !round_table::has_method(people) {
        return Err(no_method()).at(given.span(0));
    }
    world.only_in_a_run()?;
    let sittings = round_table::schedule(people, world.budget)?.ok_or_else(no_method)?;
    let numbered =
        |sitting: Vec<usize>| Value::list(sitting.into_iter().map(|person| Value::integer(person + 1)).collect());
    let sittings = Value::list(sittings.into_iter().map(numbered).collect::<Result<_, _>>()?)?;
    Ok(Report::Schedule(Schedule { sittings }).into())
}
