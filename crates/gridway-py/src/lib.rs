//! `gridway._native`: conversions between Python and the library. The typed, documented layer is in `python/`.

mod call;
mod chunks;
mod count;
mod flow;
mod options;
mod raster;
mod route;

#[pyo3::pymodule(name = "_native")]
mod native {
    #[pymodule_export]
    use super::chunks::{finish_chunk, join_chunks, survey_chunk};
    #[pymodule_export]
    use super::count::{Routes, footfall};
    #[pymodule_export]
    use super::flow::Flow;
    #[pymodule_export]
    use super::raster::{Raster, write_bytes};
    #[pymodule_export]
    use super::route::{Map, Route, Router};
    use pyo3::prelude::*;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pyfunction]
    fn command(py: Python, words: Vec<std::ffi::OsString>) -> u8 {
        py.detach(|| gridway_cli::run(words))
    }
}
