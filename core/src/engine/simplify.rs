//! `shade` and `reduce`: a maze less its blind alleys, and its plan. Both take time linear in the maze.

use crate::model::maze::Geometry;
use std::sync::Arc;

use fixedbitset::FixedBitSet;

use crate::base::budget::{Budget, Halt};
use crate::base::sets::{members, set_of};
use crate::engine::network::trim::outside_blind_alleys;
use crate::model::maze::cells::Cells;
use crate::model::maze::graph::Link;
use crate::model::maze::{Graph, Maze, NameMap, Passage, PassageId, PassageList, PlaceId, PlaceNames};

fn ends(maze: &Maze) -> FixedBitSet {
    set_of(maze.graph.place_count(), maze.starts.iter().chain(&maze.goals).copied())
}

/// The places that shading leaves.
pub fn unshaded(maze: &Maze, budget: &Budget) -> Result<FixedBitSet, Halt> {
    let ends = ends(maze);
    outside_blind_alleys(&maze.graph, |place| ends[place as usize], budget)
}

/// The maze with only the places that are `kept`.
pub fn shade(maze: &Maze, kept: &FixedBitSet, budget: &Budget) -> Result<Maze, Halt> {
    let cells = maze.cells().map(|old| {
        Arc::new(Cells::of_shape(old.shape(), |cell| old.place(cell).is_some_and(|place| kept[place as usize])))
    });
    let written =
        members(kept).skip(cells.as_ref().map_or(0, |cells| cells.len())).map(|place| maze.place_name(place)).collect();
    let passages = members(kept).flat_map(|place| maze.graph.links(place).map(move |link| (place, link)));
    let mut ids: Vec<PassageId> = passages
        .filter(|&(place, link)| kept[link.other as usize] && place <= link.other)
        .map(|(_, link)| link.passage)
        .collect();
    ids.sort_unstable();
    let passages = ids.into_iter().map(|id| (Some(id), maze.graph.passage(id)));
    rebuilt(maze, kept, PlaceNames::new(cells, written).into(), passages, budget)
}

pub fn reduce(maze: &Maze, budget: &Budget) -> Result<Maze, Halt> {
    let (graph, unshaded) = (&maze.graph, unshaded(maze, budget)?);
    let links = |place: PlaceId| graph.links(place).filter(|link| unshaded[link.other as usize]);
    let mut kept = ends(maze);
    kept.extend(members(&unshaded).filter(|&place| !is_corridor(place, links(place))).map(|place| place as usize));
    let mut meter = budget.meter();
    let mut is_done = FixedBitSet::with_capacity(graph.passage_slots());
    let mut passages = Vec::new();
    // The second time round come the rings that have no junction, each of which keeps one place.
    for first in members(&kept.clone()).chain(members(&unshaded)) {
        for link in links(first) {
            if is_done[link.passage as usize] {
                continue;
            }
            kept.insert(first as usize);
            let (mut link, mut whole) =
                (link, Passage { length: graph.length(link.passage), ..Passage::plain(first, first) });
            let (id, mut outward, mut inward) = (link.passage, link.outward, link.inward);
            while !is_done.put(link.passage as usize) && !kept[link.other as usize] {
                meter.tick(4)?;
                link =
                    links(link.other).find(|next| next.passage != link.passage).expect("a corridor has two passages");
                whole.length = whole.length + graph.length(link.passage);
                (outward, inward) = (outward && link.outward, inward && link.inward);
            }
            (whole.to, whole.one_way) = (link.other, outward != inward);
            match (link.passage == id, outward, inward) {
                (true, ..) => passages.push((Some(id), graph.passage(id))),
                // One-way passages that point at each other leave no way through.
                (false, false, false) => {}
                (false, true, _) => passages.push((None, whole)),
                (false, false, true) => passages.push((None, Passage { from: whole.to, to: whole.from, ..whole })),
            }
        }
    }
    let names = PlaceNames::new(None, members(&kept).map(|place| maze.place_name(place)).collect());
    let mut plan = rebuilt(maze, &kept, names.into(), passages.into_iter(), budget)?;
    plan.coordinates =
        members(&kept).zip(0..).filter_map(|(old, new)| Some((new, maze.exact_position(old)?))).collect();
    Ok(Maze { geometry: Geometry::Free, ..plan })
}

fn is_corridor(place: PlaceId, mut links: impl Iterator<Item = Link>) -> bool {
    links.by_ref().take(2).filter(|link| link.other != place).count() == 2 && links.next().is_none()
}

/// `passages` are between kept places, in the old numbering, each with the old passage that it is, if it is one.
pub(super) fn rebuilt(
    maze: &Maze,
    kept: &FixedBitSet,
    places: Arc<PlaceNames>,
    passages: impl Iterator<Item = (Option<PassageId>, Passage)>,
    budget: &Budget,
) -> Result<Maze, Halt> {
    let mut numbers = budget.filled(0, kept.len())?;
    members(kept).zip(0..).for_each(|(old, new)| numbers[old as usize] = new);
    let number = |&old: &PlaceId| kept[old as usize].then(|| numbers[old as usize]);
    let (mut list, mut passage_names, mut meter) = (PassageList::default(), NameMap::default(), budget.meter());
    let mut lines = crate::model::maze::Lines::default();
    for (id, passage) in passages {
        meter.tick(2)?;
        lines.extend(id.and_then(|id| maze.lines.get(&id)).map(|line| (list.len() as PassageId, line.clone())));
        passage_names.extend(id.and_then(|id| maze.given_name(id)).map(|name| (name.clone(), list.len() as PassageId)));
        list.push(Passage { from: numbers[passage.from as usize], to: numbers[passage.to as usize], ..passage });
    }
    let renumbered = |places: &Vec<PlaceId>| places.iter().filter_map(number).collect::<Vec<PlaceId>>();
    let labels = maze.labels.iter().map(|(label, places)| (label.clone(), renumbered(places)));
    Ok(Maze {
        graph: Arc::new(Graph::new(kept.count_ones(..), list)),
        places,
        passage_names: Arc::new(passage_names),
        lines: Arc::new(lines),
        labels: labels.filter(|(_, places)| !places.is_empty()).collect(),
        starts: renumbered(&maze.starts),
        goals: renumbered(&maze.goals),
        coordinates: maze
            .coordinates
            .iter()
            .filter_map(|(place, position)| Some((number(place)?, position.clone())))
            .collect(),
        ..maze.clone()
    })
}
