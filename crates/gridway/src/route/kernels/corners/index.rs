//! Finding a state's label.
//!
//! Among scattered walls a search offers each label many times, and its offers lie close together.
//! Small pages of states keep those in the cache, where a hash table would scatter them.

use crate::error::Result;
use crate::memory::{Reservation, bytes_of};

pub(super) const NO_LABEL: u32 = u32::MAX;

/// The states of eight cells in a row.
const PAGE: usize = 32;

#[derive(Default)]
pub(super) struct LabelIndex {
    /// For each page of states, where it lies in `pages`. Those with no label share the first.
    directory: Vec<u32>,
    pages: Vec<[u32; PAGE]>,
    memory: Reservation,
}

impl LabelIndex {
    /// Empties the index, given the states that are in it.
    pub fn reset(&mut self, states: usize, held: impl Iterator<Item = usize>) -> Result<()> {
        for state in held {
            self.directory[state / PAGE] = 0;
        }
        if self.directory.is_empty() {
            let pages = states.div_ceil(PAGE);
            let job = || format!("a search over {states} states");
            self.memory.grow_to(pages as f64 * 4.0, job)?;
            // The system supplies the zeros on demand.
            self.directory = vec![0; pages];
        }
        self.pages.clear();
        self.pages.push([NO_LABEL; PAGE]);
        Ok(())
    }

    #[inline]
    pub fn get(&self, state: usize) -> u32 {
        self.pages[self.directory[state / PAGE] as usize][state % PAGE]
    }

    #[inline]
    pub fn insert(&mut self, state: usize, label: u32) -> Result<()> {
        if self.directory[state / PAGE] == 0 {
            if self.pages.len() == self.pages.capacity() {
                self.grow()?;
            }
            self.directory[state / PAGE] = self.pages.len() as u32;
            self.pages.push([NO_LABEL; PAGE]);
        }
        self.pages[self.directory[state / PAGE] as usize][state % PAGE] = label;
        Ok(())
    }

    #[cold]
    fn grow(&mut self) -> Result<()> {
        let more = (self.pages.len() / 2).max(64);
        // The pages may be copied as they grow.
        let pages = 2 * self.pages.len() + more;
        let bytes = bytes_of(&self.directory) + pages * size_of::<[u32; PAGE]>();
        self.memory
            .grow_to(bytes as f64, || "the labels of a search".into())?;
        self.pages.reserve_exact(more);
        Ok(())
    }
}
