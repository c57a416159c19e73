//! An array that takes memory only where it is written.

use crate::error::Result;
use crate::memory::{Reservation, bytes_of};

/// A page is a few cells of one row, so a small search takes few.
const PAGE: usize = 256;

/// A number for each state, 0 until it is written. Unlike a `StateTable` it is made anew for each
/// search, and what that costs follows the states reached, not the size of the grid.
pub(crate) struct PagedTable {
    /// For each page of states, where it lies in `pages`. Those not written share the first.
    directory: Vec<u32>,
    pages: Vec<[u64; PAGE]>,
    memory: Reservation,
}

impl PagedTable {
    pub fn new(states: usize) -> Result<Self> {
        let pages = states.div_ceil(PAGE);
        let memory = Reservation::new(pages as f64 * 4.0, || {
            format!("a search over {states} states")
        })?;
        // The system supplies the directory's zeros on demand.
        Ok(Self {
            directory: vec![0; pages],
            pages: vec![[0; PAGE]],
            memory,
        })
    }

    #[inline]
    pub fn get(&self, index: usize) -> u64 {
        self.pages[self.directory[index / PAGE] as usize][index % PAGE]
    }

    #[inline]
    pub fn set(&mut self, index: usize, value: u64) {
        let page = &mut self.directory[index / PAGE];
        if *page == 0 {
            *page = self.pages.len() as u32;
            self.pages.push([0; PAGE]);
        }
        self.pages[*page as usize][index % PAGE] = value;
    }

    /// Makes sure that so many more values can be set within the memory limit.
    #[inline]
    pub fn make_room(&mut self, values: usize) -> Result<()> {
        if self.pages.capacity() - self.pages.len() < values {
            self.grow(values)?;
        }
        Ok(())
    }

    #[cold]
    fn grow(&mut self, values: usize) -> Result<()> {
        let held = self.pages.len();
        let more = values + held / 2;
        // The pages may be copied as they grow.
        let bytes = bytes_of(&self.directory) + (2 * held + more) * PAGE * 8;
        let job = || format!("a search that has reached about {} states", held * PAGE);
        self.memory.grow_to(bytes as f64, job)?;
        self.pages.reserve_exact(more);
        Ok(())
    }
}
