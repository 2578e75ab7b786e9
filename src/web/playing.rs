//! What the page needs for someone to play a maze or a puzzle of a script.

use std::time::Duration;

use super::protocol::{Best, Frame, Move, Moves, Opening, Position, Step, Subject};
use super::{Outcome, Playground, alone, pencil, positions, refused, stage};
use crate::api::answer::Report;
use crate::api::session::Session;
use crate::base::diagnostic::Code;
use crate::base::number::Length;
use crate::base::wording::counted;
use crate::model::maze::{Maze, MazeKind};
use crate::output::play::Play;
use crate::output::{Look, text};
use crate::runtime::Stop;
use crate::runtime::puzzle::Puzzle;
use crate::runtime::puzzle::playing::HERE;
use crate::runtime::value::Value;

/// Nobody has asked for the number of routes, so it is not worth a longer wait.
const COUNTING_TIME: Duration = Duration::from_secs(3);
/// Nor for the best way, though a verdict needs it.
const SOLVING_TIME: Duration = Duration::from_secs(30);

impl Playground {
    /// The subject's value, and a session of its own in which that is declared.
    pub(super) fn subject(&mut self, Subject { script, name }: &Subject) -> Outcome<(Value, Session)> {
        let session = self.resume(&[Step { text: script.clone(), finished: usize::MAX }], "")?.session.copy();
        let value = session.scope().value(name).ok_or_else(|| refused("the script declares no such maze"))?;
        Ok((value.clone(), session))
    }

    pub(super) fn opening(&mut self, subject: Subject) -> Outcome<Opening> {
        Ok(match self.subject(&subject)?.0 {
            Value::Puzzle(puzzle) => Opening::Puzzle { starts: puzzle.start_count() },
            value => {
                let maze = &value.as_maze().map_err(alone)?.maze;
                let stage = stage::bare(maze, &self.budget())?.into();
                match pencil::is_drawn_on(maze) {
                    true => Opening::Pencil { stage, rules: pencil::rules(maze) },
                    false => Opening::Maze { stage },
                }
            }
        })
    }

    pub(super) fn position(&mut self, Moves { subject, start, moves, walked_to }: Moves) -> Outcome<Position> {
        let (Value::Puzzle(puzzle), mut session) = self.subject(&subject)? else {
            return Err(refused("that is no puzzle"));
        };
        let Some(start) = start else { return choice_of_starts(&mut session, &puzzle) };
        let (around, length) = after(&mut session, &puzzle, start, &moves)?;
        let positions = around.positions().ok_or_else(|| refused("that is no puzzle"))?;
        positions::position(positions, &around, length, walked_to, &self.budget())
    }

    pub(super) fn best(&mut self, subject: Subject) -> Outcome<Best> {
        let (_, session) = self.subject(&subject)?;
        let answer = ask(session, &format!("solve in {}", subject.name), SOLVING_TIME)?;
        Ok(match &answer {
            _ if let Some(maze) = answer.subject().filter(|maze| pencil::is_drawn_on(maze))
                && let Some(passages) = answer.passages_taken() =>
            {
                Best::Lines { passages: maze.graph.passage_numbers(&passages) }
            }
            Value::Walk(walk) if let Ok(way) = &walk.outcome => Best::Found {
                steps: way.passages.len(),
                length: way.length(&walk.maze().graph).to_string(),
                way: stage::way(way, walk.maze()),
                finish: Play::of_walk(walk).map(|play| positions::finish(&play, &self.budget())).transpose()?,
            },
            _ => Best::None { why: text::value(&answer, Look::PLAIN) },
        })
    }

    /// How many ways there are, in words.
    pub(super) fn tally(&mut self, subject: Subject) -> Outcome<String> {
        let (value, session) = self.subject(&subject)?;
        let (thing, verb, noun, purpose) = match value.subject().map(|maze| maze.kind) {
            _ if value.subject().is_some_and(pencil::is_drawn_on) => ("puzzle", "count", "answer", ""),
            None => ("puzzle", "count shortest", "best solution", ""),
            Some(MazeKind::Bridges) => ("puzzle", "count", "way", " over every bridge"),
            Some(MazeKind::Maze) => ("maze", "count", "route", ""),
        };
        match ask(session, &format!("{verb} in {}", subject.name), COUNTING_TIME) {
            Ok(number) => Ok(format!("This {thing} has {}{purpose}", counted(number.abridged(), noun))),
            Err(errors) if matches!(errors[0].0.code, Code::Timeout | Code::OutOfMemory) => {
                Ok(format!("The {noun}s would take long to count"))
            }
            Err(errors) => Err(errors),
        }
    }
}

fn ask(mut session: Session, question: &str, time: Duration) -> Outcome<Value> {
    session.set_timeout(Some(time));
    let answer = session.run(super::PROMPT, question)?.pop();
    Ok(answer.ok_or_else(|| refused("there is no answer"))?.0.value)
}

fn after(session: &mut Session, puzzle: &Puzzle, start: usize, moves: &[usize]) -> Outcome<(Maze, Length)> {
    let mut reached = None;
    let errors = session.interpret(&mut Report::default(), |world, _| match puzzle.after(world, start, moves) {
        Ok(position) => {
            reached = Some(position);
            Vec::new()
        }
        Err(Stop::Error(error)) => alone(error),
        Err(Stop::Unknown) => refused("there is no such move"),
    });
    reached.ok_or(errors)
}

fn choice_of_starts(session: &mut Session, puzzle: &Puzzle) -> Outcome<Position> {
    let mut moves = Vec::new();
    for start in 0..puzzle.start_count().min(positions::MOST_MOVES) {
        let (around, _) = after(session, puzzle, start, &[])?;
        let effect = positions::in_words(around.positions().into_iter().flat_map(|it| positions::variables(it, HERE)));
        moves.push(Move { name: None, effect, squares: Vec::new(), heading: None, piece: Vec::new() });
    }
    let frame = Frame { caption: String::new(), svg: None, notes: Vec::new() };
    let more = puzzle.start_count() - moves.len();
    Ok(Position {
        frame,
        pitch: 0.0,
        moves,
        strides: Vec::new(),
        more,
        length: Length::ZERO.to_string(),
        is_goal: false,
    })
}
