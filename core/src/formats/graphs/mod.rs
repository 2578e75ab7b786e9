//! Graphs written as text: places with names, and the passages between them.

pub(super) mod adjacency;
pub(super) mod arrows;
mod attributed;
mod builder;
pub(super) mod csv;
pub(super) mod dimacs;
pub(super) mod dot;
pub(super) mod edge_list;
pub(super) mod graphml;
pub(super) mod guests;
mod headings;
mod lengths;
pub(super) mod matrix_market;
pub(super) mod mermaid;
pub(super) mod node_link;
mod nodes;
mod records;
mod roles;
pub(super) mod sheet;
mod ways;
