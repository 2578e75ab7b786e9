//! How hard a puzzle is: the weakest reasoning that settles every passage.
//!
//! At level 1, each step looks at one gate, or at the pieces that have been drawn so far. It also knows what one of the
//! gate's terms plainly says of another, as that a second bridge needs a first. At level 2, a step may also try a
//! passage, and follow such steps until something breaks. Level 3 is all that is left.

use fixedbitset::FixedBitSet;
use smallvec::SmallVec;

use super::problem::Problem;
use crate::base::budget::{Budget, Halt, Meter};
use crate::base::union_find::UnionFind;
use crate::model::maze::PassageId;
use crate::model::query::Query;
use crate::model::rules::circuit::{Gate, Node, Signal, Stretch};

/// For a question with one answer.
pub fn level(query: &Query, budget: &Budget) -> Result<u8, Halt> {
    for level in [1, 2] {
        if unsettled(query, level, budget)?.is_some_and(|passages| passages.is_empty()) {
            return Ok(level);
        }
    }
    Ok(3)
}

/// The passages that level 1 or 2 leaves open, numbered as in the maze. `None` if it shows that there is no answer.
pub fn unsettled(query: &Query, level: u8, budget: &Budget) -> Result<Option<Vec<PassageId>>, Halt> {
    crate::engine::require_whole_build()?;
    let problem = &Problem::new(query, budget)?.with_bounds();
    let meter = &mut budget.meter();
    let mut solver = Solver::new(problem);
    solver.deduce(meter)?;
    while level > 1 && !solver.is_broken && solver.try_each_passage(meter)? {}
    let open = problem.passages().filter(|(_, input)| solver.value(input.signal).is_none());
    Ok((!solver.is_broken).then(|| open.map(|(id, _)| query.passage_in_maze(id)).collect()))
}

struct Solver<'a> {
    problem: &'a Problem,
    /// For each node: its value, the gates that read it, and what follows at once if it is off or on.
    values: Vec<Option<bool>>,
    readers: Vec<Vec<usize>>,
    consequences: Vec<[Vec<Signal>; 2]>,
    /// The nodes that have values, in order, and how many of them have been followed up.
    trail: Vec<usize>,
    followed: usize,
    is_broken: bool,
}

impl<'a> Solver<'a> {
    fn new(problem: &'a Problem) -> Solver<'a> {
        let nodes = problem.circuit.nodes().len();
        let mut solver = Solver {
            problem,
            values: vec![None; nodes],
            readers: vec![Vec::new(); nodes],
            consequences: vec![Default::default(); nodes],
            trail: Vec::new(),
            followed: 0,
            is_broken: false,
        };
        for (number, node) in problem.circuit.nodes().enumerate() {
            let Node::Gate(gate) = node else { continue };
            for read in gate.terms.iter().map(|(signal, _)| signal.node()).chain([number]) {
                solver.readers[read].push(number);
            }
        }
        for &demand in [Signal::ON].iter().chain(&problem.demands).chain(&problem.rules) {
            solver.set(demand);
            solver.note_consequences(demand);
        }
        solver
    }

    fn note_consequences(&mut self, demand: Signal) {
        let Node::Gate(gate) = self.problem.circuit.node(demand.node()) else { return };
        let [first, second] = gate.terms[..] else { return };
        for [one, other] in [[0, 0], [0, 1], [1, 0], [1, 1]] {
            if gate.verdict([one * first.1 + other * second.1; 2]) == Some(demand.is_negated()) {
                let banned = [first.0.negated_if(one == 0), second.0.negated_if(other == 0)];
                for [cause, effect] in [banned, [banned[1], banned[0]]] {
                    self.consequences[cause.node()][usize::from(!cause.is_negated())].push(!effect);
                }
            }
        }
    }

    fn value(&self, signal: Signal) -> Option<bool> {
        self.values[signal.node()].map(|value| value != signal.is_negated())
    }

    fn set(&mut self, signal: Signal) {
        self.give(signal.node(), !signal.is_negated());
    }

    fn give(&mut self, node: usize, value: bool) {
        match self.values[node] {
            Some(old) => self.is_broken |= old != value,
            None => {
                self.values[node] = Some(value);
                self.trail.push(node);
            }
        }
    }

    /// Whether that settled any.
    fn try_each_passage(&mut self, meter: &mut Meter) -> Result<bool, Halt> {
        let known = self.trail.len();
        // What followed from a guess that broke nothing needs no trial of its own.
        let mut harmless = FixedBitSet::with_capacity(2 * self.values.len());
        for guess in self.problem.passages().flat_map(|(_, input)| [input.signal, !input.signal]) {
            let is_harmless = harmless[2 * guess.node() + usize::from(!guess.is_negated())];
            if self.is_broken || is_harmless || self.value(guess).is_some() {
                continue;
            }
            let before = self.trail.len();
            self.set(guess);
            self.deduce(meter)?;
            let is_wrong = std::mem::take(&mut self.is_broken);
            for node in self.trail.drain(before..) {
                let is_on = self.values[node].take() == Some(true);
                harmless.extend((!is_wrong).then_some(2 * node + usize::from(is_on)));
            }
            self.followed = before;
            if is_wrong {
                self.set(!guess);
                self.deduce(meter)?;
            }
        }
        Ok(self.trail.len() > known)
    }

    fn deduce(&mut self, meter: &mut Meter) -> Result<(), Halt> {
        let problem = self.problem;
        while !self.is_broken && self.followed < self.trail.len() {
            let node = self.trail[self.followed];
            self.followed += 1;
            for index in 0..self.readers[node].len() {
                let reader = self.readers[node][index];
                if let Node::Gate(gate) = problem.circuit.node(reader) {
                    meter.tick(gate.terms.len())?;
                    self.look_at_gate(reader, gate);
                }
            }
            if self.followed == self.trail.len() {
                meter.tick(2 * problem.inputs.len())?;
                self.look_at_pieces();
            }
        }
        Ok(())
    }

    fn look_at_gate(&mut self, node: usize, gate: &Gate) {
        let [mut least, mut most] = [0, 0];
        for &(signal, weight) in &gate.terms {
            least += if self.value(signal) == Some(true) { weight } else { 0 };
            most += if self.value(signal) == Some(false) { 0 } else { weight };
        }
        if let Some(value) = gate.verdict([least, most]) {
            return self.give(node, value);
        }
        let Some(wanted) = self.values[node] else { return };
        for choice in gate.terms.iter().flat_map(|&(signal, _)| [signal, !signal]) {
            if self.value(choice).is_none() && gate.verdict(self.after(choice, gate, [least, most])) == Some(!wanted) {
                self.set(!choice);
            }
        }
    }

    /// The least and the greatest total of a gate, once an open term is chosen.
    fn after(&self, choice: Signal, gate: &Gate, [mut least, mut most]: Stretch) -> Stretch {
        let mut settled = SmallVec::<[Signal; 4]>::from_slice(&[choice]);
        settled.extend_from_slice(&self.consequences[choice.node()][usize::from(!choice.is_negated())]);
        settled.sort_unstable();
        settled.dedup_by_key(|signal| signal.node());
        for signal in settled.into_iter().filter(|&signal| self.value(signal).is_none()) {
            match gate.terms.binary_search_by_key(&signal.node(), |(term, _)| term.node()).map(|at| gate.terms[at]) {
                Ok((term, weight)) if term == signal => least += weight,
                Ok((_, weight)) => most -= weight,
                Err(_) => {}
            }
        }
        [least, most]
    }

    /// A passage may not close a cycle too soon, or join two pairs; and a piece with one way out must take it.
    fn look_at_pieces(&mut self) {
        let problem = self.problem;
        let topology = problem.topology;
        let places = problem.query.graph.place_count();
        let with =
            |value| Vec::from_iter(problem.passages().map(|(_, it)| it).filter(|it| self.value(it.signal) == value));
        let [chosen, open] = [Some(true), None].map(with);
        let mut pieces = UnionFind::new(places);
        let mut possible = UnionFind::new(places);
        for input in &chosen {
            self.is_broken |= !pieces.merge(input.ends[0], input.ends[1]) && topology.is_acyclic;
        }
        for input in chosen.iter().chain(&open) {
            possible.merge(input.ends[0], input.ends[1]);
        }
        let pieces = pieces.into_groups();
        let mut colours = vec![None; places];
        for (colour, pair) in problem.pairs.iter().enumerate() {
            self.is_broken |= possible.group(pair[0]) != possible.group(pair[1]);
            for end in pair.map(|end| pieces[end as usize] as usize) {
                self.is_broken |= *colours[end].get_or_insert(colour) != colour;
            }
        }
        let drawn = crate::base::sets::set_of(places, chosen.iter().map(|input| pieces[input.ends[0] as usize]));
        let must_grow = topology.is_connected && drawn.count_ones(..) > 1;
        let reach = drawn.minimum().filter(|_| topology.is_connected).map(|first| possible.group(first as u32));
        self.is_broken |= drawn.ones().any(|piece| reach.is_some_and(|reach| possible.group(piece as u32) != reach));
        let mut ways_out = vec![0; places];
        for [near, far] in open.iter().map(|input| input.ends.map(|end| pieces[end as usize] as usize)) {
            ways_out[near] += usize::from(near != far);
            ways_out[far] += usize::from(near != far);
        }
        for input in open {
            let [near, far] = input.ends.map(|end| pieces[end as usize] as usize);
            let closes_too_soon = near == far && (topology.is_acyclic || topology.has_no_forks && must_grow);
            let mixes = colours[near].zip(colours[far]).is_some_and(|(one, other)| one != other);
            if closes_too_soon || mixes || reach.is_some_and(|reach| possible.group(input.ends[0]) != reach) {
                self.set(!input.signal);
            } else if must_grow && near != far && [near, far].iter().any(|&it| drawn[it] && ways_out[it] == 1) {
                self.set(input.signal);
            }
        }
    }
}
