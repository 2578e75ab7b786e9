//! GraphML, as networkx, Gephi and yEd write it. No entity but XML's own five is expanded, and nothing is fetched.

use std::borrow::Cow;

use indexmap::IndexMap;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::attributed::Attributed;
use super::measures::Attribute;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::limits;
use crate::base::source::{Source, Span};
use crate::base::wording::abridged;
use crate::formats::{Job, bad_file};
use crate::model::maze::{Maze, PlaceId};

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
    /// Whether its edges are one-way unless they say otherwise.
    Graph(bool),
    Node(PlaceId),
    Edge([PlaceId; 2], bool),
    Key(Attribute<'static>),
    /// `<data>`, or the `<default>` of a key.
    Value(Attribute<'static>),
    /// What stands inside a value, as yEd's drawing orders do, and whether that is the text of a label.
    Other(bool),
}

#[derive(Default)]
struct Reading {
    graph: Attributed<'static>,
    /// The name that each key stands for.
    keys: IndexMap<String, Cow<'static, str>>,
    /// For the edges that do not give them.
    defaults: Vec<Attribute<'static>>,
    /// Each with the values that it has been given so far.
    open: Vec<(Open, Vec<Attribute<'static>>)>,
    has_graph: bool,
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
        let is_directed =
            self.open.iter().rev().find_map(|(open, _)| if let Open::Graph(it) = open { Some(*it) } else { None });
        let open = match tag.local_name().as_ref() {
            name if is_in_value => Open::Other(name == "NodeLabel" || name == "EdgeLabel"),
            "graph" if is_directed.is_none() && std::mem::replace(&mut self.has_graph, true) => {
                return Err(bad_file("a file holds one graph", "put each graph in a file of its own"));
            }
            "graph" => Open::Graph(attribute(tag, "edgedefault")?.is_some_and(|kind| kind == "directed")),
            "node" => Open::Node(self.graph.builder.place(&needed("id")?, span)?),
            "edge" => {
                let builder = &mut self.graph.builder;
                let ends = [builder.place(&needed("source")?, span)?, builder.place(&needed("target")?, span)?];
                let own = attribute(tag, "directed")?.map(|truth| truth == "true" || truth == "1");
                Open::Edge(ends, own.or(is_directed).unwrap_or(false))
            }
            "hyperedge" => return Err(bad_file("a passage has two ends, so a hyperedge is none", "write it as edges")),
            "key" => {
                let is_drawing = attribute(tag, "yfiles.type")?.is_some_and(|kind| kind.ends_with("graphics"));
                let name = attribute(tag, "attr.name")?.or(is_drawing.then(|| "label".into())).unwrap_or(needed("id")?);
                self.keys.insert(needed("id")?, name.clone().into());
                let is_for_edges = attribute(tag, "for")?.is_none_or(|kind| kind == "edge" || kind == "all");
                if is_for_edges { Open::Key(value(name.into())) } else { Open::Other(false) }
            }
            "default" if let Some((Open::Key(key), _)) = self.open.last() => Open::Value(value(key.name.clone())),
            "data" => {
                let key = needed("key")?;
                Open::Value(value(self.keys.get(&key).cloned().unwrap_or(key.into())))
            }
            _ => Open::Other(false),
        };
        self.open.push((open, Vec::new()));
        Ok(())
    }

    fn write(&mut self, text: &str) -> Result<(), Diagnostic> {
        match self.open.last_mut() {
            Some((Open::Value(attribute), _)) => attribute.value.to_mut().push_str(text),
            Some((Open::Other(true), labels)) => {
                labels.push(Attribute { name: "label".into(), value: text.to_owned().into(), span: Span::default() });
            }
            _ => {}
        }
        Ok(())
    }

    fn end(&mut self, job: &mut Job) -> Result<(), Diagnostic> {
        /// More defaults than this would make each edge slow to read.
        const MOST_DEFAULTS: usize = 100;
        let Some((open, mut values)) = self.open.pop() else { return Ok(()) };
        match open {
            Open::Graph(_) => self.graph.is_bridges |= values.iter().any(|it| it.name == "bridges" && it.is_true()),
            Open::Node(place) => self.graph.node(place, &values),
            Open::Edge(ends, one_way) => {
                let is_lacking = |default: &&Attribute| values.iter().all(|own| own.name != default.name);
                values.extend(self.defaults.iter().filter(is_lacking).cloned().collect::<Vec<Attribute>>());
                self.graph.edge(ends, one_way, &values, job)?;
            }
            Open::Key(_) if self.defaults.len() > MOST_DEFAULTS => {
                return Err(Diagnostic::limit("too many keys have a default", MOST_DEFAULTS, ""));
            }
            Open::Key(_) => self.defaults.extend(values),
            Open::Value(mut attribute) => {
                if !values.is_empty() {
                    attribute.value =
                        values.iter().map(|part| &*part.value).collect::<String>().trim().to_owned().into();
                }
                // Blanks that only lay out the elements inside a value are no value.
                let is_layout = attribute.value.contains('\n') && attribute.value.trim().is_empty();
                self.open
                    .last_mut()
                    .into_iter()
                    .for_each(|(_, outer)| outer.extend((!is_layout).then(|| attribute.clone())));
            }
            Open::Other(_) if let Some((Open::Other(_) | Open::Value(_), outer)) = self.open.last_mut() => {
                outer.extend(values)
            }
            Open::Other(_) => {}
        }
        Ok(())
    }
}
