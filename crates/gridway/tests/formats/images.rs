//! PNG, PGM and BMP.

use crate::common::{assert_refused, with_notes};
use gridway::formats::Reader;
use gridway::{Legend, Raster};
use png::{BitDepth, ColorType};

/// An image of one row of two pixels.
fn read_png(colour: ColorType, depth: BitDepth, pixels: &[u8]) -> Raster {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, 2, 1);
    encoder.set_color(colour);
    encoder.set_depth(depth);
    let mut writer = encoder.write_header().unwrap();
    writer.write_image_data(pixels).unwrap();
    writer.finish().unwrap();
    Reader::new().parse(&bytes).unwrap()
}

#[test]
fn a_colour_is_the_mean_of_its_channels() {
    let raster = read_png(ColorType::Rgb, BitDepth::Eight, &[255, 0, 0, 10, 20, 32]);
    assert_eq!(raster.as_slice::<u8>().unwrap(), [85, 21]);
}

#[test]
fn what_is_transparent_is_white() {
    let grey = read_png(ColorType::GrayscaleAlpha, BitDepth::Eight, &[0, 0, 9, 255]);
    assert_eq!(grey.as_slice::<u8>().unwrap(), [255, 9]);
    let deep = read_png(
        ColorType::Rgba,
        BitDepth::Sixteen,
        &[[0; 8], [255; 8]].concat(),
    );
    assert_eq!(deep.as_slice::<u16>().unwrap(), [65535, 65535]);
}

#[test]
fn dark_is_a_wall_at_any_depth() {
    let images: [&[u8]; 3] = [
        b"P2\n# a comment\n3 1\n9\n9 4 5\n",
        b"P5 3 1 255\n\xfe\x00\xcd",
        b"P5 3 1 1000\n\x03\xe8\x01\xf3\x01\xf4",
    ];
    for image in images {
        let raster = Reader::new().parse(image).unwrap();
        assert_eq!(Legend::new().grid(&raster), ".#.".parse());
    }
}

#[test]
fn a_bitmap_is_read_from_the_top() {
    let raster = Reader::new().parse(include_bytes!("../seeds/tiny.bmp"));
    assert_eq!(Legend::new().grid(&raster.unwrap()), ".#.\n..#".parse());
}

#[test]
fn a_palette_keeps_equally_bright_classes_apart() {
    // White, red, green and blue.
    let file = include_bytes!("../seeds/palette.png");
    let (raster, notes) = with_notes(|| Reader::new().numbers(true).parse(file).unwrap());
    assert_eq!(raster.as_slice::<u8>().unwrap(), [0, 1, 2, 3, 0]);
    assert!(notes.contains("palette"), "{notes:?}");
    assert_eq!(Legend::new().grid(&raster), ".###.".parse());
}

#[test]
fn a_palette_that_ends_within_a_colour_is_refused() {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, 1, 1);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(vec![9; 7]);
    encoder
        .write_header()
        .unwrap()
        .write_image_data(&[0])
        .unwrap();
    let error = Reader::new().parse(&file).unwrap_err().to_string();
    assert!(error.contains("palette of 7 bytes"), "{error}");
}

/// A bitmap three pixels wide, whose palette holds the greys 10, 20 and 30.
fn bitmap(height: i32, bits: i32, storage: i32, body: &[u8]) -> Vec<u8> {
    let fields = [
        0,
        0,
        66,
        40,
        3,
        height,
        bits << 16 | 1,
        storage,
        0,
        0,
        0,
        3,
        0,
    ];
    let palette = [10, 10, 10, 0, 20, 20, 20, 0, 30, 30, 30, 0];
    let header = fields.map(i32::to_le_bytes).concat();
    [b"BM", &header[..], &palette, body].concat()
}

#[test]
fn every_kind_of_bitmap_holds_the_same_pixels() {
    let colours = [20, 20, 20, 10, 10, 10].map(|grey| [grey, grey, grey, 0]);
    let files = [
        bitmap(2, 1, 0, &[0, 0, 0, 0, 0xe0, 0, 0, 0]),
        bitmap(2, 4, 0, &[0, 0, 0, 0, 0x11, 0x10, 0, 0]),
        bitmap(-2, 8, 0, &[1, 1, 1, 0, 0, 0, 0, 0]),
        bitmap(2, 8, 1, &[4, 0, 0, 0, 0, 3, 1, 1, 1, 0, 0, 1]),
        bitmap(-2, 32, 0, &colours.concat()),
    ];
    for file in files {
        let raster = Reader::new().parse(&file).unwrap();
        assert_eq!(raster.as_slice::<u8>().unwrap(), [20, 20, 20, 10, 10, 10]);
    }
}

#[test]
fn a_bitmap_that_lacks_pixels_is_refused() {
    let parse = |file: Vec<u8>| Reader::new().parse(&file);
    assert_refused(parse(bitmap(2, 8, 0, &[1, 1, 1, 0])), "2×3 pixels");
    assert_refused(parse(bitmap(2, 8, 1, &[3, 1, 0, 0])), "cut short");
}
