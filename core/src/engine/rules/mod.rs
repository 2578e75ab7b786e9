//! Questions with rules, and those about networks, trees and sets.
//!
//! `problem` turns such a question into gates and a topology. `learning` finds a few answers on any maze, and `sweep`
//! counts many on a narrow one.

mod any;
pub mod conflict;
pub mod deduction;
pub(super) mod learning;
mod problem;
pub(super) mod sweep;

pub use any::any;
pub use problem::is_answer;

use crate::model::query::Query;

/// Whether a question is beyond the methods that know only walks.
pub(super) fn are_needed(query: &Query) -> bool {
    query.rules.is_some() || !query.kind.is_walked()
}
