//! A language for maze and bridge puzzles: solve them, and count their routes exactly.
//!
//! A [`Session`] runs scripts and gives their [`Answer`]s, as text or as JSON. [`check`] finds the mistakes in a script
//! without answering its questions. Both report through [`Diagnostic`].
//!
//! ```
//! let mut session = maze_lang::Session::new();
//! session.run("monk.maze", "bridges monk { island -- near, far times 2; near -- far; start near }").unwrap();
//! let answers = session.run("question.maze", "count monk").unwrap();
//! assert_eq!(answers[0].to_string(), "16");
//! assert_eq!(answers[0].to_json(), r#"{"line":1,"type":"number","value":"16"}"#);
//!
//! let mistakes = maze_lang::check("typo.maze", "count grid(3, 3) from (4, 1)");
//! assert_eq!(mistakes[0].code(), "maze::unknown_place");
//! assert_eq!(mistakes[0].position(), Some((1, 23)));
//! ```
//!
//! [`Session::execute`] also gives the warnings, and the answers that came before an error. A session can be given
//! limits on time, memory and threads, and can be stopped from another thread. They take effect when the work next
//! looks, which one enormous multiplication may put off.
//!
//! By default a script can `load` any file that the process can read. To keep it from the disk, give the session a
//! [`Host`] of your own.
//!
//! # Features
//!
//! These are on by default. With none, the library builds for any target that has `std`, and answers on one thread.
//!
//! | Feature | Gives |
//! |---|---|
//! | `os` | the default host: files, the clock, the number of cores and the memory in use |
//! | `threads` | counting on several threads |
//! | `images` | loading images, cutting a shape to one or to letters, and saving as PNG or PDF |
//! | `workbooks` | loading `.xlsx` and `.ods` files |
//! | `cli` | the `maze` program |
//!
//! `playground` is for the web page alone, and is no part of the interface.

// Each feature is the only user of some of the rest.
#![cfg_attr(not(all(feature = "cli", feature = "images")), allow(dead_code, unused_imports))]
// A part that is public for its tests need not make public all that it mentions.
#![allow(private_interfaces, private_bounds)]

// Some rooms are public so that `tests/inside` can reach them. The interface is only what `pub use` names below.
mod api;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[cfg(all(feature = "cli", feature = "images"))]
#[doc(hidden)]
pub mod fuzzing;
#[doc(hidden)]
pub mod ide;
#[cfg(feature = "os")]
mod os;
mod output;
#[doc(hidden)]
pub mod runtime;
#[doc(hidden)]
pub mod syntax;
#[cfg(feature = "playground")]
#[doc(hidden)]
pub mod web;

use maze_core::{base, engine, formats, model};

pub use api::answer::{Answer, Report};
pub use api::builder::MazeBuilder;
pub use api::parts::{Course, MazeView, Passage};
pub use api::session::{Canceller, Session};
pub use api::value::Value;
pub use base::diagnostic::Diagnostic;
pub use base::help::{OptionValue, Suggestion};
/// What a [`Session`] uses for files, time, threads and memory.
///
/// ```
/// use std::{io, path::Path};
///
/// struct OneFile;
///
/// impl maze_lang::Host for OneFile {
///     fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
///         if path == "yard.txt" { Ok(b"S.#\n..G\n".into()) } else { Err(io::ErrorKind::NotFound.into()) }
///     }
/// }
///
/// let answers = maze_lang::Session::with_host(OneFile).run("", r#"count load("yard.txt")"#).unwrap();
/// assert_eq!(answers[0].to_string(), "2");
/// ```
///
pub use base::host::Host;
#[cfg(feature = "cli")]
pub use cli::run_program;

impl Session {
    /// A session in which nothing is declared. Its host is the operating system; without the feature `os`, it has none.
    pub fn new() -> Session {
        #[cfg(feature = "os")]
        let host = os::Os::new(None);
        #[cfg(not(feature = "os"))]
        let host = base::host::Bare;
        Session::with_host(host)
    }
}

impl Default for Session {
    fn default() -> Session {
        Session::new()
    }
}

/// Finds the errors and warnings in a script as `maze check` does: it builds every maze, and answers no question.
/// `path` is used as in [`Session::run`].
pub fn check(path: impl AsRef<std::path::Path>, script: &str) -> Vec<Diagnostic> {
    Session::new().check(path, script)
}
