//! Where ink begins and ends along each axis of an image, and the regular lines that those edges lie on.

use std::ops::Range;

use super::ink::Ink;
use super::patches::Spot;
use crate::model::maze::cells::Cell;

pub(super) struct Axis {
    /// The pixels that the ink spans.
    pub span: Range<usize>,
    /// Whether the span begins, and whether it ends, at the edge of the image.
    pub is_at_edge: [bool; 2],
    /// For each boundary between pixels, in how many places ink begins there, and in how many it ends.
    pub begins: Vec<u32>,
    pub ends: Vec<u32>,
    /// How far the ink spans the other way.
    pub breadth: usize,
    pub wall: f64,
    pub corridor: f64,
}

impl Axis {
    /// That of the rows, and that of the columns.
    pub fn both(ink: &Ink) -> [Axis; 2] {
        let (rows, columns) = (&ink.bounds.rows, &ink.bounds.columns);
        let axis = |index: usize, span: &Range<usize>, breadth: usize| {
            let (stretches, none) = (&ink.stretches[index], vec![0; span.end + 1]);
            Axis {
                span: span.clone(),
                is_at_edge: [span.start == 0, span.end == [ink.plane.height(), ink.plane.width()][index]],
                begins: none.clone(),
                ends: none,
                breadth,
                wall: stretches.wall(),
                corridor: stretches.corridor(),
            }
        };
        let (mut down, mut along) = (axis(0, rows, columns.len()), axis(1, columns, rows.len()));
        let blank = vec![false; columns.len()];
        let line = |row: usize| if rows.contains(&row) { &ink.plane.row(row)[columns.clone()] } else { &blank };
        for row in rows.start..=rows.end {
            let (above, here) = (line(row.wrapping_sub(1)), line(row));
            down.begins[row] = above.iter().zip(here).map(|(&a, &b)| u32::from(!a & b)).sum();
            down.ends[row] = above.iter().zip(here).map(|(&a, &b)| u32::from(a & !b)).sum();
            let boundaries = along.begins[columns.start + 1..].iter_mut().zip(&mut along.ends[columns.start + 1..]);
            for ((begins, ends), (&a, &b)) in boundaries.zip(here.iter().zip(&here[1..])) {
                (*begins, *ends) = (*begins + u32::from(!a & b), *ends + u32::from(a & !b));
            }
            along.begins[columns.start] += u32::from(here[0]);
            along.ends[columns.end] += u32::from(here[here.len() - 1]);
        }
        [down, along]
    }

    pub fn has_thin_walls(&self) -> bool {
        self.corridor - self.wall > (0.08 * self.corridor).max(0.6)
    }
}

/// The middles of the groups that some weighted positions fall into; `None` if a group is wider than `widest`.
pub(super) fn groups(mut positions: Vec<(f64, u32)>, step: f64, widest: f64) -> Option<Vec<f64>> {
    positions.sort_by(|a, b| a.0.total_cmp(&b.0));
    let middle = |group: &[(f64, u32)]| {
        let total: f64 = group.iter().map(|&(_, weight)| f64::from(weight)).sum();
        let middle = group.iter().map(|&(at, weight)| at * f64::from(weight)).sum::<f64>() / total;
        (group[group.len() - 1].0 - group[0].0 <= widest).then_some(middle)
    };
    positions.chunk_by(|a, b| b.0 - a.0 <= step).map(middle).collect()
}

/// The lines, with more between them where they are several pitches apart. `None` if two are not whole pitches apart,
/// give or take `slack`; for the outermost two, `outer_slack`.
pub(super) fn filled_in(lines: &[f64], pitch: f64, slack: f64, outer_slack: f64) -> Option<Vec<f64>> {
    let gaps = || lines.windows(2).map(|pair| pair[1] - pair[0]);
    let pitch = gaps().sum::<f64>() / gaps().map(|gap| (gap / pitch).round().max(1.0)).sum::<f64>();
    let mut all = vec![*lines.first()?];
    for (index, gap) in gaps().enumerate() {
        let parts = (gap / pitch).round();
        let is_outer = index == 0 || index + 2 == lines.len();
        if parts < 1.0 || (gap - parts * pitch).abs() > if is_outer { outer_slack } else { slack } {
            return None;
        }
        all.extend((1..=parts as usize).map(|part| lines[index] + gap * part as f64 / parts));
    }
    (all.len() > 1).then_some(all)
}

/// The lines between the rows and between the columns of cells.
pub(super) struct Grid(pub [Vec<f64>; 2]);

impl Grid {
    pub fn size(&self) -> [usize; 2] {
        self.0.each_ref().map(|lines| lines.len() - 1)
    }

    /// With as many more lines on each side as the ink has room for.
    pub fn widened(&self, axes: &[Axis; 2]) -> Grid {
        Grid([0, 1].map(|index| {
            let (lines, span) = (&self.0[index], &axes[index].span);
            let (first, last) = (lines[0], lines[lines.len() - 1]);
            let pitch = (last - first) / (lines.len() - 1) as f64;
            let steps = |room: f64| (1..=(room / pitch + 0.25) as usize).map(move |step| step as f64 * pitch);
            let before = steps(first - span.start as f64).rev().map(|step| (first - step).max(span.start as f64));
            let after = steps(span.end as f64 - last).map(|step| (last + step).min(span.end as f64));
            before.chain(lines.iter().copied()).chain(after).collect()
        }))
    }

    /// The cell that holds a pixel, or the nearest to one that is just outside. A key or a logo is farther off.
    pub fn spot_at(&self, pixel: [usize; 2]) -> Option<Spot> {
        let index = |lines: &[f64], pixel: usize| {
            let (at, reach) = (pixel as f64 + 0.5, 2.0 * (lines[1] - lines[0]));
            let is_near = lines[0] - reach < at && at < lines[lines.len() - 1] + reach;
            is_near.then(|| lines[1..lines.len() - 1].partition_point(|&line| line < at) as u32)
        };
        let cell = Cell { row: index(&self.0[0], pixel[0])?, column: index(&self.0[1], pixel[1])? };
        let is_within =
            |(lines, at): (&Vec<f64>, usize)| (lines[0]..lines[lines.len() - 1]).contains(&(at as f64 + 0.5));
        let pitch = self.0[0][1] - self.0[0][0];
        Some(if self.0.iter().zip(pixel).all(is_within) { Spot::Inside(cell) } else { Spot::Outside { cell, pitch } })
    }

    pub fn into_layout(self) -> crate::model::maze::origin::Layout {
        let [rows, columns] = self.0.map(|lines| lines.into_iter().map(|line| line as f32).collect());
        crate::model::maze::origin::Layout::Grid { rows, columns }
    }
}

/// The pixels between two positions; the one in the middle, if there is none.
pub(super) fn pixels_between(from: f64, to: f64) -> Range<usize> {
    let (pixels, middle) = ((from - 0.01).ceil() as usize..(to + 0.01).floor() as usize, ((from + to) / 2.0) as usize);
    if pixels.is_empty() { middle..middle + 1 } else { pixels }
}
