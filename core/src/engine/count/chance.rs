//! The chance that some start leads to some goal, when each passage is open by chance.
//!
//! The sweep takes one passage at a time. A state says which places of the frontier lead to which, which a start leads
//! to, and which lead to a goal.

use std::sync::Arc;

use dashu_int::UBig;

use super::order::Search;
use super::sweep::{self, Cost, Key, Machine, Move, Packing, Scoring};
use crate::base::budget::{Budget, Halt};
use crate::base::number::{admit_bits, log2};
use crate::base::sets::set_of;
use crate::engine::network::trim::trim;
use crate::model::maze::{Maze, Passage};
use crate::model::query::{Kind, Query};

const WIDEST: usize = 40;

/// Sets of slots, as bits.
type Slots = u64;

struct Step {
    slots: [usize; 2],
    one_way: bool,
    /// The slots that begin with this step as a start, and as a goal; and those that end with it.
    starts: Slots,
    goals: Slots,
    leaving: Slots,
    /// Whether a start, and a goal, is still to come.
    has_later: [bool; 2],
}

/// The first two fields are the slots that a start leads to, and those that lead to a goal. For each other slot, a
/// field has those that it leads to. Once a start leads to a goal, both are full and nothing else matters.
struct Reach {
    steps: Vec<Step>,
    packing: Packing,
    /// How many cases an open passage stands for, and a shut one; with `None`, open ones are counted as the cost.
    ways: Option<[u64; 2]>,
}

/// The ways and the cases, when `open` of every `all` passages are open.
pub fn of_a_way(maze: &Maze, open: &UBig, all: &UBig, budget: &Budget) -> Result<[UBig; 2], Halt> {
    crate::engine::require_whole_build()?;
    let places = maze.graph.place_count();
    let (from, to) = (set_of(places, maze.starts.iter().copied()), set_of(places, maze.goals.iter().copied()));
    let query = trim(&Query::new(Arc::clone(&maze.graph), Kind::Routes).between(from, to), budget)?;
    if query.is_hopeless() || !query.from.is_disjoint(&query.to) || open.is_zero() || open == all {
        return Ok([
            UBig::from(!query.is_hopeless() && (!open.is_zero() || !query.from.is_disjoint(&query.to))),
            UBig::ONE,
        ]);
    }
    let (passages, shut) = (query.graph.passage_count(), all - open);
    admit_bits(2.0 * passages as f64 * log2(all)).or(Err(Halt::TooManyDigits))?;
    let ways = u32::try_from(all).ok().map(|_| [open, &shut].map(|ways| u64::try_from(ways).unwrap_or_default()));
    let machine = Reach::new(&query, ways, budget)?;
    let mut total = UBig::ZERO;
    let mut add = |cost: Cost, count: UBig| {
        total += if ways.is_some() || count.is_zero() {
            count
        } else {
            count * open.pow(cost.main as usize) * shut.pow(passages - cost.main as usize)
        };
    };
    budget.announce("a frontier sweep over which places lead to which\na narrower maze would make it easier".into());
    sweep::by_cost(
        &machine,
        &Scoring::plain(ways.is_none().then_some(passages as u64)),
        &[],
        &mut budget.meter(),
        &mut add,
    )?;
    Ok([total, all.pow(passages)])
}

impl Reach {
    fn new(query: &Query, ways: Option<[u64; 2]>, budget: &Budget) -> Result<Reach, Halt> {
        let graph = &query.graph;
        let neighbours = |place| {
            let mut others: Vec<u32> = graph.links(place).map(|link| link.other).collect();
            others.sort_unstable();
            others
        };
        let neighbours: Vec<Vec<u32>> = graph.places().map(neighbours).collect();
        let search = Search::new(&neighbours, &|_, _, _| 1.3).trusting_weights();
        let mut step_of = vec![0; graph.place_count()];
        search
            .best(20.0, f64::INFINITY, budget)?
            .nodes
            .iter()
            .enumerate()
            .for_each(|(step, &place)| step_of[place as usize] = step);
        let mut passages: Vec<Passage> = graph.passages().map(|(_, passage)| passage).collect();
        passages.sort_by_key(|passage| {
            let [a, b] = [passage.from, passage.to].map(|end| step_of[end as usize]);
            (a.min(b), a.max(b))
        });
        let (mut left, mut slot_of): (Vec<usize>, _) =
            (neighbours.iter().map(Vec::len).collect(), vec![None; graph.place_count()]);
        let (mut in_use, mut width, mut steps) = (0u64, 2, Vec::new());
        let mut later = [query.from.count_ones(..), query.to.count_ones(..)];
        for passage in passages {
            let mut step = Step {
                slots: [0; 2],
                one_way: passage.one_way,
                starts: 0,
                goals: 0,
                leaving: 0,
                has_later: [false; 2],
            };
            for (end, place) in [passage.from as usize, passage.to as usize].into_iter().enumerate() {
                let slot = *slot_of[place].get_or_insert_with(|| {
                    let slot = in_use.trailing_ones() as usize;
                    (in_use, width) = (in_use | 1 << slot, width.max(slot + 1));
                    (step.starts, step.goals) = (
                        step.starts | u64::from(query.from[place]) << slot,
                        step.goals | u64::from(query.to[place]) << slot,
                    );
                    later = [later[0] - usize::from(query.from[place]), later[1] - usize::from(query.to[place])];
                    slot
                });
                left[place] -= 1;
                (step.slots[end], step.leaving) = (slot, step.leaving | u64::from(left[place] == 0) << slot);
            }
            (in_use, step.has_later) = (in_use & !step.leaving, later.map(|count| count > 0));
            steps.push(step);
            if width > WIDEST {
                return Err(Halt::TooWide);
            }
        }
        Ok(Reach { steps, packing: Packing::new(width + 2, (1 << width) - 1).ok_or(Halt::TooWide)?, ways })
    }
}

/// The fields of a key.
#[derive(Clone, Copy)]
struct State {
    reached: Slots,
    arriving: Slots,
    onward: [Slots; WIDEST],
}

impl State {
    #[inline(always)]
    fn open(&mut self, from: usize, to: usize, width: usize) {
        let beyond = self.onward[to] | 1 << to;
        if self.reached >> from & 1 == 1 {
            self.reached |= beyond;
            return;
        }
        let is_arriving = self.arriving >> to & 1 == 1;
        for (slot, onward) in self.onward[..width].iter_mut().enumerate() {
            if slot == from || *onward >> from & 1 == 1 {
                *onward |= beyond & !(1 << slot);
                self.arriving |= u64::from(is_arriving) << slot;
            }
        }
    }
}

impl Machine for Reach {
    fn words(&self) -> usize {
        self.packing.words()
    }

    fn steps(&self) -> usize {
        self.steps.len()
    }

    fn expand<const W: usize>(&self, index: usize, key: Key<W>, emit: &mut impl FnMut(Move<W>)) {
        let (step, packing, width) = (&self.steps[index], &self.packing, self.packing.len() - 2);
        let mut state = State {
            reached: packing.get(&key, 0) | step.starts,
            arriving: packing.get(&key, 1) | step.goals,
            onward: [0; WIDEST],
        };
        state.onward[..width].iter_mut().zip(2..).for_each(|(onward, field)| *onward = packing.get(&key, field));
        for is_open in [false, true] {
            if is_open {
                state.open(step.slots[0], step.slots[1], width);
                if !step.one_way {
                    state.open(step.slots[1], step.slots[0], width);
                }
            }
            let (mut next, has_a_way) = ([0; W], state.reached & state.arriving != 0);
            let ends = if has_a_way {
                [(1 << width) - 1; 2]
            } else {
                [state.reached, state.arriving].map(|slots| slots & !step.leaving)
            };
            if !has_a_way && (0..2).any(|end| ends[end] == 0 && !step.has_later[end]) {
                continue;
            }
            // Where a place leads no longer matters once a start leads to it, or it leads to a goal.
            let undecided = !(ends[0] | ends[1] | step.leaving);
            ends.into_iter().enumerate().for_each(|(field, slots)| packing.set(&mut next, field, slots));
            (0..width)
                .filter(|slot| undecided >> slot & 1 == 1)
                .for_each(|slot| packing.set(&mut next, slot + 2, state.onward[slot] & undecided));
            let (ways, cost) = (
                self.ways.map_or(1, |ways| ways[usize::from(!is_open)]),
                Cost { main: u64::from(is_open && self.ways.is_none()), extra: 0 },
            );
            emit(Move { next: (index + 1 < self.steps.len()).then_some(next), ways, cost, choice: 0 });
        }
    }

    /// One passage can change what every place leads to.
    fn family<const W: usize>(&self, _: usize, _: &Key<W>) -> u64 {
        0
    }
}
