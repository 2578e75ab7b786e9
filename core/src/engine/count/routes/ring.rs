//! Closes routes into cycles, through one more node that is joined to their ends.
//!
//! A state need then no longer tell which two of its strands hold the route's ends, so with k strands there are up to k
//! times fewer.

use crate::base::sets::only;
use crate::engine::count::skeleton::Skeleton;
use crate::model::query::{Kind, Query};

#[derive(Clone, Copy)]
pub(in crate::engine::count) struct Ring {
    /// The nodes before it are places.
    pub hub: u32,
    /// Whether there is one start and one goal.
    pub is_fixed: bool,
    /// The routes of no steps that no cycle stands for.
    pub stays: u64,
    /// 2 where each cycle stands for a route and for its reverse.
    pub directions: u64,
}

impl Ring {
    /// Adds the hub to the skeleton, and to its `order`. `None` if a cycle could not tell which end is the start.
    pub fn close(query: &Query, skeleton: &mut Skeleton, order: &mut Vec<u32>) -> Option<Ring> {
        let (one_way, sole) =
            (query.graph.has_one_way(), [only(&query.from), only(&query.to)].map(|end| end.is_some()));
        let is_symmetric = !one_way && sole == [false; 2];
        if query.kind != Kind::Routes || is_symmetric && query.from != query.to {
            return None;
        }
        let moments = moments_to_end(skeleton, order);
        let mut steps = Vec::from_iter(order.iter().map(|&node| vec![node]));
        let hub = skeleton.add_free_node(true);
        for node in 0..hub {
            let own = &mut skeleton.nodes[node as usize];
            let [is_start, is_goal] = [&mut own.is_start, &mut own.is_goal].map(std::mem::take);
            own.is_required |= is_start && sole[0] || is_goal && sole[1];
            let edges = [(is_start, [hub, node], sole[0]), (is_goal && !is_symmetric, [node, hub], sole[1])];
            for (_, [from, to], is_required) in edges.into_iter().filter(|&(is_end, ..)| is_end) {
                if let Some(&Some(step)) = moments.get(node as usize).filter(|_| !is_required) {
                    let middle = skeleton.add_free_node(false);
                    skeleton.add_free_edge([from, middle], one_way, false);
                    skeleton.add_free_edge([middle, to], one_way, false);
                    steps[step].push(middle);
                } else {
                    skeleton.add_free_edge([from, to], one_way, is_required);
                }
            }
        }
        *order = steps.concat();
        // Swept first, the hub leaves one strand from the goal to the start. Swept last, it takes one slot and no more.
        let is_fixed = sole == [true; 2];
        order.insert(if is_fixed { 0 } else { order.len() }, hub);
        let stops = query.stop_count();
        let stays = query.from.ones().filter(|&place| is_symmetric && stops == usize::from(query.via[place])).count();
        Some(Ring { hub, is_fixed, stays: stays as u64, directions: 1 + u64::from(is_symmetric) })
    }
}

/// For each node, the step after which its edge to the hub is best decided, if that is before its own.
///
/// With one edge left, a node that is untouched differs from one that is full only in that a route may yet end there.
/// Once that is decided, the two are one state.
fn moments_to_end(skeleton: &Skeleton, order: &[u32]) -> Vec<Option<usize>> {
    let mut step_of = vec![0; order.len()];
    order.iter().enumerate().for_each(|(step, &node)| step_of[node as usize] = step);
    let moment = |node: u32| {
        let mut steps = Vec::from_iter(skeleton.edges_at(node).map(|(_, edge)| step_of[edge.other_end(node) as usize]));
        steps.sort_unstable();
        let last_but_one = steps.len().checked_sub(2).filter(|&index| index > 0)?;
        Some(steps[last_but_one]).filter(|step| step + 1 < step_of[node as usize])
    };
    (0..order.len() as u32).map(moment).collect()
}
