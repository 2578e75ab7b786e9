//! Mazes that cannot be solved, or that have more ways in than were meant.

use fixedbitset::FixedBitSet;

use super::{Finding, shown};
use crate::base::budget::{Budget, Halt};
use crate::base::diagnostic::Code;
use crate::base::sets::set_of;
use crate::base::wording::{counted, quoted_series};
use crate::engine::solve::{self, reason};
use crate::model::distances::reachable;
use crate::model::maze::{Maze, MazeKind, PlaceId};
use crate::model::query::{Kind, Query};

/// Past so many of one kind in one maze, more would only bury the rest.
const MOST_OF_A_KIND: usize = 5;

/// `is_named` picks the places that somebody gave a name to.
pub(crate) fn findings(maze: &Maze, is_named: impl Fn(PlaceId) -> bool, budget: &Budget) -> Result<Vec<Finding>, Halt> {
    // Its own question may need no ends, and no whole.
    if !maze.asks_for_ends() {
        return Ok(Vec::new());
    }
    let mut found = unreachable_goals(maze, budget)?;
    found.extend(cut_off(maze, is_named, budget)?);
    if found.is_empty() {
        found.extend(uncrossable(maze, budget)?);
    }
    found.extend(stray_gates(maze));
    Ok(found)
}

fn unreachable_goals(maze: &Maze, budget: &Budget) -> Result<Vec<Finding>, Halt> {
    if maze.starts.is_empty() || maze.goals.is_empty() {
        return Ok(Vec::new());
    }
    let reached = reachable(&maze.graph, maze.starts.iter().copied(), |link| link.outward, budget)?;
    let lost: Vec<PlaceId> = maze.goals.iter().copied().filter(|&goal| !reached[goal as usize]).collect();
    let Some(&first) = lost.first() else { return Ok(Vec::new()) };
    let help = if maze.graph.has_one_way()
        && reachable(&maze.graph, maze.starts.iter().copied(), |_| true, budget)?[first as usize]
    {
        "one-way passages bar the way; check which way their arrows point".into()
    } else {
        let missing =
            if maze.has_walls() { "a wall too many" } else { "a passage that is missing, or a misspelt name" };
        format!(
            "the start leads to only {} of the {} places; look for {missing}",
            reached.count_ones(..),
            maze.graph.place_count()
        )
    };
    let goals = quoted_series(lost.iter().map(|&goal| shown(maze, goal)), "and");
    let message = format!("the goal{} {goals} cannot be reached from the start", if lost.len() > 1 { "s" } else { "" });
    Ok(vec![Finding::new(Code::UnreachableGoal, message, help, Some(first))])
}

/// The parts that hold a named place, apart from the main one and those of the goals, which have a warning of their
/// own.
fn cut_off(maze: &Maze, is_named: impl Fn(PlaceId) -> bool, budget: &Budget) -> Result<Vec<Finding>, Halt> {
    let graph = &maze.graph;
    let lettered = maze
        .labels
        .at_hand()
        .iter()
        .filter(|(label, _)| !["gate", "centre"].contains(&label.as_str()))
        .flat_map(|(_, places)| places);
    let lettered = set_of(graph.place_count(), lettered.copied());
    let first_written = (graph.place_count() - maze.places.written.len()) as PlaceId;
    let is_named = |place: PlaceId| if place < first_written { lettered[place as usize] } else { is_named(place) };
    if !graph.places().any(is_named) {
        return Ok(Vec::new());
    }
    let mut seen = FixedBitSet::with_capacity(graph.place_count());
    let mut meter = budget.meter();
    // The start's part comes first, and is the main one; with no start, the largest is.
    let mut parts: Vec<Vec<PlaceId>> = Vec::new();
    let ends: Vec<PlaceId> =
        maze.starts.iter().chain(maze.goals.iter().filter(|_| !maze.starts.is_empty())).copied().collect();
    for roots in std::iter::once(ends).chain(graph.places().map(|place| vec![place])) {
        let mut part: Vec<PlaceId> = roots.into_iter().filter(|&root| !seen.put(root as usize)).collect();
        let mut visited = 0;
        while let Some(&place) = part.get(visited) {
            meter.tick(4)?;
            part.extend(graph.links(place).map(|link| link.other).filter(|&next| !seen.put(next as usize)));
            visited += 1;
        }
        parts.extend((!part.is_empty()).then_some(part));
    }
    let main = if maze.starts.is_empty() {
        (0..parts.len()).rev().max_by_key(|&part| parts[part].len()).unwrap_or(0)
    } else {
        0
    };
    parts.remove(main);
    let finding = |part: &Vec<PlaceId>| {
        let place = part.iter().copied().filter(|&place| is_named(place)).min()?;
        let others =
            quoted_series(part.iter().filter(|&&other| other != place).map(|&other| shown(maze, other)), "and");
        let company = match part.len() {
            1 => format!("no {} leads to it", maze.kind.passage()),
            2..=5 => format!("it is joined only to {others}"),
            size => format!("it is joined only to {}", counted(size - 1, "other place")),
        };
        let message = format!("`{}` is cut off from the rest", shown(maze, place));
        Some(Finding::new(Code::CutOff, message, format!("{company}; join it to the rest, or remove it"), Some(place)))
    };
    Ok(parts.iter().filter_map(finding).take(MOST_OF_A_KIND).collect())
}

fn uncrossable(maze: &Maze, budget: &Budget) -> Result<Option<Finding>, Halt> {
    if maze.kind != MazeKind::Bridges || maze.asked.is_some() || maze.graph.passage_count() == 0 {
        return Ok(None);
    }
    let mut query = Query::new(maze.graph.clone(), Kind::Trails);
    for (set, ends) in [(&mut query.from, &maze.starts), (&mut query.to, &maze.goals)] {
        set.extend(ends.iter().map(|&end| end as usize));
        set.insert_range(0..if ends.is_empty() { set.len() } else { 0 });
    }
    query.over = set_of(maze.graph.passage_slots(), maze.graph.passage_ids());
    if solve::solve(&query, budget)?.is_some() {
        return Ok(None);
    }
    let why = reason::why_none(&query, budget)?.map(|why| why.in_words(maze, Kind::Trails));
    let ends = match (maze.starts.is_empty(), maze.goals.is_empty()) {
        (true, true) => "",
        (false, true) => " from the start",
        (true, false) => " to the goal",
        (false, false) => " from the start to the goal",
    };
    let otherwise =
        if maze.graph.has_one_way() { "the one-way bridges do not allow it" } else { "the bridges are not all joined" };
    let message = format!("no walk{ends} can cross each of these bridges once");
    Ok(Some(Finding::new(Code::Uncrossable, message, why.unwrap_or(otherwise.into()), None)))
}

/// Gaps in the outer wall of a maze that has its ends, with none of them in the gap or just inside it.
fn stray_gates(maze: &Maze) -> Vec<Finding> {
    let (graph, Some(gates)) = (&maze.graph, maze.labels.get("gate")) else { return Vec::new() };
    if maze.starts.is_empty()
        || maze.goals.is_empty()
        || !maze.has_walls()
        || maze.tracing().is_some()
        || maze.geometry.is_shaped()
    {
        return Vec::new();
    }
    let ends = set_of(graph.place_count(), maze.starts.iter().chain(&maze.goals).copied());
    let is_stray = |&&gate: &&PlaceId| {
        let mut gap = indexmap::IndexSet::from([gate]);
        let mut visited = 0;
        while let Some(&place) = gap.get_index(visited) {
            let beside = || graph.links(place).map(|link| link.other);
            if ends[place as usize] || maze.geometry.openings().is_empty() && beside().any(|next| ends[next as usize]) {
                return false;
            }
            gap.extend(beside().filter(|&next| maze.entrance_bearing(next).is_some()));
            visited += 1;
        }
        true
    };
    let finding = |&gate: &PlaceId| {
        let message = format!("the outer wall has a hole at {}, which is neither start nor goal", shown(maze, gate));
        Finding::new(Code::StrayGate, message, "wall it up, or make it an end", Some(gate))
    };
    gates.iter().filter(is_stray).take(MOST_OF_A_KIND).map(finding).collect()
}
