//! The memory that writing a value out will take, asked for beforehand. A small value can hold one long text a million
//! times over.

use super::is_hazard;
use super::picture::Picture;
use crate::base::budget::{Budget, Halt, Meter};
use crate::model::maze::positions::Ground;
use crate::model::maze::{Maze, PassageId, PlaceId};
use crate::runtime::value::{Value, WalkValue};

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
const BYTES_A_FIELD: usize = 110;
/// The most that a control character becomes.
const BYTES_AN_ESCAPE: usize = 8;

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
    match value.subject().filter(|_| is_drawn || matches!(value, Value::Maze(_) | Value::Walk(_) | Value::Routes(_))) {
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

struct Gauge<'a> {
    form: Form,
    meter: Meter<'a>,
    total: usize,
    admitted: usize,
}

impl Gauge<'_> {
    fn new(form: Form, budget: &Budget) -> Gauge<'_> {
        Gauge { form, meter: budget.meter(), total: 0, admitted: 0 }
    }

    /// Asks each time that the total has doubled, so that what is far too large is not measured to its end.
    fn add(&mut self, bytes: usize) -> Result<(), Halt> {
        self.total += bytes;
        if self.total / 2 > self.admitted {
            self.admitted = self.total;
            self.meter.budget.reserve(self.total)?;
        }
        self.meter.tick(1 + bytes / 64)
    }

    /// One name or number of so many bytes, with the punctuation after it.
    fn piece(&mut self, bytes: usize) -> Result<(), Halt> {
        self.add(COPIES * (bytes + 2) + if self.form == Form::Fields { BYTES_A_FIELD } else { 0 })
    }

    fn text(&mut self, text: &str) -> Result<(), Halt> {
        self.piece(text.len() + BYTES_AN_ESCAPE * text.chars().filter(|&c| is_hazard(c)).count())
    }

    fn value(&mut self, value: &Value) -> Result<(), Halt> {
        match value {
            // A whole number has a digit for every 3.3 bits, and a decimal fraction may have one for each.
            Value::Number(number) => self.piece(number.bits() / if number.as_integer().is_some() { 3 } else { 1 }),
            Value::Text(text) => self.text(text),
            Value::Board(board) => self.piece(BYTES_AN_ESCAPE * board.squares.len()),
            Value::List(list) | Value::Tuple(list) => {
                self.piece(0).and_then(|()| list.items.iter().try_for_each(|item| self.value(item)))
            }
            Value::Record(record) => record.fields.iter().try_for_each(|(name, value)| {
                self.add(BYTES_A_FIELD)?;
                self.text(name)?;
                self.value(value)
            }),
            Value::Walk(walk) => self.walk(walk),
            Value::Routes(routes) => routes.walks().try_for_each(|walk| self.walk(walk)),
            Value::Seating(seating) => seating.names().try_for_each(|name| self.text(&name)),
            Value::Maze(value) if self.form == Form::Fields => self.maze(&value.maze),
            Value::Table(table) if self.form == Form::Fields => {
                let pairs = table.forbidden().chain(table.beside.iter().copied());
                pairs.flatten().try_for_each(|person| self.text(&table.name(person)))
            }
            Value::Boolean(_)
            | Value::Pair(_)
            | Value::Puzzle(_)
            | Value::Names(_)
            | Value::Function(_)
            | Value::Unknown
            | Value::Booklet(_)
            | Value::Maze(_)
            | Value::Table(_) => self.piece(30),
        }
    }

    fn maze(&mut self, maze: &Maze) -> Result<(), Halt> {
        maze.graph.places().try_for_each(|place| self.place(maze, place))?;
        maze.graph.passage_ids().try_for_each(|id| self.passage(maze, id))
    }

    fn walk(&mut self, value: &WalkValue) -> Result<(), Halt> {
        const BYTES_A_CHOICE: usize = 100;
        let (maze, Ok(walk)) = (value.maze(), &value.outcome) else { return self.piece(30) };
        walk.places(&maze.graph).try_for_each(|place| self.place(maze, place))?;
        for &id in &walk.passages {
            match self.form {
                Form::Fields => self.passage(maze, id)?,
                _ => maze.caption(id).map_or(Ok(()), |name| self.text(name))?,
            }
        }
        value.guided.iter().flat_map(|guided| &guided.choices).try_for_each(|choice| {
            self.piece(BYTES_A_CHOICE)?;
            self.passage(maze, walk.passages[choice.steps as usize])
        })
    }

    fn place(&mut self, maze: &Maze, place: PlaceId) -> Result<(), Halt> {
        self.piece(maze.name_bytes(place))
    }

    fn passage(&mut self, maze: &Maze, id: PassageId) -> Result<(), Halt> {
        let passage = maze.graph.passage(id);
        let given = maze.given_name(id).map_or(0, |name| name.len());
        self.piece(maze.name_bytes(passage.from) + maze.name_bytes(passage.to) + given)
    }
}
