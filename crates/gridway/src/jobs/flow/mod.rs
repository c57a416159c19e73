//! The `flow` job: where each cell's arrow finally leads.

mod files;
mod layers;
mod points;
mod prepared;
mod report;
mod run;
mod view;

pub use files::Files;
pub use layers::{DEFAULT_MIN_CELLS, LayerKind, LayerOptions};
pub use points::PointOptions;
pub use prepared::{ArrowOptions, Prepared, Viewed};
pub use report::{Ends, Report, Summary, Trace};
pub use run::{Options, run};
pub use view::View;
