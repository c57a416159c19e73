//! NumPy arrays.

use crate::common::assert_refused;
use gridway::formats::Reader;
use gridway::{Raster, Result};

fn read(version: u8, header: &str, body: &[u8]) -> Result<Raster> {
    let length = (header.len() as u32).to_le_bytes();
    let length = if version == 1 { &length[..2] } else { &length };
    let parts: [&[u8]; 5] = [b"\x93NUMPY", &[version, 0], length, header.as_bytes(), body];
    Reader::new().parse(&parts.concat())
}

fn header(descr: &str, fortran_order: &str, shape: &str) -> String {
    format!("{{'descr': {descr}, 'fortran_order': {fortran_order}, 'shape': {shape}, }}  \n")
}

#[test]
fn a_header_may_be_any_python_spelling_of_its_dictionary() {
    let headers = [
        &header("'|u1'", "False", "(1, 2)"),
        &header("'|b1'", "False", "(1L, 2L)"),
        r#"{"shape":[1,0x2,],"fortran_order":False,"descr":"<u1"}"#,
        "{ 'note' : 'a, (b' , 'descr' : '>u1', 'shape' : ( 1 , 2 ) , 'fortran_order' : True }",
    ];
    for header in headers {
        for version in 1..=3 {
            let raster = read(version, header, &[1, 0]).unwrap();
            assert_eq!(raster.shape().rows, 1, "{header}");
            assert_eq!(raster.as_slice::<u8>().unwrap(), [1, 0], "{header}");
        }
    }
}

#[test]
fn either_byte_order_is_read() {
    for (descr, body) in [("'<i2'", [0xfe, 0xff]), ("'>i2'", [0xff, 0xfe])] {
        let raster = read(1, &header(descr, "False", "(1, 1)"), &body).unwrap();
        assert_eq!(raster.as_slice::<i16>().unwrap(), [-2]);
    }
}

#[test]
fn fortran_order_runs_down_the_columns() {
    let raster = read(1, &header("'|u1'", "True", "(2, 3)"), &[1, 4, 2, 5, 3, 6]).unwrap();
    assert_eq!(raster.as_slice::<u8>().unwrap(), [1, 2, 3, 4, 5, 6]);
}

#[test]
fn an_array_that_is_no_grid_is_refused() {
    let cases = [
        ("[('x', '<i4')]", "(1, 1)", "records"),
        ("'<f2'", "(1, 2)", "`<f2`"),
        ("'|O'", "(1, 1)", "`|O`"),
        ("'<i4'", "(1,)", "1 dimensions"),
        ("'<i4'", "(-1, 1)", "not a size"),
        ("'<i4'", "(1, 2)", "the file holds 4"),
        ("'<i4'", "(4000000000, 4000000000)", "too large"),
    ];
    for (descr, shape, words) in cases {
        assert_refused(read(1, &header(descr, "False", shape), &[0; 4]), words);
    }
}

#[test]
fn any_byte_but_zero_is_true() {
    let raster = read(1, &header("'|b1'", "False", "(1, 3)"), &[0, 255, 2]).unwrap();
    assert_eq!(raster.as_slice::<u8>().unwrap(), [0, 1, 1]);
}
