//! Couples at a round table.

pub(crate) mod menage;
