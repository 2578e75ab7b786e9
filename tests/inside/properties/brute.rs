//! The definitions of the seven kinds, run as they stand. It shares no code with the methods that it checks.

use maze_core::model::maze::{Passage, Walk};
use maze_core::model::query::{Extreme, Kind, Query};

/// Past so many partial walks, a case is skipped.
const MOST_WORK: usize = 60_000;

struct Brute<'a> {
    query: &'a Query,
    passages: Vec<(u32, Passage)>,
    places: Vec<u32>,
    walked: Vec<u32>,
    found: Vec<Walk>,
    work: usize,
}

/// Every walk that fits, the extreme aside, sorted and in canonical form.
pub(super) fn all(query: &Query) -> Option<Vec<Walk>> {
    if !query.kind.is_walked() {
        return subsets(query);
    }
    let passages = query.graph.passages().collect();
    let mut brute = Brute { query, passages, places: Vec::new(), walked: Vec::new(), found: Vec::new(), work: 0 };
    for first in query.graph.places().filter(|&place| query.kind == Kind::Cycles || query.from[place as usize]) {
        brute.places = vec![first];
        brute.extend()?;
    }
    brute.found.sort();
    brute.found.dedup();
    Some(brute.found)
}

fn subsets(query: &Query) -> Option<Vec<Walk>> {
    let ids = Vec::from_iter(query.graph.passage_ids());
    let subset = |bits: usize| (0..ids.len()).filter(|index| bits >> index & 1 == 1).map(|index| ids[index]).collect();
    let is_of_its_kind = |answer: &Walk| match query.kind {
        Kind::Networks => hangs_together(query, answer),
        Kind::Trees => hangs_together(query, answer) && places(query, answer).len() == answer.passages.len() + 1,
        _ => true,
    };
    let all = (ids.len() <= 12).then(|| 0..1 << ids.len())?.map(|bits| Walk { first: 0, passages: subset(bits) });
    let mut found = Vec::from_iter(all.filter(|answer| is_of_its_kind(answer) && fits(query, answer)));
    found.sort();
    Some(found)
}

fn hangs_together(query: &Query, answer: &Walk) -> bool {
    let mut left = Vec::from_iter(answer.passages.iter().map(|&id| query.graph.passage(id)));
    let Some(first) = left.pop() else { return false };
    let mut reached = vec![first.from, first.to];
    while let Some(next) = left.iter().position(|next| reached.contains(&next.from) || reached.contains(&next.to)) {
        let next = left.remove(next);
        reached.extend([next.from, next.to]);
    }
    left.is_empty()
}

/// In the order of the walk; or for a kind that has no ends, each once.
pub(super) fn places(query: &Query, answer: &Walk) -> Vec<u32> {
    if query.kind.has_ends() {
        return answer.places(&query.graph).collect();
    }
    let ends = answer.passages.iter().map(|&id| query.graph.passage(id)).flat_map(|passage| [passage.from, passage.to]);
    std::collections::BTreeSet::from_iter(ends).into_iter().collect()
}

pub(super) fn extreme(query: &Query, mut walks: Vec<Walk>) -> Vec<Walk> {
    let lengths = walks.iter().map(|walk| walk.length(&query.graph));
    let best = match query.extreme {
        None => return walks,
        Some(Extreme::Shortest) => lengths.min(),
        Some(Extreme::Longest) => lengths.max(),
    };
    walks.retain(|walk| Some(walk.length(&query.graph)) == best);
    walks
}

/// A cycle as its set of passages, any other walk as it is; `None` if it cannot be walked.
pub(super) fn canonical(query: &Query, walk: &Walk) -> Option<Walk> {
    if !query.kind.is_walked() {
        return Some(walk.clone());
    }
    let last = walk.passages.iter().try_fold(walk.first, |place, &id| across(&query.graph.passage(id), place))?;
    if query.kind != Kind::Cycles {
        return Some(walk.clone());
    }
    let mut passages = walk.passages.clone();
    passages.sort_unstable();
    (last == walk.first).then_some(Walk { first: 0, passages })
}

/// Whether it can be walked, and meets every clause. The rule of its kind is not tested.
pub(super) fn fits(query: &Query, walk: &Walk) -> bool {
    let places = places(query, walk);
    canonical(query, walk).is_some()
        && (!query.kind.has_ends() || query.from[walk.first as usize] && query.to[places[places.len() - 1] as usize])
        && query.via.ones().all(|place| places.contains(&(place as u32)))
        && query.over.ones().all(|passage| walk.passages.contains(&(passage as u32)))
        && query.steps.contains(walk.passages.len() as u64)
        && query.length.contains(walk.length(&query.graph))
}

fn across(passage: &Passage, place: u32) -> Option<u32> {
    if passage.from == place {
        Some(passage.to)
    } else {
        (passage.to == place && !passage.one_way).then_some(passage.from)
    }
}

impl Brute<'_> {
    fn extend(&mut self) -> Option<()> {
        self.work += 1;
        let (query, here) = (self.query, *self.places.last()?);
        let walk = Walk { first: self.places[0], passages: self.walked.clone() };
        let is_closed = query.kind == Kind::Cycles && here == walk.first && !walk.passages.is_empty();
        if (is_closed || query.kind != Kind::Cycles) && fits(query, &walk) {
            self.found.push(canonical(query, &walk)?);
        }
        if is_closed || self.walked.len() as u64 >= query.steps.max || walk.length(&query.graph) > query.length.max {
            return Some(());
        }
        for index in 0..self.passages.len() {
            let (id, passage) = self.passages[index];
            let Some(next) = across(&passage, here) else { continue };
            let is_allowed = match query.kind {
                Kind::Routes => !self.places.contains(&next),
                Kind::Trails => !self.walked.contains(&id),
                Kind::Walks => true,
                Kind::Cycles => !self.walked.contains(&id) && !self.places[1..].contains(&next),
                Kind::Networks | Kind::Trees | Kind::Sets => unreachable!("they are not walked"),
            };
            if is_allowed {
                self.places.push(next);
                self.walked.push(id);
                self.extend()?;
                self.places.pop();
                self.walked.pop();
            }
        }
        (self.work < MOST_WORK).then_some(())
    }
}
