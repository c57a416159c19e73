//! A route as plain values.

use super::map::{pairs, positions};
use crate::error::{Result, bail};
use crate::route::Route;
use crate::space::{Pos, Shape};
use serde::{Deserialize, Serialize};

/// A [`Route`].
#[derive(Debug, Serialize, Deserialize)]
pub struct StoredRoute {
    cost: f64,
    turns: usize,
    waypoints: Vec<(usize, usize)>,
}

impl StoredRoute {
    pub fn of(route: &Route) -> Self {
        Self {
            cost: route.cost(),
            turns: route.turns(),
            waypoints: pairs(route.waypoints()),
        }
    }

    /// The route, which lies on a grid of this size.
    pub fn restore(&self, shape: Shape) -> Result<Route> {
        let waypoints = positions(&self.waypoints, shape)?;
        let has_legs = waypoints.array_windows().all(|&[a, b]| is_leg(a, b));
        if waypoints.is_empty() || !has_legs {
            bail!("a stored route is damaged: its waypoints are not joined by straight lines");
        }
        let Some(route) = Route::with_turns(self.cost, waypoints, self.turns) else {
            bail!("a stored route is damaged: its turns do not fit its waypoints");
        };
        Ok(route)
    }
}

fn is_leg(from: Pos, to: Pos) -> bool {
    let rows = from.row.abs_diff(to.row);
    let cols = from.col.abs_diff(to.col);
    rows == 0 || cols == 0 || rows == cols
}
