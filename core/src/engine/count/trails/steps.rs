//! Lays out what sweeping each node of a trail's maze does, as small actions.

use super::strand::{Coding, FIRST_SLOT, HERE, OUTSIDE, Strand, Tip};
use crate::engine::count::frontier::Frontier;
use crate::engine::count::skeleton::Skeleton;
use crate::engine::count::sweep::Cost;

#[derive(Clone, Copy)]
pub(super) enum Action {
    /// Perhaps adds the strand of an edge. With no edge it begins or ends the trail here, unless that has been done,
    /// and is required at the last node that can.
    Add { edge: Option<u32>, strand: Strand, is_required: bool, cost: Cost },
    /// The number of tips here must be even, and at a required node not zero.
    Check { is_required: bool },
    /// Joins the first tip here, if there is one, to another.
    Join { may_finish: bool },
}

/// The bits of a move's choice that each of its actions has.
pub(super) const CHOICE_BITS: u32 = 10;

pub(super) struct Step {
    pub node: u32,
    /// In a node's first step, its slot: the tips there are now `HERE`.
    pub arrival: Option<Tip>,
    /// Each with the shift of its choice.
    pub actions: Vec<(Action, u32)>,
    /// As bits, the slots at which this node can add or take away tips.
    pub affected: u128,
}

/// The steps, and the most strands that there can be between two of them.
pub(super) fn plan(skeleton: &Skeleton, frontier: &Frontier, coding: Coding) -> (Vec<Step>, usize) {
    let nodes = &skeleton.nodes;
    let last_start = frontier.last_step(|node| nodes[node].is_start);
    let last_goal = frontier.last_step(|node| nodes[node].is_goal);
    let last_required =
        frontier.last_step(|node| nodes[node].is_required).unwrap_or(0).max(frontier.last_required_edge(skeleton));
    let (mut steps, mut cut, mut most_tips) = (Vec::new(), 0, 0);
    for (index, &number) in frontier.order.iter().enumerate() {
        let node = nodes[number as usize];
        let arrival = frontier.slot_of[number as usize].map(|slot| slot as Tip + FIRST_SLOT);
        let tip = |end: u32| if end == number { HERE } else { frontier.slot(end) as Tip + FIRST_SLOT };
        let (mut actions, mut affected) = (Vec::new(), arrival.map_or(0, |slot| 1 << slot));
        let (mut tips_here, cut_before) = (0, cut);
        for (edge_number, edge) in skeleton.edges_at(number) {
            tips_here += 1 + usize::from(edge.from == edge.to);
            if frontier.step_of[edge.other_end(number) as usize] < index {
                cut -= 1;
                continue;
            }
            cut += usize::from(edge.from != edge.to);
            affected |= 1 << tip(edge.other_end(number));
            // A self-passage can be walked in one way only.
            let (strand, _) = coding.strand(tip(edge.from), tip(edge.to), edge.one_way || edge.from == edge.to);
            actions.push(Action::Add {
                edge: Some(edge_number),
                strand,
                is_required: edge.is_required,
                cost: edge.cost,
            });
        }
        let ends = [(node.is_start, OUTSIDE, HERE, last_start), (node.is_goal, HERE, OUTSIDE, last_goal)];
        for (_, from, to, last) in ends.into_iter().filter(|&(is_allowed, ..)| is_allowed) {
            let (strand, _) = coding.strand(from, to, true);
            actions.push(Action::Add { edge: None, strand, is_required: last == Some(index), cost: Cost::default() });
            tips_here += 1;
        }
        let added = actions.len();
        actions.push(Action::Check { is_required: node.is_required });
        actions.extend(std::iter::repeat_n(Action::Join { may_finish: index >= last_required }, tips_here / 2));
        // A quiet node is one step. A busy one takes an action a step, so that states merge before they multiply.
        let is_quiet = tips_here <= 5 && (actions.len() as u32 - 1) * CHOICE_BITS <= u64::BITS;
        most_tips = most_tips.max(cut).max(if is_quiet { 0 } else { cut_before + 2 * added });
        let groups = actions.chunk_by(|_, next| is_quiet || matches!(next, Action::Check { .. }));
        steps.extend(groups.enumerate().map(|(turn, group)| Step {
            node: number,
            arrival: arrival.filter(|_| turn == 0),
            actions: with_shifts(group),
            affected,
        }));
    }
    (steps, most_tips / 2 + 1)
}

fn with_shifts(actions: &[Action]) -> Vec<(Action, u32)> {
    let bits = |action: Action| if matches!(action, Action::Check { .. }) { 0 } else { CHOICE_BITS };
    actions.iter().scan(0, |shift, &action| Some((action, std::mem::replace(shift, *shift + bits(action))))).collect()
}
