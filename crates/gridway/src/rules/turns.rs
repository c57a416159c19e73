//! What each angle of turn costs.

use crate::error::{Error, Result, bail, invalid, quoted};
use std::fmt;
use std::str::FromStr;

/// The cost of a turn by its angle.
///
/// A plain number is a rate per 90°, so 45° costs half and 180° double. It parses from `5`,
/// `5,180=inf` or `45=1,90=7`: an angle that is named costs that, `inf` forbids it, and the others
/// follow the leading rate, or 0.
///
/// ```
/// use gridway::TurnCosts;
///
/// let no_reversing = TurnCosts::from(5.0).with_angle(180, f64::INFINITY)?;
/// assert_eq!(no_reversing, "5,180=inf".parse()?);
/// # Ok::<(), gridway::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TurnCosts(
    /// By angle in steps of 45°.
    pub(crate) [f64; 5],
);

impl TurnCosts {
    /// Sets the cost of a turn of 45, 90, 135 or 180 degrees. Infinity forbids it.
    pub fn with_angle(mut self, degrees: u32, cost: f64) -> Result<Self> {
        if ![45, 90, 135, 180].contains(&degrees) {
            bail!("a turn is 45, 90, 135 or 180 degrees, not {degrees}");
        }
        self.0[degrees as usize / 45] = cost;
        Ok(self)
    }
}

impl From<f64> for TurnCosts {
    fn from(rate: f64) -> Self {
        Self([0.0, rate / 2.0, rate, rate * 1.5, rate * 2.0])
    }
}

impl FromStr for TurnCosts {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let wrong = || {
            invalid!(
                "{} is not a turn cost such as 5, 5,180=inf or 45=1,90=7",
                quoted(text)
            )
        };
        let mut costs = Self::default();
        for (place, item) in text.split(',').enumerate() {
            if let Some((angle, cost)) = item.split_once('=') {
                let angle = angle.trim().parse().map_err(|_| wrong())?;
                let cost = cost.trim().parse().map_err(|_| wrong())?;
                costs = costs.with_angle(angle, cost)?;
            } else if place == 0 {
                let rate: f64 = item.trim().parse().map_err(|_| wrong())?;
                costs = Self::from(rate);
            } else {
                return Err(wrong());
            }
        }
        Ok(costs)
    }
}

impl fmt::Display for TurnCosts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rate = self.0[2];
        write!(f, "{rate}")?;
        let in_proportion = Self::from(rate);
        for angle in 1..5 {
            if self.0[angle] != in_proportion.0[angle] {
                write!(f, ",{}={}", angle * 45, self.0[angle])?;
            }
        }
        Ok(())
    }
}
