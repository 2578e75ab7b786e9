//! The statements that give something out; and `picture`, `shade`, `reduce` and `analyze`.

use std::sync::Arc;

use super::site::Site;
use super::{Encoded, Mode, Outcome, Placed, ShownBy, Stop, operators, question, rules, warnings};
use crate::base::budget::Budget;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::source::Span;
use crate::engine::network::facts::Facts;
use crate::engine::simplify;
use crate::formats;
use crate::model::maze::walls::Walls;
use crate::runtime::value::report::Analysis;
use crate::runtime::value::{MazeValue, Report, Value};
use crate::syntax::ast::Survey;

/// Only a picture has the last.
pub(crate) const ANALYSIS_FIELDS: [&str; 9] =
    ["places", "passages", "dead_ends", "junctions", "odd_places", "parts", "loops", "strokes", "islands"];

pub(super) fn show(site: &mut Site, value: Span, statement: Span) -> Outcome<Value> {
    let (shown, value) = match site.input_or_puzzle(value)? {
        Value::Puzzle(puzzle) if let Some(board) = puzzle.first_board() => (board, Value::Puzzle(puzzle)),
        _ => site.input(value).map(|value| (value.clone(), value))?,
    };
    site.world.give_out(statement, shown, None, ShownBy::Expression)?;
    Ok(value)
}

/// A picture of a puzzle of the library shows only its start, so it is not unfolded.
fn pictured(site: &mut Site, written: Span) -> Outcome<Value> {
    match site.input_or_puzzle(written)? {
        Value::Puzzle(puzzle) if puzzle.is_of_library() => puzzle.at_its_start(site.world),
        _ => site.input(written),
    }
}

pub(super) fn print(site: &mut Site, values: &[Span], statement: Span) -> Outcome<()> {
    let mut values = site.each(values, |site, &value| site.input(value))?;
    let value = match values.len() {
        1 => values.remove(0),
        _ => operators::joined(values.iter(), " ", &mut site.world.meter)?,
    };
    site.world.give_out(statement, value, None, ShownBy::Print)
}

pub(super) fn picture(site: &mut Site, content: Span) -> Outcome<Value> {
    let source = site.world.sources.holding(content);
    Ok(Value::maze(formats::inline_picture(source, source.range(content), site.world.budget)?))
}

pub(super) fn survey(site: &mut Site, survey: Survey, maze: Option<Span>) -> Outcome<Value> {
    let subject = question::maze_meant(site, maze)?;
    let maze = &subject.maze;
    Ok(match survey {
        _ if site.world.mode == Mode::Preview => return Err(Stop::Unknown),
        Survey::Shade => {
            let maze = rules::without_question(maze, "shade")?;
            let unshaded = simplify::unshaded(&maze, site.world.budget)?;
            Value::shaded(simplify::shade(&maze, &unshaded, site.world.budget)?, maze, unshaded)
        }
        Survey::Reduce => Value::maze(simplify::reduce(&rules::without_question(maze, "reduce")?, site.world.budget)?),
        Survey::Analyze => analysis(&subject, site.world.budget)?,
    })
}

pub(super) fn draw(site: &mut Site, written: Span, statement: Span) -> Outcome<()> {
    let value = pictured(site, written)?;
    let items = match &value {
        Value::List(list) if list.items.iter().all(Value::is_drawable) => list.items.clone(),
        _ if value.is_drawable() => vec![value],
        _ => {
            let error = Diagnostic::new(Code::WrongType, format!("{} cannot be drawn", value.described()));
            let help = match value {
                Value::Table(_) => format!("draw a seating: `draw solve menage {}`", site.world.quote(written)),
                _ => "`draw` takes a maze, a walk, a seating, a list of them, \
                      or what `analyze`, `distances` or `count … by` gives"
                    .into(),
            };
            return Err(error.with_help(help)).at(written);
        }
    };
    for value in items {
        site.world.give_out(statement, value, None, ShownBy::Draw)?;
    }
    Ok(())
}

pub(super) fn save(site: &mut Site, value: Span, file: Span) -> Outcome<()> {
    let is_picture = site
        .input_at_hand(file)
        .and_then(|name| name.as_text().ok())
        .is_some_and(|name| [".svg", ".png", ".pdf"].iter().any(|ending| name.to_lowercase().ends_with(ending)));
    let saved = if is_picture { pictured(site, value) } else { site.input(value) };
    let saved = site.attempt(saved)?;
    let name = site.input(file)?;
    let folder = site.world.sources.holding(file).folder.clone();
    let path = folder.join(name.as_text().at(file)?);
    site.world.surroundings.check_name(&path).at(file)?;
    let saved = saved.filter(|_| site.world.mode == Mode::Run).ok_or(Stop::Unknown)?;
    let Encoded { bytes, warning } = site.world.surroundings.encode(&saved, &path).at(value)?;
    if let Some(warning) = warning {
        warnings::warn(site.world, warning.at(file), &[value]);
    }
    // Making the bytes may have outlasted the limits, or an entry that the prompt has given up.
    site.world.budget.poll()?;
    site.world.surroundings.write(&path, &bytes, &folder, site.world.sources).at(file)
}

fn analysis(subject: &Arc<MazeValue>, budget: &Budget) -> Outcome<Value> {
    let graph = &subject.maze.graph;
    let places = graph.place_count();
    let passages = graph.passage_count();
    let facts = Facts::new(graph, budget)?;
    let islands = Walls::of(&subject.maze).map(|walls| walls.islands(budget, |_, _| {})).transpose()?;
    let loops = passages + facts.parts - places;
    let counts =
        [places, passages, facts.dead_ends, facts.junctions, facts.odd_places, facts.parts, loops, facts.strokes];
    let fields = ANALYSIS_FIELDS.into_iter().zip(counts.into_iter().chain(islands));
    let format = subject.maze.origin.as_ref().map(|origin| ("format".into(), Value::text(origin.format)));
    let record =
        Value::record(fields.map(|(name, count)| (name.into(), Value::integer(count))).chain(format).collect())?;
    Ok(Report::Analysis(Analysis { record, of: subject.clone() }).into())
}
