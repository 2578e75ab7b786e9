//! Two answers to one puzzle, shown so that the eye finds where they differ.

use unicode_width::UnicodeWidthStr;

use super::Look;
use super::figure::Figure;
use super::sheet::Sheet;
use crate::base::wording::series;
use crate::model::maze::PassageId;
use crate::runtime::value::Value;

/// In halves of a cell: what two sheets can show on a narrow terminal, and how much of it lies round a difference.
const MOST_SHOWN: [i32; 2] = [24, 16];
const CONTEXT: i32 = 2;

pub(crate) fn side_by_side(answers: [&Value; 2]) -> String {
    let own = Value::passages_not_shared(answers);
    drawn(answers, &own).unwrap_or_else(|| listed(answers, &own))
}

fn drawn(answers: [&Value; 2], own: &[Vec<PassageId>; 2]) -> Option<String> {
    let maze = answers[0].subject()?;
    // A double line cannot be made heavy, but the single one in its place can.
    let alongside = |id| {
        let passage = maze.graph.passage(id);
        maze.graph.links(passage.from).filter(move |link| link.other == passage.to).map(|link| link.passage)
    };
    let mut heavy = Vec::from_iter(own.concat().into_iter().flat_map(alongside));
    heavy.sort_unstable();
    let [left, right] = answers.map(|answer| Sheet::new(&Figure::of(answer)?, &heavy));
    let mut sheets = [left?, right?];
    let first = maze.cells()?.cell(*maze.graph.places_touched(&own.concat()).first()?)?;
    for sheet in &mut sheets {
        for ((range, most), at) in sheet.window.iter_mut().zip(MOST_SHOWN).zip([first.row, first.column]) {
            let start = (2 * at as i32 - 2 * CONTEXT).min(range.end() - most).max(*range.start());
            *range = start..=(start + most).min(*range.end());
        }
    }
    let [left, right] = sheets.map(|sheet| sheet.lines(true, Look::PLAIN));
    let width = left.iter().map(|line| line.width()).max()? + 4;
    let joined = |(left, right): (&String, &String)| format!("{left}{}{right}", " ".repeat(width - left.width()));
    let lines = left.iter().zip(&right).map(joined).map(|line| line.trim_end().to_owned());
    Some(format!("Two of them, with heavy lines where they differ:\n{}", Vec::from_iter(lines).join("\n")))
}

fn listed(answers: [&Value; 2], own: &[Vec<PassageId>; 2]) -> String {
    let [first, second] = [0, 1].map(|side| match answers[side].subject() {
        Some(maze) if own.iter().any(|own| !own.is_empty()) => match &own[side][..] {
            [] => "nothing more".into(),
            passages => series(passages.iter().map(|&id| maze.passage_name(id)), "and"),
        },
        _ => answers[side].abridged(),
    });
    format!("One of them takes {first}.\nAnother takes {second}.")
}
