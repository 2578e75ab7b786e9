//! The memory that writing a value out will take, asked for beforehand. A small value can hold one long text a million
//! times over.

use super::is_hazard;
use super::picture::Picture;
use crate::base::budget::{Budget, Halt, Meter};
use crate::model::maze::positions::Ground;
use crate::model::maze::{Maze, PassageId, PlaceId};
use crate::runtime::value::Value;

/// Where answers go.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Medium {
    #[default]
    Pipe,
    Terminal,
    Json,
}

/// How much of a value is written, and how it is held meanwhile.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Form {
    /// Running text, in which a maze or a table is only summed up.
    Text,
    /// Every place and passage, each name a string of its own.
    Fields,
}

/// A text is copied as it grows, and again as it is joined to others.
const COPIES: usize = 4;
pub(super) const BYTES_A_FIELD: usize = 110;
/// The most that a control character becomes.
pub(super) const BYTES_AN_ESCAPE: usize = 8;

pub(crate) fn admit_answer(value: &Value, is_drawn: bool, medium: Medium, budget: &Budget) -> Result<(), Halt> {
    if medium == Medium::Json {
        return admit(value, Form::Fields, budget);
    }
    let mut gauge = Gauge::new(Form::Text, budget);
    gauge.value(value)?;
    if let Some(play) = super::play::Play::of(value) {
        let squares = match &play.puzzle.on {
            Some(Ground::Board(board)) => board.squares.len() / 4,
            Some(Ground::Maze(maze)) => maze.graph.place_count() + maze.graph.passage_count(),
            None => 0,
        };
        gauge.add(
            BYTES_A_FIELD * squares * if is_drawn && play.track().is_none() { play.walk.passages.len() + 1 } else { 1 },
        )?;
        return budget.reserve(gauge.total);
    }
    let has_picture = matches!(value, Value::Maze(_) | Value::Walk(_) | Value::Routes(_) | Value::Network(_));
    match value.subject().filter(|_| is_drawn || has_picture) {
        Some(maze) if maze.has_walls() => gauge.add(Picture::bytes(maze, medium == Medium::Terminal))?,
        Some(maze) if is_drawn => gauge.maze(maze)?,
        _ => {}
    }
    budget.reserve(gauge.total)
}

pub(crate) fn admit(value: &Value, form: Form, budget: &Budget) -> Result<(), Halt> {
    let mut gauge = Gauge::new(form, budget);
    gauge.value(value)?;
    budget.reserve(gauge.total)
}

/// For running text that names every place and passage.
pub(crate) fn admit_listing(maze: &Maze, budget: &Budget) -> Result<(), Halt> {
    let mut gauge = Gauge::new(Form::Text, budget);
    gauge.maze(maze)?;
    budget.reserve(gauge.total)
}

pub(super) struct Gauge<'a> {
    pub form: Form,
    meter: Meter<'a>,
    total: usize,
    admitted: usize,
}

impl Gauge<'_> {
    fn new(form: Form, budget: &Budget) -> Gauge<'_> {
        Gauge { form, meter: budget.meter(), total: 0, admitted: 0 }
    }

    /// Asks each time that the total has doubled, so that what is far too large is not measured to its end.
    pub fn add(&mut self, bytes: usize) -> Result<(), Halt> {
        self.total += bytes;
        if self.total / 2 > self.admitted {
            self.admitted = self.total;
            self.meter.budget.reserve(self.total)?;
        }
        self.meter.tick(1 + bytes / 64)
    }

    /// One name or number of so many bytes, with the punctuation after it.
    pub fn piece(&mut self, bytes: usize) -> Result<(), Halt> {
        self.add(COPIES * (bytes + 2) + if self.form == Form::Fields { BYTES_A_FIELD } else { 0 })
    }

    pub fn text(&mut self, text: &str) -> Result<(), Halt> {
        self.piece(text.len() + BYTES_AN_ESCAPE * text.chars().filter(|&c| is_hazard(c)).count())
    }

    pub fn value(&mut self, value: &Value) -> Result<(), Halt> {
        super::kinds::of(value).gauge(self)
    }

    /// What is only summed up in a few words.
    pub fn summary(&mut self) -> Result<(), Halt> {
        self.piece(30)
    }

    pub fn maze(&mut self, maze: &Maze) -> Result<(), Halt> {
        maze.graph.places().try_for_each(|place| self.place(maze, place))?;
        maze.graph.passage_ids().try_for_each(|id| self.passage(maze, id))
    }

    pub fn place(&mut self, maze: &Maze, place: PlaceId) -> Result<(), Halt> {
        self.piece(maze.name_bytes(place))
    }

    pub fn passage(&mut self, maze: &Maze, id: PassageId) -> Result<(), Halt> {
        let passage = maze.graph.passage(id);
        let given = maze.given_name(id).map_or(0, |name| name.len());
        self.piece(maze.name_bytes(passage.from) + maze.name_bytes(passage.to) + given)
    }
}
