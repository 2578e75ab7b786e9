//! Rules that every answer must keep: as they are written (`formula`), and as the methods see them (`circuit`).

pub mod circuit;
pub mod formula;
mod lowering;

use std::sync::Arc;

use super::clues::Clues;
use super::maze::PassageId;
use crate::base::source::{Source, Span};
use formula::Formula;
pub use lowering::Lowering;

#[derive(Clone, Debug)]
pub struct Rule {
    pub condition: Formula,
    /// Where it is written. A maze may outlast its session, and the span alone would then mean nothing.
    pub source: Arc<Source>,
    pub span: Span,
    pub occasion: Occasion,
}

/// What tells a rule from the others that the same line makes.
#[derive(Clone, Debug)]
pub enum Occasion {
    /// The number of a square that has a clue.
    Clue(Arc<Clues>, usize),
    /// The variables of the loops round it, as in `r = 2, c = 3`.
    Variables(String),
}

/// The rules of one question, with its passages numbered as in the maze.
#[derive(Debug)]
pub struct Rules {
    pub circuit: circuit::Circuit,
    /// One for each rule, in order.
    pub signals: Vec<circuit::Signal>,
}

impl Rules {
    /// If they only need some passages and forbid others: each of those, and whether it is needed.
    pub fn as_passages(&self) -> Option<Vec<(PassageId, bool)>> {
        let parts = self.signals.iter().flat_map(|&signal| self.circuit.conjuncts(signal));
        let passage = |part: circuit::Signal| match self.circuit.node(part.node()) {
            circuit::Node::Input(passage) => Some((*passage, !part.is_negated())),
            _ => None,
        };
        parts.map(passage).collect()
    }

    /// The passages must be in order.
    pub fn are_kept_by(&self, passages: &[PassageId]) -> bool {
        let is_on = self.circuit.evaluated(|id| passages.binary_search(&id).is_ok());
        self.signals.iter().copied().all(is_on)
    }
}
