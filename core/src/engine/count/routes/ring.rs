//! Closes routes into cycles, through one more node that is joined to their ends.
//!
//! A state need then no longer tell which two of its strands hold the route's ends, so with k strands there are up to k
//! times fewer.

use crate::base::sets::only;
use crate::engine::count::skeleton::Skeleton;
use crate::model::query::{Kind, Query};

#[derive(Clone, Copy)]
pub(in crate::engine::count) struct Ring {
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
        let hub = skeleton.add_hub();
        for node in 0..hub {
            let own = &mut skeleton.nodes[node as usize];
            let [is_start, is_goal] = [&mut own.is_start, &mut own.is_goal].map(std::mem::take);
            own.is_required |= is_start && sole[0] || is_goal && sole[1];
            if is_start {
                skeleton.add_free_edge([hub, node], one_way, sole[0]);
            }
            if is_goal && !is_symmetric {
                skeleton.add_free_edge([node, hub], one_way, sole[1]);
            }
        }
        // Swept first, the hub leaves one strand from the goal to the start. Swept last, it takes one slot and no more.
        let is_fixed = sole == [true; 2];
        order.insert(if is_fixed { 0 } else { order.len() }, hub);
        let stops = query.stop_count();
        let stays = query.from.ones().filter(|&place| is_symmetric && stops == usize::from(query.via[place])).count();
        Some(Ring { hub, is_fixed, stays: stays as u64, directions: 1 + u64::from(is_symmetric) })
    }
}
