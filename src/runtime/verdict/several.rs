//! Two answers to a puzzle that should have one.

use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::source::Span;
use crate::base::wording::series;
use crate::model::rules::Occasion;
use crate::runtime::value::{MazeValue, Value};
use crate::runtime::{World, clue_text};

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
    let of_a_rule = maze.rules.iter().find_map(|rule| match &rule.occasion {
        Occasion::Clue(clues, _) => Some(clues),
        Occasion::Variables(_) => None,
    });
    let nearby = || {
        let clues = maze.pencil.as_ref().map(|pencil| &pencil.clues).or(of_a_rule)?;
        let cell = maze.cells()?.cell(*places.first()?)?;
        let square = clues.square([cell.row, cell.column].map(|number| i64::from(number) + 1))?;
        Some(clue_text::locate(clues, anchor, world.sources)?[square])
    };
    match nearby() {
        Some(span) => finding.at(span).with_label(span, "they part near here"),
        None => finding,
    }
}
