//! The shape of a graph, and ways to make a question smaller without changing its answer.

pub(crate) mod blocks;
pub(crate) mod colours;
pub(crate) mod facts;
pub(crate) mod itinerary;
pub(crate) mod nearby;
pub(crate) mod onward;
pub(crate) mod ordering;
mod period;
pub(crate) mod tight;
pub(crate) mod trim;
pub(crate) mod twins;

pub(crate) mod planarity;
