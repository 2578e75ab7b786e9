//! Runs steps over the array of counts.
//!
//! Consecutive steps that touch only a few slots of the head are done together, on one set of groups after another.
//! Each set then stays in the cache for all those steps, and any thread can take it.

use std::cell::Cell;
use std::ops::Range;
use std::sync::Mutex;

use super::arithmetic::Arithmetic;
use super::layout::{Layout, Step};
use super::moves::{Effect, Moves, Run};
use super::ranking::{CLOSE, OPEN, Ranking};
use crate::base::budget::{Budget, Halt};

/// How many slots of the head one batch of steps may touch.
const WINDOW: usize = 5;
/// Batches are no longer than this, so that time limits and Ctrl-C are heeded.
const MOST_STEPS: usize = 64;
/// An array that is smaller than this is one task.
const BYTES_WORTH_SHARING: usize = 1 << 19;

/// The array holds the counts of the `open` words, and then those of the `full` ones.
pub(super) struct Kernel<'a> {
    pub layout: &'a Layout,
    open: Ranking,
    /// For when the place being swept has both its passages already. Its slot is left out of the word.
    full: Ranking,
    moves: Moves,
}

/// The groups that agree outside a window, in order.
struct Task<G> {
    first_group: usize,
    open: Vec<G>,
    full: Vec<G>,
}

/// The cycles that are complete: those that passed through the place being swept, and the others.
#[derive(Clone, Copy, Default)]
struct Cycles<C> {
    here: C,
    earlier: C,
}

impl<'a> Kernel<'a> {
    pub fn new(layout: &'a Layout, heeds_direction: bool, budget: &Budget) -> Result<Kernel<'a>, Halt> {
        // Steps in the head move whole blocks, and are quick; but a long head has many blocks, each with moves to
        // store.
        let tail_len = (layout.slots / 2).min(6).max(layout.slots.saturating_sub(12));
        let [open, full] =
            [0, 1].map(|less| Ranking::new(layout.slots - tail_len - less, tail_len, layout.first_height()));
        Ok(Kernel { layout, moves: Moves::new(&open, &full, heeds_direction, budget)?, open, full })
    }

    /// Where the count is of the word before the first step (0) or after the last (1).
    pub fn end_index(&self, end: usize) -> usize {
        let (group, offset) = match self.layout.ends {
            Some(slots) => self.open.locate_only(slots[end], &[CLOSE]),
            None => self.open.locate_only(0, &[]),
        };
        self.open.groups[..group].iter().map(|group| group.len).sum::<usize>() + offset
    }

    /// The whole sweep, in an array that may hold anything.
    pub fn sweep<A: Arithmetic>(
        &self,
        arithmetic: A,
        counts: &mut [A::Count],
        budget: &Budget,
    ) -> Result<A::Count, Halt> {
        for part in counts.chunks_mut(1 << 20) {
            part.fill(A::Count::default());
            budget.poll()?;
        }
        counts[self.end_index(0)] = arithmetic.one();
        let cycles = self.run(arithmetic, &self.layout.steps, counts, budget)?;
        Ok(if self.layout.ends.is_some() { counts[self.end_index(1)] } else { cycles })
    }

    /// Does some steps, and gives the cycles that closed in them.
    pub fn run<A: Arithmetic>(
        &self,
        arithmetic: A,
        all: &[Step],
        counts: &mut [A::Count],
        budget: &Budget,
    ) -> Result<A::Count, Halt> {
        let is_large = size_of_val(counts) >= BYTES_WORTH_SHARING;
        let (threads, widest) = (budget.threads(is_large), if is_large { WINDOW } else { self.open.head_len });
        let (mut cycles, mut steps) = (Cycles::default(), all);
        while !steps.is_empty() {
            if all.len() > 1 {
                budget.report(Some(1.0 - steps.len() as f64 / all.len() as f64));
            }
            let (window, batch) = self.next_batch(&mut steps, widest);
            let tasks = Mutex::new(self.tasks(counts, &window));
            let work = || {
                let mut closed = Cycles::default();
                while let Some(task) = tasks.lock().ok().and_then(|mut tasks| tasks.pop()) {
                    closed = closed.plus(arithmetic, run_task(self, arithmetic, task, window.start, batch, budget)?);
                }
                Ok(closed)
            };
            cycles = batch.iter().fold(cycles, |cycles, step| cycles.after(arithmetic, step, A::Count::default()));
            for closed in threads.each(work) {
                cycles = cycles.plus(arithmetic, closed?);
            }
        }
        Ok(arithmetic.plus(cycles.here, cycles.earlier))
    }

    /// Takes steps from the front for as long as they keep to a window of the head's slots.
    fn next_batch<'s>(&self, steps: &mut &'s [Step], widest: usize) -> (Range<usize>, &'s [Step]) {
        let head_len = self.open.head_len;
        let (mut low, mut high, mut len) = (head_len - 1, 0, 0);
        for step in steps.iter().take(MOST_STEPS) {
            let wider = (low.min(step.position), high.max(step.position + 2).min(head_len));
            if wider.1 - wider.0 > widest {
                break;
            }
            ((low, high), len) = (wider, len + 1);
        }
        let batch;
        (batch, *steps) = steps.split_at(len);
        (low..high, batch)
    }

    /// The largest is last.
    fn tasks<'c, C>(&self, mut counts: &'c mut [C], window: &Range<usize>) -> Vec<Task<&'c mut [C]>> {
        let below = (1 << window.start) - 1;
        let first_groups =
            (0..self.open.groups.len() >> window.len()).map(|key| key & below | (key & !below) << window.len());
        let mut tasks: Vec<_> =
            first_groups.map(|first_group| Task { first_group, open: Vec::new(), full: Vec::new() }).collect();
        for (ranking, is_full) in [(&self.open, false), (&self.full, true)] {
            for (number, group) in ranking.groups.iter().enumerate() {
                let task = &mut tasks[number & below | number >> (window.end - usize::from(is_full)) << window.start];
                if is_full { &mut task.full } else { &mut task.open }.extend(counts.split_off_mut(..group.len));
            }
        }
        tasks.sort_by_cached_key(|task| task.open.iter().map(|own| own.len()).sum::<usize>());
        tasks
    }
}

impl<C: Copy> Cycles<C> {
    fn plus(self, arithmetic: impl Arithmetic<Count = C>, other: Cycles<C>) -> Cycles<C> {
        Cycles { here: arithmetic.plus(self.here, other.here), earlier: arithmetic.plus(self.earlier, other.earlier) }
    }

    fn after(self, arithmetic: impl Arithmetic<Count = C>, step: &Step, closed: C) -> Cycles<C> {
        Cycles { here: closed, earlier: arithmetic.plus(arithmetic.unvisited(step, self.earlier), self.here) }
    }
}

/// Does a batch of steps on some groups. `low` is the first slot of the window.
#[multiversion::multiversion(targets("x86_64+avx512f+avx512vl", "x86_64+avx2"))]
fn run_task<A: Arithmetic>(
    kernel: &Kernel<'_>,
    arithmetic: A,
    task: Task<&mut [A::Count]>,
    low: usize,
    batch: &[Step],
    budget: &Budget,
) -> Result<Cycles<A::Count>, Halt> {
    let [open, full] = [task.open, task.full]
        .map(|groups| groups.into_iter().map(|counts| Cell::from_mut(counts).as_slice_of_cells()).collect::<Vec<_>>());
    let numbers = (0..open.len()).map(|index| task.first_group | index << low);
    let within = |group: usize, groups: usize| group >> low & (groups - 1);
    let is_large = open.iter().map(|counts| size_of_val(*counts)).sum::<usize>() > BYTES_WORTH_SHARING / 8;
    // A count is taken out of a full word before anything is merged into it.
    let phases = if A::IS_BACKWARD { [1, 0] } else { [0, 1] };
    let mut cycles = Cycles::default();
    for &step in batch {
        if kernel.layout.ends.is_none() {
            let pair = step.may_go_right().then(|| kernel.open.locate_only(step.position, &[OPEN, CLOSE]));
            let own = pair.filter(|&(group, _)| numbers.clone().any(|number| number == group));
            let closed = own.map(|(group, offset)| open[within(group, open.len())][offset].get());
            cycles = cycles.after(arithmetic, &step, closed.unwrap_or_default());
        }
        if let Some(runs) = kernel.moves.runs.get(step.position) {
            for phase in phases {
                for (number, own) in numbers.clone().zip(&open) {
                    let leads_back = A::HEEDS_DIRECTION && (number % (1 << step.position)).count_ones() % 2 == 1;
                    for run in &runs[number][phase] {
                        let other = open[within(run.other_group.into(), open.len())];
                        let counts = [own, other, full[within(run.full_group.into(), full.len())]];
                        // Spelt out twice, so that each loop is compiled for one direction.
                        match leads_back {
                            true => apply_run(kernel, arithmetic, &Step { leads_back: true, ..step }, run, counts),
                            false => apply_run(kernel, arithmetic, &Step { leads_back: false, ..step }, run, counts),
                        }
                    }
                }
            }
        } else {
            for (number, own) in numbers.clone().zip(&open) {
                for phase in phases {
                    let (part, full) = ((number, phase), full[within(number, full.len())]);
                    apply_in_tails(kernel, arithmetic, &Step { leads_back: false, ..step }, part, own, full);
                    if A::HEEDS_DIRECTION {
                        apply_in_tails(kernel, arithmetic, &Step { leads_back: true, ..step }, part, own, full);
                    }
                }
            }
        }
        if is_large {
            budget.poll()?;
        }
    }
    Ok(cycles)
}

/// Here and below, `for_each` might not be inlined, and would then lose the vector instructions of [`run_task`].
#[inline(always)]
fn apply_run<A: Arithmetic>(
    kernel: &Kernel,
    arithmetic: A,
    step: &Step,
    run: &Run,
    [own, other, full]: [&[Cell<A::Count>]; 3],
) {
    let (own, other, full) =
        (&own[run.own as usize..][..run.len as usize], &other[run.other as usize..], &full[run.full as usize..]);
    let triples = own.iter().zip(other).zip(full);
    match run.effect {
        Effect::Carry => {
            for ((own, other), full) in triples {
                arithmetic.carry(step, own, other, full);
            }
        }
        Effect::Open => {
            for ((own, other), full) in triples {
                arithmetic.open(step, own, other, full);
            }
        }
        Effect::Merge => {
            for (own, full) in own.iter().zip(full) {
                arithmetic.merge(step, own, full);
            }
        }
        Effect::MergeAcross(level) => {
            let taken = usize::from(step.position + 1 == kernel.open.head_len);
            let ranks = &kernel.moves.turned_tails[taken][run.height as usize][level as usize];
            for (own, &rank) in own.iter().zip(ranks) {
                arithmetic.merge(step, own, &full[rank as usize]);
            }
        }
    }
}

#[inline(always)]
fn apply_in_tails<A: Arithmetic>(
    kernel: &Kernel,
    arithmetic: A,
    step: &Step,
    (group, phase): (usize, usize),
    open: &[Cell<A::Count>],
    all_full: &[Cell<A::Count>],
) {
    let by_height = &kernel.moves.in_tail[step.position - kernel.open.head_len];
    for (block, targets) in kernel.open.groups[group].blocks.iter().zip(&kernel.moves.full_blocks[group]) {
        let (moves, own, full) = (
            &by_height[block.height][usize::from(step.leads_back)],
            &open[block.offset..],
            &all_full[targets[0] as usize..],
        );
        let at = |rank: u16| &own[usize::from(rank)];
        if phase == 0 {
            for &[a, b, c] in &moves.carries {
                arithmetic.carry(step, at(a), at(b), &full[usize::from(c)]);
            }
            for &[a, b, c] in &moves.opens {
                arithmetic.open(step, at(a), at(b), &full[usize::from(c)]);
            }
            for &[a, c] in &moves.last_empty {
                arithmetic.end_row(step, at(a), &full[usize::from(c)]);
            }
            if step.changes_on_the_way_down() {
                for &a in &moves.last_bracket {
                    at(a).set(A::led_on(step, at(a).get(), step.down));
                }
            }
            continue;
        }
        for (merges, &offset) in moves.merges.iter().zip(targets) {
            let full = &all_full[offset as usize..];
            for &[a, c] in merges {
                arithmetic.merge(step, at(a), &full[usize::from(c)]);
            }
        }
    }
}
