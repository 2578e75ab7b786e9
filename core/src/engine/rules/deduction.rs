//! How hard a puzzle is: the weakest reasoning that settles every passage.
//!
//! At level 1, each step looks at one gate, or at the pieces that have been drawn so far. At level 2, a step may also
//! try a passage, and follow such steps until something breaks. Level 3 is all that is left.

use super::problem::Problem;
use crate::base::budget::{Budget, Halt, Meter};
use crate::base::union_find::UnionFind;
use crate::model::query::Query;
use crate::model::rules::circuit::{Gate, Node, Signal};

/// For a question with one answer.
pub fn level(query: &Query, budget: &Budget) -> Result<u8, Halt> {
    let problem = &Problem::new(query, budget)?.with_bounds();
    let meter = &mut budget.meter();
    let mut solver = Solver::new(problem);
    for &demand in [Signal::ON].iter().chain(&problem.demands).chain(&problem.rules) {
        solver.set(demand);
    }
    solver.deduce(meter)?;
    let open = |solver: &Solver| {
        Vec::from_iter(problem.passages().map(|(_, input)| input.signal).filter(|&it| solver.value(it).is_none()))
    };
    let mut left = open(&solver);
    if left.is_empty() {
        return Ok(1);
    }
    while !left.is_empty() {
        for guess in left.iter().flat_map(|&passage| [passage, !passage]) {
            if solver.value(guess).is_none() && !solver.survives(guess, meter)? {
                solver.set(!guess);
                solver.deduce(meter)?;
            }
        }
        if std::mem::replace(&mut left, open(&solver)).len() == left.len() {
            break;
        }
    }
    Ok(if left.is_empty() { 2 } else { 3 })
}

struct Solver<'a> {
    problem: &'a Problem,
    /// For each node: its value, and the gates that read it.
    values: Vec<Option<bool>>,
    readers: Vec<Vec<usize>>,
    /// The nodes that have values, in order, and how many of them have been followed up.
    trail: Vec<usize>,
    followed: usize,
    is_broken: bool,
}

impl<'a> Solver<'a> {
    fn new(problem: &'a Problem) -> Solver<'a> {
        let mut readers = vec![Vec::new(); problem.circuit.nodes().len()];
        for (number, node) in problem.circuit.nodes().enumerate() {
            let Node::Gate(gate) = node else { continue };
            readers[number].push(number);
            for (signal, _) in &gate.terms {
                readers[signal.node()].push(number);
            }
        }
        Solver { problem, values: vec![None; readers.len()], readers, trail: Vec::new(), followed: 0, is_broken: false }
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

    /// Whether nothing breaks after a guess. It is taken back either way.
    fn survives(&mut self, guess: Signal, meter: &mut Meter) -> Result<bool, Halt> {
        let before = self.trail.len();
        self.set(guess);
        self.deduce(meter)?;
        for node in self.trail.drain(before..) {
            self.values[node] = None;
        }
        self.followed = before;
        Ok(!std::mem::take(&mut self.is_broken))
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
        for &(signal, weight) in &gate.terms {
            for (choice, totals) in [(signal, [least + weight, most]), (!signal, [least, most - weight])] {
                if self.value(signal).is_none() && gate.verdict(totals) == Some(!wanted) {
                    self.set(!choice);
                }
            }
        }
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
