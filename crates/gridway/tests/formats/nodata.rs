//! No-data values as other programs round and spell them.

use crate::common::numbers;
use gridway::Raster;
use gridway::formats::Reader;

#[test]
fn a_float_within_rounding_of_the_value_is_no_data() {
    let arcgis = -3.4028230607370965e38;
    for (cell, nodata) in [(arcgis as f32, arcgis), (f32::MIN, -3.4e38)] {
        let raster = Raster::new(1, 2, vec![cell, -1e30]).unwrap();
        let raster = raster.with_nodata(nodata);
        assert_eq!(raster.get((0, 0)), None);
        assert!(raster.get((0, 1)).is_some());
    }
}

#[test]
fn an_integer_must_equal_the_value() {
    let raster = Raster::new(1, 2, vec![i32::MAX, i32::MAX - 1]).unwrap();
    let raster = raster.with_nodata(i32::MAX.into());
    assert_eq!(numbers(&raster), [[None, Some(2147483646.0)]]);
}

#[test]
fn microsofts_spellings_of_nan_and_infinity_are_numbers() {
    let text = b"1.#QNAN,-1.#IND00,1.#INF,2.5";
    let raster = Reader::new().numbers(true).parse(text).unwrap();
    let expected = [None, None, Some(f64::INFINITY), Some(2.5)];
    assert_eq!(numbers(&raster), [expected]);
}
