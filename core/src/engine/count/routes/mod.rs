//! The sweep's machine for routes and cycles.
//!
//! The passages chosen so far form strands. A state says, for each node of the frontier, whether it is untouched, has
//! both its passages, or is the loose end of a strand; and then where that strand's other end is, and which ways it can
//! be walked. A step takes one node and chooses none, one or two of its edges to later nodes.

mod prospects;
mod remaining;
mod ring;
mod steps;

use super::flow::{AGAINST, ALONG, EITHER, Flow, flipped};
use super::frontier::Frontier;
use super::skeleton::{Edge, Skeleton, threaded};
use super::sweep::{self, Cost, Key, Machine, Move, Packing, Taken, mix};
use crate::base::budget::{Budget, Halt};
use crate::model::maze::Walk;
use crate::model::query::{Kind, Query};
use prospects::Prospects;
use remaining::Remaining;
pub(super) use ring::Ring;
use steps::{Exit, Step, Verdict};

const UNTOUCHED: u64 = 0;
const FULL: u64 = 1;
/// A loose end whose other end is an end of the whole route has the code `FULL + flow`. The codes for mates follow;
/// and a cycle has no ends.
fn first_mate(closes: bool) -> u64 {
    if closes { 2 } else { 5 }
}

/// How many bits of a mate's code hold its flow.
fn flow_bits(query: &Query) -> u32 {
    if query.graph.has_one_way() { 2 } else { 0 }
}

/// What leads away from the node being swept: to a loose end in a slot, or to an end of the whole route.
#[derive(Clone, Copy)]
struct Arm {
    tip: Option<usize>,
    /// `ALONG` is away from the node.
    flow: Flow,
}

/// The parts of a choice: two exits, each counted from 1, and the flow of an end made here.
const EXIT_BITS: u32 = 24;
const END_SHIFT: u32 = 2 * EXIT_BITS;

pub(super) struct Routes<'a> {
    query: &'a Query,
    skeleton: &'a Skeleton,
    order: &'a [u32],
    steps: Vec<Step>,
    packing: Packing,
    flow_bits: u32,
    /// 2 where a route and its reverse are one state, and both are answers.
    directions: u64,
    /// The lowest bit of every field; and all its bits but the highest.
    low_bits: Vec<u64>,
    lower_bits: Vec<u64>,
    remaining: Option<Remaining>,
    /// The least main cost of an edge, but for those of a ring's hub; 0 if there is no bound to keep to.
    least_cost: u64,
    prospects: Prospects,
    /// Whether an answer is a cycle.
    closes: bool,
    first_mate: u64,
    /// The answers that no move makes.
    stays: u64,
}

impl<'a> Routes<'a> {
    /// `None` if the frontier is too wide for a key.
    pub fn new(
        query: &'a Query,
        skeleton: &'a Skeleton,
        frontier: &'a Frontier,
        ring: Option<Ring>,
        is_bounded: bool,
    ) -> Option<Routes<'a>> {
        let packing = Routes::packing(query, frontier, ring)?;
        let closes = query.kind == Kind::Cycles || ring.is_some();
        let is_symmetric = query.kind == Kind::Routes && !query.graph.has_one_way() && query.from == query.to;
        let is_real = |edge: &&Edge| ring.is_none_or(|ring| edge.from.max(edge.to) < ring.hub);
        let costs = skeleton.edges.iter().filter(is_real).map(|edge| edge.cost.main);
        Some(Routes {
            query,
            skeleton,
            order: &frontier.order,
            steps: steps::plan(
                &if closes { query.without_ends() } else { query.clone() },
                skeleton,
                frontier,
                &packing,
            ),
            flow_bits: flow_bits(query),
            directions: ring.map_or(1 + u64::from(is_symmetric), |ring| ring.directions),
            prospects: Prospects::default(),
            closes,
            first_mate: first_mate(closes),
            stays: ring.map_or(0, |ring| ring.stays),
            low_bits: packing.pattern(0..frontier.width, 1),
            lower_bits: packing.pattern(0..frontier.width, (1 << (packing.bits() - 1)) - 1),
            least_cost: costs.filter(|_| is_bounded).min().unwrap_or(0),
            remaining: is_bounded.then(|| Remaining::new(query, skeleton, frontier, ring)).flatten(),
            packing,
        })
    }

    pub fn packing(query: &Query, frontier: &Frontier, ring: Option<Ring>) -> Option<Packing> {
        let first_mate = first_mate(query.kind == Kind::Cycles || ring.is_some());
        Packing::new(frontier.width, (first_mate + (frontier.width << flow_bits(query)) as u64 - 1).max(2))
    }

    /// Prepares to drop the states of a tour that cannot be finished, if that costs much less than the sweep's
    /// `effort`.
    pub fn look_ahead(&mut self, frontier: &Frontier, effort: f64, budget: &Budget) -> Result<(), Halt> {
        if self.closes && self.skeleton.nodes.iter().all(|node| node.is_required) {
            self.prospects = Prospects::new(&self.steps, frontier.width, &self.packing, effort, budget)?;
        }
        Ok(())
    }

    /// The far end of a strand, as seen from the loose end that has this code.
    #[inline(always)]
    fn far_end(&self, code: u64) -> Arm {
        match code.checked_sub(self.first_mate) {
            None => Arm { tip: None, flow: flipped(code - FULL) },
            Some(mate) if self.flow_bits == 0 => Arm { tip: Some(mate as usize), flow: EITHER },
            Some(mate) => Arm { tip: Some(mate as usize >> 2), flow: flipped(mate & EITHER) },
        }
    }

    #[inline(always)]
    fn code(&self, mate: Option<usize>, flow: Flow) -> u64 {
        match mate {
            None => FULL + flow,
            Some(mate) if self.flow_bits == 0 => self.first_mate + mate as u64,
            Some(mate) => self.first_mate + ((mate as u64) << 2 | flow),
        }
    }

    /// Goes out by an exit, and on along any strand that ends there.
    #[inline(always)]
    fn reach<const W: usize>(&self, key: &mut Key<W>, exit: &Exit) -> Option<Arm> {
        match self.packing.get(key, exit.slot) {
            UNTOUCHED => Some(Arm { tip: Some(exit.slot), flow: exit.flow }),
            FULL => None,
            code => {
                self.packing.set(key, exit.slot, FULL);
                let far = self.far_end(code);
                Some(Arm { flow: far.flow & exit.flow, ..far })
            }
        }
    }

    /// Joins `first` through the node to whatever lies out by `exit`.
    #[inline(always)]
    fn leave<const W: usize>(&self, step: &Step, mut key: Key<W>, first: Arm, exit: &Exit) -> Option<Option<Key<W>>> {
        if first.tip != Some(exit.slot) {
            let second = self.reach(&mut key, exit)?;
            return self.join(step, key, first, second);
        }
        self.packing.set(&mut key, exit.slot, FULL);
        let is_cycle = self.closes && flipped(first.flow) & exit.flow != 0;
        (is_cycle && self.is_complete(step, &key)).then_some(None)
    }

    /// Makes one strand of two arms. Gives the next state, `Some(None)` for an answer, or `None` for a dead end.
    #[inline(always)]
    fn join<const W: usize>(&self, step: &Step, mut key: Key<W>, first: Arm, second: Arm) -> Option<Option<Key<W>>> {
        let flow = flipped(first.flow) & second.flow;
        if flow == 0 {
            return None;
        }
        if first.tip.is_none() && second.tip.is_none() {
            return self.is_complete(step, &key).then_some(None);
        }
        if let Some(tip) = first.tip {
            self.packing.set(&mut key, tip, self.code(second.tip, flipped(flow)));
        }
        if let Some(tip) = second.tip {
            self.packing.set(&mut key, tip, self.code(first.tip, flow));
        }
        self.checked(step, key).map(Some)
    }

    /// Drops a state whose neighbours can no longer get the passages that they need.
    #[inline(always)]
    fn checked<const W: usize>(&self, step: &Step, mut key: Key<W>) -> Option<Key<W>> {
        for check in &step.checks {
            match check.verdicts[self.packing.get(&key, check.slot).min(2) as usize] {
                Verdict::Keep => {}
                Verdict::Drop => return None,
                Verdict::Close => self.packing.set(&mut key, check.slot, FULL),
            }
        }
        Some(key)
    }

    /// Whether nothing is loose, and nothing that is required is missing. `UNTOUCHED` and `FULL` are the only codes
    /// with no bit above the lowest, and of those two only `FULL` has the lowest, so all fields of a word are tested at
    /// once.
    fn is_complete<const W: usize>(&self, step: &Step, key: &Key<W>) -> bool {
        step.must_be_full.as_ref().is_some_and(|required| {
            key.iter()
                .zip(&self.low_bits)
                .zip(required)
                .all(|((&word, &low), &required)| word & !low == 0 && word & required == required)
        })
    }

    /// The key with each field cut down to its top bit if it is a loose end, its lowest if it is full, and else 0.
    #[inline(always)]
    fn outline<const W: usize>(&self, key: &Key<W>) -> Key<W> {
        let mut outline = *key;
        for (word, (&low, &lower)) in outline.iter_mut().zip(self.low_bits.iter().zip(&self.lower_bits)) {
            // All fields of the word at once. A loose end has a bit above its lowest. Adding ones to all but the top
            // bit carries any such bit up to the top, and `lower + low` is the top bits alone.
            let above_low = *word & !low;
            let loose = (((above_low & lower) + lower) | above_low) & (lower + low);
            *word = loose | *word & low & !(loose >> (self.packing.bits() - 1));
        }
        outline
    }

    /// The flows of the ends that may be made at this step's node, given those made before, and whether one must be.
    fn ends<const W: usize>(&self, step: &Step, key: &Key<W>) -> ([bool; 4], bool) {
        let mut made = [0; 4];
        for code in (0..self.packing.len())
            .map(|slot| self.packing.get(key, slot))
            .filter(|code| (2..self.first_mate).contains(code))
        {
            made[(code - FULL) as usize] += 1;
        }
        // A route has one start and one goal; or, where those are not told apart, two ends that can be either.
        let room = |flow: Flow| if flow == EITHER { 2 } else { 1 };
        let mut allowed =
            [0, ALONG, AGAINST, EITHER].map(|flow| step.ends[flow as usize] && made[flow as usize] < room(flow));
        let overdue = [ALONG, AGAINST].map(|flow| step.last_chance[flow as usize] && made[flow as usize] == 0);
        allowed[ALONG as usize] &= !overdue[1];
        allowed[AGAINST as usize] &= !overdue[0];
        (allowed, overdue[0] || overdue[1] || step.last_chance[EITHER as usize])
    }
}

impl Machine for Routes<'_> {
    fn words(&self) -> usize {
        self.packing.words()
    }

    fn steps(&self) -> usize {
        self.steps.len()
    }

    #[inline(always)]
    fn expand<const W: usize>(&self, step: usize, before: Key<W>, emit: &mut impl FnMut(Move<W>)) {
        if step == 0 && self.stays > 0 {
            emit(Move { next: None, ways: self.stays, cost: Cost::default(), choice: 0 });
        }
        let (sieve, step) = (self.prospects.after(step), &self.steps[step]);
        let mut key = before;
        let code = step.slot.map_or(UNTOUCHED, |slot| self.packing.get(&key, slot));
        if let Some(slot) = step.slot {
            self.packing.set(&mut key, slot, UNTOUCHED);
        }
        let (ends, must_end) = if step.can_end { self.ends(step, &before) } else { ([false; 4], false) };
        let mut offer = |outcome: Option<Option<Key<W>>>, ways: u64, cost: Cost, choice: u64| {
            if let Some(next) = outcome
                && sieve
                    .zip(next)
                    .is_none_or(|(sieve, next)| sieve.may_hold(&self.outline(&next)[..self.packing.words()]))
            {
                emit(Move { next, ways: if next.is_none() { ways * self.directions } else { ways }, cost, choice });
            }
        };
        let may_add_none = step.required_exits == 0;
        let alone =
            || step.exits.iter().zip(1..).filter(|(exit, _)| usize::from(exit.is_required) == step.required_exits);
        if !must_end {
            if may_add_none && (code == FULL || code == UNTOUCHED && !step.is_required) {
                offer(self.checked(step, key).map(Some), 1, Cost::default(), 0);
            }
            if code > FULL {
                let own = self.far_end(code);
                for (exit, number) in alone() {
                    offer(self.leave(step, key, own, exit), exit.ways, exit.cost, number);
                }
            }
            for (index, first) in step.exits.iter().enumerate().take(if code == UNTOUCHED { usize::MAX } else { 0 }) {
                let mut key = key;
                let Some(arm) = self.reach(&mut key, first) else { continue };
                for (second, number) in step.exits[index + 1..].iter().zip(index as u64 + 2..) {
                    if usize::from(first.is_required) + usize::from(second.is_required) == step.required_exits {
                        let choice = number << EXIT_BITS | (index as u64 + 1);
                        offer(
                            self.leave(step, key, arm, second),
                            first.ways * second.ways,
                            first.cost + second.cost,
                            choice,
                        );
                    }
                }
            }
        }
        if !step.can_end {
            return;
        }
        for flow in [ALONG, AGAINST, EITHER].into_iter().filter(|&flow| ends[flow as usize]) {
            let end = Arm { tip: None, flow: flipped(flow) };
            if code > FULL && may_add_none {
                offer(self.join(step, key, end, self.far_end(code)), 1, Cost::default(), flow << END_SHIFT);
            }
            for (exit, number) in alone().filter(|_| code == UNTOUCHED) {
                offer(self.leave(step, key, end, exit), exit.ways, exit.cost, flow << END_SHIFT | number);
            }
        }
        if step.is_start_and_goal && code == UNTOUCHED && may_add_none && self.is_complete(step, &key) {
            emit(Move { next: None, ways: 1, cost: Cost::default(), choice: ALONG << END_SHIFT });
        }
    }

    /// A step leaves every other slot as untouched, full or loose as it was.
    #[inline(always)]
    fn family<const W: usize>(&self, step: usize, key: &Key<W>) -> u64 {
        self.outline(key)
            .iter()
            .zip(&self.steps[step].unaffected)
            .fold(0, |hash, (word, unaffected)| mix(hash, word & unaffected))
    }

    /// An edge takes up two loose ends at most, and two may become the ends of the route.
    #[inline(always)]
    fn least_to_finish<const W: usize>(&self, key: &Key<W>) -> u64 {
        if self.least_cost == 0 {
            return 0;
        }
        let outline = self.outline(key);
        let loose: u32 = outline.iter().zip(&self.low_bits).map(|(word, low)| (word & !low).count_ones()).sum();
        self.least_cost.min(1 << 50) * u64::from(loose.saturating_sub(2).div_ceil(2))
    }

    fn needs_more<const W: usize>(&self, step: usize, key: &Key<W>, spare: u64) -> bool {
        let Some(remaining) = &self.remaining else { return false };
        let (mut key, mut passages_at_hub) = (*key, 0);
        if let Some(slot) = remaining.hub_slot(step) {
            passages_at_hub = [0, 2, 1][self.packing.get(&key, slot).min(2) as usize];
            self.packing.set(&mut key, slot, UNTOUCHED);
        }
        let (mut loose, mut count) = ([(0, 0); remaining::WIDEST], 0);
        for slot in 0..self.packing.len() {
            let code = self.packing.get(&key, slot);
            let mate = code.checked_sub(self.first_mate).map_or(slot as u64, |mate| mate >> self.flow_bits);
            loose[count] = (slot as u8, mate as u8);
            count += usize::from(code > FULL);
        }
        remaining.exceeds(step, &loose[..count], passages_at_hub, spare)
    }
}

impl sweep::Replay for Routes<'_> {
    fn replay(&self, moves: &[Taken]) -> Walk {
        let (mut passages, mut ends) = (Vec::new(), Vec::new());
        let mut reversed = false;
        for ((&Taken { choice, mut way }, step), &node) in moves.iter().zip(&self.steps).zip(self.order) {
            let numbers = [choice, choice >> EXIT_BITS].map(|number| (number % (1 << EXIT_BITS)) as usize);
            for exit in numbers.into_iter().filter(|&number| number > 0).map(|number| &step.exits[number - 1]) {
                passages.extend(self.skeleton.passages(exit.edge, way % exit.ways));
                way /= exit.ways;
            }
            reversed = way > 0;
            ends.extend(
                Some((choice >> END_SHIFT, self.skeleton.nodes[node as usize].place)).filter(|&(flow, _)| flow > 0),
            );
        }
        let graph = &self.query.graph;
        let mut starts = ends.iter().filter(|&&(flow, place)| flow & ALONG != 0 && self.query.from[place as usize]);
        let first = match starts.nth(usize::from(reversed)) {
            Some(&(_, start)) => start,
            None => passages
                .iter()
                .map(|&id| graph.passage(id))
                .min_by_key(|passage| (!passage.one_way, passage.from))
                .map_or(0, |passage| passage.from),
        };
        self.query.walk_in_maze(Walk { first, passages: threaded(graph, first, &passages) })
    }
}

/// What a frontier node adds to the logarithm of the number of states, by the states that it can be in.
pub(super) fn weight(is_required: bool, swept: usize, left: usize) -> f64 {
    let can_be_untouched = left >= 2 || !is_required && swept < 2;
    let plain_states = (usize::from(can_be_untouched) + usize::from(swept >= 2)) as f64;
    // A loose end counts for more than one state, since it must also be paired. A node with nothing left takes up a
    // slot.
    if left == 0 { 0.7 } else { (plain_states + 2.0).ln() }
}
