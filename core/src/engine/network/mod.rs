//! The shape of a graph, and ways to make a question smaller without changing its answer.

pub mod blocks;
mod branching;
pub mod colours;
pub mod crossing;
pub mod facts;
pub(crate) mod itinerary;
pub mod nearby;
mod needed;
pub mod onward;
pub(crate) mod ordering;
mod period;
pub mod planarity;
pub(crate) mod tight;
pub mod trim;
pub(crate) mod twins;
