//! The sweep's machine for turns, and for routes that join several pairs.
//!
//! Whether a walk turns depends on the very passages that it takes, so this frontier is made of passages, not places. A
//! state says of each whether it is used; and if so, where the other end of its strand is, and which ways that can be
//! walked. Sweeping a place joins its ports two by two: passages behind and ahead, and the ends that may lie there.

mod plan;
mod replay;

use super::flow::{EITHER, Flow, flipped};
use super::method::{Method, Offer, Request};
use super::spread::Spread;
use super::sweep::{self, Cost, Key, Machine, Move, Packing, Scoring, Telling, mix};
use crate::base::budget::{Halt, Meter};
use crate::engine::tally::{Tally, Wanted};
use crate::model::maze::Walk;
use crate::model::needs::needs;
use crate::model::query::{By, Kind, Query};
use plan::{Port, Side, Step};

/// A strand, as seen from one of its ends. The far one is a slot, or past the slots, an end of a whole route.
#[derive(Clone, Copy)]
struct Tip {
    far: usize,
    flow: Flow,
}

struct Strands {
    query: Query,
    scoring: Scoring,
    steps: Vec<Step>,
    packing: Packing,
    /// 0 where every passage is two-way.
    flow_bits: u32,
    /// Whether the two ends of a route are told apart: the start has an even number, and its goal the next.
    has_directions: bool,
    /// The top bit of every field, and all its others.
    top_bits: Vec<u64>,
    lower_bits: Vec<u64>,
    effort: f64,
}

pub(super) fn offer(request: Request) -> Offer {
    let Request { query, telling, budget, .. } = request;
    if query.is_hopeless() || !query.needs().intersects(needs![TURNS, JOINING]) && telling.by != Some(By::Turns) {
        return Ok(None);
    }
    let Some(scoring) = Scoring::telling(query, telling, budget)? else { return Ok(None) };
    Ok(plan::machine(request, scoring)?.map(|machine| Box::new(machine) as Box<dyn Method>))
}

/// A place that is partly swept.
#[derive(Clone, Copy)]
struct Partial<const W: usize> {
    key: Key<W>,
    /// As bits, the ports that are still to be joined or passed over; and those of them that must be joined.
    open: u64,
    due: u64,
    cost: Cost,
    /// Each pair of ports that has been joined. A port has so many bits, and counts from 1.
    choice: u64,
}

impl Strands {
    #[inline(always)]
    fn code(&self, Tip { far, flow }: Tip) -> u64 {
        1 + if self.flow_bits == 0 { far as u64 } else { (far as u64) << 2 | flow }
    }

    #[inline(always)]
    fn decode(&self, code: u64) -> Tip {
        Tip {
            far: ((code - 1) >> self.flow_bits) as usize,
            flow: if self.flow_bits == 0 { EITHER } else { (code - 1) & EITHER },
        }
    }

    /// Takes the strand at a port out of the key.
    #[inline(always)]
    fn take<const W: usize>(&self, port: &Port, key: &mut Key<W>) -> Tip {
        let Side::Behind(slot) = port.side else { return port.tip };
        let code = self.packing.get(key, slot);
        self.packing.set(key, slot, 0);
        self.decode(code)
    }

    fn join_ports<const W: usize>(&self, step: &Step, mut partial: Partial<W>, emit: &mut impl FnMut(Move<W>)) {
        // A route has one visit to a place, so what must be joined comes first.
        while partial.open != 0 {
            let first = if partial.due != 0 { partial.due } else { partial.open }.trailing_zeros() as usize;
            let is_due = partial.due != 0;
            (partial.open, partial.due) = (partial.open & !(1 << first), partial.due & !(1 << first));
            let mut partners = if step.is_passed_once && partial.due != 0 { partial.due } else { partial.open };
            while partners != 0 {
                let second = partners.trailing_zeros() as usize;
                partners &= partners - 1;
                self.join(step, partial, [first, second], emit);
            }
            if is_due {
                return;
            }
        }
        if partial.choice != 0 || !step.is_required {
            self.leave(step, partial, emit);
        }
    }

    #[inline(always)]
    fn leave<const W: usize>(
        &self,
        step: &Step,
        Partial { key, cost, choice, .. }: Partial<W>,
        emit: &mut impl FnMut(Move<W>),
    ) {
        emit(Move { next: (!step.ends_all).then_some(key), ways: 1, cost, choice });
    }

    #[inline(always)]
    fn join<const W: usize>(
        &self,
        step: &Step,
        mut partial: Partial<W>,
        [first, second]: [usize; 2],
        emit: &mut impl FnMut(Move<W>),
    ) {
        let (one, other, slots) = (&step.ports[first], &step.ports[second], self.packing.len());
        let (a, b) = (self.take(one, &mut partial.key), self.take(other, &mut partial.key));
        (partial.open, partial.due) = (partial.open & !(1 << second), partial.due & !(1 << second));
        partial.choice =
            (partial.choice << step.port_bits | (first as u64 + 1)) << step.port_bits | (second as u64 + 1);
        partial.cost = partial.cost
            + one.cost
            + other.cost
            + if one.turns_to >> second & 1 == 1 { self.scoring.cost_of_turn() } else { Cost::default() };
        let is_closed = other.side == Side::Behind(a.far);
        // `ALONG` is now from the far end of `a` to that of `b`. An end of a route lets only the right way through.
        let flow = if is_closed { a.flow } else { a.flow & flipped(b.flow) };
        if flow == 0 || step.is_passed_once && partial.due != 0 {
            return;
        }
        if is_closed || a.far >= slots && b.far >= slots {
            let is_match = if is_closed {
                self.query.kind == Kind::Cycles
            } else {
                (a.far - slots) ^ (b.far - slots) == usize::from(self.has_directions)
            };
            if !is_match {
                return;
            }
            if self.query.links.is_empty() {
                if step.may_finish && partial.due == 0 && partial.key == [0; W] {
                    emit(Move { next: None, ways: 1, cost: partial.cost, choice: partial.choice });
                }
                return;
            }
        }
        for (end, tip) in [(a.far, Tip { far: b.far, flow: flipped(flow) }), (b.far, Tip { far: a.far, flow })] {
            if end < slots {
                self.packing.set(&mut partial.key, end, self.code(tip));
            }
        }
        if step.is_passed_once { self.leave(step, partial, emit) } else { self.join_ports(step, partial, emit) }
    }
}

impl Machine for Strands {
    fn words(&self) -> usize {
        self.packing.words()
    }

    fn steps(&self) -> usize {
        self.steps.len()
    }

    fn expand<const W: usize>(&self, step: usize, key: Key<W>, emit: &mut impl FnMut(Move<W>)) {
        let step = &self.steps[step];
        let (mut open, mut due) = (0, 0);
        for (number, port) in step.ports.iter().enumerate() {
            let is_open = match port.side {
                Side::Behind(slot) => self.packing.get(&key, slot) != 0,
                Side::Ahead => true,
                Side::End => {
                    let codes = (0..self.packing.len()).map(|slot| self.packing.get(&key, slot));
                    !self.query.links.is_empty()
                        || codes.filter(|&code| code != 0).all(|code| self.decode(code).far != port.tip.far)
                }
            };
            open |= u64::from(is_open) << number;
            due |= u64::from(is_open && port.is_due) << number;
        }
        if !step.is_passed_once || due.count_ones() <= 2 {
            self.join_ports(step, Partial { key, open, due, cost: Cost::default(), choice: 0 }, emit);
        }
    }

    /// A step leaves every other passage as used or unused as it was.
    #[inline(always)]
    fn family<const W: usize>(&self, step: usize, key: &Key<W>) -> u64 {
        let masks = self.steps[step].unaffected.iter().zip(&self.top_bits).zip(&self.lower_bits);
        // Adding ones to all but the top bit of a field carries any bit of it up to the top.
        key.iter().zip(masks).fold(0, |hash, (&word, ((&unaffected, &top), &lower))| {
            mix(hash, (((word & lower) + lower) | word) & top & unaffected)
        })
    }
}

impl Method for Strands {
    fn describe(&self) -> String {
        format!("a frontier sweep that follows each passage; the frontier's width is {}", self.packing.len())
    }

    fn effort(&self) -> f64 {
        self.effort
    }

    fn count(&self, _: &Query, modulus: Option<u64>, meter: &mut Meter) -> Result<Tally, Halt> {
        crate::engine::require_whole_build()?;
        sweep::count(self, &self.scoring, modulus.as_slice(), meter)
    }

    fn spread(&self, query: &Query, telling: Telling, meter: &mut Meter) -> Result<Spread, Halt> {
        crate::engine::require_whole_build()?;
        Spread::of_sweep(self, &self.scoring, query, telling, meter)
    }

    fn pick(&self, _: &Query, wanted: Wanted, meter: &mut Meter) -> Result<Vec<Walk>, Halt> {
        crate::engine::require_whole_build()?;
        sweep::pick(self, &self.scoring, wanted, meter)
    }
}
