//! The blocks of a graph: the parts that no single place cuts apart, direction aside. Every cycle lies in one block.
//!
//! Hopcroft and Tarjan's method, in linear time and without recursion.

use crate::base::budget::{Budget, Halt};
use crate::model::maze::graph::Links;
use crate::model::maze::{Graph, PassageId, PlaceId};

/// The passages of each block. A self-passage is a block of its own.
#[derive(Default)]
pub struct Blocks {
    passages: Vec<PassageId>,
    ends: Vec<usize>,
}

struct Visit<'a> {
    place: PlaceId,
    links: Links<'a>,
    came_by: Option<PassageId>,
    /// The earliest place that this one's subtree has a passage to.
    earliest: u32,
    /// How many passages were pending before `came_by`.
    pending_before: usize,
}

impl Blocks {
    pub fn new(graph: &Graph, budget: &Budget) -> Result<Blocks, Halt> {
        let mut meter = budget.meter();
        let mut blocks = Blocks::default();
        let mut arrival = budget.filled(0u32, graph.place_count())?;
        let (mut clock, mut pending, mut path) = (0, Vec::new(), Vec::new());
        for root in graph.places() {
            if arrival[root as usize] != 0 {
                continue;
            }
            clock += 1;
            arrival[root as usize] = clock;
            path.push(Visit {
                place: root,
                links: graph.links(root),
                came_by: None,
                earliest: clock,
                pending_before: 0,
            });
            while let Some(visit) = path.last_mut() {
                meter.tick(2)?;
                let Some(link) = visit.links.next() else {
                    let Visit { earliest, pending_before, .. } = *visit;
                    path.pop();
                    if let Some(parent) = path.last_mut() {
                        parent.earliest = parent.earliest.min(earliest);
                        if earliest >= arrival[parent.place as usize] {
                            blocks.push(pending.drain(pending_before..));
                        }
                    }
                    continue;
                };
                let (place, came_by) = (link.other, Some(link.passage));
                if place == visit.place {
                    blocks.push([link.passage]);
                } else if arrival[place as usize] == 0 {
                    clock += 1;
                    arrival[place as usize] = clock;
                    budget.grow(&mut path, 1)?;
                    path.push(Visit {
                        place,
                        links: graph.links(place),
                        came_by,
                        earliest: clock,
                        pending_before: pending.len(),
                    });
                    pending.push(link.passage);
                } else if came_by != visit.came_by && arrival[place as usize] < arrival[visit.place as usize] {
                    visit.earliest = visit.earliest.min(arrival[place as usize]);
                    pending.push(link.passage);
                }
            }
        }
        Ok(blocks)
    }

    fn push(&mut self, block: impl IntoIterator<Item = PassageId>) {
        let start = self.passages.len();
        self.passages.extend(block);
        self.passages[start..].sort_unstable();
        self.ends.push(self.passages.len());
    }

    pub fn len(&self) -> usize {
        self.ends.len()
    }

    /// Each block's passages, in order.
    pub fn iter(&self) -> impl Iterator<Item = &[PassageId]> {
        std::iter::once(&0).chain(&self.ends).zip(&self.ends).map(|(&start, &end)| &self.passages[start..end])
    }
}

/// Whether a block is one passage whose removal would cut the graph apart.
pub(crate) fn is_isthmus(graph: &Graph, block: &[PassageId]) -> bool {
    matches!(*block, [only] if graph.passage(only).from != graph.passage(only).to)
}

/// The places at the ends of some passages, in order.
pub(crate) fn places_of(graph: &Graph, passages: &[PassageId]) -> Vec<PlaceId> {
    let mut places: Vec<PlaceId> =
        passages.iter().flat_map(|&id| [graph.passage(id).from, graph.passage(id).to]).collect();
    places.sort_unstable();
    places.dedup();
    places
}
