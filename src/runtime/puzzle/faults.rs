//! What to say when a rule fails, a promise is broken, or a puzzle will not end.

use super::Rules;
use super::explorer::Runner;
use super::positions::{record, values};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::help::Help;
use crate::base::number::Length;
use crate::base::wording::{abridged, counted, quoted_series};
use crate::engine::positions::{Breach, Store};
use crate::model::maze::PlaceId;
use crate::runtime::machine::Machine;
use crate::runtime::value::Value;
use crate::runtime::{Stop, World};

/// Grows with a value's length, and with the size of the numbers in it.
fn magnitude(value: &Value) -> f64 {
    match value {
        Value::Number(number) => number.abs().to_f64().min(1e15) + number.bits() as f64,
        Value::Text(text) => text.len() as f64,
        Value::Record(record) => record.fields.iter().map(|(_, value)| magnitude(value)).sum(),
        _ => value.members().iter().flat_map(|items| items.iter()).map(|item| 1.0 + magnitude(item)).sum(),
    }
}

fn prefix_help(error: &mut Diagnostic, first: &str) {
    let rest = error.0.help.take().map(|help| Help::from("\n") + help);
    error.0.help = Some(Help::from(first) + rest.unwrap_or_default());
}

fn shown(rules: &Rules, position: &[u8]) -> String {
    record(rules.variables(), position).abridged()
}

pub(super) fn not_zero_at_a_goal(estimate: Length) -> Diagnostic {
    Diagnostic::new(Code::BrokenPromise, format!("the estimate is {estimate} at a goal"))
        .with_help("it says how long the rest of the way must be, so at a goal it is 0")
}

pub(super) fn of_breach(rules: &Rules, breach: Breach) -> Diagnostic {
    let both = |positions: [Vec<u8>; 2]| positions.map(|position| shown(rules, &position));
    let (message, help, span) = match breach {
        Breach::Falls { positions, estimates: [before, after], length } => {
            let [from, to] = both(positions);
            (
                format!("the estimate falls from {before} to {after} in a move of length {length}"),
                format!("the move is from {from} to {to}\nan estimate may fall by no more than the length of a move"),
                rules.outline.estimate,
            )
        }
        Breach::Irreversible { positions, length } => {
            let [from, to] = both(positions);
            (
                "this puzzle is said to be reversible, but a move cannot be undone".into(),
                format!(
                    "a move of length {length} leads from {from} to {to}, and none of that length leads back\n\
                     add such a move, or take this line out"
                ),
                rules.outline.reversible,
            )
        }
        Breach::Unlike { positions, distance } => {
            let [near, far] = both(positions);
            (
                "two positions are said to be alike, but one is further from a goal".into(),
                format!(
                    "from {near} a way of length {distance} leads to a goal, and from {far} none so short\n\
                     give a value that tells them apart"
                ),
                rules.outline.alike,
            )
        }
    };
    span.into_iter().fold(Diagnostic::new(Code::BrokenPromise, message).with_help(help), Diagnostic::at)
}

/// Adds the position to the error of a rule, and to those that a rehearsal has noted since there were so many `errors`.
pub(super) fn say_where(world: &mut World, rules: &Rules, store: &Store, at: &[u8], errors: usize, stop: &mut Stop) {
    let own = match stop {
        Stop::Error(error) if !error.is_fatal() => Some(error),
        _ => None,
    };
    if own.is_some() || world.mistakes.errors.len() > errors {
        let way = match store.find(at) {
            Some(place) => way_to(world, rules, store, place),
            None => format!("at the position {}", shown(rules, at)),
        };
        for error in own.into_iter().chain(&mut world.mistakes.errors[errors..]) {
            prefix_help(error, &way);
        }
    }
}

fn way_to(world: &mut World, rules: &Rules, store: &Store, place: PlaceId) -> String {
    const MOVES_SHOWN: usize = 30;
    let shown = |place| shown(rules, &store.position(place));
    let back = store.way_back(place);
    let Some((steps @ 1.., start)) = back.clone().enumerate().last() else {
        return format!("at the start, {}", shown(place));
    };
    let named = |(to, from): (PlaceId, PlaceId)| {
        let mut runner = Runner::new(&rules.named_moves, rules);
        drop(runner.run(&mut Machine::new(world), from, &store.position(from)));
        let (moves, end) = (&runner.expansion.moves, store.position(to));
        let shortest = moves.iter().filter(|&(_, position)| position == end).min_by_key(|(made, _)| made.length);
        let name = shortest.map(|(made, _)| abridged(&String::from_utf8_lossy(moves.name(made))));
        name.filter(|name| !name.is_empty()).unwrap_or_else(|| shown(to))
    };
    let latest = back.clone().zip(back.skip(1)).take(MOVES_SHOWN);
    let mut moves: Vec<String> = latest.map(named).chain((steps > MOVES_SHOWN).then(|| "…".into())).collect();
    moves.reverse();
    format!(
        "at the position {}, which is {} from {}: {}",
        shown(place),
        counted(steps, "move"),
        shown(start),
        moves.join(", ")
    )
}

/// Adds to a limit that was reached how far the puzzle had come, and what keeps growing.
pub(super) fn say_how_far(rules: &Rules, store: &Store, error: &mut Diagnostic) {
    const SAMPLES: usize = 200;
    let count = store.len();
    let variables = rules.variables();
    if !matches!(error.0.code, Code::Timeout | Code::OutOfMemory) && !store.is_full() || count < 10 {
        return;
    }
    let greatest = |places: std::ops::Range<usize>| {
        let mut greatest = vec![0.0; variables.len()];
        for place in places.clone().step_by(places.len().div_ceil(SAMPLES)) {
            for (most, value) in greatest.iter_mut().zip(values(&store.position(place as PlaceId))) {
                *most = magnitude(&value).max(*most);
            }
        }
        greatest
    };
    let sizes = greatest(0..count / 4).into_iter().zip(greatest(count / 2..count));
    let growing: Vec<_> =
        variables.iter().zip(sizes).filter(|(_, (early, late))| *late > 1.1 * early).map(|(name, _)| name).collect();
    let mut note = format!("`{}` had come to {}", rules.moves.routine.heading.name, counted(count, "position"));
    if !growing.is_empty() {
        let verb = if growing.len() == 1 { "keeps" } else { "keep" };
        let last = shown(rules, &store.position(count as PlaceId - 1));
        note += &format!(
            ", and {} {verb} growing, as in {last}; bound it with `if` after the move",
            quoted_series(growing, "and")
        );
    }
    prefix_help(error, &note);
}
