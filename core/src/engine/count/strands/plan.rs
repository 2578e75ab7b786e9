//! Lays out the ports of each place, in the order in which the places are swept.

use fixedbitset::FixedBitSet;
use rustc_hash::FxHashMap;

use super::{Strands, Tip};
use crate::base::budget::Halt;
use crate::base::sets::members;
use crate::engine::count::flow::{AGAINST, ALONG, EITHER};
use crate::engine::count::method::{Purpose, Request};
use crate::engine::count::order::{Order, Search};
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
    let mut edges = Vec::new();
    let mut nodes = query.graph.place_count();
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

/// The nodes of a question, which are its places and then those of its self-passages, and the edges between them.
struct Network {
    edges: Vec<Edge>,
    /// The edges at each node.
    incident: Vec<Vec<usize>>,
}

impl Network {
    fn of(query: &Query) -> Network {
        let (edges, nodes) = edges(query);
        let mut incident = vec![Vec::new(); nodes];
        for (number, edge) in edges.iter().enumerate() {
            for end in edge.ends {
                incident[end].push(number);
            }
        }
        Network { edges, incident }
    }

    fn nodes(&self) -> usize {
        self.incident.len()
    }

    fn other_end(&self, edge: usize, node: usize) -> usize {
        let [one, other] = self.edges[edge].ends;
        if one == node { other } else { one }
    }

    fn neighbours(&self, node: usize) -> Vec<u32> {
        let mut others: Vec<u32> = self.incident[node].iter().map(|&edge| self.other_end(edge, node) as u32).collect();
        others.sort_unstable();
        others
    }

    /// The best order that is worth the search. `routes` is the number of pairs of `joining`.
    fn narrow_order(&self, routes: usize, effort_a_state: f64, request: Request) -> Result<Order, Halt> {
        let query = request.query;
        let neighbours: Vec<Vec<u32>> = (0..self.nodes()).map(|node| self.neighbours(node)).collect();
        // No route passes the end of another, and that leaves the less freedom where places are required.
        let free_share = 1.0 - (2 * routes) as f64 / self.nodes() as f64;
        let freedom = free_share.powi(if query.via.is_clear() { 1 } else { 2 });
        let a_passage = if query.kind == Kind::Trails { 1.1 } else { 0.85 * freedom };
        let weight = |_, swept, _| a_passage * swept as f64;
        Search::new(&neighbours, &weight).best(effort_a_state, request.rival, request.budget)
    }
}

/// Where in a key each edge is kept while it crosses the frontier.
struct Slots {
    of_edge: Vec<usize>,
    count: usize,
}

impl Slots {
    /// A slot is not used again in the step that frees it.
    fn along(order: &Order, step_of: &[usize], network: &Network) -> Slots {
        let mut slots = Slots { of_edge: vec![0; network.edges.len()], count: 0 };
        let mut free = Vec::new();
        for node in order.nodes.iter().map(|&node| node as usize) {
            let is_ahead = |&edge: &usize| step_of[network.other_end(edge, node)] > step_of[node];
            let (ahead, behind): (Vec<usize>, Vec<usize>) = network.incident[node].iter().copied().partition(is_ahead);
            for edge in ahead {
                let slot = free.pop().unwrap_or(slots.count);
                slots.of_edge[edge] = slot;
                slots.count = slots.count.max(slot + 1);
            }
            free.extend(behind.into_iter().map(|edge| slots.of_edge[edge]));
        }
        slots
    }
}

/// What the ports of every step are worked out from.
struct Layout<'a> {
    query: &'a Query,
    scoring: &'a Scoring,
    network: &'a Network,
    /// For each node, when it is swept.
    step_of: &'a [usize],
    slots: &'a Slots,
    has_flows: bool,
    has_directions: bool,
    /// For `joining`, the number of each end: a start's is even, and its goal's is the next.
    ends_of_pairs: FxHashMap<PlaceId, usize>,
}

impl Layout<'_> {
    fn is_in(&self, places: &FixedBitSet, node: usize) -> bool {
        places.contains(node) && node < self.query.graph.place_count()
    }

    fn last_step_in(&self, places: &FixedBitSet) -> Option<usize> {
        members(places).map(|place| self.step_of[place as usize]).max()
    }

    fn steps(&self, order: &Order, packing: &Packing) -> Vec<Step> {
        let Layout { query, network, step_of, slots, .. } = *self;
        let required_edges = network.edges.iter().filter(|edge| query.over[edge.passage as usize]);
        let first_steps = required_edges.map(|edge| step_of[edge.ends[0]].min(step_of[edge.ends[1]]));
        let last_required = first_steps.chain(self.last_step_in(&query.via)).max().unwrap_or(0);
        let last_ends = [&query.from, &query.to].map(|places| self.last_step_in(places));
        let link = members(&query.over).find(|&id| query.link_number(id).is_some());
        let link_cost = link.map(|id| self.scoring.cost(&query.graph, id)).unwrap_or_default();
        let mut steps = Vec::with_capacity(network.nodes());
        for (index, &place) in order.nodes.iter().enumerate() {
            let node = place as usize;
            let incident = &network.incident[node];
            let mut ports: Vec<Port> = incident.iter().map(|&edge| self.passage_port(edge, node)).collect();
            for (end, places) in [&query.from, &query.to].into_iter().enumerate() {
                if self.ends_of_pairs.is_empty() && self.is_in(places, node) {
                    ports.push(self.end_port(end, last_ends[end] == Some(index), link_cost));
                }
            }
            ports.extend(self.ends_of_pairs.get(&place).map(|&end| self.end_port(end, true, link_cost)));
            let is_unaffected = |slot: &usize| incident.iter().all(|&edge| slots.of_edge[edge] != *slot);
            steps.push(Step {
                place,
                port_bits: ports.len().max(1).ilog2() + 1,
                ports,
                is_required: self.is_in(&query.via, node),
                is_passed_once: query.kind != Kind::Trails,
                may_finish: index >= last_required,
                ends_all: !self.ends_of_pairs.is_empty() && index + 1 == network.nodes(),
                unaffected: packing.pattern((0..slots.count).filter(is_unaffected), (1 << packing.bits()) - 1),
            });
        }
        steps
    }

    fn passage_port(&self, edge: usize, node: usize) -> Port {
        let Layout { query, network, step_of, .. } = *self;
        let Edge { ends, passage, is_second_half, one_way } = network.edges[edge];
        let slot = self.slots.of_edge[edge];
        let is_ahead = step_of[network.other_end(edge, node)] > step_of[node];
        let flow = match one_way {
            false => EITHER,
            true if ends[1] == node => ALONG,
            true => AGAINST,
        };
        let is_place = node < query.graph.place_count();
        let is_turn =
            |other: usize| is_place && query.turns_at(node as PlaceId, [passage, network.edges[other].passage]);
        Port {
            side: if is_ahead { Side::Ahead } else { Side::Behind(slot) },
            tip: Tip { far: slot, flow },
            is_due: !is_ahead || query.over[passage as usize],
            cost: if is_ahead && !is_second_half { self.scoring.cost(&query.graph, passage) } else { Cost::default() },
            turns_to: network.incident[node].iter().rev().fold(0, |bits, &other| bits << 1 | u64::from(is_turn(other))),
            edge: Some(edge),
        }
    }

    /// Each start but the first pays `link_cost`, for the link that leads to it from the goal before.
    fn end_port(&self, end: usize, is_due: bool, link_cost: Cost) -> Port {
        let is_start = end.is_multiple_of(2);
        let flow = match self.has_flows {
            false => EITHER,
            true if is_start => ALONG,
            true => AGAINST,
        };
        Port {
            side: Side::End,
            tip: Tip { far: self.slots.count + if self.has_directions { end } else { end / 2 }, flow },
            is_due,
            cost: if is_start && end > 0 { link_cost } else { Cost::default() },
            turns_to: 0,
            edge: None,
        }
    }
}

/// `None` if the frontier is too wide for a key, or a place has too many passages.
pub(super) fn machine(request: Request, scoring: Scoring) -> Result<Option<Strands>, Halt> {
    const MOST_SLOTS: usize = 120;
    let query = request.query;
    let network = Network::of(query);
    // A choice has room for the ports of so many.
    let most_edges = if query.kind == Kind::Trails { 13 } else { 60 };
    if network.incident.iter().any(|own| own.len() > most_edges) {
        return Ok(None);
    }
    let pairs = if query.links.is_empty() { Vec::new() } else { query.pairs() };
    let effort_a_state = 10.0 * scoring.slowdown() * if request.purpose == Purpose::Pick { 5.0 } else { 1.0 };
    let order = network.narrow_order(pairs.len(), effort_a_state, request)?;
    let mut step_of = vec![0; network.nodes()];
    for (step, &node) in order.nodes.iter().enumerate() {
        step_of[node as usize] = step;
    }
    let slots = Slots::along(&order, &step_of, &network);

    let has_flows = network.edges.iter().any(|edge| edge.one_way);
    let flow_bits = if has_flows { 2 } else { 0 };
    let has_directions = pairs.is_empty() || has_flows;
    let codes = (slots.count + (pairs.len().max(1) << usize::from(has_directions))) << flow_bits;
    let Some(packing) = Packing::new(slots.count, codes.max(2) as u64).filter(|_| slots.count <= MOST_SLOTS) else {
        return Ok(None);
    };
    let layout = Layout {
        query,
        scoring: &scoring,
        network: &network,
        step_of: &step_of,
        slots: &slots,
        has_flows,
        has_directions,
        ends_of_pairs: pairs.iter().flatten().copied().zip(0..).collect(),
    };
    let top_bit = 1 << (packing.bits() - 1);
    Ok(Some(Strands {
        query: query.clone(),
        steps: layout.steps(&order, &packing),
        flow_bits,
        has_directions,
        top_bits: packing.pattern(0..slots.count, top_bit),
        lower_bits: packing.pattern(0..slots.count, top_bit - 1),
        packing,
        effort: order.states * effort_a_state + 100.0 * network.edges.len() as f64,
        scoring,
    }))
}
