//! Works out once, for each position of a step, which counts it combines with which.
//!
//! A step settles whether a place's strand goes down or right, so it looks at that place's slot and the next. When two
//! strands are joined and they are `((` or `))`, the inner one's partner turns round.

use super::ranking::{self, Brackets, CLOSE, EMPTY, OPEN, Ranking, Symbol, height_after};
use crate::base::budget::{Budget, Halt};

/// The moves of a head this short are worked out before a second thread has started.
const QUICK_HEAD: usize = 8;

/// What [`Arithmetic`](super::arithmetic::Arithmetic) is to do.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Effect {
    Carry,
    Open,
    Merge,
    /// A merge in which the partner that turns is in the other part of the word. It is at this height.
    MergeAcross(u8),
}

/// An effect on consecutive words, which begin alike; with where the other open words begin, and the full ones.
pub(super) struct Run {
    pub effect: Effect,
    pub height: u8,
    pub other_group: u16,
    pub full_group: u16,
    pub own: u32,
    pub other: u32,
    pub full: u32,
    pub len: u32,
}

/// The effects on the tails of one block, as ranks. The last of each is a full word's.
#[derive(Default)]
pub(super) struct TailMoves {
    pub carries: Vec<[u16; 3]>,
    pub opens: Vec<[u16; 3]>,
    /// By the height of the bracket in the head that turns, or 0 if none does.
    pub merges: Vec<Vec<[u16; 2]>>,
    /// In the last column, which has no next place.
    pub last_empty: Vec<[u16; 2]>,
    pub last_bracket: Vec<u16>,
}

pub(super) struct Moves {
    /// By position, for those that begin in the head, and by group. The merges are apart, and second.
    pub runs: Vec<Vec<[Vec<Run>; 2]>>,
    /// Where each tail goes when a bracket in it turns. By how many slots of it the step takes, its height, and the
    /// bracket's.
    pub turned_tails: [Vec<Vec<Vec<u16>>>; 2],
    /// By position within the tail, by the block's height, and by whether the step leads back, if that is heeded.
    pub in_tail: Vec<Vec<[TailMoves; 2]>>,
    /// By group, block and height: the offset of the full words with that head, once its open bracket of that height is
    /// turned.
    pub full_blocks: Vec<Vec<Vec<u32>>>,
}

/// What a step at `position` does to the words that have `part` in them, and that part of the other open word and of
/// the full word. `height` is the height before the part.
fn effect(part: &[Symbol], height: usize, position: usize) -> Option<(Effect, Brackets, Brackets)> {
    let (mut other, mut full) = (Brackets::from_slice(part), Brackets::from_slice(part));
    let effect = match (part[position], part[position + 1]) {
        (EMPTY, EMPTY) => {
            other[position..position + 2].copy_from_slice(&[OPEN, CLOSE]);
            Effect::Open
        }
        (EMPTY, _) => {
            other.swap(position, position + 1);
            Effect::Carry
        }
        (_, EMPTY) | (OPEN, CLOSE) => return None,
        (CLOSE, OPEN) => Effect::Merge,
        (bracket, _) => {
            let inner = if bracket == OPEN { position + 1 } else { position };
            let level = height_after(height, &part[..inner + usize::from(bracket == OPEN)]);
            let partner = match bracket {
                OPEN => closing(part, height, inner + 1, level),
                _ => opening(&part[..inner], height, level),
            };
            partner.into_iter().for_each(|partner| full[partner] = bracket);
            if partner.is_some() { Effect::Merge } else { Effect::MergeAcross(level as u8) }
        }
    };
    if full.remove(position) != EMPTY {
        full[position] = EMPTY;
    }
    Some((effect, other, full))
}

/// The first slot from `first` on that goes down from `level`.
fn closing(part: &[Symbol], height: usize, first: usize, level: usize) -> Option<usize> {
    (first..part.len()).find(|&slot| height_after(height, &part[..=slot]) < level)
}

/// The last slot that goes up to `level`, where the part ends at that level or above.
fn opening(part: &[Symbol], height: usize, level: usize) -> Option<usize> {
    (0..part.len()).rfind(|&slot| height_after(height, &part[..slot]) < level)
}

fn turned(part: &[Symbol], slot: usize) -> Brackets {
    let mut word = Brackets::from_slice(part);
    word[slot] = -word[slot];
    word
}

impl Moves {
    pub fn new(open: &Ranking, full: &Ranking, heeds_direction: bool, budget: &Budget) -> Result<Moves, Halt> {
        let by_group = |position: usize| {
            budget.poll()?;
            Ok(open.groups.iter().map(|group| runs(open, full, group, position)).collect())
        };
        let full_block = |block: &ranking::Block, level: usize| {
            let slot = opening(&block.head, open.first_height, level).filter(|_| level >= 2);
            match slot {
                Some(slot) => full.locate(&turned(&block.head, slot)).1 as u32,
                // A full word's tail is a slot shorter, and cannot come down from so high.
                None if block.height == open.tail_len => 0,
                None => full.locate(&block.head).1 as u32,
            }
        };
        let full_blocks = |group: &ranking::Group| {
            group
                .blocks
                .iter()
                .map(|block| (0..=block.height).map(|level| full_block(block, level)).collect())
                .collect()
        };
        let heights = 0..=open.tail_len;
        Ok(Moves {
            runs: budget.threads(open.head_len > QUICK_HEAD).map(open.head_len, by_group)?,
            turned_tails: [0, 1]
                .map(|taken| heights.clone().map(|height| turned_tails(open, open.tail_len - taken, height)).collect()),
            in_tail: (0..open.tail_len)
                .map(|position| {
                    heights.clone().map(|height| tail_moves(open, height, position, heeds_direction)).collect()
                })
                .collect(),
            full_blocks: open.groups.iter().map(full_blocks).collect(),
        })
    }
}

fn runs(open: &Ranking, full: &Ranking, group: &ranking::Group, position: usize) -> [Vec<Run>; 2] {
    // The step at the last slot of the head takes in the first of the tail.
    let taken = usize::from(position + 1 == open.head_len);
    let rest = open.tail_len - taken;
    let starts = group.blocks.iter().flat_map(|block| {
        let more = ranking::words(block.height, taken, rest);
        more.into_iter().map(|more| block.head.iter().copied().chain(more).collect::<Brackets>())
    });
    let run = |start: Brackets| {
        let (effect, other_start, full_start) = effect(&start, open.first_height, position)?;
        let ((other_group, other), (full_group, full)) = (open.locate(&other_start), full.locate(&full_start));
        let height = height_after(open.first_height, &start);
        Some(Run {
            effect,
            height: height as u8,
            other_group: other_group as u16,
            full_group: full_group as u16,
            own: open.locate(&start).1 as u32,
            other: other as u32,
            full: full as u32,
            len: open.tails(rest, height) as u32,
        })
    };
    <(Vec<Run>, Vec<Run>)>::into(
        starts.filter_map(run).partition(|run| matches!(run.effect, Effect::Carry | Effect::Open)),
    )
}

fn turned_tails(ranking: &Ranking, length: usize, height: usize) -> Vec<Vec<u16>> {
    let tails = if height <= length { ranking::words(height, length, 0) } else { Vec::new() };
    let target = |tail: &Brackets, level| {
        Some(ranking.rank(height - 2, length, &turned(tail, closing(tail, height, 0, level)?)) as u16)
    };
    (0..=height)
        .map(|level| tails.iter().filter(|_| level >= 2).filter_map(|tail| target(tail, level)).collect())
        .collect()
}

fn tail_moves(ranking: &Ranking, height: usize, position: usize, heeds_direction: bool) -> [TailMoves; 2] {
    let mut both = [(); 2].map(|()| TailMoves { merges: vec![Vec::new(); height + 1], ..TailMoves::default() });
    let rank = |height: usize, tail: &[Symbol]| ranking.rank(height, tail.len(), tail) as u16;
    for (tail, own) in ranking::words(height, ranking.tail_len, 0).iter().zip(0..) {
        let brackets_before = ranking.first_height + height_after(height, &tail[..position]);
        let moves = &mut both[if heeds_direction { brackets_before % 2 } else { 0 }];
        match tail[position..] {
            [EMPTY] => moves.last_empty.push([own, rank(height, &tail[..position])]),
            [_] => moves.last_bracket.push(own),
            _ => match effect(tail, height, position) {
                Some((Effect::Carry, other, full)) => {
                    moves.carries.push([own, rank(height, &other), rank(height, &full)])
                }
                Some((Effect::Open, other, full)) => moves.opens.push([own, rank(height, &other), rank(height, &full)]),
                Some((Effect::Merge, _, full)) => moves.merges[0].push([own, rank(height, &full)]),
                Some((Effect::MergeAcross(level), _, full)) => {
                    moves.merges[level as usize].push([own, rank(height - 2, &full)])
                }
                None => {}
            },
        }
    }
    both
}
