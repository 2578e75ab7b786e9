//! Where each word of brackets has its count.
//!
//! A word is cut into a head and a tail. All the tails that can follow one head lie together in dictionary order, as a
//! block. The blocks whose heads have brackets in the same slots lie together as a group, since a step can move a
//! bracket only between its own two slots: so groups that differ elsewhere can be worked apart.

use rustc_hash::FxHashMap;

/// What a slot holds; as a number, what it adds to the height.
pub(super) type Symbol = i8;
pub(super) const EMPTY: Symbol = 0;
pub(super) const OPEN: Symbol = 1;
pub(super) const CLOSE: Symbol = -1;
const SYMBOLS: [Symbol; 3] = [EMPTY, OPEN, CLOSE];

pub(super) type Brackets = smallvec::SmallVec<[Symbol; 24]>;

/// How many words of each length, up to `slots`, lead from each height down to 0 without going below it.
fn completions(slots: usize) -> Vec<Vec<usize>> {
    let mut table = vec![vec![0; slots + 3]; slots + 1];
    table[0][0] = 1;
    for length in 1..=slots {
        for height in 0..=slots {
            table[length][height] = table[length - 1][height.saturating_sub(1)..=height + 1].iter().sum();
        }
    }
    table
}

pub(super) fn states(slots: usize, first_height: usize) -> usize {
    completions(slots)[slots][first_height]
}

pub(super) fn height_after(height: usize, word: &[Symbol]) -> usize {
    height.wrapping_add_signed(word.iter().map(|&symbol| isize::from(symbol)).sum())
}

/// The words of `length` symbols from `height` that can still come down to 0 in `spare` more, in dictionary order.
pub(super) fn words(height: usize, length: usize, spare: usize) -> Vec<Brackets> {
    (0..length).fold(vec![Brackets::new()], |words, done| {
        let longer = words
            .iter()
            .flat_map(|word| SYMBOLS.map(|symbol| word.iter().copied().chain([symbol]).collect::<Brackets>()));
        longer.filter(|word| height_after(height, word) < length - done + spare).collect()
    })
}

pub(super) struct Block {
    pub head: Brackets,
    pub height: usize,
    /// From the start of its group.
    pub offset: usize,
}

#[derive(Default)]
pub(super) struct Group {
    /// The lowest heads first.
    pub blocks: Vec<Block>,
    pub len: usize,
}

pub(super) struct Ranking {
    pub first_height: usize,
    pub head_len: usize,
    pub tail_len: usize,
    /// By the slots of the head that have a bracket, as bits.
    pub groups: Vec<Group>,
    offsets: FxHashMap<u32, u32>,
    completions: Vec<Vec<usize>>,
}

fn occupancy(head: &[Symbol]) -> usize {
    head.iter().rev().fold(0, |bits, &symbol| bits << 1 | usize::from(symbol != EMPTY))
}

fn number(head: &[Symbol]) -> u32 {
    head.iter().fold(0, |number, &symbol| 3 * number + (symbol + 1) as u32)
}

impl Ranking {
    pub fn new(head_len: usize, tail_len: usize, first_height: usize) -> Ranking {
        let completions = completions(head_len + tail_len + 1);
        let mut groups: Vec<Group> = (0..1 << head_len).map(|_| Group::default()).collect();
        let mut heads = words(first_height, head_len, tail_len);
        heads.sort_by_key(|head| height_after(first_height, head));
        let mut offsets = FxHashMap::default();
        for head in heads {
            let (group, height) = (&mut groups[occupancy(&head)], height_after(first_height, &head));
            offsets.insert(number(&head), group.len as u32);
            group.blocks.push(Block { head, height, offset: group.len });
            group.len += completions[tail_len][height];
        }
        Ranking { first_height, head_len, tail_len, groups, offsets, completions }
    }

    pub fn tails(&self, length: usize, height: usize) -> usize {
        self.completions[length].get(height).copied().unwrap_or(0)
    }

    /// How many of the words of `length` symbols from `height` come before those that begin with `start`.
    pub fn rank(&self, mut height: usize, length: usize, start: &[Symbol]) -> usize {
        let mut rank = 0;
        for (index, &symbol) in start.iter().enumerate() {
            let earlier = SYMBOLS.iter().take_while(|&&other| other != symbol);
            rank += earlier.map(|&other| self.tails(length - index - 1, height_after(height, &[other]))).sum::<usize>();
            height = height_after(height, &[symbol]);
        }
        rank
    }

    /// The group, and the offset in it, of the first word that begins with `start`, which is at least a head long.
    pub fn locate(&self, start: &[Symbol]) -> (usize, usize) {
        let (head, rest) = start.split_at(self.head_len);
        let within = self.rank(height_after(self.first_height, head), self.tail_len, rest);
        (occupancy(head), self.offsets[&number(head)] as usize + within)
    }

    /// As [`Ranking::locate`], for the word that is empty but for `brackets` from `slot` on.
    pub fn locate_only(&self, slot: usize, brackets: &[Symbol]) -> (usize, usize) {
        let mut word = vec![EMPTY; self.head_len + self.tail_len];
        word[slot..slot + brackets.len()].copy_from_slice(brackets);
        self.locate(&word)
    }
}
