//! What to do with the walks that the search meets: count them, keep the best, or keep those of given ranks.

use std::collections::BinaryHeap;
use std::ops::ControlFlow;

use super::explorer::{Visitor, explore};
use crate::base::budget::{Halt, Meter};
use crate::base::number::Length;
use crate::engine::tally::{Tally, Wanted};
use crate::model::maze::{PassageId, PlaceId, Walk};
use crate::model::query::{Bounds, Extreme, Query};

/// A visitor made of a closure, which may narrow the window.
struct Each<F>(Bounds<Length>, F);

impl<F: FnMut(&mut Bounds<Length>, PlaceId, &[PassageId], Length) -> ControlFlow<()>> Visitor for Each<F> {
    fn window(&self) -> Bounds<Length> {
        self.0
    }

    fn found(&mut self, first: PlaceId, passages: &[PassageId], length: Length) -> ControlFlow<()> {
        (self.1)(&mut self.0, first, passages, length)
    }
}

pub fn count(query: &Query, meter: &mut Meter) -> Result<Tally, Halt> {
    let mut window = query.length;
    if query.extreme == Some(Extreme::Shortest) {
        let Some((length, _)) = ranked_by_length(query, 1, meter)?.pop() else { return Ok(Tally::default()) };
        window.max = length;
    }
    let (mut count, mut best) = (0u64, Length::ZERO);
    let tally = |window: &mut Bounds<Length>, _, _: &[PassageId], length| {
        if query.extreme.is_some() && length > best {
            (count, best, window.min) = (0, length, length);
        }
        count += 1;
        ControlFlow::Continue(())
    };
    explore(query, &mut Each(window, tally), meter)?;
    Ok(Tally { count: count.into(), length: best })
}

pub fn pick(query: &Query, wanted: Wanted, meter: &mut Meter) -> Result<Vec<Walk>, Halt> {
    let tally = count(query, meter)?;
    let window = if query.extreme.is_some() { Bounds { min: tally.length, max: tally.length } } else { query.length };
    let ranks = wanted.ranks(&tally.count, meter.budget)?;
    let mut due: Vec<(u64, usize)> = ranks.iter().filter_map(|rank| u64::try_from(rank).ok()).zip(0..).collect();
    due.sort_unstable_by(|a, b| b.cmp(a));
    let mut walks = vec![Walk { first: 0, passages: Vec::new() }; due.len()];
    let mut rank = 0;
    let keep = |_: &mut Bounds<Length>, first, passages: &[PassageId], _| {
        while let Some((_, index)) = due.pop_if(|&mut (next, _)| next == rank) {
            walks[index] = query.walk_in_maze(Walk { first, passages: passages.into() });
        }
        rank += 1;
        if due.is_empty() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    explore(query, &mut Each(window, keep), meter)?;
    Ok(walks)
}

/// One of the longest walks, and its length.
pub fn longest(query: &Query, meter: &mut Meter) -> Result<Option<(Length, Walk)>, Halt> {
    let mut best = None;
    let improve = |window: &mut Bounds<Length>, first, passages: &[PassageId], length| {
        best = Some((length, Walk { first, passages: passages.into() }));
        window.min = length + Length(1);
        if window.is_empty() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    explore(query, &mut Each(query.length, improve), meter)?;
    Ok(best.map(|(length, walk)| (length, query.walk_in_maze(walk))))
}

/// The `quantity` shortest walks, shortest first, with their lengths. The question's extreme is not applied.
pub fn shortest_first(query: &Query, quantity: usize, meter: &mut Meter) -> Result<Vec<(Length, Walk)>, Halt> {
    let walks = ranked_by_length(query, quantity, meter)?;
    Ok(walks.into_iter().map(|(length, walk)| (length, query.walk_in_maze(walk))).collect())
}

/// Searches in passes, each for the next band of lengths, so that the short walks are found without meeting the long.
fn ranked_by_length(query: &Query, quantity: usize, meter: &mut Meter) -> Result<Vec<(Length, Walk)>, Halt> {
    /// After so many narrow bands they widen, so that many different lengths do not need as many passes.
    const NARROW_BANDS: usize = 6;
    let mut walks = Vec::new();

    let mut window = Bounds { max: query.length.min, ..query.length };
    let mut first_length = None;
    for pass in 0.. {
        let mut band = Band { window, room: quantity - walks.len(), kept: BinaryHeap::new(), beyond: Length::ENDLESS };
        explore(query, &mut band, meter)?;
        walks.extend(band.kept.into_sorted_vec());
        if walks.len() == quantity || band.beyond > query.length.max || band.beyond == Length::ENDLESS {
            break;
        }
        let first_length = *first_length.get_or_insert(band.beyond);
        let width = if pass < NARROW_BANDS { Length::ZERO } else { Length((band.beyond - first_length).0 / 2) };
        window = Bounds { min: band.beyond, max: query.length.max.min(band.beyond + width) };
    }
    Ok(walks)
}

/// Keeps the shortest walks within a window.
struct Band {
    window: Bounds<Length>,
    room: usize,
    kept: BinaryHeap<(Length, Walk)>,
    /// No walk above the window is shorter than this.
    beyond: Length,
}

impl Visitor for Band {
    fn window(&self) -> Bounds<Length> {
        self.window
    }

    fn found(&mut self, first: PlaceId, passages: &[PassageId], length: Length) -> ControlFlow<()> {
        self.kept.push((length, Walk { first, passages: passages.into() }));
        if self.kept.len() > self.room {
            self.kept.pop();
        }
        match self.kept.peek().filter(|_| self.kept.len() == self.room) {
            Some(&(worst, _)) if worst == self.window.min => return ControlFlow::Break(()),
            Some(&(worst, _)) => self.window.max = worst - Length(1),
            None => {}
        }
        ControlFlow::Continue(())
    }

    fn passed_over(&mut self, length: Length) {
        self.beyond = self.beyond.min(length);
    }
}

/// Shows `visit` each walk that fits, whatever the question's extreme, in the question's own numbers and with its
/// length.
pub fn each(
    query: &Query,
    meter: &mut Meter,
    mut visit: impl FnMut(PlaceId, &[PassageId], Length),
) -> Result<(), Halt> {
    let found = |_: &mut Bounds<Length>, first, passages: &[PassageId], length| {
        visit(first, passages, length);
        ControlFlow::Continue(())
    };
    explore(query, &mut Each(query.length, found), meter)
}
