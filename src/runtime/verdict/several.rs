//! Two answers to a puzzle that should have one.

use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::source::Span;
use crate::base::wording::series;
use crate::runtime::World;
use crate::runtime::value::{MazeValue, Value};

pub(super) fn finding(world: &World, subject: &MazeValue, answers: [&Value; 2], anchor: Span) -> Diagnostic {
    let maze = &subject.maze;
    let places = maze.graph.places_touched(&Value::passages_not_shared(answers).concat());
    let help = match places[..] {
        [] => "two of them take the same passages, in another order".into(),
        _ => {
            let names = series(places.iter().map(|&place| maze.place_name(place)), "and");
            format!("two of them differ at {names}; a clue or a rule there would tell them apart")
        }
    };
    let finding = Diagnostic::new(Code::SeveralSolutions, "this puzzle has more than one answer")
        .with_help(help)
        .with_figure(world.surroundings.side_by_side(answers));
    match super::clues_at(maze, &places, anchor, world.sources).first() {
        Some(&span) => finding.at(span).with_label(span, "they part near here"),
        None => finding,
    }
}
