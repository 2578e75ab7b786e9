//! Counts the cycles through everybody by inclusion and exclusion, where few pairs are forbidden.
//!
//! Take the required pairs and some of the forbidden ones. They lie on a cycle only if they form chains. With p chains,
//! of which a have a host at both ends, there are (p - 1)! / C(2a, a) such cycles, doubled for each chain of several
//! people that has the same side at both ends. A sweep over the pairs counts the choices by p and a.
//!
//! The argument is that of Bogart and Doyle, "Non-sexist solution of the ménage problem" (1986).

use dashu_base::UnsignedAbs;
use dashu_int::{IBig, UBig};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Ring;
use crate::base::budget::{Budget, Halt, Meter};
use crate::base::number::combinatorics::{binomial, factorial};
use crate::engine::count::order::Search;
use crate::model::seating::{Person, is_host};

/// What a person on the frontier is part of.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Link {
    /// An end of a chain whose other end is this person on the frontier; oneself, if alone.
    To(Person),
    /// An end of a chain whose other end has left the frontier, and is or is not a host.
    Closed(bool),
    Inside,
}

type State = SmallVec<[Link; 6]>;
/// Signed numbers of choices, by how many pairs they take and how many finished chains have a host at both ends.
type Choices = FxHashMap<(u32, u32), IBig>;

pub struct Sweep<'a> {
    ring: &'a Ring,
    neighbours: Vec<Vec<u32>>,
    /// Less the couples whom no rule names, who are reckoned all at once.
    order: Vec<Person>,
}

/// The choices so far, by what they make of the frontier.
struct Layer<'a> {
    frontier: Vec<Person>,
    states: FxHashMap<State, Choices>,
    meter: Meter<'a>,
}

impl<'a> Sweep<'a> {
    /// For a ring with no obstacle.
    pub fn new(ring: &'a Ring, budget: &Budget) -> Result<Sweep<'a>, Halt> {
        let pairs = |person: usize| ring.forbidden[person].iter().chain(&ring.required[person]).copied().collect();
        let neighbours: Vec<Vec<u32>> = (0..ring.people().len()).map(pairs).collect();
        let weight = |_, swept: usize, _| if swept == 1 { 1.0 } else { 1.5 };
        let mut order = Search::new(&neighbours, &weight).best(1e3, f64::INFINITY, budget)?.nodes;
        let is_unnamed = |person: Person| ring.is_real(person) && neighbours[person as usize].len() == 1;
        order.retain(|&person| !is_unnamed(person) || !is_unnamed(neighbours[person as usize][0]));
        Ok(Sweep { ring, neighbours, order })
    }

    pub fn cycles(&self, budget: &Budget) -> Result<UBig, Halt> {
        let people = self.neighbours.len() as u32;
        let states = FxHashMap::from_iter([(State::new(), Choices::from_iter([((0, 0), IBig::ONE)]))]);
        let mut layer = Layer { frontier: Vec::new(), states, meter: budget.meter() };
        let mut is_swept = vec![false; people as usize];
        for (done, &person) in self.order.iter().enumerate() {
            budget.report(Some(done as f64 / self.order.len() as f64));
            is_swept[person as usize] = true;
            for &other in self.neighbours[person as usize].iter().filter(|&&other| !is_swept[other as usize]) {
                layer.decide([person, other], self.ring.allows(person, other), people)?;
            }
            layer.finish(person)?;
        }
        budget.report(None);
        let unnamed = (people - self.order.len() as u32) / 2;
        let mut total = IBig::ZERO;
        for ((pairs, hosts), choices) in layer.states.into_values().flatten() {
            total += choices * with_unnamed((people - pairs).into(), hosts.into(), unnamed.into(), &mut layer.meter)?;
        }
        Ok(total.unsigned_abs() / 2u8)
    }
}

/// The cycles through some chains, in both directions, less those in which one of the `unnamed` couples is side by
/// side. Their members are among the `chains`, but not among the `hosts`. No chains at all are one closed circle.
fn with_unnamed(chains: u64, hosts: u64, unnamed: u64, meter: &mut Meter) -> Result<IBig, Halt> {
    let Some(others) = chains.checked_sub(1) else { return Ok(2.into()) };
    let hosts = hosts + unnamed;
    let mut term =
        IBig::from(factorial(others, meter.budget)? * 2u8 / binomial(&(2 * hosts).into(), hosts, meter.budget)?);
    let mut total = term.clone();
    for joined in 0..unnamed {
        meter.tick(10 + term.as_sign_words().1.len())?;
        let hosts = hosts - joined;
        term =
            -term * (2 * (2 * hosts - 1)) * (unnamed - joined) / (UBig::from(hosts * (others - joined)) * (joined + 1));
        total += &term;
    }
    Ok(total)
}

impl Layer<'_> {
    fn slot(&mut self, person: Person) -> usize {
        self.frontier.iter().position(|&held| held == person).unwrap_or_else(|| {
            self.frontier.push(person);
            let entered = |(mut state, choices): (State, Choices)| {
                state.push(Link::To(person));
                (state, choices)
            };
            self.states = std::mem::take(&mut self.states).into_iter().map(entered).collect();
            self.frontier.len() - 1
        })
    }

    fn take_states(&mut self) -> Result<FxHashMap<State, Choices>, Halt> {
        self.meter.budget.reserve(2 * self.states.len() * size_of::<(State, Choices)>())?;
        Ok(std::mem::take(&mut self.states))
    }

    fn add(&mut self, state: State, choices: impl IntoIterator<Item = ((u32, u32), IBig)>) -> Result<(), Halt> {
        let known = self.states.entry(state).or_default();
        choices.into_iter().for_each(|(key, ways)| *known.entry(key).or_default() += ways);
        self.meter.tick(20 + 4 * known.len())
    }

    /// Takes a pair; and unless it is required, also leaves it.
    fn decide(&mut self, pair: [Person; 2], is_required: bool, people: u32) -> Result<(), Halt> {
        let slots = pair.map(|person| self.slot(person));
        for (state, choices) in self.take_states()? {
            let ends = slots.map(|slot| state[slot]);
            if !ends.contains(&Link::Inside) {
                let mut joined = state.clone();
                slots.iter().for_each(|&slot| joined[slot] = Link::Inside);
                let closes = ends[0] == Link::To(pair[1]);
                for (end, other) in [(ends[0], ends[1]), (ends[1], ends[0])].into_iter().filter(|_| !closes) {
                    if let Link::To(person) = end {
                        joined[self.slot(person)] = other;
                    }
                }
                let (factor, hosts) = match ends {
                    [Link::Closed(one), Link::Closed(other)] => finished([one, other]),
                    _ => (1, 0),
                };
                let factor = if is_required { factor } else { -factor };
                // A chain may close only if it holds everybody.
                let kept = choices.iter().filter(|((pairs, _), _)| !closes || pairs + 1 == people);
                let taken: Vec<_> = kept.map(|((pairs, a), ways)| ((pairs + 1, a + hosts), ways * factor)).collect();
                if !taken.is_empty() {
                    self.add(joined, taken)?;
                }
            }
            if !is_required {
                self.add(state, choices)?;
            }
        }
        Ok(())
    }

    /// Takes a person off the frontier.
    fn finish(&mut self, person: Person) -> Result<(), Halt> {
        let slot = self.slot(person);
        self.frontier.remove(slot);
        for (mut state, choices) in self.take_states()? {
            let (factor, hosts) = match state.remove(slot) {
                Link::Inside => (1, 0),
                Link::To(other) if other == person => (1, u32::from(is_host(person))),
                Link::To(other) => {
                    state[self.slot(other)] = Link::Closed(is_host(person));
                    (1, 0)
                }
                Link::Closed(other) => finished([is_host(person), other]),
            };
            self.add(state, choices.into_iter().map(|((pairs, a), ways)| ((pairs, a + hosts), ways * factor)))?;
        }
        Ok(())
    }
}

/// For a chain of several people, by which of its ends are hosts: the ways round that it can sit, and what it adds to
/// a.
fn finished(are_hosts: [bool; 2]) -> (i8, u32) {
    (if are_hosts[0] == are_hosts[1] { 2 } else { 1 }, u32::from(are_hosts == [true, true]))
}
