//! What a picture is drawn on.

use gridway::jobs;
use pyo3::prelude::*;

#[pyclass(
    frozen,
    from_py_object,
    module = "gridway._native",
    rename_all = "UPPERCASE"
)]
#[derive(Clone, Copy)]
pub enum Medium {
    Png,
    Text,
}

impl From<Medium> for jobs::Medium {
    fn from(medium: Medium) -> Self {
        match medium {
            Medium::Png => Self::Png,
            Medium::Text => Self::Text,
        }
    }
}
