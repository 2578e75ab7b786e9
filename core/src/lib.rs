//! The mazes, algorithms and file readers beneath `maze-lang`, which is the crate to use.
//!
//! What is public here is public for that crate and its tests, and may change in any release.

// Each feature is the only user of some of the rest.
#![cfg_attr(not(feature = "images"), allow(dead_code, unused_imports))]
// That is advice for an interface, and these types have only the methods that are used.
#![allow(clippy::len_without_is_empty)]

pub mod base;
pub mod engine;
pub mod formats;
pub mod model;
