//! A network, a tree or a set: passages in no order.

use std::fmt;
use std::sync::Arc;

use super::fields::{names, none_found};
use super::{MazeValue, Object, Value};
use crate::base::budget::Budget;
use crate::base::diagnostic::Diagnostic;
use crate::base::number::Length;
use crate::model::maze::{Maze, PassageId, PlaceId};
use crate::model::query::Kind;
use crate::model::reason::Reason;

pub(crate) const NETWORK_FIELDS: [&str; 5] = ["found", "length", "steps", "places", "passages"];

#[derive(Clone, Debug)]
pub(crate) struct NetworkValue {
    pub of: Arc<MazeValue>,
    pub kind: Kind,
    /// In the maze's order.
    pub outcome: Result<Vec<PassageId>, Option<Reason>>,
}

impl NetworkValue {
    /// None, if none was found.
    pub fn passages(&self) -> &[PassageId] {
        self.outcome.as_deref().unwrap_or_default()
    }

    pub fn places(&self) -> Vec<PlaceId> {
        self.of.maze.graph.places_touched(self.passages())
    }

    pub fn listed(&self) -> String {
        match self.outcome.as_deref() {
            Err(_) => format!("no {}", self.kind.noun()),
            Ok([]) => "no passages".into(),
            Ok(passages) => Vec::from_iter(passages.iter().map(|&id| self.of.maze.passage_name(id))).join("; "),
        }
    }

    pub fn length(&self) -> Length {
        self.passages().iter().map(|&id| self.of.maze.graph.length(id)).sum()
    }
}

impl Object for NetworkValue {
    fn type_name(&self) -> &'static str {
        "network"
    }

    fn write(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.listed())
    }

    fn weight(&self) -> usize {
        self.passages().len()
    }

    fn field_names(&self) -> &'static [&'static str] {
        &NETWORK_FIELDS
    }

    fn field(&self, name: &str, budget: &Budget) -> Result<Value, Diagnostic> {
        let maze = &self.of.maze;
        let passages = self.passages();
        match name {
            "found" => Ok(Value::Boolean(self.outcome.is_ok())),
            _ if self.outcome.is_err() => Err(none_found(self.kind.noun(), name)),
            "length" => Ok(Value::Number(self.length().into())),
            "steps" => Ok(Value::integer(passages.len())),
            "passages" => names(passages.len(), passages.iter().map(|&id| maze.passage_name(id)), budget),
            _ => {
                let places = self.places();
                names(places.len(), places.into_iter().map(|place| maze.place_name(place)), budget)
            }
        }
    }

    fn subject(&self) -> Option<&Maze> {
        Some(&self.of.maze)
    }
}

impl Value {
    pub fn network(of: Arc<MazeValue>, kind: Kind, outcome: Result<Vec<PassageId>, Option<Reason>>) -> Value {
        Value::Network(Arc::new(NetworkValue { of, kind, outcome }))
    }

    /// Of a walk, some routes or a network that was found: the passages that it takes, in the maze's order.
    pub fn passages_taken(&self) -> Option<Vec<PassageId>> {
        let mut passages = match self {
            Value::Walk(walk) => walk.outcome.as_ref().ok()?.passages.clone(),
            Value::Routes(routes) if !routes.routes.is_empty() => {
                routes.ways().flat_map(|way| way.passages.iter().copied()).collect()
            }
            Value::Network(network) => network.outcome.clone().ok()?,
            _ => return None,
        };
        passages.sort_unstable();
        Some(passages)
    }

    /// For each of two answers, the passages that the other does not take.
    pub fn passages_not_shared(answers: [&Value; 2]) -> [Vec<PassageId>; 2] {
        let taken = answers.map(|answer| answer.passages_taken().unwrap_or_default());
        [0, 1].map(|own| taken[own].iter().copied().filter(|id| taken[1 - own].binary_search(id).is_err()).collect())
    }
}
