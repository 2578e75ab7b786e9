//! The sweep's machine for the flaws of a clustered maze. It counts modulo a few numbers, since some of its ways are
//! negative.
//!
//! The chosen flaws form strands. A strand's tip is at a place that has flaws still to come; or, once it has none, just
//! somewhere in that place's cluster. A state is the sorted list of the strands, and of the places that they have
//! filled. The first strand leads straight from the goal to the start, so an answer is a ring, and no strand is marked
//! as the route's own.

use super::factors::Factors;
use super::partition::Partition;
use crate::engine::count::bag::{Bag, Bags, with_bag_size};
use crate::engine::count::sweep::{Cost, Key, Machine, Move, Scoring};

/// The slot of a place or cluster, or one of these. An item of a state is two of them, the lower first.
type Tip = u16;
/// Marks a place that has both its passages, in place of a strand.
const FILLED: Tip = 0;
const FIRST_SLOT: Tip = 1;

enum Step {
    /// Perhaps takes a flaw, or at first must take the way back; then lets go of the places that have no more flaws.
    Flaw { ends: [Tip; 2], ways: u64, released: Vec<(Tip, Option<Tip>)> },
    /// Chooses the places of a cluster that lie between its tips. By their number of pairs and the places used:
    /// the steps and ways for each number of such places.
    Fill { cluster: Tip, ways: Vec<Vec<Vec<(u64, u64)>>> },
    /// Joins the first tip in a cluster, if there is one, to another.
    Join { cluster: Tip },
}

#[derive(Clone, Copy)]
struct Outlook {
    /// As bits, the slots at which a step can add or take away tips. Slots that are 64 apart share a bit.
    affected: u64,
    /// After the step: the cluster whose tips have been paid for.
    paid: Option<Tip>,
}

impl Outlook {
    fn new(affected: impl IntoIterator<Item = Tip>, paid: Option<Tip>) -> Outlook {
        Outlook { affected: affected.into_iter().fold(1 << FILLED, |bits, tip| bits | 1 << (tip % 64)), paid }
    }
}

pub(super) struct Flaws {
    steps: Vec<Step>,
    outlook: Vec<Outlook>,
    bags: Bags,
    tip_bits: u32,
    step_cost: u64,
    factors: Factors,
}

#[derive(Default)]
struct Slots {
    of_node: rustc_hash::FxHashMap<usize, Tip>,
    free: Vec<Tip>,
    count: Tip,
}

impl Slots {
    fn take(&mut self, node: usize) -> Tip {
        *self.of_node.entry(node).or_insert_with(|| {
            self.free.pop().unwrap_or_else(|| {
                self.count += 1;
                FIRST_SLOT + self.count - 1
            })
        })
    }

    fn release(&mut self, node: usize) -> Tip {
        let slot = self.take(node);
        self.of_node.remove(&node);
        self.free.push(slot);
        slot
    }
}

impl Flaws {
    /// `None` if a state may not fit a key.
    pub fn new(partition: &Partition, order: &[u32], scoring: &Scoring, moduli: &[u64]) -> Option<Flaws> {
        let first_cluster = partition.flawed.len();
        let mut turn = vec![0; order.len()];
        order.iter().enumerate().for_each(|(position, &node)| turn[node as usize] = position);
        let flaws = partition.flaws.iter().map(|flaw| (flaw.ends.map(|end| end as usize), flaw.weight));
        let mut flaws: Vec<_> = [([0, 1], 1)].into_iter().chain(flaws).collect();
        flaws[1..].sort_by_key(|&([a, b], _)| (turn[a].min(turn[b]), turn[a].max(turn[b])));
        // For a place, its flaws still to come; for a cluster, its flawed places.
        let mut left = vec![0; order.len()];
        flaws.iter().flat_map(|(ends, _)| ends).for_each(|&end| left[end] += 1);
        partition.flawed.iter().flatten().for_each(|cluster| left[first_cluster + cluster] += 1);
        let flawed_in = left[first_cluster..].to_vec();

        let (mut steps, mut outlook, mut slots) = (Vec::new(), Vec::new(), Slots::default());
        let (mut factors, mut items, mut most_items) = (Factors::new(moduli, first_cluster), 0, 0);
        for (ends, weight) in flaws {
            items += ends.iter().filter(|end| !slots.of_node.contains_key(end)).count();
            most_items = items.max(most_items);
            let tips = ends.map(|end| slots.take(end));
            let done: Vec<usize> = ends.into_iter().filter(|&end| count_down(&mut left[end])).collect();
            let pools: Vec<Option<Tip>> = done
                .iter()
                .map(|&place| partition.flawed[place].map(|cluster| slots.take(first_cluster + cluster)))
                .collect();
            items -= pools.iter().filter(|pool| pool.is_none()).count();
            outlook.push(Outlook::new(pools.iter().flatten().copied().chain(tips), None));
            let released = done.iter().map(|&place| slots.release(place)).zip(pools).collect();
            steps.push(Step::Flaw { ends: tips, ways: factors.signed(weight), released });

            for index in done
                .iter()
                .filter_map(|&place| partition.flawed[place])
                .filter(|index| count_down(&mut left[first_cluster + index]))
            {
                let (cluster, flawed) = (slots.release(first_cluster + index), flawed_in[index]);
                let ways = factors.fillings(partition.sizes[index], flawed, scoring.counts_steps());
                steps.push(Step::Fill { cluster, ways });
                steps.extend((0..flawed / 2).map(|_| Step::Join { cluster }));
                outlook.resize(steps.len(), Outlook::new([cluster], Some(cluster)));
                items -= flawed_in[index];
            }
        }
        let tip_bits = u32::from(FIRST_SLOT + slots.count - 1).ilog2() + 1;
        // Each item has a place of its own, and all but the two ends have cost a step.
        let most_items = most_items.min(scoring.most().map_or(usize::MAX, |steps| steps as usize + 3));
        let bags = Bags::new(most_items, 2 * tip_bits)?;
        Some(Flaws { steps, outlook, bags, tip_bits, step_cost: scoring.counts_steps().into(), factors })
    }

    fn expand_in<const W: usize, const N: usize>(&self, step: usize, key: Key<W>, emit: &mut impl FnMut(Move<W>)) {
        let mut offer = |outcome: Option<Option<Key<W>>>, ways: u64, steps: u64| {
            if let Some(next) = outcome {
                emit(Move { next, ways, cost: Cost { main: steps, extra: 0 }, choice: 0 });
            }
        };
        let mut bag: Bag<N> = self.bags.unpacked(&key);
        match &self.steps[step] {
            Step::Flaw { ends: [a, b], ways, released } => {
                if step > 0 {
                    offer(if released.is_empty() { Some(key) } else { self.released(bag, released) }.map(Some), 1, 0);
                }
                if let Some(far) = self.reach(&mut bag, *a) {
                    let cost = if step > 0 { self.step_cost } else { 0 };
                    if far == *b {
                        offer(self.closed(&bag), *ways, cost);
                    } else if let Some(other) = self.reach(&mut bag, *b) {
                        offer(self.released(bag.with(self.item(far, other)), released).map(Some), *ways, cost);
                    }
                }
            }
            Step::Fill { cluster, ways } => {
                let used = bag.iter().flat_map(|&item| self.tips(item)).filter(|tip| tip == cluster).count();
                let mut tips = used;
                while let Some(index) = bag.iter().position(|&item| item == self.item(FILLED, *cluster)) {
                    bag.remove(index);
                    tips -= 1;
                }
                if tips % 2 == 0 {
                    let next = self.bags.packed(&bag).map(Some);
                    ways[tips / 2][used].iter().for_each(|&(steps, ways)| offer(next, ways, steps));
                }
            }
            Step::Join { cluster } => {
                let Some(far) = self.take_at(&mut bag, *cluster) else { return offer(Some(Some(key)), 1, 0) };
                if far == *cluster {
                    offer(self.closed(&bag), 1, 0);
                }
                for (index, item, copies) in bag.distinct() {
                    let [a, b] = self.tips(item);
                    if a == *cluster || b == *cluster {
                        let mut rest = bag;
                        rest.remove(index);
                        rest.insert(self.item(far, a ^ b ^ cluster));
                        offer(self.bags.packed(&rest).map(Some), copies << u32::from(a == b), 0);
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn item(&self, a: Tip, b: Tip) -> u16 {
        a.min(b) << self.tip_bits | a.max(b)
    }

    #[inline(always)]
    fn tips(&self, item: u16) -> [Tip; 2] {
        [item >> self.tip_bits, item & ((1 << self.tip_bits) - 1)]
    }

    /// Takes out the first item that has a tip at `slot`, and gives its other tip.
    #[inline(always)]
    fn take_at<const N: usize>(&self, bag: &mut Bag<N>, slot: Tip) -> Option<Tip> {
        let index = bag.iter().position(|&item| self.tips(item).into_iter().any(|tip| tip == slot))?;
        let [a, b] = self.tips(bag.remove(index));
        Some(a ^ b ^ slot)
    }

    /// Extends a strand to a place, and gives the tip that this leaves loose; `None` if the place is filled.
    #[inline(always)]
    fn reach<const N: usize>(&self, bag: &mut Bag<N>, slot: Tip) -> Option<Tip> {
        let Some(far) = self.take_at(bag, slot) else { return Some(slot) };
        bag.insert(self.item(FILLED, slot));
        (far != FILLED).then_some(far)
    }

    /// A strand has met itself. That is an answer if no other is left.
    #[inline(always)]
    fn closed<const W: usize>(&self, rest: &[u16]) -> Option<Option<Key<W>>> {
        rest.last().is_none_or(|&item| self.tips(item)[0] == FILLED).then_some(None)
    }

    /// Moves what is at each released place to its cluster. A tip cannot be left at a place that has none.
    #[inline(always)]
    fn released<const W: usize, const N: usize>(
        &self,
        mut bag: Bag<N>,
        released: &[(Tip, Option<Tip>)],
    ) -> Option<Key<W>> {
        for &(slot, cluster) in released {
            match (self.take_at(&mut bag, slot), cluster) {
                (Some(far), Some(cluster)) => bag.insert(self.item(far, cluster)),
                (None | Some(FILLED), _) => {}
                (Some(_), None) => return None,
            }
        }
        self.bags.packed(&bag)
    }
}

fn count_down(left: &mut usize) -> bool {
    *left -= 1;
    *left == 0
}

impl Machine for Flaws {
    fn words(&self) -> usize {
        self.bags.words()
    }

    fn steps(&self) -> usize {
        self.steps.len()
    }

    fn expand<const W: usize>(&self, step: usize, key: Key<W>, emit: &mut impl FnMut(Move<W>)) {
        with_bag_size!(W, self.expand_in(step, key, emit));
    }

    /// A step leaves as many tips at every other slot as there were.
    fn family<const W: usize>(&self, step: usize, key: &Key<W>) -> u64 {
        let (unaffected, mut sum) = (!self.outlook[step].affected, 0u64);
        self.bags.for_each(key, |item| {
            // Three bits or so for each slot, to hold its number of tips.
            let [low, high] = self.tips(item).map(|tip| (unaffected >> (tip % 64) & 1).rotate_left(3 * u32::from(tip)));
            sum = sum.wrapping_add(low).wrapping_add(high << (2 * u32::from(item >> self.tip_bits == FILLED)));
        });
        sum
    }

    #[inline(always)]
    fn remainders<'a>(&'a self, ways: &'a u64) -> &'a [u64] {
        self.factors.get(*ways)
    }

    /// Every loose tip needs half a step more.
    fn needs_more<const W: usize>(&self, step: usize, key: &Key<W>, spare: u64) -> bool {
        let (paid, mut loose) = (self.outlook[step].paid, 0u64);
        self.bags.for_each(key, |item| {
            let tips = self.tips(item);
            loose += tips.map(|tip| u64::from(tips[0] != FILLED && Some(tip) != paid)).iter().sum::<u64>();
        });
        loose > 2 * spare
    }
}
