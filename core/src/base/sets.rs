//! Sets of places or passages.

use fixedbitset::FixedBitSet;

/// A set that has room for `size` members.
pub fn set_of(size: usize, members: impl IntoIterator<Item = u32>) -> FixedBitSet {
    let mut set = FixedBitSet::with_capacity(size);
    members.into_iter().for_each(|member| set.insert(member as usize));
    set
}

pub fn members(set: &FixedBitSet) -> impl DoubleEndedIterator<Item = u32> {
    set.ones().map(|member| member as u32)
}

/// The only member, if there is just one.
pub fn only(set: &FixedBitSet) -> Option<u32> {
    let mut all = members(set);
    all.next().filter(|_| all.next().is_none())
}
