//! Query files, scenarios and gauges, and the values of options.
#![no_main]

use gridway::{
    ClassCosts, Coordinates, Distance, Encoding, Georef, Headings, Shape, TurnCosts, formats,
};

fn read_lists(bytes: &[u8]) {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    let shape = Shape { rows: 9, cols: 9 };
    let degrees = Georef::degrees([0.0, 1.0, 0.0, 9.0, 0.0, -1.0]).unwrap();
    let georef = bytes.len().is_multiple_of(2).then_some(&degrees);
    let _ = formats::read_pairs(&file, shape, georef);
    let _ = formats::read_gauges(&file, shape, georef);
}

fn parse_options(value: &str) {
    let _ = value.parse::<TurnCosts>();
    let _ = value.parse::<ClassCosts>();
    let _ = value.parse::<Coordinates>();
    let _ = value.parse::<Distance>();
    let _ = value.parse::<Encoding>();
    let _ = value.parse::<Headings>();
    let _ = gridway::parse_size(value);
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    read_lists(bytes);
    for line in String::from_utf8_lossy(bytes).lines() {
        parse_options(line);
    }
});
