//! What to say about the word, name or place under the pointer.

use std::ops::Range;

use super::analysis::Analysis;
use super::manual::{self, Section, WORDS};
use super::symbols::{Index, Kind, Mention};
use crate::base::wording::{abridged, counted};
use crate::model::maze::{Directory, Maze, Selection};
use crate::output::{self, Look, harmless};
use crate::runtime::value::Value;
use crate::syntax::tokens::{TokenKind, tokens};
use crate::syntax::words::canonical;

const MOST_LINES: usize = 32;

pub(crate) enum Note {
    Section(Section),
    /// Lines that hold users' text, to be shown as they are.
    Plain(String),
}

/// The value that a mention's name has there, if the check found it out.
pub(crate) fn value<'a>(index: &Index, analysis: &'a Analysis, mention: Mention) -> Option<&'a Value> {
    let span = mention.maze.or_else(|| Some(index.definition(mention)?.span))?;
    analysis.value_declared(&index.sources.holding(span).name, index.sources.holding(span).range(span).start)
}

/// With no analysis, it tells only what the text shows.
pub(crate) fn at(index: &Index, analysis: Option<&Analysis>, offset: usize) -> Option<(Range<usize>, Note)> {
    if let Some(mention) = index.at(offset) {
        let symbol = &index.symbols[mention.symbol];
        let value = analysis.and_then(|analysis| value(index, analysis, mention));
        let text = match (symbol.kind, &symbol.parameters, value) {
            (Kind::Place, _, value) => value.and_then(|value| place(&value.as_maze().ok()?.maze, &symbol.name))?,
            (kind, Some(parameters), _) => format!(
                "{}({}): {}",
                symbol.name,
                parameters.join(", "),
                if kind == Kind::Maze { "a family of mazes" } else { "a function" }
            ),
            (_, _, Some(value)) => format!("{}: {}", symbol.name, described(value)),
            (Kind::Parameter, ..) => format!("{}: a parameter", symbol.name),
            _ => format!("{}: its value is known when the script is run", symbol.name),
        };
        return Some((index.source.range(mention.span), Note::Plain(harmless(&text).into())));
    }
    let word = tokens(&index.source.text)
        .take_while(|token| token.range.start <= offset)
        .find(|token| token.kind == TokenKind::Word && offset <= token.range.end)?;
    let before = &index.source.text[..word.range.start];
    if before.ends_with('.') && !before.ends_with("..") {
        let holds = manual::field(word.text).map_or("a field".into(), |holds| holds.replace('`', ""));
        return Some((word.range, Note::Plain(format!(".{}: {holds}", harmless(word.text)))));
    }
    Some((word.range, Note::Section(WORDS.section(&canonical(word.text))?)))
}

/// One line; and for a maze, a small picture.
pub(crate) fn described(value: &Value) -> String {
    const WIDEST: u32 = 60;
    let summary = abridged_line(&value.summary());
    let Value::Maze(shown) = value else { return summary };
    let maze = &shown.maze;
    let look = |width| Look { colour: false, width };
    let picture = match maze.cells().filter(|_| maze.has_walls()).map(|cells| cells.extent) {
        Some(extent) if extent.area() > 250_000 => None,
        Some(extent) => {
            let fits = extent.columns.max(2 * extent.rows) * if maze.geometry.is_posts() { 4 } else { 1 } <= 2 * WIDEST;
            output::picture::Picture::text(
                &output::figure::Figure::bare(maze),
                look((!fits).then_some(WIDEST as usize)),
            )
        }
        None if maze.graph.place_count() <= 12 && maze.graph.passage_count() <= 40 => {
            output::text::drawing(value, look(None)).rsplit_once('\n').map(|(lines, _)| lines.into())
        }
        None => None,
    };
    picture.iter().flat_map(|picture| picture.lines().take(MOST_LINES)).fold(summary, |text, line| text + "\n" + line)
}

fn abridged_line(text: &str) -> String {
    text.chars().take(300).collect()
}

fn place(maze: &Maze, name: &str) -> Option<String> {
    let line = |id| {
        let passage = maze.graph.passage(id);
        let named = maze.given_name(id).map_or(String::new(), |name| format!("{name}: "));
        let [from, to] = [passage.from, passage.to].map(|end| abridged(&maze.place_name(end)));
        format!("\n{named}{from} {} {to}  length {}", if passage.one_way { "->" } else { "--" }, passage.length)
    };
    Some(match maze.called(name).ok()? {
        Selection::Passages(passages) => {
            format!("{name}: a {}{}", maze.kind.passage(), String::from_iter(passages.into_iter().take(1).map(line)))
        }
        Selection::Places(places) if places.len() > 1 => format!("{name}: a label on {} places", places.len()),
        Selection::Places(places) => {
            let links = maze.graph.links(places[0]);
            let ends = [(&maze.starts, ", a start"), (&maze.goals, ", a goal")]
                .map(|(ends, words)| if ends.contains(&places[0]) { words } else { "" })
                .concat();
            format!(
                "{name}: a place with {}{ends}{}",
                counted(links.size(), maze.kind.passage()),
                String::from_iter(links.take(MOST_LINES).map(|link| line(link.passage)))
            )
        }
    })
}
