//! What a check says of a maze with `ask unique`: that it has no answer, or several, and why.

pub(crate) mod conflict;
mod several;

use std::sync::Arc;

use super::question::{Obstacle, Own};
use super::value::{MazeValue, Value};
use super::{Audience, Mode, Outcome, Stop, World, warnings};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::source::Span;

/// In steps: for one puzzle about two seconds, and for all those of a script about ten.
pub(super) const RATION: u64 = 200_000_000;
const SCRIPT_RATION: u64 = 5 * RATION;

/// The puzzles that have been made and not yet judged, each with where that was.
pub(super) type Pending = Vec<(Arc<MazeValue>, Span)>;

pub(super) fn note(world: &mut World, value: &Value, span: Span) {
    let is_wanted = world.mode == Mode::Check || world.mode == Mode::Run && world.audience == Audience::Prompt;
    if let Value::Maze(subject) = value
        && subject.maze.asked.as_ref().is_some_and(|asked| asked.is_unique)
        && is_wanted
        && world.library.call.is_none()
    {
        world.puzzles.push((subject.clone(), span));
    }
}

/// For a puzzle that is only what another is built on.
pub(super) fn withdraw(world: &mut World, subject: &Arc<MazeValue>) {
    world.puzzles.pop_if(|(last, _)| Arc::ptr_eq(last, subject));
}

/// Fails only if the work cannot go on at all.
pub(crate) fn tell(world: &mut World) -> Result<(), Diagnostic> {
    let budget = world.budget;
    let last_step = budget.steps_spent().saturating_add(SCRIPT_RATION);
    for (subject, span) in std::mem::take(&mut world.puzzles) {
        let finding = match judge(world, &subject, span, RATION.min(last_step.saturating_sub(budget.steps_spent()))) {
            Err(Stop::Error(error)) if error.is_fatal() => return Err(error.at(span)),
            Err(Stop::Error(error)) => Some(error),
            outcome => outcome.ok().flatten(),
        };
        if let Some(finding) = finding {
            warnings::warn(world, finding.at(span), &[span]);
        }
    }
    Ok(())
}

/// A puzzle in a file that is no script.
pub(crate) fn tell_of_file(world: &mut World, value: &Value, span: Span) -> Result<(), Diagnostic> {
    world.puzzles.clear();
    let mode = std::mem::replace(&mut world.mode, Mode::Check);
    note(world, value, span);
    world.mode = mode;
    tell(world)
}

fn judge(world: &World, subject: &Arc<MazeValue>, span: Span, ration: u64) -> Outcome<Option<Diagnostic>> {
    let budget = world.budget;
    let search = || Own::of(subject, budget).and_then(|own| Ok((own.first_two(budget)?, own)));
    let Some((answers, own)) = budget.within_steps(ration, search)? else {
        let message = "the check ran out of steps before it could tell whether this puzzle has just one answer";
        return Ok(Some(Diagnostic::new(Code::Unproved, message).with_help("`unique(m)` takes as long as it needs")));
    };
    let none = Diagnostic::new(Code::NoSolution, "this puzzle has no answer");
    Ok(match &answers[..] {
        [_] => None,
        [one, other, ..] => Some(several::finding(world, subject, [one, other], span)),
        [] => Some(match own.obstacle(budget)? {
            Obstacle::Rules(conflict) => conflict.finding(span, world.sources),
            Obstacle::Other(Some(reason)) => {
                none.with_help(reason.in_words(&subject.maze, subject.maze.own_question().kind))
            }
            Obstacle::Other(None) => none.with_help("nothing fits its `ask`, whatever its rules"),
        }),
    })
}
