//! Writing a file so that it appears whole or not at all.

#[cfg(feature = "geotiff")]
use super::geotiff;
use super::{esri_ascii, npy};
use crate::control::{self, lock};
use crate::error::{Error, Result, bail};
use crate::grid::{Raster, Values};
use crate::memory;
use crate::space::{Shape, Window};
use crate::tiles::{BLOCK_SIDE, Sink};
use std::fs::{self, File};
use std::io::{BufWriter, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use tempfile::TempPath;

/// The temporary files of outputs at work.
static UNFINISHED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// Writes a raster as `.tif`, `.asc`, `.npy` or `.csv`, by the path's extension.
pub fn write(path: impl AsRef<Path>, raster: &Raster) -> Result<()> {
    let mut output = Output::raster(path)?;
    output.write(raster)?;
    Output::finish_all([output])
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    #[cfg(feature = "geotiff")]
    Tiff,
    Npy,
    Asc,
    Csv,
    Bytes,
}

enum State {
    Idle,
    #[cfg(feature = "geotiff")]
    Tiff(Box<geotiff::Writer>),
    /// The raster's size, and where its cells start in the file.
    Npy(Shape, u64),
    /// Text is written in one go, so the raster is gathered first.
    Gathering(Box<Raster>),
}

/// A file to come. It is written under another name beside its place, and takes that place in
/// [`Output::finish_all`]; if it is dropped before, nothing has changed. Create it before the long work, so that a
/// bad path fails at once.
pub struct Output {
    name: PathBuf,
    /// `name`, through any links.
    target: PathBuf,
    kind: Kind,
    file: File,
    state: Mutex<State>,
    temporary: Option<TempPath>,
}

impl std::fmt::Debug for Output {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Output({})", self.name.display())
    }
}

impl Drop for Output {
    fn drop(&mut self) {
        lock(&UNFINISHED).retain(|path| self.temporary.as_deref() != Some(path));
    }
}

impl Output {
    /// For a raster, as `.tif`, `.asc`, `.npy` or `.csv`.
    pub fn raster(path: impl AsRef<Path>) -> Result<Self> {
        let extension = path
            .as_ref()
            .extension()
            .unwrap_or_default()
            .to_ascii_lowercase();
        let kind = match extension.to_str() {
            #[cfg(feature = "geotiff")]
            Some("tif" | "tiff") => Kind::Tiff,
            Some("npy") => Kind::Npy,
            Some("asc") => Kind::Asc,
            Some("csv") => Kind::Csv,
            _ => bail!(
                "{}: a raster's name must end in .tif, .asc, .npy or .csv",
                path.as_ref().display()
            ),
        };
        Self::create(path.as_ref(), kind).map_err(|error| error.in_file(path.as_ref().display()))
    }

    /// For [`Output::write_bytes`].
    pub fn bytes(path: impl AsRef<Path>) -> Result<Self> {
        Self::create(path.as_ref(), Kind::Bytes)
            .map_err(|error| error.in_file(path.as_ref().display()))
    }

    fn create(path: &Path, kind: Kind) -> Result<Self> {
        let existing = fs::metadata(path).ok();
        match &existing {
            Some(found) if !found.is_file() => {
                bail!("this is not a regular file, so it cannot be replaced")
            }
            Some(found) if found.permissions().readonly() => bail!("the file is read-only"),
            _ => {}
        }
        let folder = path
            .parent()
            .filter(|folder| *folder != "")
            .unwrap_or(Path::new("."));
        let no_folder = |error| {
            Error::from(error).at(format!("the folder {} cannot be used", folder.display()))
        };
        let target = match path.file_name() {
            _ if existing.is_some() => fs::canonicalize(path)?,
            Some(name) if path != "-" => fs::canonicalize(folder).map_err(no_folder)?.join(name),
            _ => bail!("an output needs a file's name"),
        };
        // The lock keeps `discard_unfinished` from running between the file's creation and its listing.
        let mut unfinished = lock(&UNFINISHED);
        let create = |path: &Path| {
            File::options()
                .read(true)
                .write(true)
                .create_new(true)
                .open(path)
        };
        let made = tempfile::Builder::new()
            .prefix(".gridway-")
            .make_in(target.parent().unwrap_or(folder), create);
        let (file, temporary) = made
            .map_err(|error| no_folder(error.kind().into()))?
            .into_parts();
        existing
            .iter()
            .try_for_each(|found| file.set_permissions(found.permissions()))?;
        unfinished.push(temporary.to_path_buf());
        Ok(Self {
            name: path.into(),
            target,
            kind,
            file,
            state: Mutex::new(State::Idle),
            temporary: Some(temporary),
        })
    }

    /// Whether finishing would replace the file at `path`.
    pub fn replaces(&self, path: impl AsRef<Path>) -> bool {
        let path = path.as_ref();
        let in_folder = || {
            Some(
                fs::canonicalize(Path::new(".").join(path).parent()?)
                    .ok()?
                    .join(path.file_name()?),
            )
        };
        fs::canonicalize(path)
            .ok()
            .or_else(in_folder)
            .is_some_and(|path| path == self.target)
    }

    /// Whether finishing would replace a file that `map` was read from, such as a ROS map's image.
    pub fn replaces_image_of(&self, map: &Raster) -> bool {
        self.replaces_source_of(&map.header)
    }

    /// Whether finishing would replace any file that a raster was read from.
    pub(crate) fn replaces_source_of(&self, header: &crate::grid::Header) -> bool {
        header.origin.paths.iter().any(|path| self.replaces(path))
    }

    /// Whether a raster goes to the file tile by tile, and is never held whole.
    pub fn is_tiled(&self) -> bool {
        !matches!(self.kind, Kind::Asc | Kind::Csv)
    }

    fn named<T>(&self, result: Result<T>) -> Result<T> {
        result.map_err(|error| error.in_file(self.name.display()))
    }

    /// Adds bytes, such as a picture or GeoJSON.
    pub fn write_bytes(&mut self, bytes: &[u8]) -> Result<()> {
        self.named((&self.file).write_all(bytes).map_err(Error::from))
    }

    /// Writes a raster of numbers.
    pub fn write(&mut self, raster: &Raster) -> Result<()> {
        if raster.is_text() || !raster.strays.is_empty() {
            bail!(
                "{}: a raster of characters cannot be written as numbers",
                self.name.display()
            );
        }
        if !self.is_tiled() {
            return self.named(self.write_text(raster));
        }
        let shape = raster.shape();
        self.start(&raster.header)?;
        let band = |index: usize| {
            shape.window().overlap(Window::new(
                index * BLOCK_SIDE..(index + 1) * BLOCK_SIDE,
                0..shape.cols,
            ))
        };
        let pack =
            |_: &mut (), index| self.pack(band(index), &raster.values.crop(shape, band(index)));
        control::in_order(
            "writing",
            shape.rows.div_ceil(BLOCK_SIDE),
            pack,
            |index, packed| self.put(band(index), packed),
        )
    }

    fn write_text(&self, raster: &Raster) -> Result<()> {
        let mut out = BufWriter::with_capacity(1 << 16, &self.file);
        match self.kind {
            Kind::Asc => esri_ascii::check(raster.georef())
                .and_then(|()| esri_ascii::write(&mut out, raster))?,
            _ => esri_ascii::write_rows(&mut out, raster, ',', "nan")?,
        }
        Ok(out.flush()?)
    }

    fn complete(&self) -> Result<()> {
        match std::mem::replace(&mut *lock(&self.state), State::Idle) {
            #[cfg(feature = "geotiff")]
            State::Tiff(writer) => writer.finish(),
            State::Gathering(raster) => self.write_text(&raster),
            State::Idle | State::Npy(..) => Ok(()),
        }
    }

    /// Completes all the files, and only then moves each into its place.
    pub fn finish_all(outputs: impl IntoIterator<Item = Self>) -> Result<()> {
        let mut outputs: Vec<_> = outputs.into_iter().collect();
        outputs
            .iter()
            .try_for_each(|output| output.named(output.complete()))?;
        let mut unfinished = lock(&UNFINISHED);
        let moved = outputs.iter_mut().try_for_each(|output| {
            let Some(temporary) = output.temporary.take() else {
                return Ok(());
            };
            unfinished.retain(|path| **path != *temporary);
            output.named(
                temporary
                    .persist(&output.target)
                    .map_err(|failure| failure.error.into()),
            )
        });
        drop(unfinished);
        moved
    }

    /// Removes the temporary files of all outputs at work, and then runs `leave`, which should end the process.
    /// It is for a handler of interrupts.
    pub fn discard_unfinished(leave: impl FnOnce()) {
        let unfinished = lock(&UNFINISHED);
        unfinished
            .iter()
            .for_each(|path| drop(fs::remove_file(path)));
        leave();
    }

    fn begin(&self, like: &crate::grid::Header) -> Result<State> {
        let shape = like.shape;
        Ok(match self.kind {
            #[cfg(feature = "geotiff")]
            Kind::Tiff => State::Tiff(Box::new(geotiff::Writer::start(
                self.file.try_clone()?,
                like,
            )?)),
            Kind::Npy => {
                let header = npy::header(shape, like.value_type);
                (&self.file).write_all(&header)?;
                State::Npy(shape, header.len() as u64)
            }
            Kind::Asc | Kind::Csv => {
                esri_ascii::check(like.georef().filter(|_| self.kind == Kind::Asc))?;
                memory::check((shape.cells() * like.value_type.size()) as f64, || {
                    "this output".into()
                })?;
                State::Gathering(Box::new(Raster::like(
                    like,
                    shape,
                    like.value_type.zeros(shape.cells()),
                )))
            }
            Kind::Bytes => bail!("this output was not created for a raster"),
        })
    }

    fn store(&self, window: Window, packed: &[Vec<u8>]) -> Result<()> {
        match &mut *lock(&self.state) {
            #[cfg(feature = "geotiff")]
            State::Tiff(writer) => writer.put(window, packed)?,
            State::Npy(shape, start) => {
                let (mut file, size) = (&self.file, packed[0].len() / window.shape.cells());
                let run = if window.shape.cols == shape.cols {
                    window.shape.cells()
                } else {
                    window.shape.cols
                };
                for (row, bytes) in packed[0].chunks(run * size).enumerate() {
                    file.seek(SeekFrom::Start(
                        *start + ((shape.index(window.corner) + row * shape.cols) * size) as u64,
                    ))?;
                    file.write_all(bytes)?;
                }
            }
            State::Gathering(raster) => {
                let whole = raster.shape().window();
                raster.values.paste(whole, &packed[0], window);
            }
            State::Idle => bail!("this output was not started"),
        }
        Ok(())
    }
}

impl Sink for Output {
    fn start(&mut self, header: &crate::grid::Header) -> Result<()> {
        self.state = Mutex::new(self.named(self.begin(header))?);
        Ok(())
    }

    #[cfg_attr(not(feature = "geotiff"), expect(unused_variables))]
    fn pack(&self, window: Window, values: &Values) -> Result<Vec<Vec<u8>>> {
        match self.kind {
            #[cfg(feature = "geotiff")]
            Kind::Tiff => self.named(geotiff::pack(window, values)),
            _ => Ok(vec![values.bytes().to_vec()]),
        }
    }

    fn put(&self, window: Window, packed: Vec<Vec<u8>>) -> Result<()> {
        self.named(self.store(window, &packed))
    }
}
