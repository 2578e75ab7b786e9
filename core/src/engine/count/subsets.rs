//! The sweep's machine for routes through dense mazes, or under a tight bound. It grows the route a step at a time.
//!
//! A state is the last place and the set of places used. Twins are only counted, not told apart; and a place that the
//! bound has put out of reach is forgotten, so that routes with different pasts share their future.

use super::method::{Method, Offer, Purpose, Request};
use super::sweep::{self, Cost, Key, MOST_WORDS, Machine, Move, Scoring, Taken, mix};
use crate::base::budget::{Budget, Halt, Meter};
use crate::base::sets::members;
use crate::base::wording::counted;
use crate::engine::network::twins;
use crate::engine::tally::{Tally, Wanted};
use crate::model::distances::{Direction, Distances, Measure};
use crate::model::maze::{PlaceId, Walk};
use crate::model::query::{ANY_STEPS, Query};

/// A group of twins, and the field of a key that counts how many of them are used.
struct Class {
    members: Vec<PlaceId>,
    word: usize,
    shift: u32,
    mask: u64,
    is_goal: bool,
    is_required: bool,
    steps_to_goal: u64,
    /// From one member to any one other place, nearest to a goal first.
    arcs: Vec<Arc>,
}

#[derive(Clone, Copy)]
struct Arc {
    to: usize,
    ways: u64,
    cost: Cost,
}

/// The low bits of a key hold the class of the last place.
const LAST_BITS: u32 = 11;
/// Set in a choice, beside the number of its arc, when the route ends there.
const ENDS: u64 = 1 << 32;

struct Subsets {
    query: Query,
    /// It leaves the bounds on steps to this machine.
    scoring: Scoring,
    classes: Vec<Class>,
    /// From nowhere to each start.
    first_arcs: Vec<Arc>,
    words: usize,
    most_steps: u64,
    required: usize,
    purpose: Purpose,
    /// For each class, and each number of steps left up to where it stops mattering: the fields worth remembering.
    in_reach: Vec<Vec<Vec<u64>>>,
}

pub(super) fn offer(Request { query, budget, purpose, .. }: Request) -> Offer {
    let is_dense = query.graph.passage_count() >= 2 * query.graph.place_count();
    let is_promising = is_dense || query.steps.max != u64::MAX || query.graph.place_count() <= 12;
    if query.is_hopeless() || !is_promising {
        return Ok(None);
    }
    Ok(Subsets::new(query, purpose, budget)?.map(|subsets| Box::new(subsets) as Box<dyn Method>))
}

impl Subsets {
    /// `None` if a key is too small.
    fn new(query: &Query, purpose: Purpose, budget: &Budget) -> Result<Option<Subsets>, Halt> {
        let graph = &query.graph;
        let mut any_steps = query.clone();
        any_steps.steps = ANY_STEPS;
        let Some(scoring) = Scoring::new(&any_steps, budget)? else { return Ok(None) };
        let role = |place: PlaceId| [&query.from, &query.to, &query.via].map(|set| set[place as usize]);
        let groups = twins::classes(graph, role, budget)?;
        let to_goal = Distances::new(graph, members(&query.to), Direction::Backward, Measure::Steps, budget)?;
        let mut class_of = vec![0; graph.place_count()];
        let (mut classes, mut word, mut shift) = (Vec::new(), 0, LAST_BITS);
        for members in groups {
            let bits = members.len().ilog2() + 1;
            if shift + bits > 64 {
                (word, shift) = (word + 1, 0);
            }
            if word >= MOST_WORDS - 2 {
                return Ok(None);
            }
            members.iter().for_each(|&place| class_of[place as usize] = classes.len());
            let ([_, is_goal, is_required], steps_to_goal) =
                (role(members[0]), to_goal[members[0]].0.min(1 << 40) as u64);
            classes.push(Class {
                members,
                word,
                shift,
                mask: (1 << bits) - 1,
                is_goal,
                is_required,
                steps_to_goal,
                arcs: Vec::new(),
            });
            shift += bits;
        }
        for index in 0..classes.len() {
            let from = classes[index].members[0];
            let stands_for_class = |to: PlaceId| {
                classes[class_of[to as usize]].members.iter().find(|&&member| member != from) == Some(&to)
            };
            let exits = graph.exits(from).filter(|link| stands_for_class(link.other));
            let mut arcs: Vec<Arc> = exits
                .map(|link| Arc { to: class_of[link.other as usize], ways: 1, cost: scoring.cost(graph, link.passage) })
                .collect();
            arcs.sort_by_key(|arc| (classes[arc.to].steps_to_goal, arc.to, arc.cost.main));
            let merged = arcs
                .chunk_by(|a, b| (a.to, a.cost) == (b.to, b.cost))
                .map(|alike| Arc { ways: alike.len() as u64, ..alike[0] });
            classes[index].arcs = merged.collect();
        }
        let starts = (0..classes.len()).filter(|&class| query.from[classes[class].members[0] as usize]);
        let mut first_arcs: Vec<Arc> = starts.map(|to| Arc { to, ways: 1, cost: Cost::default() }).collect();
        first_arcs.sort_by_key(|arc| classes[arc.to].steps_to_goal);
        let most_steps = query.steps.max.min(graph.place_count() as u64 - 1);
        let required = query.via.count_ones(..);
        let mut subsets = Subsets {
            query: query.clone(),
            scoring,
            classes,
            first_arcs,
            words: word + 1,
            most_steps,
            required,
            purpose,
            in_reach: Vec::new(),
        };
        if query.steps.max != u64::MAX {
            subsets.in_reach = subsets
                .classes
                .iter()
                .map(|class| subsets.fields_in_reach(class, budget))
                .collect::<Result<_, Halt>>()?;
        }
        Ok(Some(subsets))
    }

    fn fields_in_reach(&self, from: &Class, budget: &Budget) -> Result<Vec<Vec<u64>>, Halt> {
        let distances =
            Distances::new(&self.query.graph, [from.members[0]], Direction::Forward, Measure::Steps, budget)?;
        let detour = |class: &Class| {
            let others = class.members.iter().copied().filter(|&member| member != from.members[0]);
            // A route could come back to its own last place no sooner than in two steps.
            let there = others.map(|member| distances[member].0).next().unwrap_or(2);
            if class.is_required {
                0
            } else {
                (there.min(1 << 40) as u64 + class.steps_to_goal).min(self.most_steps + 1) as usize
            }
        };
        let mut fields = vec![vec![0; self.words]; self.classes.iter().map(detour).max().unwrap_or(0) + 1];
        self.classes.iter().for_each(|class| fields[detour(class)][class.word] |= class.mask << class.shift);
        for left in 1..fields.len() {
            fields[left] = fields[left].iter().zip(&fields[left - 1]).map(|(own, nearer)| own | nearer).collect();
        }
        Ok(fields)
    }

    fn arcs(&self, step: usize, last: usize) -> &[Arc] {
        if step == 0 { &self.first_arcs } else { &self.classes[last].arcs }
    }
}

impl Method for Subsets {
    fn describe(&self) -> String {
        let (places, classes) =
            (counted(self.query.graph.place_count(), "place"), counted(self.classes.len(), "group"));
        format!("grow all routes a step at a time, remembering the places used: {places} in {classes} of twins")
    }

    fn effort(&self) -> f64 {
        let classes = self.classes.len() as f64;
        let arcs = self.classes.iter().map(|class| class.arcs.len()).sum::<usize>() as f64 / classes;
        let all_sets: f64 = self.classes.iter().map(|class| (class.members.len() as f64 + 1.0).ln()).sum();
        let slack =
            self.first_arcs.first().map_or(0, |arc| self.most_steps.saturating_sub(self.classes[arc.to].steps_to_goal));
        // A route comes more often to a place with many ways.
        let busy =
            self.classes.iter().map(|class| (class.arcs.len() as f64).powi(2)).sum::<f64>() / (classes * arcs).max(1.0);
        let ways_on = if self.purpose == Purpose::Pick { arcs } else { busy };
        let remembered = slack as f64 * (ways_on - 1.0).max(1.0).ln() * 0.75 + (slack as f64 + 1.0).ln();
        classes * arcs * all_sets.min(remembered).min(600.0).exp() * self.scoring.slowdown()
    }

    fn may_be_lucky(&self) -> bool {
        self.query.steps.max != u64::MAX
    }

    fn count(&self, _: &Query, modulus: Option<u64>, meter: &mut Meter) -> Result<Tally, Halt> {
        sweep::count(self, &self.scoring, modulus.as_slice(), meter)
    }

    fn pick(&self, _: &Query, wanted: Wanted, meter: &mut Meter) -> Result<Vec<Walk>, Halt> {
        sweep::pick(self, &self.scoring, wanted, meter)
    }
}

impl Class {
    #[inline(always)]
    fn used<const W: usize>(&self, key: &Key<W>) -> u64 {
        key[self.word] >> self.shift & self.mask
    }
}

impl Machine for Subsets {
    fn words(&self) -> usize {
        self.words
    }

    /// Step 0 chooses the first place, and step `n` the place after `n` passages.
    fn steps(&self) -> usize {
        self.most_steps as usize + 1
    }

    #[inline(always)]
    fn expand<const W: usize>(&self, step: usize, mut key: Key<W>, emit: &mut impl FnMut(Move<W>)) {
        let last = key[0] % (1 << LAST_BITS);
        key[0] -= last;
        let left = self.most_steps - step as u64;
        let visited =
            || self.classes.iter().filter(|class| class.is_required).map(|class| class.used(&key)).sum::<u64>();
        let missing = if self.required == 0 { 0 } else { self.required as u64 - visited() };
        for (arc, choice) in self.arcs(step, last as usize).iter().zip(0..) {
            let class = &self.classes[arc.to];
            if class.steps_to_goal > left {
                break;
            }
            let ways = arc.ways * (class.members.len() as u64 - class.used(&key));
            if ways == 0 {
                continue;
            }
            let missing = missing - u64::from(class.is_required);
            if class.is_goal && missing == 0 && step as u64 >= self.query.steps.min {
                emit(Move { next: None, ways, cost: arc.cost, choice: choice | ENDS });
            }
            let is_last_goal = class.is_goal && self.query.to.count_ones(..) == 1;
            if missing <= left && !is_last_goal {
                let mut next = key;
                next[class.word] += 1 << class.shift;
                if let Some(fields) = self.in_reach.get(arc.to).and_then(|by_steps| by_steps.get(left as usize)) {
                    next.iter_mut().zip(fields).for_each(|(word, kept)| *word &= kept);
                }
                next[0] |= arc.to as u64;
                emit(Move { next: Some(next), ways, cost: arc.cost, choice });
            }
        }
    }

    /// Where nothing is forgotten, only states with the same set can meet. Otherwise any can.
    fn family<const W: usize>(&self, _: usize, key: &Key<W>) -> u64 {
        if self.in_reach.is_empty() {
            key[1..].iter().fold(key[0] >> LAST_BITS, |hash, &word| mix(hash, word))
        } else {
            0
        }
    }
}

impl sweep::Replay for Subsets {
    fn replay(&self, moves: &[Taken]) -> Walk {
        let graph = &self.query.graph;
        let (mut places, mut passages, mut last) = (Vec::new(), Vec::new(), 0);
        for (step, &Taken { choice, way }) in moves.iter().enumerate() {
            let arc = self.arcs(step, last)[(choice & !ENDS) as usize];
            let mut unused = self.classes[arc.to].members.iter().filter(|member| !places.contains(*member));
            let &place = unused.nth((way / arc.ways) as usize).expect("the move was made");
            if let Some(&previous) = places.last() {
                let mut alike = graph
                    .exits(previous)
                    .filter(|link| link.other == place && self.scoring.cost(graph, link.passage) == arc.cost);
                passages.extend(alike.nth((way % arc.ways) as usize).map(|link| link.passage));
            }
            places.push(place);
            last = arc.to;
        }
        self.query.walk_in_maze(Walk { first: places[0], passages })
    }
}
