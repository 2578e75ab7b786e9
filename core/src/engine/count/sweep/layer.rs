//! The states between two steps, as runs of records: a key, perhaps a base cost, then counts in limbs of 64 bits.

use dashu_int::UBig;

use super::{Key, Scoring};
use crate::base::squeezed::Squeezed;

/// How a record is laid out after its key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Shape {
    pub has_base: bool,
    pub terms: usize,
    /// Widened only as counts grow, and separately for each run of records. With moduli, each is the remainder for one.
    pub limbs: usize,
}

impl Shape {
    pub fn new(scoring: &Scoring, limbs: usize) -> Shape {
        Shape { has_base: scoring.has_base(), terms: scoring.terms(), limbs }
    }

    pub fn stride<const W: usize>(self) -> usize {
        W + usize::from(self.has_base) + self.terms * self.limbs
    }

    #[inline(always)]
    pub fn read<const W: usize>(self, words: &[u64]) -> Record<'_, W> {
        let (key, rest) = words.split_first_chunk::<W>().expect("a record starts with its key");
        let (base, counts) = if self.has_base { (rest[0], &rest[1..]) } else { (0, rest) };
        Record { key: *key, base, counts, limbs: self.limbs }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Record<'a, const W: usize> {
    pub key: Key<W>,
    pub base: u64,
    pub counts: &'a [u64],
    pub limbs: usize,
}

impl<const W: usize> Record<'_, W> {
    pub fn count(&self, term: usize) -> UBig {
        let bytes: Vec<u8> =
            self.counts[term * self.limbs..][..self.limbs].iter().flat_map(|limb| limb.to_le_bytes()).collect();
        UBig::from_le_bytes(&bytes)
    }
}

#[derive(Clone)]
struct Run {
    shape: Shape,
    words: Vec<u64>,
}

/// Runs of one size, so that the allocator hands the same memory back and forth and nothing is copied to grow.
const RUN_WORDS: usize = 1 << 10;

/// The states of some whole families.
#[derive(Clone, Default)]
pub(super) struct Bucket {
    runs: Vec<Run>,
    /// Whether a run is squeezed once it is full, which changes the order of its records.
    squeezes: bool,
    squeezed: Vec<(Shape, Squeezed)>,
    pub states: usize,
}

impl Bucket {
    pub fn new(squeezes: bool) -> Bucket {
        Bucket { squeezes, ..Bucket::default() }
    }

    /// The one state before the first step, reached in one way. Each limb is a remainder, if there are several.
    pub fn first<const W: usize>(scoring: &Scoring, limbs: usize) -> Bucket {
        let shape = Shape::new(scoring, limbs);
        let mut words = vec![0; shape.stride::<W>()];
        words[W + usize::from(shape.has_base)..][..limbs].fill(1);
        Bucket { runs: vec![Run { shape, words }], states: 1, ..Bucket::default() }
    }

    #[inline(always)]
    pub fn push(&mut self, shape: Shape, record: &[u64]) {
        self.states += 1;
        match self.runs.last_mut() {
            Some(run) if run.shape.limbs == shape.limbs && run.words.len() + record.len() <= run.words.capacity() => {
                run.words.extend(record.iter().copied());
            }
            _ => self.begin_run(shape, record),
        }
    }

    #[cold]
    fn begin_run(&mut self, shape: Shape, record: &[u64]) {
        if let Some(full) = self.runs.pop_if(|run| self.squeezes && run.shape == shape) {
            self.squeezed.push((shape, Squeezed::new(&full.words, record.len())));
        }
        let mut words = Vec::with_capacity(RUN_WORDS.max(record.len()));
        words.extend_from_slice(record);
        self.runs.push(Run { shape, words });
    }

    /// About how much it would take if nothing were squeezed.
    pub fn plain_bytes(&self) -> usize {
        (self.runs.len() + self.squeezed.len()) * RUN_WORDS * size_of::<u64>()
    }

    /// Before it is read.
    pub fn unsqueeze(&mut self) {
        self.runs.extend(self.squeezed.drain(..).map(|(shape, squeezed)| Run { shape, words: squeezed.words() }));
    }

    pub fn append(&mut self, mut other: Bucket) {
        self.runs.append(&mut other.runs);
        self.squeezed.append(&mut other.squeezed);
        self.states += other.states;
    }

    pub fn limbs(&self) -> usize {
        self.runs.iter().map(|run| run.shape.limbs).max().unwrap_or(1)
    }

    pub fn runs(&self) -> impl Iterator<Item = (Shape, &[u64])> {
        self.runs.iter().map(|run| (run.shape, &run.words[..]))
    }

    pub fn records<const W: usize>(&self) -> impl Iterator<Item = Record<'_, W>> {
        self.runs()
            .flat_map(|(shape, words)| words.chunks_exact(shape.stride::<W>()).map(move |record| shape.read(record)))
    }
}
