//! Reading the user's file.

use super::language::{EXTENSIONS, Language};
use gridway::jobs::judge::clean_source;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

/// Far more than the sites take.
const MOST_BYTES: usize = 1 << 22;

pub struct Source {
    /// The path as the user gave it, for messages.
    pub name: String,
    pub language: Language,
    /// The code, cleaned of what pasting did to it, with its lines where they were.
    pub text: String,
}

impl Source {
    pub fn read(path: &Path) -> io::Result<Self> {
        let name = path.display().to_string();
        let Some(language) = Language::of(path) else {
            let message = format!("{name}: a solution's name must end in {EXTENSIONS}");
            return Err(io::Error::other(message));
        };
        let bytes = read_bytes(path)
            .map_err(|error| io::Error::new(error.kind(), format!("{name}: {error}")))?;
        Ok(Self {
            name,
            language,
            text: clean_source(&decode(&bytes)),
        })
    }
}

fn read_bytes(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let file = File::open(path)?;
    file.take(MOST_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > MOST_BYTES {
        return Err(io::Error::other("a solution may be up to 4 MiB long"));
    }
    Ok(bytes)
}

/// UTF-8, or the UTF-16 that Windows writes. In an older encoding, such as CP949, the characters
/// beyond ASCII are lost, which does no harm to comments and debug prints.
fn decode(bytes: &[u8]) -> String {
    const UTF_16_MARK: &[u8] = b"\xff\xfe";
    if !bytes.starts_with(UTF_16_MARK) {
        return String::from_utf8_lossy(bytes).into_owned();
    }
    let units: Vec<_> = bytes
        .chunks_exact(2)
        .map(|pair| u16::from_le_bytes([pair[0], pair[1]]))
        .collect();
    String::from_utf16_lossy(&units)
}
