//! The sweep's machine for trails.
//!
//! The passages chosen so far form strands, and a state is the sorted list of their pairs of ends. Strands with the same
//! ends are not told apart, so parallel passages cost little. Sweeping a node adds strands for some of its edges ahead,
//! then joins the ends that lie at it, two by two, in every way.

use smallvec::SmallVec;

use super::frontier::Frontier;
use super::skeleton::{Skeleton, threaded};
use super::sweep::{Cost, Key, Machine, Move, Packing, Taken, mix};
use crate::maze::{PassageId, Walk};
use crate::query::Query;

/// Where a strand ends: at the node being swept, at an end of the whole trail, or at a slot, counted from `FIRST_SLOT`.
type Tip = u16;
const OUTSIDE: Tip = 1;
const HERE: Tip = 2;
const FIRST_SLOT: Tip = 3;

/// A strand that can be walked both ways has its lower tip first. One from `OUTSIDE` begins the trail.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Strand {
    tips: [Tip; 2],
    one_way: bool,
}

impl Strand {
    fn new(from: Tip, to: Tip, one_way: bool) -> Strand {
        Strand { tips: if one_way || from <= to { [from, to] } else { [to, from] }, one_way }
    }

    /// Joins the tip on `side` of this strand to the one on `other_side` of another, if the directions allow. Also says
    /// whether the result, before its tips are put in order, runs through this strand first.
    fn joined(self, side: usize, other: Strand, other_side: usize) -> Option<(Tip, Tip, bool)> {
        let (far, other_far) = (self.tips[1 - side], other.tips[1 - other_side]);
        if (!self.one_way || side == 1) && (!other.one_way || other_side == 0) {
            Some((far, other_far, true))
        } else {
            ((!self.one_way || side == 0) && (!other.one_way || other_side == 1)).then_some((other_far, far, false))
        }
    }
}

type Strands = SmallVec<[Strand; 16]>;

#[derive(Clone, Copy)]
enum Action {
    /// The tips at this slot are now `HERE`.
    Arrive(Tip),
    Add {
        edge: u32,
        strand: Strand,
        is_required: bool,
        cost: Cost,
    },
    /// Begins or ends the trail here, unless that has been done. At the last node that can, it must.
    End {
        strand: Strand,
        is_last_chance: bool,
    },
    /// The number of tips here must be even, and for a required node not zero.
    Check {
        is_required: bool,
    },
    /// Joins the first tip here, if there is one, to another.
    Join {
        may_finish: bool,
    },
}

/// A step does several actions at once, each with so many bits of the choice.
const CHOICE_BITS: usize = 10;

struct Step {
    node: u32,
    actions: Vec<Action>,
    /// The tips that this step's node can add or take away.
    affected: SmallVec<[Tip; 8]>,
}

pub(super) struct Trails<'a> {
    query: &'a Query,
    skeleton: &'a Skeleton,
    steps: Vec<Step>,
    packing: Packing,
    tip_bits: u32,
}

impl<'a> Trails<'a> {
    /// `None` if too many strands can be loose at once for a key.
    pub fn new(query: &'a Query, skeleton: &'a Skeleton, frontier: &Frontier) -> Option<Trails<'a>> {
        let tip_bits = (frontier.width + FIRST_SLOT as usize - 1).ilog2() + 1;
        let (mut steps, mut cut, mut most_tips) = (Vec::new(), 0, 0);
        let planner = Planner::new(skeleton, frontier);
        for (index, &node) in frontier.order.iter().enumerate().take(if tip_bits < 15 { usize::MAX } else { 0 }) {
            let actions = planner.actions(index);
            let added =
                actions.iter().filter(|action| matches!(action, Action::Add { .. } | Action::End { .. })).count();
            let groups = grouped(actions, skeleton.incident[node as usize].len());
            let ahead: Vec<u32> = frontier.edges_ahead(skeleton, index).map(|(_, next)| next).collect();
            most_tips = most_tips.max(if groups.len() > 1 { cut + 2 * added } else { 0 });
            cut = cut + ahead.len()
                - skeleton
                    .edges_at(node)
                    .filter(|(_, edge)| frontier.step_of[edge.other_end(node) as usize] < index)
                    .count();
            most_tips = most_tips.max(cut);
            let slots = ahead.iter().chain([&node]).filter_map(|&each| frontier.slot_of[each as usize]);
            let mut affected: SmallVec<_> = slots.map(|slot| slot as Tip + FIRST_SLOT).chain([OUTSIDE, HERE]).collect();
            affected.sort_unstable();
            affected.dedup();
            steps.extend(groups.into_iter().map(|actions| Step { node, actions, affected: affected.clone() }));
        }
        let packing = Packing::new(most_tips / 2 + 1, (1 << (2 * tip_bits + 1)) - 1).filter(|_| tip_bits < 15)?;
        Some(Trails { query, skeleton, steps, packing, tip_bits })
    }

    #[inline(always)]
    fn unpacked<const W: usize>(&self, key: &Key<W>) -> impl Iterator<Item = Strand> {
        let codes = (0..self.packing.len()).map(|field| self.packing.get(key, field)).take_while(|&code| code != 0);
        let tip = |bits: u64| (bits % (1 << self.tip_bits)) as Tip;
        codes.map(move |code| Strand {
            tips: [tip(code >> (self.tip_bits + 1)), tip(code >> 1)],
            one_way: code & 1 == 1,
        })
    }

    #[inline(always)]
    fn packed<const W: usize>(&self, strands: &[Strand]) -> Key<W> {
        let mut key = [0; W];
        for (field, &Strand { tips: [from, to], one_way }) in strands.iter().enumerate() {
            self.packing.set(
                &mut key,
                field,
                (u64::from(from) << self.tip_bits | u64::from(to)) << 1 | u64::from(one_way),
            );
        }
        key
    }

    /// Does the actions from number `index` on, in every way. `so_far` holds the ways, cost and choice up to there.
    fn act<const W: usize>(
        &self,
        actions: &[Action],
        index: usize,
        mut strands: Strands,
        so_far: Move<W>,
        emit: &mut impl FnMut(Move<W>),
    ) {
        let choosing = |option: usize| so_far.choice | (option as u64) << (CHOICE_BITS * choices_in(&actions[..index]));
        match actions.get(index) {
            None => return emit(Move { next: Some(self.packed(&strands)), ..so_far }),
            Some(&Action::Arrive(slot)) => {
                strands.iter_mut().for_each(|strand| *strand = arrived(*strand, slot).0);
                strands.sort_unstable();
            }
            Some(&Action::Add { strand, is_required, cost, .. }) => {
                let taken = Move { cost: so_far.cost + cost, choice: choosing(1), ..so_far };
                self.act(actions, index + 1, with(&strands, strand), taken, emit);
                if is_required {
                    return;
                }
            }
            Some(&Action::End { strand, is_last_chance }) => {
                let side = usize::from(strand.tips[1] == OUTSIDE);
                if strands.iter().all(|other| other.tips[side] != OUTSIDE) {
                    self.act(actions, index + 1, with(&strands, strand), Move { choice: choosing(1), ..so_far }, emit);
                    if is_last_chance {
                        return;
                    }
                }
            }
            Some(&Action::Check { is_required }) => {
                let tips = tips_here(&strands).count();
                if tips % 2 == 1 || tips == 0 && is_required {
                    return;
                }
            }
            Some(&Action::Join { may_finish }) => {
                if let Some((first, side)) = tips_here(&strands).next() {
                    let strand = strands[first];
                    let mut rest = strands.clone();
                    rest.remove(first);
                    for (second, other_side, ways) in partners(&rest) {
                        let Some((from, to, _)) = strand.joined(side, rest[second], other_side) else { continue };
                        let taken =
                            Move { ways: so_far.ways * ways, choice: choosing(2 * second + other_side), ..so_far };
                        if (from, to) != (OUTSIDE, OUTSIDE) {
                            let mut after = rest.clone();
                            let joined = Strand::new(from, to, after.remove(second).one_way || strand.one_way);
                            self.act(actions, index + 1, with(&after, joined), taken, emit);
                        } else if may_finish && rest.len() == 1 {
                            emit(Move { next: None, ..taken });
                        }
                    }
                    return;
                }
            }
        }
        self.act(actions, index + 1, strands, so_far, emit);
    }
}

fn choices_in(actions: &[Action]) -> usize {
    actions.iter().filter(|action| !matches!(action, Action::Arrive(_) | Action::Check { .. })).count()
}

/// The strand with its tips at `slot` now `HERE`, and whether that turned it round.
fn arrived(strand: Strand, slot: Tip) -> (Strand, bool) {
    let [from, to] = strand.tips.map(|tip| if tip == slot { HERE } else { tip });
    let moved = Strand::new(from, to, strand.one_way);
    (moved, moved.tips != [from, to])
}

fn with(strands: &Strands, strand: Strand) -> Strands {
    let mut more = strands.clone();
    more.insert(more.partition_point(|other| *other < strand), strand);
    more
}

/// The index and side of each tip that is `HERE`.
fn tips_here(strands: &[Strand]) -> impl Iterator<Item = (usize, usize)> {
    let tips =
        strands.iter().enumerate().flat_map(|(index, strand)| [(index, 0, strand.tips[0]), (index, 1, strand.tips[1])]);
    tips.filter(|&(_, _, tip)| tip == HERE).map(|(index, side, _)| (index, side))
}

/// As [`tips_here`], but of tips that are alike only the first, with how many it stands for.
fn partners(strands: &[Strand]) -> impl Iterator<Item = (usize, usize, u64)> {
    tips_here(strands).filter_map(|(index, side)| {
        let strand = strands[index];
        let has_two_alike = !strand.one_way && strand.tips == [HERE, HERE];
        let is_first = (index == 0 || strands[index - 1] != strand) && !(has_two_alike && side == 1);
        let copies = strands[index..].iter().take_while(|&&other| other == strand).count() as u64;
        is_first.then_some((index, side, copies << u32::from(has_two_alike)))
    })
}

/// A node of few edges is one step. A busier one takes an action a step, so that states merge before they multiply.
fn grouped(actions: Vec<Action>, edges: usize) -> Vec<Vec<Action>> {
    if edges <= 5 && choices_in(&actions) * CHOICE_BITS <= 64 {
        return vec![actions];
    }
    actions.split_inclusive(|&action| choices_in(&[action]) > 0).map(<[Action]>::to_vec).collect()
}

struct Planner<'a> {
    skeleton: &'a Skeleton,
    frontier: &'a Frontier,
    last_start: Option<usize>,
    last_goal: Option<usize>,
    last_required: usize,
}

impl<'a> Planner<'a> {
    fn new(skeleton: &'a Skeleton, frontier: &'a Frontier) -> Planner<'a> {
        let nodes = &skeleton.nodes;
        let last_required =
            frontier.last_step(|node| nodes[node].is_required).unwrap_or(0).max(frontier.last_required_edge(skeleton));
        let (last_start, last_goal) =
            (frontier.last_step(|node| nodes[node].is_start), frontier.last_step(|node| nodes[node].is_goal));
        Planner { skeleton, frontier, last_start, last_goal, last_required }
    }

    fn actions(&self, index: usize) -> Vec<Action> {
        let Planner { skeleton, frontier, .. } = self;
        let number = frontier.order[index];
        let node = skeleton.nodes[number as usize];
        let tip = |end: u32| if end == number { HERE } else { frontier.slot(end) as Tip + FIRST_SLOT };
        let mut actions =
            Vec::from_iter(frontier.slot_of[number as usize].map(|slot| Action::Arrive(slot as Tip + FIRST_SLOT)));
        for (edge_number, edge) in
            skeleton.edges_at(number).filter(|(_, edge)| frontier.step_of[edge.other_end(number) as usize] >= index)
        {
            // A self-passage can be walked in one way only.
            let strand = Strand::new(tip(edge.from), tip(edge.to), edge.one_way || edge.from == edge.to);
            actions.push(Action::Add { edge: edge_number, strand, is_required: edge.is_required, cost: edge.cost });
        }
        let ends = [(node.is_start, OUTSIDE, HERE, self.last_start), (node.is_goal, HERE, OUTSIDE, self.last_goal)];
        for (_, from, to, last) in ends.into_iter().filter(|&(allowed, ..)| allowed) {
            actions.push(Action::End { strand: Strand::new(from, to, true), is_last_chance: last == Some(index) });
        }
        actions.push(Action::Check { is_required: node.is_required });
        let edge_tips: usize = skeleton.edges_at(number).map(|(_, edge)| 1 + usize::from(edge.from == edge.to)).sum();
        let joins = (edge_tips + usize::from(node.is_start) + usize::from(node.is_goal)) / 2;
        actions.extend(std::iter::repeat_n(Action::Join { may_finish: index >= self.last_required }, joins));
        actions
    }
}

impl Machine for Trails<'_> {
    fn words(&self) -> usize {
        self.packing.words()
    }

    fn steps(&self) -> usize {
        self.steps.len()
    }

    fn expand<const W: usize>(&self, step: usize, key: Key<W>, emit: &mut impl FnMut(Move<W>)) {
        let nothing = Move { next: None, ways: 1, cost: Cost::default(), choice: 0 };
        self.act(&self.steps[step].actions, 0, self.unpacked(&key).collect(), nothing, emit);
    }

    /// A step leaves as many tips at every other slot as there were.
    fn family<const W: usize>(&self, step: usize, key: &Key<W>) -> u64 {
        let tips =
            self.unpacked(key).flat_map(|strand| strand.tips).filter(|tip| !self.steps[step].affected.contains(tip));
        tips.fold(0, |sum, tip| sum.wrapping_add(mix(0, tip.into())))
    }

    fn replay(&self, moves: &[Taken]) -> Walk {
        let mut replay = Replay { strands: Vec::new(), start: 0 };
        for (&Taken { mut choice, mut way }, step) in moves.iter().zip(&self.steps) {
            for &action in &step.actions {
                replay.act(action, step.node, (choice % (1 << CHOICE_BITS)) as usize, &mut way);
                choice >>= CHOICE_BITS * choices_in(&[action]);
            }
        }
        let (mut node, mut passages) = (replay.start, Vec::<PassageId>::new());
        for edge in replay.strands.into_iter().flat_map(|(_, edges)| edges) {
            let place = self.skeleton.nodes[node as usize].place;
            passages.extend(threaded(&self.query.graph, place, &self.skeleton.passages(edge, 0)));
            node = self.skeleton.edges[edge as usize].other_end(node);
        }
        self.query.walk_in_maze(Walk { first: self.skeleton.nodes[replay.start as usize].place, passages })
    }
}

/// The strands of one trail, each with its edges from its first tip to its second.
struct Replay {
    strands: Vec<(Strand, Vec<u32>)>,
    start: u32,
}

impl Replay {
    fn act(&mut self, action: Action, node: u32, option: usize, way: &mut u64) {
        match action {
            Action::Arrive(slot) => self.strands.iter_mut().for_each(|(strand, edges)| {
                let turned;
                (*strand, turned) = arrived(*strand, slot);
                if turned {
                    edges.reverse();
                }
            }),
            Action::Add { edge, strand, .. } if option == 1 => self.strands.push((strand, vec![edge])),
            Action::End { strand, .. } if option == 1 => {
                self.start = if strand.tips[0] == OUTSIDE { node } else { self.start };
                self.strands.push((strand, Vec::new()));
            }
            Action::Join { .. } => self.join(option / 2, option % 2, way),
            _ => {}
        }
        self.strands.sort_by_key(|&(strand, _)| strand);
    }

    fn join(&mut self, second: usize, other_side: usize, way: &mut u64) {
        let shapes = |strands: &[(Strand, Vec<u32>)]| strands.iter().map(|&(strand, _)| strand).collect::<Strands>();
        let Some((first, side)) = tips_here(&shapes(&self.strands)).next() else { return };
        let (strand, mut edges) = self.strands.remove(first);
        let rest = shapes(&self.strands);
        let (.., ways) =
            partners(&rest).find(|&(index, side, _)| (index, side) == (second, other_side)).expect("the move was made");
        let copies = rest.iter().filter(|&&other| other == rest[second]).count();
        let which = (*way % ways) as usize;
        *way /= ways;
        let (other, mut other_edges) = self.strands.remove(second + which % copies);
        let other_side = other_side + which / copies;
        let (from, to, comes_first) = strand.joined(side, other, other_side).expect("the move was made");
        [(&mut edges, side == 0), (&mut other_edges, other_side == 1)]
            .into_iter()
            .filter(|&(_, turn)| turn)
            .for_each(|(edges, _)| edges.reverse());
        edges.append(&mut other_edges);
        let joined = Strand::new(from, to, strand.one_way || other.one_way);
        if comes_first != (joined.tips == [from, to]) {
            edges.reverse();
        }
        self.strands.push((joined, edges));
    }
}

/// What a frontier node adds to the logarithm of the number of states, by the edges that lead to it.
pub(super) fn weight(swept: usize) -> f64 {
    1.7 * (1.0 + swept as f64).ln()
}
