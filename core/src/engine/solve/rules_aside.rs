//! The best walks under some rules are often among the best with no rules, which are far easier to find. They are
//! looked for among the first few of those, and then among all that are shortest.

use crate::base::budget::{Budget, Halt};
use crate::engine::network::tight;
use crate::engine::network::trim::trim;
use crate::engine::rules;
use crate::model::maze::Walk;
use crate::model::needs::needs;
use crate::model::query::{Extreme, Query};

pub(super) fn suits(query: &Query) -> bool {
    query.rules.is_some() && query.needs_only(needs![KINDS, USUAL_CLAUSES, SPELLING, TURNS, RULES])
}

/// The first `quantity` answers, or all if there are fewer; `None` if this does not settle which those are.
/// `unruled` gives the first `tried` answers to a question with no rules.
pub(super) fn first(
    query: &Query,
    [quantity, tried]: [usize; 2],
    unruled: impl FnOnce(&Query) -> Result<Vec<Walk>, Halt>,
    budget: &Budget,
) -> Result<Option<Vec<Walk>>, Halt> {
    let Some(own) = query.rules.as_ref().filter(|_| suits(query)) else { return Ok(None) };
    crate::engine::require_whole_build()?;
    let ration = 2_000_000 + 2000 * query.graph.passage_count() as u64;
    if let Some(walks) = budget.trial(ration, || unruled(&Query { rules: None, ..query.clone() }))? {
        let (are_none, are_all) = (walks.is_empty(), walks.len() < tried);
        let mut kept = Vec::new();
        for walk in walks {
            budget.poll()?;
            let mut taken = walk.passages.clone();
            taken.sort_unstable();
            if kept.len() < quantity && own.are_kept_by(&taken) {
                kept.push(walk);
            }
        }
        // If none of the ties keeps the rules, a worse walk may.
        let are_no_more = are_none || (are_all && (query.extreme.is_none() || !kept.is_empty()));
        if kept.len() == quantity || are_no_more {
            return Ok(Some(kept));
        }
    }
    among_the_shortest(query, quantity, 10 * ration, budget)
}

fn among_the_shortest(query: &Query, quantity: usize, ration: u64, budget: &Budget) -> Result<Option<Vec<Walk>>, Halt> {
    if query.extreme == Some(Extreme::Longest) || !query.needs_only(tight::SUPPORTS) {
        return Ok(None);
    }
    let ties = trim(&tight::shortest(query, budget)?.0, budget)?;
    let found = budget.trial(ration, || rules::any(&ties, quantity, &query.graph, budget))?;
    Ok(found.filter(|walks| walks.len() == quantity || (query.extreme.is_some() && !walks.is_empty())))
}
