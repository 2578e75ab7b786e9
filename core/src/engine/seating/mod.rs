//! Couples at a table: how many ways there are to seat them, and the seatings themselves.

pub mod fixed;
pub mod free;
mod links;
pub mod menage;
pub mod moreau;
pub mod recurrence;
pub mod round_table;

use dashu_int::UBig;

use crate::base::budget::{Budget, Halt, Meter};
use crate::base::random::Random;
use crate::model::seating::{Layout, Person, Refusal, Seating, Table, is_host};
use fixed::Board;
use free::Ring;

pub fn count(table: &Table, layout: Layout, budget: &Budget) -> Result<UBig, Halt> {
    match layout.is_free {
        _ if !table.has_rules() => menage::menage(table.couples as u64, layout, budget),
        true => Ring::new(table, layout, budget)?.count(budget),
        false => Board::new(table, layout, budget)?.count(budget),
    }
}

/// How [`count`] would go about it, in words.
pub fn counting_method(table: &Table, layout: Layout, budget: &Budget) -> Result<&'static str, Halt> {
    match layout.is_free {
        _ if !table.has_rules() => Ok(menage::METHOD),
        true => Ring::new(table, layout, budget)?.counting_method(budget),
        false => Board::new(table, layout, budget)?.counting_method(budget),
    }
}

pub fn solve(table: &Table, layout: Layout, budget: &Budget) -> Result<Result<Seating, Refusal>, Halt> {
    let board = Board::new(table, layout, budget)?;
    // A seating with the hosts in their written order is also a free one, and is far easier to find.
    if let Some(seating) = board.list(1, budget)?.pop() {
        return Ok(Ok(seating));
    }
    let ring = Ring::new(table, layout, budget)?;
    if let Some(obstacle) = ring.obstacle() {
        return Ok(Err(Refusal::Obstacle(obstacle)));
    }
    if layout.is_free {
        return Ok(ring.list(1, budget)?.pop().ok_or(Refusal::Exhausted));
    }
    let freely = ring.is_possible(budget)?;
    Ok(Err(board.shortage(budget)?.map_or(Refusal::Exhausted, |shortage| Refusal::Shortage(shortage, freely))))
}

/// So many different seatings, or all if there are fewer. It takes time for those alone.
pub fn list(table: &Table, layout: Layout, quantity: usize, budget: &Budget) -> Result<Vec<Seating>, Halt> {
    match layout.is_free {
        _ if quantity == 0 => Ok(Vec::new()),
        true if table.couples > 0 => Ring::new(table, layout, budget)?.list(quantity, budget),
        _ => Board::new(table, layout, budget)?.list(quantity, budget),
    }
}

/// So many seatings, each drawn uniformly; none if there are none.
pub fn sample(
    table: &Table,
    layout: Layout,
    quantity: usize,
    seed: u64,
    budget: &Budget,
) -> Result<Vec<Seating>, Halt> {
    let random = &mut Random::new(seed);
    match layout.is_free {
        true if table.couples > 0 => Ring::new(table, layout, budget)?.sample(quantity, random, budget),
        _ => Board::new(table, layout, budget)?.sample(quantity, random, budget),
    }
}

/// The meter for the trials of one more sample. Each success so far is a reason to try for longer.
fn patient<'a>(ration: u64, found: &[Seating], budget: &'a Budget) -> Meter<'a> {
    budget.rationed(ration.saturating_mul(1 + found.len() as u64))
}

/// Adds a seating to those found, if there is memory for it.
fn keep(found: &mut Vec<Seating>, seating: Seating, budget: &Budget) -> Result<(), Halt> {
    budget.reserve(size_of_val(&seating[..]))?;
    budget.grow(found, 1)?;
    found.push(seating);
    Ok(())
}
