//! Clues as people write them, and where they stand in a script or a file.

use std::ops::Range;

use compact_str::{CompactString, ToCompactString};

use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::limits;
use crate::base::source::{Source, Sources, Span};
use crate::base::wording::{abridged, counted};
use crate::model::clues::{BLANK, Clues};

/// A spreadsheet puts one of these between its cells, and leaves a blank one empty.
const DELIMITERS: [char; 3] = [',', ';', '\t'];

#[derive(Clone, Copy, PartialEq)]
enum Style {
    Characters,
    Words,
    Delimited(char),
}

impl Style {
    fn of(row: &str) -> Style {
        let row = row.trim_matches(' ');
        match DELIMITERS.into_iter().find(|&delimiter| row.contains(delimiter)) {
            // Tabs that only indent a row part no cells.
            Some(delimiter) if delimiter != '\t' || row.trim_start().contains('\t') || row.trim().is_empty() => {
                Style::Delimited(delimiter)
            }
            _ if row.trim().contains(char::is_whitespace) => Style::Words,
            _ => Style::Characters,
        }
    }

    fn words(self, row: &str) -> Vec<CompactString> {
        match self {
            // A word processor makes one character of three dots.
            Style::Characters => {
                row.trim().replace('…', "...").chars().map(|c| Clues::word(&c.to_compact_string())).collect()
            }
            Style::Words => row.split_whitespace().map(Clues::word).collect(),
            Style::Delimited(delimiter) => {
                // pandas writes 3.0 for 3 in a column that has a blank.
                let fields = row.split(delimiter).map(|field| field.trim().trim_matches('"'));
                fields.map(|field| Clues::word(field.strip_suffix(".0").unwrap_or(field))).collect()
            }
        }
    }
}

/// The two numbers of a line such as `10 18` or `10x18`.
fn sizes(line: &str) -> Option<[usize; 2]> {
    // A spreadsheet pads it to the width of the rows.
    let line = line.trim_end_matches(|c: char| c.is_whitespace() || DELIMITERS.contains(&c));
    if line.matches(DELIMITERS).count() > 1 || line.starts_with(DELIMITERS) {
        return None;
    }
    let parts = line.split(|c: char| c.is_whitespace() || DELIMITERS.contains(&c) || "xX×".contains(c));
    let numbers = parts.filter(|part| !part.is_empty()).map(|part| part.parse().ok()).collect::<Option<Vec<_>>>()?;
    numbers.try_into().ok()
}

/// Whether a line above or below the rows is words for a reader. A row that is merely too short is not.
fn is_title(line: &str, style: Style, columns: usize) -> bool {
    const SHORTEST_WORD: usize = 4;
    let words = style.words(line);
    let has_word = line.split(|c: char| !c.is_alphabetic()).any(|word| {
        let letters = std::collections::BTreeSet::from_iter(word.chars().flat_map(char::to_lowercase));
        letters.len() >= SHORTEST_WORD && (word.contains(char::is_lowercase) || !line.contains('.'))
    });
    has_word
        && match style {
            Style::Characters => words.len() != columns && !line.contains("..") || line.trim().contains(' '),
            Style::Words => words.len() != columns && line.split_whitespace().all(|word| word != BLANK),
            Style::Delimited(_) => words.len() != columns || words[0].contains(' '),
        }
}

/// A line that is surely a row, though a title may stand above and a name below: the last of the commonest shape.
fn typical<'a>(lines: &[&'a str]) -> Option<&'a str> {
    const ENOUGH: usize = 9;
    let sample = &lines[lines.len().saturating_sub(ENOUGH)..];
    let shapes = Vec::from_iter(sample.iter().map(|line| (Style::of(line), Style::of(line).words(line).len())));
    let commonest = (0..sample.len()).max_by_key(|&own| shapes.iter().filter(|&&shape| shape == shapes[own]).count());
    Some(sample[commonest?])
}

/// An error has the row that it is about, if there is one.
pub(crate) fn read(text: &str) -> Result<Clues, (Diagnostic, &str)> {
    let wrong =
        |message: String, help: &str, row| Err((Diagnostic::new(Code::WrongClue, message).with_help(help), row));
    let is_delimited = text.trim().contains('\t');
    let is_row = |(_, line): &(usize, &str)| !line.trim().is_empty() || is_delimited && line.contains('\t');
    let (numbers, lines): (Vec<_>, Vec<_>) =
        text.trim_start_matches('\u{feff}').lines().enumerate().filter(is_row).unzip();
    let Some(typical) = typical(&lines) else {
        return wrong("there are no clues here".into(), "write a line for each row, with `.` for a blank", "");
    };
    let style = Style::of(typical);
    let columns = style.words(typical).len();
    let is_words = |line: &&&str| **line != typical && is_title(line, style, columns);
    let end = lines.len() - lines.iter().rev().take_while(is_words).count();
    let mut rows = &lines[lines.iter().take_while(is_words).count()..end];
    if rows.len() < end && rows[0].chars().all(|c| c.is_whitespace() || DELIMITERS.contains(&c)) {
        let help = "if it is a row of the puzzle, write `.` in one of its cells; otherwise take it out";
        return wrong("the empty row under the title may or may not belong to the puzzle".into(), help, lines[0]);
    }
    if let [first, rest @ ..] = rows
        && let Some(announced) = sizes(first).filter(|_| !rest.is_empty())
    {
        let is_right = [[rest.len(), columns], [columns, rest.len()]].contains(&announced);
        match (is_right, style.words(first).len() == columns) {
            (true, true) => {
                let help = "if it is the sizes, leave it out; if it is a row, write the sizes above it";
                return wrong(format!("`{}` could be a row, or a line of sizes", first.trim()), help, first);
            }
            (true, _) => rows = rest,
            (false, true) => {}
            (false, false) => {
                let size = format!("{} of {}", counted(rest.len(), "row"), counted(columns, "cell"));
                let message = format!("the line of sizes says `{}`, and there are {size}", abridged(first.trim()));
                return wrong(message, "check that no row or cell is missing", first);
            }
        }
    }
    if rows.len().saturating_mul(columns) > limits::CLUE_SQUARES {
        return Err((Diagnostic::limit("this puzzle is too large", limits::CLUE_SQUARES, "cells"), ""));
    }
    if let Some(above) = numbers[end - rows.len()..end].windows(2).position(|pair| pair[1] != pair[0] + 1) {
        let help =
            "if it is a row of blanks, write a `.` for each; otherwise take it out, and keep one puzzle to a text";
        return wrong(format!("there is an empty line below row {}", above + 1), help, rows[above]);
    }
    let words = Vec::from_iter(rows.iter().map(|row| style.words(row)));
    let mut lengths = Vec::from_iter(words.iter().map(Vec::len).zip(1..));
    lengths.sort_unstable();
    let alike = lengths.chunk_by(|one, other| one.0 == other.0);
    let (columns, like) =
        alike.max_by_key(|alike| (alike.len(), std::cmp::Reverse(alike[0].1))).map_or((0, 1), |it| it[0]);
    if let Some(odd) = words.iter().position(|own| own.len() != columns) {
        let message =
            format!("row {} has {}, and row {like} has {columns}", odd + 1, counted(words[odd].len(), "cell"));
        let help = "write `.` for each blank; put spaces between the cells of every row, or of none";
        return wrong(message, help, rows[odd]);
    }
    Ok(Clues { rows: rows.len(), columns, words: words.concat() })
}

/// Where each square of the clues is written. Of several copies, it is the last that begins before `anchor` ends.
pub(super) fn locate(clues: &Clues, anchor: Span, sources: &Sources) -> Option<Vec<Span>> {
    /// Each line is tried as the first, which on a larger board could take long.
    const MOST_SQUARES: usize = 100_000;
    let within = |source: &Source| {
        let openings = source.text.match_indices(['\n', '"', '/', '“']).map(|(at, opening)| at + opening.len());
        let after_escapes = source.text.match_indices("\\n").map(|(at, _)| at + 2);
        let starts = [0].into_iter().chain(openings).chain(after_escapes);
        let copies = starts.filter_map(|start| written_from(&source.text, start, clues));
        let spans = copies.map(|copy| Vec::from_iter(copy.into_iter().map(|bytes| source.span(bytes))));
        spans.min_by_key(|spans| (spans[0].start > anchor.end, spans[0].start.abs_diff(anchor.end)))
    };
    let all = [sources.holding(anchor)].into_iter().chain(sources.latest_first());
    let own = all.filter(|source| clues.words.len() <= MOST_SQUARES && !super::library::is_its(source));
    own.into_iter().find_map(|source| within(source))
}

fn written_from(text: &str, start: usize, clues: &Clues) -> Option<Vec<Range<usize>>> {
    let mut rest = &text[start..];
    let mut found = Vec::new();
    for word in &clues.words {
        let is_gap = |c: char| c.is_whitespace() || c == '/' || DELIMITERS.contains(&c);
        rest = rest.trim_start_matches(is_gap).trim_start_matches("\\n").trim_start_matches(is_gap);
        let at = text.len() - rest.len();
        let as_blank = rest.strip_prefix(['-', '_', '·']).filter(|_| word == BLANK);
        rest = rest.strip_prefix(word.as_str()).or(as_blank)?;
        found.push(at..text.len() - rest.len());
    }
    Some(found)
}
