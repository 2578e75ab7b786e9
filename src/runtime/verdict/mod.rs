//! What a check says of a maze with `ask unique`: that it has no answer, or several, and why.

pub(crate) mod conflict;
mod several;

use std::sync::Arc;

use super::question::{Obstacle, Own};
use super::value::{MazeValue, Value};
use super::{Audience, Mode, Outcome, Stop, World, clue_text, warnings};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::source::{Sources, Span};
use crate::base::wording::series;
use crate::model::maze::cells::Cell;
use crate::model::maze::{Maze, PlaceId};
use crate::model::reason::Reason;
use crate::model::rules::Occasion;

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
    Ok(match &answers[..] {
        [_] => None,
        [one, other, ..] => Some(several::finding(world, subject, [one, other], span)),
        [] => Some(without_answer(world, &subject.maze, own.obstacle(budget)?, span)),
    })
}

/// Fails if the maze has `ask unique`, and is found to have no answer or several.
pub(super) fn demand_one_answer(world: &World, subject: &Arc<MazeValue>, span: Span) -> Outcome<()> {
    let is_unique = subject.maze.asked.as_ref().is_some_and(|asked| asked.is_unique);
    let finding = if is_unique { judge(world, subject, span, SCRIPT_RATION)? } else { None };
    finding.filter(Diagnostic::is_error).map_or(Ok(()), |finding| Err(finding.at(span).into()))
}

fn without_answer(world: &World, maze: &Maze, obstacle: Obstacle, span: Span) -> Diagnostic {
    let kind = maze.own_question().kind;
    let (help, places) = match obstacle {
        Obstacle::Rules(conflict) => return conflict.finding(kind, span, world.sources),
        Obstacle::Pairs(pairs) => {
            let names = pairs.iter().map(|pair| pair.map(|end| maze.place_name(end)).join(" -- "));
            let ending = ["cannot be joined", "cannot both be joined", "cannot all be joined"][pairs.len().min(3) - 1];
            (format!("{} {ending}; move one of those ends", series(names, "and")), pairs.concat())
        }
        Obstacle::Clauses => (
            "the pairs can be joined, but not in a way that meets the rest, such as filling the board".into(),
            Vec::new(),
        ),
        Obstacle::Plain(Some(reason @ Reason::Apart(places))) => (reason.in_words(maze, kind), places.into()),
        Obstacle::Plain(Some(reason)) => (reason.in_words(maze, kind), Vec::new()),
        Obstacle::Plain(None) => {
            (format!("its passages allow no such {}, whatever its rules", kind.noun()), Vec::new())
        }
    };
    let finding = Diagnostic::new(Code::NoSolution, "this puzzle has no answer").with_help(help);
    let spans = clues_at(maze, &places, span, world.sources);
    spans.into_iter().fold(finding, |finding, span| finding.at(span).with_label(span, ""))
}

/// Where the squares of some places are written, if the maze was made from a board of clues.
fn clues_at(maze: &Maze, places: &[PlaceId], anchor: Span, sources: &Sources) -> Vec<Span> {
    let of_a_rule = maze.rules.iter().find_map(|rule| match &rule.occasion {
        Occasion::Clue(clues, _) => Some(clues),
        Occasion::Variables(_) => None,
    });
    let Some(clues) = maze.pencil.as_ref().map(|pencil| &pencil.clues).or(of_a_rule) else { return Vec::new() };
    let spans = clue_text::locate(clues, anchor, sources).unwrap_or_default();
    let written = |&place: &PlaceId| {
        let cell = Cell::parse(&maze.place_name(place))?;
        spans.get(clues.square([cell.row, cell.column].map(|number| i64::from(number) + 1))?).copied()
    };
    places.iter().filter_map(written).collect()
}
