//! Rebuilds one trail from its moves, by making them again with strands that remember their edges.

use super::Trails;
use super::steps::{Action, CHOICE_BITS};
use super::strand::{Coding, OUTSIDE, Strand};
use crate::engine::count::skeleton::threaded;
use crate::engine::count::sweep::{Replay, Taken};
use crate::model::maze::Walk;

/// Sorted as a state is. Each has its edges from its first tip to its second.
type Strands = Vec<(Strand, Vec<u32>)>;

impl Replay for Trails<'_> {
    fn replay(&self, moves: &[Taken]) -> Walk {
        let (coding, mut strands, mut start) = (self.coding, Strands::new(), 0);
        for (&Taken { choice, mut way }, step) in moves.iter().zip(&self.steps) {
            for (strand, edges) in &mut strands {
                let is_turned;
                (*strand, is_turned) = step.arrival.map_or((*strand, false), |slot| coding.arrived(*strand, slot));
                turn_if(is_turned, edges);
            }
            for &(action, shift) in &step.actions {
                strands.sort_by_key(|&(strand, _)| strand);
                let option = (choice >> shift) as usize % (1 << CHOICE_BITS);
                match action {
                    Action::Add { edge, strand, .. } if option == 1 => {
                        start = if coding.tips(strand)[0] == OUTSIDE { step.node } else { start };
                        strands.push((strand, Vec::from_iter(edge)));
                    }
                    Action::Join { .. } if strands.iter().any(|&(strand, _)| coding.tips_here(strand) > 0) => {
                        join(coding, &mut strands, (option / 2, option % 2), &mut way);
                    }
                    _ => {}
                }
            }
        }
        let place = |node: u32| self.skeleton.nodes[node as usize].place;
        let (mut node, mut passages) = (start, Vec::new());
        for edge in strands.into_iter().flat_map(|(_, edges)| edges) {
            passages.extend(threaded(&self.query.graph, place(node), &self.skeleton.passages(edge, 0)));
            node = self.skeleton.edges[edge as usize].other_end(node);
        }
        self.query.walk_in_maze(Walk { first: place(start), passages })
    }
}

fn turn_if(is_turned: bool, edges: &mut [u32]) {
    if is_turned {
        edges.reverse();
    }
}

/// `partner` is the index and side of the first of some tips that are alike; `way` says which of them.
fn join(coding: Coding, strands: &mut Strands, partner: (usize, usize), way: &mut u64) {
    let shapes = |strands: &Strands| strands.iter().map(|&(strand, _)| strand).collect::<Vec<Strand>>();
    let (first, side) = coding.first_tip_here(&shapes(strands));
    let (strand, mut edges) = strands.remove(first);
    let (rest, mut alike) = (shapes(strands), 1);
    coding.partners(&rest, |index, side, ways| alike = if (index, side) == partner { ways } else { alike });
    let (which, copies) = ((*way % alike) as usize, rest.iter().filter(|&&other| other == rest[partner.0]).count());
    *way /= alike;
    let (other, mut other_edges) = strands.remove(partner.0 + which % copies);
    let other_side = partner.1 + which / copies;
    let (joined, is_turned) = coding.joined(strand, side, other, other_side).expect("the move was made");
    turn_if(side == 0, &mut edges);
    turn_if(other_side == 1, &mut other_edges);
    edges.append(&mut other_edges);
    turn_if(is_turned, &mut edges);
    strands.push((joined, edges));
}
