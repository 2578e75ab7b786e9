//! Counts walks roughly, as a bound on the routes, trails or cycles among them.

use crate::model::maze::PlaceId;
use crate::model::query::{Kind, Query};

/// For no steps, one step and so on up to the bound: how many walks from the starts end at each place. Unless the
/// question is about walks, they never take a passage straight back. Nothing is subtracted, so rounding errors stay
/// tiny.
pub(crate) fn arrivals(query: &Query) -> impl Iterator<Item = Vec<f64>> {
    let graph = &query.graph;
    let towards = |place: PlaceId, passage| 2 * passage as usize + usize::from(graph.passage(passage).to == place);
    let mut flows = vec![0.0; 2 * graph.passage_slots()];
    (0..=query.steps.max).map(move |steps| {
        let mut onward = vec![0.0; flows.len()];
        let at_place = |place: PlaceId| {
            let starting = f64::from(steps == 0 && (query.kind == Kind::Cycles || query.from[place as usize]));
            let links: Vec<_> = graph.links(place).map(|link| (link, flows[towards(place, link.passage)])).collect();
            // Each exit gets what came by the links before it, and then by those after it.
            let (mut before, mut after) = (starting, 0.0);
            for (&(link, came), &(late, came_late)) in links.iter().zip(links.iter().rev()) {
                let back = if query.kind == Kind::Walks { came } else { 0.0 };
                for (exit, walks) in [(link, before + back), (late, after)].into_iter().filter(|(exit, _)| exit.outward)
                {
                    onward[towards(exit.other, exit.passage)] += walks;
                }
                (before, after) = (before + came, after + came_late);
            }
            before
        };
        let arrivals = graph.places().map(at_place).collect();
        flows = onward;
        arrivals
    })
}
