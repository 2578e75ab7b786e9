//! The cheapest order in which to make some stops, exactly, by branch and bound.
//!
//! The bound is Held and Karp's: a spanning tree of the stops that are left, with a penalty on each stop that is tuned
//! once, at the start, to make the tree as like a path as it can be. Partial orders that have made the same stops and
//! end alike are tried only once.

use fixedbitset::FixedBitSet;
use rustc_hash::FxHashMap;

use crate::base::budget::{Halt, Meter};
use crate::base::sets::set_of;

/// More than any real cost, and safe to add up.
pub(super) const NO_WAY: i128 = 1 << 110;

/// A stop can be made by one of several visits, as a passage can be walked in two directions.
pub(super) struct Problem {
    pub stop_of: Vec<usize>,
    pub stops: usize,
    /// From the start to each visit, from each to each, and from each to the goal.
    pub first: Vec<i128>,
    pub between: Vec<Vec<i128>>,
    pub last: Vec<i128>,
    /// Every total is a multiple of this.
    pub unit: i128,
}

struct Search<'a, 'm> {
    problem: &'a Problem,
    /// Between two stops, the least over their visits and both directions; and from each stop to the goal.
    apart: Vec<Vec<i128>>,
    to_goal: Vec<i128>,
    penalties: Vec<i128>,
    best: (i128, Vec<usize>),
    meter: &'a mut Meter<'m>,
}

/// The visits in order; `None` if there is no way.
pub(super) fn cheapest(problem: &Problem, meter: &mut Meter) -> Result<Option<Vec<usize>>, Halt> {
    let (mut apart, mut to_goal) = (vec![vec![NO_WAY; problem.stops]; problem.stops], vec![NO_WAY; problem.stops]);
    for (visit, &stop) in problem.stop_of.iter().enumerate() {
        to_goal[stop] = to_goal[stop].min(problem.last[visit]);
        for (other, &other_stop) in problem.stop_of.iter().enumerate() {
            apart[stop][other_stop] =
                apart[stop][other_stop].min(problem.between[visit][other]).min(problem.between[other][visit]);
        }
    }
    let mut search =
        Search { problem, apart, to_goal, penalties: vec![0; problem.stops], best: (NO_WAY, Vec::new()), meter };
    search.improve_nearest_first()?;
    search.tune_penalties()?;
    search.run()?;
    Ok((search.best.0 < NO_WAY).then_some(search.best.1))
}

impl Problem {
    fn step(&self, from: Option<usize>, to: usize) -> i128 {
        from.map_or(self.first[to], |from| self.between[from][to])
    }

    fn total(&self, order: &[usize]) -> i128 {
        let steps = order.iter().scan(None, |from, &to| Some(self.step(from.replace(to), to)));
        steps.chain(order.last().map(|&last| self.last[last])).fold(0, |sum, step| NO_WAY.min(sum + step))
    }
}

impl Search<'_, '_> {
    /// A good order to beat: the nearest stop each time, then stretches turned round or moved for as long as that
    /// helps.
    fn improve_nearest_first(&mut self) -> Result<(), Halt> {
        const MOST_EFFORT: usize = 50_000_000;
        let problem = self.problem;
        let (mut order, mut is_made) = (Vec::new(), vec![false; problem.stops]);
        while let Some(next) = (0..problem.stop_of.len())
            .filter(|&visit| !is_made[problem.stop_of[visit]])
            .min_by_key(|&visit| problem.step(order.last().copied(), visit))
        {
            is_made[problem.stop_of[next]] = true;
            order.push(next);
        }
        self.best = (problem.total(&order), order);
        let changes: [fn(&mut [usize]); 3] =
            [<[usize]>::reverse, |stretch| stretch.rotate_left(1), |stretch| stretch.rotate_right(1)];
        for _ in 0..MOST_EFFORT / (3 * problem.stops.pow(3)) {
            let before = self.best.0;
            for (low, high) in (0..problem.stops).flat_map(|high| (0..high).map(move |low| (low, high))) {
                self.meter.tick(problem.stops)?;
                for change in changes {
                    let mut order = self.best.1.clone();
                    change(&mut order[low..=high]);
                    self.best = std::mem::take(&mut self.best).min((problem.total(&order), order));
                }
            }
            if self.best.0 == before {
                break;
            }
        }
        Ok(())
    }

    /// No way from the visit `from` through the stops `left` to the goal costs less. Also each stop's degree in the
    /// tree.
    fn bound(&mut self, from: Option<usize>, left: &[usize]) -> Result<(i128, Vec<i128>), Halt> {
        self.meter.tick(left.len() * left.len() / 4 + self.problem.stop_of.len())?;
        let (penalty, mut degrees) = (|stop: usize| self.penalties[stop], vec![0; self.problem.stops]);
        let visits = self.problem.stop_of.iter().enumerate().filter(|(_, stop)| left.binary_search(stop).is_ok());
        let way_in = visits.map(|(visit, &stop)| (self.problem.step(from, visit) + penalty(stop), stop)).min();
        let way_out = left.iter().map(|&stop| (self.to_goal[stop] + penalty(stop), stop)).min();
        let mut total = -2 * left.iter().map(|&stop| penalty(stop)).sum::<i128>();
        for (cost, stop) in way_in.into_iter().chain(way_out) {
            (total, degrees[stop]) = (total + cost, degrees[stop] + 1);
        }
        // Prim's method. Each stop outside the tree is kept with its cheapest link to it.
        let mut outside: Vec<(i128, usize, usize)> = left[1..].iter().map(|&stop| (i128::MAX, stop, 0)).collect();
        let mut newest = left[0];
        while !outside.is_empty() {
            outside.iter_mut().for_each(|link| {
                *link = (*link).min((self.apart[newest][link.1] + penalty(newest) + penalty(link.1), link.1, newest))
            });
            let (cost, stop, parent) =
                outside.swap_remove((0..outside.len()).min_by_key(|&index| outside[index].0).unwrap_or(0));
            (total, newest) = (total + cost, stop);
            [stop, parent].into_iter().for_each(|end| degrees[end] += 1);
        }
        Ok((total, degrees))
    }

    /// Raises the penalties of the stops that the tree leans on, and lowers those of its leaves. Any penalties give a
    /// true bound; good ones give a high one.
    fn tune_penalties(&mut self) -> Result<(), Halt> {
        const ROUNDS: i32 = 400;
        let all: Vec<usize> = (0..self.problem.stops).collect();
        let mut highest = (i128::MIN, self.penalties.clone());
        for round in 0..ROUNDS {
            let (bound, degrees) = self.bound(None, &all)?;
            highest = highest.max((bound, self.penalties.clone()));
            let spread: i128 = degrees.iter().map(|degree| (degree - 2).pow(2)).sum();
            if spread == 0 || !self.could_win(bound) || bound > NO_WAY / 2 {
                break;
            }
            let gap = self.best.0.min(2 * highest.0.max(self.problem.unit)) - bound;
            let stride = (gap.min(NO_WAY >> 24) as f64 / spread as f64 * 1.5 * 0.985f64.powi(round)) as i128;
            self.penalties.iter_mut().zip(degrees).for_each(|(penalty, degree)| *penalty += stride * (degree - 2));
        }
        self.penalties = highest.1;
        Ok(())
    }

    fn could_win(&self, bound: i128) -> bool {
        bound <= self.best.0 - self.problem.unit && bound < NO_WAY / 2
    }

    fn run(&mut self) -> Result<(), Halt> {
        let problem = self.problem;
        let mut cheapest_so_far: FxHashMap<(FixedBitSet, usize), i128> = FxHashMap::default();
        // Each is a bound, a cost so far, how many visits come before, and the visit.
        let mut pending: Vec<(i128, i128, usize, Option<usize>)> = vec![(0, 0, 0, None)];
        let mut order: Vec<usize> = Vec::new();
        while let Some((bound, cost, before, visit)) = pending.pop() {
            order.truncate(before);
            order.extend(visit);
            if !self.could_win(bound) {
                continue;
            }
            if order.len() == problem.stops {
                self.best = (bound, order.clone());
                continue;
            }
            let first_child = pending.len();
            let made = set_of(problem.stops, order.iter().map(|&visit| problem.stop_of[visit] as u32));
            for (next, &stop) in problem.stop_of.iter().enumerate().filter(|&(_, &stop)| !made[stop]) {
                let cost = cost + problem.step(visit, next);
                if !self.could_win(cost)
                    || cheapest_so_far.get(&(made.clone(), next)).is_some_and(|&known| known <= cost)
                {
                    continue;
                }
                let left: Vec<usize> = made.zeroes().filter(|&other| other != stop).collect();
                let bound = cost + if left.is_empty() { problem.last[next] } else { self.bound(Some(next), &left)?.0 };
                if self.could_win(bound) {
                    cheapest_so_far.insert((made.clone(), next), cost);
                    pending.push((bound, cost, order.len(), Some(next)));
                }
            }
            pending[first_child..].sort_by_key(|&(bound, ..)| std::cmp::Reverse(bound));
        }
        Ok(())
    }
}
