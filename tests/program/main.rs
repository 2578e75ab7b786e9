//! Tests of the `maze` program as a user meets it. They are one binary, so that it is linked once.

mod clues;
mod command_line;
#[cfg(target_os = "linux")]
mod confined;
mod diagnostics;
mod documents;
mod errors;
mod examples;
mod extremes;
mod files;
mod formats;
mod graphs;
mod grids;
mod image_doubts;
mod image_kinds;
mod images;
mod keeping;
mod language;
mod lsp;
mod making;
mod pages;
mod parties;
mod pictures;
#[cfg(unix)]
mod repl;
mod rewriting;
mod rooms;
mod rules;
mod saving;
mod searches;
mod seatings;
mod support;
mod turns;
mod walking;
mod warnings;
mod workbooks;
