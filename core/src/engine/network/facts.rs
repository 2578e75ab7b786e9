//! Counts that describe a graph, in linear time.

use fixedbitset::FixedBitSet;

use crate::base::budget::{Budget, Halt};
use crate::model::maze::Graph;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Facts {
    pub dead_ends: usize,
    pub junctions: usize,
    pub odd_places: usize,
    pub parts: usize,
    /// The fewest trails that cover every passage, direction aside.
    pub strokes: usize,
}

impl Facts {
    pub fn new(graph: &Graph, budget: &Budget) -> Result<Facts, Halt> {
        let mut meter = budget.meter();
        let mut facts = Facts::default();
        let mut seen = FixedBitSet::with_capacity(graph.place_count());
        let mut pending = Vec::new();
        for root in graph.places() {
            if seen.put(root as usize) {
                continue;
            }
            let odd_before = facts.odd_places;
            pending.push(root);
            while let Some(place) = pending.pop() {
                meter.tick(4)?;
                let degree = graph.degree(place);
                facts.dead_ends += usize::from(degree == 1);
                facts.junctions += usize::from(degree >= 3);
                facts.odd_places += degree % 2;
                pending.extend(graph.links(place).map(|link| link.other).filter(|&next| !seen.put(next as usize)));
            }
            facts.parts += 1;
            facts.strokes += ((facts.odd_places - odd_before) / 2).max(usize::from(graph.degree(root) > 0));
        }
        Ok(facts)
    }
}
