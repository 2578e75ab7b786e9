//! Mermaid's flowcharts. The places are its ids, and the text in a node's shape is a label.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::attributed::{Attribute, Attributed};
use super::ways::Way;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::source::Source;
use crate::formats::lines::{self, Line};
use crate::formats::{Job, bad_file};
use crate::model::maze::{Maze, PlaceId};

/// The statements that only concern the drawing. Each word is also a good id for a node.
const DRAWING: [&str; 7] = ["subgraph", "direction", "style", "class", "classDef", "linkStyle", "click"];
const STROKES: [char; 4] = ['-', '=', '.', '~'];

/// In a page of Markdown, its first chart; otherwise the whole text.
fn chart(text: &str) -> Range<usize> {
    const FENCE: &str = "```mermaid";
    let mut ticks = text.match_indices('`').map(|(at, _)| at);
    let Some(fence) = ticks.find(|&at| text[at..].starts_with(FENCE)) else { return 0..text.len() };
    let start = fence + FENCE.len();
    start..text[start..].find("\n```").map_or(text.len(), |length| start + length)
}

/// The lines of the chart, less comments, a Markdown fence, its settings, and its words for screen readers.
fn statements(source: &Source) -> impl Iterator<Item = Line<'_>> {
    let mut awaited: Option<&str> = None;
    lines::within(source, chart(&source.text)).map(|line| line.part(line.text.trim())).filter(
        move |&Line { text, .. }| {
            if let Some(closer) = awaited {
                awaited = Some(closer).filter(|closer| !text.ends_with(closer));
                return false;
            }
            let description =
                ["accTitle", "accDescr"].iter().find_map(|word| text.strip_prefix(word)).map(str::trim_start);
            awaited = match description {
                _ if text == "---" => Some("---"),
                _ if text.starts_with("%%{") && !text.contains("}%%") => Some("%%"),
                Some(rest) if rest.starts_with('{') && !rest.ends_with('}') => Some("}"),
                _ => None,
            };
            let is_description = description.is_some_and(|rest| rest.starts_with([':', '{']));
            !(text.is_empty() || text == "---" || text.starts_with("%%") || text.starts_with("```") || is_description)
        },
    )
}

/// What follows `flowchart LR` on its line.
fn after_header(text: &str) -> Option<&str> {
    let (header, rest) = text.split_once(';').unwrap_or((text, ""));
    let header = header.split("%%").next().unwrap_or_default();
    match header.split_whitespace().take(3).collect::<Vec<&str>>()[..] {
        ["flowchart" | "flowchart-elk" | "graph", ref way @ ..] => {
            matches!(way, [] | ["TB" | "TD" | "BT" | "LR" | "RL"]).then_some(rest)
        }
        _ => None,
    }
}

/// The word `graph` alone may be a title too, or begin DOT or GML.
pub(in crate::formats) fn recognises(source: &Source) -> bool {
    let mut lines = statements(source);
    let Some(first) = lines.next().filter(|first| after_header(first.text).is_some()) else { return false };
    first.text != "graph"
        || lines.take(20).any(|line| ["-->", "---", "==>", ".-"].iter().any(|link| line.text.contains(link)))
}

/// Where a statement ends: at a semicolon that is in no quotes or brackets.
fn statement_end(text: &str) -> usize {
    let (mut is_quoted, mut is_bracketed) = (false, false);
    let ends = |c: char| {
        is_quoted ^= c == '"';
        is_bracketed = c == '(' || is_bracketed && c != ')';
        c == ';' && !is_quoted && !is_bracketed
    };
    text.find(ends).unwrap_or(text.len())
}

/// How much of this is a statement that only concerns the drawing, if it begins with one.
fn drawing_statement(text: &str) -> Option<usize> {
    let (first, rest) = text.split_at(text.find(|c: char| c.is_whitespace() || c == ';').unwrap_or(text.len()));
    let is_about_something = rest.trim_start().starts_with(|c: char| c.is_alphanumeric() || "_\"[,".contains(c));
    // A style may go on after a semicolon, as in `fill:#f9f;stroke:#333`.
    let is_property = first.split_once(':').is_some_and(|(name, value)| {
        name.chars().all(|c| c.is_ascii_lowercase() || c == '-') && !name.contains("--") && !value.starts_with(':')
    });
    let is_drawing = match first {
        "end" => !rest.trim_start().starts_with(STROKES),
        "subgraph" => true,
        _ if first.starts_with("%%") => return Some(text.len()),
        _ => is_property || DRAWING.contains(&first) && is_about_something,
    };
    is_drawing.then(|| statement_end(text))
}

struct Link<'a> {
    /// Whether it has a head at its start, and at its end.
    heads: [bool; 2],
    is_drawn: bool,
    text: Option<&'a str>,
}

struct Reader<'a> {
    line: Line<'a>,
    rest: &'a str,
    graph: Attributed<'a>,
    subgraphs: FxHashSet<&'a str>,
    /// The ids of links, which a later statement may give a style.
    link_ids: FxHashSet<&'a str>,
}

pub(in crate::formats) fn read(source: &Source, job: &mut Job) -> Result<Maze, Diagnostic> {
    let mut lines = statements(source);
    let no_header = || bad_file("a Mermaid flowchart starts with a line such as `flowchart LR`", "add it");
    let line = lines.next().ok_or_else(no_header)?;
    let rest = after_header(line.text).ok_or_else(|| no_header().at(line.span()))?;
    let mut reader = Reader {
        line,
        rest,
        graph: Attributed::default(),
        subgraphs: FxHashSet::default(),
        link_ids: FxHashSet::default(),
    };
    for line in std::iter::once(line.part(rest)).chain(lines) {
        (reader.line, reader.rest) = (line, line.text);
        while !reader.rest.is_empty() {
            reader.statement(job)?;
        }
    }
    if let Some(name) = reader.subgraphs.iter().filter(|&&name| reader.graph.builder.places.contains(name)).min() {
        let message = format!("the subgraph `{name}` is read as a place, which is joined to none of those inside it");
        job.doubt(message, "draw the link to one of those", None);
    }
    reader.graph.finish(job)
}

impl<'a> Reader<'a> {
    fn take(&mut self, bytes: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(bytes);
        self.rest = rest;
        taken
    }

    fn skip(&mut self, sign: &str) -> bool {
        self.rest = self.rest.trim_start();
        self.rest.strip_prefix(sign).map(|rest| self.rest = rest).is_some()
    }

    fn unexpected(&self, wanted: &str) -> Diagnostic {
        bad_file(format!("{wanted} should stand here"), "a line is such as `A[Mill] --> B --- C`")
            .at(self.line.part(self.rest).span_at(0))
    }

    fn unclosed(&self) -> Diagnostic {
        Diagnostic::new(Code::Unclosed, "this is never closed")
            .with_help("close it on the same line")
            .at(self.line.part(self.rest).span_at(0))
    }

    fn statement(&mut self, job: &mut Job) -> Result<(), Diagnostic> {
        job.tick(30)?;
        if self.skip(";") || self.rest.is_empty() {
            return Ok(());
        }
        if let Some(end) = drawing_statement(self.rest) {
            let subgraph = self.take(end).strip_prefix("subgraph").map(str::trim_start);
            self.subgraphs.extend(subgraph.and_then(|rest| rest.split([' ', '\t', '[']).next()));
            return Ok(());
        }
        if let Some(id) = self.id_before_at_sign().filter(|id| self.link_ids.contains(id)) {
            self.take(id.len() + 1);
            return if self.rest.starts_with('{') { self.shape().map(drop) } else { Err(self.unexpected("`{`")) };
        }
        let mut before = self.places()?;
        while !self.skip(";") && !self.rest.is_empty() && !self.rest.starts_with("%%") {
            let link = self.link()?;
            let after = self.places()?;
            let text = link.text.map(|text| self.label(text));
            crate::model::maze::admit_passages(before.len().saturating_mul(after.len()))?;
            for ends in
                before.iter().flat_map(|&from| after.iter().map(move |&to| [from, to])).filter(|_| link.is_drawn)
            {
                let way = Way::forward_if(link.heads == [false, true]);
                self.graph.edge(ends, Some(way), text.as_slice(), self.line.span(), job)?;
            }
            before = after;
        }
        Ok(())
    }

    fn label(&self, text: &'a str) -> Attribute<'a> {
        let text = text.trim().trim_matches(['"', '`']);
        Attribute { name: "label".into(), value: text.into(), span: self.line.span_of(text) }
    }

    /// One node, or several with `&` between.
    fn places(&mut self) -> Result<Vec<PlaceId>, Diagnostic> {
        let mut places = vec![self.place()?];
        while self.skip("&") {
            places.push(self.place()?);
        }
        Ok(places)
    }

    /// The id that the rest begins with. As in Mermaid, `R&D` is one, and `R & D` two.
    fn next_id(&self) -> &'a str {
        let is_part = |c: char| c.is_alphanumeric() || c == '_';
        let joins = |at: usize, c: char| at > 0 && "-.&".contains(c) && self.rest[at + 1..].starts_with(is_part);
        let end = self.rest.char_indices().find(|&(at, c)| !is_part(c) && !joins(at, c));
        &self.rest[..end.map_or(self.rest.len(), |(at, _)| at)]
    }

    fn id(&mut self) -> &'a str {
        self.take(self.next_id().len())
    }

    fn id_before_at_sign(&self) -> Option<&'a str> {
        Some(self.next_id()).filter(|id| !id.is_empty() && self.rest[id.len()..].starts_with('@'))
    }

    fn place(&mut self) -> Result<PlaceId, Diagnostic> {
        self.rest = self.rest.trim_start();
        let id = Some(self.id()).filter(|id| !id.is_empty()).ok_or_else(|| self.unexpected("the id of a node"))?;
        let place = self.graph.builder.place(id, self.line.span_of(id))?;
        let has_settings = self.skip("@");
        if self.rest.starts_with(['[', '(', '{', '>']) {
            let shape = self.shape()?;
            let text = if has_settings { label_setting(shape) } else { Some(without_brackets(shape)) };
            self.graph.node(place, text.map(|text| self.label(text)).as_slice());
        }
        if self.skip(":::") {
            self.id();
        }
        Ok(place)
    }

    /// From a bracket to the one that closes it.
    fn shape(&mut self) -> Result<&'a str, Diagnostic> {
        let (mut depth, mut is_quoted) = (usize::from(self.rest.starts_with('>')), false);
        let end = self.rest.find(|c| {
            is_quoted ^= c == '"';
            match c {
                '[' | '(' | '{' if !is_quoted => depth += 1,
                ']' | ')' | '}' if !is_quoted => depth -= 1,
                _ => {}
            }
            depth == 0
        });
        Ok(self.take(end.ok_or_else(|| self.unclosed())? + 1))
    }

    fn strokes(&mut self) -> &'a str {
        self.take(self.rest.find(|c| !STROKES.contains(&c)).unwrap_or(self.rest.len()))
    }

    fn head(&mut self, heads: [char; 3]) -> bool {
        self.rest.strip_prefix(heads).map(|rest| self.rest = rest).is_some()
    }

    fn link(&mut self) -> Result<Link<'a>, Diagnostic> {
        if let Some(id) = self.id_before_at_sign() {
            self.link_ids.insert(id);
            self.take(id.len() + 1);
        }
        let wrong = self.unexpected("a link such as `-->` or `---`");
        let (tail, strokes) = (self.head(['<', 'o', 'x']), self.strokes());
        if strokes.len() < 2 {
            return Err(wrong);
        }
        let (mut head, mut text) = (self.head(['>', 'o', 'x']), None);
        // Two strokes with no head open a text, as in `A -- ford --> B`.
        if strokes.len() == 2 && !head {
            let closing = if strokes == "-." { ".-" } else { strokes };
            text = Some(self.take(self.rest.find(closing).ok_or(wrong)?));
            self.strokes();
            head = self.head(['>', 'o', 'x']);
        }
        if self.skip("|") {
            text = Some(self.take(self.rest.find('|').ok_or_else(|| self.unclosed())?));
            self.take(1);
        }
        Ok(Link { heads: [tail, head], is_drawn: !strokes.starts_with('~'), text })
    }
}

fn without_brackets(shape: &str) -> &str {
    shape.trim_start_matches(['[', '(', '{', '>', '/', '\\']).trim_end_matches([']', ')', '}', '/', '\\'])
}

/// `Mill` in `{ shape: rect, label: "Mill" }`.
fn label_setting(settings: &str) -> Option<&str> {
    let value = settings.split_once("label:")?.1.trim_start();
    match value.chars().next().filter(|first| "\"'".contains(*first)) {
        Some(quote) => value[1..].split(quote).next(),
        None => value.split([',', '}']).next(),
    }
}
