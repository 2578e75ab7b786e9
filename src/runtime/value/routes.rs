//! The answer to a question with `joining`.

use std::fmt;
use std::sync::Arc;

use super::{MazeValue, Object, Value, WalkValue};
use crate::base::budget::Budget;
use crate::base::diagnostic::Diagnostic;
use crate::base::number::Length;
use crate::model::maze::{Maze, Walk};
use crate::model::query::Kind;
use crate::model::reason::Reason;

pub(crate) const ROUTES_FIELDS: [&str; 5] = ["found", "routes", "steps", "length", "turns"];

#[derive(Debug)]
pub(crate) struct RoutesValue {
    pub of: Arc<MazeValue>,
    /// In the order of the pairs; none if none were found.
    pub routes: Vec<Value>,
    /// Why there are none, if that is known.
    pub reason: Option<Reason>,
}

impl RoutesValue {
    /// The clue at the start of each route, if all have one.
    pub fn clues(&self) -> Option<Vec<String>> {
        let clues = rustc_hash::FxHashMap::from_iter(self.of.maze.clues());
        self.ways().map(|way| Some(clues.get(&way.first)?.to_string())).collect()
    }

    /// One for each route, to stand in for clues.
    pub fn spare_letters(&self) -> Vec<String> {
        ('A'..='Z').chain('a'..='z').cycle().take(self.routes.len()).map(String::from).collect()
    }

    pub fn walks(&self) -> impl Iterator<Item = &WalkValue> {
        self.routes.iter().filter_map(|route| if let Value::Walk(walk) = route { Some(&**walk) } else { None })
    }

    pub fn ways(&self) -> impl Iterator<Item = &Walk> {
        self.walks().flat_map(|walk| &walk.outcome)
    }

    pub fn steps(&self) -> usize {
        self.ways().map(|way| way.passages.len()).sum()
    }

    pub fn length(&self) -> Length {
        self.ways().map(|way| way.length(&self.of.maze.graph)).sum()
    }
}

impl Object for RoutesValue {
    fn type_name(&self) -> &'static str {
        "routes"
    }

    fn write(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.routes.is_empty() {
            return f.write_str("no routes");
        }
        for (index, route) in self.routes.iter().enumerate() {
            write!(f, "{}{route}", if index > 0 { "; " } else { "" })?;
        }
        Ok(())
    }

    fn weight(&self) -> usize {
        self.steps()
    }

    fn field_names(&self) -> &'static [&'static str] {
        &ROUTES_FIELDS
    }

    fn field(&self, name: &str, budget: &Budget) -> Result<Value, Diagnostic> {
        match name {
            "found" => Ok(Value::Boolean(!self.routes.is_empty())),
            _ if self.routes.is_empty() => Err(super::fields::none_found("set of routes", name)),
            "routes" => Value::list(self.routes.clone()),
            "steps" => Ok(Value::integer(self.steps())),
            "length" => Ok(Value::Number(self.length().into())),
            _ => {
                let headings = self.of.headings(budget)?;
                Ok(Value::integer(self.ways().map(|way| headings.turns(way, &self.of.maze, false)).sum::<usize>()))
            }
        }
    }

    fn subject(&self) -> Option<&Maze> {
        Some(&self.of.maze)
    }
}

impl Value {
    pub fn routes(of: Arc<MazeValue>, routes: Option<Vec<Walk>>) -> Value {
        let routes =
            routes.into_iter().flatten().map(|route| Value::walk(of.clone(), Kind::Routes, Ok(route))).collect();
        Value::Routes(Arc::new(RoutesValue { of, routes, reason: None }))
    }

    pub fn no_routes(of: Arc<MazeValue>, reason: Option<Reason>) -> Value {
        Value::Routes(Arc::new(RoutesValue { of, routes: Vec::new(), reason }))
    }
}
