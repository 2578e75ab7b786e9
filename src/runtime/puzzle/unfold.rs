//! From a puzzle to a maze: whole, or of some of its positions.

use std::sync::{Arc, OnceLock};

use super::explorer::Explorer;
use super::positions::describe;
use super::{Appearance, Puzzle};
use crate::base::budget::Budget;
use crate::engine::positions::{Space, Store};
use crate::model::maze::positions::{MoveNames, Positions};
use crate::model::maze::{Geometry, Graph, Maze, Passage, PassageList, PlaceId, PlaceNames, admit_passages};
use crate::runtime::value::Value;
use crate::runtime::{Outcome, Stop, World, with_stack};

/// Which positions a maze is to have.
#[derive(Clone, Copy)]
pub(in crate::runtime) struct Part<'p> {
    /// Those that these lead to.
    pub roots: &'p Store,
    /// If given, no others are entered.
    pub kept: Option<&'p Store>,
    /// These are places too, whether or not they are reached.
    pub named: Option<&'p Store>,
}

#[derive(Default)]
struct Unfolding {
    store: Store,
    passages: PassageList,
    move_names: MoveNames,
    goals: Vec<PlaceId>,
}

impl Puzzle {
    pub(in crate::runtime) fn maze_of(&self, world: &mut World, part: Part) -> Outcome<Value> {
        self.maze_up_to(world, part, usize::MAX)
    }

    /// It is unknown if it has more than `most` places.
    pub(super) fn maze_up_to(&self, world: &mut World, part: Part, most: usize) -> Outcome<Value> {
        let (budget, rules) = (world.budget, &self.rules);
        let mut unfolding = Unfolding::default();
        let is_kept = |root: &Vec<u8>| part.kept.is_none_or(|kept| kept.find(root).is_some());
        for root in part.roots.positions().filter(is_kept) {
            unfolding.store.insert(&root, budget)?;
        }
        let mut explorer = Explorer::new(world, rules, &rules.named_moves);
        with_stack(|| unfolding.explore(&mut explorer, part.kept, most, budget))
            .map_err(|stop| explorer.explained(stop, &unfolding.store))?;

        let Unfolding { mut store, passages, move_names, goals } = unfolding;
        part.named.map_or(Ok(()), |named| store.copy_all(named, budget))?;
        let starts = self.starts.positions().filter_map(|start| store.find(&start)).collect();
        let packed = store.into_packed(budget)?;
        budget.reserve(size_of::<u32>() * (packed.count() + 2 * passages.len()))?;
        let graph = Graph::new(packed.count(), passages);
        let Appearance { on, pieces, wanted, style } = self.appearance.clone();
        let positions = Positions {
            variables: rules.variables().to_vec(),
            on,
            pieces,
            wanted,
            packed,
            move_names,
            describe,
            index: OnceLock::new(),
        };
        let places = PlaceNames { positions: Some(Arc::new(positions)), ..PlaceNames::default() };
        Ok(Value::maze(Maze { starts, goals, style, ..Maze::new(graph, places, Geometry::Free) }))
    }
}

impl Unfolding {
    fn explore(&mut self, explorer: &mut Explorer, kept: Option<&Store>, most: usize, budget: &Budget) -> Outcome<()> {
        const AT_ONCE: usize = 1 << 14;
        let Unfolding { store, passages, move_names, goals } = self;
        let mut done = 0;
        while done < store.len() {
            if done >= most {
                return Err(Stop::Unknown);
            }
            let places = Vec::from_iter((done as PlaceId..store.len().min(most) as PlaceId).take(AT_ONCE));
            done += places.len();
            explorer.expand(store, &places, &mut |store, moves| {
                admit_passages(passages.len() + moves.len())?;
                passages.make_room(moves.len(), budget)?;
                for (made, position) in moves.iter() {
                    if kept.is_none_or(|kept| kept.find_hashed(made.hash, position).is_some()) {
                        let to = store.add(made.hash, position, made.from, budget)?;
                        move_names.give(passages.len(), moves.name(made));
                        passages.push(Passage { from: made.from, to, one_way: true, length: made.length });
                    }
                }
                goals.extend(&moves.goals);
                Ok(())
            })?;
        }
        Ok(())
    }
}
