//! A large array that a short search can use and wipe without paying for its size.

use crate::error::Result;
use crate::memory;
use bytemuck::Zeroable;

const BLOCK: usize = 64;

/// Zero-filled on demand by the system, and wiped only where it was written.
pub(super) struct Slate<T> {
    values: Vec<T>,
    is_dirty: Vec<bool>,
    dirty_blocks: Vec<usize>,
}

impl<T> Default for Slate<T> {
    fn default() -> Self {
        Self {
            values: Vec::new(),
            is_dirty: Vec::new(),
            dirty_blocks: Vec::new(),
        }
    }
}

impl<T: Zeroable + Copy> Slate<T> {
    /// All values. Only those that [`Slate::get_mut`] has handed out may be changed.
    pub fn values(&mut self) -> &mut [T] {
        &mut self.values
    }

    /// Makes it `len` zeros.
    pub fn reset(&mut self, len: usize) -> Result<()> {
        if self.values.len() < len {
            memory::check(len as f64 * size_of::<T>() as f64, || {
                format!("a search over {len} states")
            })?;
            self.values = memory::zeroed(len.next_multiple_of(BLOCK));
            self.is_dirty = vec![false; len.div_ceil(BLOCK)];
            self.dirty_blocks.clear();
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
        if !std::mem::replace(&mut self.is_dirty[index / BLOCK], true) {
            self.dirty_blocks.push(index / BLOCK);
        }
        &mut self.values[index]
    }
}
