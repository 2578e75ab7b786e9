//! GraphML, as networkx, Gephi and yEd write it. No entity but XML's own five is expanded, and nothing is fetched.

use std::borrow::Cow;

use indexmap::IndexMap;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};
use rustc_hash::FxHashMap;

use super::attributed::{Attribute, Attributed};
use super::ways::Way;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::limits;
use crate::base::source::{Source, Span};
use crate::base::wording::abridged;
use crate::formats::{Job, bad_file};
use crate::model::maze::{Maze, PlaceId};

/// Other programs take no graph that is directed in part. So among one-way passages, `save` writes a two-way one as two
/// edges that have the same value of this attribute.
pub const PAIR: &str = "two_way_pair";

/// The name of the outermost element, if the text is XML.
pub(in crate::formats) fn root(text: &str) -> Option<String> {
    let mut reader = Reader::from_str(Some(text.trim_start()).filter(|text| text.starts_with('<'))?);
    loop {
        match reader.read_event().ok()? {
            Event::Start(tag) | Event::Empty(tag) => return Some(tag.local_name().as_ref().into()),
            Event::Eof => return None,
            _ => {}
        }
    }
}

/// An element that has begun and not yet ended.
enum Open {
    /// With the way of its edges, unless they say otherwise.
    Graph(Option<Way>),
    Node(PlaceId),
    Edge {
        ends: [PlaceId; 2],
        stated: Option<Way>,
        span: Span,
    },
    /// With its name, and the kind of element that it is for.
    Key(Cow<'static, str>, String),
    /// `<data>`, or the `<default>` of a key.
    Value(Attribute<'static>),
    /// The text that yEd draws on a node or an edge.
    Label(Attribute<'static>),
    Other,
}

#[derive(Default)]
struct Reading {
    graph: Attributed<'static>,
    /// The name that each key stands for.
    keys: IndexMap<String, Cow<'static, str>>,
    /// Each with the kind of element that it is for.
    defaults: Vec<(String, Attribute<'static>)>,
    /// Each with the values that it has been given so far.
    open: Vec<(Open, Vec<Attribute<'static>>)>,
    has_graph: bool,
    /// The number of each edge that waits for the other of its pair.
    halves: FxHashMap<Half, usize>,
}

/// What the two edges of a pair have in common, as seen from the first.
#[derive(PartialEq, Eq, Hash)]
struct Half {
    ends: [PlaceId; 2],
    values: Vec<[Cow<'static, str>; 2]>,
}

fn malformed(error: impl std::fmt::Display) -> Diagnostic {
    bad_file(format!("this is not well-formed XML: {}", abridged(&error.to_string())), "save the graph again")
}

fn attribute(tag: &BytesStart, name: &str) -> Result<Option<String>, Diagnostic> {
    let found = tag.try_get_attribute(name).map_err(malformed)?;
    found.map(|found| found.normalized_value(XmlVersion::Explicit1_0).map(String::from).map_err(malformed)).transpose()
}

pub(in crate::formats) fn read(source: &Source, job: &mut Job) -> Result<Maze, Diagnostic> {
    let (mut reader, mut reading) = (Reader::from_str(&source.text), Reading::default());
    reader.config_mut().expand_empty_elements = true;
    loop {
        job.tick(30)?;
        let start = source.text.floor_char_boundary(reader.buffer_position() as usize);
        let event = reader.read_event();
        let span = source.span(start..source.text.floor_char_boundary(reader.buffer_position() as usize).max(start));
        let outcome = match event.map_err(|error| malformed(error).at(source.span(start..start)))? {
            Event::Start(tag) => reading.begin(&tag, span),
            Event::End(_) => reading.end(job),
            Event::Text(text) => reading.write(&text),
            Event::CData(text) => reading.write(&text),
            Event::GeneralRef(_) => {
                let written = &source.text[source.range(span)];
                quick_xml::escape::unescape(written).map_err(malformed).and_then(|text| reading.write(&text))
            }
            Event::DocType(text) if text.contains("<!ENTITY") => Err(bad_file(
                "this file declares entities of its own, which are not read",
                "write out what they stand for",
            )),
            Event::Eof if reading.open.is_empty() => return reading.graph.finish(job),
            Event::Eof => Err(Diagnostic::new(Code::Unclosed, "the file ends in the middle of its graph")
                .with_help("it may have been cut off")),
            _ => Ok(()),
        };
        outcome.map_err(|error| error.at(span))?;
    }
}

/// What a node or an edge says in its own tag, as some editors write it, besides what GraphML puts there.
fn own_attributes(tag: &BytesStart, span: Span) -> Result<Vec<Attribute<'static>>, Diagnostic> {
    const STANDARD: [&str; 6] = ["id", "source", "target", "sourceport", "targetport", "directed"];
    let mut own = Vec::new();
    for found in tag.attributes().with_checks(false) {
        let found = found.map_err(malformed)?;
        let name: &str = found.key.as_ref();
        if !STANDARD.contains(&name) && !name.contains([':', '.']) {
            let value = found.normalized_value(XmlVersion::Explicit1_0).map_err(malformed)?;
            own.push(Attribute { name: name.to_owned().into(), value: value.into_owned().into(), span });
        }
    }
    Ok(own)
}

impl Reading {
    fn begin(&mut self, tag: &BytesStart, span: Span) -> Result<(), Diagnostic> {
        if self.open.len() > limits::NESTING {
            return Err(Diagnostic::limit("these elements are nested too deeply", limits::NESTING, "levels"));
        }
        let needed = |name: &str| {
            attribute(tag, name)?.ok_or_else(|| bad_file(format!("this element has no `{name}`"), "add it"))
        };
        let value = |name: Cow<'static, str>| Attribute { name, value: "".into(), span };
        let is_in_value = self.open.iter().any(|(open, _)| matches!(open, Open::Value(_)));
        let usual_way =
            self.open.iter().rev().find_map(|(open, _)| if let Open::Graph(it) = open { Some(*it) } else { None });
        let open = match tag.local_name().as_ref() {
            "NodeLabel" | "EdgeLabel" if is_in_value => Open::Label(value("label".into())),
            "Arrows" if is_in_value => {
                let has_head = |end: &str| attribute(tag, end).map(|head| head.is_some_and(|head| head != "none"));
                self.draw_edge(Way::of_heads([has_head("source")?, has_head("target")?]));
                Open::Other
            }
            _ if is_in_value => Open::Other,
            "graph" if usual_way.is_none() && std::mem::replace(&mut self.has_graph, true) => {
                return Err(bad_file("a file holds one graph", "put each graph in a file of its own"));
            }
            "graph" => Open::Graph(attribute(tag, "edgedefault")?.map(|kind| Way::forward_if(kind == "directed"))),
            "node" => Open::Node(self.graph.builder.place(&needed("id")?, span)?),
            "edge" => {
                let builder = &mut self.graph.builder;
                let ends = [builder.place(&needed("source")?, span)?, builder.place(&needed("target")?, span)?];
                let own = attribute(tag, "directed")?.map(|truth| truth.eq_ignore_ascii_case("true") || truth == "1");
                Open::Edge { ends, stated: own.map(Way::forward_if).or(usual_way.flatten()), span }
            }
            "hyperedge" => return Err(bad_file("a passage has two ends, so a hyperedge is none", "write it as edges")),
            "key" => {
                let is_drawing = attribute(tag, "yfiles.type")?.is_some_and(|kind| kind.ends_with("graphics"));
                let name = attribute(tag, "attr.name")?.or(is_drawing.then(|| "label".into())).unwrap_or(needed("id")?);
                self.keys.insert(needed("id")?, name.clone().into());
                Open::Key(name.into(), attribute(tag, "for")?.unwrap_or("all".into()))
            }
            "default" if let Some((Open::Key(name, _), _)) = self.open.last() => Open::Value(value(name.clone())),
            "data" => {
                let key = needed("key")?;
                Open::Value(value(self.keys.get(&key).cloned().unwrap_or(key.into())))
            }
            _ => Open::Other,
        };
        let has_own = matches!(open, Open::Node(_) | Open::Edge { .. });
        self.open.push((open, if has_own { own_attributes(tag, span)? } else { Vec::new() }));
        Ok(())
    }

    /// yEd calls every edge directed, and what its user meant is in the heads that are drawn.
    fn draw_edge(&mut self, way: Way) {
        for (open, _) in &mut self.open {
            if let Open::Edge { stated, .. } = open {
                *stated = Some(way);
            }
        }
    }

    fn write(&mut self, text: &str) -> Result<(), Diagnostic> {
        if let Some((Open::Value(attribute) | Open::Label(attribute), _)) = self.open.last_mut() {
            attribute.value.to_mut().push_str(text);
        }
        Ok(())
    }

    fn add_defaults(&self, kind: &str, values: &mut Vec<Attribute<'static>>) {
        for (own_kind, default) in &self.defaults {
            if (own_kind == kind || own_kind == "all") && values.iter().all(|own| own.name != default.name) {
                values.push(default.clone());
            }
        }
    }

    fn end(&mut self, job: &mut Job) -> Result<(), Diagnostic> {
        /// More defaults than this would make each edge slow to read.
        const MOST_DEFAULTS: usize = 100;
        let Some((open, mut values)) = self.open.pop() else { return Ok(()) };
        match open {
            Open::Graph(_) => {
                self.add_defaults("graph", &mut values);
                self.graph.is_bridges |= values.iter().any(|it| it.name == "bridges" && it.is_true());
            }
            Open::Node(place) => {
                self.add_defaults("node", &mut values);
                self.graph.node(place, &values);
            }
            Open::Edge { ends, stated, span } => {
                self.add_defaults("edge", &mut values);
                self.edge(ends, stated, values, span, job)?;
            }
            Open::Key(..) if self.defaults.len() > MOST_DEFAULTS => {
                return Err(Diagnostic::limit("too many keys have a default", MOST_DEFAULTS, ""));
            }
            Open::Key(_, kind) => self.defaults.extend(values.into_iter().map(|default| (kind.clone(), default))),
            Open::Label(label) => {
                let text = label.value.trim().to_owned();
                self.hand_on((!text.is_empty()).then(|| Attribute { value: text.into(), ..label }));
            }
            Open::Value(_) if let [first, others @ ..] = &values[..] => {
                let others = Vec::from_iter(others.iter().map(|label| &*label.value)).join("\n");
                self.hand_on([first.clone(), Attribute { name: "xlabel".into(), value: others.into(), ..*first }]);
            }
            // Blanks that only lay out the elements inside a value are no value.
            Open::Value(attribute) if attribute.value.contains('\n') && attribute.value.trim().is_empty() => {}
            Open::Value(attribute) => self.hand_on([attribute]),
            Open::Other if matches!(self.open.last(), Some((Open::Other | Open::Value(_), _))) => self.hand_on(values),
            Open::Other => {}
        }
        Ok(())
    }

    /// Gives values to the innermost element that is still open.
    fn hand_on(&mut self, values: impl IntoIterator<Item = Attribute<'static>>) {
        if let Some((_, outer)) = self.open.last_mut() {
            outer.extend(values);
        }
    }

    /// The two edges of a pair are one passage again, unless another program has made them differ.
    fn edge(
        &mut self,
        [from, to]: [PlaceId; 2],
        mut stated: Option<Way>,
        mut values: Vec<Attribute<'static>>,
        span: Span,
        job: &mut Job,
    ) -> Result<(), Diagnostic> {
        if let Some(mark) = values.iter().position(|value| value.name == PAIR && !value.value.is_empty()) {
            let half = |ends| {
                let own = values.iter().filter(|value| value.name != "id");
                Half { ends, values: own.map(|value| [value.name.clone(), value.value.clone()]).collect() }
            };
            if let Some(first) = self.halves.remove(&half([to, from])) {
                self.graph.make_two_way(first);
                return Ok(());
            }
            if from == to {
                stated = Some(Way::Both);
            } else {
                self.halves.insert(half([from, to]), self.graph.edge_count());
            }
            values.remove(mark);
        }
        self.graph.edge([from, to], stated, &values, span, job)
    }
}
