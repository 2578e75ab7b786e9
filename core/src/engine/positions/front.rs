//! The positions that a search has met from one end, and those of them whose moves it has still to try.
//!
//! They are tried in order of the way so far plus the estimate. That is A*; with no estimate it is Dijkstra's method,
//! and with no lengths either, breadth-first search.

use std::cmp::Ordering;
use std::collections::{BTreeMap, VecDeque};

use fixedbitset::FixedBitSet;

use super::rows::Rows;
use super::{Aim, Breach, Metric, Promises, Space, Store, Task};
use crate::base::budget::{Budget, Halt};
use crate::base::number::Length;
use crate::base::sets::members;
use crate::model::maze::PlaceId;
use crate::model::maze::positions::hash_of;

/// So many places are expanded together, which lets threads share them. With an estimate, fewer are, since they may
/// lead to better ones.
const BATCH: usize = 1 << 14;
const GUIDED_BATCH: usize = 1 << 11;

/// The length of the best way so far to each position.
enum Ledger {
    /// Breadth first, the positions are numbered in order of it. Those from `next` on are in the next layer, and those
    /// from `unseen` on have not been entered.
    Layers {
        so_far: Length,
        next: PlaceId,
        unseen: PlaceId,
    },
    Each(Vec<Length>),
}

struct Step {
    from: PlaceId,
    to: PlaceId,
    length: Length,
}

/// For each likeness, the best way so far to a position that has it.
#[derive(Default)]
struct Classes {
    likenesses: Store,
    so_far: Vec<Length>,
}

pub(super) struct Front<'t> {
    pub task: &'t Task<'t>,
    pub budget: &'t Budget,
    pub store: Store,
    /// If so, nothing waits: the caller chooses what to expand.
    dives: bool,
    ledger: Ledger,
    estimates: Vec<Length>,
    /// By what they are tried in order of, and then by their estimates.
    waiting: BTreeMap<[Length; 2], VecDeque<PlaceId>>,
    pub expanded: FixedBitSet,
    classes: Classes,
    /// The moves that were as good as the best way so far, each as its two ends.
    ties: Option<Rows>,
    /// The places that the last expansion has found a better way to.
    pub improved: Vec<PlaceId>,
    /// Those that have been expanded.
    pub goals: Vec<PlaceId>,
    /// Whether the bound has kept it from any position.
    pub is_cut: bool,
    steps: Vec<Step>,
    scratch: [Vec<u8>; 2],
}

impl<'t> Front<'t> {
    /// With no aim, it keeps no ways.
    pub fn new(task: &'t Task, aim: Option<Aim>, budget: &'t Budget) -> Front<'t> {
        let is_plain = task.promises == Promises::default();
        let dives = aim == Some(Aim::AnyWay) && !task.promises.reversible;
        // A plain search finds all the best ways at little cost, and they may be asked for next.
        let keeps_ties = aim == Some(Aim::BestWays) || aim == Some(Aim::OneBestWay) && is_plain;
        Front {
            task,
            budget,
            store: Store::default(),
            dives,
            ledger: match task.metric == Metric::Steps && is_plain && !dives {
                true => Ledger::Layers { so_far: Length::ENDLESS, next: 0, unseen: 0 },
                false => Ledger::Each(Vec::new()),
            },
            estimates: Vec::new(),
            waiting: BTreeMap::new(),
            expanded: FixedBitSet::new(),
            classes: Classes::default(),
            ties: keeps_ties.then(Rows::default),
            improved: Vec::new(),
            goals: Vec::new(),
            is_cut: false,
            steps: Vec::new(),
            scratch: Default::default(),
        }
    }

    pub fn begin<S: Space>(&mut self, space: &mut S, roots: &Store) -> Result<(), S::Error> {
        for root in roots.positions().filter(|root| !self.task.is_avoided(hash_of(root), root)).collect::<Vec<_>>() {
            self.store.insert(&root, self.budget)?;
        }
        self.enter_new(space)?;
        for root in 0..self.store.len() as PlaceId {
            self.offer(space, &Step { from: root, to: root, length: Length::ONE }, Length::ZERO)?;
        }
        Ok(())
    }

    /// No way that it has still to find is shorter. `None` if nothing waits.
    pub fn level(&self) -> Option<Length> {
        self.waiting.first_key_value().map(|(&[level, _], _)| level)
    }

    /// Where the moves of the last expansion lead.
    pub fn onward(&self) -> impl ExactSizeIterator<Item = PlaceId> {
        self.steps.iter().map(|step| step.to)
    }

    pub fn keeps_ties(&self) -> bool {
        self.ties.is_some()
    }

    pub fn is_in_layers(&self) -> bool {
        matches!(self.ledger, Ledger::Layers { .. })
    }

    /// In layers, only for a place of the layer that is being expanded.
    pub fn so_far(&self, place: PlaceId) -> Length {
        match &self.ledger {
            Ledger::Layers { so_far, .. } => *so_far,
            Ledger::Each(so_far) => so_far[place as usize],
        }
    }

    #[inline]
    pub fn estimate(&self, place: PlaceId) -> Length {
        self.estimates.get(place as usize).copied().unwrap_or_default()
    }

    /// In the order in which they would be expanded.
    pub fn waiting(&self) -> impl Iterator<Item = PlaceId> {
        self.waiting.values().flatten().copied().filter(|&place| !self.expanded[place as usize])
    }

    /// Expands some of the places that come first.
    pub fn advance<S: Space>(&mut self, space: &mut S) -> Result<(), S::Error> {
        let Some(mut first) = self.waiting.first_entry() else { return Ok(()) };
        if let Ledger::Layers { so_far, next, .. } = &mut self.ledger
            && *so_far != first.key()[0]
        {
            (*so_far, *next) = (first.key()[0], self.store.len() as PlaceId);
        }
        let queue = first.get_mut();
        let batch = if self.task.promises.estimate { GUIDED_BATCH } else { BATCH };
        let mut places = Vec::from_iter(queue.drain(..batch.min(queue.len())));
        if queue.is_empty() {
            first.remove();
        }
        places.retain(|&place| !self.expanded.put(place as usize));
        self.expand(space, &places)
    }

    pub fn expand<S: Space>(&mut self, space: &mut S, places: &[PlaceId]) -> Result<(), S::Error> {
        let Front { task, budget, .. } = *self;
        let mut steps = std::mem::take(&mut self.steps);
        steps.clear();
        self.improved.clear();
        self.expanded.extend(places.iter().map(|&place| place as usize));
        let goals = &mut self.goals;
        space.expand(&mut self.store, places, &mut |store, moves| {
            budget.grow(&mut steps, moves.len())?;
            for (made, position) in moves.iter().filter(|(made, position)| !task.is_avoided(made.hash, position)) {
                let to = store.add(made.hash, position, made.from, budget)?;
                steps.push(Step { from: made.from, to, length: task.length(made) });
            }
            goals.extend(moves.goals.iter().filter(|_| task.targets.is_none()));
            Ok(())
        })?;
        if let Some(targets) = task.targets {
            let scratch = &mut self.scratch[0];
            goals.extend(places.iter().filter(|&&place| targets.find(self.store.get(place, scratch)).is_some()));
        }
        self.enter_new(space)?;
        if task.promises.reversible {
            self.check_reverses(places, &steps).map_err(|breach| space.refusal(breach))?;
        }
        for step in &steps {
            if self.estimate(step.from) > step.length + self.estimate(step.to) {
                let ends = [step.from, step.to];
                let (positions, estimates) =
                    (ends.map(|end| self.store.position(end)), ends.map(|end| self.estimate(end)));
                return Err(space.refusal(Breach::Falls { positions, estimates, length: step.length }));
            }
            // A dive with no bound has no use for a better way to where it has been.
            let is_counted = !self.dives || task.most != Length::ENDLESS;
            self.offer(space, step, if is_counted { self.so_far(step.from) + step.length } else { Length::ZERO })?;
        }
        self.steps = steps;
        Ok(())
    }

    /// Makes room for the positions that have been added to the store, and works out their estimates.
    fn enter_new<S: Space>(&mut self, space: &mut S) -> Result<(), S::Error> {
        let count = self.store.len();
        if self.expanded.len() < count {
            self.expanded.grow(2 * count);
        }
        if let Ledger::Each(so_far) = &mut self.ledger {
            let more = count - so_far.len();
            self.budget.grow(so_far, more)?;
            so_far.resize(count, Length::ENDLESS);
        }
        while self.task.promises.estimate && self.estimates.len() < count {
            self.budget.grow(&mut self.estimates, 1)?;
            let position = self.store.get(self.estimates.len() as PlaceId, &mut self.scratch[0]);
            self.estimates.push(space.estimate(position)?);
        }
        Ok(())
    }

    /// Each place must have a move back to the one that it was reached from.
    fn check_reverses(&self, places: &[PlaceId], mut steps: &[Step]) -> Result<(), Breach> {
        for &place in places {
            let own;
            (own, steps) = steps.split_at(steps.iter().take_while(|step| step.from == place).count());
            let parent = self.store.parents[place as usize];
            let length = self.so_far(place) - self.so_far(parent);
            if parent != place && !own.iter().any(|step| step.to == parent && step.length == length) {
                let positions = [parent, place].map(|end| self.store.position(end));
                return Err(Breach::Irreversible { positions, length });
            }
        }
        Ok(())
    }

    /// Takes note of a way that is `so_far` long, and ends with this step.
    #[inline(always)]
    fn offer<S: Space>(&mut self, space: &mut S, step: &Step, so_far: Length) -> Result<(), S::Error> {
        let &Step { from, to, length } = step;
        let order = match &mut self.ledger {
            Ledger::Layers { next, .. } if to < *next => Ordering::Greater,
            Ledger::Layers { unseen, .. } if to < *unseen => Ordering::Equal,
            Ledger::Layers { unseen, .. } => {
                *unseen = to + 1;
                Ordering::Less
            }
            Ledger::Each(known) => so_far.cmp(&known[to as usize]),
        };
        if order == Ordering::Equal
            && let Some(ties) = &mut self.ties
        {
            ties.push([from, to].map(u32::to_le_bytes).as_flattened(), self.budget)?;
        }
        if order != Ordering::Less {
            return Ok(());
        }
        let estimate = self.estimate(to);
        if so_far + estimate > self.task.most {
            self.is_cut = true;
            return Ok(());
        }
        // A move of length 0 may lead to a position that is alike, and yet be the only way on.
        if self.task.promises.alike && length > Length::ZERO && self.is_outdone(space, to, so_far)? {
            return Ok(());
        }
        if let Ledger::Each(known) = &mut self.ledger {
            known[to as usize] = so_far;
            self.store.parents[to as usize] = from;
            self.expanded.remove(to as usize);
        }
        self.improved.push(to);
        if !self.dives {
            self.waiting.entry([so_far + estimate, estimate]).or_default().push_back(to);
        }
        Ok(())
    }

    /// Whether a position that is alike has been reached as soon.
    fn is_outdone<S: Space>(&mut self, space: &mut S, place: PlaceId, so_far: Length) -> Result<bool, S::Error> {
        let [scratch, likeness] = &mut self.scratch;
        space.likeness(self.store.get(place, scratch), likeness)?;
        let Classes { likenesses, so_far: best } = &mut self.classes;
        let class = likenesses.insert(likeness, self.budget)? as usize;
        self.budget.grow(best, 1)?;
        best.resize(likenesses.len(), Length::ENDLESS);
        let before = best[class];
        best[class] = before.min(so_far);
        Ok(before <= so_far)
    }

    /// The places on the best ways to these; on one way to each, if it keeps no ties.
    pub fn ways_to(&self, ends: &[PlaceId]) -> Result<Vec<PlaceId>, Halt> {
        let mut marked = FixedBitSet::with_capacity(self.store.len());
        let mark = |marked: &mut FixedBitSet, end| {
            self.store.way_back(end).take_while(|&place| !marked.put(place as usize)).count() > 0
        };
        let mut has_changed = ends.iter().filter(|&&end| mark(&mut marked, end)).count() > 0;
        let mut scratch = Vec::new();
        while let Some(ties) = self.ties.as_ref().filter(|_| std::mem::take(&mut has_changed)) {
            self.budget.poll()?;
            for tie in (0..ties.count()).rev() {
                let ends = ties.get(tie, &mut scratch).as_chunks().0;
                let [from, to] = [ends[0], ends[1]].map(u32::from_le_bytes);
                has_changed |= marked[to as usize] && mark(&mut marked, from);
            }
            // In layers, the ties are in order, so one pass finds all.
            has_changed &= !self.is_in_layers();
        }
        Ok(members(&marked).collect())
    }
}
