//! NumPy's `.npy` files.

use crate::error::{Result, bail, invalid};
use crate::grid::Raster;
use crate::space::Shape;
use npyz::{DType, Endianness, NpyHeader, Order};

pub(super) const MAGIC: &[u8] = b"\x93NUMPY";

pub(super) fn read(bytes: &[u8]) -> Result<Raster> {
    // The header's parser recurses on brackets and trusts its stated length, so both are bounded first.
    let stated = match *bytes {
        [_, _, _, _, _, _, 1, _, low, high, ..] => usize::from(u16::from_le_bytes([low, high])),
        [_, _, _, _, _, _, _, _, a, b, c, d, ..] => u32::from_le_bytes([a, b, c, d]) as usize,
        _ => usize::MAX,
    };
    let text = bytes
        .get(10..stated.saturating_add(10))
        .ok_or_else(|| invalid!("the .npy header is cut short"))?;
    if text.iter().filter(|byte| b"[({".contains(byte)).count() > 4 {
        bail!("the .npy file holds records, and a grid is plain numbers");
    }
    let sides = text
        .split(|byte| !byte.is_ascii_digit())
        .filter_map(|digits| str::from_utf8(digits).ok()?.parse().ok());
    if sides.fold(1.0, |product, side: f64| product * side.max(1.0)) > 1e18 {
        bail!("the .npy header claims more cells than a file can hold");
    }
    let mut body = bytes;
    let header = NpyHeader::from_reader(&mut body)
        .map_err(|error| invalid!("the .npy header is damaged: {error}"))?;
    let &[rows, cols] = header.shape() else {
        bail!(
            "the array has {} dimensions, and a grid has 2",
            header.shape().len()
        );
    };
    let unsupported = || {
        invalid!(
            "the array's type {} is not a bool, an integer, float32 or float64",
            header.dtype().descr()
        )
    };
    let DType::Plain(stored) = header.dtype() else {
        return Err(unsupported());
    };
    let (letter, size) = (
        stored.type_char().to_str().replace('b', "u"),
        stored.size_field() as usize,
    );
    let like = letter
        .chars()
        .next()
        .and_then(|letter| crate::grid::ValueType::named(letter, size))
        .ok_or_else(unsupported)?;
    let shape = Shape::checked(rows as usize, cols as usize)?;
    if shape.cells() * size != body.len() {
        bail!(
            "the header claims {shape} cells in {} bytes, and the file holds {}",
            shape.cells() * size,
            body.len()
        );
    }
    let mut values = like.zeros(shape.cells());
    if header.order() == Order::C {
        values.bytes_mut().copy_from_slice(body);
    } else {
        for (cell, pos) in values.bytes_mut().chunks_mut(size).zip(shape.positions()) {
            cell.copy_from_slice(&body[(pos.col * shape.rows + pos.row) * size..][..size]);
        }
    }
    if ![Endianness::of_machine(), Endianness::Irrelevant].contains(&stored.endianness()) {
        values
            .bytes_mut()
            .chunks_mut(size)
            .for_each(<[u8]>::reverse);
    }
    let mut raster = Raster::of(shape, values);
    raster.header.origin.format = "NumPy array";
    Ok(raster)
}

/// What precedes the cells, in version 1.0 of the format.
pub(super) fn header(shape: Shape, like: crate::grid::ValueType) -> Vec<u8> {
    let ((letter, size), Shape { rows, cols }) = ((like.letter(), like.size()), shape);
    let order = if size == 1 {
        "|"
    } else {
        Endianness::of_machine().to_str()
    };
    let fields = format!(
        "{{'descr': '{order}{letter}{size}', 'fortran_order': False, 'shape': ({rows}, {cols}), }}"
    );
    let width = (fields.len() + 11).next_multiple_of(64) - 11;
    [
        MAGIC,
        &[1, 0],
        &(width as u16 + 1).to_le_bytes(),
        format!("{fields:width$}\n").as_bytes(),
    ]
    .concat()
}
