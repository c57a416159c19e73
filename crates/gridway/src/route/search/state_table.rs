//! A large array that a short search can use and wipe without paying for its size.

use crate::error::Result;
use crate::memory::{self, Reservation};
use bytemuck::Zeroable;

const BLOCK: usize = 64;

/// A value for each state. The system supplies zeros on demand, and only the blocks that were
/// written are wiped, so zero must mean "not reached".
pub(crate) struct StateTable<T> {
    values: Vec<T>,
    is_dirty: Vec<bool>,
    dirty_blocks: Vec<usize>,
    memory: Reservation,
}

impl<T> Default for StateTable<T> {
    fn default() -> Self {
        Self {
            values: Vec::new(),
            is_dirty: Vec::new(),
            dirty_blocks: Vec::new(),
            memory: Reservation::default(),
        }
    }
}

impl<T: Zeroable + Copy> StateTable<T> {
    /// Makes it `len` zeros.
    pub fn reset(&mut self, len: usize) -> Result<()> {
        if self.values.len() < len {
            *self = Self::default();
            let bytes_per_block = BLOCK * size_of::<T>() + 1 + 2 * size_of::<usize>();
            let bytes = len.div_ceil(BLOCK) as f64 * bytes_per_block as f64;
            self.memory
                .grow_to(bytes, || format!("a search over {len} states"))?;
            self.values = memory::zeroed(len.next_multiple_of(BLOCK));
            self.is_dirty = vec![false; len.div_ceil(BLOCK)];
        }
        for block in self.dirty_blocks.drain(..) {
            self.is_dirty[block] = false;
            self.values[block * BLOCK..][..BLOCK].fill(T::zeroed());
        }
        Ok(())
    }

    #[inline]
    pub fn get(&self, index: usize) -> T {
        self.values[index]
    }

    #[inline]
    pub fn get_mut(&mut self, index: usize) -> &mut T {
        let block = index / BLOCK;
        if !self.is_dirty[block] {
            self.is_dirty[block] = true;
            self.dirty_blocks.push(block);
        }
        &mut self.values[index]
    }

    /// All values. Only those that [`StateTable::get_mut`] has handed out may be changed.
    pub fn values(&mut self) -> &mut [T] {
        &mut self.values
    }
}
