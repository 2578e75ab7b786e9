//! What the attributes of a DOT file mean for a maze.

use compact_str::CompactString;
use rustc_hash::FxHashMap;

use crate::base::diagnostic::Diagnostic;
use crate::base::number::Length;
use crate::base::source::Span;
use crate::base::wording::abridged;
use crate::formats::graphs::attributed::Attribute;
use crate::formats::graphs::builder::Builder;
use crate::formats::graphs::headings::names_no_measure;
use crate::formats::graphs::lengths::{Lengths, is_measure};
use crate::formats::graphs::nodes::{self, NodeAttributes};
use crate::formats::graphs::roles::{Edge, passed_over};
use crate::formats::graphs::ways::{Topic, Way};
use crate::formats::{Job, bad_file};
use crate::model::maze::{Maze, MazeKind, PlaceId};

/// Graphviz's own numbers for an edge, which only concern its drawing.
const DRAWING: [&str; 9] =
    ["penwidth", "arrowsize", "fontsize", "labelfontsize", "labelangle", "labeldistance", "minlen", "color", "lp"];

#[derive(Clone, Default)]
pub(super) struct EdgeAttributes {
    length: Option<Length>,
    direction: Option<Way>,
    name: Option<Box<(CompactString, Span)>>,
    line: Option<Box<str>>,
}

impl EdgeAttributes {
    /// `is_reversed` if the later statement names the two ends the other way round.
    pub fn update(&mut self, later: &EdgeAttributes, is_reversed: bool) {
        let turned = |direction| match direction {
            Way::Forward if is_reversed => Way::Back,
            Way::Back if is_reversed => Way::Forward,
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
    lengths: Lengths,
    has_lengths: bool,
    /// The first attribute that holds a number and is not taken.
    other: Option<(String, Span)>,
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
            self.has_lengths = true;
            // Graphviz writes `length=""` for an edge that has none.
            edge.length = Some(match value.trim() {
                "" => self.lengths.missing(*span),
                value => self.lengths.read(value, *span, job)?,
            });
        } else if name == "name" {
            edge.name = Some(Box::new((value.as_ref().into(), *span)));
        } else if name == "line" {
            edge.line = Some(value.as_ref().into());
        } else if name == "dir" {
            edge.direction = match value.to_lowercase().as_str() {
                "" => None,
                "forward" => Some(Way::Forward),
                "back" => Some(Way::Back),
                "both" | "none" => Some(Way::Both),
                _ => {
                    let help = "write `forward`, `back`, `both` or `none`";
                    return Err(bad_file(format!("`{}` is not a direction", abridged(value)), help).at(*span));
                }
            };
        } else if let Some(way) = Topic::of(name).way(value).filter(|_| Topic::of(name) < Topic::Direction) {
            edge.direction = edge.direction.or(Some(way));
        } else if !DRAWING.contains(&&**name) && !name.ends_with("port") && !name.ends_with("_lp") {
            let is_first = self.other.is_none() && is_measure(value) && !names_no_measure(name);
            if is_first {
                self.other = Some((name.to_string(), *span));
            }
        }
        Ok(())
    }

    fn tell_of_lengths(&self, job: &mut Job) -> Result<(), Diagnostic> {
        match (&job.options.length, &self.other) {
            (name, _) if self.has_lengths => {
                job.remarks.push(format!("lengths from `{}`", abridged(name.as_deref().unwrap_or("length"))));
            }
            (Some(name), other) => {
                let offer =
                    |(other, _): &(String, Span)| job.offers(&[("length", other, "takes the numbers that there are")]);
                let help =
                    other.as_ref().map(offer).unwrap_or_default() + "with no `length:`, the usual lengths are taken";
                return Err(bad_file(format!("no edge has an attribute called `{}`", abridged(name)), help));
            }
            (None, Some((name, span))) => passed_over(name, *span, job),
            (None, None) => {}
        }
        Ok(())
    }

    /// `leaves_out_ones` if an edge with no length is known to be of length 1.
    pub fn maze(
        mut self,
        mut builder: Builder,
        nodes: FxHashMap<PlaceId, NodeAttributes>,
        edges: &[(Edge, EdgeAttributes)],
        leaves_out_ones: bool,
        job: &mut Job,
    ) -> Result<Maze, Diagnostic> {
        self.tell_of_lengths(job)?;
        for (edge, attributes) in edges {
            let length = match attributes.length {
                Some(length) => length,
                None if leaves_out_ones => Length::ONE,
                None => self.lengths.missing(edge.span),
            };
            let passage = attributes.direction.unwrap_or(edge.way).passage(edge.ends, length);
            builder.passage(passage, attributes.name.as_deref().map(|(name, span)| (name.as_str(), *span)), job)?;
            builder.put_on(attributes.line.as_deref());
        }
        self.lengths.finish(job)?;
        let mut maze = builder.finish(job)?;
        nodes::apply(nodes, &mut maze);
        Ok(Maze { kind: if self.is_bridges { MazeKind::Bridges } else { MazeKind::Maze }, ..maze })
    }
}
