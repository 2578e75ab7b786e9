//! Graphviz's DOT: the whole grammar. It is read by hand, since a parse tree of a large graph would take gigabytes.

mod attributes;
mod tokens;

use std::borrow::Cow;

use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::attributed::Attribute;
use super::builder::Builder;
use super::nodes::NodeAttributes;
use super::roles::Edge;
use super::ways::Way;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::limits;
use crate::base::source::{Source, Span};
use crate::formats::{Job, bad_file};
use crate::model::maze::{Maze, PlaceId};
use attributes::{EdgeAttributes, Meanings};
use tokens::{Token, Tokens};

type Members = IndexSet<PlaceId, FxBuildHasher>;

/// What `node […]` and `edge […]` have said, for what comes after them in a subgraph.
#[derive(Clone, Default)]
struct Defaults<'a> {
    node: NodeAttributes<'a>,
    edge: EdgeAttributes,
}

#[derive(Default)]
struct Subgraph<'a> {
    id: usize,
    members: Members,
    /// The defaults that it has set, by their kind and name. They still hold when it is opened again.
    own: IndexMap<(&'static str, Cow<'a, str>), Attribute<'a>, FxBuildHasher>,
}

struct Reader<'a, 'b, 'c> {
    tokens: Tokens<'a>,
    job: &'b mut Job<'c>,
    is_strict: bool,
    is_directed: bool,
    builder: Builder,
    meanings: Meanings,
    /// A subgraph can be opened again by its name, from within the one that holds it.
    subgraphs: FxHashMap<(usize, Cow<'a, str>), Subgraph<'a>>,
    opened: usize,
    nodes: FxHashMap<PlaceId, NodeAttributes<'a>>,
    edges: Vec<(Edge, EdgeAttributes)>,
    /// The edges that a later statement can mean again: all in a strict graph, and otherwise those with a `key`.
    known: FxHashMap<([PlaceId; 2], Cow<'a, str>), usize>,
}

/// Reads `strict digraph NAME`, and gives whether the graph is strict and whether it is directed.
fn header(tokens: &mut Tokens) -> Result<(bool, bool), Diagnostic> {
    let is_strict = tokens.take(Token::Keyword("strict"))?;
    let is_directed = tokens.take(Token::Keyword("digraph"))?;
    if !is_directed && !tokens.take(Token::Keyword("graph"))? {
        return Err(tokens.unexpected("`graph` or `digraph`"));
    }
    if matches!(tokens.next, Token::Name(_)) {
        tokens.advance()?;
    }
    if tokens.next == Token::Sign("{") { Ok((is_strict, is_directed)) } else { Err(tokens.unexpected("`{`")) }
}

pub(in crate::formats) fn recognises(source: &Source) -> bool {
    Tokens::new(source).and_then(|mut tokens| header(&mut tokens)).is_ok()
}

pub(in crate::formats) fn read(source: &Source, job: &mut Job) -> Result<Maze, Diagnostic> {
    let mut tokens = Tokens::new(source)?;
    let (is_strict, is_directed) = header(&mut tokens)?;
    let (builder, meanings, subgraphs, nodes, edges, known) = Default::default();
    let mut reader =
        Reader { tokens, job, is_strict, is_directed, builder, meanings, subgraphs, opened: 0, nodes, edges, known };
    reader.block(&mut Subgraph::default(), &mut Defaults::default(), 0)?;
    reader.tokens.take(Token::Sign(";"))?;
    if reader.tokens.next != Token::End {
        let help = "a file holds one graph; look for a `}` too many, or put each graph in a file of its own";
        return Err(bad_file("the file goes on after the end of its graph", help).at(reader.tokens.span));
    }
    let Reader { builder, meanings, nodes, edges, .. } = reader;
    meanings.maze(builder, nodes, &edges, is_saved(&source.text), job)
}

/// Whether it is laid out as `save` does it: with no name, and with its places first, in quotes.
fn is_saved(text: &str) -> bool {
    let mut lines = text.lines().filter(|&line| line != "  bridges=true;");
    lines.next().is_some_and(|first| first == "graph {" || first == "digraph {")
        && lines
            .next()
            .is_some_and(|place| place.starts_with("  \"") && !place.contains("\" -") && place.ends_with(';'))
}

impl<'a> Reader<'a, '_, '_> {
    /// From `{` to `}`. The places that a subgraph names are added to its members.
    fn block(
        &mut self,
        within: &mut Subgraph<'a>,
        defaults: &mut Defaults<'a>,
        depth: usize,
    ) -> Result<(), Diagnostic> {
        let opening = self.tokens.span;
        if depth > limits::NESTING {
            return Err(
                Diagnostic::limit("these subgraphs are nested too deeply", limits::NESTING, "levels").at(opening)
            );
        }
        self.tokens.advance()?;
        while !self.tokens.take(Token::Sign("}"))? {
            match self.tokens.next {
                Token::End => {
                    let error = Diagnostic::new(Code::Unclosed, "this `{` is never closed");
                    return Err(error.with_help("add a `}`; the file may have been cut off").at(opening));
                }
                Token::Sign(";") => drop(self.tokens.advance()?),
                Token::Keyword(kind @ ("graph" | "node" | "edge")) => self.defaults(kind, within, defaults)?,
                _ => self.statement(within, defaults, depth)?,
            }
        }
        Ok(())
    }

    fn defaults(
        &mut self,
        kind: &'static str,
        within: &mut Subgraph<'a>,
        defaults: &mut Defaults<'a>,
    ) -> Result<(), Diagnostic> {
        let unexpected = self.tokens.unexpected("a place");
        self.tokens.advance()?;
        if self.tokens.next != Token::Sign("[") {
            return Err(unexpected);
        }
        for attribute in self.attributes()? {
            self.set_default(kind, &attribute, defaults)?;
            within.own.insert((kind, attribute.name.clone()), attribute);
        }
        Ok(())
    }

    fn set_default(
        &mut self,
        kind: &str,
        attribute: &Attribute<'a>,
        defaults: &mut Defaults<'a>,
    ) -> Result<(), Diagnostic> {
        self.job.tick(10)?;
        match kind {
            "node" => {
                defaults.node.set(attribute);
                Ok(())
            }
            "edge" => self.meanings.of_edge(attribute, &mut defaults.edge, self.job),
            _ => {
                self.meanings.of_graph(attribute);
                Ok(())
            }
        }
    }

    fn attributes(&mut self) -> Result<Vec<Attribute<'a>>, Diagnostic> {
        let mut attributes = Vec::new();
        while self.tokens.take(Token::Sign("["))? {
            while !self.tokens.take(Token::Sign("]"))? {
                let (name, span) = self.tokens.name("an attribute or `]`")?;
                let (value, span) = if self.tokens.take(Token::Sign("="))? {
                    self.tokens.name("a value")?
                } else {
                    ("true".into(), span)
                };
                attributes.push(Attribute { name, value, span });
                let _ = self.tokens.take(Token::Sign(","))? || self.tokens.take(Token::Sign(";"))?;
            }
        }
        Ok(attributes)
    }

    /// An assignment, some places, a subgraph, or a chain of edges between those.
    fn statement(
        &mut self,
        within: &mut Subgraph<'a>,
        defaults: &Defaults<'a>,
        depth: usize,
    ) -> Result<(), Diagnostic> {
        let mut chain: Vec<Vec<PlaceId>> = Vec::new();
        let span = self.tokens.span;
        let is_subgraph = !matches!(self.tokens.next, Token::Name(_));
        loop {
            let stop = if matches!(self.tokens.next, Token::Sign("{") | Token::Keyword("subgraph")) {
                self.subgraph(within.id, defaults, depth)?
            } else {
                let (name, span) = self.tokens.name("a place")?;
                if chain.is_empty() && self.tokens.take(Token::Sign("="))? {
                    let (value, span) = self.tokens.name("a value")?;
                    self.meanings.of_graph(&Attribute { name, value, span });
                    return Ok(());
                }
                self.places(&name, span, defaults)?
            };
            self.job.tick(10 + stop.len())?;
            within.members.extend(stop.iter().filter(|_| depth > 0));
            chain.push(stop);
            if !self.arrow()? {
                break;
            }
        }
        let attributes = self.attributes()?;
        if let [places] = &chain[..] {
            for &place in places.iter().filter(|_| !is_subgraph) {
                attributes.iter().for_each(|attribute| self.nodes.entry(place).or_default().set(attribute));
            }
        }
        let mut own = EdgeAttributes::default();
        for attribute in attributes.iter().filter(|_| chain.len() > 1) {
            self.meanings.of_edge(attribute, &mut own, self.job)?;
        }
        let key = attributes.into_iter().rfind(|attribute| attribute.name == "key").map(|key| key.value);
        let key = if self.is_strict { Some(Cow::Borrowed("")) } else { key };
        for pair in chain.windows(2) {
            crate::model::maze::admit_passages(
                self.edges.len().saturating_add(pair[0].len().saturating_mul(pair[1].len())),
            )?;
            for ends in pair[0].iter().flat_map(|&from| pair[1].iter().map(move |&to| [from, to])) {
                self.edge(ends, span, key.clone(), &own, &defaults.edge)?;
            }
        }
        Ok(())
    }

    fn edge(
        &mut self,
        ends: [PlaceId; 2],
        span: Span,
        key: Option<Cow<'a, str>>,
        own: &EdgeAttributes,
        defaults: &EdgeAttributes,
    ) -> Result<(), Diagnostic> {
        self.job.tick(10)?;
        let pair = if self.is_directed || ends[0] < ends[1] { ends } else { [ends[1], ends[0]] };
        let index = key.map_or(self.edges.len(), |key| *self.known.entry((pair, key)).or_insert(self.edges.len()));
        if index == self.edges.len() {
            self.job.meter.budget.grow(&mut self.edges, 1).map_err(crate::base::budget::Halt::into_diagnostic)?;
            self.edges.push((Edge { ends, way: Way::forward_if(self.is_directed), span }, defaults.clone()));
        }
        let is_reversed = self.edges[index].0.ends != ends;
        self.edges[index].1.update(own, is_reversed);
        Ok(())
    }

    fn arrow(&mut self) -> Result<bool, Diagnostic> {
        let ([right, wrong], kind) = if self.is_directed { (["->", "--"], "digraph") } else { (["--", "->"], "graph") };
        if self.tokens.next == Token::Sign(wrong) {
            let how =
                if self.is_directed { "`[dir=none]` makes one two-way" } else { "`[dir=forward]` makes one one-way" };
            return Err(bad_file(format!("`{wrong}` cannot stand in a `{kind}`"), format!("write `{right}`; {how}"))
                .at(self.tokens.span));
        }
        self.tokens.take(Token::Sign(right))
    }

    /// `a:port:n, b`, of which the first name has been read.
    fn places(&mut self, first: &str, span: Span, defaults: &Defaults<'a>) -> Result<Vec<PlaceId>, Diagnostic> {
        let mut places = vec![self.place(first, span, defaults)?];
        while self.tokens.take(Token::Sign(","))? && matches!(self.tokens.next, Token::Name(_)) {
            let (name, span) = self.tokens.name("a place")?;
            places.push(self.place(&name, span, defaults)?);
        }
        Ok(places)
    }

    fn place(&mut self, name: &str, span: Span, defaults: &Defaults<'a>) -> Result<PlaceId, Diagnostic> {
        while self.tokens.take(Token::Sign(":"))? {
            self.tokens.name("a port")?;
        }
        let before = self.builder.places.len();
        let place = self.builder.place(name, span)?;
        if place as usize == before && defaults.node != NodeAttributes::default() {
            self.nodes.insert(place, defaults.node.clone());
        }
        Ok(place)
    }

    fn subgraph(&mut self, parent: usize, outer: &Defaults<'a>, depth: usize) -> Result<Vec<PlaceId>, Diagnostic> {
        let is_named = self.tokens.take(Token::Keyword("subgraph"))? && matches!(self.tokens.next, Token::Name(_));
        let name = if is_named { Some((parent, self.tokens.name("a name")?.0)) } else { None };
        let earlier = name.as_ref().and_then(|name| self.subgraphs.remove(name));
        let is_known = earlier.is_some();
        self.opened += 1;
        let (mut subgraph, mut defaults) =
            (earlier.unwrap_or(Subgraph { id: self.opened, ..Subgraph::default() }), outer.clone());
        subgraph.own.iter().try_for_each(|((kind, _), attribute)| self.set_default(kind, attribute, &mut defaults))?;
        if self.tokens.next == Token::Sign("{") {
            self.block(&mut subgraph, &mut defaults, depth + 1)?;
        } else if !is_known {
            return Err(self.tokens.unexpected("`{`"));
        }
        let places = subgraph.members.iter().copied().collect();
        self.subgraphs.extend(name.map(|name| (name, subgraph)));
        Ok(places)
    }
}
