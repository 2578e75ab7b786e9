//! Text to AST. The only user of pest; it knows nothing of mazes.

pub(crate) mod ast;
mod blocks;
mod body;
mod expression;
mod format;
mod grammar;
pub(crate) mod marks;
mod mistakes;
mod party;
pub mod plain_line;
pub(crate) mod puzzle;
mod question;
mod scan;
mod seating;
mod setting;
pub(crate) mod slicing;
mod text;
pub mod tokens;
pub(crate) mod visit;
pub mod words;

pub use blocks::parse;
pub(crate) use blocks::{is_unfinished, parse_with_marks};
pub(crate) use format::formatted;
pub(crate) use setting::set;
