//! Sets of numbers that can be joined.

/// Each set is named by its least member, which is its root.
#[derive(Default)]
pub(crate) struct UnionFind {
    /// For each member, a lesser one of its set, or itself.
    parents: Vec<u32>,
}

impl UnionFind {
    /// So many sets of one member.
    pub fn new(members: usize) -> Self {
        Self {
            parents: (0..members as u32).collect(),
        }
    }

    /// Adds the next number, in a set of its own.
    pub fn push(&mut self) {
        self.parents.push(self.parents.len() as u32);
    }

    #[inline]
    pub fn root(&mut self, mut member: usize) -> usize {
        while self.parents[member] as usize != member {
            self.parents[member] = self.parents[self.parents[member] as usize];
            member = self.parents[member] as usize;
        }
        member
    }

    #[inline]
    pub fn join(&mut self, a: usize, b: usize) {
        let a = self.root(a);
        let b = self.root(b);
        self.parents[a.max(b)] = a.min(b) as u32;
    }

    /// Each member's root.
    pub fn into_roots(mut self) -> Vec<u32> {
        // A parent comes before its child, so one pass is enough.
        for member in 0..self.parents.len() {
            self.parents[member] = self.parents[self.parents[member] as usize];
        }
        self.parents
    }
}
