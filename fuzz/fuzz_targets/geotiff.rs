//! GeoTIFF, with its masks, tags and keys.
#![no_main]

use gridway::formats::Format;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| gridway_fuzz::read(Some(Format::GeoTiff), bytes));
