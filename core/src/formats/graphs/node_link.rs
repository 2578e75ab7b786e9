//! Node-link JSON, as networkx and D3 write it: an object with a list of `nodes`, and one of `edges` or `links`.

use std::collections::BTreeMap;

use serde_json::value::RawValue;

use super::attributed::Attributed;
use super::measures::Attribute;
use crate::base::diagnostic::Diagnostic;
use crate::base::source::{Source, Span};
use crate::base::wording::abridged;
use crate::formats::{Job, bad_file};
use crate::model::maze::{Maze, PlaceId};

/// Values stay as they are written, so that a length keeps its digits and each value its place in the file.
type Object<'a> = BTreeMap<String, &'a RawValue>;

pub(in crate::formats) fn recognises(text: &str) -> bool {
    let key = text.trim_start().strip_prefix('{').and_then(|rest| rest.trim_start().strip_prefix('"'));
    key.and_then(|key| key.split_once('"')).is_some_and(|(_, rest)| rest.trim_start().starts_with(':'))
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

    /// Some programs keep the attributes in an inner object, such as `data`.
    fn attributes(&self, value: &'a RawValue) -> Result<Vec<Attribute<'a>>, Diagnostic> {
        let mut entries = Vec::from_iter(self.object(value)?);
        for (_, inner) in Vec::from_iter(entries.extract_if(.., |(_, value)| value.get().starts_with('{'))) {
            entries.extend(self.object(inner)?);
        }
        let given = entries.into_iter().filter(|(_, value)| value.get() != "null");
        Ok(given
            .map(|(name, value)| Attribute { name: name.into(), value: text(value), span: self.span(value) })
            .collect())
    }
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
    let whole: Object = serde_json::from_str(&source.text).map_err(|error| {
        let line = source.text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum::<usize>();
        let at = source.text.floor_char_boundary(line + error.column().saturating_sub(1));
        bad_file(format!("this is not JSON for a graph: {}", abridged(&error.to_string())), HELP)
            .at(source.span(at..at))
    })?;
    let edges = whole.get("edges").or(whole.get("links")).ok_or_else(|| {
        bad_file("this JSON object has no `edges` or `links`", format!("{HELP}, and a grid is a bare list of its rows"))
    })?;
    let (mut graph, mut places) = (Attributed::default(), Vec::<PlaceId>::new());
    let mut are_names = true;
    for node in whole.get("nodes").map_or(Ok(Vec::new()), |nodes| json.list(nodes))? {
        job.tick(100)?;
        let bare = || vec![Attribute { name: "id".into(), value: text(node), span: json.span(node) }];
        let mut attributes = if node.get().starts_with('{') { json.attributes(node)? } else { bare() };
        let id = take(&mut attributes, ["id", "name"])
            .ok_or_else(|| bad_file("this node has no `id`", HELP).at(json.span(node)))?;
        are_names &= id.value.parse::<usize>().is_err();
        let place = graph.builder.place(&id.value, id.span)?;
        graph.node(place, &attributes);
        places.push(place);
    }
    let is_directed = whole.get("directed").is_some_and(|truth| truth.get() == "true");
    for edge in json.list(edges)? {
        job.tick(100)?;
        let mut attributes = json.attributes(edge)?;
        let mut end = |names: [&str; 2]| {
            let end = take(&mut attributes, names)
                .ok_or_else(|| bad_file(format!("this edge has no `{}`", names[0]), HELP).at(json.span(edge)))?;
            // Older files give the position of a node in their list.
            if let Some(&place) = end.value.parse().ok().filter(|_| are_names).and_then(|at: usize| places.get(at)) {
                return Ok(place);
            }
            let known = graph.builder.places.len();
            match graph.builder.place(&end.value, end.span)? {
                place if place as usize == known && !places.is_empty() => {
                    Err(bad_file(format!("`{}` is not among the nodes", abridged(&end.value)), "add it to them")
                        .at(end.span))
                }
                place => Ok(place),
            }
        };
        let ends = [end(["source", "from"])?, end(["target", "to"])?];
        graph.edge(ends, is_directed, &attributes, job)?;
    }
    graph.finish(job)
}
