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
pub mod turns;
pub mod walks;

use crate::base::budget::Halt;

/// The page's first engine is built with `--cfg slim`. Each way into a less usual method asks here first, so that this
/// engine has none of its code.
#[inline(always)]
pub fn require_whole_build() -> Result<(), Halt> {
    if cfg!(slim) { Err(Halt::LeftOut) } else { Ok(()) }
}
