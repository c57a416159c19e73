//! Reading a NumPy array in place, for a job that ends with the call.
//!
//! A job's threads outlive any borrow that Rust can prove, so each window is copied out under the
//! GIL. That costs little unless another Python thread is busy, and hands the GIL over only every
//! 5 ms. After many such waits the array is copied whole.

use crate::call::brief;
use crate::labels::with_labels;
use gridway::jobs::arrays::Lent;
use gridway::{Raster, Shape, Values, Window};
use numpy::{Element, PyArray2, PyArrayMethods, PyUntypedArrayMethods};
use pyo3::prelude::*;
use std::io;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

const LONG_WAIT: Duration = Duration::from_millis(4);
const MOST_LONG_WAITS: usize = 40;

struct Loan<T> {
    array: Py<PyArray2<T>>,
    shape: Shape,
    long_waits: AtomicUsize,
    copy: OnceLock<Vec<T>>,
}

impl<T: Element + Copy> Loan<T> {
    fn read(&self, window: Window) -> gridway::Result<Vec<T>> {
        if let Some(copy) = self.copy.get() {
            return Ok(self.crop(copy, window));
        }
        let asked = Instant::now();
        let part = Python::attach(|py| {
            if asked.elapsed() > LONG_WAIT {
                self.long_waits.fetch_add(1, Ordering::Relaxed);
            }
            let array = self.array.bind(py).try_readonly().ok()?;
            let values = array.as_slice().ok()?;
            if values.len() != self.shape.rows * self.shape.cols {
                return None;
            }
            if self.long_waits.load(Ordering::Relaxed) > MOST_LONG_WAITS {
                self.copy.get_or_init(|| values.to_vec());
            }
            Some(self.crop(values, window))
        });
        part.ok_or_else(|| io::Error::other("the array was changed while it was read").into())
    }

    fn crop(&self, values: &[T], Window { corner, shape }: Window) -> Vec<T> {
        let mut part = Vec::with_capacity(shape.rows * shape.cols);
        let rows = values.chunks(self.shape.cols).skip(corner.row);
        for row in rows.take(shape.rows) {
            part.extend_from_slice(&row[corner.col..][..shape.cols]);
        }
        part
    }
}

/// The array with its labels, if that is what `_convert.grid` has made of a grid.
pub fn lend(given: &Bound<PyAny>, nodata: Option<f64>) -> PyResult<Option<Lent>> {
    let types = [
        lend_as::<u8>,
        lend_as::<u16>,
        lend_as::<u32>,
        lend_as::<u64>,
        lend_as::<f32>,
        lend_as::<f64>,
        lend_as::<i8>,
        lend_as::<i16>,
        lend_as::<i32>,
        lend_as::<i64>,
    ];
    for lend in types {
        if let Some(lent) = lend(given, nodata)? {
            return Ok(Some(lent));
        }
    }
    Ok(None)
}

/// The same, if the array holds values of type `T`.
fn lend_as<T: Element + Copy + Default + 'static>(
    given: &Bound<PyAny>,
    nodata: Option<f64>,
) -> PyResult<Option<Lent>>
where
    Vec<T>: Into<Values>,
{
    let mut values = given.clone();
    if given.hasattr("coding")? {
        values = given.getattr("values")?;
    }
    let array = match values.cast_into::<PyArray2<T>>() {
        Ok(array) if array.is_c_contiguous() => array,
        _ => return Ok(None),
    };
    let rows = array.shape()[0];
    let cols = array.shape()[1];
    let mut sample = with_labels(brief(|| Raster::new(1, 1, vec![T::default()]))?, given)?;
    if let Some(nodata) = nodata {
        sample = sample.with_nodata(nodata);
    }
    let loan = Loan {
        array: array.unbind(),
        shape: Shape { rows, cols },
        long_waits: AtomicUsize::new(0),
        copy: OnceLock::new(),
    };
    let crop = Box::new(move |window| loan.read(window).map(Into::into));
    brief(|| Lent::new(sample, rows, cols, crop)).map(Some)
}
