//! Values and diagnostics as text, JSON and pictures. It does not know how they were computed.

pub(crate) mod diagnostics;
pub(crate) mod figure;
pub(crate) mod footprint;
pub(crate) mod json;
pub(crate) mod picture;
pub(crate) mod reason;
mod seating;
pub(crate) mod shorten;
pub(crate) mod svg;
pub(crate) mod text;
mod walk;

use std::borrow::Cow;

/// What the output can show.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Look {
    pub colour: bool,
    /// The columns of the terminal; `None` for a pipe or a file.
    pub width: Option<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Ink {
    Plain,
    Dim,
    Route,
    Repeated,
    Island(u8),
    Mark,
    Keyword,
    Number,
    Text,
}

impl Look {
    pub const PLAIN: Look = Look { colour: false, width: None };

    pub fn paint<'a>(self, text: &'a str, ink: Ink) -> Cow<'a, str> {
        let code = match ink {
            Ink::Dim if self.colour => "2",
            Ink::Route if self.colour => "1;33",
            Ink::Repeated if self.colour => "1;34",
            Ink::Island(island) if self.colour => ["39", "31", "32", "35", "36", "33", "34"][island as usize % 7],
            Ink::Mark if self.colour => "1;36",
            Ink::Keyword if self.colour => "1;35",
            Ink::Number if self.colour => "36",
            Ink::Text if self.colour => "32",
            _ => return text.into(),
        };
        format!("\x1b[{code}m{text}\x1b[0m").into()
    }
}

/// Whether a character could make a terminal do something other than show it, or reorder what it shows.
fn is_hazard(c: char) -> bool {
    c.is_control() && c != '\n' && c != '\t'
        || matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Users' text, with each hazard spelt out as `\u{1b}`.
pub(crate) fn harmless(text: &str) -> Cow<'_, str> {
    if !text.contains(is_hazard) {
        return text.into();
    }
    let mut shown = String::with_capacity(text.len());
    text.chars().for_each(|c| if is_hazard(c) { shown.extend(c.escape_unicode()) } else { shown.push(c) });
    shown.into()
}
