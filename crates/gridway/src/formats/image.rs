//! PNG and PGM images, as brightness.

use crate::error::{Result, bail, invalid};
use crate::grid::{Meaning, Raster, Values};
use crate::memory;
use crate::space::Shape;

pub(super) const PNG_MAGIC: &[u8] = b"\x89PNG";

pub(super) fn is_pgm(bytes: &[u8]) -> bool {
    matches!(
        bytes,
        [b'P', b'2' | b'5', b' ' | b'\t' | b'\n' | b'\r' | b'#', ..]
    )
}

fn brightness(shape: Shape, values: Values, white: f64, format: &'static str) -> Raster {
    let mut raster = Raster::of(shape, values);
    (raster.header.meaning, raster.header.origin.format) = (Meaning::Brightness { white }, format);
    raster
}

/// A colour's brightness is the mean of its channels. What is transparent shows white.
pub(super) fn read_png(bytes: &[u8]) -> Result<Raster> {
    /// No deflate stream expands further, and a byte may hold eight pixels.
    const MOST_PIXELS_A_BYTE: f64 = 1032.0 * 8.0;
    let damaged = |error: png::DecodingError| invalid!("the PNG is damaged: {error}");
    let mut decoder = png::Decoder::new(std::io::Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().map_err(damaged)?;
    let shape = Shape::checked(reader.info().height as usize, reader.info().width as usize)?;
    if shape.cells() as f64 > bytes.len() as f64 * MOST_PIXELS_A_BYTE {
        bail!(
            "the header claims {shape} pixels, more than the file's {} bytes can hold",
            bytes.len()
        );
    }
    let (colour, depth) = reader.output_color_type();
    let (channels, size) = (colour.samples(), depth as usize / 8);
    memory::check((shape.cells() * (channels * size + 2)) as f64, || {
        format!("an image of {shape} pixels")
    })?;
    let mut pixels = vec![0; shape.cells() * channels * size];
    reader.next_frame(&mut pixels).map_err(damaged)?;
    let white = if size == 1 { 255 } else { 65535 };
    let grey = |pixel: &[u8]| {
        let mut samples = pixel.chunks(size).map(|sample| {
            sample
                .iter()
                .fold(0, |value, &byte| value << 8 | u64::from(byte))
        });
        let colours = if channels < 3 { 1 } else { 3 };
        let mean =
            (samples.by_ref().take(colours).sum::<u64>() + colours as u64 / 2) / colours as u64;
        samples.next().map_or(mean, |alpha| {
            (mean * alpha + white * (white - alpha)) / white
        })
    };
    let greys = pixels.chunks(channels * size).map(grey);
    let values = match size {
        1 => Values::U8(greys.map(|grey| grey as u8).collect()),
        _ => Values::U16(greys.map(|grey| grey as u16).collect()),
    };
    Ok(brightness(shape, values, white as f64, "PNG image"))
}

/// The next number of a PGM's text, past spaces and comments.
fn next_number(rest: &mut &[u8]) -> Option<usize> {
    while let [b'#', comment @ ..] = rest.trim_ascii_start() {
        *rest = &comment[memchr::memchr2(b'\n', b'\r', comment).unwrap_or(comment.len())..];
    }
    let text = rest.trim_ascii_start();
    let (digits, after) =
        text.split_at(text.iter().take_while(|byte| byte.is_ascii_digit()).count());
    *rest = after;
    str::from_utf8(digits).ok()?.parse().ok()
}

pub(super) fn read_pgm(bytes: &[u8]) -> Result<Raster> {
    let mut rest = bytes
        .get(2..)
        .filter(|_| is_pgm(bytes))
        .ok_or_else(|| invalid!("a PGM starts with P2 or P5"))?;
    let [Some(cols), Some(rows), Some(white @ 1..=65535)] =
        [(); 3].map(|()| next_number(&mut rest))
    else {
        bail!("the PGM header needs a width, a height and a maximum from 1 to 65535");
    };
    let (shape, size) = (Shape::checked(rows, cols)?, if white < 256 { 1 } else { 2 });
    if shape.cells() * size >= rest.len() {
        bail!(
            "the header claims {shape} pixels, more than the file's {} bytes can hold",
            bytes.len()
        );
    }
    let greys: Vec<u16> = if bytes[1] == b'5' {
        // One space ends the header, or two where Windows has written it.
        let skip = if rest.starts_with(b"\r\n") && rest.len() == shape.cells() * size + 2 {
            2
        } else {
            1
        };
        let (pixels, after) = rest[skip..].split_at(shape.cells() * size);
        rest = after;
        pixels
            .chunks(size)
            .map(|pixel| {
                pixel
                    .iter()
                    .fold(0, |value, &byte| value << 8 | u16::from(byte))
            })
            .collect()
    } else {
        let grey = |pos| {
            next_number(&mut rest)
                .and_then(|grey| grey.try_into().ok())
                .ok_or_else(|| invalid!("pixel {pos} is missing, or is no grey level"))
        };
        shape.positions().map(grey).collect::<Result<_>>()?
    };
    if let Some(index) = greys.iter().position(|&grey| usize::from(grey) > white) {
        bail!(
            "pixel {} is {}, above the header's maximum of {white}",
            shape.pos(index),
            greys[index]
        );
    }
    if !matches!(rest.trim_ascii(), [] | [b'#', ..]) {
        bail!("the file holds more than the header's {shape} pixels");
    }
    let values = if size == 1 {
        Values::U8(greys.into_iter().map(|grey| grey as u8).collect())
    } else {
        greys.into()
    };
    Ok(brightness(shape, values, white as f64, "PGM image"))
}
