//! Files to rasters and back: text grids, CSV, JSON, `.npy`, PNG, PGM, ROS maps, Moving AI, ESRI ASCII and GeoTIFF.
//!
//! A format is recognised from its content. What is ambiguous is an error that names the option which settles it.
//!
//! ```no_run
//! use gridway::{Encoding, Flow, formats};
//!
//! let flow = Flow::new(formats::read("directions.tif")?, Encoding::Auto)?;
//! formats::write("accumulation.tif", &flow.accumulation()?)?;
//! # Ok::<(), gridway::Error>(())
//! ```

mod text;

pub(crate) use text::{Hints, parse as parse_text};

macro_rules! with_files {
    ($($item:item)*) => {$(#[cfg(feature = "files")] $item)*};
}

with_files! {
    mod decode;
    mod describe;
    mod esri_ascii;
    mod geojson;
    #[cfg(feature = "geotiff")]
    mod geotiff;
    mod image;
    mod lists;
    mod moving_ai;
    mod npy;
    mod output;
    mod reader;
    mod ros;
    mod table;

    pub use describe::Description;
    pub use geojson::{Line, geojson};
    pub use lists::{Gauge, Pair, read_gauges, read_pairs};
    pub use output::{Output, write};
    pub use reader::{Format, Input, Reader, read};
}
