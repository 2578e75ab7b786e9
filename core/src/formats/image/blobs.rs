//! The connected pieces of an image. Pixels that touch at a corner are joined.

use crate::base::union_find::UnionFind;
use crate::model::maze::cells::Extent;
use std::ops::Range;

use crate::base::diagnostic::Diagnostic;
use crate::formats::Job;
use crate::model::maze::plane::Plane;

/// A rectangle of pixels.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Bounds {
    pub rows: Range<usize>,
    pub columns: Range<usize>,
}

impl Bounds {
    /// The least that holds every pixel that counts; `None` if none does.
    pub fn of<T: Copy>(plane: &Plane<T>, counts: impl Fn(T) -> bool) -> Option<Bounds> {
        let of_row = |row: usize| {
            let first = plane.row(row).iter().position(|&item| counts(item))?;
            Some(Bounds {
                rows: row..row + 1,
                columns: first..plane.row(row).iter().rposition(|&item| counts(item))? + 1,
            })
        };
        (0..plane.height()).filter_map(of_row).reduce(|all, row| all.join(&row))
    }

    pub fn join(&self, other: &Bounds) -> Bounds {
        let both = |a: &Range<usize>, b: &Range<usize>| a.start.min(b.start)..a.end.max(b.end);
        Bounds { rows: both(&self.rows, &other.rows), columns: both(&self.columns, &other.columns) }
    }

    pub fn all(extent: Extent) -> Bounds {
        Bounds { rows: 0..extent.rows as usize, columns: 0..extent.columns as usize }
    }

    pub fn map(&self, moved: impl Fn(usize) -> usize) -> Bounds {
        let [rows, columns] = [&self.rows, &self.columns].map(|span| moved(span.start)..moved(span.end));
        Bounds { rows, columns }
    }

    /// With a margin, as far as an image of this extent has room for one.
    pub fn grown(&self, margin: usize, extent: Extent) -> Bounds {
        let grown =
            |span: &Range<usize>, side: u32| span.start.saturating_sub(margin)..(span.end + margin).min(side as usize);
        Bounds { rows: grown(&self.rows, extent.rows), columns: grown(&self.columns, extent.columns) }
    }

    /// Less one part in so many on each side.
    pub fn shrunk(&self, parts: usize) -> Bounds {
        let shrunk = |span: &Range<usize>| span.start + span.len() / parts..span.end - span.len() / parts;
        Bounds { rows: shrunk(&self.rows), columns: shrunk(&self.columns) }
    }

    pub fn reaches_edge(&self, extent: Extent) -> bool {
        self.grown(1, extent).area() < (self.rows.len() + 2) * (self.columns.len() + 2)
    }

    pub fn holds(&self, other: &Bounds) -> bool {
        self.join(other) == *self
    }

    pub fn meets(&self, other: &Bounds) -> bool {
        let overlap = |a: &Range<usize>, b: &Range<usize>| a.start < b.end && b.start < a.end;
        overlap(&self.rows, &other.rows) && overlap(&self.columns, &other.columns)
    }

    /// Row and column.
    pub fn middle(&self) -> [usize; 2] {
        [(self.rows.start + self.rows.end - 1) / 2, (self.columns.start + self.columns.end - 1) / 2]
    }

    /// The row and column of each pixel on the edge, clockwise from the top left and back to it.
    pub fn ring(&self) -> impl Iterator<Item = [usize; 2]> + use<> {
        let [top, left, bottom, right] = [self.rows.start, self.columns.start, self.rows.end - 1, self.columns.end - 1];
        let there = (left..right).map(move |column| [top, column]).chain((top..bottom).map(move |row| [row, right]));
        let back = (left..=right).rev().map(move |column| [bottom, column]);
        there.chain(back).chain((top..bottom).rev().map(move |row| [row, left]))
    }

    pub fn area(&self) -> usize {
        self.rows.len() * self.columns.len()
    }

    pub fn count<T: Copy>(&self, plane: &Plane<T>, counts: impl Fn(T) -> bool) -> usize {
        self.rows
            .clone()
            .map(|row| plane.row(row)[self.columns.clone()].iter().filter(|&&item| counts(item)).count())
            .sum()
    }
}

#[derive(Clone)]
pub(super) struct Blob {
    pub bounds: Bounds,
    pub area: usize,
}

impl Blob {
    /// Its longer side.
    pub fn size(&self) -> usize {
        self.bounds.rows.len().max(self.bounds.columns.len())
    }
}

struct Run {
    row: u32,
    columns: Range<u32>,
    /// The number of its blob.
    owner: u32,
}

pub(super) struct Blobs {
    pub all: Vec<Blob>,
    runs: Vec<Run>,
    width: usize,
}

impl Blobs {
    pub fn of<T: Copy>(plane: &Plane<T>, belongs: impl Fn(T) -> bool, job: &mut Job) -> Result<Blobs, Diagnostic> {
        let (mut runs, mut joined, mut above) = (Vec::<Run>::new(), UnionFind::default(), 0);
        for row in 0..plane.height() {
            job.tick(plane.width() / 4)?;
            let (first, mut start) = (runs.len(), 0);
            for stretch in plane.row(row).chunk_by(|&a, &b| belongs(a) == belongs(b)) {
                let columns = start..start + stretch.len() as u32;
                start = columns.end;
                if !belongs(stretch[0]) {
                    continue;
                }
                let own = joined.push();
                above += runs[above..first].iter().take_while(|run| run.columns.end < columns.start).count();
                let touching = runs[above..first].iter().take_while(|run| run.columns.start <= columns.end).count();
                runs.push(Run { row: row as u32, columns, owner: 0 });
                for other in above..above + touching {
                    joined.merge(own, other as u32);
                }
            }
            above = first;
        }
        let mut all: Vec<Blob> = Vec::new();
        for (index, first) in joined.into_groups().into_iter().enumerate() {
            let Run { row, ref columns, .. } = runs[index];
            let bounds =
                Bounds { rows: row as usize..row as usize + 1, columns: columns.start as usize..columns.end as usize };
            runs[index].owner = if first as usize == index { all.len() as u32 } else { runs[first as usize].owner };
            match all.get_mut(runs[index].owner as usize) {
                Some(blob) => *blob = Blob { area: blob.area + bounds.area(), bounds: blob.bounds.join(&bounds) },
                None => all.push(Blob { area: bounds.area(), bounds }),
            }
        }
        Ok(Blobs { all, runs, width: plane.width() })
    }

    /// Each run of pixels along a row, by their numbers in the plane, with the number of its blob.
    pub fn runs(&self) -> impl Iterator<Item = (Range<usize>, usize)> {
        self.runs.iter().map(|run| {
            let row = run.row as usize * self.width;
            (row + run.columns.start as usize..row + run.columns.end as usize, run.owner as usize)
        })
    }

    /// Paints the blobs whose numbers are picked.
    pub fn paint<T: Copy>(&self, plane: &mut Plane<T>, value: T, is_picked: impl Fn(usize) -> bool) {
        self.runs().filter(|&(_, blob)| is_picked(blob)).for_each(|(pixels, _)| plane.items[pixels].fill(value));
    }
}
