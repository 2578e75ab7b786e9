//! The methods that carve a tree in any connected maze.

use super::Carving;
use crate::base::budget::Halt;
use crate::base::sets::members;
use crate::base::union_find::UnionFind;
use crate::model::maze::graph::Link;
use crate::model::maze::{PassageId, PlaceId};

impl Carving<'_> {
    /// The number of any passage at a place.
    #[inline(always)]
    fn any_exit(&mut self, place: PlaceId) -> usize {
        self.dice.below(self.graph.links(place).size())
    }

    /// Any passage to a place that is in the tree, or to one that is not.
    #[inline(always)]
    fn any_link(&mut self, place: PlaceId, to_joined: bool) -> Result<Option<Link>, Halt> {
        self.meter.tick(self.graph.links(place).size())?;
        Ok(self.graph.choose_link(
            place,
            |other| self.joined[other as usize] == to_joined,
            |count| self.dice.below(count),
        ))
    }

    #[inline(always)]
    fn join(&mut self, place: PlaceId, by: PassageId) {
        self.joined.insert(place as usize);
        self.kept.insert(by as usize);
    }
}

/// From each place in turn, walks at random until it meets the tree, and keeps that walk less its loops.
pub(super) fn wilson(carving: &mut Carving, _: Vec<PlaceId>) -> Result<(), Halt> {
    let mut last_exit = vec![0u32; carving.joined.len()];
    for first in carving.graph.places() {
        let mut place = first;
        while !carving.joined[place as usize] {
            carving.meter.tick(1)?;
            let number = carving.any_exit(place);
            last_exit[place as usize] = number as u32;
            place = carving.graph.link(place, number).other;
        }
        place = first;
        while !carving.joined[place as usize] {
            let link = carving.graph.link(place, last_exit[place as usize] as usize);
            carving.join(place, link.passage);
            place = link.other;
        }
    }
    Ok(())
}

/// Walks at random, and keeps the passage by which each place is first entered. The roots count as one place.
pub(super) fn aldous_broder(carving: &mut Carving, roots: Vec<PlaceId>) -> Result<(), Halt> {
    let is_root = carving.joined.clone();
    let from_roots: Vec<Link> = roots.iter().flat_map(|&root| carving.graph.links(root)).collect();
    let (mut place, mut left) = (roots[0], is_root.len() - roots.len());
    while left > 0 {
        carving.meter.tick(1)?;
        let link = if is_root[place as usize] {
            from_roots[carving.dice.below(from_roots.len())]
        } else {
            let number = carving.any_exit(place);
            carving.graph.link(place, number)
        };
        place = link.other;
        if !carving.joined[place as usize] {
            carving.join(place, link.passage);
            left -= 1;
        }
    }
    Ok(())
}

/// Grows the tree from one of the `active` places at a time. `is_at_random` says when that is not the newest.
fn grow(
    carving: &mut Carving,
    mut active: Vec<PlaceId>,
    is_at_random: impl Fn(&mut Carving) -> bool,
) -> Result<(), Halt> {
    carving.dice.shuffle(&mut active);
    while !active.is_empty() {
        let index = if is_at_random(carving) { carving.dice.below(active.len()) } else { active.len() - 1 };
        match carving.any_link(active[index], false)? {
            Some(link) => {
                carving.join(link.other, link.passage);
                active.push(link.other);
            }
            None => _ = active.swap_remove(index),
        }
    }
    Ok(())
}

pub(super) fn backtracker(carving: &mut Carving, roots: Vec<PlaceId>) -> Result<(), Halt> {
    grow(carving, roots, |_| false)
}

pub(super) fn growing_tree(carving: &mut Carving, roots: Vec<PlaceId>) -> Result<(), Halt> {
    grow(carving, roots, |carving| carving.dice.toss())
}

/// Joins any place that is next to the tree; and if it `walks_on`, goes from there through new places until it is
/// stuck.
fn from_the_frontier(carving: &mut Carving, roots: Vec<PlaceId>, walks_on: bool) -> Result<(), Halt> {
    let (graph, mut is_known, mut frontier) = (carving.graph, carving.joined.clone(), Vec::new());
    let mut widen = |frontier: &mut Vec<PlaceId>, place| {
        frontier.extend(graph.links(place).map(|link| link.other).filter(|&next| !is_known.put(next as usize)));
    };
    roots.into_iter().for_each(|root| widen(&mut frontier, root));
    let mut tidied = frontier.len();
    while let Some(mut place) = carving.dice.draw(&mut frontier) {
        // Walks join most of the frontier before its turn. Dropping those places keeps it in the cache.
        if walks_on && frontier.len() > 64 + tidied + tidied / 2 {
            frontier.retain(|&next| !carving.joined[next as usize]);
            tidied = frontier.len();
        }
        let mut way_in = if carving.joined[place as usize] { None } else { carving.any_link(place, true)? };
        while let Some(link) = way_in {
            carving.join(place, link.passage);
            widen(&mut frontier, place);
            way_in = if walks_on { carving.any_link(place, false)? } else { None };
            place = way_in.map_or(place, |link| link.other);
        }
    }
    Ok(())
}

pub(super) fn prim(carving: &mut Carving, roots: Vec<PlaceId>) -> Result<(), Halt> {
    from_the_frontier(carving, roots, false)
}

pub(super) fn hunt_and_kill(carving: &mut Carving, roots: Vec<PlaceId>) -> Result<(), Halt> {
    from_the_frontier(carving, roots, true)
}

/// The tree that Kruskal's method gives for the passages in a random order. It is found by Borůvka's, which needs no
/// shuffle and goes through memory in order: in each round, every part keeps the earliest passage that leaves it.
pub(super) fn kruskal(carving: &mut Carving, _: Vec<PlaceId>) -> Result<(), Halt> {
    const NONE: (u32, PassageId) = (u32::MAX, PassageId::MAX);
    let graph = carving.graph;
    carving.meter.budget.reserve(8 * graph.passage_count() + 16 * graph.place_count())?;
    let mut turns: Vec<(u32, PassageId)> =
        graph.passage_ids().map(|id| (carving.dice.below(1 << 31) as u32, id)).collect();
    let (mut parts, mut earliest) = (UnionFind::new(graph.place_count()), vec![NONE; graph.place_count()]);
    carving.keep_joining(&mut parts, Vec::from_iter(members(&carving.kept)))?;
    let mut roots = Vec::from_iter(graph.places());
    while !turns.is_empty() {
        carving.meter.tick(turns.len())?;
        turns.retain(|&turn| {
            let passage = graph.passage(turn.1);
            let [one, other] = [passage.from, passage.to].map(|end| parts.group(end) as usize);
            if one != other {
                (earliest[one], earliest[other]) = (earliest[one].min(turn), earliest[other].min(turn));
            }
            one != other
        });
        roots.retain(|&root| earliest[root as usize] != NONE);
        carving.keep_joining(
            &mut parts,
            roots.iter().map(|&root| std::mem::replace(&mut earliest[root as usize], NONE).1),
        )?;
    }
    Ok(())
}

impl Carving<'_> {
    /// Keeps each passage in turn that joins two parts.
    pub(super) fn keep_joining(
        &mut self,
        parts: &mut UnionFind,
        passages: impl IntoIterator<Item = PassageId>,
    ) -> Result<(), Halt> {
        for id in passages {
            self.meter.tick(4)?;
            let passage = self.graph.passage(id);
            if !self.blocked[id as usize] && parts.merge(passage.from, passage.to) {
                self.kept.insert(id as usize);
            }
        }
        Ok(())
    }
}
