//! Values as one line of text: for `print`, for strings, and for messages.

use std::fmt::{self, Write};

use super::Value;
use crate::base::wording::as_string;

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
            Value::Puzzle(puzzle) => puzzle.fmt(f),
            Value::Report(report) => report.plain().fmt(f),
            Value::Record(record) => {
                for (index, (name, value)) in record.fields.iter().enumerate() {
                    write!(f, "{}{name}: {}", if index > 0 { ", " } else { "(" }, Quoted(value))?;
                }
                f.write_char(')')
            }
            _ => match self.object() {
                Some(object) => object.write(f),
                None => write!(f, "a {}", self.type_name()),
            },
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
        if let Value::Maze(maze) = self { maze.summary() } else { self.abridged() }
    }

    /// Short enough for a message.
    pub fn abridged(&self) -> String {
        const MOST_BYTES: usize = 160;
        let mut capped = Capped { text: String::new(), most_bytes: MOST_BYTES };
        match self {
            Value::Number(_) if self.begins_huge(MOST_BYTES) => "of more than 30,000 digits".into(),
            _ if self.begins_huge(MOST_BYTES) => "with a number of more than 30,000 digits".into(),
            _ if write!(capped, "{}", Quoted(self)).is_ok() => capped.text,
            _ => capped.text + "…",
        }
    }

    /// Whether so many of its first parts have a number whose digits would take long to work out.
    fn begins_huge(&self, parts: usize) -> bool {
        let mut unseen = vec![self];
        for _ in 0..parts {
            match unseen.pop().map(Value::plain) {
                Some(Value::Number(number)) if number.bits() > 100_000 => return true,
                Some(Value::List(list) | Value::Tuple(list)) => unseen.extend(list.items.iter().take(parts).rev()),
                Some(Value::Record(record)) => unseen.extend(record.fields.iter().map(|(_, value)| value).rev()),
                Some(_) => {}
                None => break,
            }
        }
        false
    }
}
