//! Diagnostics for people, drawn by miette.
//!
//! miette is given only a short, harmless excerpt of the source. It would print a long line whole, pass control
//! characters to the terminal, rescan the file for each diagnostic, and count columns in bytes.

use std::fmt;
use std::ops::Range;

use miette::{
    GraphicalReportHandler, GraphicalTheme, LabeledSpan, MietteError, MietteSpanContents, SourceSpan, SpanContents,
};

use crate::base::diagnostic::Diagnostic;
use crate::base::help::Suggestion;
use crate::base::source::Source;
use crate::output::{Look, harmless};

/// With the flag or command for the setting that its help speaks of.
pub(crate) fn with_flags(diagnostic: &Diagnostic) -> Diagnostic {
    diagnostic.clone().reworded(|suggestion| {
        let flag = match *suggestion {
            Suggestion::TimeLimit => "--timeout",
            Suggestion::MemoryLimit(limit) => crate::os::ulimit_at(limit).unwrap_or("--max-memory"),
            Suggestion::SaveAnywhere => "--save-anywhere",
            Suggestion::Overwrite => "--overwrite",
            _ => return None,
        };
        Some(format!("`{flag}`"))
    })
}

/// `file:line:column: error[code]: message`. `file` is what to name if the diagnostic points at no source.
pub(crate) fn short(diagnostic: &Diagnostic, file: &str) -> String {
    let place = if diagnostic.file().is_some() { String::new() } else { format!("{file}:1:1: ") };
    harmless(&format!("{place}{diagnostic}")).replace('\n', "\\n")
}

pub(crate) fn human(diagnostic: &Diagnostic, look: Look) -> String {
    let diagnostic = &with_flags(diagnostic);
    let theme = if look.colour { GraphicalTheme::unicode() } else { GraphicalTheme::unicode_nocolor() };
    let handler = GraphicalReportHandler::new_themed(theme).with_context_lines(0).with_links(false);
    let handler = handler.with_width(look.width.unwrap_or(usize::MAX).clamp(40, 1000)).with_break_words(false);
    let excerpt = diagnostic
        .0
        .source
        .as_ref()
        .filter(|source| source.image.is_none())
        .map(|source| Excerpt::new(diagnostic, source));
    let mut text = String::new();
    match handler.render_report(&mut text, &Report { diagnostic, excerpt }) {
        Ok(()) => text.replacen("\n\n", "\n", 1) + &diagnostic.figure().map(set_apart).unwrap_or_default(),
        Err(fmt::Error) => short(diagnostic, "") + "\n",
    }
}

fn set_apart(figure: &str) -> String {
    let lines = figure.lines().map(|line| format!("  {}", harmless(line)).trim_end().to_owned() + "\n");
    format!("\n{}", String::from_iter(lines))
}

/// The lines that a diagnostic points at, each cut down to the part around its labels.
#[derive(Debug)]
struct Excerpt {
    name: String,
    text: String,
    lines: Vec<ExcerptLine>,
    labels: Vec<LabeledSpan>,
}

#[derive(Debug)]
struct ExcerptLine {
    bytes: Range<usize>,
    /// Counted from 1, in the source.
    position: (usize, usize),
}

/// In bytes: how much of a line is shown on each side of a label.
const CONTEXT: usize = 90;
const MOST_LINES_BETWEEN: usize = 3;

impl Excerpt {
    fn new(diagnostic: &Diagnostic, source: &Source) -> Excerpt {
        let mut marks: Vec<(Range<usize>, Option<&str>)> = Vec::new();
        let labels = diagnostic.0.labels.iter().filter(|(span, _)| source.contains(*span));
        marks.extend(
            labels.map(|(span, label)| (source.range(*span), Some(label.as_str()).filter(|label| !label.is_empty()))),
        );
        let main = diagnostic.0.span.map(|span| source.range(span)).unwrap_or_default();
        if !marks.iter().any(|(range, _)| main.start <= range.start && range.end <= main.end) {
            marks.push((main.clone(), None));
        }
        marks.sort_by_key(|(range, _)| range.start);
        let mut excerpt =
            Excerpt { name: harmless(&source.name).into(), text: String::new(), lines: Vec::new(), labels: Vec::new() };
        let mut unmarked = None;
        for on_one_line in marks.chunk_by(|a, b| source.line_at(a.0.start).0 == source.line_at(b.0.start).0) {
            let line = source.line_at(on_one_line[0].0.start).1;
            // Rows of a board that lie close together are shown as one, with those between them.
            let between = unmarked.map(|start| source.text[start..line.start].lines().skip(1));
            for row in between.filter(|rows| rows.clone().nth(MOST_LINES_BETWEEN).is_none()).into_iter().flatten() {
                excerpt.add_unmarked(row);
            }
            excerpt.add_line(source, on_one_line, main.start);
            unmarked = Some(line.end);
        }
        excerpt
    }

    fn add_unmarked(&mut self, line: &str) {
        let start = self.text.len();
        self.text += &clipped(line, CONTEXT);
        self.text.push('\n');
        let number = self.lines.last().map_or(1, |above| above.position.0 + 1);
        self.lines.push(ExcerptLine { bytes: start..self.text.len(), position: (number, 1) });
    }

    fn add_line(&mut self, source: &Source, marks: &[(Range<usize>, Option<&str>)], main: usize) {
        let line = source.line_at(marks[0].0.start).1;
        let start = self.text.len();
        let mut copied = line.start;
        for (range, label) in marks {
            let range = range.start.max(copied)..range.end.clamp(range.start.max(copied), line.end);
            let before = &source.text[copied..range.start];
            let skipped =
                if before.len() > CONTEXT { before.ceil_char_boundary(before.len() - CONTEXT / 2) } else { 0 };
            self.text += if skipped > 0 { "…" } else { "" };
            self.text += &harmless(&before[skipped..]);
            let marked = clipped(&source.text[range.clone()], CONTEXT);
            // miette drops a label that has nothing to stand under.
            let marked = if marked.is_empty() && range.end == line.end { " ".into() } else { marked };
            let (label, span) = (label.map(|label| harmless(label).into()), (self.text.len(), marked.len()));
            self.labels.push(if range.start == main {
                LabeledSpan::new_primary_with_span(label, span)
            } else {
                LabeledSpan::new_with_span(label, span)
            });
            self.text += &marked;
            copied = range.end;
        }
        self.text += &clipped(&source.text[copied..line.end], CONTEXT);
        self.text.push('\n');
        let position = source.position(if (line.start..=line.end).contains(&main) { main } else { marks[0].0.start });
        self.lines.push(ExcerptLine { bytes: start..self.text.len(), position });
    }
}

fn clipped(text: &str, most_bytes: usize) -> String {
    let kept = text.floor_char_boundary(most_bytes);
    harmless(&text[..kept]).into_owned() + if kept < text.len() { "…" } else { "" }
}

impl miette::SourceCode for Excerpt {
    /// Gives the lines that hold the span. It refuses one over a gap, so that miette shows each side by itself.
    fn read_span<'a>(
        &'a self,
        span: &SourceSpan,
        _: usize,
        _: usize,
    ) -> Result<Box<dyn SpanContents<'a> + 'a>, MietteError> {
        let line_at = |offset| self.lines.partition_point(|line| line.bytes.end <= offset);
        let lines = self.lines.get(line_at(span.offset())..=line_at(span.offset() + span.len())).unwrap_or_default();
        let (Some(first), Some(last)) = (lines.first(), lines.last()) else { return Err(MietteError::OutOfBounds) };
        let (line, column) = first.position;
        if last.position.0 - line != lines.len() - 1 {
            return Err(MietteError::OutOfBounds);
        }
        let bytes = first.bytes.start..last.bytes.end;
        let data = self.text[bytes.clone()].as_bytes();
        Ok(Box::new(MietteSpanContents::new_named(
            self.name.clone(),
            data,
            bytes.into(),
            line - 1,
            column - 1,
            // miette tries to join the next label's line only if this reaches it.
            lines.len() + MOST_LINES_BETWEEN,
        )))
    }
}

#[derive(Debug)]
struct Report<'a> {
    diagnostic: &'a Diagnostic,
    excerpt: Option<Excerpt>,
}

impl fmt::Display for Report<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        // An image has no lines to show under its name.
        if let Some(file) = self.diagnostic.file().filter(|_| self.excerpt.is_none()) {
            write!(f, "{}: ", harmless(file))?;
        }
        f.write_str(&clipped(self.diagnostic.message(), 2000))
    }
}

impl std::error::Error for Report<'_> {}

impl miette::Diagnostic for Report<'_> {
    fn code(&self) -> Option<Box<dyn fmt::Display + '_>> {
        Some(Box::new(self.diagnostic.code()))
    }

    fn severity(&self) -> Option<miette::Severity> {
        Some(if self.diagnostic.is_error() { miette::Severity::Error } else { miette::Severity::Warning })
    }

    fn help(&self) -> Option<Box<dyn fmt::Display + '_>> {
        Some(Box::new(clipped(self.diagnostic.help()?, 2000)))
    }

    fn source_code(&self) -> Option<&dyn miette::SourceCode> {
        Some(self.excerpt.as_ref()?)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        Some(Box::new(self.excerpt.as_ref()?.labels.iter().cloned()))
    }
}
