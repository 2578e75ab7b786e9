//! `shade`, `reduce`, `analyze`, `draw` and `save`.

use std::sync::Arc;

use super::{Interpreter, Mode, Outcome, Placed, ShownBy, Stop};
use crate::base::budget::Budget;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::source::Span;
use crate::engine::network::facts::Facts;
use crate::engine::simplify;
use crate::model::maze::walls::Walls;
use crate::runtime::value::{MazeValue, Value};
use crate::syntax::ast::{Expr, Survey};

/// Only a picture has the last.
pub(crate) const ANALYSIS_FIELDS: [&str; 9] =
    ["places", "passages", "dead_ends", "junctions", "odd_places", "parts", "loops", "strokes", "islands"];

impl Interpreter<'_> {
    pub(super) fn survey(&mut self, survey: Survey, maze: Option<&Expr>) -> Outcome<Value> {
        let subject = self.subject(maze)?;
        let maze = &subject.maze;
        Ok(match survey {
            _ if self.mode == Mode::Preview => return Err(Stop::Unknown),
            Survey::Shade => {
                let unshaded = simplify::unshaded(maze, self.budget)?;
                Value::shaded(simplify::shade(maze, &unshaded, self.budget)?, maze.clone(), unshaded)
            }
            Survey::Reduce => Value::maze(simplify::reduce(maze, self.budget)?),
            Survey::Analyze => analysis(&subject, self.budget)?,
        })
    }

    pub(super) fn draw(&mut self, expr: &Expr, span: Span) -> Outcome<()> {
        let value = self.value(expr)?;
        let is_drawable = |value: &Value| matches!(value, Value::Seating(_)) || value.is_about_one_maze();
        let items = match &value {
            Value::List(list) if matches!(list.made_by, Some(super::value::MadeBy::Chart(_))) => vec![value],
            Value::List(list) if list.items.iter().all(is_drawable) => list.items.clone(),
            _ if is_drawable(&value) => vec![value],
            _ => {
                let error = Diagnostic::new(Code::WrongType, format!("{} cannot be drawn", value.described()));
                let help = match value {
                    Value::Table(_) => format!("draw a seating: `draw solve menage {}`", self.quote(expr.span)),
                    _ => "`draw` takes a maze, a walk, a seating, a list of them, \
                          or what `analyze`, `distances` or `count … by` gives"
                        .into(),
                };
                return Err(error.with_help(help)).at(expr.span);
            }
        };
        items.into_iter().try_for_each(|value| self.give_out(span, value, None, ShownBy::Draw))
    }

    pub(super) fn save(&mut self, value: &Expr, file: &Expr) -> Outcome<()> {
        let saved = self.value(value);
        let saved = self.attempt(saved)?;
        let name = self.value(file)?;
        let folder = self.sources.holding(file.span).folder.clone();
        let path = folder.join(name.as_text().at(file.span)?);
        self.surroundings.check_name(&path).at(file.span)?;
        let saved = saved.filter(|_| self.mode == Mode::Run).ok_or(Stop::Unknown)?;
        let bytes = self.surroundings.encode(&saved, &path).at(value.span)?;
        // Making the bytes may have outlasted the limits, or an entry that the prompt has given up.
        self.budget.poll()?;
        self.surroundings.write(&path, &bytes, &folder, self.sources).at(file.span)
    }
}

fn analysis(subject: &Arc<MazeValue>, budget: &Budget) -> Outcome<Value> {
    let graph = &subject.maze.graph;
    let (places, passages, facts) = (graph.place_count(), graph.passage_count(), Facts::new(graph, budget)?);
    let islands = Walls::of(&subject.maze).map(|walls| walls.islands(budget, |_, _| {})).transpose()?;
    let loops = passages + facts.parts - places;
    let counts =
        [places, passages, facts.dead_ends, facts.junctions, facts.odd_places, facts.parts, loops, facts.strokes];
    let fields = ANALYSIS_FIELDS.into_iter().zip(counts.into_iter().chain(islands));
    let format = subject.maze.origin.as_ref().map(|origin| ("format".into(), Value::text(origin.format)));
    Ok(Value::record_about(
        fields.map(|(name, count)| (name.into(), Value::integer(count))).chain(format).collect(),
        Some(subject.clone()),
    )?)
}
