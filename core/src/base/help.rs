//! The help of a diagnostic: words, and among them suggestions that each front end puts in its own way.

use std::fmt;
use std::ops::Add;

use super::wording::as_string;

/// Something to change, which a script, the command line and Python each call by a name of their own.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[warn(missing_docs)]
pub enum Suggestion {
    /// To read a file with an option of `load`.
    LoadOption {
        /// Such as `wall`.
        name: &'static str,
        /// What to give it.
        value: OptionValue,
    },
    /// To raise the limit on time.
    TimeLimit,
    /// To raise the limit on memory, which stands at so many bytes.
    MemoryLimit(u64),
    /// To let a script save outside its folder.
    SaveAnywhere,
    /// To let a save replace a file that it would spare.
    Overwrite,
    /// To build the library with a Cargo feature that it lacks.
    Feature(&'static str),
}

/// The value of an option of `load`. It displays as it is written in a script.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[warn(missing_docs)]
pub enum OptionValue {
    /// As in `wall: "X"`.
    Text(String),
    /// As in `one_way: true`.
    Truth(bool),
    /// As in `threshold: 100`.
    Number(u64),
}

pub fn option(name: &'static str, value: impl Into<OptionValue>) -> Suggestion {
    Suggestion::LoadOption { name, value: value.into() }
}

impl From<&str> for OptionValue {
    fn from(text: &str) -> OptionValue {
        OptionValue::Text(text.into())
    }
}

impl From<bool> for OptionValue {
    fn from(truth: bool) -> OptionValue {
        OptionValue::Truth(truth)
    }
}

impl From<u8> for OptionValue {
    fn from(number: u8) -> OptionValue {
        OptionValue::Number(number.into())
    }
}

impl fmt::Display for OptionValue {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            OptionValue::Text(text) => f.write_str(&as_string(text)),
            OptionValue::Truth(truth) => truth.fmt(f),
            OptionValue::Number(number) => number.fmt(f),
        }
    }
}

#[derive(Clone, Debug)]
enum Part {
    Words(String),
    Suggestion(Suggestion),
}

/// It is put together with `+`, as in `Help::from("write ") + option("wall", "X")`.
#[derive(Clone, Debug, Default)]
pub struct Help {
    parts: Vec<Part>,
    /// In the words of a script.
    text: String,
}

impl Help {
    pub fn as_str(&self) -> &str {
        &self.text
    }

    pub fn suggestions(&self) -> impl Iterator<Item = &Suggestion> {
        self.parts.iter().filter_map(|part| match part {
            Part::Suggestion(suggestion) => Some(suggestion),
            Part::Words(_) => None,
        })
    }

    /// With a front end's own words for each suggestion that it has some for.
    pub fn reworded(&self, words: impl Fn(&Suggestion) -> Option<String>) -> Help {
        let mut help = Help::default();
        for part in &self.parts {
            let own = match part {
                Part::Suggestion(suggestion) => words(suggestion),
                Part::Words(_) => None,
            };
            help.push(own.map_or_else(|| part.clone(), Part::Words));
        }
        help
    }

    fn push(&mut self, part: Part) {
        match &part {
            Part::Words(words) => self.text += words,
            Part::Suggestion(suggestion) => self.text += &self.words_for(suggestion),
        }
        self.parts.push(part);
    }

    /// The first option shows where an option is written.
    fn words_for(&self, suggestion: &Suggestion) -> String {
        let has_option = self.suggestions().any(|earlier| matches!(earlier, Suggestion::LoadOption { .. }));
        match suggestion {
            Suggestion::LoadOption { name, value } if has_option => format!("`{name}: {value}`"),
            Suggestion::LoadOption { name, value } => format!("`load(\"…\", {name}: {value})`"),
            Suggestion::TimeLimit => "the limit on time".into(),
            Suggestion::MemoryLimit(_) => "the limit on memory".into(),
            Suggestion::SaveAnywhere => "leave to save anywhere".into(),
            Suggestion::Overwrite => "leave to overwrite".into(),
            Suggestion::Feature(name) => format!("the feature `{name}`"),
        }
    }
}

impl From<String> for Help {
    fn from(words: String) -> Help {
        Help { text: words.clone(), parts: vec![Part::Words(words)] }
    }
}

impl From<&str> for Help {
    fn from(words: &str) -> Help {
        words.to_owned().into()
    }
}

impl From<Suggestion> for Help {
    fn from(suggestion: Suggestion) -> Help {
        let mut help = Help::default();
        help.push(Part::Suggestion(suggestion));
        help
    }
}

impl<More: Into<Help>> Add<More> for Help {
    type Output = Help;

    fn add(mut self, more: More) -> Help {
        for part in more.into().parts {
            self.push(part);
        }
        self
    }
}

impl<More: Into<Help>> Add<More> for Suggestion {
    type Output = Help;

    fn add(self, more: More) -> Help {
        Help::from(self) + more
    }
}
