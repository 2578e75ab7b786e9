//! Whether a graph can be drawn with no crossing, in linear time but for one sort, and with no recursion.
//!
//! This is the left-right test of de Fraysseix and Rosenstiehl, as Brandes sets it out. A depth-first search directs
//! each edge. The graph is planar if each edge that leads back can be put to the left or the right of the tree, with no
//! two that would cross on one side.

use crate::base::budget::{Budget, Halt};
use crate::model::maze::Graph;

const NONE: usize = usize::MAX;

struct Edge {
    from: usize,
    to: usize,
    /// The lowest height, and the next lowest, that an edge leads back to from here or beyond.
    low: [usize; 2],
    /// The next lower edge on the same side.
    below: usize,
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
    /// Pairs of intervals that must be on opposite sides.
    conflicts: Vec<[Interval; 2]>,
}

pub fn is_planar(graph: &Graph, budget: &Budget) -> Result<bool, Halt> {
    let (places, mut meter) = (graph.place_count(), budget.meter());
    if graph.is_lattice() {
        return Ok(true);
    }
    budget.reserve(100 * (places + graph.passage_count()))?;
    let mut test =
        Test { edges: Vec::new(), heights: vec![NONE; places], parents: vec![NONE; places], conflicts: Vec::new() };
    let neighbours = |place: usize| {
        let mut others: Vec<usize> = graph.links(place as u32).map(|link| link.other as usize).collect();
        others.sort_unstable();
        others.dedup();
        others.into_iter()
    };
    let mut roots = Vec::new();
    for root in 0..places {
        let mut path = Vec::from_iter((test.heights[root] == NONE).then(|| (root, neighbours(root))));
        if !path.is_empty() {
            test.heights[root] = 0;
            roots.push(root);
        }
        while let Some((place, others)) = path.last_mut() {
            meter.tick(4)?;
            let (place, height) = (*place, test.heights[*place]);
            match others.next() {
                Some(other) if test.heights[other] == NONE => {
                    (test.parents[other], test.heights[other]) = (test.add(place, other, [height; 2]), height + 1);
                    path.push((other, neighbours(other)));
                }
                Some(other) if test.heights[other] + 1 < height => {
                    let edge = test.add(place, other, [test.heights[other], height]);
                    test.pass_lows_down(edge);
                }
                Some(_) => {}
                None => {
                    path.pop();
                    test.pass_lows_down(test.parents[place]);
                }
            }
        }
    }
    if test.edges.len() > 3 * places {
        return Ok(false);
    }
    let mut order: Vec<usize> = (0..test.edges.len()).collect();
    order.sort_unstable_by_key(|&edge| {
        let Edge { from, low, .. } = test.edges[edge];
        (from, low[0], low[1] < test.heights[from])
    });
    let mut outgoing: Vec<&[usize]> = vec![&[]; places];
    order
        .chunk_by(|&a, &b| test.edges[a].from == test.edges[b].from)
        .for_each(|own| outgoing[test.edges[own[0]].from] = own);
    let mut path: Vec<(usize, usize)> = roots.into_iter().map(|root| (root, 0)).collect();
    while let Some((place, index)) = path.pop() {
        meter.tick(4)?;
        // The edge before this one has now been followed to its end.
        let done = index.checked_sub(1).map(|last| outgoing[place][last]);
        if let Some(edge) = done.filter(|&edge| index > 1 && test.edges[edge].low[0] < test.heights[place])
            && test.constrain(edge, test.parents[place]).is_none()
        {
            return Ok(false);
        }
        let Some(&edge) = outgoing[place].get(index) else {
            test.drop_edges_to(test.parents[place]);
            continue;
        };
        test.edges[edge].conflicts = test.conflicts.len();
        path.push((place, index + 1));
        match test.edges[edge].to {
            to if test.parents[to] == edge => path.push((to, 0)),
            _ => test.conflicts.push([EMPTY, Interval { low: edge, high: edge }]),
        }
    }
    Ok(true)
}

impl Test {
    fn add(&mut self, from: usize, to: usize, low: [usize; 2]) -> usize {
        self.edges.push(Edge { from, to, low, below: NONE, conflicts: 0 });
        self.edges.len() - 1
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
            (self.edges[interval.low].below, interval.low) = (lower.high, lower.low);
        }
    }

    /// The edges that lead back from `edge` go on one side, and the earlier ones that they would cross on the other.
    fn constrain(&mut self, edge: usize, parent: usize) -> Option<()> {
        let [mut left, mut right] = [EMPTY; 2];
        while self.conflicts.len() > self.edges[edge].conflicts {
            let ([EMPTY, own] | [own, EMPTY]) = self.conflicts.pop()? else { return None };
            if self.low(own.low) > self.low(parent) {
                self.extend(&mut right, own);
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
        while self
            .conflicts
            .last()
            .is_some_and(|pair| self.low(pair[0].low).min(self.low(pair[1].low)) == self.heights[place])
        {
            self.conflicts.pop();
        }
        for side in self.conflicts.last_mut().into_iter().flatten() {
            while let Some(highest) = self.edges.get(side.high).filter(|highest| highest.to == place) {
                side.high = highest.below;
            }
            if side.high == NONE {
                *side = EMPTY;
            }
        }
    }
}
