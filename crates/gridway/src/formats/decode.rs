//! Bytes to text, in the encodings that Windows and spreadsheets write.

use super::text::lines;
use crate::control::note;
use crate::error::{Result, bail, invalid};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use std::borrow::Cow;

/// Files that people mistake for a grid, by how they begin, with what to do.
const FOREIGN: [(&[u8], &str); 9] = [
    (
        b"RUU CROSS SYSTEM MAP FORMAT",
        "a PCRaster map; convert it with `gdal_translate in.map out.tif`",
    ),
    (
        b"PK\x03\x04",
        "a zip archive, such as .xlsx or .npz; save the grid as CSV or .npy",
    ),
    (
        b"\xd0\xcf\x11\xe0",
        "an old Office document; save the grid as CSV",
    ),
    (b"\x1f\x8b", "compressed with gzip; unpack it first"),
    (b"\xff\xd8\xff", "a JPEG; save it as PNG"),
    (b"GIF8", "a GIF; save it as PNG"),
    (
        b"\x89HDF",
        "HDF5 or NetCDF; convert it with `gdal_translate` to GeoTIFF",
    ),
    (
        b"CDF\x01",
        "NetCDF; convert it with `gdal_translate` to GeoTIFF",
    ),
    (b"\xff\xfe\0\0", "UTF-32 text; save it as UTF-8"),
];

pub(super) fn text(bytes: &[u8]) -> Result<Cow<'_, str>> {
    if let Some((_, what)) = FOREIGN.iter().find(|(start, _)| bytes.starts_with(start)) {
        bail!("this is {what}");
    }
    // With no mark, UTF-16 shows in the zeros beside its ASCII characters, if only at the ends of lines.
    let mut ascii = bytes
        .as_chunks::<2>()
        .0
        .iter()
        .take(1000)
        .filter(|pair| pair.contains(&0));
    let first_ascii = ascii
        .next()
        .filter(|first| first.contains(&b'\n') || ascii.next().is_some());
    let (encoding, body) = match (Encoding::for_bom(bytes), first_ascii) {
        (Some((encoding, mark)), _) => (encoding, &bytes[mark..]),
        (None, Some([1..=255, 0])) => (UTF_16LE, bytes),
        (None, Some([0, 1..=255])) => (UTF_16BE, bytes),
        (None, _) => (UTF_8, bytes),
    };
    let binary = || {
        invalid!("this is neither text nor a format that gridway reads (.npy, PNG, PGM or GeoTIFF)")
    };
    let text = match encoding.decode_without_bom_handling_and_without_replacement(body) {
        Some(text) => text,
        None if encoding != UTF_8 || body.contains(&0) => return Err(binary()),
        None => {
            note("the text is not UTF-8, so it is read as Windows-1252");
            WINDOWS_1252.decode_without_bom_handling(body).0
        }
    };
    match memchr::memchr(0, text.as_bytes()) {
        Some(zero) => Err(binary().at(format!(
            "line {} holds a zero byte",
            lines(&text[..=zero]).count()
        ))),
        None => Ok(text),
    }
}
