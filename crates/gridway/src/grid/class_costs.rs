//! The weight of each class in a land-cover raster.

use crate::error::{Error, Result, bail, quoted};
use std::str::FromStr;

/// A weight for each class of a land-cover raster. It parses from `11=50,21=1,90=inf`, where `inf`
/// is a wall.
#[derive(Clone, Debug, PartialEq)]
pub struct ClassCosts(
    /// Pairs of class and weight, sorted by class.
    Vec<(f64, f64)>,
);

/// −0 and 0 are one class, though `total_cmp` tells them apart.
fn without_negative_zero(class: f64) -> f64 {
    class + 0.0
}

impl ClassCosts {
    /// From pairs of class and weight.
    pub fn new(costs: impl IntoIterator<Item = (f64, f64)>) -> Result<Self> {
        let mut pairs = Vec::new();
        for (class, cost) in costs {
            let class = without_negative_zero(class);
            if class.is_nan() || cost.is_nan() || cost < 0.0 {
                bail!("class {class} cannot cost {cost}: a cost is 0 or more, or inf for a wall");
            }
            pairs.push((class, cost));
        }
        pairs.sort_by(|(a, _), (b, _)| a.total_cmp(b));
        for [(class, _), (next, _)] in pairs.array_windows() {
            if class == next {
                bail!("class {class} has two costs");
            }
        }
        Ok(Self(pairs))
    }

    pub(super) fn cost(&self, class: f64) -> Option<f64> {
        let class = without_negative_zero(class);
        let found = self.0.binary_search_by(|(own, _)| own.total_cmp(&class));
        let (_, cost) = self.0[found.ok()?];
        Some(cost)
    }
}

fn parse_pair(item: &str) -> Result<(f64, f64)> {
    if let Some((class, cost)) = item.split_once('=')
        && let Ok(class) = class.trim().parse()
        && let Ok(cost) = cost.trim().parse()
    {
        return Ok((class, cost));
    }
    bail!("{} is not CLASS=COST, as in 11=50", quoted(item))
}

impl FromStr for ClassCosts {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let pairs: Vec<_> = text.split(',').map(parse_pair).collect::<Result<_>>()?;
        Self::new(pairs)
    }
}
