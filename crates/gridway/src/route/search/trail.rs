//! Collecting a route from its goal back to its start.

use crate::error::Result;
use crate::memory;
use crate::space::Pos;

/// The ends and bends of a route so far. A straight stretch takes no memory, however long.
pub(crate) struct Trail(Vec<Pos>);

impl Trail {
    pub fn ending_at(goal: Pos) -> Self {
        Self(vec![goal])
    }

    /// Adds the cell before the last one added.
    #[inline]
    pub fn push(&mut self, pos: Pos) -> Result<()> {
        let direction = |from: Pos, to: Pos| (from.row.cmp(&to.row), from.col.cmp(&to.col));
        if let [.., before, last] = &mut self.0[..]
            && direction(*before, *last) == direction(*last, pos)
        {
            *last = pos;
            return Ok(());
        }
        if self.0.len() == self.0.capacity() {
            let bends = self.0.len();
            let doubled = 2.0 * memory::bytes_of(&self.0) as f64;
            memory::check(doubled, || format!("a route of over {bends} turns"))?;
        }
        self.0.push(pos);
        Ok(())
    }

    /// The points from the start to the goal.
    pub fn into_points(mut self) -> Vec<Pos> {
        self.0.reverse();
        self.0
    }
}
