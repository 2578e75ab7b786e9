//! Edge lists: `A B` or `A B 2.5` on each line.

use super::builder::Builder;
use super::csv::end_columns;
use super::lengths::Lengths;
use crate::diagnostic::Diagnostic;
use crate::import::lines::Line;
use crate::import::{Job, ambiguous, bad_file};
use crate::maze::{Maze, Passage};

/// The first few words before any comment. networkx's `{'weight': 2.5}` counts as its number, and `{}` as nothing.
fn words<'a>(line: &Line<'a>) -> smallvec::SmallVec<[&'a str; 4]> {
    let text = line.text.split_once(" {").map_or((line.text, None), |(ends, data)| (ends, Some(data)));
    let mut words: smallvec::SmallVec<_> =
        text.0.split_whitespace().take_while(|word| !word.starts_with('#')).take(4).collect();
    if let Some(data) = text.1.filter(|_| words.len() == 2).map(|data| data.trim().trim_end_matches('}')) {
        words.extend(Some(data.strip_prefix("'weight':").unwrap_or(data).trim()).filter(|data| !data.is_empty()));
    }
    words
}

/// Whether most of its first lines are two words, or two and a number.
pub(in crate::import) fn resembles<'a>(lines: impl Iterator<Item = Line<'a>>) -> bool {
    let is_edge = |words: &[&str]| {
        words.len() == 2 || words.len() == 3 && words[2].starts_with(|c: char| c.is_ascii_digit() || "+-.".contains(c))
    };
    let edges: Vec<bool> = lines
        .map(|line| words(&line))
        .filter(|words| !words.is_empty())
        .take(100)
        .map(|words| is_edge(&words))
        .collect();
    !edges.is_empty() && 2 * edges.iter().filter(|&&is_edge| is_edge).count() >= edges.len()
}

pub(in crate::import) fn read<'a>(lines: impl Iterator<Item = Line<'a>>, job: &mut Job) -> Result<Maze, Diagnostic> {
    let mut lines = lines.map(|line| (words(&line), line)).filter(|(words, _)| !words.is_empty()).peekable();
    let has_header = lines.next_if(|(words, _)| end_columns(words.iter().copied()) == Some([0, 1])).is_some();
    let sizes = lines.peek().filter(|(words, _)| words.len() == 2 && !has_header).and_then(|(words, line)| {
        Some((words[0].parse::<usize>().ok()?, words[1].parse::<usize>().ok()?, line.span()))
    });
    let (mut builder, mut lengths) = (Builder::default(), Lengths::default());
    for (words, line) in lines {
        let (&[from, to] | &[from, to, _]) = &words[..] else {
            let help = "each line is two places and perhaps a length; for names with spaces, save it as CSV";
            return Err(bad_file("this line is not a passage", help).at(line.span()));
        };
        let mut passage =
            Passage::plain(builder.place(from, line.span_of(from))?, builder.place(to, line.span_of(to))?);
        passage.one_way = job.options.one_way.unwrap_or(false);
        if let Some(length) = words.get(2) {
            passage.length = lengths.read(length, line.span_of(length), job)?;
        }
        builder.passage(passage, None, job)?;
    }
    let maze = builder.finish(job)?;
    // Contests begin a graph with its numbers of places and passages.
    if let Some((places, passages, span)) = sizes.filter(|_| job.options.format.is_none()) {
        let is_rest = |place: &u32| maze.graph.links(*place).any(|link| link.passage != 0);
        if passages > 2
            && passages + 1 == maze.graph.passage_count()
            && places == maze.graph.places().filter(is_rest).count()
        {
            let message = "this line could be a passage, or the numbers of places and passages";
            return Err(ambiguous(
                message,
                "put `#` before it, or make it a passage with `load(\"…\", format: \"edges\")`",
            )
            .at(span));
        }
    }
    Ok(maze)
}
