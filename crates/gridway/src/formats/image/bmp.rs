//! Decoding Windows bitmaps: a palette of 1, 4 or 8 bits, the last also in runs, or colours of 24
//! or 32 bits. Rows are padded to four bytes, and start at the bottom if the height is positive.

use super::pixels::{Image, PixelLayout, packed_sample, too_many_pixels};
use crate::error::{Error, Result, bail, invalid};
use crate::space::Shape;

const FILE_HEADER_SIZE: usize = 14;

// The ways in which pixels are stored.
const PLAIN: u32 = 0;
const RUNS_OF_BYTES: u32 = 1;
const BIT_FIELDS: u32 = 3;

/// Blue, green, red and alpha.
type Colour = [u8; 4];

/// A text may start with `BM` too, but has no zeros where a bitmap gives its header's size.
pub(crate) fn is_bmp(bytes: &[u8]) -> bool {
    bytes.starts_with(b"BM") && matches!(bytes.get(14..18), Some([12..=124, 0, 0, 0]))
}

fn damaged(cause: &str) -> Error {
    invalid!("the BMP is damaged: {cause}")
}

pub(super) fn decode(bytes: &[u8]) -> Result<Image> {
    let bitmap = Bitmap::parse(bytes)?;
    let shape = bitmap.shape;
    let layout = PixelLayout {
        channels: size_of::<Colour>(),
        sample_size: 1,
    };
    let mut pixels = layout.buffer(shape)?;
    let (colours, _) = pixels.as_chunks_mut();

    let expanded;
    let stored_rows = if bitmap.is_in_runs {
        expanded = expand_runs(bitmap.body, shape)?;
        expanded.chunks(shape.cols)
    } else {
        bitmap.body.chunks(bitmap.row_size())
    };
    for (number, stored) in stored_rows.take(shape.rows).enumerate() {
        let row = if bitmap.is_top_down {
            number
        } else {
            shape.rows - 1 - number
        };
        for col in 0..shape.cols {
            colours[row * shape.cols + col] = bitmap.colour(stored, col)?;
        }
    }
    Ok(Image::of_pixels(shape, &pixels, layout))
}

struct Bitmap<'a> {
    shape: Shape,
    is_top_down: bool,
    is_in_runs: bool,
    has_alpha: bool,
    bits: usize,
    palette: &'a [Colour],
    body: &'a [u8],
}

impl<'a> Bitmap<'a> {
    fn parse(bytes: &'a [u8]) -> Result<Self> {
        /// Two bytes give a run of up to 255 pixels.
        const MOST_PIXELS_A_BYTE: usize = 128;
        const USUAL_FIELDS: [u32; 3] = [0xff_0000, 0xff00, 0xff];
        let field = |start: usize| match bytes.get(start..).and_then(<[u8]>::first_chunk) {
            Some(&field) => Ok(u32::from_le_bytes(field)),
            None => Err(damaged("its header is cut short")),
        };
        if !is_bmp(bytes) {
            bail!("this is no BMP: it lacks the header");
        }
        let header_size = field(14)? as usize;
        let bits = (field(26)? >> 16) as usize;
        let storage = field(30)?;
        let is_supported = match (storage, bits) {
            (PLAIN, 1 | 4 | 8 | 24 | 32) | (RUNS_OF_BYTES, 8) => true,
            (BIT_FIELDS, 32) => [field(54)?, field(58)?, field(62)?] == USUAL_FIELDS,
            _ => false,
        };
        if header_size < 40 || !is_supported {
            bail!("this kind of BMP is not supported; save it as PNG");
        }

        let height = field(22)?.cast_signed();
        let (headers, body) = bytes
            .split_at_checked(field(10)? as usize)
            .ok_or_else(|| damaged("it ends before its pixels"))?;
        let palette = headers.get(FILE_HEADER_SIZE + header_size..);
        let bitmap = Self {
            shape: Shape::checked(height.unsigned_abs() as usize, field(18)? as usize)?,
            is_top_down: height < 0,
            is_in_runs: storage == RUNS_OF_BYTES,
            // A pixel's fourth byte is padding, unless a longer header names it as alpha.
            has_alpha: bits == 32 && header_size >= 56 && field(66)? == 0xff00_0000,
            bits,
            palette: palette.unwrap_or_default().as_chunks().0,
            body,
        };
        let has_room = if bitmap.is_in_runs {
            bitmap.shape.cells() / MOST_PIXELS_A_BYTE <= body.len()
        } else {
            bitmap.shape.rows <= body.len() / bitmap.row_size()
        };
        if !has_room {
            return Err(too_many_pixels(bitmap.shape, bytes));
        }
        Ok(bitmap)
    }

    fn row_size(&self) -> usize {
        (self.shape.cols * self.bits).div_ceil(32) * 4
    }

    fn colour(&self, row: &[u8], col: usize) -> Result<Colour> {
        let stored = if self.bits <= 8 {
            let index = packed_sample(row, col, self.bits);
            let colour = self.palette.get(usize::from(index));
            colour.ok_or_else(|| damaged("a pixel's colour is not in its palette"))?
        } else {
            &row[col * self.bits / 8..]
        };
        let alpha = if self.has_alpha { stored[3] } else { u8::MAX };
        Ok([stored[0], stored[1], stored[2], alpha])
    }
}

/// A byte for each pixel, with no padding. Each pair of bytes is a count and a colour, or else a
/// zero and a command.
fn expand_runs(mut body: &[u8], shape: Shape) -> Result<Vec<u8>> {
    let mut indices = vec![0; shape.cells()];
    let mut row = 0;
    let mut col = 0;
    while row < shape.rows {
        let rest_of_row = &mut indices[row * shape.cols..][col.min(shape.cols)..shape.cols];
        let used = match *body {
            // The end of a row.
            [0, 0, ..] => {
                row += 1;
                col = 0;
                2
            }
            // The end of the image.
            [0, 1, ..] => break,
            // A jump.
            [0, 2, across, up, ..] => {
                col += usize::from(across);
                row += usize::from(up);
                4
            }
            // Pixels as they are, padded to an even number.
            [0, count @ 3..=255, ref pixels @ ..] if usize::from(count) < pixels.len() => {
                let count = usize::from(count);
                // Some writers encode a row's padding too, which is dropped.
                let kept = count.min(rest_of_row.len());
                rest_of_row[..kept].copy_from_slice(&pixels[..kept]);
                col += count;
                2 + count.next_multiple_of(2)
            }
            [count @ 1..=255, index, ..] => {
                let kept = usize::from(count).min(rest_of_row.len());
                rest_of_row[..kept].fill(index);
                col += usize::from(count);
                2
            }
            _ => return Err(damaged("its pixels are cut short")),
        };
        body = &body[used..];
    }
    Ok(indices)
}
