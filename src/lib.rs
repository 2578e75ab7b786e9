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
//! A script can read any file with `load`, and a session has no time limit. To run scripts that strangers wrote, start the
//! `maze` program with `--json` and `--timeout`, as a user who may read only what they should see.

mod budget;
mod cli;
mod count;
mod diagnostic;
mod enclosure;
mod eval;
mod export;
mod files;
mod import;
mod limits;
mod lint;
mod manual;
mod maze;
mod network;
mod number;
mod query;
mod random;
mod raster;
mod render;
mod search;
mod seating;
mod session;
mod sets;
mod simplify;
mod solve;
mod source;
mod spelling;
mod syntax;
mod tally;
mod terms;
mod transcript;
mod value;
mod walks;
mod wording;

#[cfg(fuzzing)]
pub mod fuzzing;
#[cfg(all(test, not(fuzzing)))]
mod fuzzing;
#[cfg(test)]
mod properties;

#[doc(hidden)]
pub use cli::main;
pub use diagnostic::Diagnostic;
pub use session::{Answer, Session, check};
