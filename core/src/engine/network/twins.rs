//! Twins: places that can be swapped without changing the graph. Only how many of them are used matters, not which.

use std::hash::{BuildHasher, Hash};

use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::base::budget::{Budget, Halt};
use crate::base::number::Length;
use crate::model::maze::{Graph, PlaceId};

/// Groups the places into twins. Places whose `role` differs are never twins. Groups and their members are in order.
pub(crate) fn classes<R: Hash + Eq>(
    graph: &Graph,
    role: impl Fn(PlaceId) -> R,
    budget: &Budget,
) -> Result<Vec<Vec<PlaceId>>, Halt> {
    let mut meter = budget.meter();
    let mut classes: Vec<Vec<PlaceId>> = Vec::new();
    let mut by_neighbours: FxHashMap<(u64, R), Vec<usize>> = FxHashMap::default();
    for place in graph.places() {
        let mut neighbours: Vec<PlaceId> =
            graph.links(place).map(|link| link.other).filter(|&other| other != place).collect();
        meter.tick(10 * neighbours.len())?;
        neighbours.sort_unstable();
        neighbours.dedup();
        // Twins that are not joined have the same neighbours; those that are, the same once each counts itself.
        let scattered = |place: &PlaceId| FxBuildHasher.hash_one((place, place));
        let open = neighbours.iter().map(scattered).fold(0u64, u64::wrapping_add);
        let keys = [open, open.wrapping_add(scattered(&place))].map(|sum| (sum, role(place)));
        let mut candidates =
            keys.iter().filter_map(|key| by_neighbours.get(key)).flat_map(|found| found.iter().take(MOST_COMPARED));
        match candidates.find(|&&class| can_swap(graph, classes[class][0], place)) {
            Some(&class) => classes[class].push(place),
            None => {
                keys.into_iter().for_each(|key| by_neighbours.entry(key).or_default().push(classes.len()));
                classes.push(vec![place]);
            }
        }
    }
    Ok(classes)
}

/// Missing a pair of twins costs only speed, so look-alikes are not compared without end.
const MOST_COMPARED: usize = 16;

fn can_swap(graph: &Graph, a: PlaceId, b: PlaceId) -> bool {
    let view = |place: PlaceId, rename: &dyn Fn(PlaceId) -> PlaceId| {
        let seen =
            graph.links(place).map(|link| (rename(link.other), link.outward, link.inward, graph.length(link.passage)));
        let mut seen: Vec<(PlaceId, bool, bool, Length)> = seen.collect();
        seen.sort_unstable();
        seen
    };
    view(a, &|other| if other == a || other == b { a ^ b ^ other } else { other }) == view(b, &|other| other)
}
