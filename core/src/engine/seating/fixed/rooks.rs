//! Counts by inclusion and exclusion, from the rook polynomial of the forbidden chairs.
//!
//! Guests and chairs are the nodes of a graph whose edges are what the rows list. A guest whose row lists the allowed
//! chairs must be matched. With r(k) matchings in which k of the m other guests have a forbidden chair, there are
//! r(0) m! - r(1) (m - 1)! + … seatings. The matchings are counted by a sweep over the nodes.

use dashu_base::{BitTest, UnsignedAbs};
use dashu_int::{IBig, UBig, Word};
use rustc_hash::FxHashMap;

use super::Board;
use crate::base::budget::{Budget, Halt};
use crate::engine::count::order::Search;

pub struct Sweep {
    /// Guests first, and then chairs.
    neighbours: Vec<Vec<u32>>,
    order: Vec<u32>,
    /// A polynomial is one long number, with this many words for each coefficient.
    words: usize,
    pub effort: f64,
}

impl Sweep {
    /// `rival` is the effort of another method, beyond which a good order is of no use.
    pub fn new(board: &Board, rival: f64, budget: &Budget) -> Result<Sweep, Halt> {
        let size = board.size();
        let mut neighbours = budget.filled(Vec::new(), 2 * size)?;
        for (guest, row) in board.rows.iter().enumerate() {
            for chair in row.listed.iter().map(|&chair| size + chair as usize) {
                neighbours[guest].push(chair as u32);
                neighbours[chair].push(guest as u32);
            }
        }
        let bits: f64 = board.rows.iter().map(|row| (1.0 + row.listed.len() as f64).log2()).sum();
        let words = (bits as usize + 1) / Word::BITS as usize + 1;
        let effort_a_state = 20.0 + (size * words) as f64 / 8.0;
        let order = Search::new(&neighbours, &|_, _, _| std::f64::consts::LN_2).best(effort_a_state, rival, budget)?;
        Ok(Sweep { neighbours, order: order.nodes, words, effort: order.states * effort_a_state })
    }

    pub fn count(&self, board: &Board, budget: &Budget) -> Result<UBig, Halt> {
        let polynomial = self.polynomial(board, budget)?;
        let mut coefficients = polynomial.as_words().chunks(self.words).map(UBig::from_words);
        let unrestricted = board.rows.iter().filter(|row| !row.lists_allowed).count();
        let (mut total, mut meter) = (IBig::ZERO, budget.meter());
        // Horner's rule, with the sign turning at each step.
        for left in (0..=unrestricted).rev() {
            meter.tick(self.words)?;
            total = coefficients.next().unwrap_or_default() - total * (left + 1);
        }
        Ok(total.unsigned_abs())
    }

    /// A state is the set of nodes ahead that are matched already. Each such node has a slot, which is its bit.
    fn polynomial(&self, board: &Board, budget: &Budget) -> Result<UBig, Halt> {
        let mut meter = budget.meter();
        let mut layer = FxHashMap::from_iter([(UBig::ZERO, UBig::ONE)]);
        let (mut slots, mut is_swept) = (Vec::new(), vec![false; self.neighbours.len()]);
        for (done, &node) in self.order.iter().enumerate() {
            budget.report(Some(done as f64 / self.order.len() as f64));
            is_swept[node as usize] = true;
            let own = slot_of(&mut slots, node);
            let ahead = self.neighbours[node as usize].iter().filter(|&&other| !is_swept[other as usize]);
            let moves: Vec<(usize, usize)> = ahead
                .map(|&other| {
                    let is_forbidden = !board.rows[node.min(other) as usize].lists_allowed;
                    (slot_of(&mut slots, other), usize::from(is_forbidden) * self.words * Word::BITS as usize)
                })
                .collect();
            slots[own] = None;
            let may_stay_single = board.rows.get(node as usize).is_none_or(|row| !row.lists_allowed);
            budget.reserve(2 * layer.len() * size_of::<[UBig; 2]>())?;
            let mut next: FxHashMap<UBig, UBig> = FxHashMap::default();
            for (mut state, ways) in layer {
                meter.tick((1 + moves.len()) * (4 + ways.as_words().len() / 8))?;
                let is_matched = state.bit(own);
                state.clear_bit(own);
                for &(slot, shift) in moves.iter().filter(|&&(slot, _)| !is_matched && !state.bit(slot)) {
                    let mut matched = state.clone();
                    matched.set_bit(slot);
                    *next.entry(matched).or_default() += &ways << shift;
                }
                if is_matched || may_stay_single {
                    *next.entry(state).or_default() += ways;
                }
            }
            layer = next;
        }
        Ok(layer.into_values().sum())
    }
}

/// The slot that a node has, or else a free one, which it is given.
fn slot_of(slots: &mut Vec<Option<u32>>, node: u32) -> usize {
    let find = |wanted| slots.iter().position(|&held| held == wanted);
    let slot = find(Some(node)).or_else(|| find(None)).unwrap_or(slots.len());
    slots.resize(slots.len().max(slot + 1), None);
    slots[slot] = Some(node);
    slot
}
