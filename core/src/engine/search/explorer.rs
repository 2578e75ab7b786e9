//! The depth-first walk itself, on a stack of its own.

use std::ops::ControlFlow;

use super::anchors::{Closed, anchors};
use super::outlook::Outlook;
use crate::base::budget::{Halt, Meter};
use crate::base::number::Length;
use crate::base::sets::members;
use crate::engine::network::itinerary::{Itinerary, Stops};
use crate::engine::walks::turns_to_go::{TurnsToGo, steps_into, steps_into_goals};
use crate::model::distances::{Distances, Measure};
use crate::model::maze::graph::Link;
use crate::model::maze::{Graph, PassageId, PlaceId};
use crate::model::query::{Bounds, Kind, Query};

pub(super) trait Visitor {
    /// The lengths that are still of interest. They may narrow as the search goes on.
    fn window(&self) -> Bounds<Length>;
    fn found(&mut self, first: PlaceId, passages: &[PassageId], length: Length) -> ControlFlow<()>;
    /// Told that walks of at least this length were passed over for being above the window.
    fn passed_over(&mut self, _length: Length) {}
}

/// The walk so far, after some number of steps.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub place: PlaceId,
    pub length: Length,
    pub missing_places: usize,
    pub missing_passages: usize,
    missing_length: Length,
    /// Only where there is an itinerary.
    missing: Stops,
    one_way_steps: usize,
    turns: u64,
    /// For `joining`, how many links have been taken.
    links: usize,
    /// Where its untried exits begin on the stack of exits.
    exits: usize,
}

pub(super) const UNUSED: u32 = u32::MAX;

pub(super) struct Explorer<'a> {
    pub query: &'a Query,
    pub graph: &'a Graph,
    pub frames: Vec<Frame>,
    passages: Vec<PassageId>,
    exits: Vec<Link>,
    /// After how many steps each place and passage was first used.
    pub place_used: Vec<u32>,
    pub passage_used: Vec<u32>,
    pub closed: Closed,
    /// For cycles: the place to come back to, and whether only cycles with a one-way passage are wanted.
    pub home: Option<(PlaceId, bool)>,
    length_to_goal: Distances,
    steps_to_goal: Option<Distances>,
    itinerary: Option<Itinerary>,
    turns_to_go: Option<TurnsToGo>,
    /// For `joining`: for each route, the way to its goal, and the least length of those after it.
    legs: Vec<(Distances, Length)>,
}

pub(super) fn explore(query: &Query, visitor: &mut impl Visitor, meter: &mut Meter) -> Result<(), Halt> {
    if !query.needs_only(super::SUPPORTS) {
        return Err(Halt::NoMethod);
    }
    let graph = &*query.graph;
    let is_step_bounded = query.steps.max != u64::MAX;
    let mut explorer = Explorer {
        query,
        graph,
        frames: Vec::new(),
        passages: Vec::new(),
        exits: Vec::new(),
        place_used: meter.budget.filled(UNUSED, graph.place_count())?,
        passage_used: meter.budget.filled(UNUSED, graph.passage_slots())?,
        closed: Closed::none(graph),
        home: None,
        length_to_goal: Distances::unreached(graph, Measure::Length, meter.budget)?,
        steps_to_goal: is_step_bounded
            .then(|| Distances::unreached(graph, Measure::Steps, meter.budget))
            .transpose()?,
        itinerary: None,
        turns_to_go: None,
        legs: legs(query, meter)?,
    };
    let mut outlook = Outlook::new(graph);
    let empty = Frame {
        place: 0,
        length: Length::ZERO,
        missing_places: query.via.count_ones(..),
        missing_passages: query.over.count_ones(..),
        missing_length: members(&query.over).map(|id| graph.length(id)).sum(),
        missing: 0,
        one_way_steps: 0,
        turns: 0,
        links: 0,
        exits: 0,
    };
    if query.kind == Kind::Cycles {
        return explorer.cycles(empty, &mut outlook, visitor, meter);
    }
    explorer.measure(&members(&query.to).collect::<Vec<_>>(), Length::ENDLESS, meter)?;
    explorer.measure_turns(meter)?;
    for start in members(&query.from) {
        explorer.place_used[start as usize] = 0;
        let missing_places = empty.missing_places - usize::from(query.via[start as usize]);
        let missing = explorer.itinerary.as_ref().map_or(0, |stops| stops.missing_from(start));
        explorer.frames.push(Frame { place: start, missing_places, missing, ..empty });
        if explorer.arrive(visitor).is_break() || explorer.run(&mut outlook, visitor, meter)?.is_break() {
            break;
        }
    }
    Ok(())
}

impl Explorer<'_> {
    fn cycles(
        &mut self,
        empty: Frame,
        outlook: &mut Outlook,
        visitor: &mut impl Visitor,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        // With a stop, there are only a few anchors to search from.
        if !self.query.has_stops() && !super::straights::may_close(self.query, meter)? {
            return Ok(());
        }
        for anchor in anchors(self.query) {
            if self.closed.passages[anchor as usize] {
                continue;
            }
            let passage = self.graph.passage(anchor);
            // The other way round is the same cycle, unless it has a one-way passage.
            let reversible = !passage.one_way && passage.from != passage.to && self.graph.has_one_way();
            for (home, reversed) in
                [(passage.from, false), (passage.to, true)].into_iter().take(1 + usize::from(reversible))
            {
                self.home = Some((home, reversed));
                self.passage_used[anchor as usize] = 0;
                let radius = visitor.window().max.min(self.graph.longest_passage().times(self.query.steps.max));
                self.measure(&[home], radius, meter)?;
                self.turns_to_go = None;
                self.passage_used[anchor as usize] = UNUSED;
                let missing = self.itinerary.as_ref().map_or(0, |stops| stops.all);
                self.frames.push(Frame { place: home, missing, ..empty });
                self.exits.push(Link { passage: anchor, other: passage.other_end(home), outward: true, inward: false });
                if self.run(outlook, visitor, meter)?.is_break() {
                    return Ok(());
                }
            }
            self.closed.close(self.graph, anchor);
        }
        Ok(())
    }

    fn measure(&mut self, goals: &[PlaceId], radius: Length, meter: &mut Meter) -> Result<(), Halt> {
        self.itinerary = Itinerary::if_few(self.query, goals.iter().copied(), meter.budget)?;
        if self.itinerary.is_some() {
            meter.tick(self.query.stop_count() * self.graph.passage_count())?;
        }
        let (closed, used) = (&self.closed.passages, &self.passage_used);
        let follows =
            |link: &Link| link.inward && !closed[link.passage as usize] && used[link.passage as usize] == UNUSED;
        self.length_to_goal.refill(self.graph, goals.iter().copied(), follows, radius, meter)?;
        let radius = Length(self.query.steps.max.into());
        self.steps_to_goal
            .iter_mut()
            .try_for_each(|steps| steps.refill(self.graph, goals.iter().copied(), follows, radius, meter))
    }

    /// For a cycle it holds for one first passage, so it is not made until the search from that one turns out long.
    fn measure_turns(&mut self, meter: &mut Meter) -> Result<(), Halt> {
        let (query, graph) = (self.query, self.graph);
        if query.turns.max == u64::MAX || self.turns_to_go.is_some() {
            return Ok(());
        }
        let last_steps: Vec<(Link, u32)> = match (self.home, self.passages.first()) {
            (None, _) => steps_into_goals(query).collect(),
            (Some((home, _)), Some(&first)) => {
                steps_into(graph, home).map(|step| (step, query.turns_at(home, [step.passage, first]).into())).collect()
            }
            (Some(_), None) => return Ok(()),
        };
        let (stops, is_open) = (self.itinerary.as_ref(), |id| !self.closed.passages[id as usize]);
        self.turns_to_go = Some(TurnsToGo::ending(query, last_steps.into_iter(), stops, is_open, meter)?);
        Ok(())
    }

    /// Tries everything that follows from the one frame on the stack.
    fn run(
        &mut self,
        outlook: &mut Outlook,
        visitor: &mut impl Visitor,
        meter: &mut Meter,
    ) -> Result<ControlFlow<()>, Halt> {
        // Looking ahead costs a pass over the maze, so it is done only after as much fruitless search.
        let patience = self.graph.passage_count() / 2 + 2;
        let mut fruitless = 0;
        while let Some(&frame) = self.frames.last() {
            meter.tick(4)?;
            if self.exits.len() == frame.exits {
                self.retreat();
                fruitless += 1;
                if fruitless > patience && !self.frames.is_empty() {
                    fruitless = 0;
                    self.measure_turns(meter)?;
                    let kept = outlook.hopeful_frames(self, visitor.window().min, meter)?;
                    (kept..self.frames.len()).for_each(|_| self.retreat());
                }
            } else if let Some(link) = self.exits.pop()
                && self.advance(frame, link, visitor)
            {
                meter.budget.grow(&mut self.frames, 1)?;
                if self.arrive(visitor).is_break() {
                    return Ok(ControlFlow::Break(()));
                }
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    /// Takes a step, unless the bounds rule out every walk that goes on from it.
    fn advance(&mut self, frame: Frame, link: Link, visitor: &mut impl Visitor) -> bool {
        let (place, passage) = (link.other as usize, link.passage as usize);
        let (steps, step_length) = (self.frames.len(), self.graph.length(link.passage));
        if !self.query.may_be_at(link.other, steps as u64) {
            return false;
        }
        let is_new_stop = self.passage_used[passage] == UNUSED && self.query.over[passage];
        let next = Frame {
            place: link.other,
            length: frame.length + step_length,
            missing_places: frame.missing_places
                - usize::from(self.place_used[place] == UNUSED && self.query.via[place]),
            missing_passages: frame.missing_passages - usize::from(is_new_stop),
            missing_length: frame.missing_length - step_length.times(is_new_stop.into()),
            missing: self.itinerary.as_ref().map_or(0, |stops| frame.missing & !stops.along(&link)),
            one_way_steps: frame.one_way_steps + usize::from(self.graph.passage(link.passage).one_way),
            turns: frame.turns
                + u64::from(
                    self.passages.last().is_some_and(|&last| self.query.turns_at(frame.place, [last, link.passage])),
                ),
            links: frame.links + usize::from(self.query.link_number(link.passage).is_some()),
            exits: self.exits.len(),
        };
        let turns_to_go = self.turns_to_go.as_ref().map_or(0, |to_go| to_go.after(self.graph, &link, next.missing));
        if next.turns + turns_to_go > self.query.turns.max
            || self.query.link_number(link.passage).is_some_and(|number| number != frame.links)
        {
            return false;
        }
        let steps_due = (next.missing_places.max(next.missing_passages) as u64)
            .max(self.query.steps.min.saturating_sub(steps as u64));
        let steps_to_goal = self.steps_to_goal.as_ref().map_or(0, |to_goal| to_goal[link.other].0);
        if steps_to_goal.max(steps_due.into()).saturating_add(steps as u128) > self.query.steps.max.into() {
            return false;
        }
        let to_go = self
            .length_to_go(link.other, next.links)
            .max(next.missing_length)
            .max(self.graph.shortest_passage().times(steps_due));
        let to_go = self.itinerary.as_ref().map_or(to_go, |stops| to_go.max(stops.to_go(link.other, next.missing)));
        // Even in the longest passages, so few steps may not be enough.
        if to_go > self.graph.longest_passage().times(self.query.steps.max - steps as u64) {
            return false;
        }
        let (least, most) = (next.length + to_go, visitor.window().max);
        if least > most || least == Length::ENDLESS {
            visitor.passed_over(least);
            return false;
        }
        self.place_used[place] = self.place_used[place].min(steps as u32);
        self.passage_used[passage] = self.passage_used[passage].min(steps as u32);
        self.passages.push(link.passage);
        self.frames.push(next);
        true
    }

    fn retreat(&mut self) {
        let Some(frame) = self.frames.pop() else { return };
        let release = |used: &mut u32| *used = if *used as usize == self.frames.len() { UNUSED } else { *used };
        release(&mut self.place_used[frame.place as usize]);
        if let Some(passage) = self.passages.pop() {
            release(&mut self.passage_used[passage as usize]);
        }
        self.exits.truncate(frame.exits);
    }

    /// Reports the walk if it fits, and lays out the exits of its last place, the most promising on top.
    fn arrive(&mut self, visitor: &mut impl Visitor) -> ControlFlow<()> {
        let frame = self.frames[self.frames.len() - 1];
        let is_home = self.home.is_some_and(|(home, _)| home == frame.place);
        let may_end = match self.home {
            Some((_, needs_one_way)) => is_home && (!needs_one_way || frame.one_way_steps > 0),
            None => self.query.to[frame.place as usize],
        };
        let closing = self
            .passages
            .last()
            .zip(self.passages.first())
            .is_some_and(|(&last, &first)| is_home && self.query.turns_at(frame.place, [last, first]));
        if may_end
            && self.query.turns.contains(frame.turns + u64::from(closing))
            && frame.missing_places + frame.missing_passages == 0
            && self.query.steps.contains(self.passages.len() as u64)
            && visitor.window().contains(frame.length)
        {
            visitor.found(self.frames[0].place, &self.passages, frame.length)?;
        }
        if !is_home {
            let mut exits = std::mem::take(&mut self.exits);
            exits.extend(self.graph.exits(frame.place).filter(|link| self.is_open(link, u32::MAX - 1)));
            let is_crowded = frame.missing_places > 1
                || visitor.window().min > frame.length + self.length_to_go(frame.place, frame.links);
            // With much still to cover, go first where the fewest ways on are left, so that no place is stranded.
            let ways_on =
                |link: &Link| self.graph.exits(link.other).filter(|on| self.is_open(on, u32::MAX - 1)).count();
            match is_crowded {
                true => exits[frame.exits..]
                    .sort_by_cached_key(|link| (std::cmp::Reverse(ways_on(link)), self.length_to_goal[link.other])),
                false => exits[frame.exits..].sort_by_key(|link| {
                    // A walk could go to and fro on a passage of length 0 for as many steps as it may take.
                    let may_linger = self.query.kind == Kind::Walks && self.graph.shortest_passage() == Length::ZERO;
                    let steps = self.steps_to_goal.as_ref().filter(|_| may_linger).map(|steps| steps[link.other]);
                    std::cmp::Reverse((
                        self.graph.length(link.passage) + self.length_to_go(link.other, frame.links),
                        steps,
                    ))
                }),
            }
            self.exits = exits;
        }
        ControlFlow::Continue(())
    }

    #[inline]
    fn length_to_go(&self, place: PlaceId, links: usize) -> Length {
        self.legs.get(links).map_or_else(|| self.length_to_goal[place], |(to_goal, later)| to_goal[place] + *later)
    }

    /// Whether a link could be taken by the walk as it stood after `steps` steps.
    pub fn is_open(&self, link: &Link, steps: u32) -> bool {
        let passage_is_free = || self.passage_used[link.passage as usize] > steps;
        let place_is_free = || self.place_used[link.other as usize] > steps;
        match self.query.kind {
            Kind::Networks | Kind::Trees | Kind::Sets => unreachable!("the search takes only what is walked"),
            Kind::Walks => true,
            Kind::Trails => passage_is_free(),
            Kind::Routes => place_is_free(),
            Kind::Cycles => place_is_free() && passage_is_free() && !self.closed.passages[link.passage as usize],
        }
    }
}

fn legs(query: &Query, meter: &mut Meter) -> Result<Vec<(Distances, Length)>, Halt> {
    let pairs = if query.links.is_empty() { Vec::new() } else { query.pairs() };
    let ends = crate::base::sets::set_of(query.graph.place_count(), pairs.iter().flatten().copied());
    let (mut legs, mut later) = (Vec::new(), Length::ZERO);
    for &[start, goal] in pairs.iter().rev() {
        let mut to_goal = Distances::unreached(&query.graph, Measure::Length, meter.budget)?;
        let follows = |link: &Link| {
            link.inward
                && query.link_number(link.passage).is_none()
                && (link.other == start || !ends[link.other as usize])
        };
        to_goal.refill(&query.graph, [goal], follows, Length::ENDLESS, meter)?;
        let own = to_goal[start];
        legs.push((to_goal, later));
        later = later + own;
    }
    legs.reverse();
    Ok(legs)
}
