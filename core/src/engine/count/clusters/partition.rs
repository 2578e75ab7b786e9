//! Finds clusters that are nearly complete, and the flaws that tell the real maze from one in which they are.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::base::budget::{Budget, Halt};
use crate::model::maze::{Graph, Passage, PlaceId};

/// A smaller cluster saves nothing.
const SMALLEST: usize = 4;

pub(super) struct Flaw {
    /// Numbered among the flawed places.
    pub ends: [u32; 2],
    /// The passages that there are, less the one that a complete cluster would have.
    pub weight: i64,
}

pub(super) struct Partition {
    pub sizes: Vec<usize>,
    /// The cluster, if any, of each place that has a flaw or is an end. The start and the goal are the first two.
    pub flawed: Vec<Option<usize>>,
    pub flaws: Vec<Flaw>,
    members: Vec<Vec<PlaceId>>,
}

impl Partition {
    /// `None` unless the flaws are a good deal fewer than the passages.
    pub fn new(graph: &Graph, ends: [PlaceId; 2], budget: &Budget) -> Result<Option<Partition>, Halt> {
        if 2 * graph.passage_count() < 3 * graph.place_count() || graph.place_count() > 20_000 {
            return Ok(None);
        }
        let mut members = vec![Vec::new(); graph.place_count()];
        graph.places().zip(labels(graph, budget)?).for_each(|(place, label)| members[label].push(place));
        members.retain(|cluster| cluster.len() >= SMALLEST);
        let mut weights: FxHashMap<[PlaceId; 2], i64> = pairs(&members).map(|pair| (pair, -1)).collect();
        graph
            .passages()
            .for_each(|(_, each)| *weights.entry([each.from.min(each.to), each.from.max(each.to)]).or_default() += 1);
        let mut weights: Vec<([PlaceId; 2], i64)> = weights.into_iter().filter(|&(_, weight)| weight != 0).collect();
        if 4 * weights.len() > 3 * graph.passage_count() || members.is_empty() {
            return Ok(None);
        }
        weights.sort_unstable();
        let mut flawed = indexmap::IndexSet::<PlaceId>::from(ends);
        let flaws = weights
            .into_iter()
            .map(|(pair, weight)| Flaw { ends: pair.map(|place| flawed.insert_full(place).0 as u32), weight })
            .collect();
        let cluster_of: FxHashMap<PlaceId, usize> = members
            .iter()
            .enumerate()
            .flat_map(|(index, cluster)| cluster.iter().map(move |&place| (place, index)))
            .collect();
        let flawed = flawed.iter().map(|place| cluster_of.get(place).copied()).collect();
        Ok(Some(Partition { sizes: members.iter().map(Vec::len).collect(), flawed, flaws, members }))
    }

    /// The graph with every cluster made complete.
    pub fn completed(&self, graph: &Graph) -> Graph {
        let real = graph.passages().map(|(_, passage)| [passage.from, passage.to]);
        Graph::new(
            graph.place_count(),
            real.chain(pairs(&self.members)).map(|[from, to]| Passage::plain(from, to)).collect(),
        )
    }

    /// The graph of the flaws, in which each cluster is one more node, joined to its flawed places.
    pub fn neighbours(&self) -> Vec<Vec<u32>> {
        let first_cluster = self.flawed.len();
        let memberships = self
            .flawed
            .iter()
            .zip(0..)
            .filter_map(|(cluster, place)| Some([place, (first_cluster + (*cluster)?) as u32]));
        let mut neighbours = vec![Vec::new(); first_cluster + self.sizes.len()];
        for [a, b] in self.flaws.iter().map(|flaw| flaw.ends).chain(memberships) {
            neighbours[a as usize].push(b);
            neighbours[b as usize].push(a);
        }
        neighbours.iter_mut().for_each(|list| list.sort_unstable());
        neighbours
    }
}

fn pairs(clusters: &[Vec<PlaceId>]) -> impl Iterator<Item = [PlaceId; 2]> {
    clusters.iter().flat_map(|cluster| {
        cluster.iter().enumerate().flat_map(|(index, &a)| cluster[index + 1..].iter().map(move |&b| [a, b]))
    })
}

/// Moves each place to the cluster in which it has fewest flaws, until none can do better.
fn labels(graph: &Graph, budget: &Budget) -> Result<Vec<usize>, Halt> {
    let mut meter = budget.meter();
    let neighbours: Vec<FxHashSet<PlaceId>> =
        graph.places().map(|place| graph.links(place).map(|link| link.other).collect()).collect();
    let (mut labels, mut sizes): (Vec<usize>, Vec<i64>) = (0..graph.place_count()).map(|place| (place, 1)).unzip();
    let mut has_moved = true;
    while std::mem::take(&mut has_moved) {
        for (place, around) in neighbours.iter().enumerate() {
            meter.tick(4 * around.len())?;
            sizes[labels[place]] -= 1;
            let mut joined: FxHashMap<usize, i64> = [(labels[place], 0)].into_iter().collect();
            around.iter().for_each(|&other| *joined.entry(labels[other as usize]).or_default() += 1);
            // Among equals, a place alone goes with the neighbour that it shares most neighbours with.
            let shared =
                |label: usize| if sizes[label] == 1 { neighbours[label].intersection(around).count() } else { 0 };
            let merit = |(&label, &passages): (&usize, &i64)| {
                (2 * passages - sizes[label], label == labels[place], shared(label), label)
            };
            let best = joined.iter().map(merit).max().map_or(labels[place], |(.., label)| label);
            has_moved |= best != labels[place];
            labels[place] = best;
            sizes[best] += 1;
        }
    }
    Ok(labels)
}
