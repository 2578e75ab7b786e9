//! A maze from nodes and edges that have attributes with names, as in GraphML, node-link JSON and Mermaid.

use rustc_hash::FxHashMap;

use super::builder::Builder;
use super::measures::{Attribute, Measures};
use super::nodes::{self, NodeAttributes};
use crate::base::diagnostic::Diagnostic;
use crate::formats::Job;
use crate::model::maze::{Maze, MazeKind, Passage, PlaceId};

#[derive(Default)]
pub(super) struct Attributed<'a> {
    pub builder: Builder,
    pub is_bridges: bool,
    nodes: FxHashMap<PlaceId, NodeAttributes<'a>>,
    measures: Measures,
}

impl<'a> Attributed<'a> {
    pub fn node(&mut self, place: PlaceId, attributes: &[Attribute<'a>]) {
        for attribute in attributes {
            let name = if attribute.name == "name" { "label".into() } else { attribute.name.to_lowercase().into() };
            self.nodes.entry(place).or_default().set(&Attribute { name, ..attribute.clone() });
        }
    }

    pub fn edge(
        &mut self,
        [from, to]: [PlaceId; 2],
        one_way: bool,
        attributes: &[Attribute],
        job: &mut Job,
    ) -> Result<(), Diagnostic> {
        let (one_way, length) = (job.options.one_way.unwrap_or(one_way), self.measures.length(attributes, job)?);
        let name = attributes.iter().find(|attribute| attribute.name == "name");
        self.builder.passage(Passage { from, to, one_way, length }, name.map(|name| (&*name.value, name.span)), job)?;
        self.builder.put_on(attributes.iter().find(|attribute| attribute.name == "line").map(|line| &*line.value));
        Ok(())
    }

    pub fn finish(self, job: &mut Job) -> Result<Maze, Diagnostic> {
        self.measures.finish(job)?;
        let mut maze = self.builder.finish(job)?;
        nodes::apply(self.nodes, &mut maze);
        Ok(Maze { kind: if self.is_bridges { MazeKind::Bridges } else { MazeKind::Maze }, ..maze })
    }
}
