//! The same arrows in another table.

use super::arrow::{NO_DATA, PIT};
use super::drainage::Drainage;
use super::encoding::Encoding;
use super::summary::End;
use super::tile::Tile;
use crate::control::{note, option, option_set};
use crate::error::{Result, bail};
use crate::grid::{Sample, ValueType};
use crate::tiles::LazyRaster;

/// What a table writes.
pub(super) struct Codes {
    /// For each arrow up to [`NO_DATA`].
    by_arrow: [i32; NO_DATA as usize + 1],
    has_pit: bool,
    value_type: ValueType,
}

impl Codes {
    /// Fails unless the encoding is a table of numbers.
    pub fn of(encoding: Encoding) -> Result<Self> {
        encoding.validate()?;
        let Some(table) = encoding.table() else {
            bail!(
                "{} takes a table of codes, such as esri, not {encoding}",
                option("to-encoding")
            );
        };
        // The tables with their own no-data value fit in a byte. The rest use their type's least.
        let (value_type, no_data) = match table.no_data.first() {
            Some(&code) => (ValueType::U8, code),
            None if encoding.own_codes().is_some() => (ValueType::I32, i32::MIN),
            None => (ValueType::I16, i16::MIN.into()),
        };
        let mut by_arrow = [0; NO_DATA as usize + 1];
        for (heading, code) in table.headings() {
            by_arrow[heading as usize] = code;
        }
        if let Some(&code) = table.pits.first() {
            by_arrow[usize::from(PIT)] = code;
        }
        by_arrow[usize::from(NO_DATA)] = no_data;
        Ok(Self {
            by_arrow,
            has_pit: !table.pits.is_empty(),
            value_type,
        })
    }

    fn no_data(&self) -> i32 {
        self.by_arrow[usize::from(NO_DATA)]
    }

    fn layer_as<T: Sample>(&self, drainage: &Drainage) -> LazyRaster<'static, Tile> {
        // North keeps the meaning that it has in the input.
        let codes: [T; NO_DATA as usize + 1] = std::array::from_fn(|arrow| {
            let named = drainage.convention.oriented(arrow as u8);
            T::from_f64(self.by_arrow[usize::from(named)].into())
        });
        drainage.lazy_raster(self.value_type, self.no_data().into(), move |tile| {
            let code_of = |arrow: u8| codes[usize::from(arrow)];
            let values = tile.unframed(&tile.arrows, code_of(NO_DATA), code_of);
            Ok(T::wrap(values))
        })
    }
}

pub(super) fn layer(drainage: &Drainage, encoding: Encoding) -> Result<LazyRaster<'static, Tile>> {
    let codes = Codes::of(encoding)?;
    let summary = &drainage.graph.summary;
    if !codes.has_pit && summary.ending(End::Pit) > 0 {
        bail!(
            "the raster has pits, and the {encoding} table has no code for them; choose another {}",
            option("to-encoding")
        );
    }
    let no_data = codes.no_data();
    let has_gaps = summary.cells < drainage.shape().cells() as u64;
    if has_gaps && no_data < 0 {
        note(format!(
            "the {encoding} table has no code for no data, so it is written as {no_data}; \
             to read a .npy or .csv back, pass {}",
            option_set("nodata", no_data)
        ));
    }
    Ok(match codes.value_type {
        ValueType::U8 => codes.layer_as::<u8>(drainage),
        ValueType::I16 => codes.layer_as::<i16>(drainage),
        _ => codes.layer_as::<i32>(drainage),
    })
}
