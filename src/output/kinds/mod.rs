//! How each kind of value is shown, in every form. A kind is one file.

mod analysis;
mod chart;
mod data;
mod maze;
mod network;
mod plan;
mod printed;
mod routes;
mod seating;
mod walk;

use serde_json::Value as Json;

use super::Look;
use super::drawing::{self, Brief, Drawing};
use super::figure::Figure;
use super::footprint::Gauge;
use super::rows::Rows;
use crate::base::budget::Halt;
use crate::runtime::value::{Report, Value};

pub(super) trait Presentation {
    fn json(&self) -> Json;

    /// Adds what it takes to write it out.
    fn gauge(&self, gauge: &mut Gauge) -> Result<(), Halt>;

    /// For a terminal, if that is more than its one line.
    fn text(&self, _: Look) -> Option<String> {
        None
    }

    /// What `draw` shows in a terminal, if that is more than its text.
    fn drawing(&self, _: Look) -> Option<String> {
        None
    }

    fn rows(&self) -> Option<Rows> {
        None
    }

    /// Its maze, and what is shown on that.
    fn figure(&self) -> Option<Figure<'_>> {
        None
    }

    /// As a picture.
    fn drawn(&self, brief: Brief) -> Result<Option<Drawing>, Halt> {
        drawn_figure(self.figure(), brief)
    }
}

pub(super) fn of(value: &Value) -> &dyn Presentation {
    match value {
        Value::List(list) => &**list,
        Value::Record(record) => &**record,
        Value::Board(board) => &**board,
        Value::Maze(maze) => &**maze,
        Value::Walk(walk) => &**walk,
        Value::Routes(routes) => &**routes,
        Value::Network(network) => &**network,
        Value::Table(table) => &**table,
        Value::Seating(seating) => &**seating,
        Value::Party(party) => &**party,
        Value::Plan(plan) => &**plan,
        Value::Booklet(booklet) => &**booklet,
        Value::Page(page) => &**page,
        Value::Sign(sign) => &**sign,
        Value::Report(report) => match &**report {
            Report::Analysis(analysis) => analysis,
            Report::Chart(chart) => chart,
            Report::Moreau(moreau) => moreau,
            Report::Schedule(schedule) => schedule,
        },
        Value::Number(_) | Value::Boolean(_) | Value::Text(_) | Value::Pair(_) | Value::Tuple(_) => value,
        Value::Puzzle(_) | Value::Names(_) | Value::Function(_) | Value::Unknown => value,
        Value::Clues(_) | Value::Formula(_) => value,
    }
}

fn drawn_figure(figure: Option<Figure>, brief: Brief) -> Result<Option<Drawing>, Halt> {
    figure.map(|figure| drawing::figure(&figure, brief)).transpose()
}
