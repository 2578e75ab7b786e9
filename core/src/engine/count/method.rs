//! What a counting method is, and what it is told when the planner asks it for an offer.

use super::spread::Spread;
use super::sweep::Telling;
use crate::base::budget::{Budget, Halt, Meter};
use crate::engine::tally::{Tally, Wanted};
use crate::model::maze::Walk;
use crate::model::query::Query;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Count,
    Pick,
    /// To learn what counting would cost. Splitting the question is left out, since it cannot tell in advance.
    Estimate,
}

/// A way to answer one particular question, prepared and ready to run.
pub trait Method {
    fn describe(&self) -> String;

    /// The estimated steps of a [`Meter`].
    fn effort(&self) -> f64;

    /// Whether it often takes far less than its estimate, and so is worth a brief try.
    fn may_be_lucky(&self) -> bool {
        false
    }

    /// What would make the question easier for it.
    fn advice(&self) -> &'static str {
        "a narrower maze, a tighter bound or `avoiding` would make it easier"
    }

    /// With a `modulus`, which is below 2^63, the count need only be congruent to the true one.
    fn count(&self, query: &Query, modulus: Option<u64>, meter: &mut Meter) -> Result<Tally, Halt>;

    /// Only for a method whose bidder says that it `spreads`.
    fn spread(&self, _: &Query, _: Telling, _: &mut Meter) -> Result<Spread, Halt> {
        Err(Halt::NoMethod)
    }

    fn pick(&self, _: &Query, _: Wanted, _: &mut Meter) -> Result<Vec<Walk>, Halt> {
        unreachable!("a method that can only count makes no offer to pick")
    }
}

/// What a method is told when it is asked for an offer.
#[derive(Clone, Copy)]
pub struct Request<'a> {
    /// Trimmed, and with no need that the method does not support.
    pub query: &'a Query,
    pub purpose: Purpose,
    pub telling: Telling,
    /// The least effort offered so far. Preparing an offer should cost much less.
    pub rival: f64,
    pub budget: &'a Budget,
    pub planner: &'static dyn Planner,
}

pub type Offer = Result<Option<Box<dyn Method>>, Halt>;

/// For a method that turns its question into others, and has those answered by whichever method suits them.
pub trait Planner {
    /// With a `modulus`, the count is only congruent to the true one.
    fn tally(&self, query: &Query, modulus: Option<u64>, budget: &Budget) -> Result<Tally, Halt>;

    fn pick(&self, query: &Query, wanted: Wanted, budget: &Budget) -> Result<Vec<Walk>, Halt>;

    /// The effort of the best method, and its description.
    fn estimate(&self, query: &Query, purpose: Purpose, rival: f64, budget: &Budget) -> Result<(f64, String), Halt>;
}
