//! The cheapest flow that takes every node's surplus to the nodes that are short.
//!
//! Each round finds the distances by Dijkstra's method with potentials, then fills all the shortest paths it can.

use crate::base::dijkstra::Dijkstra;

use crate::base::budget::{Halt, Meter};
use crate::base::number::Length;

pub(super) const UNLIMITED: i64 = i64::MAX / 4;

#[derive(Clone, Copy)]
struct Arc {
    to: usize,
    room: i64,
    cost: i128,
}

pub(super) struct Network {
    /// Each arc is followed by its reverse.
    arcs: Vec<Arc>,
    leaving: Vec<Vec<usize>>,
    pub surplus: Vec<i64>,
    potentials: Vec<i128>,
}

impl Network {
    pub fn new(nodes: usize) -> Network {
        Network {
            arcs: Vec::new(),
            leaving: vec![Vec::new(); nodes],
            surplus: vec![0; nodes],
            potentials: vec![0; nodes],
        }
    }

    pub fn add(&mut self, from: u32, to: u32, room: i64, cost: Length) -> usize {
        self.leaving[from as usize].push(self.arcs.len());
        self.leaving[to as usize].push(self.arcs.len() + 1);
        let cost = cost.0 as i128;
        self.arcs.extend([Arc { to: to as usize, room, cost }, Arc { to: from as usize, room: 0, cost: -cost }]);
        self.arcs.len() - 2
    }

    pub fn flow(&self, arc: usize) -> i64 {
        self.arcs[arc + 1].room
    }

    /// False if some surplus has nowhere to go.
    pub fn balance(&mut self, meter: &mut Meter) -> Result<bool, Halt> {
        while self.surplus.iter().any(|&surplus| surplus > 0) {
            if !self.raise_potentials(meter)? {
                return Ok(false);
            }
            let mut tried = vec![0; self.leaving.len()];
            let mut is_on_path = vec![false; self.leaving.len()];
            for source in 0..self.leaving.len() {
                while self.surplus[source] > 0 && self.push_from(source, &mut tried, &mut is_on_path, meter)? {}
            }
        }
        Ok(true)
    }

    fn reduced_cost(&self, from: usize, arc: &Arc) -> i128 {
        arc.cost + self.potentials[from] - self.potentials[arc.to]
    }

    /// Makes the shortest paths from the surpluses cost nothing. False if they reach no node that is short.
    fn raise_potentials(&mut self, meter: &mut Meter) -> Result<bool, Halt> {
        let nodes = 0..self.leaving.len();
        let mut distances = vec![i128::MAX; nodes.len()];
        let sources = nodes.clone().filter(|&node| self.surplus[node] > 0).map(|node| node as u32);
        let (mut search, mut furthest) = (Dijkstra::new(&mut distances[..], sources, 0), 0);
        while let Some((node, distance)) = search.nearest() {
            meter.tick(8)?;
            furthest = distance;
            for arc in self.leaving[node as usize].iter().map(|&arc| &self.arcs[arc]).filter(|arc| arc.room > 0) {
                search.offer(arc.to as u32, distance + self.reduced_cost(node as usize, arc));
            }
        }
        for (potential, &distance) in self.potentials.iter_mut().zip(&distances) {
            *potential += distance.min(furthest);
        }
        Ok(nodes.into_iter().any(|node| self.surplus[node] < 0 && distances[node] <= furthest))
    }

    /// Sends what it can along one path of free arcs. An arc that led nowhere is not tried again in this round.
    fn push_from(
        &mut self,
        source: usize,
        tried: &mut [usize],
        is_on_path: &mut [bool],
        meter: &mut Meter,
    ) -> Result<bool, Halt> {
        let (mut path, mut node) = (Vec::new(), source);
        while self.surplus[node] >= 0 {
            meter.tick(2)?;
            is_on_path[node] = true;
            match self.leaving[node].get(tried[node]).map(|&number| (number, &self.arcs[number])) {
                Some((number, arc)) if arc.room > 0 && !is_on_path[arc.to] && self.reduced_cost(node, arc) == 0 => {
                    path.push(number);
                    node = arc.to;
                }
                Some(_) => tried[node] += 1,
                None => {
                    is_on_path[node] = false;
                    let Some(number) = path.pop() else { return Ok(false) };
                    node = self.arcs[number ^ 1].to;
                    tried[node] += 1;
                }
            }
        }
        let amount =
            path.iter().map(|&arc| self.arcs[arc].room).fold(self.surplus[source].min(-self.surplus[node]), i64::min);
        for arc in path {
            self.arcs[arc].room -= amount;
            self.arcs[arc ^ 1].room += amount;
            is_on_path[self.arcs[arc ^ 1].to] = false;
        }
        self.surplus[source] -= amount;
        self.surplus[node] += amount;
        Ok(true)
    }
}
