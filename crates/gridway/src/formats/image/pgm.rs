//! Decoding PGM.

use super::pixels::{Image, sample_of, too_many_pixels};
use crate::error::{Result, bail};
use crate::space::Shape;

pub(crate) fn is_pgm(bytes: &[u8]) -> bool {
    matches!(
        bytes,
        [b'P', b'2' | b'5', b' ' | b'\t' | b'\n' | b'\r' | b'#', ..]
    )
}

/// Reads `P2`, whose pixels are text, or `P5`, whose pixels are bytes.
pub(super) fn decode(bytes: &[u8]) -> Result<Image> {
    if !is_pgm(bytes) {
        bail!("a PGM starts with P2 or P5");
    }
    let mut body = PgmBody(&bytes[2..]);
    let header = [body.number(), body.number(), body.number()];
    let [Some(cols), Some(rows), Some(white @ 1..=65535)] = header else {
        bail!("the PGM header needs a width, a height and a maximum from 1 to 65535");
    };
    let shape = Shape::checked(rows, cols)?;
    let sample_size = if white < 256 { 1 } else { 2 };
    if shape.cells() * sample_size >= body.0.len() {
        return Err(too_many_pixels(shape, bytes));
    }

    let greys = if bytes.starts_with(b"P5") {
        body.binary_pixels(shape, sample_size)
    } else {
        body.text_pixels(shape)?
    };
    if let Some(index) = greys.iter().position(|&grey| usize::from(grey) > white) {
        let pos = shape.pos(index);
        let grey = greys[index];
        bail!("pixel {pos} is {grey}, above the header's maximum of {white}");
    }
    if !matches!(body.0.trim_ascii(), [] | [b'#', ..]) {
        bail!("the file holds more than the header's {shape} pixels");
    }
    Ok(Image {
        shape,
        greys,
        white: white as u16,
        transparent: Vec::new(),
    })
}

/// The part of a PGM that is still to be read.
struct PgmBody<'a>(&'a [u8]);

impl PgmBody<'_> {
    /// The next number, past spaces and comments.
    fn number(&mut self) -> Option<usize> {
        let mut rest = self.0.trim_ascii_start();
        while rest.starts_with(b"#") {
            let line_end = memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len());
            rest = rest[line_end..].trim_ascii_start();
        }
        let length = rest.iter().take_while(|byte| byte.is_ascii_digit()).count();
        self.0 = &rest[length..];
        str::from_utf8(&rest[..length]).ok()?.parse().ok()
    }

    /// The body must be longer than the pixels.
    fn binary_pixels(&mut self, shape: Shape, sample_size: usize) -> Vec<u16> {
        let length = shape.cells() * sample_size;
        // One space ends the header, or two where Windows has written it.
        let is_from_windows = self.0.starts_with(b"\r\n") && self.0.len() == length + 2;
        let start = if is_from_windows { 2 } else { 1 };
        let (pixels, rest) = self.0[start..].split_at(length);
        self.0 = rest;
        pixels.chunks(sample_size).map(sample_of).collect()
    }

    fn text_pixels(&mut self, shape: Shape) -> Result<Vec<u16>> {
        let mut greys = Vec::with_capacity(shape.cells());
        for pos in shape.positions() {
            let Some(Ok(grey)) = self.number().map(u16::try_from) else {
                bail!("pixel {pos} is missing, or is no grey level");
            };
            greys.push(grey);
        }
        Ok(greys)
    }
}
