//! What the clauses leave out: that the chosen passages hang together, and that they make no cycle.
//!
//! It follows the solver's choices in a union-find that can be undone. When they go wrong, it gives a clause that says
//! why: the passages of a cycle; or those round a piece that is shut in.

use std::cell::Cell;
use std::rc::Rc;

use batsat::{Lit, Theory, TheoryArg, lbool};
use rustc_hash::FxHashMap;

use crate::base::budget::{Halt, Meter};
use crate::engine::rules::problem::Topology;
use crate::model::maze::PlaceId;

/// Of the meter: for each literal that the solver sets, and for each time that it goes back.
const STEPS_A_LITERAL: usize = 6;
const STEPS_A_RETREAT: usize = 200;

/// The places that chosen passages join. Only those of a root are up to date.
#[derive(Clone, Copy)]
struct Piece {
    parent: PlaceId,
    places: u32,
    chosen: u32,
    /// The ends of passages here that are still to be decided.
    open: u32,
}

#[derive(Clone, Copy, Default)]
struct Progress {
    /// How many of the solver's literals have been looked at.
    seen: usize,
    changes: usize,
    chosen: usize,
    /// A piece that can grow no more.
    shut: Option<PlaceId>,
}

pub(super) struct Pieces {
    topology: Topology,
    /// By the number of a variable.
    ends: Vec<Option<[PlaceId; 2]>>,
    links: Vec<Vec<(Lit, PlaceId)>>,
    pieces: Vec<Piece>,
    /// What each piece was before it was changed.
    changes: Vec<(PlaceId, Piece)>,
    chosen: Vec<(Lit, PlaceId)>,
    seen: usize,
    shut: Option<PlaceId>,
    levels: Vec<Progress>,
}

impl Pieces {
    pub fn new(topology: Topology, places: usize, passages: &[(Lit, [PlaceId; 2])]) -> Pieces {
        let mut links = vec![Vec::new(); places];
        let mut ends = Vec::new();
        for &(literal, [from, to]) in passages.iter().filter(|_| topology.is_connected || topology.is_acyclic) {
            links[from as usize].push((literal, to));
            links[to as usize].push((literal, from));
            let variable = literal.var().idx() as usize;
            ends.resize(ends.len().max(variable + 1), None);
            ends[variable] = Some([from, to]);
        }
        let alone = |(own, parent): (&Vec<_>, _)| Piece { parent, places: 1, chosen: 0, open: own.len() as u32 };
        Pieces {
            topology,
            ends,
            pieces: links.iter().zip(0..).map(alone).collect(),
            links,
            changes: Vec::new(),
            chosen: Vec::new(),
            seen: 0,
            shut: None,
            levels: Vec::new(),
        }
    }

    fn root(&self, mut place: PlaceId) -> PlaceId {
        while self.pieces[place as usize].parent != place {
            place = self.pieces[place as usize].parent;
        }
        place
    }

    fn change(&mut self, root: PlaceId) -> &mut Piece {
        self.changes.push((root, self.pieces[root as usize]));
        &mut self.pieces[root as usize]
    }

    /// Gives a clause that the solver's choices break, if there is one.
    fn follow(&mut self, solver: &TheoryArg) -> Option<Vec<Lit>> {
        while let Some(&literal) = solver.model().get(self.seen) {
            if let Some(&Some(ends)) = self.ends.get(literal.var().idx() as usize) {
                let mut roots = ends.map(|end| self.root(end));
                if literal.sign() && self.topology.is_acyclic && roots[0] == roots[1] {
                    return Some(self.cycle(literal, ends, solver));
                }
                if literal.sign() {
                    roots = [self.join(roots); 2];
                    self.chosen.push((literal, ends[0]));
                }
                if self.topology.is_connected {
                    self.close_ends(roots);
                }
            }
            self.seen += 1;
        }
        let shut = self.shut.filter(|&shut| (self.pieces[shut as usize].chosen as usize) < self.chosen.len())?;
        Some(self.cut(shut))
    }

    fn join(&mut self, mut roots: [PlaceId; 2]) -> PlaceId {
        roots.sort_by_key(|&root| self.pieces[root as usize].places);
        let [smaller, larger] = roots;
        if smaller != larger {
            let absorbed = self.pieces[smaller as usize];
            self.change(smaller).parent = larger;
            let piece = self.change(larger);
            piece.places += absorbed.places;
            piece.chosen += absorbed.chosen;
            piece.open += absorbed.open;
        }
        self.change(larger).chosen += 1;
        larger
    }

    /// Of several pieces that are shut, the smallest has the shortest clause.
    fn close_ends(&mut self, roots: [PlaceId; 2]) {
        for root in roots {
            self.change(root).open -= 1;
            let piece = self.pieces[root as usize];
            let is_smallest = self.shut.is_none_or(|shut| piece.places < self.pieces[shut as usize].places);
            if piece.open == 0 && piece.chosen > 0 && is_smallest {
                self.shut = Some(root);
            }
        }
    }

    /// A passage that closes a cycle, and the others of that.
    fn cycle(&self, closing: Lit, [from, to]: [PlaceId; 2], solver: &TheoryArg) -> Vec<Lit> {
        let is_chosen = |literal: Lit| literal != closing && solver.value(literal.var()) == lbool::TRUE;
        let mut came_by = FxHashMap::from_iter([(from, (closing, to))]);
        let mut queue = std::collections::VecDeque::from([from]);
        while let Some(place) = queue.pop_front().filter(|&place| place != to) {
            for &(literal, next) in self.links[place as usize].iter().filter(|(literal, _)| is_chosen(*literal)) {
                came_by.entry(next).or_insert_with(|| {
                    queue.push_back(next);
                    (literal, place)
                });
            }
        }
        let way_back = std::iter::successors(Some(came_by[&to]), |&(literal, place)| {
            (literal != closing).then(|| came_by[&place])
        });
        way_back.map(|(literal, _)| !literal).collect()
    }

    /// With a passage inside a piece and one outside it, some passage must lead out. The earliest two are blamed.
    fn cut(&self, root: PlaceId) -> Vec<Lit> {
        let blamed = |is_inside| self.chosen.iter().find(|&&(_, place)| (self.root(place) == root) == is_inside);
        let mut clause = Vec::from_iter([true, false].into_iter().flat_map(blamed).map(|&(literal, _)| !literal));
        let mut inside = indexmap::IndexSet::<PlaceId, rustc_hash::FxBuildHasher>::from_iter([root]);
        let mut done = 0;
        while let Some(&place) = inside.get_index(done) {
            for &(literal, next) in &self.links[place as usize] {
                if self.root(next) == root {
                    inside.insert(next);
                } else {
                    clause.push(literal);
                }
            }
            done += 1;
        }
        clause
    }
}

/// The theory during one search, which also keeps the meter.
pub(super) struct Metered<'a, 'b> {
    pub pieces: &'a mut Pieces,
    pub meter: &'a mut Meter<'b>,
    pub stop: &'a Rc<Cell<bool>>,
    pub halt: Option<Halt>,
}

impl Metered<'_, '_> {
    fn tick(&mut self, steps: usize) {
        if let Err(halt) = self.meter.tick(steps) {
            self.halt.get_or_insert(halt);
            self.stop.set(true);
        }
    }
}

impl Theory for Metered<'_, '_> {
    fn partial_check(&mut self, solver: &mut TheoryArg) {
        self.tick(STEPS_A_LITERAL * (1 + solver.model().len() - self.pieces.seen));
        if let Some(clause) = self.pieces.follow(solver) {
            self.tick(STEPS_A_LITERAL * clause.len());
            solver.raise_conflict(&clause, false);
        }
    }

    /// Each choice has been followed already.
    fn final_check(&mut self, _: &mut TheoryArg) {}

    fn create_level(&mut self) {
        let Pieces { seen, changes, chosen, shut, levels, .. } = self.pieces;
        levels.push(Progress { seen: *seen, changes: changes.len(), chosen: chosen.len(), shut: *shut });
    }

    fn pop_levels(&mut self, count: usize) {
        self.tick(STEPS_A_RETREAT);
        let own = &mut *self.pieces;
        let kept = own.levels.len() - count;
        let then = own.levels[kept];
        own.levels.truncate(kept);
        for (root, piece) in own.changes.drain(then.changes..).rev() {
            own.pieces[root as usize] = piece;
        }
        own.chosen.truncate(then.chosen);
        own.seen = then.seen;
        own.shut = then.shut;
    }

    fn n_levels(&self) -> usize {
        self.pieces.levels.len()
    }

    fn explain_propagation(&mut self, _: Lit) -> &[Lit] {
        unreachable!("this theory deduces nothing")
    }
}
