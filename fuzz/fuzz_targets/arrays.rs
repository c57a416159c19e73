//! PNG, PGM, BMP and NumPy's arrays.
#![no_main]

use gridway::formats::Format;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let format = match bytes.first() {
        Some(b'B') => Format::Bmp,
        Some(b'P') => Format::Pgm,
        Some(0x89) => Format::Png,
        _ => Format::Npy,
    };
    gridway_fuzz::read(Some(format), bytes);
});
