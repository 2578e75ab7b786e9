//! From a puzzle to a maze: whole, or only as far as the shortest ways go.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use fixedbitset::FixedBitSet;

use super::explorer::Explorer;
use super::faults::too_many_positions;
use super::positions::describe;
use super::store::Store;
use super::{Puzzle, Wants};
use crate::base::number::Length;
use crate::base::sets::{members, set_of};
use crate::model::maze::positions::{MoveNames, Positions, hash_of};
use crate::model::maze::{Geometry, Graph, Maze, Passage, PassageList, PlaceId, PlaceNames, admit_passages};
use crate::runtime::value::Value;
use crate::runtime::{Outcome, Stop, World};

/// In the log of a search, marks the position that the next ones are reached from.
const FROM: u32 = 1 << 31;

/// The maze of all positions, or of those that are `kept`. It is unknown if there are more than `most`.
pub(super) fn maze(world: &mut World, puzzle: &Puzzle, kept: Option<&Store>, most: usize) -> Outcome<Value> {
    const AT_ONCE: usize = 1 << 14;
    let is_kept = |hash, position: &[u8]| kept.is_none_or(|kept| kept.holds(hash, position));
    let budget = world.budget;
    let mut explorer = Explorer::new(puzzle, is_kept, world)?;
    let starts = (0..explorer.store.len() as PlaceId).collect();
    let mut passages = PassageList::default();
    let mut move_names = MoveNames::default();
    let mut goals = Vec::new();
    let mut places = Vec::new();
    let mut done = 0;
    while done < explorer.store.len() {
        if done >= most {
            return Err(Stop::Unknown);
        }
        places.clear();
        places.extend((done..explorer.store.len().min(most)).take(AT_ONCE).map(|place| place as PlaceId));
        done += places.len();
        explorer.expand(world, &places, |store, moves| {
            admit_passages(passages.len() + moves.len())?;
            passages.make_room(moves.len(), budget)?;
            for index in 0..moves.len() {
                let (made, position) = moves.get(index);
                if !is_kept(made.hash, position) {
                    continue;
                }
                let to = store.add(made.hash, position, Some(made.from), budget)?;
                if let Some(name) = moves.name(index) {
                    move_names.give(passages.len(), name.as_bytes());
                }
                passages.push(Passage { from: made.from, to, one_way: true, length: made.length });
            }
            goals.extend(&moves.goals);
            if store.is_past_limits() { Err(too_many_positions().into()) } else { Ok(()) }
        })?;
    }
    let packed = std::mem::take(&mut explorer.store).packed;
    budget.reserve(size_of::<u32>() * (packed.count() + 2 * passages.len()))?;
    let graph = Graph::new(packed.count(), passages);
    let variables = puzzle.variables().to_vec();
    let positions =
        Positions { variables, on: puzzle.on.clone(), packed, move_names, describe, index: OnceLock::new() };
    let places = PlaceNames { positions: Some(Arc::new(positions)), ..PlaceNames::default() };
    Ok(Value::maze(Maze { starts, goals, ..Maze::new(graph, places, Geometry::Free) }))
}

/// The positions on the shortest ways to a goal, or if there is none, the starts; and whether those are all the
/// ways.
///
/// This is Dijkstra's method, with all the positions at one distance taken together. With no lengths those are the
/// ones that were found last, so no distances are kept.
pub(super) fn search(world: &mut World, puzzle: &Puzzle, wants: Wants) -> Outcome<(Store, bool)> {
    let budget = world.budget;
    let mut explorer = Explorer::new(puzzle, |_, _| true, world)?;
    let starts = explorer.store.len() as PlaceId;
    let mut distances = vec![Length::ZERO; if puzzle.has_lengths { starts as usize } else { 0 }];
    let mut waiting = BTreeMap::from([(Length::ZERO, Vec::from_iter(0..starts))]);
    // The moves that may lie on a shortest way.
    let mut log = Vec::new();
    let mut last_from = None;
    let mut goals = Vec::new();
    let mut has_all = true;
    while let Some((distance, mut places)) = waiting.pop_first() {
        places.retain(|&place| distances.get(place as usize).is_none_or(|&own| own == distance));
        let first_new = explorer.store.len() as PlaceId;
        explorer.expand(world, &places, |store, moves| {
            budget.grow(&mut log, 2 * moves.len())?;
            for index in 0..moves.len() {
                let (made, position) = moves.get(index);
                let to = store.add(made.hash, position, Some(made.from), budget)?;
                if puzzle.has_lengths {
                    budget.grow(&mut distances, 1)?;
                    distances.resize(store.len(), Length::ENDLESS);
                    let new = distance + made.length;
                    let old = &mut distances[to as usize];
                    if new > *old {
                        continue;
                    }
                    if new < std::mem::replace(old, new) {
                        store.parents[to as usize] = made.from;
                        waiting.entry(new).or_default().push(to);
                    }
                } else if to < first_new {
                    continue;
                }
                log.extend((last_from.replace(made.from) != Some(made.from)).then_some(made.from | FROM));
                log.push(to);
            }
            goals.extend(&moves.goals);
            if store.is_past_limits() { Err(too_many_positions().into()) } else { Ok(()) }
        })?;
        if !goals.is_empty() {
            has_all = !waiting.contains_key(&distance);
            if has_all || wants == Wants::OneBestWay {
                break;
            }
        } else if !puzzle.has_lengths && explorer.store.len() > first_new as usize {
            waiting.insert(distance + Length::ONE, (first_new..explorer.store.len() as PlaceId).collect());
        }
    }
    let mut marked = set_of(explorer.store.len(), if goals.is_empty() { (0..starts).collect() } else { goals });
    while mark_backwards(&log, &mut marked) && puzzle.has_lengths {
        budget.poll()?;
    }
    let mut kept = Store::default();
    for position in members(&marked).map(|place| explorer.store.packed.get(place)) {
        kept.add(hash_of(position), position, None, budget)?;
    }
    Ok((kept, has_all))
}

/// Marks each position with a move to a marked one, and says whether there was any. Only moves of length 0 can make a
/// second pass find more.
fn mark_backwards(log: &[u32], marked: &mut FixedBitSet) -> bool {
    let mut leads_on = false;
    let mut has_changed = false;
    for &entry in log.iter().rev() {
        if entry & FROM == 0 {
            leads_on |= marked[entry as usize];
        } else if std::mem::take(&mut leads_on) {
            has_changed |= !marked.put((entry & !FROM) as usize);
        }
    }
    has_changed
}
