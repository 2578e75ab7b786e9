//! Dijkstra's method: nodes in order of their distance, for any graph whose steps cost nothing less than zero.
//!
//! The caller offers the sources, then takes one node at a time and offers its neighbours. Of nodes that are equally
//! far, the lowest number comes first.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::number::Length;

/// Where the least distance so far to each node is kept. A node that was never offered is as far as can be.
pub(crate) trait Known<D> {
    fn distance(&mut self, node: u32) -> &mut D;
}

impl<D> Known<D> for [D] {
    fn distance(&mut self, node: u32) -> &mut D {
        &mut self[node as usize]
    }
}

/// For a search that sees little of a large graph.
impl Known<u32> for FxHashMap<u32, u32> {
    fn distance(&mut self, node: u32) -> &mut u32 {
        self.entry(node).or_insert(u32::MAX)
    }
}

impl Known<Length> for FxHashMap<u32, Length> {
    fn distance(&mut self, node: u32) -> &mut Length {
        self.entry(node).or_insert(Length::ENDLESS)
    }
}

pub struct Dijkstra<'a, D, K: ?Sized> {
    known: &'a mut K,
    pending: BinaryHeap<Reverse<(D, u32)>>,
}

impl<'a, D: Ord + Copy, K: Known<D> + ?Sized> Dijkstra<'a, D, K> {
    pub fn new(known: &'a mut K, sources: impl IntoIterator<Item = u32>, zero: D) -> Self {
        let mut search = Dijkstra { known, pending: BinaryHeap::new() };
        for source in sources {
            search.offer(source, zero);
        }
        search
    }

    /// If this is the shortest way to the node so far, gives the distance that it replaces.
    #[inline]
    pub fn offer(&mut self, node: u32, distance: D) -> Option<D> {
        let known = self.known.distance(node);
        (distance < *known).then(|| {
            self.pending.push(Reverse((distance, node)));
            std::mem::replace(known, distance)
        })
    }

    /// The nearest node that has not been taken yet, and its distance, which is now final.
    #[inline]
    pub fn nearest(&mut self) -> Option<(u32, D)> {
        loop {
            let Reverse((distance, node)) = self.pending.pop()?;
            if distance == *self.known.distance(node) {
                return Some((node, distance));
            }
        }
    }
}
