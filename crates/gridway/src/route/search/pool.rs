//! Working memory that is kept from query to query.

use crate::control::lock;
use crate::error::Result;
use std::sync::Mutex;

/// Lends one `T` to each thread that asks, so a query allocates nothing once the pool is warm.
#[derive(Default)]
pub(crate) struct Pool<T>(Mutex<Vec<T>>);

impl<T: Default> Pool<T> {
    /// After an error the memory is let go, as a lack of it may have been the cause.
    pub fn with<R>(&self, work: impl FnOnce(&mut T) -> Result<R>) -> Result<R> {
        let mut scratch = lock(&self.0).pop().unwrap_or_default();
        let outcome = work(&mut scratch)?;
        lock(&self.0).push(scratch);
        Ok(outcome)
    }
}
