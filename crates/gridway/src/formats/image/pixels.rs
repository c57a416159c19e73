//! An image as grey levels, whatever its format.

use crate::error::{Error, Result, invalid};
use crate::grid::{Meaning, Raster, Values};
use crate::memory;
use crate::space::Shape;

pub(crate) struct Image {
    pub shape: Shape,
    /// From 0 for black up to `white`, as they show on a white page.
    pub greys: Vec<u16>,
    pub white: u16,
    /// Whether each pixel is less than opaque; empty if the image has no alpha.
    pub(super) transparent: Vec<bool>,
}

/// How a pixel is stored: a grey or three colours, and then perhaps alpha.
#[derive(Clone, Copy)]
pub(super) struct PixelLayout {
    pub channels: usize,
    /// The bytes of one channel.
    pub sample_size: usize,
}

impl PixelLayout {
    fn size(self) -> usize {
        self.channels * self.sample_size
    }

    /// Room for an image's pixels, if there is also room for what is made of them.
    pub fn buffer(self, shape: Shape) -> Result<Vec<u8>> {
        const BYTES_MADE: usize = 5;
        let needed = shape.cells() as f64 * (self.size() + BYTES_MADE) as f64;
        memory::check(needed, || format!("an image of {shape} pixels"))?;
        Ok(vec![0; shape.cells() * self.size()])
    }
}

impl Image {
    pub(super) fn of_pixels(shape: Shape, pixels: &[u8], layout: PixelLayout) -> Self {
        let sample_size = layout.sample_size;
        let white = if sample_size == 1 { 255 } else { u16::MAX };
        let pixels = pixels.chunks(layout.size());
        let grey = |pixel| grey_of(pixel, sample_size, white.into());
        let mut transparent = Vec::new();
        let has_alpha = layout.channels.is_multiple_of(2);
        if has_alpha {
            let alpha_start = layout.size() - sample_size;
            let is_transparent = |pixel: &[u8]| sample_of(&pixel[alpha_start..]) < white;
            transparent.extend(pixels.clone().map(is_transparent));
        }
        Self {
            shape,
            greys: pixels.map(grey).collect(),
            white,
            transparent,
        }
    }

    pub fn is_transparent(&self, index: usize) -> bool {
        self.transparent.get(index) == Some(&true)
    }

    pub(super) fn into_raster(self, format: &'static str) -> Raster {
        let values = if self.white <= 255 {
            Values::U8(self.greys.iter().map(|&grey| grey as u8).collect())
        } else {
            Values::U16(self.greys)
        };
        let mut raster = Raster::of(self.shape, values);
        raster.header.meaning = Meaning::Brightness {
            white: self.white.into(),
        };
        raster.header.origin.format = format;
        raster
    }
}

/// A sample is one byte, or two with the high one first.
pub(super) fn sample_of(bytes: &[u8]) -> u16 {
    match *bytes {
        [high, low] => u16::from_be_bytes([high, low]),
        _ => bytes[0].into(),
    }
}

/// A sample of up to eight bits from a row that packs them, with the first in the highest bits.
pub(super) fn packed_sample(row: &[u8], col: usize, bits: usize) -> u8 {
    let first_bit = col * bits;
    row[first_bit / 8] << (first_bit % 8) >> (8 - bits)
}

pub(super) fn too_many_pixels(shape: Shape, bytes: &[u8]) -> Error {
    let size = bytes.len();
    invalid!("the header claims {shape} pixels, more than the file's {size} bytes can hold")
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
