//! Answers that a script takes for a list or a record, and that are shown in ways of their own.

use std::sync::Arc;

use super::{Bulk, MazeValue, Value};
use crate::model::maze::{Maze, PassageId, PlaceId};
use crate::model::moreau;

#[derive(Debug)]
pub(crate) enum Report {
    Analysis(Analysis),
    Chart(Chart),
    Moreau(Moreau),
    Schedule(Schedule),
}

/// What `analyze` gives.
#[derive(Debug)]
pub(crate) struct Analysis {
    pub record: Value,
    pub of: Arc<MazeValue>,
}

/// What `count … by` and `distances` give.
#[derive(Debug)]
pub(crate) struct Chart {
    /// Records of two fields, of which the second is a number.
    pub rows: Value,
    pub over: Over,
}

/// What each row of a chart is about.
#[derive(Debug)]
pub(crate) enum Over {
    Numbers,
    Places(Arc<MazeValue>, Vec<PlaceId>),
    Passages(Arc<MazeValue>, Vec<PassageId>),
}

/// What `moreau` gives.
#[derive(Debug)]
pub(crate) struct Moreau {
    pub rows: Value,
    pub working: Vec<moreau::Row>,
}

/// What `roundtable` gives.
#[derive(Debug)]
pub(crate) struct Schedule {
    /// Each is a list of people.
    pub sittings: Value,
}

impl Report {
    pub(super) fn plain(&self) -> &Value {
        match self {
            Report::Analysis(Analysis { record: plain, .. })
            | Report::Chart(Chart { rows: plain, .. })
            | Report::Moreau(Moreau { rows: plain, .. })
            | Report::Schedule(Schedule { sittings: plain }) => plain,
        }
    }

    pub(super) fn bulk(&self) -> Bulk {
        self.plain().bulk()
    }

    pub(super) fn subject(&self) -> Option<&Maze> {
        match self {
            Report::Analysis(Analysis { of, .. })
            | Report::Chart(Chart { over: Over::Places(of, _) | Over::Passages(of, _), .. }) => Some(&of.maze),
            _ => None,
        }
    }
}

impl From<Report> for Value {
    fn from(report: Report) -> Value {
        Value::Report(Arc::new(report))
    }
}
