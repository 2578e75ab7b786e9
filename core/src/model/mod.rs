//! What is asked about, and what answers are made of. It knows nothing of syntax.

pub mod board;
pub mod clauses;
pub mod clues;
pub mod distances;
pub mod guided;
mod joining;
pub mod maze;
pub mod moreau;
pub mod needs;
pub mod party;
pub mod query;
pub mod reason;
pub mod rules;
pub mod seating;
pub mod spelling;
pub mod turns;
