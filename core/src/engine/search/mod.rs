//! Exhaustive depth-first search with pruning: the method of last resort, and the quickest way to the first few walks.
//!
//! It takes any question about routes, trails or cycles, and any capped question about walks.

mod anchors;
mod collect;
mod explorer;
mod outlook;
mod straights;

use crate::model::needs::{Needs, needs};
pub use anchors::{anchors, has_one_sense, rest_of_cycle};
pub use collect::{count, each, longest, pick, shortest_first};

pub(crate) const SUPPORTS: Needs = needs![KINDS, USUAL_CLAUSES, SPELLING, TURNS, JOINING];
