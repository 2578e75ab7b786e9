//! What every other room stands on: spans, the one error type, budgets, exact numbers and seeded randomness.

pub mod budget;
pub mod curve;
pub mod diagnostic;
pub(crate) mod dijkstra;
pub mod help;
pub mod host;
pub mod limits;
pub mod number;
pub mod point;
pub mod random;
pub mod sets;
pub mod source;
pub mod squeezed;
pub(crate) mod union_find;
pub mod wording;
