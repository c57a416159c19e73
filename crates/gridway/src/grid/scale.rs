//! Quantities that a file stores as small integers, with a scale and an offset.
//!
//! A raster always holds the stored numbers, since classes and codes are never scaled. Whatever
//! takes them for weights or heights applies the scale.

use crate::control::note;
use crate::error::{Result, bail};

/// A quantity is its stored number times a factor, plus an offset.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Scale {
    pub factor: f64,
    pub offset: f64,
}

impl Scale {
    /// `None` if it would change nothing.
    pub fn new(factor: f64, offset: f64) -> Result<Option<Self>> {
        if !factor.is_finite() || !offset.is_finite() {
            bail!("the scale {factor} and the offset {offset} must be finite");
        }
        let changes_numbers = factor != 1.0 || offset != 0.0;
        Ok(changes_numbers.then_some(Self { factor, offset }))
    }

    /// The quantity that a stored number stands for.
    #[inline]
    pub fn apply(self, stored: f64) -> f64 {
        // 3 / 10 is the float nearest to 0.3, and 3 × 0.1 is not. Exact ties need short decimals.
        let divisor = (1.0 / self.factor).round();
        if divisor.is_finite() && 1.0 / divisor == self.factor {
            (stored + self.offset * divisor) / divisor
        } else {
            stored * self.factor + self.offset
        }
    }

    /// Tells the user that the scale is applied to the `quantities` of `file`, such as "weights".
    pub fn announce(self, file: Option<&str>, quantities: &str) {
        let Self { factor, offset } = self;
        let file = file.unwrap_or("the file");
        note(format!(
            "{file} has a scale of {factor} and an offset of {offset}, \
             which are applied to its {quantities}"
        ));
    }
}
