#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| gridway_fuzz::read(
    gridway::formats::Format::Npy,
    bytes
));
