//! What the modules share.

use gridway::{Control, Event, Raster, Result, Shape};
use std::fmt::Debug;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use tempfile::NamedTempFile;

/// The files in a folder of `tests/`, in order of name.
pub fn files_in(folder: &str) -> Vec<PathBuf> {
    let tests = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests");
    let entries = fs::read_dir(tests.join(folder)).unwrap();
    let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths
}

pub fn geotiff_fixtures() -> Vec<PathBuf> {
    let mut paths = files_in("fixtures");
    paths.retain(|path| path.extension().unwrap() == "tif");
    assert_eq!(paths.len(), 11);
    paths
}

/// A new file each time, as rewriting one makes some file systems wait for the disk.
pub fn file_of(bytes: &[u8]) -> NamedTempFile {
    let mut file = NamedTempFile::new().unwrap();
    file.write_all(bytes).unwrap();
    file
}

/// Each cell's number, row by row.
pub fn numbers(raster: &Raster) -> Vec<Vec<Option<f64>>> {
    let Shape { rows, cols } = raster.shape();
    let row_of = |row| (0..cols).map(|col| raster.get((row, col))).collect();
    (0..rows).map(row_of).collect()
}

/// The result of some work, and its notes, each on a line.
pub fn with_notes<T>(work: impl FnOnce() -> T) -> (T, String) {
    let (sender, receiver) = mpsc::channel();
    let control = Control::new().on_event(move |event| {
        if let Event::Note(note) = event {
            sender.send(format!("{note}\n")).unwrap();
        }
        true
    });
    let result = control.run(work);
    (result, receiver.try_iter().collect())
}

#[track_caller]
pub fn assert_refused<T: Debug>(result: Result<T>, words: &str) {
    let message = result.expect_err(words).to_string();
    assert!(message.contains(words), "{message:?} lacks {words:?}");
}

/// One text in each encoding and with each line ending.
fn saved_every_way(text: &str) -> Vec<Vec<u8>> {
    let marked = format!("\u{feff}{text}");
    let utf16 =
        |text: &str, bytes_of: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes_of).collect();
    let mut files = vec![
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        utf16(text, u16::to_le_bytes),
        marked.into(),
        format!("\n \n{text}\n\n").into(),
        text.trim_end().into(),
    ];
    for line_break in ["\n", "\r\n", "\r", "\r\r\n", " \n"] {
        files.push(text.replace('\n', line_break).into());
    }
    files
}

/// Every text, however it is saved, must give what the first does.
#[track_caller]
pub fn assert_all_alike<T: PartialEq + Debug>(texts: &[&str], read: impl Fn(&[u8]) -> Result<T>) {
    let clean = read(texts[0].as_bytes()).unwrap();
    for text in texts {
        for (way, file) in saved_every_way(text).iter().enumerate() {
            assert_eq!(read(file).as_ref(), Ok(&clean), "{text:?} saved way {way}");
        }
    }
}

/// Each text must be refused with these words.
#[track_caller]
pub fn assert_all_refused<T: Debug>(cases: &[(&str, &str)], read: impl Fn(&[u8]) -> Result<T>) {
    for (text, words) in cases {
        let message = read(text.as_bytes()).expect_err(text).to_string();
        assert!(message.contains(words), "{text:?} gave {message:?}");
    }
}
