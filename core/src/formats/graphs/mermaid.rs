//! Mermaid's flowcharts. The places are its ids, and the text in a node's shape is a label.

use rustc_hash::FxHashSet;

use super::attributed::Attributed;
use super::measures::Attribute;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::source::Source;
use crate::formats::lines::{self, Line};
use crate::formats::{Job, bad_file};
use crate::model::maze::{Maze, PlaceId};

/// The statements that only concern the drawing.
const DRAWING: [&str; 9] =
    ["end", "direction", "style", "class", "classDef", "linkStyle", "click", "accTitle", "accDescr"];
const STROKES: [char; 4] = ['-', '=', '.', '~'];

/// The lines of the chart, less comments, a Markdown fence and the settings between `---` above it.
fn statements(source: &Source) -> impl Iterator<Item = Line<'_>> {
    let mut is_in_settings = false;
    lines::of_file(source).map(|line| line.part(line.text.trim())).filter(move |line| {
        is_in_settings ^= line.text == "---";
        !is_in_settings
            && !["", "---"].contains(&line.text)
            && !line.text.starts_with("%%")
            && !line.text.starts_with("```")
    })
}

/// What follows `flowchart LR` on its line.
fn after_header(text: &str) -> Option<&str> {
    let (header, rest) = text.split_once(';').unwrap_or((text, ""));
    match header.split_whitespace().take(3).collect::<Vec<&str>>()[..] {
        ["flowchart" | "graph", "TB" | "TD" | "BT" | "LR" | "RL"] | ["flowchart"] => Some(rest),
        _ => None,
    }
}

pub(in crate::formats) fn recognises(source: &Source) -> bool {
    statements(source).next().is_some_and(|first| after_header(first.text).is_some())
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
}

pub(in crate::formats) fn read(source: &Source, job: &mut Job) -> Result<Maze, Diagnostic> {
    let mut lines = statements(source);
    let no_header = || bad_file("a Mermaid flowchart starts with a line such as `flowchart LR`", "add it");
    let line = lines.next().ok_or_else(no_header)?;
    let rest = after_header(line.text).ok_or_else(|| no_header().at(line.span()))?;
    let mut reader = Reader { line, rest, graph: Attributed::default(), subgraphs: FxHashSet::default() };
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
        let mut words = self.rest.split([' ', '\t', ';', ':', '[']).filter(|word| !word.is_empty());
        let first = words.next().unwrap_or_default();
        if first == "subgraph" || DRAWING.contains(&first) || first.starts_with("%%") {
            self.subgraphs.extend(words.next().filter(|_| first == "subgraph"));
            let end = self.rest.find(';').filter(|_| ["end", "subgraph"].contains(&first));
            self.take(end.unwrap_or(self.rest.len()));
            return Ok(());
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
                self.graph.edge(ends, link.heads == [false, true], text.as_slice(), job)?;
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

    fn id(&mut self) -> &'a str {
        let is_part = |c: char| c.is_alphanumeric() || c == '_';
        let ends =
            |&(at, c): &(usize, char)| !(is_part(c) || "-.".contains(c) && self.rest[at + 1..].starts_with(is_part));
        let end = self.rest.char_indices().find(ends).map_or(self.rest.len(), |(at, _)| at);
        self.take(end)
    }

    fn place(&mut self) -> Result<PlaceId, Diagnostic> {
        self.rest = self.rest.trim_start();
        let id = Some(self.id()).filter(|id| !id.is_empty()).ok_or_else(|| self.unexpected("the id of a node"))?;
        let place = self.graph.builder.place(id, self.line.span_of(id))?;
        let has_settings = self.skip("@");
        if self.rest.starts_with(['[', '(', '{', '>']) {
            let shape = self.shape()?;
            let text =
                shape.trim_start_matches(['[', '(', '{', '>', '/', '\\']).trim_end_matches([']', ')', '}', '/', '\\']);
            self.graph.node(place, (!has_settings).then(|| self.label(text)).as_slice());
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
