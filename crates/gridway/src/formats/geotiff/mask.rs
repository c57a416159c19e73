//! A band of zeros and other numbers that says which cells have data.
//!
//! An integer type has no value to spare for a masked cell, so a masked raster is read as floats,
//! with NaN where it is masked.

use super::band::{self, Band};
use crate::control::{note, option_set};
use crate::error::{Result, bail};
use crate::formats::companions::{Companions, with_suffix};
use crate::grid::{Entry, Header, Sample, ValueType, Values};
use crate::memory;
use crate::space::{Shape, Window};
use std::sync::Arc;
use tiff_reader::{Ifd, TiffFile};

pub(crate) struct Mask(Band);

impl Mask {
    /// A further image in the file that is marked as the first one's mask.
    pub(super) fn inside(file: &Arc<TiffFile>, shape: Shape) -> Result<Option<Self>> {
        for (image, ifd) in file.ifds().iter().enumerate().skip(1) {
            let is_same_size =
                ifd.height() as usize == shape.rows && ifd.width() as usize == shape.cols;
            if is_full_mask(ifd) && is_same_size {
                let band = Band::new(file, image, 0).map_err(|error| error.at("its mask"))?;
                return Ok(Some(Self(band)));
            }
        }
        Ok(None)
    }

    /// A TIFF with `.msk` after the raster's name.
    pub fn beside(companions: &mut dyn Companions, shape: Shape) -> Result<Option<Self>> {
        let extension = with_suffix(companions, "msk");
        let Some(source) = companions.open_with_extension(&extension) else {
            return Ok(None);
        };
        let band = band::open(source).and_then(|file| Band::new(&file, 0, 0));
        let band = band.map_err(|error| error.at("the .msk file beside it"))?;
        if band.shape != shape {
            bail!(
                "the .msk file beside it is {} and the raster is {shape}; \
                 remove the mask if it is left from another raster",
                band.shape
            );
        }
        Ok(Some(Self(band)))
    }

    /// The second band. As in GDAL, it is a mask only if it is of 8 or 16 unsigned bits.
    pub(super) fn alpha(file: &Arc<TiffFile>) -> Result<Option<Self>> {
        let band = Band::new(file, 0, 1)?;
        let is_mask = matches!(band.value_type, ValueType::U8 | ValueType::U16);
        Ok(is_mask.then_some(Self(band)))
    }

    /// Makes a header that of the masked raster. As in GDAL, a mask outranks a no-data value.
    pub fn adapt(&self, header: &mut Header) {
        if let Some(nodata) = header.nodata.filter(|nodata| !nodata.is_nan()) {
            let nodata = Entry::Number(nodata);
            note(format!(
                "the file's mask is used in place of its no-data value; to use both, pass {}",
                option_set("nodata", nodata)
            ));
        }
        header.nodata = Some(f64::NAN);
        header.value_type = float_type_for(header.value_type);
    }

    /// `values`, which cover `window`, with NaN where they are masked.
    pub fn apply(&self, window: Window, values: &Values) -> Result<Values> {
        let mask = self.0.read(window).map_err(|error| error.at("its mask"))?;
        let float_type = float_type_for(values.value_type());
        let bytes = values.len() as f64 * float_type.size() as f64;
        memory::check(bytes, || format!("a raster of {} cells", window.shape))?;
        Ok(match float_type {
            ValueType::F32 => masked::<f32>(values, &mask),
            _ => masked::<f64>(values, &mask),
        })
    }
}

/// Whether an image is a mask, and not that of an overview.
fn is_full_mask(ifd: &Ifd) -> bool {
    const SUBFILE_TYPE: u16 = 254;
    const OVERVIEW: u32 = 1;
    const MASK: u32 = 4;
    let flags = ifd.tag(SUBFILE_TYPE).and_then(|tag| tag.value.as_u32());
    flags.is_some_and(|flags| flags & (MASK | OVERVIEW) == MASK)
}

/// The narrowest float that holds a type's values.
fn float_type_for(value_type: ValueType) -> ValueType {
    if value_type == ValueType::F32 || value_type.size() <= 2 {
        ValueType::F32
    } else {
        ValueType::F64
    }
}

fn masked<T: Sample>(values: &Values, mask: &Values) -> Values {
    let mut floats = Vec::with_capacity(values.len());
    for (values, mask) in values.batches().zip(mask.batches()) {
        let float = |(value, flag)| T::from_f64(if flag == 0.0 { f64::NAN } else { value });
        floats.extend(values.into_iter().zip(mask).map(float));
    }
    T::wrap(floats)
}
