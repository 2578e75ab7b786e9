//! Whether a graph can be drawn with no crossing, and how: in linear time but for sorting, and with no recursion.
//!
//! This is the left-right test of de Fraysseix and Rosenstiehl, as Brandes sets it out. A depth-first search directs
//! each edge. The graph is planar if each edge that leads back can be put to the left or the right of the tree, with no
//! two that would cross on one side.

use crate::base::budget::{Budget, Halt, Meter};
use crate::model::maze::Graph;

const NONE: usize = usize::MAX;

struct Edge {
    from: usize,
    to: usize,
    /// The lowest height, and the next lowest, that an edge leads back to from here or beyond.
    low: [usize; 2],
    /// The edge that leads back to the lowest.
    lowest: usize,
    /// The edge that its side goes by. Within an interval, that is the next lower one.
    below: usize,
    /// Whether it is on the other side from that edge; with no such edge, whether it is on the left.
    is_opposite: bool,
    /// How many conflicts there were when the test came to it.
    conflicts: usize,
}

/// Edges that lead back and must be on one side: the lowest and the highest.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Interval {
    low: usize,
    high: usize,
}

const EMPTY: Interval = Interval { low: NONE, high: NONE };

struct Test {
    edges: Vec<Edge>,
    heights: Vec<usize>,
    /// The edge of the tree that leads to each place.
    parents: Vec<usize>,
    /// Pairs of intervals that must be on opposite sides: the left and the right.
    conflicts: Vec<[Interval; 2]>,
}

pub fn is_planar(graph: &Graph, budget: &Budget) -> Result<bool, Halt> {
    Ok(graph.is_lattice() || Test::passed(graph, budget)?.is_some())
}

/// For each place, its neighbours in the order in which they lie round it in a drawing with no crossing.
pub fn embedding(graph: &Graph, budget: &Budget) -> Result<Option<Vec<Vec<usize>>>, Halt> {
    Ok(Test::passed(graph, budget)?.map(Test::embedding))
}

impl Test {
    fn passed(graph: &Graph, budget: &Budget) -> Result<Option<Test>, Halt> {
        let places = graph.place_count();
        let mut meter = budget.meter();
        budget.reserve(120 * (places + graph.passage_count()))?;
        let mut test =
            Test { edges: Vec::new(), heights: vec![NONE; places], parents: vec![NONE; places], conflicts: Vec::new() };
        test.direct(graph, &mut meter)?;
        let is_planar = test.edges.len() <= 3 * places && test.choose_sides(&mut meter)?;
        Ok(is_planar.then_some(test))
    }

    fn direct(&mut self, graph: &Graph, meter: &mut Meter) -> Result<(), Halt> {
        let neighbours = |place: usize| {
            let mut others: Vec<usize> = graph.links(place as u32).map(|link| link.other as usize).collect();
            others.sort_unstable();
            others.dedup();
            others.into_iter()
        };
        for root in 0..graph.place_count() {
            if self.heights[root] != NONE {
                continue;
            }
            self.heights[root] = 0;
            let mut path = vec![(root, neighbours(root))];
            while let Some(&mut (place, ref mut others)) = path.last_mut() {
                meter.tick(4)?;
                let height = self.heights[place];
                match others.next() {
                    Some(other) if self.heights[other] == NONE => {
                        self.parents[other] = self.add(place, other, [height; 2]);
                        self.heights[other] = height + 1;
                        path.push((other, neighbours(other)));
                    }
                    Some(other) if self.heights[other] + 1 < height => {
                        let edge = self.add(place, other, [self.heights[other], height]);
                        self.pass_lows_down(edge);
                    }
                    Some(_) => {}
                    None => {
                        path.pop();
                        self.pass_lows_down(self.parents[place]);
                    }
                }
            }
        }
        Ok(())
    }

    fn add(&mut self, from: usize, to: usize, low: [usize; 2]) -> usize {
        let own = self.edges.len();
        self.edges.push(Edge { from, to, low, lowest: own, below: NONE, is_opposite: false, conflicts: 0 });
        own
    }

    fn pass_lows_down(&mut self, edge: usize) {
        let Some(&Edge { from, low: [least, next], .. }) = self.edges.get(edge) else { return };
        if let Some(Edge { low, .. }) = self.edges.get_mut(self.parents[from]) {
            *low = match least.cmp(&low[0]) {
                std::cmp::Ordering::Less => [least, low[0].min(next)],
                std::cmp::Ordering::Equal => [least, low[1].min(next)],
                std::cmp::Ordering::Greater => [low[0], low[1].min(least)],
            };
        }
    }

    /// The greater it is, the further inside the edge lies among those from its place.
    fn nesting(&self, edge: usize) -> isize {
        let Edge { from, low, .. } = self.edges[edge];
        1 + 2 * low[0] as isize + isize::from(low[1] < self.heights[from])
    }

    /// The edges, in order of the place that they leave and then of a key; and where those of each place begin.
    fn outgoing(&self, key: impl Fn(usize) -> isize) -> (Vec<usize>, Vec<usize>) {
        let mut order = Vec::from_iter(0..self.edges.len());
        order.sort_unstable_by_key(|&edge| (self.edges[edge].from, key(edge), edge));
        let mut firsts = vec![0; self.heights.len() + 1];
        for edge in &self.edges {
            firsts[edge.from + 1] += 1;
        }
        for place in 0..self.heights.len() {
            firsts[place + 1] += firsts[place];
        }
        (order, firsts)
    }

    /// Each root, with the index of the first of its edges.
    fn roots(&self) -> Vec<(usize, usize)> {
        (0..self.parents.len()).filter(|&place| self.parents[place] == NONE).map(|root| (root, 0)).collect()
    }

    /// Says whether that can be done.
    fn choose_sides(&mut self, meter: &mut Meter) -> Result<bool, Halt> {
        let (order, firsts) = self.outgoing(|edge| self.nesting(edge));
        let mut path = self.roots();
        while let Some((place, index)) = path.pop() {
            meter.tick(4)?;
            let outgoing = &order[firsts[place]..firsts[place + 1]];
            let parent = self.parents[place];
            // The edge before this one has now been followed to its end.
            let done = index.checked_sub(1).map(|last| outgoing[last]);
            match done.filter(|&edge| self.low(edge) < self.heights[place]) {
                Some(edge) if index == 1 => self.edges[parent].lowest = self.edges[edge].lowest,
                Some(edge) if self.constrain(edge, parent).is_none() => return Ok(false),
                _ => {}
            }
            let Some(&edge) = outgoing.get(index) else {
                self.drop_edges_to(parent);
                continue;
            };
            self.edges[edge].conflicts = self.conflicts.len();
            path.push((place, index + 1));
            match self.edges[edge].to {
                to if self.parents[to] == edge => path.push((to, 0)),
                _ => self.conflicts.push([EMPTY, Interval { low: edge, high: edge }]),
            }
        }
        Ok(true)
    }

    fn low(&self, edge: usize) -> usize {
        self.edges.get(edge).map_or(NONE, |edge| edge.low[0])
    }

    fn clashes(&self, interval: Interval, edge: usize) -> bool {
        interval != EMPTY && self.low(interval.high) > self.low(edge)
    }

    /// Puts `lower` under `interval`.
    fn extend(&mut self, interval: &mut Interval, lower: Interval) {
        if *interval == EMPTY {
            *interval = lower;
        } else if lower != EMPTY {
            self.edges[interval.low].below = lower.high;
            interval.low = lower.low;
        }
    }

    /// The edges that lead back from `edge` go on one side, and the earlier ones that they would cross on the other.
    fn constrain(&mut self, edge: usize, parent: usize) -> Option<()> {
        let [mut left, mut right] = [EMPTY; 2];
        while self.conflicts.len() > self.edges[edge].conflicts {
            let ([EMPTY, own] | [own, EMPTY]) = self.conflicts.pop()? else { return None };
            if self.low(own.low) > self.low(parent) {
                self.extend(&mut right, own);
            } else {
                self.edges[own.low].below = self.edges[parent].lowest;
            }
        }
        while let Some(&pair) = self.conflicts.last().filter(|pair| pair.iter().any(|&side| self.clashes(side, edge))) {
            self.conflicts.pop();
            let [crossed, other] = if self.clashes(pair[1], edge) { [pair[1], pair[0]] } else { pair };
            if self.clashes(other, edge) {
                return None;
            }
            self.extend(&mut right, other);
            self.extend(&mut left, crossed);
        }
        self.conflicts.extend(([left, right] != [EMPTY; 2]).then_some([left, right]));
        Some(())
    }

    /// Once the search goes back down an edge of the tree, the edges that lead back to its lower end are in nobody's
    /// way.
    fn drop_edges_to(&mut self, parent: usize) {
        let Some(&Edge { from: place, .. }) = self.edges.get(parent) else { return };
        while let Some(&[left, right]) = self.conflicts.last()
            && self.low(left.low).min(self.low(right.low)) == self.heights[place]
        {
            self.conflicts.pop();
            if left != EMPTY {
                self.edges[left.low].is_opposite = true;
            }
        }
        let Some(mut pair) = self.conflicts.pop() else { return };
        for side in [0, 1] {
            while let Some(highest) = self.edges.get(pair[side].high).filter(|highest| highest.to == place) {
                pair[side].high = highest.below;
            }
            if pair[side].high == NONE && pair[side].low != NONE {
                let lowest = &mut self.edges[pair[side].low];
                lowest.below = pair[1 - side].low;
                lowest.is_opposite = true;
                pair[side] = EMPTY;
            }
        }
        self.conflicts.push(pair);
        if self.low(parent) < self.heights[place] {
            let highest = pair.iter().map(|side| side.high).filter(|&edge| edge != NONE);
            self.edges[parent].below = highest.max_by_key(|&edge| self.low(edge)).unwrap_or(NONE);
        }
    }

    /// Makes each edge's side its own, so that `is_opposite` says whether it is on the left.
    fn settle_sides(&mut self) {
        for edge in 0..self.edges.len() {
            let below = |&edge: &usize| Some(self.edges[edge].below).filter(|&below| below != NONE);
            let chain = Vec::from_iter(std::iter::successors(Some(edge), below));
            for pair in chain.windows(2).rev() {
                self.edges[pair[0]].is_opposite ^= self.edges[pair[1]].is_opposite;
                self.edges[pair[0]].below = NONE;
            }
        }
    }

    fn embedding(mut self) -> Vec<Vec<usize>> {
        self.settle_sides();
        let (order, firsts) =
            self.outgoing(|edge| if self.edges[edge].is_opposite { -self.nesting(edge) } else { self.nesting(edge) });
        let outgoing = |place: usize| &order[firsts[place]..firsts[place + 1]];
        // For an edge of the tree, the places beyond it whose edges lead back to its lower end: on its left and right.
        let mut returning = vec![[Vec::new(), Vec::new()]; self.edges.len()];
        let mut taken = vec![NONE; self.heights.len()];
        let mut path = self.roots();
        while let Some((place, index)) = path.pop() {
            let Some(&edge) = outgoing(place).get(index) else { continue };
            path.push((place, index + 1));
            let Edge { to, is_opposite, .. } = self.edges[edge];
            if self.parents[to] == edge {
                taken[place] = edge;
                path.push((to, 0));
            } else {
                returning[taken[to]][usize::from(!is_opposite)].push(place);
            }
        }
        let round = |place: usize| {
            let mut others = Vec::from_iter(self.edges.get(self.parents[place]).map(|parent| parent.from));
            for &edge in outgoing(place) {
                let [left, right] = &returning[edge];
                others.extend(left.iter().rev().chain([&self.edges[edge].to]).chain(right.iter().rev()));
            }
            others
        };
        (0..self.heights.len()).map(round).collect()
    }
}
