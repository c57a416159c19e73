//! Directions from heights, by a rule in which no step depends on the order of the cells.
//!
//! `docs/flow.md` states the rule. It is applied tile by tile, in four steps:
//!
//! 1. `hollows`: each cell runs down to the bottom of its hollow, and neighbouring hollows meet at
//!    a saddle. `flood` joins them from the lowest saddle up, which gives the level of each.
//! 2. `surface`: the hollows on the tiles' borders are flooded together in the same way. A cell's
//!    filled height is then the greater of its own and its hollow's level.
//! 3. `descent`: each cell points down the steepest slope of that surface, or is flat.
//! 4. `distances` across the flats pass from tile to tile in `exchange` until none changes, and in
//!    `flats` each flat cell points along them.
//!
//! Tiles hear of each other only through their `border` cells, so none is read with a halo.

mod api;
mod bits;
mod border;
mod descent;
mod directions;
mod distances;
mod exchange;
mod flats;
mod flood;
mod frame;
mod heights;
mod hollows;
mod saddles;
mod surface;

pub use api::{Terrain, TerrainOptions};
