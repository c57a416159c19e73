//! Text grids, Moving AI maps, ESRI ASCII grids and ROS maps.
#![no_main]

use gridway::formats::Format;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // Each of these readers gives up at once on a text that is not its own.
    for format in [Format::MovingAi, Format::Ros] {
        gridway_fuzz::read(Some(format), bytes);
    }
    // Without its header, such a grid is read as plain text.
    gridway_fuzz::read(Some(Format::EsriAscii), bytes);
});
