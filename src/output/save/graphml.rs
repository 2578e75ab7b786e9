//! A maze in GraphML. Lengths are the attribute `weight`, as networkx and Gephi expect.

use rustc_hash::FxHashMap;

use super::cannot_save;
use crate::base::diagnostic::Diagnostic;
use crate::formats::GRAPHML_PAIR;
use crate::model::maze::{Maze, MazeKind, Passage, PlaceId};

/// What each key is for, its name and its type.
const KEYS: [[&str; 3]; 8] = [
    ["graph", "bridges", "boolean"],
    ["node", "start", "boolean"],
    ["node", "goal", "boolean"],
    ["node", "label", "string"],
    ["node", "labels", "string"],
    ["node", "pos", "string"],
    ["edge", "weight", "double"],
    ["edge", "name", "string"],
];

/// Written plainly, a line end or a tab would be read back as a space.
fn escaped(text: &str) -> String {
    quick_xml::escape::escape(text).replace('\n', "&#10;").replace('\t', "&#9;").replace('\r', "&#13;")
}

fn data(key: &str, value: &str) -> String {
    format!("<data key=\"{key}\">{}</data>", escaped(value))
}

pub(super) fn text(maze: &Maze) -> Result<String, Diagnostic> {
    let graph = &maze.graph;
    let mut text = String::from("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    text += "<graphml xmlns=\"http://graphml.graphdrawing.org/xmlns\">\n";
    let is_paired = |passage: Passage| graph.has_one_way() && !passage.one_way;
    let mut keys = Vec::from(KEYS);
    keys.extend((!maze.lines.is_empty()).then_some(["edge", "line", "string"]));
    keys.extend(graph.passages().any(|(_, passage)| is_paired(passage)).then_some(["edge", GRAPHML_PAIR, "string"]));
    for [kind, name, type_] in keys {
        text += &format!("  <key id=\"{name}\" for=\"{kind}\" attr.name=\"{name}\" attr.type=\"{type_}\"/>\n");
    }
    text += &format!("  <graph edgedefault=\"{}directed\">\n", if graph.has_one_way() { "" } else { "un" });
    if maze.kind == MazeKind::Bridges {
        text += &format!("    {}\n", data("bridges", "true"));
    }
    let mut values: FxHashMap<PlaceId, String> = FxHashMap::default();
    for (places, key) in [(&maze.starts, "start"), (&maze.goals, "goal")] {
        places.iter().for_each(|&place| *values.entry(place).or_default() += &data(key, "true"));
    }
    let mut labels: FxHashMap<PlaceId, Vec<&str>> = FxHashMap::default();
    for (label, places) in maze.labels.iter() {
        places.iter().for_each(|&place| labels.entry(place).or_default().push(label));
    }
    let name = |place: PlaceId| escaped(&maze.place_name(place));
    for place in graph.places() {
        let mut own = values.remove(&place).unwrap_or_default();
        own.extend(labels.get(&place).map(|labels| match labels[..] {
            [only] if !only.trim().is_empty() && only != "\\N" && only != maze.place_name(place) => data("label", only),
            _ => data("labels", &serde_json::json!(labels).to_string()),
        }));
        own.extend(maze.position(place).map(|[row, column]| data("pos", &format!("{column},{}", 0.0 - row))));
        text += &format!("    <node id=\"{}\">{own}</node>\n", name(place));
    }
    for (id, passage) in graph.passages() {
        let mut values = data("weight", &passage.length.to_string());
        values.extend(maze.given_name(id).map(|given| data("name", given)));
        values.extend(maze.lines.get(&id).map(|line| data("line", line)));
        values.extend(is_paired(passage).then(|| data(GRAPHML_PAIR, &format!("p{id}"))));
        let edge = |from, to| format!("    <edge source=\"{}\" target=\"{}\">{values}</edge>\n", name(from), name(to));
        text += &edge(passage.from, passage.to);
        if is_paired(passage) && passage.from != passage.to {
            text += &edge(passage.to, passage.from);
        }
    }
    if text.contains(|c| c < ' ' && c != '\n' || matches!(c, '\u{fffe}' | '\u{ffff}')) {
        return Err(cannot_save("a name has a control character, which XML cannot hold", "`.maze` holds any maze"));
    }
    Ok(text + "  </graph>\n</graphml>\n")
}
