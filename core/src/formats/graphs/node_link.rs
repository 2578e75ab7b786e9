//! Node-link JSON, as networkx and D3 write it: an object with a list of `nodes`, and one of `edges` or `links`.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::value::RawValue;

use super::attributed::{Attribute, Attributed};
use super::builder::renamed;
use super::ways::{Topic, Way};
use crate::base::diagnostic::Diagnostic;
use crate::base::source::{Source, Span};
use crate::base::wording::abridged;
use crate::formats::json_grid::pass_over_members;
use crate::formats::{Job, ambiguous, bad_file};
use crate::model::maze::{Maze, PlaceId};

/// Values stay as they are written, so that a length keeps its digits and each value its place in the file.
type Object<'a> = BTreeMap<String, &'a RawValue>;

/// The text of a JSON object, less a Markdown fence round it and comments above it. `None` if it begins otherwise.
pub(in crate::formats) fn object(text: &str) -> Option<&str> {
    let is_above = |line: &&str| line.trim().is_empty() || ["```", "//"].iter().any(|mark| line.starts_with(mark));
    let rest = text[text.split_inclusive('\n').take_while(is_above).map(str::len).sum()..].trim();
    let (_, after_key) = rest.strip_prefix('{')?.trim_start().strip_prefix('"')?.split_once('"')?;
    after_key.trim_start().starts_with(':').then(|| rest.trim_end_matches('`'))
}

struct Json<'a>(&'a Source);

impl<'a> Json<'a> {
    fn span(&self, value: &RawValue) -> Span {
        let start = value.get().as_ptr().addr() - self.0.text.as_ptr().addr();
        self.0.span(start..start + value.get().len())
    }

    fn list(&self, value: &'a RawValue) -> Result<Vec<&'a RawValue>, Diagnostic> {
        serde_json::from_str(value.get()).map_err(|_| bad_file("this is not a list", HELP).at(self.span(value)))
    }

    fn object(&self, value: &'a RawValue) -> Result<Object<'a>, Diagnostic> {
        serde_json::from_str(value.get()).map_err(|_| bad_file("this is not an object", HELP).at(self.span(value)))
    }

    /// Some programs keep the attributes in an inner object, such as `data`. In any other, as in `font`, they go by
    /// such names as `font.weight`.
    fn attributes(&self, value: &'a RawValue) -> Result<Vec<Attribute<'a>>, Diagnostic> {
        let mut entries = Vec::from_iter(self.object(value)?);
        for (outer, inner) in Vec::from_iter(entries.extract_if(.., |(_, value)| value.get().starts_with('{'))) {
            let is_own = ["data", "attributes", "properties", "props", "metadata"].contains(&outer.as_str());
            for (name, value) in self.object(inner)? {
                entries.push((if is_own { name } else { format!("{}.{name}", abridged(&outer)) }, value));
            }
        }
        let given = entries.into_iter().filter(|(_, value)| value.get() != "null");
        Ok(given.map(|(name, value)| self.attribute(name, value)).collect())
    }

    fn attribute(&self, name: String, value: &'a RawValue) -> Attribute<'a> {
        Attribute { name: name.into(), value: text(value), span: self.span(value) }
    }

    fn node(&self, value: &'a RawValue) -> Result<Node<'a>, Diagnostic> {
        let is_object = value.get().starts_with('{');
        let mut attributes = if is_object { self.attributes(value)? } else { vec![self.attribute("id".into(), value)] };
        Ok(Node { id: take(&mut attributes, ["id", "name"]), attributes, span: self.span(value) })
    }

    fn link(&self, value: &'a RawValue) -> Result<Link<'a>, Diagnostic> {
        let mut attributes = self.attributes(value)?;
        let span = self.span(value);
        let mut end = |names: [&str; 2]| {
            take(&mut attributes, names)
                .ok_or_else(|| bad_file(format!("this edge has no `{}`", names[0]), HELP).at(span))
        };
        Ok(Link { ends: [end(["source", "from"])?, end(["target", "to"])?], attributes, span })
    }

    fn is_in_quotes(&self, attribute: &Attribute) -> bool {
        self.0.text[self.0.range(attribute.span)].starts_with('"')
    }
}

struct Node<'a> {
    /// Its `id`, or else its `name`.
    id: Option<Attribute<'a>>,
    attributes: Vec<Attribute<'a>>,
    span: Span,
}

struct Link<'a> {
    ends: [Attribute<'a>; 2],
    attributes: Vec<Attribute<'a>>,
    span: Span,
}

const HELP: &str = r#"a graph is `{"nodes": [{"id": "A"}, …], "edges": [{"source": "A", "target": "B"}, …]}`"#;

/// A list is the tuple that networkx made it from, as the places of its grids are.
fn text(value: &RawValue) -> std::borrow::Cow<'_, str> {
    let written = value.get();
    match written.as_bytes()[0] {
        b'"' => serde_json::from_str::<String>(written).map_or(written.into(), Into::into),
        b'[' => {
            let items: Vec<&RawValue> = serde_json::from_str(written).unwrap_or_default();
            format!("({})", Vec::from_iter(items.into_iter().map(RawValue::get)).join(", ")).into()
        }
        _ => written.into(),
    }
}

/// Takes the first of these attributes out.
fn take<'a>(attributes: &mut Vec<Attribute<'a>>, names: [&str; 2]) -> Option<Attribute<'a>> {
    let at = names.iter().find_map(|name| attributes.iter().position(|attribute| attribute.name == *name))?;
    Some(attributes.remove(at))
}

pub(in crate::formats) fn read(source: &Source, job: &mut Job) -> Result<Maze, Diagnostic> {
    job.reserve(8 * source.text.len())?;
    let json = Json(source);
    let text = object(&source.text).unwrap_or(&source.text);
    let whole: Object = serde_json::from_str(text).map_err(|error| {
        let start = text.as_ptr().addr() - source.text.as_ptr().addr();
        let line = text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum::<usize>();
        let at = source.text.floor_char_boundary(start + line + error.column().saturating_sub(1));
        let why = error.to_string();
        let why = why.rsplit_once(" at line ").map_or(&*why, |(why, _)| why);
        bad_file(format!("this is not JSON for a graph: {}", abridged(why)), HELP).at(source.span(at..at))
    })?;
    let edges = match (whole.get("edges"), whole.get("links")) {
        (Some(_), Some(links)) => {
            return Err(ambiguous("the passages could be `edges` or `links`", "remove one").at(json.span(links)));
        }
        (Some(&edges), None) | (None, Some(&edges)) => json.list(edges)?,
        (None, None) => {
            let help = format!("{HELP}; a grid is a list of rows of symbols, under `maze` or `grid`");
            return Err(bad_file("this JSON object has no `edges` or `links`", help));
        }
    };
    let written = whole.get("nodes").map_or(Ok(Vec::new()), |nodes| json.list(nodes))?;
    let nodes = written.into_iter().map(|node| job.tick(100).and(json.node(node))).collect::<Result<Vec<_>, _>>()?;
    let links = edges.into_iter().map(|edge| job.tick(100).and(json.link(edge))).collect::<Result<Vec<_>, _>>()?;
    // Only the first versions of networkx, whose links were positions, wrote this as a list.
    let is_early_networkx = whole.get("graph").is_some_and(|graph| graph.get().starts_with('['));
    let are_positions = are_positions(&json, &nodes, &links, is_early_networkx, job);

    let mut graph = Attributed::default();
    let places = add_nodes(&nodes, are_positions, &mut graph, job)?;
    let place = |end: &Attribute, graph: &mut Attributed| {
        if let Some(position) = end.value.parse::<usize>().ok().filter(|_| are_positions) {
            return Ok(places[position]);
        }
        let known = graph.builder.places.len();
        match graph.builder.place(&end.value, end.span)? {
            place if place as usize == known && !places.is_empty() => {
                let message = format!("`{}` is not among the nodes", abridged(&end.value));
                Err(bad_file(message, "add it to them").at(end.span))
            }
            place => Ok(place),
        }
    };
    let stated = stated_way(&json, &whole);
    for Link { ends: [from, to], attributes, span } in &links {
        let ends = [place(from, &mut graph)?, place(to, &mut graph)?];
        graph.edge(ends, stated, attributes, *span, job)?;
    }
    let is_used = |key: &str| ["nodes", "edges", "links", "directed", "multigraph", "graph"].contains(&key);
    let others = whole.iter().filter(|(key, _)| !is_used(key));
    pass_over_members(others.map(|(key, &value)| (key.as_str(), json.span(value))), job);
    graph.finish(job)
}

/// What the file says of all its links: at its top, or among its settings as graphology has it.
fn stated_way<'a>(json: &Json<'a>, whole: &Object<'a>) -> Option<Way> {
    let said_in = |object: &Object<'a>| {
        let said = |key: &str| Topic::of(key).way(&text(object.get(key)?));
        said("directed").or_else(|| said("type"))
    };
    let said_under = |key: &str| said_in(&json.object(whole.get(key)?).ok()?);
    said_in(whole).or_else(|| said_under("graph")).or_else(|| said_under("options"))
}

/// Whether the numbers in the links are positions in the list of nodes, as D3 and early networkx write them.
fn are_positions(json: &Json, nodes: &[Node], links: &[Link], is_early_networkx: bool, job: &mut Job) -> bool {
    let numbered = || {
        let ends = links.iter().flat_map(|link| &link.ends);
        ends.filter_map(|end| Some((end, end.value.parse::<usize>().ok()?)))
    };
    let ids: FxHashSet<&str> = nodes.iter().filter_map(|node| Some(&*node.id.as_ref()?.value)).collect();
    let Some((first, _)) = numbered().next().filter(|_| numbered().all(|(_, number)| number < nodes.len())) else {
        return false;
    };
    let Some(id) = nodes[0].id.as_ref() else { return true };
    let has_only_names = id.name == "name" && json.is_in_quotes(id) && !json.is_in_quotes(first);
    let stranger = numbered().find(|(end, _)| !ids.contains(&*end.value));
    if is_early_networkx || has_only_names || stranger.is_some() {
        let may_be_slip = !is_early_networkx && !has_only_names && numbered().any(|(end, _)| ids.contains(&*end.value));
        if let Some((end, _)) = stranger.filter(|_| may_be_slip) {
            let message = "no node has this id, so the numbers in the links are read as positions among the nodes";
            job.doubt(message, "if they are ids, add this one to the nodes", Some(end.span));
        }
        job.remarks.push("each link gives the positions of its nodes, from 0".into());
        return true;
    }
    let differs = |(end, number): (&Attribute, usize)| nodes[number].id.as_ref().is_none_or(|id| id.value != end.value);
    if json.is_in_quotes(id) && !json.is_in_quotes(first) && numbered().any(differs) {
        let message =
            "this number is read as an id, but the ids are in quotes, so it may be a position among the nodes";
        job.doubt(message, "write the ids in the links as they are in the nodes", Some(first.span));
    }
    false
}

/// Gives the place of each. Where links go by position, nodes may share a name, or have none.
fn add_nodes<'a>(
    nodes: &[Node<'a>],
    are_positions: bool,
    graph: &mut Attributed<'a>,
    job: &mut Job,
) -> Result<Vec<PlaceId>, Diagnostic> {
    let mut places = Vec::new();
    let mut repeats = FxHashMap::<String, usize>::default();
    for (position, node) in nodes.iter().enumerate() {
        let (name, span) = match &node.id {
            Some(id) => (id.value.to_string(), id.span),
            None if are_positions => (position.to_string(), node.span),
            None => return Err(bad_file("this node has no `id`", HELP).at(node.span)),
        };
        let known = graph.builder.places.len();
        let mut place = graph.builder.place(&name, span)?;
        while are_positions && (place as usize) < known {
            let is_first = repeats.is_empty();
            let number = repeats.entry(name.clone()).or_insert(1);
            *number += 1;
            let own = format!("{name} ({number})");
            job.warnings.extend(is_first.then(|| renamed(&name, "place", &own).at(span)));
            place = graph.builder.place(&own, span)?;
        }
        graph.node(place, &node.attributes);
        places.push(place);
    }
    Ok(places)
}
