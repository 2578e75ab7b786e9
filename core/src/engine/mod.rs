//! The algorithms, one a file. They know nothing of syntax, spans or printing.

pub mod count;
pub mod generators;
pub mod layout;
pub mod making;
pub mod network;
pub mod party;
pub mod positions;
pub mod rules;
pub mod search;
pub mod seating;
pub mod simplify;
pub mod solve;
pub mod tally;
pub mod walks;

pub mod turns;
