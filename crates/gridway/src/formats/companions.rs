//! The other files that belong to a raster, such as a ROS map's image or a `.prj`.

use crate::error::{Error, ErrorKind, Result};
use std::io;
use std::path::Path;
#[cfg(feature = "geotiff")]
use tiff_reader::source::{BytesSource, SharedSource};

/// Where a codec gets the files that go with the main one.
pub(super) trait Companions {
    /// A file that the main one names, and cannot do without.
    fn named(&mut self, name: &str) -> Result<Vec<u8>>;

    /// The file with the main one's name and this extension, if there is one.
    fn with_extension(&mut self, extension: &str) -> Option<Vec<u8>>;

    /// The same, for a TIFF that need not be read whole.
    #[cfg(feature = "geotiff")]
    fn open_with_extension(&mut self, extension: &str) -> Option<SharedSource> {
        let bytes = self.with_extension(extension)?;
        Some(std::sync::Arc::new(BytesSource::new(bytes)))
    }

    /// The main file's extension; empty if it has none.
    fn extension(&self) -> &str;
}

/// The extension of a file whose name is all of the main one's and then `suffix`, as `tif.msk` is.
pub(super) fn with_suffix(companions: &dyn Companions, suffix: &str) -> String {
    match companions.extension() {
        "" => suffix.to_owned(),
        own => format!("{own}.{suffix}"),
    }
}

/// Empty if there is none.
pub(super) fn extension_of(path: &Path) -> &str {
    let extension = path.extension().and_then(|extension| extension.to_str());
    extension.unwrap_or_default()
}

/// Files in memory, each with its name. They have no folders, so only the last part of a path
/// counts.
pub(super) struct InMemory<'a> {
    pub main: &'a str,
    pub files: &'a [(&'a str, &'a [u8])],
}

impl<'a> InMemory<'a> {
    pub fn get(&self, path: &Path) -> Result<&'a [u8]> {
        let wanted = path.file_name();
        for &(name, bytes) in self.files {
            if Path::new(name).file_name() == wanted {
                return Ok(bytes);
            }
        }
        let not_found = ErrorKind::Io(io::ErrorKind::NotFound);
        Err(Error::new(not_found, "it is not among the files given"))
    }
}

impl Companions for InMemory<'_> {
    fn named(&mut self, name: &str) -> Result<Vec<u8>> {
        self.get(Path::new(name)).map(<[u8]>::to_vec)
    }

    fn with_extension(&mut self, extension: &str) -> Option<Vec<u8>> {
        let path = Path::new(self.main).with_extension(extension);
        self.get(&path).ok().map(<[u8]>::to_vec)
    }

    fn extension(&self) -> &str {
        extension_of(Path::new(self.main))
    }
}
