//! What the files beside an image or an ESRI ASCII grid add to it. A GeoTIFF, whose cells may stay
//! on disk, looks for its own.

use super::companions::Companions;
use super::metadata::Metadata;
use super::world_file;
use crate::error::Result;
use crate::grid::Raster;

/// For an image, GDAL puts a world file before an `.aux.xml`.
pub(super) fn add_to_image(raster: Raster, companions: &mut dyn Companions) -> Result<Raster> {
    let mut metadata = Metadata::beside(companions, 0)?;
    metadata.transform = world_file::beside(companions).or(metadata.transform);
    add(raster, metadata, companions)
}

/// GDAL takes a grid's place and no-data value from its header and its `.prj` alone.
pub(super) fn add_to_grid(raster: Raster, companions: &mut dyn Companions) -> Result<Raster> {
    let mut metadata = Metadata::beside(companions, 0)?;
    metadata.transform = None;
    metadata.crs = None;
    metadata.nodata = None;
    add(raster, metadata, companions)
}

#[cfg_attr(not(feature = "geotiff"), expect(unused_variables))]
fn add(mut raster: Raster, metadata: Metadata, companions: &mut dyn Companions) -> Result<Raster> {
    metadata.apply(&mut raster.header)?;
    #[cfg(feature = "geotiff")]
    if let Some(mask) = super::geotiff::Mask::beside(companions, raster.shape())? {
        raster.values = mask.apply(raster.shape().window(), &raster.values)?;
        mask.adapt(&mut raster.header);
    }
    Ok(raster)
}
