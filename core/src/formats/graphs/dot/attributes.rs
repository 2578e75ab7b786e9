//! What the attributes of a DOT file mean for a maze.

use compact_str::CompactString;
use rustc_hash::FxHashMap;

use crate::base::diagnostic::Diagnostic;
use crate::base::number::Length;
use crate::base::source::Span;
use crate::base::wording::abridged;
use crate::formats::graphs::builder::Builder;
use crate::formats::graphs::measures::{Attribute, Measures};
use crate::formats::graphs::nodes::{self, NodeAttributes};
use crate::formats::{Job, bad_file};
use crate::model::maze::{Maze, MazeKind, Passage, PlaceId};

/// Graphviz's own numbers for an edge, which only concern its drawing.
const DRAWING: [&str; 9] =
    ["penwidth", "arrowsize", "fontsize", "labelfontsize", "labelangle", "labeldistance", "minlen", "color", "lp"];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Direction {
    Forward,
    Back,
    Both,
}

#[derive(Clone, Default)]
pub(super) struct EdgeAttributes {
    length: Option<Length>,
    direction: Option<Direction>,
    name: Option<Box<(CompactString, Span)>>,
    line: Option<Box<str>>,
}

impl EdgeAttributes {
    /// `is_reversed` if the later statement names the two ends the other way round.
    pub fn update(&mut self, later: &EdgeAttributes, is_reversed: bool) {
        let turned = |direction| match direction {
            Direction::Forward if is_reversed => Direction::Back,
            Direction::Back if is_reversed => Direction::Forward,
            _ => direction,
        };
        self.length = later.length.or(self.length);
        self.direction = later.direction.map(turned).or(self.direction);
        self.line = later.line.clone().or(self.line.take());
        self.name = later.name.clone().or(self.name.take());
    }
}

#[derive(Default)]
pub(super) struct Meanings {
    measures: Measures,
    is_bridges: bool,
}

impl Meanings {
    pub fn of_graph(&mut self, attribute: &Attribute) {
        self.is_bridges |= attribute.name == "bridges" && attribute.is_true();
    }

    pub fn of_edge(
        &mut self,
        attribute: &Attribute,
        edge: &mut EdgeAttributes,
        job: &mut Job,
    ) -> Result<(), Diagnostic> {
        let Attribute { name, value, span } = attribute;
        if name == job.options.length.as_deref().unwrap_or("length") {
            edge.length = Some(self.measures.take(attribute, job)?);
        } else if name == "name" {
            edge.name = Some(Box::new((value.as_ref().into(), *span)));
        } else if name == "line" {
            edge.line = Some(value.as_ref().into());
        } else if name == "dir" {
            edge.direction = match value.to_lowercase().as_str() {
                "" => None,
                "forward" => Some(Direction::Forward),
                "back" => Some(Direction::Back),
                "both" | "none" => Some(Direction::Both),
                _ => {
                    let help = "write `forward`, `back`, `both` or `none`";
                    return Err(bad_file(format!("`{}` is not a direction", abridged(value)), help).at(*span));
                }
            };
        } else if !DRAWING.contains(&&**name) && !name.ends_with("port") && !name.ends_with("_lp") {
            self.measures.pass_over(attribute);
        }
        Ok(())
    }

    pub fn maze(
        self,
        mut builder: Builder,
        nodes: FxHashMap<PlaceId, NodeAttributes>,
        edges: &[([PlaceId; 2], EdgeAttributes)],
        is_directed: bool,
        job: &mut Job,
    ) -> Result<Maze, Diagnostic> {
        self.measures.finish(job)?;
        for ([from, to], attributes) in edges {
            let direction =
                attributes.direction.unwrap_or(if is_directed { Direction::Forward } else { Direction::Both });
            let (&from, &to) = if direction == Direction::Back { (to, from) } else { (from, to) };
            let passage = Passage {
                from,
                to,
                one_way: direction != Direction::Both,
                length: attributes.length.unwrap_or(Length::ONE),
            };
            builder.passage(passage, attributes.name.as_deref().map(|(name, span)| (name.as_str(), *span)), job)?;
            builder.put_on(attributes.line.as_deref());
        }
        let mut maze = builder.finish(job)?;
        nodes::apply(nodes, &mut maze);
        Ok(Maze { kind: if self.is_bridges { MazeKind::Bridges } else { MazeKind::Maze }, ..maze })
    }
}
