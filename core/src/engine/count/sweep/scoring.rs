//! What a sweep must know about steps and lengths to apply a question's bounds and extreme, and where it keeps that.

use crate::model::query::By;
use dashu_int::UBig;

use super::Key;
use crate::base::budget::{Budget, Halt};
use crate::base::number::Length;
use crate::base::sets::{members, only};
use crate::engine::network::colours::two_colouring;
use crate::engine::tally::Tally;
use crate::model::distances::{Direction, Distances, Measure};
use crate::model::maze::{Graph, PassageId};
use crate::model::query::{ANY_LENGTH, ANY_STEPS, Bounds, Extreme, Kind, Query};

/// The measures that matter, in whole units. One that does not matter is always 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Cost {
    /// The first of length, steps and turns that matters.
    pub main: u64,
    /// The others that matter: steps in the low half, and turns in the high.
    pub extra: u64,
}

impl std::ops::Add for Cost {
    type Output = Cost;

    #[inline(always)]
    fn add(self, other: Cost) -> Cost {
        Cost { main: self.main + other.main, extra: self.extra + other.extra }
    }
}

/// How the main cost is kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Keep {
    Nothing,
    /// Each state has its best cost, and counts only the ways that have it.
    Best(Extreme),
    /// Each state has its least cost, and a count for that and each of the next costs that could still fit.
    Band {
        terms: usize,
        stride_shift: u32,
    },
    /// States with different costs are different states.
    InKey,
}

#[derive(Clone, Debug)]
pub struct Scoring {
    pub(super) keep: Keep,
    main: Option<Measure>,
    /// The length of one unit of main cost.
    unit: u128,
    pub(super) main_bounds: Bounds<u64>,
    /// How the steps and the turns are kept, if they are in the extra cost.
    extra: [Option<Lane>; 2],
    main_is_turns: bool,
    /// Whether answers must be told apart by their main cost.
    is_told: bool,
    extreme: Option<Extreme>,
}

#[derive(Clone, Copy, Debug)]
struct Lane {
    bounds: Bounds<u64>,
    /// Totals above this need not be told apart.
    cap: u64,
}

const LANE_BITS: u32 = 32;

/// What answers must be told apart by, besides the question's own extreme.
#[derive(Clone, Copy, Default)]
pub struct Telling {
    pub by: Option<By>,
    /// With `By::Turns`: if only the fewest or the most are wanted.
    pub best_turns: Option<Extreme>,
}

/// Past this, most of a band would be zeros.
const MOST_TERMS: u64 = 400;

impl Scoring {
    /// `None` if the lengths are too fine and too long to add up in one word.
    pub fn new(query: &Query, budget: &Budget) -> Result<Option<Scoring>, Halt> {
        Scoring::telling(query, Telling::default(), budget)
    }

    /// For a machine that counts nothing but its moves, with a `main` cost of its own up to `most`, if any.
    pub fn plain(most: Option<u64>) -> Scoring {
        let keep = match most {
            None => Keep::Nothing,
            Some(most @ ..MOST_TERMS) => Keep::Band { terms: most as usize + 1, stride_shift: 0 },
            Some(_) => Keep::InKey,
        };
        Scoring {
            keep,
            main: None,
            unit: 1,
            main_bounds: ANY_STEPS,
            extra: [None; 2],
            main_is_turns: false,
            is_told: true,
            extreme: None,
        }
    }

    pub fn telling(
        query: &Query,
        Telling { by, best_turns }: Telling,
        budget: &Budget,
    ) -> Result<Option<Scoring>, Halt> {
        let graph = &query.graph;
        let Length(unit) = graph.length_unit();
        let length_matters = query.extreme.is_some() || query.length != ANY_LENGTH || by == Some(By::Length);
        let lane = |bounds: Bounds<u64>, is_told: bool| {
            (is_told || bounds != ANY_STEPS)
                .then_some(Lane { bounds, cap: if is_told || bounds.max != u64::MAX { u64::MAX } else { bounds.min } })
        };
        let (steps, turns) = (lane(query.steps, by == Some(By::Steps)), lane(query.turns, by == Some(By::Turns)));
        let steps_tell_length =
            graph.uniform_length().is_some_and(|length| length > Length::ZERO) && query.length == ANY_LENGTH;
        let (main, main_bounds, extra) = if length_matters && !steps_tell_length {
            let units = |length: u128| u64::try_from(length).unwrap_or(u64::MAX);
            let bounds = Bounds {
                min: units(query.length.min.0.div_ceil(unit.max(1))),
                max: units(query.length.max.0 / unit.max(1)),
            };
            (Some(Measure::Length), bounds, [steps, turns])
        } else {
            ((length_matters || steps.is_some()).then_some(Measure::Steps), query.steps, [None, turns])
        };
        let is_told =
            query.extreme.is_some() || by == Some(By::Length) || by == Some(By::Steps) && main == Some(Measure::Steps);
        let mut scoring = Scoring {
            keep: Keep::Nothing,
            main,
            unit,
            main_bounds,
            extra,
            main_is_turns: false,
            is_told,
            extreme: query.extreme,
        };
        let Some(measure) = main else {
            let Some(Lane { bounds, cap }) = turns else { return Ok(Some(scoring)) };
            let most =
                bounds
                    .max
                    .min(if query.kind == Kind::Trails { graph.passage_count() } else { graph.place_count() } as u64);
            let keep = match best_turns {
                Some(Extreme::Shortest) if bounds.min == 0 => Keep::Best(Extreme::Shortest),
                Some(Extreme::Longest) if bounds.max == u64::MAX => Keep::Best(Extreme::Longest),
                _ => Scoring::plain(Some(most)).keep,
            };
            return Ok(Some(Scoring {
                keep,
                main_bounds: bounds,
                extra: [None; 2],
                main_is_turns: true,
                is_told: cap == u64::MAX,
                ..scoring
            }));
        };
        let unit = if measure == Measure::Steps { 1 } else { unit.max(1) };
        let total = graph.passage_ids().map(|id| measure.of(graph, id)).sum::<Length>().0 / unit;
        let Some(total) = u64::try_from(total).ok().filter(|&total| total < 1 << 60) else { return Ok(None) };
        scoring.keep = match query.extreme {
            Some(Extreme::Shortest) if main_bounds.min == 0 => Keep::Best(Extreme::Shortest),
            Some(Extreme::Longest) if main_bounds.max >= total => Keep::Best(Extreme::Longest),
            _ => {
                let from_starts = Distances::new(graph, members(&query.from), Direction::Forward, measure, budget)?;
                let least =
                    if !query.kind.has_ends() { 0 } else { (from_starts.least(members(&query.to)).0 / unit) as u64 };
                let stride_shift = u32::from(measure == Measure::Steps && has_fixed_parity(query, budget)?);
                let terms = (main_bounds.max.min(total).saturating_sub(least) >> stride_shift) + 1;
                if terms <= MOST_TERMS { Keep::Band { terms: terms as usize, stride_shift } } else { Keep::InKey }
            }
        };
        Ok(Some(scoring))
    }

    pub fn cost(&self, graph: &Graph, passage: PassageId) -> Cost {
        let main = match self.main {
            None => 0,
            Some(Measure::Steps) => 1,
            Some(Measure::Length) => (graph.length(passage).0 / self.unit.max(1)) as u64,
        };
        Cost { main, extra: u64::from(self.extra[0].is_some()) }
    }

    pub fn cost_of_turn(&self) -> Cost {
        Cost { main: u64::from(self.main_is_turns), extra: u64::from(self.extra[1].is_some()) << LANE_BITS }
    }

    fn has_extra(&self) -> bool {
        self.extra[0].is_some() || self.extra[1].is_some()
    }

    /// The steps and the turns in the extra cost, each with how it is kept.
    #[inline(always)]
    fn lanes(&self, cost: Cost) -> impl Iterator<Item = (Lane, u64, u32)> {
        self.extra
            .into_iter()
            .zip([0, LANE_BITS])
            .filter_map(move |(lane, shift)| Some((lane?, u64::from((cost.extra >> shift) as u32), shift)))
    }

    /// The value of what was to be told, for answers of this cost. A length is in billionths.
    pub fn told(&self, cost: Cost, by: By) -> u128 {
        match by {
            By::Length => Length(self.unit).times(cost.main).0,
            By::Steps if self.extra[0].is_some() => (cost.extra as u32).into(),
            By::Turns if !self.main_is_turns => (cost.extra >> LANE_BITS).into(),
            _ => cost.main.into(),
        }
    }

    /// The upper bound on the main cost, if there is one.
    pub fn most(&self) -> Option<u64> {
        Some(self.main_bounds.max).filter(|&most| self.main.is_some() && most < 1 << 60)
    }

    pub fn counts_steps(&self) -> bool {
        self.main == Some(Measure::Steps)
    }

    /// How many counts a state has.
    pub fn terms(&self) -> usize {
        if let Keep::Band { terms, .. } = self.keep { terms } else { 1 }
    }

    /// About how many times as long a sweep takes for keeping costs.
    pub fn slowdown(&self) -> f64 {
        let spread =
            |bounds: Bounds<u64>| (if bounds.max == u64::MAX { bounds.min } else { bounds.max }).clamp(1, 1000) as f64;
        let main = if self.keep == Keep::InKey { spread(self.main_bounds) } else { 1.0 + self.terms() as f64 / 12.0 };
        let extra =
            self.extra.iter().flatten().map(|lane| if lane.bounds == ANY_STEPS { 30.0 } else { spread(lane.bounds) });
        main * extra.product::<f64>().sqrt()
    }

    /// Whether each state has a cost beside its counts.
    pub(super) fn has_base(&self) -> bool {
        matches!(self.keep, Keep::Best(_) | Keep::Band { .. })
    }

    /// The cost of a state's count number `term`.
    pub(super) fn cost_of_term(&self, base: u64, term: usize) -> u64 {
        if let Keep::Band { stride_shift, .. } = self.keep { base + ((term as u64) << stride_shift) } else { base }
    }

    /// How many words at the end of a key hold costs.
    pub(super) fn key_words(&self) -> usize {
        usize::from(self.keep == Keep::InKey) + usize::from(self.has_extra())
    }

    /// Takes the costs out of a key.
    #[inline(always)]
    pub(super) fn take<const W: usize>(&self, key: &mut Key<W>) -> Cost {
        let extra = if self.has_extra() { std::mem::take(&mut key[W - self.key_words()]) } else { 0 };
        Cost { main: if self.keep == Keep::InKey { std::mem::take(&mut key[W - 1]) } else { 0 }, extra }
    }

    /// Puts costs into a key; false if they are past a bound. With only a lower bound, all costs above it are one.
    #[inline(always)]
    pub(super) fn put<const W: usize>(&self, key: &mut Key<W>, cost: Cost) -> bool {
        let capped = |cost: u64, bounds: Bounds<u64>| if bounds.max == u64::MAX { cost.min(bounds.min) } else { cost };
        if self.has_extra() {
            key[W - self.key_words()] = self.lanes(cost).map(|(lane, total, shift)| total.min(lane.cap) << shift).sum();
        }
        if self.keep == Keep::InKey {
            key[W - 1] = if self.is_told { cost.main } else { capped(cost.main, self.main_bounds) };
        }
        cost.main <= self.main_bounds.max && self.lanes(cost).all(|(lane, total, _)| total <= lane.bounds.max)
    }

    /// The tally of `count` answers of one cost: nothing, if that is out of bounds.
    pub fn tally(&self, cost: Cost, count: UBig) -> Tally {
        if !self.main_bounds.contains(cost.main)
            || self.lanes(cost).any(|(lane, total, _)| !lane.bounds.contains(total))
        {
            return Tally::default();
        }
        Tally { count, length: if self.extreme.is_some() { Length(self.unit).times(cost.main) } else { Length::ZERO } }
    }

    pub(super) fn extreme(&self) -> Option<Extreme> {
        self.extreme
    }
}

/// In a maze of two colours with fixed ends, the loose ends of a partial answer tell whether its steps are odd or even.
fn has_fixed_parity(query: &Query, budget: &Budget) -> Result<bool, Halt> {
    let has_fixed_ends = query.kind == Kind::Cycles || only(&query.from).and(only(&query.to)).is_some();
    Ok(has_fixed_ends && two_colouring(&query.graph, budget)?.is_some())
}
