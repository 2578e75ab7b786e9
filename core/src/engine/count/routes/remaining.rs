//! A lower bound on what it costs to join up a state's loose ends, for questions with an upper bound.

use smallvec::{SmallVec, smallvec};

use super::Ring;
use crate::base::dijkstra::Dijkstra;

use crate::base::sets::only;
use crate::engine::count::frontier::Frontier;
use crate::engine::count::skeleton::Skeleton;
use crate::model::query::{Kind, Query};

/// Further than any bound, and safe to add up.
const FAR: u64 = 1 << 40;
/// The distances are measured afresh for every step, which is worth it only up to so much work.
const MOST_WORK: usize = 200_000_000;

pub(super) const WIDEST: usize = 48;

pub(super) struct Remaining {
    width: usize,
    /// A cycle's last strand is closed by joining its own two ends.
    closes: bool,
    /// Whether routes have been closed into cycles.
    is_ring: bool,
    /// Whether their ends may be at several places.
    has_free_ends: bool,
    after: Vec<Ahead>,
}

/// Distances through the nodes that are not yet swept.
struct Ahead {
    /// Between two slots.
    between: Vec<u64>,
    /// From each end of the route that is still ahead to each slot.
    ends: Vec<Vec<u64>>,
    hub_slot: Option<usize>,
}

impl Remaining {
    /// `None` where a strand might end anywhere, and no ring tells how many still may.
    pub fn new(query: &Query, skeleton: &Skeleton, frontier: &Frontier, ring: Option<Ring>) -> Option<Remaining> {
        let (closes, hub) = (query.kind == Kind::Cycles || ring.is_some(), ring.map(|ring| ring.hub));
        let work = skeleton.nodes.len() * skeleton.edges.len() * frontier.width;
        if work > MOST_WORK || frontier.width > WIDEST || !closes && only(&query.from)? == only(&query.to)? {
            return None;
        }
        let route_ends: Vec<u32> = (0..)
            .zip(&skeleton.nodes)
            .filter(|(_, node)| node.is_start || node.is_goal)
            .map(|(number, _)| number)
            .collect();
        let ahead = |(step, slots): (usize, Vec<Option<u32>>)| {
            let row = |from: Option<u32>| {
                let distances =
                    distances(skeleton, from, |node| frontier.step_of[node as usize] > step && Some(node) != hub);
                slots.iter().map(|slot| slot.map_or(FAR, |node| distances[node as usize])).collect::<Vec<u64>>()
            };
            let ends = route_ends.iter().filter(|&&end| frontier.step_of[end as usize] > step);
            Ahead {
                between: slots.iter().flat_map(|&from| row(from)).collect(),
                ends: ends.map(|&end| row(Some(end))).collect(),
                hub_slot: slots.iter().position(|&node| node.is_some() && node == hub),
            }
        };
        Some(Remaining {
            width: frontier.width,
            closes,
            is_ring: ring.is_some(),
            has_free_ends: ring.is_some_and(|ring| !ring.is_fixed),
            after: frontier.occupants(skeleton).enumerate().map(ahead).collect(),
        })
    }

    pub fn hub_slot(&self, step: usize) -> Option<usize> {
        self.after[step].hub_slot
    }

    /// Whether it must cost more than `spare` to finish.
    ///
    /// Each loose end, given as its slot and its mate's (or its own again), must be joined to another or to an end of
    /// the route. So each pays half the way to the nearest, and each end of the route pays whatever is then left of the
    /// way to it. In a ring the ends are loose like any other, so all pay what is left; but those that the hub can
    /// still take pay nothing.
    #[inline(always)]
    pub fn exceeds(&self, step: usize, loose: &[(u8, u8)], passages_at_hub: usize, spare: u64) -> bool {
        let ahead = &self.after[step];
        let free = if self.has_free_ends { 2 - passages_at_hub } else { 0 };
        let may_close = self.closes && loose.len() == 2 && free == 0;
        let way = |(slot, mate): (u8, u8), other: u8| match other != slot && (may_close || other != mate) {
            true => ahead.between[slot as usize * self.width + other as usize],
            false => FAR,
        };
        let mut doubled: SmallVec<[u64; 16]> = smallvec![FAR; loose.len()];
        let doubled = &mut doubled[..];
        for (index, &end) in loose.iter().enumerate() {
            let mut least = FAR;
            for (paid, &(other, _)) in doubled[..index].iter_mut().zip(loose) {
                let way = way(end, other);
                (least, *paid) = (least.min(way), way.min(*paid));
            }
            doubled[index] = least;
        }
        let total = |doubled: &[u64]| {
            let (mut sum, mut dearest, mut second) = (0, 0, 0);
            for &paid in doubled {
                (sum, dearest, second) = (sum + paid, dearest.max(paid), second.max(paid.min(dearest)));
            }
            sum - [0, dearest, dearest + second][free]
        };
        let mut shortfall = 0;
        if !self.is_ring {
            for (paid, &(slot, _)) in doubled.iter_mut().zip(loose) {
                *paid = ahead.ends.iter().fold(*paid, |paid, to_end| paid.min(2 * to_end[slot as usize]));
            }
            for to_end in &ahead.ends {
                let left = loose.iter().zip(&*doubled).map(|(&(slot, _), paid)| 2 * to_end[slot as usize] - paid);
                shortfall += left.min().map_or(0, |left| left.min(FAR));
            }
        } else if total(doubled) <= 2 * spare {
            for (index, &end) in loose.iter().enumerate() {
                let left = loose.iter().zip(&*doubled).map(|(&(other, _), paid)| 2 * way(end, other) - paid);
                doubled[index] = left.fold(FAR, u64::min);
            }
        }
        total(doubled) + shortfall > 2 * spare
    }
}

/// Direction aside.
fn distances(skeleton: &Skeleton, from: Option<u32>, is_ahead: impl Fn(u32) -> bool) -> Vec<u64> {
    let mut distances = vec![FAR; skeleton.nodes.len()];
    let mut search = Dijkstra::new(&mut distances[..], from, 0);
    while let Some((node, distance)) = search.nearest() {
        for (_, edge) in skeleton.edges_at(node).filter(|(_, edge)| is_ahead(edge.other_end(node))) {
            search.offer(edge.other_end(node), distance + edge.cost.main);
        }
    }
    distances
}
