//! Outputs that stay in memory, for a front end that has no files.

use crate::control::lock;
use crate::error::{Result, bail};
use crate::grid::{Header, Raster, Values};
use crate::memory;
use crate::space::Window;
use crate::tiles::Sink;
use std::sync::Mutex;

/// Where a job's outputs go.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Store {
    #[default]
    Disk,
    /// They come back in the job's outcome. A path only chooses a format, as `.svg` does.
    Memory,
}

/// An output that was kept in memory.
#[derive(Debug)]
pub struct Kept {
    /// The option that asked for it.
    pub option: &'static str,
    pub content: KeptContent,
}

#[derive(Debug)]
#[allow(clippy::large_enum_variant, reason = "a job has only a few")]
pub enum KeptContent {
    Raster(Raster),
    /// What a file of any other kind would hold.
    Bytes(Vec<u8>),
}

/// One output in memory, while it is written. It takes either a raster or bytes.
#[derive(Default)]
pub(super) struct Buffer {
    raster: Mutex<Option<Raster>>,
    bytes: Vec<u8>,
}

impl Buffer {
    pub fn write(&mut self, raster: &Raster) {
        self.raster = Mutex::new(Some(raster.clone()));
    }

    pub fn write_bytes(&mut self, bytes: &[u8]) {
        self.bytes.extend_from_slice(bytes);
    }

    pub fn finish(self) -> KeptContent {
        match lock(&self.raster).take() {
            Some(raster) => KeptContent::Raster(raster),
            None => KeptContent::Bytes(self.bytes),
        }
    }
}

impl Sink for Buffer {
    fn start(&mut self, header: &Header) -> Result<()> {
        let shape = header.shape;
        let bytes = shape.cells() as f64 * header.value_type.size() as f64;
        memory::check(bytes, || format!("a result of {shape} cells"))?;
        let zeros = header.value_type.zeros(shape.cells());
        self.raster = Mutex::new(Some(Raster::like(header, shape, zeros)));
        Ok(())
    }

    fn pack(&self, _: Window, values: &Values) -> Result<Vec<Vec<u8>>> {
        Ok(vec![values.bytes().to_vec()])
    }

    fn put(&self, window: Window, packed: Vec<Vec<u8>>) -> Result<()> {
        let Some(raster) = &mut *lock(&self.raster) else {
            bail!("this output was not started");
        };
        let whole = raster.shape().window();
        raster.values.paste(whole, &packed[0], window);
        Ok(())
    }
}
