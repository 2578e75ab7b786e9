//! Arrow lists: `A -> B 5` for a one-way passage, and `A -- B` or `A <-> B` for a two-way one.

use rustc_hash::FxHashSet;

use super::builder::Builder;
use super::lengths::{Lengths, is_number};
use super::ways::Way;
use crate::base::diagnostic::Diagnostic;
use crate::base::source::Source;
use crate::base::wording::abridged;
use crate::formats::lines::{self, Line, is_comment};
use crate::formats::{Job, ambiguous, bad_file};
use crate::model::maze::Maze;

/// One that begins as another does stands before it.
const ARROWS: [(&str, Way); 14] = {
    use Way::{Back, Both, Forward};
    [
        ("<-->", Both),
        ("<->", Both),
        ("<=>", Both),
        ("<--", Back),
        ("<-", Back),
        ("-->", Forward),
        ("->", Forward),
        ("=>", Forward),
        ("---", Both),
        ("--", Both),
        (" - ", Both),
        ("→", Forward),
        ("←", Back),
        ("↔", Both),
    ]
};

/// The names on a line, and the arrows between them.
fn parts<'a>(line: &Line<'a>) -> (Vec<&'a str>, Vec<Way>) {
    let text = line.text.trim().trim_end_matches(';');
    let (mut names, mut ways, mut start, mut is_quoted) = (Vec::new(), Vec::new(), 0, false);
    let mut end = text.len();
    for (at, c) in text.char_indices() {
        is_quoted ^= c == '"';
        let rest = &text[at..];
        if at < start || is_quoted || c.is_ascii_alphanumeric() {
            continue;
        }
        if rest.starts_with("//") || rest.starts_with("# ") || at == 0 && is_comment(rest) {
            end = at;
            break;
        }
        if let Some((arrow, way)) = ARROWS.iter().find(|(arrow, _)| rest.starts_with(arrow)) {
            names.push(text[start..at].trim());
            ways.push(*way);
            start = at + arrow.len();
        }
    }
    names.extend(Some(text[start..end].trim()).filter(|last| !last.is_empty() || !ways.is_empty()));
    (names, ways)
}

/// Whether most of its first lines have names with an arrow between.
pub(in crate::formats) fn resembles<'a>(lines: impl Iterator<Item = Line<'a>>) -> bool {
    let is_name = |name: &&str| {
        name.contains(char::is_alphanumeric) && !name.contains(['|', '#', '{', '=']) && !name.contains("- ")
    };
    let is_passage = |(names, ways): (Vec<&str>, Vec<Way>)| {
        // A row of a table may have a dash in its last field.
        let is_row = names[0].matches(',').count() > 1 && !names[0].starts_with(['(', '"']);
        !ways.is_empty() && names.iter().all(is_name) && !is_row
    };
    let found: Vec<bool> = lines::sample(lines)
        .iter()
        .map(parts)
        .filter(|(names, _)| !names.is_empty())
        .take(50)
        .map(is_passage)
        .collect();
    2 * found.iter().filter(|&&is_passage| is_passage).count() > found.len()
}

/// What stands before a number at the end, and that number: in `B 5`, `B: 5`, `B, 5` or `B (5)`.
fn before_number(text: &str) -> Option<(&str, &str)> {
    let (name, number) = match text.strip_suffix([')', ']']) {
        Some(open) => open.rsplit_once(['(', '['])?,
        None => text.rsplit_once(|c: char| c.is_whitespace() || c == ':')?,
    };
    let name = name.trim_end().trim_end_matches([':', ',']).trim_end();
    (is_number(number) && !name.is_empty()).then(|| (name, number.trim()))
}

pub(in crate::formats) fn read(source: &Source, job: &mut Job) -> Result<Maze, Diagnostic> {
    let lines = || lines::of_file(source).map(|line| (parts(&line), line)).filter(|((names, _), _)| !names.is_empty());
    // Where `Room 1` stands before an arrow, the 2 of `Room 2` is no length.
    let mut stems = FxHashSet::default();
    for ((names, _), line) in lines() {
        job.tick(line.text.len())?;
        stems.extend(names[..names.len() - 1].iter().filter_map(|name| before_number(name)).map(|(stem, _)| stem));
    }
    let (mut builder, mut lengths) = (Builder::default(), Lengths::default());
    for ((mut names, ways), line) in lines() {
        let (Some(last), false) = (names.last_mut(), ways.is_empty()) else {
            let help = "each line is such as `A -> B 5`; put `#` before a title or a comment";
            return Err(bad_file("this line is not a passage", help).at(line.span()));
        };
        let length = match before_number(last).filter(|(name, _)| !stems.contains(name)) {
            Some((name, length)) => {
                *last = name;
                lengths.read(length, line.span_of(length), job)?
            }
            None => lengths.missing(line.span()),
        };
        let mut place = |&name: &&str| match name.strip_prefix('"').and_then(|name| name.strip_suffix('"')) {
            Some(name) => builder.place(name, line.span_of(name)),
            None if name.contains([',', ':', '[', '=']) && !name.starts_with('(') => {
                let help = "write each passage on a line of its own, as `A -> B 5`; a name may be in double quotes";
                Err(ambiguous(format!("`{}` could be one name or more", abridged(name)), help).at(line.span_of(name)))
            }
            None => builder.place(name, line.span_of(name)),
        };
        let places = names.iter().map(&mut place).collect::<Result<Vec<_>, Diagnostic>>()?;
        for (pair, way) in places.windows(2).zip(ways) {
            builder.passage(way.passage([pair[0], pair[1]], length), None, job)?;
        }
    }
    lengths.finish(job)?;
    builder.doubt_longer_name(job);
    builder.finish(job)
}
