//! What to say when a rule fails, or a puzzle will not end.

use super::explorer::{Explorer, Runner};
use super::positions::{record, values};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::help::Help;
use crate::base::limits;
use crate::base::wording::{abridged, counted, quoted_series};
use crate::model::maze::PlaceId;
use crate::runtime::machine::Machine;
use crate::runtime::value::Value;
use crate::runtime::{Outcome, Stop, World};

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

pub(super) fn too_many_positions() -> Diagnostic {
    Diagnostic::limit(
        "this puzzle has too many positions",
        limits::POSITIONS,
        &format!("positions, or {} GB of them", limits::POSITION_BYTES >> 30),
    )
    .with_help("`solve` and `count shortest` with no clause need only those up to the goal")
}

impl Explorer<'_> {
    fn shown(&self, place: PlaceId) -> String {
        record(self.puzzle.variables(), self.store.packed.get(place)).abridged()
    }

    /// Adds the position to the error of a rule, and to those that a rehearsal has noted since there were so many
    /// `errors`.
    pub fn say_where(&self, world: &mut World, place: PlaceId, errors: usize, mut outcome: Outcome<()>) -> Outcome<()> {
        let own = match &mut outcome {
            Err(Stop::Error(error)) if !error.is_fatal() => Some(error),
            _ => None,
        };
        if own.is_some() || world.mistakes.errors.len() > errors {
            let way = self.way_to(world, place);
            for error in own.into_iter().chain(&mut world.mistakes.errors[errors..]) {
                prefix_help(error, &way);
            }
        }
        outcome
    }

    fn way_to(&self, world: &mut World, place: PlaceId) -> String {
        const MOVES_SHOWN: usize = 30;
        let back = std::iter::successors(Some(place), |&place| {
            Some(self.store.parents[place as usize]).filter(|&parent| parent != place)
        });
        let Some((steps @ 1.., start)) = back.clone().enumerate().last() else {
            return format!("at the start, {}", self.shown(place));
        };
        let shown = |to: PlaceId| {
            let mut runner = Runner::new(self.puzzle);
            drop(runner.run(&mut Machine::new(world), self.store.parents[to as usize], &self.store.packed));
            let moves = &runner.expansion.moves;
            (0..moves.len())
                .filter(|&index| moves.get(index).1 == self.store.packed.get(to))
                .min_by_key(|&index| moves.get(index).0.length)
                .and_then(|index| Some(abridged(moves.name(index)?)))
                .filter(|name| !name.is_empty())
                .unwrap_or_else(|| self.shown(to))
        };
        let mut moves: Vec<String> =
            back.take(steps.min(MOVES_SHOWN)).map(shown).chain((steps > MOVES_SHOWN).then(|| "…".into())).collect();
        moves.reverse();
        format!(
            "at the position {}, which is {} from {}: {}",
            self.shown(place),
            counted(steps, "move"),
            self.shown(start),
            moves.join(", ")
        )
    }

    /// Adds to a limit that was reached how far the puzzle had come, and what keeps growing.
    pub fn explain_halt(&self, stop: Stop) -> Stop {
        const SAMPLES: usize = 200;
        let count = self.store.len();
        let variables = self.puzzle.variables();
        let Stop::Error(mut error) = stop else { return stop };
        if !matches!(error.0.code, Code::Timeout | Code::OutOfMemory) && !self.store.is_past_limits() || count < 10 {
            return Stop::Error(error);
        }
        let greatest = |places: std::ops::Range<usize>| {
            let mut greatest = vec![0.0; variables.len()];
            for place in places.clone().step_by(places.len().div_ceil(SAMPLES)) {
                let sizes = values(self.store.packed.get(place as PlaceId)).map(|value| magnitude(&value));
                for (most, size) in greatest.iter_mut().zip(sizes) {
                    *most = size.max(*most);
                }
            }
            greatest
        };
        let sizes = greatest(0..count / 4).into_iter().zip(greatest(count / 2..count));
        let growing: Vec<_> = variables
            .iter()
            .zip(sizes)
            .filter(|(_, (early, late))| *late > 1.1 * early)
            .map(|(name, _)| name)
            .collect();
        let mut note =
            format!("`{}` had come to {}", self.puzzle.rules.routine.heading.name, counted(count, "position"));
        if !growing.is_empty() {
            let verb = if growing.len() == 1 { "keeps" } else { "keep" };
            let last = self.shown(count as PlaceId - 1);
            note += &format!(
                ", and {} {verb} growing, as in {last}; bound it with `if` after the move",
                quoted_series(growing, "and")
            );
        }
        prefix_help(&mut error, &note);
        Stop::Error(error)
    }
}
