//! Source texts, and spans that point into them.

use super::diagnostic::{Code, Diagnostic};
use std::borrow::Cow;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use super::help::{Help, option};
use super::wording::abridged;
use compact_str::CompactString;
use unicode_normalization::{IsNormalized, UnicodeNormalization, is_nfc_quick};

/// A range of bytes. All sources of a session share one range of offsets, so a span also says which source it is in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    /// The span from the start of this one to the end of `last`.
    pub fn to(self, last: Span) -> Span {
        Span { start: self.start, end: last.end }
    }
}

/// A script or a maze file, decoded, with `\n` as its only line end.
#[derive(Debug)]
pub struct Source {
    pub name: String,
    /// What `load` paths in it are relative to.
    pub folder: PathBuf,
    pub text: String,
    /// The file, if it is an image. It then has no text.
    pub image: Option<Arc<[u8]>>,
    guess: Option<Guess>,
    base: u32,
    line_starts: OnceLock<Vec<u32>>,
}

/// What was taken for granted to get a file's text.
#[derive(Debug)]
enum Guess {
    Encoding,
    /// That it is the first sheet, and not the one of this name.
    Sheet(String),
}

impl Source {
    pub fn span(&self, range: Range<usize>) -> Span {
        Span { start: self.base + range.start as u32, end: self.base + range.end as u32 }
    }

    pub fn range(&self, span: Span) -> Range<usize> {
        (span.start - self.base) as usize..(span.end - self.base) as usize
    }

    pub fn contains(&self, span: Span) -> bool {
        self.base <= span.start && (span.end - self.base) as usize <= self.text.len()
    }

    /// The line that holds a byte, counted from 1, and the bytes of that line without its line end.
    pub fn line_at(&self, offset: usize) -> (usize, Range<usize>) {
        let starts = self.line_starts.get_or_init(|| {
            let later = self.text.match_indices('\n').map(|(at, _)| at as u32 + 1);
            std::iter::once(0).chain(later).collect()
        });
        let line = starts.partition_point(|&start| start as usize <= offset);
        let end = starts.get(line).map_or(self.text.len(), |&next| next as usize - 1);
        (line, starts[line - 1] as usize..end)
    }

    /// The line and the column in characters of a byte, both counted from 1.
    pub fn position(&self, offset: usize) -> (usize, usize) {
        let (line, bytes) = self.line_at(offset);
        (line, self.text[bytes.start..offset].chars().count() + 1)
    }

    /// The warning that its encoding or its sheet was guessed. `takes_option` if whatever read it can be told those.
    pub fn guess(&self, takes_option: bool) -> Option<Diagnostic> {
        if let Guess::Sheet(other) = self.guess.as_ref()? {
            let message = format!("only the first sheet is read, and not `{}`", abridged(other));
            let help = Help::from("name the one that you mean, as in ") + option("sheet", other.as_str());
            return Some(Diagnostic::new(Code::DoubtfulReading, message).with_help(help).at(self.span(0..0)));
        }
        let (at, odd) = self.text.char_indices().find(|(_, c)| !c.is_ascii())?;
        let mut help = Help::from("save it as UTF-8");
        if takes_option {
            let western = option("encoding", "windows-1252") + " does for Western Europe";
            let russian = option("encoding", "windows-1251") + " for Russian";
            help = help + "; or name its encoding, as " + western + ", and " + russian;
        }
        let message = format!("this file is not Unicode, so it is read as Windows-1252, in which this is `{odd}`");
        Some(Diagnostic::new(Code::DoubtfulReading, message).with_help(help).at(self.span(at..at + odd.len_utf8())))
    }
}

/// What a file holds.
pub enum Contents {
    Text(String),
    /// Text that is not Unicode, and whose encoding nobody has named.
    Guessed(String),
    /// As CSV, with the name of another sheet that has something in it.
    FirstSheet {
        text: String,
        other: String,
    },
    Image(Arc<[u8]>),
}

impl Contents {
    pub fn text(&self) -> Option<&str> {
        match self {
            Contents::Text(text) | Contents::Guessed(text) | Contents::FirstSheet { text, .. } => Some(text),
            Contents::Image(_) => None,
        }
    }
}

/// Every source that a session has seen.
#[derive(Clone, Default)]
pub struct Sources {
    all: Vec<Arc<Source>>,
}

impl Sources {
    /// Registers what a file holds. Paths in it are relative to its folder.
    pub fn add(&mut self, path: &Path, contents: Contents) -> Result<Arc<Source>, Diagnostic> {
        let (text, image, guess) = match contents {
            Contents::Text(text) => (text, None, None),
            Contents::Guessed(text) => (text, None, Some(Guess::Encoding)),
            Contents::FirstSheet { text, other } => (text, None, Some(Guess::Sheet(other))),
            Contents::Image(file) => (String::new(), Some(file), None),
        };
        let text = with_plain_line_ends(text);
        let base = self.all.last().map_or(0, |last| last.base + last.text.len() as u32 + 1);
        u32::try_from(base as usize + text.len() + 1)
            .map_err(|_| Diagnostic::limit("too much text has been read", 4, "GB"))?;
        let (name, folder) = (path.display().to_string(), path.parent().unwrap_or(Path::new("")).into());
        let source = Arc::new(Source { name, folder, text, image, guess, base, line_starts: OnceLock::new() });
        self.all.push(source.clone());
        Ok(source)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.all.iter().map(|source| source.name.as_str())
    }

    pub fn latest_first(&self) -> impl Iterator<Item = &Arc<Source>> {
        self.all.iter().rev()
    }

    /// The latest of that name.
    pub fn named(&self, name: &str) -> Option<&Arc<Source>> {
        self.all.iter().rfind(|source| source.name == name)
    }

    pub fn holding(&self, span: Span) -> &Arc<Source> {
        &self.all[self.all.partition_point(|source| source.base <= span.start) - 1]
    }

    pub fn text(&self, span: Span) -> &str {
        let source = self.holding(span);
        &source.text[source.range(span)]
    }
}

pub fn with_plain_line_ends(text: String) -> String {
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text }
}

/// Texts are compared in Unicode's composed form, so that both ways to type `é` are the same.
pub fn composed(text: &str) -> Cow<'_, str> {
    if is_nfc_quick(text.chars()) == IsNormalized::Yes { text.into() } else { text.nfc().collect::<String>().into() }
}

/// Whether it takes no room, and changes no letter beside it, as the joiners of Persian and of emoji do.
pub fn is_invisible(c: char) -> bool {
    matches!(c, '\u{ad}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}' | '\u{feff}')
}

/// Names that look the same are the same: a name is composed, has nothing invisible, and has one kind of space.
pub fn normalised(text: &str) -> CompactString {
    let is_space = |c| matches!(c, '\u{a0}' | '\u{2000}'..='\u{200a}' | '\u{202f}' | '\u{205f}');
    if text.is_ascii() {
        return text.into();
    }
    text.chars().filter(|&c| !is_invisible(c)).map(|c| if is_space(c) { ' ' } else { c }).nfc().collect()
}

/// Decodes UTF-8, or UTF-16 with a byte order mark, and guesses Windows-1252 for the rest. Gives `None` for anything
/// that is not text.
pub fn decode(bytes: Vec<u8>) -> Option<Contents> {
    let contents = match encoding_rs::Encoding::for_bom(&bytes) {
        Some((encoding, mark)) => {
            Contents::Text(encoding.decode_without_bom_handling_and_without_replacement(&bytes[mark..])?.into())
        }
        None => match String::from_utf8(bytes) {
            Ok(text) => Contents::Text(text),
            Err(error) => Contents::Guessed(encoding_rs::WINDOWS_1252.decode(error.as_bytes()).0.into()),
        },
    };
    contents.text().is_some_and(|text| !text.contains('\0')).then_some(contents)
}
