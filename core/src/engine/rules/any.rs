//! Whichever answers are found first. The methods take turns, each with a ration of steps that grows.

use super::learning::Answers;
use crate::base::budget::{Budget, Halt, unless_spent};
use crate::engine::network::trim::shrink;
use crate::engine::tally::Wanted;
use crate::engine::{count, solve};
use crate::model::maze::{Graph, Walk};
use crate::model::query::{Kind, Query};

/// Enough for nearly any published puzzle.
const FIRST_RATION: u64 = 20_000_000;
/// Learning goes on from where it was, and is the likelier to end first. So its rival has a fraction of its steps.
const RIVAL_SHARE: u64 = 4;

/// Up to `quantity` different answers, numbered as in the maze. With an extreme, they tie for it.
pub fn any(query: &Query, quantity: usize, maze: &Graph, budget: &Budget) -> Result<Vec<Walk>, Halt> {
    let is_ruled = super::are_needed(query);
    let rival = || match quantity {
        1 if !is_ruled || query.extreme.is_some() => Ok(Vec::from_iter(solve::solve(query, budget)?)),
        _ if is_ruled => count::pick(query, Wanted::Distinct(quantity), budget),
        _ => solve::list(query, quantity, maze, budget),
    };
    if query.extreme.is_some() || query.kind == Kind::Walks {
        return rival();
    }
    let size = query.graph.passage_count() as u64;
    if quantity == 1 && solve::spanning::suits(query) {
        return solve::solve(query, budget).map(Vec::from_iter);
    }
    // With no rules and no pairs, the shortest are usually at hand.
    if !is_ruled && query.links.is_empty() {
        let ration = 1_000_000 + (200 * size).saturating_mul(quantity as u64);
        if let Some(walks) = budget.within_steps(ration, rival)? {
            return Ok(walks);
        }
    }
    crate::engine::require_whole_build()?;
    let trimmed = shrink(query, budget)?;
    if trimmed.is_hopeless() {
        return Ok(Vec::new());
    }
    let mut answers = Answers::new(&trimmed, budget)?;
    let mut walks = Vec::new();
    let mut ration = FIRST_RATION + 1000 * size;
    let mut has_rival = true;
    loop {
        budget.announce("clause learning\nmore rules or a smaller maze would make it easier".into());
        let mut meter = budget.rationed(ration);
        while walks.len() < quantity {
            match unless_spent(answers.next(&mut meter))? {
                Some(Some(found)) => walks.extend(found.picked(Wanted::Distinct(quantity - walks.len()), budget)?),
                Some(None) => return Ok(walks),
                None => break,
            }
        }
        if walks.len() == quantity {
            return Ok(walks);
        }
        match has_rival.then(|| budget.within_steps(ration / RIVAL_SHARE, rival)) {
            Some(Ok(Some(walks))) => return Ok(walks),
            Some(Err(halt)) if halt.is_too_hard() => has_rival = false,
            Some(Err(halt)) => return Err(halt),
            Some(Ok(None)) | None => {}
        }
        ration = ration.saturating_mul(3);
    }
}
