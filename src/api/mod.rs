//! The library: sessions, and what they give back.

pub(crate) mod answer;
pub(crate) mod builder;
pub(crate) mod files;
mod outlet;
pub(crate) mod saving;
pub(crate) mod session;
mod transcript;
pub(crate) mod value;
