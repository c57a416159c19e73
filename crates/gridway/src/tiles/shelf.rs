//! What a job keeps of each tile between two passes.

use super::plan::Plan;
use crate::control::lock;
use crate::error::Result;
use bytemuck::Pod;
use std::sync::{Arc, Mutex};

/// A list of values for each tile: in memory, or under a memory limit in a temporary file.
pub(crate) enum Shelf<T> {
    Memory(Vec<Mutex<Arc<Vec<T>>>>),
    #[cfg(feature = "files")]
    File(Mutex<file::Spill>),
}

impl<T: Pod> Shelf<T> {
    pub fn new(plan: &Plan) -> Result<Self> {
        let tiles = plan.tiling.count();
        #[cfg(feature = "files")]
        if plan.is_limited {
            return Ok(Self::File(Mutex::new(file::Spill::new(tiles)?)));
        }
        Ok(Self::Memory((0..tiles).map(|_| Mutex::default()).collect()))
    }

    /// Replaces a tile's values.
    pub fn put(&self, tile: usize, values: Vec<T>) -> Result<()> {
        match self {
            Self::Memory(tiles) => *lock(&tiles[tile]) = Arc::new(values),
            #[cfg(feature = "files")]
            Self::File(spill) => lock(spill).write(tile, &values)?,
        }
        Ok(())
    }

    pub fn get(&self, tile: usize) -> Result<Arc<Vec<T>>> {
        match self {
            Self::Memory(tiles) => Ok(Arc::clone(&lock(&tiles[tile]))),
            #[cfg(feature = "files")]
            Self::File(spill) => Ok(Arc::new(lock(spill).read(tile)?)),
        }
    }
}

#[cfg(feature = "files")]
mod file {
    use crate::error::{Error, Result};
    use bytemuck::Pod;
    use std::fs::File;
    use std::io::{self, Read, Seek, SeekFrom, Write};
    use std::ops::Range;

    /// The file has no name, so it goes when the process does.
    pub(crate) struct Spill {
        file: File,
        /// The bytes of each tile.
        places: Vec<Range<u64>>,
        end: u64,
    }

    fn in_temporary_file(error: io::Error) -> Error {
        let folder = std::env::temp_dir();
        Error::from(error).at(format!("a temporary file in {}", folder.display()))
    }

    impl Spill {
        pub fn new(tiles: usize) -> Result<Self> {
            Ok(Self {
                file: tempfile::tempfile().map_err(in_temporary_file)?,
                places: vec![0..0; tiles],
                end: 0,
            })
        }

        pub fn write<T: Pod>(&mut self, tile: usize, values: &[T]) -> Result<()> {
            let bytes = bytemuck::cast_slice(values);
            let place = &mut self.places[tile];
            if place.end - place.start != bytes.len() as u64 {
                *place = self.end..self.end + bytes.len() as u64;
                self.end = place.end;
            }
            let sought = self.file.seek(SeekFrom::Start(place.start));
            sought
                .and_then(|_| self.file.write_all(bytes))
                .map_err(in_temporary_file)
        }

        pub fn read<T: Pod>(&mut self, tile: usize) -> Result<Vec<T>> {
            let place = &self.places[tile];
            let count = (place.end - place.start) as usize / size_of::<T>();
            let mut values = vec![T::zeroed(); count];
            let sought = self.file.seek(SeekFrom::Start(place.start));
            sought
                .and_then(|_| self.file.read_exact(bytemuck::cast_slice_mut(&mut values)))
                .map_err(in_temporary_file)?;
            Ok(values)
        }
    }
}
