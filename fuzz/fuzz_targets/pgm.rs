#![no_main]

use gridway::formats::Format;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| gridway_fuzz::read(Format::Pgm, bytes));
