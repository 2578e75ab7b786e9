//! Routes that share no place, as one route: a passage that the maze has not links the goal of each to the start of the
//! next.

use std::sync::Arc;

use super::maze::{Graph, Passage, PassageId, PassageList, PlaceId, Walk};
use super::query::{Bounds, Query};
use crate::base::budget::{Budget, Halt};
use crate::base::number::Length;
use crate::base::sets::{members, set_of};

impl Query {
    /// The same question about routes between these pairs. The graph must still be the maze's own.
    pub fn joining(self, pairs: &[[PlaceId; 2]], budget: &Budget) -> Result<Query, Halt> {
        let (graph, places, count) = (&self.graph, self.graph.place_count(), pairs.len() as u32 - 1);
        let (from, to) = (set_of(places, [pairs[0][0]]), set_of(places, [pairs[count as usize][1]]));
        if count == 0 {
            return Ok(Query { from, to, ..self });
        }
        budget.reserve(graph.passage_count() * PassageList::BYTES_EACH)?;
        let links = graph.passage_slots() as PassageId..graph.passage_slots() as PassageId + count;
        let link =
            |pair: &[[PlaceId; 2]]| Passage { from: pair[0][1], to: pair[1][0], one_way: true, length: Length::ZERO };
        let passages = graph.passages().map(|(_, passage)| passage).chain(pairs.windows(2).map(link)).collect();
        let ids: Vec<PassageId> = graph.passage_ids().chain(links.clone()).collect();
        let over = ids
            .iter()
            .zip(0..)
            .filter(|&(id, _)| links.contains(id) || self.over.contains(*id as usize))
            .map(|(_, new)| new);
        let more =
            |steps: u64| if steps == u64::MAX { steps } else { steps.saturating_add(count.into()).min(u64::MAX - 1) };
        let steps =
            Bounds { min: if self.steps.min == 0 { 0 } else { more(self.steps.min) }, max: more(self.steps.max) };
        let numbering = Some(self.numbering_of(&graph.places().collect::<Vec<PlaceId>>(), &ids));
        let (over, graph) = (set_of(ids.len(), over), Arc::new(Graph::new(places, passages)));
        Ok(Query { graph, from, to, over, steps, links, numbering, ..self })
    }

    /// Which link a passage is, counted from 0.
    #[inline]
    pub fn link_number(&self, passage: PassageId) -> Option<usize> {
        let in_maze = (!self.links.is_empty()).then(|| self.passage_in_maze(passage))?;
        self.links.contains(&in_maze).then(|| (in_maze - self.links.start) as usize)
    }

    /// The start and the goal of each route, for a question that has links and is not hopeless.
    pub fn pairs(&self) -> Vec<[PlaceId; 2]> {
        let links = members(&self.over).filter(|&id| self.link_number(id).is_some()).map(|id| self.graph.passage(id));
        let ends = members(&self.from).chain(links.flat_map(|link| [link.from, link.to])).chain(members(&self.to));
        ends.collect::<Vec<PlaceId>>().as_chunks().0.into()
    }

    /// The routes of an answer that is numbered as in the maze.
    pub fn routes_of(&self, answer: &Walk, pairs: &[[PlaceId; 2]]) -> Vec<Walk> {
        let parts = answer.passages.split(|id| self.links.contains(id));
        pairs.iter().zip(parts).map(|(&[first, _], passages)| Walk { first, passages: passages.into() }).collect()
    }
}
