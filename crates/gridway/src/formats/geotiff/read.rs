//! Reading a GeoTIFF's first image, with what its tags and the files beside it say of it.

use super::band::{self, Band, unreadable};
use super::mask::Mask;
use super::tags;
use crate::control::{note, option, option_set};
use crate::error::{Result, bail};
use crate::formats::companions::Companions;
use crate::formats::metadata::{self, Metadata};
use crate::formats::world_file;
use crate::grid::{Header, Raster};
use crate::space::{Shape, Window};
use std::sync::Arc;
use tiff_core::{ExtraSample, PhotometricInterpretation};
use tiff_reader::source::{BytesSource, SharedSource};
use tiff_reader::{Ifd, TiffFile};

const GDAL_NO_DATA: u16 = 42113;

pub(crate) struct Tiff {
    band: Band,
    mask: Option<Mask>,
    pub header: Header,
    pub block: Shape,
    /// What an absent block holds, even if the caller takes another value for no data.
    own_nodata: Option<f64>,
}

impl Tiff {
    pub fn from_bytes(
        bytes: Vec<u8>,
        band: Option<usize>,
        companions: &mut dyn Companions,
    ) -> Result<Self> {
        Self::from_source(Arc::new(BytesSource::new(bytes)), band, companions)
    }

    /// Reads the header of the band with this number from 0, or else of the only one. The cells
    /// stay in `source` until they are asked for.
    pub fn from_source(
        source: SharedSource,
        band: Option<usize>,
        companions: &mut dyn Companions,
    ) -> Result<Self> {
        let file = band::open(source)?;
        let ifd = file.ifd(0).map_err(unreadable)?;
        let number = choose_band(ifd, band)?;
        let band = Band::new(&file, 0, number)?;
        if band.bits() == 1 {
            note_one_bit(ifd);
        }

        // As in GDAL, an .aux.xml outranks the tags, and they outrank a world file.
        let mut header = Header::new(band.shape, band.value_type);
        header.origin.format = "GeoTIFF";
        header.georef = tags::read_georef(ifd)?.map(Arc::new);
        let mut metadata = Metadata::beside(companions, number)?.or(metadata_of(ifd, number)?);
        if header.georef.is_none() && metadata.transform.is_none() {
            metadata.transform = world_file::beside(companions);
        }
        if header.georef.is_none() && metadata.crs.is_none() {
            metadata.crs = tags::read_crs(ifd);
        }
        metadata.apply(&mut header)?;

        let own_nodata = header.nodata;
        let mask = find_mask(&file, &header, companions)?;
        if let Some(mask) = &mask {
            mask.adapt(&mut header);
        }
        Ok(Self {
            block: band.block,
            band,
            mask,
            header,
            own_nodata,
        })
    }

    pub fn read(&self, window: Window) -> Result<Raster> {
        let mut values = self.band.read(window)?;
        if self.band.has_absent_blocks() {
            // An absent block would otherwise be 0, which is a pit or a free move.
            let given_nodata = self.header.nodata.filter(|_| self.mask.is_none());
            if let Some(nodata) = self.own_nodata.or(given_nodata) {
                self.band.fill_absent_blocks(window, &mut values, nodata);
            } else if self.mask.is_none() {
                note(format!(
                    "the file has absent blocks and no no-data value, so they read as 0; see {}",
                    option("nodata")
                ));
            }
        }
        if let Some(mask) = &self.mask {
            values = mask.apply(window, &values)?;
        }
        values.snap_to_nodata(self.header.nodata);
        Ok(Raster::like(&self.header, window.shape, values))
    }
}

fn has_alpha(ifd: &Ifd) -> bool {
    let extras = ifd.extra_samples().unwrap_or_default();
    let is_alpha = matches!(
        extras[..],
        [ExtraSample::AssociatedAlpha | ExtraSample::UnassociatedAlpha]
    );
    ifd.samples_per_pixel() == 2 && is_alpha
}

fn choose_band(ifd: &Ifd, wanted: Option<usize>) -> Result<usize> {
    let bands = usize::from(ifd.samples_per_pixel());
    if let Some(number) = wanted {
        if number >= bands {
            bail!("it has no band {}", number + 1);
        }
        return Ok(number);
    }
    if bands > 1 && !has_alpha(ifd) {
        bail!(
            "the TIFF has {bands} bands, and a grid has one; \
             take one with `gdal_translate -b 1 in.tif out.tif`"
        );
    }
    Ok(0)
}

/// Such a file may be a GIS's raster of walls, or a drawing of them in black.
fn note_one_bit(ifd: &Ifd) {
    let shade = ifd.photometric_interpretation_enum();
    if shade != Some(PhotometricInterpretation::MinIsWhite) {
        note(format!(
            "a 1-bit TIFF is read as numbers, so on a plain map its white cells, the 1s, \
             are walls; if it is a drawing with black walls, pass {} and {}",
            option_set("wall", 0),
            option_set("open", 1)
        ));
    }
}

fn metadata_of(ifd: &Ifd, band: usize) -> Result<Metadata> {
    let text_of = |code| ifd.tag(code).and_then(|tag| tag.value.as_str());
    let mut metadata = match text_of(tags::GDAL_METADATA) {
        Some(xml) => Metadata::from_tag(xml, band)?,
        None => Metadata::default(),
    };
    metadata.nodata = match text_of(GDAL_NO_DATA).and_then(metadata::number) {
        Some(nodata) => Some(nodata),
        None => tags::read_nodata(ifd)?,
    };
    Ok(metadata)
}

/// GDAL takes the first of these that there is: a mask inside the file, one beside it, a no-data
/// value, and an alpha band.
fn find_mask(
    file: &Arc<TiffFile>,
    header: &Header,
    companions: &mut dyn Companions,
) -> Result<Option<Mask>> {
    if let Some(mask) = Mask::inside(file, header.shape)? {
        return Ok(Some(mask));
    }
    if let Some(mask) = Mask::beside(companions, header.shape)? {
        return Ok(Some(mask));
    }
    if !has_alpha(&file.ifds()[0]) {
        return Ok(None);
    }
    if header.nodata.is_some() {
        note("the file has a no-data value, so its alpha band is ignored, as in GDAL");
        return Ok(None);
    }
    let mask = Mask::alpha(file)?;
    if mask.is_none() {
        note(format!(
            "an alpha band of {} is ignored, as in GDAL; see {}",
            header.value_type.name(),
            option("nodata")
        ));
    }
    Ok(mask)
}
