//! Groups of numbered members that can be merged. A group goes by its lowest member.

#[derive(Default)]
pub struct UnionFind {
    /// A lower member of the same group, or the member itself if it is the lowest.
    parents: Vec<u32>,
}

impl UnionFind {
    pub fn with_capacity(members: usize) -> UnionFind {
        UnionFind { parents: Vec::with_capacity(members) }
    }

    /// Each of so many members in a group of its own.
    pub fn new(members: usize) -> UnionFind {
        UnionFind { parents: (0..members as u32).collect() }
    }

    /// Adds the next member, in a group of its own.
    pub fn push(&mut self) -> u32 {
        let member = self.parents.len() as u32;
        self.parents.push(member);
        member
    }

    #[inline]
    pub fn group(&mut self, mut member: u32) -> u32 {
        while self.parents[member as usize] != member {
            self.parents[member as usize] = self.parents[self.parents[member as usize] as usize];
            member = self.parents[member as usize];
        }
        member
    }

    /// False if they were one group already.
    #[inline]
    pub fn merge(&mut self, one: u32, other: u32) -> bool {
        let (one, other) = (self.group(one), self.group(other));
        self.parents[one.max(other) as usize] = one.min(other);
        one != other
    }

    /// The group of each member.
    pub fn into_groups(mut self) -> Vec<u32> {
        for member in 0..self.parents.len() {
            self.parents[member] = self.parents[self.parents[member] as usize];
        }
        self.parents
    }
}
