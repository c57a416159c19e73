//! PNG and PGM images, as brightness.

use crate::error::{Error, Result, bail, invalid};
use crate::grid::{Meaning, Raster, Values};
use crate::memory;
use crate::space::Shape;

pub(super) fn is_png(bytes: &[u8]) -> bool {
    bytes.starts_with(b"\x89PNG")
}

pub(super) fn is_pgm(bytes: &[u8]) -> bool {
    matches!(
        bytes,
        [b'P', b'2' | b'5', b' ' | b'\t' | b'\n' | b'\r' | b'#', ..]
    )
}

/// A raster of grey levels from 0 to `white`.
fn brightness(
    shape: Shape,
    greys: impl Iterator<Item = u16>,
    white: u16,
    format: &'static str,
) -> Raster {
    let values = if white <= 255 {
        Values::U8(greys.map(|grey| grey as u8).collect())
    } else {
        Values::U16(greys.collect())
    };
    let mut raster = Raster::of(shape, values);
    raster.header.meaning = Meaning::Brightness {
        white: white.into(),
    };
    raster.header.origin.format = format;
    raster
}

/// Both formats store a sample in one byte, or in two with the high one first.
fn sample_of(bytes: &[u8]) -> u16 {
    match *bytes {
        [high, low] => u16::from_be_bytes([high, low]),
        _ => bytes[0].into(),
    }
}

fn too_many_pixels(shape: Shape, bytes: &[u8]) -> Error {
    let size = bytes.len();
    invalid!("the header claims {shape} pixels, more than the file's {size} bytes can hold")
}

pub(super) fn read_png(bytes: &[u8]) -> Result<Raster> {
    /// No deflate stream expands further, and a byte may hold eight pixels.
    const MOST_PIXELS_A_BYTE: f64 = 1032.0 * 8.0;
    let damaged = |error: png::DecodingError| invalid!("the PNG is damaged: {error}");

    let mut decoder = png::Decoder::new(std::io::Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().map_err(damaged)?;
    let shape = Shape::checked(reader.info().height as usize, reader.info().width as usize)?;
    if shape.cells() as f64 > bytes.len() as f64 * MOST_PIXELS_A_BYTE {
        return Err(too_many_pixels(shape, bytes));
    }

    let (colour_type, bits) = reader.output_color_type();
    let sample_size = bits as usize / 8;
    let pixel_size = colour_type.samples() * sample_size;
    let needed = shape.cells() * (pixel_size + size_of::<u16>());
    memory::check(needed as f64, || format!("an image of {shape} pixels"))?;
    let mut pixels = vec![0; shape.cells() * pixel_size];
    reader.next_frame(&mut pixels).map_err(damaged)?;

    let white = if sample_size == 1 { 255 } else { u16::MAX };
    let greys = pixels
        .chunks(pixel_size)
        .map(|pixel| grey_of(pixel, sample_size, white.into()));
    Ok(brightness(shape, greys, white, "PNG image"))
}

/// A colour's brightness is the mean of its channels. What is transparent shows white.
#[inline]
fn grey_of(pixel: &[u8], sample_size: usize, white: u32) -> u16 {
    let sample = |index: usize| u32::from(sample_of(&pixel[index * sample_size..][..sample_size]));
    let rounded_mean = || (sample(0) + sample(1) + sample(2) + 1) / 3;
    let over_white = |grey: u32, alpha: u32| (grey * alpha + white * (white - alpha)) / white;
    let grey = match pixel.len() / sample_size {
        1 => sample(0),
        2 => over_white(sample(0), sample(1)),
        3 => rounded_mean(),
        _ => over_white(rounded_mean(), sample(3)),
    };
    grey as u16
}

/// Reads `P2`, whose pixels are text, or `P5`, whose pixels are bytes.
pub(super) fn read_pgm(bytes: &[u8]) -> Result<Raster> {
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
    Ok(brightness(
        shape,
        greys.into_iter(),
        white as u16,
        "PGM image",
    ))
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
