//! Pictures of results, for a terminal and as PNG or SVG.
//!
//! ```
//! use gridway::render::Picture;
//! use gridway::{Grid, Query, Router, Rules};
//!
//! let grid: Grid = "S..\n#.E".parse()?;
//! let route = Router::new(&grid, &Rules::new())?.route(&Query::new())?;
//! let picture = Picture::map(&grid).with_route(&route);
//! assert!(picture.terminal(80, false).starts_with("S───┐\n██· E"));
//! assert!(picture.svg()?.starts_with("<svg"));
//! # Ok::<(), gridway::Error>(())
//! ```

mod colour;
mod figure;
mod picture;
mod png;
mod svg;
mod terminal;
mod views;

pub use picture::Picture;
