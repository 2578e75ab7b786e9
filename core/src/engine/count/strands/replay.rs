//! From the ports that an answer joined to its walk.

use rustc_hash::FxHashMap;

use super::Strands;
use super::plan::edges;
use crate::base::sets::members;
use crate::engine::count::sweep::{Replay, Taken};
use crate::model::maze::Walk;

impl Replay for Strands {
    fn replay(&self, moves: &[Taken]) -> Walk {
        let (query, (edges, _)) = (&self.query, edges(&self.query));
        // For a node and an edge at it, the edge that is joined to it there; and for each start, its first edge.
        let (mut onward, mut starts) = (FxHashMap::default(), FxHashMap::default());
        let pairs = if query.links.is_empty() { Vec::new() } else { query.pairs() };
        for (&Taken { mut choice, .. }, step) in moves.iter().zip(&self.steps) {
            while choice != 0 {
                let ports = [0, step.port_bits]
                    .map(|shift| &step.ports[(choice >> shift) as usize % (1 << step.port_bits) - 1]);
                choice >>= 2 * step.port_bits;
                for [port, other] in [ports, [ports[1], ports[0]]] {
                    match port.edge {
                        Some(edge) => _ = onward.insert((step.place as usize, edge), other.edge),
                        None if !pairs.is_empty() || port.tip.far == self.packing.len() => {
                            _ = starts.insert(step.place, other.edge)
                        }
                        None => {}
                    }
                }
            }
        }
        let follow = |first: usize, edge: Option<usize>| {
            let beyond = |node: usize, edge: usize| edges[edge].ends[0] ^ edges[edge].ends[1] ^ node;
            let next =
                |&(node, edge): &(usize, usize)| Some((beyond(node, edge), onward[&(beyond(node, edge), edge)]?));
            let steps = std::iter::successors(edge.map(|edge| (first, edge)), |step| {
                next(step).filter(|&(_, next)| Some(next) != edge)
            });
            steps
                .map(|(_, edge)| edges[edge])
                .filter(|edge| !edge.is_second_half)
                .map(|edge| edge.passage)
                .collect::<Vec<_>>()
        };
        let walk = if let Some(&[first, _]) = pairs.first() {
            let links = members(&query.over).filter(|&id| query.link_number(id).is_some()).map(Some).chain([None]);
            let routes = pairs
                .iter()
                .zip(links)
                .flat_map(|(&[start, _], link)| follow(start as usize, starts[&start]).into_iter().chain(link));
            Walk { first, passages: routes.collect() }
        } else if let Some((&first, &edge)) = starts.iter().next() {
            Walk { first, passages: follow(first as usize, edge) }
        } else {
            // A cycle goes the way of its one-way passages, if it has any.
            let used = onward.keys().map(|&(_, edge)| edge).filter(|&edge| !edges[edge].is_second_half);
            let edge = used
                .min_by_key(|&edge| (!query.graph.passage(edges[edge].passage).one_way, edge))
                .expect("a cycle has a passage");
            Walk { first: edges[edge].ends[0] as u32, passages: follow(edges[edge].ends[0], Some(edge)) }
        };
        query.walk_in_maze(walk)
    }
}
