//! A maze from nodes and edges that have attributes with names, as in GraphML, node-link JSON and Mermaid.

use std::borrow::Cow;
use std::ops::Range;

use compact_str::CompactString;
use rustc_hash::{FxHashMap, FxHashSet};

use super::builder::{Builder, doubt_two_way};
use super::nodes::{self, NodeAttributes};
use super::roles::{Column, Edge, Entry, Layout, Roles};
use super::ways::{Way, say_it_for_all};
use crate::base::budget::Halt;
use crate::base::diagnostic::Diagnostic;
use crate::base::help::Help;
use crate::base::source::Span;
use crate::base::wording::abridged;
use crate::formats::Job;
use crate::model::maze::{Maze, MazeKind, PlaceId};

#[derive(Clone)]
pub(super) struct Attribute<'a> {
    pub name: Cow<'a, str>,
    pub value: Cow<'a, str>,
    pub span: Span,
}

impl Attribute<'_> {
    pub fn is_true(&self) -> bool {
        ["true", "yes", "1"].iter().any(|word| self.value.trim().eq_ignore_ascii_case(word))
    }
}

struct Pending {
    ends: [PlaceId; 2],
    /// What the format itself says of its way.
    stated: Option<Way>,
    span: Span,
    values: Range<usize>,
}

struct Value {
    column: usize,
    text: CompactString,
    span: Span,
}

/// The edges wait until the end of the file, since only all of them show what each attribute means.
#[derive(Default)]
pub(super) struct Attributed<'a> {
    pub builder: Builder,
    pub is_bridges: bool,
    nodes: FxHashMap<PlaceId, NodeAttributes<'a>>,
    edges: Vec<Pending>,
    values: Vec<Value>,
    columns: Vec<Column>,
    /// By their names in lower case.
    column_numbers: FxHashMap<CompactString, usize>,
}

impl<'a> Attributed<'a> {
    pub fn node(&mut self, place: PlaceId, attributes: &[Attribute<'a>]) {
        let has_label = attributes.iter().any(|attribute| attribute.name.eq_ignore_ascii_case("label"));
        for attribute in attributes {
            let name = match attribute.name.to_lowercase().as_str() {
                "name" | "maintext" if has_label => "xlabel".into(),
                "name" | "maintext" => "label".into(),
                name => name.to_owned().into(),
            };
            self.nodes.entry(place).or_default().set(&Attribute { name, ..attribute.clone() });
        }
    }

    pub fn edge_count(&self) -> usize {
        self.edges.len()
    }

    /// Makes the edge of this number two-way, whatever its format said.
    pub fn make_two_way(&mut self, edge: usize) {
        self.edges[edge].stated = Some(Way::Both);
    }

    /// `stated` is what the format itself says of its way.
    pub fn edge(
        &mut self,
        ends: [PlaceId; 2],
        stated: Option<Way>,
        attributes: &[Attribute],
        span: Span,
        job: &mut Job,
    ) -> Result<(), Diagnostic> {
        job.tick(10 + 10 * attributes.len())?;
        crate::model::maze::admit_passages(self.edges.len() + 1)?;
        job.meter.budget.grow(&mut self.edges, 1).map_err(Halt::into_diagnostic)?;
        job.meter.budget.grow(&mut self.values, attributes.len()).map_err(Halt::into_diagnostic)?;
        let first = self.values.len();
        for Attribute { name, value, span } in attributes.iter().filter(|attribute| !attribute.value.is_empty()) {
            let key = CompactString::from_str_to_lowercase(name);
            let column = *self.column_numbers.entry(key).or_insert(self.columns.len());
            if column == self.columns.len() {
                self.columns.push(Column::new(name, *span));
            }
            self.columns[column].note(value.trim());
            self.values.push(Value { column, text: value.as_ref().into(), span: *span });
        }
        self.edges.push(Pending { ends, stated, span, values: first..self.values.len() });
        Ok(())
    }

    pub fn finish(mut self, job: &mut Job) -> Result<Maze, Diagnostic> {
        let mut roles = Roles::of(&self.columns, Layout::Attributes, job)?;
        let mut disputed = Vec::new();
        for &Pending { ends, stated, span, ref values } in &self.edges {
            let values = &self.values[values.clone()];
            // Of two values the later counts, as a `<data>` does over an attribute in the tag.
            let entry = |column: usize| {
                let value = values.iter().rfind(|value| value.column == column)?;
                Some(Entry { text: &value.text, span: value.span })
            };
            let told = match stated {
                None => roles.way(entry)?.map(|(way, _)| way),
                Some(stated) => {
                    let other = roles.way(entry).ok().flatten().filter(|&(way, _)| way != stated);
                    disputed.extend(other.map(|(way, span)| Edge { ends, way, span }));
                    None
                }
            };
            roles.add(Edge { ends, way: stated.unwrap_or(Way::Both), span }, told, entry, &mut self.builder, job)?;
        }
        self.doubt_ways(&disputed, job);
        let is_way_known = roles.has_ways() || self.edges.iter().any(|edge| edge.stated.is_some());
        roles.lengths.finish(job)?;
        let mut maze = self.builder.finish(job)?;
        nodes::apply(self.nodes, &mut maze);
        doubt_hidden_label(&maze, job);
        if !is_way_known {
            doubt_two_way(&maze, job);
        }
        Ok(Maze { kind: if self.is_bridges { MazeKind::Bridges } else { MazeKind::Maze }, ..maze })
    }

    /// Warns of an attribute that says otherwise than the format. One that calls an edge two-way is true, though, if
    /// another edge leads back.
    fn doubt_ways(&self, disputed: &[Edge], job: &mut Job) {
        if disputed.is_empty() || job.options.one_way.is_some() {
            return;
        }
        let written: FxHashSet<[PlaceId; 2]> = self.edges.iter().map(|edge| edge.ends).collect();
        let is_true = |edge: &&Edge| edge.way == Way::Both && written.contains(&[edge.ends[1], edge.ends[0]]);
        if let Some(edge) = disputed.iter().find(|edge| !is_true(edge)) {
            let message = "this is passed over, since the file says in its own way whether the edge is directed";
            let help = Help::from("make the two agree") + say_it_for_all();
            job.doubt(message, help, Some(edge.span));
        }
    }
}

/// Warns if what a drawing shows on one node is the id of another.
fn doubt_hidden_label(maze: &Maze, job: &mut Job) {
    let is_hidden = |label: &CompactString, places: &[PlaceId]| {
        maze.places.written.get_index_of(label).is_some_and(|place| !places.contains(&(place as PlaceId)))
    };
    if let Some((label, places)) = maze.labels.at_hand().iter().find(|(label, places)| is_hidden(label, places)) {
        let [label, id] = [label, &maze.place_name(places[0])].map(|name| abridged(name));
        let message = format!("`{label}` is the id of one node, and the label of the node whose id is `{id}`");
        job.doubt(message, "name places by their ids, since in a question an id comes before a label", None);
    }
}
