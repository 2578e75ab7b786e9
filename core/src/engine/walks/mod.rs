//! Walks, which may repeat places and passages. In a maze with no circles every walk is a route, so these methods serve
//! routes and trails there too.

pub(crate) mod acyclic;
pub mod memory;
pub mod powers;
mod progress;
pub mod recurrence;
pub(crate) mod turning;
pub(crate) mod turns_to_go;
pub mod unfold;
