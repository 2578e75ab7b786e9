//! A question as a choice of inputs: some gates must be on, and the passages that are chosen must have a topology.

use fixedbitset::FixedBitSet;
use rustc_hash::FxHashMap;

use crate::base::budget::{Budget, Halt};
use crate::base::sets::{members, only, set_of};
use crate::model::maze::{Graph, PassageId, PlaceId, Walk};
use crate::model::query::{ANY_LENGTH, ANY_STEPS, Bounds, Kind, Query};
use crate::model::rules::circuit::{Circuit, ENDLESS, Signal, Stretch, Term};

/// What no gate can say of the chosen passages.
#[derive(Clone, Copy)]
pub(super) struct Topology {
    pub is_connected: bool,
    pub is_acyclic: bool,
    /// Whether the gates let no place have more than two of them.
    pub has_no_forks: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Input {
    pub signal: Signal,
    pub role: Role,
    /// The places that it belongs with.
    pub ends: [PlaceId; 2],
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Passage(PassageId),
    /// Of a `joining`. It is always taken, and joins nothing.
    Link(PassageId),
    Start,
    Goal,
    /// Whether a two-way passage is walked backwards, where others are one-way.
    Direction,
}

pub(super) struct Problem {
    pub query: Query,
    pub circuit: Circuit,
    /// Each has its place here as its number.
    pub inputs: Vec<Input>,
    pub topology: Topology,
    /// What the kind and the clauses demand, but for the bounds.
    pub demands: Vec<Signal>,
    pub rules: Vec<Signal>,
    /// The ends of the routes of a `joining`. No two pairs may hang together.
    pub pairs: Vec<[PlaceId; 2]>,
    /// Each turn that an answer can make, if turns matter.
    pub turns: Vec<Signal>,
    /// By the number of a passage.
    passages: Vec<Signal>,
}

impl Problem {
    pub fn new(query: &Query, budget: &Budget) -> Result<Problem, Halt> {
        /// With its gates, and the clauses or tables that a method makes of those.
        const BYTES_A_PASSAGE: usize = 1000;
        let graph = &query.graph;
        budget.reserve(BYTES_A_PASSAGE.saturating_mul(graph.passage_count()))?;
        let kind = query.kind;
        let mut problem = Problem {
            query: query.clone(),
            circuit: Circuit::default(),
            inputs: Vec::new(),
            topology: Topology {
                is_connected: !matches!(kind, Kind::Routes | Kind::Sets),
                is_acyclic: matches!(kind, Kind::Routes | Kind::Trees),
                has_no_forks: matches!(kind, Kind::Routes | Kind::Cycles),
            },
            demands: Vec::new(),
            rules: Vec::new(),
            pairs: if query.links.is_empty() { Vec::new() } else { query.pairs() },
            turns: Vec::new(),
            passages: vec![Signal::OFF; graph.passage_slots()],
        };
        for (id, passage) in graph.passages() {
            let role = if query.link_number(id).is_some() { Role::Link(id) } else { Role::Passage(id) };
            problem.passages[id as usize] = problem.input(role, [passage.from, passage.to]);
        }
        problem.add_kind_and_stops(budget)?;
        if query.headings.is_some() && problem.topology.has_no_forks {
            problem.add_turns(budget)?;
        }
        problem.add_rules();
        Ok(problem)
    }

    /// Whether its answers are those of the question, one for one. If not, each is a set of passages that may be walked
    /// in several ways, or in none.
    pub fn is_exact(query: &Query) -> bool {
        query.kind != Kind::Trails && query.spelling.is_none()
    }

    fn input(&mut self, role: Role, ends: [PlaceId; 2]) -> Signal {
        let signal = self.circuit.input(self.inputs.len() as u32);
        self.inputs.push(Input { signal, role, ends });
        signal
    }

    pub fn passage(&self, id: PassageId) -> Signal {
        self.passages[id as usize]
    }

    /// The signals of the passages, links aside.
    pub fn passages(&self) -> impl Iterator<Item = (PassageId, &Input)> {
        self.inputs.iter().filter_map(|input| if let Role::Passage(id) = input.role { Some((id, input)) } else { None })
    }

    /// The ends of passages at a place, links aside.
    pub fn ends_at(&self, place: PlaceId) -> Vec<Signal> {
        let own = self.query.graph.ends_at(place).filter(|&id| self.query.link_number(id).is_none());
        own.map(|id| self.passage(id)).collect()
    }

    fn demand(&mut self, signals: impl IntoIterator<Item = Signal>, allowed: &[Stretch]) {
        let gate = self.circuit.counting(signals, allowed);
        self.demands.push(gate);
    }

    /// For each place, whether an answer starts there; or whether it ends there.
    fn add_ends(&mut self, role: Role) -> Vec<Signal> {
        let mut signals = vec![Signal::OFF; self.query.graph.place_count()];
        let allowed = if role == Role::Start { self.query.from.clone() } else { self.query.to.clone() };
        let fixed = self.pairs.iter().map(|pair| pair[usize::from(role == Role::Goal)]);
        for place in fixed.chain(only(&allowed)) {
            signals[place as usize] = Signal::ON;
        }
        if self.query.kind.has_ends() && only(&allowed).is_none() {
            for place in members(&allowed) {
                signals[place as usize] = self.input(role, [place; 2]);
            }
            self.demand(signals.clone(), &[[1, 1]]);
        }
        signals
    }

    fn add_kind_and_stops(&mut self, budget: &Budget) -> Result<(), Halt> {
        let query = self.query.clone();
        let mut meter = budget.meter();
        let starts = self.add_ends(Role::Start);
        let goals = self.add_ends(Role::Goal);
        let all = Vec::from_iter(self.passages().map(|(_, input)| input.signal));
        let is_empty = !self.circuit.any(all);
        for place in query.graph.places() {
            let [start, goal] = [&starts, &goals].map(|ends| ends[place as usize]);
            let passages = self.ends_at(place);
            meter.tick(50 * (1 + passages.len()))?;
            let ends = || passages.iter().copied().chain([start, goal]);
            let is_needed = query.via[place as usize];
            match query.kind {
                Kind::Routes | Kind::Cycles => self.demand(ends(), &[[0, 0], [2, 2]][usize::from(is_needed)..]),
                Kind::Trails => {
                    let even = (i128::from(is_needed)..=passages.len() as i128 / 2 + 1).map(|half| [2 * half; 2]);
                    self.demand(ends(), &Vec::from_iter(even));
                    self.demand(passages.iter().copied().chain([!start, is_empty]), &[[1, ENDLESS]]);
                }
                _ if is_needed => self.demand(passages, &[[1, ENDLESS]]),
                _ => {}
            }
        }
        if matches!(query.kind, Kind::Cycles | Kind::Networks | Kind::Trees) {
            self.demands.push(!is_empty);
        }
        if query.kind.is_walked() && self.passages().any(|(id, _)| query.graph.passage(id).one_way) {
            self.add_directions(&starts, &goals);
        }
        self.demands.extend(members(&query.over).map(|id| self.passages[id as usize]));
        Ok(())
    }

    /// Each place is left as often as it is entered.
    fn add_directions(&mut self, starts: &[Signal], goals: &[Signal]) {
        let graph = self.query.graph.clone();
        let mut balances = Vec::from_iter(starts.iter().zip(goals).map(|(&start, &goal)| vec![(start, 1), (goal, -1)]));
        for id in Vec::from_iter(self.passages().map(|(id, _)| id)) {
            let passage = graph.passage(id);
            let taken = self.passage(id);
            let mut flow = vec![(taken, 1)];
            if !passage.one_way && passage.from != passage.to {
                let backwards = self.input(Role::Direction, [passage.from, passage.to]);
                self.demand([!backwards, taken], &[[1, 2]]);
                flow.push((backwards, -2));
            }
            balances[passage.to as usize].extend(&flow);
            balances[passage.from as usize].extend(flow.iter().map(|&(signal, weight)| (signal, -weight)));
        }
        for balance in balances {
            self.demands.push(self.circuit.gate(balance, &[[0, 0]]));
        }
    }

    fn add_turns(&mut self, budget: &Budget) -> Result<(), Halt> {
        let query = self.query.clone();
        let mut meter = budget.meter();
        for place in query.graph.places() {
            let passages = Vec::from_iter(query.graph.ends_at(place));
            for (index, &first) in passages.iter().enumerate() {
                meter.tick(50 * index)?;
                for &second in passages[..index].iter().filter(|&&second| query.turns_at(place, [first, second])) {
                    let both = [first, second].map(|id| self.passage(id));
                    self.turns.push(self.circuit.all(both));
                }
            }
        }
        Ok(())
    }

    fn add_rules(&mut self) {
        let Some(rules) = self.query.rules.clone() else { return };
        let in_maze = self.passages().map(|(id, input)| (self.query.passage_in_maze(id), input.signal));
        let own = FxHashMap::from_iter(in_maze);
        let copies = self.circuit.absorb(&rules.circuit, |_, id| own.get(&id).copied().unwrap_or(Signal::OFF));
        self.rules = rules.signals.iter().map(|rule| copies[rule.node()].negated_if(rule.is_negated())).collect();
    }

    /// The length of an answer, in the graph's unit of length.
    pub fn length(&self) -> Vec<Term> {
        let graph = &self.query.graph;
        let unit = graph.length_unit().0.max(1);
        self.passages().map(|(id, input)| (input.signal, (graph.length(id).0 / unit) as i128)).collect()
    }

    /// Adds the bounds on steps, length and turns to the demands, for a method that has no way of its own with them.
    pub fn with_bounds(mut self) -> Problem {
        let Query { steps, length, turns, .. } = self.query;
        let stretch = |Bounds { min, max }: Bounds<u64>| [min.into(), max.into()];
        if steps != ANY_STEPS {
            self.demand(self.passages.clone(), &[stretch(steps)]);
        }
        if turns != ANY_STEPS && self.topology.has_no_forks {
            self.demand(self.turns.clone(), &[stretch(turns)]);
        }
        if length != ANY_LENGTH {
            let unit = self.query.graph.length_unit().0.max(1);
            let units = [length.min.0.div_ceil(unit), length.max.0 / unit];
            let terms = self.length();
            self.demands.push(self.circuit.gate(terms, &[units.map(|units| units.min(ENDLESS as u128) as i128)]));
        }
        self
    }

    /// For an exact problem, the answer that has these inputs on. It is numbered as in the question.
    pub fn walk(&self, inputs: &FixedBitSet) -> Walk {
        let Query { graph, kind, from, .. } = &self.query;
        let chosen = || inputs.ones().map(|number| self.inputs[number]);
        let passage = |input: Input| if let Role::Passage(id) | Role::Link(id) = input.role { Some(id) } else { None };
        let passages = Vec::from_iter(chosen().filter_map(passage));
        if !kind.is_walked() {
            return Walk { first: 0, passages };
        }
        let start = chosen().find(|input| input.role == Role::Start).map(|input| input.ends[0]).or(only(from));
        // A cycle must go the way of its one-way passages.
        let opening = passages.iter().copied().min_by_key(|&id| !graph.passage(id).one_way).filter(|_| start.is_none());
        let first = start.or(opening.map(|id| graph.passage(id).from)).unwrap_or(0);
        let mut left = set_of(graph.passage_slots(), passages);
        let mut walk = Walk { first, passages: Vec::new() };
        let mut here = first;
        let mut next = opening;
        while let Some(id) =
            next.take().or_else(|| graph.exits(here).map(|link| link.passage).find(|&id| left[id as usize]))
        {
            left.remove(id as usize);
            walk.passages.push(id);
            here = graph.passage(id).other_end(here);
        }
        walk
    }
}

/// The question of which answers take just these passages, whatever the rules.
pub(super) fn with_just(query: &Query, passages: &[PassageId], budget: &Budget) -> Result<Query, Halt> {
    let graph = &query.graph;
    let mut part = query.part(graph.places().collect(), passages.iter().map(|&id| (id, graph.passage(id))), budget)?;
    part.over.insert_range(..);
    Ok(Query { rules: None, extreme: None, ..part })
}

/// Whether some passages, in order and numbered as in the maze, are those of an answer. Its extreme is not heeded.
pub fn is_answer(query: &Query, passages: &[PassageId], maze: &Graph, budget: &Budget) -> Result<bool, Halt> {
    crate::engine::require_whole_build()?;
    let is_chosen = |id| passages.binary_search(&id).is_ok();
    let keeps_rules = query.rules.iter().all(|rules| rules.are_kept_by(passages));
    let is_own = |&id: &PassageId| is_chosen(query.passage_in_maze(id)) || query.link_number(id).is_some();
    let own = Vec::from_iter(query.graph.passage_ids().filter(is_own));
    if !keeps_rules || own.len() != passages.len() + query.links.len() {
        return Ok(false);
    }
    Ok(!super::any(&with_just(query, &own, budget)?, 1, maze, budget)?.is_empty())
}
