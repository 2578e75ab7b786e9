//! The answer to `solve`, as a person reads it.

use super::figure::Figure;
use super::picture::{self, Picture};
use super::{Ink, Look, harmless};
use crate::base::number::Length;
use crate::base::wording::counted;
use crate::model::guided::{Choice, Rule};
use crate::model::maze::positions::Pieces;
use crate::model::maze::{Maze, Walk};
use crate::model::query::Kind;
use crate::model::reason::Reason;
use crate::runtime::value::{Guided, NetworkValue, RoutesValue, WalkValue};

/// `12 steps`, and the length too where it is another number.
pub(crate) fn measures(value: &WalkValue, walk: &Walk) -> String {
    in_words(walk.passages.len(), "step", walk.length(&value.maze().graph))
}

/// The same, of a walk in a puzzle.
pub(super) fn moves(walk: &Walk, maze: &Maze) -> String {
    if maze.positions().is_some_and(|puzzle| puzzle.pieces == Some(Pieces::Boxes)) {
        let steps: usize = walk.passages.iter().filter_map(|&id| maze.caption(id)).map(str::len).sum();
        let pushes = if walk.passages.len() == 1 { "push" } else { "pushes" };
        return format!("{} {pushes}, in {}", walk.passages.len(), counted(steps, "step"));
    }
    in_words(walk.passages.len(), "move", walk.length(&maze.graph))
}

fn in_words(steps: usize, noun: &str, length: Length) -> String {
    let steps_in_words = counted(steps, noun);
    if length == Length::ONE.times(steps as u64) {
        steps_in_words
    } else {
        format!("{steps_in_words}, length {length}")
    }
}

/// `lack` says what there is not.
pub(super) fn none(lack: &str, reason: &Option<Reason>, maze: &Maze, kind: Kind) -> String {
    let why = reason.as_ref().map_or(String::new(), |reason| format!(": {}", reason.in_words(maze, kind)));
    harmless(&format!("{lack}{why}")).into()
}

pub(super) fn answer(value: &WalkValue, figure: &Figure, look: Look) -> String {
    let (maze, noun) = (value.maze(), value.kind.noun());
    let walk = match &value.outcome {
        Ok(walk) => walk,
        Err(Some(Reason::NoGoal)) if maze.positions().is_some_and(|puzzle| puzzle.pieces.is_some()) => {
            return "this puzzle has no solution".into();
        }
        Err(reason) => return none(&format!("there is no such {noun}"), reason, maze, value.kind),
    };
    let drawn = Picture::text(figure, look);
    let mut lines = Vec::new();
    if drawn.is_some() && figure.has_repeats() {
        let repeated = if value.guided.is_some() { "twice" } else { "more than once" };
        lines.push(look.paint(&format!("* walked once    . walked {repeated}"), Ink::Dim).into());
    }
    if drawn.is_none() || value.guided.is_none() && !picture::shows_order(figure, walk) {
        lines.push(harmless(&value.to_string()).into());
    }
    if let Some(guided) = &value.guided {
        lines.extend(choices(value, walk, guided, look));
    }
    lines.push(harmless(&summary(value, walk)).into());
    drawn.unwrap_or_default() + &lines.join("\n")
}

/// What it is, its ends and its measures; and for a walk from inside, why it fails if it does.
pub(crate) fn summary(value: &WalkValue, walk: &Walk) -> String {
    let maze = value.maze();
    let [first, last] = [walk.first, walk.last(&maze.graph)].map(|place| maze.place_name(place));
    let ends = if first == last { format!("from {first} and back") } else { format!("from {first} to {last}") };
    let measures = measures(value, walk);
    if value.kind == Kind::Cycles && !maze.asks_for_ends() {
        return format!("a cycle of {measures}");
    }
    let Some(guided) = &value.guided else { return format!("a {} {ends}: {measures}", value.kind.noun()) };
    let failure = guided.failure.as_ref().map(|why| why.in_words(maze, value.kind));
    let failure = failure.map_or(String::new(), |why| format!("\nit does not reach the goal: {why}"));
    format!("a walk {}, {ends}: {measures}{failure}", guided.guide.in_words())
}

pub(crate) fn in_words_of_a_guide(maze: &Maze, walk: &Walk, &Choice { steps, place, rule }: &Choice) -> String {
    let id = walk.passages[steps as usize];
    let next = maze.place_name(maze.graph.passage(id).other_end(place));
    let next = maze.given_name(id).map_or_else(|| next.to_string(), |name| format!("{next} by {name}"));
    let what = match rule {
        Rule::NewPlace => format!("a new place: take a new passage, to {next}"),
        Rule::BackFromDeadEnd => format!("a dead end: go back to {next}"),
        Rule::BackFromOldPlace => format!("an old place, by a new passage: go back to {next}"),
        Rule::StillNew => format!("an old place, by an old passage: take a new one, to {next}"),
        Rule::WalkedOnce => format!("an old place with no new passage: take the one walked once, to {next}"),
    };
    format!("{} is {what}", maze.place_name(place))
}

/// One line for each choice; on a terminal, only the first and last few of a long walk.
fn choices(value: &WalkValue, walk: &Walk, guided: &Guided, look: Look) -> Vec<String> {
    const SHOWN_AT_EACH_END: usize = 10;
    let maze = value.maze();
    let digits = walk.passages.len().to_string().len();
    let line = |choice: &Choice| {
        harmless(&format!(
            "step {:>digits$}  rule {}  {}",
            choice.steps + 1,
            choice.rule.number(),
            in_words_of_a_guide(maze, walk, choice)
        ))
        .into_owned()
    };
    let all = &guided.choices;
    match all.len().checked_sub(2 * SHOWN_AT_EACH_END).filter(|&hidden| hidden > 4 && look.width.is_some()) {
        None => all.iter().map(line).collect(),
        Some(hidden) => {
            let gap = look.paint(&format!("… {hidden} more; a pipe gives them all"), Ink::Dim).into_owned();
            all[..SHOWN_AT_EACH_END]
                .iter()
                .map(line)
                .chain([gap])
                .chain(all[SHOWN_AT_EACH_END + hidden..].iter().map(line))
                .collect()
        }
    }
}

pub(super) fn routes(value: &RoutesValue, figure: &Figure, look: Look) -> String {
    if value.routes.is_empty() {
        return none("there are no such routes", &value.reason, &value.of.maze, Kind::Routes);
    }
    let listed = || {
        value
            .walks()
            .zip(&figure.routes)
            .map(|(walk, (letter, _))| format!("{}\n", harmless(&format!("{letter}: {walk}"))))
            .collect::<String>()
    };
    Picture::text(figure, look).unwrap_or_else(listed) + &summary_of_routes(value)
}

pub(super) fn summary_of_routes(value: &RoutesValue) -> String {
    format!("{}: {}", counted(value.routes.len(), "route"), in_words(value.steps(), "step", value.length()))
}

pub(super) fn size_of_network(value: &NetworkValue) -> String {
    in_words(value.passages().len(), value.of.maze.kind.passage(), value.length())
}

pub(super) fn summary_of_network(value: &NetworkValue) -> String {
    format!("a {} of {}", value.kind.noun(), size_of_network(value))
}
