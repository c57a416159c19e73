//! The other files that belong to a raster, such as a ROS map's image or a `.prj`.

use crate::error::{Error, ErrorKind, Result};
use std::io;
use std::path::Path;

/// Where a codec gets the files that go with the main one.
pub(super) trait Companions {
    /// A file that the main one names, and cannot do without.
    fn named(&mut self, name: &str) -> Result<Vec<u8>>;

    /// The file with the main one's name and this extension, if there is one.
    fn with_extension(&mut self, extension: &str) -> Option<Vec<u8>>;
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
}
