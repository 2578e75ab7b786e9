//! Text formats that are known, and refused by name with what to convert them to.

use super::graphs::graphml;
use super::lines::{self, Line};
use crate::base::source::Source;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Foreign {
    pub name: &'static str,
    pub help: &'static str,
}

const TO_GRAPHML: &str = "save it as GraphML, as Gephi, yEd and networkx can";
const BY_OSMNX: &str = "make a graph of its streets with OSMnx, and save that as GraphML";
const AS_A_TABLE: &str = "it has lines and no junctions; export those as a table of `from,to,length`, as QGIS can";

pub(super) fn recognise(source: &Source, extension: &str) -> Option<Foreign> {
    let text = source.text.trim_start();
    let start = &text[..text.floor_char_boundary(4000)];
    let lines = || lines::of_file(source).filter(|line| !line.is_blank());
    let first = lines().map(|line| line.text.trim().to_lowercase()).take(20).find(|text| !text.starts_with(['%', '#']));
    let root = graphml::root(start);
    let is_tiled = root.as_deref() == Some("map") && start.contains("tilewidth")
        || text.starts_with('{') && text.contains("\"tilewidth\"");
    let (name, help) = match () {
        _ if is_tiled => {
            ("a Tiled map", "export its layer of walls as CSV, and name the tiles that are wall with `wall:`")
        }
        _ if root.as_deref() == Some("gexf") => ("GEXF", TO_GRAPHML),
        _ if first.is_some_and(|first| first.starts_with("*vertices") || first.starts_with("*network")) => {
            ("a Pajek network", TO_GRAPHML)
        }
        _ if root.as_deref() == Some("osm") => ("a map from OpenStreetMap", BY_OSMNX),
        _ if matches!(root.as_deref(), Some("kml" | "gpx")) => ("a map in KML or GPX", AS_A_TABLE),
        _ if is_geojson(text) => ("GeoJSON", AS_A_TABLE),
        _ if start.starts_with("pzprv3") => ("a puzzle from puzz.link", "copy its grid of clues into a file alone"),
        _ if is_gml(start) => ("GML", TO_GRAPHML),
        _ if is_tgf(lines(), extension) => ("TGF", TO_GRAPHML),
        _ => return None,
    };
    Some(Foreign { name, help })
}

fn is_geojson(text: &str) -> bool {
    text.starts_with('{')
        && ["\"FeatureCollection\"", "\"Feature\""].iter().any(|kind| text.contains(kind))
        && !["\"edges\"", "\"links\""].iter().any(|key| text.contains(key))
}

fn is_gml(start: &str) -> bool {
    let is_preamble = |line: &&str| ["Creator", "Version", "#"].iter().any(|word| line.starts_with(word));
    let rest: String =
        start.lines().map(str::trim).skip_while(|line| is_preamble(line) || line.is_empty()).take(2).collect();
    rest.strip_prefix("graph").is_some_and(|rest| rest.trim_start().starts_with('['))
}

/// Numbered nodes, a line with only `#`, and passages between those numbers.
fn is_tgf<'a>(mut lines: impl Iterator<Item = Line<'a>>, extension: &str) -> bool {
    let number = |word: &str| word.parse::<usize>().ok();
    let (mut numbers, mut nodes) = (None::<std::ops::Range<usize>>, 0);
    for line in lines.by_ref().take_while(|line| line.text.trim() != "#") {
        nodes += 1;
        match (line.text.split_whitespace().next().and_then(number), &mut numbers) {
            _ if extension == "tgf" => {}
            (Some(first @ (0 | 1)), None) => numbers = Some(first..first + 1),
            (Some(next), Some(numbers)) if next == numbers.end => numbers.end += 1,
            _ => return false,
        }
    }
    let is_node = |word: &str| number(word).zip(numbers.as_ref()).is_some_and(|(number, all)| all.contains(&number));
    let mut edges = lines.peekable();
    nodes > 1
        && edges.peek().is_some()
        && (extension == "tgf" || edges.all(|line| line.text.split_whitespace().take(2).all(is_node)))
}
