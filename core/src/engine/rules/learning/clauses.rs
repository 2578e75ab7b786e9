//! Gates as clauses.

use std::cell::Cell;
use std::collections::VecDeque;
use std::rc::Rc;

use batsat::{Callbacks, Lit, Solver, SolverInterface, SolverOpts};
use smallvec::SmallVec;

use crate::base::budget::{Halt, Meter};
use crate::model::rules::circuit::{Circuit, Gate, Node, Signal, Stretch, Term};

/// A gate whose clauses have no more literals than this for each unit of its weights gets no counter.
const DIRECT_LITERALS: f64 = 64.0;
/// A counter in ones deduces more than one in binary, and may have about this many clauses.
const UNARY_CLAUSES: i128 = 300_000;

/// Set by the theory, which alone can reach the meter.
pub(super) struct Stop(pub Rc<Cell<bool>>);

impl Callbacks for Stop {
    fn stop(&self) -> bool {
        self.0.get()
    }
}

pub(super) struct Clauses {
    pub solver: Solver<Stop>,
    /// By the number of a node.
    literals: Vec<Option<Lit>>,
    on: Lit,
    clause: Vec<Lit>,
    /// How many literals have been written since the meter was last told.
    written: usize,
}

/// Literals that say what a sum is.
pub(super) enum Counter {
    /// Whether it is at least 1, at least 2, and so on.
    Unary(Vec<Lit>),
    /// The lowest bit first.
    Binary(Vec<Lit>),
}

impl Clauses {
    pub fn new(stop: Stop) -> Clauses {
        let mut solver = Solver::new(SolverOpts { min_learnts_lim: 5000, ..SolverOpts::default() }, stop);
        let on = Lit::new(solver.new_var_default(), true);
        let mut clauses = Clauses { solver, literals: vec![Some(on)], on, clause: Vec::new(), written: 0 };
        clauses.add([on]);
        clauses
    }

    pub fn fresh(&mut self) -> Lit {
        Lit::new(self.solver.new_var_default(), true)
    }

    pub fn add(&mut self, literals: impl IntoIterator<Item = Lit>) {
        self.clause.clear();
        self.clause.extend(literals);
        self.written += self.clause.len();
        self.solver.add_clause_reuse(&mut self.clause);
    }

    pub fn pay(&mut self, meter: &mut Meter) -> Result<(), Halt> {
        meter.tick(4 * std::mem::take(&mut self.written))
    }

    pub fn literal(&mut self, circuit: &Circuit, signal: Signal, meter: &mut Meter) -> Result<Lit, Halt> {
        self.literals.resize(circuit.nodes().len(), None);
        let node = signal.node();
        let literal = match self.literals[node] {
            Some(literal) => literal,
            None => {
                let literal = self.fresh();
                if let Node::Gate(gate) = circuit.node(node) {
                    self.add_gate(circuit, gate, &[(false, literal), (true, !literal)], meter)?;
                }
                *self.literals[node].insert(literal)
            }
        };
        Ok(if signal.is_negated() { !literal } else { literal })
    }

    /// The signal must be on; or with a `guard`, whenever that is.
    pub fn demand(
        &mut self,
        circuit: &Circuit,
        signal: Signal,
        guard: Option<Lit>,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        let guard = guard.unwrap_or(self.on);
        for part in circuit.conjuncts(signal) {
            match circuit.node(part.node()) {
                Node::Gate(gate) => self.add_gate(circuit, gate, &[(part.is_negated(), guard)], meter)?,
                _ => {
                    let literal = self.literal(circuit, part, meter)?;
                    self.add([literal, !guard]);
                }
            }
        }
        Ok(())
    }

    /// Each of the `bans` is a value that the gate must not give while a literal holds.
    fn add_gate(
        &mut self,
        circuit: &Circuit,
        gate: &Gate,
        bans: &[(bool, Lit)],
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        let terms = self.terms(circuit, &gate.terms, meter)?;
        let total = gate.total();
        let banned =
            || bans.iter().flat_map(|&(value, guard)| gate.totals_giving(value).into_iter().map(move |it| (it, guard)));
        let literals: f64 = banned().map(|(stretch, _)| direct_literals(total, stretch)).sum();
        if total <= 4 * terms.len() as i128 && literals <= DIRECT_LITERALS * total as f64 {
            let ones = in_ones(&terms);
            for (stretch, guard) in banned() {
                self.ban(&ones, stretch, guard);
            }
            return self.pay(meter);
        }
        let limits = banned().flat_map(|([first, last], _)| [first, last + 1]).filter(|&limit| limit <= total);
        let counter = self.counter(&terms, limits.max().unwrap_or(0), meter)?;
        for ([first, last], guard) in banned() {
            let reaches = self.at_least(&counter, first);
            let passes = if last < total { self.at_least(&counter, last + 1) } else { !self.on };
            self.add([!guard, !reaches, passes]);
            self.pay(meter)?;
        }
        Ok(())
    }

    pub fn terms(&mut self, circuit: &Circuit, terms: &[Term], meter: &mut Meter) -> Result<Vec<(Lit, i128)>, Halt> {
        terms.iter().map(|&(signal, weight)| Ok((self.literal(circuit, signal, meter)?, weight))).collect()
    }

    /// While `guard` holds, the number of literals that do is not in the stretch. There is a clause for each way to
    /// choose enough that hold and enough that do not.
    fn ban(&mut self, literals: &[Lit], [first, last]: Stretch, guard: Lit) {
        let clause = SmallVec::<[Lit; 8]>::from_slice(&[!guard]);
        let mut pending = vec![(clause, 0, first as usize, literals.len() - last as usize)];
        while let Some((mut clause, next, holding, failing)) = pending.pop() {
            let rest = &literals[next..];
            if holding + failing == 0 || holding.max(failing) == rest.len() {
                clause.extend(rest[..holding].iter().map(|&literal| !literal).chain(rest[..failing].iter().copied()));
                self.add(clause);
                continue;
            }
            let with = |literal| clause.iter().copied().chain([literal]).collect();
            pending.extend((holding > 0).then(|| (with(!rest[0]), next + 1, holding - 1, failing)));
            pending.extend((failing > 0).then(|| (with(rest[0]), next + 1, holding, failing - 1)));
            pending.extend((holding + failing < rest.len()).then_some((clause, next + 1, holding, failing)));
        }
    }

    /// A literal for whether the number of a few that hold is one of `counts`.
    fn tells(&mut self, literals: &[Lit], counts: &[i128]) -> Lit {
        let told = self.fresh();
        let all = Vec::from_iter(0..=literals.len() as i128);
        for alike in all.chunk_by(|one, other| counts.contains(one) == counts.contains(other)) {
            let guard = if counts.contains(&alike[0]) { !told } else { told };
            self.ban(literals, [alike[0], alike[alike.len() - 1]], guard);
        }
        told
    }

    /// It can be asked about totals up to `highest`.
    pub fn counter(&mut self, terms: &[(Lit, i128)], highest: i128, meter: &mut Meter) -> Result<Counter, Halt> {
        let total: i128 = terms.iter().map(|(_, weight)| weight).sum();
        if total.saturating_mul(highest.max(1)) <= UNARY_CLAUSES || highest <= 4 && total <= 4 * terms.len() as i128 {
            return Ok(Counter::Unary(self.sorted(&in_ones(terms), highest as usize, meter)?));
        }
        let mut bits = Vec::new();
        let mut carries = Vec::new();
        for bit in 0..=total.max(1).ilog2() {
            let own = terms.iter().filter(|(_, weight)| weight >> bit & 1 == 1).map(|&(literal, _)| literal);
            let mut column = VecDeque::from_iter(own.chain(std::mem::take(&mut carries)));
            while column.len() > 1 {
                let added = Vec::from_iter(column.drain(..column.len().min(3)));
                column.push_back(self.tells(&added, &[1, 3]));
                carries.push(self.tells(&added, &[2, 3]));
                self.pay(meter)?;
            }
            bits.push(column.pop_front().unwrap_or(!self.on));
        }
        Ok(Counter::Binary(bits))
    }

    /// The first `most` of the literals' values, with those that hold first. This is known as a totalizer.
    fn sorted(&mut self, literals: &[Lit], most: usize, meter: &mut Meter) -> Result<Vec<Lit>, Halt> {
        if literals.len() <= 1 {
            return Ok(literals.into());
        }
        let (left, right) = literals.split_at(literals.len() / 2);
        let halves = [self.sorted(left, most, meter)?, self.sorted(right, most, meter)?];
        let merged = Vec::from_iter((0..literals.len().min(most)).map(|_| self.fresh()));
        let on = self.on;
        let at_least =
            |sorted: &[Lit], count: usize| if count == 0 { on } else { sorted.get(count - 1).map_or(!on, |&it| it) };
        for (first, second) in
            (0..=halves[0].len()).flat_map(|first| (0..=halves[1].len()).map(move |second| (first, second)))
        {
            let sum = first + second;
            if sum <= merged.len() {
                self.add([!at_least(&halves[0], first), !at_least(&halves[1], second), at_least(&merged, sum)]);
            }
            if sum < merged.len() {
                self.add([at_least(&halves[0], first + 1), at_least(&halves[1], second + 1), !merged[sum]]);
            }
        }
        self.pay(meter)?;
        Ok(merged)
    }

    pub fn at_least(&mut self, counter: &Counter, least: i128) -> Lit {
        match counter {
            _ if least <= 0 => self.on,
            Counter::Unary(sorted) => sorted.get(least as usize - 1).map_or(!self.on, |&literal| literal),
            Counter::Binary(bits) if least >> bits.len() != 0 => !self.on,
            Counter::Binary(bits) => {
                let mut so_far = self.on;
                for (bit, &literal) in bits.iter().enumerate() {
                    so_far = self.tells(&[so_far, literal], if least >> bit & 1 == 1 { &[2] } else { &[1, 2] });
                }
                so_far
            }
        }
    }
}

/// Each literal as often as its weight.
fn in_ones(terms: &[(Lit, i128)]) -> Vec<Lit> {
    terms.iter().flat_map(|&(literal, weight)| std::iter::repeat_n(literal, weight as usize)).collect()
}

/// How many literals [`Clauses::ban`] would write.
fn direct_literals(total: i128, [first, last]: Stretch) -> f64 {
    let choices = |all: i128, chosen: i128| -> f64 {
        (0..chosen.min(all - chosen).min(64)).map(|index| (all - index) as f64 / (index + 1) as f64).product()
    };
    choices(total, first) * choices(total - first, total - last) * (first + total - last) as f64
}
