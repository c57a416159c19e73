//! Decoding PNG, as grey levels or as the numbers of a palette's colours.

use super::pixels::{Image, PixelLayout, packed_sample, too_many_pixels};
use crate::error::{Error, Result, bail, invalid};
use crate::space::Shape;
use png::{ColorType, Decoder, DecodingError, Transformations};
use std::io::Cursor;

pub(crate) fn is_png(bytes: &[u8]) -> bool {
    bytes.starts_with(b"\x89PNG")
}

fn damaged(error: DecodingError) -> Error {
    invalid!("the PNG is damaged: {error}")
}

pub(super) fn decode(bytes: &[u8]) -> Result<Image> {
    /// No deflate stream expands further, and a byte may hold eight pixels.
    const MOST_PIXELS_A_BYTE: f64 = 1032.0 * 8.0;

    let mut decoder = Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(Transformations::EXPAND);
    let mut reader = decoder.read_info().map_err(damaged)?;
    let shape = Shape::checked(reader.info().height as usize, reader.info().width as usize)?;
    if shape.cells() as f64 > bytes.len() as f64 * MOST_PIXELS_A_BYTE {
        return Err(too_many_pixels(shape, bytes));
    }
    // The decoder would panic on it.
    if let Some(palette) = &reader.info().palette
        && (!palette.len().is_multiple_of(3) || palette.len() > 3 * 256)
    {
        let bytes = palette.len();
        bail!("the PNG is damaged: its palette of {bytes} bytes is not up to 256 colours of three");
    }

    let (colour_type, bits) = reader.output_color_type();
    let layout = PixelLayout {
        channels: colour_type.samples(),
        sample_size: bits as usize / 8,
    };
    let mut pixels = layout.buffer(shape)?;
    reader.next_frame(&mut pixels).map_err(damaged)?;
    Ok(Image::of_pixels(shape, &pixels, layout))
}

/// An image with a palette.
pub(super) struct Indexed {
    /// The number of each pixel's colour.
    pub indices: Vec<u8>,
    /// Whether any pixel has a colour that is no grey.
    pub is_coloured: bool,
}

/// `None` if the image has no palette. `shape` is what [`decode`] found.
pub(super) fn decode_indexed(bytes: &[u8], shape: Shape) -> Result<Option<Indexed>> {
    let decoder = Decoder::new(Cursor::new(bytes));
    let mut reader = decoder.read_info().map_err(damaged)?;
    if reader.info().color_type != ColorType::Indexed {
        return Ok(None);
    }
    let bits = reader.info().bit_depth as usize;
    let row_size = (shape.cols * bits).div_ceil(8);
    let mut packed = vec![0; shape.rows * row_size];
    reader.next_frame(&mut packed).map_err(damaged)?;

    let mut indices = Vec::with_capacity(shape.cells());
    for row in packed.chunks(row_size) {
        indices.extend((0..shape.cols).map(|col| packed_sample(row, col, bits)));
    }
    let palette = reader.info().palette.as_deref().unwrap_or_default();
    let (colours, _) = palette.as_chunks::<3>();
    let has_hue = |&index: &u8| match colours.get(usize::from(index)) {
        Some([red, green, blue]) => red != green || green != blue,
        None => false,
    };
    let is_coloured = indices.iter().any(has_hue);
    Ok(Some(Indexed {
        indices,
        is_coloured,
    }))
}
