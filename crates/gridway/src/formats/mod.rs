//! Files to rasters and back: text grids, CSV, JSON, `.npy`, PNG, PGM, BMP, ROS maps, Moving AI,
//! ESRI ASCII and GeoTIFF. Several files, or a GDAL `.vrt`, are read as one mosaic.
//!
//! A format is recognised from its content. What is ambiguous is an error that names the option
//! which settles it.
//!
//! ```no_run
//! use gridway::{Encoding, Flow, formats};
//!
//! let flow = Flow::new(formats::read("directions.tif")?, Encoding::Auto)?;
//! formats::write("accumulation.tif", &flow.accumulation()?)?;
//! # Ok::<(), gridway::Error>(())
//! ```

// Each format has a codec, which works on bytes and streams. `reader` and `writer` choose among the
// codecs, and only `disk`, above them, touches the file system.

mod parse_flow;
mod text;

#[cfg(feature = "files")]
mod companions;
#[cfg(feature = "files")]
mod decode;
#[cfg(feature = "files")]
mod describe;
#[cfg(feature = "files")]
mod disk;
#[cfg(feature = "files")]
mod esri_ascii;
#[cfg(feature = "files")]
mod foreign;
#[cfg(feature = "files")]
mod format;
#[cfg(feature = "files")]
pub(crate) mod geojson;
#[cfg(feature = "geotiff")]
mod geotiff;
#[cfg(feature = "files")]
mod image;
#[cfg(feature = "files")]
pub(crate) mod lists;
#[cfg(feature = "files")]
mod metadata;
#[cfg(feature = "files")]
mod mosaic;
#[cfg(feature = "files")]
mod moving_ai;
#[cfg(feature = "files")]
mod npy;
#[cfg(feature = "files")]
mod print;
#[cfg(feature = "files")]
mod reader;
#[cfg(feature = "files")]
mod ros;
#[cfg(feature = "files")]
mod sidecars;
#[cfg(feature = "files")]
mod table;
#[cfg(feature = "files")]
mod vrt;
#[cfg(feature = "files")]
mod world_file;
#[cfg(feature = "files")]
pub(crate) mod writer;

#[cfg(feature = "files")]
pub use {
    describe::Description,
    disk::{Input, Output, read, read_gauges, read_pairs, read_sites, write},
    format::Format,
    geojson::{Line, geojson, geojson_wgs84},
    lists::{Gauge, NamedSite, Pair},
    reader::Reader,
};

#[cfg(feature = "jobs")]
pub(crate) use {
    disk::{read_gauge_list, read_pair_list},
    mosaic::mosaic_name,
};
