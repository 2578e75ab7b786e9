//! Works out beforehand all that the machine needs to know about each step.

use super::{AGAINST, ALONG, EITHER, Flow};
use crate::base::sets::only;
use crate::engine::count::frontier::Frontier;
use crate::engine::count::skeleton::{Node, Skeleton};
use crate::engine::count::sweep::{Cost, Packing};
use crate::model::query::Query;

/// An edge to a later node.
pub(super) struct Exit {
    pub edge: u32,
    pub slot: usize,
    /// `ALONG` is towards the later node.
    pub flow: Flow,
    pub is_required: bool,
    pub ways: u64,
    pub cost: Cost,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Verdict {
    Keep,
    Drop,
    /// It can never be used, which is as good as being full.
    Close,
}

pub(super) struct Check {
    pub slot: usize,
    /// For a node that is untouched, full, or a loose end.
    pub verdicts: [Verdict; 3],
}

pub(super) struct Step {
    pub slot: Option<usize>,
    pub is_required: bool,
    pub exits: Vec<Exit>,
    pub required_exits: usize,
    pub checks: Vec<Check>,
    pub can_end: bool,
    pub is_start_and_goal: bool,
    /// By flow: whether such an end may be made here; and whether no later node could make it.
    pub ends: [bool; 4],
    pub last_chance: [bool; 4],
    /// The slots that an answer completed here must have filled; `None` if something required lies further ahead.
    pub must_be_full: Option<Vec<u64>>,
    /// All the bits of the slots that this step does not touch.
    pub unaffected: Vec<u64>,
}

pub(super) fn plan(query: &Query, skeleton: &Skeleton, frontier: &Frontier, packing: &Packing) -> Vec<Step> {
    let nodes = &skeleton.nodes;
    let (sole_start, sole_goal) = (only(&query.from), only(&query.to));
    // Where it makes no difference which end is the start, ends have no flow, and there are fewer states.
    let ends_are_alike = !query.graph.has_one_way() && (query.from == query.to || sole_start.and(sole_goal).is_some());
    let must_end = |node: &Node| [sole_start, sole_goal].contains(&Some(node.place));
    let (last_start, last_goal) =
        (frontier.last_step(|node| nodes[node].is_start), frontier.last_step(|node| nodes[node].is_goal));
    let last_required_edge = frontier.last_required_edge(skeleton);
    let mut required_ahead = nodes.iter().filter(|node| node.is_required).count();
    // For each node, how many of its edges are not yet swept, and how many of those are required.
    let count_edges = |node: u32| {
        (skeleton.edges_at(node).count(), skeleton.edges_at(node).filter(|(_, edge)| edge.is_required).count())
    };
    let mut left: Vec<(usize, usize)> = (0..nodes.len() as u32).map(count_edges).collect();

    let step = |(index, occupants): (usize, Vec<Option<u32>>)| {
        let number = frontier.order[index];
        let node = &nodes[number as usize];
        let (mut exits, mut neighbours) = (Vec::new(), Vec::new());
        for (edge_number, next) in frontier.edges_ahead(skeleton, index) {
            let edge = &skeleton.edges[edge_number as usize];
            let flow = if !edge.one_way {
                EITHER
            } else if edge.to == next {
                ALONG
            } else {
                AGAINST
            };
            exits.push(Exit {
                edge: edge_number,
                slot: frontier.slot(next),
                flow,
                is_required: edge.is_required,
                ways: edge.ways,
                cost: edge.cost,
            });
            left[next as usize].0 -= 1;
            left[next as usize].1 -= usize::from(edge.is_required);
            neighbours.push(next);
        }
        neighbours.sort_unstable();
        neighbours.dedup();
        let check = |&next: &u32| {
            let node = &nodes[next as usize];
            Check { slot: frontier.slot(next), verdicts: verdicts(node, must_end(node), left[next as usize]) }
        };
        required_ahead -= usize::from(node.is_required);
        let required_slots: Vec<usize> = (0..frontier.width)
            .filter(|&slot| occupants[slot].is_some_and(|next| nodes[next as usize].is_required))
            .collect();
        let slot = frontier.slot_of[number as usize];
        let is_unaffected = |other: &usize| Some(*other) != slot && exits.iter().all(|exit| exit.slot != *other);
        let can_end = node.is_start || node.is_goal;
        let (ends, last_chance) = match ends_are_alike {
            true => ([false, false, false, can_end], [false, false, false, must_end(node)]),
            false => (
                [false, node.is_start, node.is_goal, false],
                [false, last_start == Some(index), last_goal == Some(index), false],
            ),
        };
        Step {
            slot,
            is_required: node.is_required,
            required_exits: exits.iter().filter(|exit| exit.is_required).count(),
            checks: neighbours.iter().map(check).filter(|check| check.verdicts != [Verdict::Keep; 3]).collect(),
            can_end,
            is_start_and_goal: node.is_start && node.is_goal,
            ends,
            last_chance,
            must_be_full: (required_slots.len() == required_ahead && index >= last_required_edge)
                .then(|| packing.pattern(required_slots, 1)),
            unaffected: packing.pattern((0..frontier.width).filter(is_unaffected), (1 << packing.bits()) - 1),
            exits,
        }
    };
    frontier.occupants(skeleton).enumerate().map(step).collect()
}

/// What becomes of a frontier node in each of its states, given the edges that it has left.
fn verdicts(node: &Node, must_end: bool, (edges, required_edges): (usize, usize)) -> [Verdict; 3] {
    let can_end = node.is_start || node.is_goal;
    let unless = |is_hopeless: bool| if is_hopeless { Verdict::Drop } else { Verdict::Keep };
    let untouched = match can_end || edges >= 2 {
        true => Verdict::Keep,
        false if node.is_required || required_edges > 0 => Verdict::Drop,
        false => Verdict::Close,
    };
    [untouched, unless(must_end || required_edges > 0), unless(edges == 0 && !can_end || required_edges > 1)]
}
