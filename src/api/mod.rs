//! The library: sessions, and what they give back.

pub(crate) mod answer;
pub(crate) mod builder;
pub(crate) mod files;
#[cfg(any(feature = "cli", feature = "playground"))]
pub(crate) mod order;
mod outlet;
pub(crate) mod parts;
#[cfg(any(feature = "cli", feature = "playground"))]
pub(crate) mod reception;
pub(crate) mod saving;
pub(crate) mod session;
mod transcript;
pub(crate) mod value;
