//! Edge lists: `A B` or `A B 2.5` on each line.

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::attributed::{Attribute, Attributed};
use super::builder::doubt_first_passage;
use super::headings::{end_columns, looks_like_headings};
use super::lengths::is_number;
use super::ways::Way;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::help::{Help, option};
use crate::base::source::Source;
use crate::formats::lines::{self, Line, is_comment};
use crate::formats::{Job, ambiguous, bad_file};
use crate::model::maze::Maze;

/// The next word and what follows it. A tuple in brackets is one word, and so is a name in quotes.
fn next_word(text: &str) -> Option<(&str, &str)> {
    let text = text.trim_start();
    let plain = text.find(char::is_whitespace).unwrap_or(text.len());
    let closed_by = |closer: char| {
        let end = text[1..].find(closer)? + 2;
        text[end..].chars().next().is_none_or(char::is_whitespace).then_some(end)
    };
    match text.chars().next()? {
        '#' if is_comment(text) => None,
        '"' if let Some(end) = closed_by('"').filter(|&end| end > 2) => Some((&text[1..end - 1], &text[end..])),
        '(' => Some(text.split_at(closed_by(')').unwrap_or(plain))),
        _ => Some(text.split_at(plain)),
    }
}

/// The attributes that networkx writes, as in `{'weight': 2.5, 'color': 'red'}`.
fn attributes<'a>(line: &Line<'a>, text: &'a str) -> Vec<Attribute<'a>> {
    let attribute = |(at, _): (usize, &str)| {
        let (_, name) = text[..at].rsplit_once('\'')?;
        let value = text[at + 2..].split([',', '}']).next()?.trim();
        // NumPy's numbers are written as `np.float64(2.5)`.
        let value = value.strip_suffix(')').and_then(|call| call.split_once('(')).map_or(value, |(_, number)| number);
        let value = value.trim_matches('\'');
        Some(Attribute { name: name.into(), value: value.into(), span: line.span_of(value) })
    };
    text.match_indices("':").take(1000).filter_map(attribute).collect()
}

fn is_attributes(word: &str) -> bool {
    word.starts_with("{}") || word.starts_with("{'")
}

/// The first few words before any comment. Attributes count as one.
fn words<'a>(line: &Line<'a>) -> SmallVec<[&'a str; 4]> {
    let mut words = SmallVec::new();
    let is_comment = line.text.strip_prefix('%').is_some_and(|rest| !rest.starts_with(char::is_alphanumeric));
    let mut rest = if is_comment { "" } else { line.text };
    while let Some((word, after)) = next_word(rest).filter(|_| words.len() < 4) {
        if words.len() == 2 && is_attributes(word) {
            words.push(rest.trim());
            break;
        }
        words.push(word);
        rest = after;
    }
    words
}

/// Whether the first line joins two tuples, as networkx writes the places of a grid.
pub(in crate::formats) fn has_tuples<'a>(mut lines: impl Iterator<Item = Line<'a>>) -> bool {
    let is_tuple = |word: &&str| word.starts_with('(') && word.ends_with(')') && word.contains(',');
    lines
        .next()
        .is_some_and(|line| matches!(&words(&line)[..], [from, to] | [from, to, _] if is_tuple(from) && is_tuple(to)))
}

/// Whether most of its first lines are two words, or two and a number.
pub(in crate::formats) fn resembles<'a>(lines: impl Iterator<Item = Line<'a>>) -> bool {
    let is_edge = |words: &[&str]| {
        words.len() == 2
            || words.len() == 3
                && (is_attributes(words[2]) || words[2].starts_with(|c: char| c.is_ascii_digit() || "+-.".contains(c)))
    };
    let edges: Vec<bool> = lines
        .map(|line| words(&line))
        .filter(|words| !words.is_empty())
        .take(100)
        .map(|words| is_edge(&words))
        .collect();
    !edges.is_empty() && 2 * edges.iter().filter(|&&is_edge| is_edge).count() >= edges.len()
}

/// Whether the passages are one-way, if a comment at the top says so, as those of SNAP and KONECT do.
pub(in crate::formats) fn direction<'a>(lines: impl Iterator<Item = Line<'a>>) -> Option<bool> {
    comments(lines).find_map(|comment| {
        let mut words = comment.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
        match words.next()? {
            "directed" | "asym" => Some(!matches!(words.next(), Some("false" | "no"))),
            "undirected" | "sym" | "bip" => Some(false),
            _ => None,
        }
    })
}

/// Whether it begins as the files of KONECT do, whose lines may end with a time.
pub(in crate::formats) fn is_konect<'a>(mut lines: impl Iterator<Item = Line<'a>>) -> bool {
    let first = lines.find(|line| !line.is_blank()).and_then(|line| line.text.strip_prefix("% "));
    first.and_then(|first| first.split_whitespace().next()).is_some_and(|kind| ["sym", "asym", "bip"].contains(&kind))
}

/// Those at the top, in lower case.
fn comments<'a>(lines: impl Iterator<Item = Line<'a>>) -> impl Iterator<Item = String> {
    let written = lines.filter(|line| !line.is_blank()).take(50);
    written.map_while(|line| line.text.trim().strip_prefix(['#', '%']).map(|comment| comment.trim().to_lowercase()))
}

type Row<'a> = (SmallVec<[&'a str; 4]>, Line<'a>);

fn rows(source: &Source) -> impl Iterator<Item = Row<'_>> + Clone {
    lines::of_file(source).map(|line| (words(&line), line)).filter(|(words, _)| !words.is_empty())
}

/// How many rows at the top are a header or sizes, and no passages.
fn preamble(source: &Source, job: &mut Job) -> usize {
    let number = |word: &str| word.parse::<usize>().ok();
    let alone: Vec<(usize, Line)> = rows(source)
        .map_while(|(words, line)| Some((number(words[0]).filter(|_| words.len() == 1)?, line)))
        .take(2)
        .collect();
    if let Some(&(count, line)) = alone.get(1).filter(|(count, _)| *count != rows(source).count() - 2) {
        let message = format!("this line announces {count} passages, and there are {}", rows(source).count() - 2);
        job.warnings.push(
            Diagnostic::new(Code::WrongHeader, message).with_help("check that the file is whole").at(line.span()),
        );
    }
    let Some((first, line)) = rows(source).next().filter(|_| alone.is_empty()) else { return alone.len() };
    let others = || rows(source).skip(1).map(|(words, _)| words);
    let is_named_again = || others().any(|words| words.iter().take(2).any(|word| first[..2].contains(word)));
    if end_columns(first.iter().copied()) == Some([0, 1]) {
        return 1;
    }
    if job.options.format.is_some() || first.len() < 2 || others().next().is_none() {
        return 0;
    }
    let heads_lengths = first.len() == 3
        && !is_number(first[2])
        && !is_attributes(first[2])
        && others().all(|words| words.get(2).is_some_and(|word| is_number(word)));
    if (heads_lengths || looks_like_headings(first[0], first[1]) && first.len() == 2) && !is_named_again() {
        return 1;
    }
    // Contests begin a graph with its numbers of places and passages.
    let Some((places, passages)) = number(first[0]).zip(number(first[1])).filter(|_| first.len() == 2) else {
        return 0;
    };
    if others().take(passages.saturating_add(1)).count() != passages {
        return 0;
    }
    let named = others().flat_map(|words| words.into_iter().take(2)).collect::<FxHashSet<&str>>().len();
    let has_lengths = others().all(|words| words.len() == 3);
    let (is_skipped, message, help) = match () {
        _ if places < named => return 0,
        _ if has_lengths => return 1,
        _ if passages < 3 => return 0,
        _ if places == named => (
            true,
            "is read as the numbers of places and passages, but it could be a passage",
            Help::from("put `#` before it, or make it a passage with ") + option("format", "edges"),
        ),
        _ => (
            false,
            "is read as a passage, but it could be the numbers of places and passages",
            Help::from("if it is those, put `#` before it; ") + option("format", "edges") + " says that it is not",
        ),
    };
    job.doubt(format!("this line {message}"), help, Some(line.span()));
    usize::from(is_skipped)
}

pub(in crate::formats) fn read(source: &Source, job: &mut Job) -> Result<Maze, Diagnostic> {
    let skipped = preamble(source, job);
    let stated = direction(lines::of_file(source)).map(Way::forward_if);
    if stated == Some(Way::Forward) && job.options.one_way.is_none() {
        job.remarks.push("one-way, as its header says".into());
    }
    if comments(lines::of_file(source)).any(|comment| comment.split_whitespace().next() == Some("bip")) {
        let help = "give the places of the two sides different names";
        job.doubt(
            "the header says that the graph has two sides, but a number in both columns is read as one place",
            help,
            None,
        );
    }
    let heading = rows(source).next().filter(|_| skipped == 1).and_then(|(words, _)| words.get(2).copied());
    // The third word is a length, whatever its heading, so it goes by the name that other lines give theirs.
    let usual = ["length", "weight"].into_iter().find(|name| source.text.contains(&format!("'{name}':")));
    let third = heading.filter(|&heading| job.options.length.as_deref() == Some(heading)).or(usual).unwrap_or("length");
    let may_have_times = is_konect(lines::of_file(source));
    let mut has_times = false;
    let mut graph = Attributed::default();
    for (mut words, line) in rows(source).skip(skipped) {
        if may_have_times && words.len() == 4 {
            has_times = words.pop().is_some();
        }
        let (&[from, to] | &[from, to, _]) = &words[..] else {
            let help = "each line is two places and perhaps a length; put `#` before a title; \
                        for names with spaces, save it as CSV";
            return Err(bad_file("this line is not a passage", help).at(line.span()));
        };
        if from.len() > 1 && from.ends_with(':') && job.options.format.is_none() {
            let help = "write each passage on a line of its own, as `A B`";
            return Err(ambiguous("this line could be a passage, or a list of neighbours", help).at(line.span()));
        }
        let ends = [graph.builder.place(from, line.span_of(from))?, graph.builder.place(to, line.span_of(to))?];
        match words.get(2) {
            Some(word) if is_attributes(word) => {
                graph.edge(ends, stated, &attributes(&line, word), line.span(), job)?
            }
            word => {
                let length =
                    word.map(|&word| Attribute { name: third.into(), value: word.into(), span: line.span_of(word) });
                graph.edge(ends, stated, length.as_slice(), line.span(), job)?;
            }
        }
    }
    if has_times {
        job.remarks.push("without the times".into());
    }
    let maze = graph.finish(job)?;
    if job.options.format.is_none()
        && skipped == 0
        && let Some((words, line)) = rows(source).next().filter(|(words, _)| words.len() == 2)
    {
        let help = Help::from("if it is one, put `#` before it; ") + option("format", "edges") + " says that it is not";
        doubt_first_passage(&maze, line.span_of(words[0]).to(line.span_of(words[1])), help, job);
    }
    Ok(maze)
}
