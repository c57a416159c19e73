//! Bytes to text, in the encodings that Windows and spreadsheets write.

use super::text::lines;
use crate::control::note;
use crate::error::{Error, Result, bail, invalid};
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

/// The bytes 0x80 to 0x9f in Windows-1252. Every other byte is its own code point.
const WINDOWS_1252: [char; 32] = [
    '€', '\u{81}', '‚', 'ƒ', '„', '…', '†', '‡', 'ˆ', '‰', 'Š', '‹', 'Œ', '\u{8d}', 'Ž', '\u{8f}',
    '\u{90}', '‘', '’', '“', '”', '•', '–', '—', '˜', '™', 'š', '›', 'œ', '\u{9d}', 'ž', 'Ÿ',
];

/// The text of a file in UTF-8, UTF-16 or Windows-1252.
pub(super) fn text(bytes: &[u8]) -> Result<Cow<'_, str>> {
    for (start, what) in FOREIGN {
        if bytes.starts_with(start) {
            bail!("this is {what}");
        }
    }
    let text = match bytes {
        [0xef, 0xbb, 0xbf, body @ ..] => eight_bit(body)?,
        [0xff, 0xfe, body @ ..] => utf16(body, u16::from_le_bytes)?,
        [0xfe, 0xff, body @ ..] => utf16(body, u16::from_be_bytes)?,
        _ => match first_utf16_ascii(bytes) {
            Some([1..=255, 0]) => utf16(bytes, u16::from_le_bytes)?,
            Some([0, 1..=255]) => utf16(bytes, u16::from_be_bytes)?,
            _ => eight_bit(bytes)?,
        },
    };
    if let Some(zero) = memchr::memchr(0, text.as_bytes()) {
        let line = lines(&text[..=zero]).count();
        return Err(not_text().at(format!("line {line} holds a zero byte")));
    }
    Ok(text)
}

fn not_text() -> Error {
    invalid!(
        "this is neither text nor a format that gridway reads (.npy, PNG, PGM, BMP or GeoTIFF)"
    )
}

/// With no mark, UTF-16 shows in the zeros beside its ASCII characters, if only at the ends of
/// lines. One zero elsewhere is likelier to be damage.
fn first_utf16_ascii(bytes: &[u8]) -> Option<[u8; 2]> {
    let (pairs, _) = bytes.as_chunks::<2>();
    let mut with_zero = pairs.iter().take(1000).filter(|pair| pair.contains(&0));
    let first = *with_zero.next()?;
    (first.contains(&b'\n') || with_zero.next().is_some()).then_some(first)
}

fn utf16(bytes: &[u8], unit_of: fn([u8; 2]) -> u16) -> Result<Cow<'static, str>> {
    let (pairs, []) = bytes.as_chunks::<2>() else {
        return Err(not_text());
    };
    let units = pairs.iter().map(|&pair| unit_of(pair));
    let text: Result<String, _> = char::decode_utf16(units).collect();
    text.map(Cow::Owned).map_err(|_| not_text())
}

fn eight_bit(bytes: &[u8]) -> Result<Cow<'_, str>> {
    if let Ok(text) = str::from_utf8(bytes) {
        return Ok(Cow::Borrowed(text));
    }
    if bytes.contains(&0) {
        return Err(not_text());
    }
    note("the text is not UTF-8, so it is read as Windows-1252");
    Ok(bytes.iter().map(|&byte| windows_1252(byte)).collect())
}

fn windows_1252(byte: u8) -> char {
    match byte {
        0x80..=0x9f => WINDOWS_1252[usize::from(byte - 0x80)],
        _ => char::from(byte),
    }
}
