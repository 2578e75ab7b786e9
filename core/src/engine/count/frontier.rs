//! Where each node of the frontier has its field in a key, step by step.

use super::skeleton::Skeleton;

pub(super) struct Frontier {
    pub order: Vec<u32>,
    /// The step at which each node is swept.
    pub step_of: Vec<usize>,
    /// The slot that each node has from the step that first reaches it until its own; `None` if none reaches it before.
    pub slot_of: Vec<Option<usize>>,
    /// The most slots in use at once.
    pub width: usize,
}

impl Frontier {
    pub fn new(skeleton: &Skeleton, order: Vec<u32>) -> Frontier {
        let mut step_of = vec![0; order.len()];
        order.iter().enumerate().for_each(|(step, &node)| step_of[node as usize] = step);
        let mut frontier = Frontier { slot_of: vec![None; order.len()], order, step_of, width: 0 };
        let mut free = Vec::new();
        for step in 0..frontier.order.len() {
            free.extend(frontier.slot_of[frontier.order[step] as usize]);
            for (_, next) in frontier.edges_ahead(skeleton, step).collect::<Vec<_>>() {
                frontier.slot_of[next as usize].get_or_insert_with(|| {
                    free.pop().unwrap_or_else(|| {
                        frontier.width += 1;
                        frontier.width - 1
                    })
                });
            }
        }
        frontier
    }

    /// The edges from the node of this step to later nodes, each with that later node.
    pub fn edges_ahead(&self, skeleton: &Skeleton, step: usize) -> impl Iterator<Item = (u32, u32)> {
        let node = self.order[step];
        let ends = skeleton.edges_at(node).map(move |(number, edge)| (number, edge.other_end(node)));
        ends.filter(move |&(_, other)| self.step_of[other as usize] > step)
    }

    /// The slot of a node that some edge ahead leads to.
    pub fn slot(&self, node: u32) -> usize {
        self.slot_of[node as usize].expect("a node that an edge leads ahead to has a slot")
    }

    /// Which node is in each slot after each step.
    pub fn occupants(&self, skeleton: &Skeleton) -> impl Iterator<Item = Vec<Option<u32>>> {
        (0..self.order.len()).scan(vec![None; self.width], move |slots, step| {
            if let Some(slot) = self.slot_of[self.order[step] as usize] {
                slots[slot] = None;
            }
            self.edges_ahead(skeleton, step).for_each(|(_, next)| slots[self.slot(next)] = Some(next));
            Some(slots.clone())
        })
    }

    /// The last step whose node is `wanted`.
    pub fn last_step(&self, wanted: impl Fn(usize) -> bool) -> Option<usize> {
        self.order.iter().rposition(|&node| wanted(node as usize))
    }

    /// The first step at which no required edge lies ahead.
    pub fn last_required_edge(&self, skeleton: &Skeleton) -> usize {
        let required = skeleton.edges.iter().filter(|edge| edge.is_required);
        required.map(|edge| self.step_of[edge.from as usize].min(self.step_of[edge.to as usize])).max().unwrap_or(0)
    }
}
