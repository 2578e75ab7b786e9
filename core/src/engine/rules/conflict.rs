//! Which rules leave a question with no answer.

use batsat::Lit;

use super::learning::{self, Learner};
use crate::base::budget::{Budget, Halt, Meter, unless_spent};
use crate::engine::network::trim::shrink;
use crate::engine::solve::solve;
use crate::model::query::Query;

pub struct Conflict {
    /// By their numbers, in order. There are none if the question has no answer whatever its rules.
    pub rules: Vec<usize>,
    /// Whether the ration was enough to prove that none can be left out.
    pub is_minimal: bool,
}

/// For a question with no answer. `order` has the numbers of its rules, with those that are best left out first.
pub fn find(query: &Query, order: &[usize], ration: u64, budget: &Budget) -> Result<Conflict, Halt> {
    crate::engine::require_whole_build()?;
    let unruled = shrink(&Query { rules: None, ..query.clone() }, budget)?;
    // The rules must stay as they are, to be named.
    let query = Query { rules: query.rules.clone(), ..unruled.clone() };
    if query.is_hopeless() {
        return Ok(Conflict { rules: Vec::new(), is_minimal: true });
    }
    let (learner, switches) = Learner::with_switches(&query, budget)?;
    let mut search = Search { unruled, learner, switches, suspects: order.into(), needed: 0 };
    let is_minimal = unless_spent(search.narrow(&mut budget.rationed(ration)))?.is_some();
    search.suspects.sort_unstable();
    Ok(Conflict { rules: search.suspects, is_minimal })
}

struct Search {
    unruled: Query,
    learner: Learner,
    switches: Vec<Lit>,
    /// These cannot all hold.
    suspects: Vec<usize>,
    /// How many of them, from the first, are known to be needed.
    needed: usize,
}

impl Search {
    /// Tries the suspects without each in turn. One proof often clears many.
    fn narrow(&mut self, meter: &mut Meter) -> Result<(), Halt> {
        self.try_without(None, meter)?;
        while let Some(&suspect) = self.suspects.get(self.needed) {
            if self.try_without(Some(suspect), meter)? {
                self.needed += 1;
            }
        }
        Ok(())
    }

    /// Whether there is then an answer. If not, only the suspects that the proof needs are kept.
    fn try_without(&mut self, left_out: Option<usize>, meter: &mut Meter) -> Result<bool, Halt> {
        let kept = self.suspects.iter().filter(|&&rule| Some(rule) != left_out);
        let assumed = Vec::from_iter(kept.map(|&rule| self.switches[rule]));
        // With no rule to guide it, learning is slow to find its way across a large maze.
        let plainly = || solve(&self.unruled, meter.budget);
        if assumed.is_empty() && meter.budget.trial(meter.left() / 4, plainly)?.flatten().is_some() {
            return Ok(true);
        }
        while let Some(inputs) = self.learner.solve(&assumed, meter)? {
            if learning::is_sound(&self.learner, &inputs, meter.budget)? {
                return Ok(true);
            }
            self.learner.rule_out(&inputs);
        }
        self.suspects.retain(|&rule| self.learner.blames(self.switches[rule]));
        Ok(false)
    }
}
