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

mod parse_flow;
mod text;

pub(crate) use text::{Hints, parse as parse_text};

#[cfg(feature = "files")]
mod decode;
#[cfg(feature = "files")]
mod describe;
#[cfg(feature = "files")]
mod esri_ascii;
#[cfg(feature = "files")]
mod geojson;
#[cfg(feature = "geotiff")]
mod geotiff;
#[cfg(feature = "files")]
mod image;
#[cfg(feature = "files")]
mod lists;
#[cfg(feature = "files")]
mod moving_ai;
#[cfg(feature = "files")]
mod npy;
#[cfg(feature = "files")]
mod output;
#[cfg(feature = "files")]
mod reader;
#[cfg(feature = "files")]
mod ros;
#[cfg(feature = "files")]
mod table;

#[cfg(feature = "files")]
pub use describe::Description;
#[cfg(feature = "files")]
pub use geojson::{Line, geojson};
#[cfg(feature = "files")]
pub use lists::{Gauge, Pair, read_gauges, read_pairs};
#[cfg(feature = "files")]
pub use output::{Output, write};
#[cfg(feature = "files")]
pub use reader::{Format, Input, Reader, read};
