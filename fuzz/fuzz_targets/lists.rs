//! Query files, scenarios and gauges, and the values of options.
#![no_main]

use gridway::{
    ClassCosts, Coordinates, Distance, Encoding, Georef, Headings, Shape, TurnCosts, formats,
};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (file, shape) = (
        tempfile::NamedTempFile::new().unwrap(),
        Shape { rows: 9, cols: 9 },
    );
    let georef = Georef::degrees([0.0, 1.0, 0.0, 9.0, 0.0, -1.0])
        .ok()
        .filter(|_| bytes.len().is_multiple_of(2));
    std::fs::write(&file, bytes).unwrap();
    let _ = (
        formats::read_pairs(&file, shape, georef.as_ref()),
        formats::read_gauges(&file, shape, georef.as_ref()),
    );
    for line in String::from_utf8_lossy(bytes).lines() {
        let _ = (
            line.parse::<TurnCosts>(),
            line.parse::<ClassCosts>(),
            line.parse::<Coordinates>(),
        );
        let _ = (
            line.parse::<Distance>(),
            line.parse::<Encoding>(),
            line.parse::<Headings>(),
            gridway::parse_size(line),
        );
    }
});
