//! Values as one line of text: for `print`, for strings, and for messages.

use std::fmt::{self, Write};

use super::{Value, WalkValue};
use crate::base::wording::{as_string, counted, series};

/// Text is bare on its own, and in quotes inside a list or record.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Value::Number(number) => number.fmt(f),
            Value::Boolean(truth) => truth.fmt(f),
            Value::Text(text) => text.fmt(f),
            Value::List(_) | Value::Pair(_) | Value::Tuple(_) => {
                let [opening, closing] = if matches!(self, Value::List(_)) { ['[', ']'] } else { ['(', ')'] };
                f.write_char(opening)?;
                for (index, item) in self.members().unwrap_or_default().iter().enumerate() {
                    write!(f, "{}{}", if index > 0 { ", " } else { "" }, Quoted(item))?;
                }
                f.write_char(closing)
            }
            Value::Board(board) => board.fmt(f),
            Value::Puzzle(puzzle) => puzzle.fmt(f),
            Value::Names(_) | Value::Function(_) | Value::Unknown => write!(f, "a {}", self.type_name()),
            Value::Record(record) => {
                for (index, (name, value)) in record.fields.iter().enumerate() {
                    write!(f, "{}{name}: {}", if index > 0 { ", " } else { "(" }, Quoted(value))?;
                }
                f.write_char(')')
            }
            Value::Maze(value) => {
                let (graph, word) = (&value.maze.graph, value.maze.kind);
                write!(
                    f,
                    "a maze of {} and {}",
                    counted(graph.place_count(), "place"),
                    counted(graph.passage_count(), word.passage())
                )
            }
            Value::Walk(walk) => walk.fmt(f),
            Value::Routes(routes) => routes.fmt(f),
            Value::Table(table) => write!(f, "a table of {}", counted(table.couples, "couple")),
            Value::Seating(seating) => seating.fmt(f),
            Value::Booklet(booklet) => write!(f, "a booklet of {}", counted(booklet.entries.len(), "maze")),
        }
    }
}

/// A value as it would be written in a script.
struct Quoted<'a>(&'a Value);

impl fmt::Display for Quoted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.0 {
            Value::Text(text) => f.write_str(&as_string(text)),
            Value::Board(board) => write!(f, "board({})", as_string(&board.to_string())),
            other => other.fmt(f),
        }
    }
}

/// `near --a-- island -> far`: a named passage shows its name, and parallel ones with no name their number.
impl fmt::Display for WalkValue {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Ok(walk) = &self.outcome else { return write!(f, "no {}", self.kind.noun()) };
        let (maze, graph) = (self.maze(), &self.maze().graph);
        f.write_str(&maze.place_name(walk.first))?;
        for (&id, next) in walk.passages.iter().zip(walk.places(graph).skip(1)) {
            let passage = graph.passage(id);
            let head = if passage.one_way { "->" } else { "--" };
            let parallel =
                || graph.links(next).filter(move |link| link.inward && link.other == passage.other_end(next));
            match maze.caption(id) {
                Some(name) => write!(f, " --{name}{head} ")?,
                None if parallel().nth(1).is_some() => {
                    write!(f, " --#{}{head} ", parallel().take_while(|link| link.passage != id).count() + 1)?
                }
                None => write!(f, " {head} ")?,
            }
            f.write_str(&maze.place_name(next))?;
        }
        Ok(())
    }
}

/// A text that refuses to grow past a size.
struct Capped {
    text: String,
    most_bytes: usize,
}

impl Write for Capped {
    fn write_str(&mut self, more: &str) -> fmt::Result {
        let fitting = more.floor_char_boundary(self.most_bytes - self.text.len());
        self.text.try_reserve(fitting).map_err(|_| fmt::Error)?;
        self.text.push_str(&more[..fitting]);
        if fitting == more.len() { Ok(()) } else { Err(fmt::Error) }
    }
}

impl Value {
    /// Writes the value after `text`. False if that would be more than `most_bytes` in all.
    pub fn append_to(&self, text: &mut String, most_bytes: usize) -> bool {
        let mut capped = Capped { most_bytes: most_bytes.max(text.len()), text: std::mem::take(text) };
        let fits = write!(capped, "{self}").is_ok();
        *text = capped.text;
        fits
    }

    /// One line about a value; for a maze, with its ends.
    pub fn summary(&self) -> String {
        let Value::Maze(shown) = self else { return self.abridged() };
        let maze = &shown.maze;
        let ends = [("from", &maze.starts), ("to", &maze.goals)].into_iter().filter(|(_, ends)| !ends.is_empty());
        let ends =
            ends.map(|(word, ends)| format!(" {word} {}", series(ends.iter().map(|&end| maze.place_name(end)), "or")));
        format!("{self},{}", ends.collect::<String>()).trim_end_matches(',').into()
    }

    /// Short enough for a message.
    pub fn abridged(&self) -> String {
        const MOST_BYTES: usize = 160;
        let mut capped = Capped { text: String::new(), most_bytes: MOST_BYTES };
        match self {
            Value::Number(number) if number.bits() > 100_000 => "of more than 30,000 digits".into(),
            _ if write!(capped, "{}", Quoted(self)).is_ok() => capped.text,
            _ => capped.text + "…",
        }
    }
}
