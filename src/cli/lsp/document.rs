//! A file that is open in the editor, and the protocol's ways to name files and positions.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use line_index::{LineIndex, WideEncoding};
use lsp_types::{Position, TextDocumentContentChangeEvent as Change, TextEdit};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

/// A text with `\n` as its only line end, which changes no position.
#[derive(Clone)]
pub(super) struct Text {
    pub text: Arc<str>,
    lines: Arc<LineIndex>,
    /// Or else a column counts UTF-16 units.
    pub counts_bytes: bool,
}

impl Text {
    pub fn new(text: &str, counts_bytes: bool) -> Text {
        let text = crate::base::source::with_plain_line_ends(text.into());
        Text { lines: LineIndex::new(&text).into(), text: text.into(), counts_bytes }
    }

    pub fn measure(&self, piece: &str) -> usize {
        if self.counts_bytes { piece.len() } else { WideEncoding::Utf16.measure(piece) }
    }

    /// A position past the end of its line, or of the text, is at that end; one inside a character is before it.
    pub fn offset(&self, position: Position) -> usize {
        let Some(line) = self.lines.line(position.line) else { return self.text.len() };
        let own = self.text[line].trim_end_matches('\n');
        let units = position.character as usize;
        let within = if self.counts_bytes { own.floor_char_boundary(units) } else { crate::ide::offset_of(own, units) };
        usize::from(line.start()) + within
    }

    pub fn span(&self, range: lsp_types::Range) -> Range<usize> {
        let [start, end] = [range.start, range.end].map(|position| self.offset(position));
        start.min(end)..start.max(end)
    }

    pub fn position(&self, offset: usize) -> Position {
        let narrow = self.lines.line_col((self.text.floor_char_boundary(offset) as u32).into());
        let wide = self.lines.to_wide(WideEncoding::Utf16, narrow).filter(|_| !self.counts_bytes);
        Position { line: narrow.line, character: wide.map_or(narrow.col, |wide| wide.col) }
    }

    pub fn range(&self, range: &Range<usize>) -> lsp_types::Range {
        lsp_types::Range { start: self.position(range.start), end: self.position(range.end) }
    }

    pub fn edit(&self, range: &Range<usize>, new: &str) -> TextEdit {
        TextEdit { range: self.range(range), new_text: new.into() }
    }

    pub fn changed(&self, change: &Change) -> Text {
        let (range, new) = match change {
            Change::TextDocumentContentChangePartial(part) => (self.span(part.range), &part.text),
            Change::TextDocumentContentChangeWholeDocument(whole) => (0..self.text.len(), &whole.text),
        };
        Text::new(&[&self.text[..range.start], new, &self.text[range.end..]].concat(), self.counts_bytes)
    }
}

/// A document that is no file, such as one not yet saved, gets a name in the current folder.
pub(super) fn path_of(uri: &str) -> PathBuf {
    let decoded = |text| percent_decode_str(text).decode_utf8_lossy().into_owned();
    let Some((_, rest)) = uri.split_once(':').filter(|(scheme, _)| scheme.eq_ignore_ascii_case("file")) else {
        return decoded(uri).replace(['/', '\\', ':'], "_").into();
    };
    // RFC 8089 allows `file:/path`, `file:///path` and `file://host/path`.
    let (host, path) = match rest.strip_prefix("//") {
        Some(rest) => rest.split_at(rest.find('/').unwrap_or(rest.len())),
        None => ("", rest),
    };
    match decoded(path) {
        path if !host.is_empty() && !host.eq_ignore_ascii_case("localhost") => format!("//{host}{path}").into(),
        path if cfg!(windows) => path.strip_prefix('/').unwrap_or(&path).into(),
        path => path.into(),
    }
}

pub(super) fn uri_of(path: &Path) -> String {
    const RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~');
    let path = path.to_string_lossy();
    let path =
        if cfg!(windows) { format!("/{}", path.trim_start_matches(r"\\?\").replace('\\', "/")) } else { path.into() };
    format!("file://{}", utf8_percent_encode(&path, RESERVED))
}
