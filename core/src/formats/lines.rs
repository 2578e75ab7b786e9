//! The lines of a file or of an inline picture, each knowing where it stands.

use std::ops::Range;

use super::bad_file;
use crate::base::diagnostic::Diagnostic;
use crate::base::source::{Source, Span};

#[derive(Clone, Copy, Debug)]
pub(super) struct Line<'a> {
    pub text: &'a str,
    start: u32,
}

impl<'a> Line<'a> {
    /// The text of a span, if that is in this source.
    pub fn of(source: &'a Source, span: Span) -> Option<Line<'a>> {
        source.contains(span).then(|| Line { text: &source.text[source.range(span)], start: span.start })
    }

    pub fn is_blank(&self) -> bool {
        self.text.trim().is_empty()
    }

    pub fn span(&self) -> Span {
        self.span_of(self.text)
    }

    /// The span of a slice of this line's text.
    pub fn span_of(&self, part: &str) -> Span {
        // An empty slice need not lie anywhere.
        let offset = part.as_ptr().addr().wrapping_sub(self.text.as_ptr().addr());
        let start = self.start + if part.is_empty() { offset.min(self.text.len()) } else { offset } as u32;
        Span { start, end: start + part.len() as u32 }
    }

    /// The span of the character in a column, counted from 0; past the end, the empty span there.
    pub fn span_at(&self, column: usize) -> Span {
        let (at, width) =
            self.text.char_indices().nth(column).map_or((self.text.len(), 0), |(at, c)| (at, c.len_utf8()));
        self.span_of(&self.text[at..at + width])
    }

    /// A slice of this line's text, as a line of its own.
    pub fn part(&self, text: &'a str) -> Line<'a> {
        Line { text, start: self.span_of(text).start }
    }

    fn without(self, bytes: usize) -> Line<'a> {
        Line { text: &self.text[bytes..], start: self.start + bytes as u32 }
    }
}

pub(super) fn within(source: &Source, range: Range<usize>) -> impl Iterator<Item = Line<'_>> + Clone {
    let whole = Line { text: &source.text[range.clone()], start: source.span(range).start };
    whole.text.split('\n').map(move |text| Line { text, start: whole.span_of(text).start })
}

pub(super) fn of_file(source: &Source) -> impl Iterator<Item = Line<'_>> + Clone {
    within(source, 0..source.text.len())
}

/// The lines, less the indent that they share.
pub(super) fn of_inline_picture(source: &Source, content: Range<usize>) -> Vec<Line<'_>> {
    let lines: Vec<Line> = within(source, content).collect();
    let indent = |line: &Line| line.text.chars().take_while(|c| c.is_whitespace()).count();
    let common = lines.iter().filter(|line| !line.is_blank()).map(indent).min().unwrap_or(0);
    let bytes = |line: &Line| line.text.chars().take(common).map(char::len_utf8).sum();
    lines.iter().map(|line| line.without(bytes(line))).collect()
}

pub(super) fn without_blank_ends<'a, 'b>(lines: &'a [Line<'b>]) -> &'a [Line<'b>] {
    let first = lines.iter().position(|line| !line.is_blank()).unwrap_or(0);
    let end = lines.iter().rposition(|line| !line.is_blank()).map_or(0, |last| last + 1);
    &lines[first..end]
}

/// Whether the text begins with a `#` that starts a comment. A spreadsheet's error does not, or its row would be lost.
pub(super) fn is_comment(text: &str) -> bool {
    const ERRORS: [&str; 7] = ["#N/A", "#VALUE!", "#REF!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!"];
    text.starts_with('#') && !ERRORS.iter().any(|error| text.starts_with(error))
}

/// Enough of the first lines to tell how a text is written, however large it is.
pub(super) fn sample<'a>(lines: impl Iterator<Item = Line<'a>>) -> Vec<Line<'a>> {
    const BYTES: usize = 16 << 10;
    const FEWEST_LINES: usize = 5;
    let (mut sample, mut bytes) = (Vec::new(), 0);
    for line in lines.filter(|line| !line.is_blank()) {
        if bytes > BYTES && sample.len() >= FEWEST_LINES {
            break;
        }
        bytes += line.text.trim().len();
        sample.push(line.part(&line.text[..line.text.floor_char_boundary(16 * BYTES)]));
    }
    sample
}

pub(super) fn tab() -> Diagnostic {
    bad_file("a tab has no fixed width, so it cannot stand in a picture", "replace it with spaces")
}
