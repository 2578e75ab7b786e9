//! A strand of a trail as one small number: its two tips, and whether it can be walked one way only.

/// Where a strand ends: at an end of the whole trail, at the node being swept, or at a slot of the frontier.
pub(super) type Tip = u16;
pub(super) const OUTSIDE: Tip = 1;
pub(super) const HERE: Tip = 2;
pub(super) const FIRST_SLOT: Tip = 3;

/// One that can be walked both ways has its lower tip first. One from `OUTSIDE` begins the trail.
pub(super) type Strand = u16;

#[derive(Clone, Copy)]
pub(super) struct Coding {
    tip_bits: u32,
}

impl Coding {
    /// `None` if so many slots do not fit.
    pub fn new(slots: usize) -> Option<Coding> {
        let coding = Coding { tip_bits: (slots + FIRST_SLOT as usize - 1).ilog2() + 1 };
        (coding.bits() <= Strand::BITS).then_some(coding)
    }

    pub fn bits(self) -> u32 {
        2 * self.tip_bits + 1
    }

    /// The strand, and whether its tips were swapped to put them in order.
    #[inline(always)]
    pub fn strand(self, from: Tip, to: Tip, one_way: bool) -> (Strand, bool) {
        let is_turned = !one_way && to < from;
        let (from, to) = if is_turned { (to, from) } else { (from, to) };
        ((from << self.tip_bits | to) << 1 | u16::from(one_way), is_turned)
    }

    #[inline(always)]
    pub fn tips(self, strand: Strand) -> [Tip; 2] {
        [strand >> (self.tip_bits + 1), strand >> 1 & ((1 << self.tip_bits) - 1)]
    }

    #[inline(always)]
    pub fn tips_here(self, strand: Strand) -> usize {
        self.tips(strand).into_iter().filter(|&tip| tip == HERE).count()
    }

    /// The strand with its tips at `slot` now `HERE`, and whether that turned it round.
    #[inline(always)]
    pub fn arrived(self, strand: Strand, slot: Tip) -> (Strand, bool) {
        let [from, to] = self.tips(strand).map(|tip| if tip == slot { HERE } else { tip });
        self.strand(from, to, is_one_way(strand))
    }

    /// Joins the tip on `side` of one strand to the tip on `other_side` of another, if their directions allow. Also
    /// says whether the result runs through the other strand first.
    #[inline(always)]
    pub fn joined(self, strand: Strand, side: usize, other: Strand, other_side: usize) -> Option<(Strand, bool)> {
        let (far, other_far) = (self.tips(strand)[1 - side], self.tips(other)[1 - other_side]);
        let one_way = is_one_way(strand | other);
        if (!is_one_way(strand) || side == 1) && (!is_one_way(other) || other_side == 0) {
            return Some(self.strand(far, other_far, one_way));
        }
        let fits_backwards = (!is_one_way(strand) || side == 0) && (!is_one_way(other) || other_side == 1);
        fits_backwards.then(|| (self.strand(other_far, far, one_way).0, true))
    }

    /// The index and side of the first tip that is `HERE`, where there must be one.
    #[inline(always)]
    pub fn first_tip_here(self, strands: &[Strand]) -> (usize, usize) {
        let index = strands.iter().position(|&strand| self.tips_here(strand) > 0).expect("there is a tip here");
        (index, usize::from(self.tips(strands[index])[0] != HERE))
    }

    /// Calls `each` with the index and side of every tip that is `HERE`; of tips that are alike only the first, with
    /// how many it stands for.
    #[inline(always)]
    pub fn partners(self, strands: &[Strand], mut each: impl FnMut(usize, usize, u64)) {
        for (index, &strand) in strands.iter().enumerate() {
            let is_here = self.tips(strand).map(|tip| tip == HERE);
            if is_here == [false; 2] || index > 0 && strands[index - 1] == strand {
                continue;
            }
            let copies = strands[index..].iter().take_while(|&&other| other == strand).count() as u64;
            let has_two_alike = is_here == [true; 2] && !is_one_way(strand);
            for side in (0..2 - usize::from(has_two_alike)).filter(|&side| is_here[side]) {
                each(index, side, copies << u32::from(has_two_alike));
            }
        }
    }
}

fn is_one_way(strand: Strand) -> bool {
    strand & 1 == 1
}
