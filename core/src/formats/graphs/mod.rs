//! Graphs written as text: places with names, and the passages between them.

pub(super) mod adjacency;
pub(super) mod arrows;
mod attributed;
mod builder;
mod columns;
pub(super) mod csv;
pub(super) mod dimacs;
pub(super) mod dot;
pub(super) mod edge_list;
pub(super) mod graphml;
mod lengths;
pub(super) mod matrix_market;
mod measures;
pub(super) mod mermaid;
pub(super) mod node_link;
mod nodes;
mod records;
pub(super) mod sheet;
