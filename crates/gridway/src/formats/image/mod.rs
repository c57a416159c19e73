//! PNG, PGM and BMP images.

mod bmp;
mod pgm;
mod pixels;
mod png;
mod read;

pub(super) use self::png::is_png;
pub(super) use bmp::is_bmp;
pub(super) use pgm::is_pgm;
pub(super) use read::{decode, read_bmp, read_pgm, read_png};
