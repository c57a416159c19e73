//! Decoding Windows bitmaps.

use super::pixels::{Image, PixelLayout, too_many_pixels};
use crate::error::{Error, Result, bail, invalid};
use crate::space::Shape;
use zune_bmp::zune_core::bytestream::ZCursor;
use zune_bmp::zune_core::options::DecoderOptions;
use zune_bmp::{BmpDecoder, BmpDecoderErrors};

/// A text may start with `BM` too, but has no zeros where a bitmap gives its header's size.
pub(crate) fn is_bmp(bytes: &[u8]) -> bool {
    bytes.starts_with(b"BM") && matches!(bytes.get(14..18), Some([12..=124, 0, 0, 0]))
}

fn damaged(error: BmpDecoderErrors) -> Error {
    invalid!("the BMP is damaged: {}", format!("{error:?}").trim())
}

pub(super) fn decode(bytes: &[u8]) -> Result<Image> {
    /// Two bytes give a run of up to 255 pixels.
    const MOST_PIXELS_A_BYTE: usize = 128;
    const LONGEST_SIDE: usize = 1 << 20;

    let options = DecoderOptions::default()
        .set_strict_mode(true)
        .set_max_width(LONGEST_SIDE)
        .set_max_height(LONGEST_SIDE);
    let mut decoder = BmpDecoder::new_with_options(ZCursor::new(bytes), options);
    decoder.decode_headers().map_err(damaged)?;
    let (cols, rows) = decoder.dimensions().unwrap_or_default();
    let shape = Shape::checked(rows, cols)?;
    if shape.cells() / MOST_PIXELS_A_BYTE > bytes.len() {
        return Err(too_many_pixels(shape, bytes));
    }
    let channels = decoder.colorspace().map(|space| space.num_components());
    let Some(channels @ 1..=4) = channels else {
        bail!("the BMP's colours are not supported; save it as PNG");
    };
    let layout = PixelLayout {
        channels,
        sample_size: 1,
    };
    let mut pixels = layout.buffer(shape)?;
    decoder.decode_into(&mut pixels).map_err(damaged)?;
    if channels == 4 {
        fill_unused_alpha(pixels.as_chunks_mut().0);
    }
    Ok(Image::of_pixels(shape, &pixels, layout))
}

/// Many programs leave a pixel's fourth byte at 0, and mean no transparency by it.
fn fill_unused_alpha(pixels: &mut [[u8; 4]]) {
    if pixels.iter().all(|&[.., alpha]| alpha == 0) {
        for [.., alpha] in pixels {
            *alpha = u8::MAX;
        }
    }
}
