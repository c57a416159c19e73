//! Grids where direction matters. One model, a cell plus a heading, answers three questions:
//!
//! - [`Router`]: the cheapest way when turning costs something;
//! - [`Routes`]: how many ways there are, and which cells carry them;
//! - [`Flow`]: where each cell's arrow finally leads.
//!
//! ```
//! use gridway::{Flow, Grid, Query, Router, Routes, Rules};
//!
//! let town: Grid = "S...\n.#..\n...E".parse()?;
//! let route = Router::new(&town, &Rules::new().turn(5.0))?.route(&Query::new())?;
//! assert_eq!((route.cost(), route.turns()), (10.0, 1));
//!
//! let routes = Routes::new(&town, &Rules::new(), &Query::new())?;
//! assert_eq!(routes.count()?.to_string(), "4");
//!
//! let maze: Flow = "RD\nUL".parse()?;
//! assert_eq!(maze.summary().loops, 1);
//! # Ok::<(), gridway::Error>(())
//! ```
//!
//! [`judge`] answers the three problems that gridway grew from, each in one call.
//!
//! # Notes and progress
//!
//! The library prints nothing. What the command would say on standard error, such as that a start
//! was skipped, goes to the callback of a [`Control`], which also hears of progress and sets the
//! number of threads.
//!
//! ```
//! use gridway::{Control, Event, Grid, Query, Router, Rules};
//! use std::sync::mpsc;
//!
//! let (sender, notes) = mpsc::channel();
//! let control = Control::new().on_event(move |event| {
//!     if let Event::Note(text) = event {
//!         sender.send(text.to_owned()).ok();
//!     }
//!     true // `false` would cancel the call.
//! });
//!
//! let grid: Grid = ".#.\n...".parse()?;
//! let two_starts = Query::new().start((0, 0)).start((0, 1));
//! control.run(|| Router::new(&grid, &Rules::new())?.route(&two_starts))?;
//! assert!(notes.try_recv().unwrap().contains("0,1 is a wall"));
//! # Ok::<(), gridway::Error>(())
//! ```
//!
//! # Features
//!
//! These are on by default. With `default-features = false` the algorithms and text grids remain.
//!
//! - `files`: the readers and writers in [`formats`];
//! - `geotiff`: GeoTIFF among them;
//! - `epsg`: the table of EPSG codes, about 0.3 MB, for files that name their system by one;
//! - `render`: the module of that name, which draws results for a terminal and as PNG or SVG;
//! - `pictures`: `render` and `files` together.

#![warn(missing_docs)]
// Some helpers serve only the formats, the pictures and the jobs.
#![cfg_attr(not(feature = "jobs"), allow(dead_code, unused_imports))]

#[cfg(doctest)]
#[doc = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/", env!("CARGO_PKG_README")))]
struct Readme;

mod control;
mod count;
mod error;
mod flow;
pub mod formats;
mod geo;
mod grid;
#[cfg(test)]
mod harness;
#[cfg(feature = "jobs")]
#[doc(hidden)]
pub mod jobs;
pub mod judge;
mod memory;
mod random;
#[cfg(feature = "render")]
pub mod render;
mod route;
mod rules;
mod space;
mod support;
mod tiles;

pub use control::{Control, Event};
pub use count::{Footfall, Routes};
pub use error::{Error, ErrorKind, Result};
#[cfg(feature = "serde")]
#[doc(hidden)]
pub use flow::chunks;
pub use flow::{
    Accumulation, Elevation, Encoding, End, Flow, Layer, Link, LongestPath, Network, North,
    Outlines, Polygon, Snapped, Stream, Summary, Terrain, TerrainOptions, Threshold, Trace,
};
pub use geo::{Coordinates, Distance, Georef};
pub use grid::{Cell, ClassCosts, Grid, Legend, Raster, Unknown, Values};
pub use memory::parse_size;
pub use num_bigint::BigUint;
pub use route::{Guide, Leg, Route, Router, Station};
pub use rules::{Charge, GradeCosts, Query, Rules, Site, TurnCosts};
#[doc(hidden)]
pub use space::Window;
pub use space::{Heading, Headings, Pos, Shape};
pub use tiles::{Sink, Source};
