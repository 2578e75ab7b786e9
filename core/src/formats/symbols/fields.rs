//! Rows of fields, as a spreadsheet saves them or as they stand in a program.

use crate::base::diagnostic::Diagnostic;
use crate::formats::lines::{Line, is_comment};

const OPENERS: [char; 3] = ['[', '{', '('];
const CLOSERS: [char; 3] = [']', '}', ')'];
const QUOTES: [char; 2] = ['"', '\''];
/// A comma comes last, since the others leave it free to be a decimal mark.
const SEPARATORS: [char; 3] = ['\t', ';', ','];

#[derive(Clone, Copy)]
pub(in crate::formats) struct Field<'a> {
    /// Without its quotes.
    pub line: Line<'a>,
    pub is_quoted: bool,
}

#[derive(Clone, Copy)]
pub(in crate::formats) struct Fields {
    /// With one, a field may be empty. With none, any run of blanks, commas and brackets parts the fields.
    pub separator: Option<char>,
    /// Whether it is a list in brackets.
    pub is_listed: bool,
    /// Where each row has brackets of its own, it may run over several lines.
    has_bracketed_rows: bool,
    /// Whether a `#` begins a comment even if no words follow it.
    has_comments: bool,
}

fn parts_fields(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';') || OPENERS.contains(&c) || CLOSERS.contains(&c)
}

/// A line less the `maze = np.array(` and `dtype=int)` of the program that it was copied from.
fn without_code(text: &str) -> &str {
    let is_list = |(name, value): &(&str, &str)| !name.contains(QUOTES) && value.contains(OPENERS);
    let text = text.split_once('=').filter(is_list).map_or(text, |(_, value)| value);
    let text = text.split("dtype").next().unwrap_or_default();
    text.split_once("array(").map_or(text, |(_, rest)| rest)
}

/// Whether a list begins on this line.
pub(in crate::formats) fn opens_list(text: &str) -> bool {
    without_code(text).trim_start().starts_with(OPENERS)
}

impl Fields {
    /// As the first lines of a text show them to be.
    pub fn of(sample: &[Line]) -> Fields {
        let texts = || sample.iter().map(|line| line.text).filter(|text| !text.trim().is_empty());
        let has = |digit: char| texts().any(|text| !text.contains('#') && text.contains(digit));
        let has_comments =
            2 * texts().filter(|text| text.contains('#')).count() < texts().count() && has('0') && has('1');
        let mut fields = Fields { separator: None, is_listed: false, has_bracketed_rows: false, has_comments };
        let data: Vec<&str> = texts().map(|text| fields.data(text)).filter(|text| !text.trim().is_empty()).collect();
        fields.is_listed = data.iter().take(3).any(|text| text.trim_start().starts_with(OPENERS));
        fields.has_bracketed_rows =
            fields.is_listed && data.iter().flat_map(|text| text.matches(OPENERS)).nth(1).is_some();
        fields.separator = SEPARATORS.into_iter().filter(|_| !fields.is_listed).find(|&separator| {
            2 * data.iter().filter(|text| text.contains(separator)).count() > data.len()
                && data.iter().any(|text| text.trim_matches(parts_fields).contains(separator))
        });
        fields
    }

    /// A line less its comment and its code.
    fn data<'a>(&self, text: &'a str) -> &'a str {
        let (bytes, mut quote) = (text.as_bytes(), None);
        let last_word = bytes.windows(2).rposition(|pair| pair.iter().all(u8::is_ascii_alphabetic));
        let comment = (0..bytes.len()).find(|&at| match (bytes[at], quote) {
            (byte @ (b'"' | b'\''), _) if quote.is_none_or(|quote| quote == byte) => {
                quote = quote.xor(Some(byte));
                false
            }
            (b'#', None) => (self.has_comments || last_word > Some(at)) && is_comment(&text[at..]),
            (b'/', None) => text[at..].starts_with("//"),
            _ => false,
        });
        without_code(&text[..comment.unwrap_or(text.len())])
    }

    /// Calls `visit` with each row that has a field.
    pub fn rows<'a>(
        &self,
        lines: &[Line<'a>],
        mut visit: impl FnMut(&[Field<'a>]) -> Result<(), Diagnostic>,
    ) -> Result<(), Diagnostic> {
        let mut row = Vec::new();
        let mut end_row = |row: &mut Vec<Field<'a>>| {
            let outcome = if row.is_empty() { Ok(()) } else { visit(row) };
            row.clear();
            outcome
        };
        for line in lines {
            let mut rest = self.data(line.text);
            if let Some(separator) = self.separator {
                separated(line, rest, separator, &mut row);
                rest = "";
            }
            while let Some(first) = rest.chars().next() {
                let length = match in_quotes(rest) {
                    _ if parts_fields(first) => {
                        if CLOSERS.contains(&first) {
                            end_row(&mut row)?;
                        }
                        first.len_utf8()
                    }
                    Some(inside) => {
                        row.push(Field { line: line.part(inside), is_quoted: true });
                        inside.len() + 2
                    }
                    None => {
                        let word = &rest[..rest.find(parts_fields).unwrap_or(rest.len())];
                        row.push(Field { line: line.part(word), is_quoted: false });
                        word.len()
                    }
                };
                rest = &rest[length..];
            }
            if !self.has_bracketed_rows {
                end_row(&mut row)?;
            }
        }
        end_row(&mut row)
    }
}

/// What stands between the quote at the start of the text and the next.
fn in_quotes(text: &str) -> Option<&str> {
    let quote = text.chars().next().filter(|first| QUOTES.contains(first))?;
    Some(text[1..].split_once(quote)?.0)
}

fn separated<'a>(line: &Line<'a>, data: &'a str, separator: char, row: &mut Vec<Field<'a>>) {
    let is_blank = |c: char| c.is_whitespace() && c != separator;
    // A row of MATLAB's ends with a semicolon.
    let data = data.trim_end_matches(|c| is_blank(c) || c == ';' && separator != ';');
    let mut rest = Some(data).filter(|data| !data.is_empty());
    while let Some(text) = rest.map(|text| text.trim_start_matches(is_blank)) {
        let skipped = in_quotes(text).map_or(0, |inside| inside.len() + 2);
        let end = text[skipped..].find(separator).map(|at| skipped + at);
        let field = text[..end.unwrap_or(text.len())].trim_end();
        let inside = in_quotes(field).filter(|inside| inside.len() + 2 == field.len());
        row.push(Field { line: line.part(inside.unwrap_or(field)), is_quoted: inside.is_some() });
        rest = end.map(|end| &text[end + 1..]);
    }
}
