//! The sweep's machine for trails.
//!
//! The passages chosen so far form strands, and a state is the sorted list of their pairs of ends. Strands with the
//! same ends are not told apart, so parallel passages cost little. Sweeping a node adds strands for some of its edges
//! ahead, then joins the ends that lie at it, two by two, in every way.

mod replay;
mod steps;
mod strand;

use super::bag::{Bag, Bags, with_bag_size};
use super::frontier::Frontier;
use super::skeleton::Skeleton;
use super::sweep::{Cost, Key, Machine, Move, mix};
use crate::model::query::Query;
use steps::{Action, Step};
use strand::{Coding, FIRST_SLOT, HERE, OUTSIDE};

pub(super) struct Trails<'a> {
    query: &'a Query,
    skeleton: &'a Skeleton,
    steps: Vec<Step>,
    bags: Bags,
    coding: Coding,
}

/// The ways, cost and choice of the actions of a step that have been done so far.
#[derive(Clone, Copy)]
struct SoFar {
    ways: u64,
    cost: Cost,
    choice: u64,
}

impl SoFar {
    fn leading_to<const W: usize>(self, next: Option<Key<W>>) -> Move<W> {
        Move { next, ways: self.ways, cost: self.cost, choice: self.choice }
    }
}

impl<'a> Trails<'a> {
    /// `None` if too many strands can be loose at once for a key.
    pub fn new(query: &'a Query, skeleton: &'a Skeleton, frontier: &Frontier) -> Option<Trails<'a>> {
        let coding = Coding::new(frontier.width)?;
        let (steps, most_strands) = steps::plan(skeleton, frontier, coding);
        Some(Trails { query, skeleton, steps, bags: Bags::new(most_strands, coding.bits())?, coding })
    }

    fn expand_in<const W: usize, const N: usize>(&self, step: &Step, key: Key<W>, emit: &mut impl FnMut(Move<W>)) {
        let mut strands: Bag<N> = self.bags.unpacked(&key);
        if let Some(slot) = step.arrival {
            strands.map(|strand| self.coding.arrived(strand, slot).0);
        }
        let tips_here = strands.iter().map(|&strand| self.coding.tips_here(strand)).sum();
        self.act(&step.actions, strands, tips_here, SoFar { ways: 1, cost: Cost::default(), choice: 0 }, emit);
    }

    /// Does the actions in every way. Each choice is kept at its own place in the bits of the move's.
    fn act<const W: usize, const N: usize>(
        &self,
        actions: &[(Action, u32)],
        strands: Bag<N>,
        tips_here: usize,
        so_far: SoFar,
        emit: &mut impl FnMut(Move<W>),
    ) {
        let coding = self.coding;
        for (index, &(action, shift)) in actions.iter().enumerate() {
            let later = &actions[index + 1..];
            match action {
                Action::Add { strand, is_required, cost, .. } => {
                    let side = usize::from(coding.tips(strand)[1] == OUTSIDE);
                    let is_end = coding.tips(strand)[side] == OUTSIDE;
                    if is_end && strands.iter().any(|&other| coding.tips(other)[side] == OUTSIDE) {
                        continue;
                    }
                    let tips_then = tips_here + coding.tips_here(strand);
                    if tips_then.is_multiple_of(2) || !matches!(later.first(), Some((Action::Check { .. }, _))) {
                        let taken = SoFar { cost: so_far.cost + cost, choice: so_far.choice | 1 << shift, ..so_far };
                        self.act(later, strands.with(strand), tips_then, taken, emit);
                    }
                    if is_required {
                        return;
                    }
                }
                Action::Check { is_required } if tips_here % 2 == 1 || tips_here == 0 && is_required => return,
                Action::Check { .. } => {}
                Action::Join { .. } if tips_here == 0 => break,
                Action::Join { may_finish } => {
                    let mut rest = strands;
                    let (first, side) = coding.first_tip_here(&rest);
                    let strand = rest.remove(first);
                    coding.partners(&rest, |second, other_side, ways| {
                        let Some((joined, _)) = coding.joined(strand, side, rest[second], other_side) else { return };
                        let choice = so_far.choice | (2 * second as u64 + other_side as u64) << shift;
                        let taken = SoFar { ways: so_far.ways * ways, choice, ..so_far };
                        if coding.tips(joined) != [OUTSIDE; 2] {
                            let mut after = rest;
                            after.remove(second);
                            after.insert(joined);
                            self.act(later, after, tips_here - 2, taken, emit);
                        } else if may_finish && rest.len() == 1 {
                            emit(taken.leading_to(None));
                        }
                    });
                    return;
                }
            }
        }
        let next = self.bags.packed(&strands).expect("the plan allowed for this many strands");
        emit(so_far.leading_to(Some(next)));
    }
}

impl Machine for Trails<'_> {
    fn words(&self) -> usize {
        self.bags.words()
    }

    fn steps(&self) -> usize {
        self.steps.len()
    }

    fn expand<const W: usize>(&self, step: usize, key: Key<W>, emit: &mut impl FnMut(Move<W>)) {
        with_bag_size!(W, self.expand_in(&self.steps[step], key, emit));
    }

    /// A step leaves as many tips at every other slot as there were.
    fn family<const W: usize>(&self, step: usize, key: &Key<W>) -> u64 {
        let affected = self.steps[step].affected | 1 << OUTSIDE | 1 << HERE;
        let scattered = |tip: u16| if affected >> tip & 1 == 1 { 0 } else { mix(0, (tip - FIRST_SLOT).into()) };
        let mut sum = 0u64;
        self.bags.for_each(key, |strand| {
            sum = self.coding.tips(strand).map(scattered).into_iter().fold(sum, u64::wrapping_add)
        });
        sum
    }
}

/// What a frontier node adds to the logarithm of the number of states, by the edges that lead to it.
pub(super) fn weight(swept: usize) -> f64 {
    1.7 * (1.0 + swept as f64).ln()
}
