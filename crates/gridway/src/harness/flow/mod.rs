//! Every output of flow against plain walks, at any tile size, vector level and width of counts.

mod catchments;
#[cfg(feature = "serde")]
mod chunks;
mod ground;
mod layers;
mod plain;
mod points;
mod readings;
mod rivers;
mod scene;
mod snap;
