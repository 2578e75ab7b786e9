//! What each step of the sweep does, and where in a key each thing is kept.

use smallvec::SmallVec;

use super::labels::Labels;
use super::tables::{self, Table};
use crate::base::budget::{Budget, Halt};
use crate::engine::count::order::Search;
use crate::engine::count::sweep::{Cost, MOST_WORDS, Scoring};
use crate::engine::rules::problem::{Problem, Role};
use crate::model::rules::circuit::Node;

/// The sweep itself may need the others.
const WORDS: usize = MOST_WORDS - 2;

#[derive(Clone, Copy)]
pub(super) struct Field {
    pub word: usize,
    pub shift: u32,
    pub mask: u64,
}

/// Takes one term into one gate.
pub(super) struct Update {
    pub field: Field,
    /// The bit that has the term's value: 0 for the input.
    pub source: u32,
    pub table: Table,
    /// All ones; or none for the last term, after which the field is empty again.
    pub kept: u64,
    pub outcome: Option<Outcome>,
}

/// Of a gate whose value is wanted.
pub(super) struct Outcome {
    pub bit: u32,
    /// If it is off, and if it is on.
    pub costs: [Cost; 2],
}

#[derive(Default)]
pub(super) struct Step {
    pub input: usize,
    /// Off, and on.
    pub may_be: [bool; 2],
    pub cost: Cost,
    pub updates: Vec<Update>,
    /// Those of a passage's places, if there is a topology.
    pub slots: Option<[usize; 2]>,
    /// The slots that begin with this step and have a label at once, and all those that end with it.
    pub entering: Vec<(usize, u64)>,
    pub leaving: SmallVec<[usize; 2]>,
    /// The bits of a key that it cannot change, but for the labels of other pieces.
    pub steady: Vec<u64>,
}

pub(super) struct Program {
    pub steps: Vec<Step>,
    pub labels: Labels,
    /// Set once a piece is complete, after which no passage can be taken.
    pub done: Field,
    pub words: usize,
    pub width: usize,
    /// An estimate, summed over the steps.
    pub states: f64,
}

/// Which bits of a key are in use.
struct Room(Vec<u64>);

impl Room {
    fn take(&mut self, bits: u32) -> Option<Field> {
        let mask = (1 << bits) - 1;
        let mut fields =
            (0..WORDS).flat_map(|word| (0..=u64::BITS - bits.max(1)).map(move |shift| Field { word, shift, mask }));
        let field = fields.find(|field| self.0.get(field.word).is_none_or(|used| used >> field.shift & mask == 0))?;
        self.0.resize(self.0.len().max(field.word + 1), 0);
        self.0[field.word] |= mask << field.shift;
        Some(field)
    }
}

/// What is asked of a node's value.
#[derive(Clone, Copy)]
struct Demand {
    may_be: [bool; 2],
    is_needed: bool,
    /// Whether another gate reads it, or it has a cost.
    is_read: bool,
    costs: [Cost; 2],
}

impl Program {
    /// `None` if a key has no room for a state. If it `spans`, every place must be in the one piece.
    pub fn new(
        problem: &Problem,
        spans: bool,
        scoring: &Scoring,
        effort_a_state: f64,
        rival: f64,
        budget: &Budget,
    ) -> Result<Option<Program>, Halt> {
        let demands = demands(problem, scoring);
        let (order, states) = order(problem, &demands, effort_a_state, rival, budget)?;
        let step = |input: usize| {
            let own = &problem.inputs[input];
            let Demand { may_be, costs, .. } = demands[own.signal.node()];
            let length = super::passage_of(own.role).map(|id| scoring.cost(&problem.query.graph, id));
            let may_be = may_be.map(|may| may && demands[0].may_be[1]);
            Step { input, may_be, cost: length.unwrap_or_default() + costs[1], ..Step::default() }
        };
        let mut steps = Vec::from_iter(order.into_iter().map(step));
        let width = give_slots(problem, spans, &mut steps);
        let has_topology = problem.topology.is_connected || problem.topology.is_acyclic;
        let labels = Labels::new(if has_topology { width } else { 0 }, problem.pairs.len());
        let mut room = Room(vec![labels.mask(); labels.words]);
        let Some(done) = room.take(1).filter(|_| labels.words < WORDS && !steps.is_empty()) else { return Ok(None) };
        let mut program = Program { steps, labels, done, words: 0, width, states };
        if program.add_updates(problem, &demands, &mut room, budget)?.is_none() {
            return Ok(None);
        }
        program.words = room.0.len();
        for step in &mut program.steps {
            if !has_topology {
                step.slots = None;
                step.leaving.clear();
            }
            let mut steady = [u64::MAX; MOST_WORDS];
            for &slot in step.slots.iter().flatten() {
                program.labels.set(&mut steady, slot, 0);
            }
            for field in step.updates.iter().map(|update| update.field).chain([done]) {
                steady[field.word] &= !(field.mask << field.shift);
            }
            step.steady = steady[..program.words].into();
            for (slot, label) in &mut step.entering {
                *label = if spans { *slot as u64 + 1 } else { program.labels.colour(*label as usize) };
            }
        }
        Ok(Some(program))
    }

    fn add_updates(
        &mut self,
        problem: &Problem,
        demands: &[Demand],
        room: &mut Room,
        budget: &Budget,
    ) -> Result<Option<()>, Halt> {
        let mut meter = budget.meter();
        let mut step_of = vec![0; demands.len()];
        for (index, step) in self.steps.iter().enumerate() {
            step_of[problem.inputs[step.input].signal.node()] = index;
        }
        // For each step, the gates that get a term: with that term's node, its table, and whether it is the last.
        let mut due = vec![Vec::new(); self.steps.len()];
        let mut classes = vec![0; demands.len()];
        for (number, node) in problem.circuit.nodes().enumerate().filter(|&(number, _)| demands[number].is_needed) {
            let Node::Gate(gate) = node else { continue };
            let mut terms = gate.terms.clone();
            terms.sort_by_key(|(signal, _)| step_of[signal.node()]);
            let weights = Vec::from_iter(terms.iter().map(|&(_, weight)| weight));
            let Some(tables) = tables::of(gate, &weights, demands[number].may_be, &mut meter)? else { return Ok(None) };
            classes[number] = tables.iter().map(Vec::len).max().unwrap_or(1);
            for (index, (&(signal, _), mut table)) in terms.iter().zip(tables).enumerate() {
                for row in table.iter_mut().filter(|_| signal.is_negated()) {
                    row.reverse();
                }
                step_of[number] = step_of[signal.node()];
                due[step_of[number]].push((number, signal.node(), table, index + 1 == terms.len()));
            }
        }
        let mut fields: Vec<Option<Field>> = vec![None; demands.len()];
        let mut bit_of = vec![0; demands.len()];
        for (step, due) in self.steps.iter_mut().zip(due) {
            meter.tick(100 * (1 + due.len()))?;
            let mut bits = 1..u128::BITS;
            for (gate, source, table, is_last) in due {
                let size = classes[gate].next_power_of_two().ilog2();
                let Some(field) = fields[gate].or_else(|| room.take(size)) else { return Ok(None) };
                fields[gate] = Some(field);
                let mut outcome = None;
                if is_last && demands[gate].is_read {
                    let Some(bit) = bits.next() else { return Ok(None) };
                    bit_of[gate] = bit;
                    outcome = Some(Outcome { bit, costs: demands[gate].costs });
                }
                if is_last {
                    room.0[field.word] &= !(field.mask << field.shift);
                }
                let kept = if is_last { 0 } else { u64::MAX };
                step.updates.push(Update { field, source: bit_of[source], table, kept, outcome });
            }
        }
        // The order was priced by the places alone.
        let widest = classes.iter().copied().max().unwrap_or(1);
        self.states *= (widest as f64 / 4.0).max(1.0);
        Ok(Some(()))
    }
}

fn demands(problem: &Problem, scoring: &Scoring) -> Vec<Demand> {
    let circuit = &problem.circuit;
    let free = Demand { may_be: [true; 2], is_needed: false, is_read: false, costs: [Cost::default(); 2] };
    let mut demands = vec![free; circuit.nodes().len()];
    for signal in problem.demands.iter().chain(&problem.rules).flat_map(|&whole| circuit.conjuncts(whole)) {
        demands[signal.node()].may_be[usize::from(signal.is_negated())] = false;
        demands[signal.node()].is_needed = true;
    }
    for turn in &problem.turns {
        let Demand { costs, is_needed, is_read, .. } = &mut demands[turn.node()];
        let cost = &mut costs[usize::from(!turn.is_negated())];
        *cost = *cost + scoring.cost_of_turn();
        *is_needed = true;
        *is_read = true;
    }
    for (number, node) in circuit.nodes().enumerate().rev() {
        let Node::Gate(gate) = node else { continue };
        let is_needed = demands[number].is_needed;
        for (signal, _) in gate.terms.iter().filter(|_| is_needed) {
            demands[signal.node()].is_needed = true;
            demands[signal.node()].is_read = true;
        }
    }
    demands
}

/// The numbers of the inputs in the order of the sweep, and the states that it is likely to have.
fn order(
    problem: &Problem,
    demands: &[Demand],
    effort_a_state: f64,
    rival: f64,
    budget: &Budget,
) -> Result<(Vec<usize>, f64), Halt> {
    let topology = problem.topology;
    // The logarithm of the states for each place of the frontier, as measured on square grids.
    let weight = match topology.is_connected || topology.is_acyclic {
        true if topology.has_no_forks => 0.9 + 0.3 * (problem.pairs.len().max(1) as f64).ln(),
        true => 1.1,
        false if demands.iter().any(|demand| demand.is_read) => 0.8,
        false => 0.0,
    };
    let mut neighbours = vec![Vec::new(); problem.query.graph.place_count()];
    for [from, to] in problem.passages().map(|(_, input)| input.ends).filter(|[from, to]| from != to) {
        neighbours[from as usize].push(to);
        neighbours[to as usize].push(from);
    }
    for own in &mut neighbours {
        own.sort_unstable();
    }
    let best = Search::new(&neighbours, &|_, _, _| weight).best(effort_a_state, rival, budget)?;
    let mut turn_of = vec![0; neighbours.len()];
    for (turn, &place) in best.nodes.iter().enumerate() {
        turn_of[place as usize] = turn;
    }
    let mut order = Vec::from_iter(0..problem.inputs.len());
    order.sort_by_key(|&input| {
        let [one, other] = problem.inputs[input].ends.map(|end| turn_of[end as usize]);
        (one.min(other), one.max(other))
    });
    Ok((order, 2.0 * best.states))
}

/// A place has a slot from its first passage to its last. Gives how many are needed. A colour is left as the number of
/// its pair.
fn give_slots(problem: &Problem, spans: bool, steps: &mut [Step]) -> usize {
    let mut left = Vec::from_iter(problem.query.graph.places().map(|place| problem.ends_at(place).len()));
    let ends = problem.pairs.iter().zip(0..).flat_map(|(pair, number)| pair.map(|end| (end, number)));
    let pair_of = rustc_hash::FxHashMap::from_iter(ends);
    let mut slot_of = vec![None; left.len()];
    let mut free = Vec::new();
    let mut width = 0;
    for step in steps.iter_mut().filter(|step| matches!(problem.inputs[step.input].role, Role::Passage(_))) {
        step.slots = Some(problem.inputs[step.input].ends.map(|place| {
            let slot = *slot_of[place as usize].get_or_insert_with(|| {
                let slot = free.pop().unwrap_or(width);
                width = width.max(slot + 1);
                step.entering.extend(pair_of.get(&place).copied().or(spans.then_some(0)).map(|pair| (slot, pair)));
                slot
            });
            left[place as usize] -= 1;
            step.leaving.extend((left[place as usize] == 0).then_some(slot));
            slot
        }));
        free.extend(&step.leaving);
    }
    width
}
