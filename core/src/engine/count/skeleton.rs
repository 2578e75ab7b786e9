//! A question with its corridors, and for routes its parallel passages, merged into weighted edges.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::sweep::{Cost, Scoring};
use crate::base::budget::{Budget, Halt};
use crate::model::maze::{Graph, PassageId, PlaceId};
use crate::model::query::{Kind, Query};

#[derive(Clone, Copy)]
pub(super) struct Node {
    pub place: PlaceId,
    pub is_start: bool,
    pub is_goal: bool,
    pub is_required: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub from: u32,
    pub to: u32,
    pub one_way: bool,
    pub is_required: bool,
    /// How many different ways through it there are, all of the same cost.
    pub ways: u64,
    pub cost: Cost,
    recipe: u32,
}

impl Edge {
    pub fn other_end(&self, node: u32) -> u32 {
        self.from ^ self.to ^ node
    }
}

/// What an edge is made of.
#[derive(Clone, Copy)]
enum Recipe {
    Nothing,
    Passage(PassageId),
    Both { first: u32, first_ways: u64, second: u32 },
    Either { first: u32, first_ways: u64, second: u32 },
}

/// So that the ways of two edges, times two directions, fit a word.
const MOST_WAYS: u64 = 1 << 31;

pub(super) struct Skeleton {
    pub nodes: Vec<Node>,
    pub edges: Vec<Edge>,
    /// The edges at each node. A self-passage is listed once.
    pub incident: Vec<SmallVec<[u32; 4]>>,
    recipes: Vec<Recipe>,
}

impl Skeleton {
    pub fn new(query: &Query, scoring: &Scoring, budget: &Budget) -> Result<Skeleton, Halt> {
        let graph = &query.graph;
        budget.reserve(graph.passage_count() * 4 * size_of::<Edge>())?;
        let node = |place: PlaceId| {
            let at = place as usize;
            Node { place, is_start: query.from[at], is_goal: query.to[at], is_required: query.via[at] }
        };
        let mut skeleton = Skeleton::of_nodes(graph.places().map(node).collect(), vec![Recipe::Nothing]);
        for (id, passage) in graph.passages() {
            let (cost, recipe) = (scoring.cost(graph, id), skeleton.recipe(Recipe::Passage(id)));
            let (from, to, is_required) = (passage.from, passage.to, query.over[id as usize]);
            let edge = Edge { from, to, one_way: passage.one_way, is_required, ways: 1, cost, recipe };
            if from == to && query.kind == Kind::Cycles {
                // As two parallel edges to a node of its own, a self-passage is a cycle like any other.
                let to = skeleton.nodes.len() as u32;
                skeleton.nodes.push(Node { is_required: false, ..node(from) });
                skeleton.incident.push(SmallVec::new());
                skeleton.add(Edge { to, one_way: false, ..edge });
                skeleton.add(Edge { to, one_way: false, cost: Cost::default(), recipe: 0, ..edge });
            } else {
                skeleton.add(edge);
            }
        }
        skeleton.merged(query.kind == Kind::Routes, budget)
    }

    fn of_nodes(nodes: Vec<Node>, recipes: Vec<Recipe>) -> Skeleton {
        Skeleton { incident: vec![SmallVec::new(); nodes.len()], nodes, edges: Vec::new(), recipes }
    }

    fn recipe(&mut self, recipe: Recipe) -> u32 {
        self.recipes.push(recipe);
        self.recipes.len() as u32 - 1
    }

    fn add(&mut self, edge: Edge) {
        self.incident[edge.from as usize].push(self.edges.len() as u32);
        if edge.to != edge.from {
            self.incident[edge.to as usize].push(self.edges.len() as u32);
        }
        self.edges.push(edge);
    }

    /// Merges until nothing more can be. Only routes can use parallel edges as one: a trail or cycle may take two of
    /// them.
    fn merged(mut self, merges_parallels: bool, budget: &Budget) -> Result<Skeleton, Halt> {
        let mut meter = budget.meter();
        let mut degrees: Vec<usize> = self.incident.iter().map(|edges| edges.len()).collect();
        let mut is_gone = vec![false; self.nodes.len()];
        let mut pending: Vec<u32> = (0..self.nodes.len() as u32).collect();
        let mut alike: FxHashMap<(u32, u32, bool, Cost), usize> = FxHashMap::default();
        let mut compared = 0;
        loop {
            meter.tick(10)?;
            if merges_parallels && let Some(&edge) = self.edges.get(compared) {
                let (from, to) =
                    if edge.one_way { (edge.from, edge.to) } else { (edge.from.min(edge.to), edge.from.max(edge.to)) };
                if !edge.is_required
                    && let Some(earlier) = alike.insert((from, to, edge.one_way, edge.cost), compared)
                    && self.merge_parallel(compared, earlier)
                {
                    [from, to].into_iter().for_each(|end| degrees[end as usize] -= 1);
                    pending.extend([from, to]);
                }
                compared += 1;
            } else if let Some(node) = pending.pop() {
                is_gone[node as usize] |= degrees[node as usize] == 2 && self.merge_corridor(node);
            } else {
                return Ok(self.without(&is_gone));
            }
        }
    }

    /// An edge that has been merged into another is left with no ways.
    fn merge_parallel(&mut self, kept: usize, dropped: usize) -> bool {
        let (first, second) = (self.edges[kept], self.edges[dropped]);
        if second.ways == 0 || first.ways + second.ways > MOST_WAYS {
            return false;
        }
        let recipe = self.recipe(Recipe::Either { first: first.recipe, first_ways: first.ways, second: second.recipe });
        self.edges[kept] = Edge { ways: first.ways + second.ways, recipe, ..first };
        self.edges[dropped].ways = 0;
        true
    }

    fn merge_corridor(&mut self, node: u32) -> bool {
        self.incident[node as usize].retain(|edge| self.edges[*edge as usize].ways > 0);
        let [a, b] = self.incident[node as usize][..] else { return false };
        let Node { is_start, is_goal, is_required, .. } = self.nodes[node as usize];
        let passable = |first: Edge, second: Edge| {
            (!first.one_way || first.to == node) && (!second.one_way || second.from == node)
        };
        let pair = (self.edges[a as usize], self.edges[b as usize]);
        let Some((first, second)) =
            [pair, (pair.1, pair.0)].into_iter().find(|&(first, second)| passable(first, second))
        else {
            return false;
        };
        let (from, to) = (first.other_end(node), second.other_end(node));
        if is_start || is_goal || from == to || from == node || to == node || first.ways * second.ways > MOST_WAYS {
            return false;
        }
        let recipe = self.recipe(Recipe::Both { first: first.recipe, first_ways: first.ways, second: second.recipe });
        let is_required = is_required || first.is_required || second.is_required;
        let one_way = first.one_way || second.one_way;
        self.add(Edge {
            from,
            to,
            one_way,
            is_required,
            ways: first.ways * second.ways,
            cost: first.cost + second.cost,
            recipe,
        });
        (self.edges[a as usize].ways, self.edges[b as usize].ways) = (0, 0);
        true
    }

    fn without(self, is_gone: &[bool]) -> Skeleton {
        let mut numbers = vec![0; self.nodes.len()];
        let kept = (0..self.nodes.len()).filter(|&node| !is_gone[node]);
        kept.clone().zip(0..).for_each(|(node, number)| numbers[node] = number);
        let mut smaller = Skeleton::of_nodes(kept.map(|node| self.nodes[node]).collect(), self.recipes);
        for edge in self.edges.into_iter().filter(|edge| edge.ways > 0) {
            smaller.add(Edge { from: numbers[edge.from as usize], to: numbers[edge.to as usize], ..edge });
        }
        smaller
    }

    /// A node that is no place.
    pub fn add_free_node(&mut self, is_required: bool) -> u32 {
        self.nodes.push(Node { place: PlaceId::MAX, is_start: false, is_goal: false, is_required });
        self.incident.push(SmallVec::new());
        self.nodes.len() as u32 - 1
    }

    /// An edge that is no passage, and costs nothing.
    pub fn add_free_edge(&mut self, [from, to]: [u32; 2], one_way: bool, is_required: bool) {
        self.add(Edge { from, to, one_way, is_required, ways: 1, cost: Cost::default(), recipe: 0 });
    }

    /// The edges at a node, each with its number.
    pub fn edges_at(&self, node: u32) -> impl Iterator<Item = (u32, &Edge)> {
        self.incident[node as usize].iter().map(|&edge| (edge, &self.edges[edge as usize]))
    }

    /// The passages of one way through an edge, in no particular order.
    pub fn passages(&self, edge: u32, way: u64) -> Vec<PassageId> {
        let (mut pending, mut passages) = (vec![(self.edges[edge as usize].recipe, way)], Vec::new());
        while let Some((recipe, way)) = pending.pop() {
            match self.recipes[recipe as usize] {
                Recipe::Nothing => {}
                Recipe::Passage(passage) => passages.push(passage),
                Recipe::Both { first, first_ways, second } => {
                    pending.extend([(first, way % first_ways), (second, way / first_ways)])
                }
                Recipe::Either { first, first_ways, .. } if way < first_ways => pending.push((first, way)),
                Recipe::Either { first_ways, second, .. } => pending.push((second, way - first_ways)),
            }
        }
        passages
    }
}

/// Puts the passages of one route or cycle in order, from the place `first`, minding those that are one-way.
pub(super) fn threaded(graph: &Graph, first: PlaceId, passages: &[PassageId]) -> Vec<PassageId> {
    let mut exits: FxHashMap<PlaceId, SmallVec<[PassageId; 2]>> = FxHashMap::default();
    for &id in passages {
        let passage = graph.passage(id);
        exits.entry(passage.from).or_default().push(id);
        if !passage.one_way {
            exits.entry(passage.to).or_default().push(id);
        }
    }
    let (mut place, mut ordered) = (first, Vec::with_capacity(passages.len()));
    while ordered.len() < passages.len() {
        let onward = exits[&place].iter().filter(|&id| Some(id) != ordered.last());
        let &next = onward.max_by_key(|&&id| graph.passage(id).one_way).expect("the passages join up");
        ordered.push(next);
        place = graph.passage(next).other_end(place);
    }
    ordered
}
