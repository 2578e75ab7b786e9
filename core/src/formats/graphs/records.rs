//! CSV cut into rows and fields. The `csv` crate cannot say where a field is, nor that a quote is never closed.

use std::borrow::Cow;

use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::source::{Source, Span, is_invisible};
use crate::formats::bad_file;

pub(super) struct Field<'a> {
    /// Without its quotes, or if it has none, without the blanks around it.
    pub text: Cow<'a, str>,
    pub span: Span,
}

/// The rows that have something in them, less the empty fields at their ends.
#[derive(Clone)]
pub(super) struct Records<'a> {
    source: &'a Source,
    pub separator: char,
    /// Whether a line that begins with `# ` or `// ` is left out.
    pub has_comments: bool,
    at: usize,
}

impl<'a> Records<'a> {
    pub fn new(source: &'a Source, separator: char) -> Records<'a> {
        Records { source, separator, has_comments: false, at: 0 }
    }

    fn field(&mut self) -> Result<Field<'a>, Diagnostic> {
        let (text, separator) = (self.source.text.as_str(), self.separator);
        let is_blank =
            |c: char| !c.is_ascii_graphic() && (c.is_whitespace() || is_invisible(c)) && c != '\n' && c != separator;
        let end_from = |at: usize| text[at..].find([separator, '\n']).map_or(text.len(), |end| at + end);
        let start = text.len() - text[self.at..].trim_start_matches(is_blank).len();
        if !text[start..].starts_with('"') {
            self.at = end_from(start);
            let field = text[start..self.at].trim_end_matches(is_blank);
            return Ok(Field { text: field.into(), span: self.source.span(start..start + field.len()) });
        }
        let opening = self.source.span(start..start + 1);
        let unclosed = || {
            let help = "end the field with `\"`; a quote inside a field is written `\"\"`";
            Diagnostic::new(Code::Unclosed, "this quote is never closed").with_help(help).at(opening)
        };
        let mut end = start + 1;
        loop {
            end += text[end..].find('"').ok_or_else(unclosed)? + 1;
            if !text[end..].starts_with('"') {
                break;
            }
            end += 1;
        }
        self.at = end_from(end);
        let inside = &text[start + 1..end - 1];
        if !text[end..self.at].trim().is_empty() {
            // The quote that seems to close it opens a field on a later line.
            let help = "put the whole field in quotes, and write a quote inside it as `\"\"`";
            let surplus =
                || bad_file("this field goes on after its closing quote", help).at(self.source.span(end..self.at));
            return Err(if inside.contains('\n') { unclosed() } else { surplus() });
        }
        let field = if inside.contains('"') { inside.replace("\"\"", "\"").into() } else { inside.into() };
        Ok(Field { text: field, span: self.source.span(start..end) })
    }
}

impl<'a> Iterator for Records<'a> {
    type Item = Result<Vec<Field<'a>>, Diagnostic>;

    fn next(&mut self) -> Option<Self::Item> {
        let text = self.source.text.as_str();
        let mut fields: Vec<Field> = Vec::new();
        while self.at <= text.len() {
            let before = self.at;
            if fields.is_empty()
                && self.has_comments
                && ["# ", "#\n", "## ", "// "].iter().any(|mark| text[before..].starts_with(mark))
            {
                self.at = text[before..].find('\n').map_or(text.len(), |end| before + end) + 1;
                continue;
            }
            match self.field() {
                Ok(field) => fields.push(field),
                Err(error) => {
                    // So that a search for the header can go on past a title that is no CSV.
                    self.at = text[before..].find('\n').map_or(text.len(), |end| before + end) + 1;
                    return Some(Err(error));
                }
            }
            let ends_row = !text[self.at..].starts_with(self.separator);
            self.at += 1;
            if ends_row {
                fields.truncate(fields.iter().rposition(|field| !field.text.is_empty()).map_or(0, |last| last + 1));
                if !fields.is_empty() {
                    return Some(Ok(fields));
                }
            }
        }
        None
    }
}
