//! A linear program that bounds the postman far more tightly than a flow does.
//!
//! A closed walk crosses the border of any set of places an even number of times, so where an odd number of passages
//! cross it, one is walked again. Such borders are added as the program's answers break them. The program is solved in
//! floating point, but its bound is worked out again in whole numbers from its prices, so that rounding can only make
//! the bound weaker.

use microlp::{ComparisonOp, LinearExpr, OptimizationDirection, Problem, Variable};

use crate::base::budget::{Halt, Meter};
use crate::base::number::Length;
use crate::base::sets::members;
use crate::base::union_find::UnionFind;
use crate::model::maze::{Passage, PassageId};
use crate::model::query::Query;

/// How far from whole a number of crossings may be, and still be taken for whole.
const SLACK: f64 = 1e-4;

/// A sum of columns, each times 1 or -1, and what it must be.
struct Row {
    terms: Vec<(usize, i8)>,
    sum: i128,
    may_exceed: bool,
}

/// One direction of a passage; or a way in to a start, or out from a goal, by way of one more place outside the maze.
struct Column {
    from: u32,
    to: u32,
    cost: i128,
    most: i128,
}

pub(super) struct Program<'a> {
    passages: &'a [(PassageId, Passage)],
    places: usize,
    /// Passage `p` has columns `2p` forwards and `2p + 1` backwards.
    columns: Vec<Column>,
    rows: Vec<Row>,
    unit: u128,
}

pub(super) struct Advice {
    pub at_least: Length,
    /// How often each passage is crossed, forwards and backwards.
    pub crossings: Vec<[f64; 2]>,
}

impl<'a> Program<'a> {
    /// `None` if the lengths are too many units long to be added up here.
    pub fn new(query: &Query, passages: &'a [(PassageId, Passage)]) -> Option<Program<'a>> {
        let (unit, places) = (query.graph.length_unit().0.max(1), query.graph.place_count());
        let mut columns = Vec::new();
        for &(_, Passage { from, to, one_way, length }) in passages {
            // Between two passages that it has not walked before, a shortest walk takes no passage twice.
            let (cost, most) = ((length.0 / unit) as i128, passages.len() as i128 + 2);
            columns.extend([
                Column { from, to, cost, most },
                Column { from: to, to: from, cost, most: if one_way { 0 } else { most } },
            ]);
        }
        let (first_end, outside) = (columns.len(), places as u32);
        let ends =
            members(&query.from).map(|start| (outside, start)).chain(members(&query.to).map(|goal| (goal, outside)));
        columns.extend(ends.map(|(from, to)| Column { from, to, cost: 0, most: 1 }));
        let mut rows: Vec<Row> = (0..places).map(|_| Row { terms: Vec::new(), sum: 0, may_exceed: false }).collect();
        for (index, column) in columns.iter().enumerate().filter(|(_, column)| column.from != column.to) {
            for (place, sign) in [(column.from, 1), (column.to, -1)].into_iter().filter(|&(place, _)| place != outside)
            {
                rows[place as usize].terms.push((index, sign));
            }
        }
        let starts = (first_end..columns.len()).filter(|&index| columns[index].from == outside);
        rows.push(Row { terms: starts.map(|index| (index, 1)).collect(), sum: 1, may_exceed: false });
        rows.extend((0..passages.len()).map(|index| Row {
            terms: vec![(2 * index, 1), (2 * index + 1, 1)],
            sum: 1,
            may_exceed: true,
        }));
        let fits = columns.iter().map(|column| column.cost).sum::<i128>() < 1 << 50;
        fits.then_some(Program { passages, places, columns, rows, unit })
    }

    /// `decided` has the passages that must be crossed backwards at least once, or forwards. It goes on adding borders
    /// until the bound is `enough` or none is broken.
    pub fn advise(
        &mut self,
        decided: &[(usize, bool)],
        enough: Length,
        meter: &mut Meter,
    ) -> Result<Option<Advice>, Halt> {
        let mut least = vec![0; self.columns.len()];
        decided.iter().for_each(|&(index, backwards)| least[2 * index + usize::from(backwards)] = 1);
        loop {
            meter.tick(self.rows.len() * self.columns.len() / 4)?;
            let Some((at_least, values)) = self.solve(&least) else { return Ok(None) };
            let broken = if at_least < enough { self.broken_borders(&values) } else { Vec::new() };
            if broken.is_empty() {
                return Ok(Some(Advice { at_least, crossings: values.as_chunks().0[..self.passages.len()].into() }));
            }
            self.rows.extend(broken);
        }
    }

    fn solve(&self, least: &[i128]) -> Option<(Length, Vec<f64>)> {
        const ONE: i128 = 1 << 24;
        let mut problem = Problem::new(OptimizationDirection::Minimize);
        let add = |(column, &least): (&Column, &i128)| {
            problem.add_var(column.cost as f64, (least as f64, column.most as f64))
        };
        let variables: Vec<Variable> = self.columns.iter().zip(least).map(add).collect();
        for row in &self.rows {
            let terms: LinearExpr =
                row.terms.iter().map(|&(index, sign)| (variables[index], f64::from(sign))).collect();
            problem.add_constraint(
                terms,
                if row.may_exceed { ComparisonOp::Ge } else { ComparisonOp::Eq },
                row.sum as f64,
            );
        }
        let solution = problem.solve().ok()?.into_solution().ok()?;
        let (mut bound, mut costs): (i128, Vec<i128>) =
            (0, self.columns.iter().map(|column| column.cost * ONE).collect());
        for (row, &price) in self.rows.iter().zip(solution.duals()?) {
            let price = (price.clamp(if row.may_exceed { 0.0 } else { -1e15 }, 1e15) * ONE as f64).round() as i128;
            bound += price * row.sum;
            row.terms.iter().for_each(|&(index, sign)| costs[index] -= price * i128::from(sign));
        }
        let cheapest =
            |((cost, column), least): ((&i128, &Column), &i128)| cost * if *cost < 0 { column.most } else { *least };
        bound += costs.iter().zip(&self.columns).zip(least).map(cheapest).sum::<i128>();
        let at_least = Length((bound.max(0) as u128).div_ceil(ONE as u128).saturating_mul(self.unit));
        Some((at_least, variables.into_iter().map(|variable| solution.var_value(variable)).collect()))
    }

    /// Joins places along the passages that are repeated most, and tests the border of each set that this makes.
    fn broken_borders(&self, values: &[f64]) -> Vec<Row> {
        let first_end = 2 * self.passages.len();
        let repeats =
            |index: usize| if index < first_end { values[index] + values[index ^ 1] - 1.0 } else { values[index] };
        let mut joins: Vec<usize> = (0..first_end).step_by(2).chain(first_end..values.len()).collect();
        joins.sort_by(|&a, &b| repeats(b).total_cmp(&repeats(a)));
        let (mut groups, mut broken) = (UnionFind::new(self.places + 1), Vec::<Row>::new());
        let mut joined = 0;
        for least in [0.9, 0.6, 0.4, 0.2, SLACK] {
            while let Some(&index) = joins.get(joined).filter(|&&index| repeats(index) > least) {
                groups.merge(self.columns[index].from, self.columns[index].to);
                joined += 1;
            }
            let mut borders: Vec<Vec<usize>> = vec![Vec::new(); self.places + 1];
            for (index, column) in self.columns.iter().enumerate() {
                let sides = [column.from, column.to].map(|place| groups.group(place) as usize);
                sides.into_iter().filter(|_| sides[0] != sides[1]).for_each(|side| borders[side].push(index));
            }
            for border in borders {
                let passages = border.iter().filter(|&&index| index < first_end).count() / 2;
                let is_broken = passages % 2 == 1
                    && border.iter().map(|&index| values[index]).sum::<f64>() < passages as f64 + 0.99;
                let terms: Vec<(usize, i8)> = border.into_iter().map(|index| (index, 1)).collect();
                if is_broken
                    && self.rows.iter().chain(&broken).all(|row| row.terms != terms || row.sum <= passages as i128)
                {
                    broken.push(Row { terms, sum: passages as i128 + 1, may_exceed: true });
                }
            }
        }
        broken
    }
}

impl Advice {
    /// How far a passage is from being crossed in one direction at least once.
    pub fn doubt(&self, index: usize) -> f64 {
        let [forwards, backwards] = self.crossings[index];
        (1.0 - SLACK - forwards.max(backwards)).max(0.0)
    }
}
