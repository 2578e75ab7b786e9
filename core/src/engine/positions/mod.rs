//! Searches among the positions of a puzzle, which are made only as they are needed.
//!
//! A search gives the positions that the answers can pass through. The caller makes a maze of those, and asks its
//! question there; so an answer is always made of real moves.

mod ball;
mod deepening;
mod dive;
mod front;
mod moves;
mod nearest;
mod rows;
mod store;
mod trial;
mod two_ends;

pub use ball::Ball;
pub use moves::{Move, Moves};
pub use nearest::nearest;
pub use store::Store;
pub use trial::try_out;

use crate::base::budget::Halt;
use crate::base::number::Length;
use crate::model::maze::PlaceId;

/// The rules of a puzzle. A position is some bytes, which only the rules understand.
pub trait Space {
    type Error: From<Halt>;

    /// Hands the moves from these places to `take`, some at a time and in order.
    fn expand(
        &mut self,
        store: &mut Store,
        places: &[PlaceId],
        take: &mut impl FnMut(&mut Store, &Moves) -> Result<(), Self::Error>,
    ) -> Result<(), Self::Error>;

    /// Puts in `moves` those from one position, which need not be in any store.
    fn moves(&mut self, position: &[u8], moves: &mut Moves) -> Result<(), Self::Error>;

    /// It fails at a goal, unless it is 0 there.
    fn estimate(&mut self, position: &[u8]) -> Result<Length, Self::Error>;

    /// Puts in `likeness` some bytes that are the same for positions that are alike.
    fn likeness(&mut self, position: &[u8], likeness: &mut Vec<u8>) -> Result<(), Self::Error>;

    fn refusal(&self, breach: Breach) -> Self::Error;

    /// Adds to an error how the search had come there.
    fn explained(&mut self, error: Self::Error, store: &Store) -> Self::Error;
}

/// Why a search cannot be trusted.
pub enum Breach {
    /// The estimate falls by more than the length of a move.
    Falls { positions: [Vec<u8>; 2], estimates: [Length; 2], length: Length },
    /// A move has no reverse of its own length.
    Irreversible { positions: [Vec<u8>; 2], length: Length },
    /// They are said to be alike. The first is this far from a goal, or nearer; the second is further.
    Unlike { positions: [Vec<u8>; 2], distance: Length },
}

/// Those that a search relies on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Promises {
    pub estimate: bool,
    pub alike: bool,
    /// The search then runs from both ends, and needs targets.
    pub reversible: bool,
}

/// How far a move takes one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Metric {
    Steps,
    Lengths,
}

/// Where a search may go.
pub struct Task<'t> {
    pub starts: &'t Store,
    /// They take the place of the goals.
    pub targets: Option<&'t Store>,
    pub avoided: &'t Store,
    pub metric: Metric,
    /// No longer way is of interest.
    pub most: Length,
    pub promises: Promises,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Aim {
    AnyWay,
    OneBestWay,
    BestWays,
}

pub enum Found {
    /// The positions on some ways to a goal, and whether those are all the best ways.
    Ways {
        positions: Store,
        has_all: bool,
    },
    /// There is none within the bound, though there may be a longer one.
    TooFar,
    NoWay,
}

impl Task<'_> {
    fn is_avoided(&self, hash: u32, position: &[u8]) -> bool {
        !self.avoided.is_empty() && self.avoided.find_hashed(hash, position).is_some()
    }

    fn length(&self, made: &Move) -> Length {
        if self.metric == Metric::Steps { Length::ONE } else { made.length }
    }
}
