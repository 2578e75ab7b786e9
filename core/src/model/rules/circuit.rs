//! Conditions as gates of one kind: "the weights of the signals that are on add up to one of these totals".
//!
//! `and`, `or`, the degree of a place and the length of an answer are all such gates, so a method need know no other.

use std::ops::Not;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

/// A node of a circuit, or its opposite.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Signal(u32);

impl Signal {
    pub const ON: Signal = Signal(0);
    pub const OFF: Signal = Signal(1);

    pub fn node(self) -> usize {
        self.0 as usize / 2
    }

    pub fn is_negated(self) -> bool {
        self.0 % 2 == 1
    }

    pub fn negated_if(self, is_negated: bool) -> Signal {
        Signal(self.0 ^ u32::from(is_negated))
    }
}

impl Not for Signal {
    type Output = Signal;

    fn not(self) -> Signal {
        self.negated_if(true)
    }
}

/// A signal and its weight.
pub type Term = (Signal, i128);

/// The least and the greatest of some totals, both included.
pub type Stretch = [i128; 2];

/// Beyond any total, and far enough from overflow to be added to one.
pub const ENDLESS: i128 = i128::MAX / 4;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Gate {
    /// At least two, of different earlier nodes, with weights above 0.
    pub terms: Vec<Term>,
    /// In order, with gaps between them, and between 0 and the sum of the weights.
    pub allowed: SmallVec<[Stretch; 2]>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Node {
    On,
    /// The passages come first, each with its own number.
    Input(u32),
    Gate(Gate),
}

/// Equal gates are one node.
#[derive(Debug)]
pub struct Circuit {
    nodes: IndexSet<Node, FxBuildHasher>,
}

impl Gate {
    pub fn total(&self) -> i128 {
        self.terms.iter().map(|(_, weight)| weight).sum()
    }

    /// What it gives for every total in a stretch, if that is the same for all.
    pub fn verdict(&self, [least, most]: Stretch) -> Option<bool> {
        match self.allowed.get(self.allowed.partition_point(|&[_, last]| last < least)) {
            Some(&[first, last]) if first <= most => (first <= least && most <= last).then_some(true),
            _ => Some(false),
        }
    }

    /// The totals for which it gives `value`.
    pub fn totals_giving(&self, value: bool) -> SmallVec<[Stretch; 2]> {
        if value {
            return self.allowed.clone();
        }
        let firsts = [0].into_iter().chain(self.allowed.iter().map(|[_, last]| last + 1));
        let lasts = self.allowed.iter().map(|[first, _]| first - 1).chain([self.total()]);
        firsts.zip(lasts).filter(|(first, last)| first <= last).map(<[i128; 2]>::from).collect()
    }
}

impl Default for Circuit {
    fn default() -> Circuit {
        Circuit { nodes: [Node::On].into_iter().collect() }
    }
}

impl Circuit {
    /// Each comes after those that it reads.
    pub fn nodes(&self) -> impl DoubleEndedIterator<Item = &Node> + ExactSizeIterator {
        self.nodes.iter()
    }

    pub fn node(&self, number: usize) -> &Node {
        &self.nodes[number]
    }

    fn add(&mut self, node: Node) -> Signal {
        Signal(2 * self.nodes.insert_full(node).0 as u32)
    }

    pub fn input(&mut self, number: u32) -> Signal {
        self.add(Node::Input(number))
    }

    /// The terms may have any weights, and the stretches may come in any order.
    pub fn gate(&mut self, terms: impl IntoIterator<Item = Term>, allowed: &[Stretch]) -> Signal {
        let (terms, offset) = with_weights_above_zero(terms.into_iter().collect());
        let mut gate = Gate { terms, allowed: SmallVec::new() };
        let total = gate.total();
        let mut wanted = SmallVec::<[Stretch; 2]>::from_slice(allowed);
        wanted.sort_unstable();
        for [first, last] in wanted.into_iter().map(|[first, last]| [(first - offset).max(0), total.min(last - offset)])
        {
            match gate.allowed.last_mut() {
                _ if first > last => {}
                Some([_, end]) if first <= *end + 1 => *end = last.max(*end),
                _ => gate.allowed.push([first, last]),
            }
        }
        let at = |total| gate.verdict([total; 2]) == Some(true);
        match (gate.verdict([0, total]), &gate.terms[..]) {
            (Some(always), _) => Signal::ON.negated_if(!always),
            (None, [_]) if at(0) == at(total) => Signal::ON.negated_if(!at(0)),
            (None, &[(only, _)]) => only.negated_if(at(0)),
            // A gate and its opposite are one node.
            (None, _) if at(0) => !self.add(Node::Gate(Gate { allowed: gate.totals_giving(false), ..gate })),
            (None, _) => self.add(Node::Gate(gate)),
        }
    }

    /// Whether the number of signals that are on is in one of the stretches.
    pub fn counting(&mut self, signals: impl IntoIterator<Item = Signal>, allowed: &[Stretch]) -> Signal {
        self.gate(signals.into_iter().map(|signal| (signal, 1)), allowed)
    }

    pub fn any(&mut self, signals: impl IntoIterator<Item = Signal>) -> Signal {
        let mut signals = SmallVec::<[Signal; 4]>::from_iter(signals);
        signals.sort_unstable();
        signals.dedup();
        self.counting(signals, &[[1, ENDLESS]])
    }

    pub fn all(&mut self, signals: impl IntoIterator<Item = Signal>) -> Signal {
        !self.any(signals.into_iter().map(Not::not))
    }

    /// Copies another circuit into this one, and gives what each of its signals has become.
    pub fn absorb(&mut self, other: &Circuit, mut input: impl FnMut(&mut Circuit, u32) -> Signal) -> Vec<Signal> {
        let mut copies: Vec<Signal> = Vec::with_capacity(other.nodes.len());
        for node in other.nodes() {
            copies.push(match node {
                Node::On => Signal::ON,
                Node::Input(number) => input(self, *number),
                Node::Gate(Gate { terms, allowed }) => {
                    let copy =
                        |&(signal, weight): &Term| (copies[signal.node()].negated_if(signal.is_negated()), weight);
                    self.gate(terms.iter().map(copy), allowed)
                }
            });
        }
        copies
    }

    /// Signals that are all on just if this one is, and none of which is itself an `and`.
    pub fn conjuncts(&self, signal: Signal) -> Vec<Signal> {
        let mut found = Vec::new();
        let mut seen = rustc_hash::FxHashSet::default();
        let mut pending = vec![signal];
        while let Some(next) = pending.pop() {
            let Node::Gate(gate) = self.node(next.node()) else {
                found.extend((next != Signal::ON).then_some(next));
                continue;
            };
            match gate.totals_giving(!next.is_negated())[..] {
                [[only, last]] if only == last && (only == 0 || only == gate.total()) => {
                    let parts = gate.terms.iter().map(|(part, _)| part.negated_if(only == 0));
                    pending.extend(parts.filter(|&part| seen.insert(part)));
                }
                _ => found.push(next),
            }
        }
        found
    }

    /// Tells whether each signal is on, for some inputs.
    pub fn evaluated<F: Fn(u32) -> bool>(&self, input: F) -> impl Fn(Signal) -> bool + use<F> {
        let mut values: Vec<bool> = Vec::with_capacity(self.nodes.len());
        for node in self.nodes() {
            values.push(match node {
                Node::On => true,
                Node::Input(number) => input(*number),
                Node::Gate(gate) => {
                    let on = gate.terms.iter().filter(|(signal, _)| values[signal.node()] != signal.is_negated());
                    gate.verdict([on.map(|(_, weight)| weight).sum(); 2]) == Some(true)
                }
            });
        }
        move |signal| values[signal.node()] != signal.is_negated()
    }
}

/// The same sum with each node once, and what must be added to it.
fn with_weights_above_zero(mut terms: Vec<Term>) -> (Vec<Term>, i128) {
    let mut offset = 0;
    let mut flip = |(signal, weight): &mut Term| {
        offset += *weight;
        *signal = !*signal;
        *weight = -*weight;
    };
    for term in terms.iter_mut().filter(|(signal, _)| signal.is_negated()) {
        flip(term);
    }
    terms.sort_unstable();
    terms.dedup_by(|later, earlier| {
        let is_same = later.0 == earlier.0;
        earlier.1 += if is_same { later.1 } else { 0 };
        is_same
    });
    for term in terms.iter_mut().filter(|(signal, weight)| *weight < 0 || *signal == Signal::ON) {
        flip(term);
    }
    terms.retain(|&(signal, weight)| weight != 0 && signal != Signal::OFF);
    (terms, offset)
}
