//! Searches for an order of the nodes that keeps the sweep's frontier narrow. The order decides everything.
//!
//! The frontier is the nodes not yet swept that have a swept neighbour. Each adds a weight to the logarithm of the
//! number of states, and an order costs the sum of those numbers over its steps.

use std::collections::VecDeque;

use crate::base::budget::{Budget, Halt, Meter};
use crate::base::random::Random;

/// Each node's neighbours in order, once for each edge, self-passages aside.
pub type Neighbours = [Vec<u32>];

/// The weight of a frontier node, from its number and how many of its edges have been swept and are left.
pub type Weight<'a> = &'a dyn Fn(u32, usize, usize) -> f64;

#[derive(Clone)]
pub struct Order {
    pub nodes: Vec<u32>,
    /// The estimated number of states, summed over the steps.
    pub states: f64,
}

/// Past this logarithm no sweep will finish, and numbers would overflow.
const HOPELESS: f64 = 200.0;

pub struct Search<'a> {
    neighbours: &'a Neighbours,
    /// For each node, its weight by how many of its edges have been swept; 0 for none.
    weights: Vec<Vec<f64>>,
    trusts_weights: bool,
}

impl<'a> Search<'a> {
    pub fn new(neighbours: &'a Neighbours, weight: Weight) -> Search<'a> {
        let table = |(edges, node): (&Vec<u32>, u32)| {
            (0..=edges.len())
                .map(|swept| if swept == 0 { 0.0 } else { weight(node, swept, edges.len() - swept) })
                .collect()
        };
        Search { neighbours, weights: neighbours.iter().zip(0..).map(table).collect(), trusts_weights: false }
    }

    /// For a sweep whose weights foretell its states well. The search then gives up once it gains little, and takes an
    /// order that winds through a grid if that looks better. With rough weights, such an order can have six times the
    /// states of a straight one.
    pub fn trusting_weights(self) -> Search<'a> {
        Search { trusts_weights: true, ..self }
    }

    /// Searches for as long as a better order is likely to repay: a small share of what the count would now cost, by
    /// this sweep or by a `rival` method.
    pub fn best(&self, effort_a_state: f64, rival: f64, budget: &Budget) -> Result<Order, Halt> {
        const SHARE: f64 = 0.04;
        /// The estimates of long counts are the least sure, so past this the share is smaller.
        const LONG: f64 = 1e9;
        const MOST_EFFORT: f64 = 1e9;
        const BEYOND_HELP: f64 = 1e22;
        /// A count that costs this much is of no use, so the search goes on only while it is making strides.
        const OUT_OF_REACH: f64 = 1e13;
        const FAIR_TRY: f64 = 1e7;
        if self.neighbours.is_empty() {
            return Ok(self.priced(Vec::new()));
        }
        let mut order = self.quick(budget)?;
        let (mut effort, mut spent, mut last_gain) = (2e3 * self.neighbours.len() as f64, 0.0, FAIR_TRY);
        for seed in 0.. {
            let cost = order.states * effort_a_state;
            let worth = SHARE * rival.min(cost).min((LONG * rival.min(cost)).sqrt());
            if cost > BEYOND_HELP.min(1e5 * rival) || spent + effort > worth.min(MOST_EFFORT) {
                break;
            }
            let before = order.states;
            order = self.annealed(&order, effort, seed, budget)?;
            if cost > OUT_OF_REACH && effort > FAIR_TRY && order.states > before / 2.0 {
                break;
            }
            if order.states < 0.95 * before {
                last_gain = last_gain.max(effort);
            } else if self.trusts_weights && effort >= 8.0 * last_gain {
                break;
            }
            (spent, effort) = (spent + effort, 2.0 * effort);
        }
        Ok(order)
    }

    /// The best of some orders that are quick to make.
    fn quick(&self, budget: &Budget) -> Result<Order, Halt> {
        const GOOD_ENOUGH_STATES_A_NODE: f64 = 60.0;
        let mut meter = budget.meter();
        let count = self.neighbours.len();
        let mut best = self.priced((0..count as u32).collect());
        let is_good = |order: &Order| order.states <= GOOD_ENOUGH_STATES_A_NODE * count as f64;
        if !is_good(&best) {
            let branching = self.priced(self.leaves_first());
            if is_good(&branching) || self.trusts_weights && branching.states < best.states {
                best = branching;
            }
        }
        if is_good(&best) {
            return Ok(best);
        }
        let corners = self.corners();
        for (index, &corner) in corners.iter().enumerate() {
            let sides = corners[..index].iter().map(|&other| self.breadth_first(&self.side(corner, other)));
            for nodes in
                [self.breadth_first(&[corner])].into_iter().chain(self.greedy(corner, &mut meter)?).chain(sides)
            {
                meter.tick(10 * count)?;
                for order in [self.priced(nodes.iter().rev().copied().collect()), self.priced(nodes)] {
                    best = if order.states < best.states { order } else { best };
                }
                if is_good(&best) {
                    return Ok(best);
                }
            }
        }
        Ok(best)
    }

    fn priced(&self, nodes: Vec<u32>) -> Order {
        Order { states: self.logarithms(&nodes).iter().map(|&logarithm| states(logarithm)).sum(), nodes }
    }

    /// The logarithm of the number of states before each step, and after the last.
    fn logarithms(&self, nodes: &[u32]) -> Vec<f64> {
        let mut sweep = Partial::new(self);
        std::iter::once(0.0).chain(nodes.iter().map(|&node| sweep.take(node))).collect()
    }

    /// Nodes far from one another, from which a sweep may well begin.
    fn corners(&self) -> Vec<u32> {
        const CORNERS: usize = 5;
        let mut corners = Vec::new();
        for _ in 0..CORNERS {
            let (steps, _) = self.levels(if corners.is_empty() { &[0] } else { &corners });
            let farthest = steps.iter().copied().max().unwrap_or(0);
            let far = (0..self.neighbours.len()).filter(|&node| steps[node] > 0 && 2 * steps[node] >= farthest);
            corners.extend(
                far.min_by_key(|&node| (self.neighbours[node].len(), farthest - steps[node])).map(|node| node as u32),
            );
        }
        corners
    }

    /// A shortest way between two nodes that keeps to nodes of low degree: on a board, one of its sides.
    fn side(&self, from: u32, to: u32) -> Vec<u32> {
        let (steps, _) = self.levels(&[to]);
        let nearer = |&node: &u32| {
            let nearer =
                self.neighbours[node as usize].iter().filter(|&&next| steps[next as usize] < steps[node as usize]);
            nearer.min_by_key(|&&next| self.neighbours[next as usize].len()).copied()
        };
        std::iter::successors(Some(from), nearer).collect()
    }

    /// Each node of a spanning tree after its branches, the largest branch first. A node then waits only while a branch
    /// of at most half its size is swept, so the frontier has at most the logarithm of the nodes, and one more for each
    /// loop.
    fn leaves_first(&self) -> Vec<u32> {
        let (steps, met) = self.levels(&[0]);
        let (mut sizes, mut branches, mut pending) = (vec![1; met.len()], vec![Vec::new(); met.len()], Vec::new());
        for &node in met.iter().rev() {
            let parent =
                self.neighbours[node as usize].iter().find(|&&next| steps[next as usize] < steps[node as usize]);
            match parent.map(|&parent| parent as usize) {
                Some(parent) => {
                    sizes[parent] += sizes[node as usize];
                    branches[parent].push(node);
                }
                None => pending.push(node),
            }
        }
        let mut order = Vec::with_capacity(met.len());
        while let Some(node) = pending.pop() {
            order.push(node);
            branches[node as usize].sort_by_key(|&branch| std::cmp::Reverse(sizes[branch as usize]));
            pending.append(&mut branches[node as usize]);
        }
        order.reverse();
        order
    }

    fn breadth_first(&self, sources: &[u32]) -> Vec<u32> {
        self.levels(sources).1
    }

    /// Each node's steps from the sources, and the nodes in the order met. Other parts of the graph follow.
    fn levels(&self, sources: &[u32]) -> (Vec<u32>, Vec<u32>) {
        let count = self.neighbours.len();
        let (mut steps, mut order) = (vec![u32::MAX; count], Vec::with_capacity(count));
        sources.iter().for_each(|&source| steps[source as usize] = 0);
        let mut queue: VecDeque<u32> = sources.iter().copied().collect();
        let mut unmet = 0..count as u32;
        while let Some(node) = queue.pop_front().or_else(|| unmet.find(|&node| steps[node as usize] == u32::MAX)) {
            let level = if steps[node as usize] == u32::MAX { 0 } else { steps[node as usize] };
            steps[node as usize] = level;
            order.push(node);
            let mut fresh: Vec<u32> = self.neighbours[node as usize]
                .iter()
                .copied()
                .filter(|&next| steps[next as usize] == u32::MAX)
                .collect();
            // First the neighbours that have most to do with what has been met already.
            let unmet_around = |next: u32| {
                self.neighbours[next as usize].iter().filter(|&&far| steps[far as usize] > level + 1).count()
            };
            fresh.sort_by_cached_key(|&next| (unmet_around(next), next));
            fresh.dedup();
            fresh.iter().for_each(|&next| steps[next as usize] = level + 1);
            queue.extend(fresh);
        }
        (steps, order)
    }

    /// Always takes the frontier node that widens the frontier least. `None` if that turns out hopeless.
    fn greedy(&self, first: u32, meter: &mut Meter) -> Result<Option<Vec<u32>>, Halt> {
        let mut sweep = Partial::new(self);
        let (mut frontier, mut order) = (vec![first], Vec::new());
        let mut unmet = 0..self.neighbours.len() as u32;
        loop {
            meter.tick(4 * frontier.len())?;
            let changes = frontier.iter().map(|&node| sweep.change(node)).enumerate();
            let least = changes.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| frontier.remove(index));
            let Some(node) = least.or_else(|| unmet.find(|&node| !sweep.is_swept[node as usize])) else {
                return Ok(Some(order));
            };
            for &next in &self.neighbours[node as usize] {
                if !sweep.is_swept[next as usize] && sweep.swept_edges[next as usize] == 0 && !frontier.contains(&next)
                {
                    frontier.push(next);
                }
            }
            order.push(node);
            if sweep.take(node) > HOPELESS {
                return Ok(None);
            }
        }
    }

    /// Improves an order by simulated annealing, moving one node at a time, for about `effort` steps of a meter.
    fn annealed(&self, start: &Order, effort: f64, seed: u64, budget: &Budget) -> Result<Order, Halt> {
        let count = start.nodes.len();
        let reach = (8 + 4 * count.isqrt()).min(count);
        let degree = self.neighbours.iter().map(Vec::len).sum::<usize>() / count.max(1);
        let effort_a_move = reach * (5 + degree);
        let moves = (effort / effort_a_move as f64) as usize;
        let (mut meter, mut random) = (budget.meter(), Random::new(seed));
        let mut state = Annealing::new(self, start);
        let mut best = start.clone();
        for turn in 0..moves {
            meter.tick(effort_a_move)?;
            let warmth = 1.0 - turn as f64 / moves as f64;
            state.move_one(random.below(count), reach, (0.02 + 1.5 * warmth * warmth) / count as f64, &mut random);
            if turn % count == 0 || turn + 1 == moves {
                // Pricing afresh also sheds the rounding errors of the running total.
                let order = self.priced(state.nodes.clone());
                state.total = order.states;
                best = if order.states < best.states { order } else { best };
            }
        }
        Ok(best)
    }
}

fn states(logarithm: f64) -> f64 {
    if logarithm < HOPELESS { logarithm.exp() } else { HOPELESS.exp() * (1.0 + logarithm - HOPELESS) }
}

/// A sweep under way, as far as the frontier's weight goes.
struct Partial<'a> {
    search: &'a Search<'a>,
    is_swept: Vec<bool>,
    swept_edges: Vec<usize>,
    logarithm: f64,
}

impl<'a> Partial<'a> {
    fn new(search: &'a Search<'a>) -> Partial<'a> {
        let count = search.neighbours.len();
        Partial { search, is_swept: vec![false; count], swept_edges: vec![0; count], logarithm: 0.0 }
    }

    fn change(&self, node: u32) -> f64 {
        let weight =
            |node: u32, more: usize| self.search.weights[node as usize][self.swept_edges[node as usize] + more];
        let ahead = self.search.neighbours[node as usize]
            .chunk_by(|a, b| a == b)
            .filter(|same| !self.is_swept[same[0] as usize]);
        ahead.map(|same| weight(same[0], same.len()) - weight(same[0], 0)).sum::<f64>() - weight(node, 0)
    }

    fn take(&mut self, node: u32) -> f64 {
        self.logarithm += self.change(node);
        self.is_swept[node as usize] = true;
        self.search.neighbours[node as usize].iter().for_each(|&next| self.swept_edges[next as usize] += 1);
        self.logarithm
    }
}

struct Annealing<'a> {
    search: &'a Search<'a>,
    nodes: Vec<u32>,
    positions: Vec<usize>,
    /// As [`Search::logarithms`].
    logarithms: Vec<f64>,
    total: f64,
    /// For the moving node's neighbours: edges to it, and edges swept. Zero for all other nodes.
    around: Vec<(usize, usize)>,
}

impl<'a> Annealing<'a> {
    fn new(search: &'a Search<'a>, start: &Order) -> Annealing<'a> {
        let mut positions = vec![0; start.nodes.len()];
        start.nodes.iter().enumerate().for_each(|(position, &node)| positions[node as usize] = position);
        let (logarithms, around) = (search.logarithms(&start.nodes), vec![(0, 0); start.nodes.len()]);
        Annealing { search, nodes: start.nodes.clone(), positions, logarithms, total: start.states, around }
    }

    /// Takes out the node at position `from` and puts it back within `reach`, the likelier the cheaper.
    fn move_one(&mut self, from: usize, reach: usize, temperature: f64, random: &mut Random) {
        let (low, high) = (from.saturating_sub(reach), (from + reach).min(self.nodes.len() - 1));
        let changes = self.changes(from, low, high);
        // The logarithms after the first `position` other nodes, without the moving node and with it.
        let without = |position: usize| {
            if position <= from {
                self.logarithms[position]
            } else {
                self.logarithms[position + 1] - changes[position - low]
            }
        };
        let pairs: Vec<(f64, f64)> =
            (low..=high).map(|position| (without(position), without(position) + changes[position - low])).collect();
        let mut totals = vec![0.0];
        for pair in pairs.windows(2) {
            totals.push(totals[totals.len() - 1] + states(pair[1].0) - states(pair[0].1));
        }
        let least = totals.iter().copied().fold(f64::INFINITY, f64::min);
        let likelihood = |total: f64| {
            Some((total - least) / (temperature * self.total))
                .filter(|&excess| excess < 12.0)
                .map_or(0.0, |excess| (-excess).exp())
        };
        let likelihoods: Vec<f64> = totals
            .iter()
            .scan(0.0, |sum, &total| {
                *sum += likelihood(total);
                Some(*sum)
            })
            .collect();
        let drawn = random.fraction() * likelihoods[likelihoods.len() - 1];
        let chosen = likelihoods.partition_point(|&sum| sum <= drawn).min(high - low);
        let to = low + chosen;
        self.total = (self.total + totals[chosen] - totals[from - low]).max(1.0);
        for position in from.min(to)..from.max(to) {
            self.logarithms[position + 1] =
                if position < to { pairs[position + 1 - low].0 } else { pairs[position - low].1 };
        }
        if to < from {
            self.nodes[to..=from].rotate_right(1)
        } else {
            self.nodes[from..=to].rotate_left(1)
        }
        (from.min(to)..=from.max(to)).for_each(|position| self.positions[self.nodes[position] as usize] = position);
    }

    /// What sweeping the node at `from` adds to the logarithm, if it comes after `low`, `low + 1`, … `high` other
    /// nodes.
    fn changes(&mut self, from: usize, low: usize, high: usize) -> Vec<f64> {
        let Search { neighbours, weights, .. } = self.search;
        let node = self.nodes[from] as usize;
        let swept_edges =
            |of: usize| neighbours[of].iter().filter(|&&next| self.positions[next as usize] < low).count();
        let gain = |next: usize, (edges, swept): (usize, usize)| weights[next][swept + edges] - weights[next][swept];
        let (mut own, mut ahead) = (swept_edges(node), 0.0);
        for same in neighbours[node].chunk_by(|a, b| a == b).filter(|same| self.positions[same[0] as usize] >= low) {
            let next = same[0] as usize;
            self.around[next] = (same.len(), swept_edges(next));
            ahead += gain(next, self.around[next]);
        }
        let mut changes = vec![ahead - weights[node][own]];
        for other in (low..=high).filter(|&position| position != from).map(|position| self.nodes[position] as usize) {
            if self.around[other].0 > 0 {
                ahead -= gain(other, self.around[other]);
                own += std::mem::take(&mut self.around[other]).0;
            }
            for next in neighbours[other].iter().map(|&next| next as usize) {
                if self.around[next].0 > 0 {
                    ahead -= gain(next, self.around[next]);
                    self.around[next].1 += 1;
                    ahead += gain(next, self.around[next]);
                }
            }
            changes.push(ahead - weights[node][own]);
        }
        neighbours[node].iter().for_each(|&next| self.around[next as usize] = (0, 0));
        changes
    }
}
