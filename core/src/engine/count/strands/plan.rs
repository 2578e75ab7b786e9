//! Lays out the ports of each place, in the order in which the places are swept.

use rustc_hash::FxHashMap;

use super::{Strands, Tip};
use crate::base::budget::Halt;
use crate::engine::count::flow::{AGAINST, ALONG, EITHER};
use crate::engine::count::method::Request;
use crate::engine::count::order::Search;
use crate::engine::count::sweep::{Cost, Packing, Scoring};
use crate::model::maze::{PassageId, PlaceId};
use crate::model::query::{Kind, Query};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Side {
    /// A passage from a place that has been swept, by its slot.
    Behind(usize),
    Ahead,
    End,
}

pub(super) struct Port {
    pub side: Side,
    /// What lies beyond it, unless the key says that.
    pub tip: Tip,
    /// Whether it must be joined if it can be.
    pub is_due: bool,
    pub cost: Cost,
    /// As bits, the other ports to which going on is a turn.
    pub turns_to: u64,
    /// `None` for an end.
    pub edge: Option<usize>,
}

pub(super) struct Step {
    pub place: PlaceId,
    pub ports: Vec<Port>,
    pub port_bits: u32,
    pub is_required: bool,
    pub is_passed_once: bool,
    /// Whether nothing that is required lies further ahead.
    pub may_finish: bool,
    /// For `joining`, the last step, which completes whatever is left.
    pub ends_all: bool,
    pub unaffected: Vec<u64>,
}

/// A passage between two nodes. A self-passage is two, by way of a node of its own, of which the second is no passage.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub ends: [usize; 2],
    pub passage: PassageId,
    pub is_second_half: bool,
    one_way: bool,
}

pub(super) fn edges(query: &Query) -> (Vec<Edge>, usize) {
    let (mut edges, mut nodes) = (Vec::new(), query.graph.place_count());
    for (passage, each) in query.graph.passages().filter(|&(id, _)| query.link_number(id).is_none()) {
        let edge = Edge {
            ends: [each.from as usize, each.to as usize],
            passage,
            is_second_half: false,
            one_way: each.one_way,
        };
        if each.from != each.to {
            edges.push(edge);
            continue;
        }
        edges.push(Edge { ends: [edge.ends[0], nodes], one_way: true, ..edge });
        edges.push(Edge { ends: [nodes, edge.ends[0]], one_way: true, is_second_half: true, ..edge });
        nodes += 1;
    }
    (edges, nodes)
}

/// `None` if the frontier is too wide for a key, or a place has too many passages.
pub(super) fn machine(
    Request { query, purpose, rival, budget, .. }: Request,
    scoring: Scoring,
) -> Result<Option<Strands>, Halt> {
    const WIDEST: usize = 120;
    let (edges, nodes) = edges(query);
    let mut incident = vec![Vec::new(); nodes];
    edges.iter().enumerate().for_each(|(number, edge)| edge.ends.iter().for_each(|&end| incident[end].push(number)));
    let other_end = |edge: usize, node: usize| edges[edge].ends[0] ^ edges[edge].ends[1] ^ node;
    // A choice has room for the ports of so many.
    if incident.iter().any(|own| own.len() > if query.kind == Kind::Trails { 13 } else { 60 }) {
        return Ok(None);
    }
    let neighbours = |node: usize| {
        let mut others: Vec<u32> = incident[node].iter().map(|&edge| other_end(edge, node) as u32).collect();
        others.sort_unstable();
        others
    };
    let neighbours: Vec<Vec<u32>> = (0..nodes).map(neighbours).collect();
    let pairs = if query.links.is_empty() { Vec::new() } else { query.pairs() };
    // No route passes the end of another, and that leaves the less freedom where places are required.
    let freedom = (1.0 - (2 * pairs.len()) as f64 / nodes as f64).powi(if query.via.is_clear() { 1 } else { 2 });
    let a_passage = if query.kind == Kind::Trails { 1.1 } else { 0.85 * freedom };
    let effort_a_state = 10.0 * scoring.slowdown() * if purpose.picks() { 5.0 } else { 1.0 };
    let order =
        Search::new(&neighbours, &|_, swept, _| a_passage * swept as f64).best(effort_a_state, rival, budget)?;
    let mut step_of = vec![0; nodes];
    order.nodes.iter().enumerate().for_each(|(step, &node)| step_of[node as usize] = step);

    // A slot is not used again in the step that frees it.
    let (mut slot_of, mut free, mut slots) = (vec![0; edges.len()], Vec::new(), 0);
    for node in order.nodes.iter().map(|&node| node as usize) {
        let is_ahead = |&&edge: &&usize| step_of[other_end(edge, node)] > step_of[node];
        for &edge in incident[node].iter().filter(is_ahead) {
            slot_of[edge] = free.pop().unwrap_or(slots);
            slots = slots.max(slot_of[edge] + 1);
        }
        free.extend(incident[node].iter().filter(|edge| !is_ahead(edge)).map(|&edge| slot_of[edge]));
    }
    let flow_bits = if edges.iter().any(|edge| edge.one_way) { 2 } else { 0 };
    let has_directions = pairs.is_empty() || flow_bits > 0;
    let codes = (slots + (pairs.len().max(1) << usize::from(has_directions))) << flow_bits;
    let Some(packing) = Packing::new(slots, codes.max(2) as u64).filter(|_| slots <= WIDEST) else { return Ok(None) };

    let is_in = |set: &fixedbitset::FixedBitSet, node: usize| set.contains(node) && node < query.graph.place_count();
    let last = |set| order.nodes.iter().rposition(|&node| is_in(set, node as usize));
    let required_edges = edges
        .iter()
        .filter(|edge| query.over[edge.passage as usize])
        .map(|edge| step_of[edge.ends[0]].min(step_of[edge.ends[1]]));
    let (last_required, last_ends) =
        (required_edges.chain(last(&query.via)).max().unwrap_or(0), [last(&query.from), last(&query.to)]);
    let ends_of_pairs: FxHashMap<PlaceId, usize> = pairs.iter().flatten().copied().zip(0..).collect();
    let link_cost = crate::base::sets::members(&query.over)
        .find(|&id| query.link_number(id).is_some())
        .map(|id| scoring.cost(&query.graph, id));
    let step = |(index, &node): (usize, &u32)| {
        let (place, node, is_real) = (node, node as usize, (node as usize) < query.graph.place_count());
        let passage_port = |&number: &usize| {
            let Edge { ends, passage, is_second_half, one_way } = edges[number];
            let is_ahead = step_of[other_end(number, node)] > index;
            let flow = if !one_way {
                EITHER
            } else if ends[1] == node {
                ALONG
            } else {
                AGAINST
            };
            let turns = |&other: &usize| is_real && query.turns_at(place, [passage, edges[other].passage]);
            Port {
                side: if is_ahead { Side::Ahead } else { Side::Behind(slot_of[number]) },
                tip: Tip { far: slot_of[number], flow },
                is_due: !is_ahead || query.over[passage as usize],
                cost: if is_ahead && !is_second_half { scoring.cost(&query.graph, passage) } else { Cost::default() },
                turns_to: incident[node].iter().rev().fold(0, |bits, other| bits << 1 | u64::from(turns(other))),
                edge: Some(number),
            }
        };
        let end_port = |(end, is_due): (usize, bool)| Port {
            side: Side::End,
            tip: Tip {
                far: slots + if has_directions { end } else { end / 2 },
                flow: if flow_bits == 0 { EITHER } else { [ALONG, AGAINST][end % 2] },
            },
            is_due,
            cost: link_cost.filter(|_| end > 0 && end % 2 == 0).unwrap_or_default(),
            turns_to: 0,
            edge: None,
        };
        let own_ends =
            [&query.from, &query.to].into_iter().enumerate().filter(|&(_, set)| pairs.is_empty() && is_in(set, node));
        let ends = own_ends
            .map(|(end, _)| (end, last_ends[end] == Some(index)))
            .chain(ends_of_pairs.get(&place).map(|&end| (end, true)));
        let ports: Vec<Port> = incident[node].iter().map(passage_port).chain(ends.map(end_port)).collect();
        let is_unaffected = |slot: &usize| incident[node].iter().all(|&edge| slot_of[edge] != *slot);
        Step {
            place,
            port_bits: ports.len().max(1).ilog2() + 1,
            ports,
            is_required: is_in(&query.via, node),
            is_passed_once: query.kind != Kind::Trails,
            may_finish: index >= last_required,
            ends_all: !pairs.is_empty() && index + 1 == nodes,
            unaffected: packing.pattern((0..slots).filter(is_unaffected), (1 << packing.bits()) - 1),
        }
    };
    Ok(Some(Strands {
        query: query.clone(),
        steps: order.nodes.iter().enumerate().map(step).collect(),
        flow_bits,
        has_directions,
        top_bits: packing.pattern(0..slots, 1 << (packing.bits() - 1)),
        lower_bits: packing.pattern(0..slots, (1 << (packing.bits() - 1)) - 1),
        packing,
        effort: order.states * effort_a_state + 100.0 * edges.len() as f64,
        scoring,
    }))
}
