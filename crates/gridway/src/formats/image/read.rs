//! From an image to a raster.
//!
//! An image may be a picture of a map, whose brightness counts, or hold a GIS's classes, whose
//! numbers count. `numbers` says that the caller wants more than walls, and so is told which it
//! gets wherever the two differ.

use super::pixels::Image;
use super::{bmp, pgm, png};
use crate::control::{note, option_set};
use crate::error::{Result, bail};
use crate::grid::{Meaning, Raster};

/// An image in any of the formats, as grey levels.
pub(crate) fn decode(bytes: &[u8]) -> Result<Image> {
    if png::is_png(bytes) {
        png::decode(bytes)
    } else if pgm::is_pgm(bytes) {
        pgm::decode(bytes)
    } else if bmp::is_bmp(bytes) {
        bmp::decode(bytes)
    } else {
        bail!("it is not PGM, PNG or BMP")
    }
}

pub(crate) fn read_pgm(bytes: &[u8]) -> Result<Raster> {
    Ok(pgm::decode(bytes)?.into_raster("PGM image"))
}

pub(crate) fn read_bmp(bytes: &[u8], numbers: bool) -> Result<Raster> {
    Ok(brightness(bmp::decode(bytes)?, "BMP image", numbers))
}

/// Colours that differ may be equally bright, so a palette of colours gives their numbers.
pub(crate) fn read_png(bytes: &[u8], numbers: bool) -> Result<Raster> {
    const FORMAT: &str = "PNG image";
    let image = png::decode(bytes)?;
    let Some(indexed) = png::decode_indexed(bytes, image.shape)? else {
        return Ok(brightness(image, FORMAT, numbers));
    };
    if !indexed.is_coloured {
        let indices = indexed.indices.iter().copied().map(u16::from);
        if numbers && !indices.eq(image.greys.iter().copied()) {
            note("the palette is grey, so the values are grey levels, not the colours' numbers");
        }
        return Ok(brightness(image, FORMAT, numbers));
    }

    if numbers {
        note("the image has a palette, so the values are the colours' numbers, not grey levels");
        if let Some(pixel) = first_transparent(&image) {
            note_transparent(indexed.indices[pixel].into());
        }
    }
    let mut dark = [0; 4];
    for (&index, &grey) in indexed.indices.iter().zip(&image.greys) {
        let is_dark = grey <= image.white / 2;
        dark[usize::from(index / 64)] |= u64::from(is_dark) << (index % 64);
    }
    let mut raster = Raster::of(image.shape, indexed.indices.into());
    raster.header.meaning = Meaning::Palette { dark };
    raster.header.origin.format = FORMAT;
    Ok(raster)
}

fn brightness(image: Image, format: &'static str, numbers: bool) -> Raster {
    if numbers && first_transparent(&image).is_some() {
        note_transparent(image.white);
    }
    image.into_raster(format)
}

fn first_transparent(image: &Image) -> Option<usize> {
    image.transparent.iter().position(|&is_clear| is_clear)
}

fn note_transparent(value: u16) {
    note(format!(
        "what is transparent is read as {value}; if it means no data, pass {}",
        option_set("nodata", value)
    ));
}
