//! Grids whose walls stand between their cells, and the maps of Moving AI.

pub(super) mod box_drawing;
pub(super) mod cell_tables;
pub(super) mod moving_ai;
pub(super) mod posts;
mod row;
pub(super) mod underscores;
