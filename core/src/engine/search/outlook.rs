//! Looks ahead from a partial walk: can it still reach a goal and every stop, and grow long enough?

use super::explorer::Explorer;
use crate::base::budget::{Halt, Meter};
use crate::base::number::Length;
use crate::model::maze::{Graph, PlaceId};
use crate::model::query::Kind;

pub(super) struct Outlook {
    /// The look in which each place and passage was last seen.
    place_seen: Vec<u64>,
    passage_seen: Vec<u64>,
    look: u64,
    pending: Vec<PlaceId>,
}

/// What can still be reached.
#[derive(Default)]
struct Prospect {
    goal: bool,
    missing_places: usize,
    missing_passages: usize,
    most_steps: u64,
    most_length: Length,
    /// Needed places with only one way in or out, at each of which a route would have to end.
    forced_ends: usize,
}

impl Outlook {
    pub fn new(graph: &Graph) -> Outlook {
        let (place_seen, passage_seen) = (vec![0; graph.place_count()], vec![0; graph.passage_slots()]);
        Outlook { place_seen, passage_seen, look: 0, pending: Vec::new() }
    }

    /// How many frames, from the bottom of the stack, may still lead to an answer. What follows a hopeless frame is
    /// hopeless too, so the first one is found by bisection.
    pub fn hopeful_frames(
        &mut self,
        explorer: &Explorer,
        least_length: Length,
        meter: &mut Meter,
    ) -> Result<usize, Halt> {
        let (mut hopeful, mut hopeless) = (usize::from(explorer.home.is_some()), explorer.frames.len());
        if explorer.query.kind == Kind::Walks
            || hopeless <= hopeful
            || self.is_hopeful(explorer, hopeless - 1, least_length, meter)?
        {
            return Ok(hopeless);
        }
        hopeless -= 1;
        while hopeful < hopeless {
            let middle = hopeful.midpoint(hopeless);
            if self.is_hopeful(explorer, middle, least_length, meter)? {
                hopeful = middle + 1
            } else {
                hopeless = middle
            }
        }
        Ok(hopeless)
    }

    fn is_hopeful(
        &mut self,
        explorer: &Explorer,
        steps: usize,
        least_length: Length,
        meter: &mut Meter,
    ) -> Result<bool, Halt> {
        let frame = explorer.frames[steps];
        let prospect = self.prospect(explorer, frame.place, steps as u32, meter)?;
        Ok(prospect.goal
            && prospect.missing_places == frame.missing_places
            && prospect.missing_passages == frame.missing_passages
            && prospect.forced_ends <= 1
            && steps as u64 + prospect.most_steps >= explorer.query.steps.min
            && frame.length + prospect.most_length >= least_length)
    }

    fn prospect(
        &mut self,
        explorer: &Explorer,
        from: PlaceId,
        steps: u32,
        meter: &mut Meter,
    ) -> Result<Prospect, Halt> {
        let (query, graph) = (explorer.query, explorer.graph);
        let is_goal = |place: PlaceId| explorer.home.map_or(query.to[place as usize], |(home, _)| home == place);
        let is_trail = query.kind == Kind::Trails;
        let mut prospect = Prospect { goal: is_trail && is_goal(from), ..Prospect::default() };
        self.look += 1;
        self.place_seen[from as usize] = self.look;
        self.pending.push(from);
        while let Some(place) = self.pending.pop() {
            for link in graph.exits(place).filter(|link| explorer.is_open(link, steps)) {
                meter.tick(1)?;
                if std::mem::replace(&mut self.passage_seen[link.passage as usize], self.look) != self.look {
                    prospect.missing_passages += usize::from(query.over[link.passage as usize]);
                    if is_trail {
                        prospect.most_steps += 1;
                        prospect.most_length = prospect.most_length + graph.length(link.passage);
                    }
                }
                let next = link.other;
                if std::mem::replace(&mut self.place_seen[next as usize], self.look) == self.look {
                    continue;
                }
                self.pending.push(next);
                prospect.goal |= is_goal(next);
                let is_missing = query.via[next as usize] && explorer.place_used[next as usize] > steps;
                prospect.missing_places += usize::from(is_missing);
                if is_trail {
                    continue;
                }
                let ways = graph.links(next).filter(|way| way.other == from || explorer.is_open(way, steps));
                let is_dead_end = ways.clone().nth(1).is_none();
                if is_dead_end && is_missing {
                    prospect.forced_ends += if is_goal(next) { 1 } else { 2 };
                }
                if !is_dead_end || is_goal(next) {
                    prospect.most_steps += 1;
                    let longest_way_in = ways.filter(|way| way.inward).map(|way| graph.length(way.passage)).max();
                    prospect.most_length = prospect.most_length + longest_way_in.unwrap_or_default();
                }
            }
        }
        Ok(prospect)
    }
}
