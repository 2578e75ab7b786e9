//! Values as text, JSON and pictures. It does not know how they were computed.

pub(crate) mod contrast;
pub(crate) mod drawing;
pub(crate) mod figure;
pub(crate) mod footprint;
pub(crate) mod json;
mod kinds;
#[cfg(feature = "images")]
mod pages;
pub(crate) mod picture;
pub(crate) mod play;
mod play_text;
pub(crate) mod preview;
mod rows;
pub(crate) mod save;
pub(crate) mod scene;
mod seating;
mod sheet;
pub(crate) mod shorten;
pub(crate) mod tabulated;
pub(crate) mod text;
mod unseen;
pub(crate) mod walk;

use anstyle::{AnsiColor, Style};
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
    /// From 0, the coolest, to 4.
    Heat(u8),
    Mark,
    Keyword,
    Number,
    Text,
}

impl Look {
    pub const PLAIN: Look = Look { colour: false, width: None };

    pub fn paint<'a>(self, text: &'a str, ink: Ink) -> Cow<'a, str> {
        use AnsiColor::{Blue, Cyan, Green, Magenta, Red, Yellow};
        let style = match ink {
            _ if !self.colour => return text.into(),
            Ink::Plain => return text.into(),
            Ink::Dim => Style::new().dimmed(),
            Ink::Route => Yellow.on_default().bold(),
            Ink::Repeated => Blue.on_default().bold(),
            Ink::Island(island) => Style::new().fg_color(
                [Red, Green, Magenta, Cyan, Yellow, Blue].get((island as usize + 6) % 7).map(|&colour| colour.into()),
            ),
            Ink::Heat(level) => [Blue, Cyan, Green, Yellow, Red][usize::from(level)].on_default(),
            Ink::Mark => Cyan.on_default().bold(),
            Ink::Keyword => Magenta.on_default().bold(),
            Ink::Number => Cyan.on_default(),
            Ink::Text => Green.on_default(),
        };
        format!("{style}{text}{style:#}").into()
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
